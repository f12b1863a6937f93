//! Translated content: `i18n` elements, the views within them, and ICUs.

use std::mem;

use ngcast_binding_syntax::{Expr, ExprId};
use ngcast_diagnostics::TextRange;
use ngcast_i18n::{MessageId, TagNames};
use ngcast_proto_view::{DomId, Element, Icu, NodeId, ViewId, ViewKind};

use super::{Marker, Need, marker};
use crate::{
    draft::{Draft, Hole, Late},
    emitter::Emitter,
    view::View,
};

/// The part of a message that lies in the view being walked.
pub(crate) struct OpenMessage {
    translation: u32,
    /// Its index in `consts`.
    constant: u32,
    /// Which view of the message this is; none for the one that holds the `i18n` element.
    sub_template: Option<u32>,
    /// The slot of the template that `*x` implies, if this is its view.
    implied_slot: Option<u32>,
    slot: u32,
    /// Whether its content has no instructions, so that one instruction creates it.
    is_whole: bool,
    /// The instructions that give it its values, and their number.
    values: Draft,
    value_count: u32,
}

/// The values of a message that has ended. They are applied before the update block next needs
/// another slot.
pub(crate) struct PendingValues {
    message: OpenMessage,
    last_slot: u32,
    range: TextRange,
}

impl OpenMessage {
    /// The markers of a start and an end tag.
    fn tag_markers(&self, kind: &str, slot: u32) -> [String; 2] {
        [
            marker(kind, slot, self.sub_template),
            marker(&format!("/{kind}"), slot, self.sub_template),
        ]
    }
}

/// Which of an element's or a block's two placeholders.
#[derive(Clone, Copy)]
enum Side {
    Start,
    End,
}

impl<'t> Emitter<'t> {
    /// The message that an element's content is.
    pub(crate) fn content_message(&self, node: NodeId, element: &Element) -> Option<MessageId> {
        if element.i18n.is_none() || !element.is_bindable {
            return None;
        }
        self.translations.messages.element(self.template[node].dom?)
    }

    pub(crate) fn open_message(
        &mut self,
        message: MessageId,
        content: &[NodeId],
        range: TextRange,
    ) {
        let translation = self.translation(message, Need::Content, range);
        let constant =
            self.constant(|_, entry| _ = entry.hole(Hole::Late(Late::Message(translation))));
        self.translations.sub_templates = 0;
        self.open_part((translation, constant), None, content, range);
    }

    fn open_part(
        &mut self,
        (translation, constant): (u32, u32),
        sub_template: Option<u32>,
        content: &[NodeId],
        range: TextRange,
    ) {
        let (slot, values) = (self.view.allocate(1), self.draft());
        let is_whole = self.create_nothing(content, true);
        self.create(
            if is_whole { "i18n" } else { "i18nStart" },
            range,
            &[slot.into(), constant.into(), sub_template.into()],
        );
        self.view.message = Some(OpenMessage {
            translation,
            constant,
            sub_template,
            implied_slot: None,
            slot,
            is_whole,
            values,
            value_count: 0,
        });
    }

    pub(crate) fn close_message(&mut self, range: TextRange) {
        let Some(message) = self.view.message.take() else { return };
        if !message.is_whole {
            self.create("i18nEnd", range, &[]);
        }
        if message.value_count > 0 {
            self.view.pending_values =
                Some(PendingValues { message, last_slot: self.view.last_slot, range });
        } else {
            self.recycle(message.values);
        }
    }

    #[inline]
    pub(crate) fn apply_pending_values(&mut self) {
        if let Some(PendingValues { message, last_slot, range }) = self.view.pending_values.take() {
            self.advance(last_slot, range);
            let call = self.function.body.append(&message.values).call(
                &self.instructions,
                "i18nApply",
                range,
            );
            call.end_with(&self.instructions, &[message.slot.into()]);
            self.recycle(message.values);
        }
    }

    fn add_marker(&mut self, translation: u32, names: &'t TagNames, side: Side, text: String) {
        let placeholder = match side {
            Side::Start => Some(&names.start),
            Side::End => names.close.as_ref(),
        };
        let markers = &mut self.translations.list[translation as usize].markers;
        markers.extend(placeholder.map(|placeholder| Marker { placeholder, rank: 0, text }));
    }

    /// Marks where an element starts in the message that it is in, if it is in one.
    #[inline]
    pub(crate) fn mark_element_start(&mut self, node: NodeId) {
        if !self.translations.messages.is_empty() {
            self.mark_element(node, Side::Start);
        }
    }

    #[inline]
    pub(crate) fn mark_element_end(&mut self, node: NodeId) {
        if !self.translations.messages.is_empty() {
            self.mark_element(node, Side::End);
        }
    }

    fn mark_element(&mut self, node: NodeId, side: Side) {
        let Some(names) =
            self.template[node].dom.and_then(|dom| self.translations.messages.tag(dom))
        else {
            return;
        };
        let Some(message) = &self.view.message else {
            if let Side::Start = side {
                self.untranslatable(self.template[node].range);
            }
            return;
        };
        let [start, end] = message.tag_markers("#", self.layout.node_slots[node.index()]);
        let is_root = self.template[self.view.id].children.first() == Some(&node);
        // The placeholder of `<b *x>` stands for the implied template too: `�*3:1��#1:1�`.
        let [outer_start, outer_end] = match message.implied_slot {
            Some(slot) if is_root => message.tag_markers("*", slot),
            _ => Default::default(),
        };
        let text = match side {
            Side::Start if names.close.is_none() => {
                format!("{outer_start}{outer_end}{start}{end}{outer_start}{outer_end}")
            }
            Side::Start => outer_start + &start,
            Side::End => end + &outer_end,
        };
        self.add_marker(message.translation, names, side, text);
    }

    /// The placeholders of a view that is a sub-template of a message.
    fn view_names(&self, id: ViewId) -> Option<&'t TagNames> {
        let view = &self.template[id];
        let dom = match &view.kind {
            ViewKind::Fallback | ViewKind::Guarded | ViewKind::Caught { .. } => None,
            ViewKind::Case { labels } => labels.last().map(|label| label.dom),
            _ => view.dom,
        };
        self.translations.messages.tag(dom?)
    }

    /// Opens the message of the view that has just been entered: a part of the one in `outer`, or a
    /// template's own.
    pub(crate) fn enter_translated_view(&mut self, outer: &View) {
        let (id, messages) = (self.view.id, self.translations.messages);
        let view = &self.template[id];
        if messages.is_empty() {
            return;
        }
        if let (Some(names), Some(around)) = (self.view_names(id), &outer.message) {
            self.translations.sub_templates += 1;
            let sub_template = Some(self.translations.sub_templates);
            self.open_part(
                (around.translation, around.constant),
                sub_template,
                &view.children,
                view.range,
            );
            match (&view.kind, &mut self.view.message) {
                (ViewKind::Implied, Some(message)) => {
                    message.implied_slot = Some(self.layout.view_slots[id.index()])
                }
                _ => self.mark_view(names, outer, Side::Start),
            }
        } else if view.kind == ViewKind::Template
            && let Some(message) = view.dom.and_then(|dom| messages.element(dom))
        {
            self.open_message(message, &view.children, view.range);
        }
    }

    /// Closes that message, and applies the values that are left.
    pub(crate) fn leave_translated_view(&mut self, outer: &View) {
        let view = &self.template[self.view.id];
        if self.view.message.is_some() {
            if view.kind != ViewKind::Implied
                && let Some(names) = self.view_names(self.view.id)
            {
                self.mark_view(names, outer, Side::End);
            }
            self.close_message(view.range);
        }
        self.apply_pending_values();
    }

    fn mark_view(&mut self, names: &'t TagNames, outer: &View, side: Side) {
        let (Some(message), Some(around)) = (&self.view.message, &outer.message) else { return };
        let [start, end] = message.tag_markers("*", self.layout.view_slots[self.view.id.index()]);
        // In `<ng-template *x>`, the placeholder stands for both templates.
        let is_root =
            self.template[outer.id].children.first().copied() == self.template[self.view.id].anchor;
        let implied = match around.implied_slot {
            Some(slot) if is_root => Some(around.tag_markers("*", slot)),
            _ => None,
        };
        let texts = match side {
            Side::Start => [implied.map(|[start, _]| start), Some(start)],
            Side::End => [Some(end), implied.map(|[_, end]| end)],
        };
        for text in texts.into_iter().flatten() {
            self.add_marker(around.translation, names, side, text);
        }
    }

    /// Gives the open message the interpolations of one of its texts.
    pub(crate) fn translated_text(
        &mut self,
        dom: Option<DomId>,
        values: &[ExprId],
        range: TextRange,
    ) {
        let (messages, rank) = (self.translations.messages, self.view.rank);
        let placeholders = dom.map_or(&[][..], |dom| messages.interpolations(dom));
        if let Some((translation, texts)) = self.message_values(values, range) {
            let markers = placeholders.iter().zip(texts).map(|(placeholder, text)| Marker {
                placeholder,
                rank,
                text,
            });
            self.translations.list[translation as usize].markers.extend(markers);
        }
    }

    /// Writes values of the open message. Returns its translation and their markers.
    fn message_values(
        &mut self,
        values: &[ExprId],
        range: TextRange,
    ) -> Option<(u32, Vec<String>)> {
        let mut message = self.view.message.take()?;
        if !values.is_empty() {
            self.apply_pending_values();
        }
        mem::swap(&mut self.function.body, &mut message.values);
        values.iter().for_each(|&value| self.message_value(value, range));
        self.end_statement();
        mem::swap(&mut self.function.body, &mut message.values);
        let markers = (message.value_count..)
            .take(values.len())
            .map(|index| marker("", index, message.sub_template))
            .collect();
        message.value_count += values.len() as u32;
        Some((self.view.message.insert(message).translation, markers))
    }

    #[inline(never)]
    pub(crate) fn icu(&mut self, dom: Option<DomId>, icu: &Icu, range: TextRange) {
        let messages = self.translations.messages;
        let Some(used) = dom.and_then(|dom| messages.icu(dom)) else {
            return self.untranslatable(range);
        };
        let stands_alone = self.view.message.is_none();
        if stands_alone {
            self.open_message(used.message, &[], range);
        }
        let translation = self.translation(used.message, Need::InnerIcu, range);
        if let (Some(placeholder), Some(around), false) =
            (&used.placeholder, &self.view.message, stands_alone)
        {
            self.translations.list[around.translation as usize].icus.push((
                self.view.rank,
                placeholder,
                translation,
            ));
        }
        let expressions = self.icu_expressions(icu);
        for part in &messages[used.message].icu_parts {
            let within = |range: &TextRange| {
                let at = expressions
                    .partition_point(|&it| self.template.exprs.range(it).start() < range.start());
                expressions
                    .get(at)
                    .copied()
                    .filter(|&it| self.template.exprs.range(it).start() <= range.end())
            };
            let Some(values) = part.expressions.iter().map(within).collect::<Option<Vec<_>>>()
            else {
                return self.untranslatable(range);
            };
            let markers =
                self.message_values(&values, range).map(|(_, markers)| markers).unwrap_or_default();
            let pieces = part.strings.iter().zip(markers.iter().map(String::as_str).chain([""]));
            let text = pieces.flat_map(|(text, marker)| [text.as_str(), marker]).collect();
            self.translations.list[translation as usize].icu_values.push((&part.name, text));
        }
        if stands_alone {
            self.close_message(range);
        }
    }

    /// The switch values and interpolated expressions of an ICU, in the order of the source.
    fn icu_expressions(&self, icu: &Icu) -> Vec<ExprId> {
        let mut found = Vec::new();
        for part in &icu.parts {
            match &self.template[part.expr] {
                Expr::Interpolation { expressions, .. } => found.extend_from_slice(expressions),
                _ => found.push(part.expr),
            }
        }
        found
    }
}
