//! Paths as TypeScript treats them: by their text, with no look at the disk.

use std::path::{Component, Path, PathBuf};

/// `path` from the folder `base`, without `.` and `..`.
pub(crate) fn join(base: &Path, path: impl AsRef<Path>) -> PathBuf {
    let path = path.as_ref();
    let mut joined = PathBuf::with_capacity(base.as_os_str().len() + path.as_os_str().len() + 12);
    joined.push(base);
    for component in path.components() {
        match component {
            Component::CurDir => {}
            Component::ParentDir => drop(joined.pop()),
            other => joined.push(other),
        }
    }
    joined
}

/// `path` from the working directory.
pub(crate) fn absolute(path: &Path) -> PathBuf {
    let base = if path.is_absolute() { PathBuf::new() } else { std::env::current_dir().unwrap_or_default() };
    join(&base, path)
}

/// The folder that holds `file`.
pub(crate) fn folder(file: &Path) -> &Path {
    file.parent().unwrap_or(file)
}

/// The way from the folder `base` to `path`, with `/` between its parts.
pub(crate) fn relative(base: &Path, path: &Path) -> String {
    let shared = shared_parts(base, path);
    let up = base.components().skip(shared).map(|_| "..".into());
    let down = path.components().skip(shared).map(|part| part.as_os_str().to_string_lossy());
    up.chain(down).collect::<Vec<_>>().join("/")
}

/// The specifier with which the file `from` imports the file `to`.
pub(crate) fn import_specifier(from: &Path, to: &Path) -> String {
    let path = relative(folder(from), to);
    let stem = [".d.ts", ".ts", ".tsx", ".js"].iter().find_map(|extension| path.strip_suffix(extension));
    let prefix = if path.starts_with("../") { "" } else { "./" };
    format!("{prefix}{}", stem.unwrap_or(&path))
}

/// Whether a specifier is relative to the file that holds it.
pub(crate) fn is_relative(specifier: &str) -> bool {
    matches!(specifier, "." | "..") || specifier.starts_with("./") || specifier.starts_with("../")
}

/// Whether `path` belongs to a package that is installed for the project in `folder`, which may lie in one itself.
pub(crate) fn is_installed(folder: &Path, path: &Path) -> bool {
    let shared = shared_parts(folder, path);
    path.components()
        .skip(if path.starts_with(folder) { shared } else { shared.saturating_sub(1) })
        .any(|part| part.as_os_str() == "node_modules")
}

fn shared_parts(left: &Path, right: &Path) -> usize {
    left.components().zip(right.components()).take_while(|(left, right)| left == right).count()
}

/// The folder of the package `name` that Node would find from `folder`.
pub(crate) fn find_package(folder: &Path, name: &str) -> Option<PathBuf> {
    folder.ancestors().map(|above| above.join("node_modules").join(name)).find(|package| package.is_dir())
}

/// JavaScript's `encodeURIComponent`.
pub(crate) fn encode_uri_component(text: &str) -> String {
    let is_plain = |byte: u8| byte.is_ascii_alphanumeric() || b"-_.!~*'()".contains(&byte);
    text.bytes()
        .map(|byte| if is_plain(byte) { char::from(byte).to_string() } else { format!("%{byte:02X}") })
        .collect()
}

#[cfg(test)]
mod tests {
    use proptest::{prelude::*, test_runner::RngSeed};

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn a_specifier_leads_back_to_its_file(from in "(/[ab ]){1,4}/x", to in "(/[ab ]){0,4}/y") {
            let specifier = import_specifier(Path::new(&from), Path::new(&format!("{to}.ts")));
            prop_assert!(is_relative(&specifier));
            prop_assert_eq!(join(folder(Path::new(&from)), specifier), Path::new(&to));
        }
    }
}
