//! Lowers blocks, `@let` and ICU messages.

use ngcast_diagnostics::{MappedText, OffsetMap, TextRange, offset, range};

use super::{
    Lowering, Scope, Spaces,
    cursor::{Child, Cursor},
};
use crate::{Block, Icu, IcuCase, Let, NodeKind, SyntaxKind, pieces::Escapes, scan};

impl<'a> Lowering<'a> {
    pub(super) fn block(&mut self, whole: Child<'a>, mut parts: Cursor<'a>, scope: Scope<'a>) {
        let Some(name) = parts.next() else { return };
        // Most blocks have one parameter, and the list lives as long as the model.
        let mut parameters = Vec::with_capacity(1);
        for part in parts.by_ref() {
            match part.kind {
                SyntaxKind::BlockOpen | SyntaxKind::BlockNoBody | SyntaxKind::BlockBroken => break,
                SyntaxKind::BlockParameter => parameters.push(self.verbatim(part)),
                _ => {}
            }
        }
        let (start, no_end) = (range(whole.start, parts.at), range(whole.end, whole.end));
        if scope.non_bindable {
            self.add_as_text(start);
            let end = self.content(parts, scope);
            return self.add_as_text(end.unwrap_or(no_end));
        }
        let name = self.written(name);
        let name_range = range(whole.start, whole.start + name.trim_end().len());
        let block = Block {
            name: scan::block_name(name).into(),
            parameters,
            name_range,
            start,
            end: no_end,
        };
        let id = self.add(NodeKind::Block(block), range(whole.start, whole.end));
        if let (Some(end), NodeKind::Block(block)) =
            (self.fill(id, parts, scope), &mut self.dom.nodes[id.index()].kind)
        {
            block.end = end;
        }
    }

    pub(super) fn let_declaration(
        &mut self,
        whole: Child<'a>,
        mut parts: Cursor<'a>,
        scope: Scope<'a>,
    ) {
        let (Some(name), Some(value)) =
            (parts.seek(SyntaxKind::LetName), parts.seek(SyntaxKind::LetValue))
        else {
            return;
        };
        let kind = if scope.non_bindable {
            let text = format!("@let {} = {};", self.written(name), self.written(value));
            let mut map = OffsetMap::starting_at(offset(whole.start));
            map.anchor(text.len(), offset(whole.end));
            NodeKind::Text(MappedText { text: text.into(), map })
        } else {
            let name_range = range(name.start, name.end);
            NodeKind::Let(Let {
                name: self.written(name).into(),
                name_range,
                value: self.verbatim(value),
            })
        };
        self.add(kind, range(whole.start, whole.end));
    }

    pub(super) fn icu(&mut self, whole: Child<'a>, mut parts: Cursor<'a>) {
        let (Some(switch), Some(kind)) =
            (parts.seek(SyntaxKind::IcuSwitch), parts.seek(SyntaxKind::IcuKind))
        else {
            return;
        };
        let switch_value = if self.options.normalize_icu_line_endings {
            self.decoder.decode(
                self.written(switch),
                switch.start,
                Escapes::None,
                Spaces::Untouched,
            )
        } else {
            self.verbatim(switch)
        };
        self.dom.has_messages = true;
        let icu = Icu { switch_value, kind: self.written(kind).into() };
        let id = self.add(NodeKind::Icu(icu), range(whole.start, whole.end));
        self.fill(id, parts, Scope { spaces: Spaces::Kept, in_message: true, ..Scope::default() });
    }

    pub(super) fn icu_case(&mut self, whole: Child<'a>, mut parts: Cursor<'a>, scope: Scope<'a>) {
        let Some(value) = parts.next() else { return };
        let case = IcuCase { value: self.written(value).trim().into() };
        let id = self.add(NodeKind::IcuCase(case), range(whole.start, whole.end));
        self.fill(id, parts, scope);
    }

    fn add_as_text(&mut self, range: TextRange) {
        self.add(NodeKind::Text(MappedText::verbatim(&self.source[range], range.start())), range);
    }

    fn verbatim(&self, token: Child<'_>) -> MappedText {
        MappedText::verbatim(self.written(token), offset(token.start))
    }
}
