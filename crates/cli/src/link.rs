//! `ngcast link`: links the scripts of files and folders into another folder.

mod plan;
mod source_map;

use std::{path::PathBuf, sync::Arc};

use ngcast_capabilities::{AngularVersion, Capabilities};
use ngcast_diagnostics::Diagnostics;
use ngcast_files::{Batch, FileError, SourceFile};
use ngcast_linker::{LinkOptions, link};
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
    /// The application's version of Angular
    #[arg(long, value_name = "VERSION", default_value_t = AngularVersion::LATEST)]
    angular: AngularVersion,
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
    let capabilities = Capabilities::of(args.angular)?;
    let options = LinkOptions {
        capabilities,
        jit: args.jit,
        source_map: args.source_maps,
        ..LinkOptions::default()
    };
    let jobs = plan::plan(&args.paths, &args.out_dir)?;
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
