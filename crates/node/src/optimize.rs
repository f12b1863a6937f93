//! Prepares JavaScript for an application's bundle: lets unused code be dropped, and lets Zone.js follow `async`.

mod classes;
mod enums;
mod lower_async;
mod pure_calls;
#[cfg(test)]
mod tests;

use std::path::Path;

use napi_derive::napi;
use oxc_allocator::Allocator;
use oxc_ast::builder::AstBuilder;
use oxc_codegen::{Codegen, CodegenOptions, CommentOptions};
use oxc_parser::{ParseOptions, Parser};
use oxc_span::SourceType;

use crate::Output;

/// What to do to a file.
#[napi(object)]
#[derive(Default)]
#[allow(missing_docs, reason = "native.ts documents the fields")]
pub struct OptimizeOptions {
    pub shake: Option<bool>,
    pub lower_async: Option<bool>,
    pub source_map: Option<bool>,
}

/// `None` if nothing changes, or if the code is not JavaScript: the bundler then says why, or a plugin translates it.
pub(crate) fn optimized(
    path: &Path,
    code: &str,
    options: &OptimizeOptions,
) -> anyhow::Result<Option<Output>> {
    let is_pure = options.shake == Some(true) && pure_calls::is_pure_angular_package(path);
    let shakes = options.shake == Some(true)
        && (is_pure || ["ɵ", "InjectionToken", " = {}))"].iter().any(|sign| code.contains(sign)));
    let lowers = options.lower_async == Some(true) && code.contains("async");
    if !shakes && !lowers {
        return Ok(None);
    }
    let allocator = Allocator::default();
    let parse = ParseOptions {
        preserve_parens: false,
        allow_return_outside_function: true,
        ..ParseOptions::default()
    };
    let parsed =
        Parser::new(&allocator, code, SourceType::unambiguous()).with_options(parse).parse();
    if !parsed.diagnostics.is_empty() {
        return Ok(None);
    }
    let (mut program, ast) = (parsed.program, AstBuilder::new(&allocator));
    let mut has_changed = false;
    if shakes {
        has_changed |= enums::make_pure(&mut program, &ast);
        has_changed |= classes::wrap(&mut program, &ast);
        has_changed |= pure_calls::mark(&mut program, is_pure);
    }
    has_changed |= lowers && lower_async::lower(&mut program, path, &allocator)?;
    Ok(has_changed.then(|| {
        let source_map_path = (options.source_map == Some(true)).then(|| path.to_owned());
        let comments = CommentOptions { jsdoc: false, ..CommentOptions::default() };
        let printed = Codegen::new()
            .with_options(CodegenOptions { source_map_path, comments, ..CodegenOptions::default() })
            .build(&program);
        Output { map: printed.map.map(|map| map.to_json_string()), code: printed.code }
    }))
}
