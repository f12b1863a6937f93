//! JSX, which stays as it is for a bundler. Only the imports that it needs must be kept.

use oxc_ast::ast::{Expression, JSXElementName};
use oxc_ast_visit::walk_mut;
use oxc_span::GetSpan;

use crate::Rewriter;

impl<'a> Rewriter<'a> {
    pub(crate) fn jsx(&mut self, it: &mut Expression<'a>) {
        let Some(names) = &self.settings.jsx_names else {
            let hint = "build with `ng` or Vite";
            return self.refuse(it.span(), "only a bundler can compile JSX", hint);
        };
        // `/** @jsx h */` and `/** @jsxFrag preact.Fragment */`
        let pragmas = self.jsx_pragmas.get_or_insert_with(|| {
            let text = self.module.source.text();
            let after = ["@jsx ", "@jsxFrag "].into_iter().filter_map(|it| text.split_once(it));
            let usual = text.contains("@jsxRuntime classic").then_some("React");
            after.map(|(_, rest)| rest.trim_start()).chain(usual).collect()
        });
        for callee in names.iter().map(String::as_str).chain(pragmas.iter().copied()) {
            let is_end = |it: char| !it.is_alphanumeric() && it != '_' && it != '$';
            self.scopes.read(callee.split(is_end).next().unwrap_or_default().into());
        }
        walk_mut::walk_expression(self, it);
    }

    /// Counts the `Chart` of `<Chart>` and of `<Chart.Axis>` as read.
    pub(crate) fn jsx_tag(&mut self, tag: &JSXElementName<'a>) {
        if let Some(name) = tag.get_identifier()
            && self.read(name).is_some()
        {
            let hint = "give it to a constant of its own first";
            self.refuse(name.span, "this name is rewritten, and so cannot be a tag", hint);
        }
    }
}
