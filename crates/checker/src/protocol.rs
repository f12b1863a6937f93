//! The messages of `tsc --api --async`: JSON-RPC, each behind a `Content-Length` header.

use std::{
    io::{self, BufRead, Read, Write},
    ops::Range,
    path::PathBuf,
};

use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

#[derive(Serialize)]
pub(crate) struct Request<'a> {
    pub(crate) jsonrpc: &'static str,
    pub(crate) id: u64,
    pub(crate) method: &'static str,
    pub(crate) params: &'a RawValue,
}

#[derive(Deserialize)]
pub(crate) struct Response {
    pub(crate) id: Option<u64>,
    pub(crate) result: Option<Box<RawValue>>,
    pub(crate) error: Option<Failure>,
}

#[derive(Deserialize)]
pub(crate) struct Failure {
    pub(crate) message: String,
}

/// The state of the files, with the projects that it opened or changed.
#[derive(Deserialize)]
pub(crate) struct Snapshot {
    pub(crate) snapshot: u64,
    pub(crate) projects: Vec<ProjectHandle>,
}

#[derive(Deserialize)]
pub(crate) struct ProjectHandle {
    pub(crate) handle: u64,
}

/// A diagnostic as TypeScript gives it. Its offsets count UTF-16 units.
#[derive(Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Finding {
    pub(crate) file_name: Option<PathBuf>,
    pos: i64,
    end: i64,
    pub(crate) code: u32,
    text: String,
    #[serde(default)]
    message_chain: Vec<Finding>,
}

impl Finding {
    /// A finding that belongs to no file has negative offsets.
    pub(crate) fn units(&self) -> Range<usize> {
        let unit = |at: i64| usize::try_from(at).unwrap_or(0);
        unit(self.pos)..unit(self.end.max(self.pos))
    }

    /// The text with its reasons below it, as `tsc` prints them.
    pub(crate) fn message(&self) -> String {
        let reasons = self
            .message_chain
            .iter()
            .map(|reason| format!("\n{}", reason.message()).replace('\n', "\n  "));
        std::iter::once(self.text.clone()).chain(reasons).collect()
    }
}

pub(crate) fn write_message(stream: &mut impl Write, body: &[u8]) -> io::Result<()> {
    stream.write_all(format!("Content-Length: {}\r\n\r\n", body.len()).as_bytes())?;
    stream.write_all(body)?;
    stream.flush()
}

pub(crate) fn read_message(stream: &mut impl BufRead) -> io::Result<Vec<u8>> {
    let mut length = None;
    for line in stream.lines() {
        match line?.split_once(':') {
            Some(("Content-Length", value)) => length = value.trim().parse().ok(),
            Some(_) => {}
            None => break,
        }
    }
    let length = length.ok_or(io::ErrorKind::UnexpectedEof)?;
    let mut body = Vec::new();
    let is_whole = stream.take(length).read_to_end(&mut body)? as u64 == length;
    if is_whole { Ok(body) } else { Err(io::ErrorKind::UnexpectedEof.into()) }
}

#[cfg(test)]
mod tests {
    use proptest::{prelude::*, test_runner::RngSeed};

    use super::*;

    #[test]
    fn reasons_are_indented_by_depth() {
        let finding = |text, chain| {
            format!(r#"{{"pos":0,"end":0,"code":1,"text":"{text}","messageChain":[{chain}]}}"#)
        };
        let nested = finding("a", finding("b", finding("c", String::new())));
        assert_eq!(serde_json::from_str::<Finding>(&nested).unwrap().message(), "a\n  b\n    c");
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn messages_are_read_whole_or_not_at_all(bodies in prop::collection::vec("[é:\r\n{}]{1,9}", 1..4)) {
            let mut bytes = Vec::new();
            bodies.iter().for_each(|body| write_message(&mut bytes, body.as_bytes()).unwrap());
            let mut stream = &bytes[..bytes.len() - 1];
            for body in &bodies[..bodies.len() - 1] {
                prop_assert_eq!(read_message(&mut stream).unwrap(), body.as_bytes());
            }
            prop_assert!(read_message(&mut stream).is_err());
        }
    }
}
