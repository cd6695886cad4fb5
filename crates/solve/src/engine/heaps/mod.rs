//! One-pile games in which heaps split, under normal play: by the Sprague-Grundy theorem an option
//! is worth the XOR of its heaps.
//!
//! Splits in two go to the sparse-space method, unless the values grow with the heap. Options that a
//! heap shares with the one before are handed on, and all others are enumerated. Takes games whose
//! moves leave only smaller heaps.

mod dense;

use std::ops::Range;

use coldmap_rules::{
    Move, Position, counted,
    shape::{Ray, Run, Shapes, Splitting, newcomers},
};

use smallvec::SmallVec;

use self::dense::Dense;
use super::{
    method::{Attempt, Method, Offer, STRAY, Task, Unfinished},
    region::stretch,
    values::ValueSet,
    windows::Windows,
};
use crate::{
    Cells, Grid, Table,
    enumerate::{Enumerator, Sink, deliver_all},
    sparse::HeapValues,
};

/// Collects the values of the options of the heap that follows `earlier`.
struct OptionValues<'a> {
    earlier: &'a [u32],
    /// The heaps outside the domain and the forbidden options, both sorted.
    absent: &'a [i64],
    forbidden: &'a [Position],
    found: &'a mut Vec<u32>,
    /// If long runs of single heaps are handed on.
    windows: Option<&'a mut Windows>,
    stray: bool,
    /// Whether the heap itself was listed, which is no option.
    itself: bool,
}

impl OptionValues<'_> {
    #[inline]
    fn has_exceptions(&self) -> bool {
        !self.absent.is_empty() || !self.forbidden.is_empty()
    }

    #[inline]
    fn push(&mut self, heaps: impl Iterator<Item = i64> + Clone) {
        let option = || {
            let mut option: Position = heaps.clone().filter(|&heap| heap > 0).collect();
            option.sort_unstable();
            option
        };
        if self.has_exceptions() {
            let option = option();
            let is_absent = |heap| self.absent.binary_search(heap).is_ok();
            if self.forbidden.binary_search(&option).is_ok() || option.iter().any(is_absent) {
                return;
            }
        }
        let add = |sum, heap: i64| Some(sum ^ self.earlier.get(usize::try_from(heap).ok()?)?);
        match heaps.clone().try_fold(0, add) {
            Some(value) => self.found.push(value),
            None if *option() == [self.earlier.len() as i64] => self.itself = true,
            None => self.stray = true,
        }
    }
}

impl Sink for OptionValues<'_> {
    fn slide(&mut self, run: Run<'_>) -> bool {
        let (&[first], &[step], false) = (run.first, run.step, self.has_exceptions()) else {
            return false;
        };
        let last = first + (run.count - 1) * step;
        step != 0
            && first.max(last) < self.earlier.len() as i64
            && self.windows.as_mut().is_some_and(|windows| {
                windows.take(
                    first.min(last) as usize,
                    step.unsigned_abs() as usize,
                    run.count as usize,
                )
            })
    }

    #[inline]
    fn run(&mut self, run: Run<'_>) {
        let solved = |(&first, &step): (&i64, &i64)| {
            first.max(first + (run.count - 1) * step) < self.earlier.len() as i64
        };
        if run.count < 8 || self.has_exceptions() || !run.first.iter().zip(run.step).all(solved) {
            for k in 0..run.count {
                self.push(run.first.iter().zip(run.step).map(|(a, b)| a + k * b));
                if self.stray {
                    break;
                }
            }
            return;
        }
        let start = self.found.len();
        self.found.resize(start + run.count as usize, 0);
        for (first, step) in run.first.iter().zip(run.step) {
            for (value, k) in self.found[start..].iter_mut().zip(0..) {
                *value ^= self.earlier[(first + k * step) as usize];
            }
        }
    }

    fn batch(&mut self, columns: &[&[i64]]) {
        (0..columns[0].len()).for_each(|lane| self.push(columns.iter().map(|column| column[lane])));
    }

    fn is_done(&self) -> bool {
        self.stray
    }
}

struct Heaps {
    splitting: Splitting,
    /// The steps, each with the heaps that it may be made from, and the other moves that leave at
    /// most one heap.
    steps: Vec<(i64, Range<i64>)>,
    single: Shapes,
    /// The moves whose options stay for every larger heap, and those that give just the new ones.
    lasting: Vec<Move>,
    newcomers: Vec<Move>,
    /// Whether many options are handed on, so that the values are likely to grow with the heap.
    is_dense: bool,
}

pub(super) fn accept<'a>(task: &'a Task) -> Offer<'a> {
    let rules = task.rules;
    task.needs_heaps_that_add()?;
    let mut splitting = Splitting::new(rules);
    let (is_whole, mut lasting, mut new) = (
        rules.domain.is_none() && rules.forbids.is_empty(),
        Vec::new(),
        Vec::new(),
    );
    splitting.others.retain(|family| {
        let found = newcomers(family).filter(|_| is_whole);
        lasting.extend(found.is_some().then(|| family.clone()));
        found.map(|found| new.extend(found)).is_none()
    });
    let single = splitting.single(rules, &task.monitor.interrupt);
    let mut single = single.map_err(|error| error.to_string())?;
    let plain = |ray: &mut Ray| ray.is_step() && ray.guard.is_linear() && ray.start[0] > 0;
    let step = |ray: Ray| {
        let heaps = stretch(&ray.guard.linear, &[0], task.max[0] + 1);
        (ray.start[0], heaps.start.max(ray.start[0])..heaps.end)
    };
    let steps = single.rays.extract_if(.., plain).map(step).collect();
    let options = |slides| {
        Enumerator::new(rules, &single, &task.monitor)
            .estimate(&[task.max[0].min(1 << 12)], slides)
            .options
    };
    let is_dense = !lasting.is_empty() || is_whole && options(false) > options(true) + 20.0;
    Ok(Box::new(Heaps {
        splitting,
        steps,
        single,
        lasting,
        newcomers: new,
        is_dense,
    }))
}

impl Heaps {
    /// For the moves that are neither splits nor steps.
    fn listed<'a>(&self, task: &'a Task) -> Vec<Enumerator<'a>> {
        let others = Enumerator::of_moves(task.rules, &self.splitting.others, &task.monitor);
        let single = Enumerator::new(task.rules, &self.single, &task.monitor);
        let both = [others, single].into_iter();
        both.filter(|moves| !moves.is_empty()).collect()
    }
}

impl Method for Heaps {
    fn reason(&self, _: &Task) -> String {
        match self.splitting.splits.len() {
            0 => "heaps add by XOR, and each option is listed".into(),
            _ if self.is_dense => "heaps add by XOR, and the splits are searched for the few values that other moves do not give".into(),
count => { let kinds = counted(count, "kind");
                format!("heaps add by XOR, with the sparse-space method for {kinds} of split")
            }
        }
    }

    fn bytes(&self, task: &Task) -> u128 {
        task.cells()
            .saturating_mul(if self.is_dense { 40 } else { 16 })
    }

    /// Unless the values grow, the splits are taken to have a sparse space, as only the values can show.
    fn nanoseconds(&self, task: &Task) -> f64 {
        let new = Enumerator::of_moves(task.rules, &self.newcomers, &task.monitor);
        let listed = self.listed(task).into_iter().chain([new]);
        let listed = listed.map(|moves| moves.estimate(&task.max, self.is_dense));
        let listing: f64 = listed.map(|it| it.nanoseconds + it.options).sum();
        let (heaps, splits) = (task.cells() as f64, self.splitting.splits.len() as f64);
        let scanning = f64::from(self.is_dense) * splits * heaps / 25.0;
        heaps * (100.0 + 2.0 * self.steps.len() as f64 + listing + scanning)
    }

    /// Two small tables show how the work grows.
    fn forecast(&self, task: &Task) -> f64 {
        const TRIAL: i64 = 1 << 17;
        let hope = self.nanoseconds(task);
        if task.max[0] < 16 * TRIAL
            || self.is_dense
            || self.splitting.splits.is_empty()
            || hope > 1e4 * task.max[0] as f64
        {
            return hope;
        }
        let [half, whole] = [TRIAL / 2, TRIAL].map(|max| {
            let trial = task.up_to(&[max]);
            self.table(&trial)
                .map_or(1.0, |_| trial.monitor.work() as f64)
        });
        let power = if whole > 3.2 * half { 2 } else { 1 };
        hope.max(whole * (task.max[0] as f64 / TRIAL as f64).powi(power))
    }

    fn table(&self, task: &Task) -> Attempt<Table> {
        let (rules, monitor, count) = (task.rules, &task.monitor, task.max[0] as usize + 1);
        let (mut listed, from) = (self.listed(task), self.splitting.from);
        let mut all = vec![Enumerator::of_moves(rules, &rules.moves, monitor)];
        // Whether a move to no heap is legal then depends on how it was written.
        let empty_is_absent = !rules.exists(&[0])?;
        let (mut absent, mut found) = (Vec::new(), Vec::new());
        let mut heaps = HeapValues::new(&self.splitting.splits, count);
        let mut dense = self.is_dense.then(|| Dense::new(&self.splitting.splits));
        let (mut windows, mut lasting) = (Windows::new(&Grid::new(&task.max)), ValueSet::default());
        let mut arriving = [&self.lasting, &self.newcomers]
            .map(|moves| Enumerator::of_moves(rules, moves, monitor));
        monitor.progress.start(count as u64);
        for n in 0..count {
            monitor.progress.set(n as u64);
            let heap = [n as i64];
            found.clear();
            let exists = rules.exists(&heap)?;
            if !exists {
                absent.push(heap[0]);
            }
            let has_moves = exists && !rules.is_terminal(&heap)? && n > 0;
            let forbidden = match rules.forbids[..] {
                [_, ..] if has_moves => monitor.results(rules, &rules.forbids, &heap)?,
                _ => Vec::new(),
            };
            let earlier = dense.as_ref().map_or(&heaps.values, |dense| &dense.values);
            let mut values = OptionValues {
                earlier,
                absent: &absent,
                forbidden: &forbidden,
                found: &mut found,
                windows: None,
                stray: false,
                itself: false,
            };
            if n > 0 && !self.lasting.is_empty() {
                arriving[usize::from(n > 1)].options(&heap, &mut values)?;
                monitor.spend(values.found.len())?;
                values
                    .found
                    .drain(..)
                    .for_each(|value| lasting.insert(value as usize));
            }
            let itself_lasts = values.itself;
            values.windows = self.is_dense.then_some(&mut windows);
            if has_moves && empty_is_absent {
                deliver_all(&monitor.options(rules, &heap)?, &mut values, monitor)?;
            } else if has_moves {
                for (amount, _) in self.steps.iter().filter(|it| it.1.contains(&heap[0])) {
                    values.push([heap[0] - amount].into_iter());
                }
                for moves in if n < from { &mut all } else { &mut listed } {
                    moves.options(&heap, &mut values)?;
                }
            }
            if values.stray {
                return Err(STRAY);
            }
            // Each option is looked up among the exceptions.
            if values.has_exceptions() {
                monitor.spend_long(40 * found.len() as u64)?;
            }
            windows.slide(bytemuck::cast_slice(earlier), monitor)?;
            let value = match &mut dense {
                Some(dense) => {
                    let sets: SmallVec<[&ValueSet; 4]> = windows
                        .sets()
                        .chain(has_moves.then_some(&lasting))
                        .collect();
                    dense.solve_next(&sets, &found, has_moves && n >= from, monitor)?
                }
                None => heaps.solve_next(&found, has_moves && n >= from, monitor)?,
            };
            if itself_lasts {
                lasting.insert(value);
            }
            if value >= 1 << 29 {
                return Err(Unfinished::Unsuited("a value passes 2^29"));
            }
        }
        let mut cells: Vec<i32> =
            bytemuck::cast_vec(dense.map_or(heaps.values, |dense| dense.values));
        for n in absent {
            cells[n as usize] = Table::ABSENT;
        }
        Ok(task.table(None, Cells::Wide(cells.into())))
    }
}
