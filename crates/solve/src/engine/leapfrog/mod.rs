//! Cold positions of games with steps and rays, without visiting the hot ones.
//!
//! A cell is cold when no line through it holds an earlier cold position. The taken lines of each
//! direction are a bit set with shortcuts, and a row's next cold cell is found by leapfrog: jump to the
//! next free line of one direction, then of another, until all agree. Under blocking a line has
//! one set for each count up to the limit, and a cell is cold when it is in few enough of them.
//!
//! Two directions can close a long stretch between them, one the even cells and one the odd, so
//! that neither can jump. The rows are then searched one residue class at a time, with the modulus
//! that does the least work on a small board.
//!
//! A symmetric game whose rays run along the axes and the diagonal needs no jumps: see `frontier`.
//!
//! Takes two or more piles, with linear `domain` and `terminal`. A step may have any guard, and a ray
//! one of inequalities and remainders. Costs a few bits for each line, and usually a constant time for
//! each row and cold position. Under blocking, which has no values, that also gives the table.

mod frontier;
mod gate;
mod hop;
mod ledger;
mod moves;
mod pairs;
mod steady;
mod taken;
mod walk;

use self::{
    frontier::Strayed,
    moves::Leapfrog,
    pairs::{Halves, KEPT_BITS},
    walk::Walk,
};
use super::{
    method::{Attempt, Method, Offer, Task, Visit, add_up},
    region::{Preset, Regions},
};
use crate::{Board, Cells, Error, Grid, Job, Monitor, Summary, Table, block::Block};

/// The side of the board on which a modulus is chosen.
const TRIAL: i64 = 1 << 13;

pub(super) fn accept<'a>(task: &'a Task) -> Offer<'a> {
    task.needs_piles()?;
    if task.rules.block.is_none() {
        task.needs_cold_job()?;
    }
    Ok(Box::new(Leapfrog::new(task.cold_frame()?)?))
}

impl Method for Leapfrog<'_> {
    fn reason(&self, _: &Task) -> String {
        "every move is a step or a ray, so hot positions are jumped over".into()
    }

    fn bytes(&self, task: &Task) -> u128 {
        let table = u128::from(task.job != Job::Cold)
            .saturating_mul(self.frame.cells())
            .saturating_mul(2);
        match &self.symmetric {
            Some(game) => Halves::bytes(game, &self.frame.max),
            None => self.ledger_bytes().saturating_add(table),
        }
    }

    fn nanoseconds(&self, task: &Task) -> f64 {
        let (frame, depth) = (self.frame, self.blocked + 1);
        let row = (20 + 3 * frame.shapes.rays.len()) * depth * depth;
        let long_sides = frame.max.iter().filter(|&&max| max > 16).count();
        // Past two piles the lines of a direction leave gaps, and a row is read word by word.
        let words = u128::from(long_sides > 2) * (frame.cells() / 64);
        let table = u128::from(task.job != Job::Cold) * frame.cells();
        frame.rows() as f64 * row as f64 + words as f64 + table as f64
    }

    fn table(&self, task: &Task) -> Attempt<Table> {
        let (grid, monitor) = (Grid::new(&self.frame.max), &task.monitor);
        let mut cells = Block::zeroed(grid.len());
        monitor.fill(&mut cells, 1)?;
        let (regions, mut preset) = (Regions::new(&self.frame.rules), Preset::default());
        for row in Board::up_to(&grid.max).rows() {
            regions.find(&row, grid.width(), &mut preset, monitor)?;
            let row = &mut cells[grid.offset(&row) as usize..];
            for stretch in &preset.absent {
                monitor.fill(
                    &mut row[stretch.start as usize..stretch.end as usize],
                    Table::ABSENT as i16,
                )?;
            }
            monitor.check()?;
        }
        self.walk(task, &mut |position| {
            cells[grid.offset(position) as usize] = 0;
            true
        })?;
        Ok(task.table(Some(self.frame), Cells::Narrow(cells)))
    }

    fn cold(&self, task: &Task, visit: Visit<'_>) -> Attempt {
        task.on_board(self.frame, visit, |visit| {
            let Some(halves) = self.halves(task) else {
                return self.walk(task, visit);
            };
            let mut visited = 0_u64;
            task.monitor.progress.start(self.frame.rows() as u64);
            let Err(Strayed) = halves.list(&mut |position| {
                visited += 1;
                visit(position)
            }) else {
                return Ok(());
            };
            self.walk(task, &mut |position| match visited.checked_sub(1) {
                Some(fewer) => {
                    visited = fewer;
                    true
                }
                None => visit(position),
            })
        })
    }

    fn cold_summary(&self, task: &Task) -> Attempt<Summary> {
        match self
            .halves(task)
            .filter(|_| self.frame.covers(&task.board))
            .map(Halves::summary)
        {
            Some(Ok(summary)) => Ok(summary),
            Some(Err(Strayed)) => add_up(|visit| self.walk(task, visit)),
            None => add_up(|visit| self.cold(task, visit)),
        }
    }
}

impl Leapfrog<'_> {
    fn halves<'a>(&'a self, task: &'a Task) -> Option<Halves<'a>> {
        Some(Halves {
            game: self.symmetric.as_ref()?,
            max: [self.frame.max[0], self.frame.max[1]],
            kept_bits: KEPT_BITS,
            monitor: &task.monitor,
        })
    }

    /// Visits the cold positions of the frame by jumping.
    fn walk(&self, task: &Task, visit: Visit<'_>) -> Attempt {
        task.monitor.check()?;
        task.settings.afford(self.ledger_bytes())?;
        if !self.is_countable() {
            let problem = "this board has more lines than a 32-bit machine can number";
            return Err(Error::question(problem, "use smaller piles").into());
        }
        task.monitor.progress.start(self.frame.rows() as u64);
        // The trial is left out of the count, which then grows smoothly with the board.
        let modulus = self.modulus(&Monitor::new(task.settings))?;
        let walk = Walk::new(self, &self.frame.max, modulus, &task.monitor)?;
        walk.run(steady::plan(self, modulus), visit).map(drop)
    }

    /// Whether a `usize` holds the number of each line, with room for a search to overshoot.
    fn is_countable(&self) -> bool {
        let (max, last) = (&self.frame.max, self.frame.max.len() - 1);
        let drifts = self.lines.across.iter().map(|rays| rays.drift(max));
        let lines = max[last].saturating_add(drifts.max().unwrap_or(0));
        usize::try_from(lines as u64 + (1 << 28)).is_ok()
    }

    fn ledger_bytes(&self) -> u128 {
        let (lines, max, last) = (&self.lines, &self.frame.max, self.frame.max.len() - 1);
        let (rows, width) = (Grid::new(&max[..last]), max[last] as u128 + 1);
        let sheet =
            |bits: u128| (bits * 3 / 16 + 100 * lines.modulus as u128) * (self.blocked as u128 + 1);
        let sheets = lines.across.iter().map(|rays| {
            let count = rows.offset(&rays.direction) as u128;
            count.saturating_mul(sheet(width + rays.drift(max) as u128))
        });
        let near = u128::from(!lines.steps.is_empty()) * sheet(width);
        // A row has one cold cell if every move along it is allowed, and may have any number if not.
        let row = 64 + u128::from(lines.along.is_empty()) * 16 * width;
        let farthest = lines.starts().map(|start| rows.offset(start)).max();
        let history = (farthest.unwrap_or(0) as u128 + 1).saturating_mul(row);
        let parts = sheets.chain([
            near,
            history,
            u128::from(self.mirrored) * 4 * width,
            self.frame.sorting_bytes(),
        ]);
        parts.fold(0, u128::saturating_add)
    }

    fn modulus(&self, monitor: &Monitor) -> Attempt<usize> {
        let (lines, max, least) = (&self.lines, &self.frame.max, self.lines.modulus as usize);
        let directions = lines.across.iter().map(|rays| &rays.direction);
        let mut amounts = lines.starts().chain(directions).flatten();
        let long = amounts.any(|a| a.abs() >= TRIAL);
        let small = max.iter().any(|&max| max < 8 * TRIAL);
        if max.len() > 2 || small || lines.along.is_empty() || long {
            return Ok(least);
        }
        let mut best = (u64::MAX, least);
        for modulus in [1, 2, 3, 4, 5, 6, 8, 12].map(|factor| factor * least) {
            let work = Walk::new(self, &[TRIAL; 2], modulus, monitor)?.run(None, &mut |_| true)?;
            best = best.min((work, modulus));
            if work <= 3 * (TRIAL as u64) * (modulus * (self.blocked + 1)) as u64 {
                break;
            }
        }
        Ok(best.1)
    }
}

#[cfg(test)]
mod tests {
    use coldmap_rules::{Rules, shape::Shapes};

    use super::*;
    use crate::Frame;

    #[test]
    fn walks_that_follow_behind_change_no_answer() {
        for game in ["wythoff", "maharaja", "modulo-wythoff:4,6", "connell:3"] {
            let rules = Rules::load(game).unwrap();
            let (shapes, monitor) = (Shapes::new(&rules), &Monitor::default());
            for max in [[90_000, 70_000], [3000, 90_000], [90_000, 3000]] {
                let frame = Frame::find(&rules, &shapes, &max, false, monitor).unwrap();
                let job = Leapfrog::new(&frame).unwrap();
                let (mut jumped, mut walked) = (Vec::new(), Vec::new());
                let walk = Walk::new(&job, &max, job.lines.modulus as usize, monitor).unwrap();
                walk.run(None, &mut |it| {
                    jumped.push(it.to_vec());
                    true
                })
                .unwrap();
                let halves = Halves {
                    game: job.symmetric.as_ref().unwrap(),
                    max,
                    kept_bits: 200,
                    monitor,
                };
                assert!(
                    halves
                        .list(&mut |it| {
                            walked.push(it.to_vec());
                            true
                        })
                        .is_ok()
                );
                assert!(walked == jumped, "{game} {max:?}");
                let sum = jumped.concat().iter().sum::<i64>() as u128;
                assert!(
                    halves
                        .summary()
                        .is_ok_and(|it| (it.count, it.sum) == (jumped.len() as u128, sum))
                );
            }
        }
    }

    #[test]
    fn the_modulus_and_the_steady_walk_change_no_answer() {
        for (game, is_steady) in [
            ("blocking-wythoff:1", true),
            ("blocking-wythoff:3", false),
            ("connell:2", true),
            ("maharaja", true),
            ("gurvich-nim", true),
            ("r-wythoff", false),
            ("wythoff-terminal", true),
        ] {
            let rules = Rules::load(game).unwrap();
            let (shapes, monitor) = (Shapes::new(&rules), Monitor::default());
            let frame = Frame::find(&rules, &shapes, &[700, 900], false, &monitor).unwrap();
            let job = Leapfrog::new(&frame).unwrap();
            let cold = |factor: usize, steady: bool| {
                let mut found = Vec::new();
                let mut visit = |position: &[i64]| {
                    found.push(position.to_vec());
                    true
                };
                let modulus = factor * job.lines.modulus as usize;
                let steady = steady::plan(&job, modulus).filter(|_| steady);
                let walk = Walk::new(&job, &frame.max, modulus, &monitor).unwrap();
                walk.run(steady, &mut visit).unwrap();
                found
            };
            let plain = cold(1, false);
            let planned = steady::plan(&job, job.lines.modulus as usize);
            assert_eq!(planned.is_some(), is_steady, "{game}");
            for (factor, steady) in [(1, true), (2, true), (2, false), (3, true), (12, false)] {
                assert!(cold(factor, steady) == plain, "{game}, modulus × {factor}");
            }
        }
    }
}
