//! The rows of a two-pile game after the last exception: no absent or terminal cell, and a move from
//! everywhere. Rays along the rows have no guards. Here the walk of `walk` is compiled for `N` directions,
//! the modulus `M`, `D` counts, and for whether some ray is `GUARDED`. That makes it as fast as a loop
//! written for the one game.

use coldmap_core::Play;
use multiversion::multiversion;

use super::{
    gate::{self, Gate},
    hop::{RowSets, first_with_room},
    ledger::{Feed, Ledger, REPORT},
    moves::Leapfrog,
    taken::Taken,
};
use crate::{
    Interruptible, Monitor,
    engine::{lines::next_in_turn, method::Visit, region::Regions},
};

/// Each candidate is compared with every step, which pays only for a few.
const MOST_STEPS: usize = 12;

/// Takes over a ledger at a row, and walks to the end or until `visit` has had enough.
pub(super) type Steady = fn(&mut Ledger, i64, &Monitor, Visit<'_>) -> Interruptible;

/// The first row from which a steady walk can take over, if there is one for this game.
pub(super) fn plan(job: &Leapfrog, modulus: usize) -> Option<(i64, Steady)> {
    let (frame, lines, blocking) = (job.frame, &job.lines, job.blocked > 0);
    let rays = &frame.shapes.rays;
    let (own, earlier): (Vec<_>, Vec<_>) = lines.along.iter().partition(|ray| ray.start[0] == 0);
    let suits = frame.max.len() == 2
        && lines.along.iter().all(|ray| ray.guard.is_always())
        && (lines.across.iter())
            .all(|rays| rays.end.is_none() && gate::period(&rays.guard).is_some())
        && lines.steps.len() <= MOST_STEPS
        && lines.stretches.is_empty()
        && matches!(own[..], [ray] if ray.start == ray.direction)
        && earlier.iter().all(|ray| ray.direction[1] == 1 && !blocking)
        && lines.steps.iter().all(|it| it.start[0] > 0 && !blocking);
    if !suits {
        return None;
    }
    let mut calm = Regions::new(&frame.rules).rows_used()?;
    if frame.rules.play == Play::Misere {
        let down = rays
            .iter()
            .filter(|ray| ray.start[1] <= 0 && ray.guard.is_always());
        let down = down.filter(|_| frame.rules.domain.is_none());
        calm = calm.max(down.map(|ray| ray.start[0]).min()?);
    }
    let directions = lines.across.iter().map(|rays| &rays.direction);
    let backs = lines.starts().chain(directions).map(|amounts| amounts[0]);
    let first = calm + backs.max()?;
    macro_rules! compiled {
        ($guarded:literal: $($n:literal $m:literal $d:literal),*) => {
            match (lines.across.len(), modulus, job.blocked + 1) {
                $(($n, $m, $d) => Some((first, walk::<$n, $m, $d, $guarded>)),)*
                _ => None,
            }
        };
    }
    if lines.across.iter().all(|rays| rays.guard.is_always()) {
        compiled!(false: 1 1 1, 2 1 1, 3 1 1, 4 1 1, 5 1 1, 6 1 1, 2 2 1, 3 2 1, 2 3 1, 2 1 2, 2 2 2, 2 1 3)
    } else {
        compiled!(true: 2 1 1, 3 1 1, 4 1 1, 6 1 1, 2 2 1, 3 2 1, 4 2 1, 3 3 1, 4 3 1, 4 4 1, 4 5 1)
    }
}

/// The cold cells of one row.
#[derive(Clone, Copy)]
struct Row<const M: usize, const D: usize> {
    cells: [[i64; D]; M],
    count: usize,
}

impl<const M: usize, const D: usize> Row<M, D> {
    const EMPTY: Self = Self {
        cells: [[0; D]; M],
        count: 0,
    };

    #[inline(always)]
    fn push(&mut self, y: i64) {
        self.cells.as_flattened_mut()[self.count] = y;
        self.count += 1;
    }
}

/// A [`Feed`] as a number of rows and a shift.
type Offset = (usize, i64);

/// Calls `visit` with each cell of row `x` that a move with this offset makes hot.
#[inline(always)]
fn reached<const M: usize, const D: usize>(
    history: &[Row<M, D>],
    x: u64,
    (back, shift): Offset,
    mut visit: impl FnMut(i64),
) {
    let row = &history[(x - back as u64) as usize & (history.len() - 1)];
    for (i, y) in row.cells.as_flattened().iter().enumerate() {
        if i >= row.count {
            break;
        }
        visit(y + shift);
    }
}

/// The sheets of one direction.
struct Lane<'a, const M: usize, const D: usize> {
    sheets: &'a mut [[[Taken; D]; M]],
    current: usize,
    /// The line of cell 0. It changes by `drift` when the sheet `turn` comes round again.
    shift: usize,
    drift: usize,
    turn: usize,
    first: Offset,
    others: Vec<Offset>,
    gate: Gate<M>,
}

impl<const M: usize, const D: usize> Lane<'_, M, D> {
    #[inline(always)]
    fn enter_row(&mut self, history: &[Row<M, D>], x: u64, width: i64) {
        self.current = next_in_turn(self.current, self.sheets.len());
        let drift = if self.current == self.turn {
            self.drift
        } else {
            0
        };
        self.shift = self.shift.wrapping_sub(drift);
        let (sheet, shift) = (&mut self.sheets[self.current], self.shift);
        let mut take = |y: i64| {
            if (y as u64) < width as u64 {
                let line = y as usize + shift;
                sheet[line % M].iter_mut().any(|set| set.insert(line / M));
            }
        };
        reached(history, x, self.first, &mut take);
        for &feed in &self.others {
            reached(history, x, feed, &mut take);
        }
    }
}

/// The lanes as the cells of one residue see them, and which of them count there.
struct Residue<'a, 'b, const N: usize, const M: usize, const D: usize>(
    &'a mut [Lane<'b, M, D>; N],
    usize,
    [bool; N],
);

impl<const N: usize, const M: usize, const D: usize> RowSets for Residue<'_, '_, N, M, D> {
    #[inline(always)]
    fn all(&mut self, room: usize, mut visit: impl FnMut(&mut Taken, usize) -> bool) -> bool {
        for (lane, counts) in self.0.iter_mut().zip(self.2) {
            if !counts {
                continue;
            }
            let line = self.1 + lane.shift;
            let sets = &mut lane.sheets[lane.current][line % M];
            for set in sets.iter_mut().take(room + 1) {
                if !visit(set, line / M) {
                    return false;
                }
            }
        }
        true
    }
}

/// The first of the cells `y`, `y + M`, … that is in at most `room` sets, or else one from `end` on.
#[inline(always)]
fn search<const N: usize, const M: usize, const D: usize, const GUARDED: bool>(
    lanes: &mut [Lane<'_, M, D>; N],
    room: usize,
    (mut y, end): (usize, usize),
    windows: &mut u64,
) -> usize {
    let residue = y % M;
    loop {
        let (mut counting, mut until) = ([true; N], end);
        if GUARDED {
            for (counts, lane) in counting.iter_mut().zip(&*lanes) {
                let (holds, change) = lane.gate.at(y);
                (*counts, until) = (holds, until.min(change));
            }
        }
        let cells = y / M..(until - residue).div_ceil(M);
        let mut seen = Residue(lanes, residue, counting);
        let found = first_with_room(&mut seen, room, cells.clone(), windows);
        if !GUARDED || found < cells.end || M * cells.end + residue >= end {
            return M * found + residue;
        }
        y = M * cells.end + residue;
    }
}

#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
fn walk<const N: usize, const M: usize, const D: usize, const GUARDED: bool>(
    ledger: &mut Ledger,
    first: i64,
    monitor: &Monitor,
    visit: Visit<'_>,
) -> Interruptible {
    let offset = |feed: &Feed| (feed.back, feed.shift);
    let (width, rows) = (ledger.width, ledger.rows.width() as u64);
    let mut history = vec![Row::<M, D>::EMPTY; ledger.history.depth()];
    let mask = history.len() - 1;
    for back in 1..=first.min(mask as i64) as usize {
        let cells = ledger.history.earlier(back - 1).iter().take(M * D);
        cells.for_each(|&y| history[(first - back as i64) as usize & mask].push(y));
    }
    let steps = Vec::from_iter(
        ledger.steps[0]
            .iter()
            .map(|it| (offset(it), it.gate.clone())),
    );
    let along = ledger.along.iter().map(|ray| offset(&ray.feed));
    let (ends, own): (Vec<Offset>, Vec<Offset>) = along.partition(|&(back, _)| back > 0);
    let stride = own[0].1 as usize;
    let (rows_cost, window_cost) = (ledger.nanoseconds(REPORT, 0), ledger.nanoseconds(0, 1));
    let (counts, _) = ledger.sets.all.as_chunks_mut::<D>();
    let (mut rest, _) = counts.as_chunks_mut::<M>();
    let mut lanes: [Lane<'_, M, D>; N] = std::array::from_fn(|i| {
        let pencil = &ledger.pencils[i];
        let sheets = rest.split_off_mut(..pencil.sheets.len());
        Lane {
            sheets: sheets.expect("each pencil has its sheets"),
            current: pencil.current,
            shift: pencil.sheets[pencil.current].shift,
            drift: pencil.direction.shift as usize,
            turn: 1 % pencil.sheets.len(),
            first: offset(&pencil.feeds[0]),
            others: pencil.feeds[1..].iter().map(offset).collect(),
            gate: Gate::new(&pencil.guard, first),
        }
    });
    // For each column, one more than the row of its cold cell. With one cold cell to a row, a row has
    // either the mirror image of that cell, or none below the diagonal.
    let mirror_from = ledger.mirror_from.filter(|_| M * D == 1);
    let mut mirrors = vec![0_u32; mirror_from.map_or(0, |_| width as usize)];
    let mirror_from = mirror_from.unwrap_or(0) as u64;
    let mut windows = 0;
    for x in first as u64..rows {
        for lane in &mut lanes {
            lane.enter_row(&history, x, width);
            if GUARDED {
                lane.gate.enter_row(x, width);
            }
        }
        let mut end = width;
        for &feed in &ends {
            reached(&history, x, feed, |y| end = end.min(y));
        }
        // For each residue: a cell before which none is cold, whether it was searched from, and
        // how many more cold cells the residue has room for.
        let (mut next, mut searched, mut room) =
            (std::array::from_fn::<_, M, _>(|y| y), [false; M], [D; M]);
        let mut row = Row::EMPTY;
        let mirror = usize::try_from(x).ok().and_then(|x| mirrors.get(x));
        match mirror.filter(|_| M * D == 1 && x >= mirror_from) {
            Some(0) => next[0] = x as usize,
            Some(&mirror) => (next[0], searched[0]) = (mirror as usize - 1, true),
            None => {}
        }
        loop {
            let y = next.into_iter().fold(usize::MAX, usize::min);
            let residue = y % M;
            if y >= end as usize {
                break;
            }
            if !std::mem::replace(&mut searched[residue], true) {
                let room = (room[residue] - 1).min(D - 1);
                next[residue] =
                    search::<N, M, D, GUARDED>(&mut lanes, room, (y, end as usize), &mut windows);
                continue;
            }
            (next[residue], searched[residue]) = (y + M, false);
            let mut stepped = false;
            for (step, gate) in &steps {
                let allowed = || gate.holds(&[x as i64, y as i64]) == Ok(true);
                reached(&history, x, *step, |hot| {
                    stepped |= hot == y as i64 && allowed()
                });
            }
            if stepped {
                continue;
            }
            if !visit(&[x as i64, y as i64]) {
                return Ok(());
            }
            row.push(y as i64);
            if M * D == 1 {
                if let Some(mirror) = mirrors.get_mut(y).filter(|_| y as u64 > x) {
                    *mirror = x as u32 + 1;
                }
                break;
            }
            for other in (0..M).filter(|&other| {
                other == residue || stride < M && other % stride == residue % stride
            }) {
                (room[other], searched[other]) = (room[other].saturating_sub(1), false);
                if room[other] == 0 || D == 1 {
                    next[other] = usize::MAX;
                }
            }
        }
        history[x as usize & mask] = row;
        if x % REPORT as u64 == 0 {
            monitor.progress.set(x);
            monitor.spend_long(rows_cost + std::mem::take(&mut windows) * window_cost)?;
        }
    }
    Ok(())
}
