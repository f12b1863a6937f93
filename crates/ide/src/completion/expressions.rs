//! Completions inside expressions: names, members, pipes, keys and strings.

use std::sync::Arc;

use ngcast_binding_syntax::{Expr, builtin};
use ngcast_diagnostics::TextSize;
use ngcast_project::CheckUnit;
use ngcast_snapshot::{is_in_listener, variables_at};
use ngcast_ts_program::syntax::{Access, MemberKind};
use ngcast_typecheck::Role;
use rustc_hash::FxHashSet;

use super::{Completion, CompletionKind, Documented, Typing};
use crate::{context::Context, error::Result, location::is_name_letter, typescript::Entry};

const KEYWORDS: [&str; 5] = ["true", "false", "null", "undefined", builtin::ANY];

impl Context<'_> {
    pub(super) fn complete_name(&mut self, typing: &Typing<'_>) -> Result<Vec<Completion>> {
        let Some(unit) = self.unit_of(typing) else { return Ok(Vec::new()) };
        let (model, at) = (typing.model, typing.name.start());
        let mut items = Vec::new();
        for (id, expr) in model.exprs.iter().rev() {
            if let Expr::Arrow { params, body } = expr
                && model.exprs.range(id).contains(at)
                && model.exprs.range(*body).start() <= at
            {
                let names = params.iter().map(|it| it.name.as_str());
                items.extend(names.map(|name| Completion::new(CompletionKind::Variable, name)));
            }
        }
        if is_in_listener(model, at) {
            items.push(Completion::new(CompletionKind::Variable, "$event"));
        }
        for variable in variables_at(model, at) {
            let declaration =
                unit.code.marks().iter().find(|it| it.role == Role::Variable(variable));
            let documented = match declaration {
                Some(mark) => Documented::Typed(Arc::clone(&unit), mark.code.start()),
                None => Documented::No,
            };
            let item = Completion::new(CompletionKind::Variable, model[variable].name.as_str());
            items.push(Completion { documented, ..item });
        }
        if let Some(members) = unit.code.members_offset() {
            items.extend(self.members_at(&unit, members)?);
        }
        items.extend(self.private_members(typing));
        items.extend(KEYWORDS.map(|word| Completion::new(CompletionKind::Keyword, word)));
        // The nearest declaration of a name hides the others.
        let mut seen = FxHashSet::default();
        items.retain(|item| seen.insert(item.label.clone()));
        Ok(items)
    }

    pub(super) fn complete_member(&mut self, typing: &Typing<'_>) -> Result<Vec<Completion>> {
        match self.token_of(typing, &Role::Member) {
            Some((unit, at)) => self.members_at(&unit, at),
            None => Ok(Vec::new()),
        }
    }

    /// The members of a union of strings.
    pub(super) fn complete_string(&mut self, typing: &Typing<'_>) -> Result<Vec<Completion>> {
        let entries = self.entries_in_string(typing, &Role::String)?.into_iter();
        let plain = entries.filter(|it| !it.name.contains(['\'', '"', '\\', '&']));
        Ok(plain.map(|it| Completion::new(CompletionKind::Value, it.name)).collect())
    }

    /// The keys that the object's type asks for.
    pub(super) fn complete_key(
        &mut self,
        typing: &Typing<'_>,
        is_shorthand: bool,
    ) -> Result<Vec<Completion>> {
        let entries = self.entries_in_string(typing, &Role::Key)?.into_iter();
        let key = |entry: Entry| Completion {
            snippet: is_shorthand.then_some(": $0"),
            ..Completion::new(CompletionKind::Property, entry.name)
        };
        let keys: Vec<_> = entries.filter(|it| is_identifier(&it.name)).map(key).collect();
        if keys.is_empty() && is_shorthand { self.complete_name(typing) } else { Ok(keys) }
    }

    pub(super) fn complete_pipe(&self, typing: &Typing<'_>) -> Vec<Completion> {
        let (mut items, mut in_scope) = (Vec::new(), FxHashSet::default());
        for (class, import) in self.usable_classes(typing.template.class) {
            let Some(name) = self.pipe_name(class) else { continue };
            if !in_scope.contains(name) {
                let item = Completion::new(CompletionKind::Pipe, name);
                items.push(self.completion_of(class, import.as_ref(), item));
            }
            if import.is_none() {
                in_scope.insert(name);
            }
        }
        items
    }

    fn unit_of(&self, typing: &Typing<'_>) -> Option<Arc<CheckUnit>> {
        let check = self.project.template_check(typing.template.class)?;
        Some(check.navigation_unit(typing.template, typing.model))
    }

    /// The code, and where the name that is being typed is in it.
    fn token_of(&self, typing: &Typing<'_>, role: &Role) -> Option<(Arc<CheckUnit>, TextSize)> {
        let unit = self.unit_of(typing)?;
        let mut marks = unit.code.marks().iter().filter(|it| it.role == *role);
        let at = marks.find(|it| it.source.contains_range(typing.name))?.code.start();
        Some((unit, at))
    }

    fn entries_in_string(&mut self, typing: &Typing<'_>, role: &Role) -> Result<Vec<Entry>> {
        let Some((unit, at)) = self.token_of(typing, role) else { return Ok(Vec::new()) };
        let place = self.place(&unit, at + TextSize::of('"'))?;
        self.typescript.completions(&place)
    }

    fn members_at(&mut self, unit: &Arc<CheckUnit>, at: TextSize) -> Result<Vec<Completion>> {
        const METHOD: u32 = 2;
        let place = self.place(unit, at)?;
        let member = |entry: Entry| {
            let is_method = entry.kind == METHOD;
            let kind = if is_method { CompletionKind::Method } else { CompletionKind::Property };
            let documented = Documented::Member(Arc::clone(unit), at);
            let needs_safe_access = entry.needs_safe_access();
            Completion { documented, needs_safe_access, ..Completion::new(kind, entry.name) }
        };
        let entries = self.typescript.completions(&place)?.into_iter();
        Ok(entries.filter(|it| is_identifier(&it.name)).map(member).collect())
    }

    /// TypeScript hides them, although the newer versions of Angular let a template read them.
    fn private_members(&self, typing: &Typing<'_>) -> Vec<Completion> {
        let class = typing.template.class;
        let check = self.project.template_check(class);
        if !check.is_some_and(|it| it.subject().options.reads_private_members()) {
            return Vec::new();
        }
        let members = self.snapshot.hierarchy.syntax(class).members.iter();
        let private = members.filter(|it| it.access == Access::Private && !it.is_static);
        let item = |member: &ngcast_ts_program::syntax::Member| {
            let is_method = member.kind == MemberKind::Method;
            let kind = if is_method { CompletionKind::Method } else { CompletionKind::Property };
            Completion::new(kind, member.name.as_str())
        };
        private.map(item).collect()
    }
}

fn is_identifier(name: &str) -> bool {
    name.starts_with(|first: char| !first.is_ascii_digit())
        && name.chars().all(|it| it.is_ascii() && is_name_letter(it))
}
