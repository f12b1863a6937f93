//! `--name` becomes `--%NS%name`, where the runtime puts the application's prefix; `--global--name`
//! becomes `--name`.

use std::{borrow::Cow, sync::LazyLock};

use memchr::memmem;

use ngcast_capabilities::Capabilities;

use crate::text::{is_word, run_until, trim_end, trim_start};

/// The name that `[style.NAME]` sets. A name that is not a custom property's stays as it is.
pub fn namespace_custom_property(name: &str) -> String {
    if !name.starts_with("--") {
        return name.to_owned();
    }
    let mut out = String::new();
    push_namespaced(name, &mut out);
    out
}

/// Renames wherever a name follows `var(` or `@property`, or is followed by a colon.
pub(crate) fn namespace(css: &str, capabilities: Capabilities) -> Cow<'_, str> {
    static DASHES: LazyLock<memmem::Finder> = LazyLock::new(|| memmem::Finder::new("--"));
    let bytes = css.as_bytes();
    let mut out = String::new();
    let (mut copied, mut searched) = (0, 0);
    while let Some(found) = DASHES.find(&bytes[searched..]) {
        let start = searched + found;
        let end = run_until(bytes, start + 2, |byte| byte.is_ascii() && !is_word(byte));
        if end > start + 2
            && (trim_start(&bytes[end..]).starts_with(b":")
                || introduces_name(&bytes[searched..start], capabilities))
        {
            if copied == 0 {
                out.reserve(css.len() + css.len() / 4);
            }
            out.push_str(&css[copied..start]);
            push_namespaced(&css[start..end], &mut out);
            copied = end;
        }
        searched = end;
    }
    if copied == 0 { css.into() } else { (out + &css[copied..]).into() }
}

fn introduces_name(before: &[u8], capabilities: Capabilities) -> bool {
    let trimmed = trim_end(before);
    let is_rule = trimmed.len() < before.len() && trimmed.ends_with(b"@property");
    trimmed.ends_with(b"var(") || (is_rule && capabilities.namespaced_property_rules())
}

fn push_namespaced(name: &str, out: &mut String) {
    match name.strip_prefix("--global--") {
        Some(rest) => out.extend(["--", rest]),
        None => out.extend(["--%NS%", &name[2..]]),
    }
}
