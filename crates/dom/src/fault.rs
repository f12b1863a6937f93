//! The syntax errors and their wording. Each is reported where Angular reports it.

use ngcast_diagnostics::{Code, Diagnostic, range};

const LONGEST_QUOTE: usize = 24;
const WRITE_AT: &str = "write `&#64;` for a literal `@`";

/// A breach of the grammar.
#[derive(Debug, Clone, Copy)]
pub(crate) enum Fault<'a> {
    /// The template ends inside the named construct.
    EndsInside(&'static str),
    Expected(&'static str),
    UnknownEntity(&'a str),
    UnterminatedEntity,
    /// A start tag has no end, and what to do about it.
    BrokenTag(&'a str, &'static str),
    /// The value of the named attribute lacks its closing quote.
    UnclosedValue(&'a str),
    UnclosedBracket(&'a str),
    UnclosedInterpolation,
    /// This text begins with `{` and is no ICU message.
    NoIcu(&'a str),
    EmptyLocalName,
    ColonAttribute(&'a str),
    CannotSelfClose(&'a str),
    VoidEndTag(&'a str),
    StrayEndTag(&'a str),
    /// An end tag or `}` skips the named element or block.
    SkipsOpen {
        closer: &'a str,
        open: &'a str,
        is_block: bool,
    },
    IncompleteBlock(&'a str),
    UnclosedBlock(&'a str),
    StrayBlockClose,
    IncompleteLet,
    UnclosedIcu,
    UnfinishedIcuHead,
}

impl Fault<'_> {
    #[cold]
    pub(crate) fn at(self, start: usize, end: usize) -> Diagnostic {
        Diagnostic::error(Code::SYNTAX, range(start, end), self.message()).with_hint(self.hint())
    }

    fn message(self) -> String {
        match self {
            Self::EndsInside(what) => format!("the template ends inside {what}"),
            Self::Expected(what) => format!("expected `{what}`"),
            Self::UnknownEntity(entity) => format!("`{entity}` names no character"),
            Self::UnterminatedEntity => "a numeric character reference must end with `;`".into(),
            Self::BrokenTag(name, _) => format!("the start tag `<{name}` is not terminated"),
            Self::UnclosedValue(name) => format!("the value of `{name}` lacks its closing quote"),
            Self::UnclosedBracket(name) => format!("the attribute `{name}` lacks its `]`"),
            Self::UnclosedInterpolation => "this `{{` is never closed".into(),
            Self::NoIcu(text) => {
                let quoted = text[..text.floor_char_boundary(LONGEST_QUOTE)].trim_end();
                format!("the `{{` of `{quoted}` opens an ICU message that never ends")
            }
            Self::EmptyLocalName => "a name is missing after the namespace prefix".into(),
            Self::ColonAttribute(name) => {
                format!("the attribute name `{name}` starts with a colon")
            }
            Self::CannotSelfClose(name) => format!("`<{name}>` cannot close itself"),
            Self::VoidEndTag(name) => format!("`<{name}>` is a void element and has no end tag"),
            Self::StrayEndTag(name) => format!("`</{name}>` closes no open element"),
            Self::SkipsOpen { closer, open, is_block: true } => {
                format!("`{closer}` comes while `@{open}` is still open")
            }
            Self::SkipsOpen { closer, open, .. } => {
                format!("`{closer}` comes while `<{open}>` is still open")
            }
            Self::IncompleteBlock(name) => format!("the block `@{name}` is incomplete"),
            Self::UnclosedBlock(name) => format!("the block `@{name}` is never closed"),
            Self::StrayBlockClose => "`}` closes no open block".into(),
            Self::IncompleteLet => "the `@let` declaration is incomplete".into(),
            Self::UnclosedIcu => "an ICU message lacks its `}`".into(),
            Self::UnfinishedIcuHead => "the template ends inside an ICU message".into(),
        }
    }

    fn hint(self) -> String {
        match self {
            Self::EndsInside(what) => format!("look for {what} that is opened and never closed"),
            Self::Expected(what) => format!("add `{what}`, or write `&lt;` for a literal `<`"),
            Self::UnknownEntity(_) | Self::UnterminatedEntity => {
                "write `&name;`, `&#38;` or `&#x26;`, or `&amp;` for a literal `&`".into()
            }
            Self::BrokenTag(_, hint) => hint.into(),
            Self::UnclosedValue(_) => "end the value with the quote that begins it".into(),
            Self::UnclosedBracket(_) => "write `[name]=\"value\"`".into(),
            Self::UnclosedInterpolation => "end it with `}}`".into(),
            Self::EmptyLocalName => "write `prefix:name`, or `&lt;` for a literal `<`".into(),
            Self::ColonAttribute(name) => format!("to bind a property, write `[{}]`", &name[1..]),
            Self::CannotSelfClose(name) => {
                format!("write `<{name}></{name}>`; `/>` is for void, custom and SVG elements")
            }
            Self::VoidEndTag(_) => "remove the end tag".into(),
            Self::StrayEndTag(_) => {
                "remove it; an earlier tag may have ended the element, as `<div>` ends `<p>`".into()
            }
            Self::SkipsOpen { is_block: true, .. } => "add `}` before it".into(),
            Self::SkipsOpen { open, .. } => format!("add `</{open}>` before it"),
            Self::IncompleteBlock(name) => {
                format!("write `@{name} (...) {{ ... }}`, or {WRITE_AT}")
            }
            Self::UnclosedBlock(_) => "add `}` after its content".into(),
            Self::StrayBlockClose => "remove it, or write `&#125;` for a literal `}`".into(),
            Self::IncompleteLet => format!("write `@let name = value;`, or {WRITE_AT}"),
            Self::UnclosedIcu | Self::UnfinishedIcuHead | Self::NoIcu(_) => {
                "a single `{` opens an ICU message; write `&#123;` for a literal one".into()
            }
        }
    }
}
