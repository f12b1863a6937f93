//! What hierarchy building finds out about a class. It is plain data, so that two builds can be
//! compared.

use std::path::PathBuf;

use indexmap::IndexMap;
use ngcast_compiler::HostKind;
use ngcast_diagnostics::{Diagnostic, MappedText, SmolStr, TextRange};
use ngcast_proto_view::{ChangeDetection, Encapsulation, Schemas};
use ngcast_selector::CssSelector;
use ngcast_ts_program::{
    evaluate::{ClassReference, Owner, Place},
    syntax::ClassId,
};

/// What is known of one class.
#[derive(Debug, Default, PartialEq)]
#[allow(missing_docs)]
pub struct ClassInfo {
    pub role: Option<Role>,
    pub provider: Option<Provider>,
    pub base: Option<ClassId>,
    /// The parameters of its own constructor, if it is an Angular class that has one.
    pub parameters: Option<Vec<Parameter>>,
    /// Whether Angular makes, or a library has made, a factory for it.
    pub has_factory: bool,
    /// The static members that hooks add, as JavaScript.
    pub statics: Vec<(SmolStr, String)>,
    /// The decorators that hooks take away, besides Angular's.
    pub removed_decorators: Vec<TextRange>,
    pub diagnostics: Vec<Diagnostic>,
    /// Whether its metadata is too faulty to use.
    pub has_failed: bool,
}

/// What a template or an NgModule can use a class as.
#[derive(Debug, PartialEq)]
#[allow(missing_docs)]
pub enum Role {
    Directive(Box<Directive>),
    Pipe(Pipe),
    Module(Box<NgModule>),
}

/// An expression of the class's own file that the output repeats.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[allow(missing_docs)]
pub struct Snippet {
    pub range: TextRange,
    /// Whether its text is JavaScript as it stands.
    pub is_verbatim: bool,
}

/// A directive or a component, without what it inherits.
#[derive(Debug, Default, PartialEq)]
#[allow(missing_docs)]
pub struct Directive {
    pub is_component: bool,
    pub is_standalone: bool,
    pub selector: Option<SmolStr>,
    /// The same, parsed. A library's is not.
    pub selectors: Vec<CssSelector>,
    pub export_as: Option<Vec<SmolStr>>,
    /// By member.
    pub inputs: IndexMap<SmolStr, Input>,
    /// From each member to its event.
    pub outputs: IndexMap<SmolStr, SmolStr>,
    pub queries: Vec<Query>,
    pub host: Host,
    pub host_directives: Vec<HostDirective>,
    pub providers: Option<Snippet>,
    /// A library has none for its components.
    pub component: Option<Component>,
    /// The `select` of each `<ng-content>` of a library's component.
    pub content_selectors: Vec<SmolStr>,
}

/// An input. `name` is the one that templates bind.
#[derive(Debug, Clone, Default, PartialEq)]
#[allow(missing_docs)]
pub struct Input {
    pub name: SmolStr,
    pub is_required: bool,
    pub is_signal: bool,
    pub transform: Option<Snippet>,
    /// The type of the transform's parameter, if it has one.
    pub accepted: Option<AcceptedType>,
}

/// A type that is written in some file, and the package through which that file was reached.
#[derive(Debug, Clone, PartialEq)]
#[allow(missing_docs)]
pub struct AcceptedType {
    pub place: Place,
    pub owner: Option<Owner>,
}

/// A view query or a content query.
#[derive(Debug, PartialEq)]
#[allow(missing_docs)]
pub struct Query {
    pub property: SmolStr,
    pub kind: QueryKind,
    pub predicate: Predicate,
    pub read: Option<Snippet>,
    pub descendants: bool,
    pub is_static: bool,
    pub distinct_changes_only: bool,
    pub is_signal: bool,
}

/// In the order in which Angular lists the queries that are decorators.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
#[allow(missing_docs)]
pub enum QueryKind {
    ViewChild,
    ViewChildren,
    ContentChild,
    ContentChildren,
}

/// What a query looks for.
#[derive(Debug, PartialEq)]
#[allow(missing_docs)]
pub enum Predicate {
    References(Vec<SmolStr>),
    Token(Forwarded),
}

/// What a directive does to its host element.
#[derive(Debug, Default, PartialEq)]
#[allow(missing_docs)]
pub struct Host {
    pub attributes: IndexMap<SmolStr, HostAttribute>,
    pub properties: IndexMap<SmolStr, HostBinding>,
    pub listeners: IndexMap<SmolStr, HostBinding>,
    /// Those that a later one of the same name has put out of the output. They are still checked.
    pub replaced: Vec<(HostKind, HostBinding)>,
}

/// The value of a static attribute on the host.
#[derive(Debug, PartialEq)]
#[allow(missing_docs)]
pub enum HostAttribute {
    Text(SmolStr),
    Computed(Snippet),
}

/// A property binding or a listener on the host.
#[derive(Debug, PartialEq)]
#[allow(missing_docs)]
pub struct HostBinding {
    pub name: MappedText,
    pub value: MappedText,
    /// Where a syntax error in its value is reported.
    pub origin: TextRange,
    /// The `host` object or the decorator, where a fault in its name is reported.
    pub container: TextRange,
    /// Whether Angular checks its name and its types. It passes over what is not written as plain
    /// strings, `@HostBinding` on an accessor or a method, and `@HostListener` on a property.
    pub is_checked: bool,
}

/// One entry of `hostDirectives`.
#[derive(Debug, PartialEq)]
#[allow(missing_docs)]
pub struct HostDirective {
    pub reference: ClassReference,
    /// Where a fault in it is reported.
    pub origin: TextRange,
    /// From each exposed input's own name to its name on the host.
    pub inputs: IndexMap<SmolStr, SmolStr>,
    pub outputs: IndexMap<SmolStr, SmolStr>,
}

/// What `@Component` says beyond `@Directive`.
#[derive(Debug, Default, PartialEq)]
#[allow(missing_docs)]
pub struct Component {
    pub template: Option<TemplateSource>,
    /// Where `template` or `templateUrl` has its value.
    pub template_origin: TextRange,
    pub preserve_whitespace: bool,
    /// What opens and closes an interpolation, if not `{{` and `}}`.
    pub markers: Option<[SmolStr; 2]>,
    pub style_files: Vec<(PathBuf, TextRange)>,
    pub inline_styles: Vec<SmolStr>,
    pub encapsulation: Encapsulation,
    pub change_detection: Option<ChangeDetection>,
    pub animations: Option<Snippet>,
    pub view_providers: Option<Snippet>,
    pub imports: ClassList,
    pub schemas: Schemas,
    /// Whether `imports` is faulty, so that the template cannot be judged.
    pub is_poisoned: bool,
}

/// Where a component's template comes from.
#[derive(Debug, PartialEq)]
#[allow(missing_docs)]
pub enum TemplateSource {
    File(PathBuf),
    Literal(MappedText),
    /// The value of an expression, which has no place in any file.
    Computed(SmolStr),
}

/// The classes in a field such as `imports`, and where its value is.
#[derive(Debug, Default, PartialEq)]
#[allow(missing_docs)]
pub struct ClassList {
    pub classes: Vec<ClassReference>,
    pub range: TextRange,
}

/// What `@Pipe` says.
#[derive(Debug, PartialEq)]
#[allow(missing_docs)]
pub struct Pipe {
    pub name: SmolStr,
    pub is_pure: bool,
    pub is_standalone: bool,
}

/// What `@NgModule` says.
#[derive(Debug, Default, PartialEq)]
#[allow(missing_docs)]
pub struct NgModule {
    pub declarations: ClassList,
    pub imports: ClassList,
    pub exports: ClassList,
    pub bootstrap: ClassList,
    /// The elements of `imports` as written, each with its share of the classes.
    pub import_groups: Vec<ImportGroup>,
    pub providers: Option<Snippet>,
    /// Whether it has the field at all, be it empty.
    pub lists_providers: bool,
    pub id: Option<Snippet>,
    pub schemas: Schemas,
}

/// One element of an NgModule's `imports`. `classes` is its part of the flattened list.
#[derive(Debug, PartialEq)]
#[allow(missing_docs)]
pub struct ImportGroup {
    pub expression: Snippet,
    pub classes: std::ops::Range<usize>,
    pub has_providers: bool,
}

/// What `@Injectable` or `@Service` says.
#[derive(Debug, PartialEq)]
#[allow(missing_docs)]
pub enum Provider {
    Injectable {
        provided_in: Option<Forwarded>,
        substitute: Option<(Substitute, Forwarded)>,
        dependencies: Option<Vec<Parameter>>,
    },
    Service {
        auto_provided: bool,
        factory: Option<Snippet>,
    },
}

/// An expression, out of the `forwardRef` that may have been around it.
#[derive(Debug, Clone, Copy, PartialEq)]
#[allow(missing_docs)]
pub struct Forwarded {
    pub snippet: Snippet,
    pub is_forward: bool,
}

/// Which of `useValue`, `useExisting`, `useClass` and `useFactory` is given.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Substitute {
    Value,
    Existing,
    Class,
    Factory,
}

/// A constructor's parameter, or an element of `deps`.
#[derive(Debug, Default, PartialEq)]
#[allow(missing_docs)]
pub struct Parameter {
    /// The argument of `@Inject` or `@Attribute`.
    pub token: Option<Snippet>,
    /// Its type, if that may be a value.
    pub type_value: Option<TypeValue>,
    pub attribute: bool,
    pub host: bool,
    pub only_self: bool,
    pub skip_self: bool,
    pub optional: bool,
}

/// A dotted name that is written as a type and read as a value.
#[derive(Debug, PartialEq)]
#[allow(missing_docs)]
pub struct TypeValue {
    pub path: Vec<SmolStr>,
    pub range: TextRange,
    /// Whether its declaration was found.
    pub is_certain: bool,
}

impl ClassInfo {
    /// Its metadata, if it is a directive or a component.
    pub fn directive(&self) -> Option<&Directive> {
        if let Some(Role::Directive(directive)) = &self.role { Some(directive) } else { None }
    }

    /// Its metadata, if it is a component of the program.
    pub fn component(&self) -> Option<&Component> {
        self.directive()?.component.as_ref()
    }

    /// Its metadata, if it is an NgModule.
    pub fn module(&self) -> Option<&NgModule> {
        if let Some(Role::Module(module)) = &self.role { Some(module) } else { None }
    }

    /// Whether it is standalone, if it is a directive or a pipe.
    pub fn is_standalone(&self) -> Option<bool> {
        match self.role.as_ref()? {
            Role::Directive(directive) => Some(directive.is_standalone),
            Role::Pipe(pipe) => Some(pipe.is_standalone),
            Role::Module(_) => None,
        }
    }

    /// Whether the output differs from the class as written.
    pub fn is_compiled(&self) -> bool {
        self.has_factory || !self.statics.is_empty() || !self.removed_decorators.is_empty()
    }

    /// Whether its own constructor has a parameter that cannot be injected.
    pub fn has_invalid_constructor(&self) -> bool {
        self.parameters.iter().flatten().any(|parameter| !parameter.is_injectable())
    }
}

impl Parameter {
    /// Whether it has a token, be that its type.
    pub fn is_injectable(&self) -> bool {
        self.token.is_some() || self.type_value.is_some()
    }
}
