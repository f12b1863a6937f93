//! The fuzz targets. `NGCAST_FUZZ_TARGET` chooses one. Besides never panicking, each has a property
//! to keep.

#![no_main]

mod scripts;

use std::{ops::Range, sync::LazyLock};

use ngcast_binding_syntax::{BindingParser, Exprs, Grammar};
use ngcast_capabilities::{AngularVersion, Capabilities};
use ngcast_compiler::{Compiler, Options};
use ngcast_diagnostics::Diagnostics;
use ngcast_dom::{ParseOptions, SyntaxTree};
use ngcast_linker::{LinkOptions, link};
use ngcast_proto_view::Component;
use ngcast_selector::{Candidate, CssSelector, MatchMode, SelectorMatcher};
use ngcast_styles::{Scoping, compile_style};

static TARGET: LazyLock<fn(&str)> =
    LazyLock::new(|| match std::env::var("NGCAST_FUZZ_TARGET").as_deref() {
        Ok("html") => html,
        Ok("binding") => binding,
        Ok("selector") => selector,
        Ok("style") => style,
        Ok("linker") => linker,
        Ok("template") => template,
        Ok("typescript") => scripts::typescript,
        Ok("project") => scripts::project,
        Ok("localize") => scripts::localize,
        Ok("optimizer") => scripts::optimizer,
        other => panic!("no such target: {other:?}"),
    });

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Ok(text) = str::from_utf8(bytes) {
        TARGET(text);
    }
});

/// The tree prints back to its text, and whatever compiles can be explained.
fn html(text: &str) {
    for (parse, options) in [
        (ParseOptions::default(), Options::default()),
        (ParseOptions::classic(), Options::classic()),
    ] {
        let tree = SyntaxTree::parse(text, &parse, &mut Diagnostics::default());
        assert_eq!(tree.template().syntax().to_string(), text);
        let mut diagnostics = Diagnostics::default();
        let (template, trace) =
            Compiler::new(options).trace(&Component::default(), text, &mut diagnostics);
        assert_inside(text, &diagnostics);
        if !diagnostics.has_errors() {
            ngcast_explain::page("", &template, &trace);
        }
    }
}

/// Printing a binding and parsing it again is stable.
fn binding(text: &str) {
    for grammar in [Grammar::Angular, Grammar::Classic] {
        let (mut parser, mut exprs) = (BindingParser::new(grammar), Exprs::default());
        let mut diagnostics = Diagnostics::default();
        let root = parser.binding(text.into(), &mut exprs, &mut diagnostics);
        if !diagnostics.has_errors() {
            let printed = exprs.print(root);
            let again =
                parser.binding(printed.as_str().into(), &mut exprs, &mut Diagnostics::default());
            assert_eq!(exprs.print(again), printed);
        }
        parser.action(text.into(), &mut exprs, &mut diagnostics);
        parser.interpolation(text.into(), &mut exprs, &mut diagnostics);
        parser.microsyntax(None, text.into(), &mut exprs, &mut diagnostics);
        assert_inside(text, &diagnostics);
    }
}

/// A list that parses is not empty, and can be indexed and matched.
fn selector(text: &str) {
    let Ok(list) = CssSelector::parse_list(text) else { return };
    assert!(!list.is_empty());
    for mode in [MatchMode::Angular, MatchMode::Classic] {
        let (mut matcher, mut candidate, mut found) =
            (SelectorMatcher::new(mode), Candidate::new("a"), Vec::new());
        matcher.add(&list, 0);
        candidate.add_attribute("class", text);
        candidate.add_attribute(text, "b");
        matcher.matches(&candidate, &mut found);
        assert!(found.len() <= 1);
    }
}

/// Scoping does not blow a small sheet up.
fn style(text: &str) {
    const LARGEST: usize = 16 << 20;
    for version in [AngularVersion::OLDEST, AngularVersion::LATEST] {
        let scoped = compile_style(text, Scoping::Emulated, Capabilities::of(version).unwrap());
        assert!(scoped.map_or(true, |css| css.len() < LARGEST));
    }
}

/// JavaScript stays JavaScript, and has a source map.
fn linker(text: &str) {
    match link(text, &LinkOptions { source_map: true, ..LinkOptions::default() }) {
        Ok(linked) => {
            let code = linked.code();
            assert!(code == text || is_javascript(code) || !is_javascript(text), "{code}");
            linked.source_map("a.js", None).unwrap();
        }
        Err(diagnostics) => assert_inside(text, &diagnostics),
    }
}

/// Any template or host binding is refused or becomes JavaScript, under both meanings of `?.`.
fn template(text: &str) {
    let version = if text.len().is_multiple_of(2) { "22.3.4" } else { "21.0.0" };
    let text = serde_json::Value::from(text);
    let host = format!(r#"template: "", host: {{ properties: {{ a: {text} }} }}"#);
    for fields in [format!("template: {text}"), host] {
        linker(&format!(
            r#"import * as i0 from "@angular/core"; class A {{ static ɵcmp = i0.ɵɵngDeclareComponent({{
                minVersion: "17.0.0", version: "{version}", ngImport: i0, type: A, {fields} }}); }}"#
        ));
    }
}

fn is_javascript(text: &str) -> bool {
    let allocator = oxc_allocator::Allocator::default();
    oxc_parser::Parser::new(&allocator, text, oxc_span::SourceType::mjs())
        .parse()
        .diagnostics
        .is_empty()
}

fn assert_inside(text: &str, diagnostics: &Diagnostics) {
    for diagnostic in diagnostics.iter() {
        assert!(
            text.get(Range::from(diagnostic.range)).is_some(),
            "{diagnostic:?} is not a part of the text"
        );
    }
}
