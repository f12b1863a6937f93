//! `ngcast check`: every diagnostic of a project, with its types unless they are left out.

mod format;

use std::{
    io::IsTerminal,
    path::{Path, PathBuf},
    time::{Duration, Instant, SystemTime},
};

use indicatif::ProgressBar;
use ngcast_checker::{Checker, Job, merge};
use ngcast_files::FileDiagnostic;
use ngcast_project::{ConfigError, Options, Project, ProjectError};

use self::format::Format;
use crate::{Outcome, build::watch::Watcher, terminal};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The project's tsconfig [default: tsconfig.app.json, or else tsconfig.json]
    #[arg(short, long, value_name = "TSCONFIG")]
    project: Option<PathBuf>,
    /// How the diagnostics are printed
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    /// Report only what needs no type checker; TypeScript is not started
    #[arg(long)]
    no_types: bool,
    /// Check again whenever a file changes
    #[arg(short, long)]
    watch: bool,
}

pub(crate) fn run(args: Args) -> anyhow::Result<Outcome> {
    let started = Instant::now();
    let tsconfig = args.project.as_deref().unwrap_or(Path::new("."));
    let options = Options { check_only: true, ..Options::default() };
    let mut project =
        match with_progress("Reading the project", || Project::open(tsconfig, options)) {
            Err(ProjectError::Config(fault @ ConfigError::Malformed { .. })) => {
                terminal::print_error(&fault);
                return Ok(Outcome::InputErrors);
            }
            other => other?,
        };
    let folder = project.config().path.parent().unwrap_or(Path::new("."));
    let mut checker = (!args.no_types).then(|| Checker::start(folder)).transpose()?;
    let mut watcher = args
        .watch
        .then(|| Watcher::new(&project, None, SystemTime::now() - started.elapsed()))
        .transpose()?;
    let mut last = check(&mut project, checker.as_mut(), &args, started)?;
    while let Some(watcher) = watcher.as_mut().filter(|_| last.is_read) {
        let update = watcher.next(&mut project)?;
        if update.changes.is_relevant {
            if update.has_new_libraries && checker.is_some() {
                // TypeScript keeps the libraries that it has read.
                checker = Some(Checker::start(project.config().folder())?);
            }
            // A check that fails must not end the watch: the next one starts TypeScript afresh.
            match check(&mut project, checker.as_mut(), &args, Instant::now()) {
                Ok(report) => last = report,
                Err(error) => terminal::print_error(&error),
            }
        }
    }
    // The process is about to end, which frees the memory at once.
    std::mem::forget(project);
    Ok(last.outcome)
}

/// How one check went.
struct Report {
    outcome: Outcome,
    /// Whether anyone still reads standard output.
    is_read: bool,
}

fn check(
    project: &mut Project,
    checker: Option<&mut Checker>,
    args: &Args,
    started: Instant,
) -> anyhow::Result<Report> {
    let diagnostics = match checker {
        Some(checker) => {
            let typed = with_progress("Checking types", || check_types(project, checker))?;
            merge(project.diagnostics(), typed)
        }
        None => project.diagnostics(),
    };
    let is_read = terminal::print_result(&args.format.render(&diagnostics))?;
    if is_read && (args.watch || args.format == Format::Text || std::io::stderr().is_terminal()) {
        terminal::print_note(&summary(
            &diagnostics,
            project.sources().count(),
            args,
            started.elapsed(),
        ));
    }
    let outcome = if diagnostics.iter().any(FileDiagnostic::is_error) {
        Outcome::InputErrors
    } else {
        Outcome::Done
    };
    Ok(Report { outcome, is_read })
}

fn check_types(
    project: &mut Project,
    checker: &mut Checker,
) -> anyhow::Result<Vec<FileDiagnostic>> {
    checker.session().load(Job::as_for_ngc(project))?;
    let unknown = checker.session().unknown_sources();
    if !unknown.is_empty() {
        for source in unknown {
            project.add_root(&source)?;
        }
        checker.session().load(Job::as_for_ngc(project))?;
    }
    Ok(checker.diagnostics()?)
}

/// Shows a spinner while `work` runs, if standard error is a terminal.
fn with_progress<T>(message: &'static str, work: impl FnOnce() -> T) -> T {
    let spinner = ProgressBar::new_spinner().with_message(message);
    if !spinner.is_hidden() {
        spinner.enable_steady_tick(Duration::from_millis(100));
    }
    let result = work();
    spinner.finish_and_clear();
    result
}

fn summary(diagnostics: &[FileDiagnostic], files: usize, args: &Args, time: Duration) -> String {
    let count =
        |count: usize, noun: &str| format!("{count} {noun}{}", if count == 1 { "" } else { "s" });
    let errors = diagnostics.iter().filter(|found| found.is_error()).count();
    format!(
        "Checked {}{} in {:.2} s: {}, {}.{}",
        count(files, "file"),
        if args.no_types { " without types" } else { "" },
        time.as_secs_f64(),
        count(errors, "error"),
        count(diagnostics.len() - errors, "warning"),
        if args.watch { " Watching for changes." } else { "" },
    )
}
