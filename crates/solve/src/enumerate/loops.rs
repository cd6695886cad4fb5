//! A move that is not linear, compiled to nested loops.
//!
//! A condition that is affine in a variable once the outer ones are fixed, such as `k*y <= x`,
//! becomes a bound of that loop. Any other is tested as early as its variables allow, and in the
//! innermost loop a batch at a time. Whatever goes wrong, the plain search of the rules takes over
//! for that position: it either finds the options or words the error.

use std::ops::Range;

use coldmap_rules::{
    Loop, Move, Rules,
    expr::{Binary, Cond, Expr, Interval},
    limits,
    shape::{Run, conjuncts},
};
use smallvec::SmallVec;

use super::{
    affine::{Affine, inequalities},
    batch::{LANES, Number, Test, keep},
    factors::Factors,
    sink::{GiveUp, Sink, deliver, deliver_all, deliver_steady},
};
use crate::{Error, Monitor, board::narrow};

#[derive(Clone, Debug, Default)]
struct Level {
    /// Each must be at least 0.
    bounds: Vec<Affine>,
    /// Tested before the loop is entered.
    filters: Vec<Cond>,
    /// Whether a pile limits the variable in a way that `bounds` do not say.
    loose: bool,
    /// A number that the variable, which is positive, must divide.
    multiple: Option<Expr>,
    /// About how long it takes to enter the loop.
    nanoseconds: usize,
}

struct Program {
    family: Move,
    /// One for each loop, and a last with the filters that are left.
    levels: Vec<Level>,
    /// The filters that are left, and the sizes, in terms of the innermost variable.
    tests: Vec<Test>,
    sizes: Vec<Number>,
    /// The sizes again, if all are affine in it. They then bound the innermost loop.
    affine_sizes: Option<Vec<Affine>>,
    /// Whether their slopes are the same at every position.
    is_steady: bool,
    /// About how long one value of the innermost variable takes in a batch.
    nanoseconds: usize,
}

struct State<'a> {
    monitor: &'a Monitor,
    rules: &'a Rules,
    slots: Vec<i64>,
    /// The range of each slot, good while the piles stay within theirs.
    ranges: Vec<Interval>,
    /// Room for the sizes that one choice leaves, and for those of a batch.
    left: Vec<i64>,
    step: Vec<i64>,
    columns: Vec<[i64; LANES]>,
    tried: u64,
    factors: Factors,
    /// Room for the divisors of each loop.
    divisors: Vec<Vec<i64>>,
}

pub(crate) struct Loops<'a> {
    program: Program,
    state: State<'a>,
}

impl<'a> Loops<'a> {
    /// The ranges of the slots while the piles are at most `max`, with open ends cut short.
    pub fn plausible(rules: &Rules, family: &Move, max: &[i64]) -> Vec<Interval> {
        let up_to = |&max: &i64| Interval::new(Some(0), Some(max));
        let piles: Vec<Interval> = max.iter().map(up_to).collect();
        let longest = max.iter().copied().max();
        let cut =
            |range: Interval| Interval::new(range.lo(), range.hi().or(longest.max(range.lo())));
        let ranges = rules.slot_ranges(family, &piles);
        ranges.into_iter().map(cut).collect()
    }

    pub fn new(rules: &'a Rules, family: &Move, monitor: &'a Monitor) -> Self {
        let (piles, depth) = (rules.piles.len(), family.loops.len());
        let last_variable =
            |mentions: &dyn Fn(usize) -> bool| (0..depth).rfind(|&level| mentions(piles + level));
        let mut levels = vec![Level::default(); depth + 1];
        let sizes = family.effect.sizes();
        let innermost = piles + depth.max(1) - 1;
        let affine = |size| Affine::new(size, innermost);
        let affine_sizes: Option<Vec<Affine>> = sizes.iter().map(affine).collect();
        for size in sizes {
            let mentions = |variable: usize| size.mentions(&|slot| slot == variable);
            let last = last_variable(&mentions);
            for level in (0..depth).filter(|&level| mentions(piles + level)) {
                match Affine::new(size, piles + level).filter(|_| Some(level) == last) {
                    Some(_) if level + 1 == depth && affine_sizes.is_some() => {}
                    Some(bound) => levels[level].bounds.push(bound),
                    None => levels[level].loose = true,
                }
            }
        }
        // From the first condition that may fault, conditions keep their order and come last, so
        // that none hides a fault that the rules as written would meet.
        let usual = Self::plausible(rules, family, &vec![1 << 14; piles]);
        let mut in_order = false;
        for condition in conjuncts(&family.condition) {
            in_order |= condition.may_fault(&usual);
            let last = last_variable(&|variable| condition.mentions(&|slot| slot == variable));
            let bounds: Option<Vec<Affine>> = last.and_then(|level| {
                let rows = inequalities(&condition)?.into_iter();
                rows.map(|row| Affine::new(&row, piles + level)).collect()
            });
            match (last, bounds) {
                _ if in_order => levels[depth].filters.push(condition),
                (Some(level), Some(bounds)) => levels[level].bounds.extend(bounds),
                (Some(level), None)
                    if levels[level].multiple.is_none()
                        && let Some(number) =
                            multiple(&condition, &family.loops[level], piles + level) =>
                {
                    levels[level].multiple = Some(number)
                }
                (Some(level), None) => levels[level + 1].filters.push(condition),
                (None, _) => levels[0].filters.push(condition),
            }
        }
        let test = |filter: &Cond| Test::new(filter, innermost);
        let tests: Vec<Test> = levels[depth].filters.iter().map(test).collect();
        let width = sizes.len();
        let sizes: Vec<Number> = sizes.iter().map(|it| Number::new(it, innermost)).collect();
        for level in &mut levels {
            let numbers = level.filters.iter().flat_map(Cond::numbers);
            level.nanoseconds = 20 + 4 * numbers.map(Expr::size).sum::<usize>();
        }
        let program = Program {
            family: family.clone(),
            nanoseconds: 1 + tests
                .iter()
                .map(Test::nanoseconds)
                .chain(sizes.iter().map(|it| it.nanoseconds() / 2))
                .sum::<usize>()
                .max(1),
            tests,
            sizes,
            is_steady: affine_sizes.iter().flatten().all(Affine::is_steady),
            affine_sizes,
            levels,
        };
        let state = State {
            monitor,
            rules,
            slots: vec![0; piles + depth],
            ranges: Vec::new(),
            left: vec![0; width],
            step: vec![0; width],
            columns: vec![[0; LANES]; width],
            tried: 0,
            factors: Factors::default(),
            divisors: vec![Vec::new(); depth],
        };
        Self { program, state }
    }

    pub fn lists_divisors(&self) -> bool {
        let Program { family, levels, .. } = &self.program;
        family
            .loops
            .iter()
            .zip(levels)
            .any(|(values, level)| matches!(values, Loop::Divisors(_)) || level.multiple.is_some())
    }

    pub fn options(&mut self, position: &[i64], sink: &mut impl Sink) -> Result<(), Error> {
        let Self { program, state } = self;
        state.slots[..position.len()].copy_from_slice(position);
        state.tried = 0;
        if state.level(program, 0, sink).is_ok() {
            return Ok(());
        }
        let (monitor, family) = (state.monitor, std::slice::from_ref(&program.family));
        monitor.spend(1000 + 50 * state.tried.min(limits::CANDIDATES) as usize)?;
        let results = monitor.results(state.rules, family, position)?;
        deliver_all(&results, sink, monitor)
    }
}

/// The number that `condition` asks the variable `slot` to divide, if that runs over many positive values.
fn multiple(condition: &Cond, values: &Loop, slot: usize) -> Option<Expr> {
    let (Cond::Equal(rest, Expr::Const(0)) | Cond::Equal(Expr::Const(0), rest)) = condition else {
        return None;
    };
    let Expr::Binary(Binary::Mod, number, divisor) = rest else {
        return None;
    };
    let is_long = matches!(values, Loop::Range(Expr::Const(1..), to) if !matches!(to, Some(Expr::Const(..64))));
    let suits = is_long && **divisor == Expr::Slot(slot) && !number.mentions(&|it| it == slot);
    suits.then(|| (**number).clone())
}

impl State<'_> {
    fn level(
        &mut self,
        program: &Program,
        depth: usize,
        sink: &mut impl Sink,
    ) -> Result<(), GiveUp> {
        let level = &program.levels[depth];
        for filter in &level.filters {
            if !filter.eval(&self.slots)? {
                return Ok(());
            }
        }
        let Some(values) = program.family.loops.get(depth) else {
            for (left, size) in self.left.iter_mut().zip(program.family.effect.sizes()) {
                *left = size.eval(&self.slots)?;
            }
            if self.left.iter().all(|&size| size >= 0) {
                sink.one(&self.left);
            }
            return Ok(());
        };
        let slot = self.rules.piles.len() + depth;
        let mut range = i64::MIN..i64::MAX;
        for bound in &level.bounds {
            let (constant, slope) = bound.eval(&self.slots)?;
            narrow(&mut range, constant, slope);
        }
        let innermost = depth + 1 == program.family.loops.len();
        let affine_sizes = program.affine_sizes.as_ref().filter(|_| innermost);
        let sizes = affine_sizes.into_iter().flatten();
        for ((size, constant), slope) in sizes.zip(&mut self.left).zip(&mut self.step) {
            (*constant, *slope) = size.eval(&self.slots)?;
            narrow(&mut range, *constant, *slope);
        }
        let (from, to) = match values {
            Loop::Range(from, to) => (from, to),
            Loop::Divisors(number) => {
                let number = number.eval(&self.slots)?;
                return self.divisors_within(program, depth, number, range, sink);
            }
            Loop::List(items) => {
                for item in items {
                    self.monitor.spend(20)?;
                    self.slots[slot] = item.eval(&self.slots)?.checked_add(1).ok_or(GiveUp)? - 1;
                    if range.contains(&self.slots[slot]) {
                        self.level(program, depth + 1, sink)?;
                    }
                }
                return Ok(());
            }
        };
        range.start = range.start.max(from.eval(&self.slots)?);
        if let Some(to) = to {
            range.end = range.end.min(to.eval(&self.slots)?.saturating_add(1));
        }
        if let Some(number) = level.multiple.as_ref().filter(|_| !range.is_empty())
            && let number @ 1.. = number.eval(&self.slots)?.checked_abs().ok_or(GiveUp)?
        {
            return self.divisors_within(program, depth, number, range, sink);
        }
        if !range.is_empty()
            && (range.end == i64::MAX || level.loose && range.end.abs_diff(range.start) > 32)
        {
            let last = self.last_value(program, slot);
            range.end = range.end.min(last.saturating_add(1));
        }
        if range.is_empty() {
            return Ok(());
        }
        let count = range.end.abs_diff(range.start);
        if affine_sizes.is_some() && program.tests.is_empty() && count < 1 << 40 {
            let (monitor, run) = (self.monitor, self.run(&range)?);
            return match program.is_steady {
                true => deliver_steady(run, sink, monitor),
                false => deliver(run, sink, monitor),
            };
        }
        self.tried = self.tried.saturating_add(count);
        if self.tried > 1000 * limits::CANDIDATES {
            return Err(GiveUp);
        }
        if innermost && count > 3 {
            return self.batches(program, range, sink);
        }
        for value in range {
            if sink.is_done() {
                break;
            }
            self.monitor.spend(program.levels[depth + 1].nanoseconds)?;
            self.slots[slot] = value;
            self.level(program, depth + 1, sink)?;
        }
        Ok(())
    }

    /// Runs the loop at `depth` over the divisors of `number` that are in `range`.
    fn divisors_within(
        &mut self,
        program: &Program,
        depth: usize,
        number: i64,
        range: Range<i64>,
        sink: &mut impl Sink,
    ) -> Result<(), GiveUp> {
        let mut all = std::mem::take(&mut self.divisors[depth]);
        self.monitor
            .spend(self.factors.divisors(number, &mut all))?;
        let (innermost, range) = (
            depth + 1 == program.family.loops.len(),
            range.start.max(1)..range.end.min(number.saturating_add(1)),
        );
        if innermost && program.affine_sizes.is_some() && program.tests.is_empty() {
            if !range.is_empty() {
                sink.picks(self.run(&range)?, range.start, &all);
            }
        } else if innermost {
            all.retain(|divisor| range.contains(divisor));
            for lanes in all.chunks_mut(LANES) {
                self.batch(program, lanes, sink)?;
            }
        } else {
            for &divisor in all.iter().filter(|it| range.contains(it)) {
                self.slots[self.rules.piles.len() + depth] = divisor;
                self.level(program, depth + 1, sink)?;
            }
        }
        self.divisors[depth] = all;
        Ok(())
    }

    /// A value of `slot` past which there is no move. Finding one is slow, so it is found for a
    /// stretch of the row at a time.
    fn last_value(&mut self, program: &Program, slot: usize) -> i64 {
        let piles = &self.slots[..self.rules.piles.len()];
        let within = |(range, size): (&Interval, &i64)| {
            range.lo() <= Some(*size) && Some(*size) <= range.hi()
        };
        if self.ranges.is_empty() || !self.ranges.iter().zip(piles).all(within) {
            let mut ranges: Vec<Interval> = piles.iter().copied().map(Interval::point).collect();
            let size = piles[piles.len() - 1];
            for stretch in [size / 8 + 8, 0] {
                ranges[piles.len() - 1] =
                    Interval::new(Some(size), Some(size.saturating_add(stretch)));
                self.ranges = self.rules.slot_ranges(&program.family, &ranges);
                if self.ranges.iter().all(|range| range.hi().is_some()) {
                    break;
                }
            }
        }
        self.ranges[slot].hi().unwrap_or(i64::MAX)
    }

    /// The options for `range`, where `left` and `step` hold the sizes as functions of the innermost variable.
    #[inline(always)]
    fn run(&mut self, range: &Range<i64>) -> Result<Run<'_>, GiveUp> {
        for (size, slope) in self.left.iter_mut().zip(&self.step) {
            let at = |k: i64| slope.checked_mul(k)?.checked_add(*size);
            *size = at(range.end - 1).and(at(range.start)).ok_or(GiveUp)?;
        }
        let (first, step, count) = (&self.left, &self.step, range.end - range.start);
        Ok(Run { first, step, count })
    }

    fn batches(
        &mut self,
        program: &Program,
        range: Range<i64>,
        sink: &mut impl Sink,
    ) -> Result<(), GiveUp> {
        let mut lanes = [0; LANES];
        for from in range.clone().step_by(LANES) {
            let count = range.end.abs_diff(from).min(LANES as u64) as usize;
            for (i, lane) in lanes.iter_mut().enumerate() {
                *lane = from.wrapping_add(i as i64);
            }
            self.batch(program, &mut lanes[..count], sink)?;
            if sink.is_done() {
                break;
            }
        }
        Ok(())
    }

    /// Delivers the moves for these values of the innermost variable.
    #[inline(always)]
    fn batch(
        &mut self,
        program: &Program,
        lanes: &mut [i64],
        sink: &mut impl Sink,
    ) -> Result<(), GiveUp> {
        let mut count = lanes.len();
        self.monitor.spend(40 + count * program.nanoseconds)?;
        for test in &program.tests {
            if count > 0 {
                let mask = test.eval(&self.slots, &lanes[..count])?;
                count = keep(&mut lanes[..count], mask);
            }
        }
        if count == 0 {
            return Ok(());
        }
        let mut legal = !0;
        for (size, column) in program.sizes.iter().zip(&mut self.columns) {
            let column = &mut column[..count];
            size.eval(&self.slots, &lanes[..count], column)?;
            if column.iter().fold(0, |bits, size| bits | size) < 0 {
                let lanes = column.iter().zip(0..);
                legal &= lanes.fold(0, |mask, (&size, i)| mask | u64::from(size >= 0) << i);
            }
        }
        let kept = self.columns.iter_mut().map(|column| {
            let count = keep(&mut column[..count], legal);
            &column[..count]
        });
        let columns: SmallVec<[&[i64]; 4]> = kept.collect();
        match columns[..] {
            [] => sink.one(&[]),
            _ => sink.batch(&columns),
        }
        Ok(())
    }
}
