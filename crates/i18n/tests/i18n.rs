//! Tests of messages through the public API. The ids and printed forms are Angular's.

use expect_test::{Expect, expect};
use ngcast_diagnostics::{Diagnostics, OffsetMap, offset};
use ngcast_dom::{ParseOptions, parse};
use ngcast_i18n::{HostText, Message, Messages, Options, closure_name, public_name};
use proptest::{prelude::*, sample::select, test_runner::RngSeed};

fn messages(source: &str, options: Options<'_>) -> (Vec<Message>, Diagnostics) {
    let mut diagnostics = Diagnostics::default();
    let dom = parse(source, &ParseOptions::default(), &mut diagnostics);
    (Messages::of(&dom, options).iter().cloned().collect(), diagnostics)
}

fn check(source: &str, options: Options<'_>, expected: Expect) {
    let (messages, diagnostics) = messages(source, options);
    let mut report = diagnostics.to_string();
    for message in messages {
        report += &format!(
            "{}: {}\n  `{}`\n",
            message.id,
            message.closure_text,
            message.localize.parts.join("${}")
        );
        for part in &message.icu_parts {
            let expressions: Vec<_> =
                part.expressions.iter().map(|&range| &source[range]).collect();
            report += &format!("  {} {:?} {expressions:?}\n", part.name, part.strings);
        }
    }
    expected.assert_eq(&report);
}

const PLAIN: Options<'_> = Options { legacy_ids: false, host_text: None };

#[test]
fn equal_things_share_a_placeholder() {
    let source = r#"<p i18n><b>{{a}}</b><b>{{a}}</b><b id=c>{{b}}<br></b>{{c // i18n(ph="me") }}@if (d) {e}</p>"#;
    check(
        source,
        PLAIN,
        expect![[r#"
        4820612541584693440: {$startBoldText}{$interpolation}{$closeBoldText}{$startBoldText}{$interpolation}{$closeBoldText}{$startBoldText_1}{$interpolation_1}{$lineBreak}{$closeBoldText}{$me}{$startBlockIf}e{$closeBlockIf}
          `${}:START_BOLD_TEXT:${}:INTERPOLATION:${}:CLOSE_BOLD_TEXT:${}:START_BOLD_TEXT:${}:INTERPOLATION:${}:CLOSE_BOLD_TEXT:${}:START_BOLD_TEXT_1:${}:INTERPOLATION_1:${}:LINE_BREAK:${}:CLOSE_BOLD_TEXT:${}:ME:${}:START_BLOCK_IF:e${}:CLOSE_BLOCK_IF:`
    "#]],
    );
}

#[test]
fn ids_count_the_whitespace_that_the_text_loses() {
    check(
        "<p i18n>a  <i></i> </p><p i18n>a <i></i></p><p i18n> </p>",
        PLAIN,
        expect![[r#"
        6405027551348703974: a {$startItalicText}{$closeItalicText}
          `a ${}:START_ITALIC_TEXT:${}:CLOSE_ITALIC_TEXT:`
        9009384634778950703: a {$startItalicText}{$closeItalicText}
          `a ${}:START_ITALIC_TEXT:${}:CLOSE_ITALIC_TEXT:`
    "#]],
    );
}

#[test]
fn marks_and_text_are_escaped() {
    check(
        r#"<p i18n="m|d:e@@id" title=":`{{t}}\" i18n-title>$&#123;a&#125;</p>"#,
        PLAIN,
        expect![[r#"
        5565226281462043749: :`{$interpolation}\
          `\:\`${}:INTERPOLATION:\\`
        id: ${a}
          `:m|d\:e@@id:$\{a}`
    "#]],
    );
}

#[test]
fn an_icu_is_a_message_of_its_own() {
    let source =
        r#"<p i18n>a {n, plural, other {<b title="x{{t}}">{g, select, m {{{v}}}}</b>} 1 {b}}</p>"#;
    check(
        source,
        PLAIN,
        expect![[r#"
        7901750410807073243: a {$icu}
          `a ${}:ICU@@7783980283025818017:`
        5064833168884687370: {VAR_PLURAL, plural, 1 {b} other {{START_BOLD_TEXT}{VAR_SELECT, select, m {{INTERPOLATION}}}{CLOSE_BOLD_TEXT}}}
          `{VAR_PLURAL, plural, 1 {b} other {{START_BOLD_TEXT}{VAR_SELECT, select, m {{INTERPOLATION}}}{CLOSE_BOLD_TEXT}}}`
          VAR_SELECT ["", ""] ["g"]
          VAR_PLURAL ["", ""] ["n"]
          INTERPOLATION ["", ""] ["v"]
          START_BOLD_TEXT ["<b title=\"x", "\">"] ["t"]
          CLOSE_BOLD_TEXT ["</b>"] []
    "#]],
    );
}

#[test]
fn legacy_ids() {
    check(
        "<p i18n=m|>a {n, select, x {y}}</p>",
        Options { legacy_ids: true, ..PLAIN },
        expect![[r#"
        7789613709831786289: a {$icu}
          `:m|␟5ff1add8f07a232e7230880bdeac6cbdb08dffb4␟7789613709831786289:a ${}:ICU:`
        5467271165751861658: {VAR_SELECT, select, x {y}}
          `:␟06144f73a87a951c2284d97d27083b63c6fb1ed0␟5467271165751861658:{VAR_SELECT, select, x {y}}`
          VAR_SELECT ["", ""] ["n"]
    "#]],
    );
}

#[test]
fn inside_a_message_or_ng_non_bindable_only_attributes_start_messages() {
    let source = "<p i18n=@@a><b i18n=@@b id=c i18n-id=@@c>b</b></p><p ngNonBindable><b i18n=@@d id=e i18n-id=@@e>d</b></p>";
    let ids: Vec<_> = messages(source, PLAIN).0.into_iter().map(|message| message.id).collect();
    assert_eq!(ids, ["a", "c", "e"]);
}

#[test]
fn a_mark_is_trimmed_as_javascript_trims() {
    assert_eq!(
        messages("<p i18n='\u{feff}m|@@a\u{85} '>b</p>", PLAIN).0[0].localize.parts,
        [":m|@@a\u{85}:b"]
    );
}

#[test]
fn source_is_quoted_as_its_host_file_spells_it() {
    let mut map = OffsetMap::starting_at(offset(1));
    map.anchor(12, offset(14));
    let host_text = Some(HostText { text: r"'<p i18n>{{a\n}}</p>'", map: &map });
    let (messages, _) = messages("<p i18n>{{a\n}}</p>", Options { host_text, ..PLAIN });
    assert_eq!(messages[0].original_code("INTERPOLATION"), Some(r"{{a\n}}"));
}

#[test]
fn printed_names() {
    assert_eq!(public_name("START_TAG_:SVG:MY-G_1"), "START_TAG__SVG_MY_G_1");
    assert_eq!(closure_name("START_TAG_:SVG:MY-G_1"), "startTagSvgMyG_1");
}

fn content() -> impl Strategy<Value = String> {
    let leaf = select(vec![
        "a",
        " ",
        "`",
        "{{b}}",
        "{{c}}",
        "<hr>a",
        "<!--d-->",
        "{n, select, x {{{b}}}}",
    ]);
    leaf.prop_map(String::from).prop_recursive(3, 24, 4, |inner| {
        let wrappers = select(vec![("<b>", "</b>"), ("<b e>", "</b>"), ("@if (f) {", "}")]);
        (wrappers, prop::collection::vec(inner, 0..4))
            .prop_map(|((open, close), all)| format!("{open}{}{close}", all.concat()))
    })
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn both_forms_have_the_same_placeholders_and_each_has_a_source(content in content()) {
        let (messages, diagnostics) = messages(&format!("<div i18n>a{content}</div>"), PLAIN);
        prop_assert!(diagnostics.is_empty());
        let message = &messages[0];
        let in_closure: Vec<_> = message.closure_text.split("{$").skip(1).filter_map(|rest| rest.split('}').next()).collect();
        let names = &message.localize.placeholders;
        prop_assert_eq!(in_closure, names.iter().map(|name| closure_name(name)).collect::<Vec<_>>());
        prop_assert_eq!(message.localize.parts.len(), names.len() + 1);
        prop_assert!(names.iter().all(|name| message.original_code(name).is_some_and(|code| content.contains(code))));
    }

    #[test]
    fn the_id_depends_on_the_meaning_and_not_on_the_description(content in content()) {
        let id = |mark: &str| messages(&format!("<div i18n='{mark}'>a{content}</div>"), PLAIN).0[0].id.clone();
        prop_assert_eq!(id("m|one"), id("m|two"));
        prop_assert_ne!(id("m|one"), id("n|one"));
    }
}
