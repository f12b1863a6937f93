//! The template's text, in which each stretch selects the smallest part that holds it.

use std::cmp::Reverse;

use crate::{
    pane::{Context, Pane},
    parts::PartId,
};

pub(crate) fn pane<'c>(context: &'c Context<'c>, title: &'c str) -> Pane<'c> {
    let (parts, source) = (&context.parts.list, context.parts.template.dom.source());
    // Of two parts with the same text, the inner one comes later, and wins.
    let mut order: Vec<PartId> = (0..parts.len()).collect();
    order.sort_by_key(|&id| (parts[id].range.start(), Reverse(parts[id].range.end())));

    let mut stretches = Vec::new();
    // The parts around the text that has been reached, innermost last.
    let mut open: Vec<PartId> = Vec::new();
    let mut reached = 0;
    for next in order.into_iter().map(Some).chain([None]) {
        let until = next.map_or(source.len(), |id| parts[id].range.start().into());
        while let Some(&part) = open.last() {
            let end = usize::from(parts[part].range.end());
            let stop = source.floor_char_boundary(end.min(until));
            if stop > reached {
                stretches.push((&source[reached..stop], Some(part)));
                reached = stop;
            }
            if end > until {
                break;
            }
            open.pop();
        }
        open.extend(next);
    }
    let mut pane = Pane::new(context, "source", title);
    pane.code(stretches.into_iter());
    pane
}
