//! Examples, and what must hold of any name.

use ngcast_capabilities::{AngularVersion, Capabilities};
use proptest::{prelude::*, sample::select, test_runner::RngSeed};

use crate::{SecurityContext::*, tables::*, *};

#[test]
fn tables_are_sorted() {
    assert!(SHARED_PROPERTIES.is_sorted() && EVENTS.is_sorted() && PROPERTY_ALIASES.is_sorted());
    for table in [HTML_ELEMENTS, SVG_ELEMENTS, MATH_ELEMENTS] {
        assert!(table.is_sorted() && table.iter().all(|(_, own)| own.is_sorted()));
    }
}

#[test]
fn knows_elements_properties_and_events() {
    let known = ["DIV", ":svg:foreignObject", ":math:mi", ":x:div", ":svg:ng-container"];
    assert!(known.into_iter().map(Tag::parse).all(has_element));
    assert!(!["circle", ":svg:div", "my-tag"].into_iter().map(Tag::parse).any(has_element));
    let has = |tag, name| has_property(Tag::parse(tag), name);
    assert!(
        has("video", "muted")
            && has("my-tag", "hidden")
            && has("label", mapped_property_name("for"))
    );
    assert!(!has("div", "value") && !has("input", "readonly") && !has("ng-container", "id"));
    assert!(is_known_event("pointerDown") && !is_known_event("saved"));
    assert!(element_names(Tag::parse(":svg:circel")).any(|name| name == "circle"));
}

#[test]
fn contexts_depend_on_element_namespace_and_version() {
    let cases = [
        ("p", "innerHtml", Html),
        ("A", "HREF", Url),
        ("div", "href", None),
        (":svg:a", ":xlink:href", Url),
        (":svg:use", "href", None),
        (":math:anything", "href", Url),
        ("mi", "href", Url),
        (":svg:iframe", "src", ResourceUrl),
        ("img", "src", None),
        (":svg:animateMotion", "attributeName", AttributeNoBinding),
        (":svg:set", "from", None),
        ("iframe", "credentialless", AttributeNoBinding),
    ];
    for (tag, name, context) in cases {
        assert_eq!(
            security_context(Tag::parse(tag), name, Capabilities::LATEST),
            context,
            "{tag} {name}"
        );
    }
    let old = Capabilities::of(AngularVersion::new(21, 2, 0)).unwrap();
    assert_eq!(security_context(Tag::html("img"), "src", old), Url);
    assert_eq!(host_security_context("credentialless", old), None);
    let selected =
        |element, excluded, name| selected_security_context(element, excluded, name, old);
    assert_eq!(selected(Some("object"), &[], "data"), ResourceUrl);
    assert_eq!(selected(Some("div"), &[], "data"), None);
    assert_eq!(selected(Option::None, &[], "href"), UrlOrResourceUrl);
    assert_eq!(selected(Option::None, &["base", "link", "script"], "href"), Url);
}

#[test]
fn bans_and_sinks() {
    assert_eq!(binding_ban("x:OnClick"), Some(BindingBan::EventHandler { event: "Click" }));
    assert_eq!(binding_ban(":a"), Some(BindingBan::LeadingColon));
    assert!(["on:x", "o", "oé"].into_iter().all(|name| binding_ban(name).is_none()));
    let is_refused = |tag, name| is_untranslatable(tag, name, Capabilities::LATEST);
    assert!(is_refused("IFRAME", "srcdoc") && is_refused("p", "onclick"));
    assert!(!is_refused("frame", "src") && !is_refused("p", "only"));
}

#[test]
fn resolvable_urls() {
    assert!(["a.css", "../a:b.css", "package:a.css"].into_iter().all(is_resolvable_url));
    assert!(
        !["", "/a.css", "//example.com/a.css", "https://example.com/a.css"]
            .into_iter()
            .any(is_resolvable_url)
    );
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn a_host_binding_is_as_guarded_as_any_element(
        tag in "(:svg:|:math:)?(a|iframe|set|object|form|link|mi|\\PC{0,4})",
        name in "(?i)(href|src|to|data|action|srcdoc|csp|style|outerHTML|formAction|\\PC{0,20})",
    ) {
        let own = security_context(Tag::parse(&tag), &name, Capabilities::LATEST);
        let host = host_security_context(&name, Capabilities::LATEST);
        prop_assert!(own == None || own == host || (host == UrlOrResourceUrl && matches!(own, Url | ResourceUrl)));
    }

    #[test]
    fn every_suggested_property_exists((tag, _) in select(HTML_ELEMENTS)) {
        prop_assert!(property_names(Tag::html(tag)).all(|name| has_property(Tag::html(tag), name)));
    }
}
