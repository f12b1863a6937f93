//! The answers that need no TypeScript, on a project in memory. Those that do are tested by
//! `cargo xtask e2e editor`.

use std::{path::PathBuf, sync::Arc};

use expect_test::{Expect, expect};
use ngcast_diagnostics::{TextRange, offset};
use ngcast_files::Overlay;
use ngcast_ide::{IdeError, Import, Workspace};
use proptest::prelude::*;

const CORE: &str = "import { Component } from '@angular/core';\n";
const TEMPLATE: &str = "/shop/src/cart.html";

fn place(path: &str) -> PathBuf {
    ngcast_files::paths::absolute(path.as_ref())
}

fn workspace(files: &[(&str, &str)]) -> Workspace {
    Workspace::new(saved_files(files))
}

fn saved_files(files: &[(&str, &str)]) -> Arc<Overlay> {
    let saved = Overlay::default();
    saved.set("/shop/node_modules/@angular/core/package.json", r#"{"version": "22.3.4"}"#);
    saved.set("/shop/tsconfig.json", "{}");
    saved.set(TEMPLATE, "");
    let cart = "@Component({ templateUrl: './cart.html' }) export class Cart {}";
    saved.set("/shop/src/cart.ts", format!("{CORE}{cart}"));
    for (path, text) in files {
        saved.set(place("/shop").join(path), *text);
    }
    Arc::new(saved)
}

fn check_import(source: &str, specifier: &str, expected: Expect) {
    let mut workspace = workspace(&[("src/cart.ts", source)]);
    let (name, specifier) = ("Card".into(), Some(specifier.into()));
    let import = Import { name, exported: "Card".into(), specifier };
    let mut text = source.to_owned();
    let edits = workspace.add_import(&place(TEMPLATE), 0.into(), &import).unwrap();
    for edit in edits.iter().rev() {
        text.replace_range(std::ops::Range::<usize>::from(edit.location.range), &edit.text);
    }
    expected.assert_eq(&text.replace('\r', "␍"));
}

#[test]
fn an_import_is_laid_out_like_those_around_it() {
    check_import(
        "import { Component } from \"@angular/core\"\r\n@Component({\r\n  \
         templateUrl: './cart.html',\r\n}) class Cart {}",
        "./card",
        expect![[r#"
            import { Component } from "@angular/core"␍
            import { Card } from "./card"␍
            @Component({␍
              imports: [Card],␍
              templateUrl: './cart.html',␍
            }) class Cart {}"#]],
    );
    check_import(
        &format!(
            "{CORE}import {{ ALL }} from './all';\n\
             @Component({{ templateUrl: './cart.html', imports: ALL }}) class Cart {{}}"
        ),
        "./all",
        expect![[r#"
            import { Component } from '@angular/core';
            import { Card, ALL } from './all';
            @Component({ templateUrl: './cart.html', imports: [...ALL, Card] }) class Cart {}"#]],
    );
}

#[test]
fn a_file_belongs_to_its_build_and_a_spec_to_its_tests() {
    let mut workspace = workspace(&[
        ("tsconfig.json", r#"{"files": [], "references": [{"path": "tools"}]}"#),
        ("tsconfig.app.json", r#"{"files": ["src/main.ts"]}"#),
        ("tsconfig.spec.json", r#"{"include": ["src/*.spec.ts"]}"#),
        ("tools/tsconfig.json", r#"{"files": ["../src/tool.ts"]}"#),
        ("src/main.ts", "import './cart';"),
        ("src/cart.spec.ts", "import './cart';"),
        ("src/tool.ts", ""),
        ("src/index.html", ""),
    ]);
    let mut owner = |file| workspace.tsconfig_of(&place("/shop/src").join(file));
    assert_eq!(owner("cart.html").unwrap(), place("/shop/tsconfig.app.json"));
    assert_eq!(owner("cart.spec.ts").unwrap(), place("/shop/tsconfig.spec.json"));
    assert_eq!(owner("tool.ts").unwrap(), place("/shop/tools/tsconfig.json"));
    assert!(matches!(owner("index.html"), Err(IdeError::NoProject(_))));
}

#[test]
fn a_variable_is_renamed_only_where_it_is_meant() {
    let mut text = "@let a = 1; {{ f({a}) }} @for (a of b; track a) { {{ a }} }".to_owned();
    let (mut workspace, path) = (workspace(&[]), &*place(TEMPLATE));
    workspace.set_text(path, text.clone());
    assert!(matches!(workspace.rename(path, 5.into(), "b"), Err(IdeError::Refused(_))));
    for edit in workspace.rename(path, 5.into(), "c").unwrap().unwrap().iter().rev() {
        text.replace_range(std::ops::Range::<usize>::from(edit.location.range), &edit.text);
    }
    assert_eq!(text, "@let c = 1; {{ f({a: c}) }} @for (a of b; track a) { {{ a }} }");
}

#[test]
fn a_file_that_is_opened_before_its_change_is_reported_is_read_again() {
    let (saved, path) = (saved_files(&[]), &*place(TEMPLATE));
    let mut workspace = Workspace::new(saved.clone());
    assert!(workspace.symbols(path).unwrap().is_empty());

    saved.set(path, "@let total = 1;");
    workspace.set_text(path, "@let total = 1;".into());
    workspace.changed_on_disk(&[path.into()]);
    assert_eq!(workspace.symbols(path).unwrap().len(), 1);
}

#[test]
fn a_file_that_is_opened_before_its_creation_is_reported_joins_its_project() {
    let (saved, path) = (saved_files(&[]), &*place("/shop/src/card.ts"));
    let mut workspace = Workspace::new(saved.clone());
    let tsconfig = workspace.tsconfig_of(&place(TEMPLATE)).unwrap();

    saved.set(path, CORE);
    workspace.set_text(path, CORE.into());
    workspace.changed_on_disk(&[path.into()]);
    assert_eq!(workspace.tsconfig_of(path).unwrap(), tsconfig);
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 48, ..ngcast_test_support::config() })]

    #[test]
    fn every_range_of_a_half_typed_template_lies_in_its_text(
        source in ngcast_test_support::template(),
        cut: prop::sample::Index,
    ) {
        let text = &source[..source.floor_char_boundary(cut.index(source.len() + 1))];
        let (mut workspace, path) = (workspace(&[]), &*place(TEMPLATE));
        workspace.set_text(path, text.into());

        let tokens = workspace.tokens(path).unwrap();
        prop_assert!(tokens.is_sorted_by(|first, next| first.range.end() <= next.range.start()));
        let mut ranges: Vec<TextRange> = tokens.iter().map(|it| it.range).collect();
        ranges.extend(workspace.folds(path).unwrap());
        let mut symbols = workspace.symbols(path).unwrap();
        while let Some(symbol) = symbols.pop() {
            prop_assert!(symbol.range.contains_range(symbol.name_range));
            ranges.push(symbol.range);
            symbols.extend(symbol.children);
        }
        ranges.extend(workspace.linked_tags(path, offset(text.len())).unwrap());
        for range in ranges {
            prop_assert!(text.get(std::ops::Range::from(range)).is_some());
        }
    }
}
