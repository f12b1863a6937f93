//! Refuses code that is nested too deeply, before a recursive parser can overflow the stack on it.
//!
//! The depth is not known without parsing, so this finds a bound from the tokens. Each bracket,
//! operator and keyword can add a level until its statement or list item ends:
//!
//! ```text
//! a(b(c()))           3 brackets
//! x ? 1 : y ? 2 : 3   4 operators
//! if (a) b; else c;   a `;` before `else` ends nothing
//! type A = 'a' | 'b'  no level, since this is a list
//! ```

use memchr::{memchr, memchr_iter, memchr3};
use ngcast_diagnostics::{Code, Diagnostic, limits::MAX_SCRIPT_DEPTH, range};

/// Checks JavaScript or TypeScript against [`MAX_SCRIPT_DEPTH`].
///
/// # Errors
/// A diagnostic at the token that passes the limit.
pub fn check_nesting(text: &str) -> Result<(), Diagnostic> {
    // Each level takes a token at least, so most files need no closer look.
    if text.len() <= MAX_SCRIPT_DEPTH || has_few_tokens(text.as_bytes(), MAX_SCRIPT_DEPTH) {
        return Ok(());
    }
    let Some(at) = first_too_deep(text.as_bytes(), MAX_SCRIPT_DEPTH) else { return Ok(()) };
    let message = format!("the code is nested more than {MAX_SCRIPT_DEPTH} levels deep");
    Err(Diagnostic::error(Code::LIMIT, range(at, at), message)
        .with_hint("brackets, operators and keywords count as levels; split the statement"))
}

/// Whether there are at most `limit` words and signs, those in comments and strings included. The
/// processor counts many bytes at once, so this is far cheaper than the scan.
fn has_few_tokens(bytes: &[u8], limit: usize) -> bool {
    // The count of a block must fit in a byte.
    const BLOCK: usize = 128;
    let starts_token = |(&before, &byte): (&u8, &u8)| {
        u8::from(!byte.is_ascii_whitespace() & !(before.is_ascii_lowercase() & is_word_byte(byte)))
    };
    let mut count = 1;
    bytes.chunks(BLOCK).zip(bytes.get(1..).unwrap_or_default().chunks(BLOCK)).all(
        |(before, own)| {
            count += usize::from(before.iter().zip(own).map(starts_token).sum::<u8>());
            count <= limit
        },
    )
}

/// What is between two brackets, or the whole file.
#[derive(Clone, Copy, Default)]
struct Group {
    /// The levels around it, its own bracket included.
    base: usize,
    /// The levels of the list item in hand.
    item: usize,
    /// Those that a comma does not end: `A<B, C<D, E>>`, `if (a) b, c; else …`.
    statement: usize,
    /// The highest closed group in this item. Later operators go above it: `(a + b) + c`.
    inner: usize,
    /// The highest item so far.
    height: usize,
    is_substitution: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Last {
    /// Also a keyword, an opening bracket and the start of the file.
    Operator,
    Operand,
    Parenthesis,
    Semicolon,
}

struct Scanner<'t> {
    bytes: &'t [u8],
    at: usize,
    last: Last,
    group: Group,
    outer: Vec<Group>,
    /// In `type Icon = 'a' | 'b'`, of which real packages have 100,000 members.
    is_in_union: bool,
}

fn first_too_deep(bytes: &[u8], limit: usize) -> Option<usize> {
    let (group, outer) = (Group::default(), Vec::new());
    let mut scanner =
        Scanner { bytes, at: 0, last: Last::Operator, group, outer, is_in_union: false };
    while let Some(&byte) = bytes.get(scanner.at) {
        let start = scanner.at;
        scanner.at += 1;
        if byte.is_ascii_whitespace() {
            continue;
        }
        scanner.token(byte, start);
        let group = &mut scanner.group;
        group.height = group.height.max(group.item + group.statement + group.inner);
        if group.base + group.height > limit {
            return Some(start);
        }
    }
    None
}

impl Scanner<'_> {
    fn token(&mut self, byte: u8, start: usize) {
        let next = self.bytes.get(self.at);
        if self.is_in_union {
            self.is_in_union = match byte {
                b'|' => true,
                b'"' | b'\'' => self.last == Last::Operator,
                b'/' => matches!(next, Some(b'/' | b'*')),
                _ => false,
            };
        }
        match byte {
            b'|' if self.is_in_union => self.last = Last::Operator,
            b'/' if next == Some(&b'/') => self.skip_past(memchr(b'\n', self.rest())),
            b'/' if next == Some(&b'*') => {
                // A comment has far fewer slashes than stars.
                let inside = &self.rest()[1..];
                let end = memchr_iter(b'/', inside).find(|&slash| inside[..slash].ends_with(b"*"));
                self.skip_past(end.map(|slash| slash + 1));
            }
            b'/' if matches!(self.last, Last::Operator | Last::Semicolon) => {
                self.regular_expression()
            }
            b'"' | b'\'' => self.string(byte),
            b'`' => {
                // It may be tagged, which is a call.
                self.group.item += usize::from(self.last != Last::Operator);
                self.template();
            }
            b'(' | b'[' | b'{' => self.open(false),
            b')' | b']' | b'}' => self.close(byte),
            b',' => (self.group.item, self.group.inner, self.last) = (0, 0, Last::Operator),
            b';' => self.last = Last::Semicolon,
            b'<' => (self.group.statement, self.last) = (self.group.statement + 1, Last::Operator),
            b'>' if self.group.statement > 0 && self.bytes[start - 1] != b'=' => {
                self.group.statement -= 1;
                (self.group.item, self.last) = (self.group.item + 1, Last::Operator);
            }
            _ if is_word_byte(byte) => self.word(start),
            _ => {
                self.end_statement_if(self.last == Last::Semicolon);
                (self.group.item, self.last) = (self.group.item + 1, Last::Operator);
            }
        }
    }

    fn word(&mut self, start: usize) {
        self.at += self.rest().iter().take_while(|&&byte| is_word_byte(byte)).count();
        let word = &self.bytes[start..self.at];
        let goes_on = matches!(
            word,
            b"else" | b"as" | b"satisfies" | b"in" | b"instanceof" | b"extends" | b"is" | b"of"
        );
        // Two operands in a row are two statements, in code without semicolons.
        self.end_statement_if(!goes_on && matches!(self.last, Last::Semicolon | Last::Operand));
        self.last = Last::Operator;
        match word {
            b"if" | b"for" | b"while" | b"do" | b"with" => self.group.statement += 1,
            b"new" | b"typeof" | b"void" | b"delete" | b"await" | b"yield" | b"keyof"
            | b"readonly" | b"infer" | b"unique" | b"class" | b"function" | b"async"
            | b"abstract" | b"asserts" => self.group.item += 1,
            b"case" | b"export" | b"import" | b"const" | b"let" | b"var" if self.is_spaced() => {
                (self.group.item, self.group.inner) = (0, 0);
            }
            b"else" | b"return" | b"throw" => {}
            b"type" if self.skip_alias_name() => self.is_in_union = true,
            _ if goes_on => self.group.item += 1,
            _ => self.last = Last::Operand,
        }
    }

    /// Moves past the ` Icon =` that follows `type`, if that is what follows.
    fn skip_alias_name(&mut self) -> bool {
        let Some(named) = self.rest().strip_prefix(b" ") else { return false };
        let length = named.iter().take_while(|&&byte| is_word_byte(byte)).count();
        let Some(value) = named[length..].trim_ascii_start().strip_prefix(b"=") else {
            return false;
        };
        // Not the variable in `type = 'a' | 'b'`.
        if length > 0 {
            self.at = self.bytes.len() - value.len();
        }
        length > 0
    }

    /// Tells `case 1` from the member in `a.case.b`.
    fn is_spaced(&self) -> bool {
        matches!(self.rest(), [b' ', next, ..] if is_word_byte(*next) || b"\"'{*".contains(next))
    }

    fn end_statement_if(&mut self, has_ended: bool) {
        if has_ended {
            (self.group.item, self.group.statement, self.group.inner) = (0, 0, 0);
        }
    }

    fn open(&mut self, is_substitution: bool) {
        self.end_statement_if(self.last == Last::Semicolon);
        self.group.item += 1;
        let base = self.group.base + self.group.item + self.group.statement;
        self.outer.push(self.group);
        self.group = Group { base, is_substitution, ..Group::default() };
        self.last = Last::Operator;
    }

    fn close(&mut self, bracket: u8) {
        let Some(outer) = self.outer.pop() else { return };
        let closed = std::mem::replace(&mut self.group, outer);
        self.group.inner = self.group.inner.max(closed.height);
        self.last = if bracket == b')' { Last::Parenthesis } else { Last::Operand };
        if closed.is_substitution {
            // The substitutions of a template are a flat list.
            self.group.item -= 1;
            self.template();
        }
    }

    /// It ends with its line, so a misjudged `/` does little harm.
    fn regular_expression(&mut self) {
        let mut is_in_class = false;
        while let Some(&byte) = self.bytes.get(self.at) {
            self.at += if byte == b'\\' { 2 } else { 1 };
            match byte {
                b'\n' => break,
                b'[' | b']' => is_in_class = byte == b'[',
                b'/' if !is_in_class => break,
                _ => {}
            }
        }
        self.last = Last::Operand;
    }

    fn string(&mut self, quote: u8) {
        self.skip_literal_past(quote, b'\n');
        self.last = Last::Operand;
    }

    fn template(&mut self) {
        while self.skip_literal_past(b'`', b'$') == Some(b'$') {
            if self.bytes.get(self.at) == Some(&b'{') {
                self.at += 1;
                return self.open(true);
            }
        }
        self.last = Last::Operand;
    }

    /// Moves past the next of two bytes that is not escaped, and returns it.
    fn skip_literal_past(&mut self, one: u8, other: u8) -> Option<u8> {
        loop {
            let rest = self.bytes.get(self.at..)?;
            let found = memchr3(one, other, b'\\', rest);
            self.skip_past(found);
            match rest[found?] {
                b'\\' => self.at += 1,
                byte => return Some(byte),
            }
        }
    }

    fn rest(&self) -> &[u8] {
        &self.bytes[self.at..]
    }

    fn skip_past(&mut self, end: Option<usize>) {
        self.at = end.map_or(self.bytes.len(), |end| self.at + end + 1);
    }
}

#[inline]
fn is_word_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'$' | 0x80..)
}

#[cfg(test)]
mod tests {
    use proptest::{collection::vec, prelude::*, sample::select, test_runner::RngSeed};

    use super::*;

    fn is_too_deep(text: &str) -> bool {
        first_too_deep(text.as_bytes(), 50).is_some()
    }

    /// Repeated, each of these makes a parser or a visitor recurse.
    const DEEP: [&str; 24] = [
        "(",
        "[a, ",
        "{",
        "`${",
        "!",
        "a + ",
        "a.",
        "a = ",
        "a => ",
        "a ? b : ",
        "()",
        "[0]",
        "`b`",
        "new ",
        "A<B, ",
        "keyof ",
        "a as ",
        "label: ",
        "if (a) ",
        "if (a) b, c; else ",
        "if (a) {} else ",
        "do ",
        "class extends ",
        "async a => ",
    ];

    /// Repeated, these stay flat.
    const FLAT: [&str; 14] = [
        "a.b(c);",
        "f(a), ",
        "a = b\n",
        "function f() {}",
        "if (a) { b } ",
        "case 1: ",
        "'(',",
        "/[/(]/,",
        "/* ( */",
        "// (\n",
        "`(${a}`,",
        "a: A<B>, ",
        "export const a = f()\n",
        "(a);",
    ];

    #[test]
    fn every_kind_of_nesting_counts() {
        for piece in DEEP {
            assert!(is_too_deep(&format!("a{}", format!(" {piece}").repeat(60))), "{piece}");
        }
    }

    #[test]
    fn a_chain_stands_on_its_first_operand() {
        let chain = " + a".repeat(20);
        assert!(is_too_deep(&format!("((a{chain}){chain}){chain}")));
        assert!(!is_too_deep(&format!("[a{chain}, a{chain}, a{chain}]")));
    }

    #[test]
    fn lists_do_not_count() {
        for piece in FLAT {
            assert!(!is_too_deep(&piece.repeat(500)), "{piece}");
        }
        assert!(!is_too_deep(&format!("`{}`", "${a}".repeat(500))));
    }

    #[test]
    fn a_union_of_strings_is_a_list_only_as_a_type() {
        let members = "'a' /* first */ | \"b\"\n| ".repeat(500) + "'c'";
        assert!(!is_too_deep(&format!("export type Icon = {members};")));
        assert!(!is_too_deep(&format!("type Icon=\n| {members}")));
        for start in ["type = ", "type  = ", "let icon = ", "type Icon = 'a'\n", "type A = B\n("] {
            assert!(is_too_deep(&format!("{start}{members}")), "{start}");
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn any_text_is_scanned_to_its_end(
            pieces in vec(select([&DEEP[..], &FLAT, &["\\", "/", "/*", "`", "'", ")", "}", ">", "é", "type A =", "|"]].concat()), 0..40),
        ) {
            let text = pieces.concat();
            prop_assert_eq!(first_too_deep(text.as_bytes(), text.len()), None);
        }

        #[test]
        fn no_text_has_more_levels_than_tokens(pieces in vec(select([&DEEP[..], &FLAT].concat()), 1..60)) {
            let text = pieces.concat();
            let tokens = (1..).find(|&limit| has_few_tokens(text.as_bytes(), limit)).unwrap();
            prop_assert_eq!(first_too_deep(text.as_bytes(), tokens), None);
        }
    }
}
