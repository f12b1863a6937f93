//! Each request: its parameters in, a question to the workspace, and the answer out.

use std::{path::Path, sync::Arc};

use gen_lsp_types as lsp;
use lsp_server::ErrorCode;
use ngcast_diagnostics::{TextRange, TextSize};
use ngcast_files::SourceFile;
use ngcast_ide::{IdeError, Import};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::{
    capabilities::{IMPORT_COMMAND, SWITCH_COMMAND},
    convert, documents, markdown,
    server::Server,
};

/// Why a message has no ordinary answer.
#[derive(Debug, thiserror::Error)]
pub(crate) enum Failure {
    #[error("`initialize` must come first")]
    NotInitialized,
    #[error("the server is initialized already, or has been shut down")]
    OutOfTurn,
    #[error("ngcast does not know `{0}`")]
    Unknown(String),
    #[error("the parameters are wrong: {0}")]
    Parameters(#[from] serde_json::Error),
    #[error("the document is not open")]
    NotOpen,
    #[error("the document is not a file that can be read")]
    NotAFile,
    #[error(transparent)]
    Ide(#[from] IdeError),
    #[error("ngcast failed at this; please report it, with the server's standard error")]
    Panic,
}

impl Failure {
    pub(crate) fn code(&self) -> ErrorCode {
        match self {
            Self::NotInitialized => ErrorCode::ServerNotInitialized,
            Self::OutOfTurn => ErrorCode::InvalidRequest,
            Self::Unknown(_) => ErrorCode::MethodNotFound,
            Self::Parameters(_) => ErrorCode::InvalidParams,
            Self::NotOpen | Self::NotAFile | Self::Ide(_) => ErrorCode::RequestFailed,
            Self::Panic => ErrorCode::InternalError,
        }
    }
}

type Answer = Result<Value, Failure>;

/// The file and the offset that a request is about.
struct Cursor {
    file: Arc<SourceFile>,
    at: TextSize,
}

impl Cursor {
    fn path(&self) -> &Path {
        self.file.path()
    }

    fn ranges(&self, ranges: Vec<TextRange>) -> Vec<lsp::Range> {
        ranges.into_iter().map(|it| convert::range(&self.file, it)).collect()
    }
}

impl Server {
    pub(crate) fn answer(&mut self, method: &str, params: Value) -> Answer {
        let handler = match method {
            "textDocument/completion" => Self::completion,
            "completionItem/resolve" => Self::resolve_completion,
            "textDocument/hover" => Self::hover,
            "textDocument/signatureHelp" => Self::signature_help,
            "textDocument/definition" => Self::definition,
            "textDocument/typeDefinition" => Self::type_definition,
            "textDocument/references" => Self::references,
            "textDocument/prepareRename" => Self::prepare_rename,
            "textDocument/rename" => Self::rename,
            "textDocument/codeAction" => Self::code_actions,
            "textDocument/inlayHint" => Self::inlay_hints,
            "textDocument/documentSymbol" => Self::symbols,
            "textDocument/foldingRange" => Self::folds,
            "textDocument/linkedEditingRange" => Self::linked_ranges,
            "textDocument/documentHighlight" => Self::highlights,
            "textDocument/semanticTokens/full" => Self::tokens,
            "workspace/executeCommand" => Self::execute,
            _ => return Err(Failure::Unknown(method.into())),
        };
        handler(self, &params)
    }

    fn file(&self, params: &Value) -> Result<Arc<SourceFile>, Failure> {
        let document = lsp::TextDocumentIdentifier::deserialize(&params["textDocument"])?;
        let path = documents::path_of(&document.uri);
        path.and_then(|path| self.workspace.text(&path)).ok_or(Failure::NotAFile)
    }

    fn cursor(&self, params: &Value) -> Result<Cursor, Failure> {
        let position = lsp::Position::deserialize(&params["position"])?;
        let file = self.file(params)?;
        Ok(Cursor { at: convert::offset(&file, position), file })
    }

    fn selection(&self, params: &Value) -> Result<(Arc<SourceFile>, TextRange), Failure> {
        let range = lsp::Range::deserialize(&params["range"])?;
        let file = self.file(params)?;
        let range = convert::text_range(&file, range);
        Ok((file, range))
    }

    fn completion(&mut self, params: &Value) -> Answer {
        let cursor = self.cursor(params)?;
        let found = self.workspace.completions(cursor.path(), cursor.at)?;
        self.completed_at = Some((cursor.path().into(), found.range.start()));
        let mut replaced = convert::range(&cursor.file, found.range);
        // The protocol allows no more than the cursor's line, and a string may go on past it.
        if replaced.start.line != replaced.end.line {
            replaced = convert::range(&cursor.file, TextRange::empty(cursor.at));
        }
        let place = json!({"textDocument": params["textDocument"], "position": replaced.start});
        let mut items = Vec::new();
        for item in &found.items {
            let command = item.import.as_ref().map(|import| lsp::Command {
                title: "Import".into(),
                command: IMPORT_COMMAND.into(),
                arguments: Some(vec![place.clone(), json!(import)]),
                ..Default::default()
            });
            let mut converted = convert::completion(item, replaced, self.editor.takes_snippets);
            if item.needs_safe_access {
                converted.additional_text_edits = convert::safe_access(&cursor.file, found.range);
            }
            items.push(lsp::CompletionItem { command, ..converted });
        }
        Ok(serde_json::to_value(items)?)
    }

    fn resolve_completion(&mut self, params: &Value) -> Answer {
        let mut item = lsp::CompletionItem::deserialize(params)?;
        let origin = item.data.as_ref().and_then(Value::as_str);
        // The item is good without a description, and an editor takes no null in its place.
        if let Some((path, at)) = &self.completed_at
            && let Ok(Some(found)) =
                self.workspace.describe_completion(path, *at, &item.label, origin)
        {
            item.detail = Some(found.code);
            item.documentation = Some(found.documentation.into());
        }
        Ok(json!(item))
    }

    fn hover(&mut self, params: &Value) -> Answer {
        let cursor = self.cursor(params)?;
        let hover = self.workspace.hover(cursor.path(), cursor.at)?.map(|it| lsp::Hover {
            contents: markdown::describe(&it.descriptions, self.editor.takes_markdown).into(),
            range: Some(convert::range(&cursor.file, it.range)),
        });
        Ok(json!(hover))
    }

    fn signature_help(&mut self, params: &Value) -> Answer {
        let cursor = self.cursor(params)?;
        let help = self.workspace.signature_help(cursor.path(), cursor.at)?;
        Ok(json!(help.map(convert::signature_help)))
    }

    fn definition(&mut self, params: &Value) -> Answer {
        let cursor = self.cursor(params)?;
        let found = self.workspace.definition(cursor.path(), cursor.at)?;
        Ok(json!(convert::locations(&self.documents, &found)))
    }

    fn type_definition(&mut self, params: &Value) -> Answer {
        let cursor = self.cursor(params)?;
        let found = self.workspace.type_definition(cursor.path(), cursor.at)?;
        Ok(json!(convert::locations(&self.documents, &found)))
    }

    fn references(&mut self, params: &Value) -> Answer {
        let cursor = self.cursor(params)?;
        let with_declarations = params["context"]["includeDeclaration"] != false;
        let found = self.workspace.references(cursor.path(), cursor.at, with_declarations)?;
        Ok(json!(convert::locations(&self.documents, &found)))
    }

    fn prepare_rename(&mut self, params: &Value) -> Answer {
        let cursor = self.cursor(params)?;
        let name = self.workspace.prepare_rename(cursor.path(), cursor.at)?;
        Ok(json!(name.map(|it| convert::range(&it.file, it.range))))
    }

    fn rename(&mut self, params: &Value) -> Answer {
        let (cursor, name) = (self.cursor(params)?, String::deserialize(&params["newName"])?);
        let edits = self.workspace.rename(cursor.path(), cursor.at, &name)?;
        Ok(json!(edits.map(|it| convert::workspace_edit(&self.documents, it))))
    }

    fn code_actions(&mut self, params: &Value) -> Answer {
        let (file, range) = self.selection(params)?;
        let fixes = self.workspace.fixes(file.path(), range)?;
        let actions = fixes.into_iter().map(|fix| lsp::CodeAction {
            title: fix.title,
            kind: Some(lsp::CodeActionKind::QuickFix),
            diagnostics: Some(vec![convert::diagnostic(&fix.mends)]),
            edit: Some(convert::workspace_edit(&self.documents, fix.edits)),
            ..Default::default()
        });
        Ok(json!(actions.collect::<Vec<_>>()))
    }

    fn inlay_hints(&mut self, params: &Value) -> Answer {
        let (file, range) = self.selection(params)?;
        let hints = self.workspace.hints(file.path(), range)?.into_iter();
        Ok(json!(hints.map(|it| convert::hint(&file, it)).collect::<Vec<_>>()))
    }

    fn symbols(&mut self, params: &Value) -> Answer {
        let file = self.file(params)?;
        let symbols = self.workspace.symbols(file.path())?.into_iter();
        let mut symbols: Vec<_> = symbols.map(|it| convert::symbol(&file, it)).collect();
        if self.editor.takes_nested_symbols {
            return Ok(json!(symbols));
        }
        let mut flat = Vec::new();
        symbols.reverse();
        while let Some(symbol) = symbols.pop() {
            let location = json!({"uri": params["textDocument"]["uri"], "range": symbol.range});
            flat.push(json!({"name": symbol.name, "kind": symbol.kind, "location": location}));
            symbols.extend(symbol.children.into_iter().flatten().rev());
        }
        Ok(flat.into())
    }

    fn folds(&mut self, params: &Value) -> Answer {
        let file = self.file(params)?;
        let folds = self.workspace.folds(file.path())?.into_iter();
        Ok(json!(folds.filter_map(|it| convert::fold(&file, it)).collect::<Vec<_>>()))
    }

    fn linked_ranges(&mut self, params: &Value) -> Answer {
        let cursor = self.cursor(params)?;
        let ranges = cursor.ranges(self.workspace.linked_tags(cursor.path(), cursor.at)?);
        if ranges.is_empty() {
            return Ok(Value::Null);
        }
        Ok(json!(lsp::LinkedEditingRanges { ranges, word_pattern: Some(r"[^\s<>/]+".into()) }))
    }

    fn highlights(&mut self, params: &Value) -> Answer {
        let cursor = self.cursor(params)?;
        let ranges = cursor.ranges(self.workspace.highlights(cursor.path(), cursor.at)?);
        if ranges.is_empty() {
            // Null lets the editor ask another server.
            return Ok(Value::Null);
        }
        let highlights =
            ranges.into_iter().map(|range| lsp::DocumentHighlight { range, kind: None });
        Ok(json!(highlights.collect::<Vec<_>>()))
    }

    fn tokens(&mut self, params: &Value) -> Answer {
        let file = self.file(params)?;
        Ok(json!(convert::tokens(&file, &self.workspace.tokens(file.path())?)))
    }

    /// The first argument of each command is a document and a position.
    fn execute(&mut self, params: &Value) -> Answer {
        let (command, arguments) = (String::deserialize(&params["command"])?, &params["arguments"]);
        match command.as_str() {
            IMPORT_COMMAND => {
                let cursor = self.cursor(&arguments[0])?;
                let import = Import::deserialize(&arguments[1])?;
                let edits = self.workspace.add_import(cursor.path(), cursor.at, &import)?;
                let edit = convert::workspace_edit(&self.documents, edits);
                self.ask("workspace/applyEdit", json!({"label": "Import", "edit": edit}));
            }
            SWITCH_COMMAND => {
                let cursor = self.cursor(&arguments[0])?;
                let found = self.workspace.counterparts(cursor.path(), cursor.at)?;
                if let Some(first) = convert::locations(&self.documents, &found).first() {
                    let shown =
                        json!({"uri": first.uri, "selection": first.range, "takeFocus": true});
                    self.ask("window/showDocument", shown);
                }
            }
            _ => return Err(Failure::Unknown(command)),
        }
        Ok(Value::Null)
    }
}
