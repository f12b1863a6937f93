//! The Rust snippets of docs/passes.md.

use std::{error::Error, path::Path, sync::Arc};

use ngcast_files::Overlay;
use ngcast_project::{Options, Project};

const CART: &str = "import { Component } from '@angular/core';
    @Component({ templateUrl: './cart.html' }) export class Cart { total = 1; }";

#[test]
fn a_project_in_memory_is_read_and_edited() -> Result<(), Box<dyn Error>> {
    let files = Overlay::default();
    files.set("/shop/tsconfig.json", "{}");
    files.set("/shop/node_modules/@angular/core/package.json", r#"{"version": "22.3.4"}"#);
    files.set("/shop/cart.ts", CART);
    files.set("/shop/cart.html", "<p>{{ total }}</p>");
    let options = Options { file_system: Some(Arc::new(files)), ..Options::default() };

    let mut project = Project::open(Path::new("/shop/tsconfig.json"), options)?;
    let faults = project.diagnostics();
    let output = project.emit(Path::new("/shop/cart.ts"), None)?;
    assert!(faults.is_empty() && output.code.contains("ctx.total"));

    let snapshot = project.snapshot();
    let (template, at) = snapshot.template_at(Path::new("/shop/cart.html"), 6.into()).unwrap();
    let in_scope = &snapshot.scopes.of(template.class).entries;
    assert_eq!((at, in_scope.len()), (6.into(), 1));

    let changes = project.edit([("/shop/cart.html".into(), Some("<p>Unsaved</p>".into()))])?;
    assert_eq!(changes.components.len(), 1);
    Ok(())
}
