//! Which of an element's DOM children its view holds, and which blocks belong together.

use ngcast_diagnostics::{SmolStr, is_js_space};
use ngcast_dom::{Attribute, Dom, Element, Namespace, NodeKind};
use ngcast_pipeline::{CompileControl, CompileElement};
use ngcast_proto_view::DomId;
use ngcast_schema::{is_resolvable_url, is_script};

use crate::blocks;

/// Rewrites `current.content`, whose entries are still the DOM children of its node, one by one.
pub(crate) fn arrange<'d>(current: &mut CompileElement<'d>, control: &mut CompileControl<'d>) {
    if current.content.is_empty() || control.dialect().keeps_inert_nodes {
        return;
    }
    let dom = control.dom;
    let mut rest = current.dom.map_or(dom.roots(), |id| dom.children(id));
    let is_bindable = current.has_bindable_content();
    current.content.clear();
    while let Some(&first) = rest.first() {
        let (kept, used) = match &dom[first].kind {
            NodeKind::Block(block) => {
                connected_length(dom, rest, blocks::connected_names(&block.name))
            }
            NodeKind::Icu(_) => (usize::from(is_bindable), 1),
            _ => match inert_kind(first, is_bindable, control) {
                Some(inert) => {
                    collect(inert, first, is_bindable, control);
                    (0, 1)
                }
                None => (1, 1),
            },
        };
        if kept > 0 {
            current.content.push(&rest[..kept]);
        }
        rest = &rest[used..];
    }
}

/// Whether a view of these nodes would show nothing.
pub(crate) fn is_blank(nodes: &[DomId], is_bindable: bool, control: &CompileControl<'_>) -> bool {
    let is_inert = |id| inert_kind(id, is_bindable, control).is_some();
    nodes.iter().all(|&id| is_blank_node(control.dom, id) || is_inert(id))
}

/// Whether it may stand between blocks that belong together.
pub(crate) fn is_filler(dom: &Dom, id: DomId) -> bool {
    is_blank_node(dom, id) && !dom.has_kept_ngsp(id)
}

/// Whether it is a comment or whitespace.
fn is_blank_node(dom: &Dom, id: DomId) -> bool {
    match &dom[id].kind {
        NodeKind::Comment => true,
        NodeKind::Text(text) => text.text.chars().all(is_js_space),
        _ => false,
    }
}

/// How many of `siblings` belong to the block that is the first of them, and how many it uses up.
/// For `@if {} <!-- --> @else {} <!-- --> <p>` that is 3 and 4: Angular drops the blanks and
/// comments after a group too.
fn connected_length(dom: &Dom, siblings: &[DomId], connected: &[&str]) -> (usize, usize) {
    let (mut kept, mut used) = (1, 1);
    while !connected.is_empty()
        && let Some(&next) = siblings.get(used)
    {
        if matches!(&dom[next].kind, NodeKind::Block(block) if connected.contains(&block.name.as_str()))
        {
            kept = used + 1;
        } else if !is_filler(dom, next) {
            break;
        }
        used += 1;
    }
    (kept, used)
}

/// A node that no view holds.
enum Inert<'d> {
    Dropped,
    Style,
    StyleUrl(&'d SmolStr),
}

#[inline]
fn inert_kind<'d>(id: DomId, is_bindable: bool, control: &CompileControl<'d>) -> Option<Inert<'d>> {
    let (dom, capabilities) = (control.dom, control.capabilities);
    let element @ Element { name, namespace, .. } = match &dom[id].kind {
        NodeKind::Comment => return Some(Inert::Dropped),
        NodeKind::Element(element) => element,
        _ => return None,
    };
    let is_html = |tag: &str| name.eq_ignore_ascii_case(tag) && *namespace == Namespace::Html;
    let hoists_svg_styles = capabilities.namespaced_sinks() && !capabilities.svg_link_sinks();
    if is_script(namespace.prefix(), name, capabilities) {
        Some(Inert::Dropped)
    } else if is_html("style") || (hoists_svg_styles && element.full_name() == ":svg:style") {
        Some(Inert::Style)
    } else if is_html("link")
        && last_value(dom.attributes(id), "rel").is_some_and(|rel| rel == "stylesheet")
    {
        let url = last_value(dom.attributes(id), "href").filter(|url| is_resolvable_url(url));
        url.map(Inert::StyleUrl).or((!is_bindable).then_some(Inert::Dropped))
    } else {
        None
    }
}

fn collect(inert: Inert<'_>, id: DomId, is_bindable: bool, control: &mut CompileControl<'_>) {
    let (dom, template) = (control.dom, &mut control.template);
    match (inert, dom.children(id)) {
        _ if !is_bindable => {}
        (Inert::StyleUrl(url), _) => template.style_urls.push((url.clone(), dom[id].range)),
        (Inert::Style, &[only]) => {
            if let NodeKind::Text(text) = &dom[only].kind {
                template.styles.push((text.text.clone(), dom[id].range));
            }
        }
        _ => {}
    }
}

/// The value of the last attribute of this name, in any case.
pub(crate) fn last_value<'d>(attributes: &'d [Attribute], name: &str) -> Option<&'d SmolStr> {
    attributes
        .iter()
        .rfind(|attribute| attribute.name.eq_ignore_ascii_case(name))
        .map(|found| &found.value.text)
}
