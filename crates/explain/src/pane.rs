//! A titled list of rows. Rows are indented, not nested, since browsers flatten deep markup.

use std::fmt::Write;

use ngcast_diagnostics::Lines;
use ngcast_dom::write_text;

use crate::parts::{PartId, Parts};

/// What every pane needs to write a row.
pub(crate) struct Context<'t> {
    pub(crate) parts: Parts<'t>,
    pub(crate) lines: Lines,
}

pub(crate) struct Pane<'c> {
    context: &'c Context<'c>,
    id: &'static str,
    title: &'c str,
    /// Markup to put under the title.
    pub(crate) controls: String,
    rows: String,
}

impl<'c> Pane<'c> {
    pub(crate) fn new(context: &'c Context<'c>, id: &'static str, title: &'c str) -> Self {
        Self { context, id, title, controls: String::new(), rows: String::new() }
    }

    /// Adds a row about `part`, with that part's line in its margin. `kind` is its CSS class, and
    /// `label` a short name before its text.
    pub(crate) fn row(&mut self, depth: usize, part: PartId, kind: &str, label: &str, text: &str) {
        let start = self.context.parts.list[part].range.start();
        let line = self.context.lines.position(start.into()).0 + 1;
        let _ = write!(
            self.rows,
            r#"<div class="{kind}" style="--depth:{depth}" data-part="{part}" data-line="{line}"><b>"#
        );
        write_text(&mut self.rows, label);
        self.rows.push_str("</b>");
        if !text.is_empty() {
            self.rows.push(' ');
            write_text(&mut self.rows, text);
        }
        self.rows.push_str("</div>\n");
    }

    /// Adds code line by line, cut into stretches that each may belong to a part.
    pub(crate) fn code<'a>(&mut self, stretches: impl Iterator<Item = (&'a str, Option<PartId>)>) {
        let (mut line, mut is_open) = (0, false);
        for (stretch, part) in stretches {
            for piece in stretch.split_inclusive('\n') {
                if !is_open {
                    line += 1;
                    let _ = write!(self.rows, r#"<div class="line" data-line="{line}">"#);
                }
                // Indentation and line ends select nothing, so a pointer can cross them.
                let (indent, rest) = piece.split_at(piece.len() - piece.trim_start().len());
                let (text, end) = rest.split_at(rest.trim_end().len());
                self.rows.push_str(indent);
                match part {
                    Some(part) if !text.is_empty() => {
                        let _ = write!(self.rows, r#"<span data-part="{part}">"#);
                        write_text(&mut self.rows, text);
                        self.rows.push_str("</span>");
                    }
                    _ => write_text(&mut self.rows, text),
                }
                self.rows.push_str(end);
                is_open = !piece.ends_with('\n');
                if !is_open {
                    self.rows.push_str("</div>");
                }
            }
        }
        if is_open {
            self.rows.push_str("</div>");
        }
    }

    /// Adds a sentence in place of rows.
    pub(crate) fn note(&mut self, text: &str) {
        self.rows.push_str("<p>");
        write_text(&mut self.rows, text);
        self.rows.push_str("</p>");
    }

    pub(crate) fn write(&self, out: &mut String) {
        let Self { id, controls, .. } = self;
        let rows =
            if self.rows.is_empty() && *id != "source" { "<p>None.</p>" } else { &self.rows };
        let _ = write!(out, r#"<section id="{id}"><h2 id="{id}-title">"#);
        write_text(out, self.title);
        let _ = writeln!(
            out,
            r#"</h2>{controls}<div class="rows" role="group" aria-labelledby="{id}-title" tabindex="0">{rows}</div></section>"#
        );
    }
}
