//! One example of each definition, and what must hold for any text of the author's.

use expect_test::{Expect, expect};
use ngcast_capabilities::{AngularVersion, Capabilities};
use ngcast_compiler::{Compiler, Options};
use ngcast_diagnostics::Diagnostics;
use ngcast_ivy::{Code, HostValue, Pool, TemplateOptions};

use ngcast_selector::CssSelector;
use oxc_allocator::Allocator;
use oxc_ast::ast::Expression;
use oxc_ast_visit::{VisitMut, walk_mut};
use oxc_codegen::Codegen;
use oxc_parser::{ParseOptions, Parser};
use oxc_span::SourceType;
use proptest::{prelude::*, sample::select, test_runner::RngSeed};

use crate::*;

const A: Class = Class { name: "A", reference: "A" };

fn printed(version: AngularVersion, print: impl FnOnce(&mut Printer)) -> String {
    let (mut code, mut pool) = (Code::default(), Pool::new("ng", ""));
    print(&mut Printer::new(&mut code, &mut pool, Capabilities::of(version).unwrap()));
    pool.take_statements().into_string() + code.as_str()
}

#[track_caller]
fn check(print: impl FnOnce(&mut Printer), expect: Expect) {
    expect.assert_eq(&printed(AngularVersion::LATEST, print));
}

fn token(token: Js<'_>) -> Dependency<'_> {
    Dependency { token: Some(token), ..Dependency::default() }
}

fn query<'a>(property: &'a str, predicate: QueryPredicate<'a>, is_signal: bool) -> Query<'a> {
    let (first, descendants, is_static, emit_distinct_changes_only) = (true, true, false, true);
    Query {
        property,
        predicate,
        read: None,
        first,
        descendants,
        is_static,
        emit_distinct_changes_only,
        is_signal,
    }
}

fn providers(value: Js<'_>) -> [Provider<'_>; 7] {
    [
        Provider::Itself,
        Provider::Class(value, None),
        Provider::Class(value, Some(vec![token(value)])),
        Provider::Factory(value, None),
        Provider::Factory(value, Some(vec![token(value)])),
        Provider::Value(value),
        Provider::Existing(value),
    ]
}

#[test]
fn factories() {
    let own = vec![
        Dependency { optional: true, skip_self: true, ..token("B") },
        Dependency { attribute: true, ..token("'role'") },
        Dependency::default(),
    ];
    let print = |out: &mut Printer| {
        for constructor in [Constructor::Own(own), Constructor::Inherited, Constructor::Invalid] {
            out.factory(&Factory { class: A, target: FactoryTarget::Pipe, constructor });
            out.push("\n");
        }
    };
    check(
        print,
        expect![[r#"
        function A_Factory$ng(type$ng) { return new (type$ng || A)(ng.ɵɵdirectiveInject(B, 28), ng.ɵɵinjectAttribute('role'), ng.ɵɵinvalidFactoryDep(2)); }
        /*@__PURE__*/ (() => { let base$ng; return function A_Factory$ng(type$ng) { return (base$ng || (base$ng = ng.ɵɵgetInheritedFactory(A)))(type$ng || A); }; })()
        function A_Factory$ng(type$ng) { ng.ɵɵinvalidFactory(); }
    "#]],
    );
}

#[test]
fn injectables_and_services() {
    let print = |out: &mut Printer| {
        for provider in providers("B") {
            out.injectable(&Injectable { class: A, provider, ..Injectable::default() });
            out.push("\n");
        }
        out.service(&Service { class: A, auto_provided: false, factory: Some("() => 1") });
    };
    check(
        print,
        expect![[r#"
        /*@__PURE__*/ ng.ɵɵdefineInjectable({ token: A, factory: A.ɵfac })
        /*@__PURE__*/ ng.ɵɵdefineInjectable({ token: A, factory: type$ng => B.ɵfac(type$ng) })
        /*@__PURE__*/ ng.ɵɵdefineInjectable({ token: A, factory: function A_Factory$ng(type$ng) { let made$ng = null; if (type$ng) { made$ng = new type$ng(); } else { made$ng = new B(ng.ɵɵinject(B)); } return made$ng; } })
        /*@__PURE__*/ ng.ɵɵdefineInjectable({ token: A, factory: () => B() })
        /*@__PURE__*/ ng.ɵɵdefineInjectable({ token: A, factory: function A_Factory$ng(type$ng) { let made$ng = null; if (type$ng) { made$ng = new type$ng(); } else { made$ng = B(ng.ɵɵinject(B)); } return made$ng; } })
        /*@__PURE__*/ ng.ɵɵdefineInjectable({ token: A, factory: function A_Factory$ng(type$ng) { let made$ng = null; if (type$ng) { made$ng = new (type$ng || A)(); } else { made$ng = B; } return made$ng; } })
        /*@__PURE__*/ ng.ɵɵdefineInjectable({ token: A, factory: function A_Factory$ng(type$ng) { let made$ng = null; if (type$ng) { made$ng = new (type$ng || A)(); } else { made$ng = ng.ɵɵinject(B); } return made$ng; } })
        /*@__PURE__*/ ng.ɵɵdefineService({ token: A, factory: () => (() => 1)(), autoProvided: false })"#]],
    );
}

#[test]
fn modules() {
    let scope = ModuleScope { declarations: vec!["B"], imports: vec![], exports: vec!["B", "C"] };
    let module = NgModule {
        class: "A",
        bootstrap: vec!["B"],
        scope,
        has_forward_references: true,
        ..NgModule::default()
    };
    let print = |out: &mut Printer| {
        out.ng_module(&module);
        out.push("\n").module_scope(&module);
        out.push("\n").injector(&Injector { providers: Some("[P]"), imports: vec!["C"] });
        out.push("\n").remote_scope(&RemoteScope {
            component: "B",
            directives: vec!["C"],
            pipes: vec![],
            has_forward_references: true,
        });
    };
    check(
        print,
        expect![[r#"
        /*@__PURE__*/ ng.ɵɵdefineNgModule({ type: A, bootstrap: () => [B] })
        (() => { (typeof ngJitMode === "undefined" || ngJitMode) && ng.ɵɵsetNgModuleScope(A, { declarations: () => [B], exports: () => [B, C] }); })()
        /*@__PURE__*/ ng.ɵɵdefineInjector({ providers: [P], imports: [C] })
        ng.ɵɵsetComponentScope(B, () => [C], [])"#]],
    );
}

#[test]
fn registrations() {
    let metadata = ClassMetadata { class: "A", decorators: "[B]", ..ClassMetadata::default() };
    let print = |out: &mut Printer| {
        out.async_class_metadata(&metadata, "load", &["B"]);
        out.push("\n").debug_info(&DebugInfo {
            class: "A",
            name: "A",
            location: Some(("a.ts", 3)),
            ..DebugInfo::default()
        });
        let lazy = DeferredDependency::Lazy { module: "./b", export: "default" };
        out.push("\n").deferred_dependencies(&[lazy, DeferredDependency::Eager("C")]);
    };
    check(
        print,
        expect![[r#"
        (() => { (typeof ngDevMode === "undefined" || ngDevMode) && ng.ɵsetClassMetadataAsync(A, load, (B) => { ng.ɵsetClassMetadata(A, [B], null, null); }); })()
        (() => { (typeof ngDevMode === "undefined" || ngDevMode) && ng.ɵsetClassDebugInfo(A, { className: "A", filePath: "a.ts", lineNumber: 3 }); })()
        () => [import("./b").then(m => m.default), C]"#]],
    );
}

#[test]
fn a_directive_with_everything() {
    let selectors = CssSelector::parse_list("a[b], .c").unwrap();
    let input = |property, public_name| Input {
        property,
        declared_name: property,
        public_name,
        ..Input::default()
    };
    let directive = Directive {
        class: A,
        selectors: &selectors,
        inputs: vec![
            input("a", "a"),
            Input { is_signal: true, ..input("b", "c") },
            Input { transform: Some("f"), ..input("d-e", "d-e") },
        ],
        outputs: vec![("f", "g")],
        content_queries: vec![query("h", QueryPredicate::References(vec!["x, y"]), false)],
        view_queries: vec![
            query("i", QueryPredicate::Token("B"), true),
            query("j", QueryPredicate::Token("C"), true),
        ],
        host_attributes: vec![("role", HostValue::Text("tab"))],
        host_directives: vec![HostDirective {
            class: "D",
            is_forward: true,
            inputs: vec![("k", "l")],
            outputs: vec![],
        }],
        export_as: Some(vec!["m"]),
        providers: Some("[P]"),
        uses_inheritance: true,
        uses_on_changes: true,
        control: Some(ControlFeature::default()),
        ..Directive::default()
    };
    check(
        |out| out.directive(&directive, &mut Diagnostics::default()),
        expect![[r#"
        const _c$ng0 = ["x", "y"];
        /*@__PURE__*/ ng.ɵɵdefineDirective({
        type: A,
        selectors: [["a", "b", ""], ["", 8, "c"]],
        contentQueries: function A_ContentQueries$ng(rf$ng, ctx$ng, index$ng) {
        if (rf$ng & 1) {
        ng.ɵɵcontentQuery(index$ng, _c$ng0, 5);
        }
        if (rf$ng & 2) {
        let list$ng;
        ng.ɵɵqueryRefresh(list$ng = ng.ɵɵloadQuery()) && (ctx$ng.h = list$ng.first);
        }
        },
        viewQuery: function A_Query$ng(rf$ng, ctx$ng) {
        if (rf$ng & 1) {
        ng.ɵɵviewQuerySignal(ctx$ng.i, B, 5)(ctx$ng.j, C, 5);
        }
        if (rf$ng & 2) {
        ng.ɵɵqueryAdvance(2);
        }
        },
        hostAttrs: ["role", "tab"],
        inputs: { a: "a", b: [1, "c", "b"], "d-e": [2, "d-e", "d-e", f] },
        outputs: { f: "g" },
        exportAs: ["m"],
        standalone: false,
        features: [ng.ɵɵProvidersFeature([P]), ng.ɵɵHostDirectivesFeature(() => [{ directive: D, inputs: ["k", "l"] }]), ng.ɵɵInheritDefinitionFeature, ng.ɵɵNgOnChangesFeature, ng.ɵɵControlFeature(null)],
        })"#]],
    );
}

#[test]
fn a_component_follows_the_version_of_the_runtime() {
    let selectors = CssSelector::parse_list("a.b[c=d]").unwrap();
    let template = Compiler::new(Options::default()).compile_source(
        &Default::default(),
        "",
        &mut Diagnostics::default(),
    );
    let component = Component {
        directive: Directive {
            class: A,
            selectors: &selectors,
            standalone: true,
            ..Directive::default()
        },
        template: &template,
        template_options: TemplateOptions { name: "A", ..TemplateOptions::default() },
        dependencies: vec!["B"],
        has_forward_dependencies: false,
        view_providers: Some("[P]"),
        styles: vec![" ", "p { --x: 1 }"],
        encapsulation: Encapsulation::Emulated,
        change_detection: Some(ChangeDetection::OnPush),
        animations: Some("[fade]"),
    };
    let print = |out: &mut Printer| out.component(&component, &mut ComponentDiagnostics::default());
    check(
        print,
        expect![[r#"
        /*@__PURE__*/ ng.ɵɵdefineComponent({
        type: A,
        selectors: [["a", "c", "d", 8, "b"]],
        features: [ng.ɵɵProvidersFeature([], [P])],
        decls: 0,
        vars: 0,
        template: function A_Template$ng0(rf, ctx) {
        },
        dependencies: [B],
        styles: ["p[_ngcontent-%COMP%] { --%NS%x: 1 }"],
        data: { animation: [fade] },
        })"#]],
    );
    expect![[r#"
        /*@__PURE__*/ ng.ɵɵdefineComponent({
        type: A,
        selectors: [["a", "c", "d", 8, "b"]],
        features: [ng.ɵɵProvidersFeature([], [P])],
        attrs: ["class", "b", "c", "d"],
        decls: 0,
        vars: 0,
        template: function A_Template$ng0(rf, ctx) {
        },
        dependencies: [B],
        styles: ["p[_ngcontent-%COMP%] { --x: 1 }"],
        data: { animation: [fade] },
        changeDetection: 0,
        })"#]]
    .assert_eq(&printed(AngularVersion::OLDEST, print));
}

fn parses(expression: &str) -> bool {
    Parser::new(&Allocator::default(), expression, SourceType::mjs()).parse_expression().is_ok()
}

/// The expression with only the parentheses that its meaning needs.
fn normalized(expression: &str) -> String {
    let allocator = Allocator::default();
    let options = ParseOptions { preserve_parens: false, ..ParseOptions::default() };
    let parser = Parser::new(&allocator, expression, SourceType::mjs()).with_options(options);
    let mut tree = parser.parse_expression().expect(expression);
    ForgetParentheses.visit_expression(&mut tree);
    let mut printer = Codegen::new();
    printer.print_expression(&tree);
    printer.into_source_text()
}

/// oxc keeps the parentheses around a function, which engines take as a hint.
struct ForgetParentheses;

impl<'a> VisitMut<'a> for ForgetParentheses {
    fn visit_expression(&mut self, expression: &mut Expression<'a>) {
        match expression {
            Expression::FunctionExpression(function) => function.pife = false,
            Expression::ArrowFunctionExpression(function) => function.pife = false,
            _ => {}
        }
        walk_mut::walk_expression(self, expression);
    }
}

/// Expressions of every precedence that can stand as an argument. Each `_` is another.
fn expression() -> impl Strategy<Value = String> {
    const LEAVES: &[&str] = &["a", "a.b", "a?.b", "1", "'s'", "[]", "new C", "class {}", "/r/"];
    const FORMS: &[&str] = &[
        "(_) ?? b",
        "(_) + 1",
        "!(_)",
        "typeof (_)",
        "c ? _ : _",
        "a = _",
        "() => (_)",
        "f(_)",
        "(_)()",
        "(_).m",
        "(_)?.()",
        "a[_]",
        "new C(_)",
        "{ k: _ }",
        "`${_}`",
        "t`${_}`",
        "(_, _)",
        "import(_)",
        "function () { return _; }",
        "async x => [_]",
    ];
    select(LEAVES).prop_map(String::from).prop_recursive(3, 6, 1, |inner| {
        (select(FORMS), inner).prop_map(|(form, operand)| form.replace('_', &operand))
    })
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 256, rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    /// Parsing is not enough: `new a.b() ?? c(...)` parses, and is not `new (a.b() ?? c)(...)`.
    #[test]
    fn any_expression_stays_one_operand(value in expression()) {
        let print = |value, provider| {
            let class = Class { name: "A", reference: value };
            let injectable = Injectable {
                class,
                provided_in: Some(value),
                provided_in_is_forward: true,
                provider,
            };
            printed(AngularVersion::LATEST, |out| out.injectable(&injectable))
        };
        for (provider, plain) in providers(&value).into_iter().zip(providers("HOLE")) {
            let expected = print("HOLE", plain).replace("HOLE", &format!("({value})"));
            prop_assert_eq!(normalized(&print(&value, provider)), normalized(&expected));
        }
    }

    #[test]
    fn any_name_stays_text(name in "[ -~\n\u{2028}é]{0,8}") {
        let directive = Directive {
            class: Class { name: &name, reference: "A" },
            inputs: vec![Input { property: &name, public_name: &name, ..Input::default() }],
            outputs: vec![(&name, &name)],
            view_queries: [true, false].map(|is_signal| query(&name, QueryPredicate::Token("B"), is_signal)).into(),
            export_as: Some(vec![&name]),
            ..Directive::default()
        };
        prop_assert!(parses(&printed(AngularVersion::LATEST, |out| out.directive(&directive, &mut Diagnostics::default()))));
    }
}
