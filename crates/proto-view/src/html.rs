//! A view's own HTML: the mould as the steps left it.

use std::ops::Range;

use ngcast_dom::{write_end_tag, write_node, write_start_tag, write_text};

use crate::{Element, NodeId, NodeKind, Template, ViewId, ViewKind};

const MARK: &str = "ng-binding";

impl Template {
    /// The outer HTML of a view's root. Each bound element has the class `ng-binding`, each bound
    /// text is one space, nested views are left out, and a block, `@let` or ICU is a comment.
    pub fn html(&self, view: ViewId) -> String {
        let view = &self[view];
        let mut out = String::new();
        if view.kind == ViewKind::Implied {
            self.write_nodes(&view.children, &mut out);
        } else {
            let is_bound =
                view.element_binders.first().is_some_and(|&binder| self[binder].element.is_none());
            write_start_tag(
                &mut out,
                self.dialect.template_tag,
                is_bound.then_some(("class", MARK)),
            );
            self.write_nodes(&view.children, &mut out);
            write_end_tag(&mut out, self.dialect.template_tag);
        }
        out
    }

    fn write_nodes(&self, nodes: &[NodeId], out: &mut String) {
        for &id in nodes {
            match (&self[id].kind, self[id].dom) {
                (NodeKind::Element(element), _) => self.write_element(id, element, out),
                (NodeKind::Text(text), _) if text.interpolation.is_some() => out.push(' '),
                (NodeKind::Text(text), _) => write_text(out, &text.value),
                (NodeKind::Comment, Some(dom)) => write_node(out, &self.dom, dom),
                (NodeKind::Comment, None) => {}
                (NodeKind::Block(block), _) => out.extend(["<!--@", block.kind.name(), "-->"]),
                (NodeKind::Let(_), _) => out.push_str("<!--@let-->"),
                (NodeKind::Icu(_), _) => out.push_str("<!--ICU-->"),
            }
        }
    }

    fn write_element(&self, id: NodeId, element: &Element, out: &mut String) {
        let tag = self.tag(Some(id));
        let written = self.written_as(id);
        self.write_marked_start_tag(id, element, out);
        if tag == "style" && self.dialect.keeps_inert_nodes {
            out.extend(
                element
                    .children
                    .iter()
                    .filter_map(|&child| self.dom.source().get(Range::from(self[child].range))),
            );
        } else {
            self.write_nodes(&element.children, out);
        }
        if !written.and_then(|dom| self.dom.element(dom)).is_some_and(|written| written.is_void) {
            write_end_tag(out, tag);
        }
    }

    fn write_marked_start_tag(&self, id: NodeId, element: &Element, out: &mut String) {
        let mut attributes: Vec<(&str, &str)> = match self.written_as(id) {
            Some(dom) => {
                self.dom.attributes(dom).iter().map(|it| (&*it.name, &*it.value.text)).collect()
            }
            None => element.attributes.iter().map(|it| (&*it.name, &*it.value)).collect(),
        };
        let classes;
        if element.binder.is_some() {
            match attributes.iter_mut().find(|(name, _)| *name == "class") {
                Some((_, value)) => {
                    classes =
                        value.split_ascii_whitespace().chain([MARK]).collect::<Vec<_>>().join(" ");
                    *value = &classes;
                }
                None => attributes.push(("class", MARK)),
            }
        }
        write_start_tag(out, self.tag(Some(id)), attributes);
    }
}
