//! Finds the punctuation that separates rules, once, and reads the rules of any block from it.

use std::ops::Range;

use ngcast_capabilities::Capabilities;
use ngcast_diagnostics::limits::MAX_DEPTH;

use crate::{
    StyleError,
    marks::{COMMENT, FIRST_QUOTED, QUOTED},
    text::{run_until, skip_space, trailing_space, trim_end},
};

pub(crate) struct Outline {
    /// The last one is the end of the sheet.
    stops: Vec<Stop>,
    may_have_headless_blocks: bool,
}

#[derive(Clone, Copy)]
struct Stop {
    at: usize,
    kind: StopKind,
}

#[derive(Clone, Copy)]
enum StopKind {
    Semicolon,
    /// `{`, with the index of the stop that ends the block.
    Open(usize),
    /// `}`, an escaped brace or the end of the sheet.
    Other,
}

/// The whole sheet, or what is between a pair of braces.
#[derive(Clone, Copy)]
pub(crate) struct Block {
    pub(crate) start: usize,
    pub(crate) end: usize,
    first_stop: usize,
    last_stop: usize,
}

/// A rule with a block, a statement or a declaration.
pub(crate) struct Rule {
    /// What comes before the block or semicolon, without leading comments and surrounding white
    /// space.
    pub(crate) head: Range<usize>,
    pub(crate) body: Option<Block>,
}

static IS_SPECIAL: [bool; 256] = {
    let (mut table, special) = ([false; 256], b";{}\"'\\");
    let mut index = 0;
    while index < special.len() {
        table[special[index] as usize] = true;
        index += 1;
    }
    table
};

impl Outline {
    /// Also replaces the punctuation inside strings with marks, so that no later stage need know
    /// about strings.
    pub(crate) fn scan(sheet: &mut [u8], capabilities: Capabilities) -> Result<Self, StyleError> {
        let quoted = if capabilities.nested_rule_scoping() { &QUOTED[..] } else { &QUOTED[..3] };
        let mut stops = Vec::<Stop>::with_capacity(sheet.len() / 16 + 1);
        let mut open = Vec::new();
        let (mut at, mut quote) = (0, None);
        loop {
            if quote.is_none() {
                at = run_until(sheet, at, |byte| IS_SPECIAL[usize::from(byte)]);
            }
            let Some(&byte) = sheet.get(at) else { break };
            let hidden =
                quote.and_then(|_| (FIRST_QUOTED..).zip(quoted).find(|&(_, &plain)| plain == byte));
            match (byte, hidden) {
                (_, Some((mark, _))) => sheet[at] = mark,
                (b'"' | b'\'', _) if quote.is_none_or(|open| open == byte) => {
                    quote = quote.xor(Some(byte))
                }
                (b'\\', _) if at + 1 < sheet.len() => {
                    at += 1;
                    match sheet[at] {
                        b';' => stops.push(Stop { at, kind: StopKind::Semicolon }),
                        b'{' | b'}' => stops.push(Stop { at, kind: StopKind::Other }),
                        _ => {}
                    }
                }
                (b';', _) => stops.push(Stop { at, kind: StopKind::Semicolon }),
                (b'{', _) if open.len() == MAX_DEPTH => return Err(StyleError::TooDeep),
                (b'{', _) => {
                    open.push(stops.len());
                    stops.push(Stop { at, kind: StopKind::Other });
                }
                (b'}', _) => {
                    if let Some(opener) = open.pop() {
                        stops[opener].kind = StopKind::Open(stops.len());
                    }
                    stops.push(Stop { at, kind: StopKind::Other });
                }
                _ => {}
            }
            at += 1;
        }
        for opener in open {
            stops[opener].kind = StopKind::Open(stops.len());
        }
        stops.push(Stop { at: sheet.len(), kind: StopKind::Other });
        let follows_no_text =
            |at: usize| trim_end(&sheet[..at]).last().is_none_or(|byte| b";{}".contains(byte));
        let may_have_headless_blocks = stops
            .iter()
            .any(|stop| matches!(stop.kind, StopKind::Open(_)) && follows_no_text(stop.at));
        Ok(Self { stops, may_have_headless_blocks })
    }

    pub(crate) fn may_have_headless_blocks(&self) -> bool {
        self.may_have_headless_blocks
    }

    pub(crate) fn root(&self) -> Block {
        self.block(0, 0, self.stops.len() - 1)
    }

    fn block(&self, start: usize, first_stop: usize, last_stop: usize) -> Block {
        Block { start, end: self.stops[last_stop].at, first_stop, last_stop }
    }

    /// Whether the block holds a `{`.
    pub(crate) fn has_inner_blocks(&self, sheet: &[u8], block: Block) -> bool {
        self.stops[block.first_stop..block.last_stop].iter().any(|stop| sheet[stop.at] == b'{')
    }

    /// The rules directly in a block. A last declaration without a semicolon counts from the
    /// version that nests.
    pub(crate) fn rules(
        &self,
        sheet: &[u8],
        block: Block,
        capabilities: Capabilities,
    ) -> impl Iterator<Item = Rule> {
        let (mut start, mut index) = (block.start, block.first_stop);
        std::iter::from_fn(move || {
            while index <= block.last_stop {
                let stop = self.stops[index];
                let head = head(sheet, start..stop.at);
                (start, index) = (stop.at + 1, index + 1);
                let body = match stop.kind {
                    StopKind::Open(close) => {
                        let body = self.block(start, index, close);
                        (start, index) = (sheet.len().min(body.end + 1), close + 1);
                        // The white space after a rule belongs to it, so it never counts as a
                        // selector.
                        if !head.is_empty() {
                            start = skip_space(sheet, start);
                        }
                        Some(body)
                    }
                    StopKind::Semicolon => None,
                    StopKind::Other
                        if index > block.last_stop && capabilities.nested_rule_scoping() =>
                    {
                        None
                    }
                    StopKind::Other => continue,
                };
                if !head.is_empty() || body.is_some() {
                    return Some(Rule { head, body });
                }
            }
            None
        })
    }
}

/// If the segment holds only white space and comments, its last character is the head.
fn head(sheet: &[u8], segment: Range<usize>) -> Range<usize> {
    let text = &sheet[..segment.end];
    let mut start = skip_space(text, segment.start);
    while text.get(start) == Some(&COMMENT) {
        start = skip_space(text, start + 1);
    }
    if start < segment.end || segment.is_empty() {
        start..start + trim_end(&text[start..]).len()
    } else {
        segment.end - trailing_space(text).max(1)..segment.end
    }
}
