//! Turns each ProtoView's nodes into pieces: runs of static HTML, with holes for what is bound.

use ngcast_diagnostics::Diagnostics;
use ngcast_dom::{write_end_tag, write_text};
use ngcast_proto_view::{
    BinderId, Element, ElementKind, Memento, NodeId, NodeKind, Template, Text, ViewId,
};
use rustc_hash::FxHashMap;

use super::{ContentSlots, ElementPlan, Environment, Piece, PlacedDirective, ViewPlan};
use crate::{
    Fault,
    dom::{Markup, Sink, Target, holds_code},
};

/// The plan of each view, and the cell of each `@let`.
pub(super) fn build(
    template: &Template,
    environment: Environment<'_>,
    diagnostics: &mut Diagnostics,
) -> (Vec<ViewPlan>, Vec<usize>) {
    let mut builder = Builder {
        template,
        environment,
        diagnostics,
        own_slots: ContentSlots::of(template),
        views: template.views.iter().map(|_| ViewPlan::default()).collect(),
        let_cells: vec![0; template.variables.len()],
        text_cells: FxHashMap::default(),
        view: ViewId::ROOT,
    };
    template.view_ids().for_each(|view| builder.view(view));
    (builder.views, builder.let_cells)
}

struct Builder<'a> {
    template: &'a Template,
    environment: Environment<'a>,
    diagnostics: &'a mut Diagnostics,
    own_slots: ContentSlots,
    views: Vec<ViewPlan>,
    let_cells: Vec<usize>,
    text_cells: FxHashMap<NodeId, usize>,
    view: ViewId,
}

/// What a node needs to know of the elements around it.
#[derive(Clone, Copy, Default)]
struct Around {
    injector: Option<BinderId>,
    is_code: bool,
}

impl Builder<'_> {
    fn plan(&mut self) -> &mut ViewPlan {
        &mut self.views[self.view.index()]
    }

    fn view(&mut self, view: ViewId) {
        let (template, proto) = (self.template, &self.template[view]);
        self.view = view;
        for binder in proto.element_binders.iter().map(|&binder| &template[binder]) {
            let start_tag = binder
                .element
                .and_then(|node| template.dom.element(template[node].dom?))
                .map(|it| it.start_tag);
            let range = start_tag.unwrap_or(proto.range);
            let placed = binder.directives().enumerate().map(|(place, id)| PlacedDirective {
                id,
                element: binder.index,
                place,
                range,
            });
            self.plan().directives.extend(placed);
            self.plan()
                .elements
                .push(ElementPlan { node: binder.element, ..ElementPlan::default() });
        }
        for (cell, &memento) in proto.proto_change_detector.mementos.iter().enumerate() {
            let sink = self.memento(cell, memento);
            self.plan().sinks.push(sink);
        }
        let ViewPlan { elements, sinks, .. } = self.plan();
        for element in elements {
            // Of two bindings to all classes, or to all styles, Angular compiles only the last.
            for whole in [Target::Classes, Target::Styles] {
                let last = element
                    .layers
                    .iter()
                    .rfind(|(_, target)| *target == whole)
                    .map(|&(cell, _)| cell);
                element.layers.retain(|(cell, target)| *target != whole || Some(*cell) == last);
            }
            element.layers.sort_by_key(|&(cell, _)| sinks[cell].as_ref().map(|sink| sink.rank));
        }
        self.plan().pieces = self.nodes(&proto.children, Around::default());
    }

    fn memento(&mut self, cell: usize, memento: Memento) -> Option<Sink> {
        let template = self.template;
        match memento {
            Memento::Text { node, .. } => drop(self.text_cells.insert(node, cell)),
            Memento::Let(node) => {
                if let NodeKind::Let(declaration) = template[node].kind {
                    self.let_cells[declaration.variable.index()] = cell;
                }
            }
            Memento::Element { binder, property } => {
                let (binder, binding) =
                    (&template[binder], &template[binder].property_bindings[property as usize]);
                match Sink::of_binding(template, binder.element, binding) {
                    Ok(sink) => {
                        self.plan().elements[binder.index as usize]
                            .layers
                            .push((cell, sink.target.clone()));
                        return Some(sink);
                    }
                    Err(error) => self.diagnostics.push(error.fault().diagnostic(binding.range)),
                }
            }
            _ => {}
        }
        None
    }

    fn nodes(&mut self, nodes: &[NodeId], around: Around) -> Vec<Piece> {
        let mut pieces = Vec::new();
        nodes.iter().for_each(|&node| self.node(node, around, &mut pieces));
        pieces
    }

    fn node(&mut self, id: NodeId, around: Around, out: &mut Vec<Piece>) {
        let (template, node) = (self.template, &self.template[id]);
        match &node.kind {
            NodeKind::Element(element) => self.element(id, element, around, out),
            NodeKind::Text(text) => self.text(id, text, around, out),
            NodeKind::Comment => {
                write_static(out, |html| html.push_str(&template.dom.source()[node.range]))
            }
            NodeKind::Block(block) => {
                out.extend(block.views.iter().map(|&view| self.own_container(view, around)))
            }
            NodeKind::Let(_) | NodeKind::Icu(_) => {}
        }
    }

    fn text(&mut self, id: NodeId, text: &Text, around: Around, out: &mut Vec<Piece>) {
        match self.text_cells.get(&id) {
            Some(_) if around.is_code => {
                self.diagnostics
                    .push(Fault::Unsafe("textContent".into()).diagnostic(self.template[id].range));
            }
            Some(&cell) => out.push(Piece::Text(cell)),
            None if around.is_code && !self.template.dialect.modern_markup => {
                write_static(out, |html| html.push_str(&text.value))
            }
            None => write_static(out, |html| write_text(html, &text.value)),
        }
    }

    fn add_container(&mut self) -> usize {
        self.plan().containers += 1;
        self.plan().containers - 1
    }

    /// The container of a block's branch or of a fallback.
    fn own_container(&mut self, nested: ViewId, around: Around) -> Piece {
        let container = self.add_container();
        let plan = &mut self.views[nested.index()];
        (plan.container, plan.outer_injector) = (container, around.injector);
        Piece::Container(container)
    }

    fn element(&mut self, id: NodeId, element: &Element, around: Around, out: &mut Vec<Piece>) {
        if let Some(slot) = self.own_slots.of_node(id) {
            out.push(Piece::Projection(slot));
            if let Some(fallback) = element.nested_view {
                self.plan().fallbacks.push((slot, fallback));
                out.push(self.own_container(fallback, around));
            }
            return;
        }
        let template = self.template;
        let mut plan = self.tags(id, element);
        let injector =
            element.binder.filter(|&binder| template[binder].proto_element_injector.is_some());
        let inside =
            Around { injector: injector.or(around.injector), is_code: holds_code(&plan.name) };
        if let Some(nested) = element.nested_view {
            self.views[nested.index()].outer_injector = inside.injector;
        }
        let Some(binder) = element.binder.map(|binder| &template[binder]) else {
            write_static(out, |html| html.push_str(&plan.start_tag));
            element.children.iter().for_each(|&child| self.node(child, inside, out));
            return write_static(out, |html| html.push_str(&plan.end_tag));
        };
        match binder
            .component_directive
            .and_then(|component| self.environment.slots[component.index()].as_ref())
        {
            Some(slots) => plan.projected = self.distribute(&element.children, slots, inside),
            None => plan.children = self.nodes(&element.children, inside),
        }
        plan.container = binder.directives().next().map(|_| self.add_container());
        out.push(Piece::Element(binder.index));
        out.extend(plan.container.map(Piece::Container));
        let planned = &mut self.plan().elements[binder.index as usize];
        plan.layers = std::mem::take(&mut planned.layers);
        *planned = *plan;
    }

    // Boxed and kept out of the recursion over elements, whose frames must stay small.
    #[inline(never)]
    fn tags(&self, id: NodeId, element: &Element) -> Box<ElementPlan> {
        let mut plan = Box::new(ElementPlan { node: Some(id), ..ElementPlan::default() });
        let written = self.template[id].dom.and_then(|dom| self.template.dom.element(dom));
        if element.kind == ElementKind::Plain
            && let Some(written) = written
        {
            let is_html = written.namespace.prefix().is_none();
            plan.name = if is_html {
                written.name.to_ascii_lowercase().into()
            } else {
                written.name.clone()
            };
            plan.markup = Markup::of_static(element, is_html);
            plan.markup.write_start_tag(&mut plan.start_tag, &plan.name);
            if !written.is_void {
                write_end_tag(&mut plan.end_tag, &plan.name);
            }
        }
        plan
    }

    /// The content of a component's element by slot. Each branch of a block goes where its root
    /// element would.
    fn distribute(
        &mut self,
        children: &[NodeId],
        slots: &ContentSlots,
        around: Around,
    ) -> Vec<Vec<Piece>> {
        let template = self.template;
        // The last list takes what no slot does.
        let mut lists: Vec<_> = (0..=slots.len()).map(|_| Vec::new()).collect();
        let list_for = |node| slots.taking(template, node).unwrap_or(slots.len());
        for &child in children {
            match &template[child].kind {
                NodeKind::Block(block) => {
                    for &branch in &block.views {
                        lists[list_for(template[branch].root_element)]
                            .push(self.own_container(branch, around));
                    }
                }
                NodeKind::Let(_) => {}
                _ => {
                    let list = &mut lists[list_for(Some(child))];
                    // Even a child that renders nothing keeps the fallback away.
                    write_static(list, |_| {});
                    self.node(child, around, list);
                }
            }
        }
        lists.pop();
        lists
    }
}

fn write_static(out: &mut Vec<Piece>, write: impl FnOnce(&mut String)) {
    if let Some(Piece::Static(html)) = out.last_mut() {
        return write(html);
    }
    let mut html = String::new();
    write(&mut html);
    out.push(Piece::Static(html));
}
