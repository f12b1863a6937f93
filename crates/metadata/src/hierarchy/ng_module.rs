//! The hook for `@NgModule`.

use ngcast_diagnostics::{Diagnostic, TextRange};
use ngcast_ts_program::{
    evaluate::{ClassReference, Place, Target, Value},
    syntax::{Decorator, Expression, ExpressionKind},
};

use super::{
    ClassBuilder, ClassList, Fields, Hook, ImportGroup, NgModule, Role,
    reading::{self, Read, wrong_value},
};
use crate::{calls::ANGULAR_CALLS, codes};

pub(super) struct ModuleHook;

impl Hook for ModuleHook {
    fn before_inheritance(&self, class: &mut ClassBuilder<'_>) {
        if let Some(decorator) = class.find(class.decorators(), "NgModule") {
            class.info.role = class
                .attempt(|class| class.ng_module(decorator))
                .map(|module| Role::Module(Box::new(module)));
            class.info.has_factory = true;
        }
    }

    fn with_typed_members(&self, class: &mut ClassBuilder<'_>) {
        if class.info.module().is_some() {
            class.require_injectable_constructor();
        }
    }
}

impl<'p> ClassBuilder<'p> {
    fn ng_module(&mut self, decorator: &'p Decorator) -> Read<NgModule> {
        let fields = reading::called_fields(decorator)?;
        let mut module = NgModule {
            declarations: self.class_list(fields, "declarations")?,
            exports: self.class_list(fields, "exports")?,
            bootstrap: self.class_list(fields, "bootstrap")?,
            providers: self.providers(
                fields
                    .get("providers")
                    .filter(|list| list.as_array().is_none_or(|list| !list.is_empty())),
            ),
            lists_providers: fields.get("providers").is_some(),
            schemas: self.evaluator.schemas(fields).unwrap_or_else(|diagnostic| {
                self.report(diagnostic);
                ngcast_proto_view::Schemas::default()
            }),
            ..NgModule::default()
        };
        if let Some(field) = fields.get("imports") {
            self.module_imports(field, &mut module)?;
        }
        match fields.get("id") {
            Some(id) if self.module().text(id.range) == "module.id" => {
                let diagnostic = Diagnostic::warning(
                    codes::NEEDLESS_MODULE_ID,
                    id.range,
                    "`module.id` is ignored as an NgModule's id",
                );
                self.report(diagnostic.with_hint("remove it"));
            }
            id => module.id = id.map(|id| self.evaluator.snippet(id)),
        }
        Ok(module)
    }

    fn class_list(&self, fields: &'p Expression, name: &str) -> Read<ClassList> {
        let Some(field) = fields.get(name) else { return Ok(ClassList::default()) };
        let mut list = ClassList { classes: Vec::new(), range: field.range };
        let value = self.evaluator.value_within(field, ANGULAR_CALLS);
        if value.as_array().is_none() {
            return Err(self.not_classes(field.range, &value, name));
        }
        collect_classes(&value, &mut list.classes)
            .map_err(|other| self.not_classes(field.range, &other, name))?;
        Ok(list)
    }

    /// The injector repeats each element as written unless it has to leave out some of its classes.
    fn module_imports(&self, field: &'p Expression, module: &mut NgModule) -> Read<()> {
        module.imports.range = field.range;
        let list = field.unwrapped();
        for element in list.as_array().unwrap_or(std::slice::from_ref(list)) {
            let expression =
                if let ExpressionKind::Spread(inner) = &element.kind { inner } else { element };
            let classes = &mut module.imports.classes;
            let start = classes.len();
            let value = self.evaluator.value_within(expression, ANGULAR_CALLS);
            let has_providers = collect_classes(&value, classes)
                .map_err(|other| self.not_classes(field.range, &other, "imports"))?;
            module.import_groups.push(ImportGroup {
                expression: self.evaluator.snippet(expression),
                classes: start..classes.len(),
                has_providers,
            });
        }
        Ok(())
    }

    /// Angular points at the declaration that is to blame. We can where that is in the same file.
    fn not_classes(&self, list: TextRange, value: &Value, field: &str) -> Diagnostic {
        let (code, culprit) = match value {
            Value::WrappedUnnamed(place) => (codes::UNNAMED_MODULE, Some(*place)),
            Value::Reference(it) if let Target::Function { function, .. } = it.target => {
                (codes::WRONG_VALUE, Some(Place { module: it.module.id, range: function.range }))
            }
            _ => (codes::WRONG_VALUE, None),
        };
        let range = culprit
            .filter(|place| place.module == self.module().id)
            .map_or(list, |place| place.range);
        Diagnostic {
            code,
            ..wrong_value(range, value, &format!("`{field}` must be an array of classes"))
        }
    }
}

/// Adds the classes in nested arrays. Returns whether one came with providers, or else the value
/// that is no class.
fn collect_classes<'p>(
    value: &Value<'p>,
    classes: &mut Vec<ClassReference>,
) -> Result<bool, Value<'p>> {
    match (value, value.get("ngModule")) {
        (Value::Array(elements), _) => elements
            .iter()
            .try_fold(false, |any, element| Ok(collect_classes(element, classes)? || any)),
        (Value::Wrapped(module, _), _) => {
            classes.extend(module.to_class());
            Ok(true)
        }
        (_, Some(module)) => collect_classes(module, classes).map(|_| true),
        _ => {
            classes.push(value.to_class().ok_or_else(|| value.clone())?);
            Ok(false)
        }
    }
}
