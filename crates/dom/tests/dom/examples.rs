//! One example for each rule. The trees and error positions are Angular's.

use expect_test::{Expect, expect};
use ngcast_diagnostics::Diagnostics;
use ngcast_dom::{BlockTable, NodeKind, ParseOptions, parse, write_node};

use crate::outline::outline;

fn check_with(options: &ParseOptions, sources: &[&str], expected: Expect) {
    expected.assert_eq(
        &sources.iter().map(|source| outline(source, options) + "\n").collect::<String>(),
    );
}

fn check(sources: &[&str], expected: Expect) {
    check_with(&ParseOptions::default(), sources, expected);
}

#[test]
fn end_tags_are_implied() {
    let sources = [
        "<ul><li>a<li>b</ul>",
        "<p>a<div></div>",
        "<p><br><div>",
        "<tr><td>a<th>b<tr>",
        "<x-y/><input/>a",
    ];
    check(
        &sources,
        expect![[r#"
        (ul (li «a») (li «b»))
        (p «a») (div)
        (p (br) (div))
        (tr (td «a») (th «b» (tr)))
        (x-y) (input) «a»
    "#]],
    );
}

#[test]
fn namespaces_are_inherited_up_to_foreign_object() {
    check(
        &[
            "<svg><a xlink:href=u/><foreignObject><p></p></foreignObject></svg>",
            "<math><mi/></math><a:b><c/>",
        ],
        expect![[r#"
            (:svg:svg (:svg:a :xlink:href=«u») (:svg:foreignObject (p)))
            (:math:math (:math:mi)) (:a:b (:a:c))
        "#]],
    );
}

#[test]
fn attributes() {
    check(
        &["<a b c = 'd'e=f [class.w-1/2]=\"g\" // h\n /* i */ j=\"&lt;\r\n{{ a &amp;&amp; b }}\">"],
        expect![[r#"
        (a b=«» c=«d» e=«f» [class.w-1/2]=«g» j=«<\n{{ a && b }}»)
    "#]],
    );
}

#[test]
fn entities() {
    check(
        &["&amp;&#65;&#x42;&#xD83D;&#xDE00; & a&b", "{{ a && b &lt; c }}{{ d &lt; e }}"],
        expect![[r#"
        «&AB😀 & a&b»
        «{{ a && b &lt; c }}{{ d < e }}»
    "#]],
    );
}

#[test]
fn raw_text() {
    let sources = [
        "<style>a  <b>&amp;</STYLE >",
        "<textarea>\n<b>&lt;c</textarea>",
        "<![CDATA[<a>&amp;]]><!x><?y?>",
    ];
    check(
        &sources,
        expect![[r#"
        (style «a  <b>&amp;»)
        (textarea «<b><» «c»)
        «<a>&amp;»
    "#]],
    );
}

#[test]
fn whitespace() {
    let sources = [
        "<b> \n</b> a \r\n b\nc",
        "<b>&ngsp;</b>",
        "<pre>\n a  <b> </b></pre>",
        "<b ngPreserveWhitespaces>  </b>",
    ];
    check(
        &sources,
        expect![[r#"
        (b) « a b\nc»
        (b « »)
        (pre « a  » (b « »))
        (b «  »)
    "#]],
    );
}

#[test]
fn blocks_and_let() {
    let sources = [
        "@if (f(';'); as b) {c} @else  if (d) {}",
        "@switch (a) {@case (1) @case (2) {b} @default never;}",
        "@let a = ';' + b;me@example.com",
    ];
    check(
        &sources,
        expect![[r#"
        (@if ‹f(';')› ‹as b› «c») (@else if ‹d›)
        (@switch ‹a› (@case ‹1›) (@case ‹2› «b») (@default never))
        (@let a ‹';' + b›) «me@example.com»
    "#]],
    );
}

#[test]
fn icus_keep_the_blanks_beside_them_except_at_the_top_level() {
    check(
        &[" {n, plural, =0 { a  b } other {<b>{g, select, x {y}}</b>}} ", "<p> {n, select,} </p>"],
        expect![[r#"
        (icu ‹n› plural (case =0 «a  b ») (case other (b (icu ‹g› select (case x «y»)))))
        (p « » (icu ‹n› select) « »)
    "#]],
    );
}

#[test]
fn non_bindable_blocks_are_text() {
    check(
        &["<p ngNonBindable>@if (a) {<b></b>}@let  c=d;{n, select, x {y}}</p>"],
        expect![[r#"
        (p ngNonBindable=«» «@if (a) {» (b) «}» «@let c = d;»)
    "#]],
    );
}

#[test]
fn classic() {
    let sources = ["<DIV [innerHTML]=A> @if {a} </div>", "<textarea>a&lt;b</textarea>"];
    check_with(
        &ParseOptions::classic(),
        &sources,
        expect![[r#"
        (div [innerhtml]=«A» « @if {a} »)
        (textarea «a<b»)
    "#]],
    );
}

#[test]
fn block_names_come_from_the_table() {
    let mut blocks = BlockTable::empty();
    blocks.insert("unless");
    check_with(
        &ParseOptions { blocks, ..ParseOptions::default() },
        &["@unless (a) {@if}"],
        expect![[r#"
        (@unless ‹a› «@if»)
    "#]],
    );
}

#[test]
fn errors_name_their_cause() {
    let sources = [
        "<div><span></div>",
        "<div/></br></p>",
        "<a b=\"c\"\" <i :d>",
        "<a b=\"c",
        "&nope; &#12 &#xD800;",
        "@if (a) {<b>} }",
        "@if a. @letter @for (b) {",
        "a { b",
        "{n, plural, x {a",
        "<!-- a",
    ];
    let mut report = String::new();
    for source in sources {
        let mut diagnostics = Diagnostics::default();
        parse(source, &ParseOptions::default(), &mut diagnostics);
        diagnostics.sort();
        report += &format!("{source}\n{diagnostics}");
    }
    expect![[r#"
        <div><span></div>
        error[NG5002] at 11..17: `</div>` comes while `<span>` is still open
        <div/></br></p>
        error[NG5002] at 0..4: `<div>` cannot close itself
        error[NG5002] at 6..11: `<br>` is a void element and has no end tag
        error[NG5002] at 11..15: `</p>` closes no open element
        <a b="c"" <i :d>
        error[NG5002] at 0..8: the start tag `<a` is not terminated
        error[NG5002] at 13..15: the attribute name `:d` starts with a colon
        <a b="c
        error[NG5002] at 7..7: the value of `b` lacks its closing quote
        &nope; &#12 &#xD800;
        error[NG5002] at 0..6: `&nope;` names no character
        error[NG5002] at 12..12: a numeric character reference must end with `;`
        error[NG5002] at 20..20: `&#xD800;` names no character
        @if (a) {<b>} }
        error[NG5002] at 12..13: `}` comes while `<b>` is still open
        error[NG5002] at 14..15: `}` closes no open block
        @if a. @letter @for (b) {
        error[NG5002] at 0..5: the block `@if a` is incomplete
        error[NG5002] at 7..11: the `@let` declaration is incomplete
        error[NG5002] at 15..19: the block `@for` is never closed
        a { b
        error[NG5002] at 5..5: the `{` of `{ b` opens an ICU message that never ends
        {n, plural, x {a
        error[NG5002] at 14..15: an ICU message lacks its `}`
        <!-- a
        error[NG5002] at 6..6: the template ends inside a comment
    "#]]
    .assert_eq(&report);
}

#[test]
fn decoded_text_leads_back_to_its_source() {
    let source = "<p>\r\n    &lt;é  {{ name }}</p>";
    let dom = parse(source, &ParseOptions::default(), &mut Diagnostics::default());
    let NodeKind::Text(text) = &dom[dom.children(dom.roots()[0])[0]].kind else {
        panic!("no text")
    };
    let start = text.text.find("name").unwrap();
    assert_eq!(&source[text.as_mapped().source_range(start, start + 4)], "name");
}

#[test]
fn serializing_escapes_all_but_styles() {
    let source = "<P a='\"<' b>&lt;&nbsp;\"<br><!--c--><style>a>b{}</style>";
    let dom = parse(source, &ParseOptions::classic(), &mut Diagnostics::default());
    let mut html = String::new();
    write_node(&mut html, &dom, dom.roots()[0]);
    assert_eq!(html, "<p a=\"&quot;&lt;\" b=\"\">&lt;&nbsp;\"<br><!--c--><style>a>b{}</style></p>");
}

#[test]
fn ngsp_is_remembered_only_where_whitespace_is_kept() {
    let dom = parse(
        "<b>&ngsp;</b><pre>&ngsp;</pre>",
        &ParseOptions::default(),
        &mut Diagnostics::default(),
    );
    assert_eq!(
        dom.ids().map(|id| dom.has_kept_ngsp(id)).collect::<Vec<_>>(),
        [false, false, false, true]
    );
}

#[test]
fn comments_in_a_tag_can_be_turned_off() {
    assert_eq!(
        outline("<a /* b */>", &ParseOptions { tag_comments: false, ..ParseOptions::default() }),
        "!0"
    );
}
