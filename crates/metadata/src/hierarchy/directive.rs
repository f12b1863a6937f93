//! The hook for `@Directive` and `@Component`.

use indexmap::IndexMap;
use ngcast_diagnostics::{Diagnostic, SmolStr};
use ngcast_selector::CssSelector;
use ngcast_ts_program::{
    evaluate::Value,
    syntax::{Class, Decorator, Expression, Member, MemberKind, Module},
};

use super::{
    ClassBuilder, Directive, Fields, Hook, Host, HostDirective, Role,
    reading::{self, Read, wrong_value},
};
use crate::{AngularNames, calls::ANGULAR_CALLS, codes};

/// The tag of a component that has no selector.
const DEFAULT_SELECTOR: &str = "ng-component";

const LIFECYCLE_HOOKS: [&str; 8] = [
    "ngOnChanges",
    "ngOnInit",
    "ngDoCheck",
    "ngAfterContentInit",
    "ngAfterContentChecked",
    "ngAfterViewInit",
    "ngAfterViewChecked",
    "ngOnDestroy",
];

pub(super) struct DirectiveHook;

impl Hook for DirectiveHook {
    fn before_inheritance(&self, class: &mut ClassBuilder<'_>) {
        let Some((decorator, is_component)) = class.directive_decorator() else {
            return class.check_undecorated();
        };
        let Some(fields) = class.attempt(|_| reading::fields(decorator)) else { return };
        let mut directive = Directive { is_component, ..Directive::default() };
        directive.is_standalone = class.attempt(|class| class.standalone(fields)).unwrap_or(true);
        class.attempt(|class| class.selector(fields, &mut directive));
        let export_as =
            class.attempt(|class| class.evaluator.string_field(fields, "exportAs")).flatten();
        directive.export_as =
            export_as.map(|names| names.split(',').map(|name| name.trim().into()).collect());
        directive.providers = class.providers(fields.get("providers"));
        directive.host_directives =
            class.attempt(|class| class.host_directives(fields)).unwrap_or_default();
        directive.component = is_component.then(|| class.component(decorator, fields, &directive));
        class.info.role = Some(Role::Directive(Box::new(directive)));
        class.info.has_factory = true;
    }

    fn before_typed_members(&self, class: &mut ClassBuilder<'_>) {
        let Some(fields) =
            class.directive_decorator().and_then(|(decorator, _)| reading::fields(decorator).ok())
        else {
            return;
        };
        let signals = class.signal_members();
        let inputs = class.attempt(|class| class.inputs(fields, &signals)).unwrap_or_default();
        let outputs = class.attempt(|class| class.outputs(fields, &signals)).unwrap_or_default();
        let queries = class.attempt(|class| class.queries(fields, &signals)).unwrap_or_default();
        let host = class.attempt(|class| class.host(fields)).unwrap_or_default();
        if let Some(directive) = class.directive() {
            directive.inputs.extend(inputs);
            directive.outputs = outputs;
            directive.queries = queries;
            let mut attributes = std::mem::take(&mut directive.host.attributes);
            attributes.extend(host.attributes);
            directive.host = Host { attributes, ..host };
        }
    }

    fn with_typed_members(&self, class: &mut ClassBuilder<'_>) {
        // One without a selector is only ever a base class, whose subclass may pass the arguments.
        if class.directive().is_some_and(|directive| directive.selector.is_some()) {
            class.require_injectable_constructor();
        }
    }
}

/// A member that has a meaning only in a class with an Angular decorator.
pub(super) fn angular_feature<'p>(module: &Module, class: &'p Class) -> Option<&'p Member> {
    class.members.iter().find(|member| {
        let is_hook = !member.is_static
            && member.kind == MemberKind::Method
            && LIFECYCLE_HOOKS.contains(&member.name.as_str());
        is_hook
            || member
                .decorators
                .iter()
                .any(|decorator| module.core_name(&decorator.callee).is_some())
    })
}

impl<'p> ClassBuilder<'p> {
    /// The decorator, and whether it is `@Component`.
    fn directive_decorator(&self) -> Option<(&'p Decorator, bool)> {
        let find = |name, is_component| Some((self.find(self.decorators(), name)?, is_component));
        find("Component", true).or_else(|| find("Directive", false))
    }

    fn check_undecorated(&mut self) {
        if self.decorators().is_empty()
            && let Some(member) = angular_feature(self.module(), self.class)
        {
            let message = format!(
                "`{}` has the Angular member `{}` but no Angular decorator",
                self.name(),
                member.name
            );
            let diagnostic =
                Diagnostic::error(codes::UNDECORATED_CLASS, self.name_range(), message);
            self.report(
                diagnostic.with_hint("add `@Directive()`, or `@Injectable()` for a service"),
            );
        }
    }

    fn selector(&self, fields: &'p Expression, directive: &mut Directive) -> Read<()> {
        let written = self.evaluator.string_field(fields, "selector")?;
        let range = fields.get("selector").map(|field| field.range).unwrap_or_default();
        directive.selector = match written {
            Some(selector) if !selector.is_empty() => Some(selector),
            _ if directive.is_component => Some(DEFAULT_SELECTOR.into()),
            Some(_) => {
                return Err(Diagnostic::error(
                    codes::MISSING_SELECTOR,
                    range,
                    "a directive's selector cannot be empty",
                ));
            }
            None => return Ok(()),
        };
        let parsed = CssSelector::parse_list(directive.selector.as_deref().unwrap_or_default());
        directive.selectors = parsed.map_err(|error| {
            Diagnostic::error(codes::WRONG_VALUE, range, format!("the selector is wrong: {error}"))
        })?;
        Ok(())
    }

    fn host_directives(&self, fields: &'p Expression) -> Read<Vec<HostDirective>> {
        let Some(field) = fields.get("hostDirectives") else { return Ok(Vec::new()) };
        let wrong = |value: &Value| {
            wrong_value(
                field.range,
                value,
                "`hostDirectives` must be an array of directive classes",
            )
        };
        let read = |entry: &Value| {
            let named = entry.get("directive").unwrap_or(entry);
            let reference = named.to_class().ok_or_else(|| wrong(named))?;
            let exposed = |name| -> Read<IndexMap<SmolStr, SmolStr>> {
                let texts = entry
                    .get(name)
                    .map(|list| reading::strings(field.range, list, &format!("`{name}`")))
                    .transpose()?;
                Ok(texts.iter().flatten().map(|text| reading::mapping(text)).collect())
            };
            let origin = reference.origin(self.module(), field.range);
            Ok(HostDirective {
                reference,
                origin,
                inputs: exposed("inputs")?,
                outputs: exposed("outputs")?,
            })
        };
        let list = self.evaluator.value_within(field, ANGULAR_CALLS);
        list.as_array().ok_or_else(|| wrong(&list))?.iter().map(read).collect()
    }
}
