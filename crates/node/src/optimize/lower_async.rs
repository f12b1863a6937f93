//! Zone.js cannot see a native `async` function resume, so an application that relies on it gets generators instead.
//! A bundler's `target` cannot ask for this alone: it would lower everything that is newer too.

use std::path::Path;

use anyhow::bail;
use oxc_allocator::Allocator;
use oxc_ast::{AstKind, ast::Program};
use oxc_ast_visit::Visit;
use oxc_semantic::SemanticBuilder;
use oxc_transformer::{TransformOptions, Transformer};

/// Gives whether there was anything to lower.
pub(super) fn lower<'a>(
    program: &mut Program<'a>,
    path: &Path,
    allocator: &'a Allocator,
) -> anyhow::Result<bool> {
    let mut search = AsyncSearch { is_found: false };
    search.visit_program(program);
    if !search.is_found {
        return Ok(false);
    }
    let mut options = TransformOptions::default();
    options.env.es2017.async_to_generator = true;
    options.env.es2018.async_generator_functions = true;
    let scoping = SemanticBuilder::new().build(program).semantic.into_scoping();
    let result = Transformer::new(allocator, path, &options).build_with_scoping(scoping, program);
    if let Some(error) = result.diagnostics.first() {
        bail!("cannot lower the async functions of {}: {error}", path.display());
    }
    Ok(true)
}

struct AsyncSearch {
    is_found: bool,
}

impl<'a> Visit<'a> for AsyncSearch {
    fn enter_node(&mut self, node: AstKind<'a>) {
        self.is_found |= match node {
            AstKind::Function(function) => function.r#async,
            AstKind::ArrowFunctionExpression(function) => function.r#async,
            _ => false,
        };
    }
}
