//! What the options of a tsconfig mean to the passes.

use std::path::{Path, PathBuf};

use ngcast_capabilities::{AngularVersion, Capabilities};

use super::{Config, read_json};
use crate::{Options, ProjectError, paths};

/// The options, with their defaults filled in.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Settings {
    pub capabilities: Capabilities,
    /// The folder that the output mirrors, unless it is the one that all sources share.
    pub root_dir: Option<PathBuf>,
    /// The folders from which paths in the output start.
    pub path_roots: Vec<PathBuf>,
    pub typescript: TypeScriptSettings,
    pub preserve_whitespaces: bool,
    pub legacy_message_ids: bool,
    pub normalize_icu_line_endings: bool,
    pub legacy_optional_chaining: bool,
    pub strict_injection: bool,
    pub strict_standalone: bool,
    pub forbid_orphans: bool,
    pub defer_imports: bool,
    pub class_metadata: bool,
    pub module_scopes: bool,
    pub production: bool,
    pub hmr: bool,
    pub source_maps: bool,
}

/// What decides how TypeScript becomes JavaScript.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct TypeScriptSettings {
    pub targets_next: bool,
    pub define_class_fields: bool,
    pub legacy_decorators: bool,
    pub decorator_metadata: bool,
    pub strict_null_checks: bool,
    pub isolated_modules: bool,
    pub preserve_const_enums: bool,
    pub verbatim_imports: bool,
    pub rewrite_extensions: bool,
    pub remove_comments: bool,
}

impl Settings {
    pub(crate) fn new(config: &Config, options: &Options) -> Result<Self, ProjectError> {
        config.refuse_misspelled_values()?;
        config.refuse_unsupported_angular_options(options)?;
        let capabilities = angular_capabilities(config.folder())?;
        // TypeScript 6 changed the defaults of `target`, `strict` and `rootDir`.
        let modern = package_version(config.folder(), "typescript")
            .is_none_or(|version| !version.starts_with("5."));
        let given_root =
            options.root_dir.as_deref().or(config.path_option("rootDir")).map(paths::absolute);
        let mut path_roots: Vec<_> = config.strings("rootDirs").map(PathBuf::from).collect();
        if path_roots.is_empty() {
            path_roots.push(given_root.clone().unwrap_or_else(|| config.folder().into()));
        }
        let angular = |name, default| config.angular_flag(name).unwrap_or(default);
        let wants_maps =
            ["sourceMap", "inlineSourceMap"].iter().any(|name| config.flag(name) == Some(true));
        Ok(Self {
            capabilities,
            root_dir: given_root.or_else(|| modern.then(|| config.folder().into())),
            path_roots,
            typescript: TypeScriptSettings::new(config, modern),
            preserve_whitespaces: angular("preserveWhitespaces", false),
            legacy_message_ids: angular("enableI18nLegacyMessageIdFormat", true),
            normalize_icu_line_endings: angular("i18nNormalizeLineEndingsInICUs", false),
            legacy_optional_chaining: !capabilities.native_optional_chaining()
                || angular("legacyOptionalChaining", false),
            strict_injection: angular("strictInjectionParameters", false),
            strict_standalone: angular("strictStandalone", false),
            forbid_orphans: angular("forbidOrphanComponents", false),
            defer_imports: !options.hmr && !angular("onlyExplicitDeferDependencyImports", false),
            class_metadata: !options.production && angular("supportTestBed", true),
            module_scopes: !options.production && angular("supportJitMode", true),
            production: options.production,
            hmr: options.hmr,
            source_maps: options.source_maps.unwrap_or(wants_maps),
        })
    }

    /// `file` as the output names it, if it lies in the project.
    pub(crate) fn project_path(&self, file: &Path) -> Option<String> {
        self.path_roots
            .iter()
            .find(|root| file.starts_with(root))
            .map(|root| paths::relative(root, file))
    }
}

impl TypeScriptSettings {
    fn new(config: &Config, modern: bool) -> Self {
        let is_set = |name| config.flag(name) == Some(true);
        let target = config.keyword("target");
        let targets_next = target.as_deref() == Some("esnext");
        let has_fields =
            target.as_deref().map_or(modern, |target| targets_next || year(target) >= Some(2022));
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
            verbatim_imports: is_set("verbatimModuleSyntax"),
            rewrite_extensions: is_set("rewriteRelativeImportExtensions"),
            remove_comments: is_set("removeComments"),
        }
    }
}

/// The number in a `target` such as `es2022`.
pub(super) fn year(target: &str) -> Option<u32> {
    target.strip_prefix("es")?.parse().ok()
}

fn angular_capabilities(folder: &Path) -> Result<Capabilities, ProjectError> {
    let version = package_version(folder, "@angular/core")
        .ok_or_else(|| ProjectError::NoAngular(folder.into()))?;
    Ok(Capabilities::of(version.parse::<AngularVersion>()?)?)
}

fn package_version(folder: &Path, name: &str) -> Option<String> {
    let manifest = read_json(&paths::find_package(folder, name)?.join("package.json")).ok()?;
    manifest.get("version")?.as_str().map(String::from)
}
