//! The order in which steps meet elements. The walk keeps its own stack, so depth costs no call
//! stack.

use ngcast_dom::NodeKind;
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
    walk.open(root);
    walk.run_steps(0);
    walk.waiting.splice(0..0, last_child);
    while let Some(top) = walk.open.last_mut() {
        if let Some(&nodes) = top.element.content.get(top.visited) {
            top.visited += 1;
            if walk.open_written(nodes) {
                walk.run_steps(0);
            }
        } else if walk.waiting.len() > top.waiting_from
            && let Some(child) = walk.waiting.pop()
        {
            walk.open(child);
            walk.run_steps(0);
        } else {
            walk.open.truncate(walk.open.len() - 1);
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

// An element is large, so the steps work on it where it lies on the stack.
impl<'d> Walk<'_, 'd> {
    #[inline]
    fn open(&mut self, element: CompileElement<'d>) {
        self.open.push(Frame { element, visited: 0, waiting_from: 0 });
    }

    /// Opens the element for an entry of content, unless it is text or a comment.
    #[inline]
    fn open_written(&mut self, nodes: &'d [DomId]) -> bool {
        let dom = self.control.dom;
        let (Some(&first), Some(&last)) = (nodes.first(), nodes.last()) else { return false };
        let (origin, content) = match &dom[first].kind {
            NodeKind::Element(element) => {
                (Origin::Element(element, dom.attributes(first)), dom.children(first))
            }
            NodeKind::Block(block) => (Origin::Block(block, nodes), &[][..]),
            NodeKind::Let(declaration) => (Origin::Let(declaration), &[][..]),
            NodeKind::Icu(_) => (Origin::Icu, &[][..]),
            NodeKind::Text(_) | NodeKind::Comment | NodeKind::IcuCase(_) => return false,
        };
        self.open(CompileElement::new(
            origin,
            Some(first),
            dom[first].range.cover(dom[last].range),
        ));
        if let Some(top) = self.open.last_mut() {
            top.element.content.extend(content.chunks(1));
        }
        true
    }

    /// Runs the steps from `first` on, on the element that was opened last.
    fn run_steps(&mut self, first: usize) {
        let children_from = self.control.new_children.len();
        let mut wrote = Vec::new();
        if let [.., parent, current] = &mut self.open[..] {
            current.element.is_bindable = parent.element.has_bindable_content();
            if let (Some(_), Some(adder)) = (&self.trace, self.steps[..first].last()) {
                wrote.push(crate::trace::added_by(&**adder, &current.element, self.control));
            }
        }
        for (index, step) in self.steps.iter().enumerate().skip(first) {
            let Some((Frame { element, .. }, ancestors)) = self.open.split_last_mut() else {
                return;
            };
            let parent = ancestors.last().map(|frame| &frame.element);
            if self.trace.is_some() {
                wrote.push(crate::trace::run_step(&**step, parent, element, self.control));
            } else {
                step.process(parent, element, self.control);
            }
            if !self.control.new_parents.is_empty() {
                self.insert_parents(index + 1);
            }
        }
        let Some((current, ancestors)) = self.open.split_last_mut() else { return };
        if let Some(trace) = &mut self.trace {
            trace.record(&current.element, ancestors.len(), wrote, self.control);
        }
        current.waiting_from = self.waiting.len();
        if self.control.new_children.len() > children_from {
            self.waiting.extend(self.control.new_children.drain(children_from..).rev());
        }
    }

    fn insert_parents(&mut self, first_step: usize) {
        let current = self.open.pop();
        for parent in std::mem::take(&mut self.control.new_parents) {
            self.open(parent);
            self.run_steps(first_step);
        }
        self.open.extend(current);
    }
}
