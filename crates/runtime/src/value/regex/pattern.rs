//! Reads the structure of a pattern that regress has accepted: its groups, choices and repetitions.

/// A part of a pattern.
pub(super) enum Node<'p> {
    /// What matches one character, as it is written: `a`, `.`, `\d`, `[^a-z]`.
    Character(&'p str),
    /// `^`, `$`, `\b` or `\B`.
    Assertion(&'p str),
    /// The `1` of `\1`, or the `name` of `\k<name>`.
    Backreference(&'p str),
    /// `(a)` or `(?<name>a)`, with its place among those.
    Group(usize, Box<Node<'p>>),
    /// `a|b`, each alternative being a sequence.
    Choice(Vec<Vec<Node<'p>>>),
    /// `(?=a)`, `(?<!a)` and so on.
    Look { body: Box<Node<'p>>, is_behind: bool, is_negated: bool },
    /// `a*`, `a{2,3}?` and so on.
    Repeat { body: Box<Node<'p>>, least: usize, most: Option<usize>, is_lazy: bool },
}

pub(super) struct Reader<'p> {
    pub(super) rest: &'p str,
    /// The flag `u` or `v`.
    pub(super) is_unicode: bool,
    /// The flag `v`, under which classes nest.
    pub(super) has_sets: bool,
    /// The name of each group so far, which may be empty.
    pub(super) groups: Vec<&'p str>,
}

impl<'p> Reader<'p> {
    /// Reads up to a `)` or the end.
    pub(super) fn choice(&mut self) -> Node<'p> {
        let (mut alternatives, mut sequence) = (Vec::new(), Vec::new());
        while !self.rest.is_empty() && !self.eat(")") {
            if self.eat("|") {
                alternatives.push(std::mem::take(&mut sequence));
            } else {
                let term = self.term();
                sequence.push(self.repetition(term));
            }
        }
        alternatives.push(sequence);
        Node::Choice(alternatives)
    }

    fn term(&mut self) -> Node<'p> {
        for (opener, is_behind, is_negated) in [
            ("(?=", false, false),
            ("(?!", false, true),
            ("(?<=", true, false),
            ("(?<!", true, true),
        ] {
            if self.eat(opener) {
                return Node::Look { body: Box::new(self.choice()), is_behind, is_negated };
            }
        }
        match self.rest.as_bytes() {
            [b'(', b'?', b'<', ..] => {
                let opener = self.take(self.through(&['>']));
                self.group(opener["(?<".len()..].trim_end_matches('>'))
            }
            [b'(', b'?', ..] => {
                self.take(self.through(&[':']));
                self.choice()
            }
            [b'(', ..] => {
                self.take(1);
                self.group("")
            }
            [b'^' | b'$', ..] => Node::Assertion(self.take(1)),
            [b'\\', b'b' | b'B', ..] => Node::Assertion(self.take(2)),
            [b'\\', b'1'..=b'9', ..] => {
                let digits = self.rest[1..].bytes().take_while(u8::is_ascii_digit).count();
                Node::Backreference(&self.take(1 + digits)[1..])
            }
            [b'\\', b'k', b'<', ..] if self.rest.contains('>') => {
                Node::Backreference(self.take(self.through(&['>']))[3..].trim_end_matches('>'))
            }
            _ => Node::Character(self.take(self.character_length())),
        }
    }

    fn group(&mut self, name: &'p str) -> Node<'p> {
        self.groups.push(name);
        Node::Group(self.groups.len() - 1, Box::new(self.choice()))
    }

    fn character_length(&self) -> usize {
        let bytes = self.rest.as_bytes();
        let is_hex = |count: usize| {
            bytes.get(2..2 + count).is_some_and(|digits| digits.iter().all(u8::is_ascii_hexdigit))
        };
        match bytes {
            [b'\\', b'p' | b'P' | b'u', b'{', ..] if self.is_unicode => self.through(&['}']),
            [b'\\', b'u', ..] if is_hex(4) => 6,
            [b'\\', b'x', ..] if is_hex(2) => 4,
            [b'\\', b'c', letter, ..] if letter.is_ascii_alphabetic() => 3,
            [b'\\', ..] => self.rest.ceil_char_boundary(2),
            [b'[', ..] => {
                let (mut at, mut depth) = (1, 1);
                while depth > 0 && at < bytes.len() {
                    match bytes[at] {
                        b'\\' => at += 1,
                        b'[' if self.has_sets => depth += 1,
                        b']' => depth -= 1,
                        _ => {}
                    }
                    at += 1;
                }
                at
            }
            _ => 1,
        }
    }

    fn repetition(&mut self, body: Node<'p>) -> Node<'p> {
        let bounds = match self.rest.as_bytes().first() {
            Some(b'*') => Some((1, 0, None)),
            Some(b'+') => Some((1, 1, None)),
            Some(b'?') => Some((1, 0, Some(1))),
            Some(b'{') => counted(self.rest),
            _ => None,
        };
        let Some((length, least, most)) = bounds else { return body };
        self.take(length);
        Node::Repeat { body: Box::new(body), least, most, is_lazy: self.eat("?") }
    }

    fn through(&self, ends: &[char]) -> usize {
        self.rest.find(ends).map_or(self.rest.len(), |at| at + 1)
    }

    fn take(&mut self, length: usize) -> &'p str {
        let (taken, rest) = self.rest.split_at(self.rest.ceil_char_boundary(length));
        self.rest = rest;
        taken
    }

    fn eat(&mut self, text: &str) -> bool {
        let is_next = self.rest.starts_with(text);
        if is_next {
            self.take(text.len());
        }
        is_next
    }
}

/// The length and the bounds of `{2}`, `{2,}` or `{2,3}`. Any other `{` is a character.
fn counted(text: &str) -> Option<(usize, usize, Option<usize>)> {
    let inside = &text[1..text.find('}')?];
    let (least, most) = inside.split_once(',').unwrap_or((inside, inside));
    let most = if most.is_empty() { None } else { Some(most.parse().ok()?) };
    Some((inside.len() + 2, least.parse().ok()?, most))
}
