//! The preparser: pairs brackets before the grammar runs, so that a mistake stays inside its group.

use crate::{kind::SyntaxKind as K, lexer::Token};

/// Sets the `group_end` of every opening bracket: its closer or, if it has none, what ends the
/// group around it. A closer that no open bracket awaits is left as an ordinary token. `open` is
/// scratch space.
pub(crate) fn group(tokens: &mut [Token], open: &mut Vec<usize>) {
    let mut awaited = [0usize; 4];
    for index in 0..tokens.len() {
        let kind = tokens[index].kind;
        if let Some(shape) = closes(kind).filter(|&shape| awaited[shape] > 0) {
            while let Some(opener) = open.pop() {
                tokens[opener].group_end = index;
                let ended = opens(tokens[opener].kind).unwrap_or(shape);
                awaited[ended] -= 1;
                if ended == shape {
                    break;
                }
            }
        }
        if let Some(shape) = opens(kind) {
            awaited[shape] += 1;
            open.push(index);
        }
    }
    for opener in open.drain(..) {
        tokens[opener].group_end = tokens.len() - 1;
    }
}

/// Whether the group that `tokens[opener]` begins ends in its own closer.
pub(crate) fn is_closed(tokens: &[Token], opener: usize) -> bool {
    closes(tokens[tokens[opener].group_end].kind) == opens(tokens[opener].kind)
}

fn opens(kind: K) -> Option<usize> {
    match kind {
        K::OpenParen => Some(0),
        K::OpenBracket => Some(1),
        K::OpenBrace => Some(2),
        K::TemplateHead | K::TemplateMiddle => Some(3),
        _ => None,
    }
}

fn closes(kind: K) -> Option<usize> {
    match kind {
        K::CloseParen => Some(0),
        K::CloseBracket => Some(1),
        K::CloseBrace => Some(2),
        K::TemplateMiddle | K::TemplateTail => Some(3),
        _ => None,
    }
}
