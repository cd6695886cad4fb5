//! The board as the bands see it, in chunks of rows that they hand on.

use std::ops::Range;

use super::scan::MOST_VIEWS;
use crate::{
    Frame, Monitor, Table,
    engine::{
        bits::paint,
        lines::{self, Ends, Lines},
        method::Attempt,
        region::{Preset, Regions},
    },
};

/// The rows that one band hands to the next at a time.
pub(super) const CHUNK: usize = 32;

/// A job that this engine has accepted.
pub(super) struct Bands<'a> {
    pub frame: &'a Frame,
    pub lines: Lines,
    pub regions: Regions,
    pub rows: usize,
    pub width: usize,
    pub symmetric: bool,
    /// Whether every value is below 2^15.
    pub narrow: bool,
}

/// Where the values of some rows go.
pub(super) enum Values<'a> {
    Nowhere,
    Narrow(&'a mut [i16]),
    Wide(&'a mut [i32]),
}

impl Values<'_> {
    #[inline]
    pub fn store(&mut self, cells: impl Iterator<Item = (usize, i32)>) {
        match self {
            Self::Nowhere => {}
            Self::Narrow(values) => cells.for_each(|(index, value)| values[index] = value as i16),
            Self::Wide(values) => cells.for_each(|(index, value)| values[index] = value),
        }
    }
}

pub(super) struct Chunk<'a> {
    pub first_row: usize,
    /// The band whose turn it is.
    pub band: u32,
    /// For each row, a bit for each cell that has no value yet.
    pub open: Vec<u64>,
    /// For each row, a word before which no bit is open.
    pub first_open: Vec<usize>,
    pub values: Values<'a>,
}

impl<'a> Bands<'a> {
    pub fn new(frame: &'a Frame) -> Result<Self, String> {
        let &[x, y] = &frame.max[..] else {
            return Err("it takes games of two piles".into());
        };
        let rays = Lines::only(&frame.shapes)?;
        if rays.iter().any(|ray| !ray.guard.is_always()) {
            return Err("some moves are allowed only at some positions".into());
        }
        let lines = Lines::new(rays, &frame.max, Ends::Any)?;
        if lines.across.len() >= MOST_VIEWS {
            return Err(format!("the rays have {MOST_VIEWS} directions or more"));
        }
        let lengths = rays.iter().map(|ray| lines::length(ray, &frame.max));
        let options = lengths.fold(0, i64::saturating_add);
        if options.max(x).max(y) >= i64::from(i32::MAX) {
            return Err("values or piles could pass 2^31".into());
        }
        Ok(Self {
            frame,
            lines,
            regions: Regions::new(&frame.rules),
            rows: x as usize + 1,
            width: y as usize + 1,
            symmetric: x == y && frame.shapes.keeps(&frame.rules, &[1, 0]),
            narrow: options < i64::from(i16::MAX),
        })
    }

    /// The words that hold a bit for each cell of a row.
    pub fn words(&self) -> usize {
        self.width.div_ceil(64)
    }

    /// Opens the cells from `first_row` on that the moves must decide.
    pub fn chunk<'b>(
        &self,
        first_row: usize,
        mut values: Values<'b>,
        monitor: &Monitor,
    ) -> Attempt<Chunk<'b>> {
        let rows = CHUNK.min(self.rows - first_row);
        let mut open = vec![0; rows * self.words()];
        let mut preset = Preset::default();
        for (row, open) in open.chunks_mut(self.words()).enumerate() {
            let x = first_row + row;
            for piece in
                monitor.long_pieces(if self.symmetric { x as u64 } else { 0 }..self.width as u64)
            {
                paint(open, piece?, true);
            }
            self.regions
                .find(&[x as i64, 0], self.width as i64, &mut preset, monitor)?;
            for (stretches, absent) in [(&preset.absent, true), (&preset.terminal, false)] {
                let pieces = |it: &Range<i64>| monitor.long_pieces(it.start as u64..it.end as u64);
                for piece in stretches.iter().flat_map(pieces) {
                    paint(open, piece.clone()?, false);
                    let stored = piece?.filter(|_| absent);
                    values.store(stored.map(|y| (row * self.width + y as usize, Table::ABSENT)));
                }
            }
        }
        Ok(Chunk {
            first_row,
            band: 0,
            open,
            first_open: vec![0; rows],
            values,
        })
    }
}
