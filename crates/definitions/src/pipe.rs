//! `ɵpipe`.

use crate::{Class, Printer};

/// A `@Pipe`.
#[derive(Debug, Clone, Copy)]
pub struct Pipe<'a> {
    /// The class.
    pub class: Class<'a>,
    /// The name in templates.
    pub name: &'a str,
    /// Whether it runs only when an argument changes.
    pub pure: bool,
    /// Whether it needs no NgModule.
    pub standalone: bool,
}

impl Printer<'_> {
    /// The value of `ɵpipe`.
    pub fn pipe(&mut self, pipe: &Pipe) {
        self.pure("ɵɵdefinePipe({ name: ")
            .string(pipe.name)
            .push(", type: ")
            .push(pipe.class.reference);
        self.push(if pipe.pure { ", pure: true" } else { ", pure: false" });
        self.push(if pipe.standalone { " })" } else { ", standalone: false })" });
    }
}
