//! The list of directives in a component's scope.

use std::sync::Arc;

use indexmap::IndexMap;
use ngcast_diagnostics::{Code, Diagnostic, SmolStr, range};
use ngcast_files::{FileDiagnostic, SourceFile};
use ngcast_proto_view::{Component, Dialect, Directive, DirectiveKind, Input};
use serde::Deserialize;

use crate::parse_file;

/// Reads `{"directives": [...]}`.
pub fn parse_directives(
    file: &Arc<SourceFile>,
    dialect: Dialect,
) -> Result<Component, FileDiagnostic> {
    let hint =
        r#"write {"directives": [{"name": "Card", "selector": "app-card", "kind": "component"}]}"#;
    let File { directives } = parse_file(file, hint)?;
    let selectors: Vec<SmolStr> = directives.iter().map(|entry| entry.selector.clone()).collect();
    Component::new(directives.into_iter().map(Directive::from), dialect).map_err(|error| {
        let quoted = serde_json::Value::from(&*selectors[error.directive.index()]).to_string();
        let place = file.text().find(&quoted).map(|at| range(at, at + quoted.len())).unwrap_or_default();
        let hint = "a selector is made of `tag`, `.class`, `[attribute]`, `[attribute=value]` and `:not(...)`";
        FileDiagnostic::new(file, Diagnostic::error(Code::BAD_SELECTOR, place, error.to_string()).with_hint(hint))
    })
}

#[derive(Deserialize)]
struct File {
    directives: Vec<Entry>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
struct Entry {
    name: SmolStr,
    selector: SmolStr,
    kind: Kind,
    #[serde(default)]
    inputs: IndexMap<SmolStr, SmolStr>,
    #[serde(default)]
    outputs: IndexMap<SmolStr, SmolStr>,
    #[serde(default)]
    export_as: Vec<SmolStr>,
    #[serde(default)]
    host: IndexMap<HostEvent, SmolStr>,
    compile_children: Option<bool>,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Kind {
    Component,
    Decorator,
    Template,
}

#[derive(Deserialize, PartialEq, Eq, Hash)]
#[serde(try_from = "String")]
struct HostEvent(SmolStr);

impl TryFrom<String> for HostEvent {
    type Error = String;

    fn try_from(key: String) -> Result<Self, String> {
        let event = key.strip_prefix('(').and_then(|rest| rest.strip_suffix(')'));
        event
            .map(|event| Self(event.into()))
            .ok_or_else(|| format!("`{key}` is not of the form `(event)`"))
    }
}

impl From<Entry> for Directive {
    fn from(entry: Entry) -> Self {
        let input = |(property, binding): (SmolStr, SmolStr)| {
            let mut parts = binding.split('|').map(|part| SmolStr::from(part.trim()));
            (property, Input { binding: parts.next().unwrap_or_default(), pipes: parts.collect() })
        };
        Self {
            name: entry.name,
            selector: entry.selector,
            kind: match entry.kind {
                Kind::Component => DirectiveKind::Component,
                Kind::Decorator => DirectiveKind::Decorator,
                Kind::Template => DirectiveKind::Template,
            },
            inputs: entry.inputs.into_iter().map(input).collect(),
            outputs: entry.outputs,
            export_as: entry.export_as,
            host_listeners: entry
                .host
                .into_iter()
                .map(|(HostEvent(event), action)| (event, action))
                .collect(),
            compile_children: entry.compile_children.unwrap_or(true),
        }
    }
}
