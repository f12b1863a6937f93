//! Prepares JavaScript for an application's bundle: lets unused code be dropped, and lets Zone.js
//! follow `async` functions.
//!
//! ```
//! use ngcast_optimizer::{Options, optimize};
//!
//! let options = Options { shake: true, ..Options::default() };
//! let output = optimize("a.js".as_ref(), "const T = new InjectionToken('t');", &options)?;
//! assert_eq!(output.unwrap().code, "const T = /* @__PURE__ */ new InjectionToken(\"t\");\n");
//! # Ok::<_, ngcast_optimizer::OptimizeError>(())
//! ```

mod classes;
mod enums;
mod hoist;
mod lower_async;
mod pure_calls;
#[cfg(test)]
mod tests;

use std::path::Path;

pub use hoist::hoist;
pub use lower_async::async_runner;
use ngcast_js_text::check_nesting;
use oxc_allocator::Allocator;
use oxc_ast::builder::AstBuilder;
use oxc_codegen::{Codegen, CodegenOptions, CommentOptions};
use oxc_parser::{ParseOptions, Parser};
use oxc_span::SourceType;

/// What to do to a file.
#[derive(Debug, Clone, Default)]
pub struct Options {
    /// Lets a bundler drop the classes, enums and injection tokens that nothing uses.
    pub shake: bool,
    /// With `shake`: every call at the top of the file only makes a value, as in Angular's
    /// packages.
    pub is_pure: bool,
    /// With `shake`: an unused class may go with its decorators, as in a package with no side
    /// effects.
    pub drops_decorated: bool,
    /// Turns `async` functions into generators.
    pub lower_async: bool,
    /// Whether the output has a source map.
    pub source_map: bool,
}

/// A file that has changed.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Optimized {
    /// The new code.
    pub code: String,
    /// Its source map, as JSON.
    pub map: Option<String>,
}

/// Why a file cannot be prepared.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum OptimizeError {
    /// A generator cannot hold this statement.
    #[error("Zone.js cannot follow `await using`; compile it with a `target` below `esnext`")]
    AwaitUsing,
    /// The code is past the limit on nesting.
    #[error("{0}")]
    TooDeep(String),
}

/// Gives `None` if nothing changes, or if the code is not JavaScript: the bundler then says why, or
/// a plugin translates it. `path` names the source in the map.
///
/// # Errors
/// If the code cannot be rewritten without changing what it does.
pub fn optimize(
    path: &Path,
    code: &str,
    options: &Options,
) -> Result<Option<Optimized>, OptimizeError> {
    // Most files need no parse: these are signs of a definition, a token and an enum.
    let has_sign = || ["ɵ", "InjectionToken", " = {}))"].iter().any(|sign| code.contains(sign));
    let shakes = options.shake && (options.is_pure || has_sign());
    let lowers = options.lower_async && code.contains("async");
    if !shakes && !lowers {
        return Ok(None);
    }
    check_nesting(code).map_err(|found| OptimizeError::TooDeep(found.message))?;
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
        has_changed |= classes::wrap(&mut program, options.drops_decorated, &ast);
        has_changed |= pure_calls::mark(&mut program, options.is_pure);
    }
    if lowers {
        has_changed |= lower_async::lower(&mut program, &allocator)?;
    }
    if !has_changed {
        return Ok(None);
    }
    let source_map_path = options.source_map.then(|| path.to_owned());
    let comments = CommentOptions { jsdoc: false, ..CommentOptions::default() };
    let printed = Codegen::new()
        .with_options(CodegenOptions { source_map_path, comments, ..CodegenOptions::default() })
        .build(&program);
    Ok(Some(Optimized { map: printed.map.map(|map| map.to_json_string()), code: printed.code }))
}
