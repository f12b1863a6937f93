//! Finds the source map that a library published with a script.

use std::{ops::Range, path::Path};

use base64::{Engine, prelude::BASE64_STANDARD};
use ngcast_files::{Disk, FileSystem, read_text};
use percent_encoding::percent_decode_str;

use crate::{Linked, SourceMapError};

/// Where the URL is in the `//# sourceMappingURL=` comment that ends a file.
pub fn source_map_url(code: &str) -> Option<Range<usize>> {
    let code = code.trim_end();
    let url = code.rsplit('\n').next()?.rsplit_once("//# sourceMappingURL=")?.1;
    (!url.contains(['"', '\'', '`'])).then_some(code.len() - url.len()..code.len())
}

impl Linked<'_> {
    /// The [source map](Self::source_map) of the file at `script`, composed with the one that its
    /// last comment names. That one is read from the disk, unless it is inline or, as is common,
    /// was not published.
    ///
    /// # Errors
    /// If the library's map cannot be read.
    pub fn source_map_of(&self, script: &Path) -> Result<String, SourceMapError> {
        let url = source_map_url(self.source).map(|url| &self.source[url]);
        let library_map = url.map(|url| read_map(url, script)).transpose()?.flatten();
        self.source_map(
            &script.file_name().unwrap_or_default().to_string_lossy(),
            library_map.as_deref(),
        )
    }
}

fn read_map(url: &str, script: &Path) -> Result<Option<String>, SourceMapError> {
    if let Some((_, data)) = url.strip_prefix("data:").and_then(|rest| rest.split_once(";base64,"))
    {
        let bytes = BASE64_STANDARD.decode(data).map_err(SourceMapError::new)?;
        return String::from_utf8(bytes).map(Some).map_err(SourceMapError::new);
    }
    let path = script.with_file_name(&*percent_decode_str(url).decode_utf8_lossy());
    if !Disk.is_file(&path) {
        return Ok(None);
    }
    read_text(&path).map(Some).map_err(SourceMapError::new)
}
