//! What is bound on one element.

use ngcast_binding_syntax::ExprId;
use ngcast_diagnostics::{SmolStr, TextRange};

use crate::{
    BinderId, DirectiveId, I18nMark, Ids, List, NodeId, SecurityContext, Uses, VariableId, ViewId,
};

/// The bindings and directives of one marked element.
#[derive(Debug, Clone)]
pub struct ElementBinder {
    /// The view that it belongs to.
    pub view: ViewId,
    /// Its place among that view's binders.
    pub index: u32,
    /// The element; `None` for the view's own root, which only top-level text can bind.
    pub element: Option<NodeId>,
    /// The element's bound text children.
    pub text_nodes: Ids<NodeId>,
    /// In written order, whoever consumes them, unknown names and duplicates included.
    pub property_bindings: List<PropertyBinding>,
    /// The element's own in written order, then its directives' host listeners.
    pub event_bindings: List<EventBinding>,
    /// The variables written on it: references, and those that a template declares for its nested
    /// view.
    pub variable_bindings: List<VariableId>,
    /// The matched component. If several match, the others are decorators here.
    pub component_directive: Option<DirectiveId>,
    /// The first matched directive of template kind.
    pub template_directive: Option<DirectiveId>,
    /// The other matched directives, in the order of matching.
    pub decorator_directives: List<DirectiveId>,
    /// Its injector, if it has a directive or a variable.
    pub proto_element_injector: Option<Box<ProtoElementInjector>>,
    /// A template's view.
    pub nested_proto_view: Option<ViewId>,
}

impl ElementBinder {
    /// Every matched directive, in the injector's order.
    pub fn directives(&self) -> impl Iterator<Item = DirectiveId> + Clone {
        self.proto_element_injector
            .iter()
            .flat_map(|injector| &injector.directives)
            .map(|binding| binding.directive)
    }
}

/// The mould of an element's injector.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct ProtoElementInjector {
    /// The binder of the nearest ancestor with an injector in the same view.
    pub parent: Option<BinderId>,
    /// The steps up to the nearest ancestor with an injector in any view, or else to the root.
    pub distance_to_parent: u32,
    /// The component or template directive first, then the decorators.
    pub directives: smallvec::SmallVec<[DirectiveBinding; 2]>,
}

/// One directive that an injector provides.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct DirectiveBinding {
    /// Which.
    pub directive: DirectiveId,
    /// Whether it is the element's component, which alone is visible from that component's view.
    pub is_component: bool,
}

/// `[key]="source"`, `key="{{source}}"`, the input half of `[(key)]="source"`, or an entry of
/// microsyntax.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct PropertyBinding {
    /// The name between the brackets, as written: `style.width.px`, `@fade`.
    pub key: SmolStr,
    /// The name within its target: `width`, `fade`, `xlink:href`, `--x`, `animate.enter`. A
    /// property's is not mapped to the DOM's spelling, but it is in camelCase where the dialect
    /// asks.
    pub name: SmolStr,
    /// What is set.
    pub target: BindingTarget,
    /// The value. It may be `Expr::Empty`. An animation trigger with no value has `undefined`.
    pub expr: ExprId,
    /// Its text: the whole attribute value, or a trimmed piece of microsyntax.
    pub source: SmolStr,
    /// What the value must be sanitized as; on a host, whatever element that turns out to be.
    pub security: SecurityContext,
    /// Whether a matched directive takes it as an input.
    pub is_claimed: bool,
    /// The place among its element's DOM attributes of the one that it comes from, or among a
    /// host's entries.
    pub attribute: u32,
    /// Whether it is translated.
    pub i18n: Option<I18nMark>,
    /// All of it.
    pub range: TextRange,
    /// Its key, without the `@` of an animation trigger.
    pub key_range: TextRange,
}

impl PropertyBinding {
    /// The binding of a plain property, before its key is looked into.
    #[inline]
    pub fn new(
        key: SmolStr,
        key_range: TextRange,
        expr: ExprId,
        source: SmolStr,
        attribute: u32,
        range: TextRange,
    ) -> Self {
        Self {
            name: key.clone(),
            key,
            target: BindingTarget::Property,
            expr,
            source,
            security: SecurityContext::None,
            is_claimed: false,
            attribute,
            i18n: None,
            range,
            key_range,
        }
    }
}

/// What a [`PropertyBinding`] sets.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum BindingTarget {
    /// A property or an input. `[class]` and `[style]` are such.
    Property,
    /// The same, from `[(name)]`. An [`EventKind::TwoWay`] binding with the same expression goes
    /// with it.
    TwoWay,
    /// `[attr.name]`, or `prefix:name="{{...}}"`.
    Attribute,
    /// `[class.name]`.
    Class,
    /// `[style.name]` or `[style.name.unit]`.
    Style {
        /// What follows the value.
        unit: Option<SmolStr>,
    },
    /// `[animate.enter]` or `[animate.leave]`.
    Animation,
    /// `[@name]`, `@name` or `[animate-name]`.
    AnimationTrigger,
}

impl BindingTarget {
    /// Whether it sets a property, one way or two. Only such a binding is offered to selectors.
    #[inline]
    pub fn is_property(&self) -> bool {
        matches!(self, Self::Property | Self::TwoWay)
    }
}

/// `(name)="source"`, the output half of a two-way binding, or a directive's host listener.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct EventBinding {
    /// The event: `click`, `keyup.enter`, `valueChange`, `animate.enter`, or an animation trigger
    /// without its `@`.
    pub name: SmolStr,
    /// What is listened to.
    pub kind: EventKind,
    /// What stands before the colon in `window:resize`: `window`, `document` or `body`.
    pub global_target: Option<SmolStr>,
    /// The action, or the target of a two-way binding.
    pub handler: ExprId,
    /// Its text.
    pub source: SmolStr,
    /// The directive whose host listener it is. Names in the action are then members of that
    /// directive.
    pub directive: Option<DirectiveId>,
    /// What the action reads, the bodies of its arrow functions included.
    pub uses: Uses,
    /// Whether a matched directive has it as an output.
    pub is_claimed: bool,
    /// The place among its element's DOM attributes of the one that it comes from, or among a
    /// host's entries.
    pub attribute: u32,
    /// All of it.
    pub range: TextRange,
    /// The name between the brackets, without the `@` of an animation trigger.
    pub key_range: TextRange,
}

impl EventBinding {
    /// A regular listener, written on its element.
    #[inline]
    pub fn new(
        name: SmolStr,
        key_range: TextRange,
        handler: ExprId,
        source: SmolStr,
        attribute: u32,
        range: TextRange,
    ) -> Self {
        Self {
            name,
            kind: EventKind::Regular,
            global_target: None,
            handler,
            source,
            directive: None,
            uses: Uses::default(),
            is_claimed: false,
            attribute,
            range,
            key_range,
        }
    }
}

/// What an [`EventBinding`] listens to.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum EventKind {
    /// A DOM event or an output.
    Regular,
    /// The `nameChange` of `[(name)]`.
    TwoWay,
    /// `(animate.enter)` or `(animate.leave)`.
    Animation,
    /// `(@name.start)`.
    TriggerStart,
    /// `(@name.done)`.
    TriggerDone,
}
