//! What a tsconfig and the host's options mean to each pass.

use std::path::{Path, PathBuf};

use ngcast_capabilities::{AngularVersion, Capabilities};
use ngcast_diagnostics::Diagnostics;
use ngcast_emit::TypeScriptSettings;
use ngcast_files::{FileDiagnostic, FileSystem, SourceFile, paths};
use ngcast_snapshot::Compilers;
use ngcast_tsconfig::{Config, package_version};

use crate::{Options, ProjectError, support};

/// The settings of each pass, with their defaults filled in.
pub(crate) struct Settings {
    pub metadata: ngcast_metadata::Settings,
    pub compilers: Compilers,
    pub check: ngcast_typecheck::Options,
    pub emit: ngcast_emit::Settings,
    /// The folder that the output mirrors, unless it is the one that all sources share.
    pub root_dir: Option<PathBuf>,
    /// What is wrong with the options, short of stopping the project from opening.
    pub faults: Vec<FileDiagnostic>,
}

impl Settings {
    pub(crate) fn new(
        files: &dyn FileSystem,
        config: &Config,
        options: &Options,
    ) -> Result<Self, ProjectError> {
        support::refuse_misspelled_values(config)?;
        support::refuse_unsupported_angular_options(config, options)?;
        let capabilities = angular_capabilities(files, config.folder())?;
        // TypeScript 6 changed the defaults of `target`, `strict` and `rootDir`.
        let modern = package_version(files, config.folder(), "typescript")
            .is_none_or(|version| !version.starts_with("5."));
        let given_root =
            options.root_dir.as_deref().or(config.path_option("rootDir")).map(paths::absolute);
        let mut path_roots: Vec<_> = config.strings("rootDirs").map(PathBuf::from).collect();
        if path_roots.is_empty() {
            path_roots.push(given_root.clone().unwrap_or_else(|| config.folder().into()));
        }
        let angular = |name, default| config.angular_flag(name).unwrap_or(default);
        let metadata = ngcast_metadata::Settings {
            capabilities,
            path_roots,
            preserve_whitespaces: angular("preserveWhitespaces", false),
            normalize_icu_line_endings: angular("i18nNormalizeLineEndingsInICUs", false),
            strict_injection: angular("strictInjectionParameters", false),
            strict_standalone: angular("strictStandalone", false),
            whole_scopes: options.whole_scopes,
            hooks: options.hooks.clone(),
        };

        let mut found = Diagnostics::default();
        let check = ngcast_typecheck::Options::new(
            &config.angular_options,
            &config.compiler_options,
            capabilities,
            &mut found,
        );
        if !options.check_only {
            found.extend(support::ignored_transformers(config));
        }
        Ok(Self {
            compilers: Compilers::new(&metadata)?,
            emit: emit_settings(config, options, &metadata, modern),
            metadata,
            check,
            root_dir: given_root.or_else(|| modern.then(|| config.folder().into())),
            faults: FileDiagnostic::all(&SourceFile::new(&config.path, ""), found),
        })
    }
}

fn emit_settings(
    config: &Config,
    options: &Options,
    metadata: &ngcast_metadata::Settings,
    modern: bool,
) -> ngcast_emit::Settings {
    let angular = |name, default| config.angular_flag(name).unwrap_or(default);
    let mut typescript = TypeScriptSettings::new(config, modern);
    typescript.source_maps = options.source_maps.unwrap_or(typescript.source_maps);
    ngcast_emit::Settings {
        capabilities: metadata.capabilities,
        typescript,
        path_roots: metadata.path_roots.clone(),
        legacy_message_ids: angular("enableI18nLegacyMessageIdFormat", true),
        legacy_optional_chaining: !metadata.capabilities.native_optional_chaining()
            || angular("legacyOptionalChaining", false),
        forbid_orphans: angular("forbidOrphanComponents", false),
        defer_imports: !options.hmr && !angular("onlyExplicitDeferDependencyImports", false),
        class_metadata: !options.production && angular("supportTestBed", true),
        module_scopes: !options.production && angular("supportJitMode", true),
        production: options.production,
        hmr: options.hmr,
    }
}

fn angular_capabilities(
    files: &dyn FileSystem,
    folder: &Path,
) -> Result<Capabilities, ProjectError> {
    let version = package_version(files, folder, "@angular/core")
        .ok_or_else(|| ProjectError::NoAngular(folder.into()))?;
    Ok(Capabilities::of(version.parse::<AngularVersion>()?)?)
}
