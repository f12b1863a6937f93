//! What an expression is worth before the program runs.

use std::rc::Rc;

use indexmap::IndexMap;
use ngcast_diagnostics::{SmolStr, TextRange};
use smallvec::SmallVec;

use crate::syntax::{ClassId, Enum, Expression, Function, Module, ModuleId};

/// The value of an expression.
#[derive(Clone)]
#[allow(missing_docs)]
pub enum Value<'p> {
    Undefined,
    Null,
    Boolean(bool),
    Number(f64),
    String(SmolStr),
    Array(Rc<[Value<'p>]>),
    Object(Rc<IndexMap<SmolStr, Value<'p>>>),
    /// A member of the enum that the reference names.
    EnumMember(Rc<(Reference<'p>, Value<'p>)>),
    Reference(Rc<Reference<'p>>),
    /// A namespace import, and the package through which it was reached.
    Module(&'p Module, Option<Owner>),
    /// What a [call that wraps a class](super::KnownCall::Wraps) returns: that class, and where the
    /// call is.
    Wrapped(Rc<Reference<'p>>, Place),
    /// The same from a function whose return type, which stands here, does not name the class.
    WrappedUnnamed(Place),
    /// Known only when this expression runs.
    Dynamic(&'p Module, &'p Expression),
}

/// A declaration that has no value to fold, and how it was reached.
#[derive(Clone)]
#[allow(missing_docs)]
pub struct Reference<'p> {
    pub module: &'p Module,
    pub name: &'p SmolStr,
    pub target: Target<'p>,
    pub route: Route,
}

/// The kind of declaration that a [`Reference`] leads to.
#[derive(Clone, Copy)]
#[allow(missing_docs)]
pub enum Target<'p> {
    Class(ClassId),
    Function { function: &'p Function, is_overloaded: bool },
    Enum(&'p Enum),
    Other,
}

/// How a declaration was reached, which decides how generated code names it.
#[derive(Debug, Clone, Default, PartialEq)]
#[allow(missing_docs)]
pub struct Route {
    pub owner: Option<Owner>,
    /// The expressions that named it, from the innermost out.
    pub mentions: SmallVec<[Place; 1]>,
    /// Whether it came out of a [known call](super::KnownCall), so that it may not exist yet.
    pub is_indirect: bool,
}

/// The last specifier on the way that was not relative, and the file that held it.
#[derive(Debug, Clone, PartialEq)]
#[allow(missing_docs)]
pub struct Owner {
    pub specifier: SmolStr,
    pub from: ModuleId,
}

/// A range in a file.
#[derive(Debug, Clone, Copy, PartialEq)]
#[allow(missing_docs)]
pub struct Place {
    pub module: ModuleId,
    pub range: TextRange,
}

/// A class, and how it was reached.
#[derive(Debug, Clone, PartialEq)]
#[allow(missing_docs)]
pub struct ClassReference {
    pub class: ClassId,
    pub route: Route,
}

impl ClassReference {
    /// A class that is named by its declaration alone.
    pub fn direct(class: ClassId) -> Self {
        Self { class, route: Route::default() }
    }

    /// The places in `module` that name the class on the way to it.
    pub fn mentions_in(&self, module: ModuleId) -> impl Iterator<Item = TextRange> + Clone {
        let places = self.route.mentions.iter().filter(move |place| place.module == module);
        places.map(|place| place.range)
    }

    /// Where a diagnostic about it belongs: on its name in the list at `container` of `module`, or
    /// else on the list. `namespace.Class` does not count as its name.
    pub fn origin(&self, module: &Module, container: TextRange) -> TextRange {
        self.mentions_in(module.id)
            .find(|&range| container.contains_range(range) && !module.text(range).contains('.'))
            .unwrap_or(container)
    }
}

impl Reference<'_> {
    /// The class that it leads to, if it leads to one.
    pub fn to_class(&self) -> Option<ClassReference> {
        let Target::Class(class) = self.target else { return None };
        Some(ClassReference { class, route: self.route.clone() })
    }

    /// Whether it is the export `name` of `package`. Bundled declarations add `$1` to names that
    /// clash.
    pub fn is(&self, package: &str, name: &str) -> bool {
        self.name.split('$').next() == Some(name)
            && self.route.owner.as_ref().is_some_and(|owner| owner.specifier == package)
    }
}

impl<'p> Value<'p> {
    /// Its text, if it is a string.
    pub fn as_string(&self) -> Option<&SmolStr> {
        if let Self::String(text) = self { Some(text) } else { None }
    }

    /// Its elements, if it is an array.
    pub fn as_array(&self) -> Option<&[Self]> {
        if let Self::Array(elements) = self { Some(elements) } else { None }
    }

    /// The class, if it is a reference to one.
    pub fn to_class(&self) -> Option<ClassReference> {
        if let Self::Reference(reference) = self { reference.to_class() } else { None }
    }

    /// The value of a property, if it is an object that has it.
    pub fn get(&self, name: &str) -> Option<&Self> {
        if let Self::Object(properties) = self { properties.get(name) } else { None }
    }

    /// Whether it is unknown before the program runs.
    pub fn is_dynamic(&self) -> bool {
        matches!(self, Self::Dynamic(..))
    }

    /// The value itself, or that of an enum's member.
    pub fn plain(&self) -> &Self {
        if let Self::EnumMember(member) = self { member.1.plain() } else { self }
    }

    /// Calls `visit` on each element of nested arrays.
    pub fn flatten(&self, visit: &mut impl FnMut(&Self)) {
        match self {
            Self::Array(elements) => elements.iter().for_each(|element| element.flatten(visit)),
            other => visit(other),
        }
    }
}
