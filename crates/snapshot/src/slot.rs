//! Which node of a template has its name at a position.

use ngcast_binding_syntax::{Expr, Literal, PropertyKind};
use ngcast_diagnostics::{TextRange, TextSize, offset};
use ngcast_dom::NodeKind;
use ngcast_proto_view::{DomId, Template};

/// The node whose name is at a position.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[allow(missing_docs, reason = "each variant's example says it")]
pub enum Slot {
    /// `{{ us`
    Name,
    /// `{{ user.na`
    Member,
    /// `[size]="'sm`, or `size="sm`.
    String,
    /// `[options]="{ ex`
    Key { is_shorthand: bool },
    /// `{{ born | da`
    Pipe,
    /// `<app-`
    Tag(DomId),
    /// `<input [va`
    Attribute { element: DomId, has_value: bool },
    /// `@fo`
    Block,
}

impl Slot {
    /// The name that touches an offset, and where it is. With `takes_holes`, a missing expression
    /// counts as an empty name.
    pub fn at(model: &Template, at: TextSize, takes_holes: bool) -> Option<(Self, TextRange)> {
        in_expression(model, at, takes_holes).or_else(|| in_markup(model, at))
    }
}

fn in_expression(model: &Template, at: TextSize, takes_holes: bool) -> Option<(Slot, TextRange)> {
    let mut found = Vec::new();
    for (id, expr) in model.exprs.iter() {
        let range = model.exprs.range(id);
        match expr {
            Expr::Name(_) | Expr::This => found.push((Slot::Name, range)),
            Expr::Literal(Literal::String(_)) if range.start() < at && at < range.end() => {
                let quote = TextSize::of('"');
                found.push((
                    Slot::String,
                    TextRange::new(range.start() + quote, range.end() - quote),
                ));
            }
            Expr::Literal(Literal::Bool(_) | Literal::Null | Literal::Undefined) => {
                found.push((Slot::Name, range));
            }
            Expr::Member { name_range, .. } => found.push((Slot::Member, *name_range)),
            Expr::Pipe { name_range, .. } => found.push((Slot::Pipe, *name_range)),
            Expr::Object(properties) => {
                for property in properties.iter().filter(|it| it.kind != PropertyKind::Spread) {
                    let is_shorthand = property.kind == PropertyKind::Shorthand;
                    if !model
                        .dom
                        .source()
                        .get(property.key_range.start().into()..)
                        .unwrap_or_default()
                        .starts_with(['\'', '"'])
                    {
                        found.push((Slot::Key { is_shorthand }, property.key_range));
                    }
                }
            }
            Expr::Empty if takes_holes && range.contains_inclusive(at) => {
                found.push((Slot::Name, TextRange::empty(at)));
            }
            _ => {}
        }
    }
    // Parents come last, so a shorthand key wins over the name that is its value.
    found.into_iter().rfind(|(_, range)| range.contains_inclusive(at))
}

fn in_markup(model: &Template, at: TextSize) -> Option<(Slot, TextRange)> {
    let dom = &model.dom;
    for id in dom.ids().filter(|&id| dom[id].range.contains_inclusive(at)) {
        match &dom[id].kind {
            NodeKind::Element(element) if element.start_tag.contains_inclusive(at) => {
                if element.name_range.contains_inclusive(at) {
                    return Some((Slot::Tag(id), element.name_range));
                }
                for attribute in dom.attributes(id) {
                    let (has_value, value) =
                        (attribute.has_value, attribute.value.as_mapped().range());
                    if attribute.name_range.contains_inclusive(at) {
                        return Some((
                            Slot::Attribute { element: id, has_value },
                            attribute.name_range,
                        ));
                    }
                    let is_text = !attribute.name.starts_with(['[', '(', '*', '#'])
                        && !attribute.value.text.contains("{{");
                    if has_value && is_text && value.contains_inclusive(at) {
                        return Some((Slot::String, value));
                    }
                }
                if element.start_tag.start() < at && at < element.start_tag.end() {
                    return None;
                }
            }
            NodeKind::Comment if dom[id].range.start() < at && at < dom[id].range.end() => {
                return None;
            }
            _ => {}
        }
    }
    block_name(dom.source(), at.into()).map(|name| (Slot::Block, name))
}

/// The word after the `@` before an offset. The one in `name@example.com` opens no block.
fn block_name(text: &str, at: usize) -> Option<TextRange> {
    let (before, after) = text.split_at_checked(at)?;
    let is_letter = |it: char| it.is_ascii_alphabetic();
    let start = before.trim_end_matches(is_letter).len();
    if before[..start].strip_suffix('@')?.ends_with(char::is_alphanumeric) {
        return None;
    }
    let end = text.len() - after.trim_start_matches(is_letter).len();
    Some(TextRange::new(offset(start), offset(end)))
}
