//! The Ivy side of translation. The walk gives each placeholder of a message its value: a marker
//! such as `�#2:1�`, which tells the runtime that the element in slot 2 of the message's first
//! sub-template goes there.

mod attribute;
mod block;
mod declare;

pub(crate) use block::{OpenMessage, PendingValues};
use ngcast_diagnostics::TextRange;
use ngcast_i18n::{MessageId, Messages};
use rustc_hash::FxHashMap;

use crate::emitter::Emitter;

/// The messages of a template, with what the walk has found out about them.
pub(crate) struct Translations<'t> {
    messages: &'t Messages,
    list: Vec<Translation<'t>>,
    indices: FxHashMap<MessageId, u32>,
    /// How many views lie in the current `i18n` element.
    sub_templates: u32,
    /// How often a message has been met.
    sightings: u32,
}

impl<'t> Translations<'t> {
    pub(crate) fn new(messages: &'t Messages) -> Self {
        Self {
            messages,
            list: Vec::new(),
            indices: FxHashMap::default(),
            sub_templates: 0,
            sightings: 0,
        }
    }
}

struct Translation<'t> {
    message: MessageId,
    /// Where it is declared: the rank of the first view that needs it, why, and when that was met.
    place: (u32, Need, u32),
    range: TextRange,
    markers: Vec<Marker<'t>>,
    /// The values that are put into an ICU after it is translated.
    icu_values: Vec<(&'t str, String)>,
    /// The ICUs within it: the rank of their view, their placeholder, and their translation.
    icus: Vec<(u32, &'t str, u32)>,
}

/// Why a view needs a message, in the order in which its messages are declared.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Need {
    AttributeArray,
    Binding,
    Content,
    /// It is declared just before the message that holds it.
    InnerIcu,
}

/// One value of a placeholder.
struct Marker<'t> {
    placeholder: &'t str,
    /// Those of an interpolation are listed view by view; those of tags all have rank 0.
    rank: u32,
    text: String,
}

/// `�{kind}{index}:{sub_template}�`.
fn marker(kind: &str, index: u32, sub_template: Option<u32>) -> String {
    match sub_template {
        Some(sub_template) => format!("\u{fffd}{kind}{index}:{sub_template}\u{fffd}"),
        None => format!("\u{fffd}{kind}{index}\u{fffd}"),
    }
}

impl Emitter<'_> {
    /// The index of a message's translation, which the current view needs.
    fn translation(&mut self, message: MessageId, need: Need, range: TextRange) -> u32 {
        let Translations { list, indices, sightings, .. } = &mut self.translations;
        *sightings += 1;
        let place = (self.view.rank, need, *sightings);
        let index = *indices.entry(message).or_insert_with(|| {
            list.push(Translation {
                message,
                place,
                range,
                markers: vec![],
                icu_values: vec![],
                icus: vec![],
            });
            list.len() as u32 - 1
        });
        let known = &mut list[index as usize].place;
        *known = place.min(*known);
        index
    }
}
