//! Elements, their attributes and bindings, templates and projection.

use expect_test::expect;
use ngcast_ivy::TemplateOptions;

use crate::{angular, check, latest};

#[test]
fn attributes_are_sorted_into_sections() {
    let source = r#"<a id="x" xlink:href="y" class="b  c" style="fontSize: 1px" ngProjectAs="p.q" (tap)="f()" [v]="1" [(w)]="w" #r="e"></a>"#;
    check(
        source,
        latest(),
        expect![[r#"
        export default {
        decls: 2,
        vars: 2,
        consts: [["r", "e"], ["id", "x", 0, "xlink", "href", "y", "ngProjectAs", "p.q", 5, ["p", 8, "q"], 1, "b", "c", 2, "font-size", "1px", 3, "tap", "wChange", "v", "w"]],
        template: function App_Template$ng0(rf, ctx) {
          if (rf & 1) {
            const view = getCurrentView();
            elementStart(0, "a", 1, 0);
            listener("tap", () => {
            return ctx.f();
            });
            twoWayListener("wChange", ($event) => {
            restoreView(view);
            twoWayBindingSet(ctx.w, $event) || (ctx.w = $event);
            return resetView($event);
            });
            elementEnd();
          }
          if (rf & 2) {
            property("v", 1);
            twoWayProperty("w", ctx.w);
          }
        },
        };
    "#]],
    );
}

#[test]
fn bindings_run_in_order_of_their_kind() {
    let source = r#"<p [attr.a]="a" [b]="b" c="{{c}}" attr.d="x{{d}}" [class.e]="e" [style.f.px]="f" [class]="g" [class]="h" [style]="i"></p>"#;
    check(
        source,
        latest(),
        expect![[r#"
        export default {
        decls: 1,
        vars: 14,
        consts: [[3, "b", "c"]],
        template: function App_Template$ng0(rf, ctx) {
          if (rf & 1) {
            element(0, "p", 0);
          }
          if (rf & 2) {
            styleMap(ctx.i);
            classMap(ctx.h);
            styleProp("f", ctx.f, "px");
            classProp("e", ctx.e);
            attribute("d", interpolate1("x", ctx.d));
            property("c", interpolate(ctx.c))("b", ctx.b);
            attribute("a", ctx.a);
          }
        },
        };
    "#]],
    );
}

#[test]
fn dom_only_mode_sets_the_dom_directly() {
    let source =
        r#"<label [for]="a" [aria-label]="b" (click)="f($event)"><ng-container /></label>"#;
    check(
        source,
        TemplateOptions { dom_only: true, ..latest() },
        expect![[r#"
        export default {
        decls: 2,
        vars: 2,
        consts: [[3, "click", "for"]],
        template: function App_Template$ng0(rf, ctx) {
          if (rf & 1) {
            domElementStart(0, "label", 0);
            domListener("click", ($event) => {
            return ctx.f($event);
            });
            domElementContainer(1);
            domElementEnd();
          }
          if (rf & 2) {
            domProperty("htmlFor", ctx.a);
            attribute("aria-label", ctx.b);
          }
        },
        };
    "#]],
    );
}

#[test]
fn dangerous_values_are_sanitized() {
    let source = r#"<iframe src="a" [srcdoc]="b" [sandbox]="c"></iframe><a [href]="d" [attr.xlink:href]="e"></a>"#;
    check(
        source,
        latest(),
        expect![[r#"
        export default {
        decls: 2,
        vars: 4,
        consts: [["src", trustConstantResourceUrl`a`, 3, "srcdoc", "sandbox"], [3, "href"]],
        template: function App_Template$ng0(rf, ctx) {
          if (rf & 1) {
            element(0, "iframe", 0)(1, "a", 1);
          }
          if (rf & 2) {
            property("srcdoc", ctx.b, sanitizeHtml)("sandbox", ctx.c, validateAttribute);
            advance();
            property("href", ctx.d, sanitizeUrl);
            attribute("href", ctx.e, sanitizeUrl, "xlink");
          }
        },
        };
    "#]],
    );
}

#[test]
fn namespaces_are_entered_and_left() {
    let source = "<svg><g /></svg><math></math><br>";
    check(
        source,
        latest(),
        expect![[r#"
        export default {
        decls: 4,
        vars: 0,
        template: function App_Template$ng0(rf, ctx) {
          if (rf & 1) {
            namespaceSVG();
            elementStart(0, "svg");
            element(1, "g");
            elementEnd();
            namespaceMathML();
            element(2, "math");
            namespaceHTML();
            element(3, "br");
          }
        },
        };
    "#]],
    );
}

#[test]
fn bindings_are_disabled_only_around_content() {
    let source = "<p ngNonBindable>{{a}}</p><hr ngNonBindable>";
    check(
        source,
        latest(),
        expect![[r#"
        export default {
        decls: 3,
        vars: 0,
        template: function App_Template$ng0(rf, ctx) {
          if (rf & 1) {
            elementStart(0, "p");
            disableBindings();
            text(1, "{{a}}");
            enableBindings();
            elementEnd();
            element(2, "hr");
          }
        },
        };
    "#]],
    );
}

#[test]
fn animations_precede_listeners() {
    let source = r#"<p (animate.leave)="f()" animate.enter="a" [animate.leave]="b" [@c]="c" (@c.done)="g()"></p>"#;
    check(
        source,
        latest(),
        expect![[r#"
        export default {
        decls: 1,
        vars: 1,
        template: function App_Template$ng0(rf, ctx) {
          if (rf & 1) {
            elementStart(0, "p");
            animateLeave(() => {
            return ctx.b;
            });
            animateEnter("a");
            animateLeaveListener(() => {
            return ctx.f();
            });
            listener("@c.done", () => {
            return ctx.g();
            });
            elementEnd();
          }
          if (rf & 2) {
            property("@c", ctx.c);
          }
        },
        };
    "#]],
    );
}

#[test]
fn an_implied_template_is_projected_as_its_element() {
    let source = r#"<li *ngFor="let a of b; index as i" class="c" [d]="a" (e)="f(i)"></li>"#;
    check(
        source,
        latest(),
        expect![[r#"
        function App_li_Template$ng0(rf, ctx) {
          if (rf & 1) {
            const view = getCurrentView();
            elementStart(0, "li", 0);
            listener("e", () => {
            const i_r1 = restoreView(view).index;
            const ctx_1 = nextContext();
            return resetView(ctx_1.f(i_r1));
            });
            elementEnd();
          }
          if (rf & 2) {
            const a_r0 = ctx.$implicit;
            property("d", a_r0);
          }
        }
        export default {
        decls: 1,
        vars: 1,
        consts: [[1, "c", 3, "e", "d"], ["class", "c", 3, "d", "e", 4, "ngFor", "ngForOf"]],
        template: function App_Template$ng1(rf, ctx) {
          if (rf & 1) {
            template(0, App_li_Template$ng0, 1, 1, "li", 1);
          }
          if (rf & 2) {
            property("ngForOf", ctx.b);
          }
        },
        };
    "#]],
    );
}

#[test]
fn projections_are_numbered_view_by_view() {
    let source =
        r#"@if (a) {<ng-content select="b:not(.c)" />}<ng-content class="d">e</ng-content>"#;
    check(
        source,
        latest(),
        expect![[r#"
        const _c$ng2 = [1, "d"];
        const _c$ng3 = ["*", [["b", 9, "c"]]];
        const _c$ng4 = ["*", "b:not(.c)"];
        function App_Conditional_Template$ng0(rf, ctx) {
          if (rf & 1) {
            projection(0, 1);
          }
        }
        function App_ProjectionFallback_Template$ng1(rf, ctx) {
          if (rf & 1) {
            text(0, "e");
          }
        }
        export default {
        ngContentSelectors: _c$ng4,
        decls: 3,
        vars: 1,
        template: function App_Template$ng5(rf, ctx) {
          if (rf & 1) {
            projectionDef(_c$ng3);
            conditionalCreate(0, App_Conditional_Template$ng0, 1, 0);
            projection(1, 0, _c$ng2, App_ProjectionFallback_Template$ng1, 1, 0);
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
fn a_control_is_created_inside_its_element() {
    let source = r#"<input [(ngModel)]="a">"#;
    check(
        source,
        latest(),
        expect![[r#"
        export default {
        decls: 1,
        vars: 1,
        consts: [[3, "ngModelChange", "ngModel"]],
        template: function App_Template$ng0(rf, ctx) {
          if (rf & 1) {
            elementStart(0, "input", 0);
            controlCreate();
            twoWayListener("ngModelChange", ($event) => {
            twoWayBindingSet(ctx.a, $event) || (ctx.a = $event);
            return $event;
            });
            elementEnd();
          }
          if (rf & 2) {
            twoWayProperty("ngModel", ctx.a);
            control();
          }
        },
        };
    "#]],
    );
}

#[test]
fn a_control_was_created_after_its_element() {
    let source = r#"<input [formField]="a">"#;
    check(
        source,
        angular("21.2"),
        expect![[r#"
        export default {
        decls: 1,
        vars: 1,
        consts: [[3, "formField"]],
        template: function App_Template$ng0(rf, ctx) {
          if (rf & 1) {
            element(0, "input", 0);
            controlCreate();
          }
          if (rf & 2) {
            property("formField", ctx.a);
            control();
          }
        },
        };
    "#]],
    );
}

#[test]
fn a_control_was_set_by_its_own_instruction() {
    let source = r#"<input [formField]="a">"#;
    check(
        source,
        angular("21.0.9"),
        expect![[r#"
        export default {
        decls: 1,
        vars: 2,
        consts: [[3, "formField"]],
        template: function App_Template$ng0(rf, ctx) {
          if (rf & 1) {
            element(0, "input", 0);
            controlCreate();
          }
          if (rf & 2) {
            control(ctx.a, "formField");
          }
        },
        };
    "#]],
    );
}

#[test]
fn a_dot_ended_a_class_name() {
    let source = r#"<p [class.a.b]="c"></p>"#;
    check(
        source,
        angular("22.1"),
        expect![[r#"
        export default {
        decls: 1,
        vars: 2,
        template: function App_Template$ng0(rf, ctx) {
          if (rf & 1) {
            element(0, "p");
          }
          if (rf & 2) {
            classProp("a", ctx.c);
          }
        },
        };
    "#]],
    );
}

#[test]
fn a_class_cannot_be_interpolated() {
    let source = r#"<p class.a="{{b}}"></p>"#;
    check(
        source,
        latest(),
        expect![[r#"
        error[NG5002] at 3..18: `class.a` cannot be interpolated
    "#]],
    );
}

#[test]
fn an_early_runtime_gets_the_instructions_that_it_has() {
    check(
        r#"<input [field]="a"><iframe [sandbox]="b"></iframe>"#,
        angular("21.0.1"),
        expect![[r#"
        export default {
        decls: 2,
        vars: 3,
        consts: [[3, "field"], [3, "sandbox"]],
        template: function App_Template$ng0(rf, ctx) {
          if (rf & 1) {
            elementStart(0, "input", 0);
            controlCreate();
            elementEnd();
            element(1, "iframe", 1);
          }
          if (rf & 2) {
            control(ctx.a);
            advance();
            property("sandbox", ctx.b, validateIframeAttribute);
          }
        },
        };
    "#]],
    );
}
