//! The refusal of options that ngcast lacks, or that are misspelled.

use ngcast_diagnostics::{Code, Diagnostic, TextRange};
use ngcast_files::FileSystem;
use ngcast_tsconfig::{Config, ConfigError, read_json};
use serde_json::Value;

use crate::{Options, ProjectError};

/// An `angularCompilerOptions` member, the value that ngcast works to (as JSON), and what to do
/// about another.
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
    ("flatModuleOutFile", "null", "remove it; `ngcast package` bundles a library"),
    ("generateDeepReexports", "false", "remove it"),
    ("i18nInFile", "null", "translate the output with @angular/localize"),
    ("i18nPreserveWhitespaceForLegacyExtraction", "true", "remove it"),
    ("_enableHmr", "false", "remove it; the Vite plugin replaces components by itself"),
    ("_useHostForImportGeneration", "false", "remove it"),
];

/// A `compilerOptions` member that asks for files which ngcast does not write, and what to do about
/// it.
const OUTPUT_OPTIONS: [(&str, &str); 5] = [
    ("mapRoot", "each source map lies beside its module; remove it"),
    ("sourceRoot", "source maps lead to the sources by relative paths; remove it"),
    ("outFile", "ngcast writes one module for each source; bundle them afterwards"),
    ("noEmit", "it forbids a build; use `ngcast check`, or turn it off"),
    ("emitBOM", "ngcast writes plain UTF-8; remove it"),
];

/// Names the first option that asks for something else than one ES module for each source.
pub(crate) fn check_output_options(
    files: &dyn FileSystem,
    config: &Config,
) -> Result<(), ProjectError> {
    let is_on = |name: &str| {
        config.compiler_options.get(name).is_some_and(|value| value != false && value != "")
    };
    if let Some(&(option, advice)) = OUTPUT_OPTIONS.iter().find(|(name, _)| is_on(name)) {
        return Err(unsupported(config, option, advice));
    }
    if config.keyword("newLine").as_deref() == Some("crlf") {
        return Err(unsupported(config, "newLine", "ngcast ends lines with LF; remove it"));
    }
    let writes_modules = match config.keyword("module") {
        Some(module) if module.starts_with("node") => is_in_module_package(files, config),
        Some(module) => module.starts_with("es") || module == "preserve",
        None => true,
    };
    if writes_modules {
        Ok(())
    } else {
        Err(unsupported(config, "module", "ngcast writes ES modules; use `preserve`"))
    }
}

/// A warning for each transformer that a patched TypeScript would run. `ngc` itself runs none
/// either.
pub(crate) fn ignored_transformers(config: &Config) -> impl Iterator<Item = Diagnostic> {
    let plugins =
        config.compiler_options.get("plugins").and_then(Value::as_array).into_iter().flatten();
    plugins.filter_map(|plugin| plugin["transform"].as_str()).map(|name| {
        let message = format!(
            "the TypeScript transformer `{name}` does not run, so code that needs it will fail"
        );
        Diagnostic::warning(Code::IGNORED_TRANSFORMER, TextRange::default(), message)
            .with_hint("generate that code before the build, and remove it from `plugins`")
    })
}

fn is_in_module_package(files: &dyn FileSystem, config: &Config) -> bool {
    let manifest = config
        .folder()
        .ancestors()
        .find_map(|above| read_json(files, &above.join("package.json")).ok());
    manifest.is_some_and(|manifest| manifest.get("type").is_some_and(|kind| kind == "module"))
}

/// These would otherwise count as absent, and change the output.
pub(crate) fn refuse_misspelled_values(config: &Config) -> Result<(), ProjectError> {
    let mut options = config.compiler_options.iter().chain(&config.angular_options);
    if let Some((name, _)) = options.find(|(_, value)| *value == "true" || *value == "false") {
        return Err(ConfigError::malformed(
            &config.path,
            format!("the value of `{name}` must not be in quotes"),
        )
        .into());
    }
    match config
        .keyword("target")
        .filter(|target| target != "esnext" && config.target_year().is_none())
    {
        Some(target) => Err(ConfigError::malformed(
            &config.path,
            format!("`{target}` is no `target`; write one such as `es2022`"),
        )
        .into()),
        None => Ok(()),
    }
}

pub(crate) fn is_partial(config: &Config, options: &Options) -> bool {
    let mode = config.angular_options.get("compilationMode");
    mode.is_some_and(|mode| mode == "partial") && !options.is_application
}

pub(crate) fn refuse_unsupported_angular_options(
    config: &Config,
    options: &Options,
) -> Result<(), ProjectError> {
    match config.angular_options.get("compilationMode").and_then(Value::as_str) {
        None | Some("full" | "partial") => {}
        Some(_) => return Err(unsupported(config, "compilationMode", "use `full` or `partial`")),
    }
    for option in ["supportTestBed", "supportJitMode"] {
        if is_partial(config, options) && config.angular_flag(option) == Some(false) {
            let advice = "a library must leave that choice to each application; remove it";
            return Err(unsupported(config, option, advice));
        }
    }
    let of_output = if options.check_only { &[][..] } else { &FIXED_OUTPUT_OPTIONS };
    let differs = |name: &str, fixed: &str| {
        let given = config.angular_options.get(name).filter(|value| !value.is_null());
        given.is_some_and(|value| {
            serde_json::from_str::<Value>(fixed).is_ok_and(|fixed| fixed != *value)
        })
    };
    match FIXED_LANGUAGE_OPTIONS
        .iter()
        .chain(of_output)
        .find(|(name, fixed, _)| differs(name, fixed))
    {
        Some(&(option, _, advice)) => Err(unsupported(config, option, advice)),
        None => Ok(()),
    }
}

fn unsupported(config: &Config, option: &'static str, advice: &'static str) -> ProjectError {
    ProjectError::UnsupportedOption { path: config.path.clone(), option, advice }
}
