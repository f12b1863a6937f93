//! The directives, components and pipes that templates may use, and templates compiled against
//! them.

use std::{
    any::{Any, TypeId},
    cell::{Cell, RefCell},
    rc::Rc,
};

use ngcast_compiler::{Compiler, Options};
use ngcast_diagnostics::{Diagnostics, SmolStr};
use ngcast_proto_view::{Component, ComponentError, Dialect, DirectiveKind, Template};
use rustc_hash::FxHashMap;

use crate::{
    Directive, DirectiveMetadata, ElementInjector, Pipe, Result, View, builtin,
    plan::{ContentSlots, Environment, Plan},
    tree::Tree,
};

type Factory =
    dyn Fn(&mut ElementInjector<'_>) -> Result<(Rc<RefCell<dyn Directive>>, Rc<dyn Any>)>;
pub(crate) type Pipes = FxHashMap<SmolStr, Box<dyn Pipe>>;

/// Collects what templates may use. It starts with the built-in directives and pipes.
pub struct Registry {
    dialect: Dialect,
    metadata: Vec<DirectiveMetadata>,
    directives: Vec<Definition>,
    /// By directive: a component's template.
    sources: Vec<Option<String>>,
    pipes: Pipes,
}

pub(crate) struct Definition {
    pub(crate) type_id: TypeId,
    pub(crate) factory: Box<Factory>,
    /// A component's view.
    pub(crate) plan: Option<Rc<Plan>>,
}

pub(crate) struct Definitions {
    pub(crate) component: Component,
    /// By directive.
    pub(crate) directives: Vec<Definition>,
    pub(crate) pipes: Pipes,
}

/// Why a [`Registry`] cannot be built.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "the messages say it")]
pub enum BuildError {
    #[error(transparent)]
    Selector(#[from] ComponentError),
    #[error("the template of `{component}` has errors:\n{diagnostics}")]
    Template { component: SmolStr, diagnostics: Diagnostics },
}

impl Registry {
    /// The built-in directives and pipes of a dialect.
    pub fn new(dialect: Dialect) -> Self {
        let empty = Self {
            dialect,
            metadata: vec![],
            directives: vec![],
            sources: vec![],
            pipes: Pipes::default(),
        };
        builtin::register(empty, dialect)
    }

    /// Adds a directive. `factory` makes one for each element that its selector matches.
    #[must_use]
    pub fn directive<D: Directive>(
        mut self,
        metadata: DirectiveMetadata,
        factory: impl Fn(&mut ElementInjector<'_>) -> Result<D> + 'static,
    ) -> Self {
        let factory: Box<Factory> = Box::new(move |injector| {
            let directive = Rc::new(RefCell::new(factory(injector)?));
            Ok((directive.clone(), directive))
        });
        self.metadata.push(metadata);
        self.directives.push(Definition { type_id: TypeId::of::<D>(), factory, plan: None });
        self.sources.push(None);
        self
    }

    /// Adds a component: a directive with a view of its own, whose context it is. Its template may
    /// use everything in the registry, itself included.
    #[must_use]
    pub fn component<D: Directive>(
        self,
        metadata: DirectiveMetadata,
        template: impl Into<String>,
        factory: impl Fn(&mut ElementInjector<'_>) -> Result<D> + 'static,
    ) -> Self {
        let mut registry = self
            .directive(DirectiveMetadata { kind: DirectiveKind::Component, ..metadata }, factory);
        registry.sources.pop();
        registry.sources.push(Some(template.into()));
        registry
    }

    /// Adds or replaces a pipe.
    #[must_use]
    pub fn pipe(mut self, name: &str, pipe: impl Pipe) -> Self {
        self.pipes.insert(name.into(), Box::new(pipe));
        self
    }

    /// Compiles the components' templates.
    pub fn build(self) -> Result<Runtime, BuildError> {
        let Self { dialect, metadata, mut directives, sources, pipes } = self;
        let component = Component::new(metadata, dialect)?;
        let options = if dialect == Dialect::CLASSIC {
            Options::classic()
        } else {
            Options::angular(Default::default())
        };
        let compiler = Compiler::new(options);
        let failed = |name: &SmolStr, diagnostics| BuildError::Template {
            component: name.clone(),
            diagnostics,
        };

        // A host needs the content slots of the components that it uses, so all are compiled before
        // any is planned.
        let mut templates = Vec::new();
        for ((_, metadata), source) in component.directives().zip(&sources) {
            let template = source.as_ref().map(|source| compile(&compiler, &component, source));
            templates.push(
                template.transpose().map_err(|diagnostics| failed(&metadata.name, diagnostics))?,
            );
        }
        let slots: Vec<_> =
            templates.iter().map(|template| template.as_ref().map(ContentSlots::of)).collect();
        for ((id, metadata), template) in component.directives().zip(templates) {
            let environment = Environment { slots: &slots, pipes: &pipes };
            let plan = template
                .map(|template| Plan::new(template, Some(metadata.name.clone()), environment));
            directives[id.index()].plan =
                plan.transpose().map_err(|diagnostics| failed(&metadata.name, diagnostics))?;
        }
        Ok(Runtime {
            compiler,
            slots,
            definitions: Rc::new(Definitions { component, directives, pipes }),
        })
    }
}

fn compile(
    compiler: &Compiler,
    component: &Component,
    source: &str,
) -> Result<Template, Diagnostics> {
    let mut diagnostics = Diagnostics::default();
    let template = compiler.compile_source(component, source, &mut diagnostics);
    if diagnostics.has_errors() { Err(diagnostics) } else { Ok(template) }
}

/// A finished [`Registry`], which turns templates into [`Program`]s.
pub struct Runtime {
    compiler: Compiler,
    slots: Vec<Option<ContentSlots>>,
    definitions: Rc<Definitions>,
}

impl Runtime {
    /// Compiles a template. Whatever it needs that is not registered is an error, even in a branch
    /// that never shows.
    pub fn compile(&self, source: &str) -> Result<Program, Diagnostics> {
        self.compile_with(&self.compiler, source)
    }

    /// The same with a compiler of one's own, which may have other options or more steps.
    pub fn compile_with(&self, compiler: &Compiler, source: &str) -> Result<Program, Diagnostics> {
        let template = compile(compiler, &self.definitions.component, source)?;
        let plan = Plan::new(
            template,
            None,
            Environment { slots: &self.slots, pipes: &self.definitions.pipes },
        )?;
        Ok(Program { plan, definitions: self.definitions.clone(), spare: Rc::default() })
    }
}

/// A template that is ready to be instantiated any number of times.
#[derive(Clone)]
pub struct Program {
    pub(crate) plan: Rc<Plan>,
    pub(crate) definitions: Rc<Definitions>,
    /// The emptied arena of the view that was dropped last.
    pub(crate) spare: Rc<Cell<Option<Tree>>>,
}

impl Program {
    /// Casts a view from the root ProtoView. It shares all that is static with its kin, and is not
    /// yet hydrated.
    ///
    /// It takes over the memory of the view that was dropped last, which the program keeps until
    /// then.
    pub fn instantiate(&self) -> View {
        View::new(self.clone())
    }

    /// The compiled model.
    pub fn template(&self) -> &Template {
        &self.plan.template
    }
}
