//! What the text of a `$localize` literal says.

use ngcast_i18n::decimal_id;
use serde::Serialize;

/// The message `` $localize`:meaning|description@@id␟legacy id:Hello ${user}:name@@id:!` ``.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Message {
    /// The id after `@@`, or else one computed from the text and the meaning.
    pub id: String,
    /// Whether the id was written after `@@`.
    pub has_custom_id: bool,
    /// The ids under which older translation files hold it.
    pub legacy_ids: Vec<String>,
    /// What tells it from another message with the same text.
    pub meaning: String,
    /// A note for the translator.
    pub description: String,
    /// The text around the placeholders: one more than there are of those.
    pub parts: Vec<String>,
    /// One for each `${}`.
    pub placeholders: Vec<Placeholder>,
}

/// What a translator sees in place of a `${}`.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Placeholder {
    /// As written after the `${}`, or else `PH`, `PH_1` and so on.
    pub name: String,
    /// The id of the message that is its value, as an ICU message is.
    pub message_id: Option<String>,
}

/// One part of a template literal, with its escapes resolved and as written.
#[derive(Clone, Copy)]
pub(crate) struct Part<'a> {
    pub(crate) cooked: &'a str,
    pub(crate) raw: &'a str,
}

impl Message {
    /// `None` if a `:` opens a block that nothing closes.
    pub(crate) fn parse(parts: &[Part<'_>]) -> Option<Self> {
        let mut message = Self::default();
        for (index, part) in parts.iter().enumerate() {
            let (block, text) = split_block(*part)?;
            message.parts.push(text.to_owned());
            if index == 0 {
                message.read_notes(block.unwrap_or_default());
            } else {
                message.placeholders.push(Placeholder::new(block, index - 1));
            }
        }
        if !message.has_custom_id {
            message.id = decimal_id(&message.text(), &message.meaning);
        }
        message.legacy_ids.retain(|legacy| *legacy != message.id);
        Some(message)
    }

    /// Reads `meaning|description@@id␟legacy id`. Like Angular, it drops what follows a second
    /// `|` or `@@`.
    fn read_notes(&mut self, block: &str) {
        let mut ids = block.split('␟');
        let mut notes_and_id = ids.next().unwrap_or_default().split("@@");
        let mut notes = notes_and_id.next().unwrap_or_default().split('|');
        let first = notes.next().unwrap_or_default();
        let (meaning, description) = notes.next().map_or(("", first), |second| (first, second));
        self.meaning = meaning.to_owned();
        self.description = description.to_owned();
        self.id = notes_and_id.next().unwrap_or_default().to_owned();
        self.has_custom_id = !self.id.is_empty();
        self.legacy_ids = ids.map(str::to_owned).collect();
    }

    /// The whole text, with each placeholder as `{$name}`.
    pub fn text(&self) -> String {
        let mut text = String::new();
        for (index, part) in self.parts.iter().enumerate() {
            text.push_str(part);
            if let Some(placeholder) = self.placeholders.get(index) {
                text.extend(["{$", &placeholder.name, "}"]);
            }
        }
        text
    }
}

impl Placeholder {
    fn new(block: Option<&str>, index: usize) -> Self {
        let Some(block) = block else {
            let name = if index == 0 { "PH".to_owned() } else { format!("PH_{index}") };
            return Self { name, message_id: None };
        };
        let mut name_and_id = block.split("@@").map(str::to_owned);
        Self { name: name_and_id.next().unwrap_or_default(), message_id: name_and_id.next() }
    }
}

/// Splits `:a\:b:text` into `a:b` and `text`. Only the raw text shows which colons are escaped.
fn split_block(Part { cooked, raw }: Part<'_>) -> Option<(Option<&str>, &str)> {
    let (Some(raw), Some(rest)) = (raw.strip_prefix(':'), cooked.strip_prefix(':')) else {
        return Some((None, cooked));
    };
    let mut escaped_colons = 0;
    let mut bytes = raw.bytes();
    loop {
        match bytes.next()? {
            b':' => break,
            b'\\' => escaped_colons += usize::from(bytes.next()? == b':'),
            _ => {}
        }
    }
    let (end, _) = rest.match_indices(':').nth(escaped_colons)?;
    Some((Some(&rest[..end]), &rest[end + 1..]))
}
