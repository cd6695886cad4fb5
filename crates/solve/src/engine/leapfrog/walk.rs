//! The walk down the rows, and the search for each row's cold cells.

use std::ops::Range;

use coldmap_core::Play;
use coldmap_rules::{
    Position,
    shape::{Guard, Ray},
};
use multiversion::multiversion;

use super::{
    hop::{Listed, first_with_room},
    ledger::{Ledger, REPORT},
    moves::Leapfrog,
    steady::Steady,
    taken::View,
};
use crate::{
    Board, Enumerator, Interruptible, Monitor,
    engine::{
        method::{Attempt, Visit},
        region::{Preset, Regions, stretch},
    },
};

pub(super) struct Walk<'a> {
    monitor: &'a Monitor,
    ledger: Ledger,
    regions: Option<Regions>,
    preset: Preset,
    /// Under misère play, the moves, and amounts which show at once that a position has one.
    misere: Option<(Enumerator<'a>, Option<Position>)>,
    /// Whether every move along the row is allowed, so that a row has at most one cold cell.
    whole_row: bool,
    /// So many cells after a cold one are hot, by a ray along the row that ends.
    shadow: i64,
    /// If there are guards: where in this row each sheet counts, then each ray along it.
    active: Vec<Range<i64>>,
    /// If a guard has remainders: for each of those and each residue, whether it counts in this row.
    allowed: Vec<bool>,
    /// For each residue, the next cell that is cold unless it has no move.
    next: Vec<i64>,
    views: Vec<View>,
    /// The windows read, and how many of them the monitor has counted.
    work: u64,
    reported: u64,
}

impl<'a> Walk<'a> {
    pub fn new(
        job: &Leapfrog<'a>,
        max: &[i64],
        modulus: usize,
        monitor: &'a Monitor,
    ) -> Interruptible<Self> {
        let (rules, shapes) = (&job.frame.rules, &job.frame.shapes);
        let ledger = Ledger::new(job, max, modulus, monitor)?;
        let rays = ledger
            .pencils
            .iter()
            .map(|it| &it.guard)
            .chain(ledger.along.iter().map(|it| &it.guard));
        let (guarded, is_periodic) = (
            !rays.clone().all(Guard::is_always),
            !rays.clone().all(Guard::is_linear),
        );
        let guards = usize::from(guarded) * (ledger.sheets.len() + ledger.along.len());
        let always = |ray: &&Ray| ray.guard.is_always() && rules.domain.is_none();
        let witness = shapes.rays.iter().find(always).map(|ray| ray.start.clone());
        let moves = || (Enumerator::new(rules, shapes, monitor), witness);
        Ok(Self {
            monitor,
            regions: (rules.domain.is_some() || rules.terminal.is_some())
                .then(|| Regions::new(rules)),
            preset: Preset::default(),
            misere: (rules.play == Play::Misere).then(moves),
            whole_row: job.lines.has_whole_row() && modulus == 1 && job.blocked == 0,
            shadow: job
                .lines
                .stretches
                .iter()
                .filter_map(|ray| ray.count)
                .fold(0, i64::max),
            active: vec![0..ledger.width; guards],
            allowed: vec![true; usize::from(is_periodic) * guards * modulus],
            next: vec![0; modulus],
            views: vec![View { set: 0, shift: 0 }; ledger.sheets.len() * ledger.sets.depth],
            work: 0,
            reported: 0,
            ledger,
        })
    }

    /// Visits the cold positions until `visit` returns false, and gives a measure of the work done.
    /// A `steady` walk takes over at its row.
    pub fn run(mut self, steady: Option<(i64, Steady)>, visit: Visit<'_>) -> Attempt<u64> {
        let steady = steady.filter(|&(first, _)| first < self.ledger.rows.width());
        let rows = steady.map_or(self.ledger.rows.width(), |(first, _)| first);
        let mut past = 0;
        for mut position in Board::up_to(&self.ledger.rows.max).rows() {
            self.ledger.enter_plane(&position);
            position.push(0);
            let goes_on = match steady {
                None => plane(&mut self, &mut position, rows, visit)?,
                Some(_) => plane(&mut self, &mut position, rows, &mut |cold| {
                    past = past.max(cold[1] + 1);
                    visit(cold)
                })?,
            };
            if !goes_on {
                return Ok(self.work);
            }
        }
        self.ledger.mirror_from = self.ledger.mirror_from.and(Some(past));
        if let Some((first, walk)) = steady {
            walk(&mut self.ledger, first, self.monitor, visit)?;
        }
        Ok(self.work)
    }

    #[inline(always)]
    fn has_move(&mut self, position: &[i64]) -> Attempt<bool> {
        let Some((moves, witness)) = &mut self.misere else {
            return Ok(true);
        };
        let fits = |amounts: &Position| position.iter().zip(amounts).all(|(size, a)| size >= a);
        Ok(witness.as_ref().is_some_and(fits) || moves.has_move(position)?)
    }

    /// False once `visit` has had enough.
    #[inline(always)]
    fn row(&mut self, position: &mut [i64], x: i64, visit: Visit<'_>) -> Attempt<bool> {
        let (ledger, last) = (&mut self.ledger, position.len() - 1);
        ledger.enter_row(position, x, self.monitor)?;
        let mut uniform = self.active.is_empty();
        if let Some(regions) = &self.regions {
            regions.find(position, ledger.width, &mut self.preset, self.monitor)?;
            uniform &= self.preset.absent.is_empty() && self.preset.terminal.is_empty();
        }
        if uniform && self.whole_row {
            let mut end = ledger.width;
            for ray in ledger.along.iter().filter(|ray| ray.feed.back > 0) {
                end = ledger.history.feeding(&ray.feed, x).fold(end, i64::min);
            }
            let mut sets = Listed(&mut ledger.sets.all, &ledger.sheets);
            let y = first_with_room(&mut sets, 0, 0..end as usize, &mut self.work) as i64;
            position[last] = y;
            if y >= end {
                return Ok(true);
            }
            if self.has_move(position)? {
                self.ledger.history.current().push(y);
                return Ok(visit(position));
            }
        }
        any_row(self, position, visit)
    }

    /// The first cell from `y` on, in steps of the modulus, that is cold unless it has no move; or
    /// else one past the row. The row is searched in stretches within which nothing else changes.
    #[inline(always)]
    fn candidate(&mut self, mut y: i64) -> i64 {
        let ledger = &mut self.ledger;
        let (modulus, depth) = (ledger.sets.modulus, ledger.sets.depth);
        let residue = ledger.sets.divide(y as usize).1;
        let number = |y: i64| match modulus {
            ..2 => y as usize,
            _ => (y as usize + modulus - 1 - residue) / modulus,
        };
        while y < ledger.width {
            let mut end = ledger.width;
            let mut inside = |stretch: &Range<i64>| {
                if y < stretch.end && stretch.start < stretch.end {
                    end = end.min(match y < stretch.start {
                        true => stretch.start,
                        false => stretch.end,
                    });
                }
                stretch.contains(&y)
            };
            let absent = self.preset.absent.iter().filter(|stretch| inside(stretch));
            let mut cold_options = depth * absent.count();
            match self.preset.terminal.iter().any(&mut inside) {
                true if self.misere.is_none() => return y,
                true => cold_options = depth,
                false => {}
            }
            let active = |i: usize| match self.allowed.get(i * modulus + residue) {
                Some(false) => Some(&(0..0)),
                _ => self.active.get(i),
            };
            for (i, ray) in ledger.along.iter().enumerate() {
                let active = active(ledger.sheets.len() + i).unwrap_or(&(0..i64::MAX));
                for &start in &ray.starts[residue * depth..][..depth] {
                    cold_options += usize::from(inside(&(start.max(active.start)..active.end)));
                }
            }
            let mut next = usize::MAX;
            if let Some(room) = (depth - 1).checked_sub(cold_options) {
                let mut count = 0;
                for (i, &sheet) in ledger.sheets.iter().enumerate() {
                    if active(i).is_none_or(&mut inside) {
                        let View { set, shift } = ledger.sets.locate(sheet, residue);
                        for set in set..set + room + 1 {
                            self.views[count] = View { set, shift };
                            count += 1;
                        }
                    }
                }
                let mut sets = Listed(&mut ledger.sets.all, &self.views[..count]);
                next = first_with_room(&mut sets, room, number(y)..number(end), &mut self.work);
            }
            y = (next.min(number(end)) * modulus + residue) as i64;
            if y < end {
                break;
            }
        }
        y
    }
}

/// The first `rows` of those that share all but the last two piles of `position`.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
fn plane(walk: &mut Walk<'_>, position: &mut [i64], rows: i64, visit: Visit<'_>) -> Attempt<bool> {
    for x in 0..rows {
        position[position.len() - 2] = x;
        if !walk.row(position, x, visit)? {
            return Ok(false);
        }
        if walk.ledger.history.now.is_multiple_of(REPORT as u64) {
            let windows = walk.work - std::mem::replace(&mut walk.reported, walk.work);
            walk.monitor
                .spend_long(walk.ledger.nanoseconds(REPORT, windows))?;
            walk.monitor.progress.set(walk.ledger.history.now);
        }
    }
    Ok(true)
}

/// A row with any number of cold cells.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
fn any_row(walk: &mut Walk<'_>, position: &mut [i64], visit: Visit<'_>) -> Attempt<bool> {
    let ledger = &mut walk.ledger;
    let (last, width, modulus) = (position.len() - 1, ledger.width, ledger.sets.modulus);
    if !walk.active.is_empty() {
        let (across, along) = walk.active.split_at_mut(ledger.sheets.len());
        for (active, pencil) in across.iter_mut().zip(&ledger.pencils) {
            *active = stretch(&pencil.guard.linear, position, width);
        }
        for (active, ray) in along.iter_mut().zip(&ledger.along) {
            *active = stretch(&ray.guard.linear, position, width);
        }
    }
    if !walk.allowed.is_empty() {
        let across = ledger.pencils.iter().map(|it| &it.guard).enumerate();
        let along = (ledger.sheets.len()..).zip(ledger.along.iter().map(|it| &it.guard));
        for (i, guard) in across.chain(along).filter(|it| !it.1.is_linear()) {
            for (allowed, y) in walk.allowed[i * modulus..][..modulus].iter_mut().zip(0..) {
                position[last] = y;
                *allowed = guard.other.eval(position) == Ok(true);
            }
        }
    }
    for ray in &mut ledger.along {
        ray.starts[..modulus * ledger.sets.depth].fill(width);
        for y in ledger.history.feeding(&ray.feed, position[last - 1]) {
            walk.monitor.check()?;
            ray.reach_from(y, position, width, &ledger.sets);
        }
    }
    // Bit 0 of an entry says that its cell has yet to be searched from.
    for (residue, next) in walk.next[..modulus].iter_mut().enumerate() {
        *next = 2 * residue as i64 + 1;
    }
    loop {
        let next = walk.next[..modulus].iter().fold(i64::MAX, |a, &b| a.min(b));
        let (y, residue) = (
            next / 2,
            walk.ledger.sets.divide((next as u64 / 2) as usize).1,
        );
        if y >= width {
            return Ok(true);
        }
        walk.monitor.spend_long(walk.ledger.nanoseconds(1, 2))?;
        if next % 2 == 1 {
            walk.next[residue] = 2 * walk.candidate(y);
            continue;
        }
        walk.next[residue] += 2 * modulus as i64;
        walk.next[..modulus].iter_mut().for_each(|next| *next |= 1);
        position[last] = y;
        if walk.has_move(position)? {
            if !visit(position) {
                return Ok(false);
            }
            walk.ledger.history.current().push(y);
            walk.ledger.spread(position, y);
            let (free, modulus) = (y + walk.shadow + 1, modulus as i64);
            for next in walk.next.iter_mut().filter(|next| **next / 2 < free) {
                *next += 2 * modulus * ((free - *next / 2 + modulus - 1) / modulus);
            }
        }
    }
}
