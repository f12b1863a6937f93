//! What varies between dialects, Angular versions and projects.

use std::borrow::Cow;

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
    /// Turn CRLF into LF in an ICU's switch value, as in all other text: Angular's `i18nNormalizeLineEndingsInICUs`.
    pub normalize_icu_line_endings: bool,
    /// The words that open a block after `@`.
    pub blocks: BlockTable,
}

impl ParseOptions {
    /// The 2015 dialect: names are lower-cased, whitespace is kept, and `@` and single braces are text.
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
        Self {
            classic: false,
            preserve_whitespace: false,
            icus: true,
            let_declarations: true,
            tag_comments: true,
            normalize_icu_line_endings: false,
            blocks: BlockTable::angular(),
        }
    }
}

/// The block names that the lexer knows. With none, `@` and `}` are text.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct BlockTable {
    names: Cow<'static, [SmolStr]>,
}

static ANGULAR_BLOCKS: [SmolStr; 13] = [
    SmolStr::new_static("if"),
    SmolStr::new_static("else"),
    SmolStr::new_static("for"),
    SmolStr::new_static("switch"),
    SmolStr::new_static("case"),
    SmolStr::new_static("default"),
    SmolStr::new_static("empty"),
    SmolStr::new_static("defer"),
    SmolStr::new_static("placeholder"),
    SmolStr::new_static("loading"),
    SmolStr::new_static("boundary"),
    SmolStr::new_static("error"),
    SmolStr::new_static("content"),
];

impl BlockTable {
    /// No blocks, as before Angular 17.
    pub fn empty() -> Self {
        Self { names: Cow::Borrowed(&[]) }
    }

    /// The blocks of today's Angular.
    pub fn angular() -> Self {
        Self { names: Cow::Borrowed(&ANGULAR_BLOCKS) }
    }

    /// Adds a name, given without `@`.
    pub fn insert(&mut self, name: &str) {
        self.names.to_mut().push(name.into());
    }

    /// The names.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.names.iter().map(SmolStr::as_str)
    }

    /// Whether there are no names.
    pub fn is_empty(&self) -> bool {
        self.names.is_empty()
    }
}

impl<'a> FromIterator<&'a str> for BlockTable {
    fn from_iter<I: IntoIterator<Item = &'a str>>(names: I) -> Self {
        Self { names: names.into_iter().map(SmolStr::from).collect() }
    }
}
