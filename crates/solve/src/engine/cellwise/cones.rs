//! The values over a cone, from those over the cones of a few neighbours.
//!
//! Call g a *generator* if adding it to an amount of the cone always gives another. The options of p
//! then include those of p − g. All that remains is the *base*: the amounts that are no generator
//! plus another amount. Both are found by looking at the amounts that fit on the board, so any few
//! small generators will do that leave a small base.

use std::ops::Range;

use coldmap_rules::{
    Position,
    shape::{Cone, Guard},
};
use smallvec::SmallVec;

use crate::{
    Board, Grid, Interruptible, Monitor,
    board::stepped,
    engine::{
        bits::{paint, window},
        lines::next_in_turn,
        values::ValueSet,
    },
    enumerate::GiveUp,
};

/// With more generators and base amounts than this, listing the cone is no slower.
const MOST: usize = 200;

/// The amounts of a cone that fit on a grid, as one bit for each cell.
struct Amounts<'a> {
    grid: &'a Grid,
    bits: Vec<u64>,
    monitor: &'a Monitor,
}

impl<'a> Amounts<'a> {
    fn new(cone: &Cone, grid: &'a Grid, monitor: &'a Monitor) -> Result<Self, GiveUp> {
        let mut bits = vec![0; grid.len() / 64 + 2];
        cone.amounts.clone().runs(&grid.max, &mut |run| {
            let (first, step) = (grid.offset(run.first), grid.offset(run.step));
            for piece in monitor.long_pieces(0..run.count as u64) {
                let piece = piece?;
                match step {
                    1 => paint(
                        &mut bits,
                        first as u64 + piece.start..first as u64 + piece.end,
                        true,
                    ),
                    _ => piece
                        .map(|k| (first + k as i64 * step) as usize)
                        .for_each(|at| bits[at / 64] |= 1 << (at % 64)),
                }
            }
            Ok::<(), GiveUp>(())
        })?;
        // To take nothing is no move.
        bits[0] &= !1;
        Ok(Self {
            grid,
            bits,
            monitor,
        })
    }

    /// Visits the amounts plus `shift` that are on the grid, up to 64 at a time: the number of a
    /// cell, and bits from there on. False if `visit` says so, or the interrupt is set.
    fn shifted(&self, shift: &[i64], mut visit: impl FnMut(usize, u64) -> bool) -> bool {
        let (grid, last) = (self.grid, shift.len() - 1);
        let (room, offset) = (stepped(&grid.max, shift, -1), grid.offset(shift) as usize);
        Board::up_to(&room).rows().all(|row| {
            let (start, length) = (grid.offset(&row) as usize, room[last] as usize + 1);
            (0..length).step_by(64).all(|from| {
                let bits = window(&self.bits, start + from)
                    & u64::MAX >> (from + 64).saturating_sub(length);
                self.monitor.check().is_ok() && (bits == 0 || visit(start + from + offset, bits))
            })
        })
    }

    /// The small generators that are no sums of others.
    fn generators(&self) -> Vec<Position> {
        let max = &self.grid.max;
        let side = [64, 24, 6, 3, 2].get(max.len() - 1).copied().unwrap_or(1);
        let small = Grid::new(
            &max.iter()
                .map(|&max| side.min(max / 2))
                .collect::<Position>(),
        );
        let (mut found, mut is_one) = (
            Vec::<Position>::new(),
            vec![false; small.cells.min(1 << 12) as usize],
        );
        for index in 1..is_one.len() {
            let shift = small.position(index as u64);
            let mut rests = found.iter().map(|other| stepped(&shift, other, -1));
            let is_sum =
                rests.any(|rest| small.contains(&rest) && is_one[small.offset(&rest) as usize]);
            is_one[index] =
                is_sum || self.shifted(&shift, |at, bits| bits & !window(&self.bits, at) == 0);
            found.extend((is_one[index] && !is_sum).then_some(shift));
        }
        found
    }

    /// `None` if it is too large.
    fn base(&self, generators: &[Position]) -> Option<Vec<Position>> {
        let mut rest = self.bits.clone();
        for generator in generators {
            self.shifted(generator, |at, bits| {
                let both = u128::from(bits) << (at % 64);
                rest[at / 64] &= !(both as u64);
                rest[at / 64 + 1] &= !((both >> 64) as u64);
                true
            });
        }
        let words = rest.iter().enumerate().filter(|it| *it.1 != 0);
        let cells = words.flat_map(|(at, word)| {
            (0..64)
                .filter(move |bit| word >> bit & 1 == 1)
                .map(move |bit| 64 * at + bit)
        });
        let base: Vec<Position> = cells
            .take(MOST)
            .map(|cell| self.grid.position(cell as u64))
            .collect();
        (base.len() + generators.len() < MOST).then_some(base)
    }
}

/// Some amounts, the change in a cell's number that they make, and where in this row they can be taken.
struct Shift {
    amounts: Position,
    back: usize,
    inside: Range<i64>,
}

/// The values over one cone at each of the latest cells.
pub(super) struct ConeSets {
    pub guard: Guard,
    generators: Vec<Shift>,
    base: Vec<Shift>,
    /// A ring, with the present cell at `current`.
    sets: Vec<ValueSet>,
    current: usize,
}

impl ConeSets {
    /// `None` if the cone has no small base.
    pub fn new(cone: &Cone, grid: &Grid, monitor: &Monitor) -> Interruptible<Option<Self>> {
        let found = Amounts::new(cone, grid, monitor).ok().and_then(|amounts| {
            let generators = amounts.generators();
            Some([amounts.base(&generators)?, generators])
        });
        monitor.spend_long(grid.cells)?;
        let shift = |amounts: Position| Shift {
            back: grid.offset(&amounts) as usize,
            amounts,
            inside: 0..0,
        };
        let Some([base, generators]) =
            found.map(|both| both.map(|all| Vec::from_iter(all.into_iter().map(shift))))
        else {
            return Ok(None);
        };
        let farthest = generators.iter().map(|it| it.back).fold(0, usize::max);
        Ok(Some(Self {
            guard: cone.guard.clone(),
            sets: monitor.filled(ValueSet::default(), farthest + 1)?,
            current: 0,
            generators,
            base,
        }))
    }

    pub fn enter_row(&mut self, row: &[i64], grid: &Grid) {
        for shift in self.generators.iter_mut().chain(&mut self.base) {
            shift.inside = grid.reach(row, &shift.amounts);
        }
    }

    #[inline]
    pub fn values(&self) -> &ValueSet {
        &self.sets[self.current]
    }

    /// Moves on to the cell `index`, whose last pile is `size`, and tells about how long that took.
    #[inline]
    pub fn advance(&mut self, size: i64, index: usize, cells: &[i32]) -> usize {
        self.current = next_in_turn(self.current, self.sets.len());
        let (before, rest) = self.sets.split_at_mut(self.current);
        let (set, older) = rest.split_first_mut().expect("the ring is not empty");
        let mut parts: SmallVec<[&ValueSet; 8]> = SmallVec::new();
        for shift in self
            .generators
            .iter()
            .filter(|it| it.inside.contains(&size))
        {
            parts.push(match before.len().checked_sub(shift.back) {
                Some(place) => &before[place],
                None => &older[older.len() + before.len() - shift.back],
            });
        }
        let words = set.unite(&parts);
        for shift in self.base.iter().filter(|it| it.inside.contains(&size)) {
            if let Ok(value) = usize::try_from(cells[index - shift.back]) {
                set.insert(value);
            }
        }
        20 + words / 2 + 3 * self.base.len()
    }
}
