//! One finished message.

use ngcast_diagnostics::{SmolStr, TextRange, is_js_space, offset};
use ngcast_dom::Dom;
use rustc_hash::FxHashMap;

use crate::{
    Localize, Options, Outline,
    digest::decimal_id,
    print::{Form, print},
    tree::{Origin, Part, Tree},
};

/// A message, in the forms that Angular's output needs. Placeholder names are the internal ones,
/// which [`public_name`](crate::public_name) and [`closure_name`](crate::closure_name) turn into
/// the printed ones.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Message {
    /// The id after `@@`, or else one computed from the content and the meaning.
    pub id: SmolStr,
    /// What stands before `|` in the mark.
    pub meaning: SmolStr,
    /// The rest of the mark, less the id.
    pub description: SmolStr,
    /// The first argument of `goog.getMsg`.
    pub closure_text: String,
    /// The `$localize` template literal.
    pub localize: Localize,
    /// For an attribute, the placeholder of each `{{ }}`.
    pub interpolations: Vec<SmolStr>,
    /// For a message that is one ICU, what is put back after translation: the `VAR_` names, then
    /// the others.
    pub icu_parts: Vec<IcuPart>,
    /// Where its content is written.
    pub range: TextRange,
    originals: FxHashMap<SmolStr, (SmolStr, TextRange)>,
}

/// The value of one placeholder of an ICU.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct IcuPart {
    /// The placeholder.
    pub name: SmolStr,
    /// The text around the expressions: one more than there are of those.
    pub strings: Vec<String>,
    /// Where each expression is: a switch value, or all that stands between `{{` and `}}`.
    pub expressions: Vec<TextRange>,
}

impl Message {
    /// Prints `outline`, which is one of `all`.
    pub(crate) fn new(dom: &Dom, options: Options<'_>, outline: &Outline, all: &[Outline]) -> Self {
        let Outline { mark, shown, .. } = outline;
        let mut legacy_ids = None;
        if options.legacy_ids {
            let mut hash = sha1_smol::Sha1::from(print(outline.written(), Form::LegacyDigest));
            hash.update(format!("[{}]", mark.meaning).as_bytes());
            legacy_ids = Some([hash.digest().to_string(), outline.computed_id()]);
        }
        let id = match &legacy_ids {
            Some([_, computed]) if mark.id.is_empty() => computed.into(),
            _ => outline.id(),
        };
        // Angular names an ICU's message by its id, unless that message has legacy ids. It gives
        // those only to an ICU that is not inside a child element.
        let mut icu_ids = FxHashMap::default();
        for (name, icu) in &outline.icus {
            if !(options.legacy_ids && shown.direct_icus.contains(name)) {
                icu_ids.insert(name.as_str(), decimal_id(&all[icu.0].text(), ""));
            }
        }
        let quote = |(name, origin): (&SmolStr, &Origin)| {
            (name.clone(), (options.quote(dom, origin.range()).into(), origin.range()))
        };
        let is_icu = matches!(shown.parts[..], [Part::Icu(_)]);
        Self {
            id,
            meaning: mark.meaning.clone(),
            description: mark.description.clone(),
            closure_text: print(&shown.parts, Form::Closure),
            localize: Localize::new(mark, legacy_ids, &shown.parts, &icu_ids),
            interpolations: outline.interpolations.clone(),
            icu_parts: if is_icu { icu_parts(dom, options, shown) } else { Vec::new() },
            range: shown.range,
            originals: shown.origins.iter().map(quote).collect(),
        }
    }

    /// The source text that a placeholder stands for.
    pub fn original_code(&self, placeholder: &str) -> Option<&str> {
        self.originals.get(placeholder).map(|(code, _)| code.as_str())
    }

    /// Where that text is written.
    pub fn original_range(&self, placeholder: &str) -> Option<TextRange> {
        self.originals.get(placeholder).map(|&(_, range)| range)
    }
}

fn icu_parts(dom: &Dom, options: Options<'_>, tree: &Tree) -> Vec<IcuPart> {
    let (switches, others): (Vec<_>, Vec<_>) =
        tree.origins.iter().partition(|(_, origin)| matches!(origin, Origin::SwitchValue(_)));
    let parts = switches.into_iter().chain(others).map(|(name, origin)| {
        let (name, (strings, expressions)) = match origin {
            Origin::SwitchValue(range) => {
                (name.trim_matches(is_js_space).into(), (vec![String::new(); 2], vec![*range]))
            }
            Origin::EndTag(_, tag) => (name.clone(), (vec![format!("</{tag}>")], Vec::new())),
            Origin::Source(range, interpolations) => {
                (name.clone(), split_at_interpolations(dom, options, *range, interpolations))
            }
        };
        IcuPart { name, strings, expressions }
    });
    parts.collect()
}

/// `<b title="{{x}}">` is `<b title="` and `">`, with the range of `x` between them.
fn split_at_interpolations(
    dom: &Dom,
    options: Options<'_>,
    whole: TextRange,
    interpolations: &[TextRange],
) -> (Vec<String>, Vec<TextRange>) {
    let (mut strings, mut expressions) = (Vec::new(), Vec::new());
    let (mut copied, braces) = (whole.start(), offset("{{".len()));
    for interpolation in interpolations {
        strings.push(options.quote(dom, TextRange::new(copied, interpolation.start())).into());
        expressions
            .push(TextRange::new(interpolation.start() + braces, interpolation.end() - braces));
        copied = interpolation.end();
    }
    strings.push(options.quote(dom, TextRange::new(copied, whole.end())).into());
    (strings, expressions)
}

/// The value of an `i18n` or `i18n-*` attribute: `meaning|description@@id`.
#[derive(Debug, Clone, Default)]
pub(crate) struct Mark {
    pub(crate) meaning: SmolStr,
    pub(crate) description: SmolStr,
    pub(crate) id: SmolStr,
}

impl Mark {
    pub(crate) fn parse(value: &str) -> Self {
        let value = value.trim_matches(is_js_space);
        let (notes, id) = value.split_once("@@").unwrap_or((value, ""));
        let (meaning, description) = match notes.split_once('|') {
            Some(both) => both,
            // To Angular, a `|` in the id makes all before the id the meaning.
            None if id.contains('|') => (notes, ""),
            None => ("", notes),
        };
        Self { meaning: meaning.into(), description: description.into(), id: id.into() }
    }
}
