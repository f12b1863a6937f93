//! What holds for the output of any template.

use ngcast_ivy::TemplateOptions;
use oxc_allocator::Allocator;
use oxc_parser::Parser;
use oxc_semantic::SemanticBuilder;
use oxc_span::SourceType;
use proptest::{prelude::*, sample::select, test_runner::RngSeed};

use crate::{emit, emit_with_core, latest};

/// Fills the `%` of one of the forms with parts.
fn forms(
    forms: &'static [&'static str],
    part: impl Strategy<Value = String>,
) -> impl Strategy<Value = String> {
    (select(forms), prop::collection::vec(part, 3)).prop_map(|(form, parts)| {
        parts.iter().fold(form.to_owned(), |text, part| text.replacen('%', part, 1))
    })
}

fn expression() -> impl Strategy<Value = String> + Clone {
    const NAMES: &[&str] =
        &["a", "item", "alias", "ref", "kept", "$index", "$last", "this", "ctx", "'s'", "(1)"];
    #[rustfmt::skip]
    const FORMS: &[&str] = &[
        "%?.b", "%[%]", "%?.(%)", "%.b(...%)", "(% ?? % && %)", "((-%) ** %)", "(% ? % : %)", "[%, 1]", "({k: % })",
        "(ctx => (%))", "tag`a${% }`", "$any(%)", "$safeNavigationMigration(%)",
    ];
    select(NAMES).prop_map(str::to_owned).prop_recursive(3, 8, 2, |part| forms(FORMS, part))
}

fn template() -> impl Strategy<Value = String> {
    #[rustfmt::skip]
    const LEAVES: &[&str] = &[
        "text", "{{ % }} {{ % | pipe: % }}", r#"<i [a]="%" (b)="%; f($event, %)" [(c)]="item.d"></i>"#,
        r#"<b i18n title="{{ % }}" i18n-title>{{ % }} {n, plural, other {{{ % }}}}</b>"#, "<ng-content />",
    ];
    #[rustfmt::skip]
    const VIEWS: &[&str] = &[
        "%%%", "<div>%</div>", "<svg:g #ref>%</svg:g>", r#"<div *a="let item">%</div>"#, "@if (a; as alias) {%} @else {%}",
        "@for (item of a; track item?.id) {%} @empty {%}", "@switch (a) { @case (1) {%} }",
        "@defer (when a) {%} @placeholder {%}", "@boundary {%} @error (when $error) {%}",
        "<ng-template>@let kept = a; %</ng-template>",
    ];
    forms(LEAVES, expression()).prop_recursive(4, 10, 2, |part| forms(VIEWS, part))
}

/// The names that a module reads without declaring them. It must be valid JavaScript.
fn free_names(module: &str) -> Vec<String> {
    let allocator = Allocator::default();
    let parsed = Parser::new(&allocator, module, SourceType::mjs()).parse();
    let analyzed = SemanticBuilder::new().with_check_syntax_error(true).build(&parsed.program);
    assert!(parsed.diagnostics.is_empty() && analyzed.diagnostics.is_empty(), "{module}");
    analyzed
        .semantic
        .scoping()
        .root_unresolved_references()
        .keys()
        .map(|name| name.to_string())
        .collect()
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn every_local_is_declared(source in template(), dom_only: bool, legacy_optional_chaining: bool) {
        let output = emit(&source, &TemplateOptions { dom_only, legacy_optional_chaining, ..latest() }).unwrap();
        for name in free_names(output.as_str()) {
            prop_assert!(["i0", "$localize", "goog", "ngI18nClosureMode", "undefined"].contains(&name.as_str()), "{name}");
        }
    }

    #[test]
    fn no_local_hides_angular(source in template(), core in select(&["rf", "ctx", "view", "ctx_1", "tmp_0"][..])) {
        let output = emit_with_core(core, &source, &latest()).unwrap();
        let hidden = format!("{core}.ɵɵ");
        prop_assert!(!output.as_str().contains(&hidden));
        prop_assert!(free_names(output.as_str()).iter().any(|name| name == core));
    }

    #[test]
    fn mappings_lead_to_the_template_and_change_nothing(source in template()) {
        let mapped = emit(&source, &TemplateOptions { source: Some(3), ..latest() }).unwrap();
        prop_assert_eq!(mapped.as_str(), emit(&source, &latest()).unwrap().into_string());
        prop_assert!(mapped.mappings().is_sorted_by_key(|mapping| mapping.generated));
        for mapping in mapped.mappings() {
            prop_assert!(mapping.source == 3 && mapped.as_str().is_char_boundary(mapping.generated));
            prop_assert!(source.get(std::ops::Range::<usize>::from(mapping.range)).is_some());
        }
    }
}

#[test]
fn instructions_and_actions_map_to_their_source() {
    let source = r#"<p [a]="b | c" (d)="e(); f()">{{g}}</p>"#;
    let mapped = emit(source, &TemplateOptions { source: Some(0), ..latest() }).unwrap();
    let source_of = |generated: &str| {
        let mapping = mapped
            .mappings()
            .iter()
            .find(|it| mapped.as_str()[it.generated..].starts_with(generated));
        &source[mapping.unwrap().range]
    };
    let found =
        ["i0.ɵɵproperty", "ctx.f()", "i0.ɵɵtextInterpolate", "i0.ɵɵelementEnd"].map(source_of);
    assert_eq!(found, [r#"[a]="b | c""#, "f()", "{{g}}", "</p>"]);
}
