//! A DOM on one line, or the offsets of its errors. `tests/conformance/differential/markup.mjs`
//! prints Angular's tree the same way.

use ngcast_diagnostics::Diagnostics;
use ngcast_dom::{Dom, NodeId, NodeKind, ParseOptions, parse};

pub(crate) fn outline(source: &str, options: &ParseOptions) -> String {
    let mut diagnostics = Diagnostics::default();
    let dom = parse(source, options, &mut diagnostics);
    diagnostics.sort();
    let errors = diagnostics.iter().map(|error| format!("!{:?}", error.range.start()));
    let words: Vec<String> = errors.collect();
    let line = if words.is_empty() { nodes(&dom, dom.roots()) } else { words.join(" ") };
    line.trim_start().replace('\n', "\\n").replace('\r', "\\r")
}

fn nodes(dom: &Dom, ids: &[NodeId]) -> String {
    ids.iter().map(|&id| format!(" {}", node(dom, id))).collect()
}

fn node(dom: &Dom, id: NodeId) -> String {
    let head = match &dom[id].kind {
        NodeKind::Text(text) => return format!("«{}»", text.text),
        NodeKind::Comment => "comment".into(),
        NodeKind::Element(element) => {
            let attributes = dom
                .attributes(id)
                .iter()
                .map(|it| format!(" {}=«{}»", it.full_name(), it.value.text));
            format!("{}{}", element.full_name(), attributes.collect::<String>())
        }
        NodeKind::Block(block) => {
            let parameters =
                block.parameters.iter().map(|parameter| format!(" ‹{}›", parameter.text));
            format!("@{}{}", block.name, parameters.collect::<String>())
        }
        NodeKind::Let(declaration) => {
            format!("@let {} ‹{}›", declaration.name, declaration.value.text)
        }
        NodeKind::Icu(icu) => format!("icu ‹{}› {}", icu.switch_value.text, icu.kind),
        NodeKind::IcuCase(case) => format!("case {}", case.value),
    };
    format!("({head}{})", nodes(dom, dom.children(id)))
}
