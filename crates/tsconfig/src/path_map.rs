//! Where `paths` and `baseUrl` lead an import.

use std::{cmp::Reverse, path::PathBuf};

use ngcast_files::paths;
use serde_json::{Map, Value, json};

use crate::{Config, strings};

impl Config {
    /// `paths`, with `baseUrl` as its `*` pattern: TypeScript turns to that only if none matches.
    pub fn path_patterns(&self) -> Map<String, Value> {
        let written = self.compiler_options.get("paths").and_then(Value::as_object);
        let mut patterns = written.cloned().unwrap_or_default();
        if let Some(base) = self.path_option("baseUrl") {
            patterns.entry("*").or_insert(json!([paths::with_slashes(&base.join("*"))]));
        }
        patterns
    }
}

/// The [patterns](Config::path_patterns) of a tsconfig, best first, each with its targets.
#[derive(Debug, Clone)]
pub struct PathMap(Vec<(String, Vec<String>)>);

impl PathMap {
    /// An exact pattern is best, and then the one with the most before its `*`.
    pub fn of(config: &Config) -> Self {
        let mut patterns = Vec::new();
        for (pattern, targets) in config.path_patterns() {
            patterns.push((pattern, strings(Some(&targets)).map(String::from).collect()));
        }
        patterns.sort_by_key(|(pattern, _)| Reverse(pattern.find('*').unwrap_or(usize::MAX)));
        Self(patterns)
    }

    /// The paths to try for `specifier`, in turn. They may lack an extension.
    pub fn targets(&self, specifier: &str) -> Vec<PathBuf> {
        for (pattern, targets) in &self.0 {
            let star = match pattern.split_once('*') {
                Some((start, end)) => {
                    specifier.strip_prefix(start).and_then(|it| it.strip_suffix(end))
                }
                None => (pattern == specifier).then_some(""),
            };
            if let Some(star) = star {
                let fill =
                    |target: &String| paths::absolute(target.replacen('*', star, 1).as_ref());
                return targets.iter().map(fill).collect();
            }
        }
        Vec::new()
    }
}

#[test]
fn only_the_best_pattern_counts() {
    let (files, folder) = (ngcast_files::Overlay::default(), paths::absolute("/app".as_ref()));
    let patterns = json!({"@a/*": ["a/*", "../b/*"], "@a/x/*.js": ["x/*"], "@a/one": ["1"]});
    let options = json!({"compilerOptions": {"baseUrl": "src", "paths": patterns}});
    files.set(folder.join("tsconfig.json"), options.to_string());
    let map =
        PathMap::of(&Config::read_even_if_empty(std::sync::Arc::new(files), &folder).unwrap());
    let targets =
        |name| Vec::from_iter(map.targets(name).iter().map(|it| paths::relative(&folder, it)));
    assert_eq!(targets("@a/y"), ["src/a/y", "b/y"]);
    assert_eq!(targets("@a/x/y.js"), ["src/x/y"]);
    assert_eq!(targets("@a/one"), ["src/1"]);
    assert_eq!(targets("other/z"), ["src/other/z"]);
}
