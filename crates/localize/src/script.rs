//! Finds the places in a file that depend on the locale.

use std::ops::Range;

use ngcast_diagnostics::Lines;
use oxc_allocator::{Allocator, Vec as ArenaVec};
use oxc_ast::ast::{Expression, IdentifierReference, Statement, TaggedTemplateExpression};
use oxc_ast_visit::{Visit, walk};
use oxc_parser::{ParseOptions, Parser};
use oxc_sourcemap::{SourceMap, SourceMapParts, Token};
use oxc_span::{GetSpan, SourceType, Span};
use rustc_hash::FxHashSet;

use crate::{Message, message::Part};

/// The global name that [`Script::inline`] replaces with the locale's expression.
pub const LOCALE_MARKER: &str = "__ngcastLocale";

/// Why a file's messages cannot be read.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The file is not JavaScript.
    #[error("not valid JavaScript: {0}")]
    Syntax(String),
    /// Its source map is not one.
    #[error("not a valid source map: {0}")]
    SourceMap(String),
    /// As in `` $localize`:note` ``.
    #[error("a `:` opens a block that nothing closes in {0}; write `\\:` for a plain colon")]
    OpenBlock(String),
    /// As in `` $localize`\unicorn` ``.
    #[error("an escape stands for no character in {0}")]
    BadEscape(String),
}

/// A JavaScript file whose messages have been found.
pub struct Script {
    pub(crate) code: String,
    pub(crate) lines: Lines,
    /// With its tokens in the order of the code.
    pub(crate) map: Option<SourceMapParts<'static>>,
    /// By their start, so a message comes before those in its values.
    pub(crate) sites: Vec<Site>,
}

/// Code that depends on the locale.
pub(crate) struct Site {
    pub(crate) range: Range<usize>,
    /// `None` for the [`LOCALE_MARKER`].
    pub(crate) literal: Option<Literal>,
}

/// The template literal after `$localize`.
pub(crate) struct Literal {
    pub(crate) message: Message,
    pub(crate) range: Range<usize>,
    /// The expression in each `${}`.
    pub(crate) values: Vec<Range<usize>>,
    /// Whether it opens a statement, after one that may lack its `;`.
    pub(crate) opens_statement: bool,
}

impl Script {
    /// Finds the messages of `code`, whose source map is the JSON in `map`.
    ///
    /// # Errors
    /// If the code, a message or the map is malformed.
    pub fn parse(code: String, map: Option<&str>) -> Result<Self, Error> {
        let sites = find_sites(&code)?;
        let map = map.map(parse_map).transpose()?;
        Ok(Self { lines: Lines::new(&code), code, map, sites })
    }

    /// Whether the file is the same in every locale.
    pub fn is_neutral(&self) -> bool {
        self.sites.is_empty()
    }
}

fn find_sites(code: &str) -> Result<Vec<Site>, Error> {
    if !code.contains("$localize") && !code.contains(LOCALE_MARKER) {
        return Ok(Vec::new());
    }
    let allocator = Allocator::default();
    let options = ParseOptions {
        preserve_parens: false,
        allow_return_outside_function: true,
        ..ParseOptions::default()
    };
    ngcast_js_text::check_nesting(code).map_err(|fault| Error::Syntax(fault.message))?;
    let parser = Parser::new(&allocator, code, SourceType::unambiguous().with_jsx(true))
        .with_options(options);
    let parsed = parser.parse();
    if let Some(fault) = parsed.diagnostics.iter().next() {
        return Err(Error::Syntax(fault.to_string()));
    }
    let mut finder =
        Finder { code, sites: Vec::new(), openings: FxHashSet::default(), error: None };
    finder.visit_program(&parsed.program);
    finder.error.map_or(Ok(finder.sites), Err)
}

fn parse_map(json: &str) -> Result<SourceMapParts<'static>, Error> {
    let map = SourceMap::from_json_string(json);
    let mut map =
        map.map_err(|error| Error::SourceMap(error.to_string()))?.into_owned().into_parts();
    map.tokens.sort_by_key(generated_position);
    Ok(map)
}

pub(crate) fn generated_position(token: &Token) -> (u32, u32) {
    (token.get_dst_line(), token.get_dst_col())
}

struct Finder<'c> {
    code: &'c str,
    sites: Vec<Site>,
    /// Where a statement that follows another begins with `$localize`.
    openings: FxHashSet<u32>,
    error: Option<Error>,
}

impl Finder<'_> {
    fn literal(&self, tagged: &TaggedTemplateExpression<'_>) -> Result<Literal, Error> {
        let written = || tagged.span.source_text(self.code).to_owned();
        let mut parts = Vec::new();
        for element in &tagged.quasi.quasis {
            match &element.value.cooked {
                Some(cooked) if !element.lone_surrogates => {
                    parts.push(Part { cooked: cooked.as_str(), raw: element.value.raw.as_str() });
                }
                _ => return Err(Error::BadEscape(written())),
            }
        }
        Ok(Literal {
            message: Message::parse(&parts).ok_or_else(|| Error::OpenBlock(written()))?,
            range: bytes(tagged.quasi.span),
            values: tagged.quasi.expressions.iter().map(|value| bytes(value.span())).collect(),
            opens_statement: self.openings.contains(&tagged.span.start),
        })
    }
}

impl<'a> Visit<'a> for Finder<'_> {
    fn visit_statements(&mut self, statements: &ArenaVec<'a, Statement<'a>>) {
        for statement in statements.iter().skip(1) {
            if statement.span().source_text(self.code).starts_with("$localize") {
                self.openings.insert(statement.span().start);
            }
        }
        walk::walk_statements(self, statements);
    }

    fn visit_tagged_template_expression(&mut self, tagged: &TaggedTemplateExpression<'a>) {
        if matches!(&tagged.tag, Expression::Identifier(tag) if tag.name == "$localize") {
            match self.literal(tagged) {
                Ok(literal) => {
                    self.sites.push(Site { range: bytes(tagged.span), literal: Some(literal) });
                }
                Err(error) => _ = self.error.get_or_insert(error),
            }
        }
        walk::walk_tagged_template_expression(self, tagged);
    }

    fn visit_identifier_reference(&mut self, identifier: &IdentifierReference<'a>) {
        if identifier.name == LOCALE_MARKER {
            self.sites.push(Site { range: bytes(identifier.span), literal: None });
        }
    }
}

fn bytes(span: Span) -> Range<usize> {
    span.start as usize..span.end as usize
}
