//! The operators, each with its spelling and the token that stands for it.

macro_rules! operators {
    ($(#[$doc:meta])* $name:ident { $($variant:ident = $text:literal,)* }) => {
        $(#[$doc])*
        #[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
        pub enum $name {
            $(#[doc = concat!("`", $text, "`")] $variant,)*
        }

        impl $name {
            /// Its spelling, which is also JavaScript's.
            pub fn as_str(self) -> &'static str {
                match self {
                    $(Self::$variant => $text,)*
                }
            }
        }
    };
}

operators! {
    /// An operator before its one operand.
    UnaryOp {
        Plus = "+",
        Minus = "-",
        Not = "!",
        Typeof = "typeof",
        Void = "void",
    }
}

operators! {
    /// An operator between two operands.
    BinaryOp {
        Or = "||",
        And = "&&",
        Nullish = "??",
        Equal = "==",
        NotEqual = "!=",
        StrictEqual = "===",
        StrictNotEqual = "!==",
        Less = "<",
        Greater = ">",
        LessEqual = "<=",
        GreaterEqual = ">=",
        In = "in",
        Instanceof = "instanceof",
        Add = "+",
        Subtract = "-",
        Multiply = "*",
        Divide = "/",
        Remainder = "%",
        Power = "**",
    }
}

operators! {
    /// An operator that writes its right side to its left.
    AssignOp {
        Assign = "=",
        Add = "+=",
        Subtract = "-=",
        Multiply = "*=",
        Divide = "/=",
        Remainder = "%=",
        Power = "**=",
        And = "&&=",
        Or = "||=",
        Nullish = "??=",
    }
}

operators! {
    /// An operator that steps its operand by one.
    UpdateOp {
        Increment = "++",
        Decrement = "--",
    }
}

impl BinaryOp {
    /// How tightly it binds in a template, from 1 for `||` up. Unlike in JavaScript, `??` binds
    /// tighter than `&&`.
    pub fn precedence(self) -> u8 {
        match self {
            Self::Or => 1,
            Self::And => 2,
            Self::Nullish => 3,
            Self::Equal | Self::NotEqual | Self::StrictEqual | Self::StrictNotEqual => 4,
            Self::Less
            | Self::Greater
            | Self::LessEqual
            | Self::GreaterEqual
            | Self::In
            | Self::Instanceof => 5,
            Self::Add | Self::Subtract => 6,
            Self::Multiply | Self::Divide | Self::Remainder => 7,
            Self::Power => 8,
        }
    }
}

impl AssignOp {
    /// The operator that combines the old value with the new; none for `=`.
    pub fn binary(self) -> Option<BinaryOp> {
        Some(match self {
            Self::Assign => return None,
            Self::Add => BinaryOp::Add,
            Self::Subtract => BinaryOp::Subtract,
            Self::Multiply => BinaryOp::Multiply,
            Self::Divide => BinaryOp::Divide,
            Self::Remainder => BinaryOp::Remainder,
            Self::Power => BinaryOp::Power,
            Self::And => BinaryOp::And,
            Self::Or => BinaryOp::Or,
            Self::Nullish => BinaryOp::Nullish,
        })
    }
}
