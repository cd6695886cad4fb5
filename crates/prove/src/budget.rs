//! What an attempt may spend, and why one ends without an answer.

use std::cell::Cell;

use coldmap_core::{Interrupt, Interrupted};

/// The states of an automaton are numbered in this many bits.
pub(crate) const STATE_BITS: u32 = 26;

/// Each state that the budget allows may bring this many 32-bit words of tables with it.
const WORDS_PER_STATE: usize = 32;

/// Limits on one attempt. They decide whether there is an answer, never which, and the same way
/// on every machine.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Budget {
    /// The most states of any one automaton on the way.
    pub states: usize,
    /// The most work in all. A step is about one transition, and some nanoseconds.
    pub steps: u64,
}

impl Budget {
    /// About how much memory each allowed state can come to cost.
    const BYTES_PER_STATE: u64 = 8 * WORDS_PER_STATE as u64;

    /// For an attempt that nobody asked for: about a second.
    pub const QUICK: Self = Self {
        states: 1_000_000,
        steps: 200_000_000,
    };

    /// For an answer that can be had in no other way: about ten seconds.
    pub const PATIENT: Self = Self {
        steps: 2_500_000_000,
        ..Self::QUICK
    };

    /// This budget, with no more states than about fit in so many `bytes`.
    pub fn within(self, bytes: u64) -> Self {
        let room = usize::try_from(bytes / Self::BYTES_PER_STATE).unwrap_or(usize::MAX);
        Self {
            states: self.states.min(room),
            ..self
        }
    }
}

impl Default for Budget {
    fn default() -> Self {
        Self {
            states: 4_000_000,
            steps: u64::MAX,
        }
    }
}

/// Why a question was left open.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Unproved {
    /// An automaton grew past the budget.
    #[error("an automaton outgrew the budget of {0} states")]
    States(usize),
    /// The steps are used up.
    #[error("the budget of {0} steps ran out")]
    Steps(u64),
    /// The work was asked to stop.
    #[error(transparent)]
    Interrupted(#[from] Interrupted),
    /// The method does not reach this far, for the reason given.
    #[error("{0}")]
    Beyond(String),
}

impl Unproved {
    pub(crate) fn beyond(reason: impl Into<String>) -> Self {
        Self::Beyond(reason.into())
    }

    /// Whether nothing is left for another try.
    pub(crate) fn is_final(&self) -> bool {
        matches!(self, Self::Steps(_) | Self::Interrupted(_))
    }
}

/// Counts work against a [`Budget`].
#[derive(Debug)]
pub(crate) struct Meter {
    pub budget: Budget,
    pub interrupt: Interrupt,
    steps: Cell<u64>,
    peak: Cell<usize>,
    /// Whether an automaton has been too large.
    pub outgrown: Cell<bool>,
}

impl Meter {
    pub fn new(mut budget: Budget, interrupt: &Interrupt) -> Self {
        budget.states = budget.states.min((1 << STATE_BITS) - 1);
        Self {
            budget,
            interrupt: interrupt.clone(),
            steps: Cell::new(0),
            peak: Cell::new(0),
            outgrown: Cell::new(false),
        }
    }

    #[inline]
    pub fn spend(&self, steps: usize) -> Result<(), Unproved> {
        self.spend_long(steps as u64)
    }

    /// The same for a number that may pass 2^32.
    #[inline]
    pub fn spend_long(&self, steps: u64) -> Result<(), Unproved> {
        let after = self.steps.get().saturating_add(steps);
        self.steps.set(after);
        if after > self.budget.steps {
            return Err(Unproved::Steps(self.budget.steps));
        }
        self.look()
    }

    /// Fails if the work was asked to stop.
    #[inline]
    pub fn look(&self) -> Result<(), Unproved> {
        Ok(self.interrupt.check()?)
    }

    /// Fails if an automaton of this many `states`, held in this many `words`, is too large.
    #[inline]
    pub fn hold(&self, states: usize, words: usize) -> Result<(), Unproved> {
        if states.max(words / WORDS_PER_STATE) > self.budget.states {
            self.outgrown.set(true);
            return Err(Unproved::States(self.budget.states));
        }
        self.peak.set(self.peak.get().max(states));
        Ok(())
    }

    pub fn steps_left(&self) -> u64 {
        self.budget.steps.saturating_sub(self.steps.get())
    }

    /// The states of the largest automaton so far.
    pub fn peak(&self) -> usize {
        self.peak.get()
    }
}
