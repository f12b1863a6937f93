//! Variables that hold a value which is tested and then used. Within a statement, one that is done
//! with is used again.

use ngcast_binding_syntax::ExprId;
use rustc_hash::FxHashMap;

use crate::{Code, draft::INDENT};

/// The temporaries of one function, numbered as they are made.
#[derive(Default)]
pub(crate) struct Temporaries {
    /// The variable of each, once its statement has ended.
    variables: Vec<u32>,
    /// How many belong to finished statements.
    allocated: usize,
    /// How many variables the finished statements need.
    declared: u32,
    /// The assignments and reads of the current statement, in the order in which they run.
    events: Vec<(u32, Event)>,
    /// Those of the current statement, by the link that needs them.
    owners: FxHashMap<ExprId, u32>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Event {
    Assign,
    Read,
    LastRead,
}

const UNASSIGNED: u32 = u32::MAX;

impl Temporaries {
    /// The temporary that `owner` has been given in this statement.
    pub(crate) fn of(&self, owner: ExprId) -> Option<u32> {
        self.owners.get(&owner).copied()
    }

    /// Adds a temporary. `owner` is the link of a chain that needs it, which may be written more
    /// than once.
    pub(crate) fn add(&mut self, owner: Option<ExprId>) -> u32 {
        let temporary = self.variables.len() as u32;
        self.variables.push(UNASSIGNED);
        self.owners.extend(owner.map(|owner| (owner, temporary)));
        temporary
    }

    /// Records that the value of an assignment has been written.
    pub(crate) fn assigned(&mut self, temporary: u32) {
        self.events.push((temporary, Event::Assign));
    }

    pub(crate) fn read(&mut self, temporary: u32) {
        self.events.push((temporary, Event::Read));
    }

    /// Gives the temporaries of the statement their variables.
    #[inline]
    pub(crate) fn end_statement(&mut self) {
        if !self.events.is_empty() {
            self.allocate();
        }
    }

    fn allocate(&mut self) {
        let first = std::mem::replace(&mut self.allocated, self.variables.len());
        let mut is_read_later = vec![false; self.allocated - first];
        for (temporary, event) in
            self.events.iter_mut().rev().filter(|(_, event)| *event == Event::Read)
        {
            if !std::mem::replace(&mut is_read_later[*temporary as usize - first], true) {
                *event = Event::LastRead;
            }
        }
        let mut next = self.declared;
        for (temporary, event) in self.events.drain(..) {
            let variable = &mut self.variables[temporary as usize];
            if event == Event::LastRead {
                next -= 1;
            } else if *variable == UNASSIGNED {
                *variable = next;
                next += 1;
                self.declared = self.declared.max(next);
            }
        }
        self.owners = FxHashMap::default();
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.declared == 0
    }

    pub(crate) fn declare(&self, code: &mut Code) {
        for variable in 0..self.declared {
            code.push(INDENT).push("let tmp_").integer(variable).push(";\n");
        }
    }

    pub(crate) fn write_name(&self, temporary: u32, code: &mut Code) {
        code.push("tmp_").integer(self.variables[temporary as usize]);
    }
}
