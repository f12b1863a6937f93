//! Translated attributes.

use ngcast_binding_syntax::{Expr, ExprId};
use ngcast_diagnostics::TextRange;
use ngcast_proto_view::{I18nMark, NodeId, PropertyBinding};

use super::{Marker, Need, marker};
use crate::{
    draft::{Hole, Late},
    emitter::Emitter,
    expression::Precedence,
    update::{Sink, Update},
};

impl<'t> Emitter<'t> {
    fn attribute_translation(
        &mut self,
        node: NodeId,
        mark: Option<I18nMark>,
        need: Need,
    ) -> Option<u32> {
        let (place, dom) = (mark?.message as usize, self.template[node].dom?);
        let attribute = self.template.dom.attributes(dom).get(place)?;
        let message = self.translations.messages.attribute(dom, place)?;
        Some(self.translation(message, need, attribute.range))
    }

    /// The translation of an attribute whose value or name is in an attribute array.
    pub(crate) fn listed_translation(
        &mut self,
        node: NodeId,
        mark: Option<I18nMark>,
    ) -> Option<u32> {
        self.attribute_translation(node, mark, Need::AttributeArray)
    }

    /// The translation of an interpolated attribute.
    pub(crate) fn bound_translation(
        &mut self,
        node: NodeId,
        binding: &PropertyBinding,
    ) -> Option<u32> {
        let Expr::Interpolation { .. } = self.template[binding.expr] else { return None };
        self.attribute_translation(node, binding.i18n, Need::Binding)
    }

    /// Writes the values of a translated attribute, and applies them if no other such attribute
    /// follows.
    pub(crate) fn update_translated(
        &mut self,
        value: ExprId,
        translation: u32,
        is_last: bool,
        range: TextRange,
    ) {
        let Expr::Interpolation { expressions, .. } = &self.template[value] else { return };
        let messages = self.translations.messages;
        let translation = &mut self.translations.list[translation as usize];
        let placeholders = messages[translation.message].interpolations.iter().zip(0..);
        translation.markers.extend(placeholders.map(|(placeholder, index)| Marker {
            placeholder,
            rank: 0,
            text: marker("", index, None),
        }));
        for &expression in expressions {
            self.message_value(expression, range);
        }
        self.end_statement();
        if is_last {
            let call = self.function.body.call(&self.instructions, "i18nApply", range);
            self.view.attribute_holes.push(call.reserve());
            call.end();
        }
    }

    pub(super) fn message_value(&mut self, value: ExprId, range: TextRange) {
        self.function.body.chain(&self.instructions, "i18nExp", range).vars.instructions += 1;
        self.expression(value, Precedence::Assignment);
        self.function.body.end();
    }

    /// Creates the instruction that holds the messages of an element's interpolated attributes, if
    /// it has any.
    pub(crate) fn create_translated_attributes(
        &mut self,
        updates: &[Update<'t>],
        range: TextRange,
    ) {
        if self.view.attribute_holes.is_empty() {
            return;
        }
        let slot = self.view.allocate(1);
        for hole in self.view.attribute_holes.drain(..) {
            self.function.body.set(hole, Hole::Number(slot));
        }
        let index = self.constant(|_, array| {
            let mut separator = "[";
            for update in updates {
                let (name, translation) = match (&update.sink, update.translation) {
                    (Sink::Property(name), Some(translation)) => (&**name, translation),
                    (Sink::Attribute { name, .. }, Some(translation)) => (*name, translation),
                    _ => continue,
                };
                array.push(std::mem::replace(&mut separator, ", ")).string(name).push(", ");
                array.hole(Hole::Late(Late::Message(translation)));
            }
            array.push("]");
        });
        self.create("i18nAttributes", range, &[slot.into(), index.into()]);
    }
}
