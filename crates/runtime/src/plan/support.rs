//! Finds what a template needs that the runtime does not have, so that it is an error and never
//! missing output.

use std::fmt::Display;

use ngcast_binding_syntax::{BinaryOp, Expr};
use ngcast_diagnostics::{Diagnostics, TextRange};
use ngcast_proto_view::{
    BlockKind, Element, ElementKind, Node, NodeKind, ReferenceTarget, Template, VariableKind,
};
use ngcast_schema::has_element;

use super::Environment;
use crate::{Fault, Regex, dom::tag_of, value::PROTOTYPE};

pub(super) fn check(
    template: &Template,
    environment: Environment<'_>,
    diagnostics: &mut Diagnostics,
) {
    let mut lacks = |what: &dyn Display, range: TextRange| {
        diagnostics.push(Fault::Unsupported(what.to_string()).diagnostic(range))
    };
    for node in &template.nodes {
        match &node.kind {
            NodeKind::Element(element) => {
                check_element(template, node, element, environment, &mut lacks)
            }
            NodeKind::Block(block)
                if matches!(block.kind, BlockKind::Defer(_) | BlockKind::Boundary) =>
            {
                lacks(&format_args!("`@{}`", block.kind.name()), node.range);
            }
            NodeKind::Icu(_) => lacks(&"an ICU message", node.range),
            _ => {}
        }
    }
    for (id, expr) in template.evaluated_exprs() {
        match expr {
            Expr::Pipe { name, name_range, .. } if !environment.pipes.contains_key(name) => {
                lacks(&format_args!("the pipe `{name}`"), *name_range);
            }
            Expr::Regex { body, flags } => {
                if let Err(error) = Regex::new(body, flags)
                    && let Fault::Unsupported(what) = error.fault()
                {
                    lacks(what, template.exprs.range(id));
                }
            }
            Expr::Object(properties) => {
                for property in properties.iter().filter(|property| property.key == PROTOTYPE) {
                    lacks(&format_args!("`{PROTOTYPE}`"), property.key_range);
                }
            }
            Expr::Binary { op: BinaryOp::Instanceof, .. } => {
                lacks(&"`instanceof`", template.exprs.range(id))
            }
            _ => {}
        }
    }
    for variable in &template.variables {
        if matches!(
            variable.kind,
            VariableKind::Reference { target: ReferenceTarget::Unresolved, .. }
        ) {
            lacks(&format_args!("a directive exported as `{}`", variable.value), variable.range);
        }
    }
    for (_, range) in template.styles.iter().chain(&template.style_urls) {
        lacks(&"a component's style sheet", *range);
    }
}

fn check_element(
    template: &Template,
    node: &Node,
    element: &Element,
    environment: Environment<'_>,
    lacks: &mut impl FnMut(&dyn Display, TextRange),
) {
    let binder = element.binder.map(|binder| &template[binder]);
    let has_directives = binder.is_some_and(|binder| binder.directives().next().is_some());
    let written = node.dom.and_then(|dom| template.dom.element(dom));
    // Only HTML elements are held to the schema, and in the classic dialect none are.
    let is_unknown = |written: &ngcast_dom::Element| {
        template.dialect.modern_markup
            && written.namespace.prefix().is_none()
            && !has_element(tag_of(written))
    };
    match (&element.kind, written) {
        (ElementKind::Plain, Some(written))
            if !has_directives && element.is_bindable && is_unknown(written) =>
        {
            lacks(&format_args!("a component for `<{}>`", written.name), written.name_range);
        }
        // A key with a value is reported as a binding that nothing takes.
        (ElementKind::ImpliedTemplate, _)
            if !has_directives && binder.is_none_or(|it| it.property_bindings.is_empty()) =>
        {
            let key = element.attributes.first();
            let name = key.map_or("", |key| &key.name);
            lacks(
                &format_args!("a directive for `*{name}`"),
                key.map_or(node.range, |key| key.range),
            );
        }
        _ => {}
    }
    if let Some(component) = binder.and_then(|binder| binder.component_directive)
        && environment.slots[component.index()].is_none()
    {
        lacks(&format_args!("a template for `{}`", template[component].name), node.range);
    }
}
