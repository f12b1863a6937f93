//! Bytes that UTF-8 never uses, which stand in the sheet for something until the last stage spells
//! it out.

use std::borrow::Cow;

use ngcast_capabilities::Capabilities;

use crate::{comments, text};

/// The punctuation that has no meaning inside a string. Its marks run from [`FIRST_QUOTED`] on, in
/// this order.
pub(crate) const QUOTED: [u8; 5] = *b";,:{}";
pub(crate) const FIRST_QUOTED: u8 = 0xF5;
pub(crate) const COMMENT: u8 = 0xFA;
/// The first `:host` of a selector, with its argument moved behind it.
pub(crate) const HOST: u8 = 0xFB;
/// A further `:host` in the same selector.
pub(crate) const LATER_HOST: u8 = 0xFC;
pub(crate) const HOST_CONTEXT: u8 = 0xFD;

/// Trims the sheet and replaces every mark that is left.
pub(crate) fn spell_out(
    mut sheet: Vec<u8>,
    comments: &[&[u8]],
    capabilities: Capabilities,
) -> String {
    sheet.truncate(text::trim_end(&sheet).len());
    sheet.drain(..text::skip_space(&sheet, 0));
    String::from_utf8(sheet).unwrap_or_else(|marked| {
        let mut comments = comments.iter();
        let mut out = String::with_capacity(marked.as_bytes().len());
        for chunk in marked.as_bytes().utf8_chunks() {
            out.push_str(chunk.valid());
            for &mark in chunk.invalid() {
                match mark {
                    COMMENT => comments::restore(comments.next().copied(), capabilities, &mut out),
                    // Angular leaves these names behind wherever a host selector is not part of a
                    // scoped selector.
                    HOST => out.push_str("-shadowcsshost-no-combinator"),
                    LATER_HOST => out.push_str("-shadowcsshost"),
                    HOST_CONTEXT => out.push_str("-shadowcsscontext"),
                    _ => out.push(unquoted(mark)),
                }
            }
        }
        out
    })
}

/// `text` as it would be if it were spelled out and then lost its last letter.
pub(crate) fn without_last_letter(text: &[u8]) -> Cow<'_, [u8]> {
    match text {
        [before @ .., HOST] => [before, &[LATER_HOST], b"-no-combinato"].concat().into(),
        [before @ .., LATER_HOST] => [before, b"-shadowcsshos"].concat().into(),
        [before @ .., HOST_CONTEXT] => [before, b"-shadowcsscontex"].concat().into(),
        _ => {
            let is_first_byte = |byte: &u8| !(0x80..0xC0).contains(byte);
            text[..text.iter().rposition(is_first_byte).unwrap_or(0)].into()
        }
    }
}

fn unquoted(mark: u8) -> char {
    let index = usize::from(mark.wrapping_sub(FIRST_QUOTED));
    QUOTED.get(index).map_or(char::REPLACEMENT_CHARACTER, |&byte| byte.into())
}
