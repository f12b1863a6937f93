//! What an element offers to selectors.

use smallvec::SmallVec;

/// An element's tag and attributes, borrowed. Its classes are those of its `class` attribute.
///
/// It is cheap to make one for each element: up to 16 attributes need no allocation.
/// A name may carry a namespace, as in `:svg:rect`, which selectors ignore.
#[derive(Debug, Clone, Default)]
pub struct Candidate<'a> {
    pub(crate) tag: &'a str,
    pub(crate) attributes: SmallVec<[(&'a str, &'a str); 16]>,
}

impl<'a> Candidate<'a> {
    /// An element with no attributes yet.
    #[inline]
    pub fn new(tag: &'a str) -> Self {
        Self { tag, attributes: SmallVec::new() }
    }

    /// Offers an attribute, or a binding's name with an empty value.
    ///
    /// In [`MatchMode::Angular`](crate::MatchMode::Angular), offering a name again replaces its
    /// value and keeps its place, so `type="radio" [type]="t"` does not match `[type=radio]`.
    #[inline]
    pub fn add_attribute(&mut self, name: &'a str, value: &'a str) {
        self.attributes.push((name, value));
    }
}
