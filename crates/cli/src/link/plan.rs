//! Which files `link` reads, and where each one goes.

use std::{
    collections::HashSet,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, bail, ensure};
use ngcast_files::{Disk, FileSystem, future_place};
use walkdir::WalkDir;

pub(super) struct Job {
    pub(super) input: PathBuf,
    pub(super) output: PathBuf,
}

/// The jobs in the order of their outputs. No output is an input or another job's output.
pub(super) fn plan(paths: &[PathBuf], out_dir: &Path) -> Result<Vec<Job>> {
    let existing_out_dir = future_place(out_dir).filter(|folder| folder.exists());
    let mut jobs = Vec::new();
    for path in paths {
        let count = jobs.len();
        add_jobs(path, out_dir, existing_out_dir.as_deref(), &mut jobs)?;
        ensure!(jobs.len() > count, "{} holds no .js, .mjs or .cjs file", path.display());
    }
    jobs.sort_by(|a, b| a.output.as_os_str().cmp(b.output.as_os_str()));
    jobs.dedup_by(|a, b| a.output == b.output && a.input == b.input);
    if let Some([a, b]) = jobs.array_windows().find(|[a, b]| a.output == b.output) {
        bail!(
            "{} and {} would both be written to {}",
            a.input.display(),
            b.input.display(),
            a.output.display()
        );
    }
    if let Some(real_out_dir) = existing_out_dir {
        refuse_to_overwrite(&jobs, out_dir, &real_out_dir)?;
    }
    Ok(jobs)
}

fn add_jobs(
    path: &Path,
    out_dir: &Path,
    existing_out_dir: Option<&Path>,
    jobs: &mut Vec<Job>,
) -> Result<()> {
    let is_earlier_output = |entry: &walkdir::DirEntry| {
        let is_out_dir =
            |out_dir| Disk.real_path(entry.path()).is_ok_and(|folder| folder == out_dir);
        entry.depth() > 0 && entry.file_type().is_dir() && existing_out_dir.is_some_and(is_out_dir)
    };
    path.metadata().with_context(|| format!("cannot read {}", path.display()))?;
    for entry in WalkDir::new(path)
        .follow_links(true)
        .into_iter()
        .filter_entry(|entry| !is_earlier_output(entry))
    {
        let entry = match entry {
            // A link that leads nowhere, as in `node_modules/.bin`, hides no script unless it is
            // named like one.
            Err(error)
                if error.path().is_some_and(|link| is_dangling(link) && !is_script(link)) =>
            {
                continue;
            }
            entry => entry.with_context(|| format!("cannot search {}", path.display()))?,
        };
        let relative = match entry.depth() {
            0 if !entry.file_type().is_dir() => Path::new(entry.file_name()),
            _ if is_script(entry.path()) && entry.file_type().is_file() => {
                entry.path().strip_prefix(path)?
            }
            _ => continue,
        };
        jobs.push(Job { output: out_dir.join(relative), input: entry.into_path() });
    }
    Ok(())
}

fn is_script(path: &Path) -> bool {
    path.extension()
        .is_some_and(|extension| extension == "js" || extension == "mjs" || extension == "cjs")
}

fn is_dangling(path: &Path) -> bool {
    path.is_symlink() && matches!(path.try_exists(), Ok(false))
}

fn refuse_to_overwrite(jobs: &[Job], out_dir: &Path, real_out_dir: &Path) -> Result<()> {
    let real_output =
        |job: &Job| Disk.real_path(&real_out_dir.join(job.output.strip_prefix(out_dir).ok()?)).ok();
    let outputs: HashSet<PathBuf> = jobs.iter().filter_map(real_output).collect();
    for Job { input, .. } in jobs.iter().filter(|_| !outputs.is_empty()) {
        let real =
            Disk.real_path(input).with_context(|| format!("cannot read {}", input.display()))?;
        ensure!(
            !outputs.contains(&real),
            "{} would be overwritten; choose another --out-dir",
            input.display()
        );
    }
    Ok(())
}
