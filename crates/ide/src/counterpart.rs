//! Going between a component and its files.

use std::path::Path;

use ngcast_diagnostics::{TextRange, TextSize};

use crate::{Location, Workspace, context::Context, error::Result};

impl Workspace {
    /// In a template, its components. In a source, the template of the component at the offset, or
    /// else of the first.
    pub fn counterparts(&mut self, path: &Path, at: TextSize) -> Result<Vec<Location>> {
        let context = self.context(path)?;
        let Context { snapshot, .. } = context;
        if snapshot.template_at(path, at).is_some_and(|(template, _)| !template.is_host) {
            let owners = snapshot.templates_in(path).into_iter();
            let here =
                owners.filter(|it| !it.is_host && it.placement.text_offset(it.text, at).is_some());
            return Ok(here.map(|it| context.class_location(it.class)).collect());
        }
        let hierarchy = snapshot.hierarchy;
        let mut templates: Vec<_> = snapshot.templates().filter(|it| !it.is_host).collect();
        templates.retain(|it| hierarchy.module(it.class).source.path() == path);
        let around = templates.iter().find(|it| hierarchy.syntax(it.class).range.contains(at));
        let start = around.or(templates.first()).map(|it| {
            let start = it.placement.range(TextRange::default()).start();
            Location::new(&it.placement.file, TextRange::empty(start))
        });
        Ok(Vec::from_iter(start))
    }
}

impl Context<'_> {
    /// The file that the `templateUrl` or the style URL at an offset names.
    pub(crate) fn resource_at(&self, path: &Path, at: TextSize) -> Option<Location> {
        let hierarchy = self.snapshot.hierarchy;
        let module = hierarchy.namespace.module(hierarchy.namespace.known_file(path)?);
        let class = module.class_ids().find(|&it| hierarchy.syntax(it).range.contains(at))?;
        let component = hierarchy.info(class).component()?;
        let file = if component.template_origin.contains(at) {
            self.snapshot.views.templates.get(&class)?.placement.file.clone()
        } else {
            let (style, _) = component.style_files.iter().find(|(_, url)| url.contains(at))?;
            hierarchy.namespace.resource(style).ok()?
        };
        if file.path() == path {
            return None;
        }
        Some(Location::new(&file, TextRange::default()))
    }
}
