//! Mementos, and what names stand for.

use ngcast_binding_syntax::Expr;
use ngcast_proto_view::{BlockKind, Meaning, Memento, NodeKind, Template, Uses};
use ngcast_test_support::{compile, config, template};
use proptest::prelude::*;

/// Each name, with the offset of its declaration or another meaning.
fn meanings(source: &str) -> String {
    let template = compile(source);
    let mut names: Vec<_> =
        template.exprs.iter().filter(|(_, expr)| matches!(expr, Expr::Name(_))).collect();
    names.sort_by_key(|&(id, _)| template.exprs.range(id).start());
    let describe = |id| match template.meaning(id) {
        Meaning::Variable(variable) => format!("{:?}", template[variable].name_range.start()),
        Meaning::Parameter { .. } => "parameter".into(),
        other => format!("{other:?}").to_lowercase(),
    };
    names
        .iter()
        .map(|&(id, _)| format!("{}:{}", template.exprs.print(id), describe(id)))
        .collect::<Vec<_>>()
        .join(" ")
}

fn names(template: &Template, uses: &Uses) -> Vec<String> {
    let variables = uses.variables.iter().map(|&id| template[id].name.to_string());
    variables
        .chain(uses.component.then(|| "this".into()))
        .chain(uses.event.then(|| "$event".into()))
        .collect()
}

#[test]
fn references_point_forward_and_outward_but_not_inward() {
    assert_eq!(
        meanings("@if (a) {{{a}}{{b}}} <p #a></p> @if (b) {<p #b></p>}"),
        "a:25 a:25 b:member b:member"
    );
}

#[test]
fn a_loop_sees_its_item_in_track_but_not_in_its_head() {
    assert_eq!(meanings("@for (x of x; track x) {} @empty {{{x}}}"), "x:member x:6 x:member");
}

#[test]
fn the_condition_of_a_handler_sees_the_error_but_not_the_body() {
    assert_eq!(meanings("@boundary {} @error (let e; when e || a) {<b #a></b>}"), "e:25 a:member");
}

#[test]
fn parameters_hide_the_event_which_hides_variables() {
    let source = r#"<p #$event (a)="$event" (b)="f($event => $event)" [c]="$event"></p>"#;
    assert_eq!(meanings(source), "$event:event f:member $event:parameter $event:4");
}

#[test]
fn views_and_listeners_know_what_they_use() {
    let template = compile(
        r#"@let a = 1; @let b = 2; @let c = 3; <p [id]="$any(a)" (click)="go(b, $event)">@if (a) {{{c}}}</p>"#,
    );
    assert_eq!(names(&template, &template.views[0].uses), ["a"]);
    assert_eq!(names(&template, &template.views[1].uses), ["c"]);
    assert_eq!(
        names(&template, &template.binders[0].event_bindings[0].uses),
        ["b", "this", "$event"]
    );
    assert_eq!(
        template.variables.iter().map(|it| it.is_captured).collect::<Vec<_>>(),
        [false, true, true]
    );
}

#[test]
fn a_trigger_looks_in_the_placeholder_first() {
    let template =
        compile("<p #r></p> @defer (on hover(r), viewport(nowhere)) {} @placeholder {<b #r></b>}");
    let NodeKind::Block(block) = &template.nodes[1].kind else { panic!("not a block") };
    let BlockKind::Defer(defer) = &block.kind else { panic!("not @defer") };
    let views: Vec<_> =
        defer.triggers.iter().map(|it| it.target.map(|id| template[id].view.index())).collect();
    assert_eq!(views, [Some(2), None]);
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn each_binding_has_a_memento_in_document_order(source in template()) {
        let template = compile(&source);
        for view in &template.views {
            let mementos = &view.proto_change_detector.mementos;
            prop_assert!(mementos.is_sorted_by_key(|it| it.node(&template).map(|node| template[node].range.start())));
            for binding in view.element_binders.iter().flat_map(|&binder| &template[binder].property_bindings) {
                let own: Vec<_> = mementos.iter().filter(|it| it.expr(&template) == Some(binding.expr)).collect();
                prop_assert_eq!(own.len(), 1);
                prop_assert_eq!(matches!(own[0], Memento::Directive { .. }), binding.is_claimed);
            }
        }
    }

    #[test]
    fn a_name_in_text_means_the_nearest_declaration(source in template()) {
        let template = compile(&source);
        for node in &template.nodes {
            let NodeKind::Text(text) = &node.kind else { continue };
            let Some(Expr::Interpolation { expressions, .. }) = text.interpolation.map(|id| &template[id]) else { continue };
            let Expr::Name(name) = &template[expressions[0]] else { continue };
            let views = std::iter::successors(Some(&template[node.view]), |view| Some(&template[view.parent?]));
            let mut visible = views.flat_map(|view| view.variable_bindings.iter().chain(&view.declarations));
            let expected = visible.find(|&&id| template[id].name == *name).map_or(Meaning::Member, |&id| Meaning::Variable(id));
            prop_assert_eq!(template.meaning(expressions[0]), expected);
        }
    }
}
