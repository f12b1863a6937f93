//! The partial format: what a declaration is called, its fields, and the words in them. The
//! [writer](super::Writer) and the linker both take their names from here.

use crate::{ChangeDetection, Encapsulation, FactoryTarget};

/// What the name of every declaring function begins with.
pub const PREFIX: &str = "ɵɵngDeclare";

/// A value that a declaration spells as one word.
pub trait Word: Copy + PartialEq + 'static {
    /// Each spelling. Where a value has two, the first is written and both are read.
    const WORDS: &[(&str, Self)];

    /// The value that `word` spells.
    fn from_word(word: &str) -> Option<Self> {
        Self::WORDS.iter().find(|(spelling, _)| *spelling == word).map(|&(_, value)| value)
    }

    /// How it is written.
    fn word(self) -> &'static str {
        Self::WORDS.iter().find(|(_, value)| *value == self).map_or("", |(spelling, _)| spelling)
    }
}

/// What is declared. Its word follows [`PREFIX`].
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Kind {
    Factory,
    ClassMetadata,
    ClassMetadataAsync,
    Component,
    Directive,
    Pipe,
    Injectable,
    Service,
    Injector,
    NgModule,
}

impl Kind {
    /// The oldest linker that reads it. What a directive uses may ask for a later one.
    pub fn min_version(self) -> &'static str {
        match self {
            Self::Factory | Self::ClassMetadata | Self::Injectable | Self::Injector => "12.0.0",
            Self::Component | Self::Directive | Self::Pipe | Self::NgModule => "14.0.0",
            Self::ClassMetadataAsync => "18.0.0",
            Self::Service => "22.0.0",
        }
    }
}

impl Word for Kind {
    const WORDS: &[(&str, Self)] = &[
        ("Factory", Self::Factory),
        ("ClassMetadata", Self::ClassMetadata),
        ("ClassMetadataAsync", Self::ClassMetadataAsync),
        ("Component", Self::Component),
        ("Directive", Self::Directive),
        ("Pipe", Self::Pipe),
        ("Injectable", Self::Injectable),
        ("Service", Self::Service),
        ("Injector", Self::Injector),
        ("NgModule", Self::NgModule),
    ];
}

/// The `kind` of one of a component's `dependencies`.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum DependencyKind {
    #[default]
    Directive,
    Component,
    Pipe,
    NgModule,
}

impl Word for DependencyKind {
    const WORDS: &[(&str, Self)] = &[
        ("directive", Self::Directive),
        ("component", Self::Component),
        ("pipe", Self::Pipe),
        ("ngmodule", Self::NgModule),
    ];
}

impl Word for FactoryTarget {
    const WORDS: &[(&str, Self)] = &[
        ("Directive", Self::Directive),
        ("Component", Self::Component),
        ("Pipe", Self::Pipe),
        ("Injectable", Self::Injectable),
        ("Service", Self::Service),
        ("NgModule", Self::NgModule),
    ];
}

impl Word for Encapsulation {
    const WORDS: &[(&str, Self)] = &[
        ("Emulated", Self::Emulated),
        ("None", Self::None),
        ("ShadowDom", Self::ShadowDom),
        ("ExperimentalIsolatedShadowDom", Self::IsolatedShadowDom),
    ];
}

impl Word for ChangeDetection {
    const WORDS: &[(&str, Self)] =
        &[("OnPush", Self::OnPush), ("Eager", Self::Eager), ("Default", Self::Eager)];
}

/// The names of the fields.
#[allow(missing_docs)]
pub mod field {
    // Every declaration.
    pub const MIN_VERSION: &str = "minVersion";
    pub const VERSION: &str = "version";
    pub const NG_IMPORT: &str = "ngImport";
    pub const TYPE: &str = "type";

    // Factories, injectables and services.
    pub const DEPS: &str = "deps";
    pub const TARGET: &str = "target";
    pub const TOKEN: &str = "token";
    pub const ATTRIBUTE: &str = "attribute";
    pub const HOST: &str = "host";
    pub const OPTIONAL: &str = "optional";
    pub const SELF: &str = "self";
    pub const SKIP_SELF: &str = "skipSelf";
    pub const PROVIDED_IN: &str = "providedIn";
    pub const USE_CLASS: &str = "useClass";
    pub const USE_EXISTING: &str = "useExisting";
    pub const USE_VALUE: &str = "useValue";
    pub const USE_FACTORY: &str = "useFactory";
    pub const AUTO_PROVIDED: &str = "autoProvided";
    pub const FACTORY: &str = "factory";

    // Class metadata.
    pub const DECORATORS: &str = "decorators";
    pub const CTOR_PARAMETERS: &str = "ctorParameters";
    pub const PROP_DECORATORS: &str = "propDecorators";
    pub const RESOLVE_DEFERRED_DEPS: &str = "resolveDeferredDeps";
    pub const RESOLVE_METADATA: &str = "resolveMetadata";

    // Pipes.
    pub const NAME: &str = "name";
    pub const PURE: &str = "pure";

    // NgModules and their injectors.
    pub const BOOTSTRAP: &str = "bootstrap";
    pub const DECLARATIONS: &str = "declarations";
    pub const IMPORTS: &str = "imports";
    pub const EXPORTS: &str = "exports";
    pub const SCHEMAS: &str = "schemas";
    pub const ID: &str = "id";

    // Directives.
    pub const IS_STANDALONE: &str = "isStandalone";
    pub const SELECTOR: &str = "selector";
    pub const INPUTS: &str = "inputs";
    pub const OUTPUTS: &str = "outputs";
    pub const PROVIDERS: &str = "providers";
    pub const QUERIES: &str = "queries";
    pub const VIEW_QUERIES: &str = "viewQueries";
    pub const EXPORT_AS: &str = "exportAs";
    pub const USES_INHERITANCE: &str = "usesInheritance";
    pub const USES_ON_CHANGES: &str = "usesOnChanges";
    pub const CONTROL_CREATE: &str = "controlCreate";
    pub const PASS_THROUGH_INPUT: &str = "passThroughInput";
    pub const HOST_DIRECTIVES: &str = "hostDirectives";
    pub const DIRECTIVE: &str = "directive";

    // A directive's inputs.
    pub const CLASS_PROPERTY_NAME: &str = "classPropertyName";
    pub const PUBLIC_NAME: &str = "publicName";
    pub const IS_SIGNAL: &str = "isSignal";
    pub const IS_REQUIRED: &str = "isRequired";
    pub const TRANSFORM_FUNCTION: &str = "transformFunction";

    // A directive's host.
    pub const ATTRIBUTES: &str = "attributes";
    pub const LISTENERS: &str = "listeners";
    pub const PROPERTIES: &str = "properties";
    pub const STYLE_ATTRIBUTE: &str = "styleAttribute";
    pub const CLASS_ATTRIBUTE: &str = "classAttribute";

    // A directive's queries.
    pub const PROPERTY_NAME: &str = "propertyName";
    pub const FIRST: &str = "first";
    pub const PREDICATE: &str = "predicate";
    pub const EMIT_DISTINCT_CHANGES_ONLY: &str = "emitDistinctChangesOnly";
    pub const DESCENDANTS: &str = "descendants";
    pub const READ: &str = "read";
    pub const STATIC: &str = "static";

    // Components.
    pub const TEMPLATE: &str = "template";
    pub const IS_INLINE: &str = "isInline";
    pub const STYLES: &str = "styles";
    pub const DEPENDENCIES: &str = "dependencies";
    pub const KIND: &str = "kind";
    pub const VIEW_PROVIDERS: &str = "viewProviders";
    pub const ANIMATIONS: &str = "animations";
    pub const CHANGE_DETECTION: &str = "changeDetection";
    pub const ENCAPSULATION: &str = "encapsulation";
    pub const INTERPOLATION: &str = "interpolation";
    pub const PRESERVE_WHITESPACES: &str = "preserveWhitespaces";
    pub const DEFER_BLOCK_DEPENDENCIES: &str = "deferBlockDependencies";

    // What stood for `dependencies` before Angular 14. These are only read.
    pub const COMPONENTS: &str = "components";
    pub const DIRECTIVES: &str = "directives";
    pub const PIPES: &str = "pipes";
}
