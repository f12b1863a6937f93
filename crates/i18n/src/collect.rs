//! Walks a template for its marks and ICUs.

use ngcast_diagnostics::{Code, Diagnostic, Diagnostics};
use ngcast_dom::{Attribute, Dom, Element, NodeId, NodeKind, WrittenText};
use ngcast_schema::is_trusted_types_sink;
use rustc_hash::FxHashMap;

use crate::{
    IcuUse, Message, MessageId, Messages, Options,
    digest::decimal_id,
    message::Mark,
    print::{Form, print},
    tree::{Part, Tree, Whitespace},
};

pub(crate) fn collect(dom: &Dom, options: Options<'_>, diagnostics: &mut Diagnostics) -> Messages {
    let mut collector = Collector { dom, options, diagnostics, messages: Messages::default() };
    if dom.has_messages() {
        collector.nodes(dom.roots(), Place::Outside);
    }
    collector.messages
}

struct Collector<'a> {
    dom: &'a Dom,
    options: Options<'a>,
    diagnostics: &'a mut Diagnostics,
    messages: Messages,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Place {
    Outside,
    InMessage,
    /// Under `ngNonBindable`, where only attributes are translated.
    NonBindable,
}

impl Collector<'_> {
    fn nodes(&mut self, nodes: &[NodeId], place: Place) {
        for &id in nodes {
            match &self.dom[id].kind {
                NodeKind::Element(element) => self.element(id, element, place),
                NodeKind::Block(_) => self.nodes(self.dom.children(id), place),
                NodeKind::Icu(_) if place == Place::Outside => {
                    let message = self.add_icu(&Tree::of_icu(self.dom, id));
                    self.messages.icus.insert(id, IcuUse { message, placeholder: None });
                }
                _ => {}
            }
        }
    }

    fn element(&mut self, id: NodeId, element: &Element, mut place: Place) {
        self.attributes(id, element);
        match (self.dom.attribute(id, "i18n"), place) {
            (Some(mark), Place::Outside) => {
                self.content(id, Mark::parse(&mark.value.text));
                place = Place::InMessage;
            }
            (Some(_), Place::InMessage) if self.has_content(id) => self.diagnostics.push(
                Diagnostic::error(Code::SYNTAX, element.start_tag, "an `i18n` element stands inside another")
                    .with_hint("remove this `i18n`: the outer message already covers the element"),
            ),
            _ => {}
        }
        if self.dom.attribute(id, "ngNonBindable").is_some() {
            place = Place::NonBindable;
        }
        self.nodes(self.dom.children(id), place);
    }

    fn has_content(&self, element: NodeId) -> bool {
        let mut children = self.dom.children(element).iter();
        children.any(|&child| !matches!(self.dom[child].kind, NodeKind::Comment | NodeKind::Let(_)))
    }

    fn content(&mut self, element: NodeId, mark: Mark<'_>) {
        if !self.has_content(element) {
            return;
        }
        let is_changed =
            |text: &WrittenText| text.node.is_none() || text.pieces.iter().any(|it| it.written != it.collapsed);
        let differs = Message::needs_digest(self.options, mark)
            && self.dom.written_texts(self.dom[element].range).iter().any(is_changed);
        let written = differs.then(|| Tree::of_element(self.dom, element, Whitespace::Written));
        let mut shown = Tree::of_element(self.dom, element, Whitespace::Shown);
        let icus: Vec<_> = shown.icus.drain(..).map(|(id, name)| (id, name, Tree::of_icu(self.dom, id))).collect();
        // Angular names an ICU's message by its id unless the message has legacy ids, which it gives only to direct ones.
        for (_, name, icu) in &icus {
            if !(self.options.legacy_ids && shown.direct_icus.contains(name)) {
                shown.icu_ids.insert(name.clone(), decimal_id(&print(&icu.parts, Form::Reference), ""));
            }
        }
        let message =
            self.add(Message::new(self.dom, self.options, mark, &written.as_ref().unwrap_or(&shown).parts, &shown));
        self.messages.elements.insert(element, message);
        if let [Part::Icu(_)] = shown.parts[..] {
            self.messages.icus.insert(self.dom.children(element)[0], IcuUse { message, placeholder: None });
        }
        for (id, name, icu) in icus {
            let message = self.add_icu(&icu);
            self.messages.icus.insert(id, IcuUse { message, placeholder: Some(name) });
        }
        self.messages.tags.extend(shown.tags);
        self.messages.interpolations.extend(shown.interpolations);
    }

    fn attributes(&mut self, id: NodeId, element: &Element) {
        let mut marks = FxHashMap::default();
        for attribute in self.dom.attributes(id) {
            let Some(name) = attribute.name.strip_prefix("i18n-") else { continue };
            if is_trusted_types_sink(&element.full_name(), name) || may_be_event_handler(name) {
                let message = format!("`{name}` can run code, so it must not come from a translation");
                let error = Diagnostic::error(Code::SYNTAX, attribute.range, message);
                self.diagnostics.push(error.with_hint(format!("remove `{}`", attribute.name)));
            } else {
                marks.insert(name, Mark::parse(&attribute.value.text));
            }
        }
        if marks.is_empty() {
            return;
        }
        for (place, attribute) in self.dom.attributes(id).iter().enumerate() {
            if let Some(&mark) = marks.get(&*attribute.full_name()).filter(|_| !attribute.value.text.is_empty()) {
                let message = self.attribute(id, attribute, mark);
                self.messages.attributes.insert((id, place), message);
            }
        }
    }

    fn attribute(&mut self, element: NodeId, attribute: &Attribute, mark: Mark<'_>) -> MessageId {
        let mut tree = Tree::of_attribute(self.dom, element, attribute);
        let mut message = Message::new(self.dom, self.options, mark, &tree.parts, &tree);
        message.interpolations = tree.interpolations.pop().map(|(_, names)| names).unwrap_or_default();
        self.add(message)
    }

    fn add_icu(&mut self, icu: &Tree) -> MessageId {
        self.add(Message::new(self.dom, self.options, Mark::default(), &icu.parts, icu))
    }

    fn add(&mut self, message: Message) -> MessageId {
        self.messages.all.push(message);
        MessageId(self.messages.all.len() - 1)
    }
}

fn may_be_event_handler(name: &str) -> bool {
    let starts_with_on = name.get(..2).is_some_and(|start| start.eq_ignore_ascii_case("on"));
    starts_with_on && name.len() > 2 && !name.eq_ignore_ascii_case("only")
}
