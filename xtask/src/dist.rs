//! Builds the npm packages: their TypeScript, the native binding and the command line.

use std::{
    env::consts::{DLL_PREFIX, DLL_SUFFIX, EXE_SUFFIX},
    path::{Path, PathBuf},
    sync::OnceLock,
};

use anyhow::Result;
use serde_json::{Value, json};
use xshell::{Shell, cmd};

use crate::{Env, env::NPM};

/// Those that the release workflow builds, as `platform.ts` names them.
pub(crate) const PLATFORMS: [&str; 8] = [
    "darwin-arm64",
    "darwin-x64",
    "linux-arm64",
    "linux-arm64-musl",
    "linux-x64",
    "linux-x64-musl",
    "win32-arm64",
    "win32-x64",
];

/// Writes `target/dist/ngcast-VERSION.tgz`, which holds this platform's binaries itself and so
/// installs with no other file, and returns its path.
pub(crate) fn run(env: &Env) -> Result<PathBuf> {
    // Many parts of one task ask for it.
    static PACKED: OnceLock<PathBuf> = OnceLock::new();
    if let Some(tarball) = PACKED.get() {
        return Ok(tarball.clone());
    }
    let tarball = pack(&unpacked(env)?, &env.root.join("target/dist"))?;
    println!("{}", tarball.display());
    Ok(PACKED.get_or_init(|| tarball).clone())
}

/// Builds the package without packing it. Returns a shell in its folder.
pub(crate) fn unpacked(env: &Env) -> Result<Shell> {
    let (binaries, sh) = (env.binaries()?, compile_typescript(env)?);
    let native = sh.create_dir(format!("native/{}", platform(&sh)?))?;
    sh.copy_file(binaries.join(format!("ngcast{EXE_SUFFIX}")), &native)?;
    sh.copy_file(
        binaries.join(format!("{DLL_PREFIX}ngcast_node{DLL_SUFFIX}")),
        native.join("ngcast.node"),
    )?;
    Ok(sh)
}

/// Also writes what a registry is given to `target/dist/registry`: `ngcast` with no binaries, and
/// this platform's package. Returns those two.
pub(crate) fn run_for_registry(env: &Env) -> Result<[PathBuf; 2]> {
    run(env)?;
    let (sh, whole, split) = (env.node_shell()?, env.work("package"), env.work("registry"));
    let destination = env.root.join("target/dist/registry");
    sh.remove_path(&split)?;
    sh.remove_path(&destination)?;
    sh.change_dir(&whole);
    let platform = platform(&sh)?;
    let mut manifest: Value = serde_json::from_str(&sh.read_file("package.json")?)?;

    sh.change_dir(sh.create_dir(split.join(&platform))?);
    for file in sh.read_dir(whole.join("native").join(&platform))? {
        sh.copy_file(file, ".")?;
    }
    sh.write_file("package.json", format!("{:#}\n", platform_manifest(&platform, &manifest)))?;
    let binaries = pack(&sh, &destination)?;

    sh.change_dir(sh.create_dir(split.join("ngcast"))?);
    for entry in sh.read_dir(&whole)? {
        let name = entry.file_name().unwrap_or_default();
        if entry.is_file() {
            sh.copy_file(&entry, ".")?;
        } else if name != "native" && name != "node_modules" {
            env.copy_folder(&entry.to_string_lossy(), &sh.current_dir().join(name))?;
        }
    }
    for platform in PLATFORMS {
        manifest["optionalDependencies"][package_name(platform)] = manifest["version"].clone();
    }
    sh.write_file("package.json", format!("{manifest:#}\n"))?;
    let tarballs = [pack(&sh, &destination)?, binaries];
    // Standard output is left to the one file that installs alone, for scripts to read.
    for tarball in &tarballs {
        eprintln!("{}", tarball.display());
    }
    Ok(tarballs)
}

/// Checks the package's TypeScript and compiles it in a copy. Returns a shell in that copy.
pub(crate) fn compile_typescript(env: &Env) -> Result<Shell> {
    let (sh, folder) = (env.node_shell()?, env.work("package"));
    for stale in ["src", "dist", "native"] {
        sh.remove_path(folder.join(stale))?;
    }
    env.npm_install("crates/node/package", &folder)?;
    // The command line embeds it too, and a published crate holds only its own folder.
    sh.copy_file("crates/cli/src/build/find-sheet.ts", folder.join("src/styles"))?;
    sh.change_dir(folder);
    cmd!(sh, "node node_modules/typescript/bin/tsc").run()?;
    Ok(sh)
}

/// Asks the compiled package in the shell's folder, which will look for the binaries by this name.
fn platform(sh: &Shell) -> Result<String> {
    let script = "require('./dist/platform.js').platformName()";
    Ok(cmd!(sh, "node --input-type=commonjs --print {script}").read()?)
}

fn package_name(platform: &str) -> String {
    format!("@ngcast/{platform}")
}

fn platform_manifest(platform: &str, main: &Value) -> Value {
    let mut parts = platform.split('-');
    let (os, cpu, libc) = (parts.next(), parts.next(), parts.next());
    let mut manifest = json!({
        "name": package_name(platform),
        "version": main["version"],
        "description": format!("The binaries of ngcast for {platform}"),
        "license": main["license"],
        "os": [os],
        "cpu": [cpu],
        // Yarn cannot run a program from inside an archive.
        "preferUnplugged": true,
    });
    if os == Some("linux") {
        manifest["libc"] = json!([libc.unwrap_or("glibc")]);
    }
    manifest
}

fn pack(sh: &Shell, destination: &Path) -> Result<PathBuf> {
    let folder = sh.create_dir(destination)?;
    Ok(folder.join(cmd!(sh, "{NPM} pack --silent --pack-destination {folder}").read()?))
}

#[test]
fn the_release_workflow_builds_each_platform() {
    let workflow = include_str!("../../.github/workflows/release.yml");
    let built = workflow.lines().filter_map(|line| line.trim().strip_prefix("- { platform: "));
    let mut built: Vec<_> = built.filter_map(|rest| rest.split(',').next()).collect();
    built.sort_unstable();
    assert_eq!(built, PLATFORMS);
}

#[test]
fn only_linux_names_a_c_library() {
    let fields = |platform| {
        let manifest = platform_manifest(platform, &json!({}));
        json!([manifest["os"], manifest["cpu"], manifest["libc"]])
    };
    assert_eq!(fields("linux-x64"), json!([["linux"], ["x64"], ["glibc"]]));
    assert_eq!(fields("linux-arm64-musl"), json!([["linux"], ["arm64"], ["musl"]]));
    assert_eq!(fields("win32-x64"), json!([["win32"], ["x64"], null]));
}
