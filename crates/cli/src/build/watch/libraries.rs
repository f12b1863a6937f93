//! The places in `node_modules` where a change matters to a project.

use std::{
    collections::HashSet,
    path::{Path, PathBuf},
};

use ngcast_project::Project;

/// What npm, pnpm and Yarn write when they have finished.
const INSTALL_RECORDS: [&str; 4] =
    [".package-lock.json", ".modules.yaml", ".yarn-integrity", ".yarn-state.yml"];

#[derive(Default)]
pub(super) struct Libraries {
    /// Each `node_modules` that packages are looked for in.
    roots: Vec<PathBuf>,
    /// The folders of the packages that the project names, installed or not, and the folders in
    /// packages from which files were read.
    packages: HashSet<PathBuf>,
    /// The folders on the way to those, such as `node_modules/@angular`.
    outer: HashSet<PathBuf>,
}

impl Libraries {
    pub(super) fn of(project: &Project) -> Self {
        let above = project.config().folder().ancestors();
        let roots = above.map(|folder| folder.join("node_modules")).filter(|it| it.is_dir());
        let mut all = Self { roots: roots.collect(), ..Self::default() };
        let names = project.package_names();
        for root in &all.roots {
            all.outer.insert(root.clone());
            for name in &names {
                let types = format!("@types/{}", name.trim_start_matches('@').replace('/', "__"));
                for package in [root.join(name), root.join(types)] {
                    all.outer.extend(package.parent().map(PathBuf::from));
                    all.packages.insert(package);
                }
            }
        }
        for file in project.library_files() {
            for folder in file.ancestors().skip(1).take_while(|it| is_in_package(it)) {
                if !all.packages.insert(folder.into()) {
                    break;
                }
            }
        }
        all
    }

    /// The folders that tell when a package, or all of `node_modules`, comes or goes.
    pub(super) fn outer_folders(&self) -> impl Iterator<Item = &Path> {
        let owners = self.roots.iter().filter_map(|root| root.parent());
        owners.chain(self.outer.iter().map(PathBuf::as_path))
    }

    pub(super) fn package_folders(&self) -> impl Iterator<Item = &Path> {
        self.packages.iter().map(PathBuf::as_path)
    }

    pub(super) fn is_installed(&self, path: &Path) -> bool {
        self.roots.iter().any(|root| path.starts_with(root))
    }

    pub(super) fn are_changed_by(&self, path: &Path) -> bool {
        let (Some(folder), Some(name)) = (path.parent(), path.file_name()) else { return false };
        let is_typing = path.extension().is_some_and(|it| it == "ts" || it == "mts" || it == "cts");
        self.outer.contains(path)
            || self.packages.contains(path)
            || self.packages.contains(folder)
                && (is_typing || name == "package.json" || path.is_dir())
            || self.outer.contains(folder) && INSTALL_RECORDS.iter().any(|record| name == *record)
    }
}

/// Whether `folder` is a package's own or lies in one, unlike `node_modules/@angular`.
fn is_in_package(folder: &Path) -> bool {
    let name = folder.file_name().unwrap_or_default();
    name != "node_modules"
        && !name.to_string_lossy().starts_with('@')
        && folder.iter().any(|part| part == "node_modules")
}
