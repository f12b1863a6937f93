//! A checked list of steps.

use ngcast_binding_syntax::{BindingParser, Exprs, Markers};
use ngcast_capabilities::Capabilities;
use ngcast_diagnostics::{Code, Diagnostics, TextRange, range};
use ngcast_dom::{Dom, NodeKind};
use ngcast_proto_view::{Component, Dialect, Template, ViewKind};

use crate::{
    CompileControl, CompileElement, CompileStep, Field, HostEntry, Origin, Trace, walk::walk,
};

/// Runs its steps on every element of a DOM.
pub struct CompilePipeline {
    steps: Vec<Box<dyn CompileStep>>,
    settings: Settings,
}

/// What the steps consult.
#[derive(Debug, Clone, Default)]
pub struct Settings {
    /// The template language.
    pub dialect: Dialect,
    /// The version of Angular.
    pub capabilities: Capabilities,
    /// What opens and closes an interpolation.
    pub markers: Markers,
}

/// A step reads a field that no step before it writes.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("the step {step} reads {}, which no step before it writes{}", field.name(), advice(*later_writer))]
pub struct PipelineError {
    /// The step that reads.
    pub step: &'static str,
    /// What it reads.
    pub field: Field,
    /// The first step after it that writes the field.
    pub later_writer: Option<&'static str>,
}

fn advice(later_writer: Option<&str>) -> String {
    later_writer.map(|writer| format!("; put it after {writer}")).unwrap_or_default()
}

impl CompilePipeline {
    /// Checks that every field is written before it is read.
    pub fn new(
        steps: Vec<Box<dyn CompileStep>>,
        settings: Settings,
    ) -> Result<Self, PipelineError> {
        let bit = |field: &Field| 1u32 << *field as u32;
        let mut written = 0;
        for step in &steps {
            if let Some(&field) = step.reads().iter().find(|field| written & bit(field) == 0) {
                let later_writer = steps
                    .iter()
                    .find(|other| other.writes().contains(&field))
                    .map(|other| other.name());
                return Err(PipelineError { step: step.name(), field, later_writer });
            }
            written = step.writes().iter().fold(written, |written, field| written | bit(field));
        }
        Ok(Self { steps, settings })
    }

    /// Runs the steps on a template. If they report an error, the result has holes.
    pub fn process(
        &self,
        component: &Component,
        dom: Dom,
        diagnostics: &mut Diagnostics,
    ) -> Template {
        self.run(component, dom, None, diagnostics, None)
    }

    /// The same, and records what each step wrote on each element.
    pub fn trace(
        &self,
        component: &Component,
        dom: Dom,
        diagnostics: &mut Diagnostics,
    ) -> (Template, Trace) {
        let mut trace = Trace::default();
        (self.run(component, dom, None, diagnostics, Some(&mut trace)), trace)
    }

    /// Runs the steps on a directive's own element. It becomes the only node of the root view.
    pub fn process_host(&self, entries: &[HostEntry], diagnostics: &mut Diagnostics) -> Template {
        self.run(&Component::default(), Dom::default(), Some(entries), diagnostics, None)
    }

    fn run(
        &self,
        component: &Component,
        dom: Dom,
        host: Option<&[HostEntry]>,
        diagnostics: &mut Diagnostics,
        trace: Option<&mut Trace>,
    ) -> Template {
        let mut control = CompileControl {
            dom: &dom,
            template: self.empty_template(component, &dom),
            capabilities: self.settings.capabilities,
            parser: BindingParser::new(self.settings.dialect.grammar)
                .with_markers(self.settings.markers.clone()),
            diagnostics: Diagnostics::default(),
            new_unclosed: Vec::new(),
            new_parents: Vec::new(),
            new_children: Vec::new(),
        };
        let mut root = CompileElement::new(Origin::FreshRoot, None, range(0, dom.source().len()));
        root.view_root = Some(ViewKind::Root.into());
        root.content.extend(dom.roots().chunks(1));
        let host = host
            .map(|entries| CompileElement::new(Origin::Host(entries), None, TextRange::default()));
        walk(&self.steps, root, host, &mut control, trace);

        let mut template = std::mem::take(&mut control.template);
        let mut found = std::mem::take(&mut control.diagnostics);
        drop(control);
        // `@for (item of` has its error. That it lacks a `track` too is no news.
        found.retain(|fault| {
            fault.code == Code::LIMIT
                || !dom.unfinished().iter().any(|it| it.contains_inclusive(fault.range.start()))
        });
        diagnostics.merge(found, |fault| fault);
        template.broken.extend(dom.unfinished());
        template.dom = dom;
        self.steps.iter().for_each(|step| step.finish(&mut template));
        diagnostics.sort();
        template
    }

    fn empty_template(&self, component: &Component, dom: &Dom) -> Template {
        // An arena that grows leaves its old copies behind, so each gets the room that it may need.
        let (mut elements, mut nested_views, mut stars) = (0, 0, 0);
        for id in dom.ids() {
            match &dom[id].kind {
                NodeKind::Element(element) => {
                    elements += 1;
                    nested_views += usize::from(element.name == self.settings.dialect.template_tag);
                    stars +=
                        dom.attributes(id).iter().filter(|it| it.name.starts_with('*')).count();
                }
                NodeKind::Block(_) => nested_views += 1,
                _ => {}
            }
        }
        let views = 1 + nested_views + stars;
        // Real templates have an expression in about 32 bytes. In a large one, room that is never
        // written to costs no memory.
        let bytes_per_expression = if dom.source().len() > 1 << 18 { 4 } else { 32 };
        Template {
            dialect: self.settings.dialect,
            component: component.clone(),
            exprs: Exprs::with_capacity(dom.source().len() / bytes_per_expression),
            nodes: Vec::with_capacity(dom.len() + stars),
            views: Vec::with_capacity(views),
            binders: Vec::with_capacity(elements + views),
            ..Template::default()
        }
    }
}
