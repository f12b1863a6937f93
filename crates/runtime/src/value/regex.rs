//! Regular expressions. regress gives them JavaScript's syntax and meaning.

use std::rc::Rc;

use ngcast_diagnostics::SmolStr;

use crate::{Error, Result, limits::MAX_REGEX_LENGTH};

/// The value of a regular expression in a template.
#[derive(Debug, Clone)]
pub struct Regex(Rc<Compiled>);

#[derive(Debug)]
struct Compiled {
    program: regress::Regex,
    body: SmolStr,
    flags: SmolStr,
}

impl Regex {
    pub(crate) fn new(body: &str, flags: &str) -> Result<Self> {
        if flags.contains('y') {
            return Err(Error::unsupported("the flag `y` of a regular expression"));
        }
        if body.len() > MAX_REGEX_LENGTH {
            return Err(Error::unsupported(format_args!(
                "a regular expression of over {MAX_REGEX_LENGTH} bytes"
            )));
        }
        let letters: Vec<u32> = if reads_pairs(flags) {
            body.chars().map(u32::from).collect()
        } else {
            body.encode_utf16().map(u32::from).collect()
        };
        let program =
            regress::Regex::from_unicode(letters.into_iter(), flags).map_err(|error| {
                Error::unsupported(format_args!("this regular expression ({error})"))
            })?;
        let mut flags: Vec<_> = flags.chars().collect();
        flags.sort_unstable();
        Ok(Self(Rc::new(Compiled {
            program,
            body: body.into(),
            flags: flags.into_iter().collect(),
        })))
    }

    pub(super) fn is_global(&self) -> bool {
        self.0.flags.contains('g')
    }

    pub(super) fn matches<'a>(
        &'a self,
        units: &'a [u16],
    ) -> Box<dyn Iterator<Item = regress::Match> + 'a> {
        if reads_pairs(&self.0.flags) {
            Box::new(self.0.program.find_from_utf16(units, 0))
        } else {
            Box::new(self.0.program.find_from_ucs2(units, 0))
        }
    }

    pub(super) fn write_text(&self, out: &mut String) {
        out.extend(["/", &self.0.body, "/", &self.0.flags]);
    }

    pub(super) fn address(&self) -> usize {
        Rc::as_ptr(&self.0).addr()
    }
}

fn reads_pairs(flags: &str) -> bool {
    flags.contains(['u', 'v'])
}
