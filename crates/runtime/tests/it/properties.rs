use std::collections::HashMap;

use ngcast_proto_view::Operation;
use ngcast_runtime::{Array, Object, Program, Value, View};
use proptest::{prelude::*, sample::select, test_runner::RngSeed};
use serde_json::json;

use crate::{built_in, show};

/// Templates over the members `a`, `b`, `user`, `flags` and `rows`. In a form, `§` stands for an
/// inner template.
fn template() -> impl Strategy<Value = String> {
    let leaves = vec![
        "{{a}}-{{b}}",
        "{{a && b}} {{a ? [b] : a + 'x'}} {{`${a ?? b}`}}",
        "{{user?.name.toUpperCase()}} {{user?.name | titlecase}}",
        "{{flags | json}} {{rows.length}} {{rows.map(row => row.id + a).join()}}",
        r#"<i class="x" [class.x]="a" [attr.id]="b" [title]="a" [style]="{top: b}" [style.top.px]="a ? 1 : undefined"></i>"#,
        r#"<i attr.id="{{a}}" style="top: 0" style.top="{{b}}" class="{{user?.name}}"></i>"#,
        r#"<i class="p" [ngClass]="flags" [ngStyle]="{left: a}" [textContent]="b"></i>"#,
        "@for (flag of flags | keyvalue; track flag.key) {{{flag.key}}={{flag.value}}}",
    ];
    let forms = vec![
        "§ §",
        "@if (a; as x) {{{x}}§} @else if (b) {§}",
        "@switch (a) { @case (b) {§} @case (1) @default {§} @case (null) {n} }",
        "@for (row of rows; track row.id) {{{row.name}}{{$last}}§} @empty {§}",
        "@for (row of rows | slice:1; track $index) {@let both = row.name + b; {{both}}§}",
        r#"<p *ngFor="let row of rows; odd as odd">{{row.id}}{{odd}}</p>§"#,
        r#"@if (true) {<div *ngIf="user as u; else other">{{u.name}}§</div><ng-template #other>§</ng-template>}"#,
        r#"<div [ngSwitch]="a"><div *ngSwitchDefault>§</div>@if (user) {<div *ngSwitchCase="b">§</div>}</div>"#,
        r#"@if (true) {<ng-template #t let-x>{{x}}§</ng-template><p *ngTemplateOutlet="a ? t : null; context: {$implicit: b}"></p>}"#,
    ];
    select(leaves).prop_map(String::from).prop_recursive(3, 8, 2, move |inner| {
        (select(forms.clone()), inner.clone(), inner)
            .prop_map(|(form, a, b)| form.replacen('§', &a, 1).replace('§', &b))
    })
}

#[derive(Debug, Clone)]
enum Edit {
    Set(&'static str, serde_json::Value),
    /// The rest change something in place.
    Flag(&'static str, Option<bool>),
    Insert(usize, usize),
    Remove(usize),
    Rename(usize),
    Reverse,
}

fn edit() -> impl Strategy<Value = Edit> {
    let scalars = vec![json!(null), json!(0), json!(1), json!(""), json!("1"), json!(true)];
    prop_oneof![
        3 => (select(vec!["a", "b"]), select(scalars)).prop_map(|(name, value)| Edit::Set(name, value)),
        1 => select(vec![json!(null), json!({"name": "ada"}), json!({"name": "bo"})]).prop_map(|user| Edit::Set("user", user)),
        1 => Just(Edit::Set("rows", json!([{"id": 2, "name": "x"}, {"id": 0, "name": "y"}]))),
        1 => (select(vec!["p", "q"]), any::<Option<bool>>()).prop_map(|(name, on)| Edit::Flag(name, on)),
        2 => (0..4usize, 0..4usize).prop_map(|(at, id)| Edit::Insert(at, id)),
        1 => (0..4usize).prop_map(Edit::Remove),
        1 => (0..4usize).prop_map(Edit::Rename),
        1 => Just(Edit::Reverse),
    ]
}

fn apply(data: &Object, edit: Edit) {
    let (Some(Value::Array(rows)), Some(Value::Object(flags))) =
        (data.get("rows"), data.get("flags"))
    else {
        unreachable!()
    };
    match edit {
        Edit::Set(name, value) => data.set(name, value),
        Edit::Flag(name, Some(on)) => flags.set(name, on),
        Edit::Flag(name, None) => drop(flags.remove(name)),
        Edit::Insert(at, id) => {
            rows.edit(|rows| rows.insert(at.min(rows.len()), json!({"id": id, "name": at}).into()))
        }
        Edit::Remove(at) => rows.edit(|rows| drop((at < rows.len()).then(|| rows.remove(at)))),
        Edit::Rename(at) => {
            if let Some(Value::Object(row)) = rows.get(at) {
                row.set("name", "renamed");
            }
        }
        Edit::Reverse => rows.edit(|rows| rows.reverse()),
    }
}

fn fresh(program: &Program, data: &Object) -> View {
    let mut view = program.instantiate();
    view.hydrate(data.clone(), None).unwrap();
    view.detect_changes().unwrap();
    view
}

fn distinct_ids() -> impl Strategy<Value = Vec<usize>> {
    prop::sample::subsequence((0..8).collect::<Vec<_>>(), 0..=8).prop_shuffle()
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(6), cases: 200, ..ProptestConfig::default() })]

    #[test]
    fn a_patched_view_equals_a_fresh_one_and_then_reports_nothing(
        template in template(),
        rounds in prop::collection::vec(prop::collection::vec(edit(), 1..4), 1..8),
    ) {
        let program = built_in().build().unwrap().compile(&template).unwrap();
        let data = Object::from_iter([("rows", Value::from(Array::default())), ("flags", Object::default().into())]);
        let mut view = fresh(&program, &data);
        for edits in rounds {
            edits.into_iter().for_each(|edit| apply(&data, edit));
            view.detect_changes().unwrap();
            prop_assert_eq!(view.to_html(), fresh(&program, &data).to_html());
            prop_assert_eq!(view.detect_changes().unwrap(), []);
        }
    }

    #[test]
    fn rows_keep_their_identity(lists in prop::collection::vec(distinct_ids(), 2..6), use_block: bool) {
        let template = if use_block {
            r#"@for (row of rows; track row.id) {<li [id]="row.id"></li>}"#
        } else {
            r#"<li *ngFor="let row of rows; trackBy: (index, row) => row.id" [id]="row.id"></li>"#
        };
        let data = Object::default();
        let mut view = show(built_in(), template, data.clone());
        let mut before = HashMap::new();
        for ids in lists {
            data.set("rows", ids.iter().map(|&id| json!({"id": id})).collect::<Array>());
            view.detect_changes().unwrap();
            let elements = view.query("li").unwrap();
            prop_assert_eq!(elements.len(), ids.len());
            for (id, &element) in ids.iter().zip(&elements) {
                prop_assert_eq!(view.attribute(element, "id").unwrap().unwrap(), id.to_string());
                match before.get(id) {
                    Some(&old) => prop_assert_eq!(element, old),
                    None => prop_assert!(before.values().all(|&old| old != element)),
                }
            }
            before = ids.into_iter().zip(elements).collect();
        }
    }

    #[test]
    fn records_read_backward_jump_forward_and_report_each_memento(template in template()) {
        let program = built_in().build().unwrap().compile(&template).unwrap();
        let template = program.template();
        for view in template.view_ids() {
            let (records, mut reports) = (template.records(view), 0);
            for (place, record) in (0..).zip(records) {
                prop_assert!(record.operands.iter().all(|&operand| operand < place));
                match record.op {
                    Operation::Jump(_, to) | Operation::SkipChain(to, _) => prop_assert!(place < to && (to as usize) < records.len()),
                    Operation::Report(memento) => {
                        prop_assert_eq!(memento, reports);
                        reports += 1;
                    }
                    _ => {}
                }
            }
            prop_assert_eq!(reports as usize, template[view].proto_change_detector.mementos.len());
        }
    }
}
