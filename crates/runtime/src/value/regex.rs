//! Regular expressions. regress gives them JavaScript's syntax and meaning.

mod meter;
mod pattern;

use std::rc::Rc;

use ngcast_diagnostics::SmolStr;

use self::meter::{Meter, TooLong};
use crate::{
    Error, Fault, Result,
    limits::{MAX_REGEX_LENGTH, MAX_REGEX_STEPS, MAX_REGEX_STEPS_PER_UNIT},
};

/// The value of a regular expression in a template.
#[derive(Debug, Clone)]
pub struct Regex(Rc<Compiled>);

#[derive(Debug)]
struct Compiled {
    program: regress::Regex,
    meter: Option<Meter>,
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
        let program = compile(body, flags).map_err(|error| {
            Error::unsupported(format_args!("this regular expression ({error})"))
        })?;
        let meter = Meter::of(body, flags);
        let mut flags: Vec<_> = flags.chars().collect();
        flags.sort_unstable();
        Ok(Self(Rc::new(Compiled {
            program,
            meter,
            body: body.into(),
            flags: flags.into_iter().collect(),
        })))
    }

    pub(super) fn is_global(&self) -> bool {
        self.0.flags.contains('g')
    }

    /// The first match, or all. A search that would take too long is refused before it starts.
    pub(super) fn matches<'a>(
        &'a self,
        units: &'a [u16],
        finds_all: bool,
    ) -> Result<impl Iterator<Item = regress::Match> + 'a> {
        let Compiled { program, meter, flags, .. } = &*self.0;
        let steps = MAX_REGEX_STEPS + MAX_REGEX_STEPS_PER_UNIT * units.len();
        if let Some(meter) = meter {
            meter.check(units, finds_all, steps).map_err(|TooLong| Fault::SearchTooLong(steps))?;
        }
        Ok(find(program, flags, units, 0).take(if finds_all { usize::MAX } else { 1 }))
    }

    pub(super) fn write_text(&self, out: &mut String) {
        out.extend(["/", &self.0.body, "/", &self.0.flags]);
    }

    pub(super) fn address(&self) -> usize {
        Rc::as_ptr(&self.0).addr()
    }
}

fn compile(body: &str, flags: &str) -> std::result::Result<regress::Regex, regress::Error> {
    let letters: Vec<u32> = if reads_pairs(flags) {
        body.chars().map(u32::from).collect()
    } else {
        body.encode_utf16().map(u32::from).collect()
    };
    regress::Regex::from_unicode(letters.into_iter(), flags)
}

fn find<'a>(
    program: &'a regress::Regex,
    flags: &str,
    units: &'a [u16],
    from: usize,
) -> Box<dyn Iterator<Item = regress::Match> + 'a> {
    if reads_pairs(flags) {
        Box::new(program.find_from_utf16(units, from))
    } else {
        Box::new(program.find_from_ucs2(units, from))
    }
}

fn reads_pairs(flags: &str) -> bool {
    flags.contains(['u', 'v'])
}
