//! The language server: the protocol around [`ngcast_ide`], which has the answers.
//!
//! One thread reads messages and cancels what they make stale, one watches the disk, and the
//! caller's thread does the work in order. Diagnostics are made while no message waits.
//!
//! ```
//! let frame = |body: &str| format!("Content-Length: {}\r\n\r\n{body}", body.len());
//! let input = frame(r#"{"id": 1, "method": "initialize", "params": {"capabilities": {}}}"#)
//!     + &frame(r#"{"id": 2, "method": "shutdown"}"#)
//!     + &frame(r#"{"method": "exit"}"#);
//! let mut output = Vec::new();
//! let ending = ngcast_lsp::serve(std::io::Cursor::new(input), &mut output)?;
//! assert_eq!(ending, ngcast_lsp::Ending::Orderly);
//! assert!(String::from_utf8_lossy(&output).contains("renameProvider"));
//! # Ok::<(), std::io::Error>(())
//! ```

mod capabilities;
mod convert;
mod documents;
mod inbox;
mod markdown;
mod requests;
mod server;
mod watcher;

pub use server::{Ending, serve};
