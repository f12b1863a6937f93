//! Completions in host bindings that are half typed.

use std::path::Path;

use ngcast_diagnostics::{TextRange, TextSize};
use ngcast_files::Placement;
use ngcast_schema::Tag;
use ngcast_snapshot::PlacedTemplate;
use ngcast_ts_program::syntax::ClassId;

use super::{Completion, CompletionKind, Completions};
use crate::{context::Context, error::Result, location::word_around};

impl Context<'_> {
    /// None unless the offset is in a host binding. One syntax error leaves a class without a model
    /// of them, so they are compiled here, holes and all.
    pub(super) fn complete_in_host(
        &mut self,
        path: &Path,
        at: TextSize,
    ) -> Result<Option<Completions>> {
        let snapshot = self.snapshot;
        let Some(class) = snapshot.class_around(path, TextRange::empty(at)) else {
            return Ok(None);
        };
        if let Some(names) = self.complete_host_name(class, at) {
            return Ok(Some(names));
        }
        if !snapshot.is_in_host_binding(class, at) {
            return Ok(None);
        }
        let Some(model) = snapshot.compile_host_with_holes(class) else { return Ok(None) };
        let source = &snapshot.hierarchy.module(class).source;
        let (text, placement) = (source.text(), Placement::direct(source));
        let template = PlacedTemplate { class, is_host: true, model: &model, text, placement };
        self.completions_in(template, at).map(Some)
    }

    /// The name in `'(cl)'`, `'[ti]'`, `@HostListener('cl')` or `@HostBinding('ti')`.
    fn complete_host_name(&self, class: ClassId, at: TextSize) -> Option<Completions> {
        let directive = self.snapshot.hierarchy.info(class).directive()?;
        let text = self.snapshot.hierarchy.module(class).source.text();
        let range = word_around(text, at);
        // Not the `b` of `[class.b]`, nor a member that lends its name to its decorator.
        if !text[..range.start().into()].ends_with(['(', '[', '\'', '"', '`']) {
            return None;
        }
        let is_here = |name: &ngcast_diagnostics::MappedText| {
            name.as_mapped().range().contains_inclusive(range.start())
        };
        let items = if directive.host.listeners.values().any(|it| is_here(&it.name)) {
            let events = ngcast_schema::event_names();
            events.map(|name| Completion::new(CompletionKind::DomEvent, name)).collect()
        } else if directive.host.properties.values().any(|it| is_here(&it.name)) {
            // With several selectors, only what every element has is sure to compile.
            let tag = match &directive.selectors[..] {
                [only] => only.element.as_deref().unwrap_or("span"),
                _ => "span",
            };
            let properties = ngcast_schema::property_names(Tag::html(tag));
            properties.map(|name| Completion::new(CompletionKind::DomProperty, name)).collect()
        } else {
            return None;
        };
        Some(Completions { range, items, takes_classes: false })
    }
}
