//! What the steps know about one element while the pipeline runs.

use ngcast_binding_syntax::ExprId;
use ngcast_diagnostics::{MappedText, TextRange};
use ngcast_dom::{self as dom, Attribute, Dom};
use ngcast_proto_view::{
    BinderId, BlockKind, DirectiveId, DomId, ElementKind, EventBinding, Icu, Ids, List, NodeId,
    PropertyBinding, ProtoElementInjector, StaticAttribute, VariableId, ViewId, ViewKind,
};
use ngcast_selector::CssSelector;
use smallvec::SmallVec;

/// One element of the temporary tree that mirrors the DOM. Blocks, `@let`s and ICUs are elements
/// here too; text is dealt with by its parent. The fields from `content` on are the
/// [`Field`](crate::Field)s that steps read and write.
#[derive(Debug, Clone)]
pub struct CompileElement<'d> {
    /// What it stands for.
    pub origin: Origin<'d>,
    /// What it was written as.
    pub dom: Option<DomId>,
    /// Where that stands.
    pub range: TextRange,
    /// Whether every ancestor has its children compiled. If not, it is kept as it is written.
    pub is_bindable: bool,

    /// Its children. Each entry is one DOM node, followed by the blocks that are connected to it.
    pub content: SmallVec<[&'d [DomId]; 4]>,
    /// If false, its content is kept as it is written.
    pub compile_children: bool,
    /// What it does, if it is an element.
    pub kind: ElementKind,
    /// The view that starts with it.
    pub view_root: Option<ViewRoot>,
    /// What it does, if it is a block.
    pub block: Option<BlockKind>,
    /// The attributes that bind nothing.
    pub attributes: List<StaticAttribute>,
    /// What the `ngProjectAs` among them says.
    pub project_as: Option<Box<CssSelector>>,
    /// The place of its `i18n` attribute.
    pub i18n: Option<u32>,
    /// Whether it or an ancestor has one.
    pub is_translated: bool,
    /// Its property bindings, until ElementBinderBuilder moves them to its binder.
    pub property_bindings: List<PropertyBinding>,
    /// Its event bindings, until ElementBinderBuilder moves them to its binder.
    pub event_bindings: List<EventBinding>,
    /// The variables written on it.
    pub variable_bindings: Ids<VariableId>,
    /// The matched component.
    pub component_directive: Option<DirectiveId>,
    /// The matched directive of template kind.
    pub template_directive: Option<DirectiveId>,
    /// The other matched directives.
    pub decorator_directives: Ids<DirectiveId>,
    /// Its text children that have interpolations.
    pub text_node_bindings: SmallVec<[(DomId, ExprId); 2]>,
    /// Its expressions, if it is an ICU.
    pub icu: Option<Icu>,
    /// Whether it needs a binder.
    pub has_bindings: bool,
    /// The view that it is in, or is the root of.
    pub inherited_proto_view: ViewId,
    /// Its node. A view's own root has none.
    pub node: Option<NodeId>,
    /// Its injector, until ElementBinderBuilder moves it to its binder.
    pub proto_element_injector: Option<ProtoElementInjector>,
    /// The binder of the nearest element with an injector in this view, itself included.
    pub inherited_proto_element_injector: Option<BinderId>,
    /// The steps up to the nearest element with an injector in any view, itself included.
    pub distance_to_parent_injector: u32,
    /// The binder of the nearest bound element in this view, itself included.
    pub inherited_element_binder: Option<BinderId>,
}

/// What a [`CompileElement`] stands for.
#[derive(Debug, Clone, Copy)]
pub enum Origin<'d> {
    /// A written element, and its attributes.
    Element(&'d dom::Element, &'d [Attribute]),
    /// A block, and the siblings from it to the last block that is connected to it.
    Block(&'d dom::Block, &'d [DomId]),
    /// A `@let`.
    Let(&'d dom::Let),
    /// An ICU message.
    Icu,
    /// The template that takes the place of an element with `*x`.
    ImpliedTemplate,
    /// A view's own root, which holds its top-level nodes.
    FreshRoot,
    /// A directive's own element.
    Host(&'d [HostEntry]),
}

/// The start of a view.
#[derive(Debug, Clone, PartialEq)]
pub struct ViewRoot {
    /// Why it is a view of its own.
    pub kind: ViewKind,
    /// The variables that a block gives it. Those of a template are that template's variable
    /// bindings.
    pub variables: Ids<VariableId>,
}

impl From<ViewKind> for ViewRoot {
    fn from(kind: ViewKind) -> Self {
        Self { kind, variables: Ids::new() }
    }
}

/// One binding or listener of a directive's own element.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct HostEntry {
    /// Which of the two.
    pub kind: HostKind,
    /// The name, without brackets.
    pub name: MappedText,
    /// The expression or action.
    pub value: MappedText,
}

/// The kinds of [`HostEntry`].
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum HostKind {
    /// `[name]`.
    Property,
    /// `(name)`.
    Listener,
}

impl<'d> CompileElement<'d> {
    /// An element with no content, on which no step has run.
    #[inline]
    pub fn new(origin: Origin<'d>, dom: Option<DomId>, range: TextRange) -> Self {
        Self {
            origin,
            dom,
            range,
            is_bindable: true,
            content: SmallVec::new(),
            compile_children: true,
            kind: match origin {
                Origin::ImpliedTemplate => ElementKind::ImpliedTemplate,
                Origin::Host(_) => ElementKind::Host,
                _ => ElementKind::Plain,
            },
            view_root: None,
            block: None,
            attributes: List::new(),
            project_as: None,
            i18n: None,
            is_translated: false,
            property_bindings: List::new(),
            event_bindings: List::new(),
            variable_bindings: Ids::new(),
            component_directive: None,
            template_directive: None,
            decorator_directives: Ids::new(),
            text_node_bindings: SmallVec::new(),
            icu: None,
            has_bindings: false,
            inherited_proto_view: ViewId::ROOT,
            node: None,
            proto_element_injector: None,
            inherited_proto_element_injector: None,
            distance_to_parent_injector: 0,
            inherited_element_binder: None,
        }
    }

    /// The root of a view that holds the children of the DOM node `of`.
    pub fn fresh_root(dom: &'d Dom, of: DomId, view: impl Into<ViewRoot>) -> Self {
        let mut root = Self::new(Origin::FreshRoot, Some(of), dom[of].range);
        root.view_root = Some(view.into());
        root.content.extend(dom.children(of).chunks(1));
        root
    }

    /// The written element, if it is one.
    #[inline]
    pub fn element(&self) -> Option<&'d dom::Element> {
        match self.origin {
            Origin::Element(element, _) => Some(element),
            _ => None,
        }
    }

    /// Its `parent`, unless that is in another view.
    #[inline]
    pub fn parent_in_view<'p>(&self, parent: Option<&'p Self>) -> Option<&'p Self> {
        if self.view_root.is_some() { None } else { parent }
    }

    /// Whether its content may hold bindings.
    #[inline]
    pub fn has_bindable_content(&self) -> bool {
        self.is_bindable && self.compile_children
    }

    /// The matched directives: the component or template directive first, then the decorators.
    #[inline]
    pub fn directives(&self) -> impl Iterator<Item = DirectiveId> + Clone {
        self.component_directive
            .into_iter()
            .chain(self.template_directive)
            .chain(self.decorator_directives.iter().copied())
    }
}
