//! The text being written, and where in the template each stretch of it comes from.

use std::fmt::{Display, Write};

use ngcast_binding_syntax::ExprId;
use ngcast_diagnostics::{TextRange, TextSize, offset, range};
use ngcast_js_text::quoted;

use super::{Generator, Mark, Role};

/// Stands for a member's name that is not typed yet. No type has it.
pub(super) const HOLE: &str = "ng$hole";

/// TypeScript sends the whole line along with each error, so many errors on a long one would take
/// quadratic space.
const LONGEST_LINE: usize = 256;

#[derive(Debug, Clone, Default)]
pub(super) struct Writer {
    text: String,
    /// Each holds from its offset to the next.
    stretches: Vec<(TextSize, Origin)>,
    /// Where the arguments of calls start.
    arguments: Vec<TextSize>,
    marks: Vec<Mark>,
}

/// What becomes of an error that starts in a stretch.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Origin {
    /// It is dropped.
    Nowhere,
    /// It is dropped, whatever is written within: this is a second copy, or only there to infer a
    /// type.
    Ignored,
    /// It is shown here.
    Source(TextRange),
    /// It is the failure of this probe.
    Probe(u32),
}

impl Writer {
    pub(super) fn text(&self) -> &str {
        &self.text
    }

    pub(super) fn marks(&self) -> &[Mark] {
        &self.marks
    }

    pub(super) fn origin(&self, at: usize) -> Origin {
        let passed = self.stretches.partition_point(|&(start, _)| start <= offset(at));
        self.stretches[..passed].last().map_or(Origin::Nowhere, |&(_, origin)| origin)
    }

    /// Whether an argument starts here, but for its parentheses.
    pub(super) fn is_argument(&self, at: usize) -> bool {
        let start =
            self.arguments[..self.arguments.partition_point(|&start| start <= offset(at))].last();
        start.is_some_and(|&start| {
            self.text.as_bytes()[start.into()..at].iter().all(|byte| b"(\n".contains(byte))
        })
    }

    /// Ends a line that has grown long. Every stretch starts where a line may.
    fn wrap(&mut self) {
        if self
            .text
            .as_bytes()
            .last_chunk::<LONGEST_LINE>()
            .is_some_and(|last| !last.contains(&b'\n'))
        {
            self.text.push('\n');
        }
    }

    fn current(&self) -> Origin {
        self.stretches.last().map_or(Origin::Nowhere, |&(_, origin)| origin)
    }

    fn switch_to(&mut self, origin: Origin) {
        let here = offset(self.text.len());
        self.stretches.pop_if(|(start, _)| *start == here);
        if self.current() != origin {
            self.stretches.push((here, origin));
        }
    }
}

impl Generator<'_> {
    pub(super) fn put(&mut self, text: &str) {
        self.out.text.push_str(text);
    }

    pub(super) fn put_all<const N: usize>(&mut self, texts: [&str; N]) {
        self.out.text.extend(texts);
    }

    pub(super) fn show(&mut self, value: impl Display) {
        let _ = write!(self.out.text, "{value}");
    }

    pub(super) fn string(&mut self, text: &str) {
        self.show(quoted(text));
    }

    /// `.name`, or `["name"]` if it cannot be written so.
    pub(super) fn property(&mut self, name: &str) {
        self.put(&access(name));
    }

    pub(super) fn is_ignoring(&self) -> bool {
        self.out.current() == Origin::Ignored
    }

    pub(super) fn from(&mut self, origin: Origin, write: impl FnOnce(&mut Self)) {
        self.out.wrap();
        if self.is_ignoring() {
            return write(self);
        }
        let outer = self.out.current();
        self.out.switch_to(origin);
        write(self);
        self.out.switch_to(outer);
    }

    /// Errors that start in what is written are shown at `range`, unless an inner call says
    /// otherwise.
    pub(super) fn at(
        &mut self,
        range: impl Into<Option<TextRange>>,
        write: impl FnOnce(&mut Self),
    ) {
        match range.into() {
            // One mistake costs one diagnostic, and the syntax error there has been reported.
            Some(range) if self.template.is_broken_at(range.start()) => {
                self.from(Origin::Nowhere, write)
            }
            Some(range) => self.from(Origin::Source(range), write),
            None => write(self),
        }
    }

    /// Writes the one token that stands for a token of the template. A second copy gets no mark.
    pub(super) fn marked(&mut self, source: TextRange, role: Role, write: impl FnOnce(&mut Self)) {
        let start = self.out.text.len();
        write(self);
        if !self.is_ignoring() {
            self.out.marks.push(Mark { source, code: range(start, self.out.text.len()), role });
        }
    }

    /// The name after a `.`. If it is not typed yet, the whole access counts as `any`.
    pub(super) fn member(&mut self, name: &str, source: TextRange) {
        if name.is_empty() {
            self.from(Origin::Nowhere, |g| g.marked(source, Role::Member, |g| g.put(HOLE)));
        } else {
            self.marked(source, Role::Member, |g| g.put(name));
        }
    }

    pub(super) fn ignored(&mut self, write: impl FnOnce(&mut Self)) {
        self.from(Origin::Ignored, write);
    }

    pub(super) fn between(&mut self, open: &str, write: impl FnOnce(&mut Self), close: &str) {
        self.put(open);
        write(self);
        self.put(close);
    }

    pub(super) fn after(&mut self, open: &str, write: impl FnOnce(&mut Self)) {
        self.between(open, write, "");
    }

    pub(super) fn before(&mut self, write: impl FnOnce(&mut Self), close: &str) {
        self.between("", write, close);
    }

    /// Like [`Self::between`], but writes nothing if there is nothing between. Returns whether it
    /// wrote.
    pub(super) fn unless_empty(
        &mut self,
        open: &str,
        write: impl FnOnce(&mut Self),
        close: &str,
    ) -> bool {
        let start = self.out.text.len();
        self.put(open);
        write(self);
        let has_content = self.out.text.len() > start + open.len();
        if has_content {
            self.put(close);
        } else {
            self.out.text.truncate(start);
        }
        has_content
    }

    /// Statements that leave no trace in the flow of those that follow.
    pub(super) fn dead_end(&mut self, write: impl FnOnce(&mut Self)) {
        self.unless_empty("if(1){", write, "return}\n");
    }

    pub(super) fn statement(&mut self, write: impl FnOnce(&mut Self)) {
        self.between("if(1){", write, ";return}\n");
    }

    pub(super) fn separated<T>(
        &mut self,
        items: impl IntoIterator<Item = T>,
        separator: &str,
        mut write: impl FnMut(&mut Self, T),
    ) {
        for (index, item) in items.into_iter().enumerate() {
            self.put(if index == 0 { "" } else { separator });
            write(self, item);
        }
    }

    pub(super) fn arguments<'e>(&mut self, arguments: impl IntoIterator<Item = &'e ExprId>) {
        self.put("(");
        self.separated(arguments, ",", |g, &argument| {
            g.out.arguments.push(offset(g.out.text.len()));
            g.expr(argument);
        });
        self.put(")");
    }

    /// Returns what is written, and keeps it out of the code.
    pub(super) fn aside(&mut self, write: impl FnOnce(&mut Self)) -> String {
        let code = std::mem::take(&mut self.out);
        self.ignored(write);
        std::mem::replace(&mut self.out, code).text
    }

    /// Writes, and returns a copy of what was written.
    pub(super) fn copied(&mut self, write: impl FnOnce(&mut Self)) -> String {
        let start = self.out.text.len();
        write(self);
        self.out.text[start..].to_owned()
    }
}

pub(super) fn access(name: &str) -> String {
    let is_identifier = name.starts_with(|first: char| !first.is_ascii_digit())
        && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'$'));
    if is_identifier { format!(".{name}") } else { format!("[{}]", quoted(name)) }
}
