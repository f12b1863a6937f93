//! Attributes that compile, but probably do not mean what they say.

use ngcast_binding_syntax::{Expr, ExprId, Literal, UnaryOp};
use ngcast_diagnostics::{TextRange, is_js_space};
use ngcast_proto_view::{
    BindingTarget, ElementKind, EventBinding, PropertyBinding, StaticAttribute, VariableKind,
};

use super::{Rules, css_lengths::takes_length};
use crate::{
    Missing,
    options::Warning,
    site::{Site, key_range},
};

const SKIP_HYDRATION: &str = "ngSkipHydration";

/// The key after `*`, its directive in `@angular/common`, and the block that replaces it.
const CONTROL_FLOW: [(&str, &str, &str); 4] = [
    ("ngIf", "NgIf", "@if"),
    ("ngFor", "NgFor", "@for"),
    ("ngSwitchCase", "NgSwitchCase", "@case"),
    ("ngSwitchDefault", "NgSwitchDefault", "@default"),
];
const CONTROL_FLOW_INPUTS: [&str; 4] = ["ngForOf", "ngForTrackBy", "ngIfThen", "ngIfElse"];

impl<'a> Rules<'a> {
    pub(super) fn attributes(&mut self, site: &Site<'a>) {
        site.element.attributes.iter().for_each(|attribute| self.static_attribute(attribute));
        site.bindings.iter().for_each(|binding| self.binding(binding));
        site.events.iter().for_each(|event| self.listener(event));
        if site.element.kind == ElementKind::ImpliedTemplate {
            self.microsyntax(site);
        }
    }

    fn static_attribute(&mut self, attribute: &StaticAttribute) {
        let StaticAttribute { name, value, range, .. } = attribute;
        if let Some((target @ ("attr" | "style" | "class"), rest)) = name.split_once('.') {
            let hint = match target {
                "attr" => format!("write `{rest}`, or `[{name}]` to bind it"),
                _ => format!("write `[{name}]`"),
            };
            self.warn(
                Warning::TextAttribute,
                *range,
                format!("without brackets, `{name}` binds nothing"),
                hint,
            );
        } else if name == SKIP_HYDRATION && !matches!(value.as_str(), "" | "true") {
            let message = format!("`{name}` takes only `true` or no value");
            self.warn(
                Warning::SkipHydration,
                *range,
                message,
                "remove the value or the attribute".into(),
            );
        }
    }

    fn binding(&mut self, binding: &PropertyBinding) {
        let name = binding.name.as_str();
        match (&binding.target, name.rsplit_once('.')) {
            _ if name == SKIP_HYDRATION => {
                let message = format!("`{name}` cannot be bound");
                self.warn(
                    Warning::SkipHydration,
                    binding.range,
                    message,
                    "write it as a plain attribute".into(),
                );
            }
            (BindingTarget::Attribute, Some((property, unit @ ("px" | "%" | "em")))) => {
                let message =
                    format!("only a style takes a unit, so this sets an attribute named `{name}`");
                let hint = format!("write `[style.{property}.{unit}]` or `[attr.{property}]`");
                self.warn(Warning::AttributeUnit, binding.key_range, message, hint);
            }
            (BindingTarget::Style { unit: None }, _)
                if self.is_nonzero_number(binding.expr) && takes_length(name) =>
            {
                let message = format!("`{name}` needs a unit, so this number has no effect");
                self.warn(
                    Warning::MissingUnit,
                    binding.key_range,
                    message,
                    format!("write `[style.{name}.px]`"),
                );
            }
            _ => {}
        }
    }

    fn is_nonzero_number(&self, mut expr: ExprId) -> bool {
        let template = self.input.template;
        while let Expr::Unary { op: UnaryOp::Plus | UnaryOp::Minus, operand } = template[expr] {
            expr = operand;
        }
        match &template[expr] {
            Expr::Literal(Literal::Number(number)) => *number != 0.0,
            Expr::Literal(Literal::String(text)) => text
                .trim_matches(is_js_space)
                .parse()
                .is_ok_and(|it: f64| it != 0.0 && it.is_finite()),
            _ => false,
        }
    }

    fn listener(&mut self, event: &EventBinding) {
        if let Some(name) = event.name.strip_prefix('[').and_then(|name| name.strip_suffix(']')) {
            let message = format!("this listens to an event named `[{name}]`");
            self.warn(
                Warning::BananaOutOfBox,
                event.range,
                message,
                format!("write `[({name})]` to bind both ways"),
            );
        }
        let template = self.input.template;
        if self
            .input
            .handler_results(event)
            .into_iter()
            .any(|result| matches!(template[result], Expr::Arrow { .. }))
        {
            let message = "this listener makes a function and never calls it".into();
            self.warn(
                Warning::UncalledHandler,
                event.range,
                message,
                "write the function's body alone".into(),
            );
        }
    }

    fn microsyntax(&mut self, site: &Site<'a>) {
        let attributes = site
            .element
            .attributes
            .iter()
            .map(|attribute| (attribute.name.as_str(), key_range(attribute)));
        let bindings =
            site.bindings.iter().map(|binding| (binding.name.as_str(), binding.key_range));
        let mut keys: Vec<_> = attributes.chain(bindings).collect();
        keys.sort_by_key(|(_, range)| range.start());

        let declares =
            site.variables.iter().any(|&it| self.input.template[it].kind == VariableKind::Context);
        if let Some(&(_, range)) = keys.iter().find(|&&(name, _)| name == "ngFor" && !declares) {
            let message = "this `*ngFor` declares no variable".into();
            self.warn(Warning::MissingLet, range, message, "write `let item of items`".into());
        }
        if self.input.subject.standalone {
            self.missing_control_flow(site, &keys);
            self.missing_structural_directive(site, &keys);
        }
    }

    fn missing_control_flow(&mut self, site: &Site<'a>, keys: &[(&str, TextRange)]) {
        let known = keys
            .iter()
            .find_map(|&(key, range)| Some((CONTROL_FLOW.iter().find(|it| it.0 == key)?, range)));
        if let Some(((key, directive, block), range)) = known.filter(|_| site.directives.is_empty())
        {
            let hint = format!(
                "write `{block}`, or add `{directive}` from '@angular/common' to {}",
                self.list("imports")
            );
            self.warn(
                Warning::MissingControlFlow,
                range,
                format!("`*{key}` has no directive, so it shows nothing"),
                hint,
            );
        }
    }

    fn missing_structural_directive(&mut self, site: &Site<'a>, keys: &[(&str, TextRange)]) {
        let is_known = |key: &str| {
            CONTROL_FLOW.iter().any(|it| it.0 == key) || CONTROL_FLOW_INPUTS.contains(&key)
        };
        let Some(&(key, range)) = keys.iter().find(|(key, _)| !is_known(key)) else { return };
        let attribute = format!("[{key}]");
        let any_will_do = !self.input.options.capabilities.thorough_structural_checks();
        if !site
            .directives
            .iter()
            .any(|applied| any_will_do || applied.directive.selector.contains(&attribute))
        {
            let hint = self.search(|| self.import_hint(Missing::Attribute(key)));
            let hint =
                hint.unwrap_or_else(|| format!("add the directive to {}", self.list("imports")));
            self.warn(
                Warning::MissingStructural,
                range,
                format!("no directive here has the selector `{attribute}`"),
                hint,
            );
        }
    }
}
