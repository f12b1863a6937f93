//! `--format tree`: each view's nodes with their binders, and then its change detector.

use std::fmt::{Display, Write};

use ngcast_files::SourceFile;
use ngcast_proto_view::{
    ElementBinder, NodeId, NodeKind, Operation, Template, VariableKind, ViewId,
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

    fn view(&mut self, id: ViewId) {
        let template = self.template;
        self.section(template.describe_view(id), |this| {
            for variable in template[id].variable_bindings.iter().map(|&id| &template[id]) {
                if !variable.is_implicit() {
                    this.line(variable.describe(template));
                }
            }
            template[id].children.iter().for_each(|&child| this.node(child));
            this.change_detector(id);
        });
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
            NodeKind::Let(declaration) => self.line(declaration.describe(template)),
            NodeKind::Icu(icu) => {
                self.line(format_args!("ICU message with {} expressions", icu.parts.len()))
            }
            NodeKind::Block(block) => self.section(block.describe(template), |this| {
                block.views.iter().for_each(|&view| this.view(view))
            }),
            NodeKind::Element(element) => {
                let binder = template.binder_of(id);
                let mark = binder.map(|binder| format!("  ElementBinder {}", binder.index));
                self.section(template.describe_element(id) + &mark.unwrap_or_default(), |this| {
                    binder.into_iter().for_each(|binder| this.binder(binder));
                    element.children.iter().for_each(|&child| this.node(child));
                    element.nested_view.into_iter().for_each(|view| this.view(view));
                });
            }
        }
    }

    fn binder(&mut self, binder: &ElementBinder) {
        let template = self.template;
        if let Some(injector) = binder.describe_injector(template) {
            self.line(injector);
        }
        for variable in binder.variable_bindings.iter().map(|&id| &template[id]) {
            if let VariableKind::Reference { .. } = variable.kind {
                self.line(variable.describe(template));
            }
        }
        for binding in &binder.property_bindings {
            self.line(binding.describe(template));
        }
        for event in &binder.event_bindings {
            self.line(event.describe(template));
        }
    }
}
