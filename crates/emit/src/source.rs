//! Turns one analysed file into JavaScript.
//!
//! oxc strips the types from the author's code, in which we leave marked holes. The definitions are JavaScript from
//! the start and far longer, so they are spliced into the holes as text and never parsed.

mod class_metadata;
mod debug_names;
mod decorators;
mod definitions;
mod directive;
mod elision;
mod emitter;
mod enums;
mod hmr;
mod namespaces;
mod recorded_types;
mod rewrite;
mod runtime_kind;
mod script;
mod signatures;
mod splice;

use std::{hash::BuildHasher, path::PathBuf, sync::Arc};

use emitter::Emitter;
pub(crate) use hmr::component_id;
use ngcast_diagnostics::Diagnostic;
use ngcast_files::FileDiagnostic;
use ngcast_ivy::Code;
use oxc_allocator::Allocator;
use rewrite::{ClassEdit, Edits};
use rustc_hash::FxBuildHasher;
use script::Script;
pub(crate) use splice::Emitted;

use crate::{
    EmitError,
    hierarchy::Hierarchy,
    namespace::is_data,
    passes::Analysis,
    syntax::{ClassId, Module, with_allocator},
};

/// One stylesheet of a component, before it is scoped.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Style {
    /// Its own file, or the `.ts` or `.html` file that holds it.
    pub path: PathBuf,
    /// Whether it is part of a decorator or a template.
    pub inline: bool,
    /// Whether it is a `<style>` element, which is always CSS.
    pub in_template: bool,
    /// Its text.
    pub text: Arc<str>,
}

/// One file to emit.
#[derive(Clone, Copy)]
pub(crate) struct Job<'p> {
    pub hierarchy: Hierarchy<'p>,
    pub analysis: &'p Analysis,
    pub module: &'p Module,
    /// What takes the place of [`Job::styles`], if anything.
    pub css: Option<&'p [String]>,
}

impl<'p> Job<'p> {
    /// The classes that hooks have changed.
    fn classes(self) -> impl Iterator<Item = ClassId> {
        self.module.class_ids().filter(move |&class| {
            self.hierarchy.classes.built(class).is_some_and(|info| info.is_compiled())
        })
    }

    pub(crate) fn styles(self) -> Vec<Style> {
        let style = |(path, inline, in_template, text): (&std::path::Path, _, _, &str)| Style {
            path: path.into(),
            inline,
            in_template,
            text: text.into(),
        };
        self.classes().flat_map(|class| self.raw_styles(class)).map(style).collect()
    }

    /// Each with its path, whether it is inline, and whether it is in the template.
    fn raw_styles(
        self,
        class: ClassId,
    ) -> impl Iterator<Item = (&'p std::path::Path, bool, bool, &'p str)> {
        let parts =
            self.analysis.views.templates.get(&class).zip(self.hierarchy.info(class).component());
        parts.into_iter().flat_map(move |(view, component)| {
            let files =
                view.style_files.iter().map(|file| (file.path(), false, false, file.text()));
            let listed = component
                .inline_styles
                .iter()
                .map(move |text| (self.module.source.path(), true, false, text.as_str()));
            let elements = view
                .compiled
                .template
                .styles
                .iter()
                .map(|(text, _)| (view.placement.file.path(), true, true, text.as_str()));
            files.chain(listed).chain(elements)
        })
    }

    /// The classes, each with its share of the CSS.
    fn classes_with_css(self) -> Result<Vec<(ClassId, Vec<&'p str>)>, EmitError> {
        let mut classes: Vec<(_, Vec<_>)> = self
            .classes()
            .map(|class| (class, self.raw_styles(class).map(|(.., text)| text).collect()))
            .collect();
        if let Some(css) = self.css {
            let count = classes.iter().map(|(_, styles)| styles.len()).sum();
            if css.len() != count {
                return Err(EmitError::StyleCount(count));
            }
            classes
                .iter_mut()
                .flat_map(|(_, styles)| styles)
                .zip(css)
                .for_each(|(style, css)| *style = css);
        }
        Ok(classes)
    }

    pub(crate) fn emit(self) -> Result<Emitted, EmitError> {
        if is_data(self.module.source.path()) {
            return Ok(Emitted { code: self.module.source.text().into(), ..Emitted::default() });
        }
        with_allocator(|allocator| self.emit_in(allocator))
    }

    fn emit_in(self, allocator: &Allocator) -> Result<Emitted, EmitError> {
        let mut script = Script::parse(allocator, self.hierarchy, self.module);
        let mut emitter = Emitter::new(self, allocator);
        emitter.choose_lazy_imports(&script);
        emitter.qualified = std::mem::take(&mut script.qualified);
        // The two holes after the imports are filled last, since definitions add to them.
        let mut holes = vec![Code::default(), Code::default()];
        let mut classes = Vec::new();
        for (class, css) in self.classes_with_css()? {
            let (members, statements) = emitter.class(class, &css);
            classes.push(ClassEdit {
                body_start: self.hierarchy.syntax(class).body_start,
                members: holes.len(),
                statements: holes.len() + 1,
            });
            holes.extend([members, statements]);
        }
        // No text holds its own hash, however it is escaped.
        let marker = format!("hole{}", FxBuildHasher.hash_one(self.module.source.text()));
        let edits = Edits {
            marker: &marker,
            classes,
            decorators: self.removed_decorators(),
            lazy_imports: emitter.lazy_import_ranges(),
            tokens: &emitter.kept_imports,
        };
        let printed = script
            .rewrite(&edits)
            .and_then(|()| script.print())
            .map_err(|found| self.failure(found))?;
        holes[rewrite::IMPORTS_HOLE] = emitter.import_declarations();
        holes[rewrite::CONSTANTS_HOLE]
            .push(&printed.helpers)
            .append(&emitter.pool.take_statements());
        emitter.finish().map(|sources| splice::fill(printed, &marker, &holes, sources))
    }

    /// The starts of the decorators to leave out, in rising order.
    fn removed_decorators(self) -> Vec<u32> {
        let mut starts = Vec::new();
        for class in self.classes() {
            let (syntax, info) = (self.hierarchy.syntax(class), self.hierarchy.info(class));
            let angular = syntax
                .all_decorators()
                .filter(|it| info.has_factory && self.module.core_name(&it.callee).is_some())
                .map(|it| &it.range);
            starts.extend(
                angular.chain(&info.removed_decorators).map(|range| u32::from(range.start())),
            );
        }
        starts.sort_unstable();
        starts
    }

    fn failure(self, found: Vec<Diagnostic>) -> EmitError {
        EmitError::Diagnostics(FileDiagnostic::all(&self.module.source, found))
    }
}
