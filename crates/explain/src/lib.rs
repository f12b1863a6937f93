//! One self-contained HTML page that explains a compilation.
//!
//! The source stands beside its views and binders, its injector tree, its records and what each step wrote. Every row
//! carries a source range, so pointing at a row or at the source highlights whatever else has that range.
//!
//! ```
//! use ngcast_compiler::{Compiler, Options};
//! use ngcast_diagnostics::Diagnostics;
//! use ngcast_proto_view::Component;
//!
//! let compiler = Compiler::new(Options::classic());
//! let (template, trace) = compiler.trace(&Component::default(), "<p>{{a + 1}}</p>", &mut Diagnostics::default());
//! let page = ngcast_explain::page("sum.html", &template, &trace);
//! assert!(page.contains("<title>sum.html</title>") && page.contains("member a"));
//! ```

mod injectors;
mod pane;
mod records;
mod steps;
mod views;

use ngcast_dom::write_text;
use ngcast_pipeline::Trace;
use ngcast_proto_view::Template;

use crate::pane::Pane;

const HEAD: &str = concat!(
    "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n",
    "<meta name=\"viewport\" content=\"width=device-width\">\n<style>\n",
    include_str!("page.css"),
    "</style>\n",
);
const FOOT: &str =
    concat!("</main>\n<script type=\"module\">\n", include_str!("page.js"), "</script>\n</html>\n");

/// The page for a template that compiled without errors, and for the trace of that compilation.
pub fn page(title: &str, template: &Template, trace: &Trace) -> String {
    let panes = [
        views::pane(template),
        records::pane(template),
        injectors::pane(template),
        steps::pane(trace),
    ];
    let mut escaped_title = String::new();
    write_text(&mut escaped_title, title);
    let mut out = format!(
        "{HEAD}<title>{escaped_title}</title>\n<main>\n<section id=\"source\"><h2>{escaped_title}</h2>"
    );
    write_source(&mut out, template.dom.source(), &panes);
    out.push_str("</section>\n");
    panes.iter().for_each(|pane| pane.write(&mut out));
    out + FOOT
}

/// Cuts the source wherever a row's range starts or ends, so that each range is a run of whole spans.
fn write_source(out: &mut String, source: &str, panes: &[Pane]) {
    let edges = panes
        .iter()
        .flat_map(Pane::ranges)
        .flat_map(|range| [range.start().into(), range.end().into()]);
    let mut cuts: Vec<usize> =
        edges.chain([0, source.len()]).filter(|&at| source.is_char_boundary(at)).collect();
    cuts.sort_unstable();
    cuts.dedup();
    out.push_str("<pre class=\"rows\">");
    for &[from, to] in cuts.array_windows() {
        out.push_str(&format!("<span data-from=\"{from}\" data-to=\"{to}\">"));
        write_text(out, &source[from..to]);
        out.push_str("</span>");
    }
    out.push_str("</pre>");
}
