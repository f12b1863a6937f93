//! Walks a template for its marks and ICUs.

use ngcast_dom::{Attribute, Dom, NodeId, NodeKind, WrittenText};
use rustc_hash::FxHashMap;

use crate::{
    IcuUse, Message, MessageId, Messages, Options,
    digest::decimal_id,
    message::Mark,
    print::{Form, print},
    tree::{Part, Tree, Whitespace},
};

pub(crate) fn collect(dom: &Dom, options: Options<'_>) -> Messages {
    let mut collector = Collector { dom, options, messages: Messages::default() };
    if dom.has_messages() {
        collector.nodes(dom.roots(), Place::Outside);
    }
    collector.messages
}

struct Collector<'a> {
    dom: &'a Dom,
    options: Options<'a>,
    messages: Messages,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Place {
    Outside,
    /// In a message or under `ngNonBindable`, where only attributes start messages of their own.
    Inside,
}

impl Collector<'_> {
    fn nodes(&mut self, nodes: &[NodeId], place: Place) {
        for &id in nodes {
            match &self.dom[id].kind {
                NodeKind::Element(_) => self.element(id, place),
                NodeKind::Block(_) => self.nodes(self.dom.children(id), place),
                NodeKind::Icu(_) if place == Place::Outside => {
                    let message = self.add_icu(&Tree::of_icu(self.dom, id));
                    self.messages.icus.insert(id, IcuUse { message, placeholder: None });
                }
                _ => {}
            }
        }
    }

    fn element(&mut self, id: NodeId, place: Place) {
        self.attributes(id);
        let mark = self.dom.attribute(id, "i18n").filter(|_| place == Place::Outside);
        if let Some(mark) = mark.filter(|_| self.has_content(id)) {
            self.content(id, Mark::parse(&mark.value.text));
        }
        let encloses = mark.is_some() || self.dom.attribute(id, "ngNonBindable").is_some();
        self.nodes(self.dom.children(id), if encloses { Place::Inside } else { place });
    }

    fn has_content(&self, element: NodeId) -> bool {
        let mut children = self.dom.children(element).iter();
        children.any(|&child| !matches!(self.dom[child].kind, NodeKind::Comment | NodeKind::Let(_)))
    }

    fn content(&mut self, element: NodeId, mark: Mark<'_>) {
        let is_changed = |text: &WrittenText| {
            text.node.is_none() || text.pieces.iter().any(|it| it.written != it.collapsed)
        };
        let differs = Message::needs_digest(self.options, mark)
            && self.dom.written_texts(self.dom[element].range).iter().any(is_changed);
        let written = differs.then(|| Tree::of_element(self.dom, element, Whitespace::Written));
        let mut shown = Tree::of_element(self.dom, element, Whitespace::Shown);
        let icus: Vec<_> =
            shown.icus.drain(..).map(|(id, name)| (id, name, Tree::of_icu(self.dom, id))).collect();
        // Angular names an ICU's message by its id unless the message has legacy ids, which it gives only to direct ones.
        for (_, name, icu) in &icus {
            if !(self.options.legacy_ids && shown.direct_icus.contains(name)) {
                shown
                    .icu_ids
                    .insert(name.clone(), decimal_id(&print(&icu.parts, Form::Reference), ""));
            }
        }
        let message = self.add(Message::new(
            self.dom,
            self.options,
            mark,
            &written.as_ref().unwrap_or(&shown).parts,
            &shown,
        ));
        self.messages.elements.insert(element, message);
        if let [Part::Icu(_)] = shown.parts[..] {
            self.messages
                .icus
                .insert(self.dom.children(element)[0], IcuUse { message, placeholder: None });
        }
        for (id, name, icu) in icus {
            let message = self.add_icu(&icu);
            self.messages.icus.insert(id, IcuUse { message, placeholder: Some(name) });
        }
        self.messages.tags.extend(shown.tags);
        self.messages.interpolations.extend(shown.interpolations);
    }

    fn attributes(&mut self, id: NodeId) {
        let marks = self
            .dom
            .attributes(id)
            .iter()
            .filter_map(|it| Some((it.name.strip_prefix("i18n-")?, it)));
        let marks: FxHashMap<_, _> =
            marks.map(|(name, mark)| (name, Mark::parse(&mark.value.text))).collect();
        if marks.is_empty() {
            return;
        }
        for (place, attribute) in self.dom.attributes(id).iter().enumerate() {
            if let Some(&mark) =
                marks.get(&*attribute.full_name()).filter(|_| !attribute.value.text.is_empty())
            {
                let message = self.attribute(id, attribute, mark);
                self.messages.attributes.insert((id, place), message);
            }
        }
    }

    fn attribute(&mut self, element: NodeId, attribute: &Attribute, mark: Mark<'_>) -> MessageId {
        let mut tree = Tree::of_attribute(self.dom, element, attribute);
        let mut message = Message::new(self.dom, self.options, mark, &tree.parts, &tree);
        message.interpolations =
            tree.interpolations.pop().map(|(_, names)| names).unwrap_or_default();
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
