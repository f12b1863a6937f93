//! TypeScript as a project and a library both use it: started when needed, and waited for outside
//! the compiler's threads.

use std::path::Path;

use ngcast_checker::{Checker, Job, merge};
use ngcast_files::FileDiagnostic;
use ngcast_project::Project;

use crate::job;

/// A process that has failed is dropped, so that the next call starts another.
pub(crate) fn with_checker<T>(
    slot: &mut Option<Checker>,
    package: &Path,
    folder: &Path,
    work: impl FnOnce(&mut Checker) -> anyhow::Result<T>,
) -> anyhow::Result<T> {
    let mut checker = slot.take().map_or_else(|| Checker::start_with(package, folder), Ok)?;
    let result = work(&mut checker)?;
    *slot = Some(checker);
    Ok(result)
}

/// The faults that need no types, and what TypeScript must look at for the others.
pub(crate) fn question(project: &Project) -> (Vec<FileDiagnostic>, Job) {
    (project.diagnostics(), Job::of(project))
}

/// Every fault. The project is free meanwhile.
pub(crate) fn check(
    checker: &mut Checker,
    (untyped, work): (Vec<FileDiagnostic>, Job),
) -> anyhow::Result<Vec<FileDiagnostic>> {
    job::on_pool(|| {
        checker.session().prepare(&work);
        Ok(())
    })?;
    Ok(merge(untyped, checker.run(work)?))
}
