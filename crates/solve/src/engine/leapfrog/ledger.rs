//! What the cold cells of earlier rows mean for the current one.

use std::ops::Range;

use coldmap_rules::{
    Position,
    shape::{Guard, Linear, Ray},
};

use super::{
    moves::Leapfrog,
    taken::{Taken, View},
};
use crate::{Grid, Interruptible, Monitor, engine::lines::next_in_turn};

/// So many rows are walked between two reports to the monitor.
pub(super) const REPORT: usize = 128;

/// The first amounts of a move: a cold cell `back` rows up matters `shift` cells further on.
pub(super) struct Feed {
    amounts: Position,
    pub back: usize,
    pub shift: i64,
    /// The rows of the current plane for which the row `back` up is on the board.
    rows: Range<i64>,
    /// What must hold at the cell that is reached.
    pub gate: Guard,
}

impl Feed {
    /// The cell `y` of the row of `position`, if it is on the board and the move is allowed there.
    #[inline(always)]
    pub fn lands(&self, y: i64, position: &mut [i64], width: i64) -> Option<usize> {
        position[position.len() - 1] = y;
        ((0..width).contains(&y) && self.gate.holds(position) == Ok(true)).then_some(y as usize)
    }
}

/// The cold cells of the latest rows, by their number modulo a power of two.
pub(super) struct History {
    rows: Vec<Vec<i64>>,
    pub now: u64,
}

impl History {
    pub fn depth(&self) -> usize {
        self.rows.len()
    }

    /// The cold cells of the row `back` up from the current one.
    #[inline(always)]
    pub fn earlier(&self, back: usize) -> &[i64] {
        &self.rows[(self.now as usize).wrapping_sub(back) & (self.rows.len() - 1)]
    }

    #[inline(always)]
    pub fn current(&mut self) -> &mut Vec<i64> {
        let slot = self.now as usize & (self.rows.len() - 1);
        &mut self.rows[slot]
    }

    /// The cells of row `x` of the plane that `feed` makes hot. Some may be off the board.
    #[inline(always)]
    pub fn feeding(&self, feed: &Feed, x: i64) -> impl Iterator<Item = i64> + use<'_> {
        let (on_board, shift) = (feed.rows.contains(&x), feed.shift);
        let cells = match on_board {
            true => self.earlier(feed.back),
            false => &[],
        };
        cells.iter().map(move |y| y + shift)
    }
}

/// The sets of one sheet are side by side: for each residue of a line's number, one for each count.
pub(super) struct Sets {
    pub all: Vec<Taken>,
    pub modulus: usize,
    pub depth: usize,
}

impl Sets {
    /// The quotient and the remainder by the modulus, which is usually 1.
    #[inline(always)]
    pub fn divide(&self, number: usize) -> (usize, usize) {
        match self.modulus {
            ..2 => (number, 0),
            modulus => (number / modulus, number % modulus),
        }
    }

    fn add_sheet(&mut self, lines: usize, shift: usize, lasting: bool) -> View {
        let (set, bits) = (self.all.len(), lines / self.modulus + 2);
        let sets = (0..self.modulus * self.depth).map(|_| Taken::new(bits, lasting));
        self.all.extend(sets);
        View { set, shift }
    }

    /// The first set, and the bit there, for cell `y` of a row that sees a sheet as `sheet`.
    #[inline(always)]
    pub fn locate(&self, sheet: View, y: usize) -> View {
        let (shift, residue) = self.divide(y + sheet.shift);
        let set = sheet.set + residue * self.depth;
        View { set, shift }
    }

    /// Counts one more cold position on a line, and gives the bit that this set, if any.
    #[inline(always)]
    fn take(&mut self, sheet: View, y: usize) -> Option<View> {
        let View { set, shift } = self.locate(sheet, y);
        let set = (set..set + self.depth).find(|&set| self.all[set].insert(shift))?;
        Some(View { set, shift })
    }
}

/// The parallel lines of the rays of one direction and guard that cross the rows. They fall into
/// sheets, each of which meets the rows that are whole steps apart.
pub(super) struct Pencil {
    pub direction: Feed,
    pub guard: Guard,
    pub feeds: Vec<Feed>,
    end: Option<Feed>,
    first_shift: usize,
    /// Each sheet as its latest row saw it; the shift is `usize::MAX` before the first.
    pub sheets: Vec<View>,
    pub current: usize,
}

/// A ray along the rows.
pub(super) struct Along {
    pub feed: Feed,
    pub guard: Guard,
    stride: usize,
    /// For each residue, the first few cells of this row from which the ray reaches a cold one.
    pub starts: Vec<i64>,
}

impl Along {
    #[inline(always)]
    pub fn reach_from(&mut self, from: i64, position: &mut [i64], width: i64, sets: &Sets) {
        let Some(from) = self.feed.lands(from, position, width) else {
            return;
        };
        let mut y = from;
        while y < from + sets.modulus {
            let mut later = y as i64;
            for start in &mut self.starts[sets.divide(y).1 * sets.depth..][..sets.depth] {
                (*start, later) = (later.min(*start), later.max(*start));
            }
            y += self.stride;
        }
    }
}

pub(super) struct Ledger {
    pub rows: Grid,
    pub width: i64,
    pub sets: Sets,
    pub pencils: Vec<Pencil>,
    pub along: Vec<Along>,
    pub history: History,
    /// If mirror images are kept: a column past every cold cell that was found before the steady walk.
    pub mirror_from: Option<i64>,
    /// The current row's sheet of each pencil, then the sheet of the cells that steps reach, if
    /// there are steps.
    pub sheets: Vec<View>,
    /// The steps from earlier rows, and those within the row.
    pub steps: [Vec<Feed>; 2],
    /// The bits that steps have set for this row.
    touched: Vec<View>,
    /// How many moves a cold cell is brought to.
    feeds: usize,
}

impl Ledger {
    pub fn new(
        job: &Leapfrog,
        max: &[i64],
        modulus: usize,
        monitor: &Monitor,
    ) -> Interruptible<Self> {
        let (lines, last, depth) = (&job.lines, max.len() - 1, job.blocked + 1);
        let (rows, width) = (Grid::new(&max[..last]), max[last] + 1);
        let gated = |amounts: &Position, linear: Vec<Linear>| Feed {
            gate: Guard {
                linear,
                ..Guard::ALWAYS
            },
            amounts: amounts[..last].into(),
            back: rows.offset(amounts) as usize,
            shift: amounts[last],
            rows: 0..0,
        };
        let feed = |amounts: &Position| gated(amounts, Vec::new());
        let mut sets = Sets {
            all: Vec::new(),
            modulus,
            depth,
        };
        let mut pencils = Vec::new();
        for rays in &lines.across {
            let (direction, drift) = (feed(&rays.direction), rays.drift(max) as usize);
            let sheet = |_| {
                monitor.check()?;
                Ok(sets.add_sheet(width as usize + drift, usize::MAX, rays.end.is_none()))
            };
            let gated = |start: &Position| gated(start, rays.guard.gate(start));
            pencils.push(Pencil {
                sheets: (0..direction.back).map(sheet).collect::<Result<_, _>>()?,
                first_shift: if direction.shift > 0 { drift } else { 0 },
                direction,
                guard: rays.guard.clone(),
                feeds: rays.starts.iter().map(gated).collect(),
                end: rays.end.as_ref().map(feed),
                current: 0,
            });
        }
        let near = (!lines.steps.is_empty()).then(|| sets.add_sheet(width as usize, 0, false));
        let along = lines.along.iter().map(|ray| Along {
            feed: gated(&ray.start, ray.guard.gate(&ray.start)),
            stride: ray.direction[last] as usize,
            guard: ray.guard.clone(),
            starts: vec![width; modulus * depth],
        });
        let step = |step: &Ray| Feed {
            gate: step.guard.clone(),
            ..feed(&step.start)
        };
        let (earlier, within) = lines.steps.iter().map(step).partition(|feed| feed.back > 0);
        let farthest = lines.starts().map(|start| rows.offset(start)).max();
        let kept = (farthest.unwrap_or(0) as usize + 1).next_power_of_two();
        Ok(Self {
            sheets: pencils.iter().map(|it| it.sheets[0]).chain(near).collect(),
            along: along.collect(),
            steps: [earlier, within],
            touched: Vec::new(),
            mirror_from: job.mirrored.then_some(0),
            history: History {
                rows: monitor.filled(Vec::new(), kept)?,
                now: 0,
            },
            feeds: lines.starts().count(),
            rows,
            width,
            sets,
            pencils,
        })
    }

    /// About how long so many `rows` take, in which so many `windows` are read.
    #[inline(always)]
    pub fn nanoseconds(&self, rows: usize, windows: u64) -> u64 {
        let sets = self.sheets.len() * self.sets.depth;
        (rows * (10 + 2 * self.feeds)) as u64 + 2 * windows * sets as u64
    }

    /// Starts on the rows that share all but the last pile of `row`.
    pub fn enter_plane(&mut self, row: &[i64]) {
        let across = self.pencils.iter_mut().flat_map(|pencil| {
            let ends = [&mut pencil.direction].into_iter().chain(&mut pencil.end);
            pencil.feeds.iter_mut().chain(ends)
        });
        let along = self.along.iter_mut().map(|ray| &mut ray.feed);
        for feed in across.chain(along).chain(&mut self.steps[0]) {
            feed.rows = self.rows.reach(row, &feed.amounts);
        }
    }

    /// Brings the cold cells of earlier rows to the lines and steps of row `x` of the plane.
    #[inline(always)]
    pub fn enter_row(&mut self, position: &mut [i64], x: i64, monitor: &Monitor) -> Interruptible {
        let (sets, history, touched) = (&mut self.sets, &mut self.history, &mut self.touched);
        let width = self.width;
        history.now += 1;
        history.current().clear();
        for (pencil, seen) in self.pencils.iter_mut().zip(&mut self.sheets) {
            pencil.current = next_in_turn(pencil.current, pencil.sheets.len());
            let sheet = &mut pencil.sheets[pencil.current];
            if pencil.direction.rows.contains(&x) {
                sheet.shift = sheet.shift.wrapping_sub(pencil.direction.shift as usize);
            } else if std::mem::replace(&mut sheet.shift, pencil.first_shift) != usize::MAX {
                for set in &mut sets.all[sheet.set..][..sets.modulus * sets.depth] {
                    monitor.spend(set.clear() / 4)?;
                }
            }
            let sheet = *sheet;
            if let Some(end) = &pencil.end {
                for y in history.feeding(end, x).filter(|y| (0..width).contains(y)) {
                    monitor.check()?;
                    let View { set, shift } = sets.locate(sheet, y as usize);
                    sets.all[set].remove(shift);
                }
            }
            for feed in &pencil.feeds {
                for y in history.feeding(feed, x) {
                    monitor.check()?;
                    if let Some(y) = feed.lands(y, position, width) {
                        sets.take(sheet, y);
                    }
                }
            }
            *seen = sheet;
        }
        if let Some(&near) = self.sheets.get(self.pencils.len()) {
            for view in touched.drain(..) {
                monitor.check()?;
                sets.all[view.set].remove(view.shift);
            }
            for feed in &self.steps[0] {
                for y in history.feeding(feed, x) {
                    monitor.check()?;
                    let reached = feed.lands(y, position, width);
                    touched.extend(reached.and_then(|y| sets.take(near, y)));
                }
            }
        }
        Ok(())
    }

    /// Brings a new cold cell to the rest of its row.
    #[inline(always)]
    pub fn spread(&mut self, position: &mut [i64], y: i64) {
        for ray in self.along.iter_mut().filter(|ray| ray.feed.back == 0) {
            ray.reach_from(y + ray.feed.shift, position, self.width, &self.sets);
        }
        for feed in &self.steps[1] {
            if let Some(y) = feed.lands(y + feed.shift, position, self.width) {
                let near = self.sheets[self.pencils.len()];
                self.touched.extend(self.sets.take(near, y));
            }
        }
    }
}
