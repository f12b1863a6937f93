//! The faults that the project's own TypeScript finds in options which TypeScript 7 is not given,
//! or takes in another sense. TypeScript 7 finds the rest.

use std::path::{Path, PathBuf};

use ngcast_diagnostics::{Code, Diagnostic, TextRange};
use ngcast_project::Config;
use rustc_hash::FxHashSet;
use serde_json::Value;

use crate::config::{OwnVersion, Purpose};

/// Since TypeScript 5.5.
const REMOVED: [&str; 9] = [
    "charset",
    "importsNotUsedAsValues",
    "keyofStringsOnly",
    "noImplicitUseStrict",
    "noStrictGenericChecks",
    "out",
    "preserveValueImports",
    "suppressExcessPropertyErrors",
    "suppressImplicitAnyIndexErrors",
];

/// In TypeScript 6: each option with the values that are, or with none if all are.
const DEPRECATED: [(&str, &[&str]); 9] = [
    ("allowSyntheticDefaultImports", &["false"]),
    ("alwaysStrict", &["false"]),
    ("baseUrl", &[]),
    ("downlevelIteration", &[]),
    ("esModuleInterop", &["false"]),
    ("module", &["amd", "none", "system", "umd"]),
    ("moduleResolution", &["classic", "node", "node10"]),
    ("outFile", &[]),
    ("target", &["es5"]),
];

/// Each option with the first version that knows it.
const NEWER: [(&str, (u32, u32)); 6] = [
    ("builders", (7, 0)),
    ("checkers", (7, 0)),
    ("deduplicatePackages", (7, 0)),
    ("quiet", (7, 0)),
    ("singleThreaded", (7, 0)),
    ("stableTypeOrdering", (6, 0)),
];

const FLAGS: [&str; 9] = [
    "allowSyntheticDefaultImports",
    "alwaysStrict",
    "composite",
    "declaration",
    "downlevelIteration",
    "esModuleInterop",
    "incremental",
    "noCheck",
    "noEmit",
];

const TEXTS: [&str; 5] = ["baseUrl", "ignoreDeprecations", "outDir", "outFile", "rootDir"];

/// `emitted` are the sources for which ngc would write JavaScript.
pub(crate) fn find(
    config: &Config,
    version: OwnVersion,
    purpose: Purpose,
    emitted: &[PathBuf],
) -> Vec<Diagnostic> {
    let mut faults = Faults { config, version, purpose, found: Vec::new() };
    for (code, message) in &config.faults {
        faults.add(*code, message.clone());
    }
    faults.values();
    faults.outdated();
    faults.resolution();
    if purpose == Purpose::Ngc {
        faults.output();
        faults.layout(emitted);
    }
    faults.found
}

struct Faults<'c> {
    config: &'c Config,
    version: OwnVersion,
    purpose: Purpose,
    found: Vec<Diagnostic>,
}

impl<'c> Faults<'c> {
    fn add(&mut self, code: u32, message: impl Into<String>) {
        self.found.push(Diagnostic::error(
            Code::TypeScript(code),
            TextRange::default(),
            message.into(),
        ));
    }

    /// An option's value in lower case, unless a builder of applications would replace it.
    fn word(&self, name: &str) -> Option<String> {
        let word = match self.config.compiler_options.get(name)? {
            Value::String(text) => text.to_ascii_lowercase(),
            other => other.to_string(),
        };
        let is_too_old = match name {
            "target" => matches!(&*word, "es3" | "es5"),
            "module" => matches!(&*word, "amd" | "commonjs" | "none" | "system" | "umd"),
            _ => false,
        };
        if is_too_old && self.purpose != Purpose::Ngc { None } else { Some(word) }
    }

    fn is_on(&self, name: &str) -> bool {
        self.word(name).is_some_and(|word| !matches!(&*word, "" | "false" | "remove"))
    }

    fn values(&mut self) {
        for (name, value) in &self.config.compiler_options {
            if FLAGS.contains(&name.as_str()) && !value.is_boolean() {
                self.add(5024, format!("`{name}` must be true or false"));
            } else if TEXTS.contains(&name.as_str()) && !value.is_string() {
                self.add(5024, format!("`{name}` must be a string"));
            }
        }
        for (name, first) in NEWER {
            if self.word(name).is_some() && self.version.is_before(first) {
                self.add(5023, format!("the project's TypeScript has no option `{name}`"));
            }
        }
        if self.version.is_old() && self.word("target").is_some_and(|it| it == "es2025") {
            self.add(6046, "the project's TypeScript has no target `es2025`");
        }
    }

    fn outdated(&mut self) {
        for name in REMOVED {
            if self.is_on(name) {
                self.add(5102, format!("TypeScript has removed the option `{name}`"));
            }
        }
        if self.word("target").is_some_and(|it| it == "es3") {
            self.add(5108, "TypeScript has removed the target `es3`");
        }
        match self.word("ignoreDeprecations").as_deref() {
            Some("6.0") if !self.version.is_old() => return,
            None | Some("" | "5.0") => {}
            Some(other) => self.add(5103, format!("`ignoreDeprecations` cannot be `{other}`")),
        }
        if !self.version.is_six() {
            return;
        }
        let remedy = "change it, or set `\"ignoreDeprecations\": \"6.0\"`";
        for (name, values) in DEPRECATED {
            match self.word(name) {
                Some(_) if values.is_empty() => {
                    self.add(5101, format!("the option `{name}` is deprecated; {remedy}"));
                }
                Some(word) if values.contains(&&*word) => {
                    self.add(5107, format!("`{name}: {word}` is deprecated; {remedy}"));
                }
                _ => {}
            }
        }
    }

    /// TypeScript 7 is given `bundler` for the old resolutions, and `commonjs` for the old modules.
    fn resolution(&mut self) {
        let resolution = self.word("moduleResolution").unwrap_or_default();
        let module = self.word("module").unwrap_or_default();
        if matches!(&*resolution, "classic" | "node" | "node10") {
            for name in
                ["customConditions", "resolvePackageJsonExports", "resolvePackageJsonImports"]
            {
                if self.is_on(name) {
                    self.add(5098, format!("`moduleResolution: {resolution}` has no `{name}`"));
                }
            }
        }
        let is_old_module = matches!(&*module, "amd" | "none" | "system" | "umd");
        if resolution == "bundler"
            && (is_old_module || module == "commonjs" && self.version.is_old())
        {
            self.add(5095, format!("`moduleResolution: bundler` cannot have `module: {module}`"));
        }
        if is_old_module && module != "amd" && self.is_on("resolveJsonModule") {
            self.add(5071, format!("`resolveJsonModule` cannot have `module: {module}`"));
        }
    }

    fn output(&mut self) {
        let module = self.word("module").unwrap_or_default();
        if self.is_on("outFile") && !matches!(&*module, "amd" | "system") {
            self.add(6082, "`outFile` needs a `module` of `amd` or `system`");
        }
        if self.is_on("composite") {
            for (name, code) in [("declaration", 6304), ("incremental", 6379)] {
                if self.config.flag(name) == Some(false) {
                    self.add(code, format!("a `composite` project cannot turn off `{name}`"));
                }
            }
        }
        let allowing = ["noEmit", "emitDeclarationOnly", "rewriteRelativeImportExtensions"];
        if self.is_on("allowImportingTsExtensions") && !allowing.iter().any(|it| self.is_on(it)) {
            let message = "`allowImportingTsExtensions` needs `noEmit` or \
                `rewriteRelativeImportExtensions`";
            self.add(5096, message);
        }
        if self.is_on("emitDeclarationOnly") {
            let message = "Angular does not support `emitDeclarationOnly`";
            self.found.push(Diagnostic::error(Code::Angular(4006), TextRange::default(), message));
        }
    }

    fn layout(&mut self, emitted: &[PathBuf]) {
        let config = self.config;
        if let Some(root) = self.root_folder() {
            for file in emitted.iter().filter(|file| !file.starts_with(root)) {
                let (file, root) = (file.display(), root.display());
                self.add(6059, format!("{file} is not under `rootDir`, which is {root}"));
            }
        }
        if self.is_on("composite") {
            let listed: FxHashSet<_> = config.root_files.iter().collect();
            let scripts = emitted.iter().filter(|it| it.extension().is_none_or(|it| it != "json"));
            for file in scripts.filter(|file| !listed.contains(file)) {
                let file = file.display();
                self.add(
                    6307,
                    format!("a `composite` project must list {file} in `files` or `include`"),
                );
            }
        }
    }

    /// Before TypeScript 6 the default is the folder that all sources share, which none is outside.
    fn root_folder(&self) -> Option<&'c Path> {
        let has_layout =
            ["outDir", "declarationDir", "mapRoot", "sourceRoot"].iter().any(|it| self.is_on(it));
        match self.config.path_option("rootDir") {
            None if has_layout && (self.is_on("composite") || !self.version.is_old()) => {
                Some(self.config.folder())
            }
            given => given,
        }
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    /// The program is `main.ts` and a file outside the project's folder.
    fn codes(options: Value, major: u32, purpose: Purpose) -> String {
        let config = crate::config::config_with(options);
        let emitted = [config.folder().join("main.ts"), config.folder().with_file_name("a.ts")];
        let found = find(&config, OwnVersion(Some((major, 9))), purpose, &emitted);
        found.iter().map(|it| it.code.to_string()).collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn each_version_has_its_own_faults() {
        let both = |options: Value| [5, 6].map(|major| codes(options.clone(), major, Purpose::Ngc));
        assert_eq!(both(json!({"baseUrl": ".", "target": "ES5"})), ["", "TS5101 TS5107"]);
        assert_eq!(both(json!({"baseUrl": ".", "ignoreDeprecations": "6.0"})), ["TS5103", ""]);
        assert_eq!(both(json!({"out": "a", "importsNotUsedAsValues": "remove"})), ["TS5102"; 2]);
        assert_eq!(both(json!({"outDir": "out"})), ["", "TS6059"]);
        assert_eq!(both(json!({"stableTypeOrdering": true})), ["TS5023", ""]);
    }

    #[test]
    fn what_a_builder_replaces_is_no_fault() {
        let options = json!({"outDir": "out", "target": "es5", "emitDeclarationOnly": true});
        assert_eq!(codes(options.clone(), 6, Purpose::Types), "");
        assert_eq!(codes(options, 6, Purpose::Ngc), "TS5107 NG4006 TS6059");
    }
}
