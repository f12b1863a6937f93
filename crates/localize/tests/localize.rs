//! The crate through its public API. The ids are those that `@angular/localize` computes.

use ngcast_diagnostics::Lines;
use ngcast_localize::{Locale, Message, Script, Translation};
use oxc_sourcemap::{SourceMap, Token};
use proptest::{prelude::*, test_runner::RngSeed};

fn script(code: &str) -> Script {
    Script::parse(code.to_owned(), None).unwrap()
}

fn message(code: &str) -> Message {
    script(code).extract()[0].message.clone()
}

/// Each translation is written as `text|placeholder|text`.
fn locale(translations: &[(&str, &str)]) -> Locale {
    let entries = translations.iter().map(|(id, text)| {
        let pieces = |skipped| text.split('|').skip(skipped).step_by(2).map(String::from).collect();
        (id.to_string(), Translation { parts: pieces(0), placeholders: pieces(1) })
    });
    Locale { translations: Some(entries.collect()), expression: "\"fr\"".into() }
}

/// A map that leads each `v` of `code` to itself.
fn map_of_each_v(code: &str) -> String {
    let lines = Lines::new(code);
    let places = code.match_indices('v').map(|(at, _)| lines.position(at));
    let tokens = places.map(|(line, column)| Token::new(line, column, line, column, Some(0), None));
    let (sources, contents) = (vec!["a.ts".into()], vec![Some(code.into())]);
    SourceMap::new(None, Vec::new(), None, sources, contents, tokens.collect(), None)
        .to_json_string()
}

#[test]
fn ids_come_from_the_text_and_the_meaning() {
    assert_eq!(message("$localize`Name`").id, "8953033926734869941");
    assert_eq!(message("$localize`:only a description:Name`").id, "8953033926734869941");
    assert_ne!(message("$localize`:meaning|:Name`").id, "8953033926734869941");
    assert_eq!(message("$localize`${a}${b}${c}:C@@7:.`").text(), "{$PH}{$PH_1}{$C}.");
}

#[test]
fn blocks_hold_notes_and_escaped_colons() {
    let found = message(r"$localize`:m|a\:b\\@@id␟old␟id:\: ${a}\:x`");
    assert_eq!([&found.meaning, &found.description, &found.id], ["m", r"a:b\", "id"]);
    assert_eq!(found.legacy_ids, ["old"]);
    assert_eq!(found.parts, [": ", ":x"]);
}

#[test]
fn malformed_input_is_refused() {
    let refusal = |code: &str| Script::parse(code.into(), None).err().unwrap().to_string();
    assert!(refusal("$localize`:open`").contains("nothing closes in $localize`:open`"));
    assert!(refusal(r"$localize`\unicorn`").contains("an escape"));
    assert!(refusal("$localize`a` +").contains("not valid JavaScript"));
    assert!(Script::parse("a".into(), Some("{")).is_err());
}

#[test]
fn values_are_reordered_repeated_and_translated_themselves() {
    let code = "f($localize`:@@a:${x}:X: ${$localize`:␟old:in`}:Y:`, __ngcastLocale)";
    let french = locale(&[("a", "|Y|-|X|-|X|"), ("old", "dans")]);
    assert_eq!(script(code).inline(&french).code, r#"f(`${"dans"}-${x}-${x}`, "fr")"#);
    let source = Locale { translations: None, expression: "'en'".into() };
    assert_eq!(script(code).inline(&source).code, r#"f(`${x} ${"in"}`, 'en')"#);
}

#[test]
fn only_the_tag_counts() {
    assert!(
        script("'$localize`a`'; a.$localize`b`; /* $localize`c` */ $localize.locale").is_neutral()
    );
}

#[test]
fn a_message_that_opens_a_statement_does_not_join_the_line_before() {
    let inlined = script("a\n$localize`${b}`.at(0)").inline(&Locale::default()).code;
    assert_eq!(inlined, "a\n;`${b}`.at(0)");
}

#[test]
fn a_message_without_a_fitting_translation_keeps_its_text() {
    let script = script("[$localize`:@@a:one`, $localize`:@@b:two ${x}`]");
    let inlined = script.inline(&locale(&[("b", "|Y|")]));
    assert_eq!(inlined.code, r#"["one", `two ${x}`]"#);
    let problems: Vec<_> = inlined.problems.iter().map(ToString::to_string).collect();
    assert_eq!(problems[0], r#"No translation found for "a" ("one")."#);
    assert!(problems[1].contains("has the placeholder Y"));
}

#[test]
fn locations_follow_the_source_map() {
    let code = "\n\nv = $localize`é\n${v.name} x`";
    let script = Script::parse(code.into(), Some(&map_of_each_v(code))).unwrap();
    let found = &script.extract()[0];
    assert_eq!(found.location.source, Some("a.ts"));
    assert_eq!((found.location.start.line, found.location.end.line), (2, 3));
    assert_eq!(found.values[0].text, Some("v.name"));
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_translation_stays_text(parts in prop::collection::vec("[a\\\\`\"${}\n\r\0\u{2028}😀]{0,8}", 2)) {
        let french = locale(&[("a", &parts.join("|PH|"))]);
        let inlined = script("$localize`:@@a:${x}`").inline(&french).code;
        prop_assert_eq!(message(&format!("$localize{inlined}")).parts, parts);
    }

    #[test]
    fn each_token_still_leads_to_its_own_code(
        lines in prop::collection::vec((0..3usize, "[ \n]?"), 1..8),
        text in "[aé😀\n]{0,6}",
    ) {
        let mut code = String::new();
        for (index, (kind, space)) in lines.iter().enumerate() {
            let (first, second) = (format!("v{index}a"), format!("v{index}b"));
            code += &match kind {
                0 => format!("{first}={second};{space}"),
                1 => format!("x=$localize`:@@a:é\n${{{first}}}${{{second}}}`;{space}"),
                _ => format!("{first}=$localize`:@@b:😀`+{second};{space}"),
            };
        }
        let french = locale(&[("a", &format!("{text}|PH_1|{text}|PH|")), ("b", &text)]);
        let script = Script::parse(code.clone(), Some(&map_of_each_v(&code))).unwrap();
        let inlined = script.inline(&french);
        let map = SourceMap::from_json_string(inlined.map.as_ref().unwrap()).unwrap();
        prop_assert_eq!(map.get_tokens().len(), 2 * lines.len());
        let name = |text: &str, position| text[Lines::new(text).offset(position).unwrap()..][..3].to_owned();
        for token in map.get_tokens() {
            let generated = name(&inlined.code, (token.get_dst_line(), token.get_dst_col()));
            prop_assert_eq!(generated, name(&code, (token.get_src_line(), token.get_src_col())));
        }
    }
}
