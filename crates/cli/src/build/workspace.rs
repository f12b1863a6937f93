//! What angular.json says about the styles of the application that a tsconfig belongs to.

use std::path::{Path, PathBuf};

use ngcast_project::{Config, read_json};
use serde_json::Value;

#[derive(Default)]
pub(super) struct StyleOptions {
    pub include_paths: Vec<PathBuf>,
    /// The extension that the styles in decorators would have as files.
    pub inline_language: Option<String>,
}

impl StyleOptions {
    pub(super) fn read(config: &Config) -> anyhow::Result<Self> {
        let Some(root) =
            config.folder().ancestors().find(|folder| folder.join("angular.json").is_file())
        else {
            return Ok(Self::default());
        };
        let workspace = read_json(&ngcast_files::Disk, &root.join("angular.json"))?;
        let targets = members(workspace.get("projects"))
            .flat_map(|project| members(project.get("architect").or(project.get("targets"))));
        let uses_config = |options: &&Value| {
            options["tsConfig"].as_str().is_some_and(|path| root.join(path) == config.path)
        };
        Ok(targets
            .map(|target| &target["options"])
            .find(uses_config)
            .map(|options| Self::of_target(root, options))
            .unwrap_or_default())
    }

    fn of_target(root: &Path, options: &Value) -> Self {
        let paths =
            options["stylePreprocessorOptions"]["includePaths"].as_array().into_iter().flatten();
        Self {
            include_paths: paths.filter_map(Value::as_str).map(|path| root.join(path)).collect(),
            inline_language: options["inlineStyleLanguage"].as_str().map(String::from),
        }
    }
}

fn members(object: Option<&Value>) -> impl Iterator<Item = &Value> {
    object.and_then(Value::as_object).into_iter().flat_map(|object| object.values())
}
