//! The arena back to template syntax, evenly spaced. Parentheses are nodes, so none need adding.

use crate::{Expr, ExprId, Exprs, Literal, Property, PropertyKind, TemplatePart, UnaryOp};

impl Exprs {
    /// An expression in template syntax, which parses to the same tree again.
    pub fn print(&self, id: ExprId) -> String {
        let mut printer = Printer { exprs: self, out: String::new(), pending: Vec::new() };
        let mut stack = vec![Piece::Expr(id)];
        while let Some(piece) = stack.pop() {
            printer.print(piece);
            stack.extend(printer.pending.drain(..).rev());
        }
        printer.out
    }
}

#[derive(Clone, Copy)]
enum Piece<'a> {
    Text(&'a str),
    /// Text that stands inside the given quote.
    Escaped(&'a str, char),
    Number(f64),
    Expr(ExprId),
}

use Piece::{Escaped, Text};

struct Printer<'a> {
    exprs: &'a Exprs,
    out: String,
    /// The pieces of the node in hand, in order.
    pending: Vec<Piece<'a>>,
}

impl<'a> Printer<'a> {
    fn print(&mut self, piece: Piece<'a>) {
        match piece {
            Text(text) => self.out.push_str(text),
            Escaped(text, quote) => self.escape(text, quote),
            Piece::Number(value) if value.is_infinite() => self.out.push_str("1e999"),
            Piece::Number(value) => self.out.push_str(ryu_js::Buffer::new().format(value)),
            Piece::Expr(id) => self.expand(&self.exprs[id]),
        }
    }

    fn add<const N: usize>(&mut self, pieces: [Piece<'a>; N]) {
        self.pending.extend(pieces);
    }

    fn expand(&mut self, expr: &'a Expr) {
        let of = |id: &ExprId| Piece::Expr(*id);
        let question_dot = |safe: &bool| Text(if *safe { "?." } else { "" });
        match expr {
            Expr::Empty => {}
            Expr::Literal(literal) => self.literal(literal),
            Expr::Regex { body, flags } => {
                self.add([Text("/"), Text(body), Text("/"), Text(flags)])
            }
            Expr::Name(name) => self.add([Text(name)]),
            Expr::This => self.add([Text("this")]),
            Expr::Member { receiver, name, safe, .. } => {
                let after_number =
                    matches!(self.exprs[*receiver], Expr::Literal(Literal::Number(_)));
                self.add([
                    of(receiver),
                    Text(if *safe {
                        "?."
                    } else if after_number {
                        " ."
                    } else {
                        "."
                    }),
                    Text(name),
                ]);
            }
            Expr::Keyed { receiver, key, safe } => {
                self.add([of(receiver), question_dot(safe), Text("["), of(key), Text("]")])
            }
            Expr::Call { callee, args, safe, .. } => {
                self.add([of(callee), question_dot(safe)]);
                self.list("(", args, ", ", ")");
            }
            Expr::NonNull(operand) => self.add([of(operand), Text("!")]),
            Expr::Parenthesized(inner) => self.add([Text("("), of(inner), Text(")")]),
            Expr::Unary { op, operand } => {
                self.add([Text(op.as_str()), self.gap_after(*op, *operand), of(operand)])
            }
            Expr::Binary { op, left, right } => {
                self.add([of(left), Text(" "), Text(op.as_str()), Text(" "), of(right)])
            }
            Expr::Assign { op, target, value } => {
                self.add([of(target), Text(" "), Text(op.as_str()), Text(" "), of(value)])
            }
            Expr::Conditional { condition, then, otherwise } => {
                self.add([of(condition), Text(" ? "), of(then), Text(" : "), of(otherwise)]);
            }
            Expr::Update { op, prefix: true, target } => self.add([Text(op.as_str()), of(target)]),
            Expr::Update { op, prefix: false, target } => self.add([of(target), Text(op.as_str())]),
            Expr::Array(items) => self.list("[", items, ", ", "]"),
            Expr::Object(properties) => self.object(properties),
            Expr::Spread(operand) => self.add([Text("..."), of(operand)]),
            Expr::TemplateLiteral { parts, expressions } => self.template(parts, expressions),
            Expr::TaggedTemplate { tag, template } => self.add([of(tag), of(template)]),
            Expr::Arrow { params, body } => {
                self.add([Text("(")]);
                self.pending.extend(
                    params.iter().flat_map(|param| [Text(", "), Text(&param.name)]).skip(1),
                );
                self.add([Text(") => "), of(body)]);
            }
            Expr::Pipe { input, name, args, .. } => {
                self.add([of(input), Text(" | "), Text(name)]);
                self.pending.extend(args.iter().flat_map(|arg| [Text(":"), of(arg)]));
            }
            Expr::Chain(statements) => self.list("", statements, "; ", ""),
            Expr::Interpolation { strings, expressions } => {
                let each = strings.iter().zip(expressions);
                self.pending.extend(
                    each.flat_map(|(text, id)| [Text(text), Text("{{ "), of(id), Text(" }}")]),
                );
                self.pending.extend(strings.last().map(|text| Text(text)));
            }
        }
    }

    /// Keeps `typeof a` and `- -a` apart.
    fn gap_after(&self, op: UnaryOp, operand: ExprId) -> Piece<'a> {
        let prefixed =
            matches!(self.exprs[operand], Expr::Unary { .. } | Expr::Update { prefix: true, .. });
        Text(match op {
            UnaryOp::Typeof | UnaryOp::Void => " ",
            UnaryOp::Plus | UnaryOp::Minus if prefixed => " ",
            _ => "",
        })
    }

    fn literal(&mut self, literal: &'a Literal) {
        match literal {
            Literal::Null => self.add([Text("null")]),
            Literal::Undefined => self.add([Text("undefined")]),
            Literal::Bool(value) => self.add([Text(if *value { "true" } else { "false" })]),
            Literal::Number(value) => self.add([Piece::Number(*value)]),
            Literal::String(text) => self.add([Text("'"), Escaped(text, '\''), Text("'")]),
        }
    }

    fn list(&mut self, open: &'a str, items: &[ExprId], separator: &'a str, close: &'a str) {
        self.add([Text(open)]);
        self.pending
            .extend(items.iter().flat_map(|&item| [Text(separator), Piece::Expr(item)]).skip(1));
        self.add([Text(close)]);
    }

    /// The inner spaces keep two closing braces from ending an interpolation.
    fn object(&mut self, properties: &'a [Property]) {
        for (index, Property { kind, key, value, .. }) in properties.iter().enumerate() {
            self.add([Text(if index == 0 { "{ " } else { ", " })]);
            match kind {
                PropertyKind::Plain => self.add([Text(key), Text(": ")]),
                PropertyKind::Quoted => self.add([Text("'"), Escaped(key, '\''), Text("': ")]),
                PropertyKind::Shorthand | PropertyKind::Spread => {}
            }
            self.add([Piece::Expr(*value)]);
        }
        self.add([Text(if properties.is_empty() { "{}" } else { " }" })]);
    }

    fn template(&mut self, parts: &'a [TemplatePart], expressions: &[ExprId]) {
        self.add([Text("`")]);
        for (index, part) in parts.iter().enumerate() {
            self.add([Escaped(&part.text, '`')]);
            if let Some(&id) = expressions.get(index) {
                self.add([Text("${"), Piece::Expr(id), Text("}")]);
            }
        }
        self.add([Text("`")]);
    }

    fn escape(&mut self, text: &str, quote: char) {
        for (at, letter) in text.char_indices() {
            match letter {
                '\n' => self.out.push_str("\\n"),
                '\r' => self.out.push_str("\\r"),
                '\0' => self.out.push_str("\\u0000"),
                _ if letter == quote
                    || letter == '\\'
                    || quote == '`' && text[at..].starts_with("${") =>
                {
                    self.out.extend(['\\', letter]);
                }
                _ => self.out.push(letter),
            }
        }
    }
}
