//! `ngcast build`.

mod declarations;
mod sass;
pub(crate) mod watch;
mod workspace;

use std::{
    fs,
    path::{Path, PathBuf},
    time::SystemTime,
};

use anyhow::ensure;
use declarations::DeclarationFiles;
use ngcast_checker::Checker;
use ngcast_files::{Batch, FileDiagnostic, FileError, future_place};
use ngcast_project::{EmitError, Options, Project};
use rayon::prelude::*;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};
use sass::Sass;
use watch::{Update, Watcher};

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
    /// The configurations of angular.json whose style options apply [default: the target's own]
    #[arg(short, long, value_name = "NAMES", conflicts_with = "raw_styles")]
    configuration: Option<String>,
    /// Skip the checks that need TypeScript's type checker
    #[arg(long)]
    no_types: bool,
    /// Stay running, and rebuild what each change affects
    #[arg(long)]
    watch: bool,
}

pub(crate) fn run(args: Args) -> anyhow::Result<Outcome> {
    let opened_at = SystemTime::now();
    let project =
        Project::open(&args.project, Options { root_dir: args.root_dir, ..Options::default() })?;
    project.check_output_options()?;
    let checker =
        (!args.no_types).then(|| Checker::start(project.config().folder())).transpose()?;
    let sass = (!args.raw_styles)
        .then(|| Sass::new(project.config(), args.configuration.as_deref(), &args.include_path))
        .transpose()?;
    let mut build = Build {
        stale: project.modules().map(PathBuf::from).collect(),
        out_dir: args.out_dir.as_deref().map(std::path::absolute).transpose()?,
        written: FxHashMap::default(),
        declarations: DeclarationFiles::new(args.watch),
        project,
        checker,
        sass,
    };
    if args.watch {
        return build.watch(opened_at);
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
    declarations: DeclarationFiles,
    /// The sources whose output is missing or out of date.
    stale: FxHashSet<PathBuf>,
    /// The files that were written for each source.
    written: FxHashMap<PathBuf, Vec<PathBuf>>,
}

impl Build {
    /// Writes the outputs of all stale sources, or none if there is an error.
    fn run(&mut self) -> anyhow::Result<Outcome> {
        self.project.check_output_options()?;
        let Self { project, checker, sass, .. } = self;
        let mut targets = project.output_paths(self.out_dir.as_deref())?;
        // An output moves if the folder that all sources share does.
        let is_written = |source: &Path, output: &PathBuf| {
            self.written.get(source).is_some_and(|files| files.contains(output))
        };
        let mut typings = project.declaration_paths(self.out_dir.as_deref())?;
        if project.config().flag("emitDeclarationOnly") == Some(true) {
            ensure!(!typings.is_empty(), "`emitDeclarationOnly` needs `declaration`");
            targets.clear();
        }
        // A source's files are written together, since `record` deletes those that it does not hear
        // of.
        let mut in_declarations = Vec::new();
        if !project.diagnostics().iter().any(FileDiagnostic::is_error) {
            let (faults, changed) = self.declarations.update(project, checker.as_mut())?;
            in_declarations = faults;
            self.stale.extend(changed);
        }
        for (source, output) in targets.iter().chain(&typings) {
            if source != output && !is_written(source, output) {
                self.stale.insert(source.into());
            }
        }
        targets.retain(|(source, output)| source != output && self.stale.contains(*source));
        typings.retain(|(source, _)| self.stale.contains(*source));
        // Each of the two waits for a process of its own.
        let mut in_styles = Vec::new();
        let sources = targets.iter().map(|(source, _)| *source);
        let (in_types, css) = rayon::join(
            || checker.as_mut().map(|checker| checker.check(project)).transpose(),
            || sass.as_mut().map(|sass| sass.compile(project, sources, &mut in_styles)).transpose(),
        );
        let mut diagnostics = project.diagnostics();
        if let Some(in_types) = in_types? {
            diagnostics = ngcast_checker::merge(diagnostics, in_types);
        }
        diagnostics = ngcast_checker::merge(diagnostics, in_declarations);
        diagnostics.extend(in_styles);
        let css = css?.unwrap_or_default();
        let (batch, mut written) = (Batch::default(), Vec::new());
        if !diagnostics.iter().any(FileDiagnostic::is_error) {
            written = emit(project, &targets, &css, &batch, &mut diagnostics)?;
            written.extend(self.declarations.emit(project, &typings, &batch)?);
        }
        let outcome = terminal::report(&diagnostics);
        if outcome == Outcome::Done {
            batch.commit()?;
            self.record(written);
            self.stale.clear();
        }
        Ok(outcome)
    }

    /// Takes note of the outputs of some sources, and deletes those that they no longer have.
    fn record(&mut self, written: Vec<(PathBuf, Vec<PathBuf>)>) {
        let mut by_source =
            FxHashMap::<_, Vec<_>>::with_capacity_and_hasher(written.len(), FxBuildHasher);
        self.written.reserve(written.len());
        for (source, files) in written {
            by_source.entry(source).or_default().extend(files);
        }
        let old: Vec<_> = by_source
            .into_iter()
            .filter_map(|(source, files)| self.written.insert(source, files))
            .collect();
        if !old.is_empty() {
            let kept: FxHashSet<_> =
                self.written.values().flatten().map(|file| file.as_os_str()).collect();
            // It may have been deleted by hand already.
            old.iter()
                .flatten()
                .filter(|file| !kept.contains(file.as_os_str()))
                .for_each(|file| _ = fs::remove_file(file));
        }
    }

    fn watch(&mut self, opened_at: SystemTime) -> anyhow::Result<Outcome> {
        let mut watcher = Watcher::new(&self.project, self.out_dir.as_deref(), opened_at)?;
        let mut will_retry = false;
        loop {
            let count = self.stale.len();
            let result = self.run();
            // Writing fails while the folder of outputs is being deleted. One more try, when that is
            // over, is enough; a full disk would otherwise be tried for ever.
            will_retry = !will_retry && result.as_ref().is_err_and(|error| error.is::<FileError>());
            match result {
                Ok(Outcome::Done) => terminal::print_note(&format_args!(
                    "built {count} of {} files",
                    self.project.modules().count()
                )),
                Ok(Outcome::InputErrors) => {
                    terminal::print_note(&"wrote nothing, because of the errors above")
                }
                Err(error) => terminal::print_error(&error),
            }
            watcher.add_inputs(self.sass.iter().flat_map(Sass::loaded_files))?;
            // A change that needs no build may still have ended the watch on a folder of outputs.
            loop {
                watcher.add_outputs(self.written.values().flatten())?;
                if self.note_missing_outputs() {
                    // A folder may have been moved when only some of its files had been looked at.
                    self.note_missing_outputs();
                    break;
                }
                if self.await_changes(&mut watcher)? || will_retry {
                    break;
                }
            }
        }
    }

    /// Returns whether any output has been deleted that was up to date.
    fn note_missing_outputs(&mut self) -> bool {
        let count = self.stale.len();
        for (source, files) in &self.written {
            if files.iter().any(|file| !file.exists()) {
                self.stale.insert(source.clone());
            }
        }
        self.stale.len() > count
    }

    /// Returns whether there is anything to do.
    fn await_changes(&mut self, watcher: &mut Watcher) -> anyhow::Result<bool> {
        let Update { changes, paths, has_new_libraries } = watcher.next(&mut self.project)?;
        if has_new_libraries && changes.is_relevant {
            // TypeScript keeps the libraries that it has read.
            self.declarations = DeclarationFiles::new(true);
            if let Some(checker) = &mut self.checker {
                *checker = Checker::start(self.project.config().folder())?;
            }
        }
        let restyled: Vec<_> =
            self.sass.iter().flat_map(|sass| sass.users_of(&paths)).cloned().collect();
        let is_relevant = changes.is_relevant || !restyled.is_empty();
        self.stale.extend(
            changes
                .modules
                .into_iter()
                .chain(changes.components.into_iter().map(|it| it.module))
                .chain(restyled),
        );
        self.stale.retain(|source| self.project.contains(source));
        self.record(changes.removed.into_iter().map(|source| (source, Vec::new())).collect());
        Ok(is_relevant)
    }
}

/// Adds the outputs to `batch` as they are made, and returns them by source. `css` is empty, or has
/// an entry for each target.
fn emit(
    project: &Project,
    targets: &[(&Path, PathBuf)],
    css: &[Vec<String>],
    batch: &Batch,
    diagnostics: &mut Vec<FileDiagnostic>,
) -> anyhow::Result<Vec<(PathBuf, Vec<PathBuf>)>> {
    refuse_to_overwrite(project, targets)?;
    let emit_one = |(index, (source, output)): (usize, &(&Path, PathBuf))| {
        let files = project.emit_files(source, css.get(index).map(Vec::as_slice), output)?;
        files.iter().try_for_each(|(path, text)| batch.write(path, text.as_bytes()))?;
        anyhow::Ok((source.into(), files.into_iter().map(|(path, _)| path).collect()))
    };
    let mut written = Vec::with_capacity(targets.len());
    for result in targets.par_iter().enumerate().map(emit_one).collect::<Vec<_>>() {
        match result {
            Ok(files) => written.push(files),
            Err(error) => match error.downcast()? {
                EmitError::Diagnostics(found) => diagnostics.extend(found),
                other => return Err(other.into()),
            },
        }
    }
    Ok(written)
}

fn refuse_to_overwrite(project: &Project, targets: &[(&Path, PathBuf)]) -> anyhow::Result<()> {
    // Only JavaScript and JSON sources can have an output's name, and most projects have none.
    let at_risk: Vec<_> = project
        .modules()
        .filter(|source| source.extension().is_some_and(|end| end != "ts"))
        .collect();
    let names: FxHashSet<_> = at_risk.iter().map(|source| source.file_name()).collect();
    let places: FxHashSet<_> = at_risk.into_iter().filter_map(future_place).collect();
    for (_, output) in targets.iter().filter(|(_, output)| names.contains(&output.file_name())) {
        ensure!(
            future_place(output).is_none_or(|place| !places.contains(&place)),
            "the output {} would overwrite a source; choose another --out-dir",
            output.display()
        );
    }
    Ok(())
}
