//! The source map of a linked script, and the comment that names it.

use std::path::Path;

use anyhow::Context;
use ngcast_linker::{Linked, source_map_url};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};

const ESCAPED_IN_URL: &AsciiSet = &NON_ALPHANUMERIC.remove(b'.').remove(b'-').remove(b'_');

/// The code, with a last comment that names a map beside it, and that map.
pub(super) fn code_and_map(linked: Linked, script: &Path) -> anyhow::Result<(String, String)> {
    let map = linked
        .source_map_of(script)
        .with_context(|| format!("cannot read the source map of {}", script.display()))?;
    let name = script.file_name().unwrap_or_default().to_string_lossy();
    let (mut code, url) =
        (linked.into_code(), format!("{}.map", utf8_percent_encode(&name, ESCAPED_IN_URL)));
    match source_map_url(&code) {
        Some(old_url) => code.replace_range(old_url, &url),
        None => code.extend(["\n//# sourceMappingURL=", &url, "\n"]),
    }
    Ok((code, map))
}
