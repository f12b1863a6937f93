//! Recognizes Angular's exports, whatever a file calls them.

use ngcast_diagnostics::TextSize;
use ngcast_ts_program::syntax::{Declaration, Expression, ExpressionKind, Framework, Module};

use crate::signal_misuse;

/// The specifier of Angular's decorators.
pub const CORE: &str = "@angular/core";

/// What must be kept of each file for its metadata to be read.
pub const ANGULAR: Framework = Framework {
    class_marks: &["ɵcmp", "ɵdir"],
    reads_method: |name| name.starts_with('ɵ'),
    check: signal_misuse::check,
};

/// The functions that declare an input, an output or a query, and the modules that export them.
const INITIALIZERS: [(&str, &str); 8] = [
    (CORE, "input"),
    (CORE, "model"),
    (CORE, "output"),
    ("@angular/core/rxjs-interop", "outputFromObservable"),
    (CORE, "viewChild"),
    (CORE, "viewChildren"),
    (CORE, "contentChild"),
    (CORE, "contentChildren"),
];

/// A function that declares an input, an output or a query, as it is called.
#[derive(Debug, Clone, Copy)]
pub struct Initializer {
    /// Its name in Angular, such as `viewChild`.
    pub name: &'static str,
    /// Whether it is called as `name.required(...)`.
    pub is_required: bool,
}

/// What the expressions of a file mean to Angular.
pub trait AngularNames {
    /// The name under which `@angular/core` exports `expression`.
    fn core_name<'a>(&'a self, expression: &'a Expression) -> Option<&'a str>;

    /// `X`, if `expression` is `forwardRef(() => X)`.
    fn forwarded<'a>(&self, expression: &'a Expression) -> Option<&'a Expression>;

    /// The function that `callee` names, if it declares an input, an output or a query.
    fn initializer(&self, callee: &Expression) -> Option<Initializer>;
}

impl AngularNames for Module {
    fn core_name<'a>(&'a self, expression: &'a Expression) -> Option<&'a str> {
        match self.import_of(expression)? {
            (CORE, name) => Some(name),
            _ => None,
        }
    }

    fn forwarded<'a>(&self, expression: &'a Expression) -> Option<&'a Expression> {
        match expression.unwrapped().as_call()? {
            (callee, [argument]) if self.core_name(callee)? == "forwardRef" => argument.returned(),
            _ => None,
        }
    }

    fn initializer(&self, callee: &Expression) -> Option<Initializer> {
        let (mut path, mut rest) = (Vec::new(), callee);
        while let ExpressionKind::Member(object, member) = &rest.kind {
            path.push(member.as_str());
            rest = object;
        }
        path.push(rest.as_name()?);
        path.reverse();
        initializer_at(self, &path, callee.range.start())
    }
}

/// `path` is the parts of a callee such as `input`, `input.required` or `core.input.required`.
pub(crate) fn initializer_at(module: &Module, path: &[&str], at: TextSize) -> Option<Initializer> {
    let (path, is_required) =
        path.strip_suffix(&["required"]).map_or((path, false), |path| (path, true));
    let import = match path {
        [name] => module.import_of_path(name, None, at),
        [namespace, name] => module.import_of_path(namespace, Some(name), at),
        _ => None,
    }?;
    INITIALIZERS
        .iter()
        .find(|known| **known == import)
        .map(|&(_, name)| Initializer { name, is_required })
}

/// Whether `module` imports any initializer, or a namespace that has one.
pub(crate) fn imports_initializer(module: &Module) -> bool {
    module.top().names.values().any(|declaration| {
        let Declaration::Import(import) = declaration else { return false };
        let is_named = |name| import.name.as_ref().is_none_or(|imported| imported == name);
        let specifier = &module.requests[import.request].specifier;
        INITIALIZERS.iter().any(|&(from, name)| is_named(name) && specifier == from)
    })
}
