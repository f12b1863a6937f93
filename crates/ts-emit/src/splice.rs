//! Fills the holes in printed code, and keeps the source map right. A hole is whole lines, so no
//! column moves.

use std::{
    borrow::Cow,
    ops::Range,
    path::{Path, PathBuf},
    sync::Arc,
};

use memchr::{memchr_iter, memrchr};
use ngcast_files::{Placement, SourceFile, paths};
use ngcast_js_text::Code;
use ngcast_tsconfig::Config;
use oxc_sourcemap::{SourceMap, Token};

use crate::Hole;

/// JavaScript that still has its holes.
pub struct Printed<'a> {
    pub(crate) code: String,
    /// The line of each, in order.
    pub(crate) holes: Vec<(Range<usize>, Hole)>,
    /// The functions that the code calls. They go first into [`Hole::Constants`].
    pub(crate) helpers: String,
    pub(crate) map: Option<SourceMap<'a>>,
}

/// JavaScript, with the makings of its source map.
#[derive(Default)]
#[allow(missing_docs)]
pub struct Emitted {
    pub code: String,
    pub(crate) map: Option<Map>,
}

pub(crate) struct Map {
    files: Vec<Arc<SourceFile>>,
    names: Vec<String>,
    tokens: Vec<Token>,
}

impl Emitted {
    /// Text that is copied as it is, with no source map.
    pub fn copied(text: &str) -> Self {
        Self { code: text.into(), map: None }
    }

    /// The source map as JSON, with absolute paths and the sources' texts.
    pub fn self_contained_map(&self) -> Option<String> {
        let map = self.source_map(|path| path.to_string_lossy().into_owned(), true)?;
        Some(map.to_json_string())
    }

    /// The files to write if the code goes to `destination`: its source map as `config` asks for
    /// it, and itself.
    pub fn into_files(mut self, config: &Config, destination: &Path) -> Vec<(PathBuf, String)> {
        let mut code = std::mem::take(&mut self.code);
        let is_set = |name| config.flag(name) == Some(true);
        let from_output = |path: &Path| paths::relative(paths::folder(destination), path);
        let mut files = Vec::with_capacity(2);
        if let Some(mut map) = self.source_map(from_output, is_set("inlineSources")) {
            let name = destination.file_name().unwrap_or_default().to_string_lossy();
            map.set_file(&name);
            let url = if is_set("inlineSourceMap") {
                map.to_data_url()
            } else {
                files.push((destination.with_added_extension("map"), map.to_json_string()));
                paths::encode_uri_component(&name) + ".map"
            };
            code.extend(["//# sourceMappingURL=", &url, "\n"]);
        }
        files.push((destination.into(), code));
        files
    }

    /// The source map, with each source named by `name`.
    fn source_map(
        &self,
        name: impl Fn(&Path) -> String,
        with_contents: bool,
    ) -> Option<SourceMap<'_>> {
        let Map { files, names, tokens } = self.map.as_ref()?;
        let sources = files.iter().map(|file| Cow::Owned(name(file.path()))).collect();
        let mut contents = Vec::new();
        if with_contents {
            contents.extend(files.iter().map(|file| Some(Cow::Borrowed(file.text()))));
        }
        let names = names.iter().map(|name| Cow::Borrowed(name.as_str())).collect();
        Some(SourceMap::new(None, names, None, sources, contents, tokens[..].into(), None))
    }
}

/// Fills each hole with its `code`. `sources` holds what their mappings lead into, by number.
pub fn fill<'c>(
    printed: Printed,
    code: impl Fn(Hole) -> Option<&'c Code>,
    sources: Vec<Placement>,
) -> Emitted {
    let Printed { code: text, holes, helpers, map } = printed;
    let added: usize = holes.iter().filter_map(|&(_, hole)| code(hole)).map(Code::len).sum();
    let mut splicer = Splicer::new(sources, map.is_some(), text.len() + helpers.len() + added);
    let mut tokens = map.iter().flat_map(SourceMap::get_tokens).peekable();
    let (mut copied, mut old_line) = (0, 0);
    for (line, hole) in holes {
        let first_line = old_line;
        old_line += count_lines(&text[copied..line.end]);
        while let Some(token) = tokens.next_if(|token| token.get_dst_line() < old_line) {
            splicer.move_token(token, token.get_dst_line() - first_line);
        }
        splicer.push(&text[copied..line.start]);
        if hole == Hole::Constants {
            splicer.push(&helpers);
        }
        if let Some(code) = code(hole) {
            splicer.push_code(code);
        }
        copied = line.end;
    }
    for token in tokens {
        splicer.move_token(token, token.get_dst_line() - old_line);
    }
    splicer.push(&text[copied..]);
    splicer.finish(map.iter().flat_map(SourceMap::get_names).map(String::from).collect())
}

/// Generated code with nothing of the author's around it.
pub fn alone(code: &Code, sources: Vec<Placement>, wants_map: bool) -> Emitted {
    let mut splicer = Splicer::new(sources, wants_map, code.len());
    splicer.push_code(code);
    splicer.finish(Vec::new())
}

fn count_lines(text: &str) -> u32 {
    memchr_iter(b'\n', text.as_bytes()).count() as u32
}

/// Finds positions in rising order. Indexing the lines of generated code would cost more than
/// making it.
struct Cursor<'t> {
    text: &'t str,
    at: usize,
    line: u32,
    column: u32,
}

impl Cursor<'_> {
    fn advance(&mut self, to: usize) -> (u32, u32) {
        let mut passed = &self.text[std::mem::replace(&mut self.at, to)..to];
        if let Some(last) = memrchr(b'\n', passed.as_bytes()) {
            (self.line, self.column) = (self.line + count_lines(passed), 0);
            passed = &passed[last + 1..];
        }
        self.column +=
            if passed.is_ascii() { passed.len() } else { passed.encode_utf16().count() } as u32;
        (self.line, self.column)
    }
}

struct Splicer {
    code: String,
    line: u32,
    tokens: Option<Vec<Token>>,
    /// By the numbers in mappings: where ranges lie, and in which of the `files`.
    sources: Vec<(Placement, usize)>,
    files: Vec<Arc<SourceFile>>,
}

impl Splicer {
    fn new(placements: Vec<Placement>, wants_map: bool, capacity: usize) -> Self {
        let (mut files, mut sources) = (Vec::new(), Vec::with_capacity(placements.len()));
        for placement in placements {
            let known = files.iter().position(|file| Arc::ptr_eq(file, &placement.file));
            if known.is_none() {
                files.push(Arc::clone(&placement.file));
            }
            sources.push((placement, known.unwrap_or(files.len() - 1)));
        }
        Self {
            code: String::with_capacity(capacity + 128),
            line: 0,
            tokens: wants_map.then(Vec::new),
            sources,
            files,
        }
    }

    /// Adds a token of the printed code, `lines` below the end of the output so far.
    fn move_token(&mut self, it: Token, lines: u32) {
        let moved = Token::new(
            self.line + lines,
            it.get_dst_col(),
            it.get_src_line(),
            it.get_src_col(),
            Some(0),
            it.get_name_id(),
        );
        if let Some(tokens) = &mut self.tokens {
            tokens.push(moved);
        }
    }

    fn push(&mut self, text: &str) {
        self.code.push_str(text);
        self.line += count_lines(text);
    }

    fn push_code(&mut self, code: &Code) {
        if let Some(tokens) = &mut self.tokens {
            let mut generated = Cursor { text: code.as_str(), at: 0, line: 0, column: 0 };
            for mapping in code.mappings().iter().filter(|mapping| mapping.generated < code.len()) {
                let (placement, number) = &self.sources[mapping.source as usize];
                let start = placement.range(mapping.range).start();
                let from = placement.file.lines().position(start.into());
                let to = generated.advance(mapping.generated);
                tokens.push(Token::new(
                    self.line + to.0,
                    to.1,
                    from.0,
                    from.1,
                    Some(*number as u32),
                    None,
                ));
            }
        }
        self.push(code.as_str());
    }

    fn finish(self, names: Vec<String>) -> Emitted {
        let Self { code, tokens, files, .. } = self;
        Emitted { code, map: tokens.map(|tokens| Map { files, names, tokens }) }
    }
}
