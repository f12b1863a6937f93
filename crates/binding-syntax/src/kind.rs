//! The kinds of token and node. The attributes are the lexer's rules.

use logos::Logos;

use crate::{AssignOp, BinaryOp, UnaryOp, UpdateOp};

macro_rules! kinds {
    ($($(#[$rule:meta])* $kind:ident,)*) => {
        /// The kind of a token or node in the syntax tree.
        #[derive(Logos, Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[logos(skip r"[\x00-\x20\u{a0}]+")]
        #[expect(missing_docs, reason = "a token is shown by its rule and a node by its type in `ast`")]
        pub enum SyntaxKind {
            $($(#[$rule])* $kind,)*
        }

        impl SyntaxKind {
            const ALL: &[Self] = &[$(Self::$kind,)*];
        }
    };
}

kinds! {
    #[regex("[a-zA-Z_$][a-zA-Z0-9_$]*")] Ident,
    #[token("null")] Null,
    #[token("undefined")] Undefined,
    #[token("true")] True,
    #[token("false")] False,
    #[token("var")] Var,
    #[token("let")] Let,
    #[token("as")] As,
    #[token("if")] If,
    #[token("else")] Else,
    #[token("this")] This,
    #[token("typeof")] Typeof,
    #[token("void")] Void,
    #[token("in")] In,
    #[token("instanceof")] Instanceof,

    // Angular lets a number run on over further dots and exponents, and reads the part that makes
    // sense.
    #[regex(r"\.?[0-9]+(_[0-9]+)*(\.([0-9]+(_[0-9]+)*)?|[eE][+-]?[0-9]+(_[0-9]+)*)*")] Number,
    #[regex(r#"["']"#)] String,
    #[token("`")] TemplateWhole,
    TemplateHead,
    TemplateMiddle,
    TemplateTail,
    Regex,

    #[token("(")] OpenParen,
    #[token(")")] CloseParen,
    #[token("[")] OpenBracket,
    #[token("]")] CloseBracket,
    #[token("{")] OpenBrace,
    #[token("}")] CloseBrace,
    #[token(",")] Comma,
    #[token(":")] Colon,
    #[token(";")] Semicolon,
    #[token(".")] Dot,
    #[token("#")] Hash,

    #[token("?")] Question,
    #[token("|")] Bar,
    #[token("!")] Bang,
    #[token("=")] Eq,
    #[token("||")] BarBar,
    #[token("&&")] AmpAmp,
    #[token("==")] EqEq,
    #[token("!=")] BangEq,
    #[token("<")] Lt,
    #[token(">")] Gt,
    #[token("<=")] LtEq,
    #[token(">=")] GtEq,
    #[token("+")] Plus,
    #[token("-")] Minus,
    #[token("*")] Star,
    #[token("/")] Slash,
    #[token("%")] Percent,
    #[token("?.")] QuestionDot,
    #[token("??")] QuestionQuestion,
    #[token("===")] EqEqEq,
    #[token("!==")] BangEqEq,
    #[token("**")] StarStar,
    #[token("++")] PlusPlus,
    #[token("--")] MinusMinus,
    #[token("+=")] PlusEq,
    #[token("-=")] MinusEq,
    #[token("*=")] StarEq,
    #[token("/=")] SlashEq,
    #[token("%=")] PercentEq,
    #[token("**=")] StarStarEq,
    #[token("&&=")] AmpAmpEq,
    #[token("||=")] BarBarEq,
    #[token("??=")] QuestionQuestionEq,
    #[token("=>")] FatArrow,
    #[token("...")] Ellipsis,

    #[regex(r"\.?[0-9]+(_[0-9]+)*(\.([0-9]+(_[0-9]+)*)?|[eE][+-]?[0-9]+(_[0-9]+)*)*(_|[eE][+-]?)")] BadNumber,
    Unterminated,
    NotClassic,
    Unknown,
    Skipped,
    Whitespace,
    Comment,
    End,

    Root,
    Error,
    LiteralExpr,
    NameExpr,
    ThisExpr,
    MemberExpr,
    KeyedExpr,
    CallExpr,
    NonNullExpr,
    ParenExpr,
    UnaryExpr,
    BinaryExpr,
    ConditionalExpr,
    AssignExpr,
    UpdateExpr,
    ArrayExpr,
    ObjectExpr,
    SpreadExpr,
    TemplateExpr,
    TaggedTemplateExpr,
    ArrowExpr,
    PipeExpr,
    ChainExpr,
    Property,
    Key,
    BindEntry,
    LetEntry,
    AliasEntry,
}

impl SyntaxKind {
    #[inline]
    pub(crate) fn from_raw(raw: rowan::SyntaxKind) -> Self {
        Self::ALL.get(usize::from(raw.0)).copied().unwrap_or(Self::Error)
    }

    #[inline]
    pub(crate) fn raw(self) -> rowan::SyntaxKind {
        rowan::SyntaxKind(self as u16)
    }

    /// Whether it is whitespace, a comment, or a token skipped after an error.
    pub fn is_trivia(self) -> bool {
        matches!(self, Self::Whitespace | Self::Comment | Self::Skipped)
    }

    /// An identifier or keyword: what may name a member, a pipe or a key.
    pub(crate) fn is_word(self) -> bool {
        self <= Self::Instanceof
    }

    pub(crate) fn is_quoted(self) -> bool {
        matches!(self, Self::String | Self::TemplateWhole)
    }

    pub(crate) fn is_operator(self) -> bool {
        (Self::Question..=Self::Ellipsis).contains(&self)
    }

    pub(crate) fn is_modern_keyword(self) -> bool {
        (Self::Let..=Self::Instanceof).contains(&self)
    }

    pub(crate) fn is_modern_operator(self) -> bool {
        (Self::QuestionDot..=Self::Ellipsis).contains(&self)
    }

    pub(crate) fn unary_op(self) -> Option<UnaryOp> {
        Some(match self {
            Self::Plus => UnaryOp::Plus,
            Self::Minus => UnaryOp::Minus,
            Self::Bang => UnaryOp::Not,
            Self::Typeof => UnaryOp::Typeof,
            Self::Void => UnaryOp::Void,
            _ => return None,
        })
    }

    pub(crate) fn update_op(self) -> Option<UpdateOp> {
        match self {
            Self::PlusPlus => Some(UpdateOp::Increment),
            Self::MinusMinus => Some(UpdateOp::Decrement),
            _ => None,
        }
    }

    pub(crate) fn binary_op(self) -> Option<BinaryOp> {
        Some(match self {
            Self::BarBar => BinaryOp::Or,
            Self::AmpAmp => BinaryOp::And,
            Self::QuestionQuestion => BinaryOp::Nullish,
            Self::EqEq => BinaryOp::Equal,
            Self::BangEq => BinaryOp::NotEqual,
            Self::EqEqEq => BinaryOp::StrictEqual,
            Self::BangEqEq => BinaryOp::StrictNotEqual,
            Self::Lt => BinaryOp::Less,
            Self::Gt => BinaryOp::Greater,
            Self::LtEq => BinaryOp::LessEqual,
            Self::GtEq => BinaryOp::GreaterEqual,
            Self::In => BinaryOp::In,
            Self::Instanceof => BinaryOp::Instanceof,
            Self::Plus => BinaryOp::Add,
            Self::Minus => BinaryOp::Subtract,
            Self::Star => BinaryOp::Multiply,
            Self::Slash => BinaryOp::Divide,
            Self::Percent => BinaryOp::Remainder,
            Self::StarStar => BinaryOp::Power,
            _ => return None,
        })
    }

    pub(crate) fn assign_op(self) -> Option<AssignOp> {
        Some(match self {
            Self::Eq => AssignOp::Assign,
            Self::PlusEq => AssignOp::Add,
            Self::MinusEq => AssignOp::Subtract,
            Self::StarEq => AssignOp::Multiply,
            Self::SlashEq => AssignOp::Divide,
            Self::PercentEq => AssignOp::Remainder,
            Self::StarStarEq => AssignOp::Power,
            Self::AmpAmpEq => AssignOp::And,
            Self::BarBarEq => AssignOp::Or,
            Self::QuestionQuestionEq => AssignOp::Nullish,
            _ => return None,
        })
    }
}
