//! The values of enums' members, by TypeScript's rules.
//!
//! Those are narrower than what an [`Evaluator`] follows: literals, arithmetic, other members, and
//! `const` variables with no type written. A call, an assertion or an object makes a member
//! computed.

use std::ptr;

use ngcast_diagnostics::TextSize;
use oxc_syntax::operator::{BinaryOperator, UnaryOperator};
use rustc_hash::FxHashMap;

use crate::{
    evaluate::{Evaluator, Value, operators},
    namespace::merged::{Block, Part, Parts, Search},
    syntax::{Enum, Expression, ExpressionKind, Module, Operator, Variable},
};

/// Constants that are made of one another more deeply than this are left to be computed.
const MAX_NESTED_CONSTANTS: usize = 1024;

/// A number or a string, or `None` for what is only known when the program runs.
type Constant<'p> = Option<Value<'p>>;

/// Works out members for one file, and remembers them.
pub struct Constants<'p> {
    evaluator: Evaluator<'p>,
    /// While an enum is being worked out, it has its earlier members here.
    members: FxHashMap<*const Enum, FxHashMap<&'p str, Constant<'p>>>,
    variables: FxHashMap<*const Variable, Constant<'p>>,
    depth: usize,
}

/// Where an expression is written. In an enum, the names of its members come first.
#[derive(Clone, Copy)]
struct Site<'s, 'p> {
    module: &'p Module,
    owner: &'s [Part<'p>],
}

impl<'p> Constants<'p> {
    /// For the names in the file of `evaluator`.
    pub fn new(evaluator: Evaluator<'p>) -> Self {
        Self { evaluator, members: FxHashMap::default(), variables: FxHashMap::default(), depth: 0 }
    }

    /// The value of the dotted name `path` at the offset `at`, if it is a member of a `const enum`.
    pub fn const_member(&mut self, path: &[&str], at: TextSize) -> Constant<'p> {
        let (owner, value) = self.find_member(self.evaluator.module, path, at)?;
        if owner.is_const { value } else { None }
    }

    /// Whether `path` is a member of any enum.
    pub fn is_member(&mut self, path: &[&str], at: TextSize) -> bool {
        self.find_member(self.evaluator.module, path, at).is_some()
    }

    /// The values of some members of the enum `name` that is declared at `at`.
    pub fn declared_members<'n>(
        &mut self,
        name: &str,
        at: TextSize,
        members: impl Iterator<Item = &'n str>,
    ) -> Vec<Constant<'p>> {
        let parts = self.evaluator.nearest_parts(&[name], at);
        members.map(|member| self.member_of(&parts, member)?.1).collect()
    }

    fn find_member(
        &mut self,
        module: &'p Module,
        path: &[&str],
        at: TextSize,
    ) -> Option<(&'p Enum, Constant<'p>)> {
        let (name, outer) = path.split_last()?;
        Search::widening(self.evaluator.namespace, self.evaluator.globals, |search| {
            self.member_of(&search.path(module, outer, at), name)
        })
    }

    fn member_of(&mut self, parts: &[Part<'p>], name: &str) -> Option<(&'p Enum, Constant<'p>)> {
        for part in parts {
            if let Part::Enum(module, it) = *part {
                self.work_out(Site { module, owner: parts }, it);
                if let Some(value) = self.members[&ptr::from_ref(it)].get(name) {
                    return Some((it, value.clone()));
                }
            }
        }
        None
    }

    fn work_out(&mut self, site: Site<'_, 'p>, it: &'p Enum) {
        let key = ptr::from_ref(it);
        if self.members.contains_key(&key) {
            return;
        }
        self.members.insert(key, FxHashMap::default());
        let mut next = None;
        for (name, initializer) in &it.members {
            let value = match initializer {
                Some(initializer) => self.nested(site, initializer),
                None if it.is_opaque => None,
                None => next.map(Value::Number),
            };
            next = if let Some(Value::Number(number)) = value { Some(number + 1.0) } else { None };
            self.members.entry(key).or_default().insert(name, value);
        }
    }

    fn nested(&mut self, site: Site<'_, 'p>, expression: &'p Expression) -> Constant<'p> {
        if self.depth >= MAX_NESTED_CONSTANTS {
            return None;
        }
        self.depth += 1;
        let value = self.value(site, expression);
        self.depth -= 1;
        value
    }

    fn value(&mut self, site: Site<'_, 'p>, expression: &'p Expression) -> Constant<'p> {
        match &expression.kind {
            ExpressionKind::Number(number) => Some(Value::Number(*number)),
            ExpressionKind::String(text) => Some(Value::String(text.clone())),
            ExpressionKind::Parenthesized(inner) => self.nested(site, inner),
            ExpressionKind::Unary(operator, operand) if *operator != UnaryOperator::LogicalNot => {
                let operand @ Value::Number(_) = self.nested(site, operand)? else { return None };
                operators::unary(*operator, &operand)
            }
            ExpressionKind::Binary(Operator::Binary(operator), operands) => {
                let (left, right) =
                    (self.value(site, &operands[0])?, self.nested(site, &operands[1])?);
                let are_numbers = matches!((&left, &right), (Value::Number(_), Value::Number(_)));
                let is_arithmetic = operator.is_arithmetic() || operator.is_bitwise();
                if *operator != BinaryOperator::Addition && !(are_numbers && is_arithmetic) {
                    return None;
                }
                operators::binary(*operator, &left, &right)
            }
            ExpressionKind::Template(texts, parts) => {
                let mut whole = texts[0].to_string();
                for (part, text) in parts.iter().zip(&texts[1..]) {
                    whole.extend([self.nested(site, part)?.to_text()?.as_str(), text]);
                }
                Some(Value::String(whole.into()))
            }
            _ => self.named(site, &dotted_name(expression)?, expression.range.start()),
        }
    }

    fn named(&mut self, site: Site<'_, 'p>, path: &[&str], at: TextSize) -> Constant<'p> {
        let member = match path {
            [name] => self.member_of(site.owner, name),
            _ => self.find_member(site.module, path, at),
        };
        if let Some((_, value)) = member {
            return value;
        }
        if let [name @ ("Infinity" | "NaN")] = path
            && site.module.declaration(name, at).is_none()
        {
            return name.parse().ok().map(Value::Number);
        }
        let (module, variable) =
            Search::widening(self.evaluator.namespace, self.evaluator.globals, |search| {
                search.path(site.module, path, at).iter().find_map(|part| match *part {
                    Part::Variable(module, variable) => Some((module, variable)),
                    _ => None,
                })
            })?;
        let key = ptr::from_ref(variable);
        if let Some(known) = self.variables.get(&key) {
            return known.clone();
        }
        // In a cycle, the variable finds itself unknown.
        self.variables.insert(key, None);
        let Variable::Value(initializer, _) = variable else { return None };
        if module.constants.binary_search(&initializer.range.start()).is_err() {
            return None;
        }
        let value = self.nested(Site { module, owner: &[] }, initializer);
        self.variables.insert(key, value.clone());
        value
    }
}

/// The names in `a.b.c` or `a.b['c']`.
fn dotted_name(expression: &Expression) -> Option<Vec<&str>> {
    let (object, name) = match &expression.kind {
        ExpressionKind::Name(name) => return Some(vec![name]),
        ExpressionKind::Member(object, name) => (&**object, name),
        ExpressionKind::Index(parts) => (&parts[0], parts[1].as_string()?),
        _ => return None,
    };
    let mut path = dotted_name(object)?;
    path.push(name);
    Some(path)
}

impl<'p> Evaluator<'p> {
    /// The declarations of `path`, from the narrowest circle of files that has any.
    fn nearest_parts(self, path: &[&str], at: TextSize) -> Parts<'p> {
        self.first_parts(|search| search.path(self.module, path, at))
    }

    fn first_parts(self, find: impl Fn(&Search<'p>) -> Parts<'p>) -> Parts<'p> {
        let found = |search: &Search<'p>| Some(find(search)).filter(|parts| !parts.is_empty());
        Search::widening(self.namespace, self.globals, found).unwrap_or_default()
    }

    /// Whether `name`, written at `at`, is known to have no value when the program runs.
    pub fn is_erased(self, name: &str, at: TextSize, keeps_const_enums: bool) -> bool {
        are_erased(&self.nearest_parts(&[name], at), keeps_const_enums)
    }

    /// The same, for what this file exports as `name`.
    pub fn is_export_erased(self, name: &str, keeps_const_enums: bool) -> bool {
        let file = [Part::Block(Block::file(self.module))];
        are_erased(&self.first_parts(|search| search.members(&file, name)), keeps_const_enums)
    }

    /// Whether `name`, written at `at`, is a `const enum`.
    pub fn is_const_enum(self, name: &str, at: TextSize) -> bool {
        let parts = self.nearest_parts(&[name], at);
        parts.iter().any(|part| matches!(part, Part::Enum(_, it) if it.is_const))
    }
}

fn are_erased(parts: &[Part], keeps_const_enums: bool) -> bool {
    // No object comes of a declaration file's `const enum`, whatever this project's options say.
    let is_erased = |part: &Part| match *part {
        Part::Type => true,
        Part::Enum(module, it) => it.is_const && (module.is_ambient || !keeps_const_enums),
        Part::Block(block) => {
            !block.scope().instantiation.is_emitted(keeps_const_enums && !block.module.is_ambient)
        }
        Part::Variable(..) | Part::Value => false,
    };
    !parts.is_empty() && parts.iter().all(is_erased)
}
