//! Translated content and attributes.

use expect_test::expect;
use ngcast_ivy::TemplateOptions;

use crate::{check, latest};

#[test]
fn values_are_applied_after_the_last_slot() {
    let source = r#"<p i18n>{{a | b}} <b [c]="d | e">{{f}}</b><br></p>"#;
    check(
        source,
        latest(),
        expect![[r#"
        export default {
        decls: 6,
        vars: 7,
        consts: () => {
          let i18n_0;
          if (typeof ngI18nClosureMode !== "undefined" && ngI18nClosureMode) {
            const MSG_0 = goog.getMsg("{$interpolation} {$startBoldText}{$interpolation_1}{$closeBoldText}{$lineBreak}", {"closeBoldText": "�/#3�", "interpolation": "�0�", "interpolation_1": "�1�", "lineBreak": "�#5��/#5�", "startBoldText": "�#3�"}, {original_code: {"closeBoldText": "</b>", "interpolation": "{{a | b}}", "interpolation_1": "{{f}}", "lineBreak": "<br>", "startBoldText": "<b [c]=\"d | e\">"}});
            i18n_0 = MSG_0;
          } else {
            i18n_0 = $localize`${"�0�"}:INTERPOLATION: ${"�#3�"}:START_BOLD_TEXT:${"�1�"}:INTERPOLATION_1:${"�/#3�"}:CLOSE_BOLD_TEXT:${"�#5��/#5�"}:LINE_BREAK:`;
          }
          return [i18n_0, [3, "c"]];
        },
        template: function App_Template$ng0(rf, ctx) {
          if (rf & 1) {
            elementStart(0, "p");
            i18nStart(1, 0);
            pipe(2, "b");
            element(3, "b", 1);
            pipe(4, "e");
            element(5, "br");
            i18nEnd();
            elementEnd();
          }
          if (rf & 2) {
            advance(3);
            property("c", pipeBind1(4, 3, ctx.d));
            advance(2);
            i18nExp(pipeBind1(2, 5, ctx.a))(ctx.f);
            i18nApply(1);
          }
        },
        };
    "#]],
    );
}

#[test]
fn views_are_sub_templates() {
    let source = r#"<p i18n><b *ngIf="a">{{b}}</b>@if (c) {<b>d</b>}</p>"#;
    check(
        source,
        latest(),
        expect![[r#"
        function App_b_Template$ng0(rf, ctx) {
          if (rf & 1) {
            i18nStart(0, 0, 1);
            element(1, "b");
            i18nEnd();
          }
          if (rf & 2) {
            const ctx_1 = nextContext();
            advance();
            i18nExp(ctx_1.b);
            i18nApply(0);
          }
        }
        function App_Conditional_Template$ng1(rf, ctx) {
          if (rf & 1) {
            i18nStart(0, 0, 2);
            element(1, "b");
            i18nEnd();
          }
        }
        export default {
        decls: 4,
        vars: 2,
        consts: () => {
          let i18n_0;
          if (typeof ngI18nClosureMode !== "undefined" && ngI18nClosureMode) {
            const MSG_0 = goog.getMsg("{$startBoldText}{$interpolation}{$closeBoldText}{$startBlockIf}{$startBoldText_1}d{$closeBoldText}{$closeBlockIf}", {"closeBlockIf": "�/*3:2�", "closeBoldText": "[�/#1:1��/*2:1�|�/#1:2�]", "interpolation": "�0:1�", "startBlockIf": "�*3:2�", "startBoldText": "�*2:1��#1:1�", "startBoldText_1": "�#1:2�"}, {original_code: {"closeBlockIf": "}", "closeBoldText": "</b>", "interpolation": "{{b}}", "startBlockIf": "@if (c) {", "startBoldText": "<b *ngIf=\"a\">", "startBoldText_1": "<b>"}});
            i18n_0 = MSG_0;
          } else {
            i18n_0 = $localize`${"�*2:1��#1:1�"}:START_BOLD_TEXT:${"�0:1�"}:INTERPOLATION:${"[�/#1:1��/*2:1�|�/#1:2�]"}:CLOSE_BOLD_TEXT:${"�*3:2�"}:START_BLOCK_IF:${"�#1:2�"}:START_BOLD_TEXT_1:d${"[�/#1:1��/*2:1�|�/#1:2�]"}:CLOSE_BOLD_TEXT:${"�/*3:2�"}:CLOSE_BLOCK_IF:`;
          }
          i18n_0 = i18nPostprocess(i18n_0);
          return [i18n_0, [4, "ngIf"]];
        },
        template: function App_Template$ng2(rf, ctx) {
          if (rf & 1) {
            elementStart(0, "p");
            i18nStart(1, 0);
            template(2, App_b_Template$ng0, 2, 1, "b", 1);
            conditionalCreate(3, App_Conditional_Template$ng1, 2, 0, "b");
            i18nEnd();
            elementEnd();
          }
          if (rf & 2) {
            advance(2);
            property("ngIf", ctx.a);
            advance();
            conditional(ctx.c ? 3 : -1);
          }
        },
        };
    "#]],
    );
}

#[test]
fn an_icu_is_declared_before_its_message() {
    let source = "<p i18n>a {b, plural, other {<i>{{c}}</i>}}</p>";
    check(
        source,
        latest(),
        expect![[r#"
        export default {
        decls: 2,
        vars: 2,
        consts: () => {
          let i18n_0;
          if (typeof ngI18nClosureMode !== "undefined" && ngI18nClosureMode) {
            const MSG_0 = goog.getMsg("{VAR_PLURAL, plural, other {{START_ITALIC_TEXT}{INTERPOLATION}{CLOSE_ITALIC_TEXT}}}");
            i18n_0 = MSG_0;
          } else {
            i18n_0 = $localize`{VAR_PLURAL, plural, other {{START_ITALIC_TEXT}{INTERPOLATION}{CLOSE_ITALIC_TEXT}}}`;
          }
          i18n_0 = i18nPostprocess(i18n_0, {"CLOSE_ITALIC_TEXT": "</i>", "INTERPOLATION": "�1�", "START_ITALIC_TEXT": "<i>", "VAR_PLURAL": "�0�"});
          let i18n_1;
          if (typeof ngI18nClosureMode !== "undefined" && ngI18nClosureMode) {
            const MSG_0 = goog.getMsg("a {$icu}", {"icu": i18n_0}, {original_code: {"icu": "{b, plural, other {<i>{{c}}</i>}}"}});
            i18n_1 = MSG_0;
          } else {
            i18n_1 = $localize`a ${i18n_0}:ICU@@7259386385339326916:`;
          }
          return [i18n_1];
        },
        template: function App_Template$ng0(rf, ctx) {
          if (rf & 1) {
            elementStart(0, "p");
            i18n(1, 0);
            elementEnd();
          }
          if (rf & 2) {
            advance();
            i18nExp(ctx.b)(ctx.c);
            i18nApply(1);
          }
        },
        };
    "#]],
    );
}

#[test]
fn attributes_are_sanitized_or_interpolated() {
    let source = r#"<a href="a" i18n-href title="b {{c}}" i18n-title></a>"#;
    check(
        source,
        latest(),
        expect![[r#"
        export default {
        decls: 2,
        vars: 1,
        consts: () => {
          let i18n_0;
          if (typeof ngI18nClosureMode !== "undefined" && ngI18nClosureMode) {
            const MSG_0 = goog.getMsg("a");
            i18n_0 = MSG_0;
          } else {
            i18n_0 = $localize`a`;
          }
          let i18n_1;
          if (typeof ngI18nClosureMode !== "undefined" && ngI18nClosureMode) {
            const MSG_0 = goog.getMsg("b {$interpolation}", {"interpolation": "�0�"}, {original_code: {"interpolation": "{{c}}"}});
            i18n_1 = MSG_0;
          } else {
            i18n_1 = $localize`b ${"�0�"}:INTERPOLATION:`;
          }
          return [["href", sanitizeUrl(i18n_0), 6, "title"], ["title", i18n_1]];
        },
        template: function App_Template$ng0(rf, ctx) {
          if (rf & 1) {
            elementStart(0, "a", 0);
            i18nAttributes(1, 1);
            elementEnd();
          }
          if (rf & 2) {
            i18nExp(ctx.c);
            i18nApply(1);
          }
        },
        };
    "#]],
    );
}

/// Angular's compiler loses this message.
#[test]
fn a_lone_interpolation_in_an_aria_attribute_is_translated_in_dom_only_mode() {
    let options = TemplateOptions { dom_only: true, ..latest() };
    let output = crate::emit(r#"<p aria-label="{{a}}" i18n-aria-label></p>"#, &options)
        .unwrap()
        .into_string();
    for part in
        [r#"[["aria-label", i18n_0]]"#, "i18nAttributes(1, 0)", "i18nExp(ctx.a)", "i18nApply(1)"]
    {
        assert!(output.contains(part), "{part} is not in {output}");
    }
}

#[test]
fn a_boundary_cannot_be_translated() {
    let source = "<p i18n>@boundary {a}</p>";
    check(
        source,
        latest(),
        expect![[r#"
        error[NC0600] at 0..8: a part of this message cannot be translated
    "#]],
    );
}

#[test]
fn messages_past_the_250th_are_functions() {
    let output = crate::emit(&"<p i18n>a</p>".repeat(251), &latest()).unwrap().into_string();
    assert!(output.starts_with("function i18n_250() {"));
    assert!(output.contains("i18n_249, i18n_250()];"));
}
