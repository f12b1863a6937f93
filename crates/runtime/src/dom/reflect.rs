//! What setting a DOM property does to an element's markup on Angular's server. The rest are not
//! supported.

/// The effect of a property.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Reflection {
    /// Its text is the attribute.
    Text,
    /// The same, but null is the empty text.
    NullIsEmpty,
    /// The same, but null and undefined are the empty text.
    NullishIsEmpty,
    /// The same, but null and undefined remove the attribute.
    Optional,
    /// The attribute is there if it is true.
    Flag,
    /// It is rounded down, and replaced by `default` below `least` or past 32 bits.
    Integer { least: i32, default: i32 },
    /// It replaces the content with text.
    Content,
    /// It replaces the content with sanitized HTML.
    Html,
    /// It is state that markup does not show.
    Hidden,
}

use Reflection::*;

const fn signed(default: i32) -> Reflection {
    Integer { least: i32::MIN, default }
}

const fn from(least: i32, default: i32) -> Reflection {
    Integer { least, default }
}

/// Properties whose effect depends on the element: the properties, the elements, and the effect if
/// it is supported.
#[rustfmt::skip]
const BY_ELEMENT: &[(&str, &str, Option<Reflection>)] = &[
    ("value defaultValue", "textarea output", Some(Content)),
    ("text", "option", Some(Content)),
    ("value", "select", Some(Hidden)),
    ("value", "input", Some(NullIsEmpty)),
    ("src", "img video", Some(NullishIsEmpty)),
    ("value", "li", Some(signed(0))),
    ("tabIndex", "a button input link select textarea", Some(signed(0))),
    ("width", "pre", Some(signed(0))),
    ("width", "canvas", Some(from(0, 300))),
    ("height", "canvas", Some(from(0, 150))),
    ("width height hspace vspace", "img video input", Some(from(0, 0))),
    ("size", "select", Some(from(0, 0))),
    ("size", "input", Some(from(1, 20))),
    ("cols", "textarea", Some(from(1, 20))),
    ("rows", "textarea", Some(from(1, 2))),
    ("border", "img object", Some(NullIsEmpty)),
    ("color", "font", Some(NullIsEmpty)),
    ("name", "slot", Some(Hidden)),
    ("disabled sizes", "link", Some(Hidden)),
    ("media", "meta", Some(Hidden)),
    ("href", "base", None),
    ("innerHTML", "html colgroup textarea title noscript iframe template", None),
    ("textContent innerText", "template", None),
];

#[rustfmt::skip]
const BY_NAME: &[(&str, Reflection)] = &[
    ("abbr accept acceptCharset accessKey action align alt autocapitalize autocomplete axis background border charset \
      cite className clear color content coords data dateTime decoding defaultValue dir dirName download draggable \
      enctype enterKeyHint face formAction formEnctype formMethod formTarget frame frameBorder headers height high href \
      hreflang htmlFor httpEquiv id imageSizes imageSrcset inputMode integrity kind label lang loading low max media \
      method min name nonce optimum pattern ping placeholder popoverTargetAction poster preload referrerPolicy rel rules \
      scope scrolling shape size sizes spellcheck src srcdoc srclang srcset step summary target title translate type \
      useMap vAlign value width wrap", Text),
    ("bgColor cellPadding cellSpacing", NullIsEmpty),
    ("crossOrigin popover", Optional),
    ("autofocus autoplay checked compact controls default defaultChecked defaultMuted defaultSelected disabled \
      disablePictureInPicture disableRemotePlayback formNoValidate hidden inert isMap loop multiple noValidate noWrap \
      open playsInline readOnly required reversed", Flag),
    ("tabIndex", signed(-1)),
    ("start", signed(1)),
    ("colSpan rowSpan", from(0, 1)),
    ("span", from(1, 1)),
    ("maxLength minLength", from(0, -1)),
    ("textContent innerText", Content),
    ("innerHTML", Html),
    ("contentEditable currentTime indeterminate muted part playbackRate scrollLeft scrollTop selected selectedIndex \
      selectionDirection selectionEnd selectionStart slot valueAsDate valueAsNumber volume", Hidden),
];

/// The effect of a property that an element has.
pub(super) fn reflection(tag: &str, is_html: bool, property: &str) -> Option<Reflection> {
    let lists = |names: &str, name| names.split(' ').any(|listed| listed == name);
    if !is_html && !lists("id className textContent", property)
        || lists("frame frameset marquee script style", tag)
    {
        return None;
    }
    if let Some(&(.., effect)) =
        BY_ELEMENT.iter().find(|(names, tags, _)| lists(names, property) && lists(tags, tag))
    {
        return effect;
    }
    let listed =
        BY_NAME.iter().find(|(names, _)| lists(names, property)).map(|&(_, effect)| effect);
    listed.or(property.starts_with("aria").then_some(Hidden))
}

/// The attribute that a property sets.
pub(super) fn attribute_of(property: &str) -> String {
    match property {
        "className" => "class".into(),
        "htmlFor" => "for".into(),
        "acceptCharset" => "accept-charset".into(),
        "httpEquiv" => "http-equiv".into(),
        _ => property
            .strip_prefix("default")
            .filter(|rest| !rest.is_empty())
            .unwrap_or(property)
            .to_ascii_lowercase(),
    }
}
