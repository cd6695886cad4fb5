//! Boxes of positions.

use std::ops::{Range, RangeInclusive};

use coldmap_rules::Position;

/// The largest pile of a board. Below it, sums and small multiples of piles cannot overflow.
pub const LARGEST_PILE: i64 = 1_000_000_000_000;

/// The positions that are asked about: a range of sizes for each pile.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    /// None is empty, and all lie within 0 and [`LARGEST_PILE`].
    pub ranges: Vec<RangeInclusive<i64>>,
}

impl Board {
    /// Every pile from 0 to its entry in `max`.
    pub fn up_to(max: &[i64]) -> Self {
        let ranges = max.iter().map(|&max| 0..=max).collect();
        Self { ranges }
    }

    /// The largest size of each pile.
    pub fn max(&self) -> Position {
        self.ranges.iter().map(|range| *range.end()).collect()
    }

    /// How many cells there are, or `u128::MAX` if more.
    pub fn cells(&self) -> u128 {
        let side =
            |range: &RangeInclusive<i64>| u128::from(range.end().abs_diff(*range.start())) + 1;
        self.ranges.iter().map(side).fold(1, u128::saturating_mul)
    }

    /// Whether `position` is on the board.
    pub fn contains(&self, position: &[i64]) -> bool {
        let mut each = self.ranges.iter().zip(position);
        each.all(|(range, size)| range.contains(size))
    }

    /// Every position, in lexicographic order.
    pub fn positions(&self) -> impl Iterator<Item = Position> + use<> {
        let ranges = self.ranges.clone();
        let first: Position = ranges.iter().map(|range| *range.start()).collect();
        std::iter::successors(Some(first), move |last| {
            let pile = (0..ranges.len()).rfind(|&i| last[i] < *ranges[i].end())?;
            let mut next = last.clone();
            next[pile] += 1;
            for later in pile + 1..ranges.len() {
                next[later] = *ranges[later].start();
            }
            Some(next)
        })
    }

    /// The first position of each row, along which only the last pile changes.
    pub fn rows(&self) -> impl Iterator<Item = Position> + use<> {
        let mut firsts = self.clone();
        if let Some(last) = firsts.ranges.last_mut() {
            *last = *last.start()..=*last.start();
        }
        firsts.positions()
    }
}

/// A box from the origin whose cells are numbered in lexicographic order.
#[derive(Clone, Debug)]
pub(crate) struct Grid {
    pub max: Position,
    pub strides: Position,
    pub cells: u64,
}

impl Grid {
    /// The caller has checked that the cells can be counted in an `i64`.
    pub fn new(max: &[i64]) -> Self {
        let mut strides = Position::from_elem(1, max.len());
        let mut cells = 1;
        for (stride, max) in strides.iter_mut().zip(max).rev() {
            *stride = cells;
            cells *= max + 1;
        }
        Self {
            max: max.into(),
            strides,
            cells: cells as u64,
        }
    }

    /// The length of a list with an entry for each cell. The caller has checked that it fits in memory.
    pub fn len(&self) -> usize {
        usize::try_from(self.cells).expect("the cells fit in memory")
    }

    /// The length of a row.
    pub fn width(&self) -> i64 {
        self.max[self.max.len() - 1] + 1
    }

    /// The number of a position, or the change in number that a difference of two makes.
    #[inline]
    pub fn offset(&self, vector: &[i64]) -> i64 {
        let term = |(a, stride): (&i64, &i64)| a.wrapping_mul(*stride);
        let terms = vector.iter().zip(&self.strides).map(term);
        terms.fold(0, i64::wrapping_add)
    }

    #[inline]
    pub fn contains(&self, position: &[i64]) -> bool {
        let mut each = position.iter().zip(&self.max);
        each.all(|(size, max)| (0..=*max).contains(size))
    }

    pub fn position(&self, index: u64) -> Position {
        let each = self.strides.iter().zip(&self.max);
        each.map(|(stride, max)| index as i64 / stride % (max + 1))
            .collect()
    }

    /// The k below `count` for which `first + k * step` is inside.
    #[inline]
    pub fn clip(&self, first: &[i64], step: &[i64], count: i64) -> Range<i64> {
        let mut inside = 0..count;
        for ((&first, &step), &max) in first.iter().zip(step).zip(&self.max) {
            narrow(&mut inside, first, step);
            narrow(&mut inside, max.saturating_sub(first), -step);
        }
        inside
    }

    /// The sizes of the last pile at which a position of `row`, less `amounts`, is inside.
    pub fn reach(&self, row: &[i64], amounts: &[i64]) -> Range<i64> {
        let last = amounts.len() - 1;
        if (0..last).all(|i| (0..=self.max[i]).contains(&(row[i] - amounts[i]))) {
            amounts[last]..amounts[last] + self.width()
        } else {
            0..0
        }
    }
}

/// `first + k * step`.
#[inline]
pub(crate) fn stepped(first: &[i64], step: &[i64], k: i64) -> Position {
    first.iter().zip(step).map(|(a, b)| a + k * b).collect()
}

/// Keeps the k of `range` for which `value + k * slope` is at least 0.
#[inline]
pub(crate) fn narrow(range: &mut Range<i64>, value: i64, slope: i64) {
    match slope {
        0 if value < 0 => range.end = range.end.min(range.start),
        0 => {}
        1 => range.start = range.start.max(value.saturating_neg()),
        -1 => range.end = range.end.min(value.saturating_add(1)),
        2.. => range.start = range.start.max(value.div_euclid(slope).saturating_neg()),
        _ => {
            let last = value.div_euclid(slope.saturating_neg());
            range.end = range.end.min(last.saturating_add(1));
        }
    }
}

/// A position as messages write it: `7`, or `(3, 5)`.
pub(crate) fn in_words(position: &[i64]) -> String {
    let sizes: Vec<String> = position.iter().map(i64::to_string).collect();
    match &sizes[..] {
        [size] => size.clone(),
        _ => format!("({})", sizes.join(", ")),
    }
}
