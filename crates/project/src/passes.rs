//! The one list of passes. Each takes the results that it needs and returns its own.

use std::{
    path::PathBuf,
    sync::{Arc, OnceLock},
};

use ngcast_emit::Wirings;
use ngcast_metadata::hierarchy::{Classes, Hierarchy};
use ngcast_scopes::Scopes;
use ngcast_snapshot::{Snapshot, views::Views};
use ngcast_ts_program::{Fault, Program, namespace::Namespace};

use crate::{check::Checks, settings::Settings};

/// The result of each pass. An update makes a new one, which shares what is still right.
pub(crate) struct Passes {
    pub program: Arc<Program>,
    classes: Arc<Classes>,
    scopes: Arc<Scopes>,
    pub views: Views,
    pub checks: Checks,
    /// An editor seldom needs it, so it waits until it is asked for.
    wiring: OnceLock<Wirings>,
}

impl Passes {
    /// Runs them all. The templates of `old` are compiled and checked again only where they differ.
    pub(crate) fn run(
        namespace: &Namespace,
        roots: &[PathBuf],
        settings: &Settings,
        old: Option<&Self>,
    ) -> Self {
        let program = Arc::new(Program::load(namespace, roots));
        let classes = Arc::new(Classes::build(namespace, &program, &settings.metadata));
        let hierarchy = Hierarchy {
            namespace,
            program: &program,
            settings: &settings.metadata,
            classes: &classes,
        };
        let scopes = Arc::new(Scopes::resolve(hierarchy));
        Self::run_from_views(namespace, settings, program, classes, scopes, old)
    }

    /// Runs those that read templates and stylesheets, after only such files have changed.
    pub(crate) fn rerun_views(&self, namespace: &Namespace, settings: &Settings) -> Self {
        let Self { program, classes, scopes, .. } = self;
        Self::run_from_views(
            namespace,
            settings,
            Arc::clone(program),
            Arc::clone(classes),
            Arc::clone(scopes),
            Some(self),
        )
    }

    fn run_from_views(
        namespace: &Namespace,
        settings: &Settings,
        program: Arc<Program>,
        classes: Arc<Classes>,
        scopes: Arc<Scopes>,
        old: Option<&Self>,
    ) -> Self {
        let compilers = &settings.compilers;
        let hierarchy = Hierarchy {
            namespace,
            program: &program,
            settings: &settings.metadata,
            classes: &classes,
        };
        let views = Views::compile(hierarchy, &scopes, compilers, old.map(|old| &old.views));
        let snapshot = Snapshot { hierarchy, scopes: &scopes, views: &views, compilers };
        let checks = Checks::run(snapshot, &settings.check, old.map(|old| &old.checks));
        Self { program, classes, scopes, views, checks, wiring: OnceLock::new() }
    }

    /// The last pass.
    pub(crate) fn wiring(&self, namespace: &Namespace, settings: &Settings) -> &Wirings {
        if let Some(wiring) = self.wiring.get() {
            return wiring;
        }
        // It runs outside the lock: rayon may hand this thread another task that asks for it too.
        let wiring = Wirings::wire(self.snapshot(namespace, settings), &settings.emit);
        self.wiring.get_or_init(|| wiring)
    }

    pub(crate) fn snapshot<'p>(
        &'p self,
        namespace: &'p Namespace,
        settings: &'p Settings,
    ) -> Snapshot<'p> {
        let Self { program, classes, scopes, views, .. } = self;
        let hierarchy = Hierarchy { namespace, program, settings: &settings.metadata, classes };
        Snapshot { hierarchy, scopes, views, compilers: &settings.compilers }
    }

    /// The faults of the passes between loading and wiring.
    pub(crate) fn angular_faults(&self) -> impl Iterator<Item = &Fault> {
        [&self.classes.faults, &self.scopes.faults, &self.views.faults, &self.checks.faults]
            .into_iter()
            .flatten()
    }
}
