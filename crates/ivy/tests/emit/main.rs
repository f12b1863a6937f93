//! The emitter, from a template's text to JavaScript.

mod blocks;
mod elements;
mod expressions;
mod host;
mod i18n;
mod limits;
mod properties;

use expect_test::Expect;
use ngcast_capabilities::Capabilities;
use ngcast_compiler::{Compiler, Options};
use ngcast_diagnostics::Diagnostics;
use ngcast_ivy::{Code, Pool, TemplateOptions, emit_template};
use ngcast_proto_view::Component;

fn angular(version: &str) -> TemplateOptions<'static> {
    let capabilities = Capabilities::of(version.parse().unwrap()).unwrap();
    TemplateOptions { name: "App", capabilities, ..TemplateOptions::default() }
}

fn latest() -> TemplateOptions<'static> {
    TemplateOptions { name: "App", ..TemplateOptions::default() }
}

/// A module that holds the hoisted statements and then the properties that `emit` writes.
fn module(
    core: &str,
    emit: impl FnOnce(&mut Pool, &mut Code, &mut Diagnostics),
) -> Result<Code, Diagnostics> {
    let (mut pool, mut definition, mut diagnostics) =
        (Pool::new(core, ""), Code::default(), Diagnostics::default());
    emit(&mut pool, &mut definition, &mut diagnostics);
    let mut module = pool.take_statements();
    module.push("export default {\n").append(&definition).push("};\n");
    if diagnostics.has_errors() { Err(diagnostics) } else { Ok(module) }
}

fn emit_with_core(
    core: &str,
    source: &str,
    options: &TemplateOptions<'_>,
) -> Result<Code, Diagnostics> {
    module(core, |pool, definition, diagnostics| {
        let compiler = Compiler::new(Options::angular(options.capabilities));
        let template = compiler.compile_source(&Component::default(), source, diagnostics);
        assert!(!diagnostics.has_errors(), "{diagnostics}");
        emit_template(&template, options, pool, definition, diagnostics);
    })
}

fn emit(source: &str, options: &TemplateOptions<'_>) -> Result<Code, Diagnostics> {
    emit_with_core("i0", source, options)
}

/// Compares the output, less the name of `@angular/core`, or else the errors.
fn check_output(output: Result<Code, Diagnostics>, expect: &Expect) {
    expect.assert_eq(
        &output.map_or_else(|errors| errors.to_string(), |code| code.as_str().replace("i0.ɵɵ", "")),
    );
}

fn check(source: &str, options: TemplateOptions<'_>, expect: Expect) {
    check_output(emit(source, &options), &expect);
}
