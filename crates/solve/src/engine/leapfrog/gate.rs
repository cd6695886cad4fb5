//! The guard of a ray that crosses the rows of a two-pile game, as one row after another sees it.

use std::ops::Range;

use coldmap_rules::shape::{Guard, Linear};

use crate::engine::{lines::next_in_turn, region::stretch};

/// The remainders of a guard are tabulated for at most so many rows.
const LONGEST: i64 = 4096;

/// For rows that are searched by the residues of `M`, which the guard's remainders must respect.
pub(super) struct Gate<const M: usize> {
    linear: Vec<Linear>,
    /// Where in this row the inequalities hold.
    inside: Range<usize>,
    /// For each row of a period and each residue, whether the rest of the guard holds.
    residues: Vec<[bool; M]>,
    current: usize,
}

/// After how many rows the remainders of `guard` repeat, if a [`Gate`] can follow it.
pub(super) fn period(guard: &Guard) -> Option<i64> {
    let period = guard.other.period(0)?;
    (period <= LONGEST && guard.target.is_empty()).then_some(period)
}

impl<const M: usize> Gate<M> {
    /// The gate before row `first`.
    pub fn new(guard: &Guard, first: i64) -> Self {
        let period = period(guard).expect("the walk was planned for this guard");
        let row = |x: i64| std::array::from_fn(|y| guard.other.eval(&[x, y as i64]) == Ok(true));
        Self {
            linear: guard.linear.clone(),
            inside: 0..usize::MAX,
            residues: (0..period).map(row).collect(),
            current: (first - 1).rem_euclid(period) as usize,
        }
    }

    /// Goes on to the next row, which is `x`.
    #[inline(always)]
    pub fn enter_row(&mut self, x: u64, width: i64) {
        self.current = next_in_turn(self.current, self.residues.len());
        if !self.linear.is_empty() {
            let Range { start, end } = stretch(&self.linear, &[x as i64, 0], width);
            self.inside = start.min(width) as usize..end.max(start).min(width) as usize;
        }
    }

    /// Whether the guard holds at `y`, and a later cell before which that stays so in its residue.
    #[inline(always)]
    pub fn at(&self, y: usize) -> (bool, usize) {
        let Range { start, end } = self.inside;
        match self.residues[self.current][y % M] && y < end {
            false => (false, usize::MAX),
            true if y < start => (false, start),
            true => (true, end),
        }
    }
}
