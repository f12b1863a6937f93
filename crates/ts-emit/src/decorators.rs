//! The decorators that stay: those that cannot be compiled, and those that oxc would get wrong.

use ngcast_ts_program::syntax::dotted_path;
use oxc_allocator::{ArenaVec, CloneIn, TakeIn};
use oxc_ast::ast::*;
use oxc_ast_visit::Visit;
use oxc_span::GetSpan;

use crate::rewrite::Rewriter;

impl<'a> Rewriter<'a, '_> {
    pub(crate) fn arrange_decorated_members(
        &mut self,
        members: &mut ArenaVec<'a, ClassElement<'a>>,
    ) {
        if !self.script.settings().legacy_decorators
            || !members.iter().any(ClassElement::has_decorator)
        {
            return;
        }
        if members.iter().any(|member| member.r#static() && member.has_decorator()) {
            // TypeScript decorates instance members before static ones, and oxc goes in source order.
            members.sort_by_key(|member| member.r#static() || member.is_static_block());
        }
        for mut member in members.take_in(&self.ast) {
            if let ClassElement::PropertyDefinition(field) = &mut member
                && !field.decorators.is_empty()
            {
                members.extend(self.save_decorators(field));
            }
            members.push(member);
        }
    }

    /// oxc loses the decorators of an abstract field, and of one that it turns into an assignment if that is static or
    /// has a name in quotes. The latter move to a bare copy.
    fn save_decorators(
        &mut self,
        field: &mut oxc_allocator::Box<'a, PropertyDefinition<'a>>,
    ) -> Option<ClassElement<'a>> {
        if field.r#type.is_abstract() {
            (field.r#type, field.declare) = (PropertyDefinitionType::PropertyDefinition, true);
        }
        let is_at_risk = field.r#static || !field.key.is_identifier();
        (is_at_risk && !self.script.settings().define_class_fields).then(|| {
            if field.key.static_name().is_none() {
                let message =
                    "ngcast cannot decorate a field with a computed name while fields are assigned";
                self.refuse(
                    field.key.span(),
                    message,
                    "write the name out, or turn on `useDefineForClassFields`",
                );
            }
            let (decorators, value) = (field.decorators.take_in(&self.ast), field.value.take());
            let mut bare = field.clone_in_with_semantic_ids(self.script.allocator);
            (bare.decorators, field.value) = (decorators, value);
            ClassElement::PropertyDefinition(bare)
        })
    }

    pub(crate) fn check_decorator(&mut self, decorator: &Decorator) {
        let callee = if let Expression::CallExpression(call) = &decorator.expression {
            &call.callee
        } else {
            &decorator.expression
        };
        let path = dotted_path(callee).unwrap_or_default();
        let import = path.first().and_then(|first| {
            self.script.module.import_of_path(
                first,
                path.get(1).copied(),
                self.place(decorator.span),
            )
        });
        let extension = self.script.source.extension;
        if import.is_some_and(|(specifier, name)| extension.must_compile(specifier, name)) {
            self.refuse(
                decorator.span,
                "only a class declaration with a name can be compiled",
                "declare it as `class Name {}`",
            );
        } else if !self.script.settings().legacy_decorators {
            self.require_next(
                decorator.span,
                "a standard decorator",
                "turn on `experimentalDecorators`, or set `target` to `esnext`",
            );
        } else if let Some(name) = FirstPrivateName::of(decorator) {
            // oxc calls decorators after the class, where the name does not exist.
            self.refuse(
                name,
                "ngcast cannot compile a `#private` name in a decorator",
                "use `private` instead",
            );
        }
    }
}

struct FirstPrivateName(Option<Span>);

impl FirstPrivateName {
    fn of(decorator: &Decorator) -> Option<Span> {
        let mut first = Self(None);
        first.visit_decorator(decorator);
        first.0
    }
}

impl<'a> Visit<'a> for FirstPrivateName {
    fn visit_private_identifier(&mut self, it: &PrivateIdentifier<'a>) {
        self.0.get_or_insert(it.span);
    }
}
