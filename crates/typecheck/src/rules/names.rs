//! How variables are declared, read and written, and the other faults within expressions.

use ngcast_binding_syntax::{BinaryOp, Expr, ExprId};
use ngcast_proto_view::{LoopValue, VariableId, VariableKind, ViewId};
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Rules, near_hint};
use crate::{Missing, options::Warning, site::Site};

/// Where an expression is evaluated.
#[derive(Clone, Copy)]
pub(super) enum Place {
    Binding(ViewId),
    /// Every `@let` is set by the time that a listener runs.
    Listener,
}

impl<'a> Rules<'a> {
    pub(super) fn expression(&mut self, root: ExprId, place: Place) {
        let (input, exprs) = (self.input, &self.input.template.exprs);
        for id in input.descendants(root) {
            match (&exprs[id], place) {
                (Expr::Name(name), Place::Binding(view)) if input.reads_too_early(id, view) => {
                    let message = format!("`{name}` is read before its `@let`");
                    self.error(
                        8016,
                        exprs.range(id),
                        message,
                        "move the `@let` above this".to_owned(),
                    );
                }
                (Expr::Pipe { name, name_range, .. }, _)
                    if input.subject.scope.pipe(name).is_none() =>
                {
                    let hint = self.search(|| {
                        self.import_hint(Missing::Pipe(name))
                            .or_else(|| near_hint(name, input.subject.scope.pipe_names()))
                            .or_else(|| Some(format!("add its class to {}", self.list("imports"))))
                    });
                    self.error(
                        8004,
                        *name_range,
                        format!("there is no pipe named `{name}` here"),
                        hint,
                    );
                }
                (&Expr::Binary { op: op @ (BinaryOp::And | BinaryOp::Or), left, right }, _) => {
                    let is_nullish =
                        |id| matches!(exprs[id], Expr::Binary { op: BinaryOp::Nullish, .. });
                    if is_nullish(left) || is_nullish(right) {
                        let message = format!(
                            "`??` is mixed with `{}`, which JavaScript forbids",
                            op.as_str()
                        );
                        self.warn(
                            Warning::MixedNullish,
                            exprs.range(id),
                            message,
                            "add parentheses".into(),
                        );
                    }
                }
                _ => self.write_to_let(id),
            }
        }
    }

    fn write_to_let(&mut self, expr: ExprId) {
        let input = self.input;
        if let Some(target) = input.written(expr)
            && let Some(variable) =
                input.variable(target).filter(|&variable| input.is_let(variable))
        {
            let message = format!(
                "`{}` is declared by `@let`, so it cannot be assigned",
                input.template[variable].name
            );
            self.error(
                8015,
                input.template.exprs.range(target),
                message,
                "use a member of the component".to_owned(),
            );
        }
    }

    pub(super) fn writes_to_variables(&mut self, site: &Site<'a>) {
        let (input, template) = (self.input, self.input.template);
        for event in site.events.iter().filter(|event| !event.uses.variables.is_empty()) {
            let written = input
                .descendants(event.handler)
                .filter_map(|expr| input.variable(input.written(expr)?));
            for variable in written.map(|variable| &template[variable]) {
                if !matches!(
                    variable.kind,
                    VariableKind::Let { .. } | VariableKind::Reference { .. }
                ) {
                    let message = format!(
                        "`{}` is a template variable, so it cannot be assigned",
                        variable.name
                    );
                    let hint = "assign to what it comes from".to_owned();
                    self.error(
                        8005,
                        input.value_range(site.node, event.attribute).unwrap_or(event.range),
                        message,
                        hint,
                    );
                }
            }
        }
    }

    /// `track` runs apart from any view, so it sees only the item, its index and the component.
    pub(super) fn track(&mut self, track: ExprId, view: ViewId) {
        let (input, template) = (self.input, self.input.template);
        self.expression(track, Place::Binding(view));
        for id in input.descendants(track) {
            let Some(variable) = input.variable(id).map(|variable| &template[variable]) else {
                continue;
            };
            if variable.view != view
                || !matches!(variable.kind, VariableKind::Loop(LoopValue::Item | LoopValue::Index))
            {
                let hint =
                    "`track` sees only this loop's item, `$index` and the members of the component"
                        .to_owned();
                self.error(
                    8009,
                    template.exprs.range(id),
                    format!("`track` cannot read `{}`", variable.name),
                    hint,
                );
            }
        }
    }

    pub(super) fn declarations(&mut self) {
        let (input, template) = (self.input, self.input.template);
        let all = (0..template.variables.len()).map(VariableId::from_index);
        let checked = all.filter(|&variable| input.is_checked(template[variable].view));
        let key = |variable: VariableId| {
            (input.owner(template[variable].view), template[variable].name.as_str())
        };

        let used = input.used_variables();
        let mut lets = FxHashMap::default();
        for variable in checked.clone().filter(|&variable| input.is_let(variable)) {
            if *lets.entry(key(variable)).or_insert(variable) != variable {
                self.conflicting_let(variable);
            }
            if !used[variable.index()] {
                let (range, name) = (template[variable].range, &template[variable].name);
                self.warn(
                    Warning::UnusedLet,
                    range,
                    format!("`{name}` is never read"),
                    "remove the `@let`".into(),
                );
            }
        }

        let mut context = FxHashSet::default();
        for id in checked {
            let variable = &template[id];
            if variable.kind == VariableKind::Context && !context.insert(key(id)) {
                self.error(
                    8006,
                    variable.range,
                    format!("this template declares `{}` twice", variable.name),
                    None,
                );
            }
            // The alias of `@if` and the variables of `@error` lie outside their body, which may
            // hide them.
            if matches!(
                variable.kind,
                VariableKind::Context | VariableKind::Loop(_) | VariableKind::Reference { .. }
            ) && let Some(&clashing) = lets.get(&key(id))
            {
                self.conflicting_let(clashing);
            }
        }
    }

    fn conflicting_let(&mut self, variable: VariableId) {
        let variable = &self.input.template[variable];
        let message = format!("`{}` is declared twice in this part of the template", variable.name);
        self.error(8017, variable.range, message, "rename the `@let`".to_owned());
    }
}
