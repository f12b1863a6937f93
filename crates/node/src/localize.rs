//! Calls that translate a bundle's scripts and extract messages.

use std::sync::Arc;

use anyhow::Context;
use napi::bindgen_prelude::{AsyncTask, Buffer};
use napi_derive::napi;
use ngcast_localize::{Locale, Problem, Script};
use rayon::prelude::*;

use crate::job::{self, Job};

/// A JavaScript file, and its source map as JSON.
#[napi(object)]
pub struct ScriptText {
    pub name: String,
    pub code: String,
    pub map: Option<String>,
}

impl ScriptText {
    fn parse(self) -> anyhow::Result<(String, Script)> {
        let script = Script::parse(self.code, self.map.as_deref());
        let script =
            script.with_context(|| format!("cannot read the messages of {}", self.name))?;
        Ok((self.name, script))
    }
}

/// A file in one locale.
#[napi(object)]
pub struct InlinedScript {
    pub name: String,
    pub code: Buffer,
    pub map: Option<Buffer>,
}

/// The files that depend on the locale, and what could not be translated.
#[napi(object)]
#[derive(Default)]
pub struct InlinedScripts {
    pub scripts: Vec<InlinedScript>,
    pub missing: Vec<String>,
    pub errors: Vec<String>,
}

/// Scripts whose messages have been found, ready for any number of locales.
#[napi]
pub struct Scripts {
    scripts: Arc<Vec<(String, Script)>>,
}

/// Parses the files, and keeps those that depend on the locale.
#[napi]
pub fn find_messages(files: Vec<ScriptText>) -> AsyncTask<Job<Scripts>> {
    job::later(move || {
        let parsed: Vec<_> = files.into_par_iter().map(ScriptText::parse).collect();
        let mut scripts = parsed.into_iter().collect::<anyhow::Result<Vec<_>>>()?;
        scripts.retain(|(_, script)| !script.is_neutral());
        Ok(Scripts { scripts: Arc::new(scripts) })
    })
}

#[napi]
impl Scripts {
    /// `locale` is JSON, which crosses into Rust several times faster than thousands of objects.
    #[napi]
    pub fn inline(&self, locale: String) -> AsyncTask<Job<InlinedScripts>> {
        let scripts = Arc::clone(&self.scripts);
        job::later(move || {
            let locale: Locale = serde_json::from_str(&locale)?;
            let files: Vec<_> =
                scripts.par_iter().map(|(name, script)| (name, script.inline(&locale))).collect();
            let mut result = InlinedScripts::default();
            for (name, inlined) in files {
                for problem in inlined.problems {
                    match problem {
                        Problem::Missing(_) => result.missing.push(problem.to_string()),
                        Problem::UnknownPlaceholder { .. } => {
                            result.errors.push(problem.to_string())
                        }
                    }
                }
                result.scripts.push(InlinedScript {
                    name: name.clone(),
                    code: inlined.code.into_bytes().into(),
                    map: inlined.map.map(|map| map.into_bytes().into()),
                });
            }
            Ok(result)
        })
    }
}

/// The messages of a file with their locations, as JSON.
#[napi]
pub fn extract_messages(file: ScriptText) -> AsyncTask<Job<String>> {
    job::later(move || Ok(serde_json::to_string(&file.parse()?.1.extract())?))
}
