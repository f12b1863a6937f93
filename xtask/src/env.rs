//! What the tasks share: the repository, the release binary, and Node with its packages under
//! `target/`.

use std::{
    fs::File,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result};
use xshell::{Shell, cmd};

const NODE_MAJOR: &str = "24";

/// Windows finds a script only by its whole name.
pub(crate) const NPM: &str = if cfg!(windows) { "npm.cmd" } else { "npm" };

pub(crate) struct Env {
    /// The root of the repository.
    pub(crate) root: PathBuf,
}

impl Env {
    pub(crate) fn new() -> Self {
        Self {
            root: Path::new(env!("CARGO_MANIFEST_DIR")).with_file_name("").components().collect(),
        }
    }

    /// A shell in the root of the repository.
    pub(crate) fn shell(&self) -> Result<Shell> {
        let sh = Shell::new()?;
        sh.change_dir(&self.root);
        Ok(sh)
    }

    /// A path under `target/` for a task's own files.
    pub(crate) fn work(&self, name: &str) -> PathBuf {
        self.root.join("target/work").join(name)
    }

    /// Builds both shells and returns their folder. Built together, they share all features.
    /// `NGCAST_PROFILE=dev` skips the optimizer, for a quicker turn while one works.
    pub(crate) fn binaries(&self) -> Result<PathBuf> {
        let sh = self.shell()?;
        let profile = profile();
        if self.is_optimized() {
            crate::platforms::link_with_old_glibc(self, &sh)?;
        }
        cmd!(sh, "cargo build --quiet --profile {profile} --package ngcast --package ngcast-node")
            .quiet()
            .run()?;
        Ok(self.root.join("target").join(if profile == "dev" { "debug" } else { &profile }))
    }

    /// Whether the binaries are built as they are for users.
    pub(crate) fn is_optimized(&self) -> bool {
        profile() == "release"
    }

    /// Installs packages of conda-forge in a folder of their own, once, and returns it.
    pub(crate) fn conda(&self, name: &str, packages: &[impl AsRef<str>]) -> Result<PathBuf> {
        let (sh, prefix) = (self.shell()?, self.work(name));
        let packages: Vec<_> = packages.iter().map(AsRef::as_ref).collect();
        once(&sh, &prefix, &packages.join(" "), || {
            // Two tasks may run at once, and they share micromamba's cache.
            let turn = File::create(sh.create_dir(self.work(""))?.join("micromamba.lock"))?;
            turn.lock()?;
            sh.remove_path(&prefix)?;
            cmd!(sh, "micromamba create --yes --quiet --prefix {prefix} --channel conda-forge")
                .args(&packages)
                .run()
                .with_context(|| format!("this task needs micromamba, to install {packages:?}"))
        })?;
        Ok(prefix)
    }

    /// Builds the command line and returns its path.
    pub(crate) fn ngcast(&self) -> Result<PathBuf> {
        Ok(self.binaries()?.join("ngcast").with_extension(std::env::consts::EXE_EXTENSION))
    }

    /// Copies a folder of `tests/` to the same path under `target/work`, beside a copy of
    /// `tests/support`, and installs its packages there. Returns the copy.
    pub(crate) fn install_tests(&self, source: &str) -> Result<PathBuf> {
        let folder = self.work(source);
        self.copy_folder("tests/support", &self.work("tests/support"))?;
        self.npm_install(source, &folder)?;
        Ok(folder)
    }

    /// A shell whose `node` is the one that Angular needs; it comes from conda-forge if the
    /// machine's is another.
    pub(crate) fn node_shell(&self) -> Result<Shell> {
        let sh = self.shell()?;
        let installed =
            cmd!(sh, "node --version").quiet().ignore_stderr().read().unwrap_or_default();
        if installed.starts_with(&format!("v{NODE_MAJOR}.")) {
            return Ok(sh);
        }
        let prefix = self.conda("node", &[format!("nodejs={NODE_MAJOR}")])?;
        let path = sh.var_os("PATH").unwrap_or_default();
        let folders = std::iter::once(prefix.join("bin")).chain(std::env::split_paths(&path));
        sh.set_var("PATH", std::env::join_paths(folders)?);
        Ok(sh)
    }

    /// The same, with the browser's path in `CHROMIUM`. It is looked for on the `PATH`, unless that
    /// variable is set.
    pub(crate) fn browser_shell(&self) -> Result<Shell> {
        let sh = self.node_shell()?;
        let path = sh.var_os("PATH").unwrap_or_default();
        let found = || {
            std::env::split_paths(&path)
                .map(|folder| folder.join("chromium"))
                .find(|file| file.is_file())
        };
        let browser = sh.var_os("CHROMIUM").map(PathBuf::from).or_else(found);
        sh.set_var(
            "CHROMIUM",
            browser.context("this task needs `chromium` on the PATH, or its path in CHROMIUM")?,
        );
        Ok(sh)
    }

    /// The installed conformance kit, with its `input`, `expected` and `templates`. `NGCAST_KIT`
    /// names a ready one.
    pub(crate) fn kit(&self) -> Result<PathBuf> {
        if let Some(ready) = std::env::var_os("NGCAST_KIT") {
            return Ok(ready.into());
        }
        let (sh, kit) = (self.node_shell()?, self.work("kit"));
        let sources = sh.read_dir("tests/kit")?;
        let recipe =
            sources.iter().map(|file| sh.read_file(file)).collect::<Result<String, _>>()?;
        once(&sh, &kit, &recipe, || {
            cmd!(sh, "node tests/kit/setup.mjs {kit}").run()?;
            Ok(cmd!(sh, "node {kit}/reference.mjs").run()?)
        })?;
        Ok(kit)
    }

    /// Copies a folder that has a `package.json` to `folder` and installs its packages there, once
    /// per manifest.
    pub(crate) fn npm_install(&self, source: &str, folder: &Path) -> Result<()> {
        let sh = self.node_shell()?;
        self.copy_folder(source, folder)?;
        let manifest = sh.read_file(folder.join("package.json"))?;
        sh.change_dir(folder);
        once(&sh, folder, &manifest, || {
            Ok(cmd!(sh, "{NPM} install --legacy-peer-deps --ignore-scripts --no-audit --no-fund --no-package-lock")
                .run()?)
        })
    }

    /// Copies the content of `source`, a path from the root, into `target`.
    pub(crate) fn copy_folder(&self, source: &str, target: &Path) -> Result<()> {
        let (sh, source) = (self.shell()?, self.root.join(source));
        for entry in walkdir::WalkDir::new(&source) {
            let entry = entry?;
            let copy = target.join(entry.path().strip_prefix(&source)?);
            if entry.path().is_dir() {
                sh.create_dir(copy)?;
            } else {
                sh.copy_file(entry.path(), copy)?;
            }
        }
        Ok(())
    }
}

fn profile() -> String {
    std::env::var("NGCAST_PROFILE").unwrap_or_else(|_| "release".into())
}

/// Runs `make` unless `folder` was already made from the same `recipe`.
pub(crate) fn once(
    sh: &Shell,
    folder: &Path,
    recipe: &str,
    make: impl FnOnce() -> Result<()>,
) -> Result<()> {
    let stamp = folder.join(".made-from");
    if sh.read_file(&stamp).ok().as_deref() != Some(recipe) {
        make()?;
        sh.write_file(stamp, recipe)?;
    }
    Ok(())
}
