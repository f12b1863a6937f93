//! Examples and properties of the runtime. What it renders is also compared with Angular, from
//! `tests/conformance/render`.

mod detection;
mod directives;
mod manual;
mod properties;
mod rendering;

use ngcast_runtime::{Dialect, Registry, Value, View};

/// A view in which changes have been detected once.
fn show(registry: Registry, template: &str, data: impl Into<Value>) -> View {
    let mut view = registry.build().unwrap().compile(template).unwrap().instantiate();
    view.hydrate(data, None).unwrap();
    view.detect_changes().unwrap();
    view
}

fn built_in() -> Registry {
    Registry::new(Dialect::ANGULAR)
}

/// The HTML, or else each error with its code and the source that it points at.
fn outcome(registry: Registry, template: &str, data: impl Into<Value>) -> String {
    let rendered = registry.build().unwrap().compile(template).and_then(|program| {
        let mut view = program.instantiate();
        view.hydrate(data, None)
            .and_then(|()| view.detect_changes().map(drop))
            .map_err(|error| error.diagnostic())?;
        Ok(view.to_html())
    });
    rendered.unwrap_or_else(|errors| {
        let lines = errors.iter().map(|error| {
            format!("{} at «{}»: {}", error.code, &template[error.range], error.message)
        });
        lines.collect::<Vec<_>>().join("; ")
    })
}

/// Each line of `expected` is a template, ` ⇒ `, and its outcome.
fn check(registry: impl Fn() -> Registry, data: serde_json::Value, expected: expect_test::Expect) {
    let templates = expected.data().lines().filter_map(|line| line.trim().split_once(" ⇒"));
    let lines = templates.map(|(template, _)| {
        format!("{template} ⇒ {}\n", outcome(registry(), template, data.clone()))
    });
    expected.assert_eq(&lines.collect::<String>());
}
