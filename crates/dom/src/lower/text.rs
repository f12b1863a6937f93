//! Decodes text: line endings, entities and the whitespace rules, with the way back to the source.

use ngcast_diagnostics::{MappedText, OffsetMap, SmolStr, offset, range};

use crate::{
    Piece,
    entity::{Entity, NGSP, entity},
    pieces::{Escapes, RawPiece, split},
    scan,
};

/// What happens to whitespace, besides CR and CRLF becoming LF.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Spaces {
    /// Nothing.
    #[default]
    Untouched,
    /// `&ngsp;` becomes a space.
    Kept,
    /// So does each run of two or more whitespace characters.
    Collapsed,
}

/// Decodes texts one after another, reusing one buffer.
#[derive(Default)]
pub(crate) struct Decoder {
    text: String,
    map: OffsetMap,
    spaces: Spaces,
    /// Where the whitespace at the end of `text` starts.
    run_start: Option<usize>,
}

impl Decoder {
    /// Decodes `written`, which stands at `start`.
    #[inline]
    pub(crate) fn decode(
        &mut self,
        written: &str,
        start: usize,
        escapes: Escapes,
        spaces: Spaces,
    ) -> MappedText {
        if is_plain(written, spaces) {
            return MappedText::verbatim(written, offset(start));
        }
        self.begin(start, spaces);
        if written.contains('&') {
            self.push_pieces(written, start, escapes);
        } else {
            self.push_literal(written, start);
        }
        self.map.anchor(self.text.len(), offset(start + written.len()));
        MappedText { text: self.text.as_str().into(), map: std::mem::take(&mut self.map) }
    }

    /// The pieces of `written`, for i18n.
    pub(crate) fn pieces(
        &mut self,
        written: &str,
        start: usize,
        escapes: Escapes,
        spaces: Spaces,
    ) -> Vec<Piece> {
        let spaces = if spaces == Spaces::Collapsed { spaces } else { Spaces::Untouched };
        let mut literal = |text: &str, spaces| self.decode(text, 0, Escapes::None, spaces).text;
        let pieces = split(written, escapes).map(|(piece, at)| {
            let text = &written[at.clone()];
            let decoded = match &piece {
                RawPiece::Literal => literal(text, Spaces::Untouched),
                RawPiece::Entity(decoded) => SmolStr::new(decoded),
                RawPiece::Interpolation { closed: true } => {
                    literal(&text[2..text.len() - 2], Spaces::Untouched)
                }
                RawPiece::Interpolation { closed: false } => literal(&text[2..], Spaces::Untouched),
            };
            Piece {
                is_interpolation: matches!(piece, RawPiece::Interpolation { .. }),
                is_closed: matches!(piece, RawPiece::Interpolation { closed: true }),
                collapsed: if matches!(piece, RawPiece::Literal) {
                    literal(text, spaces)
                } else {
                    decoded.clone()
                },
                written: decoded,
                range: range(start + at.start, start + at.end),
            }
        });
        // The lists of a message live as long as the model, and most have one piece.
        let mut list = Vec::with_capacity(1);
        list.extend(pieces);
        list
    }

    fn begin(&mut self, start: usize, spaces: Spaces) {
        self.text.clear();
        (self.map, self.spaces, self.run_start) =
            (OffsetMap::starting_at(offset(start)), spaces, None);
    }

    fn push_pieces(&mut self, written: &str, start: usize, escapes: Escapes) {
        for (piece, at) in split(written, escapes) {
            match piece {
                RawPiece::Literal => self.push_literal(&written[at.clone()], start + at.start),
                RawPiece::Entity(decoded) => self.push_decoded(&decoded, start + at.start),
                RawPiece::Interpolation { .. } => {
                    self.push_interpolation(&written[at.clone()], start + at.start)
                }
            }
        }
    }

    /// Inside `{{ }}` Angular takes all from an `&` to the next `;` as one name, and keeps it if it
    /// is unknown.
    fn push_interpolation(&mut self, written: &str, start: usize) {
        let (mut copied, mut from) = (0, 0);
        while let Some(ampersand) = written[from..].find('&').map(|distance| from + distance) {
            let Some(semicolon) = written[ampersand..].find(';') else { break };
            from = ampersand + semicolon + 1;
            if let Entity::Known { text, end } = entity(written, ampersand)
                && !is_decimal_with_letters(&written[ampersand..from])
            {
                self.push_literal(&written[copied..ampersand], start + copied);
                self.push_decoded(&text, start + ampersand);
                (copied, from) = (end, end);
            }
        }
        self.push_literal(&written[copied..], start + copied);
    }

    fn push_decoded(&mut self, decoded: &str, source: usize) {
        decoded.chars().for_each(|letter| self.push_char(letter, source));
    }

    fn push_literal(&mut self, written: &str, start: usize) {
        let bytes = written.as_bytes();
        let mut at = 0;
        while at < bytes.len() {
            let plain_end = plain_end(bytes, at);
            if plain_end > at {
                self.map.anchor(self.text.len(), offset(start + at));
                self.text.push_str(&written[at..plain_end]);
                self.run_start = None;
            }
            let Some(letter) = written[plain_end..].chars().next() else { break };
            self.push_char(if letter == '\r' { '\n' } else { letter }, start + plain_end);
            at = plain_end
                + if bytes[plain_end..].starts_with(b"\r\n") { 2 } else { letter.len_utf8() };
            if self.run_start.is_some() && bytes.get(at) == Some(&b' ') {
                self.push_char(' ', start + at);
                at = scan::skip_while(bytes, at, |byte| byte == b' ');
            }
        }
    }

    fn push_char(&mut self, letter: char, source: usize) {
        let letter = if letter == NGSP && self.spaces != Spaces::Untouched { ' ' } else { letter };
        let collapses = self.spaces == Spaces::Collapsed && is_space(letter);
        if collapses && let Some(run_start) = self.run_start {
            self.text.truncate(run_start);
            self.text.push(' ');
            return;
        }
        self.run_start = collapses.then_some(self.text.len());
        self.map.anchor(self.text.len(), offset(source));
        self.text.push(letter);
    }
}

/// The end of the printable ASCII from `at` on, single spaces between its words included.
#[inline]
fn plain_end(bytes: &[u8], mut at: usize) -> usize {
    let is_word = |byte: u8| byte.is_ascii_graphic();
    loop {
        let end = scan::skip_while(bytes, at, is_word);
        match bytes[end..] {
            [b' ', next, ..] if end > at && is_word(next) => at = end + 1,
            _ => return end,
        }
    }
}

/// Whether decoding would change nothing. It may say no when in doubt.
#[inline]
fn is_plain(written: &str, spaces: Spaces) -> bool {
    let bytes = written.as_bytes();
    match spaces {
        Spaces::Untouched => memchr::memchr2(b'&', b'\r', bytes).is_none(),
        // `NGSP` starts with this byte.
        Spaces::Kept => memchr::memchr3(b'&', b'\r', 0xEE, bytes).is_none(),
        Spaces::Collapsed => {
            let mut after_space = false;
            bytes.iter().all(|&byte| {
                let is_run = std::mem::replace(&mut after_space, byte <= b' ') && byte <= b' ';
                byte.is_ascii() && !is_run && !matches!(byte, b'&' | b'\r')
            })
        }
    }
}

fn is_decimal_with_letters(entity: &str) -> bool {
    let number = entity.strip_prefix("&#").filter(|number| !number.starts_with(['x', 'X']));
    number.is_some_and(|number| number.bytes().any(|byte| byte.is_ascii_alphabetic()))
}

/// Whether a text is only whitespace once its entities are decoded. `&ngsp;` and `&nbsp;` are not
/// whitespace.
#[inline]
pub(crate) fn is_blank(written: &str, escapes: Escapes) -> bool {
    let rest = &written
        [scan::skip_while(written.as_bytes(), 0, |byte| matches!(byte, b' ' | b'\t'..=b'\r'))..];
    match rest.as_bytes().first() {
        None => true,
        Some(b'&' | 0x80..) => split(rest, escapes).all(|(piece, at)| match piece {
            RawPiece::Entity(decoded) => decoded.chars().all(is_space),
            _ => rest[at].chars().all(is_space),
        }),
        Some(_) => false,
    }
}

/// Whitespace in text: JavaScript's, less the no-break space.
#[inline]
fn is_space(letter: char) -> bool {
    matches!(letter, ' ' | '\t'..='\r' | '\u{1680}' | '\u{180E}' | '\u{2000}'..='\u{200A}')
        || matches!(
            letter,
            '\u{2028}' | '\u{2029}' | '\u{202F}' | '\u{205F}' | '\u{3000}' | '\u{FEFF}'
        )
}
