//! The two-way map between the names of a template and the tokens of its code.

use std::sync::Arc;

use ngcast_binding_syntax::ExprId;
use ngcast_diagnostics::{TextRange, TextSize};
use ngcast_proto_view::VariableId;

use crate::ClassSite;

/// A token of the template, and the token of the code that stands for it.
///
/// One token of the template may have several marks: `[(x)]` is an input and an output, and an
/// attribute can match many directives. A token of the code has at most one.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Mark {
    /// Where it is in the template. Empty for a name that is not typed yet, as after `user.`.
    pub source: TextRange,
    /// Where it is in the code: an identifier, or a string with its quotes.
    pub code: TextRange,
    /// What it names.
    pub role: Role,
}

/// What a [`Mark`] names.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Role {
    /// A member of the component or of a value: `user`, and `name` in `user.name`.
    Member,
    /// `this`.
    This,
    /// A variable of the template, where it is declared or used.
    Variable(VariableId),
    /// A parameter of an arrow function, where it is declared or used.
    Parameter {
        /// The function.
        arrow: ExprId,
        /// The place among its parameters.
        index: u32,
    },
    /// `$event`.
    Event,
    /// The name of a pipe that is in scope. The code's token is `transform`.
    Pipe(Arc<ClassSite>),
    /// A string, or the value of an attribute that is an input.
    String,
    /// A key of an object literal.
    Key,
    /// A tag or an attribute by which a directive is matched. The code's token is an instance.
    Directive(Arc<ClassSite>),
    /// A binding or attribute that sets an input. The code's token is the member.
    Input(Arc<ClassSite>),
    /// A listener for an output. The code's token is the member.
    Output(Arc<ClassSite>),
    /// The tag of an element that is no component. The code's token has the element's type.
    Element,
    /// A binding to a property of the element.
    DomProperty,
    /// A listener for a DOM event. The code's token is `addEventListener`.
    DomEvent {
        /// Where the code has a name whose type is that of `$event`.
        event: TextSize,
    },
}

impl super::CheckCode {
    /// Every mark, in the order of the code. [`navigation_code`](crate::navigation_code) has one
    /// for each name of the template; other code only for the expressions that it checks.
    pub fn marks(&self) -> &[Mark] {
        self.writer.marks()
    }

    /// The marks of the template's token at an offset, or of the one that ends there.
    pub fn marks_at(&self, at: TextSize) -> Vec<&Mark> {
        let touching = self.marks().iter().filter(|mark| mark.source.contains_inclusive(at));
        // The narrowest wins, and in `a[b]` the cursor before `b` means `b`.
        let rank = |mark: &&Mark| (mark.source.end() == at, mark.source.len());
        let Some(best) = touching.clone().min_by_key(rank) else { return Vec::new() };
        touching.filter(|mark| mark.source == best.source).collect()
    }

    /// The mark whose token in the code holds this offset.
    pub fn mark_in_code(&self, at: TextSize) -> Option<&Mark> {
        let marks = self.marks();
        let next = marks.partition_point(|mark| mark.code.end() <= at);
        marks.get(next).filter(|mark| mark.code.contains(at))
    }

    /// In navigation code, the offset of a name after `this.`, where all members can be listed.
    pub fn members_offset(&self) -> Option<TextSize> {
        self.members_offset
    }
}
