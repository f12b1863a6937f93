//! Host bindings.

use expect_test::{Expect, expect};
use ngcast_compiler::{Compiler, HostEntry, HostKind, Options};
use ngcast_diagnostics::MappedText;
use ngcast_ivy::{HostOptions, HostValue, emit_host};

use crate::{check_output, module};

/// A name in parentheses is that of a listener.
fn check(bindings: &[(&str, &str)], attributes: &[(&str, HostValue<'_>)], expect: Expect) {
    let entries = bindings.iter().map(|(name, value)| HostEntry {
        kind: if name.starts_with('(') { HostKind::Listener } else { HostKind::Property },
        name: MappedText::verbatim(name.trim_matches(['(', ')']), 0.into()),
        value: MappedText::verbatim(value, 0.into()),
    });
    let output = module("i0", |pool, definition, diagnostics| {
        let host = Compiler::new(Options::default())
            .compile_host(&entries.collect::<Vec<_>>(), diagnostics);
        let options = HostOptions { name: "Tip", attributes, ..HostOptions::default() };
        emit_host(&host, &options, pool, definition, diagnostics);
    });
    check_output(output, &expect);
}

#[test]
fn a_bare_host_has_no_properties() {
    check(
        &[],
        &[],
        expect![[r#"
        export default {
        };
    "#]],
    );
}

#[test]
fn attributes_alone_need_no_function() {
    check(
        &[],
        &[("class", HostValue::Text("a b")), ("role", HostValue::JavaScript("ROLE"))],
        expect![[r#"
        export default {
        hostAttrs: ["role", ROLE, 1, "a", "b"],
        };
    "#]],
    );
}

#[test]
fn properties_precede_styling_and_are_sanitized() {
    let bindings = [
        ("class.a.b", "a"),
        ("style.fontSize.px", "b"),
        ("attr.href", "c"),
        ("innerHtml", "[d]"),
        ("@e", "e"),
    ];
    check(
        &bindings,
        &[],
        expect![[r#"
        const _c$ng0 = (a0) => [a0];
        export default {
        hostVars: 9,
        hostBindings: function Tip_HostBindings$ng1(rf, ctx) {
          if (rf & 2) {
            domProperty("innerHTML", pureFunction1(7, _c$ng0, ctx.d), sanitizeHtml);
            syntheticHostProperty("@e", ctx.e);
            attribute("href", ctx.c, sanitizeUrlOrResourceUrl);
            styleProp("font-size", ctx.b, "px");
            classProp("a.b", ctx.a);
          }
        },
        };
    "#]],
    );
}

#[test]
fn animation_triggers_are_listened_to_first() {
    let bindings = [("animate.leave", "a"), ("(window:resize)", "b($event)"), ("(@c.done)", "d()")];
    check(
        &bindings,
        &[("animate.enter", HostValue::Text("e"))],
        expect![[r#"
        export default {
        hostBindings: function Tip_HostBindings$ng0(rf, ctx) {
          if (rf & 1) {
            syntheticHostListener("@c.done", () => {
            return ctx.d();
            });
            listener("resize", ($event) => {
            return ctx.b($event);
            }, resolveWindow);
            animateLeave(() => {
            return ctx.a;
            });
            animateEnter("e");
          }
        },
        };
    "#]],
    );
}
