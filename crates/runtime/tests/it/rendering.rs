use expect_test::expect;
use ngcast_compiler::{Compiler, Options};
use ngcast_runtime::{
    Dialect, Registry,
    limits::{MAX_REGEX_LENGTH, MAX_VIEW_DEPTH},
};
use serde_json::json;

use crate::{built_in, check, outcome};

#[test]
fn values_follow_javascript() {
    check(
        built_in,
        json!({"n": 2, "list": [1, [2, null]], "s": "a😀b", "none": null}),
        expect![[r#"
            {{0.1 + 0.2}} {{1e21}} {{-0}} {{1 / 0}} {{-7 % 3}} {{1 ** (0 / 0)}} {{(2.5).toFixed(0)}} ⇒ 0.30000000000000004 1e+21 0 Infinity -1 NaN 3
            {{n + '1'}} {{' 6 ' * n}} {{'0x10' - 0}} {{+'inf'}} {{list + 1}} {{+[]}} {{null + 1}} {{ {} }} ⇒ 21 12 16 NaN 1,2,1 0 1 [object Object]
            {{n == '2'}} {{null == undefined}} {{null == 0}} {{null >= 0}} {{'10' < '9'}} {{[2] == n}} {{'\uffff' < s[1]}} ⇒ true true false true true true false
            {{s.length}} {{s.slice(1, 3)}} {{s.indexOf('b')}} {{list.map((x, i) => i + n).join('/')}} ⇒ 4 😀 3 2/3
            {{none?.a.b.c()}}|{{typeof none?.a}}|{{none && none.a}}|{{none ? none.a : 1}}|{{n ?? none.a}} ⇒ |undefined||1|2
            @for (e of {b: 1, '2': 2, a: 3} | keyvalue:null; track e) {{{e.key}}} ⇒ 2ba
        "#]],
    );
}

#[test]
fn methods_follow_javascript() {
    check(
        built_in,
        json!({"s": "hello world", "list": [10, 2, 33, 2]}),
        expect![[r#"
            {{s.substr(-5, 2)}} {{s.lastIndexOf('o')}} {{s.charCodeAt(0)}} {{s.split(' ').shift()}} ⇒ wo 7 104 hello
            {{list.toSorted()}} {{list.toSorted((a, b) => b - a)}} {{list.findLast(n => n > 2)}} {{[[1, [2]], 3].flat().length}} ⇒ 10,2,2,33 33,10,2,2 33 3
            {{(2.5).toPrecision(1)}} {{(9.5).toPrecision(1)}} {{(1e-6).toPrecision(2)}} {{(-1.25).toExponential(1)}} {{(255).toString(16)}} ⇒ 3 1e+1 0.0000010 -1.3e+0 ff
            {{s.replace(/(\w+) (\w+)/, '$2 $1 $$')}} {{s.replace(/\b\w/g, c => c.toUpperCase())}} {{'a1b'.split(/(\d)/)}} {{/^H/i.test(s)}} ⇒ world hello $ Hello World a,1,b true
            {{list.join ? 'list' : 'text'}} {{typeof s.join}} {{'toString' in {} }} @for (_ of [].constructor(3); track $index) {*} ⇒ list undefined true ***
            {{s.match(/w/).index}} ⇒ NC0403 at «s.match(/w/).index»: `index`, which the result of `match` has, is not available in native rendering
            {{s.search('.')}} ⇒ NC0402 at «s.search('.')»: `search` needs a regular expression, not a string
            {{/a/g.test(s)}} ⇒ NC0403 at «/a/g.test(s)»: `test` with the flag `g`, which makes it depend on earlier calls, is not available in native rendering
            @if (false) {{{s.split(/(/)}}} ⇒ NC0403 at «/(/»: this regular expression (Unbalanced parenthesis) is not available in native rendering
        "#]],
    );
}

#[test]
fn half_of_a_pair_survives_until_it_is_printed() {
    check(
        built_in,
        json!({"s": "😀 ok", "last": "\u{10ffff}"}),
        expect![[r#"
            {{s[0].toUpperCase() + s.slice(1)}} {{s.split('').join('') === s}} {{s[0]}} {{s[1] | json}} ⇒ 😀 ok true � "\ude00"
            {{s.startsWith(s[0])}} {{s.includes(s[1])}} {{s.startsWith('😀')}} {{s.endsWith('😀')}} {{s.length}} ⇒ true true true false 5
            {{last.length}} {{last.codePointAt(0)}} {{(last | json).codePointAt(1)}} ⇒ 2 1114111 1114111
        "#]],
    );
    assert_eq!(outcome(built_in(), "{{last}}", json!({"last": "\u{10ffff}"})), "\u{10ffff}");
}

#[test]
fn bindings_have_their_effect_on_the_server() {
    check(
        built_in,
        json!({"n": 1}),
        expect![[r#"
            <img [src]="photo"><video [src]="null"></video><audio [src]="null"></audio> ⇒ <img src=""><video src=""></video><audio src="null"></audio>
            <p class="a{{n}}" [class]="'b'" [style]="'top: 0'" style="left: {{n}}px"></p> ⇒ <p class="b" style="left: 1px;"></p>
            <p style="--aB: 1; height: 1vh; height: 1dvh"></p><p style="top: 0; top: 1px" [style.left]="0"></p> ⇒ <p style="--a-b: 1; height: 1vh; height: 1dvh;"></p><p style="top: 1px; left: 0;"></p>
            <p style="top: 0" [ngStyle]="{top: '1px !important'}"></p> ⇒ <p style="top: 0;"></p>
            <tbody [innerHTML]="'<tr><td onclick=x>a'"></tbody><p [innerHTML]="'<tr><td>a'"></p> ⇒ <tbody><tr><td>a</td></tr></tbody><p>a</p>
            <tbody [innerHTML]="'<tr><td>a</table><table><tr><td>b'"></tbody> ⇒ <tbody>a<table><tbody><tr><td>b</td></tr></tbody></table></tbody>
        "#]],
    );
}

#[test]
fn an_interpolation_alone_gives_its_value_to_all_but_a_property() {
    check(
        built_in,
        json!({"list": ["a", "b"], "n": 1}),
        expect![[r#"
            <a attr.href="{{none}}" attr.id="{{none}}{{none}}" title="{{none}}" aria-label="{{none}}"></a> ⇒ <a id="" title="" aria-label=""></a>
            <p class="{{list}}" style="{{ {top: n} }}"></p><p class=" {{list}}" style="top: 0" style.top="{{none}}"></p> ⇒ <p class="a b" style="top: 1;"></p><p class="a,b" style="top: 0;"></p>
            <p attr.title="{{n}}" [title]="2" [attr.aria-level]="n" [aria-level]="2"></p> ⇒ <p title="1" aria-level="1"></p>
            <p [style.font-family]="list"></p> ⇒ NC0402 at «list»: `[style.font-family]` needs a string or a number, not an array
        "#]],
    );
}

#[test]
fn values_of_any_depth_are_dropped() {
    for wrap in ["[inner]", "({inner})", "(() => inner)", "[{inner: (x => () => inner)(0)}]"] {
        let template = format!("{{{{ !![].constructor(30000).reduce(inner => {wrap}, 0) }}}}");
        assert_eq!(outcome(built_in(), &template, json!({})), "true");
    }
}

#[test]
fn data_stays_text() {
    let data = json!({
        "text": "\"><i>&", "url": " java\nscript:x", "css": "red; top: 0",
        "html": "<a href=javascript:x target=w title='>' onclick=x>a</a><script>x</script>",
    });
    check(
        built_in,
        data,
        expect![[r#"
            <p [title]="text" [class]="text">{{text}}</p> ⇒ <p title="&quot;&gt;&lt;i&gt;&amp;" class="&quot;&gt;&lt;i&gt;&amp;">"&gt;&lt;i&gt;&amp;</p>
            <a [href]="url.replace('\n', '').trim()"></a><a [attr.href]="url.replace('\n', '\t')"></a> ⇒ <a href="unsafe:javascript:x"></a><a href="unsafe: java	script:x"></a>
            <p style="color: blue" [style.color]="css" [style.left]="'url(a;b)'" [style]="{'a:b;c': 1, right: '/*'}"></p> ⇒ <p style="color: blue; left: url(a;b);"></p>
            <p [innerHTML]="html"></p> ⇒ <p><a href="unsafe:javascript:x" target="w" title="&gt;" rel="noopener">a</a></p>
            <p [innerHTML]="'<svg><text>a</text></svg><a href=http://[>b</a>'"></p> ⇒ <p>a<a>b</a></p>
            <iframe [src]="url"></iframe> ⇒ NC0404 at «url»: `src` may not be set from data, since that could run code
            <iframe [attr.sandbox]="text"></iframe> ⇒ NC0404 at «[attr.sandbox]="text"»: `sandbox` may not be set from data, since that could run code
            <textarea [innerHTML]="html"></textarea> ⇒ NC0403 at «[innerHTML]="html"»: the property `innerHTML` of `<textarea>` is not available in native rendering
        "#]],
    );
}

#[test]
fn what_is_missing_is_named_and_placed() {
    check(
        built_in,
        json!({"user": null, "n": 1}),
        expect![[r#"
            @if (false) {<app-card [n]="n | date" />} ⇒ NC0403 at «app-card»: a component for `<app-card>` is not available in native rendering; NC0403 at «[n]="n | date"»: a directive with the input `n` is not available in native rendering; NC0403 at «date»: the pipe `date` is not available in native rendering
            <p *appRow></p><p *ngFor="let a in n"></p> ⇒ NC0403 at «appRow»: a directive for `*appRow` is not available in native rendering; NC0403 at «in n»: a directive with the input `ngForIn` is not available in native rendering
            <form #f="ngForm"><input [(ngModel)]="n"></form> ⇒ NC0403 at «#f="ngForm"»: a directive exported as `ngForm` is not available in native rendering; NC0403 at «[(ngModel)]="n"»: a directive with the input `ngModel` is not available in native rendering
            @defer {a} ⇒ NC0403 at «@defer {a}»: `@defer` is not available in native rendering
            {n, plural, other {a}} ⇒ NC0403 at «{n, plural, other {a}}»: an ICU message is not available in native rendering
            <style>p {}</style><p [@fade]="n" [outerHTML]="n"></p> ⇒ NC0403 at «<style>p {}</style>»: a component's style sheet is not available in native rendering; NC0403 at «[@fade]="n"»: the animation trigger `@fade` is not available in native rendering; NC0403 at «[outerHTML]="n"»: the property `outerHTML` of `<p>` is not available in native rendering
            {{ 1 + user.name.length }} ⇒ NC0401 at «user.name»: cannot read `name` of null
            {{ save() }} ⇒ NC0402 at «save()»: `save` is not a function
            {{ n.toLocaleString() }} ⇒ NC0403 at «n.toLocaleString()»: the method `toLocaleString` of a number is not available in native rendering
            {{ n | uppercase }} ⇒ NC0402 at «n | uppercase»: `uppercase` needs a string, not a number
            @for (a of n; track a) {} ⇒ NC0402 at «n»: `@for` needs an array or a string, not a number
            <p ngStyle="top"></p> ⇒ NC0402 at «ngStyle="top"»: `ngStyle` needs an object, not a string
            <p *ngSwitchCase="1"></p> ⇒ NC0405 at «<p *ngSwitchCase="1">»: `NgSwitchCase` needs a `NgSwitch`, and there is none on its element or around it
        "#]],
    );
}

#[test]
fn prototypes_are_out_of_reach() {
    check(
        built_in,
        json!({"plain": {}, "named": {"__proto__": 1}}),
        expect![[r#"
            {{ {__proto__: plain}.a }} ⇒ NC0403 at «__proto__»: `__proto__` is not available in native rendering
            {{ plain['__proto__'] }} ⇒ NC0403 at «plain['__proto__']»: `__proto__` is not available in native rendering
            {{ plain.__proto__ }} ⇒ NC0403 at «plain.__proto__»: `__proto__` is not available in native rendering
            {{ '__proto__' in plain }} ⇒ NC0403 at «'__proto__' in plain»: `__proto__` is not available in native rendering
            {{ named.__proto__ }} ⇒ 1
        "#]],
    );
}

#[test]
fn runaway_templates_are_errors() {
    check(
        built_in,
        json!({"list": []}),
        expect![[r#"
            <ng-template #t><i *ngTemplateOutlet="t"></i><b *ngTemplateOutlet="t"></b></ng-template><p *ngTemplateOutlet="t"></p> ⇒ NC0001 at «<i *ngTemplateOutlet="t">»: views are nested more than 1024 deep: a template or component includes itself without end
            {{ (f => f(f))(f => [1].map(x => f(f))) }} ⇒ NC0001 at «[1].map(x => f(f))»: functions call each other more than 64 deep
            {{ 'ab'.repeat(1e9) }} ⇒ NC0001 at «'ab'.repeat(1e9)»: a string or array is longer than 33554432
            {{ list.push(list) }}{{ list | json }} ⇒ NC0001 at «list | json»: a value holds itself, or is nested more than 512 deep
        "#]],
    );
}

#[test]
fn a_regular_expression_has_a_longest_length() {
    let matches = |length| {
        outcome(built_in(), &format!("{{{{/{}/.test('')}}}}", "a".repeat(length)), json!({}))
    };
    assert_eq!(matches(MAX_REGEX_LENGTH), "false");
    assert!(matches(MAX_REGEX_LENGTH + 1).contains("a regular expression of over 4096 bytes"));
}

#[test]
fn a_search_that_backtracks_without_end_is_refused_and_others_are_not() {
    let data = json!({"bad": "a".repeat(60) + "b", "words": "one two ".repeat(2000), "gap": " ".repeat(2000) + "."});
    let render =
        |expression: &str| outcome(built_in(), &format!("{{{{ {expression} }}}}"), data.clone());
    for endless in [
        "/^(a+)+$/.test(bad)",
        "bad.replace(/(a|a)*c/, '')",
        "bad.split(/(?=(a*)*c)/)",
        r"bad.match(/(a*)*\1c/g)",
        r"gap.search(/\s+$/)",
    ] {
        assert!(render(endless).starts_with("NC0001"), "{endless}");
    }
    assert_eq!(render("/^(a+)+b$/.test(bad)"), "true");
    assert_eq!(render(r"/^(\w+\s?)*$/.test(words)"), "true");
    assert_eq!(render(r"words.split(/\s+/).length"), "4001");
    assert_eq!(render(r"bad.replace(/(a)\1+/, '$1')"), "ab");
}

#[test]
fn the_deepest_and_longest_templates_render() {
    let countdown = r#"<ng-template #t let-n><ng-container *ngTemplateOutlet="n ? t : null; context: {$implicit: n - 1}" />.</ng-template>
        <ng-container *ngTemplateOutlet="t; context: {$implicit: n}" />"#;
    assert_eq!(
        outcome(built_in(), countdown, json!({"n": MAX_VIEW_DEPTH - 1})),
        ".".repeat(MAX_VIEW_DEPTH)
    );

    let nested = |inner: &str| format!("{}{inner}{}", "<b>".repeat(510), "</b>".repeat(510));
    let sum = format!("{{{{ 0{} }}}}", " + 1".repeat(2048));
    assert_eq!(
        outcome(built_in(), &nested(&sum).replace("<b>", "<b #b>"), json!({})),
        nested("2048")
    );
}

#[test]
fn a_compiler_of_ones_own_has_its_options() {
    let mut options = Options::default();
    options.parse.preserve_whitespace = true;
    let program =
        built_in().build().unwrap().compile_with(&Compiler::new(options), "<b>a  b</b> ").unwrap();
    assert_eq!(program.instantiate().to_html(), "<b>a  b</b> ");
}

#[test]
fn the_classic_dialect_runs() {
    let data = json!({"todos": ["a", "b"], "state": "busy", "on": true});
    check(
        || Registry::new(Dialect::CLASSIC),
        data,
        expect![[r##"
            <li *foreach="#todo in todos; #i=index" [class.on]="on">{{i}}:{{todo | uppercase}}</li><!-- end --> ⇒ <li class="on">0:A</li><li class="on">1:B</li><!-- end -->
            <template [if]="on"><p template="if !on">no</p><x-y bind-tab-index="1" [aria-label]="state">@{{on}}</x-y></template> ⇒ <x-y tabindex="1" aria-label="busy">@true</x-y>
            <div [switch]="state"><template switch-when="busy">busy</template><p *switch-default>idle</p></div> ⇒ <div>busy</div>
            <p non-bindable>{{raw}}</p><style>a > b {}</style> ⇒ <p non-bindable="">{{raw}}</p><style>a > b {}</style>
        "##]],
    );
}
