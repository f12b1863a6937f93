//! The messages of a template as the model holds them: what they say, before any is printed.

use std::sync::Arc;

use ngcast_diagnostics::{SmolStr, TextRange};
use ngcast_dom::{Dom, NodeId, NodeKind, WrittenText};
use rustc_hash::FxHashMap;

use crate::{
    IcuUse, Message, MessageId, Messages, Options, TagNames,
    digest::decimal_id,
    message::Mark,
    print::{Form, print},
    tree::{Part, Tree, Whitespace},
};

/// The messages of one template. They depend on no option, and [`Outlines::print`] gives them the
/// forms that output needs.
#[derive(Debug, Clone, Default)]
pub struct Outlines(pub(crate) Option<Arc<Found>>);

/// One message: its mark, its text and its placeholders.
#[derive(Debug)]
pub struct Outline {
    pub(crate) mark: Mark,
    pub(crate) shown: Tree,
    /// The content before the whitespace rules, if they changed it. Ids are computed from this.
    written: Option<Vec<Part>>,
    /// For an attribute, the placeholder of each `{{ }}`.
    pub(crate) interpolations: Vec<SmolStr>,
    /// The ICUs in it that are messages of their own, by their placeholders.
    pub(crate) icus: Vec<(SmolStr, MessageId)>,
}

/// The messages, and the nodes that they and their placeholders stand for.
#[derive(Debug, Default)]
pub(crate) struct Found {
    pub(crate) all: Vec<Outline>,
    pub(crate) elements: FxHashMap<NodeId, MessageId>,
    pub(crate) attributes: FxHashMap<(NodeId, usize), MessageId>,
    pub(crate) icus: FxHashMap<NodeId, IcuUse>,
    pub(crate) tags: FxHashMap<NodeId, TagNames>,
    pub(crate) interpolations: FxHashMap<NodeId, Vec<SmolStr>>,
}

impl Outlines {
    /// Finds the messages of a template. An `i18n` inside another is ignored.
    pub fn of(dom: &Dom) -> Self {
        if !dom.has_messages() {
            return Self(None);
        }
        let mut finder = Finder { dom, found: Found::default() };
        finder.nodes(dom.roots(), Place::Outside);
        Self(Some(Arc::new(finder.found)))
    }

    /// Every message, in document order.
    pub fn iter(&self) -> impl Iterator<Item = &Outline> {
        self.0.iter().flat_map(|found| &found.all)
    }

    /// Prints every message. `dom` is the one that they were found in.
    pub fn print(&self, dom: &Dom, options: Options<'_>) -> Messages {
        let Some(found) = &self.0 else { return Messages::default() };
        let all = found.all.iter().map(|it| Message::new(dom, options, it, &found.all)).collect();
        Messages { all, outlines: self.clone() }
    }
}

impl Outline {
    fn new(mark: Mark, shown: Tree) -> Self {
        Self { mark, shown, written: None, interpolations: Vec::new(), icus: Vec::new() }
    }

    /// The id after `@@`, or else one computed from the content and the meaning.
    pub fn id(&self) -> SmolStr {
        if self.mark.id.is_empty() { self.computed_id().into() } else { self.mark.id.clone() }
    }

    /// What stands before `|` in the mark.
    pub fn meaning(&self) -> &str {
        &self.mark.meaning
    }

    /// The rest of the mark, less the id.
    pub fn description(&self) -> &str {
        &self.mark.description
    }

    /// The content, with placeholders such as `{$INTERPOLATION}`.
    pub fn text(&self) -> String {
        print(&self.shown.parts, Form::Reference)
    }

    /// Where the content is written.
    pub fn range(&self) -> TextRange {
        self.shown.range
    }

    pub(crate) fn written(&self) -> &[Part] {
        self.written.as_ref().unwrap_or(&self.shown.parts)
    }

    pub(crate) fn computed_id(&self) -> String {
        decimal_id(&print(self.written(), Form::Digest), &self.mark.meaning)
    }
}

struct Finder<'a> {
    dom: &'a Dom,
    found: Found,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Place {
    Outside,
    /// In a message or under `ngNonBindable`, where only attributes start messages of their own.
    Inside,
}

impl Finder<'_> {
    fn nodes(&mut self, nodes: &[NodeId], place: Place) {
        for &id in nodes {
            match &self.dom[id].kind {
                NodeKind::Element(_) => self.element(id, place),
                NodeKind::Block(_) => self.nodes(self.dom.children(id), place),
                NodeKind::Icu(_) if place == Place::Outside => _ = self.icu(id, None),
                _ => {}
            }
        }
    }

    fn element(&mut self, id: NodeId, mut place: Place) {
        self.attributes(id);
        if place == Place::Outside
            && let Some(mark) = self.dom.attribute(id, "i18n")
        {
            place = Place::Inside;
            if self.has_content(id) {
                self.content(id, Mark::parse(&mark.value.text));
            }
        }
        if self.dom.attribute(id, "ngNonBindable").is_some() {
            place = Place::Inside;
        }
        self.nodes(self.dom.children(id), place);
    }

    fn has_content(&self, element: NodeId) -> bool {
        let mut children = self.dom.children(element).iter();
        children.any(|&child| !matches!(self.dom[child].kind, NodeKind::Comment | NodeKind::Let(_)))
    }

    fn content(&mut self, element: NodeId, mark: Mark) {
        let dom = self.dom;
        let mut shown = Tree::of_element(dom, element, Whitespace::Shown);
        self.found.tags.extend(std::mem::take(&mut shown.tags));
        self.found.interpolations.extend(std::mem::take(&mut shown.interpolations));
        let icus = std::mem::take(&mut shown.icus);
        let is_one_icu = matches!(shown.parts[..], [Part::Icu(_)]);

        let is_changed = |text: &WrittenText| {
            text.node.is_none() || text.pieces.iter().any(|it| it.written != it.collapsed)
        };
        let mut outline = Outline::new(mark, shown);
        if dom.written_texts(dom[element].range).iter().any(is_changed) {
            outline.written = Some(Tree::of_element(dom, element, Whitespace::Written).parts);
        }
        let message = self.add(outline);
        self.found.elements.insert(element, message);
        if is_one_icu {
            self.found.icus.insert(dom.children(element)[0], IcuUse { message, placeholder: None });
        }
        for (id, placeholder) in icus {
            let inner = self.icu(id, Some(placeholder.clone()));
            self.found.all[message.0].icus.push((placeholder, inner));
        }
    }

    fn attributes(&mut self, id: NodeId) {
        let attributes = self.dom.attributes(id);
        let marks: FxHashMap<&str, &str> = attributes
            .iter()
            .filter_map(|it| Some((it.name.strip_prefix("i18n-")?, it.value.text.as_str())))
            .collect();
        if marks.is_empty() {
            return;
        }
        for (place, attribute) in attributes.iter().enumerate() {
            if let Some(mark) = marks.get(&*attribute.full_name())
                && !attribute.value.text.is_empty()
            {
                let mut tree = Tree::of_attribute(self.dom, id, attribute);
                let interpolations = tree.interpolations.pop().map(|it| it.1).unwrap_or_default();
                let outline = Outline { interpolations, ..Outline::new(Mark::parse(mark), tree) };
                let message = self.add(outline);
                self.found.attributes.insert((id, place), message);
            }
        }
    }

    fn icu(&mut self, id: NodeId, placeholder: Option<SmolStr>) -> MessageId {
        let message = self.add(Outline::new(Mark::default(), Tree::of_icu(self.dom, id)));
        self.found.icus.insert(id, IcuUse { message, placeholder });
        message
    }

    fn add(&mut self, outline: Outline) -> MessageId {
        self.found.all.push(outline);
        MessageId(self.found.all.len() - 1)
    }
}
