//! The targets of a workspace's projects, which name their tsconfigs.

use std::path::Path;

use ngcast_files::FileSystem;
use serde_json::{Map, Value};

use crate::{ConfigError, read_json};

/// A task of one project, such as `build` or `test`.
#[derive(Debug, Clone)]
pub struct Target {
    /// Its key among the project's targets.
    pub name: String,
    json: Value,
}

/// The targets of all projects in an `angular.json`, or of the one in an Nx `project.json`.
///
/// # Errors
/// If the file cannot be read, or is no JSON object.
pub fn read_targets(files: &dyn FileSystem, path: &Path) -> Result<Vec<Target>, ConfigError> {
    let file = Value::from(read_json(files, path)?);
    let projects = members(&file["projects"]).map(|(_, project)| project).chain([&file]);
    let listed = projects.filter_map(|project| project.get("architect").or(project.get("targets")));
    let target =
        |(name, json): (&String, &Value)| Target { name: name.clone(), json: json.clone() };
    Ok(listed.flat_map(members).map(target).collect())
}

impl Target {
    /// The configuration that is used when none is named.
    pub fn default_configuration(&self) -> Option<&str> {
        self.json["defaultConfiguration"].as_str()
    }

    /// The names of its configurations.
    pub fn configurations(&self) -> impl Iterator<Item = &str> {
        members(&self.json["configurations"]).map(|(name, _)| name.as_str())
    }

    /// Its options under a list of configurations such as `production,fr`, each of which replaces
    /// whole options. `None` if the target lacks one of them.
    pub fn options(&self, configurations: Option<&str>) -> Option<Map<String, Value>> {
        let mut options = self.json["options"].as_object().cloned().unwrap_or_default();
        for name in configurations.into_iter().flat_map(|names| names.split(',')) {
            options.extend(self.json["configurations"][name.trim()].as_object()?.clone());
        }
        Some(options)
    }
}

fn members(object: &Value) -> impl Iterator<Item = (&String, &Value)> {
    object.as_object().into_iter().flatten()
}

#[test]
fn both_kinds_of_workspace_give_their_targets() {
    let build = r#"{"build": {
        "options": {"tsConfig": "app.json", "aot": true},
        "configurations": {"server": {"tsConfig": "server.json"}, "fr": {}}}}"#;
    let files = ngcast_files::Overlay::default();
    files.set("/angular.json", format!(r#"{{"projects": {{"shop": {{"architect": {build}}}}}}}"#));
    files.set("/project.json", format!(r#"{{"targets": {build}}}"#));
    for path in ["/angular.json", "/project.json"] {
        let [target] = &read_targets(&files, Path::new(path)).unwrap()[..] else { panic!() };
        assert_eq!(target.options(None).unwrap()["tsConfig"], "app.json");
        assert_eq!(target.options(Some("server, fr")).unwrap()["tsConfig"], "server.json");
        assert_eq!(target.options(Some("de")), None);
    }
}
