//! Other systems than this one: an old glibc, Windows and macOS, and the package for each.

use std::{env::consts::ARCH, path::PathBuf};

use anyhow::{Result, ensure};
use xshell::{Shell, cmd};

use crate::{Env, dist};

/// That of RHEL 8 and Debian 10, and the oldest that Node itself runs on.
const GLIBC: &str = "2.28";

/// conda-forge has the standard libraries of both targets for this version.
const CROSS_RUST: &str = "1.96.0";
const CROSS_TARGETS: [&str; 2] = ["x86_64-pc-windows-msvc", "aarch64-apple-darwin"];

/// Has the shell's Cargo compile and link against the old glibc, where binaries use glibc at all.
pub(crate) fn link_with_old_glibc(env: &Env, sh: &Shell) -> Result<()> {
    let Some(prefix) = old_glibc(env)? else { return Ok(()) };
    let sysroot = prefix.join(sysroot_folder()).display().to_string();
    let link_arguments = [
        format!("--sysroot={sysroot}"),
        // gcc would look in the machine's own folders first, for start-up files and libraries.
        format!("-B{sysroot}/usr/lib64"),
        format!("-L{sysroot}/usr/lib64"),
        // The machine's libgcc_s needs the machine's glibc.
        format!("-L{}/lib", prefix.display()),
    ];
    // Not `RUSTFLAGS` and plain `CFLAGS`, which cannot hold a path with a space.
    let flags = link_arguments.map(|argument| format!("-Clink-arg={argument}"));
    sh.set_var("CARGO_ENCODED_RUSTFLAGS", flags.join("\x1f"));
    sh.set_var("CC_SHELL_ESCAPED_FLAGS", "1");
    sh.set_var("CFLAGS", format!("\"--sysroot={sysroot}\""));
    Ok(())
}

/// Runs clippy on the crates as Windows and macOS compile them, and actionlint on the workflow.
pub(crate) fn lint(env: &Env) -> Result<()> {
    let sh = env.shell()?;
    let tools = env.conda("actionlint", &["actionlint=1.7.12"])?;
    cmd!(sh, "{tools}/bin/actionlint").run()?;

    let libraries = CROSS_TARGETS.iter().copied().chain([host()]);
    let mut packages: Vec<_> = libraries.map(|it| format!("rust-std-{it}={CROSS_RUST}")).collect();
    // Without dependencies: they are a C compiler, and Windows itself for its library.
    packages.extend([format!("rust={CROSS_RUST}"), "--no-deps".into()]);
    let tools = env.conda("cross-rust", &packages)?.join("bin");
    let path = sh.var_os("PATH").unwrap_or_default();
    let folders = [tools.clone()].into_iter().chain(std::env::split_paths(&path));
    sh.set_var("PATH", std::env::join_paths(folders)?);
    sh.set_var("CARGO_TARGET_DIR", env.work("cross-target"));
    sh.set_var("CARGO_INCREMENTAL", "0");
    let mut clippy = cmd!(sh, "{tools}/cargo-clippy clippy --quiet --workspace")
        .env("CARGO", tools.join("cargo"))
        .env("RUSTC", tools.join("rustc"));
    for target in CROSS_TARGETS {
        // This stands in for mimalloc's build script, the only one that needs a C compiler.
        let no_build = format!("target.{target}.mimalloc.rustc-link-lib=[]");
        clippy = clippy.args(["--target", target, "--config", &no_build]);
    }
    Ok(clippy.args(["--", "--deny", "warnings"]).run()?)
}

/// Installs the packages as a registry would hand them out, and runs the program on the old glibc.
pub(crate) fn e2e(env: &Env) -> Result<()> {
    let (tarballs, sh) = (dist::run_for_registry(env)?, env.node_shell()?);
    cmd!(sh, "node tests/e2e/platforms/run.mjs {tarballs...}").run()?;
    if !env.is_optimized() {
        return Ok(());
    }
    let Some(prefix) = old_glibc(env)? else { return Ok(()) };
    let (binaries, libraries) = (env.binaries()?, prefix.join(sysroot_folder()).join("lib64"));
    let loader = libraries.join(format!("ld-{GLIBC}.so"));
    let search = std::env::join_paths([libraries, prefix.join("lib")])?;
    cmd!(sh, "{loader} --library-path {search} {binaries}/ngcast compile docs/examples/todo.html --directives docs/examples/todo.directives.json")
        .ignore_stdout()
        .run()?;
    // The binding cannot run without Node, but the loader can tell what it would lack.
    let listed = cmd!(sh, "{loader} --library-path {search} --list {binaries}/libngcast_node.so")
        .output()?;
    let complaints = String::from_utf8_lossy(&listed.stderr);
    ensure!(complaints.is_empty(), "the binding needs more than glibc {GLIBC}:\n{complaints}");
    Ok(())
}

/// The folder with conda-forge's glibc, if this system's binaries use glibc and it can be had.
fn old_glibc(env: &Env) -> Result<Option<PathBuf>> {
    if !cfg!(all(target_os = "linux", target_env = "gnu")) {
        return Ok(None);
    }
    let sh = env.shell()?;
    if cmd!(sh, "micromamba --version").quiet().output().is_err() {
        eprintln!(
            "without micromamba, the binaries need this machine's glibc and not only {GLIBC}"
        );
        return Ok(None);
    }
    let system = if ARCH == "x86_64" { "64" } else { ARCH };
    env.conda("glibc", &[format!("sysroot_linux-{system}={GLIBC}"), "libgcc".into()]).map(Some)
}

fn sysroot_folder() -> String {
    format!("{ARCH}-conda-linux-gnu/sysroot")
}

fn host() -> &'static str {
    if ARCH == "x86_64" { "x86_64-unknown-linux-gnu" } else { "aarch64-unknown-linux-gnu" }
}
