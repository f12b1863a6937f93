//! The parameters of `@defer`: `on idle, timer(2s); prefetch when ready; hydrate never; name x`.

use ngcast_binding_syntax::{Expr, ExprId, Exprs, PropertyKind};
use ngcast_diagnostics::{MappedStr, SmolStr, TextRange};
use ngcast_pipeline::CompileControl;
use ngcast_proto_view::{Defer, Trigger, TriggerKind, TriggerPhase};

use super::{
    Written,
    parameter::{Parameter, after_keyword, is_name, leading_name},
};

const ON_FORMS: &str =
    "after `on` come `idle`, `immediate`, `timer(2s)`, `hover`, `interaction` and `viewport`";

pub(super) fn parse(block: Written<'_>, control: &mut CompileControl<'_>) -> Defer {
    let mut defer = Defer::default();
    for parameter in block.parameters() {
        let (phase, text) =
            match (after_keyword(parameter.0, "prefetch"), after_keyword(parameter.0, "hydrate")) {
                (Some(text), _) => (TriggerPhase::Prefetch, text),
                (_, Some(text)) => (TriggerPhase::Hydrate, text),
                _ => (TriggerPhase::Show, parameter.0),
            };
        let range = parameter.0.range();
        if let Some(condition) = after_keyword(text, "when") {
            let kind = TriggerKind::When(parameter.expression(condition, control));
            add(&mut defer, phase, kind, range, control);
        } else if let Some(list) = after_keyword(text, "on") {
            parse_list(&mut defer, phase, parameter, list, control);
        } else if phase == TriggerPhase::Hydrate && text.text().trim_end() == "never" {
            add(&mut defer, phase, TriggerKind::Never, range, control);
        } else if let Some(name) = after_keyword(parameter.0, "name").map(|name| name.trim().text())
        {
            if !is_name(name) {
                parameter.error(
                    format!("`{name}` is not a name"),
                    "write `name myBlock`, without quotes",
                    control,
                );
            } else if defer.name.replace(name.into()).is_some() {
                parameter.report_repeat("name", control);
            }
        } else {
            let expected =
                "`on trigger` and `when condition`, each also after `prefetch` or `hydrate`";
            parameter.report_unknown("defer", expected, control);
        }
    }
    let mut hydration =
        defer.triggers.iter().filter(|trigger| trigger.phase == TriggerPhase::Hydrate);
    if hydration.clone().count() > 1 && hydration.any(|trigger| trigger.kind == TriggerKind::Never)
    {
        block.error(
            "`hydrate never` rules out the other `hydrate` triggers",
            "remove it, or them",
            control,
        );
    }
    defer
}

/// `500`, `500ms` or `0.5s`.
pub(super) fn milliseconds(text: &str) -> Option<f64> {
    let (number, scale) = match (text.strip_suffix("ms"), text.strip_suffix('s')) {
        (Some(number), _) => (number, 1.0),
        (_, Some(number)) => (number, 1000.0),
        _ => (text, 1.0),
    };
    let is_plain = !number.starts_with('.')
        && number.bytes().all(|byte| byte.is_ascii_digit() || byte == b'.');
    if is_plain { Some(number.parse::<f64>().ok()? * scale) } else { None }
}

fn add(
    defer: &mut Defer,
    phase: TriggerPhase,
    kind: TriggerKind,
    range: TextRange,
    control: &mut CompileControl<'_>,
) {
    if defer.triggers.iter().any(|other| other.phase == phase && other.kind.name() == kind.name()) {
        control.syntax_error(
            range,
            format!("this block already has the trigger `{}`", kind.name()),
            "remove one of the two",
        );
    } else {
        defer.triggers.push(Trigger { phase, kind, range, target: None });
    }
}

fn parse_list(
    defer: &mut Defer,
    phase: TriggerPhase,
    parameter: Parameter<'_>,
    list: MappedStr<'_>,
    control: &mut CompileControl<'_>,
) {
    for (index, entry) in split_at_commas(list).into_iter().enumerate() {
        let (name, rest) = leading_name(entry);
        let rest = rest.trim();
        let arguments =
            match rest.text().strip_prefix('(').and_then(|inner| inner.strip_suffix(')')) {
                Some(inner) if is_name(name.text()) => {
                    split_at_commas(rest.slice(1, 1 + inner.len()))
                }
                None if is_name(name.text()) && rest.text().is_empty() => Vec::new(),
                _ => {
                    return control.syntax_error(
                        rest.range(),
                        format!("`{}` is not a trigger", entry.text()),
                        ON_FORMS,
                    );
                }
            };
        let range = if index == 0 {
            entry.range().cover_offset(parameter.0.range().start())
        } else {
            entry.range()
        };
        match on_trigger(name.text(), &arguments, phase, range, control) {
            Ok(kind) => add(defer, phase, kind, range, control),
            Err((message, hint)) => control.syntax_error(name.range(), message, hint),
        }
    }
}

/// The trimmed parts between the commas that stand outside brackets and strings. The last comma may
/// have none after it.
fn split_at_commas(text: MappedStr<'_>) -> Vec<MappedStr<'_>> {
    let (mut parts, mut start, mut depth, mut quote) = (Vec::new(), 0, 0, None);
    let mut bytes = text.text().bytes().enumerate();
    while let Some((at, byte)) = bytes.next() {
        match (quote, byte) {
            (Some(_), b'\\') => _ = bytes.next(),
            (Some(open), _) if byte == open => quote = None,
            (Some(_), _) => {}
            (None, b'\'' | b'"' | b'`') => quote = Some(byte),
            (None, b'(' | b'[' | b'{') => depth += 1,
            (None, b')' | b']' | b'}') => depth -= 1,
            (None, b',') if depth == 0 => {
                parts.push(text.slice(std::mem::replace(&mut start, at + 1), at).trim())
            }
            _ => {}
        }
    }
    parts.extend(
        Some(text.slice(start, text.text().len()).trim()).filter(|last| !last.text().is_empty()),
    );
    parts
}

/// What is wrong, and what to do about it.
type Fault = (String, &'static str);

fn on_trigger(
    name: &str,
    arguments: &[MappedStr<'_>],
    phase: TriggerPhase,
    range: TextRange,
    control: &mut CompileControl<'_>,
) -> Result<TriggerKind, Fault> {
    let time = |text: &MappedStr<'_>| {
        milliseconds(text.text())
            .ok_or_else(|| (format!("`{}` is not a time", text.text()), "write `500ms` or `2s`"))
    };
    let reference = arguments.first().map(|text| SmolStr::from(text.text()));
    let kind = match (name, arguments) {
        ("immediate", []) => TriggerKind::Immediate,
        ("idle", []) => TriggerKind::Idle { timeout: None },
        ("idle", [timeout]) => {
            if !control.capabilities.idle_timeout() {
                control.report_too_new(range, "a timeout in `on idle`");
            }
            TriggerKind::Idle { timeout: Some(time(timeout)?) }
        }
        ("timer", [delay]) => TriggerKind::Timer { delay: time(delay)? },
        ("hover", [] | [_]) => TriggerKind::Hover { reference },
        ("interaction", [] | [_]) => TriggerKind::Interaction { reference },
        ("viewport", [options]) if options.text().starts_with('{') => {
            if !control.capabilities.viewport_options() {
                control.report_too_new(range, "an options object in `on viewport`");
            }
            viewport(control.parse_parameter(*options, range), &mut control.template.exprs)?
        }
        ("viewport", [] | [_]) => TriggerKind::Viewport { reference, options: None },
        ("immediate" | "idle" | "timer" | "hover" | "interaction" | "viewport", _) => {
            return Err((format!("`{name}` cannot take {} parameters", arguments.len()), ON_FORMS));
        }
        _ => return Err((format!("there is no trigger `{name}`"), ON_FORMS)),
    };
    if phase == TriggerPhase::Hydrate && kind.reference().is_some() {
        return Err((
            format!("`hydrate on {name}` always watches the block itself"),
            "remove the reference",
        ));
    }
    Ok(kind)
}

/// Takes `trigger` out of the options.
fn viewport(options: ExprId, exprs: &mut Exprs) -> Result<TriggerKind, Fault> {
    let fault = |message: &str| {
        (message.to_string(), "write `viewport({trigger: name, rootMargin: '10px'})`")
    };
    let Expr::Object(properties) = &exprs[options] else {
        return Err(fault("the options of `viewport` are not an object"));
    };
    let mut properties = properties.to_vec();
    let trigger = properties.iter().position(|property| property.key == "trigger");
    let reference = match trigger.map(|index| &exprs[properties.remove(index).value]) {
        Some(Expr::Name(name)) => Some(name.clone()),
        Some(_) => return Err(fault("`trigger` must be the name of a reference")),
        None => None,
    };
    if properties.iter().any(|property| property.key == "root") {
        return Err(fault("`viewport` has no option `root`"));
    }
    if properties.iter().any(|property| {
        property.kind == PropertyKind::Spread || !is_constant(property.value, exprs)
    }) {
        return Err(fault("the options of `viewport` must be literals"));
    }
    exprs[options] = Expr::Object(properties.into());
    Ok(TriggerKind::Viewport { reference, options: Some(options) })
}

fn is_constant(id: ExprId, exprs: &Exprs) -> bool {
    match &exprs[id] {
        Expr::Literal(_) => true,
        Expr::Array(items) => items.iter().all(|&item| is_constant(item, exprs)),
        Expr::Object(properties) => {
            properties.iter().all(|property| is_constant(property.value, exprs))
        }
        _ => false,
    }
}
