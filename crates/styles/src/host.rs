//! Turns `:host` and `:host-context` into marks, anywhere in the sheet, before its rules are told
//! apart.

use memchr::{memchr, memchr_iter, memmem};
use ngcast_capabilities::Capabilities;

use crate::{
    StyleError, host_context,
    marks::{HOST, HOST_CONTEXT, LATER_HOST},
    text::{Splicer, closing_paren, run_until, split_list, starts_ignoring_case, trim, trim_start},
};

/// An expansion may add this many bytes, and [`GROWTH_PER_BYTE`] for each of the sheet. Scoping
/// multiplies them again.
pub(crate) const BASE_GROWTH: usize = 256 << 10;
pub(crate) const GROWTH_PER_BYTE: usize = 16;

pub(crate) fn mark(mut sheet: Vec<u8>, capabilities: Capabilities) -> Result<Vec<u8>, StyleError> {
    if let Some(marked) = mark_names(&sheet, capabilities) {
        let room = BASE_GROWTH + GROWTH_PER_BYTE * sheet.len();
        sheet = move_arguments(&marked, room, capabilities)?.unwrap_or(marked);
        if sheet.contains(&HOST_CONTEXT) {
            sheet = host_context::expand(&sheet, room, capabilities)?;
        }
    }
    if capabilities.strict_host_selectors() { Ok(sheet) } else { drop_polymer_syntax(sheet) }
}

fn mark_names(sheet: &[u8], capabilities: Capabilities) -> Option<Vec<u8>> {
    const CONTEXT: &[u8] = b":host-context";
    let mut marked = Splicer::new(sheet);
    for at in memchr_iter(b':', sheet).filter(|&at| starts_ignoring_case(&sheet[at..], b":host")) {
        if !starts_ignoring_case(&sheet[at..], CONTEXT) {
            marked.replace(at..at + ":host".len()).push(LATER_HOST);
            continue;
        }
        let argument = sheet[at + CONTEXT.len()..]
            .strip_prefix(b"(")
            .and_then(|inside| trim_start(inside).first());
        if argument.is_some_and(|&first| first != b')') || !capabilities.strict_host_selectors() {
            marked.replace(at..at + CONTEXT.len()).push(HOST_CONTEXT);
        }
    }
    marked.finish()
}

/// `:host(.a) b` becomes `HOST.a b`.
fn move_arguments(
    sheet: &[u8],
    room: usize,
    capabilities: Capabilities,
) -> Result<Option<Vec<u8>>, StyleError> {
    let mut moved = Splicer::new(sheet);
    while let Some(found) = memchr(LATER_HOST, &sheet[moved.position()..]) {
        let start = moved.position() + found;
        let argument = argument(&sheet[start + 1..], capabilities);
        let rest_start = start + 1 + argument.map_or(0, |argument| argument.len() + 2);
        let end = run_until(sheet, rest_start, |byte| matches!(byte, b',' | b'{'));
        push_host(
            argument.unwrap_or_default(),
            &sheet[rest_start..end],
            capabilities,
            moved.replace(start..end),
            end + room,
        )?;
    }
    Ok(moved.finish())
}

fn push_host(
    argument: &[u8],
    rest: &[u8],
    capabilities: Capabilities,
    out: &mut Vec<u8>,
    limit: usize,
) -> Result<(), StyleError> {
    let alternatives = alternatives(argument, capabilities);
    let is_strict = capabilities.strict_host_selectors();
    if is_strict && alternatives.len() > 1 {
        out.extend([b":host(", argument, b")", rest].concat());
        return Ok(());
    }
    let keeps_empty = is_strict || argument.is_empty();
    for (index, alternative) in
        alternatives.iter().take_while(|text| keeps_empty || !text.is_empty()).enumerate()
    {
        out.extend(if index == 0 { &[HOST][..] } else { &[b',', HOST] });
        out.extend(alternative.splitn(2, |&byte| byte == LATER_HOST).flatten());
        out.extend_from_slice(rest);
        if out.len() > limit {
            return Err(StyleError::TooLarge);
        }
    }
    Ok(())
}

/// The text inside the parentheses with which `text` starts, if they nest no deeper than Angular
/// follows.
pub(crate) fn argument(text: &[u8], capabilities: Capabilities) -> Option<&[u8]> {
    let levels = if capabilities.nested_host_arguments() { 3 } else { 2 };
    Some(&text[1..closing_paren(text, levels)?])
}

/// The trimmed members of an argument.
pub(crate) fn alternatives(argument: &[u8], capabilities: Capabilities) -> Vec<&[u8]> {
    if capabilities.nested_host_arguments() {
        split_list(argument).map(trim).collect()
    } else {
        argument.split(|&byte| byte == b',').map(trim).collect()
    }
}

fn drop_polymer_syntax(mut sheet: Vec<u8>) -> Result<Vec<u8>, StyleError> {
    for directive in ["polyfill-next-selector", "polyfill-rule", "polyfill-unscoped-rule"] {
        if memmem::find_iter(&sheet, directive)
            .any(|at| trim_start(&sheet[at + directive.len()..]).starts_with(b"{"))
        {
            return Err(StyleError::PolyfillDirective(directive));
        }
    }
    for combinator in ["::shadow", "::content", "/shadow-deep/", "/shadow/"] {
        let mut spaced = Splicer::new(&sheet);
        memmem::find_iter(&sheet, combinator)
            .for_each(|at| spaced.replace(at..at + combinator.len()).push(b' '));
        sheet = spaced.finish().unwrap_or(sheet);
    }
    Ok(sheet)
}
