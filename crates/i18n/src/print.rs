//! Prints a message's content as one string, in each of the forms that Angular uses.

use crate::{
    TagNames, closure_name, public_name,
    tree::{Icu, Part},
};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Form {
    /// What the decimal id is computed from.
    Digest,
    /// What the SHA-1 id is computed from: the same, with the switch values of ICUs.
    LegacyDigest,
    /// What the id of an ICU placeholder in `$localize` is computed from: `{$START_LINK}`.
    Reference,
    /// The text for `goog.getMsg`: `{$startLink}`.
    Closure,
    /// The inside of an ICU, for translators: `{START_LINK}`.
    Icu,
}

pub(crate) fn print(parts: &[Part], form: Form) -> String {
    let mut printer = Printer { out: String::new(), form };
    printer.list(parts, "");
    printer.out
}

struct Printer {
    out: String,
    form: Form,
}

impl Printer {
    fn list(&mut self, parts: &[Part], separator: &str) {
        for (index, part) in parts.iter().enumerate() {
            if index > 0 {
                self.out.push_str(separator);
            }
            if self.is_digest() { self.digest_part(part) } else { self.text_part(part) }
        }
    }

    fn is_digest(&self) -> bool {
        matches!(self.form, Form::Digest | Form::LegacyDigest)
    }

    fn digest_part(&mut self, part: &Part) {
        match part {
            Part::Text(text) => self.out.push_str(text),
            Part::Group(parts) => self.group(parts),
            Part::Interpolation { name, expression } if expression.is_empty() => {
                self.out.extend(["<ph name=\"", name, "\"/>"]);
            }
            Part::Interpolation { name, expression } => {
                self.out.extend(["<ph name=\"", name, "\">", expression, "</ph>"])
            }
            Part::Element(names, children) => self.digest_tag("tag", names, children),
            Part::Block(names, children) => self.digest_tag("block", names, children),
            Part::Icu(icu) => self.icu(icu),
            Part::IcuPlaceholder(name, icu) => {
                self.out.extend(["<ph icu name=\"", name, "\">"]);
                self.icu(icu);
                self.out.push_str("</ph>");
            }
        }
    }

    fn digest_tag(&mut self, kind: &str, names: &TagNames, children: &[Part]) {
        self.out.extend(["<ph ", kind, " name=\"", &names.start]);
        let Some(close) = &names.close else { return self.out.push_str("\"/>") };
        self.out.push_str("\">");
        self.list(children, ", ");
        self.out.extend(["</ph name=\"", close, "\">"]);
    }

    fn text_part(&mut self, part: &Part) {
        match part {
            Part::Text(text) => self.out.push_str(text),
            Part::Group(parts) => self.group(parts),
            Part::Interpolation { name, .. } | Part::IcuPlaceholder(name, _) => {
                self.placeholder(name)
            }
            Part::Element(names, children) | Part::Block(names, children) => {
                self.placeholder(&names.start);
                if names.close.is_some() || self.form == Form::Reference {
                    self.group(children);
                    self.placeholder(names.close.as_deref().unwrap_or_default());
                }
            }
            Part::Icu(icu) => {
                let outer = self.form;
                if outer == Form::Closure {
                    self.form = Form::Icu;
                }
                self.icu(icu);
                self.form = outer;
            }
        }
    }

    fn placeholder(&mut self, name: &str) {
        match self.form {
            Form::Closure => self.out.extend(["{$", &closure_name(name), "}"]),
            Form::Icu => self.out.extend(["{", &public_name(name), "}"]),
            _ => self.out.extend(["{$", name, "}"]),
        }
    }

    fn group(&mut self, parts: &[Part]) {
        let [open, separator, close] = if self.is_digest() { ["[", ", ", "]"] } else { [""; 3] };
        self.out.push_str(open);
        self.list(parts, separator);
        self.out.push_str(close);
    }

    fn icu(&mut self, icu: &Icu) {
        match self.form {
            Form::Digest => self.out.extend(["{", &icu.kind, ", "]),
            Form::LegacyDigest => self.out.extend(["{", &icu.switch_value, ", ", &icu.kind, ", "]),
            _ => self.out.extend(["{", &icu.switch_name, ", ", &icu.kind, ", "]),
        }
        for (index, (value, parts)) in icu.cases.iter().enumerate() {
            if index > 0 {
                self.out.push_str(if self.is_digest() { ", " } else { " " });
            }
            self.out.extend([value, " {"]);
            self.group(parts);
            self.out.push('}');
        }
        self.out.push('}');
    }
}
