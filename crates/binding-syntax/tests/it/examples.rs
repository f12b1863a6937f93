use std::fmt::Write;

use expect_test::{Expect, expect};
use ngcast_binding_syntax::{BindingParser, Entry, Exprs, Grammar, Grammar::*, Markers};
use ngcast_diagnostics::{Diagnostics, MappedText, OffsetMap};

use crate::{As, parse, shape};

/// Each line of `expected` is an input, ` ⇒ `, and what comes of it.
fn check(grammar: Grammar, mode: As, expected: Expect) {
    let mut actual = String::new();
    for (text, _) in expected.data().lines().filter_map(|line| line.trim().split_once(" ⇒")) {
        let parsed = parse(grammar, mode, text);
        write!(actual, "{text} ⇒").unwrap();
        if let Some(root) = parsed.root {
            write!(actual, " {}", shape(&parsed.exprs, root)).unwrap();
        }
        for entry in &parsed.entries {
            match entry {
                Entry::Binding { key, value: None, .. } => write!(actual, " {}", key.name),
                Entry::Binding { key, value: Some(value), .. } => {
                    write!(actual, " [{}]=\"{}\"", key.name, value.text)
                }
                Entry::Variable { name, value: None, .. } => write!(actual, " let-{}", name.name),
                Entry::Variable { name, value: Some(value), .. } => {
                    write!(actual, " let-{}={}", name.name, value.name)
                }
            }
            .unwrap();
        }
        parsed.diagnostics.iter().for_each(|error| write!(actual, " ✗ {}", error.message).unwrap());
        actual.push('\n');
    }
    expected.assert_eq(&actual);
}

#[test]
fn precedence() {
    check(
        Angular,
        As::Binding,
        expect![[r#"
            a || b && c ?? d == e < f + g * h ** i ** j ⇒ a || <b && <c ?? <d == <e < <f + <g * <h ** <i ** j>>>>>>>>
            a - b - c in d instanceof e ⇒ <<<a - b> - c> in d> instanceof e
            !a! + typeof -b - void 0 ⇒ <<!a!> + <typeof <-b>>> - <void 0>
            a ? (b | p) : c | q:1:d ? 2 : 3 | r ⇒ a ? (<b | p>) : <c | q:1:<d ? 2 : <3 | r>>>
            a?.b?.[c]?.(d, ...e)!.if ⇒ a?.b?.[c]?.(d, ...e)!.if
            xs.map(x => x + 1, (a, b) => a = b, () => ({a})) | p ⇒ xs.map(<(x) => <x + 1>>, <(a, b) => <a = b>>, <() => ({ a })>) | p
            a[0] = 1 ⇒ a[0] = 1
        "#]],
    );
    check(
        Angular,
        As::Action,
        expect![[r#"
            a + b = c ??= d ? e : f ⇒ a + <b = <c ??= <d ? e : f>>>
            a.b++; --(c[0]!);; f(); ⇒ a.b++; --(c[0]!); f()
        "#]],
    );
}

#[test]
fn literals() {
    check(
        Angular,
        As::Binding,
        expect![[r#"
            [1_000, .5, 1., 2E-2, 010, 1.2.3, 1e999, null, undefined, true, this,] ⇒ [1000, 0.5, 1, 0.02, 10, 1.2, 1e999, null, undefined, true, this]
            "a'\n\u00e9\ud83d\ude00\q\\" ⇒ 'a\'\né😀q\\'
            {a: 1, 'b c': {}, if: 2, d, ...e,} ⇒ { a: 1, 'b c': {}, if: 2, d, ...e }
            `a${b | c}\`${ {d: `${e}`} }$` + tag`\${x}` ⇒ `a${<b | c>}\`${{ d: `${e}` }}$` + tag`\${x}`
            /[/]\/=/gi.test(a / b! / c) ⇒ /[/]\/=/gi.test(<<a / b!> / c>)
            a + '//' // a comment ⇒ a + '//'
        "#]],
    );
}

#[test]
fn one_mistake_gives_one_diagnostic_and_the_rest_parses() {
    check(
        Angular,
        As::Binding,
        expect![[r#"
            f(a +, b) + c ⇒ f(<a + ∅>, b) + c ✗ expected an expression, found `,`
            f(a b c, [d e], g) ⇒ f(a, [d], g) ✗ expected an operator, found `b` ✗ expected an operator, found `e`
            f([a, b) + c ⇒ f([a, b]) + c ✗ this bracket is never closed: `[`
            (a ⇒ (a) ✗ this bracket is never closed: `(`
            a) + b ⇒ a ✗ this bracket closes nothing: `)`
            f('a) ⇒ f(∅) ✗ this literal never ends: `'a)`
            a ? b ⇒ a ? b : ∅ ✗ expected the `:` of a conditional, found the end
            a. ⇒ a. ✗ expected a name, found the end
            a | ⇒ a |  ✗ expected a name, found the end
            {a b: 1, 'c', 2: d} ⇒ { a, 'c': ∅ } ✗ expected an operator, found `b` ✗ expected `:` and a value after the key, found `,` ✗ expected a key, found `2`
            a = 2 ⇒ ∅ ✗ a binding cannot assign: `=`
            a++ ⇒ a++ ✗ a binding cannot assign: `++`
            a; b ⇒ a; b ✗ a binding is one expression, not a list of statements: `;`
            {{a}} ⇒ {} ✗ expected an expression, not an interpolation: `{`
            a & b ⇒ a ✗ this character cannot stand in an expression: `&`
            a.#b ⇒ a. ✗ a template cannot read a private name: `#`
            1_ + 1 ⇒ ∅ ✗ this number is incomplete: `1_`
            -a ** b ⇒ <-a> ** b ✗ a prefix operator cannot stand directly before a power: `**`
            x => { return x; } ⇒ ∅ ✗ an arrow function cannot have a block as its body: `{`
            (a.b) => 1 ⇒ (a) => 1 ✗ expected the name of a parameter, found `.`
            x => (x | p) ⇒ (x) => (<x | p>) ✗ an action or arrow function cannot use a pipe: `|`
            /a/gg ⇒ ∅ ✗ a regular expression has an unknown or repeated flag: `gg`
            '\u12' ⇒ '' ✗ `\u` needs four hexadecimal digits: `\u`
            '\ud83d' ⇒ '' ✗ half of a surrogate pair is not text: `\ud83d`
            `a${}b` ⇒ `a${∅}b` ✗ expected an expression, found `}b``
        "#]],
    );
    check(
        Angular,
        As::Action,
        expect![[r#"
            a | b ⇒ a | b ✗ an action or arrow function cannot use a pipe: `|`
            f() = 1; g(); a?.b = 1 ⇒ f(); g(); ∅ ✗ this cannot be assigned to: `=` ✗ `?.` cannot be assigned through: `=`
            f()++ ⇒ ∅ ✗ this cannot be assigned to: `f()++`
            // nothing ⇒ ∅ ✗ this action is empty
        "#]],
    );
}

#[test]
fn interpolation() {
    check(
        Angular,
        As::Text,
        expect![[r#"
            a { b } ⇒
            a {{b}}{{ '}}' }} {{c ⇒ a {{ b }}{{ '}}' }} {{c
            {{a // it's}} b ⇒ {{ a }} b
            {{ }} {{a b}} {{c}} ⇒ {{ ∅ }} {{ a }} {{ c }} ✗ this interpolation is empty: `{{ }}` ✗ expected an operator, found `b`
        "#]],
    );
    let (mut exprs, mut diagnostics) = (Exprs::default(), Diagnostics::default());
    let mut parser = BindingParser::new(Angular).with_markers(Markers::new("[%", "%]"));
    let root =
        parser.interpolation("{{a}} [% b % c %]".into(), &mut exprs, &mut diagnostics).unwrap();
    assert_eq!(exprs.print(root), "{{a}} {{ b % c }}");
}

#[test]
fn microsyntax() {
    check(
        Angular,
        As::Star,
        expect![[r#"
            let item of items | slice:1 as all; index as i, trackBy: id; let odd = odd ⇒ for let-item [forOf]="items | slice:1" let-all=forOf let-i=index [forTrackBy]="id" let-odd=odd
            a && b as both; else other ⇒ [for]="a && b" let-both=for [forElse]="other"
            a; 'quoted' b; dash-ed: c; bare ⇒ [for]="a" [forQuoted]="b" [forDash-ed]="c" forBare
            let a of (b; let c ⇒ for let-a [forOf]="(b; let c" ✗ this bracket is never closed: `(`
            let 1; of a +; let c ⇒ for let- [forOf]="a +" let-c ✗ expected a key, found `1` ✗ expected an expression, found `;`
        "#]],
    );
}

#[test]
fn classic_grammar() {
    check(
        Classic,
        As::Binding,
        expect![[r#"
            a ? b : c | p:d ⇒ <a ? b : c> | p:d
            a--b ++c ⇒ <a - <-b>> + <+c>
            a?.5:this.typeof + in ⇒ a ? 0.5 : <this.typeof + in>
            f((a | p), {var: 1}) ⇒ f((<a | p>), { var: 1 })
            f(a | p) ⇒ f(a) ✗ expected an operator, found `|`
            a === b ⇒ a ✗ the classic dialect does not have this syntax: `===`
            [a,] ⇒ [a, ∅] ✗ expected an expression, found `]`
            a[0] = 1 ⇒ ∅ ✗ a binding cannot assign: `=`
        "#]],
    );
    check(
        Classic,
        As::Action,
        expect![[r#"
            a.b = c ? d : e;; f() ⇒ <a.b = <c ? d : e>>; f()
            a + b = c ⇒ ∅ ✗ this cannot be assigned to: `=`
        "#]],
    );
    check(
        Classic,
        As::Template,
        expect![[r#"
            ng-repeat #x, in: xs | f:q; var the-i=the-index; bare; #last ⇒ ng-repeat let-x [in]="xs | f:q" let-the-i=the-index bare let-last
        "#]],
    );
    check(
        Classic,
        As::Star,
        expect![[r##"
            #item in items ⇒ for let-item [in]="items"
        "##]],
    );
}

#[test]
fn ranges_lead_to_the_source_and_errors_start_with_their_binding() {
    let source = "<p>x {{ a &lt; b }} {{ c d }}";
    let mut map = OffsetMap::starting_at(3.into());
    map.anchor(8, 14.into());
    let text = MappedText { text: "x {{ a < b }} {{ c d }}".into(), map };
    let (mut exprs, mut diagnostics) = (Exprs::default(), Diagnostics::default());
    BindingParser::new(Angular).interpolation(text.as_mapped(), &mut exprs, &mut diagnostics);
    let written: Vec<_> = exprs.iter().map(|(id, _)| &source[exprs.range(id)]).collect();
    assert_eq!(written, ["a", "b", "a &lt; b", "c", &source[3..]]);
    assert_eq!(&source[diagnostics[0].range], "{{ c d");
}
