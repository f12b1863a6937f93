//! The source map of a linked file, composed with the library's own.

use std::{borrow::Cow, ops::Range};

use ngcast_diagnostics::Lines;
use ngcast_diagnostics::{OffsetMap, TextRange, offset};
use ngcast_js_text::string_literal;
use oxc_sourcemap::{SourceMap, SourceMapParts, Token};

use crate::Linked;

/// A line and a column, from 0.
type Position = (u32, u32);

/// The library's source map cannot be read.
#[derive(Debug, thiserror::Error)]
#[error("not a valid source map: {0}")]
pub struct SourceMapError(String);

impl SourceMapError {
    pub(crate) fn new(reason: impl ToString) -> Self {
        Self(reason.to_string())
    }
}

impl Linked<'_> {
    /// The source map, as JSON. It leads to the library's own sources if `library_map` is given,
    /// and to the unlinked file, called `name`, if not.
    ///
    /// # Errors
    /// If `library_map` is not a source map.
    pub fn source_map(
        &self,
        name: &str,
        library_map: Option<&str>,
    ) -> Result<String, SourceMapError> {
        let source_lines = Lines::new(self.source);
        let mut library = match library_map {
            Some(json) => SourceMap::from_json_string(json).map_err(SourceMapError::new)?,
            None => identity(name, self.source, &source_lines),
        }
        .into_parts();
        library.tokens.sort_by_key(generated_position);

        let composer = Composer {
            linked: self,
            library: &library,
            source_lines,
            code_lines: Lines::new(&self.code),
        };
        let mut tokens = Vec::with_capacity(library.tokens.len() + self.mappings.len());
        composer.add_copied_code(&mut tokens);
        composer.add_templates(&mut tokens);
        tokens.sort_by_key(generated_position);
        let composed =
            SourceMapParts { tokens: tokens.into(), token_chunks: None, debug_id: None, ..library };
        Ok(SourceMap::from_parts(composed).to_json_string())
    }
}

/// A map from a text to itself, with a token at the start of each word and each quote.
fn identity<'a>(name: &'a str, text: &'a str, lines: &Lines) -> SourceMap<'a> {
    let is_word = |byte: u8| byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'$' | 0x80..);
    let bytes = text.as_bytes();
    let starts = (0..bytes.len()).filter(|&at| {
        matches!(bytes[at], b'"' | b'\'' | b'`')
            || is_word(bytes[at]) && (at == 0 || !is_word(bytes[at - 1]))
    });
    let tokens = starts
        .map(|at| lines.position(at))
        .map(|position| token(position, position, Some(0), None));
    SourceMap::new(
        None,
        Vec::new(),
        None,
        vec![name.into()],
        vec![Some(Cow::Borrowed(text))],
        tokens.collect(),
        None,
    )
}

struct Composer<'c> {
    linked: &'c Linked<'c>,
    /// From the unlinked file to the library's sources.
    library: &'c SourceMapParts<'c>,
    source_lines: Lines,
    code_lines: Lines,
}

/// Where a template was written.
struct TemplateOrigin {
    start: Token,
    /// From its text into that source, if the source holds it as it is.
    offsets: Option<OffsetMap>,
}

impl Composer<'_> {
    /// Moves the library's tokens along with the code, and leads each definition to where its
    /// declaration led.
    fn add_copied_code(&self, tokens: &mut Vec<Token>) {
        let (mut from, mut to) = ((0, 0), (0, 0));
        for splice in &self.linked.splices {
            let (source, generated) = self.positions(splice.source.start, splice.generated.start);
            self.add_moved(from..source, to, tokens);
            let origin = self.origin(source).filter(|_| !splice.source.is_empty());
            tokens.push(origin.map_or(token(generated, (0, 0), None, None), |origin| {
                leading_to(origin, generated)
            }));
            (from, to) = self.positions(splice.source.end, splice.generated.end);
        }
        self.add_moved(from..(u32::MAX, 0), to, tokens);
    }

    fn positions(&self, source: usize, generated: usize) -> (Position, Position) {
        (self.source_lines.position(source), self.code_lines.position(generated))
    }

    fn add_moved(&self, from: Range<Position>, to: Position, tokens: &mut Vec<Token>) {
        let before =
            |end| self.library.tokens.partition_point(|token| generated_position(token) < end);
        tokens.extend(self.library.tokens[before(from.start)..before(from.end)].iter().map(
            |origin| {
                let (line, column) = generated_position(origin);
                let column = if line == from.start.0 {
                    (column - from.start.1).saturating_add(to.1)
                } else {
                    column
                };
                leading_to(origin, ((line - from.start.0).saturating_add(to.0), column))
            },
        ));
    }

    fn add_templates(&self, tokens: &mut Vec<Token>) {
        let mut lines = vec![None; self.library.source_contents.len()];
        let origins: Vec<_> = self
            .linked
            .templates
            .iter()
            .map(|&literal| self.template_origin(literal, &mut lines))
            .collect();
        for mapping in &self.linked.mappings {
            let Some(Some(TemplateOrigin { start, offsets })) =
                origins.get(mapping.source as usize)
            else {
                continue;
            };
            let generated = self.code_lines.position(mapping.generated);
            let lines = start.get_source_id().and_then(|id| lines.get(id as usize)?.as_ref());
            tokens.push(match offsets.as_ref().zip(lines) {
                Some((offsets, lines)) => {
                    let position =
                        lines.position(offsets.source_offset(mapping.range.start().into()).into());
                    token(generated, position, start.get_source_id(), None)
                }
                None => leading_to(start, generated),
            });
        }
    }

    /// `lines` is filled with the index of each source that is looked into.
    fn template_origin(
        &self,
        literal: TextRange,
        lines: &mut [Option<Lines>],
    ) -> Option<TemplateOrigin> {
        let start = *self.origin(self.source_lines.position(literal.start().into()))?;
        let raw = &self.linked.source[literal];
        let mut offsets = || {
            let id = start.get_source_id()? as usize;
            let content = self.library.source_contents.get(id)?.as_deref()?;
            let at = lines[id]
                .get_or_insert_with(|| Lines::new(content))
                .offset((start.get_src_line(), start.get_src_col()))?;
            let (rest, text) = (content.get(at..)?, string_literal(raw, offset(at))?);
            // An inline template is there as the same literal, and an external one as plain text.
            let is_external =
                || rest.starts_with(text.text.as_str()).then(|| OffsetMap::starting_at(offset(at)));
            if rest.starts_with(raw) { Some(text.map) } else { is_external() }
        };
        Some(TemplateOrigin { start, offsets: offsets() })
    }

    /// The library's token that covers a position.
    fn origin(&self, position: Position) -> Option<&Token> {
        let count =
            self.library.tokens.partition_point(|token| generated_position(token) <= position);
        self.library.tokens[..count].last().filter(|token| token.get_dst_line() == position.0)
    }
}

fn generated_position(token: &Token) -> Position {
    (token.get_dst_line(), token.get_dst_col())
}

fn token(generated: Position, original: Position, source: Option<u32>, name: Option<u32>) -> Token {
    Token::new(generated.0, generated.1, original.0, original.1, source, name)
}

fn leading_to(origin: &Token, generated: Position) -> Token {
    token(
        generated,
        (origin.get_src_line(), origin.get_src_col()),
        origin.get_source_id(),
        origin.get_name_id(),
    )
}
