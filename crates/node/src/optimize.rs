//! The optimizer's options as JavaScript gives them, and what only a file's package can tell.

use std::path::Path;

use anyhow::Context;
use napi_derive::napi;

use crate::Output;

/// What to do to a file.
#[napi(object)]
#[derive(Default)]
#[allow(missing_docs, reason = "native.ts documents the fields")]
pub struct OptimizeOptions {
    pub shake: Option<bool>,
    pub lower_async: Option<bool>,
    pub source_map: Option<bool>,
}

/// `None` if nothing changes.
pub(crate) fn optimized(
    path: &Path,
    code: &str,
    options: &OptimizeOptions,
) -> anyhow::Result<Option<Output>> {
    let shake = options.shake == Some(true);
    let options = ngcast_optimizer::Options {
        shake,
        is_pure: shake && is_in_pure_angular_package(path),
        lower_async: options.lower_async == Some(true),
        source_map: options.source_map == Some(true),
    };
    let output = ngcast_optimizer::optimize(path, code, &options)
        .with_context(|| format!("cannot prepare {}", path.display()))?;
    Ok(output.map(|output| Output { code: output.code, map: output.map }))
}

/// With `"sideEffects": false`, Angular's own packages promise that top-level calls only make values.
fn is_in_pure_angular_package(file: &Path) -> bool {
    let is_package = |folder: &&Path| {
        folder.parent().is_some_and(|scope| scope.ends_with("node_modules/@angular"))
    };
    let mut folders = file.ancestors().take_while(|folder| !folder.ends_with("node_modules"));
    let Some(package) = folders.find(is_package) else { return false };
    let Ok(manifest) = std::fs::read(package.join("package.json")) else { return false };
    serde_json::from_slice::<serde_json::Value>(&manifest)
        .is_ok_and(|manifest| manifest["sideEffects"] == false)
}
