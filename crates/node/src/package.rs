//! A library that is being packaged: one analysis for all of its entry points.

mod open;
mod state;

use std::{
    collections::HashMap,
    path::{Path, PathBuf},
    sync::Arc,
};

use napi::bindgen_prelude::AsyncTask;
use napi_derive::napi;
use ngcast_files::{Disk, paths};
use ngcast_project::Project;

use self::state::State;
use crate::{
    Diagnostic, Output,
    job::{self, Job, Promised},
    project::Style,
    results::{described, path_text},
};

#[napi(object)]
#[allow(missing_docs, reason = "native-library.ts documents it")]
pub struct EntryPoint {
    pub specifier: String,
    pub file: String,
}

#[napi(object)]
#[allow(missing_docs, reason = "native-library.ts documents it")]
pub struct LibraryOptions {
    pub folder: String,
    pub tsconfig: Option<String>,
    pub entry_points: Vec<EntryPoint>,
    pub typescript: String,
    pub is_for_ng_packagr: bool,
    pub is_watched: bool,
    pub compilation_mode: Option<String>,
    pub declaration_map: Option<bool>,
    pub preserve_symlinks: Option<bool>,
}

#[napi(object)]
#[allow(missing_docs, reason = "native-library.ts documents it")]
pub struct SourceStyles {
    pub source: String,
    pub styles: Vec<Style>,
}

#[napi(object)]
#[allow(missing_docs, reason = "native-library.ts documents it")]
pub struct LibraryModule {
    pub source: String,
    pub output: Output,
    pub lowered: Option<Output>,
}

#[napi(object)]
#[allow(missing_docs, reason = "native-library.ts documents it")]
pub struct LibraryModules {
    pub modules: Vec<LibraryModule>,
    pub diagnostics: Vec<Diagnostic>,
}

/// The entry points that the package.json in `folder` lists in its `exports`.
#[napi]
pub fn exported_entry_points(folder: String) -> Vec<EntryPoint> {
    let entries = ngcast_project::exported_entry_points(&Disk, Path::new(&folder)).into_iter();
    entries.map(|it| EntryPoint { file: path_text(&it.file), specifier: it.specifier }).collect()
}

/// A library that is analysed once and then kept up to date.
#[napi]
pub struct Library {
    state: Arc<State>,
}

#[napi]
#[allow(missing_docs, reason = "native-library.ts documents the methods")]
impl Library {
    #[napi(constructor)]
    pub fn new(options: LibraryOptions) -> napi::Result<Self> {
        job::now(|| Ok(Self { state: State::new(open::open(&options)?, &options).into() }))
    }

    #[napi]
    pub fn is_partial(&self) -> napi::Result<bool> {
        self.look(|project| project.emit_settings().partial)
    }

    #[napi]
    pub fn watched_files(&self) -> napi::Result<Vec<String>> {
        self.look(|project| project.watched_files().iter().map(|it| path_text(it)).collect())
    }

    #[napi]
    pub fn entry_sources(&self) -> napi::Result<Vec<Vec<String>>> {
        self.look(|project| {
            let sources = |index| project.entry_point_sources(index).map(path_text).collect();
            (0..self.state.entry_count).map(sources).collect()
        })
    }

    #[napi]
    pub fn has_spare_default(&self, entry: u32) -> napi::Result<bool> {
        self.look(|project| project.has_spare_default(entry as usize))
    }

    #[napi]
    pub fn resolve(&self, from: String, specifier: String) -> napi::Result<Option<String>> {
        let from = paths::absolute(Path::new(&from));
        self.look(|project| project.resolve(&from, &specifier).map(path_text))
    }

    #[napi]
    pub fn styles(&self) -> napi::Result<Vec<SourceStyles>> {
        self.look(|project| {
            let of_source = |source| SourceStyles {
                source: path_text(source),
                styles: project.styles(source).into_iter().map(Style::from).collect(),
            };
            let all = self.state.sources(project).into_iter().map(of_source);
            all.filter(|it| !it.styles.is_empty()).collect()
        })
    }

    #[napi]
    pub fn update(&self, files: Vec<String>) -> napi::Result<()> {
        job::guarded(|| self.state.update(&Vec::from_iter(files.into_iter().map(PathBuf::from))))
    }

    #[napi]
    pub fn check(&self) -> AsyncTask<Job<Vec<Diagnostic>>> {
        self.later(|state| Ok(described(&state.check()?)))
    }

    #[napi]
    pub fn code(&self, css: HashMap<String, Vec<String>>) -> AsyncTask<Job<LibraryModules>> {
        self.later(move |state| state.code(&css))
    }

    #[napi]
    pub fn types(&self) -> AsyncTask<Job<LibraryModules>> {
        self.later(State::types)
    }

    #[napi]
    pub fn close(&self) -> AsyncTask<Job<()>> {
        self.later(State::close)
    }

    fn look<T>(&self, work: impl FnOnce(&Project) -> T) -> napi::Result<T> {
        job::guarded(|| Ok(work(&*self.state.project()?)))
    }

    fn later<T: Promised>(
        &self,
        work: impl FnOnce(&State) -> anyhow::Result<T> + Send + 'static,
    ) -> AsyncTask<Job<T>> {
        let state = Arc::clone(&self.state);
        job::waiting(move || work(&state))
    }
}
