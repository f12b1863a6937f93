//! The CSS properties that take a length, for which a bare number other than zero is wrong.

/// Whether `name`, in dash-case or camelCase, is one.
pub(super) fn takes_length(name: &str) -> bool {
    let undashed = |name: &'static str| name.bytes().filter(|&byte| byte != b'-');
    let wanted = name.bytes().filter(|&byte| byte != b'-').map(|byte| byte.to_ascii_lowercase());
    !name.starts_with('-')
        && NAMES.split_ascii_whitespace().any(|known| undashed(known).eq(wanted.clone()))
}

const NAMES: &str = "
    background-position background-position-x background-position-y background-size block-size
    border-block-end-width border-block-start-width border-block-width border-bottom-left-radius
    border-bottom-right-radius border-bottom-width border-end-end-radius border-end-start-radius
    border-inline-end-width border-inline-start-width border-inline-width border-left-width border-radius
    border-right-width border-spacing border-start-end-radius border-start-start-radius border-top-left-radius
    border-top-right-radius border-top-width border-width bottom column-gap column-rule-width column-width
    flex-basis font-size gap grid-auto-columns grid-auto-rows grid-gap grid-template-columns grid-template-rows
    height inline-size inset inset-block-end inset-block-start inset-inline-end inset-inline-start left
    letter-spacing margin margin-block margin-block-end margin-block-start margin-bottom margin-inline
    margin-inline-end margin-inline-start margin-left margin-right margin-top max-block-size max-height
    max-inline-size max-width min-block-size min-height min-inline-size min-width object-position offset-anchor
    offset-distance offset-position outline-offset outline-width padding padding-block padding-block-end
    padding-block-start padding-bottom padding-inline padding-inline-end padding-inline-start padding-left
    padding-right padding-top perspective perspective-origin right row-gap scroll-margin scroll-margin-block
    scroll-margin-block-end scroll-margin-block-start scroll-margin-bottom scroll-margin-inline
    scroll-margin-inline-end scroll-margin-inline-start scroll-margin-left scroll-margin-right scroll-margin-top
    scroll-padding scroll-padding-block scroll-padding-block-end scroll-padding-block-start scroll-padding-bottom
    scroll-padding-inline scroll-padding-inline-end scroll-padding-inline-start scroll-padding-left
    scroll-padding-right scroll-padding-top shape-margin text-decoration-thickness text-indent text-underline-offset
    top transform-origin translate vertical-align view-timeline-inset width word-spacing";
