//! The Ivy JavaScript of the template, in which each instruction selects what it was made from.

use ngcast_diagnostics::{Diagnostics, TextRange};
use ngcast_dom::NodeKind as DomKind;
use ngcast_ivy::{Code, Pool, TemplateOptions, emit_template};
use ngcast_proto_view::{ElementKind, Template, ViewId};
use rustc_hash::FxHashMap;

use crate::{
    pane::{Context, Pane},
    parts::{Key, PartId, Parts},
};

pub(crate) fn pane<'c>(context: &'c Context<'c>) -> Pane<'c> {
    let template = context.parts.template;
    let mut pane = Pane::new(context, "javascript", "Emitted JavaScript");
    if !template.dialect.modern_markup {
        pane.note("The classic dialect is not compiled to JavaScript.");
        return pane;
    }
    match emit(template) {
        Ok(code) => pane.code(link(&code, &context.parts).into_iter()),
        Err(refusals) => refusals.iter().for_each(|it| pane.note(&it.message)),
    }
    pane
}

/// The nested views' functions, and then the properties that the template adds to `ɵcmp`.
fn emit(template: &Template) -> Result<Code, Diagnostics> {
    let dom_only = template.component.has_scope() && template.component.matcher().is_none();
    let options = TemplateOptions { name: "App", dom_only, source: Some(0), ..Default::default() };
    let (mut pool, mut properties) = (Pool::new("i0", ""), Code::default());
    let mut refusals = Diagnostics::default();
    emit_template(template, &options, &mut pool, &mut properties, &mut refusals);
    if refusals.has_errors() {
        return Err(refusals);
    }
    let mut code = pool.take_statements();
    code.append(&properties);
    Ok(code)
}

/// Cuts the code where an instruction begins and where a line ends.
fn link<'a>(code: &'a Code, parts: &Parts<'_>) -> Vec<(&'a str, Option<PartId>)> {
    let origins = Origins::of(parts);
    let mut mappings = code.mappings().iter().peekable();
    let mut stretches = Vec::new();
    // Of the function being read: its number, and the stretch of its first line until that is
    // linked.
    let (mut function, mut title) = (0, None);
    let mut first_function_of = FxHashMap::default();
    let mut start = 0;
    for line in code.as_str().split_inclusive('\n') {
        let end = start + line.len();
        if line.starts_with("function ") || line.starts_with("template: ") {
            function += 1;
            title = line.ends_with("(rf, ctx) {\n").then_some(stretches.len());
        }
        let mut part = None;
        while let Some(mapping) = mappings.next_if(|it| it.generated < end) {
            stretches.push((&code.as_str()[start..mapping.generated], part));
            start = mapping.generated;
            // `<p *x>` is both an element and a template. The element's view is written first.
            let is_inner = *first_function_of.entry(mapping.range).or_insert(function) == function;
            part = origins.part(mapping.range, is_inner);
            if let Some(part) = part
                && let Some(title) = title.take()
            {
                stretches[title].1 = Some(parts.id(Key::View(creating_view(parts, part))));
            }
        }
        stretches.push((&code.as_str()[start..end], part));
        start = end;
    }
    stretches
}

/// The view whose function has the instructions of a part.
fn creating_view(parts: &Parts<'_>, mut part: PartId) -> ViewId {
    while part != 0 {
        if let Key::Node(node) = parts.list[part].key {
            return parts.template[node].view;
        }
        part = parts.list[part].parent;
    }
    ViewId::ROOT
}

/// The parts by the ranges that instructions are mapped to.
#[derive(Default)]
struct Origins {
    written: FxHashMap<TextRange, PartId>,
    implied: FxHashMap<TextRange, PartId>,
}

impl Origins {
    fn of(parts: &Parts<'_>) -> Self {
        let template = parts.template;
        let mut origins = Self::default();
        for (id, part) in parts.list.iter().enumerate() {
            let (dom, is_implied) = match part.key {
                Key::View(view) if part.range.is_empty() => {
                    origins.written.entry(template[view].range).or_insert(id);
                    continue;
                }
                Key::View(view) => (template[view].dom, false),
                Key::Node(node) => {
                    let kind = template.element(node).map(|it| &it.kind);
                    (template[node].dom, kind == Some(&ElementKind::ImpliedTemplate))
                }
                _ => (None, false),
            };
            let ranges = match dom.map(|dom| &template.dom[dom].kind) {
                Some(DomKind::Element(it)) => [Some(it.start_tag), it.end_tag],
                Some(DomKind::Block(it)) => [Some(it.start), None],
                _ => [None, None],
            };
            let table = if is_implied { &mut origins.implied } else { &mut origins.written };
            table.extend(ranges.into_iter().flatten().chain([part.range]).map(|range| (range, id)));
        }
        origins
    }

    fn part(&self, range: TextRange, is_inner: bool) -> Option<PartId> {
        let implied = if is_inner { None } else { self.implied.get(&range) };
        implied.or(self.written.get(&range)).copied()
    }
}
