//! `ngcast build`.

mod sass;
pub(crate) mod watch;
mod workspace;

use std::{
    collections::BTreeSet,
    fs,
    path::{Path, PathBuf},
};

use anyhow::ensure;
use ngcast_checker::Checker;
use ngcast_files::{FileDiagnostic, future_place};
use ngcast_project::{EmitError, Options, Project};
use rayon::prelude::*;
use sass::Sass;
use watch::Watcher;

use crate::{Outcome, terminal};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The tsconfig, or its folder [default: tsconfig.app.json or tsconfig.json]
    #[arg(short, long, value_name = "TSCONFIG", default_value = ".", hide_default_value = true)]
    project: PathBuf,
    /// Where the JavaScript goes [default: the tsconfig's outDir]
    #[arg(long, value_name = "DIR")]
    out_dir: Option<PathBuf>,
    /// The folder of sources that the output mirrors [default: the tsconfig's rootDir]
    #[arg(long, value_name = "DIR")]
    root_dir: Option<PathBuf>,
    /// Take .scss and .sass files as they are, like ngc
    #[arg(long)]
    raw_styles: bool,
    /// A folder in which Sass looks for imports, before those in angular.json
    #[arg(long, value_name = "DIR", conflicts_with = "raw_styles")]
    include_path: Vec<PathBuf>,
    /// Skip the checks that need TypeScript's type checker
    #[arg(long)]
    no_types: bool,
    /// Stay running, and rebuild what each change affects
    #[arg(long)]
    watch: bool,
}

pub(crate) fn run(args: Args) -> anyhow::Result<Outcome> {
    let project = Project::open(&args.project, Options { root_dir: args.root_dir, ..Options::default() })?;
    project.config().check_output_options()?;
    let checker = (!args.no_types).then(|| Checker::start(project.config().folder())).transpose()?;
    let sass = (!args.raw_styles).then(|| Sass::new(project.config(), &args.include_path)).transpose()?;
    let mut build = Build {
        stale: project.modules().map(PathBuf::from).collect(),
        out_dir: args.out_dir.as_deref().map(std::path::absolute).transpose()?,
        written: Vec::new(),
        project,
        checker,
        sass,
    };
    if args.watch {
        return build.watch();
    }
    let outcome = build.run();
    // The process is about to end, which frees the memory at once.
    std::mem::forget(build.project);
    outcome
}

struct Build {
    project: Project,
    out_dir: Option<PathBuf>,
    checker: Option<Checker>,
    sass: Option<Sass>,
    /// The sources whose output is missing or out of date.
    stale: BTreeSet<PathBuf>,
    /// Each file that was written, with its source.
    written: Vec<(PathBuf, PathBuf)>,
}

/// A source, and the files to write for it.
type Emitted<'a> = (&'a Path, Vec<(PathBuf, String)>);

impl Build {
    /// Writes the outputs of all stale sources, or none if there is an error.
    fn run(&mut self) -> anyhow::Result<Outcome> {
        self.project.config().check_output_options()?;
        let mut diagnostics = self.project.diagnostics();
        if let Some(checker) = &mut self.checker {
            diagnostics = ngcast_checker::merge(diagnostics, checker.check(&self.project)?);
        }
        let mut targets = self.project.output_paths(self.out_dir.as_deref())?;
        targets.retain(|(source, output)| self.stale.contains(*source) && source != output);
        let css = match &mut self.sass {
            Some(sass) => sass.compile(&self.project, targets.iter().map(|(source, _)| *source), &mut diagnostics)?,
            None => Vec::new(),
        };
        let has_errors = diagnostics.iter().any(FileDiagnostic::is_error);
        let emitted = if has_errors { Vec::new() } else { emit(&self.project, &targets, &css, &mut diagnostics)? };
        let outcome = terminal::report(&diagnostics);
        if outcome == Outcome::Done {
            write(&self.project, &emitted)?;
            self.written.extend(
                emitted
                    .into_iter()
                    .flat_map(|(source, files)| files.into_iter().map(|(path, _)| (source.into(), path))),
            );
            self.stale.clear();
        }
        Ok(outcome)
    }

    fn watch(&mut self) -> anyhow::Result<Outcome> {
        let mut watcher = Watcher::new(&self.project, self.out_dir.as_deref())?;
        loop {
            let count = self.stale.len();
            match self.run() {
                Ok(Outcome::Done) => {
                    terminal::print_note(&format_args!("built {count} of {} files", self.project.modules().count()))
                }
                Ok(Outcome::InputErrors) => terminal::print_note(&"wrote nothing, because of the errors above"),
                Err(error) => terminal::print_error(&error),
            }
            watcher.add_files(self.sass.iter().flat_map(Sass::loaded_files))?;
            while !self.await_changes(&mut watcher)? {}
        }
    }

    /// Returns whether there is anything to do.
    fn await_changes(&mut self, watcher: &mut Watcher) -> anyhow::Result<bool> {
        let (changes, paths) = watcher.next(&mut self.project)?;
        let restyled: Vec<_> = self.sass.iter().flat_map(|sass| sass.users_of(&paths)).cloned().collect();
        let is_relevant = changes.is_relevant || !restyled.is_empty();
        self.stale.extend(
            changes.modules.into_iter().chain(changes.components.into_iter().map(|it| it.module)).chain(restyled),
        );
        self.stale.retain(|source| self.project.contains(source));
        self.written.sort_unstable();
        self.written.dedup();
        for (_, output) in self.written.extract_if(.., |(source, _)| changes.removed.contains(source)) {
            // It may have been deleted by hand already.
            let _ = fs::remove_file(output);
        }
        Ok(is_relevant)
    }
}

/// `css` is empty, or has an entry for each target.
fn emit<'a>(
    project: &Project,
    targets: &[(&'a Path, PathBuf)],
    css: &[Vec<String>],
    diagnostics: &mut Vec<FileDiagnostic>,
) -> anyhow::Result<Vec<Emitted<'a>>> {
    let emit_one = |(index, (source, output)): (usize, &(&'a Path, PathBuf))| {
        project.emit_files(source, css.get(index).map(Vec::as_slice), output).map(|files| (*source, files))
    };
    let mut emitted = Vec::with_capacity(targets.len());
    for result in targets.par_iter().enumerate().map(emit_one).collect::<Vec<_>>() {
        match result {
            Ok(files) => emitted.push(files),
            Err(EmitError::Diagnostics(found)) => diagnostics.extend(found),
            Err(other) => return Err(other.into()),
        }
    }
    Ok(emitted)
}

fn write(project: &Project, emitted: &[Emitted]) -> anyhow::Result<()> {
    // Only JavaScript and JSON sources can have an output's name, and most projects have none.
    let at_risk = project.modules().filter(|source| source.extension().is_some_and(|end| end != "ts"));
    let at_risk: BTreeSet<PathBuf> = at_risk.filter_map(future_place).collect();
    for (path, _) in emitted.iter().flat_map(|(_, files)| files).filter(|_| !at_risk.is_empty()) {
        ensure!(
            future_place(path).is_none_or(|place| !at_risk.contains(&place)),
            "the output {} would overwrite a source; choose another --out-dir",
            path.display()
        );
    }
    let files = emitted.par_iter().flat_map_iter(|(_, files)| files);
    Ok(files.try_for_each(|(path, text)| ngcast_files::write_atomic(path, text.as_bytes()))?)
}
