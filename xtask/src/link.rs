//! `ngcast link`: against the official linker, under real Angular, and against the peers.

use std::path::{Path, PathBuf};

use anyhow::Result;
use xshell::{Shell, cmd};

use crate::{Env, env::once};

/// The newest flat bundles of each package in `tests/conformance/link/libraries`, which were built
/// with Angular 12 to 22.
const LIBRARIES: [&str; 6] = [
    "@taiga-ui/kit/fesm2015",
    "@swimlane/ngx-charts/fesm2020",
    "@nebular/theme/fesm2020",
    "ngx-extended-pdf-viewer/fesm2022",
    "@sbb-esta/angular/fesm2022",
    "@coreui/angular/fesm2022",
];

const NGC: &str = "node_modules/@angular/compiler-cli/bundles/src/bin/ngc.js";

pub(crate) fn conformance(env: &Env) -> Result<()> {
    let (sh, kit, ngcast) = (env.node_shell()?, env.kit()?, env.ngcast()?);
    let more = [libraries(env)?, partial_cases(env, &sh, &kit)?];
    for corpus in &more {
        let recipe = sh.read_file(corpus.join("input/.made-from"))?
            + &sh.read_file(kit.join("package.json"))?;
        once(&sh, &corpus.join("expected"), &recipe, || {
            sh.remove_path(corpus.join("expected"))?;
            Ok(cmd!(
                sh,
                "node tests/conformance/link/reference.mjs {kit} {corpus}/input {corpus}/expected"
            )
            .run()?)
        })?;
    }
    let actual = env.work("linked");
    // `link` takes the version of the Angular that is installed here.
    sh.change_dir(&kit);
    for corpus in [&kit].into_iter().chain(&more) {
        sh.remove_path(&actual)?;
        cmd!(sh, "{ngcast} link {corpus}/input --out-dir {actual}").run()?;
        cmd!(sh, "node {kit}/compare.mjs {corpus}/expected {actual}").run()?;
    }
    Ok(())
}

pub(crate) fn e2e(env: &Env) -> Result<()> {
    let (sh, kit, ngcast) = (env.browser_shell()?, env.kit()?, env.ngcast()?);
    // The application stands inside the kit, whose packages it imports.
    let (driver, app) = (env.work("link-material"), kit.join("link-material"));
    env.npm_install("tests/e2e/link", &driver)?;
    env.copy_folder("tests/e2e/link/app", &app)?;
    cmd!(sh, "node {kit}/{NGC} -p {app}/tsconfig.json").run()?;
    Ok(cmd!(sh, "node {driver}/run.mjs {ngcast} {app}").run()?)
}

pub(crate) fn bench(env: &Env) -> Result<()> {
    let (sh, kit, ngcast) = (env.node_shell()?, env.kit()?, env.ngcast()?);
    println!("the kit's corpus");
    cmd!(sh, "node {kit}/peers.mjs --ngcast {ngcast} --only cli,peer").run()?;

    println!("libraries with many scoped styles");
    // `peers.mjs` times the `input` beside it, and needs the kit's packages above it.
    let styled = kit.join("link-styled");
    sh.remove_path(&styled)?;
    env.copy_folder("tests/kit", &styled)?;
    env.copy_folder(&libraries(env)?.join("input").to_string_lossy(), &styled.join("input"))?;
    Ok(cmd!(sh, "node {styled}/peers.mjs --ngcast {ngcast} --only cli,peer").run()?)
}

/// A folder whose `input` holds the [`LIBRARIES`].
fn libraries(env: &Env) -> Result<PathBuf> {
    let (sh, folder) = (env.shell()?, env.work("link-libraries"));
    env.npm_install("tests/conformance/link/libraries", &folder)?;
    let input = folder.join("input");
    once(&sh, &input, &sh.read_file(folder.join("package.json"))?, || {
        sh.remove_path(&input)?;
        LIBRARIES.iter().try_for_each(|bundles| {
            env.copy_folder(
                &folder.join("node_modules").join(bundles).to_string_lossy(),
                &input.join(bundles),
            )
        })
    })?;
    Ok(folder)
}

/// A folder whose `input` holds the emit cases as ngc compiles a library.
fn partial_cases(env: &Env, sh: &Shell, kit: &Path) -> Result<PathBuf> {
    // Partial compilation refuses a cycle of imports.
    const TSCONFIG: &str = r#"{
        "extends": "./cases/tsconfig.json",
        "compilerOptions": { "outDir": "input" },
        "angularCompilerOptions": { "compilationMode": "partial" },
        "exclude": ["cases/module-import-cycle"]
    }"#;
    let folder = kit.join("link-cases");
    let mut recipe = TSCONFIG.to_owned();
    for entry in walkdir::WalkDir::new(env.root.join("tests/cases/emit")).sort_by_file_name() {
        recipe += &sh.read_file(entry?.path()).unwrap_or_default();
    }
    once(sh, &folder.join("input"), &recipe, || {
        sh.remove_path(&folder)?;
        env.copy_folder("tests/cases/emit", &folder.join("cases"))?;
        sh.write_file(folder.join("tsconfig.json"), TSCONFIG)?;
        Ok(cmd!(sh, "node {kit}/{NGC} -p {folder}/tsconfig.json").run()?)
    })?;
    Ok(folder)
}
