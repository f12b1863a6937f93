//! Adds the content attribute or the host attribute to one compound selector.

use ngcast_capabilities::Capabilities;

use crate::{
    marks::{COMMENT, HOST, LATER_HOST},
    text::{leading_space, run_until, trim},
};

const CONTENT_ATTRIBUTE: &[u8] = b"[_ngcontent-%COMP%]";
const HOST_ATTRIBUTE: &[u8] = b"[_nghost-%COMP%]";

pub(crate) fn scope(compound: &[u8], capabilities: Capabilities, out: &mut Vec<u8>) {
    let trimmed = trim(compound);
    let is_parent = trimmed == b"&" && capabilities.nested_rule_scoping();
    let is_comment = trimmed.iter().all(|&it| it == COMMENT) && capabilities.unscoped_comments();
    if trimmed.is_empty() || is_parent || is_comment {
        out.extend_from_slice(compound);
    } else if memchr::memchr2(HOST, LATER_HOST, compound).is_none() {
        push_with_content_attribute(compound, out);
    } else if has_host_of_its_own(compound) {
        out.extend(with_host_attribute(compound));
    } else if compound.contains(&HOST) {
        push_with_content_attribute(&with_host_attribute(compound), out);
    } else {
        let rest: Vec<u8> = compound.iter().copied().filter(|&byte| byte != LATER_HOST).collect();
        if rest.is_empty() {
            out.extend_from_slice(compound)
        } else {
            push_with_content_attribute(&rest, out)
        }
    }
}

/// The attribute goes before the first pseudo-class or pseudo-element.
fn push_with_content_attribute(compound: &[u8], out: &mut Vec<u8>) {
    let (before, after) = compound.split_at(run_until(compound, 0, |byte| byte == b':'));
    out.extend_from_slice(before);
    out.extend_from_slice(CONTENT_ATTRIBUTE);
    out.extend_from_slice(after);
}

/// Whether a host mark stands outside any function, unlike that of `a:not(:host)`.
fn has_host_of_its_own(compound: &[u8]) -> bool {
    let mut pieces = compound.split_inclusive(|&byte| matches!(byte, b'(' | b')'));
    pieces.any(|piece| piece.contains(&HOST) && !piece.ends_with(b")"))
}

/// The attribute moves from the mark to behind the tag, classes and attributes that follow it.
fn with_host_attribute(compound: &[u8]) -> Vec<u8> {
    let mut out = Vec::with_capacity(compound.len() + HOST_ATTRIBUTE.len());
    let mut owed = 0;
    for (at, &byte) in compound.iter().enumerate() {
        if owed > 0 && (matches!(byte, b':' | b')' | b',') || leading_space(&compound[at..]) > 0) {
            out.extend(HOST_ATTRIBUTE.repeat(std::mem::take(&mut owed)));
        }
        match byte {
            HOST => owed += 1,
            LATER_HOST => out.extend_from_slice(HOST_ATTRIBUTE),
            _ => out.push(byte),
        }
    }
    out.extend(HOST_ATTRIBUTE.repeat(owed));
    out
}
