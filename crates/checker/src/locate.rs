//! Finding TypeScript 7, which an Angular project has beside its own TypeScript 5 or 6.

use std::{
    env::consts::{ARCH, EXE_EXTENSION, OS},
    path::{Path, PathBuf},
};

use ngcast_files::{Disk, FileSystem};
use serde::Deserialize;

use crate::CheckerError;

/// The first version whose `--api` takes a layer of files as ngcast gives it.
const OLDEST: Version = [7, 1, 1];

/// Major, minor and patch.
type Version = [u32; 3];

#[derive(Deserialize)]
struct Manifest {
    name: String,
    version: String,
}

/// The folder of the TypeScript 7 package for a project in `folder`.
pub(crate) fn package(folder: &Path) -> Result<PathBuf, CheckerError> {
    // A program that was installed by npm has the package's TypeScript near it.
    let program = std::env::current_exe().unwrap_or_default();
    search(&Disk, folder)
        .or_else(|| node_modules(&program).find_map(|folder| in_usual_place(&Disk, &folder)))
        .ok_or_else(|| CheckerError::NotInstalled { folder: folder.into() })
}

/// The native program of a package, which lies in a package of its own for each platform.
pub(crate) fn program(package: &Path) -> Result<PathBuf, CheckerError> {
    program_in(&Disk, package)
}

/// The package that holds TypeScript 7's program for this platform. It has no `tsc` command.
pub(crate) fn platform_package() -> String {
    format!("@typescript/typescript-{}-{}", node_name(OS), node_name(ARCH))
}

/// The major and minor version of the TypeScript for which the project's tsconfig was written.
pub(crate) fn own_version(files: &dyn FileSystem, folder: &Path) -> Option<(u32, u32)> {
    let found = node_modules(folder).find_map(|it| version(files, &it.join("typescript")));
    found.map(|[major, minor, _]| (major, minor))
}

/// The folder of `lib.dom.d.ts` and kin in the project's own TypeScript, if it has them itself.
pub(crate) fn own_standard_library(files: &dyn FileSystem, folder: &Path) -> Option<PathBuf> {
    let library = installed(files, folder, "typescript")?.join("lib");
    files.is_file(&library.join("lib.es5.d.ts")).then_some(library)
}

/// The real folder of the package `name`, as Node would find it from `folder`.
pub(crate) fn installed(files: &dyn FileSystem, folder: &Path, name: &str) -> Option<PathBuf> {
    node_modules(folder).find_map(|folder| files.real_path(&folder.join(name)).ok())
}

/// What is in a folder, sorted.
pub(crate) fn entries(files: &dyn FileSystem, folder: &Path) -> Vec<PathBuf> {
    let mut paths: Vec<_> = files.list(folder).iter().map(|(name, _)| folder.join(name)).collect();
    paths.sort();
    paths
}

fn search(files: &dyn FileSystem, folder: &Path) -> Option<PathBuf> {
    node_modules(folder)
        .find_map(|it| in_usual_place(files, &it).or_else(|| under_any_name(files, &it)))
}

fn in_usual_place(files: &dyn FileSystem, node_modules: &Path) -> Option<PathBuf> {
    // npm puts the TypeScript of ngcast's package inside it, and pnpm beside its real folder.
    let of_ngcast = files.real_path(&node_modules.join("ngcast")).ok();
    let of_ngcast = of_ngcast.and_then(|ngcast| installed(files, &ngcast, "typescript"));
    let named = ["typescript7", "typescript"].map(|name| node_modules.join(name));
    let mut usual =
        named.into_iter().chain(of_ngcast).chain([node_modules.join(platform_package())]);
    usual.find(|package| is_usable(files, package))
}

fn under_any_name(files: &dyn FileSystem, node_modules: &Path) -> Option<PathBuf> {
    let mut packages = Vec::new();
    for entry in entries(files, node_modules) {
        if entry.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"@")) {
            packages.extend(entries(files, &entry));
        } else {
            packages.push(entry);
        }
    }
    // One file that only TypeScript 7 has spares a look into every manifest.
    packages
        .into_iter()
        .find(|it| files.is_file(&it.join("lib/getExePath.js")) && is_usable(files, it))
}

fn program_in(files: &dyn FileSystem, package: &Path) -> Result<PathBuf, CheckerError> {
    let real = match files.real_path(package) {
        Ok(real) if is_usable(files, &real) => real,
        _ => {
            let found = manifest(files, package).map(|it| format!("{} {}", it.name, it.version));
            let found = found.unwrap_or_else(|| "no package".into());
            return Err(CheckerError::WrongPackage { folder: package.into(), found });
        }
    };
    let name = platform_package();
    let mut holders =
        [real.clone()].into_iter().chain(node_modules(&real).map(|it| it.join(&name)));
    holders
        .find_map(|it| files.real_path(&it.join("lib/tsc").with_extension(EXE_EXTENSION)).ok())
        .ok_or_else(|| CheckerError::NoProgram { folder: package.into(), package: name.clone() })
}

fn node_modules(folder: &Path) -> impl Iterator<Item = PathBuf> {
    folder.ancestors().map(|folder| folder.join("node_modules"))
}

fn is_usable(files: &dyn FileSystem, package: &Path) -> bool {
    version(files, package).is_some_and(|version| version >= OLDEST)
}

/// None for a package that is not TypeScript. `7.1.0-beta` counts as `7.1.0`.
fn version(files: &dyn FileSystem, package: &Path) -> Option<Version> {
    let Manifest { name, version } = manifest(files, package)?;
    if name != "typescript" && name != platform_package() {
        return None;
    }
    let mut numbers = version.split(['.', '-', '+']).map(|number| number.parse().ok());
    Some([numbers.next()??, numbers.next()??, numbers.next()??])
}

fn manifest(files: &dyn FileSystem, package: &Path) -> Option<Manifest> {
    serde_json::from_str(&files.read_text(&package.join("package.json")).ok()?).ok()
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
    use ngcast_files::Overlay;

    use super::*;

    fn install(files: &Overlay, folder: &str, name: &str, version: &str) -> Option<PathBuf> {
        let manifest = format!(r#"{{"name": "{name}", "version": "{version}"}}"#);
        files.set(format!("{folder}/package.json"), manifest);
        files.set(format!("{folder}/lib/getExePath.js"), "");
        Some(folder.into())
    }

    #[test]
    fn finds_an_alias_above_the_projects_own_typescript() {
        let (files, app) = (Overlay::default(), Path::new("/all/my app"));
        let own = install(&files, "/all/my app/node_modules/typescript", "typescript", "5.9.3");
        assert_eq!((search(&files, app), own_version(&files, app)), (None, Some((5, 9))));

        let alias = install(&files, "/all/node_modules/@tools/native", "typescript", "7.1.2");
        assert_eq!(search(&files, app), alias);
        let error = program_in(&files, &alias.unwrap()).unwrap_err();
        assert!(matches!(error, CheckerError::NoProgram { .. }));
        let error = program_in(&files, &own.unwrap()).unwrap_err();
        assert!(matches!(error, CheckerError::WrongPackage { .. }));
    }

    #[test]
    fn finds_the_typescript_of_the_npm_package() {
        let files = Overlay::default();
        install(&files, "/app/node_modules/typescript", "typescript", "6.0.3");
        let folder = "/app/node_modules/ngcast/node_modules/typescript";
        let inner = install(&files, folder, "typescript", "7.1.2");
        assert_eq!(search(&files, Path::new("/app")), inner);
    }

    #[test]
    fn the_platforms_package_is_enough() {
        let (files, name) = (Overlay::default(), platform_package());
        let package =
            install(&files, &format!("/app/node_modules/{name}"), &name, "7.2.0").unwrap();
        let program = package.join("lib/tsc").with_extension(EXE_EXTENSION);
        files.set(&program, "");
        assert_eq!(search(&files, Path::new("/app")).as_ref(), Some(&package));
        assert_eq!(program_in(&files, &package).unwrap(), program);
    }

    #[test]
    fn a_beta_is_refused_by_its_version() {
        let files = Overlay::default();
        let beta = install(&files, "/app/node_modules/typescript7", "typescript", "7.1.0-beta");
        assert_eq!(search(&files, Path::new("/app")), None);
        let message = program_in(&files, &beta.unwrap()).unwrap_err().to_string();
        assert!(message.contains("7.1.1 or later") && message.contains("7.1.0-beta"), "{message}");
    }
}
