//! The targets that read TypeScript and JavaScript.

use std::{ops::Range, path::Path, sync::Arc};

use ngcast_files::{Overlay, SourceFile, paths};
use ngcast_localize::{Locale, Script, Translation};
use ngcast_project::{Options, Project};
use ngcast_ts_syntax::{Framework, Module, ModuleId};

use crate::is_javascript;

/// Any text can be read as a source and as declarations, and what is not refused becomes
/// JavaScript.
pub(crate) fn typescript(text: &str) {
    for name in ["a.ts", "a.d.ts"] {
        let module = Module::parse(ModuleId(0), SourceFile::new(name, text), Framework::NONE);
        for class in &module.classes {
            assert!(text.get(Range::from(class.range)).is_some(), "{class:?}");
        }
    }
    if let Ok(code) = ngcast_ts_emit::transpile(text) {
        assert!(is_javascript(&code), "{code}");
    }
}

/// Any source with Angular's decorators can be analysed, and is refused or becomes JavaScript.
pub(crate) fn project(text: &str) {
    let (files, folder) = (Arc::new(Overlay::default()), paths::absolute(Path::new("/app")));
    let (main, manifest) = (folder.join("main.ts"), "node_modules/@angular/core/package.json");
    let defines_fields = text.len().is_multiple_of(2);
    let tsconfig = serde_json::json!({ "compilerOptions": {
        "experimentalDecorators": true,
        "emitDecoratorMetadata": true,
        "useDefineForClassFields": defines_fields,
        "sourceMap": true,
    }});
    files.set(folder.join(manifest), r#"{"version": "22.3.4"}"#);
    files.set(folder.join("tsconfig.json"), tsconfig.to_string());
    files.set(&main, format!("import * as ng from '@angular/core';\n{text}"));
    let options = Options { file_system: Some(files), ..Options::default() };
    let project = Project::open(&folder, options).unwrap();
    project.check_units();
    if let Ok(output) = project.emit(&main, None) {
        assert!(is_javascript(&output.code), "{}", output.code);
    }
}

/// JavaScript stays JavaScript, untranslated and translated.
pub(crate) fn localize(text: &str) {
    let Ok(script) = Script::parse(text.into(), None) else { return };
    let mut translations = Vec::new();
    for found in script.extract() {
        let names = found.message.placeholders.iter().rev().map(|it| it.name.clone());
        let parts = vec![String::from("`${\\"); found.message.parts.len()];
        let translation = Translation { parts, placeholders: names.collect() };
        translations.push((found.message.id.clone(), translation));
    }
    for translations in [None, Some(translations.into_iter().collect())] {
        let code = script.inline(&Locale { translations, expression: "'es'".into() }).code;
        assert!(is_javascript(&code) || !is_javascript(text), "{code}");
    }
}

/// JavaScript stays JavaScript, whatever is done to it.
pub(crate) fn optimizer(text: &str) {
    let is_pure = text.len().is_multiple_of(2);
    let options = ngcast_optimizer::Options {
        shake: true,
        is_pure,
        drops_decorated: is_pure,
        lower_async: true,
        source_map: true,
    };
    if let Ok(Some(output)) = ngcast_optimizer::optimize(Path::new("a.js"), text, &options) {
        assert!(is_javascript(&output.code) || !is_javascript(text), "{}", output.code);
    }
    if let Ok(Some(code)) = ngcast_optimizer::hoist(text) {
        assert!(is_javascript(&code) || !is_javascript(text), "{code}");
    }
}
