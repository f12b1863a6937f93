//! Projects in a temporary folder, with a stand-in for Angular. Comparisons with the real one are
//! in `tests/conformance`.

#![allow(clippy::disallowed_methods, reason = "its inputs are on the disk")]

mod config;
mod diagnostics;
mod emit;
mod hooks;
mod letter_case;
mod library;
mod manual;
mod memory;
mod names;
mod other_folders;
mod scopes;
mod typescript;
mod updates;

use std::{
    collections::BTreeMap,
    fs,
    path::{Path, PathBuf},
};

use ngcast_project::{Options, Project, ProjectError};
use proptest::{prelude::ProptestConfig, test_runner::RngSeed};

const ANGULAR: [(&str, &str); 3] = [
    (
        "node_modules/@angular/core/package.json",
        r#"{"version": "22.3.4", "exports": {".": {"types": "./core.d.ts"}}}"#,
    ),
    (
        "node_modules/@angular/core/core.d.ts",
        "export declare function forwardRef(target: () => unknown): unknown;
        export declare class ElementRef {}",
    ),
    ("tsconfig.json", r#"{"compilerOptions": {"experimentalDecorators": true}}"#),
];

/// What each source is given on its first line, if it has a decorator.
const IMPORTS: &str =
    "import { Component, Directive, Injectable, Input, NgModule, Pipe } from '@angular/core'; ";

struct Folder(tempfile::TempDir);

impl Folder {
    fn new(files: &[(&str, &str)]) -> Self {
        let folder = Self(tempfile::Builder::new().prefix("a [project]").tempdir().unwrap());
        ANGULAR.iter().chain(files).for_each(|(name, text)| _ = folder.write(name, text));
        folder
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, text: &str) -> PathBuf {
        let imports = if name.ends_with(".ts") && text.contains("})") && text.contains('@') {
            IMPORTS
        } else {
            ""
        };
        ngcast_files::write_atomic(&self.path(name), format!("{imports}{text}").as_bytes())
            .unwrap();
        self.path(name)
    }

    fn remove(&self, name: &str) -> PathBuf {
        fs::remove_file(self.path(name)).unwrap();
        self.path(name)
    }

    fn try_open(&self, options: Options) -> Result<Project, ProjectError> {
        Project::open(self.0.path(), options)
    }

    fn open(&self) -> Project {
        self.try_open(Options::default()).unwrap()
    }

    fn name(&self, path: &Path) -> String {
        path.strip_prefix(self.0.path()).unwrap().to_string_lossy().replace('\\', "/")
    }

    fn names<P: AsRef<Path>>(&self, paths: impl IntoIterator<Item = P>) -> String {
        paths.into_iter().map(|path| self.name(path.as_ref())).collect::<Vec<_>>().join(" ")
    }

    /// The JavaScript of one source, without what only development needs.
    fn emit(&self, name: &str) -> String {
        let project = self.try_open(Options { production: true, ..Options::default() }).unwrap();
        assert_eq!(self.faults(&project), "");
        project.emit(&self.path(name), None).unwrap().code
    }

    /// Each source's JavaScript, unless it has errors.
    fn outputs(&self, project: &Project) -> BTreeMap<String, Option<String>> {
        project
            .modules()
            .map(|module| (self.name(module), project.emit(module, None).ok().map(|it| it.code)))
            .collect()
    }

    fn faults(&self, project: &Project) -> String {
        let line = |found: &ngcast_files::FileDiagnostic| {
            let (name, at, it) =
                (self.name(found.file.path()), found.position(), &found.diagnostic);
            let hint = it.hint.as_ref().map(|hint| format!(" ({hint})")).unwrap_or_default();
            format!("{name}:{}:{} {} {}{hint}\n", at.line, at.column, it.code, it.message)
        };
        project
            .diagnostics()
            .iter()
            .map(line)
            .collect::<String>()
            .replace(&*self.path("").to_string_lossy(), "")
            .replace(std::path::MAIN_SEPARATOR, "/")
    }
}

fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}
