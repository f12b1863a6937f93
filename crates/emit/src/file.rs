//! Turns one analysed file into JavaScript.
//!
//! oxc strips the types from the author's code, in which we leave marked holes. The definitions are
//! JavaScript from the start and far longer, so they are spliced into the holes as text and never
//! parsed.

use std::{path::PathBuf, sync::Arc};

use ngcast_diagnostics::Diagnostic;
use ngcast_files::FileDiagnostic;
use ngcast_metadata::AngularNames;
use ngcast_snapshot::Snapshot;
use ngcast_ts_emit::{
    Edits, Hole, Script, Source,
    splice::{self, Emitted},
};
use ngcast_ts_program::{
    namespace::is_data,
    syntax::{ClassId, Module, with_allocator},
};
use oxc_allocator::Allocator;

use crate::{EmitError, Settings, Wirings, emitter::Emitter};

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
pub struct FileEmit<'p> {
    /// The program.
    pub snapshot: Snapshot<'p>,
    /// What its definitions import.
    pub wiring: &'p Wirings,
    /// The options.
    pub settings: &'p Settings,
    /// The file.
    pub module: &'p Module,
    /// What takes the place of [`FileEmit::styles`], if anything.
    pub css: Option<&'p [String]>,
}

impl<'p> FileEmit<'p> {
    pub(crate) fn source(self) -> Source<'p> {
        let evaluator = self.snapshot.hierarchy.evaluator(self.module);
        Source { evaluator, settings: &self.settings.typescript, extension: self.settings }
    }

    /// The classes that hooks have changed.
    pub(crate) fn classes(self) -> impl Iterator<Item = ClassId> {
        self.module.class_ids().filter(move |&class| {
            self.snapshot.hierarchy.classes.built(class).is_some_and(|info| info.is_compiled())
        })
    }

    /// The stylesheets of its components.
    pub fn styles(self) -> Vec<Style> {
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
        let parts = self
            .snapshot
            .views
            .templates
            .get(&class)
            .zip(self.snapshot.hierarchy.info(class).component());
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
    pub(crate) fn classes_with_css(self) -> Result<Vec<(ClassId, Vec<&'p str>)>, EmitError> {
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

    /// Its JavaScript. The caller must have made sure that the analysis found no error in it.
    ///
    /// # Errors
    /// If it holds what cannot be emitted, or `css` has the wrong length.
    pub fn emit(self) -> Result<Emitted, EmitError> {
        if is_data(self.module.source.path()) {
            return Ok(Emitted::copied(self.module.source.text()));
        }
        with_allocator(|allocator| self.emit_in(allocator))
    }

    fn emit_in(self, allocator: &Allocator) -> Result<Emitted, EmitError> {
        let classes = self.classes_with_css()?;
        let body_start =
            |(class, _): &(ClassId, _)| self.snapshot.hierarchy.syntax(*class).body_start;
        let edits = Edits {
            classes: classes.iter().map(body_start).collect(),
            decorators: self.removed_decorators(),
        };
        let script =
            Script::lower(allocator, self.source(), edits).map_err(|found| self.failure(found))?;
        let mut emitter = Emitter::new(self, allocator);
        emitter.choose_lazy_imports(&script);
        let mut additions = Vec::with_capacity(classes.len());
        for (index, (class, css)) in classes.iter().enumerate() {
            emitter.namespace_members = script.namespace_members(index);
            additions.push(emitter.class(*class, css));
        }
        let printed = script.print(&emitter.lazy_import_ranges(), &emitter.kept_imports);
        // These come last, since definitions add to them.
        let (imports, constants) = (emitter.import_declarations(), emitter.pool.take_statements());
        let code = |hole| match hole {
            Hole::Imports => Some(&imports),
            Hole::Constants => Some(&constants),
            Hole::Members(index) => Some(&additions[index].0),
            Hole::Statements(index) => Some(&additions[index].1),
        };
        emitter.finish().map(|sources| splice::fill(printed, code, sources))
    }

    /// The starts of the decorators to leave out, in rising order.
    fn removed_decorators(self) -> Vec<u32> {
        let mut starts = Vec::new();
        for class in self.classes() {
            let (syntax, info) =
                (self.snapshot.hierarchy.syntax(class), self.snapshot.hierarchy.info(class));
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
