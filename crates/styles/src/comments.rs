//! Comments leave only their line breaks, so that source maps still fit. Those that name a source
//! map stay whole.

use memchr::{memchr_iter, memmem};
use ngcast_capabilities::Capabilities;

use crate::{
    marks::COMMENT,
    text::{Splicer, trim_start},
};

/// The sheet with a mark for each comment, and the comments.
pub(crate) fn extract(css: &[u8]) -> (Vec<u8>, Vec<&[u8]>) {
    let (mut sheet, mut comments) = (Splicer::new(css), Vec::new());
    let mut start = None;
    for star in memchr_iter(b'*', css) {
        match start {
            None if star > sheet.position() && css[star - 1] == b'/' => start = Some(star - 1),
            Some(from) if css.get(star + 1) == Some(&b'/') => {
                comments.push(&css[from..star + 2]);
                sheet.replace(from..star + 2).push(COMMENT);
                start = None;
            }
            _ => {}
        }
    }
    (sheet.finish().unwrap_or_else(|| css.to_vec()), comments)
}

pub(crate) fn restore(comment: Option<&[u8]>, capabilities: Capabilities, out: &mut String) {
    // `:host-context` repeats the comments in its selector, and Angular prints this once it has run
    // out of them.
    let Some(comment) = comment else { return out.push_str("undefined") };
    if names_source(comment) {
        return out.push_str(&String::from_utf8_lossy(comment));
    }
    out.extend(
        memchr_iter(b'\n', comment).map(|at| if comment[at - 1] == b'\r' { "\r\n" } else { "\n" }),
    );
    if !capabilities.comments_add_no_line() {
        out.push('\n');
    }
}

fn names_source(comment: &[u8]) -> bool {
    comment.contains(&b'#')
        && memmem::find_iter(comment, "/*")
            .filter_map(|at| trim_start(&comment[at + 2..]).strip_prefix(b"#").map(trim_start))
            .any(|rest| rest.starts_with(b"sourceURL=") || rest.starts_with(b"sourceMappingURL="))
}
