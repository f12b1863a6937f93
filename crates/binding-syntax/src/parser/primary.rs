//! Names, literals and everything else that an operator can apply to.

use super::Parser;
use crate::{builder::Mark, fault::Fault, kind::SyntaxKind as K};

impl Parser<'_, '_> {
    /// Leaves one node and gives its kind.
    pub(super) fn primary(&mut self, mark: Mark) -> K {
        let kind = match self.current {
            K::Ident if self.follows(self.position, K::FatArrow) => self.arrow(Self::bump),
            K::Ident => self.single(K::NameExpr),
            K::This => self.single(K::ThisExpr),
            K::Null | K::Undefined | K::True | K::False | K::Number | K::String | K::Regex => {
                self.single(K::LiteralExpr)
            }
            K::OpenParen if self.follows(self.tokens[self.position].group_end, K::FatArrow) => {
                self.arrow(|parser| parser.group(|parser| parser.list(Self::parameter, false)))
            }
            K::OpenParen => {
                self.group(Self::pipe);
                K::ParenExpr
            }
            K::OpenBracket => {
                self.group(|parser| parser.list(Self::item, !parser.classic));
                K::ArrayExpr
            }
            K::OpenBrace => {
                self.group(|parser| parser.list(Self::property, !parser.classic));
                K::ObjectExpr
            }
            K::TemplateWhole | K::TemplateHead => {
                self.template();
                K::TemplateExpr
            }
            _ => {
                self.expected(Fault::ExpectedExpression);
                K::Error
            }
        };
        self.wrap(mark, kind);
        kind
    }

    fn single(&mut self, kind: K) -> K {
        self.bump();
        kind
    }

    fn follows(&self, index: usize, kind: K) -> bool {
        index + 1 < self.end && self.tokens[index + 1].kind == kind
    }

    // a    ...a
    pub(super) fn item(&mut self) {
        if self.at(K::Ellipsis) {
            let mark = self.mark();
            self.bump();
            self.operand();
            self.wrap(mark, K::SpreadExpr);
        } else {
            self.operand();
        }
    }

    // a: 1    'a': 1    a    ...a
    fn property(&mut self) {
        let mark = self.mark();
        let key = self.current;
        if key == K::Ellipsis {
            self.item();
        } else if key.is_word() || key.is_quoted() {
            self.bump();
            if self.eat(K::Colon) {
                self.operand();
            } else if key.is_quoted() || self.classic {
                self.missing(Fault::ExpectedValue);
            }
        } else {
            return self.expected(Fault::ExpectedKey);
        }
        self.wrap(mark, K::Property);
    }

    // `a${b}c`
    pub(super) fn template(&mut self) {
        while matches!(self.current, K::TemplateHead | K::TemplateMiddle) {
            if !self.inside_group(Self::pipe) {
                return;
            }
        }
        self.bump();
    }

    // (a, b) => a + b
    fn arrow(&mut self, parameters: fn(&mut Self)) -> K {
        parameters(self);
        self.eat(K::FatArrow);
        if self.at(K::OpenBrace) {
            self.fail(Fault::ArrowBlock);
            self.group(|parser| parser.skip_to(K::End));
            return K::Error;
        }
        let outer = std::mem::replace(&mut self.in_action, true);
        self.right_link(Self::expression);
        self.in_action = outer;
        K::ArrowExpr
    }

    fn parameter(&mut self) {
        if !self.eat(K::Ident) || !matches!(self.current, K::Comma | K::End) {
            self.expected(Fault::ExpectedParameter);
        }
    }
}
