//! Placeholder names. Within a message, equal things share a name and different ones are numbered.

use std::{borrow::Cow, collections::BTreeMap};

use ngcast_diagnostics::SmolStr;
use ngcast_dom::{Attribute, Block, Element};
use rustc_hash::FxHashMap;

use crate::TagNames;

/// A name as `$localize` and ICU messages print it: `START_TAG_MY_ICON`.
pub fn public_name(name: &str) -> String {
    let mut public = String::with_capacity(name.len());
    for letter in name.chars().flat_map(char::to_uppercase) {
        match letter {
            'A'..='Z' | '0'..='9' => public.push(letter),
            _ => public.extend(std::iter::repeat_n('_', letter.len_utf16())),
        }
    }
    public
}

/// A name as `goog.getMsg` takes it: `startTagMyIcon`, `interpolation_1`.
pub fn closure_name(name: &str) -> String {
    let public = public_name(name);
    let Some((stem, last)) = public.rsplit_once('_') else { return name.to_lowercase() };
    let is_number = !last.is_empty() && last.bytes().all(|byte| byte.is_ascii_digit());
    let mut words = if is_number { stem } else { &public }.split('_');
    let mut camel = words.next().unwrap_or_default().to_ascii_lowercase();
    for (initial, rest) in words.filter_map(|word| word.split_at_checked(1)) {
        camel.extend([initial, &rest.to_ascii_lowercase()]);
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
    given: FxHashMap<(String, String), SmolStr>,
    counts: FxHashMap<String, usize>,
}

impl Registry {
    pub(crate) fn element(&mut self, element: &Element, attributes: &[Attribute]) -> TagNames {
        let tag = element.full_name();
        let base = tag_base(tag.to_uppercase());
        let sorted: BTreeMap<_, _> = attributes.iter().map(|it| (it.full_name(), it.value.text.as_str())).collect();
        let mut content = tag.to_string();
        content.extend(sorted.iter().flat_map(|(name, value)| [" ", name, "=", value]));
        if element.is_void {
            return TagNames { start: self.shared(base.into_owned(), content), close: None };
        }
        let start = self.shared(format!("START_{base}"), content);
        TagNames { start, close: Some(self.shared(format!("CLOSE_{base}"), tag.into_owned())) }
    }

    pub(crate) fn block(&mut self, block: &Block) -> TagNames {
        let mut parameters: Vec<_> = block.parameters.iter().map(|parameter| parameter.text.as_str()).collect();
        parameters.sort_unstable();
        let base = public_name(&block.name);
        let start = self.shared(format!("START_BLOCK_{base}"), parameters.join("; "));
        TagNames { start, close: Some(self.shared(format!("CLOSE_BLOCK_{base}"), String::new())) }
    }

    pub(crate) fn interpolation(&mut self, expression: &str) -> SmolStr {
        self.shared(chosen_name(expression).unwrap_or("INTERPOLATION").to_uppercase(), expression.into())
    }

    pub(crate) fn icu(&mut self, source: &str) -> SmolStr {
        self.shared("ICU".into(), source.into())
    }

    pub(crate) fn switch_value(&mut self, kind: &str) -> SmolStr {
        numbered(&mut self.counts, &format!("VAR_{}", kind.to_uppercase()))
    }

    fn shared(&mut self, base: String, content: String) -> SmolStr {
        self.given.entry((base, content)).or_insert_with_key(|(base, _)| numbered(&mut self.counts, base)).clone()
    }
}

fn numbered(counts: &mut FxHashMap<String, usize>, base: &str) -> SmolStr {
    match *counts.entry(base.into()).and_modify(|count| *count += 1).or_default() {
        0 => base.into(),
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
    ["//", "i18n", "(", "ph", "="].iter().try_fold(&text[..open], |rest, word| Some(rest.split_once(word)?.1))?;
    Some(&text[open + 1..close]).filter(|name| !name.is_empty())
}

fn tag_base(upper_case_tag: String) -> Cow<'static, str> {
    Cow::Borrowed(match upper_case_tag.as_str() {
        "A" => "LINK",
        "B" => "BOLD_TEXT",
        "BR" => "LINE_BREAK",
        "EM" => "EMPHASISED_TEXT",
        "H1" | "H2" | "H3" | "H4" | "H5" | "H6" => return format!("HEADING_LEVEL{}", &upper_case_tag[1..]).into(),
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
