//! The short way for one file that needs nothing from others.

use std::{path::Path, sync::Arc};

use ngcast_diagnostics::{Code, Diagnostic, TextRange};
use ngcast_files::{Overlay, paths};
use ngcast_ts_program::{
    Program,
    evaluate::Evaluator,
    namespace::Namespace,
    syntax::{Framework, with_allocator},
};
use ngcast_tsconfig::Config;

use crate::{Edits, Script, Settings, Source, splice};

/// The JavaScript of a lone TypeScript module, under the default options.
///
/// ```
/// let code = ngcast_ts_emit::transpile("export const a: number = 1;");
/// assert_eq!(code.unwrap(), "export const a = 1;\n");
/// ```
///
/// # Errors
/// If it has a syntax error, or holds what cannot be emitted.
pub fn transpile(text: &str) -> Result<String, Vec<Diagnostic>> {
    let (files, folder) = (Arc::new(Overlay::default()), paths::absolute(Path::new("/")));
    files.set(folder.join("tsconfig.json"), r#"{"files": ["main.ts"]}"#);
    files.set(folder.join("main.ts"), text);
    let config = Config::read(files.clone(), &folder).map_err(|error| {
        vec![Diagnostic::error(Code::UNREADABLE, TextRange::default(), error.to_string())]
    })?;
    let namespace = Namespace::new(files, &config, &[], Framework::NONE);
    let program = Program::load(&namespace, &config.root_files);
    let module = namespace.module(program.files[program.files.len() - 1]);
    if module.is_broken {
        return Err(module.diagnostics.clone());
    }
    let globals = &program.globals;
    let evaluator =
        Evaluator { namespace: &namespace, globals, folds_intersections: false, module };
    let source = Source { evaluator, settings: &Settings::new(&config, true), extension: &() };
    with_allocator(|allocator| {
        let script = Script::lower(allocator, source, Edits::default())?;
        Ok(splice::fill(script.print(&[], &[]), |_| None, Vec::new()).code)
    })
}

#[cfg(test)]
mod tests {
    use ngcast_ts_program::syntax::parse;
    use oxc_span::SourceType;
    use proptest::{collection::vec, prelude::*, sample::select, test_runner::RngSeed};

    use super::*;

    #[test]
    fn code_that_is_nested_too_deeply_is_refused() {
        let found = transpile(&format!("let a: {}", "A<".repeat(1_000_000))).unwrap_err();
        assert_eq!(found[0].code, Code::LIMIT);
    }

    /// `#` becomes a number of the statement's own, and `BODY` the statements after it.
    const STATEMENTS: [&str; 9] = [
        "const a#: number = (run#() as any)!;",
        "enum E# { a, b = run#() }",
        "const enum C# { a = 1 << 2 } run#(C#.a);",
        "interface I# {} type T# = I#; declare const d#: T#; run#<T#>();",
        "abstract class A#<T> { abstract m(): T; accessor x = run#(); constructor(private p?: T) {} }",
        "function f#(a: string): void; function f#(this: void, a = run#()) {}",
        "namespace N { export let { v# } = run#(); v#++; }",
        "namespace N#.M { run#(); BODY }",
        "run#(String.raw`</script>`);",
    ];

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: 64, ..ProptestConfig::default() })]

        #[test]
        fn the_output_is_javascript_with_each_call_in_its_place(statements in vec(select(&STATEMENTS[..]), 1..8)) {
            let mut text = String::from("BODY");
            for (index, statement) in statements.iter().enumerate() {
                let rest = if statement.contains("BODY") { "" } else { " BODY" };
                text = text.replace("BODY", &(statement.replace('#', &index.to_string()) + rest));
            }
            let code = transpile(&text.replace("BODY", "")).unwrap();
            prop_assert_eq!(with_allocator(|it| parse(it, &code, SourceType::mjs()).1), []);
            let calls: Option<Vec<_>> = (0..statements.len()).map(|at| code.find(&format!("run{at}("))).collect();
            prop_assert!(calls.is_some_and(|calls| calls.is_sorted()), "{code}");
            prop_assert!(!code.contains(['\0', '\\']), "{code}");
        }
    }
}
