//! Reads the editor's messages on a thread of their own, so that a later one can cancel the work
//! for an earlier one.

use std::{
    io::{self, BufRead, BufReader, Read},
    path::PathBuf,
    sync::{Arc, Mutex, MutexGuard, PoisonError, mpsc::Sender},
};

use lsp_server::{Message, Notification, Request, RequestId};
use ngcast_ide::Cancellation;
use rustc_hash::FxHashMap;

/// No file that ngcast reads is half as large.
const LONGEST_MESSAGE: u64 = 256 << 20;

/// What the server's loop waits for.
pub(crate) enum Event {
    Request(Request, Cancellation),
    Notification(Notification),
    /// What was wrong with a message that could not be read.
    Malformed(String),
    ChangedOnDisk(Vec<PathBuf>),
    /// More has changed on the disk than could be listed.
    Rescan,
    /// Why changes on the disk will go unnoticed.
    WatchFailed(String),
    /// The editor has closed the input.
    Closed,
}

/// The work that may still be cancelled. Clones share it.
#[derive(Clone, Default)]
pub(crate) struct Work(Arc<Mutex<Pending>>);

#[derive(Default)]
struct Pending {
    /// With whether an edit makes the answer useless.
    requests: FxHashMap<RequestId, (Cancellation, bool)>,
    background: Cancellation,
}

impl Work {
    /// The flag of work that any message interrupts.
    pub(crate) fn start_in_background(&self) -> Cancellation {
        let cancellation = Cancellation::default();
        self.pending().background = cancellation.clone();
        cancellation
    }

    /// Forgets a request. Returns false if it was the editor that cancelled it.
    pub(crate) fn finish(&self, id: &RequestId) -> bool {
        self.pending().requests.remove(id).is_some()
    }

    fn pending(&self) -> MutexGuard<'_, Pending> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn event_of(&self, message: Message) -> Option<Event> {
        let mut pending = self.pending();
        match message {
            Message::Request(request) => {
                // An editor goes on using a list of completions while its user types, and an
                // accepted one is itself an edit.
                let survives_edits = request.method.to_ascii_lowercase().contains("completion")
                    || request.method == "workspace/executeCommand";
                let cancellation = Cancellation::default();
                let entry = (cancellation.clone(), !survives_edits);
                pending.requests.insert(request.id.clone(), entry);
                Some(Event::Request(request, cancellation))
            }
            Message::Notification(notification) if notification.method == "$/cancelRequest" => {
                let id = serde_json::from_value(notification.params["id"].clone()).ok()?;
                pending.requests.remove(&id)?.0.cancel();
                None
            }
            Message::Notification(notification) => {
                if notification.method == "textDocument/didChange" {
                    for (cancellation, _) in pending.requests.values().filter(|it| it.1) {
                        cancellation.cancel();
                    }
                }
                Some(Event::Notification(notification))
            }
            // The server asks nothing whose answer it needs.
            Message::Response(_) => None,
        }
    }
}

/// Turns the input into events until it ends.
pub(crate) fn read(input: impl Read, work: &Work, events: &Sender<Event>) {
    let mut input = BufReader::new(input);
    while let Ok(Some(body)) = read_body(&mut input) {
        let parsed = body.and_then(|it| serde_json::from_slice(&it).map_err(describe));
        let event = match parsed {
            Ok(message) => work.event_of(message),
            Err(reason) => Some(Event::Malformed(reason)),
        };
        if let Some(event) = event {
            if events.send(event).is_err() {
                return;
            }
            work.pending().background.cancel();
        }
    }
    let _ = events.send(Event::Closed);
    work.pending().background.cancel();
}

fn describe(error: serde_json::Error) -> String {
    match error.is_data() {
        true => "it is not a request, a notification or a response".into(),
        false => format!("it is not JSON: {error}"),
    }
}

/// The next message, or what is wrong with its header. None at the end of the input.
///
/// The protocol library gives up at a wrong header, and allocates whatever length one claims. This
/// skips to the next `Content-Length`, even where the rest of a broken message runs into it.
fn read_body(input: &mut impl BufRead) -> io::Result<Option<Result<Vec<u8>, String>>> {
    let (mut length, mut line) = (None, Vec::new());
    loop {
        line.clear();
        if input.by_ref().take(LONGEST_MESSAGE).read_until(b'\n', &mut line)? == 0 {
            return Ok(None);
        }
        let header = String::from_utf8_lossy(&line).to_ascii_lowercase();
        if let Some((_, value)) = header.rsplit_once("content-length:") {
            length = value.trim().parse::<u64>().ok();
        } else if header.trim().is_empty() {
            break;
        }
    }
    let Some(length) = length.filter(|&it| it <= LONGEST_MESSAGE) else {
        let limit = LONGEST_MESSAGE >> 20;
        return Ok(Some(Err(format!("it has no Content-Length of at most {limit} MiB"))));
    };
    let mut body = Vec::new();
    input.take(length).read_to_end(&mut body)?;
    Ok(Some(Ok(body)))
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc;

    use proptest::{prelude::*, test_runner::RngSeed};

    use super::*;

    fn frame(body: &str) -> String {
        format!("Content-Length: {}\r\n\r\n{body}", body.len())
    }

    fn events_of(input: &str) -> Vec<Event> {
        let (sender, events) = mpsc::channel();
        read(input.as_bytes(), &Work::default(), &sender);
        events.try_iter().collect()
    }

    #[test]
    fn an_edit_cancels_what_it_makes_stale() {
        let input = [
            r#"{"id": 1, "method": "textDocument/references"}"#,
            r#"{"id": 2, "method": "textDocument/completion"}"#,
            r#"{"id": 3, "method": "textDocument/completion"}"#,
            r#"{"method": "$/cancelRequest", "params": {"id": 3}}"#,
            r#"{"method": "textDocument/didChange"}"#,
            r#"{"id": 4, "method": "textDocument/references"}"#,
        ];
        let events = events_of(&input.map(frame).concat());
        let cancelled = events.iter().filter_map(|event| match event {
            Event::Request(_, cancellation) => Some(cancellation.is_cancelled()),
            _ => None,
        });
        assert_eq!(cancelled.collect::<Vec<_>>(), [true, false, true, false]);
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn a_message_is_read_whatever_rubbish_comes_before_it(
            rubbish in "(Content-Length: (x|-1|99999999999999)\r\n|[{}é:a\"]|\r\n|\n){0,12}",
            body in "[{}\\[1a\"]{0,6}",
        ) {
            let input = rubbish + &frame(&body) + &frame(r#"{"id": 1, "method": "shutdown"}"#);
            let events = events_of(&input);
            let is_read = matches!(
                events[..],
                [.., Event::Malformed(_), Event::Request(..), Event::Closed]
            );
            prop_assert!(is_read);
        }
    }
}
