//! The server's loop: its life, its documents and their diagnostics.

use std::{
    io::{self, Read, Write},
    panic::{AssertUnwindSafe, catch_unwind},
    path::{Path, PathBuf},
    sync::{
        Arc,
        mpsc::{self, RecvTimeoutError, Sender},
    },
    time::Duration,
};

use gen_lsp_types as lsp;
use lsp_server::{ErrorCode, Message, Notification, Request, Response};
use ngcast_diagnostics::TextSize;
use ngcast_files::Disk;
use ngcast_ide::{Cancellation, IdeError, Workspace};
use rustc_hash::{FxHashMap, FxHashSet};
use serde::Serialize;
use serde_json::{Value, json};

use crate::{
    capabilities::{self, Editor},
    convert,
    documents::{self, Document, Documents},
    inbox::{self, Event, Work},
    requests::Failure,
    watcher::Watch,
};

/// An editor asks for completions right after the edit, and those should not wait for diagnostics.
const BEFORE_DIAGNOSTICS: Duration = Duration::from_millis(3);

/// How often an idle server looks whether its editor is still there.
const HEARTBEAT: Duration = Duration::from_secs(2);

/// How the server came to its end.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Ending {
    /// The editor had asked for `shutdown`.
    Orderly,
    /// The editor left without that.
    Abrupt,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    Starting,
    Running,
    ShutDown,
}

pub(crate) struct Server {
    pub(crate) workspace: Workspace,
    pub(crate) documents: Documents,
    pub(crate) editor: Editor,
    /// Where the last completions start. Their descriptions are asked for one by one.
    pub(crate) completed_at: Option<(PathBuf, TextSize)>,
    stage: Stage,
    work: Work,
    events: Sender<Event>,
    /// By folder. None for one that cannot be watched.
    watches: FxHashMap<PathBuf, Option<Watch>>,
    /// What the user has been told, and is not told with each keystroke again.
    told: FxHashSet<String>,
    outbox: Vec<Message>,
    last_id: i32,
}

/// Serves one editor until it exits, closes the input or dies. TypeScript's processes end with it.
///
/// # Errors
/// If the output cannot be written for another reason than that the editor has gone.
pub fn serve(input: impl Read + Send + 'static, mut output: impl Write) -> io::Result<Ending> {
    let (sender, events) = mpsc::channel();
    let mut server = Server::new(sender.clone());
    let work = server.work.clone();
    std::thread::spawn(move || inbox::read(input, &work, &sender));
    loop {
        // It is made before the wait, so that a message that comes just after the wait cancels it.
        let background = server.work.start_in_background();
        let is_due = server.stage == Stage::Running && server.documents.has_unchecked();
        match events.recv_timeout(if is_due { BEFORE_DIAGNOSTICS } else { HEARTBEAT }) {
            Ok(Event::Notification(it)) if it.method == "exit" => break,
            Ok(Event::Closed) | Err(RecvTimeoutError::Disconnected) => break,
            Ok(event) => server.handle(event),
            Err(RecvTimeoutError::Timeout) if is_due => server.check_next(background),
            Err(RecvTimeoutError::Timeout) if server.editor.is_gone() => break,
            Err(RecvTimeoutError::Timeout) => {}
        }
        match server.outbox.drain(..).try_for_each(|message| message.write(&mut output)) {
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => break,
            written => written?,
        }
    }
    Ok(if server.stage == Stage::ShutDown { Ending::Orderly } else { Ending::Abrupt })
}

impl Server {
    fn new(events: Sender<Event>) -> Self {
        Self {
            workspace: Workspace::new(Arc::new(Disk)),
            documents: Documents::default(),
            editor: Editor::default(),
            completed_at: None,
            stage: Stage::Starting,
            work: Work::default(),
            events,
            watches: FxHashMap::default(),
            told: FxHashSet::default(),
            outbox: Vec::new(),
            last_id: 0,
        }
    }

    fn handle(&mut self, event: Event) {
        match event {
            Event::Request(request, cancellation) => self.respond(request, cancellation),
            Event::Notification(Notification { method, params }) => {
                if self.stage == Stage::Running
                    && let Err(failure) = self.guarded(|server| server.take_note(&method, params))
                {
                    self.log(lsp::MessageType::Error, format!("ignored {method}: {failure}"));
                }
            }
            Event::Malformed(reason) => {
                self.log(lsp::MessageType::Error, format!("ignored a message: {reason}"));
            }
            Event::ChangedOnDisk(paths) => {
                if self.workspace.changed_on_disk(&paths) {
                    self.documents.check_later(|_| true);
                }
            }
            Event::Rescan => {
                self.workspace.reload();
                self.documents.check_later(|_| true);
            }
            Event::WatchFailed(reason) => {
                self.tell(format!("changes on the disk may go unnoticed: {reason}"));
            }
            Event::Closed => {}
        }
    }

    fn respond(&mut self, request: Request, cancellation: Cancellation) {
        let Request { id, method, params } = request;
        let result = match (self.stage, method.as_str()) {
            (Stage::Starting, "initialize") => {
                (self.stage, self.editor) = (Stage::Running, Editor::of(&params));
                Ok(capabilities::of_server())
            }
            (Stage::Starting, _) => Err(Failure::NotInitialized),
            (Stage::ShutDown, _) | (_, "initialize") => Err(Failure::OutOfTurn),
            (_, "shutdown") => {
                self.stage = Stage::ShutDown;
                self.workspace.reload();
                Ok(Value::Null)
            }
            _ => {
                self.workspace.cancel_by(cancellation);
                self.guarded(|server| server.answer(&method, params))
            }
        };
        let is_still_wanted = self.work.finish(&id);
        let response = match result {
            Ok(answer) => Response::new_ok(id, answer),
            Err(Failure::Ide(error)) if error.is_cancelled() => {
                let (code, reason) = match is_still_wanted {
                    true => (ErrorCode::ContentModified, "a document has changed"),
                    false => (ErrorCode::RequestCanceled, "cancelled"),
                };
                Response::new_err(id, code as i32, reason.into())
            }
            // Editors ask for much by themselves, and would show each failure.
            Err(Failure::Ide(error)) if !method.to_ascii_lowercase().ends_with("rename") => {
                self.explain(&error);
                Response::new_ok(id, Value::Null)
            }
            Err(Failure::NotAFile | Failure::Ide(IdeError::NoProject(_))) => {
                Response::new_ok(id, Value::Null)
            }
            Err(failure) => Response::new_err(id, failure.code() as i32, failure.to_string()),
        };
        self.outbox.push(response.into());
    }

    /// A fault of ngcast's own costs one answer. The projects are then read afresh.
    fn guarded<T>(
        &mut self,
        work: impl FnOnce(&mut Self) -> Result<T, Failure>,
    ) -> Result<T, Failure> {
        catch_unwind(AssertUnwindSafe(|| work(self))).unwrap_or_else(|_| {
            self.workspace.reload();
            Err(Failure::Panic)
        })
    }

    fn take_note(&mut self, method: &str, params: Value) -> Result<(), Failure> {
        match method {
            "textDocument/didOpen" => {
                let opened: lsp::DidOpenTextDocumentParams = serde_json::from_value(params)?;
                let lsp::TextDocumentItem { uri, version, text, .. } = opened.text_document;
                let Some(path) = documents::path_of(&uri) else { return Ok(()) };
                self.watch(&path);
                self.set_text(&path, Document { uri, version }, text);
            }
            "textDocument/didChange" => {
                let changed: lsp::DidChangeTextDocumentParams = serde_json::from_value(params)?;
                let uri = changed.text_document.text_document_identifier.uri;
                let Some(path) = documents::path_of(&uri) else { return Ok(()) };
                let before = self.documents.get(&path).and(self.workspace.text(&path));
                let text = documents::apply(
                    before.ok_or(Failure::NotOpen)?.text(),
                    changed.content_changes,
                );
                self.set_text(
                    &path,
                    Document { uri, version: changed.text_document.version },
                    text,
                );
            }
            "textDocument/didClose" => {
                let closed: lsp::DidCloseTextDocumentParams = serde_json::from_value(params)?;
                let Some(path) = documents::path_of(&closed.text_document.uri) else {
                    return Ok(());
                };
                self.publish(&path, Vec::new());
                self.documents.remove(&path);
                if self.workspace.close(&path) {
                    self.check_those_reached_by(&path);
                }
            }
            // An editor's own watcher may see what lies outside the workspace.
            "workspace/didChangeWatchedFiles" => {
                let watched: lsp::DidChangeWatchedFilesParams = serde_json::from_value(params)?;
                let paths = watched.changes.iter().filter_map(|it| documents::path_of(&it.uri));
                self.handle(Event::ChangedOnDisk(paths.collect()));
            }
            _ => {}
        }
        Ok(())
    }

    fn set_text(&mut self, path: &Path, document: Document, text: String) {
        self.documents.insert(path, document);
        if self.workspace.set_text(path, text) {
            self.check_those_reached_by(path);
        }
        self.documents.check_first(path);
    }

    /// A template reaches only its component, whose `imports` it may leave unused.
    fn check_those_reached_by(&mut self, path: &Path) {
        let is_template = |path: &Path| path.extension().is_some_and(|it| it == "html");
        self.documents.check_later(|other| !is_template(path) || !is_template(other));
    }

    fn watch(&mut self, path: &Path) {
        let Some(root) = self.workspace.root_of(path) else { return };
        if self.watches.keys().any(|watched| root.starts_with(watched)) {
            return;
        }
        let watch = Watch::start(&root, self.events.clone());
        if let Err(error) = &watch {
            self.handle(Event::WatchFailed(error.to_string()));
        }
        self.watches.insert(root, watch.ok());
    }

    fn check_next(&mut self, cancellation: Cancellation) {
        let Some(path) = self.documents.next_unchecked() else { return };
        self.workspace.cancel_by(cancellation);
        match self.guarded(|server| Ok(server.workspace.diagnostics(&path)?)) {
            Ok(report) => {
                if let Some(failure) = &report.failure {
                    self.explain(failure);
                }
                self.publish(&path, report.diagnostics.iter().map(convert::diagnostic).collect());
            }
            Err(Failure::Ide(error)) if error.is_cancelled() => self.documents.check_first(&path),
            Err(failure) => {
                match failure {
                    Failure::Ide(error) => self.explain(&error),
                    other => self.tell(other.to_string()),
                }
                self.publish(&path, Vec::new());
            }
        }
    }

    fn publish(&mut self, path: &Path, diagnostics: Vec<lsp::Diagnostic>) {
        if let Some(Document { uri, version }) = self.documents.get(path) {
            let (uri, version) = (uri.clone(), Some(*version));
            let params = lsp::PublishDiagnosticsParams { uri, version, diagnostics };
            self.notify("textDocument/publishDiagnostics", params);
        }
    }

    /// Every application has files that are no part of it, such as its `index.html`, so that is
    /// only logged.
    fn explain(&mut self, error: &IdeError) {
        match error {
            IdeError::NoProject(path) if self.workspace.root_of(path).is_some() => {
                if self.told.insert(error.to_string()) {
                    self.log(lsp::MessageType::Info, error.to_string());
                }
            }
            _ => self.tell(error.to_string()),
        }
    }

    fn tell(&mut self, message: String) {
        if self.told.insert(message.clone()) {
            let message = format!("ngcast: {message}");
            let params = lsp::ShowMessageParams { kind: lsp::MessageType::Warning, message };
            self.notify("window/showMessage", params);
        }
    }

    fn log(&mut self, kind: lsp::MessageType, message: String) {
        self.notify("window/logMessage", json!({"type": kind, "message": message}));
    }

    fn notify(&mut self, method: &str, params: impl Serialize) {
        self.outbox.push(Notification::new(method.into(), params).into());
    }

    /// Sends the editor a request, and does not wait for its answer.
    pub(crate) fn ask(&mut self, method: &str, params: impl Serialize) {
        self.last_id += 1;
        self.outbox.push(Request::new(self.last_id.into(), method.into(), params).into());
    }
}
