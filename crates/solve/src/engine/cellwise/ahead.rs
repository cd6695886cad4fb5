//! Listing the options of many cells at once, on all threads.
//!
//! A *stretch* of a row is listed before any of it is solved. The values of the options that lie before
//! the stretch are noted then; the options inside it are kept, and looked up when their turn comes.

use std::ops::Range;

use coldmap_rules::{Move, Position, Rules};
use rayon::prelude::*;

use super::backs::Backs;
use crate::{
    Grid, Monitor,
    engine::{
        method::{Attempt, STRAY, Unfinished},
        seen::{Seen, UNSOLVED},
    },
    enumerate::{Enumerator, OnGrid, Visitor},
};

/// A stretch is cut into so many shares whatever the number of threads, so that the count of the work
/// does not depend on it.
pub(super) const SHARES: usize = 16;
/// The longest stretch, and about how many values it may note in all.
pub(super) const LONGEST: usize = 512;
const NOTED: usize = 1 << 19;

/// What has been listed for one cell.
struct Listed {
    seen: Seen,
    inside: Vec<u32>,
}

struct Collector<'a> {
    solved: &'a [i32],
    index: usize,
    listed: &'a mut Listed,
}

impl Visitor for Collector<'_> {
    #[inline]
    fn inside(&mut self, index: u64) {
        let index = index as usize;
        match self.solved.get(index) {
            Some(&cell) => self.listed.seen.insert(cell),
            None if index < self.index => {
                self.listed.inside.push((index - self.solved.len()) as u32)
            }
            None if index > self.index => self.listed.seen.insert(UNSOLVED),
            None => {}
        }
    }

    fn outside(&mut self, _: &[i64]) {
        self.listed.seen.insert(UNSOLVED);
    }

    fn is_done(&self) -> bool {
        self.listed.seen.contains(UNSOLVED)
    }
}

pub(super) struct Ahead<'a> {
    /// None of these leads into a stretch.
    pub steps: Backs,
    grid: &'a Grid,
    shares: Vec<(Enumerator<'a>, &'a Monitor)>,
    listed: Vec<Listed>,
    /// The numbers of the cells that are listed.
    stretch: Range<usize>,
    /// No value so far is larger.
    largest: i32,
}

impl<'a> Ahead<'a> {
    /// For `moves`, with a monitor for each share.
    pub fn new(
        rules: &'a Rules,
        moves: &[Move],
        steps: Backs,
        grid: &'a Grid,
        monitors: &'a [Monitor],
    ) -> Self {
        let share = |monitor| (Enumerator::of_moves(rules, moves, monitor), monitor);
        Self {
            steps,
            grid,
            shares: monitors.iter().map(share).collect(),
            listed: Vec::new(),
            stretch: 0..0,
            largest: 0,
        }
    }

    /// Makes room for a value that a cell is about to hold.
    #[inline]
    pub fn admit(&mut self, value: i32) {
        self.largest = self.largest.max(value);
    }

    /// The cells among the options of `position`, which is the first that is unsolved.
    pub fn seen(
        &mut self,
        position: &[i64],

        cells: &[i32],
        monitor: &Monitor,
    ) -> Attempt<&mut Seen> {
        let index = self.grid.offset(position) as usize;
        if !self.stretch.contains(&index) {
            self.list(position, cells)?;
            let work = self.shares.iter().map(|(_, monitor)| monitor.take_work());
            monitor.spend_long(work.sum())?;
        }
        let Listed { seen, inside } = &mut self.listed[index - self.stretch.start];
        let cells = &cells[self.stretch.start..];
        seen.admit(self.largest);
        inside
            .iter()
            .for_each(|&place| seen.insert(cells[place as usize]));
        Ok(seen)
    }

    fn list(&mut self, first: &[i64], cells: &[i32]) -> Attempt {
        let (grid, largest, last) = (self.grid, self.largest, first.len() - 1);
        let (start, room) = (
            grid.offset(first) as usize,
            (grid.width() - first[last]) as usize,
        );
        let longest = (NOTED / (largest as usize + 1)).clamp(SHARES, LONGEST);
        let length = longest.min(room);
        self.stretch = start..start + length;
        self.listed
            .resize_with(length.max(self.listed.len().min(longest)), || Listed {
                seen: Seen::new(),
                inside: Vec::new(),
            });
        let each = length.div_ceil(SHARES);
        let shares = self
            .shares
            .par_iter_mut()
            .zip(self.listed[..length].par_chunks_mut(each));
        shares
            .enumerate()
            .try_for_each(|(share, ((moves, monitor), listed))| {
                let mut position = Position::from_slice(first);
                for (listed, place) in listed.iter_mut().zip(share * each..) {
                    let (index, size) = (start + place, first[last] as usize + place);
                    if cells[index] != UNSOLVED {
                        continue;
                    }
                    position[last] = size as i64;
                    listed.seen.clear();
                    listed.seen.admit(largest);
                    listed.inside.clear();
                    monitor.spend(self.steps.mark(
                        &mut listed.seen,
                        &cells[..index],
                        size as i64,
                    ))?;
                    let mut collector = Collector {
                        solved: &cells[..start],
                        index,
                        listed,
                    };
                    let found = moves.options(&position, &mut OnGrid(grid, &mut collector));
                    found.map_err(Unfinished::in_frame)?;
                    if collector.is_done() {
                        return Err(STRAY);
                    }
                }
                Ok(())
            })
    }
}
