//! The steps by which a change detector computes its bindings.

use std::fmt::Write;

use ngcast_binding_syntax::{AssignOp, BinaryOp, Expr, ExprId, UnaryOp, UpdateOp};

use crate::{Ids, Template, VariableId};

/// One step of a change detector: an operation on the results of earlier records.
///
/// Records run in order, each keeping its result, but for those that a jump passes over. There is
/// one for each node of an expression, operands first; parentheses, `!` and `$any()` have none.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct ProtoRecord {
    /// What it does.
    pub op: Operation,
    /// The places of the records that it reads, all before its own.
    pub operands: Ids<u32>,
    /// The node that it computes, which has its names, constants and range. A report or an input's
    /// pipe has none.
    pub expr: Option<ExprId>,
}

/// What a [`ProtoRecord`] does. The brackets list its operands.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Operation {
    /// A literal or a regular expression; `undefined` for an empty expression.
    Const,
    /// The static attribute that sets the input of the memento at this place.
    Attribute(u32),
    /// The component.
    This,
    /// A member of the component.
    Member,
    /// A variable of this view or of one around it.
    Variable(VariableId),
    /// `$event`.
    Event,
    /// The parameter at a place of an arrow function around this record.
    Parameter(ExprId, u32),
    /// `[receiver]`: a property.
    Property,
    /// `[receiver]`: a property that is about to be called, with the receiver as `this`.
    Method,
    /// `[receiver, key]`.
    Keyed,
    /// `[callee, arguments...]`.
    Call,
    /// `[operand]`.
    Unary(UnaryOp),
    /// `[left, right]`. For `&&`, `||` and `??`, a jump has passed over `right` if `left` is the
    /// result.
    Binary(BinaryOp),
    /// `[condition, then, otherwise]`, of which jumps have passed over one branch.
    Conditional,
    /// `[target, value]`: writes to the place that `target` reads.
    Assign(AssignOp),
    /// `[target]`: steps the place that `target` reads; the flag is set for a prefix.
    Update(UpdateOp, bool),
    /// `[items...]`.
    Array,
    /// `[values...]`.
    Object,
    /// `[operand]`: marks it as spread into the array, object or call that reads this record.
    Spread,
    /// `[substitutions...]`: a template literal.
    Concatenate,
    /// `[tag, substitutions...]`.
    TaggedTemplate,
    /// An arrow function. Its body has [records of its own](Template::records_of).
    Arrow,
    /// `[input, arguments...]`.
    Pipe,
    /// `[input]`: of the pipes that the input of the memento at the first place declares, the one
    /// at the second.
    InputPipe(u32, u32),
    /// `[substitutions...]`.
    Interpolate,
    /// `[statements...]`: the result is the last one's.
    Chain,
    /// `[tested...]`: if the test holds, goes on at a later record.
    Jump(Test, u32),
    /// `[receiver]`: `?.`. If the receiver is null or undefined, the record at this place, which
    /// ends the chain, becomes undefined (null if the flag is set), and the next to run is the one
    /// after it.
    SkipChain(u32, bool),
    /// Tells the memento at this place. The operands are its value; the conditions of `@if`, up to
    /// the first true one; the value of `@switch` and its cases, up to the first equal one; the
    /// items of `@for`; the `when`s of `@defer`; or the parts of an ICU.
    Report(u32),
}

/// When a jump is taken.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Test {
    /// Whatever the values.
    Always,
    /// The operand is true as a condition.
    Truthy,
    /// It is not.
    Falsy,
    /// It is neither null nor undefined.
    Present,
    /// The two operands are `===`.
    Equal,
}

impl ProtoRecord {
    /// One line for people, such as `property name #0`, where `#0` is the record at that place.
    pub fn describe(&self, template: &Template) -> String {
        let name = self.name(template).unwrap_or_default();
        let written = || self.expr.map(|expr| template.exprs.print(expr)).unwrap_or_default();
        let mut line = match self.op {
            Operation::Const => format!("const {}", written()),
            Operation::Attribute(_) => "attribute".into(),
            Operation::This => "this".into(),
            Operation::Member => format!("member {name}"),
            Operation::Variable(_) => format!("variable {name}"),
            Operation::Event => "$event".into(),
            Operation::Parameter(..) => format!("parameter {name}"),
            Operation::Property => format!("property {name}"),
            Operation::Method => format!("method {name}"),
            Operation::Keyed => "keyed".into(),
            Operation::Call => "call".into(),
            Operation::Unary(op) => op.as_str().into(),
            Operation::Binary(op) => op.as_str().into(),
            Operation::Conditional => "?:".into(),
            Operation::Assign(op) => op.as_str().into(),
            Operation::Update(op, _) => op.as_str().into(),
            Operation::Array => "array".into(),
            Operation::Object => "object".into(),
            Operation::Spread => "spread".into(),
            Operation::Concatenate => "concatenate".into(),
            Operation::TaggedTemplate => "tagged template".into(),
            Operation::Arrow => format!("arrow {}", written()),
            Operation::Pipe => format!("pipe {name}"),
            Operation::InputPipe(_, pipe) => format!("input's pipe {pipe}"),
            Operation::Interpolate => "interpolate".into(),
            Operation::Chain => "chain".into(),
            Operation::Jump(Test::Always, to) => format!("go to #{to}"),
            Operation::Jump(test, to) => {
                format!("go to #{to} if {}", format!("{test:?}").to_lowercase())
            }
            Operation::SkipChain(last, _) => format!("skip past #{last} if nullish"),
            Operation::Report(memento) => format!("report to memento {memento}"),
        };
        for operand in &self.operands {
            let _ = write!(line, " #{operand}");
        }
        line
    }

    /// The name that it reads, or of its pipe.
    #[inline]
    pub fn name<'a>(&self, template: &'a Template) -> Option<&'a str> {
        match &template[self.expr?] {
            Expr::Name(name) | Expr::Member { name, .. } | Expr::Pipe { name, .. } => Some(name),
            _ => None,
        }
    }
}
