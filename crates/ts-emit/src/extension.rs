//! What a framework adds to the rewriting of a file.

use oxc_ast::ast::Expression;

use crate::Rewriter;

/// Takes part as the tree of a file, or of one expression, is rewritten. `()` adds nothing.
pub trait Extension {
    /// Whether the decorator that `specifier` exports as `name` cannot run as it is written, so
    /// that one which the edits have left in place is an error.
    fn must_compile(&self, _specifier: &str, _name: &str) -> bool {
        false
    }

    /// May change the value that a variable, a field or a property called `name` is given.
    fn named_value<'a>(
        &self,
        _rewriter: &mut Rewriter<'a>,
        _name: &str,
        _value: &mut Expression<'a>,
    ) {
    }
}

impl Extension for () {}
