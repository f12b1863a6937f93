//! Finding TypeScript 7, which an Angular project has under an alias, beside its own TypeScript 5 or 6.

use std::{
    env::consts::{ARCH, EXE_EXTENSION, OS},
    fs,
    path::{Path, PathBuf},
};

use serde::Deserialize;

use crate::CheckerError;

/// The first version whose `--api` takes a layer of files.
const OLDEST: (u32, u32) = (7, 1);

/// The folder of the nearest package of TypeScript 7, under whatever name.
pub(crate) fn package(folder: &Path) -> Result<PathBuf, CheckerError> {
    let in_node_modules = |node_modules: PathBuf| {
        // The usual names spare a look into every package.
        let usual = ["typescript7", "typescript", "ngcast/node_modules/typescript7"]
            .map(|name| node_modules.join(name));
        let is_scope = |path: &Path| {
            path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"@"))
        };
        let all = std::iter::once(&node_modules).flat_map(|folder| entries(folder));
        let all =
            all.flat_map(|entry| if is_scope(&entry) { entries(&entry) } else { vec![entry] });
        usual
            .into_iter()
            .chain(all)
            .find(|package| package.join("lib/getExePath.js").exists() && is_usable(package))
    };
    node_modules(folder)
        .find_map(in_node_modules)
        .ok_or_else(|| CheckerError::NotInstalled { folder: folder.into() })
}

/// The native program of a package, which lies in a package of its own for each platform.
pub(crate) fn program(package: &Path) -> Result<PathBuf, CheckerError> {
    let real = fs::canonicalize(package).ok().filter(|real| is_usable(real));
    let real = real.ok_or_else(|| CheckerError::WrongPackage { folder: package.into() })?;
    let name = format!("@typescript/typescript-{}-{}", node_name(OS), node_name(ARCH));
    let mut programs = node_modules(&real)
        .map(|folder| folder.join(&name).join("lib/tsc").with_extension(EXE_EXTENSION));
    let program = programs.find_map(|program| fs::canonicalize(program).ok());
    program.ok_or_else(|| CheckerError::NoProgram { folder: package.into(), package: name.clone() })
}

/// The major version of the TypeScript for which the project's tsconfig was written.
pub(crate) fn own_major_version(folder: &Path) -> Option<u32> {
    node_modules(folder)
        .find_map(|folder| version(&folder.join("typescript")))
        .map(|(major, _)| major)
}

/// The folder of `lib.dom.d.ts` and kin in the project's own TypeScript, if that is one which has them itself.
pub(crate) fn own_standard_library(folder: &Path) -> Option<PathBuf> {
    let package =
        node_modules(folder).find_map(|folder| fs::canonicalize(folder.join("typescript")).ok())?;
    Some(package.join("lib")).filter(|lib| lib.join("lib.es5.d.ts").exists())
}

pub(crate) fn node_modules(folder: &Path) -> impl Iterator<Item = PathBuf> {
    folder.ancestors().map(|folder| folder.join("node_modules"))
}

pub(crate) fn entries(folder: &Path) -> Vec<PathBuf> {
    let mut paths: Vec<_> =
        fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path()).collect();
    paths.sort();
    paths
}

fn is_usable(package: &Path) -> bool {
    version(package).is_some_and(|version| version >= OLDEST)
}

fn version(package: &Path) -> Option<(u32, u32)> {
    #[derive(Deserialize)]
    struct Manifest {
        name: String,
        version: String,
    }
    let manifest: Manifest =
        serde_json::from_slice(&fs::read(package.join("package.json")).ok()?).ok()?;
    let mut numbers = manifest.version.split('.').map(|number| number.parse().ok());
    numbers.next()?.zip(numbers.next()?).filter(|_| manifest.name == "typescript")
}

/// What Node calls a system or a processor.
fn node_name(name: &str) -> &str {
    match name {
        "macos" => "darwin",
        "windows" => "win32",
        "solaris" | "illumos" => "sunos",
        "x86_64" => "x64",
        "aarch64" => "arm64",
        "powerpc64" => "ppc64",
        "loongarch64" => "loong64",
        same => same,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn install(folder: &Path, version: &str) {
        fs::create_dir_all(folder.join("lib")).unwrap();
        fs::write(
            folder.join("package.json"),
            format!(r#"{{"name": "typescript", "version": "{version}"}}"#),
        )
        .unwrap();
        fs::write(folder.join("lib/getExePath.js"), "").unwrap();
    }

    #[test]
    fn finds_an_alias_above_the_projects_own_typescript() {
        let root = tempfile::tempdir().unwrap();
        let (app, alias) =
            (root.path().join("my app"), root.path().join("node_modules/@tools/native"));
        install(&app.join("node_modules/typescript"), "5.9.3");
        assert!(package(&app).unwrap_err().to_string().ends_with("typescript7@npm:typescript@7"));

        install(&alias, "7.1.2");
        assert_eq!((package(&app).unwrap(), own_major_version(&app)), (alias.clone(), Some(5)));
        assert!(matches!(program(&alias), Err(CheckerError::NoProgram { .. })));
        assert!(matches!(
            program(&app.join("node_modules/typescript")),
            Err(CheckerError::WrongPackage { .. })
        ));
    }
}
