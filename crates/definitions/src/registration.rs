//! What development builds record about a class, and the functions that load deferred dependencies.

use crate::{Js, Printer};

/// The decorators of a class, which `TestBed` compiles again to override it.
#[derive(Debug, Clone, Copy, Default)]
pub struct ClassMetadata<'a> {
    /// The class.
    pub class: Js<'a>,
    /// An array of `{type, args}`.
    pub decorators: Js<'a>,
    /// A function that returns an array of `{type, decorators}`.
    pub constructor_parameters: Option<Js<'a>>,
    /// An object with the decorators of each member.
    pub member_decorators: Option<Js<'a>>,
}

/// What error messages say about a component.
#[derive(Debug, Clone, Copy, Default)]
pub struct DebugInfo<'a> {
    /// The class.
    pub class: Js<'a>,
    /// Its name.
    pub name: &'a str,
    /// The path of its file from the project's root, and its line, from 1.
    pub location: Option<(&'a str, u32)>,
    /// Whether rendering it without its NgModule is an error.
    pub forbid_orphan_rendering: bool,
}

/// A class that a `@defer` block needs.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum DeferredDependency<'a> {
    /// One that is already loaded.
    Eager(Js<'a>),
    /// One that is imported when the block is triggered.
    Lazy {
        /// The specifier of its module.
        module: &'a str,
        /// The name of the export, or `default`.
        export: &'a str,
    },
}

impl Printer<'_> {
    /// The call that records a class's decorators.
    pub fn class_metadata(&mut self, metadata: &ClassMetadata) {
        self.open_guard("ngDevMode").set_class_metadata(metadata).close_guard();
    }

    /// The same for decorators that name deferred classes. `load` is a function as from
    /// [`deferred_dependencies`](Self::deferred_dependencies), and `names` are what the decorators
    /// call its classes.
    pub fn async_class_metadata(&mut self, metadata: &ClassMetadata, load: Js, names: &[&str]) {
        self.open_guard("ngDevMode")
            .core("ɵsetClassMetadataAsync(")
            .push(metadata.class)
            .push(", ")
            .push(load);
        self.push(", (").list(names, |out, name| out.push(name)).push(") => { ");
        self.set_class_metadata(metadata).push("; })").close_guard();
    }

    /// The call that records where a component was written.
    pub fn debug_info(&mut self, info: &DebugInfo) {
        self.open_guard("ngDevMode").core("ɵsetClassDebugInfo(").push(info.class);
        self.push(", { className: ").string(info.name);
        if let Some((path, line)) = info.location {
            self.code.push(", filePath: ").string(path).push(", lineNumber: ").integer(line);
        }
        self.push(if info.forbid_orphan_rendering {
            ", forbidOrphanRendering: true })"
        } else {
            " })"
        })
        .close_guard();
    }

    /// The function that loads the dependencies of one `@defer` block.
    pub fn deferred_dependencies(&mut self, dependencies: &[DeferredDependency]) {
        self.code.push("() => [");
        self.code.list(dependencies, |code, dependency| {
            match *dependency {
                DeferredDependency::Eager(class) => code.push(class),
                DeferredDependency::Lazy { module, export } => code
                    .push("import(")
                    .string(module)
                    .push(").then(m => m")
                    .member(export)
                    .push(")"),
            };
        });
        self.code.push("]");
    }

    fn set_class_metadata(&mut self, metadata: &ClassMetadata) -> &mut Self {
        let arguments = [
            metadata.class,
            metadata.decorators,
            metadata.constructor_parameters.unwrap_or("null"),
            metadata.member_decorators.unwrap_or("null"),
        ];
        self.core("ɵsetClassMetadata(")
            .list(arguments, |out, argument| out.push(argument))
            .push(")")
    }
}
