//! What the server offers, and what it needs to know of the editor's abilities.

use serde_json::{Value, json};

/// Adds an import for a completion. An item's own edits cannot reach the component's file.
pub(crate) const IMPORT_COMMAND: &str = "ngcast.import";

/// Shows the template of a component, or the component of a template.
pub(crate) const SWITCH_COMMAND: &str = "ngcast.switch";

/// In the order of `TokenKind`.
const TOKEN_TYPES: [&str; 8] =
    ["variable", "parameter", "method", "property", "event", "function", "class", "keyword"];

/// The answer to `initialize`.
pub(crate) fn of_server() -> Value {
    json!({
        "serverInfo": {"name": "ngcast", "version": env!("CARGO_PKG_VERSION")},
        "capabilities": {
            "textDocumentSync": {"openClose": true, "change": 2},
            "completionProvider": {
                "triggerCharacters": [".", "<", "[", "(", "*", "@", "|", "$"],
                "resolveProvider": true,
            },
            "signatureHelpProvider": {"triggerCharacters": ["(", ",", ":"]},
            "hoverProvider": true,
            "definitionProvider": true,
            "typeDefinitionProvider": true,
            "referencesProvider": true,
            "renameProvider": {"prepareProvider": true},
            "codeActionProvider": {"codeActionKinds": ["quickfix"]},
            "inlayHintProvider": true,
            "documentSymbolProvider": {"label": "Angular template"},
            "foldingRangeProvider": true,
            "linkedEditingRangeProvider": true,
            "documentHighlightProvider": true,
            "semanticTokensProvider": {
                "legend": {"tokenTypes": TOKEN_TYPES, "tokenModifiers": []},
                "full": true,
            },
            "executeCommandProvider": {"commands": [IMPORT_COMMAND, SWITCH_COMMAND]},
        },
    })
}

/// What the editor has said in `initialize`.
#[derive(Default)]
pub(crate) struct Editor {
    pub(crate) takes_markdown: bool,
    pub(crate) takes_snippets: bool,
    pub(crate) takes_nested_symbols: bool,
    process: Option<i32>,
}

impl Editor {
    /// Reads only what it needs, so that a field of a newer or an odd client stops nothing.
    pub(crate) fn of(params: &Value) -> Self {
        let documents = &params["capabilities"]["textDocument"];
        let formats = documents["hover"]["contentFormat"].as_array();
        let process = params["processId"].as_i64().and_then(|it| it.try_into().ok());
        Self {
            takes_markdown: formats.is_some_and(|it| it.contains(&json!("markdown"))),
            takes_snippets: documents["completion"]["completionItem"]["snippetSupport"] == true,
            takes_nested_symbols: documents["documentSymbol"]["hierarchicalDocumentSymbolSupport"]
                == true,
            // From within a container the editor's process cannot be seen at all.
            process: process.filter(|&it| is_running(it)),
        }
    }

    /// Whether its process has ended, although something still holds the input open.
    pub(crate) fn is_gone(&self) -> bool {
        self.process.is_some_and(|it| !is_running(it))
    }
}

#[cfg(unix)]
fn is_running(process: i32) -> bool {
    use rustix::{io::Errno, process};
    let pid = process::Pid::from_raw(process.max(0));
    pid.is_some_and(|pid| process::test_kill_process(pid) != Err(Errno::SRCH))
}

/// Elsewhere the end of the input is the only sign.
#[cfg(not(unix))]
fn is_running(_: i32) -> bool {
    true
}
