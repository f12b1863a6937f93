//! Text to tokens. logos finds them; what depends on context (regular expressions, template
//! literals, the dialect) is settled here.

use logos::{Lexer, Logos};

use crate::{Grammar, kind::SyntaxKind as K};

/// A kind and a range. Whitespace is the gap between two tokens.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Token {
    pub(crate) kind: K,
    pub(crate) start: usize,
    pub(crate) end: usize,
    /// For an opening bracket, the index of the token that ends its group; otherwise 0.
    pub(crate) group_end: usize,
}

/// Replaces `tokens` by those of `text`, followed by an `End`.
pub(crate) fn lex(text: &str, grammar: Grammar, tokens: &mut Vec<Token>) {
    tokens.clear();
    let mut lexer = K::lexer(text);
    // The open `{` of each unfinished `${`, and of the text around them.
    let (mut outer_braces, mut braces) = (Vec::new(), 0usize);
    while let Some(found) = lexer.next() {
        let start = lexer.span().start;
        let mut kind = match found.unwrap_or(K::Unknown) {
            K::String => string(&mut lexer),
            kind if grammar == Grammar::Classic => classic(kind, &mut lexer),
            K::Slash | K::SlashEq if starts_regex(tokens) => regex(&mut lexer),
            K::TemplateWhole => template_text(&mut lexer, K::TemplateWhole, K::TemplateHead),
            kind => kind,
        };
        match kind {
            K::OpenBrace => braces += 1,
            K::CloseBrace if braces > 0 => braces -= 1,
            K::CloseBrace if !outer_braces.is_empty() => {
                kind = template_text(&mut lexer, K::TemplateTail, K::TemplateMiddle);
                if kind != K::TemplateMiddle {
                    braces = outer_braces.pop().unwrap_or_default();
                }
            }
            K::TemplateHead => outer_braces.push(std::mem::take(&mut braces)),
            _ => {}
        }
        tokens.push(Token { kind, start, end: lexer.span().end, group_end: 0 });
    }
    let end = tokens.last().map_or(0, |last| last.end);
    tokens.push(Token { kind: K::End, start: end, end, group_end: 0 });
}

/// Where a `//` comment starts. Like Angular, this looks at quotes alone, before any token is read.
pub(crate) fn comment_start(text: &str) -> Option<usize> {
    let bytes = text.as_bytes();
    memchr::memchr(b'/', bytes)?;
    let (mut quote, mut at) = (None, 0);
    while let Some(&byte) = bytes.get(at) {
        match byte {
            b'\\' => at += 1,
            b'/' if quote.is_none() && bytes.get(at + 1) == Some(&b'/') => return Some(at),
            _ if quote == Some(byte) => quote = None,
            b'\'' | b'"' | b'`' if quote.is_none() => quote = Some(byte),
            _ => {}
        }
        at += 1;
    }
    None
}

fn classic(kind: K, lexer: &mut Lexer<'_, K>) -> K {
    let first_half = match kind {
        K::PlusPlus => K::Plus,
        K::MinusMinus => K::Minus,
        K::QuestionDot => K::Question,
        _ if kind.is_modern_keyword() => return K::Ident,
        _ if kind.is_modern_operator() || kind == K::TemplateWhole => return K::NotClassic,
        _ => return kind,
    };
    let second_half = lexer.span().start + 1;
    *lexer = K::lexer(lexer.source());
    lexer.bump(second_half);
    first_half
}

fn starts_regex(before: &[Token]) -> bool {
    match before {
        [] => true,
        [.., operand, Token { kind: K::Bang, .. }] => {
            !matches!(operand.kind, K::Ident | K::CloseParen | K::CloseBracket)
        }
        [.., Token { kind, .. }] => {
            kind.is_operator()
                || matches!(
                    kind,
                    K::OpenParen
                        | K::OpenBracket
                        | K::Comma
                        | K::Colon
                        | K::TemplateHead
                        | K::TemplateMiddle
                )
        }
    }
}

/// Extends the token to the first unescaped place at which `ends` gives a kind and the length of a
/// terminator.
fn extend(lexer: &mut Lexer<'_, K>, mut ends: impl FnMut(u8, &[u8]) -> Option<(K, usize)>) -> K {
    let rest = lexer.remainder().as_bytes();
    let mut at = 0;
    while let Some(&byte) = rest.get(at) {
        if let Some((kind, length)) = ends(byte, &rest[at + 1..]) {
            lexer.bump(at + length);
            return kind;
        }
        at += if byte == b'\\' { 2 } else { 1 };
    }
    lexer.bump(rest.len());
    K::Unterminated
}

fn string(lexer: &mut Lexer<'_, K>) -> K {
    let quote = lexer.slice().as_bytes()[0];
    extend(lexer, |byte, _| (byte == quote).then_some((K::String, 1)))
}

fn template_text(lexer: &mut Lexer<'_, K>, at_backtick: K, at_substitution: K) -> K {
    extend(lexer, |byte, after| match byte {
        b'`' => Some((at_backtick, 1)),
        b'$' if after.first() == Some(&b'{') => Some((at_substitution, 2)),
        _ => None,
    })
}

fn regex(lexer: &mut Lexer<'_, K>) -> K {
    let mut in_class = false;
    let kind = extend(lexer, |byte, after| {
        in_class = byte == b'[' || in_class && byte != b']';
        let flags = || after.iter().take_while(|flag| flag.is_ascii_alphabetic()).count();
        (byte == b'/' && !in_class).then(|| (K::Regex, 1 + flags()))
    });
    // Angular takes these, but in the JavaScript they would be a comment or break the line.
    let text = lexer.slice();
    let is_comment = text.starts_with("//") || text.starts_with("/*");
    if is_comment || text.contains(['\n', '\r', '\u{2028}', '\u{2029}']) {
        K::Unterminated
    } else {
        kind
    }
}
