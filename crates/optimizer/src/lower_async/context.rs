//! What a body takes from the function around it: `this`, `super`, `arguments` and `new.target`.
//! Moved into a generator, it would get the generator's own instead.

use oxc_allocator::TakeIn;
use oxc_ast::ast::*;
use oxc_ast_visit::{VisitMut, walk_mut};
use oxc_syntax::scope::ScopeFlags;

use super::quote::{Holes, Quoter};

/// The kinds of async functions, by what their generator can be handed when it is called.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Owner {
    /// `this` and `arguments`.
    Function,
    /// `this`.
    Arrow,
    /// Nothing: the arrow may be called before `super()` has made `this`.
    ArrowInDerivedConstructor,
}

/// Rewrites one body to reach the rest through arrows, which are declared outside the generator.
pub(super) struct Context<'a, 'q> {
    quoter: &'q Quoter<'a>,
    owner: Owner,
    /// The declarations of those arrows.
    pub aliases: Vec<&'static str>,
    pub uses_super: bool,
}

impl<'a, 'q> Context<'a, 'q> {
    pub(super) fn new(quoter: &'q Quoter<'a>, owner: Owner) -> Self {
        Self { quoter, owner, aliases: Vec::new(), uses_super: false }
    }

    fn declare(&mut self, alias: &'static str) {
        if !self.aliases.contains(&alias) {
            self.aliases.push(alias);
        }
    }

    /// `super.save()` would be called on the generator's `this`, so it is bound to the real one.
    fn bind_method(&mut self, callee: &mut Expression<'a>) {
        let is_inherited = callee.as_member_expression().is_some_and(|it| it.object().is_super());
        if is_inherited && self.owner == Owner::ArrowInDerivedConstructor {
            let method = callee.take_in(&self.quoter.allocator);
            *callee = self.quoter.expression("VALUE?.bind(this)", Holes::value(method));
        }
    }
}

impl<'a> VisitMut<'a> for Context<'a, '_> {
    fn visit_expression(&mut self, it: &mut Expression<'a>) {
        let (alias, replacement) = match it {
            Expression::ThisExpression(_) if self.owner == Owner::ArrowInDerivedConstructor => {
                ("const $$this = () => this;", "$$this()")
            }
            Expression::Identifier(name)
                if name.name == "arguments" && self.owner != Owner::Function =>
            {
                ("const $$arguments = () => arguments;", "$$arguments()")
            }
            Expression::NewTarget(_) => ("const $$target = () => new.target;", "$$target()"),
            _ => return walk_mut::walk_expression(self, it),
        };
        self.declare(alias);
        *it = self.quoter.expression(replacement, Holes::default());
    }

    fn visit_call_expression(&mut self, it: &mut CallExpression<'a>) {
        if it.callee.is_super() {
            self.declare("const $$super = (...all) => super(...all);");
            it.callee = self.quoter.expression("$$super", Holes::default());
        }
        self.bind_method(&mut it.callee);
        walk_mut::walk_call_expression(self, it);
    }

    fn visit_tagged_template_expression(&mut self, it: &mut TaggedTemplateExpression<'a>) {
        self.bind_method(&mut it.tag);
        walk_mut::walk_tagged_template_expression(self, it);
    }

    fn visit_object_property(&mut self, it: &mut ObjectProperty<'a>) {
        walk_mut::walk_object_property(self, it);
        it.shorthand &= it.value.is_identifier_reference();
    }

    fn visit_super(&mut self, _: &mut Super) {
        self.uses_super = true;
    }

    // Functions, static blocks and the values of fields have a context of their own.
    fn visit_function(&mut self, _: &mut Function<'a>, _: ScopeFlags) {}

    fn visit_static_block(&mut self, _: &mut StaticBlock<'a>) {}

    fn visit_property_definition(&mut self, it: &mut PropertyDefinition<'a>) {
        self.visit_property_key(&mut it.key);
    }

    fn visit_accessor_property(&mut self, it: &mut AccessorProperty<'a>) {
        self.visit_property_key(&mut it.key);
    }
}
