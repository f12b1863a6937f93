//! Blocks, and the variables that views share.

use expect_test::expect;

use crate::{angular, check, latest};

#[test]
fn the_pipes_of_all_conditions_follow_the_first_branch() {
    let source = "@if (a; as b) {{{b}}} @else if (c | d) {<hr>} @else {}";
    check(
        source,
        latest(),
        expect![[r#"
        function App_Conditional_Template$ng0(rf, ctx) {
          if (rf & 1) {
            text(0);
          }
          if (rf & 2) {
            textInterpolate(ctx);
          }
        }
        function App_Conditional_Template$ng1(rf, ctx) {
          if (rf & 1) {
            element(0, "hr");
          }
        }
        function App_Conditional_Template$ng2(rf, ctx) {
        }
        export default {
        decls: 4,
        vars: 3,
        template: function App_Template$ng3(rf, ctx) {
          if (rf & 1) {
            conditionalCreate(0, App_Conditional_Template$ng0, 1, 1);
            pipe(1, "d");
            conditionalBranchCreate(2, App_Conditional_Template$ng1, 1, 0, "hr")(3, App_Conditional_Template$ng2, 0, 0);
          }
          if (rf & 2) {
            let tmp_0;
            conditional((tmp_0 = ctx.a) ? 0 : pipeBind1(1, 1, ctx.c) ? 2 : 3, tmp_0);
          }
        },
        };
    "#]],
    );
}

#[test]
fn a_switch_is_one_conditional() {
    let source = "@switch (a) { @default {} @case (1) @case (2) {} }";
    check(
        source,
        latest(),
        expect![[r#"
        function App_Case_Template$ng0(rf, ctx) {
        }
        function App_Case_Template$ng1(rf, ctx) {
        }
        export default {
        decls: 2,
        vars: 1,
        template: function App_Template$ng2(rf, ctx) {
          if (rf & 1) {
            conditionalCreate(0, App_Case_Template$ng0, 0, 0);
            conditionalBranchCreate(1, App_Case_Template$ng1, 0, 0);
          }
          if (rf & 2) {
            let tmp_0;
            conditional((tmp_0 = ctx.a) === 1 ? 1 : tmp_0 === 2 ? 1 : 0);
          }
        },
        };
    "#]],
    );
}

#[test]
fn a_loop_declares_only_what_is_read() {
    let source = "@for (a of b; track a.id + c; let i = $index) {{{$last}}{{i}}} @empty {<hr>}";
    check(
        source,
        latest(),
        expect![[r#"
        function App_For_Template$ng0(rf, ctx) {
          if (rf & 1) {
            text(0);
          }
          if (rf & 2) {
            const index_0 = ctx.$index;
            const count_0 = ctx.$count;
            textInterpolate2("", (index_0 === count_0 - 1), "", index_0);
          }
        }
        function App_ForEmpty_Template$ng1(rf, ctx) {
          if (rf & 1) {
            element(0, "hr");
          }
        }
        function _forTrack$ng2($index, $item) {
            return $item.id + this.c;
            }
        export default {
        decls: 3,
        vars: 1,
        template: function App_Template$ng3(rf, ctx) {
          if (rf & 1) {
            repeaterCreate(0, App_For_Template$ng0, 1, 2, null, null, _forTrack$ng2, true, App_ForEmpty_Template$ng1, 1, 0, "hr");
          }
          if (rf & 2) {
            repeater(ctx.b);
          }
        },
        };
    "#]],
    );
}

#[test]
fn a_tracking_method_is_passed_as_it_is() {
    let source = "@for (a of b; track f($index, a)) {@for (c of a; track f($index)) {}}";
    check(
        source,
        latest(),
        expect![[r#"
        function App_For_Template$ng0(rf, ctx) {
        }
        function App_For_Template$ng1(rf, ctx) {
          if (rf & 1) {
            repeaterCreate(0, App_For_Template$ng0, 0, 0, null, null, componentInstance().f, true);
          }
          if (rf & 2) {
            const a_r6 = ctx.$implicit;
            repeater(a_r6);
          }
        }
        export default {
        decls: 2,
        vars: 0,
        template: function App_Template$ng2(rf, ctx) {
          if (rf & 1) {
            repeaterCreate(0, App_For_Template$ng1, 2, 0, null, null, ctx.f, true);
          }
          if (rf & 2) {
            repeater(ctx.b);
          }
        },
        };
    "#]],
    );
}

#[test]
fn a_let_has_a_slot_only_if_it_needs_one() {
    let source = "@let a = b; @let c = a | d; @let e = c; @if (f) {@let g = e; {{g}}}";
    check(
        source,
        latest(),
        expect![[r#"
        function App_Conditional_Template$ng0(rf, ctx) {
          if (rf & 1) {
            text(0);
          }
          if (rf & 2) {
            nextContext();
            const e_r2 = readContextLet(2);
            const g_r3 = e_r2;
            textInterpolate1(" ", g_r3);
          }
        }
        export default {
        decls: 4,
        vars: 4,
        template: function App_Template$ng1(rf, ctx) {
          if (rf & 1) {
            declareLet(0);
            pipe(1, "d");
            declareLet(2);
            conditionalCreate(3, App_Conditional_Template$ng0, 1, 1);
          }
          if (rf & 2) {
            const a_r0 = ctx.b;
            const c_r1 = pipeBind1(1, 1, a_r0);
            advance(2);
            storeLet(c_r1);
            advance();
            conditional(ctx.f ? 3 : -1);
          }
        },
        };
    "#]],
    );
}

#[test]
fn a_let_fetches_the_context_that_only_it_needs() {
    let source = "@if (a) {@let b = c; {{b}}}";
    check(
        source,
        latest(),
        expect![[r#"
        function App_Conditional_Template$ng0(rf, ctx) {
          if (rf & 1) {
            text(0);
          }
          if (rf & 2) {
            const b_r0 = nextContext().c;
            textInterpolate1(" ", b_r0);
          }
        }
        export default {
        decls: 1,
        vars: 1,
        template: function App_Template$ng1(rf, ctx) {
          if (rf & 1) {
            conditionalCreate(0, App_Conditional_Template$ng0, 1, 1);
          }
          if (rf & 2) {
            conditional(ctx.a ? 0 : -1);
          }
        },
        };
    "#]],
    );
}

#[test]
fn a_listener_steps_over_views_that_it_does_not_read() {
    let source = r#"<i #a></i>@if (b) {@if (c) {<p (click)="f(a)" (blur)="$event.stop()"></p>}}"#;
    check(
        source,
        latest(),
        expect![[r#"
        function App_Conditional_Template$ng0(rf, ctx) {
          if (rf & 1) {
            const view = getCurrentView();
            elementStart(0, "p", 1);
            listener("click", () => {
            restoreView(view);
            const ctx_2 = nextContext(2);
            const a_r0 = reference(1);
            return resetView(ctx_2.f(a_r0));
            })("blur", ($event) => {
            return $event.stop();
            });
            elementEnd();
          }
        }
        function App_Conditional_Template$ng1(rf, ctx) {
          if (rf & 1) {
            conditionalCreate(0, App_Conditional_Template$ng0, 1, 0, "p");
          }
          if (rf & 2) {
            const ctx_1 = nextContext();
            conditional(ctx_1.c ? 0 : -1);
          }
        }
        export default {
        decls: 3,
        vars: 1,
        consts: [["a", ""], [3, "click", "blur"]],
        template: function App_Template$ng2(rf, ctx) {
          if (rf & 1) {
            element(0, "i", null, 0);
            conditionalCreate(2, App_Conditional_Template$ng1, 1, 1);
          }
          if (rf & 2) {
            advance(2);
            conditional(ctx.b ? 2 : -1);
          }
        },
        };
    "#]],
    );
}

#[test]
fn a_listener_always_restored_its_view() {
    let source = r#"<p #a (click)="f()"></p>"#;
    check(
        source,
        angular("21.1"),
        expect![[r#"
        export default {
        decls: 2,
        vars: 0,
        consts: [["a", ""], [3, "click"]],
        template: function App_Template$ng0(rf, ctx) {
          if (rf & 1) {
            const view = getCurrentView();
            elementStart(0, "p", 1, 0);
            listener("click", () => {
            restoreView(view);
            return resetView(ctx.f());
            });
            elementEnd();
          }
        },
        };
    "#]],
    );
}

#[test]
fn deferred_triggers_are_ordered_by_phase_and_kind() {
    let source = "<i #a></i>@defer (prefetch on idle(5ms); on viewport(a), hover; when b; hydrate never) {} @placeholder (minimum 1s) {<hr>} @loading (after 2ms) {}";
    check(
        source,
        latest(),
        expect![[r#"
        function App_Defer_Template$ng0(rf, ctx) {
        }
        function App_DeferLoading_Template$ng1(rf, ctx) {
        }
        function App_DeferPlaceholder_Template$ng2(rf, ctx) {
          if (rf & 1) {
            element(0, "hr");
          }
        }
        export default {
        decls: 7,
        vars: 1,
        consts: [["a", ""], [null, 2], [1000]],
        template: function App_Template$ng3(rf, ctx) {
          if (rf & 1) {
            element(0, "i", null, 0);
            domTemplate(2, App_Defer_Template$ng0, 0, 0)(3, App_DeferLoading_Template$ng1, 0, 0)(4, App_DeferPlaceholder_Template$ng2, 1, 0);
            enableIncrementalHydrationRuntime();
            defer(5, 2, null, 3, 4, null, 1, 2, deferEnableTimerScheduling, 1);
            deferHydrateNever();
            deferOnHover(0, -1);
            deferOnViewport(0);
            deferPrefetchOnIdle(5);
          }
          if (rf & 2) {
            advance(5);
            deferWhen(ctx.b);
          }
        },
        };
    "#]],
    );
}

#[test]
fn a_boundary_chooses_by_its_error() {
    let source = r#"@boundary {<hr>} @error (let e; when [1].includes(e.code)) {{{e}}} @error {<p (click)="$reset()"></p>}"#;
    check(
        source,
        latest(),
        expect![[r#"
        const _c$ng0 = () => [1];
        function App_Error_Template$ng1(rf, ctx) {
          if (rf & 1) {
            text(0);
          }
          if (rf & 2) {
            textInterpolate(ctx.$error);
          }
        }
        function App_Error_Template$ng2(rf, ctx) {
          if (rf & 1) {
            const view = getCurrentView();
            elementStart(0, "p", 0);
            listener("click", () => {
            const ctx_0 = restoreView(view);
            return resetView(ctx_0.$reset());
            });
            elementEnd();
          }
        }
        function App_Primary_Template$ng3(rf, ctx) {
          if (rf & 1) {
            element(0, "hr");
          }
        }
        export default {
        decls: 4,
        vars: 3,
        consts: [[3, "click"]],
        template: function App_Template$ng4(rf, ctx) {
          if (rf & 1) {
            boundaryCreate(0);
            conditionalBranchCreate(1, App_Primary_Template$ng3, 1, 0, "hr")(2, App_Error_Template$ng1, 1, 1)(3, App_Error_Template$ng2, 1, 0);
          }
          if (rf & 2) {
            const boundary_0 = getBoundary(0);
            boundaryUpdate(0, boundary_0.error === null ? 1 : pureFunction0(2, _c$ng0).includes(boundary_0.error.code) ? 2 : 3, 1);
          }
        },
        };
    "#]],
    );
}

#[test]
fn dependencies_go_to_their_own_deferred_block() {
    let options = ngcast_ivy::TemplateOptions {
        defer_dependencies: &[None, Some("() => [Inner]")],
        ..latest()
    };
    check(
        "@defer {@defer {}}",
        options,
        expect![[r#"
        const _c$ng1 = () => [Inner];
        function App_Defer_Template$ng0(rf, ctx) {
        }
        function App_Defer_Template$ng2(rf, ctx) {
          if (rf & 1) {
            domTemplate(0, App_Defer_Template$ng0, 0, 0);
            defer(1, 0, _c$ng1);
            deferOnIdle();
          }
        }
        export default {
        decls: 3,
        vars: 0,
        template: function App_Template$ng3(rf, ctx) {
          if (rf & 1) {
            domTemplate(0, App_Defer_Template$ng2, 3, 0);
            defer(1, 0);
            deferOnIdle();
          }
        },
        };
    "#]],
    );
}
