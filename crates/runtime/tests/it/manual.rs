//! The Rust snippets of docs/runtime.md and docs/diagnostics.md.

use ngcast_runtime::{
    Dialect, Directive, DirectiveKind, DirectiveMetadata, Error, Object, Registry, Value,
};

type Outcome = Result<(), Box<dyn std::error::Error>>;

struct Card;

impl Directive for Card {}

#[test]
fn a_view_from_its_creation_to_its_reuse() -> Outcome {
    let card = DirectiveMetadata::new("Card", "app-card", DirectiveKind::Component);
    let runtime = Registry::new(Dialect::ANGULAR)
        .component(card, "<b><ng-content /></b>", |_| Ok(Card))
        .pipe("twice", |input: &Value, _: &[Value]| Ok((input.to_number()? * 2.0).into()))
        .build()?;
    let program = runtime.compile(r#"<app-card (click)="n = n + 1">{{ n | twice }}</app-card>"#)?;
    let mut view = program.instantiate();
    view.hydrate(serde_json::json!({ "n": 1 }), None)?;
    view.detect_changes()?;
    view.dispatch(view.query("app-card")?[0], "click", Value::Undefined)?;
    assert_eq!(view.detect_changes()?.len(), 1);
    assert_eq!(view.to_html(), "<app-card><b>4</b></app-card>");
    view.dehydrate();
    Ok(())
}

#[test]
fn a_view_that_is_not_hydrated() -> Outcome {
    let runtime = Registry::new(Dialect::ANGULAR).build()?;
    let mut view = runtime.compile("{{ 1 }}")?.instantiate();
    let error = view.detect_changes().unwrap_err();
    assert_eq!(error.diagnostic().code.to_string(), "NC0406");
    Ok(())
}

#[test]
fn a_pipe_that_fails() -> Outcome {
    let runtime = Registry::new(Dialect::ANGULAR)
        .pipe("price", |_: &Value, _: &[Value]| Err(Error::custom("no exchange rate")))
        .build()?;
    let mut view = runtime.compile("{{ 1 | price }}")?.instantiate();
    view.hydrate(Object::default(), None)?;
    let error = view.detect_changes().unwrap_err();
    assert_eq!(error.diagnostic().code.to_string(), "NC0407");
    Ok(())
}
