//! What users install, used outside the checkout: the command line from git and from the packaged
//! crates, and single crates in programs of their own. The npm package is `vite`'s part.

use std::{
    fmt::Write,
    path::{Path, PathBuf},
};

use anyhow::{Result, ensure};
use xshell::{Shell, cmd};

use crate::Env;

const VERSION: &str = env!("CARGO_PKG_VERSION");

/// Each program in `tests/e2e/install`, and the crates that it depends on.
const PROGRAMS: [(&str, &[&str]); 3] = [
    ("dom", &["ngcast-dom"]),
    ("selector", &["ngcast-selector"]),
    ("step", &["ngcast-view-splitter", "ngcast-pipeline", "ngcast-dom"]),
];

/// What none of them may need, by the start of its name.
const UNWANTED: [&str; 7] = [
    "oxc",
    "ngcast-compiler",
    "ngcast-definitions",
    "ngcast-ivy",
    "ngcast-runtime",
    "ngcast-styles",
    "ngcast-typecheck",
];

pub(crate) fn e2e(env: &Env) -> Result<()> {
    let (sh, outside) = (env.shell()?, tempfile::Builder::new().prefix("ngcast user ").tempdir()?);
    let commit = cmd!(sh, "git rev-parse HEAD").read()?;
    // One folder for all the builds, so that each library is compiled once.
    let target = env.work("install");
    sh.set_var("CARGO_TARGET_DIR", &target);
    sh.set_var("CARGO_PROFILE_DEV_DEBUG", "false");
    sh.remove_path(target.join("package"))?;
    cmd!(sh, "cargo package --quiet --workspace --no-verify --allow-dirty --exclude xtask --exclude ngcast-node --exclude ngcast-test-support").run()?;

    env.copy_folder("docs/examples", outside.path())?;
    sh.change_dir(outside.path());
    let url = format!("file://{}", env.root.display());
    cmd!(
        sh,
        "cargo install --quiet --debug --locked --git {url} --rev {commit} --root from-git ngcast"
    )
    .run()?;
    compile_example(&sh, "from-git")?;

    unpack_as_registry(&sh, &target.join("package"))?;
    cmd!(sh, "cargo install --quiet --debug --path crates/ngcast-{VERSION} --root from-crates")
        .run()?;
    compile_example(&sh, "from-crates")?;
    PROGRAMS.into_iter().try_for_each(|(name, crates)| run_program(env, &sh, name, crates))
}

/// Unpacks each `.crate` file, and has Cargo take it in place of the registry's.
fn unpack_as_registry(sh: &Shell, packages: &Path) -> Result<()> {
    let (folder, mut config) = (sh.create_dir("crates")?, String::from("[patch.crates-io]\n"));
    for package in sh.read_dir(packages)? {
        let file_name = package.file_name().unwrap_or_default().to_string_lossy();
        if let Some(name) = file_name.strip_suffix(&format!("-{VERSION}.crate")) {
            cmd!(sh, "tar --extract --gzip --file {package} --directory {folder}").quiet().run()?;
            writeln!(config, r#"{name} = {{ path = "crates/{name}-{VERSION}" }}"#)?;
        }
    }
    Ok(sh.write_file(".cargo/config.toml", config)?)
}

/// Runs the README's first command with the program that was installed under `root`.
fn compile_example(sh: &Shell, root: &str) -> Result<()> {
    let ngcast = sh.current_dir().join(root).join("bin/ngcast");
    let printed =
        cmd!(sh, "{ngcast} compile todo.html --directives todo.directives.json").read()?;
    // The first line is the template's path.
    ensure!(
        printed.lines().skip(1).eq(sh.read_file("todo.txt")?.lines().skip(1)),
        "{root} printed\n{printed}"
    );
    Ok(())
}

fn run_program(env: &Env, sh: &Shell, name: &str, crates: &[&str]) -> Result<()> {
    let manifest = PathBuf::from(name).join("Cargo.toml");
    let dependencies: String =
        crates.iter().map(|name| format!("{name} = \"{VERSION}\"\n")).collect();
    let package = format!("[package]\nname = \"only-{name}\"\nedition = \"2024\"\n");
    sh.write_file(&manifest, package + "[dependencies]\n" + &dependencies)?;
    sh.write_file(
        format!("{name}/src/main.rs"),
        sh.read_file(env.root.join(format!("tests/e2e/install/{name}.rs")))?,
    )?;
    cmd!(sh, "cargo run --quiet --manifest-path {manifest}").run()?;
    let tree = cmd!(sh, "cargo tree --quiet --prefix none --manifest-path {manifest}").read()?;
    let needless =
        tree.lines().find(|line| UNWANTED.iter().any(|unwanted| line.starts_with(unwanted)));
    ensure!(needless.is_none(), "a program that uses {crates:?} also builds {needless:?}");
    Ok(())
}
