//! Expands `:host-context(.a)` into one selector for each place where `.a` may be: on the host, or
//! above it.

use memchr::{memchr, memchr_iter};
use ngcast_capabilities::Capabilities;

use crate::{
    StyleError,
    host::{alternatives, argument},
    marks::{HOST, HOST_CONTEXT, LATER_HOST},
    text::{closing_paren, run_until, split_list},
};

pub(crate) fn expand(
    sheet: &[u8],
    room: usize,
    capabilities: Capabilities,
) -> Result<Vec<u8>, StyleError> {
    let mut expander = Expander { out: Vec::with_capacity(sheet.len() * 2), room, capabilities };
    for (index, piece) in split_list(sheet).enumerate() {
        if index > 0 {
            expander.out.push(b',');
        }
        expander.piece(piece)?;
    }
    Ok(expander.out)
}

struct Expander {
    out: Vec<u8>,
    room: usize,
    capabilities: Capabilities,
}

impl Expander {
    /// Text between two top-level commas. It may span rules.
    fn piece(&mut self, piece: &[u8]) -> Result<(), StyleError> {
        let mut copied = 0;
        for at in memchr_iter(HOST_CONTEXT, piece) {
            let argument = argument(&piece[at + 1..], self.capabilities);
            if at < copied || (argument.is_none() && self.capabilities.strict_host_selectors()) {
                continue;
            }
            let end =
                run_until(piece, at + 1 + argument.map_or(0, <[u8]>::len), |byte| byte == b'{');
            let wrapper = wrapper(&piece[copied..at]);
            self.out.extend_from_slice(&piece[copied..at - wrapper.len()]);
            self.selector(wrapper, &piece[at..end])?;
            copied = end;
        }
        self.out.extend_from_slice(&piece[copied..]);
        Ok(())
    }

    /// `selector` starts with the mark. Each way to pick one member of every argument is expanded
    /// in turn.
    fn selector(&mut self, wrapper: &[u8], selector: &[u8]) -> Result<(), StyleError> {
        let (arguments, rest) = self.arguments(selector);
        if arguments.is_empty() {
            self.out.push(HOST);
            self.out.extend_from_slice(rest);
            return Ok(());
        }
        let picks =
            arguments.iter().try_fold(1usize, |picks, members| picks.checked_mul(members.len()));
        for pick in 0..picks.ok_or(StyleError::TooLarge)? {
            let mut digits = pick;
            let contexts = arguments.iter().map(|members| {
                let member = members[digits % members.len()];
                digits /= members.len();
                member
            });
            for (index, context) in
                arrangements(&contexts.collect::<Vec<_>>(), self.room)?.iter().enumerate()
            {
                let separator: &[u8] = if index > 0 {
                    b","
                } else if pick > 0 {
                    b", "
                } else {
                    b""
                };
                if rest.contains(&HOST) || rest.contains(&LATER_HOST) {
                    self.push(&[separator, wrapper, context, rest])?;
                } else {
                    self.push(&[separator, wrapper, context, &[HOST], rest])?;
                    self.push(&[b", ", wrapper, context, &[b' ', HOST], rest])?;
                }
            }
        }
        Ok(())
    }

    /// The members of each `:host-context` argument, and what follows the last. Angular drops what
    /// is between them.
    fn arguments<'a>(&self, mut rest: &'a [u8]) -> (Vec<Vec<&'a [u8]>>, &'a [u8]) {
        let mut arguments = Vec::new();
        while let Some(at) = memchr(HOST_CONTEXT, rest) {
            rest = &rest[at + 1..];
            let argument = if self.capabilities.nested_host_arguments() && rest.starts_with(b"(") {
                Some(&rest[1..closing_paren(rest, usize::MAX).unwrap_or(rest.len())])
            } else {
                argument(rest, self.capabilities)
            };
            let Some(argument) = argument else { continue };
            rest = rest.get(argument.len() + 2..).unwrap_or_default();
            let mut members = alternatives(argument, self.capabilities);
            members.retain(|member| !member.is_empty());
            arguments.extend((!members.is_empty()).then_some(members));
        }
        (arguments, rest)
    }

    fn push(&mut self, texts: &[&[u8]]) -> Result<(), StyleError> {
        for text in texts {
            self.room = self.room.checked_sub(text.len()).ok_or(StyleError::TooLarge)?;
            self.out.extend_from_slice(text);
        }
        Ok(())
    }
}

/// The `:is(` or `:where(` with which `before` ends; it is repeated in each expansion.
fn wrapper(before: &[u8]) -> &[u8] {
    let ending = |name: &[u8]| {
        before
            .get(before.len().checked_sub(name.len())?..)
            .filter(|end| end.eq_ignore_ascii_case(name))
    };
    ending(b":is(").or_else(|| ending(b":where(")).unwrap_or_default()
}

/// Each context may be on the same element as those that follow it, above them or below them.
fn arrangements(contexts: &[&[u8]], room: usize) -> Result<Vec<Vec<u8>>, StyleError> {
    let Some((last, earlier)) = contexts.split_last() else { return Ok(Vec::new()) };
    let mut arranged = vec![last.to_vec()];
    for &context in earlier.iter().rev() {
        if arranged.len() * 3 * (arranged[0].len() + context.len()) > room {
            return Err(StyleError::TooLarge);
        }
        let together = arranged.iter().map(|others| [context, others].concat());
        let above = arranged.iter().map(|others| [context, b" ", others].concat());
        let below = arranged.iter().map(|others| [others, &b" "[..], context].concat());
        arranged = together.chain(above).chain(below).collect();
    }
    Ok(arranged)
}
