//! What angular.json says about the styles of the application that a tsconfig belongs to.

use std::path::{Path, PathBuf};

use anyhow::{Context, bail};
use ngcast_files::{Disk, paths};
use ngcast_project::{Config, read_targets};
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
        let targets = root.map(|root| read_targets(&Disk, &root.join("angular.json")));
        for target in targets.transpose()?.unwrap_or_default() {
            let mut choices = vec![configuration.or(target.default_configuration())];
            if configuration.is_none() {
                choices.push(None);
                choices.extend(target.configurations().map(Some));
            }
            for options in choices.into_iter().filter_map(|names| target.options(names)) {
                let tsconfig = options.get("tsConfig").and_then(Value::as_str);
                if let Some(root) = root
                    && tsconfig.is_some_and(|path| paths::join(root, path) == config.path)
                {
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
