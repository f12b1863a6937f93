//! What the checks need to know about classes, as plain data read off their declarations.
//!
//! Type-check code never imports a class. The file that declares one is given a few lines that
//! publish it under a unique name, so every piece of TypeScript here is text that is valid right
//! after its class.

use std::{
    hash::{DefaultHasher, Hash, Hasher},
    path::Path,
    sync::Arc,
};

use ngcast_diagnostics::{SmolStr, TextSize};
pub use ngcast_proto_view::Schemas;
use ngcast_proto_view::{ContentSelector, Directive};

/// Where a class is declared, in a source or in a library's `.d.ts`.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct ClassSite {
    /// The real path of the declaring file.
    pub file: Arc<Path>,
    /// The name by which that file knows it. It need not be exported.
    pub name: SmolStr,
    /// For a class inside a function or a namespace, the end of the statement that declares it.
    pub nested_end: Option<TextSize>,
    /// Its type parameters.
    pub type_parameters: Vec<TypeParameter>,
}

impl ClassSite {
    /// A top-level class with no type parameters.
    pub fn new(file: impl AsRef<Path>, name: &str) -> Self {
        Self {
            file: file.as_ref().into(),
            name: name.into(),
            nested_end: None,
            type_parameters: Vec::new(),
        }
    }

    /// A number that tells this class from all others, and survives edits to a top-level one.
    pub fn key(&self) -> u64 {
        let mut hasher = DefaultHasher::new();
        (&self.file, &self.name, self.nested_end).hash(&mut hasher);
        hasher.finish()
    }
}

/// A type parameter of a class.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct TypeParameter {
    /// Its name.
    pub name: SmolStr,
    /// The text after `extends`.
    pub constraint: Option<String>,
    /// The text after `=`.
    pub default: Option<String>,
}

/// A directive or component. Its selector and binding names are in the model.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct DirectiveFacts {
    /// Its class.
    pub class: Arc<ClassSite>,
    /// All its inputs, inherited ones included.
    pub inputs: Vec<InputFacts>,
    /// The class's own static `ngTemplateGuard_*` members.
    pub template_guards: Vec<TemplateGuard>,
    /// Whether the class itself has a static `ngTemplateContextGuard` method.
    pub has_context_guard: bool,
    /// Whether it is `FormField` of `@angular/forms/signals`.
    pub is_form_field: bool,
    /// Whether it has or inherits public `writeValue`, `registerOnChange` and `registerOnTouched`
    /// methods.
    pub is_value_accessor: bool,
    /// The `select` of each `<ng-content>` of a component.
    pub content_selectors: Vec<ContentSelector>,
    /// Its own and inherited `hostDirectives`.
    pub host_directives: Vec<HostDirective>,
}

impl DirectiveFacts {
    /// A class with no inputs, guards or host directives.
    pub fn new(class: Arc<ClassSite>) -> Self {
        Self {
            class,
            inputs: Vec::new(),
            template_guards: Vec::new(),
            has_context_guard: false,
            is_form_field: false,
            is_value_accessor: false,
            content_selectors: Vec::new(),
            host_directives: Vec::new(),
        }
    }
}

/// One entry of `hostDirectives`.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct HostDirective {
    /// The directive, with all its inputs and outputs.
    pub directive: Arc<Directive>,
    /// Its facts, which lead to its own host directives.
    pub facts: Arc<DirectiveFacts>,
    /// The inputs that are exposed: each one's public name and its alias.
    pub inputs: Vec<(SmolStr, SmolStr)>,
    /// The same for outputs.
    pub outputs: Vec<(SmolStr, SmolStr)>,
}

/// One input of a directive.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct InputFacts {
    /// The member of the class.
    pub field: SmolStr,
    /// Whether a template must bind it.
    pub required: bool,
    /// Whether it is an `input()` or a `model()`.
    pub signal: bool,
    /// What a binding is checked against.
    pub accepts: Accepts,
}

/// What the value bound to an input must fit. Of those that apply, the first listed here counts.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Accepts {
    /// The first parameter of a decorator's `transform`.
    Transform {
        /// The class in which the decorator stands: the directive's own or a base.
        class: Arc<ClassSite>,
        /// The source text of the expression.
        function: String,
    },
    /// The type of the static `ngAcceptInputType_FIELD`, own or inherited. Never for a signal.
    AcceptType,
    /// Anything: the class that lists the input has no such member.
    Anything,
    /// A member that is `private`, `protected` or `readonly`.
    RestrictedField,
    /// An ordinary member.
    Field,
}

/// A static `ngTemplateGuard_INPUT`.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct TemplateGuard {
    /// The name after the underscore.
    pub input: SmolStr,
    /// True for a method, false for a property of the type `'binding'`.
    pub is_method: bool,
}

/// Something that a template names and its scope lacks.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Missing<'a> {
    /// A component or directive whose selector has this tag.
    Element(&'a str),
    /// A directive whose selector has this attribute.
    Attribute(&'a str),
    /// A pipe with this name.
    Pipe(&'a str),
    /// A directive with this `exportAs`.
    Export(&'a str),
}

/// What a template may use. The methods that serve only hints are called only when there is an
/// error.
pub trait Scope {
    /// The directive at an index of the list with which the template was compiled.
    fn directive(&self, index: usize) -> &Arc<DirectiveFacts>;

    /// The class of the pipe with this name.
    fn pipe(&self, name: &str) -> Option<&Arc<ClassSite>>;

    /// The names of all the pipes, for hints.
    fn pipe_names(&self) -> Vec<&str>;

    /// What to import to get it, such as `` `NgIf` from '@angular/common' ``, for hints.
    fn import_for(&self, missing: Missing<'_>) -> Option<String>;
}
