//! Real templates, typed from start to end. `cargo xtask conformance compile` runs this.

#![allow(clippy::disallowed_methods, reason = "the corpus is on the disk")]

use std::{fs, path::PathBuf, sync::Arc};

use ngcast_compiler::Compiler;
use ngcast_diagnostics::Diagnostics;
use ngcast_proto_view::{Component, Dialect};
use ngcast_typecheck::*;
use oxc_span::SourceType;

const TEMPLATES: usize = 200;
/// The work grows with the square of the size, so the smallest that are no trifles are taken.
const SMALLEST: usize = 100;

struct Directives(Vec<Arc<DirectiveFacts>>);

impl Scope for Directives {
    fn directive(&self, index: usize) -> &Arc<DirectiveFacts> {
        &self.0[index]
    }

    fn pipe(&self, _: &str) -> Option<&Arc<ClassSite>> {
        None
    }

    fn pipe_names(&self) -> Vec<&str> {
        Vec::new()
    }

    fn import_for(&self, _: Missing<'_>) -> Option<String> {
        None
    }
}

#[test]
#[ignore = "needs the conformance kit, whose folder NGCAST_KIT names"]
fn every_prefix_gives_a_model_and_code_that_parses() {
    let folder = PathBuf::from(std::env::var_os("NGCAST_KIT").unwrap()).join("templates");
    let mut corpus = Vec::new();
    for entry in fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        let source = fs::read_to_string(&path).unwrap();
        if path.extension().is_some_and(|it| it == "html") && source.len() >= SMALLEST {
            corpus.push((source.len(), path, source));
        }
    }
    corpus.sort();
    for (_, path, source) in &corpus[..TEMPLATES] {
        let path = path.with_extension("directives.json");
        let json = ngcast_files::SourceFile::new(&path, fs::read_to_string(&path).unwrap());
        check_prefixes(source, &ngcast_json::parse_directives(&json, Dialect::ANGULAR).unwrap());
    }
}

fn check_prefixes(source: &str, component: &Component) {
    let site = |name: &str| Arc::new(ClassSite::new("/main.ts", name));
    let facts = component.directives().map(|(_, it)| Arc::new(DirectiveFacts::new(site(&it.name))));
    let subject = Subject {
        class: &site("Main"),
        standalone: true,
        schemas: Schemas::default(),
        scope: &Directives(facts.collect()),
        options: &Options::default(),
    };
    let compiler = Compiler::new(Default::default());
    let mut allocator = oxc_allocator::Allocator::default();
    let mut last = String::new();
    for (end, _) in source.char_indices() {
        let (typed, mut diagnostics) = (&source[..end], Diagnostics::default());
        let template = compiler.compile_source(component, typed, &mut diagnostics);
        check_template(&template, &subject, &mut diagnostics);
        assert!(diagnostics.iter().all(|it| typed.get(std::ops::Range::from(it.range)).is_some()));
        let code = format!("function check() {{{}}}", template_code(&template, &subject).text());
        if code != last {
            allocator.reset();
            let parsed = oxc_parser::Parser::new(&allocator, &code, SourceType::ts()).parse();
            assert!(parsed.diagnostics.is_empty(), "{typed}\n{code}\n{:?}", parsed.diagnostics[0]);
        }
        last = code;
    }
}
