//! The order in which steps meet elements. The walk keeps its own stack, so depth costs no call stack.

use ngcast_dom::{Dom, NodeKind};
use ngcast_proto_view::DomId;

use crate::{CompileControl, CompileElement, CompileStep, Origin, Trace};

/// Runs `steps` on `root` and all below it, and then on `last_child`.
pub(crate) fn walk<'d>(
    steps: &[Box<dyn CompileStep>],
    root: CompileElement<'d>,
    last_child: Option<CompileElement<'d>>,
    control: &mut CompileControl<'d>,
    trace: Option<&mut Trace>,
) {
    let mut walk = Walk { steps, open: Vec::with_capacity(8), waiting: Vec::new(), control, trace };
    walk.enter(root, 0);
    walk.waiting.splice(0..0, last_child);
    while let Some(top) = walk.open.last_mut() {
        if let Some(&nodes) = top.element.content.get(top.visited) {
            top.visited += 1;
            if let Some(child) = element_for(walk.control.dom, nodes) {
                walk.enter(child, 0);
            }
        } else if walk.waiting.len() > top.waiting_from
            && let Some(child) = walk.waiting.pop()
        {
            walk.enter(child, 0);
        } else {
            walk.open.pop();
        }
    }
}

struct Walk<'a, 'd> {
    steps: &'a [Box<dyn CompileStep>],
    /// The current element, below its ancestors.
    open: Vec<Frame<'d>>,
    /// The children that steps added to the open elements, the next one last.
    waiting: Vec<CompileElement<'d>>,
    control: &'a mut CompileControl<'d>,
    trace: Option<&'a mut Trace>,
}

struct Frame<'d> {
    element: CompileElement<'d>,
    visited: usize,
    waiting_from: usize,
}

impl<'d> Walk<'_, 'd> {
    /// Runs the steps from `first_step` on, and leaves the element open.
    fn enter(&mut self, mut element: CompileElement<'d>, first_step: usize) {
        element.is_bindable = self.open.last().is_none_or(|parent| parent.element.has_bindable_content());
        let children_from = self.control.new_children.len();
        let mut wrote = Vec::new();
        for (index, step) in self.steps.iter().enumerate().skip(first_step) {
            let parent = self.open.last().map(|frame| &frame.element);
            if self.trace.is_some() {
                wrote.push(crate::trace::run_step(&**step, parent, &mut element, self.control));
            } else {
                step.process(parent, &mut element, self.control);
            }
            if !self.control.new_parents.is_empty() {
                for parent in std::mem::take(&mut self.control.new_parents) {
                    self.enter(parent, index + 1);
                }
            }
        }
        if let Some(trace) = &mut self.trace {
            trace.record(&element, self.open.len(), wrote, self.control);
        }
        let waiting_from = self.waiting.len();
        if self.control.new_children.len() > children_from {
            self.waiting.extend(self.control.new_children.drain(children_from..).rev());
        }
        self.open.push(Frame { element, visited: 0, waiting_from });
    }
}

/// The element for an entry of content, unless it is text or a comment.
#[inline]
fn element_for<'d>(dom: &'d Dom, nodes: &'d [DomId]) -> Option<CompileElement<'d>> {
    let (&first, &last) = (nodes.first()?, nodes.last()?);
    let origin = match &dom[first].kind {
        NodeKind::Element(element) => Origin::Element(element, dom.attributes(first)),
        NodeKind::Block(block) => Origin::Block(block, nodes),
        NodeKind::Let(declaration) => Origin::Let(declaration),
        NodeKind::Icu(_) => Origin::Icu,
        NodeKind::Text(_) | NodeKind::Comment | NodeKind::IcuCase(_) => return None,
    };
    let mut element = CompileElement::new(origin, Some(first), dom[first].range.cover(dom[last].range));
    if let Origin::Element(..) = origin {
        element.content.extend(dom.children(first).chunks(1));
    }
    Some(element)
}
