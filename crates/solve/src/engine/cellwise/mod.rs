//! Grundy values cell by cell, with sets of values that are handed on from one to the next.
//!
//! Rays and cones each have such sets, and other long runs of options go into windows. What is left
//! is enumerated, each move at its own cost, and on all threads if that is high.
//!
//! Takes any game of piles without blocking whose moves lead to earlier cells.

mod ahead;
mod backs;
mod cones;
mod rays;

use std::ops::Range;

use coldmap_core::Play;
use coldmap_rules::{
    Move,
    shape::{Ray, Shapes},
};
use smallvec::SmallVec;

use self::{
    ahead::{Ahead, LONGEST, SHARES},
    backs::Backs,
    cones::ConeSets,
    rays::{LineSets, worth_sets},
};
use super::{
    lines::{self, Bundle},
    method::{Attempt, Method, Offer, STRAY, Task, Unfinished},
    region::{Preset, Regions},
    seen::{Seen, UNSOLVED},
    steps,
    values::{ValueSet, mex},
    windows::Windows,
};
use crate::{
    Board, Cells, Frame, Grid, Monitor, Table,
    block::Block,
    enumerate::{Enumerator, OnGrid, Visitor},
};

/// Moves that take so many nanoseconds a cell are worth sharing out.
const DEAR: usize = 300;

struct Cellwise<'a> {
    frame: &'a Frame,
    /// The rays that get a set for each line, and the other moves.
    rays: Vec<Ray>,
    rest: Shapes,
}

pub(super) fn accept<'a>(task: &'a Task) -> Offer<'a> {
    task.needs_piles()?;
    task.needs_no_block()?;
    let frame = task.table_frame()?;
    let mut rest = frame.shapes.clone();
    let rays = rest.rays.extract_if(.., |ray| worth_sets(ray, &frame.max));
    let rays = rays.collect();
    Ok(Box::new(Cellwise { frame, rays, rest }))
}

impl Method for Cellwise<'_> {
    fn reason(&self, _: &Task) -> String {
        "every move leads back; a ray costs as much as one move, and the rest are listed".into()
    }

    fn bytes(&self, _: &Task) -> u128 {
        let (cells, max) = (self.frame.cells(), &self.frame.max);
        let lengths = self.rays.iter().map(|ray| lines::length(ray, max) as u128);
        let set = 32 + lengths.sum::<u128>() / 8;
        let bundles = Bundle::gather(self.rays.clone()).into_iter();
        let lines = bundles.map(|rays| cells / lines::span(&rays.direction, max) as u128);
        let sets = lines.map(|lines| lines.saturating_mul(set));
        let cones = self.rest.polyhedra.iter().filter(|it| it.cone.is_some());
        let sets_of_cone = 3 * (cells / (max[0] as u128 + 1));
        let cone_set = 32 + max.iter().map(|&max| max as u128).sum::<u128>() / 8;
        let cones = cones.map(|_| sets_of_cone.saturating_mul(cone_set));
        let may_slide = self.rest.polyhedra.iter().any(|it| it.cone.is_none())
            || self.rest.rays.iter().any(|it| !it.is_step());
        let each = if may_slide { 12 } else { 4 };
        sets.chain(cones)
            .fold(cells.saturating_mul(each), u128::saturating_add)
    }

    fn nanoseconds(&self, task: &Task) -> f64 {
        let mut rest = self.rest.clone();
        let plain = rest.rays.extract_if(.., |ray| is_plain_step(ray)).count();
        let cones = rest
            .polyhedra
            .extract_if(.., |it| it.cone.is_some())
            .count();
        let others = usize::from(!rest.polyhedra.is_empty() || !rest.irregular.is_empty());
        let (steps, listing) = steps::estimate(self.frame, rest, true, &task.monitor);
        let fixed = 24 + 8 * self.rays.len() + plain + 60 * (cones + others);
        self.frame.cells() as f64 * (fixed as f64 + 1.3 * steps + 0.5 * listing)
    }

    fn table(&self, task: &Task) -> Attempt<Table> {
        let mut cells = Block::zeroed(self.frame.cells() as usize);
        self.fill(&mut cells, &task.monitor)?;
        Ok(task.table(Some(self.frame), Cells::Wide(cells)))
    }
}

/// Whether a ray is a step that is always allowed and does not add to the last pile.
fn is_plain_step(ray: &Ray) -> bool {
    ray.is_step() && ray.guard.is_always() && ray.start[ray.start.len() - 1] >= 0
}

/// Notes the cell of each option of the cell `index` as seen.
struct Collector<'a> {
    cells: &'a [i32],
    index: usize,
    seen: &'a mut Seen,
    windows: &'a mut Windows,
}

impl Visitor for Collector<'_> {
    #[inline]
    fn inside(&mut self, index: u64) {
        self.seen.insert(self.cells[index as usize]);
    }

    #[inline]
    fn slide(&mut self, first: usize, step: usize, count: usize) -> bool {
        first + step * (count - 1) < self.index && self.windows.take(first, step, count)
    }

    fn outside(&mut self, _: &[i64]) {
        self.seen.insert(UNSOLVED);
    }

    fn is_done(&self) -> bool {
        self.seen.contains(UNSOLVED)
    }
}

impl Cellwise<'_> {
    fn fill(&self, cells: &mut [i32], monitor: &Monitor) -> Attempt {
        let (rules, grid) = (&self.frame.rules, Grid::new(&self.frame.max));
        let (last, width, misere) = (grid.max.len() - 1, grid.width(), rules.play == Play::Misere);
        monitor.progress.start(grid.cells);
        let bundles = Bundle::gather(self.rays.clone()).into_iter();
        let directions = bundles.map(|rays| LineSets::new(rays, &grid, monitor));
        let mut directions: Vec<LineSets> = directions.collect::<Result<_, _>>()?;
        let mut rest = self.rest.clone();
        let mut steps = steps::extract(self.frame, &mut rest, monitor)?;
        let plain = rest.rays.extract_if(.., |ray| is_plain_step(ray));
        steps.extend(plain.map(|step| step.start));

        let mut cones = Vec::new();
        for polyhedron in std::mem::take(&mut rest.polyhedra) {
            let sets = polyhedron
                .cone
                .as_ref()
                .map(|cone| ConeSets::new(cone, &grid, monitor));
            match sets.transpose()?.flatten() {
                Some(sets) => cones.push(sets),
                None => rest.polyhedra.push(polyhedron),
            }
        }
        let monitors = [(); SHARES].map(|()| monitor.fork());
        let is_dear = |family: &mut Move| {
            let moves = Enumerator::of_moves(rules, std::slice::from_ref(family), &monitors[0]);
            !moves.lists_divisors() && moves.estimate(&grid.max, true).nanoseconds >= DEAR as f64
        };
        let dear: Vec<Move> = rest.irregular.extract_if(.., is_dear).collect();
        monitors[0].take_work();
        let mut ahead = (!dear.is_empty() || steps.len() >= DEAR).then(|| {
            let far = steps.extract_if(.., |step| grid.offset(step) >= LONGEST as i64);
            Ahead::new(rules, &dear, Backs::new(far.collect()), &grid, &monitors)
        });
        let mut steps = Backs::new(steps);
        let mut windows = Windows::new(&grid);
        let mut others = Enumerator::new(rules, &rest, monitor);
        let (regions, mut preset) = (Regions::new(rules), Preset::default());
        let mut seen = Seen::new();
        monitor.fill(cells, UNSOLVED)?;
        for mut position in Board::up_to(&grid.max).rows() {
            let row = grid.offset(&position);
            let span = |it: &Range<i64>| (row + it.start) as usize..(row + it.end) as usize;
            regions.find(&position, width, &mut preset, monitor)?;
            for stretch in &preset.absent {
                monitor.fill(&mut cells[span(stretch)], Table::ABSENT)?;
            }
            for stretch in &preset.terminal {
                monitor.fill(&mut cells[span(stretch)], misere.into())?;
            }
            for lines in &mut directions {
                lines.enter_row(&position, &grid);
            }
            for cone in &mut cones {
                cone.enter_row(&position, &grid);
            }
            let far = ahead
                .as_mut()
                .map_or(0, |it| it.steps.enter_row(&position, &grid));
            monitor.spend(steps.enter_row(&position, &grid) + far)?;
            let feeds = directions.iter().map(|it| 7 + it.rays.starts.len());
            let each = 20 + feeds.sum::<usize>() + 40 * usize::from(!others.is_empty());
            for size in 0..width {
                position[last] = size;
                let index = (row + size) as usize;
                for lines in &mut directions {
                    lines.advance(size, index, cells);
                }
                let uniting: usize = cones
                    .iter_mut()
                    .map(|cone| cone.advance(size, index, cells))
                    .sum();
                monitor.spend(each + uniting)?;
                if cells[index] != UNSOLVED {
                    continue;
                }
                let seen = match &mut ahead {
                    Some(ahead) => ahead.seen(&position, cells, monitor)?,
                    None => {
                        seen.clear();
                        &mut seen
                    }
                };
                monitor.spend(steps.mark(seen, &cells[..index], size))?;
                cells[index] = Table::ABSENT;
                if !others.is_empty() {
                    let mut collector = Collector {
                        cells,
                        index,
                        seen,
                        windows: &mut windows,
                    };
                    let listed = others.options(&position, &mut OnGrid(&grid, &mut collector));
                    listed.map_err(Unfinished::in_frame)?;
                    if seen.contains(UNSOLVED) {
                        return Err(STRAY);
                    }
                    windows.slide(cells, monitor)?;
                }
                let mut sets: SmallVec<[&ValueSet; 8]> = SmallVec::new();
                let of_rays = directions.iter().map(|it| (&it.rays.guard, it.values()));
                for (guard, set) in of_rays.chain(cones.iter().map(|it| (&it.guard, it.values()))) {
                    let holds = guard.holds(&position);
                    if holds.map_err(|_| Unfinished::Unsuited("a guard meets a fault"))? {
                        sets.push(set);
                    }
                }
                windows.sets().for_each(|set| sets.push(set));
                let least = match sets[..] {
                    [] => seen.mex(),
                    _ => mex(&sets, |value| seen.contains(value), monitor)?,
                };
                let value = match least {
                    0 if misere && !seen.has_value() => sets.iter().all(|it| it.is_empty()).into(),
                    value => value,
                };
                seen.admit(value);
                if let Some(ahead) = &mut ahead {
                    ahead.admit(value);
                }
                cells[index] = value;
                monitor.progress.set(index as u64);
            }
        }
        Ok(())
    }
}
