//! Classes: the order of the steps, and the statements that a declaration becomes.

use oxc_allocator::{ArenaBox, ArenaVec};
use oxc_ast::ast::*;
use oxc_ast_visit::VisitMut;
use oxc_span::SPAN;
use oxc_syntax::scope::ScopeFlags;

use crate::{
    Hole, Rewriter,
    decorators::Decorations,
    fields::{constructor, parameter_properties},
    scopes::Binding,
    statements::{Block, Export},
};

impl<'a> Rewriter<'a> {
    /// A class that decorators may replace becomes a variable, as in
    /// `let A = class A {}; A = _decorate([wrap], A); export { A };`.
    pub(crate) fn class_declaration(
        &mut self,
        mut class: ArenaBox<'a, Class<'a>>,
        export: (Export<'a>, Span),
        block: &mut Block<'_, 'a>,
    ) {
        let nodes = self.nodes;
        let Decorations { name, of_members, of_class, .. } = self.class(&mut class);
        let edit = self.edit_of(&class);
        if let Some(replacement) = of_class {
            let id = class.id.clone().unwrap_or_else(|| nodes.binding(name));
            block.declare(&id);
            class.r#type = ClassType::ClassExpression;
            let value = Some(Expression::ClassExpression(class));
            let variable = nodes.variable(SPAN, VariableDeclarationKind::Let, id, value);
            block.statements.push(variable.into());
            block.statements.extend(of_members);
            block.statements.push(nodes.statement(SPAN, nodes.assign_name(name, replacement)));
            block.statements.extend(match export.0 {
                Export::No => None,
                Export::Named => Some(nodes.export(name, name)),
                Export::Default => Some(nodes.export(name, "default")),
                Export::Member(object) => Some(self.copy_to_object(object, name)),
            });
        } else {
            if !name.is_empty() {
                class.id.get_or_insert_with(|| nodes.binding(name));
            }
            self.push_declaration(Declaration::ClassDeclaration(class), export, block);
            block.statements.extend(of_members);
        }
        if let Some(index) = edit {
            let hole = self.hole(Hole::Statements(index));
            block.statements.push(nodes.statement(SPAN, nodes.name(hole)));
        }
    }

    fn edit_of(&self, class: &Class) -> Option<usize> {
        self.edits.classes.binary_search(&class.body.span.start.into()).ok()
    }

    pub(crate) fn class(&mut self, class: &mut Class<'a>) -> Decorations<'a> {
        let nodes = self.nodes;
        if self.settings.decorator_metadata {
            self.keep_decorated_signatures(class);
        }
        self.decorators(&mut class.decorators);
        self.scopes.enter();
        let alias = self.declare_own_name(class);
        if let Some(heritage) = &mut class.heritage {
            heritage.type_arguments = None;
            self.visit_expression(&mut heritage.expression);
        }
        for member in &mut class.body.body {
            self.member_head(member);
        }
        // Both read what erasing takes away.
        let mut decorations = self.take_decorations(class);
        let properties = parameter_properties(class);

        (class.type_parameters, class.r#abstract) = (None, false);
        class.implements.clear();
        class.body.body.retain_mut(|member| self.member_body(member));
        self.lower_accessors(class);
        self.lower_fields(class, properties);

        if let (Some(id), Some(alias)) = (&class.id, alias)
            && self.scopes.reads_of(id.name) > 0
        {
            self.temporaries.push(alias);
            let first = nodes.statement(SPAN, nodes.assign_name(alias, nodes.name("this")));
            class.body.body.insert(0, nodes.static_block([first]));
            decorations.of_class = decorations.of_class.map(|it| nodes.assign_name(alias, it));
        }
        if let Some(index) = self.edit_of(class) {
            let key = PropertyKey::new_static_identifier(
                SPAN,
                self.hole(Hole::Members(index)),
                &self.ast,
            );
            class.body.body.push(nodes.field(SPAN, key, false, None));
            if !self.scopes.containers.is_empty() {
                self.class_members.insert(index, self.scopes.members());
            }
        }
        if decorations.reads_private {
            class.body.body.push(nodes.static_block(decorations.of_members.drain(..)));
        }
        self.scopes.leave();
        decorations
    }

    /// Inside `@wrap class A { m() { return A; } }`, `A` means what `wrap` returns. JavaScript
    /// would give the class as it is written, so the name gets an alias, which this returns.
    fn declare_own_name(&mut self, class: &Class<'a>) -> Option<&'a str> {
        let name = class.id.as_ref()?.name;
        if class.is_expression() {
            self.scopes.declare(name, Binding::Variable);
        }
        let parameters = constructor(&class.body.body).into_iter().flat_map(|it| &it.params.items);
        let is_decorated = !class.decorators.is_empty()
            || parameters.flat_map(|it| &it.decorators).any(|it| self.stays(it));
        if class.is_expression() || !is_decorated || !self.settings.legacy_decorators {
            return None;
        }
        let (alias, counter) = (self.additions.name(&name), self.scopes.counter());
        self.scopes.declare(name, Binding::Replaceable(alias, counter));
        Some(alias)
    }

    /// Walks what runs when the class is defined: decorators and computed keys.
    fn member_head(&mut self, member: &mut ClassElement<'a>) {
        match member {
            ClassElement::MethodDefinition(method) => {
                self.decorators(&mut method.decorators);
                let parameters = &mut *method.value.params;
                let rest = parameters.rest.iter_mut().map(|rest| &mut rest.decorators);
                for list in parameters.items.iter_mut().map(|it| &mut it.decorators).chain(rest) {
                    self.decorators(list);
                }
                self.visit_property_key(&mut method.key);
            }
            ClassElement::PropertyDefinition(field) => {
                let count = field.decorators.len();
                self.decorators(&mut field.decorators);
                // Angular's compiler loses a field's `declare` when it takes a decorator away.
                field.declare &= field.decorators.len() == count;
                if !field.declare || count > 0 {
                    self.visit_property_key(&mut field.key);
                }
            }
            ClassElement::AccessorProperty(field) => {
                self.decorators(&mut field.decorators);
                self.visit_property_key(&mut field.key);
            }
            ClassElement::StaticBlock(_) | ClassElement::TSIndexSignature(_) => {}
        }
    }

    /// Walks the rest of a member, and gives whether it has a part in the output.
    fn member_body(&mut self, member: &mut ClassElement<'a>) -> bool {
        match member {
            ClassElement::MethodDefinition(method) if method.value.body.is_some() => {
                (method.accessibility, method.optional, method.r#override) = (None, false, false);
                self.visit_function(&mut method.value, ScopeFlags::Function);
            }
            ClassElement::PropertyDefinition(field) => self.visit_property_definition(field),
            ClassElement::AccessorProperty(field) if !field.r#type.is_abstract() => {
                (field.type_annotation, field.accessibility) = (None, None);
                (field.definite, field.r#override) = (false, false);
                if let Some(value) = &mut field.value {
                    self.visit_expression(value);
                }
            }
            ClassElement::StaticBlock(block) => self.visit_static_block(block),
            _ => return false,
        }
        true
    }

    fn stays(&self, decorator: &Decorator) -> bool {
        self.edits.decorators.binary_search(&decorator.span.start).is_err()
    }

    /// Those that the edits remove are walked too, since what they name stays imported.
    fn decorators(&mut self, list: &mut ArenaVec<'a, Decorator<'a>>) {
        list.retain_mut(|decorator| {
            let stays = self.stays(decorator);
            if stays {
                self.check_decorator(decorator);
            }
            self.visit_expression(&mut decorator.expression);
            stays
        });
    }
}
