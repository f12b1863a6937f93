//! A titled list of rows. Rows are indented, not nested, since browsers flatten deep markup.

use std::fmt::Display;

use ngcast_diagnostics::TextRange;
use ngcast_dom::write_text;

pub(crate) struct Pane {
    id: &'static str,
    title: &'static str,
    /// Markup to put under the title.
    pub(crate) controls: String,
    rows: String,
    ranges: Vec<TextRange>,
}

/// One line of a pane. `kind` is its CSS class, `label` a short name before its text.
pub(crate) struct Row<'a> {
    pub(crate) depth: usize,
    pub(crate) range: TextRange,
    pub(crate) kind: &'a str,
    pub(crate) label: &'a dyn Display,
    pub(crate) text: &'a dyn Display,
}

impl Pane {
    pub(crate) fn new(id: &'static str, title: &'static str) -> Self {
        Self { id, title, controls: String::new(), rows: String::new(), ranges: Vec::new() }
    }

    pub(crate) fn add(&mut self, Row { depth, range, kind, label, text }: Row<'_>) {
        let (from, to) = (u32::from(range.start()), u32::from(range.end()));
        self.rows += &format!(
            r#"<div class="{kind}" style="--depth:{depth}" data-from="{from}" data-to="{to}"><b>"#
        );
        write_text(&mut self.rows, &label.to_string());
        self.rows.push_str("</b> ");
        write_text(&mut self.rows, &text.to_string());
        self.rows.push_str("</div>\n");
        self.ranges.push(range);
    }

    pub(crate) fn ranges(&self) -> &[TextRange] {
        &self.ranges
    }

    pub(crate) fn write(&self, out: &mut String) {
        let Self { id, title, controls, rows, .. } = self;
        let rows = if rows.is_empty() { "<p>None.</p>" } else { rows };
        out.extend(["<section id=\"", id, "\"><h2>", title, "</h2>", controls]);
        out.extend(["<div class=\"rows\">\n", rows, "</div></section>\n"]);
    }
}
