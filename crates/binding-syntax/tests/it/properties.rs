use ngcast_binding_syntax::{Expr, Exprs, Grammar, syntax};
use ngcast_diagnostics::Diagnostics;
use proptest::{prelude::*, sample::select, test_runner::RngSeed};

use crate::{As, parse, shape};

const PIECES: &str = r#"a b let as of var this null typeof in 1 .5 1e 's' ' " ` ${ \ \u ( ) [ ] { } {{ }} , : ; . ?. ... ? ?? | || ! = += ++ - ** / // => # é"#;

fn token_soup() -> impl Strategy<Value = String> {
    let piece = select(PIECES.split(' ').chain([" ", "\n", "\u{a0}"]).collect::<Vec<_>>());
    prop::collection::vec(piece, 0..14).prop_map(|pieces| pieces.concat())
}

/// A binding that is valid in Angular's grammar.
fn valid_binding() -> impl Strategy<Value = String> {
    let leaves = vec![
        "a",
        "this.b",
        "1.5",
        "1e21",
        "'\\'\\n'",
        "null",
        "(/a/g)",
        "`\\${`",
        "(x => x.y += 1)",
    ];
    let forms = vec![
        "@ + #",
        "@ * #",
        "@ ?? #",
        "@&&#",
        "@ in #",
        "((@) ** #)",
        "- @",
        "!@",
        "typeof @",
        "@ ? # : c",
        "(@|p:#)",
        "(@).b",
        "a?.[@]",
        "f(@, ...#)",
        "[@,#,]",
        "{k: @, 'q': #, s}",
        "t`a${@}b${#}`",
        "(@)!",
    ];
    select(leaves).prop_map(String::from).prop_recursive(5, 24, 2, move |inner| {
        (select(forms.clone()), inner.clone(), inner)
            .prop_map(|(form, a, b)| form.replace('@', &a).replace('#', &b))
    })
}

fn assert_well_formed(exprs: &Exprs, text: &str) {
    for (id, _) in exprs.iter() {
        assert!(text.get(std::ops::Range::<usize>::from(exprs.range(id))).is_some());
        exprs.for_each_child(id, |child| {
            assert!(child < id && exprs.range(id).contains_range(exprs.range(child)))
        });
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(2), cases: 1500, ..ProptestConfig::default() })]

    #[test]
    fn any_text_has_a_tree_that_prints_back_to_it(text in token_soup(), grammar in select(vec![Grammar::Angular, Grammar::Classic])) {
        use syntax::Mode::*;
        for mode in [Binding, Action, Microsyntax, MicrosyntaxAfterKey] {
            prop_assert_eq!(&syntax::parse(&text, mode, grammar, &mut Diagnostics::default()).to_string(), &text);
        }
    }

    #[test]
    fn any_text_lowers_and_no_hole_is_silent(text in token_soup(), grammar in select(vec![Grammar::Angular, Grammar::Classic])) {
        for mode in [As::Binding, As::Action, As::Text, As::Star, As::Template] {
            let parsed = parse(grammar, mode, &text);
            assert_well_formed(&parsed.exprs, &text);
            let blank = parsed.exprs.len() == 1 && text.split("//").next().unwrap().trim().is_empty();
            prop_assert!(blank || parsed.diagnostics.has_errors() || parsed.exprs.iter().all(|(_, expr)| *expr != Expr::Empty));
            prop_assert!(parsed.diagnostics.iter().all(|error| error.hint.is_some()));
        }
    }

    #[test]
    fn printing_and_parsing_again_gives_the_same_tree(text in valid_binding()) {
        let first = parse(Grammar::Angular, As::Binding, &text);
        let second = parse(Grammar::Angular, As::Binding, &first.exprs.print(first.root.unwrap()));
        prop_assert_eq!((first.diagnostics.len(), second.diagnostics.len()), (0, 0));
        assert_well_formed(&first.exprs, &text);
        prop_assert_eq!(shape(&first.exprs, first.root.unwrap()), shape(&second.exprs, second.root.unwrap()));
    }

    #[test]
    fn a_mistake_stays_inside_its_brackets(left in valid_binding(), mistake in select(vec!["a b", "a +", "a.", "^", "a ? b", "[a"])) {
        let parsed = parse(Grammar::Angular, As::Binding, &format!("[{left}, ({mistake}), last]"));
        prop_assert_eq!(parsed.diagnostics.len(), 1);
        prop_assert!(parsed.exprs.print(parsed.root.unwrap()).ends_with(", last]"));
    }
}
