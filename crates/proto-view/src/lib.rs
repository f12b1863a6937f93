//! The model that the eight steps build and every back end reads.
//!
//! A [`Template`] holds everything about one component's template in flat arenas, and is indexed by
//! their ids. Its [`ProtoView`]s each hold a tree of [`Node`]s, an [`ElementBinder`] for every
//! bound element, and a
//! [`ProtoChangeDetector`]. What goes in is a [`Component`]: the [`Directive`]s that its template may use.
//!
//! ```
//! use ngcast_proto_view::{Component, Dialect, Directive, DirectiveKind};
//!
//! let tooltip = Directive::new("Tooltip", "[tooltip]", DirectiveKind::Decorator).with_input("text", "tooltip");
//! let component = Component::new([tooltip], Dialect::ANGULAR)?;
//! assert_eq!(component.directives().count(), 1);
//! # Ok::<(), ngcast_proto_view::ComponentError>(())
//! ```

mod binder;
mod block;
mod change_detector;
mod describe;
mod dialect;
mod directive;
mod html;
mod ids;
mod name_index;
mod node;
mod projection;
mod settings;
mod template;
mod variable;
mod view;

pub use binder::{
    BindingTarget, DirectiveBinding, ElementBinder, EventBinding, EventKind, PropertyBinding,
    ProtoElementInjector,
};
pub use block::{
    Block, BlockKind, CaseLabel, Defer, Exhaustive, Trigger, TriggerKind, TriggerPhase,
};
pub use change_detector::*;
pub use dialect::Dialect;
pub use directive::{Component, ComponentError, Directive, DirectiveKind, Input};
pub use ids::{BinderId, DirectiveId, NodeId, VariableId, ViewId};
pub use ngcast_dom::NodeId as DomId;
pub use ngcast_i18n::{Outline, Outlines};
pub use ngcast_schema::SecurityContext;
pub use node::{
    Element, ElementKind, I18nMark, Icu, IcuPart, IcuPartKind, Let, Node, NodeKind,
    StaticAttribute, Text,
};
pub use projection::{ContentSelector, SlotMatcher};
pub use settings::{ChangeDetection, Encapsulation, Schemas};
pub use template::{InertMatch, PipeUse, Template, UnclosedInterpolation};
pub use variable::{LoopValue, Meaning, ReferenceTarget, Uses, Variable, VariableKind};
pub use view::{ProtoView, ViewKind};

/// A short list of ids, which needs no allocation.
pub type Ids<T> = smallvec::SmallVec<[T; 4]>;

/// A list that is empty on most elements, and then takes one word where a `Vec` takes three.
pub type List<T> = thin_vec::ThinVec<T>;
