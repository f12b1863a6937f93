//! Paths as TypeScript treats them: by their text, with no link followed.

use std::path::{Component, MAIN_SEPARATOR, Path, PathBuf};

use memchr::memmem;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};

use crate::FileSystem;

/// `path` from the folder `base`, without `.` and `..`.
pub fn join(base: &Path, path: impl AsRef<Path>) -> PathBuf {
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
pub fn absolute(path: &Path) -> PathBuf {
    let base = if path.is_absolute() {
        PathBuf::new()
    } else {
        std::env::current_dir().unwrap_or_default()
    };
    join(&base, path)
}

/// The folder that holds `file`.
pub fn folder(file: &Path) -> &Path {
    file.parent().unwrap_or(file)
}

/// The way from the folder `base` to `path`, with `/` between its parts. Both are as [`join`] gives them.
pub fn relative(base: &Path, path: &Path) -> String {
    // Comparing the texts is several times faster than comparing the parts, and there are a few of these for each file.
    let (base, path) = (base.to_string_lossy(), path.to_string_lossy());
    let same = base.bytes().zip(path.bytes()).take_while(|(left, right)| left == right).count();
    let ends_part = |text: &str| {
        text.as_bytes().get(same).is_none_or(|&next| char::from(next) == MAIN_SEPARATOR)
    };
    let last_shared = || path[..path.floor_char_boundary(same)].rfind(MAIN_SEPARATOR).unwrap_or(0);
    let shared = if ends_part(&base) && ends_part(&path) { same } else { last_shared() };
    let [up, down] = [&base, &path]
        .map(|text| text[shared..].split(MAIN_SEPARATOR).filter(|part| !part.is_empty()));
    up.map(|_| "..").chain(down).collect::<Vec<_>>().join("/")
}

/// The specifier with which the file `from` imports the file `to`.
pub fn import_specifier(from: &Path, to: &Path) -> String {
    let path = relative(folder(from), to);
    let stem =
        [".d.ts", ".ts", ".tsx", ".js"].iter().find_map(|extension| path.strip_suffix(extension));
    let prefix = if path.starts_with("../") { "" } else { "./" };
    format!("{prefix}{}", stem.unwrap_or(&path))
}

/// Whether a specifier is relative to the file that holds it.
pub fn is_relative(specifier: &str) -> bool {
    matches!(specifier, "." | "..") || specifier.starts_with("./") || specifier.starts_with("../")
}

/// Whether `path` belongs to a package that is installed for the project in `folder`, which may lie in one itself.
pub fn is_installed(folder: &Path, path: &Path) -> bool {
    const PACKAGES: &str = "node_modules";
    memmem::find(path.as_os_str().as_encoded_bytes(), PACKAGES.as_bytes()).is_some() && {
        let shared = folder
            .components()
            .zip(path.components())
            .take_while(|(left, right)| left == right)
            .count();
        let own = if path.starts_with(folder) { shared } else { shared.saturating_sub(1) };
        path.components().skip(own).any(|part| part.as_os_str() == PACKAGES)
    }
}

/// The folder of the package `name` that Node would find from `folder`.
pub fn find_package(files: &dyn FileSystem, folder: &Path, name: &str) -> Option<PathBuf> {
    folder
        .ancestors()
        .map(|above| above.join("node_modules").join(name))
        .find(|package| files.is_folder(package))
}

/// JavaScript's `encodeURIComponent`.
pub fn encode_uri_component(text: &str) -> String {
    const MARKS: AsciiSet =
        NON_ALPHANUMERIC.remove(b'-').remove(b'_').remove(b'.').remove(b'!').remove(b'~');
    const ESCAPED: AsciiSet = MARKS.remove(b'*').remove(b'\'').remove(b'(').remove(b')');
    utf8_percent_encode(text, &ESCAPED).collect()
}

#[cfg(test)]
mod tests {
    use proptest::{prelude::*, test_runner::RngSeed};

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn a_specifier_leads_back_to_its_file(from in "(/[aéè ]{1,2}){0,4}/x", to in "(/[aéè ]{1,2}){0,4}/y") {
            let specifier = import_specifier(Path::new(&from), Path::new(&format!("{to}.ts")));
            prop_assert!(is_relative(&specifier));
            prop_assert_eq!(join(folder(Path::new(&from)), specifier), Path::new(&to));
        }
    }
}
