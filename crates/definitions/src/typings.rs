//! The static members by which a `.d.ts` file tells Angular's compiler about a class.
//!
//! ```
//! use ngcast_capabilities::Capabilities;
//! use ngcast_definitions::{Class, Pipe, typings::Typings};
//! use ngcast_ivy::Code;
//!
//! let mut code = Code::default();
//! let pipe = Pipe { class: Class::named("A"), name: "a", pure: true, standalone: true };
//! Typings::new(&mut code, "i0", "A", 1, Capabilities::LATEST).pipe(&pipe);
//! assert_eq!(code.as_str(), "    static ɵpipe: i0.ɵɵPipeDeclaration<A<any>, \"a\", true>;\n");
//! ```

use ngcast_capabilities::Capabilities;
use ngcast_ivy::Code;

use crate::{Constructor, Dependency, Directive, Js, ModuleScope, Pipe};

/// Appends the members of one class, a line each. The classes that they name must be named as the
/// `.d.ts` file can name them.
#[derive(Debug)]
pub struct Typings<'t> {
    code: &'t mut Code,
    core: &'t str,
    class: &'t str,
    type_parameters: usize,
    capabilities: Capabilities,
}

impl<'t> Typings<'t> {
    /// For the class of that name, which has so many type parameters. `core` is the name under
    /// which `@angular/core` is imported.
    pub fn new(
        code: &'t mut Code,
        core: &'t str,
        class: &'t str,
        type_parameters: usize,
        capabilities: Capabilities,
    ) -> Self {
        Self { code, core, class, type_parameters, capabilities }
    }

    /// `ɵfac`.
    pub fn factory(&mut self, constructor: &Constructor) {
        let code = self.open("ɵfac", "Factory").own_type().push(", ");
        match constructor {
            Constructor::Own(dependencies) if dependencies.iter().any(has_qualifiers) => {
                code.push("[").list(dependencies, qualifiers).push("]")
            }
            _ => code.push("never"),
        };
        code.push(CLOSE);
    }

    /// `ɵprov`, of an injectable or a service.
    pub fn provider(&mut self) {
        self.open("ɵprov", "Injectable");
        if self.capabilities.untyped_injectable_declarations() {
            self.code.push("any").push(CLOSE);
        } else {
            self.own_type().push(CLOSE);
        }
    }

    /// `ɵpipe`.
    pub fn pipe(&mut self, pipe: &Pipe) {
        let code = self.open("ɵpipe", "Pipe").own_type().push(", ").string(pipe.name);
        code.push(", ").push(boolean(pipe.standalone)).push(CLOSE);
    }

    /// `ɵmod` and `ɵinj`.
    pub fn ng_module(&mut self, scope: &ModuleScope) {
        self.open("ɵmod", "NgModule");
        self.code.push(self.class);
        for classes in [&scope.declarations, &scope.imports, &scope.exports] {
            tuple(self.code, classes, |code, class| _ = code.push("typeof ").push(class));
        }
        self.code.push(CLOSE);
        self.open("ɵinj", "Injector");
        self.code.push(self.class).push(CLOSE);
    }

    /// `ɵcmp` if there are `slots`, which are the selectors of its `<ng-content>`, and else `ɵdir`.
    pub fn directive(
        &mut self,
        directive: &Directive,
        selector: Option<&str>,
        slots: Option<&[&str]>,
    ) {
        let (member, kind) =
            if slots.is_some() { ("ɵcmp", "Component") } else { ("ɵdir", "Directive") };
        let code = self.open(member, kind).own_type().push(", ");
        match selector {
            Some(selector) => code.string(&selector.replace('\n', "")),
            None => code.push("never"),
        };
        strings(code, directive.export_as.as_deref().unwrap_or_default());
        code.push(", {");
        for input in &directive.inputs {
            code.push(" ").string(input.property).push(": { \"alias\": ").string(input.public_name);
            code.push("; \"required\": ").push(boolean(input.is_required));
            code.push(if input.is_signal { "; \"isSignal\": true; };" } else { "; };" });
        }
        code.push(if directive.inputs.is_empty() { "}, " } else { " }, " });
        name_map(code, &directive.outputs);
        tuple(code, &directive.content_queries, |code, query| _ = code.string(query.property));
        strings(code, slots.unwrap_or_default());
        code.push(", ").push(boolean(directive.standalone));
        tuple(code, &directive.host_directives, |code, applied| {
            code.push("{ directive: typeof ").push(applied.class);
            name_map(code.push("; inputs: "), &applied.inputs);
            name_map(code.push("; outputs: "), &applied.outputs);
            code.push("; }");
        });
        code.push(CLOSE);
    }

    /// The type that the transform of the input `property` accepts.
    pub fn accepted_type(&mut self, property: &str, accepted: &str) {
        self.code.push("    static ").key(&format!("ngAcceptInputType_{property}"));
        self.code.push(": ").push(accepted).push(";\n");
    }

    fn open(&mut self, member: &str, kind: &str) -> &mut Self {
        self.code.push("    static ").push(member).push(": ").push(self.core);
        self.code.push(".ɵɵ").push(kind).push("Declaration<");
        self
    }

    fn own_type(&mut self) -> &mut Code {
        self.code.push(self.class);
        if self.type_parameters > 0 {
            self.code.push("<").list(0..self.type_parameters, |code, _| _ = code.push("any"));
            self.code.push(">");
        }
        self.code
    }
}

const CLOSE: &str = ">;\n";

fn boolean(value: bool) -> &'static str {
    if value { "true" } else { "false" }
}

/// The next type argument: a tuple, or `never` for an empty one.
fn tuple<T>(code: &mut Code, items: &[T], write: impl FnMut(&mut Code, &T)) {
    if items.is_empty() {
        code.push(", never");
    } else {
        code.push(", [").list(items, write).push("]");
    }
}

fn strings(code: &mut Code, texts: &[&str]) {
    tuple(code, texts, |code, text| _ = code.string(text));
}

fn name_map(code: &mut Code, names: &[(&str, &str)]) {
    code.push("{");
    for (own, public) in names {
        code.push(" ").string(own).push(": ").string(public).push(";");
    }
    code.push(if names.is_empty() { "}" } else { " }" });
}

fn flags(dependency: &Dependency) -> impl Iterator<Item = &'static str> {
    let Dependency { optional, host, only_self, skip_self, .. } = *dependency;
    let all =
        [("optional", optional), ("host", host), ("self", only_self), ("skipSelf", skip_self)];
    all.into_iter().filter(|(_, is_set)| *is_set).map(|(name, _)| name)
}

fn has_qualifiers(dependency: &Dependency) -> bool {
    dependency.attribute || flags(dependency).next().is_some()
}

/// `{ attribute: "role"; optional: true; }`, or `null`.
fn qualifiers(code: &mut Code, dependency: &Dependency) {
    if !has_qualifiers(dependency) {
        code.push("null");
        return;
    }
    code.push("{ ");
    if dependency.attribute {
        let literal = dependency.token.filter(|name| is_plain_string(name));
        code.push("attribute: ").push(literal.unwrap_or("unknown")).push("; ");
    }
    for flag in flags(dependency) {
        code.push(flag).push(": true; ");
    }
    code.push("}");
}

/// Whether the expression is one string literal, which can also stand as a type.
fn is_plain_string(expression: Js) -> bool {
    ['"', '\'', '`'].into_iter().any(|quote| {
        let inside = expression.strip_prefix(quote).and_then(|rest| rest.strip_suffix(quote));
        inside.is_some_and(|inside| !inside.contains(quote) && !inside.contains("${"))
    })
}
