//! One self-contained HTML page that explains a compilation.
//!
//! The source stands beside its views and binders, its injector tree, its records, its JavaScript
//! and what each step wrote. Pointing at a part of the template in any pane marks it in all others.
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
mod javascript;
mod pane;
mod parts;
mod records;
mod source;
mod steps;
mod views;

use ngcast_diagnostics::Lines;
use ngcast_dom::write_text;
use ngcast_pipeline::Trace;
use ngcast_proto_view::Template;

use crate::{pane::Context, parts::Parts};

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
    let context = Context { parts: Parts::of(template), lines: Lines::new(template.dom.source()) };
    let mut out = format!("{HEAD}<title>");
    write_text(&mut out, title);
    out.extend(["</title>\n", include_str!("legend.html")]);

    let parents: Vec<_> = context.parts.list.iter().map(|part| part.parent.to_string()).collect();
    out += &format!("<main data-parents=\"{}\">\n", parents.join(" "));
    source::pane(&context, title).write(&mut out);
    out.push_str("<nav aria-label=\"Pane to show\"></nav>\n");
    views::pane(&context).write(&mut out);
    injectors::pane(&context).write(&mut out);
    steps::pane(&context, trace).write(&mut out);
    records::pane(&context).write(&mut out);
    javascript::pane(&context).write(&mut out);
    out + FOOT
}
