//! Fills the holes in printed code, and keeps the source map right. A hole is whole lines, so no column moves.

use std::{
    borrow::Cow,
    ops::Range,
    path::{Path, PathBuf},
    sync::Arc,
};

use memchr::{memchr_iter, memmem, memrchr};
use ngcast_diagnostics::Lines;
use ngcast_files::{Placement, SourceFile, paths};
use ngcast_js_text::Code;
use ngcast_tsconfig::Config;
use oxc_sourcemap::{SourceMap, Token};

use crate::script::Printed;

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

    /// The files to write if the code goes to `destination`: its source map as `config` asks for it, and itself.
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
        let contents = files
            .iter()
            .filter(|_| with_contents)
            .map(|file| Some(Cow::Borrowed(file.text())))
            .collect();
        let names = names.iter().map(|name| Cow::Borrowed(name.as_str())).collect();
        Some(SourceMap::new(None, names, None, sources, contents, tokens[..].into(), None))
    }
}

/// Puts each of `holes` in its place. `sources` holds what their mappings lead into, by number.
pub fn fill(printed: Printed, marker: &str, holes: &[Code], sources: Vec<Placement>) -> Emitted {
    let Printed { code: text, map, .. } = printed;
    let (names, tokens) = map.map_or((Vec::new(), None), |(names, tokens)| (names, Some(tokens)));
    let mut splicer = Splicer::new(
        sources,
        tokens.is_some(),
        text.len() + holes.iter().map(Code::len).sum::<usize>(),
    );
    let mut tokens = tokens.into_iter().flatten().peekable();
    let (mut copied, mut old_line) = (0, 0);
    let found =
        memmem::find_iter(text.as_bytes(), marker).map(|at| hole_at(&text, at + marker.len()));
    for (number, lines) in found.chain([(None, text.len()..text.len())]) {
        let (kept, first_line) = (&text[copied..lines.start], old_line);
        old_line += count_lines(&text[copied..lines.end]);
        while let Some(token) =
            tokens.next_if(|token| token.get_dst_line() < old_line || number.is_none())
        {
            splicer.move_token(token, token.get_dst_line() - first_line);
        }
        splicer.push(kept);
        number
            .and_then(|number| holes.get(number))
            .into_iter()
            .for_each(|code| splicer.push_code(code));
        copied = lines.end;
    }
    splicer.finish(names)
}

/// Generated code with nothing of the author's around it.
pub fn alone(code: &Code, sources: Vec<Placement>, wants_map: bool) -> Emitted {
    let mut splicer = Splicer::new(sources, wants_map, code.len());
    splicer.push_code(code);
    splicer.finish(Vec::new())
}

/// The number and the lines of the hole whose marker ends at `at`.
fn hole_at(text: &str, at: usize) -> (Option<usize>, Range<usize>) {
    let line_start = |at: usize| text[..at].rfind('\n').map_or(0, |end| end + 1);
    let line_end = |at: usize| text[at..].find('\n').map_or(text.len(), |end| at + end + 1);
    let number = text[at + 1..]
        .split(|letter: char| !letter.is_ascii_digit())
        .next()
        .and_then(|digits| digits.parse().ok());
    let own = line_start(at)..line_end(at);
    // The holes come in pairs after the first two, and the first of a pair stands in a static block.
    let is_member = number.is_some_and(|number: usize| number >= 2 && number.is_multiple_of(2));
    (number, if is_member { line_start(own.start - 1)..line_end(own.end) } else { own })
}

fn count_lines(text: &str) -> u32 {
    memchr_iter(b'\n', text.as_bytes()).count() as u32
}

/// Finds positions in rising order. Indexing the lines of generated code would cost more than making it.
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
    files: Vec<(Arc<SourceFile>, Option<Lines>)>,
}

impl Splicer {
    fn new(placements: Vec<Placement>, wants_map: bool, capacity: usize) -> Self {
        let mut files: Vec<(Arc<SourceFile>, _)> = Vec::new();
        let mut number = |placement: Placement| {
            let known = files.iter().position(|(file, _)| Arc::ptr_eq(file, &placement.file));
            files.extend(known.is_none().then(|| (Arc::clone(&placement.file), None)));
            (placement, known.unwrap_or(files.len() - 1))
        };
        let sources = placements.into_iter().map(&mut number).collect();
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
        self.tokens.iter_mut().for_each(|tokens| tokens.push(moved));
    }

    fn push(&mut self, text: &str) {
        self.code.push_str(text);
        self.line += count_lines(text);
    }

    fn push_code(&mut self, code: &Code) {
        if let Some(tokens) = self.tokens.as_mut().filter(|_| !code.mappings().is_empty()) {
            let mut generated = Cursor { text: code.as_str(), at: 0, line: 0, column: 0 };
            for mapping in code.mappings().iter().filter(|mapping| mapping.generated < code.len()) {
                let (placement, number) = &self.sources[mapping.source as usize];
                let (file, lines) = &mut self.files[*number];
                let from = lines
                    .get_or_insert_with(|| Lines::new(file.text()))
                    .position(placement.range(mapping.range).start().into());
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
        let files = self.files.into_iter().map(|(file, _)| file).collect();
        Emitted { code: self.code, map: self.tokens.map(|tokens| Map { files, names, tokens }) }
    }
}
