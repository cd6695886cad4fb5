//! The transducer with its states and inputs numbered, and each of its steps worked out once.

use std::rc::Rc;

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::{
    moves::Moves,
    opening::Opening,
    row::{Input, MOST_COLD, State, WIDEST},
};
use crate::work::Work;

/// Numbers for things, in the order in which they are first seen.
pub(super) type Numbered<T> = IndexSet<T, FxBuildHasher>;

/// The number of the opening's state.
pub(super) const FIRST_STATE: u32 = 0;

/// Why the work ended early.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(super) enum Stop {
    #[error("the budget ran out")]
    Budget,
    #[error("a row has more than {MOST_COLD} cold positions, or is wider than {WIDEST}")]
    Wide,
}

/// A [`Row`](super::row::Row), in numbers.
pub(super) struct Step {
    pub offsets: Vec<i16>,
    pub output: Vec<u32>,
    pub after: u32,
}

pub(super) struct Machine<'a> {
    moves: &'a Moves<'a>,
    pub work: &'a Work<'a>,
    states: Numbered<State>,
    inputs: Numbered<Input>,
    steps: FxHashMap<[u32; 2], Rc<Step>>,
    /// The opening's inputs.
    pub seed: Vec<u32>,
}

impl<'a> Machine<'a> {
    pub fn new(moves: &'a Moves, opening: &Opening, work: &'a Work) -> Self {
        let mut inputs = Numbered::default();
        let number = |input: &Input| inputs.insert_full(input.clone()).0 as u32;
        Self {
            moves,
            work,
            seed: opening.inputs.iter().map(number).collect(),
            inputs,
            states: Numbered::from_iter([opening.state.clone()]),
            steps: FxHashMap::default(),
        }
    }

    /// How many states have been met.
    pub fn states(&self) -> usize {
        self.states.len()
    }

    #[inline]
    pub fn spend(&self, nanoseconds: usize) -> Result<(), Stop> {
        self.work.spend(nanoseconds as u64).ok_or(Stop::Budget)
    }

    pub fn step(&mut self, state: u32, input: u32) -> Result<Rc<Step>, Stop> {
        if let Some(step) = self.steps.get(&[state, input]) {
            return Ok(Rc::clone(step));
        }
        let before = &self.states[state as usize];
        let row = (self.moves.row(before, &self.inputs[input as usize])).ok_or(Stop::Wide)?;
        let shadows = before.shadows.len() + row.offsets.len() * self.moves.shadows.len();
        let width = row.offsets.last().map_or(0, |&y| y as usize) + row.output.len();
        self.spend(500 + 50 * shadows + 20 * width)?;
        let number = |input: Input| self.inputs.insert_full(input).0 as u32;
        let step = Rc::new(Step {
            offsets: row.offsets,
            output: row.output.into_iter().map(number).collect(),
            after: self.states.insert_full(row.after).0 as u32,
        });
        self.steps.insert([state, input], Rc::clone(&step));
        Ok(step)
    }
}
