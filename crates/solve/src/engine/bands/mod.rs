//! Grundy tables of two piles with steps and rays, 64 values at a time.
//!
//! Whether a cell has the value v depends only on the cells with values up to v. So the board is
//! passed over once for each band of 64 values, and each line needs just one word: the band's
//! values that are on it. Cells that have a value, or lie on a full line, are skipped 64 at a time.
//!
//! A band needs only the rows that the band before it has finished, so bands follow each other
//! down the board on separate threads. A symmetric game is solved on half of the board.
//!
//! Costs a few nanoseconds a cell, and one bit a cell beside the table.

mod chunk;
mod pass;
mod scan;
mod sheet;
mod stretch;

use std::sync::{
    Mutex, MutexGuard, TryLockError,
    atomic::{AtomicU32, Ordering::Relaxed},
};

use bytemuck::Pod;
use coldmap_core::Interrupt;
use rayon::prelude::*;

use self::{
    chunk::{Bands, CHUNK, Chunk, Values},
    pass::Pass,
    sheet::Sheaf,
};
use super::{
    lines::Bundle,
    method::{Attempt, Method, Offer, Task},
};
use crate::{Cells, Interruptible, Job, Monitor, Summary, Table, block::Block};

pub(super) fn accept<'a>(task: &'a Task) -> Offer<'a> {
    task.needs_piles()?;
    task.needs_no_block()?;
    Ok(Box::new(Bands::new(task.table_frame()?)?))
}

impl Method for Bands<'_> {
    fn reason(&self, _: &Task) -> String {
        "every move is a step or a ray on two piles, so values are found 64 at a time".into()
    }

    fn bytes(&self, task: &Task) -> u128 {
        let (rows, width) = (self.rows as u128, self.width as u128);
        let lines = |rays: &Bundle| width + rays.drift(&self.frame.max) as u128;
        let sheets = self.lines.across.iter();
        let words: u128 = sheets
            .map(|it| {
                it.direction[0] as u128
                    * lines(it)
                    * if Sheaf::repeats(it, self.frame) {
                        30
                    } else {
                        1
                    }
            })
            .sum();
        let pass = 9 * (words + width) + u128::from(self.symmetric) * 1024 * rows;
        let stored = task.job != Job::Summary || !self.frame.covers(&task.board);
        let cell = if self.narrow { 2 } else { 4 } * u128::from(stored);
        rows * (8 * self.words() as u128 + 8 + cell * width) + self.workers() as u128 * pass
    }

    fn nanoseconds(&self, _: &Task) -> f64 {
        let scan = if self.lines.has_whole_row() {
            5.0
        } else {
            15.0
        };
        self.frame.cells() as f64 * (scan + self.lines.starts().count() as f64 / 5.0)
    }

    fn table(&self, task: &Task) -> Attempt<Table> {
        let cells = match self.narrow {
            true => Cells::Narrow(self.stored(|values| Values::Narrow(values), task)?),
            false => Cells::Wide(self.stored(|values| Values::Wide(values), task)?),
        };
        Ok(task.table(Some(self.frame), cells))
    }

    fn summary(&self, task: &Task) -> Attempt<Summary> {
        match self.frame.covers(&task.board) {
            true => self.run(std::iter::repeat_with(|| Values::Nowhere), task),
            false => Ok(self.table(task)?.survey(&task.monitor.interrupt)?.0),
        }
    }
}

impl Bands<'_> {
    fn workers(&self) -> usize {
        let threads = rayon::current_num_threads();
        threads.min(self.rows / (4 * CHUNK)).max(1)
    }

    fn stored<T: Pod + Send + Sync>(
        &self,
        wrap: fn(&mut [T]) -> Values<'_>,
        task: &Task,
    ) -> Attempt<Block<T>> {
        let mut cells = Block::zeroed(self.rows * self.width);
        self.run(cells.chunks_mut(CHUNK * self.width).map(wrap), task)?;
        if self.symmetric {
            reflect(&mut cells, self.width, &task.monitor.interrupt)?;
        }
        Ok(cells)
    }

    fn run<'a>(&self, values: impl Iterator<Item = Values<'a>>, task: &Task) -> Attempt<Summary> {
        let settings = task.settings;
        settings
            .progress
            .start(self.rows as u64 * self.width as u64);
        let starts: Vec<(usize, Values<'a>)> = (0..self.rows).step_by(CHUNK).zip(values).collect();
        let open = |(row, values)| {
            Ok(Mutex::new(self.chunk(
                row,
                values,
                &Monitor::new(settings),
            )?))
        };
        let chunks: Vec<_> = starts.into_par_iter().map(open).collect::<Attempt<_>>()?;
        // Only a running worker claims a band, so the band that another waits for is under way.
        let next_band = AtomicU32::new(0);
        let work = |_| -> Interruptible<(Summary, u64)> {
            let monitor = Monitor::new(settings);
            let mut pass = Pass::new(self, &monitor)?;
            loop {
                let band = next_band.fetch_add(1, Relaxed);
                pass.begin(band)?;
                let mut finished = true;
                for chunk in &chunks {
                    let (mut chunk, before) = (turn(chunk, band, &monitor)?, pass.summary.count);
                    pass::rows(&mut pass, &mut chunk)?;
                    finished &= chunk.first_open.iter().all(|&word| word == self.words());
                    chunk.band += 1;
                    monitor.progress.add((pass.summary.count - before) as u64);
                }
                if finished {
                    return Ok((pass.summary, pass.tried));
                }
            }
        };
        let (mut total, workers) = (Summary::default(), (0..self.workers()).into_par_iter());
        for outcome in workers.with_max_len(1).map(work).collect::<Vec<_>>() {
            let (summary, tried) = outcome?;
            (total.count, total.sum) = (total.count + summary.count, total.sum + summary.sum);
            task.monitor.spend_long(2 * tried)?;
        }
        Ok(total)
    }
}

/// Waits until it is the turn of `band`. The wait is a few microseconds, too short to sleep for.
fn turn<'a, 'b>(
    chunk: &'a Mutex<Chunk<'b>>,
    band: u32,
    monitor: &Monitor,
) -> Interruptible<MutexGuard<'a, Chunk<'b>>> {
    loop {
        monitor.check()?;
        match chunk.try_lock() {
            Ok(chunk) if chunk.band == band => return Ok(chunk),
            Err(TryLockError::Poisoned(_)) => panic!("an earlier band failed"),
            _ => {}
        }
        std::thread::yield_now();
    }
}

/// Copies the cells above the diagonal of a square to their mirror images, tile by tile.
fn reflect<T: Copy + Send + Sync>(
    cells: &mut [T],
    side: usize,
    interrupt: &Interrupt,
) -> Interruptible {
    const TILE: usize = 32;
    let rows = cells.chunks_mut(side).enumerate();
    let halves = rows.map(|(x, row)| row.split_at_mut(x));
    let (mut lower, upper): (Vec<&mut [T]>, Vec<&mut [T]>) = halves.unzip();
    let tiles = lower.par_chunks_mut(TILE).enumerate();
    tiles.try_for_each(|(tile, rows)| {
        let first = tile * TILE;
        for (y, source) in upper.iter().enumerate().take(first + rows.len()) {
            let skip = (y + 1).saturating_sub(first);
            for (row, &value) in rows[skip..].iter_mut().zip(&source[first + skip - y..]) {
                row[y] = value;
            }
        }
        interrupt.check()
    })
}
