//! Dense indices into the arenas of a [`Template`](crate::Template). An optional one takes
//! no more room than a plain one.

use nonmax::NonMaxU32;

macro_rules! ids {
    ($($(#[$doc:meta])* $name:ident;)*) => {$(
        $(#[$doc])*
        #[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $name(NonMaxU32);

        impl $name {
            /// The id at a place. The size limits keep every real one within 32 bits.
            #[inline]
            pub const fn from_index(index: usize) -> Self {
                match NonMaxU32::new(index as u32) {
                    Some(index) => Self(index),
                    None => Self(NonMaxU32::MAX),
                }
            }

            /// Its place, for side tables.
            #[inline]
            pub const fn index(self) -> usize {
                self.0.get() as usize
            }
        }
    )*};
}

ids! {
    /// A [`ProtoView`](crate::ProtoView). A view comes after the one that holds it.
    ViewId;
    /// A [`Node`](crate::Node). The order of ids is not document order.
    NodeId;
    /// An [`ElementBinder`](crate::ElementBinder).
    BinderId;
    /// A [`Variable`](crate::Variable).
    VariableId;
    /// A [`Directive`](crate::Directive), by its place in the list given to the
    /// [`Component`](crate::Component).
    DirectiveId;
}

impl ViewId {
    /// The component's own view.
    pub const ROOT: Self = Self::from_index(0);
}
