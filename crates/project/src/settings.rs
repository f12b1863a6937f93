//! What a tsconfig and the host's options mean to each pass.

use std::path::PathBuf;

use ngcast_capabilities::{AngularVersion, Capabilities};
use ngcast_diagnostics::{Diagnostic, Diagnostics, TextRange};
use ngcast_emit::TypeScriptSettings;
use ngcast_files::{FileDiagnostic, FileSystem, SourceFile, paths};
use ngcast_metadata::codes::NO_FLAT_INDEX;
use ngcast_snapshot::Compilers;
use ngcast_tsconfig::{Config, package_version};

use crate::{Options, ProjectError, library::flat_index, support};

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
        let angular_version = package_version(files, config.folder(), "@angular/core")
            .ok_or_else(|| ProjectError::NoAngular(config.folder().into()))?;
        let capabilities = Capabilities::of(angular_version.parse::<AngularVersion>()?)?;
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
            has_entry_points: options.library.is_some(),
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
        let emit = emit_settings(config, options, &metadata, modern, angular_version);
        if wants_flat_module(config) && emit.flat_index.is_none() {
            let message = "`flatModuleOutFile` needs exactly one source in `files`, or an index.ts";
            found.push(Diagnostic::error(NO_FLAT_INDEX, TextRange::default(), message));
        }
        Ok(Self {
            compilers: Compilers::new(&metadata)?,
            emit,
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
    angular_version: String,
) -> ngcast_emit::Settings {
    let angular = |name, default| config.angular_flag(name).unwrap_or(default);
    let mut typescript = TypeScriptSettings::new(config, modern);
    typescript.source_maps = options.source_maps.unwrap_or(typescript.source_maps);
    if options.is_application {
        typescript = typescript.for_bundler(config);
    }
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
        partial: support::is_partial(config, options),
        angular_version,
        declarations: !options.is_application
            && ["declaration", "composite"].iter().any(|name| config.flag(name) == Some(true)),
        only_public_typings: angular("onlyPublishPublicTypingsForNgModules", false),
        entry_points: options.library.iter().flat_map(|it| it.entry_points.clone()).collect(),
        flat_index: if wants_flat_module(config) { flat_index(config).cloned() } else { None },
    }
}

fn wants_flat_module(config: &Config) -> bool {
    let name = config.angular_options.get("flatModuleOutFile").and_then(|name| name.as_str());
    name.is_some_and(|name| !name.is_empty())
}
