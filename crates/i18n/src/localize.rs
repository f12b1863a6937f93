//! A message as the template literal after `$localize`.

use std::borrow::Cow;

use ngcast_diagnostics::SmolStr;
use rustc_hash::FxHashMap;

use crate::{
    message::Mark,
    print::{Form, print},
    public_name,
    tree::Part,
};

const LEGACY_ID_SEPARATOR: &str = "\u{241F}";

/// The template literal `` `part${value}part` ``.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Localize {
    /// The raw parts, escaped and ready to stand between backticks, each with its `:...:` block.
    pub parts: Vec<String>,
    /// The placeholder between each two parts.
    pub placeholders: Vec<SmolStr>,
}

impl Localize {
    pub(crate) fn new(
        mark: &Mark,
        legacy_ids: Option<[String; 2]>,
        content: &[Part],
        icu_ids: &FxHashMap<&str, String>,
    ) -> Self {
        let mut plain = Self { parts: vec![String::new()], placeholders: Vec::new() };
        plain.flatten(content);
        let blocks = plain.placeholders.iter().map(|name| match icu_ids.get(name.as_str()) {
            Some(id) => format!("{}@@{id}", public_name(name)).into(),
            None => public_name(name),
        });
        let blocks = std::iter::once(Cow::from(head_block(mark, legacy_ids))).chain(blocks);
        Self {
            parts: blocks.zip(&plain.parts).map(|(block, text)| raw_part(&block, text)).collect(),
            ..plain
        }
    }

    fn flatten(&mut self, parts: &[Part]) {
        for part in parts {
            match part {
                Part::Text(text) => self.push_text(text),
                Part::Icu(_) => self.push_text(&print(std::slice::from_ref(part), Form::Icu)),
                Part::Group(parts) => self.flatten(parts),
                Part::Interpolation { name, .. } | Part::IcuPlaceholder(name, _) => {
                    self.push_placeholder(name)
                }
                Part::Element(names, children) | Part::Block(names, children) => {
                    self.push_placeholder(&names.start);
                    if let Some(close) = &names.close {
                        self.flatten(children);
                        self.push_placeholder(close);
                    }
                }
            }
        }
    }

    fn push_text(&mut self, text: &str) {
        self.parts[self.placeholders.len()].push_str(text);
    }

    fn push_placeholder(&mut self, name: &SmolStr) {
        self.placeholders.push(name.clone());
        self.parts.push(String::new());
    }
}

fn head_block(mark: &Mark, legacy_ids: Option<[String; 2]>) -> String {
    let mut block = String::new();
    if !mark.meaning.is_empty() {
        block.extend([&mark.meaning, "|"]);
    }
    block.push_str(&mark.description);
    if !mark.id.is_empty() {
        block.extend(["@@", &mark.id]);
    }
    block.extend(legacy_ids.iter().flatten().flat_map(|id| [LEGACY_ID_SEPARATOR, id]));
    block
}

fn raw_part(block: &str, text: &str) -> String {
    let is_plain = |text: &str| {
        !text.bytes().fold(false, |found, byte| found | matches!(byte, b'\\' | b'`' | b'$'))
    };
    if !block.is_empty() && !block.contains(':') && is_plain(block) && is_plain(text) {
        return [":", block, ":", text].concat();
    }
    let text = text.replace('\\', r"\\");
    let raw = match block {
        "" if text.starts_with(':') => format!("\\{text}"),
        "" => text,
        _ => format!(":{}:{text}", block.replace('\\', r"\\").replace(':', r"\:")),
    };
    raw.replace('`', r"\`").replace("${", r"$\{")
}
