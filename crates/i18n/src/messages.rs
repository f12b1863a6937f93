//! The messages of one template, looked up by node.

use std::ops::Index;

use ngcast_diagnostics::{OffsetMap, SmolStr, TextRange};
use ngcast_dom::{Dom, NodeId};

use crate::{Message, Outlines, outline::Found};

/// The printed messages of one template.
#[derive(Debug, Clone, Default)]
pub struct Messages {
    pub(crate) all: Vec<Message>,
    pub(crate) outlines: Outlines,
}

impl Messages {
    /// Finds and prints the messages of a template. An `i18n` inside another is ignored.
    pub fn of(dom: &Dom, options: Options<'_>) -> Self {
        Outlines::of(dom).print(dom, options)
    }

    fn found(&self) -> Option<&Found> {
        self.outlines.0.as_deref()
    }

    /// Whether the template has no message.
    pub fn is_empty(&self) -> bool {
        self.all.is_empty()
    }

    /// Every message, in document order.
    pub fn iter(&self) -> impl Iterator<Item = &Message> {
        self.all.iter()
    }

    /// The message of an element marked `i18n`, unless its content is empty.
    pub fn element(&self, element: NodeId) -> Option<MessageId> {
        self.found()?.elements.get(&element).copied()
    }

    /// The message of the attribute at this place, if the element marks it with `i18n-name` and it
    /// is not empty.
    pub fn attribute(&self, element: NodeId, place: usize) -> Option<MessageId> {
        self.found()?.attributes.get(&(element, place)).copied()
    }

    /// The message of an ICU that is not inside another.
    pub fn icu(&self, icu: NodeId) -> Option<&IcuUse> {
        self.found()?.icus.get(&icu)
    }

    /// The placeholders of an element or block inside an `i18n` element. `@switch` has none; its
    /// cases do.
    pub fn tag(&self, node: NodeId) -> Option<&TagNames> {
        self.found()?.tags.get(&node)
    }

    /// The placeholder of each `{{ }}` of a text inside an `i18n` element.
    pub fn interpolations(&self, text: NodeId) -> &[SmolStr] {
        self.found().and_then(|found| found.interpolations.get(&text)).map_or(&[], Vec::as_slice)
    }
}

impl Index<MessageId> for Messages {
    type Output = Message;

    fn index(&self, id: MessageId) -> &Message {
        &self.all[id.0]
    }
}

/// The place of a message in its [`Messages`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct MessageId(pub(crate) usize);

/// The placeholders that stand for an element or block.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct TagNames {
    /// For its start.
    pub start: SmolStr,
    /// For its end, unless it is a void element.
    pub close: Option<SmolStr>,
}

/// How an ICU is translated.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct IcuUse {
    /// Its message. If the ICU is the only child of an `i18n` element, this is that element's
    /// message.
    pub message: MessageId,
    /// What stands for it in the enclosing message, if it is a part of one.
    pub placeholder: Option<SmolStr>,
}

/// How messages are made.
#[derive(Debug, Clone, Copy, Default)]
pub struct Options<'a> {
    /// Add the ids from before `$localize`: Angular's `enableI18nLegacyMessageIdFormat`.
    pub legacy_ids: bool,
    /// The string literal that the template was read from, if it was.
    pub host_text: Option<HostText<'a>>,
}

/// A template as its JavaScript or TypeScript file spells it. Where Angular quotes the source, in
/// `original_code` and in the tags of an ICU, it quotes this spelling, backslashes and all.
#[derive(Debug, Clone, Copy)]
pub struct HostText<'a> {
    /// The text that `map` leads into.
    pub text: &'a str,
    /// Leads from offsets in the template to offsets in `text`.
    pub map: &'a OffsetMap,
}

impl<'a> Options<'a> {
    pub(crate) fn quote(self, dom: &'a Dom, range: TextRange) -> &'a str {
        let spelled = self
            .host_text
            .and_then(|host| host.text.get(std::ops::Range::from(host.map.source_range(range))));
        spelled.unwrap_or(&dom.source()[range])
    }
}
