//! What the options of a tsconfig mean to the passes, and the refusal of those that ngcast lacks.

use std::path::{Path, PathBuf};

use ngcast_capabilities::{AngularVersion, Capabilities};
use serde_json::Value;

use super::{Config, malformed, read_json};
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

/// An `angularCompilerOptions` member, the value that ngcast works to (as JSON), and what to do about another.
type FixedOption = (&'static str, &'static str, &'static str);

/// Those that change what a program means.
const FIXED_LANGUAGE_OPTIONS: [FixedOption; 5] = [
    ("compileNonExportedClasses", "true", "remove it; every decorated class is compiled"),
    ("_enableBlockSyntax", "true", "remove it"),
    ("_enableLetSyntax", "true", "remove it"),
    ("_enableSelectorless", "false", "remove it"),
    ("_experimentalAllowEmitDeclarationOnly", "false", "remove it"),
];

/// Those that change only the output.
const FIXED_OUTPUT_OPTIONS: [FixedOption; 9] = [
    ("annotateForClosureCompiler", "false", "remove it"),
    ("externalRuntimeStyles", "false", "remove it; styles are inlined"),
    ("enableTemplateSourceLocations", "false", "remove it"),
    ("flatModuleOutFile", "null", "build libraries with ng-packagr"),
    ("generateDeepReexports", "false", "remove it"),
    ("i18nInFile", "null", "translate the output with @angular/localize"),
    ("i18nPreserveWhitespaceForLegacyExtraction", "true", "remove it"),
    ("_enableHmr", "false", "remove it; the Vite plugin replaces components by itself"),
    ("_useHostForImportGeneration", "false", "remove it"),
];

const ONLY_FULL_MODE: &str = "ngcast compiles applications, in `full` mode; build libraries with ng-packagr";

const NO_DECLARATIONS: &str = "ngcast writes no .d.ts files; turn it off for the application";

/// A `compilerOptions` member that asks for files which ngcast does not write, and what to do about it.
const OUTPUT_OPTIONS: [(&str, &str); 8] = [
    ("mapRoot", "each source map lies beside its module; remove it"),
    ("sourceRoot", "source maps lead to the sources by relative paths; remove it"),
    ("emitDeclarationOnly", NO_DECLARATIONS),
    ("declaration", NO_DECLARATIONS),
    ("composite", NO_DECLARATIONS),
    ("outFile", "ngcast writes one module for each source; bundle them afterwards"),
    ("noEmit", "it forbids a build; use `ngcast check`, or turn it off"),
    ("emitBOM", "ngcast writes plain UTF-8; remove it"),
];

impl Settings {
    pub(crate) fn new(config: &Config, options: &Options) -> Result<Self, ProjectError> {
        config.refuse_misspelled_values()?;
        config.refuse_unsupported_angular_options(options)?;
        let capabilities = angular_capabilities(config.folder())?;
        // TypeScript 6 changed the defaults of `target`, `strict` and `rootDir`.
        let modern = package_version(config.folder(), "typescript").is_none_or(|version| !version.starts_with("5."));
        let given_root = options.root_dir.as_deref().or(config.path_option("rootDir")).map(paths::absolute);
        let mut path_roots: Vec<_> = config.strings("rootDirs").map(PathBuf::from).collect();
        if path_roots.is_empty() {
            path_roots.push(given_root.clone().unwrap_or_else(|| config.folder().into()));
        }
        let angular = |name, default| config.angular_flag(name).unwrap_or(default);
        let wants_maps = ["sourceMap", "inlineSourceMap"].iter().any(|name| config.flag(name) == Some(true));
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
        self.path_roots.iter().find(|root| file.starts_with(root)).map(|root| paths::relative(root, file))
    }
}

impl TypeScriptSettings {
    fn new(config: &Config, modern: bool) -> Self {
        let is_set = |name| config.flag(name) == Some(true);
        let target = config.keyword("target");
        let targets_next = target.as_deref() == Some("esnext");
        let has_fields = target.as_deref().map_or(modern, |target| targets_next || year(target) >= Some(2022));
        Self {
            targets_next,
            define_class_fields: config.flag("useDefineForClassFields").unwrap_or(has_fields),
            legacy_decorators: is_set("experimentalDecorators"),
            decorator_metadata: is_set("emitDecoratorMetadata"),
            strict_null_checks: config.flag("strictNullChecks").or(config.flag("strict")).unwrap_or(modern),
            isolated_modules: is_set("isolatedModules") || is_set("verbatimModuleSyntax"),
            preserve_const_enums: is_set("preserveConstEnums"),
            verbatim_imports: is_set("verbatimModuleSyntax"),
            rewrite_extensions: is_set("rewriteRelativeImportExtensions"),
            remove_comments: is_set("removeComments"),
        }
    }
}

impl Config {
    /// Checks that ngcast can write all that the tsconfig asks for. A bundler or a checker has no need to.
    ///
    /// # Errors
    /// Names the first option that asks for something else than one ES module for each source.
    pub fn check_output_options(&self) -> Result<(), ProjectError> {
        let is_on = |name: &str| self.compiler_options.get(name).is_some_and(|value| value != false && value != "");
        if let Some(&(option, advice)) = OUTPUT_OPTIONS.iter().find(|(name, _)| is_on(name)) {
            return Err(self.unsupported(option, advice));
        }
        if self.keyword("newLine").as_deref() == Some("crlf") {
            return Err(self.unsupported("newLine", "ngcast ends lines with LF; remove it"));
        }
        let writes_modules = match self.keyword("module") {
            Some(module) if module.starts_with("node") => self.is_in_module_package(),
            Some(module) => module.starts_with("es") || module == "preserve",
            None => true,
        };
        if writes_modules {
            Ok(())
        } else {
            Err(self.unsupported("module", "ngcast writes ES modules; use `preserve`"))
        }
    }

    fn is_in_module_package(&self) -> bool {
        let manifest = self.folder().ancestors().find_map(|above| read_json(&above.join("package.json")).ok());
        manifest.is_some_and(|manifest| manifest.get("type").is_some_and(|kind| kind == "module"))
    }

    /// These would otherwise count as absent, and change the output.
    fn refuse_misspelled_values(&self) -> Result<(), ProjectError> {
        let mut options = self.compiler_options.iter().chain(&self.angular_options);
        if let Some((name, _)) = options.find(|(_, value)| *value == "true" || *value == "false") {
            return Err(malformed(&self.path, format!("the value of `{name}` must not be in quotes")));
        }
        match self.keyword("target").filter(|target| target != "esnext" && year(target).is_none()) {
            Some(target) => {
                Err(malformed(&self.path, format!("`{target}` is no `target`; write one such as `es2022`")))
            }
            None => Ok(()),
        }
    }

    fn refuse_unsupported_angular_options(&self, options: &Options) -> Result<(), ProjectError> {
        match self.angular_options.get("compilationMode").and_then(Value::as_str) {
            None | Some("full") => {}
            Some("partial") if options.check_only => {}
            Some(_) => return Err(self.unsupported("compilationMode", ONLY_FULL_MODE)),
        }
        let of_output = FIXED_OUTPUT_OPTIONS.iter().filter(|_| !options.check_only);
        let differs = |name: &str, fixed: &str| {
            let given = self.angular_options.get(name).filter(|value| !value.is_null());
            given.is_some_and(|value| serde_json::from_str::<Value>(fixed).is_ok_and(|fixed| fixed != *value))
        };
        match FIXED_LANGUAGE_OPTIONS.iter().chain(of_output).find(|(name, fixed, _)| differs(name, fixed)) {
            Some(&(option, _, advice)) => Err(self.unsupported(option, advice)),
            None => Ok(()),
        }
    }

    fn unsupported(&self, option: &'static str, advice: &'static str) -> ProjectError {
        ProjectError::UnsupportedOption { path: self.path.clone(), option, advice }
    }
}

/// The number in a `target` such as `es2022`.
fn year(target: &str) -> Option<u32> {
    target.strip_prefix("es")?.parse().ok()
}

fn angular_capabilities(folder: &Path) -> Result<Capabilities, ProjectError> {
    let version = package_version(folder, "@angular/core").ok_or_else(|| ProjectError::NoAngular(folder.into()))?;
    Ok(Capabilities::of(version.parse::<AngularVersion>()?)?)
}

fn package_version(folder: &Path, name: &str) -> Option<String> {
    let manifest = read_json(&paths::find_package(folder, name)?.join("package.json")).ok()?;
    manifest.get("version")?.as_str().map(String::from)
}
