//! The project of a library, with the options that its official builder would force.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use ngcast_files::{Disk, Overlay, paths};
use ngcast_project::{Options, Project};

use super::{EntryPoint, LibraryOptions};

/// The options of a library that names no tsconfig, which are those that ng-packagr gives it.
const DEFAULT_TSCONFIG: &str = r#"{
    "files": [],
    "compilerOptions": {
        "module": "es2022", "moduleResolution": "bundler", "lib": ["dom", "es2018"],
        "experimentalDecorators": true, "skipLibCheck": true
    },
    "angularCompilerOptions": { "compilationMode": "partial", "strictTemplates": true }
}"#;

pub(super) fn open(options: &LibraryOptions) -> anyhow::Result<Project> {
    let entry_point = |it: &EntryPoint| ngcast_project::EntryPoint {
        specifier: it.specifier.clone(),
        file: paths::absolute(Path::new(&it.file)),
    };
    let mut library = ngcast_project::Library {
        entry_points: options.entry_points.iter().map(entry_point).collect(),
        keeps_declaration_files: !options.is_for_ng_packagr,
        is_partial_by_default: !options.is_for_ng_packagr,
        ..Default::default()
    };
    let flags = [
        ("declarationMap", options.declaration_map),
        ("preserveSymlinks", options.preserve_symlinks),
    ];
    for (name, value) in flags {
        library.compiler_options.extend(value.map(|value| (name.into(), value.into())));
    }
    if options.is_for_ng_packagr {
        // It reports no fault in a `.d.ts` file, whatever the tsconfig says.
        library.compiler_options.insert("skipLibCheck".into(), true.into());
        // It overrides the first, and Angular passes over the second where there is an entry point.
        library.compiler_options.insert("sourceRoot".into(), "".into());
        library.angular_options.insert("generateDeepReexports".into(), false.into());
    } else {
        library.compiler_options.insert("module".into(), "preserve".into());
    }
    if let Some(mode) = &options.compilation_mode {
        library.angular_options.insert("compilationMode".into(), mode.as_str().into());
    }
    let files = Overlay::over(Arc::new(Disk));
    let tsconfig = options.tsconfig.as_ref().map_or_else(
        || {
            let path = paths::absolute(Path::new(&options.folder)).join("tsconfig.default.json");
            files.set(&path, DEFAULT_TSCONFIG);
            path
        },
        PathBuf::from,
    );
    let options = Options {
        library: Some(library),
        file_system: Some(Arc::new(files)),
        ..Options::default()
    };
    Ok(Project::open(&tsconfig, options)?)
}
