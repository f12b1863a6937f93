//! The printer, and the pieces of syntax that all definitions share.

use ngcast_capabilities::Capabilities;
use ngcast_ivy::{Code, Pool, is_identifier};

/// The author's JavaScript: one expression that could stand as an argument. It is parenthesized
/// where it must be.
pub type Js<'a> = &'a str;

/// The class that a definition belongs to.
#[derive(Debug, Clone, Copy, Default)]
pub struct Class<'a> {
    /// Its name, from which generated functions take theirs.
    pub name: &'a str,
    /// How the definition refers to it.
    pub reference: Js<'a>,
}

impl<'a> Class<'a> {
    /// A class that is referred to by its name.
    pub fn named(name: &'a str) -> Self {
        Self { name, reference: name }
    }
}

/// Appends definitions to a buffer, and hoists what they share into a pool.
#[derive(Debug)]
pub struct Printer<'p> {
    pub(crate) code: &'p mut Code,
    pub(crate) pool: &'p mut Pool,
    pub(crate) capabilities: Capabilities,
}

impl<'p> Printer<'p> {
    /// A printer for the runtime that `capabilities` describes.
    pub fn new(code: &'p mut Code, pool: &'p mut Pool, capabilities: Capabilities) -> Self {
        Self { code, pool, capabilities }
    }

    #[inline]
    pub(crate) fn push(&mut self, javascript: &str) -> &mut Self {
        self.code.push(javascript);
        self
    }

    pub(crate) fn string(&mut self, text: &str) -> &mut Self {
        self.code.string(text);
        self
    }

    /// A member of `@angular/core`, and whatever follows it in `member`.
    #[inline]
    pub(crate) fn core(&mut self, member: &str) -> &mut Self {
        self.code.push(self.pool.core()).push(".").push(member);
        self
    }

    /// The same, marked as a call that a bundler may drop.
    #[inline]
    pub(crate) fn pure(&mut self, member: &str) -> &mut Self {
        self.push("/*@__PURE__*/ ").core(member)
    }

    /// A local name that cannot hide one of the author's.
    #[inline]
    pub(crate) fn local(&mut self, name: &str) -> &mut Self {
        self.code.push(name).push(self.pool.marker());
        self
    }

    /// `function Class_suffix`, so that stack traces name the class.
    pub(crate) fn function(&mut self, class: Class, suffix: &str) -> &mut Self {
        self.push("function ")
            .push(if is_identifier(class.name) { class.name } else { "" })
            .local(suffix)
    }

    /// An expression that is about to be called, instantiated or joined by an operator.
    pub(crate) fn operand(&mut self, expression: Js) -> &mut Self {
        if expression.split('.').all(is_identifier) {
            self.push(expression)
        } else {
            self.push("(").push(expression).push(")")
        }
    }

    pub(crate) fn list<T>(
        &mut self,
        items: impl IntoIterator<Item = T>,
        mut write: impl FnMut(&mut Self, T) -> &mut Self,
    ) -> &mut Self {
        for (index, item) in items.into_iter().enumerate() {
            write(if index > 0 { self.push(", ") } else { self }, item);
        }
        self
    }

    /// An array of references; behind an arrow if some of them are declared later.
    pub(crate) fn references(&mut self, references: &[Js], is_forward: bool) -> &mut Self {
        self.push(if is_forward { "() => [" } else { "[" })
            .list(references, |out, item| out.push(item))
            .push("]")
    }

    /// Opens a statement that runs unless the global `flag` is false. [`Self::close_guard`] ends
    /// it.
    pub(crate) fn open_guard(&mut self, flag: &str) -> &mut Self {
        self.push("(() => { (typeof ")
            .push(flag)
            .push(" === \"undefined\" || ")
            .push(flag)
            .push(") && ")
    }

    pub(crate) fn close_guard(&mut self) {
        self.push("; })()");
    }
}
