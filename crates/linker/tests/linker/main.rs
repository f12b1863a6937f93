//! The linker through its public API.

mod errors;
mod placement;
mod source_maps;
mod versions;

use expect_test::Expect;
use ngcast_linker::{LinkOptions, link};

const IMPORT: &str = "import * as i0 from '@angular/core';\n";

/// A declaration of the class `A`, built with `version`.
fn built_with(version: &str, kind: &str, fields: &str) -> String {
    format!(
        "i0.ɵɵngDeclare{kind}({{ minVersion: '12.0.0', version: '{version}', ngImport: i0, type: A, {fields} }})"
    )
}

fn declare(kind: &str, fields: &str) -> String {
    built_with("22.3.4", kind, fields)
}

/// The linked code, or each error with the text that it points at.
fn linked_with(source: &str, options: &LinkOptions) -> String {
    match link(source, options) {
        Ok(linked) => linked.into_code(),
        Err(errors) => errors
            .iter()
            .map(|error| format!("{} `{}`: {}\n", error.code, &source[error.range], error.message))
            .collect(),
    }
}

fn linked(source: &str) -> String {
    linked_with(source, &LinkOptions::default())
}

#[track_caller]
fn check(source: &str, expect: Expect) {
    expect.assert_eq(&linked(source));
}
