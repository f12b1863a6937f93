//! What varies between dialects, Angular versions and projects.

use ngcast_capabilities::Capabilities;
use ngcast_diagnostics::SmolStr;

/// How to read a template. The default is today's Angular.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct ParseOptions {
    /// Read as a browser does: names are lower-cased, and `ngNonBindable` means nothing.
    pub classic: bool,
    /// Keep blank text and runs of whitespace: Angular's `preserveWhitespaces`.
    pub preserve_whitespace: bool,
    /// Whether a single `{` opens an ICU message.
    pub icus: bool,
    /// Whether `@let` opens a declaration.
    pub let_declarations: bool,
    /// Whether `//` and `/* */` are comments in a start tag, as they are since Angular 22.
    pub tag_comments: bool,
    /// Turn CRLF into LF in an ICU's switch value, as in all other text: Angular's
    /// `i18nNormalizeLineEndingsInICUs`.
    pub normalize_icu_line_endings: bool,
    /// The words that open a block after `@`.
    pub blocks: BlockTable,
}

impl ParseOptions {
    /// Today's markup, as far as a version of Angular has it.
    pub fn angular(capabilities: Capabilities) -> Self {
        Self {
            classic: false,
            preserve_whitespace: false,
            icus: true,
            let_declarations: capabilities.let_syntax(),
            tag_comments: capabilities.comments_in_tags(),
            normalize_icu_line_endings: false,
            blocks: BlockTable { built_in: capabilities.block_names(), added: Vec::new() },
        }
    }

    /// The 2015 dialect: names are lower-cased, whitespace is kept, and `@` and single braces are
    /// text.
    pub fn classic() -> Self {
        Self {
            classic: true,
            preserve_whitespace: true,
            icus: false,
            let_declarations: false,
            tag_comments: false,
            normalize_icu_line_endings: false,
            blocks: BlockTable::empty(),
        }
    }
}

impl Default for ParseOptions {
    fn default() -> Self {
        Self::angular(Capabilities::LATEST)
    }
}

/// The block names that the lexer knows. With none, `@` and `}` are text.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct BlockTable {
    built_in: &'static [&'static str],
    added: Vec<SmolStr>,
}

impl BlockTable {
    /// No blocks, as before Angular 17.
    pub fn empty() -> Self {
        Self { built_in: &[], added: Vec::new() }
    }

    /// Adds a name, given without `@`.
    pub fn insert(&mut self, name: &str) {
        self.added.push(name.into());
    }

    /// The names.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.built_in.iter().copied().chain(self.added.iter().map(SmolStr::as_str))
    }

    /// Whether there are no names.
    pub fn is_empty(&self) -> bool {
        self.built_in.is_empty() && self.added.is_empty()
    }

    /// The blocks of today's Angular.
    pub fn angular() -> Self {
        ParseOptions::default().blocks
    }
}

impl<'a> FromIterator<&'a str> for BlockTable {
    fn from_iter<I: IntoIterator<Item = &'a str>>(names: I) -> Self {
        Self { added: names.into_iter().map(SmolStr::from).collect(), ..Self::empty() }
    }
}
