//! The source maps of `link` as files: finding the library's own, and writing the new one.

use std::path::Path;

use base64::{Engine, prelude::BASE64_STANDARD};
use ngcast_files::{read_text, write_atomic};
use ngcast_linker::{Linked, source_map_url};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

use super::{Failure, plan::Job};

const ESCAPED_IN_URL: &AsciiSet = &NON_ALPHANUMERIC.remove(b'.').remove(b'-').remove(b'_');

/// Writes the map, and the script with a last comment that names it.
pub(super) fn write_with_map(linked: Linked, job: &Job) -> Result<(), Failure> {
    let name = job.output.file_name().unwrap_or_default().to_string_lossy();
    let old_url = source_map_url(linked.code());
    let library_map = old_url.clone().map(|url| library_map(&linked.code()[url], &job.input)).transpose()?.flatten();
    let map = linked.source_map(&name, library_map.as_deref()).map_err(|error| unreadable(error, &job.input))?;

    let (mut code, url) = (linked.into_code(), format!("{}.map", utf8_percent_encode(&name, ESCAPED_IN_URL)));
    match old_url {
        Some(old_url) => code.replace_range(old_url, &url),
        None => code.extend(["\n//# sourceMappingURL=", &url, "\n"]),
    }
    write_atomic(&job.output.with_added_extension("map"), map.as_bytes())?;
    Ok(write_atomic(&job.output, code.as_bytes())?)
}

/// There is none if the file that `url` names was not published, as is common.
fn library_map(url: &str, script: &Path) -> Result<Option<String>, Failure> {
    if let Some((_, data)) = url.strip_prefix("data:").and_then(|rest| rest.split_once(";base64,")) {
        let bytes = BASE64_STANDARD.decode(data).map_err(|error| unreadable(error, script))?;
        return String::from_utf8(bytes).map(Some).map_err(|error| unreadable(error, script));
    }
    let path = script.with_file_name(&*percent_decode_str(url).decode_utf8_lossy());
    Ok(path.is_file().then(|| read_text(&path)).transpose()?)
}

fn unreadable(error: impl Into<anyhow::Error>, script: &Path) -> Failure {
    Failure::Content(error.into().context(format!("cannot read the source map of {}", script.display())))
}
