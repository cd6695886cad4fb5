//! What receives the options that are listed.

use coldmap_rules::{Position, shape::Run};

use super::batch::LANES;
use crate::{
    Error,
    board::{Grid, stepped},
    monitor::{Monitor, PIECE},
};

/// A shorter run is best listed.
const LONG: i64 = 24;

/// A fast way to list moves cannot go on: it met a fault, too large a number or the interrupt.
pub(crate) struct GiveUp;

/// Each of those causes is a plain value, of which nothing need be kept.
impl<Cause: Copy> From<Cause> for GiveUp {
    fn from(_: Cause) -> Self {
        Self
    }
}

/// Receives options. They have no negative pile, but may repeat, be outside the domain, or be the
/// position itself.
pub(crate) trait Sink: Sized {
    fn run(&mut self, run: Run<'_>);

    /// Whether it takes a long run whole, at a cost that does not grow with its length. The move that
    /// gives it has the same step from every position.
    fn slide(&mut self, _: Run<'_>) -> bool {
        false
    }

    /// Of the members of `run`, which are numbered from `from` on, those that are among `numbers`.
    fn picks(&mut self, run: Run<'_>, from: i64, numbers: &[i64]) {
        pick_each(self, run, from, numbers);
    }

    /// Option i has `columns[pile][i]` in each pile.
    fn batch(&mut self, columns: &[&[i64]]) {
        one_by_one(self, columns);
    }

    /// Whether the remaining options may be left out.
    fn is_done(&self) -> bool {
        false
    }

    fn one(&mut self, position: &[i64]) {
        let (first, step, count) = (position, position, 1);
        self.run(Run { first, step, count });
    }
}

fn pick_each(sink: &mut impl Sink, run: Run<'_>, from: i64, numbers: &[i64]) {
    let members = numbers.iter().map(|number| number - from);
    for k in members.filter(|k| (0..run.count).contains(k)) {
        sink.one(&stepped(run.first, run.step, k));
    }
}

fn one_by_one(sink: &mut impl Sink, columns: &[&[i64]]) {
    for lane in 0..columns[0].len() {
        let option: Position = columns.iter().map(|column| column[lane]).collect();
        sink.one(&option);
    }
}

/// The same as [`deliver`], for a move that has the same step from every position.
#[inline(always)]
pub(super) fn deliver_steady(
    run: Run<'_>,
    sink: &mut impl Sink,
    monitor: &Monitor,
) -> Result<(), GiveUp> {
    match run.count >= LONG && sink.slide(run) {
        true => Ok(monitor.spend(20)?),
        false => deliver(run, sink, monitor),
    }
}

/// Sends `run` to `sink`, a piece at a time if it is long.
#[inline(always)]
pub(super) fn deliver(run: Run<'_>, sink: &mut impl Sink, monitor: &Monitor) -> Result<(), GiveUp> {
    if run.count > PIECE as i64 {
        return deliver_pieces(run, sink, monitor);
    }
    sink.run(run);
    Ok(monitor.spend(10 + run.count as usize)?)
}

#[cold]
fn deliver_pieces(run: Run<'_>, sink: &mut impl Sink, monitor: &Monitor) -> Result<(), GiveUp> {
    for from in (0..run.count).step_by(PIECE) {
        if sink.is_done() {
            break;
        }
        let first = &stepped(run.first, run.step, from);
        let (step, count) = (run.step, (run.count - from).min(PIECE as i64));
        deliver(Run { first, step, count }, sink, monitor)?;
    }
    Ok(())
}

/// Sends `sink` the options that the plain search of the rules has found.
pub(crate) fn deliver_all(
    options: &[Position],
    sink: &mut impl Sink,
    monitor: &Monitor,
) -> Result<(), Error> {
    for option in options {
        sink.one(option);
        monitor.spend(100)?;
    }
    Ok(())
}

/// Receives options as the numbers of their cells.
pub(crate) trait Visitor {
    /// The sieve keeps one bit for a cell, so a number may pass 2^32.
    fn inside(&mut self, index: u64);

    /// [`Sink::slide`], for `count` cells from `first` up.
    fn slide(&mut self, _first: usize, _step: usize, _count: usize) -> bool {
        false
    }

    fn outside(&mut self, position: &[i64]);

    fn is_done(&self) -> bool {
        false
    }
}

/// Turns options into cells of a grid.
pub(crate) struct OnGrid<'a, V>(pub &'a Grid, pub &'a mut V);

/// The number of the first cell of `run`, the step in number, and whether all of it is on `grid`.
#[inline(always)]
fn numbered(grid: &Grid, run: Run<'_>) -> (i64, i64, bool) {
    let (mut first, mut step, mut within) = (0_i64, 0_i64, true);
    for (i, (&max, &stride)) in grid.max.iter().zip(&grid.strides).enumerate() {
        let (size, slope) = (run.first[i], run.step[i]);
        first = first.wrapping_add(size.wrapping_mul(stride));
        step = step.wrapping_add(slope.wrapping_mul(stride));
        within &= size.max(size.wrapping_add(slope.wrapping_mul(run.count - 1))) <= max;
    }
    (first, step, within)
}

impl<V: Visitor> Sink for OnGrid<'_, V> {
    #[inline]
    fn slide(&mut self, run: Run<'_>) -> bool {
        let (first, step, within) = numbered(self.0, run);
        within && step != 0 && {
            let lowest = first.min(first + (run.count - 1) * step);
            self.1.slide(
                lowest as usize,
                step.unsigned_abs() as usize,
                run.count as usize,
            )
        }
    }

    #[inline]
    fn run(&mut self, run: Run<'_>) {
        let Self(grid, visitor) = self;
        let (first, step, within) = numbered(grid, run);
        if within {
            return visit_cells(*visitor, first, step, 0..run.count);
        }
        let inside = grid.clip(run.first, run.step, run.count);
        let inside = if inside.is_empty() { 0..0 } else { inside };
        visit_cells(*visitor, first, step, inside.clone());
        for k in (0..inside.start).chain(inside.end..run.count) {
            if visitor.is_done() {
                break;
            }
            visitor.outside(&stepped(run.first, run.step, k));
        }
    }

    #[inline]
    fn picks(&mut self, run: Run<'_>, from: i64, numbers: &[i64]) {
        let (first, step, true) = numbered(self.0, run) else {
            return pick_each(self, run, from, numbers);
        };
        let members = numbers.iter().map(|number| number - from);
        visit_cells(
            self.1,
            first,
            step,
            members.filter(|&k| (k as u64) < run.count as u64),
        );
    }

    #[inline]
    fn batch(&mut self, columns: &[&[i64]]) {
        let Self(grid, visitor) = self;
        let mut indices = [0_i64; LANES];
        let indices = &mut indices[..columns[0].len()];
        let mut outside = false;
        for ((column, &stride), &max) in columns.iter().zip(&grid.strides).zip(&grid.max) {
            for (index, &size) in indices.iter_mut().zip(*column) {
                *index = index.wrapping_add(size.wrapping_mul(stride));
                outside |= size > max;
            }
        }
        if outside {
            return one_by_one(self, columns);
        }
        for &index in &*indices {
            visitor.inside(index as u64);
        }
    }

    fn is_done(&self) -> bool {
        self.1.is_done()
    }
}

/// Kept out of line so that the compiler knows that nothing else touches `visitor`.
#[inline(never)]
fn visit_cells(
    visitor: &mut impl Visitor,
    first: i64,
    step: i64,
    members: impl Iterator<Item = i64>,
) {
    for k in members {
        visitor.inside(first.wrapping_add(k.wrapping_mul(step)) as u64);
    }
}

/// Hands each option to a closure, which returns whether to stop.
pub(crate) struct Each<F> {
    pub visit: F,
    pub done: bool,
}

impl<F: FnMut(&[i64]) -> bool> Sink for Each<F> {
    fn run(&mut self, run: Run<'_>) {
        let mut position = Position::from_slice(run.first);
        for _ in 0..run.count {
            self.done = self.done || (self.visit)(&position);
            if self.done {
                return;
            }
            for (size, step) in position.iter_mut().zip(run.step) {
                *size = size.wrapping_add(*step);
            }
        }
    }

    fn is_done(&self) -> bool {
        self.done
    }
}
