//! What can be wrong with an expression, and what to say about it.

use std::ops::Range;

use ngcast_diagnostics::{
    Code, Diagnostic, Diagnostics, MappedStr, TextRange, TextSize,
    limits::{MAX_CHAIN, MAX_DEPTH},
};

use crate::MAX_HEIGHT;

#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Fault {
    #[error("expected an expression")]
    ExpectedExpression,
    #[error("expected a name")]
    ExpectedName,
    #[error("expected a key")]
    ExpectedKey,
    #[error("expected `:` and a value after the key")]
    ExpectedValue,
    #[error("expected the `:` of a conditional")]
    ExpectedOtherwise,
    #[error("expected the name of a parameter")]
    ExpectedParameter,
    #[error("expected an operator")]
    ExpectedOperator,
    #[error("this bracket is never closed")]
    Unclosed,
    #[error("this bracket closes nothing")]
    StrayCloser,
    #[error("this literal never ends")]
    Unterminated,
    #[error("this character cannot stand in an expression")]
    UnknownCharacter,
    #[error("this number is incomplete")]
    BadNumber,
    #[error("the classic dialect does not have this syntax")]
    NotClassic,
    #[error("a template cannot read a private name")]
    PrivateName,
    #[error("`\\u` needs four hexadecimal digits")]
    BadEscape,
    #[error("half of a surrogate pair is not text")]
    LoneSurrogate,
    #[error("a regular expression has an unknown or repeated flag")]
    BadFlag,
    #[error("a binding cannot assign")]
    AssignmentInBinding,
    #[error("a binding is one expression, not a list of statements")]
    ChainInBinding,
    #[error("an action or arrow function cannot use a pipe")]
    PipeInAction,
    #[error("this cannot be assigned to")]
    BadTarget,
    #[error("`?.` cannot be assigned through")]
    SafeTarget,
    #[error("a prefix operator cannot stand directly before a power")]
    UnaryBeforePower,
    #[error("an arrow function cannot have a block as its body")]
    ArrowBlock,
    #[error("expected an expression, not an interpolation")]
    InterpolationInBinding,
    #[error("this interpolation is empty")]
    EmptyInterpolation,
    #[error("this interpolation is never closed")]
    UnclosedInterpolation,
    #[error("this action is empty")]
    EmptyAction,
    #[error("an expression is nested more than {MAX_DEPTH} levels deep")]
    TooDeep,
    #[error("an expression has more than {MAX_CHAIN} links in one chain")]
    TooLong,
    #[error("an expression's nested chains add up to more than {MAX_HEIGHT} links")]
    TooHigh,
}

impl Fault {
    fn hint(self) -> &'static str {
        match self {
            Self::ExpectedExpression => "add the missing operand, or remove what asks for it",
            Self::ExpectedName => "a name is made of ASCII letters, digits, `_` and `$`",
            Self::ExpectedKey => "a key is a name or a quoted string",
            Self::ExpectedValue => "write `key: value`",
            Self::ExpectedOtherwise => "write `condition ? then : otherwise`",
            Self::ExpectedParameter => "parameters are plain names with commas between them",
            Self::ExpectedOperator => {
                "join the two parts with an operator or a separator, or remove one"
            }
            Self::Unclosed => "add its closing bracket",
            Self::StrayCloser => "remove it, or add its opening bracket",
            Self::Unterminated => "end it with the character that begins it",
            Self::UnknownCharacter => "names are ASCII, and there are no bitwise operators",
            Self::BadNumber => "an exponent needs digits, and `_` stands between two digits",
            Self::NotClassic => "use the angular dialect",
            Self::PrivateName => "rename the member without `#`",
            Self::BadEscape => "write `\\u00e9`, or the character itself",
            Self::LoneSurrogate => "write both halves, or move the string into the class",
            Self::BadFlag => "use each of `dgimsuvy` at most once",
            Self::AssignmentInBinding => {
                "compare with `==`, or move the write into an event handler"
            }
            Self::ChainInBinding => "remove the `;`",
            Self::PipeInAction => "call a method instead, or write `||` if you meant \"or\"",
            Self::BadTarget => "assign to a name, a member or a key",
            Self::SafeTarget => "test the receiver first: `a && (a.b = c)`",
            Self::UnaryBeforePower => "write `(-a) ** b` or `-(a ** b)`",
            Self::ArrowBlock => "write one expression; put an object in parentheses",
            Self::InterpolationInBinding => "remove the `{{` and `}}`",
            Self::EmptyInterpolation => {
                "put an expression in it, or write `{{ '{{}}' }}` to show the braces"
            }
            Self::UnclosedInterpolation => "end it before the next one begins",
            Self::EmptyAction => "add a statement, or remove the listener",
            Self::TooDeep | Self::TooLong | Self::TooHigh => "compute part of it in the class",
        }
    }

    fn code(self) -> Code {
        match self {
            Self::TooDeep | Self::TooLong | Self::TooHigh => Code::LIMIT,
            Self::LoneSurrogate => Code::UNSUPPORTED,
            _ => Code::SYNTAX,
        }
    }

    fn is_expectation(self) -> bool {
        use Fault::*;
        matches!(
            self,
            ExpectedExpression
                | ExpectedName
                | ExpectedKey
                | ExpectedValue
                | ExpectedOtherwise
                | ExpectedParameter
                | ExpectedOperator
        )
    }
}

/// Turns the faults of one text into diagnostics.
pub(crate) struct Reporter<'a> {
    pub(crate) text: MappedStr<'a>,
    /// ngc places an error at the start of the whole binding. A diagnostic runs from there to the
    /// end of its fault.
    pub(crate) from: TextSize,
    pub(crate) diagnostics: &'a mut Diagnostics,
}

impl Reporter<'_> {
    /// Reports a fault at a part of the text, which is empty at its end.
    #[cold]
    pub(crate) fn report(&mut self, fault: Fault, at: Range<usize>) {
        const LONGEST_QUOTE: usize = 24;
        if fault.code() == Code::LIMIT && self.diagnostics.passed_limit() {
            return;
        }
        let found = self.text.slice(at.start, at.end);
        let line = found.text().lines().next().unwrap_or_default();
        let quote = &line[..line.floor_char_boundary(LONGEST_QUOTE)];
        let message = match (quote, fault.is_expectation()) {
            _ if fault.code() == Code::LIMIT => fault.to_string(),
            ("", true) => format!("{fault}, found the end"),
            ("", false) => fault.to_string(),
            (_, true) => format!("{fault}, found `{quote}`"),
            (_, false) => format!("{fault}: `{quote}`"),
        };
        let range = TextRange::new(self.from, found.range().end().max(self.from));
        self.diagnostics
            .push(Diagnostic::error(fault.code(), range, message).with_hint(fault.hint()));
    }
}
