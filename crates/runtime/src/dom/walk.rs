//! Walks the rendered DOM in document order, through containers, components and projection.

use std::slice::Iter;

use ngcast_dom::write_text;
use ngcast_selector::{Candidate, CssSelector, MatchMode, SelectorMatcher};

use super::Markup;
use crate::{
    ElementRef, Value, ViewRef,
    plan::{ElementPlan, Piece},
    tree::{Tree, ViewData},
    value::utf16,
};

/// What a walk meets. Elements that bind nothing are part of the HTML.
enum Event<'a> {
    Html(&'a str),
    Text(&'a str),
    /// With its markup, if anything lies over the static one.
    Open(ElementRef, &'a ElementPlan, Option<&'a Markup>),
    Close(&'a ElementPlan),
}

enum Frame<'a> {
    Pieces {
        view: ViewRef,
        data: &'a ViewData,
        rest: Iter<'a, Piece>,
        inside: Option<&'a ElementPlan>,
    },
    Views(Iter<'a, ViewRef>),
}

impl Tree {
    pub(crate) fn html(&self, root: ViewRef) -> String {
        let mut out = String::new();
        self.walk(root, |event| match event {
            Event::Html(html) => out.push_str(html),
            Event::Text(text) => write_text(&mut out, text),
            Event::Open(_, plan, Some(markup)) => markup.write_start_tag(&mut out, &plan.name),
            Event::Open(_, plan, None) => out.push_str(&plan.start_tag),
            Event::Close(plan) => out.push_str(&plan.end_tag),
        });
        utf16::well_formed(out)
    }

    pub(crate) fn query(&self, root: ViewRef, selectors: &[CssSelector]) -> Vec<ElementRef> {
        let mut matcher = SelectorMatcher::new(MatchMode::Angular);
        matcher.add(selectors, 0);
        let (mut elements, mut found) = (Vec::new(), Vec::new());
        self.walk(root, |event| {
            if let Event::Open(element, plan, markup) = event {
                let attributes: Vec<_> = markup.unwrap_or(&plan.markup).attributes().collect();
                let mut candidate = Candidate::new(&plan.name);
                attributes.iter().for_each(|(name, value)| candidate.add_attribute(name, value));
                matcher.matches(&candidate, &mut found);
                elements.extend(found.first().map(|_| element));
            }
        });
        elements
    }

    /// The bound elements around one that is rendered, outermost first, and then itself.
    pub(crate) fn path_to(&self, root: ViewRef, target: ElementRef) -> Option<Vec<ElementRef>> {
        let mut path = Vec::new();
        self.walk(root, |event| match event {
            _ if path.last() == Some(&target) => {}
            Event::Open(element, ..) => path.push(element),
            Event::Close(_) => drop(path.pop()),
            _ => {}
        });
        (!path.is_empty()).then_some(path)
    }

    /// What the host element gives to a content slot of a view's template, with the view that holds
    /// it.
    pub(crate) fn projected(&self, view: ViewRef, slot: usize) -> Option<(ViewRef, &[Piece])> {
        let host = self.view(self.view(view).ok()?.owner).ok()?.host?;
        let pieces = self.view(host.view).ok()?.view_plan().elements[host.index as usize]
            .projected
            .get(slot)?;
        (!pieces.is_empty()).then_some((host.view, pieces))
    }

    /// A frame over some pieces of a view, or else over all of them.
    #[inline]
    fn frame<'a>(
        &'a self,
        view: ViewRef,
        pieces: Option<&'a [Piece]>,
        inside: Option<&'a ElementPlan>,
    ) -> Option<Frame<'a>> {
        let data = self.view(view).ok()?;
        Some(Frame::Pieces {
            view,
            data,
            rest: pieces.unwrap_or(&data.view_plan().pieces).iter(),
            inside,
        })
    }

    // The stack is explicit because elements, views and projection together nest without a small
    // bound.
    fn walk(&self, root: ViewRef, mut visit: impl FnMut(Event<'_>)) {
        let mut stack: Vec<_> = self.frame(root, None, None).into_iter().collect();
        let mut markup = Markup::default();
        while let Some(frame) = stack.last_mut() {
            let deeper = match frame {
                Frame::Views(views) => views.next().map(|&view| self.frame(view, None, None)),
                Frame::Pieces { view, data, rest, .. } => {
                    rest.next().map(|piece| self.enter(piece, *view, data, &mut markup, &mut visit))
                }
            };
            match deeper {
                Some(Some(deeper)) => stack.push(deeper),
                Some(None) => {}
                None => {
                    if let Some(Frame::Pieces { inside: Some(plan), .. }) = stack.pop() {
                        visit(Event::Close(plan));
                    }
                }
            }
        }
    }

    /// Visits a piece, and gives the frame for what is inside it.
    #[inline]
    fn enter<'a>(
        &'a self,
        piece: &'a Piece,
        view: ViewRef,
        data: &'a ViewData,
        markup: &mut Markup,
        visit: &mut impl FnMut(Event<'_>),
    ) -> Option<Frame<'a>> {
        match *piece {
            Piece::Static(ref html) => visit(Event::Html(html)),
            Piece::Text(cell) => {
                if let Value::String(text) = &data.cells[cell] {
                    visit(Event::Text(text));
                }
            }
            Piece::Container(container) => {
                return Some(Frame::Views(data.containers[container].iter()));
            }
            Piece::Projection(slot) => {
                return self
                    .projected(view, slot)
                    .and_then(|(host, pieces)| self.frame(host, Some(pieces), None));
            }
            Piece::Element(index) => {
                let plan = &data.view_plan().elements[index as usize];
                let is_layered = data.layers(index).next().is_some();
                if is_layered {
                    data.fill_markup(index, markup);
                }
                visit(Event::Open(ElementRef { view, index }, plan, is_layered.then_some(markup)));
                let component_view =
                    data.elements.get(index as usize).and_then(|state| state.component_view);
                match (markup.content.take(), component_view) {
                    // A void element has no end tag, and shows no `[innerHTML]`.
                    (Some((content, is_html)), _) if !plan.end_tag.is_empty() => {
                        visit(if is_html { Event::Html(&content) } else { Event::Text(&content) })
                    }
                    (_, Some(own)) => return self.frame(own, None, Some(plan)),
                    (_, None) => {
                        return Some(Frame::Pieces {
                            view,
                            data,
                            rest: plan.children.iter(),
                            inside: Some(plan),
                        });
                    }
                }
                visit(Event::Close(plan));
            }
        }
        None
    }
}
