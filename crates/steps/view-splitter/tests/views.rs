//! Where views begin, and what is wrong with blocks.

use expect_test::{Expect, expect};
use ngcast_dom::NodeKind as DomKind;
use ngcast_proto_view::{BlockKind, NodeKind, TriggerKind, ViewId, ViewKind};
use ngcast_test_support::{compile, config, faults, template};
use proptest::prelude::*;

fn check_views(source: &str, expect: Expect) {
    let template = compile(source);
    let lines = template
        .view_ids()
        .map(|view| format!("{} {}\n", template[view].kind.name(), template.html(view)));
    expect.assert_eq(&lines.collect::<String>());
}

fn check_faults(sources: &[&str], expect: Expect) {
    expect.assert_eq(&sources.iter().map(|source| faults(source)).collect::<String>());
}

#[test]
fn templates_and_stars() {
    check_views(
        r#"<ng-template #t><b *when="a" id="b">x</b></ng-template><ng-content>y</ng-content>"#,
        expect![[r#"
        root <ng-template><ng-template #t="" class="ng-binding"></ng-template><ng-content></ng-content></ng-template>
        template <ng-template><ng-template class="ng-binding"></ng-template></ng-template>
        implied <b *when="a" id="b">x</b>
        fallback <ng-template>y</ng-template>
    "#]],
    );
}

#[test]
fn connected_blocks_reach_over_comments() {
    check_views(
        "@if (a) {1} <!-- c --> @else {2} @defer {3} @error {4} @placeholder {5}",
        expect![[r#"
        root <ng-template><!--@if--><!--@defer--></ng-template>
        if <ng-template>1</ng-template>
        else <ng-template>2</ng-template>
        defer <ng-template>3</ng-template>
        placeholder <ng-template>5</ng-template>
        error <ng-template>4</ng-template>
    "#]],
    );
}

#[test]
fn preserved_whitespace_after_a_block_is_dropped_unless_it_is_ngsp() {
    let html = |source| compile(source).html(ViewId::ROOT);
    assert_eq!(html("<pre>@if (a) {} </pre>"), "<ng-template><pre><!--@if--></pre></ng-template>");
    assert_eq!(
        html("<pre>@if (a) {}&ngsp;</pre>"),
        "<ng-template><pre><!--@if--> </pre></ng-template>"
    );
}

#[test]
fn style_sheets_leave_the_view_in_document_order() {
    let template = compile(
        r#"<p><style>a{}</style></p><style>b{}</style><script>x</script><link rel="stylesheet" href="c.css">
        <link rel="stylesheet" href="https://example.com/d.css"><u ngNonBindable><style>e{}</style></u>"#,
    );
    assert_eq!(
        template.styles.iter().map(|(text, _)| text.as_str()).collect::<Vec<_>>(),
        ["a{}", "b{}"]
    );
    assert_eq!(
        template.style_urls.iter().map(|(url, _)| url.as_str()).collect::<Vec<_>>(),
        ["c.css"]
    );
    assert_eq!(
        template.root().children.iter().map(|&node| template.tag(Some(node))).collect::<Vec<_>>(),
        ["p", "link", "u"]
    );
}

#[test]
fn triggers_have_their_parameters() {
    let template = compile(
        "@defer (on timer(1.5s), viewport({trigger: r, threshold: [0, 1]})) {} @loading (after 10ms) {}",
    );
    let NodeKind::Block(block) = &template.nodes[0].kind else { panic!("not a block") };
    let BlockKind::Defer(defer) = &block.kind else { panic!("not @defer") };
    assert_eq!(defer.triggers[0].kind, TriggerKind::Timer { delay: 1500.0 });
    let TriggerKind::Viewport { reference, options } = &defer.triggers[1].kind else {
        panic!("not viewport")
    };
    assert_eq!(
        (reference.as_deref(), &*template.exprs.print(options.unwrap())),
        (Some("r"), "{ threshold: [0, 1] }")
    );
    assert_eq!(template.views[2].kind, ViewKind::Loading { after: Some(10.0), minimum: None });
}

#[test]
fn faults_of_structure() {
    check_faults(
        &[
            "<p *a *b></p>",
            "@if (a) {} x @else {}",
            "@if (a) {} @else {} @else if (b) {}",
            "@iff (a) {}",
            "@case (1) {}",
            "@switch (a) { x @default {} @default {} }",
            "@switch (a) { @default never; @case (1) {} }",
            "@boundary {} @error {} @error (when a) {}",
            "@defer {} @loading {} @loading {}",
        ],
        expect![[r#"
            NG5002 «*b» `*b` is a second template binding on this element
            NG5002 «@else {}» `@else` must come right after `@if`
            NG5002 «@else {» `@else` is not the last branch of its `@if`
            NG5002 «@iff (a) {}» there is no block `@iff`
            NG5002 «@case (1) {}» `@case` is outside `@switch`
            NG5002 «x » `@switch` holds only `@case` and `@default`
            NG5002 «@default {» this `@switch` already has `@default`
            NG5002 «@case (1) {» this comes after `@default never`
            NG5002 «@error {» this `@error` has no `when`, so those after it would never show
            NG5002 «@loading {» this `@defer` already has `@loading`
        "#]],
    );
}

#[test]
fn faults_of_parameters() {
    check_faults(
        &[
            "@if {}",
            "@if (a; as 1; b) {}",
            "@for (a in b; track a) {}",
            "@for (a of b) {{{ c + }}}",
            "@for (a of b; track a | p; let a = $index, i = $nth, j) {}",
            "@defer (on idle, idle, tap, timer(soon); whenever) {}",
            "@defer (hydrate never; hydrate on hover(r); hydrate on idle) {}",
            "@defer (on viewport({root: 1}); prefetch on viewport({a: b})) {} @placeholder (after 1s) {}",
        ],
        expect![[r#"
            NG5002 «@if {» `@if` needs an expression
            NG5002 «as 1» `1` is not a name
            NG5002 «b» `@if` has no parameter `b`
            NG5002 «a in b» `@for` must begin with a name, `of` and an expression
            NG5002 «@for (a of b) {» `@for` has no `track`
            NG5002 «{{ c +» expected an expression, found the end
            NG5002 «track a | p» `track` cannot use a pipe
            NG5002 «let a = $index, i = $nth, j» this block already declares `a`
            NG5002 «let a = $index, i = $nth, j» this block has no variable `$nth`
            NG5002 «let a = $index, i = $nth, j» `j` has no value
            NG5002 «idle» this block already has the trigger `idle`
            NG5002 «tap» there is no trigger `tap`
            NG5002 «timer» `soon` is not a time
            NG5002 «whenever» `@defer` has no parameter `whenever`
            NG5002 «@defer (hydrate never; hydrate on hover(r); hydrate on idle) {» `hydrate never` rules out the other `hydrate` triggers
            NG5002 «hover» `hydrate on hover` always watches the block itself
            NG5002 «viewport» `viewport` has no option `root`
            NG5002 «viewport» the options of `viewport` must be literals
            NG5002 «@placeholder (after 1s) {» `@placeholder` has no parameter `after 1s`
        "#]],
    );
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn there_is_one_view_for_each_thing_that_starts_one(source in template()) {
        let template = compile(&source);
        let dom = &template.dom;
        let started = dom.ids().map(|id| match &dom[id].kind {
            DomKind::Block(block) => usize::from(block.name != "switch" && !block.end.is_empty()),
            DomKind::Element(element) => {
                let holds_one = element.name == "ng-template" || element.name == "ng-content" && !element.self_closing;
                usize::from(holds_one) + usize::from(dom.attribute(id, "*when").is_some())
            }
            _ => 0,
        });
        prop_assert_eq!(template.views.len(), 1 + started.sum::<usize>());
    }
}
