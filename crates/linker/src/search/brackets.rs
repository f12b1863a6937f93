//! The stack of open brackets.
//!
//! Whether the next bracket opens or closes cannot be predicted, so one step does both without a
//! branch.

use ngcast_diagnostics::limits::MAX_DEPTH;

use super::scan::Stop;

/// Stands for the `}` that ends a `${`, so that no plain step matches it.
const SUBSTITUTION: u8 = b'$';

pub(super) struct Brackets {
    /// Those that are open are at `1..=depth`. The one above them is the last that was closed.
    stack: Box<[Open; MAX_DEPTH + 2]>,
    depth: usize,
}

#[derive(Clone, Copy, Default)]
struct Open {
    at: usize,
    closer: u8,
}

#[derive(PartialEq, Eq)]
pub(super) enum Step {
    Plain,
    LeftSubstitution,
}

#[inline]
pub(super) fn is_bracket(byte: u8) -> bool {
    const IS_BRACKET: [bool; 256] = {
        let (mut table, mut byte) = ([false; 256], 0);
        while byte < table.len() {
            table[byte] = matches!(byte as u8, b'(' | b')' | b'[' | b']' | b'{' | b'}');
            byte += 1;
        }
        table
    };
    IS_BRACKET[usize::from(byte)]
}

/// 0 for a byte that opens nothing.
const CLOSER_OF: [u8; 256] = {
    let mut table = [0; 256];
    (table[b'(' as usize], table[b'[' as usize], table[b'{' as usize]) = (b')', b']', b'}');
    table
};

impl Default for Brackets {
    fn default() -> Self {
        Self { stack: Box::new([Open::default(); MAX_DEPTH + 2]), depth: 0 }
    }
}

impl Brackets {
    pub(super) fn depth(&self) -> usize {
        self.depth
    }

    /// Just after a closing bracket: where it was opened.
    pub(super) fn last_closed(&self) -> usize {
        self.stack[self.depth + 1].at
    }

    #[inline(always)]
    pub(super) fn step(&mut self, at: usize, bracket: u8) -> Result<Step, Stop> {
        let (closer, awaited) = (CLOSER_OF[usize::from(bracket)], self.stack[self.depth].closer);
        if std::hint::select_unpredictable(closer == 0, awaited, bracket) != bracket {
            return self.leave_substitution(awaited, bracket);
        }
        self.stack[self.depth + 1] = Open { at, closer };
        self.depth = self.depth + 2 * usize::from(closer != 0) - 1;
        if self.depth > MAX_DEPTH { Err(Stop::TooDeep(at)) } else { Ok(Step::Plain) }
    }

    pub(super) fn enter_substitution(&mut self, at: usize) -> Result<(), Stop> {
        self.step(at, b'{')?;
        self.stack[self.depth].closer = SUBSTITUTION;
        Ok(())
    }

    fn leave_substitution(&mut self, awaited: u8, bracket: u8) -> Result<Step, Stop> {
        if (awaited, bracket) != (SUBSTITUTION, b'}') {
            return Err(Stop::Uncertain);
        }
        self.depth -= 1;
        Ok(Step::LeftSubstitution)
    }
}
