//! A step of your own: `@unless (condition) { ... }`, which every back end then sees as
//! `@if (!(condition))`.
//!
//! Run it with `cargo run -p ngcast-compiler --example unless_block`.

use ngcast_binding_syntax::{Expr, UnaryOp};
use ngcast_compiler::{Compiler, Options, default_steps};
use ngcast_diagnostics::Diagnostics;
use ngcast_pipeline::{CompileControl, CompileElement, CompileStep, Field, Origin};
use ngcast_proto_view::{BlockKind, Component, ViewKind};

struct Unless;

impl CompileStep for Unless {
    fn name(&self) -> &'static str {
        "Unless"
    }

    fn reads(&self) -> &'static [Field] {
        &[]
    }

    fn writes(&self) -> &'static [Field] {
        &[Field::Block]
    }

    fn process<'d>(
        &self,
        _: Option<&CompileElement<'d>>,
        current: &mut CompileElement<'d>,
        control: &mut CompileControl<'d>,
    ) {
        let (Origin::Block(block, _), Some(id)) = (current.origin, current.dom) else { return };
        if block.name != "unless" {
            return;
        }
        // ViewSplitter leaves a block alone once it has a meaning.
        current.block = Some(BlockKind::If);
        let [parameter] = &block.parameters[..] else {
            return control.syntax_error(
                block.start,
                "`@unless` takes one expression",
                "write `@unless (condition)`",
            );
        };
        let written = control.parse_binding(parameter.as_mapped());
        let exprs = &mut control.template.exprs;
        let range = exprs.range(written);
        let operand = exprs.alloc(Expr::Parenthesized(written), range);
        let condition = exprs.alloc(Expr::Unary { op: UnaryOp::Not, operand }, range);
        control.add_child(CompileElement::fresh_root(control.dom, id, ViewKind::If { condition }));
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut options = Options::default();
    options.parse.blocks.insert("unless");
    let mut steps = default_steps();
    steps.insert(0, Box::new(Unless));
    let compiler = Compiler::with_steps(options, steps)?;

    let mut diagnostics = Diagnostics::default();
    let source = "@unless (user || guest) { <a href=\"/login\">Log in</a> }";
    let template = compiler.compile_source(&Component::default(), source, &mut diagnostics);
    let ViewKind::If { condition } = template.views[1].kind else { return Err(diagnostics.into()) };
    assert_eq!(template.exprs.print(condition), "!(user || guest)");
    println!("shown if {}", template.exprs.print(condition));
    Ok(())
}

#[test]
fn runs() {
    main().unwrap();
}
