//! The names of what steps read and write.

macro_rules! fields {
    ($($variant:ident $name:literal $field:literal,)*) => {
        /// A field of a [`CompileElement`](crate::CompileElement).
        #[derive(Debug, Clone, Copy, PartialEq, Eq)]
        pub enum Field {
            $(#[doc = concat!("[`", $field, "`](crate::CompileElement::", $field, ").")] $variant,)*
        }

        impl Field {
            /// Its name in traces and errors.
            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name,)*
                }
            }
        }
    };
}

fields! {
    Content "content" "content",
    CompileChildren "compileChildren" "compile_children",
    Kind "kind" "kind",
    IsViewRoot "isViewRoot" "view_root",
    Block "block" "block",
    Attributes "attributes" "attributes",
    I18n "i18n" "i18n",
    PropertyBindings "propertyBindings" "property_bindings",
    EventBindings "eventBindings" "event_bindings",
    VariableBindings "variableBindings" "variable_bindings",
    ComponentDirective "componentDirective" "component_directive",
    TemplateDirective "templateDirective" "template_directive",
    DecoratorDirectives "decoratorDirectives" "decorator_directives",
    TextNodeBindings "textNodeBindings" "text_node_bindings",
    Icu "icu" "icu",
    HasBindings "hasBindings" "has_bindings",
    InheritedProtoView "inheritedProtoView" "inherited_proto_view",
    Node "node" "node",
    InheritedProtoElementInjector "inheritedProtoElementInjector" "inherited_proto_element_injector",
    DistanceToParentInjector "distanceToParentInjector" "distance_to_parent_injector",
    InheritedElementBinder "inheritedElementBinder" "inherited_element_binder",
}
