//! The lossless syntax tree: its kinds and its root.

use std::sync::Arc;

use ngcast_diagnostics::{
    Code, Diagnostic, Diagnostics, TextRange, limits::MAX_TEMPLATE_BYTES, range,
};
use rowan::{GreenNode, GreenToken};

use crate::{
    Dom, ParseOptions, ast,
    lexer::{self, Lexed, LoneBrace},
    lower::{self, Room},
    parser,
};

/// A template as written. Its text equals the source, whatever the source is.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct SyntaxTree {
    source: Arc<str>,
    green: GreenNode,
    room: Room,
    unfinished: Vec<TextRange>,
}

impl SyntaxTree {
    /// Parses a template. Past a limit, there is one diagnostic and the tree is one
    /// [`SyntaxKind::Error`] token.
    pub fn parse(source: &str, options: &ParseOptions, diagnostics: &mut Diagnostics) -> Self {
        let reading = check_input(source).and_then(|()| Reading::best(source, options));
        let Reading { green, room, unfinished, found } = reading.unwrap_or_else(|refusal| {
            let all = GreenToken::new(SyntaxKind::Error.into(), source);
            let green = GreenNode::new(SyntaxKind::Template.into(), [all.into()]);
            Reading { green, room: Room::default(), unfinished: Vec::new(), found: refusal.into() }
        });
        diagnostics.merge(found, |diagnostic| diagnostic);
        Self { source: source.into(), green, room, unfinished }
    }

    /// The typed view of the root.
    pub fn template(&self) -> ast::Template {
        ast::Template(SyntaxNode::new_root(self.green.clone()))
    }

    /// Makes the arena. Pass the options that the tree was parsed with.
    pub fn lower(&self, options: &ParseOptions) -> Dom {
        let dom = lower::lower(&self.source, &self.green, self.room, options);
        Dom { unfinished: self.unfinished.clone(), ..dom }
    }
}

/// One way to read a template.
struct Reading {
    green: GreenNode,
    room: Room,
    unfinished: Vec<TextRange>,
    found: Diagnostics,
}

impl Reading {
    /// Angular's reading; or, if that has errors, the one with the fewest.
    fn best(source: &str, options: &ParseOptions) -> Result<Self, Diagnostic> {
        let mut best = Self::new(source, options, LoneBrace::ReadOn, &[])?;
        if !best.found.has_errors() {
            return Ok(best);
        }
        let errors: Vec<usize> = best.found.iter().map(|it| it.range.start().into()).collect();
        // Of two that are as good, the later wins.
        for lone_brace in [LoneBrace::EndsInterpolation, LoneBrace::EndsBlock] {
            if let Ok(other) = Self::new(source, options, lone_brace, &errors)
                && (1..=best.found.error_count()).contains(&other.found.error_count())
            {
                best = other;
            }
        }
        Ok(best)
    }

    fn new(
        source: &str,
        options: &ParseOptions,
        lone_brace: LoneBrace,
        first_errors: &[usize],
    ) -> Result<Self, Diagnostic> {
        let mut found = Diagnostics::default();
        let Lexed { tokens, mut unfinished } =
            lexer::lex(source, options, lone_brace, first_errors, &mut found);
        let green = parser::build_tree(source, &tokens, options, &mut unfinished, &mut found)?;
        Ok(Self { green, room: Room::for_tokens(&tokens), unfinished, found })
    }
}

fn check_input(source: &str) -> Result<(), Diagnostic> {
    if source.len() > MAX_TEMPLATE_BYTES {
        let message =
            format!("the template is larger than the limit of {} MiB", MAX_TEMPLATE_BYTES >> 20);
        return Err(Diagnostic::error(Code::LIMIT, range(0, 0), message)
            .with_hint("split it into components"));
    }
    match memchr::memchr(0, source.as_bytes()) {
        Some(at) => Err(Diagnostic::error(
            Code::NOT_TEXT,
            range(at, at + 1),
            "the template holds a NUL character",
        )
        .with_hint("save the file as UTF-8 text")),
        None => Ok(()),
    }
}

macro_rules! syntax_kinds {
    ($($(#[$doc:meta])* $name:ident,)*) => {
        /// The kinds of token and node. A token costs an allocation, so they are coarse: inside a
        /// tag or the head of a block, whitespace belongs to a neighbouring token.
        #[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[repr(u16)]
        pub enum SyntaxKind { $($(#[$doc])* $name,)* }

        const KINDS: &[SyntaxKind] = &[$(SyntaxKind::$name,)*];
    };
}

syntax_kinds! {
    /// Text with its entities and interpolations.
    Text,
    /// The content of `<style>` or `<script>`.
    RawText,
    /// A stretch of the content of `<textarea>` or `<title>`, where entities count and tags do not.
    EscapableText,
    /// `<![CDATA[...]]>`.
    Cdata,
    /// `<!--...-->`.
    Comment,
    /// `<!DOCTYPE html>` or `<?xml ...?>`, which Angular ignores.
    Declaration,
    /// `<name`.
    TagOpen,
    /// An attribute's name, after any whitespace.
    AttributeName,
    /// `="value"`, with any whitespace around the `=`.
    AttributeValue,
    /// `// ...` or `/* ... */` in a start tag, after any whitespace.
    TagComment,
    /// `>`, after any whitespace.
    TagClose,
    /// `/>`, after any whitespace.
    TagSelfClose,
    /// The rest of a start tag that has no end.
    TagBroken,
    /// `</name>`.
    EndTag,
    /// `</name` without its `>`.
    EndTagBroken,
    /// The end tag after raw or escapable text.
    RawEndTag,
    /// `@name`, with any whitespace after it.
    BlockName,
    /// One parameter of a block.
    BlockParameter,
    /// `{`.
    BlockOpen,
    /// What stands for the body of a block that has none: `;` or nothing.
    BlockNoBody,
    /// What stands for a `{` that is missing. It has no text.
    BlockBroken,
    /// `}`.
    BlockClose,
    /// `@let` and whitespace.
    LetKeyword,
    /// The name that `@let` declares.
    LetName,
    /// The value that `@let` gives it.
    LetValue,
    /// `;`, or nothing if that is missing.
    LetEnd,
    /// The `{` of an ICU message.
    IcuOpen,
    /// The expression that it switches on.
    IcuSwitch,
    /// `plural` or `select`.
    IcuKind,
    /// Its `}`.
    IcuClose,
    /// What a case matches.
    CaseValue,
    /// The `{` of a case, with any whitespace after it.
    CaseOpen,
    /// The `}` of a case.
    CaseClose,
    /// Whitespace and separators between the parts of a block's head, a `@let` or an ICU message.
    Punctuation,
    /// Text that breaks the grammar.
    Error,
    /// The root node.
    Template,
    /// An element: the tokens of its start tag, its content, and its end tag if it has one.
    Element,
    /// A block: the tokens of its head, its content, and its `}`.
    Block,
    /// A `@let` declaration.
    Let,
    /// An ICU message.
    Icu,
    /// A case of an ICU message.
    IcuCase,
}

impl From<SyntaxKind> for rowan::SyntaxKind {
    #[inline]
    fn from(kind: SyntaxKind) -> Self {
        Self(kind as u16)
    }
}

impl From<rowan::SyntaxKind> for SyntaxKind {
    #[inline]
    fn from(raw: rowan::SyntaxKind) -> Self {
        KINDS.get(usize::from(raw.0)).copied().unwrap_or(Self::Error)
    }
}

/// Ties rowan's trees to [`SyntaxKind`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Html {}

impl rowan::Language for Html {
    type Kind = SyntaxKind;

    fn kind_from_raw(raw: rowan::SyntaxKind) -> SyntaxKind {
        raw.into()
    }

    fn kind_to_raw(kind: SyntaxKind) -> rowan::SyntaxKind {
        kind.into()
    }
}

/// A node of the lossless tree.
pub type SyntaxNode = rowan::SyntaxNode<Html>;

/// A token of the lossless tree.
pub type SyntaxToken = rowan::SyntaxToken<Html>;
