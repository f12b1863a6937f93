//! The options under which TypeScript 7 reads a project as the project's own TypeScript does.

use ngcast_files::paths;
use ngcast_project::Config;
use serde_json::{Map, Value, json};

use crate::protocol::Finding;

/// Options that TypeScript 7 has removed, those that lay out the output, and the one that would
/// check nothing. [`option_faults`](crate::option_faults) judges them.
const DROPPED: &str = "allowSyntheticDefaultImports alwaysStrict baseUrl charset composite
    diagnostics downlevelIteration emitDeclarationOnly esModuleInterop extendedDiagnostics
    ignoreDeprecations importsNotUsedAsValues incremental keyofStringsOnly noCheck
    noImplicitUseStrict noStrictGenericChecks out outDir outFile plugins preserveValueImports
    rootDir suppressExcessPropertyErrors suppressImplicitAnyIndexErrors traceResolution
    tsBuildInfoFile";

/// Options that ask for declarations and maps, on which a bundler or a packager decides itself.
const OF_OUTPUT: &str = "declaration declarationDir declarationMap inlineSourceMap inlineSources
    isolatedDeclarations mapRoot sourceMap sourceRoot";

/// How much of the tsconfig counts.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Purpose {
    /// All but the output, as for `ng build`.
    Types,
    /// All of it, as for `ngc`.
    Ngc,
}

/// The major and minor version of the TypeScript for which a tsconfig was written, if installed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct OwnVersion(pub(crate) Option<(u32, u32)>);

impl OwnVersion {
    pub(crate) fn is_before(self, version: (u32, u32)) -> bool {
        self.0.is_some_and(|own| own < version)
    }

    /// Whether it is from before TypeScript 6, which changed many defaults.
    pub(crate) fn is_old(self) -> bool {
        self.is_before((6, 0))
    }

    pub(crate) fn is_six(self) -> bool {
        matches!(self.0, Some((6, _)))
    }
}

pub(crate) fn derive(config: &Config, version: OwnVersion, purpose: Purpose) -> Map<String, Value> {
    let lists = |names: &str, name: &str| names.split_ascii_whitespace().any(|it| it == name);
    let mut derived = config.compiler_options.clone();
    derived.retain(|name, _| !lists(DROPPED, name));
    derived.insert("noEmit".into(), true.into());
    match purpose {
        Purpose::Types => derived.retain(|name, _| !lists(OF_OUTPUT, name)),
        Purpose::Ngc => {
            if config.flag("composite") == Some(true) {
                derived.insert("declaration".into(), true.into());
            }
            // Type-check code and the sources of packages may lie anywhere.
            let everything = config.path.ancestors().last().map(paths::with_slashes);
            derived.insert("rootDir".into(), json!(everything));
        }
    }
    if version.is_old() {
        let defaults = [
            ("strict", json!(false)),
            ("noUncheckedSideEffectImports", json!(false)),
            ("types", json!(["*"])),
        ];
        for (name, value) in defaults {
            derived.entry(name).or_insert(value);
        }
    }
    // TypeScript 7's own default asks for a standard library that the project's does not have.
    derived.entry("target").or_insert(json!(if version.is_old() { "es2022" } else { "es2025" }));
    if config.path_option("baseUrl").is_some() {
        derived.insert("paths".into(), config.path_patterns().into());
    }
    if matches!(config.keyword("target").as_deref(), Some("es3" | "es5")) {
        derived.insert("target".into(), "es2015".into());
    }
    if matches!(config.keyword("module").as_deref(), Some("amd" | "umd" | "system" | "none")) {
        derived.insert("module".into(), "commonjs".into());
    }
    if has_old_resolution(config) {
        derived.insert("moduleResolution".into(), "bundler".into());
        // It knows neither field, so such a project may import what `exports` hides.
        derived.insert("resolvePackageJsonExports".into(), false.into());
        derived.insert("resolvePackageJsonImports".into(), false.into());
        derived.entry("resolveJsonModule").or_insert(false.into());
    }
    derived
}

/// Whether the standard library may lack a type that syntax needs, such as `AsyncIterable`.
pub(crate) fn has_old_library(config: &Config) -> bool {
    let is_recent = |name: &str| {
        let edition = name.to_ascii_lowercase();
        let year = edition.strip_prefix("es").and_then(|year| year.parse::<u32>().ok());
        edition == "esnext" || year >= Some(2018)
    };
    if config.compiler_options.contains_key("lib") {
        return !config.strings("lib").any(is_recent);
    }
    config.keyword("target").is_some_and(|target| !is_recent(&target))
}

/// How the project's own TypeScript reads imports and old syntax. TypeScript 7 has no options for
/// that.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Allowed {
    /// `import * as f` may be a function.
    pub(crate) lacks_interop: bool,
    /// `import f` needs a true default export.
    pub(crate) lacks_synthetic_defaults: bool,
    /// `noImplicitAny` is off.
    pub(crate) implicit_any: bool,
    /// `module M {}` for a namespace.
    pub(crate) module_keyword: bool,
    /// `import "a" assert {}`.
    pub(crate) import_assertions: bool,
}

impl Allowed {
    pub(crate) fn of(config: &Config, version: OwnVersion) -> Self {
        let is_old = version.is_old();
        let implies_interop =
            config.keyword("module").is_some_and(|it| it == "preserve" || it.starts_with("node"));
        let has_interop = config.flag("esModuleInterop").unwrap_or(implies_interop || !is_old);
        let has_synthetic_defaults = config
            .flag("allowSyntheticDefaultImports")
            .unwrap_or(!is_old || has_interop || !has_old_resolution(config));
        Self {
            lacks_interop: !has_interop,
            lacks_synthetic_defaults: !has_synthetic_defaults,
            implicit_any: !config
                .flag("noImplicitAny")
                .or(config.flag("strict"))
                .unwrap_or(!is_old),
            module_keyword: is_old,
            import_assertions: is_old
                || config.keyword("ignoreDeprecations").as_deref() == Some("6.0"),
        }
    }

    pub(crate) fn excuses(self, finding: &Finding) -> bool {
        const MODULE_KEYWORD: u32 = 1540;
        const IMPORT_ASSERTION: u32 = 2880;
        match finding.code {
            MODULE_KEYWORD => self.module_keyword,
            IMPORT_ASSERTION => self.import_assertions,
            _ => false,
        }
    }
}

fn has_old_resolution(config: &Config) -> bool {
    matches!(config.keyword("moduleResolution").as_deref(), Some("node" | "node10" | "classic"))
}

/// The tsconfig with these options, of a project in `/app`.
#[cfg(test)]
pub(crate) fn config_with(options: Value) -> Config {
    let (files, folder) = (ngcast_files::Overlay::default(), paths::absolute("/app".as_ref()));
    files.set(folder.join("tsconfig.json"), json!({"compilerOptions": options}).to_string());
    files.set(folder.join("main.ts"), "");
    Config::read(std::sync::Arc::new(files), &folder).unwrap()
}

#[cfg(test)]
mod tests {
    use expect_test::{Expect, expect};

    use super::*;

    fn check(options: Value, major: u32, expected: Expect) {
        let config = config_with(options);
        let derived = Value::from(derive(&config, OwnVersion(Some((major, 0))), Purpose::Types));
        let text = derived.to_string().replace(r"\\", "/");
        expected.assert_eq(&text.replace(&paths::with_slashes(config.folder()), "/app"));
    }

    #[test]
    fn a_typescript_5_project_keeps_its_defaults_and_its_resolution() {
        check(
            json!({"baseUrl": "/app/", "downlevelIteration": true, "moduleResolution": "Node"}),
            5,
            expect![[
                r#"{"moduleResolution":"bundler","noEmit":true,"strict":false,"noUncheckedSideEffectImports":false,"types":["*"],"target":"es2022","paths":{"*":["/app/*"]},"resolvePackageJsonExports":false,"resolvePackageJsonImports":false,"resolveJsonModule":false}"#
            ]],
        );
    }

    #[test]
    fn what_is_written_wins() {
        let paths = json!({"*": ["/app/types/*"]});
        check(
            json!({"baseUrl": "/app", "paths": paths, "strict": true, "types": [], "outDir": "/out"}),
            5,
            expect![[
                r#"{"paths":{"*":["/app/types/*"]},"strict":true,"types":[],"noEmit":true,"noUncheckedSideEffectImports":false,"target":"es2022"}"#
            ]],
        );
    }

    #[test]
    fn a_removed_kind_of_module_is_checked_as_commonjs() {
        check(
            json!({"module": "UMD"}),
            6,
            expect![[r#"{"module":"commonjs","noEmit":true,"target":"es2025"}"#]],
        );
    }

    #[test]
    fn a_typescript_6_project_has_the_new_defaults() {
        check(
            json!({"ignoreDeprecations": "6.0", "target": "ES5"}),
            6,
            expect![[r#"{"target":"es2015","noEmit":true}"#]],
        );
    }

    #[test]
    fn old_syntax_is_excused_where_the_projects_typescript_takes_it() {
        let excused = |options: Value, major| {
            let allowed = Allowed::of(&config_with(options), OwnVersion(Some((major, 0))));
            let finding = |code| {
                serde_json::from_value(json!({"pos": 0, "end": 0, "text": "", "code": code}))
                    .unwrap()
            };
            [1540, 2880, 2322].map(|code| allowed.excuses(&finding(code)))
        };
        assert_eq!(excused(json!({}), 5), [true, true, false]);
        assert_eq!(excused(json!({"ignoreDeprecations": "6.0"}), 6), [false, true, false]);
        assert_eq!(excused(json!({}), 6), [false; 3]);
    }

    #[test]
    fn lib_decides_over_target_whether_the_library_is_old() {
        let is_old = |options| has_old_library(&config_with(options));
        assert!(is_old(json!({"target": "es2022", "lib": ["es2017", "es2018.regexp"]})));
        assert!(is_old(json!({"target": "ES6"})));
        assert!(!is_old(json!({"target": "es5", "lib": ["dom", "ES2020"]})));
    }
}
