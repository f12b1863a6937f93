//! Makes URLs and HTML from data harmless, keeping what Angular keeps. ammonia does the parsing and
//! the cleaning.

use std::{collections::HashSet, sync::LazyLock};

use ngcast_diagnostics::SmolStr;

const ELEMENTS: &str = "a abbr acronym address area article aside audio b bdi bdo big blockquote br caption center cite \
    code col colgroup dd del details dfn dialog dir div dl dt em figcaption figure font footer h1 h2 h3 h4 h5 h6 header \
    hgroup hr i img ins kbd label li main map mark menu nav ol p picture pre q rp rt ruby s samp section small source \
    span strike strong sub summary sup table tbody td tfoot th thead time tr track tt u ul var video wbr";

/// Angular drops these and keeps the text inside, which ammonia keeps only if they stay. So they
/// are dropped afterwards.
const FOREIGN_ROOTS: [&str; 2] = ["svg", "math"];

const COMMON_SCHEMES: [&str; 5] = ["data", "http", "https", "mailto", "tel"];

const URL_ATTRIBUTES: &str = "background cite href itemtype longdesc poster src";

const ATTRIBUTES: &str = "abbr accesskey align alt autoplay axis bgcolor border cellpadding cellspacing class clear color \
    cols colspan compact controls coords datetime default dir download face headers height hidden hreflang hspace ismap \
    itemprop itemscope kind label lang language loop media muted nohref nowrap open preload rel rev role rows rowspan \
    rules scope scrolling shape size sizes span srclang srcset start summary tabindex target title translate type usemap \
    valign value vspace width \
    aria-activedescendant aria-atomic aria-autocomplete aria-busy aria-checked aria-colcount aria-colindex aria-colspan \
    aria-controls aria-current aria-describedby aria-details aria-disabled aria-dropeffect aria-errormessage \
    aria-expanded aria-flowto aria-grabbed aria-haspopup aria-hidden aria-invalid aria-keyshortcuts aria-label \
    aria-labelledby aria-level aria-live aria-modal aria-multiline aria-multiselectable aria-orientation aria-owns \
    aria-placeholder aria-posinset aria-pressed aria-readonly aria-relevant aria-required aria-roledescription \
    aria-rowcount aria-rowindex aria-rowspan aria-selected aria-setsize aria-sort aria-valuemax aria-valuemin \
    aria-valuenow aria-valuetext";

/// Puts `unsafe:` before a `javascript:` URL, and before anything that a browser might read as one.
pub(super) fn url(url: SmolStr) -> SmolStr {
    let is_safe = match url.find(['&', ':', '/', '?', '#']).map(|at| url.split_at(at)) {
        Some((scheme, rest)) if rest.starts_with(':') => {
            !scheme.is_empty()
                && scheme.chars().all(is_scheme_letter)
                && !scheme.eq_ignore_ascii_case("javascript")
        }
        Some((_, rest)) => !rest.starts_with('&'),
        None => true,
    };
    if is_safe { url } else { ["unsafe:", &url].into_iter().collect() }
}

fn is_scheme_letter(letter: char) -> bool {
    letter.is_ascii_alphanumeric() || matches!(letter, '+' | '-' | '.')
}

/// The start and end tags inside which HTML is parsed as the content of a part of a table.
pub(super) fn table_context(tag: &str) -> Option<[&'static str; 2]> {
    match tag {
        "table" => Some(["<table>", "</table>"]),
        "thead" | "tbody" | "tfoot" => Some(["<table><tbody>", "</tbody></table>"]),
        "tr" => Some(["<table><tbody><tr>", "</tr></tbody></table>"]),
        _ => None,
    }
}

/// Cleans HTML. Rows and cells are kept if they all stay inside the `table_context`.
pub(super) fn html(html: &str, table_context: Option<[&str; 2]>) -> String {
    let in_table = table_context.and_then(|[start, end]| {
        let cleaned = clean(&[start, html].concat());
        let inside = cleaned.strip_prefix(start)?.strip_suffix(end)?;
        let stays_inside = end.split_inclusive('>').all(|end_tag| {
            let start_tag = end_tag.replace(['/', '>'], "");
            let opens = |tag: &str| {
                tag.strip_prefix(&start_tag[1..]).is_some_and(|rest| rest.starts_with([' ', '>']))
            };
            let mut depths = inside.split('<').scan(0, |depth, tag| {
                *depth += i32::from(opens(tag)) - i32::from(tag.starts_with(&end_tag[1..]));
                Some(*depth)
            });
            depths.all(|depth| depth >= 0)
        });
        stays_inside.then(|| inside.to_owned())
    });
    in_table.unwrap_or_else(|| clean(html))
}

fn clean(html: &str) -> String {
    // Setting a cleaner up takes longer than cleaning a paragraph.
    static COMMON: LazyLock<ammonia::Builder> = LazyLock::new(|| cleaner([]));
    // ammonia drops a URL whose scheme is not listed, where Angular marks the unsafe ones. So every
    // scheme that may be in the text is listed, and `url` decides.
    let lower_case = html.to_ascii_lowercase();
    let words = lower_case
        .rsplit(':')
        .skip(1)
        .filter_map(|before| before.rsplit(|it| !is_scheme_letter(it)).next());
    let schemes: Vec<_> = words.filter(|word| !COMMON_SCHEMES.contains(word)).collect();
    let cleaned =
        if schemes.is_empty() { COMMON.clean(html) } else { cleaner(schemes).clean(html) };
    with_final_tags(&cleaned.to_string())
}

fn cleaner<'a>(more_schemes: impl IntoIterator<Item = &'a str>) -> ammonia::Builder<'a> {
    let mut cleaner = ammonia::Builder::empty();
    cleaner
        .tags(ELEMENTS.split(' ').chain(FOREIGN_ROOTS).collect())
        .tag_attributes(Default::default())
        .generic_attributes(ATTRIBUTES.split(' ').chain(URL_ATTRIBUTES.split(' ')).collect())
        .clean_content_tags(HashSet::from(["script", "style", "template"]))
        .url_schemes(more_schemes.into_iter().chain(COMMON_SCHEMES).collect())
        .link_rel(None)
        .attribute_filter(|_, name, value| {
            let is_url = URL_ATTRIBUTES.split(' ').any(|listed| listed == name);
            Some(if is_url { url(value.into()).to_string().into() } else { value.into() })
        });
    cleaner
}

/// Drops the [`FOREIGN_ROOTS`], and keeps a linked page from reaching this one through
/// `window.opener`.
///
/// In cleaned HTML, `<` and `>` stand only around tags, and `"` in a tag only around values.
fn with_final_tags(cleaned: &str) -> String {
    let mut out = String::with_capacity(cleaned.len());
    for part in cleaned.split_inclusive('>') {
        let (text, tag) = part.split_at(part.find('<').unwrap_or(part.len()));
        out.push_str(text);
        if tag
            .trim_start_matches(['<', '/'])
            .split([' ', '>'])
            .next()
            .is_some_and(|name| FOREIGN_ROOTS.contains(&name))
        {
            continue;
        }
        match tag.strip_suffix('>').and_then(|tag| tag.split_once(' ')) {
            Some((name, attributes)) => write_tag(&mut out, name, attributes),
            None => out.push_str(tag),
        }
    }
    out
}

fn write_tag(out: &mut String, opening: &str, attributes: &str) {
    let mut parts = attributes.split('"');
    let attributes: Vec<_> =
        std::iter::from_fn(|| Some((parts.next()?.trim_matches([' ', '=']), parts.next()?)))
            .collect();
    let value =
        |wanted| attributes.iter().find(|&&(name, _)| name == wanted).map(|&(_, value)| value);
    let is_any =
        |word: &str, words: &[&str]| words.iter().any(|other| other.eq_ignore_ascii_case(word));

    let written: Vec<_> = value("rel").unwrap_or_default().split_ascii_whitespace().collect();
    let mut rel: Vec<_> =
        written.iter().copied().filter(|word| !is_any(word, &["opener"])).collect();
    let opens_named_window = matches!(opening, "<a" | "<area")
        && value("target")
            .is_some_and(|target| !is_any(target, &["", "_blank", "_self", "_parent", "_top"]));
    if opens_named_window && !rel.iter().any(|word| is_any(word, &["noopener", "noreferrer"])) {
        rel.push("noopener");
    }
    let new_rel = (rel != written).then(|| rel.join(" "));
    let kept = attributes.iter().copied().filter(|&(name, _)| name != "rel" || new_rel.is_none());
    out.push_str(opening);
    for (name, value) in
        kept.chain(new_rel.as_deref().filter(|rel| !rel.is_empty()).map(|rel| ("rel", rel)))
    {
        out.extend([" ", name, "=\"", value, "\""]);
    }
    out.push('>');
}
