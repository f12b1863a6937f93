//! What angular.json says about the styles of the application that a tsconfig belongs to.

use std::path::{Path, PathBuf};

use anyhow::{Context, bail};
use ngcast_files::{Disk, paths};
use ngcast_project::{Config, read_json};
use serde_json::{Map, Value};

type TargetOptions = Map<String, Value>;

#[derive(Default)]
pub(super) struct StyleOptions {
    pub include_paths: Vec<PathBuf>,
    /// The extension that the styles in decorators would have as files.
    pub inline_language: Option<String>,
}

impl StyleOptions {
    /// Those of the first target that compiles this tsconfig: under `configuration`, which may list
    /// several, or else under its default one, or else under any one that names the tsconfig.
    pub(super) fn read(config: &Config, configuration: Option<&str>) -> anyhow::Result<Self> {
        let has_workspace = |folder: &&Path| folder.join("angular.json").is_file();
        let root = config.folder().ancestors().find(has_workspace);
        let workspace =
            root.map(|root| read_json(&Disk, &root.join("angular.json"))).transpose()?;
        let projects = members(workspace.as_ref().and_then(|it| it.get("projects")));
        let targets =
            projects.flat_map(|(_, it)| members(it.get("architect").or(it.get("targets"))));
        for (root, (_, target)) in targets.filter_map(|target| Some((root?, target))) {
            let mut choices = vec![configuration.or(target["defaultConfiguration"].as_str())];
            if configuration.is_none() {
                choices.push(None);
                choices
                    .extend(members(target.get("configurations")).map(|(name, _)| Some(&**name)));
            }
            for options in choices.into_iter().filter_map(|names| configured(target, names)) {
                let tsconfig = options.get("tsConfig").and_then(Value::as_str);
                if tsconfig.is_some_and(|path| paths::join(root, path) == config.path) {
                    return Ok(Self::of_target(root, &options));
                }
            }
        }
        if let Some(names) = configuration {
            let root = root.context("--configuration needs an angular.json")?;
            bail!(
                "no target in {} compiles {} under the configuration `{names}`",
                root.join("angular.json").display(),
                config.path.display()
            );
        }
        Ok(Self::default())
    }

    fn of_target(root: &Path, options: &TargetOptions) -> Self {
        let listed =
            options.get("stylePreprocessorOptions").and_then(|it| it["includePaths"].as_array());
        let folders = listed.into_iter().flatten().filter_map(Value::as_str);
        Self {
            include_paths: folders.map(|folder| root.join(folder)).collect(),
            inline_language: options
                .get("inlineStyleLanguage")
                .and_then(Value::as_str)
                .map(String::from),
        }
    }
}

/// Each configuration replaces whole options. `None` if the target lacks one of them.
fn configured(target: &Value, names: Option<&str>) -> Option<TargetOptions> {
    let mut options = target["options"].as_object().cloned().unwrap_or_default();
    for name in names.into_iter().flat_map(|names| names.split(',')) {
        options.extend(target["configurations"][name.trim()].as_object()?.clone());
    }
    Some(options)
}

fn members(object: Option<&Value>) -> impl Iterator<Item = (&String, &Value)> {
    object.and_then(Value::as_object).into_iter().flatten()
}
