//! Finds the partial declarations of a file.
//!
//! A scan over brackets, strings and comments does it several times faster than a parser. The scan
//! answers only where it is certain, and hands every other file to the parser.

mod brackets;
mod marks;
mod parse;
mod scan;
mod slash;
#[cfg(test)]
mod tests;

use std::ops::Range;

use ngcast_definitions::partial::PREFIX;
use ngcast_diagnostics::{Diagnostic, SmolStr};

/// The part of a declaration's name that tools leave alone when they escape `ɵ`.
pub(crate) const MENTION: &str = "ngDeclare";
pub(crate) const CORE: &str = "@angular/core";

/// What a file holds, in source order.
#[derive(Debug, Default, PartialEq, Eq)]
pub(crate) struct Found {
    /// The declarations that are not inside another.
    pub(crate) calls: Vec<Call>,
    /// Each `import * as name from "@angular/core"`.
    pub(crate) core_imports: Vec<CoreImport>,
}

/// One `ɵɵngDeclareKind(argument)`.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Call {
    pub(crate) range: Range<usize>,
    /// What follows `ɵɵngDeclare` in its name.
    pub(crate) kind: SmolStr,
    pub(crate) argument: Range<usize>,
    /// The insides of brackets in the argument that are only copied, and so need not be parsed.
    pub(crate) unread: Vec<Range<usize>>,
    /// Whether it begins a statement after one with no semicolon, which a `(` in its place would
    /// continue.
    pub(crate) needs_semicolon: bool,
    /// Whether its argument holds other declarations.
    pub(crate) has_nested: bool,
}

#[derive(Debug, PartialEq, Eq)]
pub(crate) struct CoreImport {
    pub(crate) start: usize,
    pub(crate) name: Range<usize>,
}

pub(crate) fn find(source: &str) -> Result<Found, Diagnostic> {
    match scan::scan(source) {
        Ok(found) => Ok(found),
        Err(scan::Stop::Uncertain) => parse::parse(source),
        Err(scan::Stop::TooDeep(at)) => Err(scan::too_deep(at)),
    }
}
