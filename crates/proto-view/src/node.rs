//! The node tree of a view: the DOM after the steps, static nodes included.

use ngcast_binding_syntax::ExprId;
use ngcast_diagnostics::{SmolStr, TextRange};
use ngcast_selector::CssSelector;

use crate::{BinderId, Block, ContentSelector, DomId, Ids, List, NodeId, VariableId, ViewId};

/// One node of a view.
#[derive(Debug, Clone)]
pub struct Node {
    /// What it is.
    pub kind: NodeKind,
    /// The view that it is in.
    pub view: ViewId,
    /// What it was written as: the element for the template that `*x` implies, the first block of a
    /// group. Only [`ElementKind::Host`] has none.
    pub dom: Option<DomId>,
    /// Where it stands, with its content and connected blocks.
    pub range: TextRange,
}

/// The kinds of node.
#[derive(Debug, Clone)]
#[allow(missing_docs, reason = "each is documented at its type")]
pub enum NodeKind {
    Element(Element),
    Text(Text),
    /// Only in a dialect that [keeps inert nodes](crate::Dialect::keeps_inert_nodes).
    Comment,
    Block(Block),
    Let(Let),
    Icu(Icu),
}

/// An element. Its name and namespace are those of its DOM node.
#[derive(Debug, Clone)]
pub struct Element {
    /// What it does.
    pub kind: ElementKind,
    /// The attributes that bind nothing, in written order, without `i18n` marks. `<ng-content>`
    /// binds nothing, so it has all of its own. The template that `*x` implies has the keys of the
    /// microsyntax that lack a value.
    pub attributes: List<StaticAttribute>,
    /// Its content, in document order; empty where that is a view of its own.
    pub children: Ids<NodeId>,
    /// Its binder, exactly if it is marked.
    pub binder: Option<BinderId>,
    /// The content of a template, or the fallback of `<ng-content>`.
    pub nested_view: Option<ViewId>,
    /// What its `ngProjectAs` makes it count as, when it is projected.
    pub project_as: Option<Box<CssSelector>>,
    /// The place of its `i18n` attribute among its DOM attributes.
    pub i18n: Option<u32>,
    /// Whether it lies outside every `ngNonBindable`. The element that carries that attribute does.
    pub is_bindable: bool,
    /// Whether its content is left as it is written, by `ngNonBindable` or a directive here or
    /// above.
    pub has_literal_content: bool,
}

/// What an element does.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum ElementKind {
    /// It becomes a DOM element. So do `<ng-template>` and `<ng-content>` under `ngNonBindable`.
    Plain,
    /// `<ng-container>`.
    Container,
    /// A written template element.
    Template,
    /// The template that `*x` implies. Its nested view holds the element.
    ImpliedTemplate,
    /// `<ng-content>`.
    Content {
        /// Its `select`, or `*`.
        selector: ContentSelector,
    },
    /// A directive's own element, in a template made of host bindings.
    Host,
}

impl ElementKind {
    /// Whether it is a template, written or implied.
    #[inline]
    pub fn is_template(&self) -> bool {
        matches!(self, Self::Template | Self::ImpliedTemplate)
    }
}

/// An attribute that binds nothing.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct StaticAttribute {
    /// As written: `href`, `xlink:href`.
    pub name: SmolStr,
    /// With its entities decoded.
    pub value: SmolStr,
    /// All of it; it starts with the name.
    pub range: TextRange,
    /// The place among its element's DOM attributes of this one, or of the `*x` that it comes from.
    pub attribute: u32,
    /// Whether it is translated.
    pub i18n: Option<I18nMark>,
}

/// A translated attribute. Both are places among the element's DOM attributes.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct I18nMark {
    /// The `i18n-x` attribute.
    pub mark: u32,
    /// The attribute `x`, whose value is the message and is not empty.
    pub message: u32,
}

/// A text node.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Text {
    /// The whole text, interpolations included.
    pub value: SmolStr,
    /// Its `Expr::Interpolation`, if it is bound.
    pub interpolation: Option<ExprId>,
}

/// `@let variable = value;`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[allow(missing_docs)]
pub struct Let {
    pub variable: VariableId,
    pub value: ExprId,
}

/// An ICU message. Its cases stay in the DOM, since nothing in them but interpolations is bound.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Icu {
    /// Its expressions, those of nested ICUs included, in document order.
    pub parts: Vec<IcuPart>,
}

/// An expression in an ICU message.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct IcuPart {
    /// The DOM node that it is written in.
    pub dom: DomId,
    /// Where in that node.
    pub kind: IcuPartKind,
    /// The switch value itself, or else an `Expr::Interpolation`.
    pub expr: ExprId,
}

/// Where in its DOM node an [`IcuPart`] stands.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum IcuPartKind {
    /// It is the switch value of an ICU.
    Switch,
    /// It is a text.
    Text,
    /// It is the value of the element's attribute at this place.
    Attribute(u32),
}
