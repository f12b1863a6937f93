//! Expressions.

use expect_test::expect;
use ngcast_ivy::TemplateOptions;

use crate::{check, latest};

#[test]
fn grouping_survives_where_javascript_differs() {
    let source = "{{a && b ?? c}}{{(a ?? b) || c}}{{(-a) ** b}}{{a - (b - c)}}{{- -a}}{{(1).b}}";
    check(
        source,
        latest(),
        expect![[r#"
        export default {
        decls: 1,
        vars: 6,
        template: function App_Template$ng0(rf, ctx) {
          if (rf & 1) {
            text(0);
          }
          if (rf & 2) {
            textInterpolate6("", ctx.a && (ctx.b ?? ctx.c), "", (ctx.a ?? ctx.b) || ctx.c, "", (-ctx.a) ** ctx.b, "", ctx.a - (ctx.b - ctx.c), "", -(-ctx.a), "", (1).b);
          }
        },
        };
    "#]],
    );
}

#[test]
fn pipes_take_binding_slots_before_literals() {
    let source = r#"<p [a]="[b, 1, {c: -1}] | d: (e | f)" [g]="h | i: 1 : 2 : 3 : j"></p>"#;
    check(
        source,
        latest(),
        expect![[r#"
        const _c$ng0 = (a0, a1) => [a0, 1, a1];
        const _c$ng1 = (a0) => ({c: a0});
        const _c$ng2 = (a0, a1) => [a0, 1, 2, 3, a1];
        export default {
        decls: 4,
        vars: 21,
        consts: [[3, "a", "g"]],
        template: function App_Template$ng3(rf, ctx) {
          if (rf & 1) {
            element(0, "p", 0);
            pipe(1, "f");
            pipe(2, "d");
            pipe(3, "i");
          }
          if (rf & 2) {
            property("a", pipeBind2(2, 4, pureFunction2(15, _c$ng0, ctx.b, pureFunction1(13, _c$ng1, -1)), pipeBind1(1, 2, ctx.e)))("g", pipeBindV(3, 7, pureFunction2(18, _c$ng2, ctx.h, ctx.j)));
          }
        },
        };
    "#]],
    );
}

#[test]
fn literals_in_a_listener_are_plain() {
    let source = r#"<p (click)="{a: [b]}; c += `d${e}`; f.map(ctx => ctx + g)"></p>"#;
    check(
        source,
        latest(),
        expect![[r#"
        export default {
        decls: 1,
        vars: 0,
        consts: [[3, "click"]],
        template: function App_Template$ng0(rf, ctx) {
          if (rf & 1) {
            elementStart(0, "p", 0);
            listener("click", () => {
            ({a: [ctx.b]});
            ctx.c += `d${ctx.e}`;
            return ctx.f.map((ctx_p0) => ctx_p0 + ctx.g);
            });
            elementEnd();
          }
        },
        };
    "#]],
    );
}

#[test]
fn only_a_regex_without_position_is_shared() {
    let source = "{{[/a/i, /b/g]}}";
    check(
        source,
        latest(),
        expect![[r#"
        const _c$ng0 = (a0) => [a0, /b/g];
        const _c$ng1 = /a/i;
        export default {
        decls: 1,
        vars: 3,
        template: function App_Template$ng2(rf, ctx) {
          if (rf & 1) {
            text(0);
          }
          if (rf & 2) {
            textInterpolate(pureFunction1(1, _c$ng0, _c$ng1));
          }
        },
        };
    "#]],
    );
}

#[test]
fn an_arrow_function_is_bound_to_its_view() {
    let source = r#"@let a = 1; <p [b]="c => c + a" [d]="() => e"></p>"#;
    check(
        source,
        latest(),
        expect![[r#"
        const arrowFn$ng0 = (ctx, view) => (c_p0) => {
            restoreView(view);
            const a_r0 = readContextLet(0);
            return resetView(c_p0 + a_r0);
            };
        const arrowFn$ng1 = (ctx, view) => () => {
            return ctx.e;
            };
        export default {
        decls: 2,
        vars: 5,
        consts: [[3, "b", "d"]],
        template: function App_Template$ng2(rf, ctx) {
          if (rf & 1) {
            declareLet(0);
            element(1, "p", 0);
          }
          if (rf & 2) {
            storeLet(1);
            advance();
            property("b", arrowFunction(3, arrowFn$ng0, ctx))("d", arrowFunction(4, arrowFn$ng1, ctx));
          }
        },
        };
    "#]],
    );
}

#[test]
fn optional_chains_are_native() {
    let source = "{{a?.b.c?.[d]?.(e)}}{{$safeNavigationMigration(f?.g)}}";
    check(
        source,
        latest(),
        expect![[r#"
        export default {
        decls: 1,
        vars: 2,
        template: function App_Template$ng0(rf, ctx) {
          if (rf & 1) {
            text(0);
          }
          if (rf & 2) {
            textInterpolate2("", ctx.a?.b.c?.[ctx.d]?.(ctx.e), "", ctx.f == null ? null : ctx.f.g);
          }
        },
        };
    "#]],
    );
}

#[test]
fn legacy_chains_keep_calls_in_temporaries() {
    let source = "{{a?.b.c()?.d}}{{e[f()?.g]?.h}}";
    check(
        source,
        TemplateOptions { legacy_optional_chaining: true, ..latest() },
        expect![[r#"
        export default {
        decls: 1,
        vars: 2,
        template: function App_Template$ng0(rf, ctx) {
          if (rf & 1) {
            text(0);
          }
          if (rf & 2) {
            let tmp_0;
            textInterpolate2("", ctx.a == null ? null : (tmp_0 = ctx.a.b.c()) == null ? null : tmp_0.d, "", ctx.e[(tmp_0 = ctx.f()) == null ? null : tmp_0.g] == null ? null : ctx.e[(tmp_0 = tmp_0) == null ? null : tmp_0.g].h);
          }
        },
        };
    "#]],
    );
}

#[test]
fn a_condition_and_its_last_link_have_temporaries_of_their_own() {
    let source = "@if (f()?.a; as b) {}";
    check(
        source,
        TemplateOptions { legacy_optional_chaining: true, ..latest() },
        expect![[r#"
        function App_Conditional_Template$ng0(rf, ctx) {
        }
        export default {
        decls: 1,
        vars: 1,
        template: function App_Template$ng1(rf, ctx) {
          if (rf & 1) {
            conditionalCreate(0, App_Conditional_Template$ng0, 0, 0);
          }
          if (rf & 2) {
            let tmp_0;
            conditional((tmp_0 = (tmp_0 = ctx.f()) == null ? null : tmp_0.a) ? 0 : -1, tmp_0);
          }
        },
        };
    "#]],
    );
}

#[test]
fn a_variable_is_written_back_only_as_a_signal() {
    let source = r#"@let a = b; <p [(c)]="a" [(d)]="e.f"></p>"#;
    check(
        source,
        latest(),
        expect![[r#"
        export default {
        decls: 2,
        vars: 3,
        consts: [[3, "cChange", "dChange", "c", "d"]],
        template: function App_Template$ng0(rf, ctx) {
          if (rf & 1) {
            const view = getCurrentView();
            declareLet(0);
            elementStart(1, "p", 0);
            twoWayListener("cChange", ($event) => {
            restoreView(view);
            const a_r0 = readContextLet(0);
            twoWayBindingSet(a_r0, $event);
            return resetView($event);
            })("dChange", ($event) => {
            restoreView(view);
            twoWayBindingSet(ctx.e.f, $event) || (ctx.e.f = $event);
            return resetView($event);
            });
            elementEnd();
          }
          if (rf & 2) {
            const a_r0 = storeLet(ctx.b);
            advance();
            twoWayProperty("c", a_r0)("d", ctx.e.f);
          }
        },
        };
    "#]],
    );
}

#[test]
fn text_stays_text() {
    let source = r#"<p title='"\&#10;' innerHTML="`${a}\">{{'\u2028'}}</p>"#;
    check(
        source,
        latest(),
        expect![[r#"
        export default {
        decls: 2,
        vars: 1,
        consts: [["title", "\"\\\n", "innerHTML", trustConstantHtml`\`$\{a}\\`]],
        template: function App_Template$ng0(rf, ctx) {
          if (rf & 1) {
            elementStart(0, "p", 0);
            text(1);
            elementEnd();
          }
          if (rf & 2) {
            advance();
            textInterpolate("\u2028");
          }
        },
        };
    "#]],
    );
}

#[test]
fn a_pipe_cannot_stand_in_an_animation() {
    let source = r#"<p [animate.enter]="a | b"></p>"#;
    check(
        source,
        latest(),
        expect![[r#"
        error[NG5002] at 20..25: a pipe cannot stand in an animation or another callback
    "#]],
    );
}

#[test]
fn a_cast_takes_one_argument() {
    check(
        "{{$any(a, b).c}}",
        latest(),
        expect![[r#"
        error[NG5002] at 2..12: `$any` takes exactly one argument
    "#]],
    );
}

#[test]
fn typescript_regroups_products_and_sums_of_literals() {
    use ngcast_compiler::{Compiler, Options};
    use ngcast_ivy::{Code, Pool, emit_template};

    let printed = |expression: &str| {
        let (mut code, mut diagnostics) = (Code::default(), Default::default());
        let source = format!("{{{{{expression}}}}}");
        let template = Compiler::new(Options::default()).compile_source(
            &Default::default(),
            &source,
            &mut diagnostics,
        );
        emit_template(
            &template,
            &latest(),
            &mut Pool::new("i0", "").for_typescript(),
            &mut code,
            &mut diagnostics,
        );
        let (_, call) = code.as_str().split_once("textInterpolate(").unwrap();
        call.split_once(");").unwrap().0.replace("ctx.", "")
    };
    assert_eq!(printed("a * (b / c * d)"), "a * b / c * d");
    assert_eq!(printed("1 + (2 + 3)"), "1 + 2 + 3");
    for kept in ["a * (b / c)", "a * (b % c * d)", "a + (b + c)", "1 + (2 + \"3\")"] {
        assert_eq!(printed(kept), kept);
    }
}
