//! Lists a file's messages, with the places where they were written.

use std::{cell::OnceCell, ops::Range};

use ngcast_diagnostics::Lines;
use oxc_sourcemap::SourceMapParts;
use serde::Serialize;

use crate::{Message, Script, script::generated_position};

/// One use of a message.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Extracted<'s> {
    /// What it says.
    pub message: &'s Message,
    /// Where it was written.
    pub location: Location<'s>,
    /// Where the value of each placeholder was written.
    pub values: Vec<Location<'s>>,
}

/// A stretch of a source file.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Location<'s> {
    /// As the source map names it. `None` for the script itself.
    pub source: Option<&'s str>,
    /// Where it begins.
    pub start: Position,
    /// Where it ends.
    pub end: Position,
    /// What stands there, unless the source map leaves the sources out.
    pub text: Option<&'s str>,
}

/// A place in a text, as source maps count.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct Position {
    /// From 0.
    pub line: u32,
    /// From 0, in UTF-16 units.
    pub column: u32,
}

impl Script {
    /// Every use of a message, in the order of the code. Locations follow the source map.
    pub fn extract(&self) -> Vec<Extracted<'_>> {
        let sources = self.map.as_ref().map_or(0, |map| map.source_contents.len());
        let locator = Locator { script: self, source_lines: vec![OnceCell::new(); sources] };
        let literals = self.sites.iter().filter_map(|site| site.literal.as_ref());
        let extracted = literals.map(|literal| Extracted {
            message: &literal.message,
            location: locator.locate(&literal.range),
            values: literal.values.iter().map(|value| locator.locate(value)).collect(),
        });
        extracted.collect()
    }
}

struct Locator<'s> {
    script: &'s Script,
    /// The index of each source's text, made when it is first needed.
    source_lines: Vec<OnceCell<Lines>>,
}

impl<'s> Locator<'s> {
    fn locate(&self, range: &Range<usize>) -> Location<'s> {
        let [start, end] = [range.start, range.end].map(|offset| {
            let (line, column) = self.script.lines.position(offset);
            Position { line, column }
        });
        let text = Some(&self.script.code[range.clone()]);
        let in_script = Location { source: None, start, end, text };
        self.in_source(start, end).unwrap_or(in_script)
    }

    fn in_source(&self, start: Position, end: Position) -> Option<Location<'s>> {
        let map = self.script.map.as_ref()?;
        let (source, start) = original(map, start)?;
        let end = match original(map, end) {
            Some((same, end)) if same == source && end >= start => end,
            _ => start,
        };
        let (start, text) = match self.trimmed(map, source, start..end) {
            Some((start, text)) => (start, Some(text)),
            None => (start, None),
        };
        Some(Location { source: Some(map.sources.get(source)?), start, end, text })
    }

    /// What a source has in a range, without the spaces around it, and where that begins.
    fn trimmed(
        &self,
        map: &'s SourceMapParts<'_>,
        source: usize,
        range: Range<Position>,
    ) -> Option<(Position, &'s str)> {
        let content = map.source_contents.get(source)?.as_deref()?;
        let lines = self.source_lines[source].get_or_init(|| Lines::new(content));
        let offset = |at: Position| lines.offset((at.line, at.column));
        let end = offset(range.end)?;
        let text = content.get(offset(range.start)?..end)?.trim_start();
        let (line, column) = lines.position(end - text.len());
        Some((Position { line, column }, text.trim_end()))
    }
}

/// The source and position that `at` leads to. What follows a token is taken to be copied.
fn original(map: &SourceMapParts<'_>, at: Position) -> Option<(usize, Position)> {
    let count =
        map.tokens.partition_point(|token| generated_position(token) <= (at.line, at.column));
    let token = map.tokens[..count].last()?;
    let (line, column) = generated_position(token);
    let position = if line == at.line {
        let column = token.get_src_col().saturating_add(at.column - column);
        Position { line: token.get_src_line(), column }
    } else {
        // A literal with line breaks has no token on its later lines.
        Position { line: token.get_src_line().saturating_add(at.line - line), column: at.column }
    };
    Some((token.get_source_id()? as usize, position))
}
