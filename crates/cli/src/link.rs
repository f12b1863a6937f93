//! `ngcast link`: links the scripts of files and folders into another folder.

mod plan;
mod source_map;

use std::{collections::BTreeMap, path::PathBuf, sync::Arc};

use anyhow::{Context, anyhow, bail};
use ngcast_capabilities::{AngularVersion, Capabilities};
use ngcast_diagnostics::Diagnostics;
use ngcast_files::{Batch, FileError, SourceFile};
use ngcast_linker::{LinkOptions, installed_angular, link};
use rayon::prelude::*;

use crate::{Outcome, terminal};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Scripts, and folders to search for .js, .mjs and .cjs files
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Where to write them, under the paths that they have in their folders
    #[arg(long, value_name = "DIR")]
    out_dir: PathBuf,
    /// Write a .map beside each script, composed with the library's own
    #[arg(long)]
    source_maps: bool,
    /// The application's version of Angular; by default, that of the installed @angular/core
    #[arg(long, value_name = "VERSION")]
    angular: Option<AngularVersion>,
    /// Keep what compiling templates at run time needs, as under TestBed
    #[arg(long)]
    jit: bool,
}

/// Why one file was not written.
enum Failure {
    Declarations(Arc<SourceFile>, Diagnostics),
    Content(anyhow::Error),
    Environment(FileError),
}

impl From<FileError> for Failure {
    fn from(error: FileError) -> Self {
        if error.is_bad_content() { Self::Content(error.into()) } else { Self::Environment(error) }
    }
}

pub(crate) fn run(args: Args) -> anyhow::Result<Outcome> {
    let jobs = plan::plan(&args.paths, &args.out_dir)?;
    let angular = match args.angular {
        Some(version) => version,
        None => installed_version(&args.paths)?,
    };
    let options = LinkOptions {
        capabilities: Capabilities::of(angular)?,
        jit: args.jit,
        source_map: args.source_maps,
        ..LinkOptions::default()
    };
    let batch = Batch::default();
    let failures: Vec<Failure> =
        jobs.par_iter().filter_map(|job| link_file(job, &options, &batch).err()).collect();

    let outcome = if failures.is_empty() { Outcome::Done } else { Outcome::InputErrors };
    let mut environment = None;
    for failure in failures {
        match failure {
            Failure::Declarations(file, diagnostics) => {
                _ = terminal::report_file(&file, diagnostics)
            }
            Failure::Content(error) => terminal::print_error(&error),
            // A full disk fails every file in the same way.
            Failure::Environment(error) => _ = environment.get_or_insert(error),
        }
    }
    environment.map_or_else(|| batch.commit(), Err)?;
    Ok(outcome)
}

/// The one version of Angular that all of `paths` will run with.
fn installed_version(paths: &[PathBuf]) -> anyhow::Result<AngularVersion> {
    const ADVICE: &str = "give the application's version with --angular";
    let mut versions = BTreeMap::new();
    for path in paths {
        let version = installed_angular(path).map_err(|error| anyhow!("{error}; {ADVICE}"))?;
        versions.entry(version).or_insert(path.display());
    }
    let (version, path) = versions.pop_first().context("there is nothing to link")?;
    if let Some((other_version, other_path)) = versions.pop_first() {
        bail!("{path} is for Angular {version} and {other_path} for {other_version}; {ADVICE}");
    }
    Ok(version)
}

fn link_file(job: &plan::Job, options: &LinkOptions, batch: &Batch) -> Result<(), Failure> {
    let file = SourceFile::read(&job.input)?;
    let linked = link(file.text(), options)
        .map_err(|errors| Failure::Declarations(Arc::clone(&file), errors))?;
    if !options.source_map {
        return Ok(batch.write(&job.output, linked.code().as_bytes())?);
    }
    let (code, map) = source_map::code_and_map(linked, &job.input).map_err(Failure::Content)?;
    batch.write(&job.output.with_added_extension("map"), map.as_bytes())?;
    Ok(batch.write(&job.output, code.as_bytes())?)
}
