//! A block with nothing before it is not CSS, but Sass's `#{$name} {` reads as one when it is taken
//! raw.
//!
//! Each time Angular goes through the rules around such a block, it prints a placeholder there and
//! hands every body on to the next rule.

use ngcast_capabilities::Capabilities;

use crate::{
    outline::{Block, Outline},
    text::Splicer,
};

/// The content of `block` after one such round, or `None` if each of its blocks has a head.
pub(crate) fn shift_bodies(
    sheet: &[u8],
    outline: &Outline,
    block: Block,
    capabilities: Capabilities,
) -> Option<Vec<u8>> {
    let blocks = || {
        outline.rules(sheet, block, capabilities).filter_map(|rule| Some((rule.head, rule.body?)))
    };
    if !outline.may_have_headless_blocks() || blocks().all(|(head, _)| !head.is_empty()) {
        return None;
    }
    let mut bodies = blocks().map(|(_, body)| &sheet[body.start..body.end]);
    let mut shifted = Splicer::new(&sheet[block.start..block.end]);
    for (head, body) in blocks() {
        let text = if head.is_empty() { b"%BLOCK%" } else { bodies.next()? };
        shifted.replace(body.start - block.start..body.end - block.start).extend_from_slice(text);
    }
    shifted.finish()
}
