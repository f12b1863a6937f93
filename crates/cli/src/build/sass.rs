//! Turns component styles into CSS with the project's own Sass, in one Node process that starts
//! when it is needed.

use std::{
    collections::{HashMap, HashSet},
    io::{BufRead, BufReader, Write},
    path::{Path, PathBuf},
    process::{Child, ChildStdout, Command, Stdio},
};

use anyhow::{Context, bail};
use ngcast_diagnostics::{Code, Diagnostic, TextRange, range};
use ngcast_files::{FileDiagnostic, SourceFile};
use ngcast_project::{Config, Project, Style};
use serde::Deserialize;
use serde_json::json;

use super::workspace::StyleOptions;

/// The npm package finds what a sheet imports with this too.
const FINDER: &str = include_str!("find-sheet.ts");

pub(super) struct Sass {
    folder: PathBuf,
    options: StyleOptions,
    server: Option<Server>,
    loaded: HashMap<PathBuf, Loaded>,
}

/// The files that the styles of one source have loaded.
#[derive(Default)]
struct Loaded {
    files: Vec<PathBuf>,
    /// If so, they did not get as far as loading all that they need.
    has_failed: bool,
}

/// What `sass.mjs` answers for one stylesheet.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
enum Answer {
    Compiled {
        css: String,
        loaded: Vec<PathBuf>,
    },
    /// The range is in bytes of `text`.
    Failed {
        message: String,
        path: PathBuf,
        text: String,
        start: usize,
        end: usize,
    },
    Missing,
}

impl Sass {
    pub(super) fn new(
        config: &Config,
        configuration: Option<&str>,
        include_paths: &[PathBuf],
    ) -> anyhow::Result<Self> {
        let mut options = StyleOptions::read(config, configuration)?;
        options.include_paths.splice(
            ..0,
            include_paths.iter().map(std::path::absolute).collect::<Result<Vec<_>, _>>()?,
        );
        Ok(Self { folder: config.folder().into(), options, server: None, loaded: HashMap::new() })
    }

    /// The CSS for each stylesheet of each source.
    pub(super) fn compile<'a>(
        &mut self,
        project: &Project,
        sources: impl Iterator<Item = &'a Path>,
        diagnostics: &mut Vec<FileDiagnostic>,
    ) -> anyhow::Result<Vec<Vec<String>>> {
        let mut all = Vec::new();
        for source in sources {
            let mut loaded = Loaded::default();
            let css = project
                .styles(source)
                .into_iter()
                .map(|style| self.css(&style, &mut loaded, diagnostics));
            all.push(css.collect::<Result<_, _>>()?);
            self.loaded.insert(source.into(), loaded);
        }
        Ok(all)
    }

    pub(super) fn loaded_files(&self) -> impl Iterator<Item = &PathBuf> {
        self.loaded.values().flat_map(|loaded| &loaded.files)
    }

    /// The sources whose styles load one of `paths`, or failed and may be mended by one.
    pub(super) fn users_of(&self, paths: &[PathBuf]) -> impl Iterator<Item = &PathBuf> {
        let has_sass = paths.iter().any(|path| is_sass(extension(path)));
        let paths: HashSet<_> = paths.iter().collect();
        let is_affected = move |it: &Loaded| {
            it.has_failed && has_sass || it.files.iter().any(|file| paths.contains(file))
        };
        self.loaded.iter().filter(move |(_, loaded)| is_affected(loaded)).map(|(source, _)| source)
    }

    fn css(
        &mut self,
        style: &Style,
        loaded: &mut Loaded,
        diagnostics: &mut Vec<FileDiagnostic>,
    ) -> anyhow::Result<String> {
        let language = match style {
            Style { in_template: true, .. } => "css",
            Style { inline: true, .. } => self.options.inline_language.as_deref().unwrap_or("css"),
            _ => extension(&style.path),
        };
        if matches!(language, "less" | "styl") {
            let diagnostic = Diagnostic::error(
                Code::UNSUPPORTED,
                TextRange::default(),
                format!("`build` cannot compile .{language} styles"),
            );
            diagnostics.push(FileDiagnostic::new(
                &SourceFile::new(&style.path, &*style.text),
                diagnostic.with_hint("use the Vite plugin"),
            ));
        }
        if !is_sass(language) || style.text.trim().is_empty() {
            return Ok(style.text.to_string());
        }
        let request = json!({
            "path": serde_json::to_value(&style.path)?,
            "text": &*style.text,
            "indented": language == "sass",
            "includePaths": serde_json::to_value(&self.options.include_paths)?,
        });
        match self.ask(&request.to_string())? {
            Answer::Compiled { css, loaded: files } => {
                loaded.files.extend(files);
                Ok(css)
            }
            Answer::Failed { message, path, text, start, end } => {
                diagnostics.push(FileDiagnostic::new(
                    &SourceFile::new(&path, text),
                    Diagnostic::error(Code::SASS_ERROR, range(start, end), message),
                ));
                loaded.files.push(path);
                loaded.has_failed = true;
                Ok(String::new())
            }
            Answer::Missing => {
                bail!(
                    "{} needs Sass: run `npm install --save-dev sass`, or pass --raw-styles",
                    style.path.display()
                )
            }
        }
    }

    fn ask(&mut self, request: &str) -> anyhow::Result<Answer> {
        let mut server = self.server.take().map_or_else(|| Server::start(&self.folder), Ok)?;
        let answer = server.ask(request).context("Sass has stopped")?;
        self.server = Some(server);
        Ok(answer)
    }
}

fn extension(path: &Path) -> &str {
    path.extension().and_then(|extension| extension.to_str()).unwrap_or_default()
}

fn is_sass(extension: &str) -> bool {
    matches!(extension, "scss" | "sass")
}

/// It ends by itself when its input closes or this process is gone.
struct Server {
    child: Child,
    answers: BufReader<ChildStdout>,
}

impl Server {
    fn start(folder: &Path) -> anyhow::Result<Self> {
        let Ok(finder) = ngcast_ts_emit::transpile(FINDER) else {
            bail!("cannot compile the Sass importer")
        };
        let mut node = Command::new("node");
        node.args(["--input-type=module", "--eval", include_str!("sass.mjs")]);
        node.env("NGCAST_SHEET_FINDER", finder).current_dir(folder);
        let started = node.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn();
        let mut child = started
            .context("cannot run `node`, which Sass needs; install it, or pass --raw-styles")?;
        Ok(Self {
            answers: BufReader::new(child.stdout.take().context("Node has no output")?),
            child,
        })
    }

    fn ask(&mut self, request: &str) -> anyhow::Result<Answer> {
        self.child
            .stdin
            .as_mut()
            .context("Node has no input")?
            .write_all(format!("{request}\n").as_bytes())?;
        let mut answer = String::new();
        self.answers.read_line(&mut answer)?;
        Ok(serde_json::from_str(&answer)?)
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        // Waiting closes its input first.
        let _ = self.child.wait();
    }
}
