//! Placeholder names. Within a message, equal things share a name and different ones are numbered.

use std::{borrow::Cow, collections::BTreeMap};

use ngcast_diagnostics::SmolStr;
use ngcast_dom::{Attribute, Block, Element};
use rustc_hash::FxHashMap;

use crate::TagNames;

/// A name as `$localize` and ICU messages print it: `START_TAG_MY_ICON`.
pub fn public_name(name: &str) -> Cow<'_, str> {
    let is_kept =
        |letter: char| letter.is_ascii_uppercase() || letter.is_ascii_digit() || letter == '_';
    if name.bytes().all(|byte| is_kept(byte.into())) {
        return Cow::Borrowed(name);
    }
    let mut public = String::with_capacity(name.len());
    for letter in name.to_uppercase().chars() {
        if is_kept(letter) {
            public.push(letter)
        } else {
            public.extend(std::iter::repeat_n('_', letter.len_utf16()))
        }
    }
    Cow::Owned(public)
}

/// A name as `goog.getMsg` takes it: `startTagMyIcon`, `interpolation_1`.
pub fn closure_name(name: &str) -> String {
    let public = public_name(name);
    let Some((stem, last)) = public.rsplit_once('_') else { return name.to_lowercase() };
    let is_number = !last.is_empty() && last.bytes().all(|byte| byte.is_ascii_digit());
    let mut camel = String::with_capacity(public.len());
    let mut starts_word = false;
    for byte in if is_number { stem } else { &public }.bytes() {
        if byte != b'_' {
            camel.push(if starts_word { byte } else { byte.to_ascii_lowercase() }.into());
        }
        starts_word = byte == b'_';
    }
    if is_number {
        camel.extend(["_", last]);
    }
    camel
}

/// The names given so far in one message.
#[derive(Default)]
pub(crate) struct Registry {
    /// By base name and content.
    given: FxHashMap<(SmolStr, SmolStr), SmolStr>,
    counts: FxHashMap<SmolStr, usize>,
}

impl Registry {
    pub(crate) fn element(&mut self, element: &Element, attributes: &[Attribute]) -> TagNames {
        let tag = element.full_name();
        let base = tag_base(tag.to_uppercase());
        let sorted: BTreeMap<_, _> =
            attributes.iter().map(|it| (it.full_name(), it.value.text.as_str())).collect();
        let written = sorted.iter().flat_map(|(name, value)| [" ", name, "=", value]);
        let content = std::iter::once(&*tag).chain(written).collect();
        if element.is_void {
            return TagNames { start: self.shared(&[&base], content), close: None };
        }
        TagNames {
            start: self.shared(&["START_", &base], content),
            close: Some(self.shared(&["CLOSE_", &base], tag.into())),
        }
    }

    pub(crate) fn block(&mut self, block: &Block) -> TagNames {
        let mut parameters: Vec<_> =
            block.parameters.iter().map(|parameter| parameter.text.as_str()).collect();
        parameters.sort_unstable();
        let base = public_name(&block.name);
        let start = self.shared(&["START_BLOCK_", &base], parameters.join("; ").into());
        TagNames { start, close: Some(self.shared(&["CLOSE_BLOCK_", &base], SmolStr::default())) }
    }

    pub(crate) fn interpolation(&mut self, expression: &SmolStr) -> SmolStr {
        let chosen = chosen_name(expression).map(str::to_uppercase);
        self.shared(&[chosen.as_deref().unwrap_or("INTERPOLATION")], expression.clone())
    }

    pub(crate) fn icu(&mut self, source: &str) -> SmolStr {
        self.shared(&["ICU"], source.into())
    }

    pub(crate) fn switch_value(&mut self, kind: &str) -> SmolStr {
        numbered(&mut self.counts, &SmolStr::from_iter(["VAR_", &kind.to_uppercase()]))
    }

    fn shared(&mut self, base: &[&str], content: SmolStr) -> SmolStr {
        let entry = self.given.entry((base.iter().copied().collect(), content));
        entry.or_insert_with_key(|(base, _)| numbered(&mut self.counts, base)).clone()
    }
}

fn numbered(counts: &mut FxHashMap<SmolStr, usize>, base: &SmolStr) -> SmolStr {
    match *counts.entry(base.clone()).and_modify(|count| *count += 1).or_default() {
        0 => base.clone(),
        count => format!("{base}_{count}").into(),
    }
}

/// The name in `{{ user // i18n(ph="NAME") }}`: the last quoted text before the last `)`.
fn chosen_name(expression: &str) -> Option<&str> {
    let text = &expression[..expression.rfind(')')?];
    let last_pair = |quote| {
        let close = text.rfind(quote)?;
        Some((text[..close].rfind(quote)?, close))
    };
    let (open, close) = last_pair('"').max(last_pair('\''))?;
    ["//", "i18n", "(", "ph", "="]
        .iter()
        .try_fold(&text[..open], |rest, word| Some(rest.split_once(word)?.1))?;
    Some(&text[open + 1..close]).filter(|name| !name.is_empty())
}

fn tag_base(upper_case_tag: String) -> Cow<'static, str> {
    Cow::Borrowed(match upper_case_tag.as_str() {
        "A" => "LINK",
        "B" => "BOLD_TEXT",
        "BR" => "LINE_BREAK",
        "EM" => "EMPHASISED_TEXT",
        "H1" | "H2" | "H3" | "H4" | "H5" | "H6" => {
            return format!("HEADING_LEVEL{}", &upper_case_tag[1..]).into();
        }
        "HR" => "HORIZONTAL_RULE",
        "I" => "ITALIC_TEXT",
        "LI" => "LIST_ITEM",
        "LINK" => "MEDIA_LINK",
        "OL" => "ORDERED_LIST",
        "P" => "PARAGRAPH",
        "Q" => "QUOTATION",
        "S" => "STRIKETHROUGH_TEXT",
        "SMALL" => "SMALL_TEXT",
        // Angular's spelling, which message ids depend on.
        "SUB" => "SUBSTRIPT",
        "SUP" => "SUPERSCRIPT",
        "TBODY" => "TABLE_BODY",
        "TD" => "TABLE_CELL",
        "TFOOT" => "TABLE_FOOTER",
        "TH" => "TABLE_HEADER_CELL",
        "THEAD" => "TABLE_HEADER",
        "TR" => "TABLE_ROW",
        "TT" => "MONOSPACED_TEXT",
        "U" => "UNDERLINED_TEXT",
        "UL" => "UNORDERED_LIST",
        other => return format!("TAG_{other}").into(),
    })
}
