//! Decorators. Under `experimentalDecorators`, they become calls after their class:
//!
//! ```text
//! @wrap class A {                    let A = class A { m(a) {} };
//!   @log m(@check a) {}              _decorate([log, _decorateParam(0, check)], A.prototype, "m", null);
//! }                                  A = _decorate([wrap], A);
//! ```

use ngcast_ts_program::syntax::dotted_path;
use oxc_allocator::{CloneIn, TakeIn};
use oxc_ast::ast::*;
use oxc_ast_visit::Visit;
use oxc_span::{ContentEq, SPAN};

use crate::{Rewriter, additions::Helper, fields::constructor};

/// What follows a class.
#[derive(Default)]
pub(crate) struct Decorations<'a> {
    /// The name by which they know the class. It is empty if there are none.
    pub name: &'a str,
    pub of_members: Vec<Statement<'a>>,
    /// Whether those name a `#private` member, and so must run inside the class.
    pub reads_private: bool,
    /// The call that gives the class to use instead.
    pub of_class: Option<Expression<'a>>,
}

impl<'a> Rewriter<'a> {
    /// Refuses a decorator that would not run as it does under TypeScript.
    pub(crate) fn check_decorator(&mut self, decorator: &Decorator<'a>) {
        let callee = match &decorator.expression {
            Expression::CallExpression(call) => &call.callee,
            other => other,
        };
        let (path, at) = (dotted_path(callee).unwrap_or_default(), self.place(decorator.span));
        let import = path
            .first()
            .and_then(|first| self.module.import_of_path(first, path.get(1).copied(), at));
        if import.is_some_and(|(from, name)| self.source.extension.must_compile(from, name)) {
            let message = "only a class declaration with a name can be compiled";
            self.refuse(decorator.span, message, "declare it as `class Name {}`");
        } else if !self.settings.legacy_decorators && !self.settings.keeps_proposals() {
            self.refuse(
                decorator.span,
                "ngcast cannot rewrite a standard decorator for this `target`",
                "turn on `experimentalDecorators`, or set `target` to `esnext`",
            );
        }
    }

    /// Takes the experimental decorators out of a class.
    pub(crate) fn take_decorations(&mut self, class: &mut Class<'a>) -> Decorations<'a> {
        let has_any = !class.decorators.is_empty() || class.body.body.iter().any(is_decorated);
        if !has_any || !self.settings.legacy_decorators {
            return Decorations::default();
        }
        if class.is_expression() {
            let message = "a class expression cannot have experimental decorators";
            self.refuse(class.span, message, "declare it as `class Name {}`");
        }
        let name = match &class.id {
            Some(id) => id.name.as_str(),
            None if self.module.source.text().contains("default_1") => {
                self.additions.name("default")
            }
            None => "default_1",
        };
        let mut of_members = Vec::new();
        let mut private = PrivateNames::default();
        for is_static in [false, true] {
            for index in 0..class.body.body.len() {
                if class.body.body[index].r#static() == is_static
                    && let Some(call) = self.decorate_member(class, name, index)
                {
                    private.visit_expression(&call);
                    of_members.push(self.nodes.statement(SPAN, call));
                }
            }
        }
        let of_class = self.decorate_class(class, name);
        for member in &mut class.body.body {
            // What is left is on the other half of a pair of accessors, where it does not run.
            if let ClassElement::MethodDefinition(method) = member {
                method.decorators.clear();
                self.take_parameter_decorators(&mut method.value.params);
            }
        }
        Decorations { name, of_members, of_class, reads_private: private.is_found }
    }

    fn decorate_class(&mut self, class: &mut Class<'a>, name: &'a str) -> Option<Expression<'a>> {
        let nodes = self.nodes;
        let mut all: Vec<_> = class.decorators.drain(..).map(|it| it.expression).collect();
        for member in &mut class.body.body {
            if let ClassElement::MethodDefinition(method) = member
                && method.kind.is_constructor()
            {
                all.extend(self.take_parameter_decorators(&mut method.value.params));
            }
        }
        if all.is_empty() {
            return None;
        }
        if self.settings.decorator_metadata
            && let Some(constructor) = constructor(&class.body.body)
        {
            all.extend(self.constructor_metadata(class, constructor));
        }
        let helper = nodes.name(self.additions.helper(Helper::Decorate));
        Some(nodes.call(helper, [nodes.array(all), nodes.name(name)]))
    }

    fn decorate_member(
        &mut self,
        class: &mut Class<'a>,
        name: &'a str,
        index: usize,
    ) -> Option<Expression<'a>> {
        let (nodes, members) = (self.nodes, &mut class.body.body);
        if !is_decorated(&members[index]) {
            return None;
        }
        let setter = setter_of(members, index);
        let (decorators, key, descriptor) = match &mut members[index] {
            ClassElement::MethodDefinition(it) if it.kind.is_constructor() => return None,
            ClassElement::MethodDefinition(it)
                if it.kind.is_accessor() && it.decorators.is_empty() =>
            {
                return None;
            }
            ClassElement::MethodDefinition(it) => {
                (it.decorators.take_in(&self.ast), &mut it.key, "null")
            }
            ClassElement::AccessorProperty(it) => {
                (it.decorators.take_in(&self.ast), &mut it.key, "null")
            }
            ClassElement::PropertyDefinition(it) => {
                (it.decorators.take_in(&self.ast), &mut it.key, "void 0")
            }
            _ => return None,
        };
        let key = match (self.saved_key(key), key) {
            (Some(variable), _) => nodes.name(variable),
            (None, PropertyKey::StaticIdentifier(it)) => nodes.string(SPAN, it.name.as_str()),
            (None, PropertyKey::PrivateIdentifier(it)) => {
                self.refuse(
                    it.span,
                    "a `#private` member cannot have experimental decorators",
                    "use `private` instead",
                );
                return None;
            }
            (None, literal) => literal.to_expression().clone_in(nodes.0),
        };
        let mut all: Vec<_> = decorators.into_iter().map(|it| it.expression).collect();
        if let ClassElement::MethodDefinition(method) = &mut members[setter.unwrap_or(index)] {
            all.extend(self.take_parameter_decorators(&mut method.value.params));
        }
        let owner = match members[index].r#static() {
            true => nodes.name(name),
            false => nodes.member(SPAN, nodes.name(name), "prototype").into(),
        };
        if self.settings.decorator_metadata {
            all.extend(self.member_metadata(class, index, setter));
        }
        let helper = nodes.name(self.additions.helper(Helper::Decorate));
        Some(nodes.call(helper, [nodes.array(all), owner, key, nodes.name(descriptor)]))
    }

    fn take_parameter_decorators(
        &mut self,
        parameters: &mut FormalParameters<'a>,
    ) -> Vec<Expression<'a>> {
        let (nodes, mut calls) = (self.nodes, Vec::new());
        let rest = parameters.rest.iter_mut().map(|rest| &mut rest.decorators);
        let lists = parameters.items.iter_mut().map(|it| &mut it.decorators).chain(rest);
        for (index, list) in lists.enumerate() {
            for decorator in list.drain(..) {
                let helper = nodes.name(self.additions.helper(Helper::DecorateParam));
                calls.push(
                    nodes.call(helper, [nodes.number(SPAN, index as f64), decorator.expression]),
                );
            }
        }
        calls
    }
}

/// Whether a member, or one of its parameters, has a decorator.
pub(crate) fn is_decorated(member: &ClassElement) -> bool {
    let ClassElement::MethodDefinition(method) = member else { return member.has_decorator() };
    let parameters = &method.value.params;
    member.has_decorator()
        || parameters.items.iter().any(|it| !it.decorators.is_empty())
        || parameters.rest.iter().any(|it| !it.decorators.is_empty())
}

/// The setter of the pair of accessors that the member at `index` belongs to.
fn setter_of(members: &[ClassElement], index: usize) -> Option<usize> {
    let ClassElement::MethodDefinition(own) = &members[index] else { return None };
    if !own.kind.is_get() {
        return own.kind.is_set().then_some(index);
    }
    members.iter().position(|member| {
        matches!(member, ClassElement::MethodDefinition(it)
            if it.kind.is_set() && it.r#static == own.r#static && is_same_key(&it.key, &own.key))
    })
}

fn is_same_key(left: &PropertyKey, right: &PropertyKey) -> bool {
    match (left.static_name(), right.static_name()) {
        (Some(left), Some(right)) => left == right,
        _ => left.content_eq(right),
    }
}

#[derive(Default)]
struct PrivateNames {
    is_found: bool,
}

impl<'a> Visit<'a> for PrivateNames {
    fn visit_private_identifier(&mut self, _: &PrivateIdentifier<'a>) {
        self.is_found = true;
    }
}
