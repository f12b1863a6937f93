use std::{cell::Cell, rc::Rc};

use ngcast_runtime::{Array, Fault, Memento, Object, Value, View};
use serde_json::json;

use crate::{built_in, show};

fn object(json: serde_json::Value) -> Object {
    let Value::Object(object) = json.into() else { panic!("not an object") };
    object
}

fn html_after_detection(view: &mut View) -> String {
    view.detect_changes().unwrap();
    view.to_html()
}

#[test]
fn only_what_changed_is_reported() {
    let data = object(json!({"a": 1, "b": 1}));
    let mut view = show(
        built_in(),
        r#"<p [title]="a" [id]="b">{{b}}</p>{{a > 0}} @if (a) {{{a}}}"#,
        data.clone(),
    );
    data.set("a", 2);
    let changes = view.detect_changes().unwrap();
    assert!(matches!(changes[0].memento, Memento::Element { property: 0, .. }));
    assert!(matches!(changes[1].memento, Memento::Text { .. }));
    assert_eq!(
        changes.iter().map(|change| change.value.clone()).collect::<Vec<_>>(),
        [2.into(), "2".into()]
    );
}

#[test]
fn pure_pipes_and_literals_run_only_on_new_inputs() {
    let runs = Rc::new(Cell::new(0));
    let counter = runs.clone();
    let registry = built_in().pipe("count", move |_: &Value, _: &[Value]| {
        Ok((counter.replace(counter.get() + 1) + 1).into())
    });
    let data = object(json!({"a": 1, "b": 1, "other": 1}));
    let mut view = show(registry, "{{ [{a}] | count:b }} {{other}}", data.clone());
    for (name, expected_runs) in [("other", 1), ("a", 2), ("b", 3)] {
        data.set(name, 2);
        view.detect_changes().unwrap();
        assert_eq!(runs.get(), expected_runs, "after changing {name}");
    }
}

#[test]
fn a_pass_with_no_change_allocates_nothing() {
    let long = "a text that is too long to be kept inline";
    let rows: Vec<_> =
        (0..50).map(|id| json!({"id": id, "name": long, "tags": {"a": true, "b": long}})).collect();
    let template = r#"
        <ng-template #cell let-name>{{ name | titlecase }} {{ name.toUpperCase() }}</ng-template>
        @for (row of rows | slice:1; track row.id) {
          @let title = `${row.name}!`;
          <p [title]="title + $index" [style]="{left: $index}" [ngClass]="row.tags" [ngStyle]="{top: row.id}">{{ row | json }}</p>
          <ng-container *ngTemplateOutlet="cell; context: {$implicit: row.name | slice:2}" />
          <i *ngFor="let tag of row.tags | keyvalue" [ngSwitch]="tag.key"><b *ngSwitchCase="'a'"></b><b *ngSwitchDefault></b></i>
          @switch (row.id) { @case (1) {<b *ngIf="title as t">{{ t }} {{ [row.id, title] }}</b>} }
        }"#;
    let mut view = show(built_in(), template, json!({"rows": rows}));
    let allocations =
        allocation_counter::measure(|| assert!(view.detect_changes().unwrap().is_empty()));
    assert_eq!(allocations.count_total, 0);
}

#[test]
fn actions_write() {
    let template = r#"<p (click)="n += $event; o.list[1] = n++; o.a ??= 'x'; o.a ||= fail(); log(o.list.length)">{{n}} {{o.list}} {{o.a}}</p>"#;
    let (data, logged) = (object(json!({"n": 1, "o": {"list": []}})), Array::default());
    let log = logged.clone();
    data.set(
        "log",
        Value::function(move |_, args| {
            log.edit(|items| items.extend_from_slice(args));
            Ok(Value::Undefined)
        }),
    );
    let mut view = show(built_in(), template, data);
    assert_eq!(view.dispatch(view.query("p").unwrap()[0], "click", 4), Ok(1));
    assert_eq!(html_after_detection(&mut view), "<p>6 ,5 x</p>");
    assert_eq!(logged.get(0), Some(2.into()));
}

#[test]
fn events_bubble_and_match_keys() {
    let template = r#"<div (keyup)="log = log + 'd'" (focus)="log = 'never'"><input (keyup.control.a)="log = log + 'i'"></div>{{log}}"#;
    let mut view = show(built_in(), template, json!({"log": ""}));
    let input = view.query("input").unwrap()[0];
    assert_eq!(view.dispatch(input, "focus", Value::Undefined), Ok(0));
    assert_eq!(view.dispatch(input, "keyup", json!({"key": "a"})), Ok(1));
    assert_eq!(view.dispatch(input, "keyup", json!({"key": "A", "ctrlKey": true})), Ok(2));
    assert!(html_after_detection(&mut view).ends_with("did"));
}

#[test]
fn a_changed_binding_replaces_what_was_typed() {
    let data = object(json!({"text": "a"}));
    let mut view = show(built_in(), r#"<input #box [value]="text">{{box.value}}"#, data.clone());
    view.set_property(view.query("input").unwrap()[0], "value", "typed").unwrap();
    assert_eq!(html_after_detection(&mut view), r#"<input value="typed">typed"#);
    data.set("text", "b");
    assert_eq!(html_after_detection(&mut view), r#"<input value="b">b"#);
}

#[test]
fn a_view_is_reused_with_other_data_and_locals() {
    let mut view =
        show(built_in(), "@if (a) {<b>{{a}} {{b}} {{this.b}}</b>}", json!({"a": 1, "b": 2}));
    let old = view.query("b").unwrap()[0];
    view.dehydrate();
    assert_eq!((view.is_hydrated(), view.to_html()), (false, String::new()));
    assert_eq!(view.detect_changes().unwrap_err().fault(), &Fault::DeadView);
    view.hydrate(json!({"a": 3, "b": 4}), Some(object(json!({"b": 5})))).unwrap();
    assert_eq!(html_after_detection(&mut view), "<b>3 5 4</b>");
    assert_eq!(view.attribute(old, "id").unwrap_err().fault(), &Fault::DeadView);
}

#[test]
fn detection_recovers_after_an_error() {
    let data = object(json!({"a": 1, "rows": [{"id": 1}, {"id": 2}]}));
    let mut view =
        show(built_in(), "{{ [a] }} @for (row of rows; track row.id) {{{row.id}}}", data.clone());
    data.set("a", 2);
    data.set("rows", json!([{"id": 2}, null]));
    assert!(matches!(view.detect_changes().unwrap_err().fault(), Fault::ReadThroughNull { .. }));
    data.set("rows", json!([{"id": 1}, {"id": 3}]));
    assert_eq!(html_after_detection(&mut view), "2 13");
}

#[test]
fn a_new_view_inherits_nothing_from_a_dropped_one() {
    let program =
        built_in().build().unwrap().compile(r#"<input #box>@if (a) {<b>{{a}}</b>}"#).unwrap();
    let html = |data, typed: Option<&str>| {
        let mut view = program.instantiate();
        view.hydrate(data, None).unwrap();
        if let Some(typed) = typed {
            view.set_property(view.query("input").unwrap()[0], "value", typed).unwrap();
        }
        html_after_detection(&mut view)
    };
    assert_eq!(html(json!({"a": 1}), Some("x")), r#"<input value="x"><b>1</b>"#);
    assert_eq!(html(json!({"a": 1}), None), "<input><b>1</b>");
    assert_eq!(html(json!({}), None), "<input>");
}
