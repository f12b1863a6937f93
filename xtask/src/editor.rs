//! The language server, driven by a script, by Neovim and by VS Code; and the VS Code extension.

use std::path::PathBuf;

use anyhow::Result;
use xshell::{Shell, cmd};

use crate::Env;

const EDITORS: [&str; 2] = ["nvim=0.12.2", "code-server=4.114.0"];

pub(crate) fn e2e(env: &Env) -> Result<()> {
    let (sh, folder) = (env.browser_shell()?, env.install_tests("tests/e2e/editor")?);
    let (editors, kit) = (env.conda("editors", &EDITORS)?, env.kit()?);
    sh.set_var("EDITORS", editors.join("bin"));
    sh.set_var("EXTENSION", pack_extension(env)?);
    crate::dist::run(env)?;
    sh.set_var("PACKAGE", env.work("package"));
    sh.set_var("NGCAST", env.ngcast()?);
    sh.set_var("NGCAST_TYPESCRIPT", kit.join("node_modules/typescript7"));
    sh.set_var("NGCAST_KIT", kit);
    sh.change_dir(folder);
    // A test that fails may leave its server waiting for input.
    Ok(cmd!(sh, "node --test --test-concurrency=2 --test-force-exit *.test.mjs").run()?)
}

/// Writes the extension to `target/dist` and returns its path.
pub(crate) fn pack_extension(env: &Env) -> Result<PathBuf> {
    let sh = check_extension(env)?;
    cmd!(sh, "node_modules/.bin/esbuild src/extension.ts --outfile=dist/extension.js --bundle")
        .args(["--minify", "--platform=node", "--external:vscode", "--log-level=warning"])
        .run()?;
    sh.copy_file(env.root.join("LICENSE"), "LICENSE")?;
    let packed = sh.create_dir(env.root.join("target/dist"))?.join("ngcast.vsix");
    cmd!(sh, "node_modules/.bin/vsce package --no-dependencies --allow-missing-repository")
        .args(["--out".as_ref(), packed.as_os_str()])
        .run()?;
    Ok(packed)
}

/// Checks the extension's TypeScript in a copy. Returns a shell in that copy.
pub(crate) fn check_extension(env: &Env) -> Result<Shell> {
    let (sh, folder) = (env.node_shell()?, env.work("extension"));
    env.npm_install("crates/lsp/vscode", &folder)?;
    sh.change_dir(folder);
    cmd!(sh, "node node_modules/typescript/bin/tsc").run()?;
    Ok(sh)
}
