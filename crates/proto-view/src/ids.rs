//! Dense indices into the arenas of a [`Template`](crate::Template).

macro_rules! ids {
    ($($(#[$doc:meta])* $name:ident;)*) => {$(
        $(#[$doc])*
        #[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $name(u32);

        impl $name {
            /// The id at a place. The size limits keep every real one within 32 bits.
            #[inline]
            pub const fn from_index(index: usize) -> Self {
                Self(index as u32)
            }

            /// Its place, for side tables.
            #[inline]
            pub const fn index(self) -> usize {
                self.0 as usize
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
    pub const ROOT: Self = Self(0);
}
