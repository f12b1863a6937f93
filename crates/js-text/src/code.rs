//! A buffer of JavaScript text that escapes what is written into it and remembers where it came
//! from.

use std::ops::Range;

use ngcast_diagnostics::TextRange;

/// JavaScript text under construction.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Code {
    text: String,
    mappings: Vec<Mapping>,
}

/// Leads from generated code to the text that it stands for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Mapping {
    /// The byte offset in the generated code.
    pub generated: usize,
    /// The caller's number for the source text.
    pub source: u32,
    /// The bytes in that text.
    pub range: TextRange,
}

impl Code {
    /// An empty buffer with room for `bytes`.
    pub fn with_capacity(bytes: usize) -> Self {
        Self { text: String::with_capacity(bytes), mappings: Vec::new() }
    }

    /// Reserves room for `bytes` more.
    pub fn make_room(&mut self, bytes: usize) {
        self.text.reserve(bytes);
    }

    /// Appends JavaScript as it is.
    #[inline]
    pub fn push(&mut self, javascript: &str) -> &mut Self {
        self.text.push_str(javascript);
        self
    }

    /// Appends a whole number.
    #[inline]
    pub fn integer(&mut self, value: impl itoa::Integer) -> &mut Self {
        self.push(itoa::Buffer::new().format(value))
    }

    /// Appends a number as JavaScript prints it.
    pub fn number(&mut self, value: f64) -> &mut Self {
        self.push(ryu_js::Buffer::new().format(value))
    }

    /// Appends `text` as a string literal.
    pub fn string(&mut self, text: &str) -> &mut Self {
        self.text.reserve(text.len() + 2);
        self.text.push('"');
        match next_to_escape(text.as_bytes(), 0) {
            None => self.text.push_str(text),
            Some(first) => self.escaped(text, first),
        }
        self.text.push('"');
        self
    }

    #[cold]
    fn escaped(&mut self, text: &str, first: usize) {
        let bytes = text.as_bytes();
        let mut copied = 0;
        for at in std::iter::successors(Some(first), |at| next_to_escape(bytes, at + 1)) {
            let byte = bytes[at];
            let hex;
            let (escape, length) = match (byte, &bytes[at + 1..]) {
                (b'\n', _) => ("\\n", 1),
                (b'\r', _) => ("\\r", 1),
                (b'\t', _) => ("\\t", 1),
                (b'\\', _) => ("\\\\", 1),
                (b'"', _) => ("\\\"", 1),
                // Source maps and some tools count these two as line breaks.
                (0xE2, [0x80, 0xA8, ..]) => ("\\u2028", 3),
                (0xE2, [0x80, 0xA9, ..]) => ("\\u2029", 3),
                (..0x20, _) => {
                    hex = format!("\\u{byte:04x}");
                    (hex.as_str(), 1)
                }
                _ => continue,
            };
            self.push(&text[copied..at]).push(escape);
            copied = at + length;
        }
        self.push(&text[copied..]);
    }

    /// Appends `text` as a part of a template literal. A tag sees the escapes, so there are as few
    /// as can be.
    pub fn template_part(&mut self, text: &str) -> &mut Self {
        let mut previous = '\0';
        for letter in text.chars() {
            match letter {
                '\\' | '`' => self.text.extend(['\\', letter]),
                '{' if previous == '$' => self.text.push_str("\\{"),
                '\r' => self.text.push_str("\\r"),
                _ => self.text.push(letter),
            }
            previous = letter;
        }
        self
    }

    /// Appends `name` as the key of an object literal, quoted if it must be.
    pub fn key(&mut self, name: &str) -> &mut Self {
        if is_identifier(name) { self.push(name) } else { self.string(name) }
    }

    /// Appends `.name`, or `["name"]` if it must.
    pub fn member(&mut self, name: &str) -> &mut Self {
        if is_identifier(name) {
            self.push(".").push(name)
        } else {
            self.push("[").string(name).push("]")
        }
    }

    /// Appends the items with `, ` between them.
    pub fn list<T>(
        &mut self,
        items: impl IntoIterator<Item = T>,
        mut write: impl FnMut(&mut Self, T),
    ) -> &mut Self {
        for (index, item) in items.into_iter().enumerate() {
            if index > 0 {
                self.push(", ");
            }
            write(self, item);
        }
        self
    }

    /// Records that what is written next stands for `range` of the text numbered `source`.
    pub fn map(&mut self, source: u32, range: TextRange) -> &mut Self {
        self.mappings.push(Mapping { generated: self.text.len(), source, range });
        self
    }

    /// Appends other code with its mappings.
    pub fn append(&mut self, other: &Self) -> &mut Self {
        let shift = self.text.len();
        let shifted = other
            .mappings
            .iter()
            .map(|&mapping| Mapping { generated: mapping.generated + shift, ..mapping });
        self.mappings.extend(shifted);
        self.push(&other.text)
    }

    /// Appends a part of other code. `mappings` are those of `other` that no earlier part has
    /// taken.
    #[inline]
    pub fn append_part(&mut self, other: &Self, part: Range<usize>, mappings: &mut &[Mapping]) {
        while let Some((&mapping, rest)) =
            mappings.split_first().filter(|(first, _)| first.generated <= part.end)
        {
            self.mappings.push(Mapping {
                generated: self.text.len() + mapping.generated - part.start,
                ..mapping
            });
            *mappings = rest;
        }
        self.push(&other.text[part]);
    }

    /// Keeps the first `length` bytes and their mappings.
    pub fn truncate(&mut self, length: usize) {
        self.text.truncate(length);
        self.mappings.truncate(self.mappings.partition_point(|mapping| mapping.generated < length));
    }

    /// The text so far.
    #[inline]
    pub fn as_str(&self) -> &str {
        &self.text
    }

    /// The length of the text in bytes.
    #[inline]
    pub fn len(&self) -> usize {
        self.text.len()
    }

    /// Whether nothing was written.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.text.is_empty()
    }

    /// The mappings, in the order of the text.
    pub fn mappings(&self) -> &[Mapping] {
        &self.mappings
    }

    /// The text, without its mappings.
    pub fn into_string(self) -> String {
        self.text
    }
}

impl AsMut<Self> for Code {
    #[inline]
    fn as_mut(&mut self) -> &mut Self {
        self
    }
}

/// The first byte from `from` on that may need an escape in a string.
#[inline]
fn next_to_escape(bytes: &[u8], from: usize) -> Option<usize> {
    // Written without branches, so that a whole chunk is tested at once.
    let is_special = |&byte: &u8| (byte < 0x20) | (byte == b'"') | (byte == b'\\') | (byte == 0xE2);
    let is_clean =
        |chunk: &&[u8; 16]| !chunk.iter().fold(false, |found, byte| found | is_special(byte));
    let start = from + bytes[from..].as_chunks::<16>().0.iter().take_while(is_clean).count() * 16;
    bytes[start..].iter().position(is_special).map(|distance| start + distance)
}

/// Whether `name` is safe unquoted after a dot or as a key: ASCII letters, digits, `_`, `$` and
/// Angular's `ɵ`.
pub fn is_identifier(name: &str) -> bool {
    name.bytes().next().is_some_and(|first| !first.is_ascii_digit())
        && (name.bytes().all(|byte| byte.is_ascii_alphanumeric())
            || name.chars().all(is_identifier_part))
}

/// Whether `letter` may stand in such a name.
pub fn is_identifier_part(letter: char) -> bool {
    letter.is_ascii_alphanumeric() || matches!(letter, '_' | '$' | 'ɵ')
}

#[cfg(test)]
mod tests {
    use proptest::{prelude::*, test_runner::RngSeed};

    use super::*;

    #[test]
    fn mappings_follow_appended_code() {
        let (mut outer, mut inner) = (Code::default(), Code::default());
        inner.push("a(").map(7, TextRange::default()).push("b)");
        outer.push("x; ").append(&inner);
        assert_eq!(&outer.as_str()[outer.mappings()[0].generated..], "b)");
        outer.truncate(4);
        assert_eq!(outer.mappings(), []);
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn a_string_reads_back_from_one_line(text in "[\\x00-\\x7f\u{2028}\u{2029}€😀]{0,30}") {
            let mut code = Code::default();
            code.string(&text);
            prop_assert!(!code.as_str().contains(['\n', '\r', '\u{2028}', '\u{2029}']), "a line break");
            prop_assert_eq!(serde_json::from_str::<String>(code.as_str()).unwrap(), text);
        }
    }
}
