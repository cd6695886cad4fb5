//! Heaps of several piles that split, such as sheets of paper, under normal play. By the
//! Sprague-Grundy theorem an option is worth the XOR of its heaps.
//!
//! Takes games whose moves leave only earlier cells of the board. Costs a look at every option.

use coldmap_rules::shape::Run;

use super::{
    method::{Attempt, Method, Offer, STRAY, Task},
    seen::Seen,
};
use crate::{
    Board, Cells, Grid, Table,
    enumerate::{Enumerator, Sink, deliver_all},
};

/// Collects the values of the options of the cell that follows `earlier`.
struct OptionValues<'a> {
    grid: &'a Grid,
    earlier: &'a [i32],
    seen: &'a mut Seen,
    /// Room for the values of one run. An option with a heap outside the domain gets a negative one.
    sums: &'a mut Vec<i32>,
    stray: bool,
}

impl Sink for OptionValues<'_> {
    fn run(&mut self, run: Run<'_>) {
        let (grid, piles) = (self.grid, self.grid.max.len());
        self.sums.clear();
        self.sums.resize(run.count as usize, 0);
        for (first, step) in run.first.chunks(piles).zip(run.step.chunks(piles)) {
            self.stray |= grid.clip(first, step, run.count) != (0..run.count);
            if self.stray {
                return;
            }
            let (start, stride) = (grid.offset(first), grid.offset(step));
            for (sum, k) in self.sums.iter_mut().zip(0..) {
                let index = (start + k * stride) as usize;
                match self.earlier.get(index) {
                    Some(&value) if (value | *sum) >= 0 => *sum ^= value,
                    // A move that changes nothing is no move.
                    None if index > self.earlier.len() || run.first.len() > piles => {
                        self.stray = true
                    }
                    _ => *sum = Table::ABSENT,
                }
            }
        }
        self.sums.iter().for_each(|&sum| self.seen.insert(sum));
    }

    fn is_done(&self) -> bool {
        self.stray
    }
}

struct Sheets;

pub(super) fn accept<'a>(task: &'a Task) -> Offer<'a> {
    task.needs_heaps_that_add()?;
    Ok(Box::new(Sheets))
}

fn moves<'a>(task: &'a Task) -> Enumerator<'a> {
    Enumerator::of_moves(task.rules, &task.rules.moves, &task.monitor)
}

impl Method for Sheets {
    fn reason(&self, _: &Task) -> String {
        "heaps add by XOR, and each option is listed".into()
    }

    fn bytes(&self, task: &Task) -> u128 {
        task.cells().saturating_mul(4)
    }

    fn nanoseconds(&self, task: &Task) -> f64 {
        let listing = moves(task).estimate(&task.max, false);
        task.cells() as f64 * (50.0 + listing.nanoseconds + listing.options)
    }

    fn table(&self, task: &Task) -> Attempt<Table> {
        let (rules, monitor, grid) = (task.rules, &task.monitor, &Grid::new(&task.max));
        let (mut moves, mut cells) = (moves(task), Vec::with_capacity(grid.len()));
        let (seen, sums) = (&mut Seen::new(), &mut Vec::new());
        monitor.progress.start(grid.cells);
        for heap in Board::up_to(&task.max).positions() {
            monitor.progress.set(cells.len() as u64);
            monitor.spend(50)?;
            if !rules.exists(&heap)? {
                cells.push(Table::ABSENT);
                continue;
            }
            seen.clear();
            let mut values = OptionValues {
                grid,
                earlier: &cells,
                seen,
                sums,
                stray: false,
            };
            if !rules.forbids.is_empty() {
                deliver_all(&monitor.options(rules, &heap)?, &mut values, monitor)?;
            } else if !rules.is_terminal(&heap)? {
                moves.options(&heap, &mut values)?;
            }
            if values.stray {
                return Err(STRAY);
            }
            let value = seen.mex();
            // No XOR of values has a higher bit than they have.
            seen.admit(2 * value);
            cells.push(value);
        }
        Ok(task.table(None, Cells::Wide(cells.into())))
    }
}
