//! The blocks that may stand at a position.

use ngcast_capabilities::Capabilities;
use ngcast_diagnostics::{TextRange, TextSize};
use ngcast_dom::{Dom, NodeKind};

use super::{Completion, CompletionKind, Documented, Typing};
use crate::location::text_at;

enum Place {
    Anywhere,
    /// Right after the `}` of one of these.
    After(&'static [&'static str]),
    InSwitch,
}

const AFTER_IF: Place = Place::After(&["if", "else if"]);
const AFTER_DEFER: Place = Place::After(&["defer", "placeholder", "loading", "error"]);
const BEFORE_ERROR: Place = Place::After(&["defer", "placeholder", "loading", "boundary", "error"]);
const BODY: &str = " {\n\t$0\n}";
const CONDITION: &str = " ($1) {\n\t$0\n}";

/// The name, where it may stand, what follows it, and what it does.
const BLOCKS: [(&str, Place, &str, &str); 14] = [
    ("if", Place::Anywhere, CONDITION, "Shows its content while a condition holds."),
    ("else if", AFTER_IF, CONDITION, "Shows its content if its condition is the first to hold."),
    ("else", AFTER_IF, BODY, "Shows its content if no condition before it holds."),
    (
        "for",
        Place::Anywhere,
        " (${1:item} of $2; track ${3:\\$index}) {\n\t$0\n}",
        "Repeats its content for each item of a collection.",
    ),
    ("empty", Place::After(&["for"]), BODY, "Shows its content while the collection has no item."),
    ("switch", Place::Anywhere, CONDITION, "Shows the case that equals a value."),
    ("case", Place::InSwitch, CONDITION, "Shows its content if the value is this one."),
    ("default", Place::InSwitch, BODY, "Shows its content if no case matches."),
    ("defer", Place::Anywhere, BODY, "Loads its content and that content's dependencies later."),
    ("placeholder", AFTER_DEFER, BODY, "Shows its content until loading starts."),
    ("loading", AFTER_DEFER, BODY, "Shows its content while the deferred block loads."),
    ("error", BEFORE_ERROR, BODY, "Shows its content if the block before it fails."),
    ("boundary", Place::Anywhere, BODY, "Catches the errors that rendering its content throws."),
    ("let", Place::Anywhere, " ${1:name} = $0;", "Gives a value a name for the rest of the view."),
];

pub(super) fn complete(typing: &Typing<'_>, capabilities: Capabilities) -> Vec<Completion> {
    let dom = &typing.template.model.dom;
    let sign = typing.name.start() - TextSize::of('@');
    let (previous, is_in_switch) = (block_before(dom, sign), is_in_switch(dom, sign));
    let known = capabilities.block_names();
    let mut items = Vec::new();
    for (name, place, snippet, documentation) in BLOCKS {
        let fits = match place {
            Place::Anywhere => !is_in_switch,
            Place::After(names) => previous.is_some_and(|it| names.contains(&it)),
            Place::InSwitch => is_in_switch,
        };
        let exists = match name {
            "let" => !known.is_empty(),
            _ => known.iter().any(|it| name.starts_with(it)),
        };
        if fits && exists {
            items.push(Completion {
                snippet: Some(snippet),
                documented: Documented::Text(documentation),
                ..Completion::new(CompletionKind::Block, name)
            });
        }
    }
    items
}

/// The name of the block that only spaces part from an offset.
fn block_before(dom: &Dom, at: TextSize) -> Option<&str> {
    let end = TextSize::of(text_at(dom.source(), TextRange::up_to(at)).trim_end());
    dom.ids().find_map(|id| match &dom[id].kind {
        NodeKind::Block(block) if !block.end.is_empty() && block.end.end() == end => {
            Some(block.name.as_str())
        }
        _ => None,
    })
}

fn is_in_switch(dom: &Dom, at: TextSize) -> bool {
    let holds = |id: &_| {
        let node = &dom[*id];
        let is_parent = matches!(node.kind, NodeKind::Block(_) | NodeKind::Element(_));
        is_parent && node.range.start() < at && at < node.range.end()
    };
    let innermost = dom.ids().rfind(holds).map(|id: ngcast_dom::NodeId| &dom[id].kind);
    matches!(innermost, Some(NodeKind::Block(block)) if block.name == "switch")
}
