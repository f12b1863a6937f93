//! The options under which TypeScript 7 reads a project as the project's own TypeScript does.

use serde_json::{Map, Value, json};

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
    derived.retain(|name, value| !value.is_null() && DROPPED.split_ascii_whitespace().all(|dropped| dropped != name));
    derived.insert("noEmit".into(), true.into());
    let is_old = own_major.is_some_and(|major| major < 6);
    if is_old {
        let defaults =
            [("strict", json!(false)), ("noUncheckedSideEffectImports", json!(false)), ("types", json!(["*"]))];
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

/// Whether `import * as f` may be called, which TypeScript 7 has no option to allow.
pub(crate) fn calls_namespaces(options: &Map<String, Value>, own_major: Option<u32>) -> bool {
    let implies_interop = word(options, "module").is_some_and(|it| it == "preserve" || it.starts_with("node"));
    let default = implies_interop || own_major.is_none_or(|major| major >= 6);
    !options.get("esModuleInterop").and_then(Value::as_bool).unwrap_or(default)
}

fn word(options: &Map<String, Value>, name: &str) -> Option<String> {
    Some(options.get(name)?.as_str()?.to_ascii_lowercase())
}

#[cfg(test)]
mod tests {
    use expect_test::{Expect, expect};

    use super::*;

    fn check(options: Value, own_major: u32, expected: Expect) {
        expected.assert_eq(&Value::from(derive(options.as_object().unwrap(), Some(own_major))).to_string());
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
        check(json!({"module": "UMD"}), 6, expect![[r#"{"module":"commonjs","noEmit":true,"target":"es2025"}"#]]);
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
