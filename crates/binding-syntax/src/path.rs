//! A short cut for `a`, `a.b` and `a.b()`, which are most of the expressions in real templates.
//!
//! Such a path has no precedence and cannot be faulty, so its tree would be built only to be read
//! back at once.

use ngcast_diagnostics::MappedStr;

use crate::{Expr, ExprId, Exprs, kind::SyntaxKind as K, lexer::Token};

/// Longer ones are rare, and are left to the parser, which knows the limits.
const MAX_TOKENS: usize = 16;

/// The expression, if all the tokens make one path.
#[inline]
pub(crate) fn lower(tokens: &[Token], text: MappedStr<'_>, exprs: &mut Exprs) -> Option<ExprId> {
    let [first, links @ .., _end] = tokens else { return None };
    let (links, []) = links.as_chunks() else { return None };
    let is_link = |[a, b]: &[Token; 2]| {
        matches!((a.kind, b.kind), (K::Dot, K::Ident) | (K::OpenParen, K::CloseParen))
    };
    if first.kind != K::Ident || tokens.len() > MAX_TOKENS || !links.iter().all(is_link) {
        return None;
    }
    let name = |token: &Token| text.text()[token.start..token.end].into();
    let mut path = exprs.alloc(Expr::Name(name(first)), text.source_range(first.start, first.end));
    for [opener, last] in links {
        let expr = if opener.kind == K::Dot {
            Expr::Member {
                receiver: path,
                name: name(last),
                name_range: text.source_range(last.start, last.end),
                safe: false,
            }
        } else {
            Expr::Call {
                callee: path,
                args: thin_vec::ThinVec::new(),
                args_range: text.source_range(opener.end, last.start),
                safe: false,
            }
        };
        path = exprs.alloc(expr, text.source_range(first.start, last.end));
    }
    Some(path)
}

#[cfg(test)]
mod tests {
    use proptest::{prelude::*, test_runner::RngSeed};

    use crate::{BindingParser, Exprs};

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn equals_the_way_through_the_tree(path in r" ?(a|\$b|this|nulls)( ?\. ?(c|if|d1)| ?\( ?\)){0,4} ?") {
            // A `;` changes nothing in an action, but rules the short cut out.
            let [direct, through_tree] = [path.clone(), path + ";"].map(|text| {
                let mut exprs = Exprs::default();
                BindingParser::default().action(text.as_str().into(), &mut exprs, &mut Default::default());
                exprs
            });
            prop_assert_eq!(direct, through_tree);
        }
    }
}
