//! Calls on single files: reading, linking, and preparing for a bundle.

use std::path::Path;

use anyhow::Context;
use napi::bindgen_prelude::{AsyncTask, Uint8Array};
use napi_derive::napi;
use ngcast_capabilities::Capabilities;
use ngcast_files::{FileDiagnostic, SourceFile, decode_text};

use crate::{
    Attempt, OptimizeOptions,
    job::{self, Job},
    optimize::optimized,
};

/// How to link.
#[napi(object)]
#[allow(missing_docs, reason = "native.ts documents the fields")]
pub struct LinkOptions {
    pub angular_version: Option<String>,
    pub jit: Option<bool>,
    pub production: Option<bool>,
    pub source_map: Option<bool>,
}

impl LinkOptions {
    fn for_linker(&self, script: &Path) -> anyhow::Result<ngcast_linker::LinkOptions> {
        let version = match &self.angular_version {
            Some(version) => version.parse()?,
            None => ngcast_linker::installed_angular(script).map_err(|error| {
                anyhow::anyhow!("{error}; give the application's version as `angularVersion`")
            })?,
        };
        Ok(ngcast_linker::LinkOptions {
            capabilities: Capabilities::of(version)?,
            jit: self.jit == Some(true),
            class_metadata: self.production != Some(true),
            source_map: self.source_map == Some(true),
        })
    }
}

/// Reads a file as the compiler reads its sources.
#[napi]
pub fn read_text(path: String) -> napi::Result<String> {
    job::guarded(|| Ok(ngcast_files::read_text(Path::new(&path))?))
}

/// Links the file at `path`, or `contents` under that name.
#[napi]
pub fn link(
    path: String,
    contents: Option<Uint8Array>,
    options: LinkOptions,
) -> AsyncTask<Job<Attempt>> {
    let contents = contents.map(|bytes| bytes.to_vec());
    job::later(move || {
        let (script, is_on_disk) = (Path::new(&path), contents.is_none());
        let text = contents
            .map_or_else(|| ngcast_files::read_text(script), |bytes| decode_text(script, bytes))?;
        let (file, options) = (SourceFile::new(script, text), options.for_linker(script)?);
        Ok(match ngcast_linker::link(file.text(), &options) {
            Ok(linked) => {
                // Given contents may differ from the text that the library's own map describes.
                let map = || {
                    if is_on_disk {
                        linked.source_map_of(script)
                    } else {
                        linked.source_map(&path, None)
                    }
                };
                let map = options.source_map.then(map).transpose();
                let map = map.with_context(|| format!("cannot read the source map of {path}"))?;
                Attempt::done(linked.into_code(), map)
            }
            Err(diagnostics) => Attempt::failed(&FileDiagnostic::all(&file, diagnostics)),
        })
    })
}

/// Prepares compiled code for a bundle. There is no output if that changes nothing.
#[napi]
pub fn optimize(path: String, code: String, options: OptimizeOptions) -> AsyncTask<Job<Attempt>> {
    job::later(move || {
        Ok(Attempt {
            output: optimized(Path::new(&path), &code, &options)?,
            diagnostics: Vec::new(),
        })
    })
}

/// Declares a module's names with `var`, unless that changes nothing.
#[napi]
pub fn hoist(code: String) -> AsyncTask<Job<Option<String>>> {
    job::later(move || Ok(ngcast_optimizer::hoist(&code)?))
}

/// The module that lowered `async` functions import.
#[napi]
pub fn async_runner() -> String {
    ngcast_optimizer::async_runner()
}

/// Links and optimizes a file. There is no output if that changes nothing, or if no file has that
/// path.
#[napi]
pub fn prepare_library(
    path: String,
    link: LinkOptions,
    optimize: OptimizeOptions,
) -> AsyncTask<Job<Attempt>> {
    job::later(move || {
        let Ok(bytes) = std::fs::read(&path) else { return Ok(Attempt::default()) };
        // A stray byte in a package is not the user's to mend.
        let file = SourceFile::new(path, String::from_utf8_lossy(&bytes));
        let linked = match ngcast_linker::link(file.text(), &link.for_linker(file.path())?) {
            Ok(linked) => linked,
            Err(diagnostics) => {
                return Ok(Attempt::failed(&FileDiagnostic::all(&file, diagnostics)));
            }
        };
        Ok(match optimized(file.path(), linked.code(), &optimize)? {
            Some(output) => Attempt::done(output.code, None),
            None if linked.code() == file.text() => Attempt::default(),
            None => Attempt::done(linked.into_code(), None),
        })
    })
}
