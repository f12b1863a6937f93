//! Writes a file in one locale.

use std::{borrow::Cow, ops::Range};

use ngcast_diagnostics::Lines;
use ngcast_js_text::Code;
use oxc_sourcemap::{SourceMap, SourceMapParts, Token};
use rustc_hash::FxHashMap;
use serde::Deserialize;

use crate::{
    Message, Script,
    script::{Literal, generated_position},
};

/// What a file is translated into.
#[derive(Debug, Clone, Default, Deserialize)]
pub struct Locale {
    /// By message id. `None` for the locale of the sources, in which no translation is missing.
    pub translations: Option<FxHashMap<String, Translation>>,
    /// The JavaScript that replaces the [`LOCALE_MARKER`](crate::LOCALE_MARKER).
    pub expression: String,
}

/// A message in another language.
#[derive(Debug, Clone, Default, PartialEq, Eq, Deserialize)]
pub struct Translation {
    /// The text around the placeholders: one more than there are of those.
    pub parts: Vec<String>,
    /// Names of the message's placeholders, in any order and any number of times.
    pub placeholders: Vec<String>,
}

/// A file in one locale.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Inlined<'s> {
    /// The JavaScript, with a plain literal for each message.
    pub code: String,
    /// Its source map, as JSON, if the script has one.
    pub map: Option<String>,
    /// The messages that kept their source text.
    pub problems: Vec<Problem<'s>>,
}

/// Why a message was not translated.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum Problem<'s> {
    /// The locale has no translation under any of its ids.
    #[error("No translation found for \"{}\" (\"{}\").", .0.id, .0.text())]
    Missing(&'s Message),
    /// The translation names a placeholder that the message lacks.
    #[error(
        "The translation of \"{}\" (\"{}\") has the placeholder {name}, which the message lacks.",
        .message.id, .message.text()
    )]
    UnknownPlaceholder {
        /// The message.
        message: &'s Message,
        /// The placeholder.
        name: String,
    },
}

impl Script {
    /// The file with each message in the words of `locale`.
    pub fn inline(&self, locale: &Locale) -> Inlined<'_> {
        let mut writer = Writer {
            script: self,
            locale,
            code: Code::with_capacity(self.code.len()),
            moves: Vec::new(),
            problems: Vec::new(),
        };
        writer.write(0..self.code.len());
        let map = self.map.as_ref().map(|map| writer.moved_map(map));
        Inlined { code: writer.code.into_string(), map, problems: writer.problems }
    }
}

struct Writer<'s, 'l> {
    script: &'s Script,
    locale: &'l Locale,
    code: Code,
    /// Bytes of the script, and where they begin in `code`.
    moves: Vec<(Range<usize>, usize)>,
    problems: Vec<Problem<'s>>,
}

impl<'s> Writer<'s, '_> {
    /// Writes a range of the script, which is all of it or one value of a message.
    fn write(&mut self, Range { mut start, end }: Range<usize>) {
        let sites = &self.script.sites;
        let site_from = |at| sites.get(sites.partition_point(|site| site.range.start < at));
        while let Some(site) = site_from(start).filter(|site| site.range.start < end) {
            self.copy(start..site.range.start);
            // The replacement leads to wherever the first character of the site led.
            self.moves.push((site.range.start..site.range.start + 1, self.code.len()));
            match &site.literal {
                Some(literal) => self.write_message(literal),
                None => _ = self.code.push(&self.locale.expression),
            }
            start = site.range.end;
        }
        self.copy(start..end);
    }

    fn copy(&mut self, range: Range<usize>) {
        self.moves.push((range.clone(), self.code.len()));
        self.code.push(&self.script.code[range]);
    }

    fn write_message(&mut self, literal: &'s Literal) {
        let message = &literal.message;
        let in_source_order = || (&message.parts, (0..literal.values.len()).collect());
        let (parts, values) = match translate(message, self.locale) {
            Ok(translated) => translated.unwrap_or_else(in_source_order),
            Err(problem) => {
                self.problems.push(problem);
                in_source_order()
            }
        };
        // A backtick at the start of a line would call the end of the line before.
        if literal.opens_statement {
            self.code.push(";");
        }
        if let ([text], []) = (&parts[..], &values[..]) {
            self.code.string(text);
            return;
        }
        self.code.push("`");
        for (index, part) in parts.iter().enumerate() {
            self.code.template_part(part);
            if let Some(&value) = values.get(index) {
                self.code.push("${");
                self.write(literal.values[value].clone());
                self.code.push("}");
            }
        }
        self.code.push("`");
    }

    fn moved_map(&self, map: &SourceMapParts<'_>) -> String {
        let (old_lines, new_lines) = (&self.script.lines, Lines::new(self.code.as_str()));
        let tokens_before = |at| map.tokens.partition_point(|token| generated_position(token) < at);
        let mut tokens = Vec::with_capacity(map.tokens.len());
        for (range, new_start) in &self.moves {
            let (from, to) = (old_lines.position(range.start), new_lines.position(*new_start));
            let end = tokens_before(old_lines.position(range.end));
            let within = &map.tokens[tokens_before(from)..end];
            tokens.extend(within.iter().map(|token| moved(token, from, to)));
        }
        let parts = SourceMapParts {
            file: map.file.as_deref().map(Cow::Borrowed),
            names: map.names.iter().map(|name| Cow::Borrowed(&**name)).collect(),
            source_root: map.source_root.as_deref().map(Cow::Borrowed),
            sources: map.sources.iter().map(|source| Cow::Borrowed(&**source)).collect(),
            source_contents: (map.source_contents.iter())
                .map(|content| content.as_deref().map(Cow::Borrowed))
                .collect(),
            tokens: tokens.into(),
            token_chunks: None,
            x_google_ignore_list: map.x_google_ignore_list.clone(),
            debug_id: map.debug_id.as_deref().map(Cow::Borrowed),
        };
        SourceMap::from_parts(parts).to_json_string()
    }
}

/// The translated parts, and the index of the value that follows each.
type Translated<'l> = (&'l Vec<String>, Vec<usize>);

/// `None` in the locale of the sources.
fn translate<'s, 'l>(
    message: &'s Message,
    locale: &'l Locale,
) -> Result<Option<Translated<'l>>, Problem<'s>> {
    let Some(translations) = &locale.translations else { return Ok(None) };
    let mut ids = std::iter::once(&message.id).chain(&message.legacy_ids);
    let translation = ids.find_map(|id| translations.get(id)).ok_or(Problem::Missing(message))?;
    let mut values = Vec::new();
    for name in &translation.placeholders {
        // Of several placeholders with one name, Angular takes the last.
        let index = message.placeholders.iter().rposition(|own| own.name == *name);
        let unknown = || Problem::UnknownPlaceholder { message, name: name.clone() };
        values.push(index.ok_or_else(unknown)?);
    }
    Ok(Some((&translation.parts, values)))
}

/// A token of code that began at `from` and now begins at `to`, each a line and a column.
fn moved(token: &Token, from: (u32, u32), to: (u32, u32)) -> Token {
    let (line, column) = generated_position(token);
    let column = if line == from.0 { (column - from.1).saturating_add(to.1) } else { column };
    Token::new(
        line - from.0 + to.0,
        column,
        token.get_src_line(),
        token.get_src_col(),
        token.get_source_id(),
        token.get_name_id(),
    )
}
