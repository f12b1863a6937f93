//! Paths as TypeScript treats them: by their text, with no link followed.

use std::{
    borrow::Cow,
    path::{Component, MAIN_SEPARATOR, Path, PathBuf},
};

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
            Component::Prefix(drive) => {
                joined.push(plain_drive(&drive.as_os_str().to_string_lossy()));
            }
            other => joined.push(other),
        }
    }
    joined
}

/// The one spelling of what starts a path on Windows. Editors write `c:` and real paths have
/// `\\?\C:`, which neither TypeScript nor Node takes; both become `C:`.
fn plain_drive(prefix: &str) -> String {
    let prefix = prefix.replace('/', r"\");
    if let Some(share) = prefix.strip_prefix(r"\\?\UNC\") {
        return format!(r"\\{share}");
    }
    match prefix.strip_prefix(r"\\?\").unwrap_or(&prefix).as_bytes() {
        [letter, b':'] => format!("{}:", char::from(letter.to_ascii_uppercase())),
        _ => prefix,
    }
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

/// The one text of a path that is absolute elsewhere, for use as a key. On Windows, `/app/a.ts` and
/// `c:/app\a.ts` are both `C:\app\a.ts`.
pub fn uniform(path: &Path) -> Cow<'_, Path> {
    if cfg!(windows) { absolute(path).into() } else { path.into() }
}

/// `path` with `/` between its parts, as TypeScript and Vite write it on every system.
pub fn with_slashes(path: &Path) -> String {
    path.to_string_lossy().replace(MAIN_SEPARATOR, "/")
}

/// The folder that holds `file`.
pub fn folder(file: &Path) -> &Path {
    file.parent().unwrap_or(file)
}

/// The way from the folder `base` to `path`, with `/` between its parts. Both are as [`join`] gives
/// them. There is none to another drive, so that gives all of `path`.
pub fn relative(base: &Path, path: &Path) -> String {
    // Comparing the texts is several times faster than comparing the parts.
    relative_text(&base.to_string_lossy(), &path.to_string_lossy(), MAIN_SEPARATOR)
}

fn relative_text(base: &str, path: &str, separator: char) -> String {
    if separator == '\\' && !drive(base).eq(drive(path)) {
        return path.replace(separator, "/");
    }
    let same = base.bytes().zip(path.bytes()).take_while(|(left, right)| left == right).count();
    let ends_part =
        |text: &str| text.as_bytes().get(same).is_none_or(|&next| char::from(next) == separator);
    let last_shared = || path[..path.floor_char_boundary(same)].rfind(separator).unwrap_or(0);
    let shared = if ends_part(base) && ends_part(path) { same } else { last_shared() };
    let [up, down] =
        [base, path].map(|text| text[shared..].split(separator).filter(|part| !part.is_empty()));
    up.map(|_| "..").chain(down).collect::<Vec<_>>().join("/")
}

/// The parts of `C:` or of `\\server\share` at the start of a path on Windows.
fn drive(path: &str) -> impl Iterator<Item = &str> {
    let parts = if path.starts_with(r"\\") { 4 } else { usize::from(path.get(1..2) == Some(":")) };
    path.split('\\').take(parts)
}

/// The specifier with which the file `from` imports the file `to`.
pub fn import_specifier(from: &Path, to: &Path) -> String {
    let path = relative(folder(from), to);
    let stem =
        [".d.ts", ".ts", ".tsx", ".js"].iter().find_map(|extension| path.strip_suffix(extension));
    let prefix = if path.starts_with("../") || Path::new(&path).is_absolute() { "" } else { "./" };
    format!("{prefix}{}", stem.unwrap_or(&path))
}

/// Whether a specifier is relative to the file that holds it.
pub fn is_relative(specifier: &str) -> bool {
    matches!(specifier, "." | "..") || specifier.starts_with("./") || specifier.starts_with("../")
}

/// Whether `path` belongs to a package that is installed for the project in `folder`, which may lie
/// in one itself.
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

    #[test]
    fn a_drive_has_one_spelling() {
        for prefix in ["c:", "C:", r"\\?\c:", r"\\?\C:"] {
            assert_eq!(plain_drive(prefix), "C:");
        }
        for prefix in [r"\\?\UNC\host\all", r"\\host\all", "//host/all"] {
            assert_eq!(plain_drive(prefix), r"\\host\all");
        }
        assert_eq!(plain_drive(r"\\?\Volume{1}"), r"\\?\Volume{1}");
    }

    #[test]
    fn a_way_on_windows_has_slashes_and_stays_on_its_drive() {
        let way = |base, path| relative_text(base, path, '\\');
        assert_eq!(way(r"C:\my app\src", r"C:\my app\lib\a.ts"), "../lib/a.ts");
        assert_eq!(way(r"C:\", r"C:\a.ts"), "a.ts");
        assert_eq!(way(r"C:\app", r"D:\app\a.ts"), "D:/app/a.ts");
        assert_eq!(way(r"\\host\all\a", r"\\host\all\b"), "../b");
        assert_eq!(way(r"\\host\all\a", r"\\host\other\a"), "//host/other/a");
    }

    #[cfg(windows)]
    #[test]
    fn every_spelling_of_a_path_becomes_the_same_text() {
        for path in [r"c:/my app/src/../a.ts", r"\\?\C:\my app\a.ts"] {
            assert_eq!(absolute(Path::new(path)).as_os_str(), r"C:\my app\a.ts");
        }
        assert_eq!(with_slashes(Path::new(r"C:\a\b")), "C:/a/b");
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn a_specifier_leads_back_to_its_file(from in "(/[aéè ]{1,2}){0,4}/x", to in "(/[aéè ]{1,2}){0,4}/y") {
            let [from, to] = [from, to].map(|path| absolute(Path::new(&path)));
            let specifier = import_specifier(&from, &to.with_extension("ts"));
            prop_assert!(is_relative(&specifier));
            prop_assert_eq!(join(folder(&from), specifier), to);
        }
    }
}
