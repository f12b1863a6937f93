//! Statements and operators, loosest first. Every rule leaves exactly one node, which may be an
//! `Error`.

use super::Parser;
use crate::{BinaryOp, builder::Mark, fault::Fault, kind::SyntaxKind as K};

impl Parser<'_, '_> {
    // a = 1; f()
    pub(super) fn statements(&mut self) {
        if self.at(K::End) {
            return;
        }
        if self.at(K::OpenBrace) && self.text.trim_start().starts_with("{{") {
            self.fail(Fault::InterpolationInBinding);
        }
        let mark = self.mark();
        let mut count = 0;
        while !self.at(K::End) {
            self.pipe();
            self.recover(K::Semicolon);
            count += 1;
            if self.at(K::Semicolon) && !self.in_action {
                self.fail(Fault::ChainInBinding);
            }
            while self.eat(K::Semicolon) {
                self.muted &= !self.in_action;
            }
        }
        if count > 1 {
            self.wrap(mark, K::ChainExpr);
        }
    }

    // a | slice:1:2
    pub(super) fn pipe(&mut self) {
        let mark = self.mark();
        self.expression();
        let mut links = 0;
        while self.at(K::Bar) {
            if self.in_action {
                self.fail(Fault::PipeInAction);
            }
            self.bump();
            self.word();
            while self.eat(K::Colon) {
                self.expression();
            }
            self.left_link(mark, K::PipeExpr, &mut links);
        }
    }

    /// An argument, item, key or branch. The classic grammar has pipes only at top level and in
    /// parentheses.
    pub(super) fn operand(&mut self) {
        if self.classic { self.expression() } else { self.pipe() }
    }

    // a ? b : c
    pub(super) fn expression(&mut self) {
        let mark = self.mark();
        self.binary(0);
        if self.eat(K::Question) {
            self.right_link(Self::operand);
            if self.eat(K::Colon) {
                self.right_link(Self::operand);
            } else {
                self.missing(Fault::ExpectedOtherwise);
            }
            self.wrap(mark, K::ConditionalExpr);
        }
        if self.classic && self.at(K::Eq) {
            self.assignment(mark);
        }
    }

    // a + b * c
    fn binary(&mut self, looser: u8) {
        let mark = self.mark();
        self.prefix();
        let mut links = 0;
        while let Some(op) = self.current.binary_op().filter(|op| op.precedence() > looser) {
            if op == BinaryOp::Power {
                if self.builder.kind_at(mark) == K::UnaryExpr {
                    self.fail(Fault::UnaryBeforePower);
                }
                self.bump();
                self.right_link(|parser| parser.binary(BinaryOp::Multiply.precedence()));
            } else {
                self.bump();
                self.binary(op.precedence());
            }
            self.left_link(mark, K::BinaryExpr, &mut links);
        }
    }

    // !a    ++a
    fn prefix(&mut self) {
        let mark = self.mark();
        let kind = match self.current {
            K::PlusPlus | K::MinusMinus => K::UpdateExpr,
            kind if kind.unary_op().is_some() => K::UnaryExpr,
            _ => return self.postfix(mark),
        };
        if kind == K::UpdateExpr {
            self.require_action();
        }
        self.bump();
        self.nested(Self::prefix);
        self.wrap(mark, kind);
    }

    // a.b?.[c](d)!    a++
    fn postfix(&mut self, mark: Mark) {
        let (mut kind, mut safe, mut links) = (self.primary(mark), false, 0);
        loop {
            // In Angular an assignment binds as tightly as a member access: `a + b = c` is
            // `a + (b = c)`.
            if self.current.assign_op().is_some() && is_target(kind) && !self.classic {
                if safe {
                    self.fail(Fault::SafeTarget);
                }
                self.assignment(mark);
            }
            safe = self.eat(K::QuestionDot);
            let Some(next) = self.suffix(safe) else { break };
            kind = next;
            self.left_link(mark, kind, &mut links);
        }
        if self.current.update_op().is_some() {
            self.require_action();
            self.bump();
            self.wrap(mark, K::UpdateExpr);
        }
    }

    /// Parses what follows an operand, if anything does, and gives the kind of node that the two
    /// make.
    fn suffix(&mut self, safe: bool) -> Option<K> {
        Some(match self.current {
            K::OpenParen => {
                self.group(|parser| parser.list(Self::item, false));
                K::CallExpr
            }
            K::OpenBracket => {
                self.group(Self::operand);
                K::KeyedExpr
            }
            _ if safe => self.member_name(),
            K::Dot => {
                self.bump();
                self.member_name()
            }
            K::Bang if !self.classic => {
                self.bump();
                K::NonNullExpr
            }
            K::TemplateWhole | K::TemplateHead => {
                let template = self.mark();
                self.template();
                self.wrap(template, K::TemplateExpr);
                K::TaggedTemplateExpr
            }
            _ => return None,
        })
    }

    fn member_name(&mut self) -> K {
        self.word();
        K::MemberExpr
    }

    // a.b += 1
    fn assignment(&mut self, mark: Mark) {
        let target = self.builder.kind_at(mark);
        if !is_target(target) {
            self.fail(Fault::BadTarget);
        } else if self.classic || target != K::KeyedExpr {
            // Angular lets a binding write to a key.
            self.require_action();
        }
        let kind = if self.muted { K::Error } else { K::AssignExpr };
        self.bump();
        self.right_link(Self::expression);
        self.wrap(mark, kind);
    }

    fn require_action(&mut self) {
        if !self.in_action {
            self.fail(Fault::AssignmentInBinding);
        }
    }

    /// The name of a member or a pipe. A missing one is an empty token, so `user.` keeps its
    /// `user`.
    fn word(&mut self) {
        if self.current.is_word() {
            self.bump();
        } else {
            self.expected(Fault::ExpectedName);
            self.builder.token(K::Ident, "");
        }
    }
}

fn is_target(kind: K) -> bool {
    matches!(kind, K::NameExpr | K::MemberExpr | K::KeyedExpr)
}
