//! One finished message.

use ngcast_binding_syntax::{Grammar, Markers};
use ngcast_diagnostics::{SmolStr, TextRange, is_js_space, offset, range};
use ngcast_dom::Dom;
use rustc_hash::FxHashMap;

use crate::{
    Localize, Options,
    digest::decimal_id,
    print::{Form, print},
    tree::{Origin, Part, Tree},
};

/// A message, in the forms that Angular's output needs. Placeholder names are the internal ones, which
/// [`public_name`](crate::public_name) and [`closure_name`](crate::closure_name) turn into the printed ones.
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
    /// For a message that is one ICU, what is put back after translation: the `VAR_` names, then the others.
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
    /// `written` is the content before the whitespace rules, which the ids are computed from.
    pub(crate) fn new(
        dom: &Dom,
        options: Options<'_>,
        mark: Mark<'_>,
        written: &[Part],
        shown: &Tree,
    ) -> Self {
        let computed = Self::needs_digest(options, mark)
            .then(|| decimal_id(&print(written, Form::Digest), mark.meaning));
        let id = computed.as_deref().filter(|_| mark.id.is_empty()).unwrap_or(mark.id).into();
        let legacy_ids = computed.filter(|_| options.legacy_ids).map(|decimal| {
            let mut hash = sha1_smol::Sha1::from(print(written, Form::LegacyDigest));
            ["[", mark.meaning, "]"].iter().for_each(|text| hash.update(text.as_bytes()));
            [hash.digest().to_string(), decimal]
        });
        let quote = |(name, origin): (&SmolStr, &Origin)| {
            (name.clone(), (options.quote(dom, origin.range()).into(), origin.range()))
        };
        let is_icu = matches!(shown.parts[..], [Part::Icu(_)]);
        Self {
            id,
            meaning: mark.meaning.into(),
            description: mark.description.into(),
            closure_text: print(&shown.parts, Form::Closure),
            localize: Localize::new(mark, legacy_ids, shown),
            interpolations: Vec::new(),
            icu_parts: if is_icu { icu_parts(dom, options, shown) } else { Vec::new() },
            range: shown.range,
            originals: shown.origins.iter().map(quote).collect(),
        }
    }

    pub(crate) fn needs_digest(options: Options<'_>, mark: Mark<'_>) -> bool {
        options.legacy_ids || mark.id.is_empty()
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
            Origin::Source(range) => (name.clone(), split_at_interpolations(dom, options, *range)),
        };
        IcuPart { name, strings, expressions }
    });
    parts.collect()
}

fn split_at_interpolations(
    dom: &Dom,
    options: Options<'_>,
    whole: TextRange,
) -> (Vec<String>, Vec<TextRange>) {
    let (mut strings, mut expressions) = (Vec::new(), Vec::new());
    let mut copied = whole.start();
    for found in Markers::default().split(&dom.source()[whole], Grammar::Angular) {
        strings.push(
            options
                .quote(dom, TextRange::new(copied, whole.start() + offset(found.outer.start)))
                .into(),
        );
        expressions.push(range(found.inner.start, found.inner.end) + whole.start());
        copied = whole.start() + offset(found.outer.end);
    }
    strings.push(options.quote(dom, TextRange::new(copied, whole.end())).into());
    (strings, expressions)
}

/// The value of an `i18n` or `i18n-*` attribute: `meaning|description@@id`.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Mark<'a> {
    pub(crate) meaning: &'a str,
    pub(crate) description: &'a str,
    pub(crate) id: &'a str,
}

impl<'a> Mark<'a> {
    pub(crate) fn parse(value: &'a str) -> Self {
        let value = value.trim_matches(is_js_space);
        let (notes, id) = value.split_once("@@").unwrap_or((value, ""));
        // To Angular, a `|` in the id makes all before the id the meaning.
        let (meaning, description) = notes.split_once('|').unwrap_or(if id.contains('|') {
            (notes, "")
        } else {
            ("", notes)
        });
        Self { meaning, description, id }
    }
}
