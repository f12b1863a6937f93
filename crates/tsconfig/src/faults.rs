//! What TypeScript rejects in a tsconfig as it is written. Each fault has TypeScript's code.

use std::path::Path;

use ngcast_files::paths;
use serde_json::{Map, Value};

use crate::strings;

type Faults = Vec<(u32, String)>;

pub(crate) fn of_file(json: &Map<String, Value>) -> Faults {
    let mut faults = Vec::new();
    if json.contains_key("excludes") {
        faults.push((6114, "there is no `excludes`; write `exclude`".into()));
    }
    for list in ["include", "exclude"] {
        for pattern in strings(json.get(list)) {
            let parts: Vec<_> = pattern.trim_end_matches('/').split('/').collect();
            if list == "include" && parts.last() == Some(&"**") {
                faults.push((5010, format!("`{pattern}` in `include` cannot end in `**`")));
            } else if parts.iter().skip_while(|&&part| part != "**").any(|&part| part == "..") {
                faults.push((5065, format!("`{pattern}` in `{list}` cannot have `..` after `**`")));
            }
        }
    }
    faults
}

/// `options` are merged, and the targets of their `paths` are not yet absolute.
pub(crate) fn of_path_targets(options: &Map<String, Value>) -> Faults {
    if options.contains_key("baseUrl") {
        return Vec::new();
    }
    let patterns = options.get("paths").and_then(Value::as_object).into_iter().flatten();
    let is_anchored = |target: &str| {
        paths::is_relative(&target.replace('\\', "/"))
            || Path::new(target).has_root()
            || target.starts_with("${configDir}")
    };
    patterns
        .flat_map(|(_, targets)| strings(Some(targets)))
        .filter(|target| !is_anchored(target))
        .map(|target| {
            (5090, format!("without `baseUrl`, `{target}` in `paths` must start with `./`"))
        })
        .collect()
}

#[test]
fn only_what_typescript_rejects_is_a_fault() {
    let codes = |find: fn(&Map<String, Value>) -> Faults, text: &str| {
        Vec::from_iter(find(&serde_json::from_str(text).unwrap()).into_iter().map(|it| it.0))
    };
    let lists = r#"{"include": ["a/**/", "../**/*"], "exclude": ["a/**", "**/../a"]}"#;
    assert_eq!(codes(of_file, lists), [5010, 5065]);
    let targets = r#""paths": {"a": ["a", "./a", "..\\a", "${configDir}/a"]}"#;
    assert_eq!(codes(of_path_targets, &format!("{{{targets}}}")), [5090]);
    assert!(codes(of_path_targets, &format!(r#"{{{targets}, "baseUrl": "."}}"#)).is_empty());
}
