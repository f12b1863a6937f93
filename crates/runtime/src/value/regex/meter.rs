//! Counts the steps of a search before regress makes it, since regress cannot be stopped.
//!
//! `/^(a+)+$/` on forty `a`s and a `b` tries 2⁴⁰ ways to group them. The meter tries the same ways
//! in the same order, and gives up at a limit. It never decides a result.

use std::cell::RefCell;

use rustc_hash::FxHashMap;

use super::pattern::{Node, Reader};

/// A repetition is written out this many times at most. Past that its count is forgotten.
const MOST_OPERATIONS: usize = 20_000;

/// The characters before and after a position.
type Around = [Option<u32>; 2];

#[derive(Debug, Clone, Copy)]
enum Operation {
    /// Takes a character that the test at this place accepts.
    Character(usize),
    /// Takes what the group at this place took.
    Again(usize),
    /// Goes on if the test at this place matches here.
    Assert(usize),
    /// Goes on at the first, and if that fails at the second.
    Either(usize, usize),
    Jump(usize),
    /// Notes the position in this register. Each group has two, and each loop one.
    Note(usize),
    /// Fails at the position in this register: an empty round ends a loop.
    Moved(usize),
    /// Runs what follows as a search of its own, and goes on at `end`.
    Look {
        end: usize,
        is_behind: bool,
        is_negated: bool,
    },
    Accept,
}

#[derive(Debug)]
pub(super) struct Meter {
    operations: Vec<Operation>,
    tests: Vec<String>,
    flags: String,
    group_names: Vec<String>,
    registers: usize,
    /// If not, the meter cannot tell where a search succeeds, and counts every way instead.
    is_exact: bool,
    /// What regress has said about a test and the characters around a position.
    answers: RefCell<FxHashMap<(usize, Around), bool>>,
}

/// The search takes more steps than it may.
pub(super) struct TooLong;

impl Meter {
    /// None for a pattern that never goes back.
    pub(super) fn of(body: &str, flags: &str) -> Option<Self> {
        if !body.contains(['*', '+', '?', '{', '|']) {
            return None;
        }
        let is_unicode = flags.contains(['u', 'v']);
        // Modifiers, classes of strings and halves of pairs are not followed.
        let is_unusual =
            ["(?i", "(?m", "(?s", "(?-", "\\ud", "\\uD"].iter().any(|it| body.contains(it))
                || flags.contains('v')
                || (!is_unicode && body.chars().any(|letter| letter.len_utf16() > 1));
        let has_sets = flags.contains('v');
        let mut reader = Reader { rest: body, is_unicode, has_sets, groups: Vec::new() };
        let pattern = reader.choice();
        let mut meter = Self {
            group_names: reader.groups.iter().map(|&name| name.into()).collect(),
            registers: 2 * reader.groups.len(),
            operations: Vec::new(),
            tests: Vec::new(),
            flags: flags.into(),
            is_exact: !is_unusual,
            answers: RefCell::default(),
        };
        meter.add(&pattern, false);
        meter.push(Operation::Accept);
        Some(meter)
    }

    /// Walks through the search for the first match, or for all, within `steps`.
    pub(super) fn check(
        &self,
        units: &[u16],
        finds_all: bool,
        steps: usize,
    ) -> Result<(), TooLong> {
        let text: Vec<u32> = if self.flags.contains(['u', 'v']) {
            let letters = char::decode_utf16(units.iter().copied());
            letters
                .map(|it| it.map_or_else(|half| half.unpaired_surrogate().into(), u32::from))
                .collect()
        } else {
            units.iter().map(|&unit| unit.into()).collect()
        };
        let mut search = Search::new(self, &text, steps);
        let mut start = 0;
        while start <= text.len() {
            start = match search.run(0, start, false)? {
                Some(_) if !finds_all => break,
                Some(end) => {
                    search.registers.fill(None);
                    end.max(start + 1)
                }
                None => start + 1,
            };
        }
        Ok(())
    }

    fn push(&mut self, operation: Operation) -> usize {
        self.operations.push(operation);
        self.operations.len() - 1
    }

    fn test(&mut self, written: &str) -> usize {
        self.tests.iter().position(|test| test == written).unwrap_or_else(|| {
            self.tests.push(written.into());
            self.tests.len() - 1
        })
    }

    fn add(&mut self, node: &Node<'_>, is_backward: bool) {
        match *node {
            Node::Character(written) => {
                let test = self.test(written);
                self.push(Operation::Character(test));
            }
            Node::Assertion(written) => {
                let test = self.test(written);
                self.push(Operation::Assert(test));
            }
            Node::Backreference(name) => {
                let numbered = name.parse::<usize>().ok().and_then(|number| number.checked_sub(1));
                match numbered.or_else(|| self.group_names.iter().position(|it| it == name)) {
                    Some(group) if group < self.group_names.len() => {
                        self.push(Operation::Again(group));
                    }
                    // Without such a group, `\12` is a character in octal.
                    _ => self.add(&Node::Character(&format!("\\{name}")), is_backward),
                }
            }
            Node::Group(group, ref body) => {
                self.push(Operation::Note(2 * group));
                self.add(body, is_backward);
                self.push(Operation::Note(2 * group + 1));
            }
            Node::Choice(ref alternatives) => self.add_choice(alternatives, is_backward),
            Node::Look { ref body, is_behind, is_negated } => {
                let look = self.push(Operation::Accept);
                self.add(body, is_behind);
                let end = self.push(Operation::Accept) + 1;
                self.operations[look] = Operation::Look { end, is_behind, is_negated };
            }
            Node::Repeat { ref body, least, most, is_lazy } => {
                self.add_repeat(body, least, most, is_lazy, is_backward);
            }
        }
    }

    fn add_choice(&mut self, alternatives: &[Vec<Node<'_>>], is_backward: bool) {
        let mut exits = Vec::new();
        for (index, sequence) in alternatives.iter().enumerate() {
            let fork = (index + 1 < alternatives.len()).then(|| self.push(Operation::Accept));
            for at in 0..sequence.len() {
                let at = if is_backward { sequence.len() - 1 - at } else { at };
                self.add(&sequence[at], is_backward);
            }
            if let Some(fork) = fork {
                exits.push(self.push(Operation::Accept));
                self.operations[fork] = Operation::Either(fork + 1, self.operations.len());
            }
        }
        for exit in exits {
            self.operations[exit] = Operation::Jump(self.operations.len());
        }
    }

    /// `a{1,3}` is `a(?:aa?)?`, and `a+` is `a` and then a loop.
    fn add_repeat(
        &mut self,
        body: &Node<'_>,
        least: usize,
        most: Option<usize>,
        is_lazy: bool,
        is_backward: bool,
    ) {
        let mut forks = Vec::new();
        for round in 0..most.unwrap_or(usize::MAX) {
            let is_too_many = self.operations.len().max(round) > MOST_OPERATIONS;
            self.is_exact &= !is_too_many;
            if round < least && !is_too_many {
                self.add(body, is_backward);
                continue;
            }
            let fork = self.push(Operation::Accept);
            let register = self.registers;
            self.registers += 1;
            self.push(Operation::Note(register));
            self.add(body, is_backward);
            self.push(Operation::Moved(register));
            forks.push(fork);
            if most.is_none() || is_too_many {
                self.push(Operation::Jump(fork));
                break;
            }
        }
        let end = self.operations.len();
        for fork in forks {
            let (first, second) = if is_lazy { (end, fork + 1) } else { (fork + 1, end) };
            self.operations[fork] = Operation::Either(first, second);
        }
    }

    /// Whether a test matches between two characters, each of which may be missing.
    fn passes(&self, test: usize, around: Around) -> bool {
        *self.answers.borrow_mut().entry((test, around)).or_insert_with(|| {
            let [before, after] =
                around.map(|letter| match letter.map(|it| (it, char::from_u32(it))) {
                    Some((_, Some(letter))) => letter.encode_utf16(&mut [0; 2]).to_vec(),
                    Some((half, None)) => vec![half as u16],
                    None => Vec::new(),
                });
            let units = [&before[..], &after].concat();
            let Ok(regex) = super::compile(&self.tests[test], &self.flags) else { return true };
            let found = super::find(&regex, &self.flags, &units, before.len()).next();
            found.is_some_and(|found| found.start() == before.len())
        })
    }
}

struct Search<'a> {
    meter: &'a Meter,
    text: &'a [u32],
    steps: usize,
    registers: Vec<Option<usize>>,
}

/// What is left to do when a way fails.
enum Undo {
    Try { place: usize, at: usize },
    Restore { register: usize, at: Option<usize> },
}

impl<'a> Search<'a> {
    fn new(meter: &'a Meter, text: &'a [u32], steps: usize) -> Self {
        Self { meter, text, steps, registers: vec![None; meter.registers] }
    }

    /// The position after taking a group's text again at `at`, if that text stands there.
    fn again(&mut self, group: usize, at: usize, is_backward: bool) -> Option<usize> {
        let (Some(one), Some(other)) = (self.registers[2 * group], self.registers[2 * group + 1])
        else {
            return Some(at);
        };
        let taken = &self.text[one.min(other)..one.max(other)];
        let start = if is_backward { at.checked_sub(taken.len())? } else { at };
        let ignores_case = self.meter.flags.contains('i');
        let lower = |letter| char::from_u32(letter).and_then(|it| it.to_lowercase().next());
        let pairs = taken.iter().zip(&self.text[start..]);
        let same =
            pairs.take_while(|&(&a, &b)| a == b || (ignores_case && lower(a) == lower(b))).count();
        self.steps = self.steps.saturating_sub(same);
        (same == taken.len()).then_some(if is_backward { start } else { at + same })
    }

    /// Runs the operations from `place` on at position `at`. Gives the position where they accept.
    fn run(
        &mut self,
        mut place: usize,
        mut at: usize,
        is_backward: bool,
    ) -> Result<Option<usize>, TooLong> {
        let (meter, text) = (self.meter, self.text);
        let mut undo = Vec::new();
        loop {
            self.steps = self.steps.checked_sub(1).ok_or(TooLong)?;
            let (before, after) = (text[..at].last().copied(), text.get(at).copied());
            let operation = meter.operations[place];
            place += 1;
            let mut goes_on = true;
            match operation {
                Operation::Character(test) => {
                    let letter = if is_backward { before } else { after };
                    goes_on = letter.is_some() && meter.passes(test, [None, letter]);
                    at = if is_backward { at.saturating_sub(1) } else { at + 1 };
                }
                Operation::Again(group) => match self.again(group, at, is_backward) {
                    Some(next) => at = next,
                    None => goes_on = false,
                },
                Operation::Assert(test) => {
                    goes_on = meter.passes(test, [before, after].map(kind_of))
                }
                Operation::Either(first, second) => {
                    undo.push(Undo::Try { place: second, at });
                    place = first;
                }
                Operation::Jump(target) => place = target,
                Operation::Note(register) => {
                    undo.push(Undo::Restore { register, at: self.registers[register].replace(at) });
                }
                Operation::Moved(register) => goes_on = self.registers[register] != Some(at),
                Operation::Look { end, is_behind, is_negated } => {
                    goes_on =
                        self.run(place, at, is_behind)?.is_some() != is_negated || !meter.is_exact;
                    place = end;
                }
                Operation::Accept if meter.is_exact => return Ok(Some(at)),
                Operation::Accept => goes_on = false,
            }
            while !goes_on {
                match undo.pop() {
                    Some(Undo::Try { place: other, at: earlier }) => {
                        (place, at, goes_on) = (other, earlier, true);
                    }
                    Some(Undo::Restore { register, at }) => self.registers[register] = at,
                    None => return Ok(None),
                }
            }
        }
    }
}

/// One character that stands for all that an assertion cannot tell from this one.
fn kind_of(letter: Option<u32>) -> Option<u32> {
    Some(u32::from(match char::from_u32(letter?) {
        Some(letter) if letter.is_ascii_alphanumeric() || letter == '_' => 'a',
        Some('\n' | '\r' | '\u{2028}' | '\u{2029}') => '\n',
        _ => ' ',
    }))
}

#[cfg(test)]
mod tests {
    use proptest::{prelude::*, sample::select, test_runner::RngSeed};

    use super::*;

    fn pattern() -> impl Strategy<Value = String> {
        let leaves = vec!["a", "B", ".", "\\d", "[^a\\]]", "^", "$", "\\b", "\\x61", "é", ""];
        let forms = vec![
            "@#",
            "(?:@|#)",
            "(@)*#",
            "(?:@)+?#",
            "(@){2}",
            "(?:@){1,2}#",
            "(?:@)?#",
            "(?=@)#",
            "@(?<!#)",
        ];
        select(leaves).prop_map(String::from).prop_recursive(3, 12, 2, move |inner| {
            (select(forms.clone()), inner.clone(), inner)
                .prop_map(|(form, a, b)| form.replace('@', &a).replace('#', &b))
        })
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn it_takes_the_way_that_regress_takes(
            body in pattern(),
            flags in select(vec!["", "i", "m", "su"]),
            tail in select(vec!["", "(?<n>.)\\k<n>+"]),
            text in "[ab1é \n]{0,8}",
        ) {
            let body = format!("(?:{body}){tail}");
            let units: Vec<u16> = text.encode_utf16().collect();
            let letters: Vec<u32> = text.chars().map(u32::from).collect();
            let meter = Meter::of(&body, flags).unwrap();
            let mut search = Search::new(&meter, &letters, usize::MAX);
            let ours = (0..=letters.len())
                .find_map(|start| Some(start..search.run(0, start, false).ok()??));
            let regex = super::super::compile(&body, flags).unwrap();
            let theirs = super::super::find(&regex, flags, &units, 0).next();
            prop_assert_eq!(ours, theirs.map(|found| found.range()));
        }
    }
}
