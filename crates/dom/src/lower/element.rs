//! Lowers elements and their attributes.

use ngcast_diagnostics::{MappedText, SmolStr, offset, range};

use super::{
    Lowering, Scope, Spaces,
    cursor::{Child, Cursor},
};
use crate::{
    Attribute, Element, Namespace, NodeKind, SyntaxKind, arena::Span, pieces::Escapes, scan,
    tags::Tag,
};

impl<'a> Lowering<'a> {
    pub(super) fn element(&mut self, whole: Child<'a>, mut parts: Cursor<'a>, outer: Scope<'a>) {
        let Some(open) = parts.next() else { return };
        let tag = Tag::resolve(&self.written(open)[1..], outer.inherited_prefix);
        let mut scope = Scope {
            inherited_prefix: tag.inherited_prefix(),
            drops_first_newline: tag.drops_first_newline(),
            ..outer
        };
        let first_attribute = self.dom.attributes.len();
        let self_closing = self.attributes(&mut parts, outer.spaces, &mut scope);
        match (tag.prefix, tag.local) {
            ("", "style" | "script") => scope.spaces = Spaces::Untouched,
            ("", "pre" | "template" | "textarea") => scope.spaces = Spaces::Kept,
            _ => {}
        }
        let element = Element {
            name: self.name(tag.local),
            namespace: Namespace::from_prefix(tag.prefix),
            name_range: range(open.start + 1, open.end),
            start_tag: range(whole.start, parts.at),
            end_tag: None,
            is_void: tag.is_void(),
            self_closing,
        };
        let id = self.add(NodeKind::Element(element), range(whole.start, whole.end));
        self.dom.nodes[id.index()].attributes =
            Span::new(first_attribute, self.dom.attributes.len());
        let end_tag = self.fill(id, parts, scope);
        if let NodeKind::Element(element) = &mut self.dom.nodes[id.index()].kind {
            element.end_tag = end_tag;
        }
    }

    /// Lowers the rest of a start tag, notes in `scope` what it says about the content, and tells
    /// if it ends in `/>`.
    fn attributes(
        &mut self,
        parts: &mut Cursor<'a>,
        outer_spaces: Spaces,
        scope: &mut Scope<'a>,
    ) -> bool {
        while let Some(part) = parts.next() {
            match part.kind {
                SyntaxKind::AttributeName => {}
                SyntaxKind::TagComment | SyntaxKind::Error => continue,
                kind => return kind == SyntaxKind::TagSelfClose,
            }
            let name = scan::trim_start(self.written(part));
            let value = parts.take_if(SyntaxKind::AttributeValue);
            match name {
                "ngPreserveWhitespaces" if outer_spaces == Spaces::Collapsed => {
                    scope.spaces = Spaces::Kept;
                    continue;
                }
                "ngNonBindable" => scope.non_bindable = !self.options.classic,
                "i18n" => scope.in_message = true,
                _ => {}
            }
            self.dom.has_messages |= name.starts_with("i18n");
            self.attribute(name, part.end, value);
        }
        false
    }

    #[inline]
    fn attribute(&mut self, name: &str, name_end: usize, token: Option<Child<'a>>) {
        let value = match token {
            Some(token) => {
                let inner = scan::unquoted(self.written(token));
                let (start, written) = (token.start + inner.start, &self.written(token)[inner]);
                self.decoder.decode(
                    written,
                    start,
                    Escapes::EntitiesAndInterpolations,
                    Spaces::Untouched,
                )
            }
            None => MappedText::verbatim("", offset(name_end)),
        };
        let start = name_end - name.len();
        self.dom.attributes.push(Attribute {
            name: self.name(name),
            name_range: range(start, name_end),
            value,
            has_value: token.is_some(),
            range: range(start, token.map_or(name_end, |token| token.end)),
        });
    }

    #[inline]
    fn name(&self, written: &str) -> SmolStr {
        if self.options.classic { written.to_ascii_lowercase().into() } else { written.into() }
    }
}
