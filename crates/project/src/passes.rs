//! The one list of passes, what they are given, and what they leave for emitting.

use std::{path::PathBuf, sync::Arc};

use ngcast_diagnostics::{Diagnostic, Diagnostics};
use ngcast_files::{FileDiagnostic, SourceFile};
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use crate::{
    Config, Hook, Options, ProjectError,
    check::{self, Checks},
    config::Settings,
    hierarchy::{Classes, Hierarchy, check_consistency},
    namespace::{Globals, Namespace},
    paths,
    scope::{self, Scopes},
    syntax::{ClassId, ModuleId},
    views::{self, Compilers, Views},
    wiring::{self, Wiring},
};

/// A diagnostic, and the source whose output it concerns. A template's belongs to its component's file.
pub(crate) type Fault = (ModuleId, FileDiagnostic);

type Pass = fn(&Inputs, &mut Analysis) -> Vec<Fault>;

/// Each pass replaces its own part of the analysis, and may reuse what is still right in the old one.
const PASSES: [Pass; 6] =
    [load_program, build_hierarchy, scope::resolve, views::compile, check::check, wiring::wire];

/// The first pass that a change can affect.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Start {
    Program = 0,
    /// Only the texts of templates and stylesheets differ.
    Views = 3,
}

/// What stays the same from one run of the passes to the next, but for the files that are forgotten in between.
pub(crate) struct Inputs {
    pub config: Config,
    pub settings: Settings,
    pub extra_roots: Vec<PathBuf>,
    pub namespace: Namespace,
    pub hooks: Vec<Arc<dyn Hook>>,
    pub compilers: Compilers,
    pub check_options: ngcast_typecheck::Options,
    pub config_faults: Vec<FileDiagnostic>,
}

/// What the passes have found. A copy shares nearly all of it.
#[derive(Clone, Default)]
pub(crate) struct Analysis {
    /// The files, in TypeScript's order.
    pub program: Vec<ModuleId>,
    pub globals: Arc<Globals>,
    pub classes: Arc<Classes>,
    /// The classes that hooks have built, in that order and then in source order.
    pub built: Vec<ClassId>,
    pub scopes: Arc<Scopes>,
    pub views: Arc<Views>,
    pub checks: Arc<Checks>,
    pub wiring: Arc<FxHashMap<ClassId, Wiring>>,
    /// By pass.
    pub faults: [Vec<Fault>; PASSES.len()],
}

impl Inputs {
    pub(crate) fn new(config: Config, options: &Options) -> Result<Self, ProjectError> {
        let settings = Settings::new(&config, options)?;
        let mut found = Diagnostics::default();
        let check_options = ngcast_typecheck::Options::new(
            &config.angular_options,
            &config.compiler_options,
            settings.capabilities,
            &mut found,
        );
        found.extend(config.ignored_transformers().filter(|_| !options.check_only));
        let file = SourceFile::new(&config.path, "");
        Ok(Self {
            extra_roots: options.extra_roots.iter().map(|root| paths::absolute(root)).collect(),
            namespace: Namespace::new(&config, options),
            hooks: options.hooks.clone(),
            compilers: Compilers::new(&settings, &options.hooks)?,
            config_faults: FileDiagnostic::all(&file, found),
            check_options,
            settings,
            config,
        })
    }

    /// Places a diagnostic in a source.
    pub(crate) fn fault(&self, module: ModuleId, diagnostic: Diagnostic) -> Fault {
        (module, FileDiagnostic::new(&self.namespace.module(module).source, diagnostic))
    }
}

impl Analysis {
    pub(crate) fn run(&mut self, inputs: &Inputs, start: Start) {
        for (index, pass) in PASSES.iter().enumerate().skip(start as usize) {
            self.faults[index] = pass(inputs, self);
        }
    }

    pub(crate) fn hierarchy<'p>(&'p self, inputs: &'p Inputs) -> Hierarchy<'p> {
        Hierarchy { inputs, globals: &self.globals, classes: &self.classes }
    }
}

fn load_program(inputs: &Inputs, analysis: &mut Analysis) -> Vec<Fault> {
    let namespace = &inputs.namespace;
    analysis.program =
        namespace.program(&[&inputs.config.root_files[..], &inputs.extra_roots].concat());
    analysis.globals = Arc::new(Globals::new(namespace, &analysis.program));
    let sources =
        analysis.program.iter().map(|&id| namespace.module(id)).filter(|module| !module.is_ambient);
    let faults = sources.flat_map(|module| {
        let own = module.diagnostics.iter().cloned();
        own.chain(namespace.missing_imports(module))
            .map(|diagnostic| inputs.fault(module.id, diagnostic))
    });
    faults.collect()
}

fn build_hierarchy(inputs: &Inputs, analysis: &mut Analysis) -> Vec<Fault> {
    analysis.classes = Arc::default();
    let hierarchy = analysis.hierarchy(inputs);
    let sources = analysis
        .program
        .iter()
        .map(|&id| inputs.namespace.module(id))
        .filter(|module| !module.is_ambient);
    let built: Vec<_> = sources
        .flat_map(|module| module.class_ids())
        .filter(|&class| hierarchy.needs_building(class))
        .collect();
    let faults = built.par_iter().flat_map_iter(|&class| {
        let mut found = hierarchy.info(class).diagnostics.clone();
        check_consistency(hierarchy, class, &mut found);
        found.into_iter().map(move |diagnostic| inputs.fault(class.module, diagnostic))
    });
    let faults = faults.collect();
    analysis.built = built;
    faults
}
