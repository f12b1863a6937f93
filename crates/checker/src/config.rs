//! The options under which TypeScript 7 reads a project as the project's own TypeScript does.

use std::path::Path;

use serde_json::{Map, Value, json};

use crate::protocol::Finding;

/// Options that TypeScript 7 has removed, those that only concern output, and the one that would check nothing.
const DROPPED: &str = "allowSyntheticDefaultImports alwaysStrict baseUrl charset composite declaration declarationDir
    declarationMap diagnostics downlevelIteration emitDeclarationOnly esModuleInterop extendedDiagnostics
    ignoreDeprecations importsNotUsedAsValues incremental inlineSourceMap inlineSources isolatedDeclarations
    keyofStringsOnly mapRoot noCheck noImplicitUseStrict noStrictGenericChecks out outDir outFile plugins
    preserveValueImports rootDir sourceMap sourceRoot suppressExcessPropertyErrors suppressImplicitAnyIndexErrors
    traceResolution tsBuildInfoFile";

/// `options` has its paths absolute. `own_major` is the version of TypeScript for which they were written.
pub(crate) fn derive(options: &Map<String, Value>, own_major: Option<u32>) -> Map<String, Value> {
    let mut derived = options.clone();
    derived.retain(|name, value| {
        !value.is_null() && DROPPED.split_ascii_whitespace().all(|dropped| dropped != name)
    });
    derived.insert("noEmit".into(), true.into());
    let is_old = is_old(own_major);
    if is_old {
        let defaults = [
            ("strict", json!(false)),
            ("noUncheckedSideEffectImports", json!(false)),
            ("types", json!(["*"])),
        ];
        for (name, value) in defaults {
            derived.entry(name).or_insert(value);
        }
    }
    // TypeScript 7's own default asks for a standard library that the project's TypeScript does not have.
    derived.entry("target").or_insert(json!(if is_old { "es2022" } else { "es2025" }));
    if let Some(base) = options.get("baseUrl").and_then(Value::as_str)
        && let Value::Object(paths) = derived.entry("paths").or_insert(json!({}))
    {
        paths.entry("*").or_insert(json!([format!("{}/*", base.trim_end_matches(['/', '\\']))]));
    }
    if matches!(word(options, "target").as_deref(), Some("es3" | "es5")) {
        derived.insert("target".into(), "es2015".into());
    }
    if matches!(word(options, "module").as_deref(), Some("amd" | "umd" | "system" | "none")) {
        derived.insert("module".into(), "commonjs".into());
    }
    if matches!(word(options, "moduleResolution").as_deref(), Some("node" | "node10" | "classic")) {
        derived.insert("moduleResolution".into(), "bundler".into());
        // The old resolution does not know `exports`, so such a project may import what they hide.
        derived.insert("resolvePackageJsonExports".into(), false.into());
    }
    derived
}

/// TypeScript checks every file before it gives the errors that belong to none, so it is told to leave out libraries.
/// It can leave out only all declaration files, which is not done if the project may have some of its own.
pub(crate) fn skip_libraries<'p>(
    derived: &mut Map<String, Value>,
    mut sources: impl Iterator<Item = &'p Path>,
) {
    let strings = |name| {
        derived.get(name).and_then(Value::as_array).into_iter().flatten().filter_map(Value::as_str)
    };
    let has_own = sources
        .any(|path| path.file_name().is_some_and(|name| name.to_string_lossy().contains(".d.")))
        || strings("typeRoots").any(|root| !root.contains("node_modules"))
        || strings("types").any(|name| name.starts_with('.'));
    derived
        .insert(if has_own { "skipDefaultLibCheck" } else { "skipLibCheck" }.into(), true.into());
}

/// Whether the project's own TypeScript orders the members of a union as TypeScript 7 does.
pub(crate) fn orders_stably(options: &Map<String, Value>) -> bool {
    options.get("stableTypeOrdering").is_some_and(|value| value == true)
}

/// What the project's own TypeScript allows, and TypeScript 7 has no option to allow.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Allowed {
    /// A call of `import * as f`.
    namespace_calls: bool,
    /// `module M {}` for a namespace.
    module_keyword: bool,
    /// `import "a" assert {}`.
    import_assertions: bool,
}

impl Allowed {
    pub(crate) fn of(options: &Map<String, Value>, own_major: Option<u32>) -> Self {
        let is_old = is_old(own_major);
        let implies_interop =
            word(options, "module").is_some_and(|it| it == "preserve" || it.starts_with("node"));
        let has_interop = options
            .get("esModuleInterop")
            .and_then(Value::as_bool)
            .unwrap_or(implies_interop || !is_old);
        let import_assertions =
            is_old || word(options, "ignoreDeprecations").as_deref() == Some("6.0");
        Self { namespace_calls: !has_interop, module_keyword: is_old, import_assertions }
    }

    pub(crate) fn excuses(self, finding: &Finding) -> bool {
        const MODULE_KEYWORD: u32 = 1540;
        const IMPORT_ASSERTION: u32 = 2880;
        /// TypeScript adds this note to an error that would not be one without `esModuleInterop`.
        const ORIGINATES_AT_IMPORT: u32 = 7038;
        match finding.code {
            MODULE_KEYWORD => self.module_keyword,
            IMPORT_ASSERTION => self.import_assertions,
            _ => {
                self.namespace_calls
                    && finding.related_information.iter().any(|it| it.code == ORIGINATES_AT_IMPORT)
            }
        }
    }
}

/// Whether it is from before TypeScript 6, which changed many defaults.
fn is_old(own_major: Option<u32>) -> bool {
    own_major.is_some_and(|major| major < 6)
}

fn word(options: &Map<String, Value>, name: &str) -> Option<String> {
    Some(options.get(name)?.as_str()?.to_ascii_lowercase())
}

#[cfg(test)]
mod tests {
    use expect_test::{Expect, expect};

    use super::*;

    fn check(options: Value, own_major: u32, expected: Expect) {
        expected.assert_eq(
            &Value::from(derive(options.as_object().unwrap(), Some(own_major))).to_string(),
        );
    }

    #[test]
    fn a_typescript_5_project_keeps_its_defaults_and_its_resolution() {
        check(
            json!({"baseUrl": "/app/", "downlevelIteration": true, "moduleResolution": "Node"}),
            5,
            expect![[
                r#"{"moduleResolution":"bundler","noEmit":true,"strict":false,"noUncheckedSideEffectImports":false,"types":["*"],"target":"es2022","paths":{"*":["/app/*"]},"resolvePackageJsonExports":false}"#
            ]],
        );
    }

    #[test]
    fn old_syntax_is_excused_where_the_projects_typescript_takes_it() {
        let excused = |options: Value, own_major| {
            let allowed = Allowed::of(options.as_object().unwrap(), Some(own_major));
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
    fn the_projects_own_declaration_files_stay_checked() {
        let skips_all = |options: Value, source| {
            let mut options = options.as_object().unwrap().clone();
            skip_libraries(&mut options, [Path::new(source)].into_iter());
            options.contains_key("skipLibCheck")
        };
        assert!(skips_all(json!({"typeRoots": ["/app/node_modules/@types"]}), "/app/main.ts"));
        assert!(!skips_all(json!({"typeRoots": ["/app/types"]}), "/app/main.ts"));
        assert!(!skips_all(json!({}), "/app/globals.d.ts"));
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
}
