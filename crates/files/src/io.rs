//! Reading text, and where paths lead.

#![allow(clippy::disallowed_methods, reason = "this is the way to the disk")]

use std::{
    io,
    path::{Component, Path, PathBuf},
};

use encoding_rs::{Encoding, UTF_8};

use crate::{Disk, FileSystem};

/// Offsets are 32 bits wide, and an endless input must not fill the memory.
pub(crate) const MAX_FILE_BYTES: u64 = 256 << 20;

/// Why a file could not be read or written.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "the messages say it")]
pub enum FileError {
    #[error("cannot read {}: {error}", path.display())]
    Read { path: PathBuf, error: io::Error },
    #[error("cannot write {}: {error}", path.display())]
    Write { path: PathBuf, error: io::Error },
    #[error("{} is not valid {encoding} (line {line}); save it as UTF-8", path.display())]
    Encoding { path: PathBuf, encoding: &'static str, line: usize },
    #[error("{} holds a NUL (line {line}): it is binary, or UTF-16 with no byte-order mark; save it as UTF-8", path.display())]
    Nul { path: PathBuf, line: usize },
    #[error("{} is larger than the limit of {} MiB for a file", path.display(), MAX_FILE_BYTES >> 20)]
    TooLarge { path: PathBuf },
}

impl FileError {
    /// Whether the fault is in the file's content rather than in the environment.
    pub fn is_bad_content(&self) -> bool {
        !matches!(self, Self::Read { .. } | Self::Write { .. })
    }
}

/// Reads a file of the [`Disk`] with [`FileSystem::read_text`].
pub fn read_text(path: &Path) -> Result<String, FileError> {
    Disk.read_text(path)
}

/// What [`read_text`] makes of the bytes of the file at `path`.
pub fn decode_text(path: &Path, bytes: Vec<u8>) -> Result<String, FileError> {
    // Plain UTF-8 is checked once and not copied.
    let plain = match Encoding::for_bom(&bytes) {
        None => String::from_utf8(bytes).map_err(|error| error.into_bytes()),
        Some(_) => Err(bytes),
    };
    let (text, broken) = plain.map(|text| (text, None)).unwrap_or_else(|bytes| {
        let (text, encoding, is_malformed) = UTF_8.decode(&bytes);
        (text.into_owned(), is_malformed.then(|| encoding.name()))
    });
    let line = |at: usize| memchr::memchr_iter(b'\n', &text.as_bytes()[..at]).count() + 1;
    if let Some(at) = memchr::memchr(0, text.as_bytes()) {
        return Err(FileError::Nul { path: path.into(), line: line(at) });
    }
    if let Some(encoding) = broken {
        let line = line(text.find(char::REPLACEMENT_CHARACTER).unwrap_or(0));
        return Err(FileError::Encoding { path: path.into(), encoding, line });
    }
    Ok(text)
}

/// Where a path leads once its missing folders are made, with links followed: `new/../lib` is
/// `lib`.
pub fn future_place(path: &Path) -> Option<PathBuf> {
    let mut place = PathBuf::new();
    for part in std::path::absolute(path).ok()?.components() {
        match part {
            Component::ParentDir => _ = place.pop(),
            _ => place.push(part),
        }
        place = Disk.real_path(&place).unwrap_or(place);
    }
    Some(place)
}

#[cfg(test)]
mod tests {
    use proptest::{prelude::*, test_runner::RngSeed};

    use super::*;

    fn round_trip(bytes: &[u8]) -> Result<String, FileError> {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("new folder/a b.html");
        crate::write_atomic(&path, bytes).unwrap();
        read_text(&path)
    }

    #[test]
    fn what_is_not_text_is_named() {
        assert!(matches!(round_trip(b"a\nb\xe9"), Err(FileError::Encoding { line: 2, .. })));
        assert!(matches!(round_trip(b"a\0b\0"), Err(FileError::Nul { line: 1, .. })));
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 24, rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn every_marked_encoding_reads_the_same(text in "[a-z<é😀\r\n]{0,20}") {
            let marked = format!("\u{feff}{text}");
            let little: Vec<u8> = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
            let big: Vec<u8> = marked.encode_utf16().flat_map(u16::to_be_bytes).collect();
            for bytes in [text.as_bytes(), marked.as_bytes(), &little, &big] {
                prop_assert_eq!(&round_trip(bytes).unwrap(), &text);
            }
        }
    }
}
