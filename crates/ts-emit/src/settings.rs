//! The options of a tsconfig that shape JavaScript.

use ngcast_tsconfig::Config;

/// What decides how TypeScript becomes JavaScript.
#[derive(Debug, Clone, PartialEq)]
#[allow(missing_docs, reason = "each is the option of nearly the same name")]
pub struct Settings {
    pub targets_next: bool,
    pub define_class_fields: bool,
    pub legacy_decorators: bool,
    pub decorator_metadata: bool,
    pub strict_null_checks: bool,
    pub isolated_modules: bool,
    pub preserve_const_enums: bool,
    /// A `const enum` keeps its object all the same. A bundler may compile an importer that is not
    /// in the program, such as a web worker, and cannot write the values in.
    pub const_enum_objects: bool,
    /// With none, JSX is refused. With a list, even an empty one, it stays as it is for a bundler,
    /// which writes calls that start with these names.
    pub jsx_names: Option<Vec<String>>,
    pub verbatim_imports: bool,
    pub rewrite_extensions: bool,
    pub remove_comments: bool,
    pub source_maps: bool,
}

impl Settings {
    /// `modern` is whether TypeScript is 6 or later, which changed the defaults of `target` and
    /// `strict`.
    pub fn new(config: &Config, modern: bool) -> Self {
        let is_set = |name| config.flag(name) == Some(true);
        let target = config.keyword("target");
        let targets_next = target.as_deref() == Some("esnext");
        let has_fields = if target.is_some() {
            targets_next || config.target_year() >= Some(2022)
        } else {
            modern
        };
        Self {
            targets_next,
            define_class_fields: config.flag("useDefineForClassFields").unwrap_or(has_fields),
            legacy_decorators: is_set("experimentalDecorators"),
            decorator_metadata: is_set("emitDecoratorMetadata"),
            strict_null_checks: config
                .flag("strictNullChecks")
                .or(config.flag("strict"))
                .unwrap_or(modern),
            isolated_modules: is_set("isolatedModules") || is_set("verbatimModuleSyntax"),
            preserve_const_enums: is_set("preserveConstEnums"),
            const_enum_objects: false,
            jsx_names: None,
            verbatim_imports: is_set("verbatimModuleSyntax"),
            rewrite_extensions: is_set("rewriteRelativeImportExtensions"),
            remove_comments: is_set("removeComments"),
            source_maps: is_set("sourceMap") || is_set("inlineSourceMap"),
        }
    }

    /// Leaves to a bundler what that can do.
    pub fn for_bundler(self, config: &Config) -> Self {
        let namespace = config.text("reactNamespace").unwrap_or("React");
        let names =
            ["jsxFactory", "jsxFragmentFactory"].map(|it| config.text(it).unwrap_or(namespace));
        let is_automatic = config.keyword("jsx").is_some_and(|it| it.starts_with("react-jsx"));
        let names = if is_automatic { Vec::new() } else { names.map(String::from).into() };
        Self { const_enum_objects: true, jsx_names: Some(names), ..self }
    }

    /// Whether a `const enum` has an object.
    pub(crate) fn keeps_const_enums(&self) -> bool {
        self.preserve_const_enums || self.isolated_modules || self.const_enum_objects
    }

    /// Whether standard decorators and `accessor` stay as they are written.
    pub(crate) fn keeps_proposals(&self) -> bool {
        self.targets_next && self.define_class_fields
    }
}
