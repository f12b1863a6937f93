//! `--format tree`: each view's nodes with their binders, and then its change detector.

use std::fmt::{Display, Write};

use ngcast_binding_syntax::ExprId;
use ngcast_files::SourceFile;
use ngcast_proto_view::{
    Block, BlockKind, ElementBinder, ElementKind, EventKind, NodeId, NodeKind, Operation,
    ReferenceTarget, Template, VariableId, VariableKind, ViewId, ViewKind,
};

pub(super) fn print(template: &Template, file: &SourceFile) -> String {
    let mut printer = Printer { template, out: format!("{}\n", file.path().display()), depth: 0 };
    printer.view(ViewId::ROOT);
    printer.out
}

struct Printer<'t> {
    template: &'t Template,
    out: String,
    depth: usize,
}

impl Printer<'_> {
    fn line(&mut self, text: impl Display) {
        let _ = writeln!(self.out, "{:width$}{text}", "", width = self.depth * 2);
    }

    fn section(&mut self, title: impl Display, body: impl FnOnce(&mut Self)) {
        self.line(title);
        self.depth += 1;
        body(self);
        self.depth -= 1;
    }

    fn expr(&self, expr: ExprId) -> String {
        self.template.exprs.print(expr)
    }

    fn view(&mut self, id: ViewId) {
        let template = self.template;
        let view = &template[id];
        let parameters = match &view.kind {
            ViewKind::If { condition } => format!(" {}", self.expr(*condition)),
            ViewKind::Loop { track, .. } => format!(", track {}", self.expr(*track)),
            ViewKind::Caught { when: Some(when) } => format!(" when {}", self.expr(*when)),
            ViewKind::Case { labels } => labels
                .iter()
                .map(|label| {
                    format!(" {}", label.value.map_or("default".into(), |it| self.expr(it)))
                })
                .collect(),
            _ => String::new(),
        };
        self.section(
            format!("ProtoView {} ({}{parameters})", id.index(), view.kind.name()),
            |this| {
                for &variable in view
                    .variable_bindings
                    .iter()
                    .filter(|&&variable| !template[variable].is_implicit())
                {
                    this.line(format_args!(
                        "let {} = {}",
                        template[variable].name, template[variable].value
                    ));
                }
                view.children.iter().for_each(|&child| this.node(child));
                this.change_detector(id);
            },
        );
    }

    fn change_detector(&mut self, view: ViewId) {
        let template = self.template;
        let mementos = &template[view].proto_change_detector.mementos;
        if mementos.is_empty() {
            return;
        }
        self.section("ProtoChangeDetector", |this| {
            for (index, record) in template.records(view).iter().enumerate() {
                let target = match record.op {
                    Operation::Report(memento) => {
                        format!(": {}", mementos[memento as usize].describe(template))
                    }
                    _ => String::new(),
                };
                this.line(format_args!("#{index:<3}{}{target}", record.describe(template)));
            }
        });
    }

    fn node(&mut self, id: NodeId) {
        let template = self.template;
        match &template[id].kind {
            NodeKind::Comment => {}
            NodeKind::Text(text) => self.line(format_args!("{:?}", text.value)),
            NodeKind::Let(it) => {
                self.line(format!("@let {} = {}", template[it.variable].name, self.expr(it.value)))
            }
            NodeKind::Icu(icu) => {
                self.line(format_args!("ICU message with {} expressions", icu.parts.len()))
            }
            NodeKind::Block(block) => {
                self.section(self.block_title(block), |this| {
                    block.views.iter().for_each(|&view| this.view(view))
                });
            }
            NodeKind::Element(element) => {
                let attributes: String = element
                    .attributes
                    .iter()
                    .map(|it| format!(" {}={:?}", it.name, it.value))
                    .collect();
                let implied =
                    if element.kind == ElementKind::ImpliedTemplate { " (implied)" } else { "" };
                let binder = element.binder.map(|binder| &template[binder]);
                let mark = binder
                    .map(|binder| format!("  ElementBinder {}", binder.index))
                    .unwrap_or_default();
                self.section(
                    format!("<{}{attributes}>{implied}{mark}", template.tag(Some(id))),
                    |this| {
                        binder.into_iter().for_each(|binder| this.binder(binder));
                        element.children.iter().for_each(|&child| this.node(child));
                        element.nested_view.into_iter().for_each(|view| this.view(view));
                    },
                );
            }
        }
    }

    fn block_title(&self, block: &Block) -> String {
        let parameters: Vec<String> = match &block.kind {
            BlockKind::For { items: expr } | BlockKind::Switch { value: expr, .. } => {
                vec![self.expr(*expr)]
            }
            BlockKind::Defer(defer) => defer
                .triggers
                .iter()
                .map(|it| self.template.dom.source()[it.range].into())
                .collect(),
            BlockKind::If | BlockKind::Boundary => return format!("@{}", block.kind.name()),
        };
        format!("@{} ({})", block.kind.name(), parameters.join("; "))
    }

    fn binder(&mut self, binder: &ElementBinder) {
        let template = self.template;
        if let Some(injector) = &binder.proto_element_injector {
            let directives: Vec<&str> =
                binder.directives().map(|id| template[id].name.as_str()).collect();
            let parent = injector
                .parent
                .map_or("none".into(), |parent| format!("binder {}", template[parent].index));
            let distance = injector.distance_to_parent;
            self.line(format_args!(
                "ProtoElementInjector [{}], parent {parent}, distance {distance}",
                directives.join(", ")
            ));
        }
        binder.variable_bindings.iter().for_each(|&variable| self.reference(variable));
        for binding in &binder.property_bindings {
            self.line(format!("[{}] = {}", binding.key, self.expr(binding.expr)));
        }
        for event in &binder.event_bindings {
            let target =
                event.global_target.as_ref().map(|target| format!("{target}:")).unwrap_or_default();
            let write = if event.kind == EventKind::TwoWay { " = $event" } else { "" };
            let owner =
                event.directive.map(|id| format!("  on {}", template[id].name)).unwrap_or_default();
            self.line(format!(
                "({target}{}) = {}{write}{owner}",
                event.name,
                self.expr(event.handler)
            ));
        }
    }

    fn reference(&mut self, id: VariableId) {
        let template = self.template;
        let VariableKind::Reference { target, .. } = template[id].kind else { return };
        let target = match target {
            ReferenceTarget::Element => "the element",
            ReferenceTarget::Directive(directive) => &template[directive].name,
            ReferenceTarget::Unresolved => "no known directive",
        };
        self.line(format_args!("#{} names {target}", template[id].name));
    }
}
