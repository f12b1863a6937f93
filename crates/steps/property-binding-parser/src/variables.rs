//! `let-x`, `#x` and `@let x`.

use ngcast_binding_syntax::Expr;
use ngcast_diagnostics::SmolStr;
use ngcast_dom::Let;
use ngcast_pipeline::{CompileControl, CompileElement};
use ngcast_proto_view::{ReferenceTarget, Variable, VariableKind};
use rustc_hash::FxHashSet;

use crate::Written;

const REFERENCE: VariableKind =
    VariableKind::Reference { element: None, target: ReferenceTarget::Element };

pub(crate) fn declare_variable(
    written: Written<'_>,
    current: &mut CompileElement<'_>,
    control: &mut CompileControl<'_>,
) {
    if current.kind.is_template() {
        declare(written, VariableKind::Context, current, control);
    } else {
        let hint = format!("to name this element, write `#{}`", written.key);
        control.syntax_error(
            written.range,
            "`let-` declares a variable only on `<ng-template>`",
            hint,
        );
    }
}

pub(crate) fn declare_reference(
    written: Written<'_>,
    current: &mut CompileElement<'_>,
    control: &mut CompileControl<'_>,
) {
    let is_variable = control.dialect().variables_anywhere && current.kind.is_template();
    declare(written, if is_variable { VariableKind::Context } else { REFERENCE }, current, control);
}

fn declare(
    written: Written<'_>,
    kind: VariableKind,
    current: &mut CompileElement<'_>,
    control: &mut CompileControl<'_>,
) {
    let is_classic = control.dialect().variables_anywhere;
    if written.key.is_empty() {
        control.syntax_error(
            written.range,
            "this variable has no name",
            "write one right after the prefix",
        );
    } else if !is_classic && written.key.contains('-') {
        control.syntax_error(
            written.range,
            format!("`{}` has a dash, so it is not a name", written.key),
            "write it in camelCase",
        );
    }
    let is_written = !written.value.text.is_empty();
    let has_default = !is_written && (is_classic || kind == VariableKind::Context);
    let value =
        if has_default { SmolStr::new_static("$implicit") } else { written.value.text.clone() };
    current.variable_bindings.push(control.template.add_variable(Variable {
        name_range: written.key_range,
        value_range: is_written.then(|| written.value.as_mapped().range()),
        ..Variable::new(written.key, value, kind, written.range)
    }));
}

pub(crate) fn forbid_repeated_references(
    current: &CompileElement<'_>,
    control: &mut CompileControl<'_>,
) {
    let mut names = FxHashSet::default();
    for &id in &current.variable_bindings {
        let Variable { name, kind, range, .. } = &control.template[id];
        if *kind == REFERENCE && !names.insert(name.clone()) {
            control.syntax_error(
                *range,
                format!("this element already has `#{name}`"),
                "remove or rename one of the two",
            );
        }
    }
}

pub(crate) fn declare_let(
    declaration: &Let,
    current: &mut CompileElement<'_>,
    control: &mut CompileControl<'_>,
) {
    let text = declaration.value.as_mapped();
    let errors = control.diagnostics.error_count();
    let value = control.parse_binding(text);
    if control.template[value] == Expr::Empty && control.diagnostics.error_count() == errors {
        let name = &declaration.name;
        control.syntax_error(
            text.range(),
            format!("`@let {name}` has no value"),
            format!("write `@let {name} = value;`"),
        );
    }
    current.variable_bindings.push(control.template.add_variable(Variable {
        name_range: declaration.name_range,
        value_range: Some(text.range()),
        ..Variable::new(declaration.name.clone(), "", VariableKind::Let { value }, current.range)
    }));
}
