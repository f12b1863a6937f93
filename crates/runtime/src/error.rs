//! What can go wrong while a view runs.

use std::fmt;

use ngcast_diagnostics::{Code, Diagnostic, SmolStr, TextRange};

use crate::limits::{MAX_CALL_DEPTH, MAX_LENGTH, MAX_VALUE_DEPTH, MAX_VIEW_DEPTH, MAX_VIEWS};

/// The result of anything that runs a view.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// A [`Fault`], with the place in a template that led to it.
#[derive(Debug, Clone, PartialEq)]
pub struct Error(Box<(Fault, Option<Location>)>);

/// A place in a template.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Location {
    /// The component whose template it is; none for the one given to
    /// [`Runtime::compile`](crate::Runtime::compile).
    pub component: Option<SmolStr>,
    /// Bytes in that template's source.
    pub range: TextRange,
}

/// The kinds of error.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages say it")]
pub enum Fault {
    #[error("cannot read `{name}` of {receiver}")]
    ReadThroughNull { name: SmolStr, receiver: &'static str },
    #[error("cannot write `{name}` of {receiver}")]
    BadWrite { name: SmolStr, receiver: &'static str },
    #[error("`{0}` is not a function")]
    NotCallable(SmolStr),
    #[error("{user} needs {expected}, not {found}")]
    WrongType { user: SmolStr, expected: &'static str, found: &'static str },
    #[error("`{directive}` has no member `{name}`")]
    UnknownMember { directive: SmolStr, name: SmolStr },
    #[error("{0} is not available in native rendering")]
    Unsupported(String),
    #[error("`{0}` may not be set from data, since that could run code")]
    Unsafe(SmolStr),
    #[error("`{directive}` needs a `{dependency}`, and there is none {place}")]
    MissingDependency { directive: SmolStr, dependency: &'static str, place: &'static str },
    #[error("these directives inject each other: {0}")]
    CyclicDependency(String),
    #[error("`{0}` is used again while one of its methods runs")]
    Reentered(SmolStr),
    #[error("the view is not hydrated, or has been destroyed")]
    DeadView,
    #[error("a container of {length} views has no place {index}")]
    NoSuchPlace { index: usize, length: usize },
    #[error(
        "views are nested more than {MAX_VIEW_DEPTH} deep: a template or component includes itself without end"
    )]
    ViewsTooDeep,
    #[error("there are more than {MAX_VIEWS} views")]
    TooManyViews,
    #[error("functions call each other more than {MAX_CALL_DEPTH} deep")]
    CallsTooDeep,
    #[error("a value holds itself, or is nested more than {MAX_VALUE_DEPTH} deep")]
    ValueTooDeep,
    #[error("a string or array is longer than {MAX_LENGTH}")]
    ValueTooLong,
    #[error("a regular expression backtracks for more than {0} steps")]
    SearchTooLong(usize),
    /// Raised by a user's directive, pipe or function.
    #[error("{0}")]
    Custom(String),
}

impl Fault {
    fn code_and_hint(&self) -> (Code, &'static str) {
        match self {
            Self::ReadThroughNull { .. } => {
                (Code::READ_THROUGH_NULL, "supply the value in the data, or read it with `?.`")
            }
            Self::BadWrite { .. } => {
                (Code::WRONG_TYPE, "write to a member of an object, an array or a directive")
            }
            Self::NotCallable(_) => {
                (Code::WRONG_TYPE, "JSON holds no functions: put the result in the data")
            }
            Self::WrongType { .. } | Self::NoSuchPlace { .. } => {
                (Code::WRONG_TYPE, "check the value that is bound here")
            }
            Self::UnknownMember { .. } => {
                (Code::WRONG_TYPE, "handle the name in the directive's `get`, `set` or `call`")
            }
            Self::Unsupported(_) => (
                Code::NOT_REGISTERED,
                "remove it; a Rust program can register directives and pipes of its own",
            ),
            Self::Unsafe(_) => (Code::UNSAFE_BINDING, "write it as a static attribute"),
            Self::MissingDependency { .. } => {
                (Code::BAD_DEPENDENCY, "add that directive, or look it up with `optional`")
            }
            Self::CyclicDependency(_) => {
                (Code::BAD_DEPENDENCY, "let only one of them inject the other")
            }
            Self::Reentered(_) => {
                (Code::VIEW_UNAVAILABLE, "release the directive before running the view")
            }
            Self::DeadView => (
                Code::VIEW_UNAVAILABLE,
                "hydrate the view, and keep no handle into one that is removed",
            ),
            Self::Custom(_) => {
                (Code::USER_ERROR, "see the directive, pipe or function that is used here")
            }
            Self::ViewsTooDeep | Self::CallsTooDeep => {
                (Code::LIMIT, "end the recursion with a condition")
            }
            Self::TooManyViews | Self::ValueTooDeep | Self::ValueTooLong => {
                (Code::LIMIT, "use less data")
            }
            Self::SearchTooLong(_) => {
                (Code::LIMIT, "avoid a repetition that can match the same text in several ways")
            }
        }
    }

    pub(crate) fn diagnostic(&self, range: TextRange) -> Diagnostic {
        let (code, hint) = self.code_and_hint();
        Diagnostic::error(code, range, self.to_string()).with_hint(hint)
    }
}

impl Error {
    /// An error of a user's own.
    pub fn custom(message: impl fmt::Display) -> Self {
        Fault::Custom(message.to_string()).into()
    }

    #[cold]
    pub(crate) fn unsupported(what: impl fmt::Display) -> Self {
        Fault::Unsupported(what.to_string()).into()
    }

    /// What went wrong.
    pub fn fault(&self) -> &Fault {
        &self.0.0
    }

    /// The innermost place in a template that led to it, if any did.
    pub fn location(&self) -> Option<&Location> {
        self.0.1.as_ref()
    }

    /// The error as a diagnostic in the template of its location, with a code and a hint.
    pub fn diagnostic(&self) -> Diagnostic {
        self.fault().diagnostic(self.location().map(|location| location.range).unwrap_or_default())
    }

    #[cold]
    pub(crate) fn or_at(mut self, component: Option<&SmolStr>, range: TextRange) -> Self {
        self.0.1.get_or_insert_with(|| Location { component: component.cloned(), range });
        self
    }
}

impl From<Fault> for Error {
    #[cold]
    fn from(fault: Fault) -> Self {
        Self(Box::new((fault, None)))
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.fault().fmt(f)
    }
}

impl std::error::Error for Error {}
