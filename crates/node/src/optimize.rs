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
    let package = package_folder(path);
    let is_angular = package.and_then(Path::parent).is_some_and(|it| it.ends_with("@angular"));
    let is_clean = || shake && package.is_some_and(has_no_side_effects);
    let options = ngcast_optimizer::Options {
        shake,
        // Angular's own packages also promise that top-level calls only make values.
        is_pure: is_angular && is_clean(),
        drops_decorated: code.contains("__decorate(") && is_clean(),
        lower_async: options.lower_async == Some(true),
        source_map: options.source_map == Some(true),
    };
    let output = ngcast_optimizer::optimize(path, code, &options)
        .with_context(|| format!("cannot prepare {}", path.display()))?;
    Ok(output.map(|output| Output { code: output.code, map: output.map }))
}

/// `node_modules/a` or `node_modules/@scope/a`, for a file that lies there.
fn package_folder(file: &Path) -> Option<&Path> {
    let mut below = file.ancestors().collect::<Vec<_>>();
    below.truncate(below.iter().position(|folder| folder.ends_with("node_modules"))?);
    let first = below.pop()?;
    if first.file_name()?.as_encoded_bytes().starts_with(b"@") { below.pop() } else { Some(first) }
}

fn has_no_side_effects(package: &Path) -> bool {
    let Ok(manifest) = std::fs::read(package.join("package.json")) else { return false };
    serde_json::from_slice::<serde_json::Value>(&manifest)
        .is_ok_and(|manifest| manifest["sideEffects"] == false)
}
