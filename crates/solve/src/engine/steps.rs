//! Moves that are not linear but take the same amounts everywhere, such as a square from one pile.
//! They are listed once, as steps.

use std::collections::BTreeMap;

use coldmap_rules::{
    Effect, Move, Position, Rules,
    expr::{Binary, Expr},
    shape::{Shapes, simplify},
};

use crate::{Enumerator, Frame, Interruptible, Monitor};

/// With more steps than this, a list is no faster than the loops.
const MOST: usize = 1 << 22;

/// Removes from `shapes` each irregular move that is a set of steps which add to no pile, and
/// gives the steps that fit within `frame`, in rising order of the last amount.
pub(super) fn extract(
    frame: &Frame,
    shapes: &mut Shapes,
    monitor: &Monitor,
) -> Interruptible<Vec<Position>> {
    let mut unbounded = frame.rules.clone();
    unbounded.domain = None;
    let mut steps = Vec::new();
    shapes.irregular.retain(|family| {
        let found = list(&unbounded, family, &frame.max, monitor);
        let fitting = found.filter(|found| steps.len() + found.len() <= MOST);
        fitting.map(|found| steps.extend(found)).is_none()
    });
    let order = |a: &Position, b: &Position| a.iter().rev().cmp(b.iter().rev());
    monitor.interrupt.sort_by(&mut steps, order)?;
    steps.dedup();
    Ok(steps)
}

/// About how many steps [`extract`] gives, and how long it takes to list the other moves of `rest`
/// at one cell.
pub(super) fn estimate(
    frame: &Frame,
    mut rest: Shapes,
    slides: bool,
    monitor: &Monitor,
) -> (f64, f64) {
    let (rules, max) = (&frame.rules, &frame.max);
    let fixed = |family: &mut Move| has_fixed_amounts(family, max.len());
    let steps: Vec<Move> = rest.irregular.extract_if(.., fixed).collect();
    let steps = Enumerator::of_moves(rules, &steps, monitor).estimate(max, false);
    let rest = Enumerator::new(rules, &rest, monitor).estimate(max, slides);
    (steps.options, rest.nanoseconds)
}

fn has_fixed_amounts(family: &Move, piles: usize) -> bool {
    let amount = |(pile, size): (usize, &Expr)| match size {
        Expr::Binary(Binary::Sub, from, amount) if **from == Expr::Slot(pile) => (**amount).clone(),
        _ => simplify(&(Expr::Slot(pile) - size.clone())),
    };
    let amounts = family.effect.sizes().iter().enumerate().map(amount);
    let taking = Move {
        effect: Effect::Piles(amounts.collect()),
        ..family.clone()
    };
    !taking.numbers().any(|it| it.mentions(&|slot| slot < piles))
}

fn list(rules: &Rules, family: &Move, max: &[i64], monitor: &Monitor) -> Option<Vec<Position>> {
    let family = has_fixed_amounts(family, max.len()).then_some(std::slice::from_ref(family))?;
    let results = monitor.results(rules, family, max).ok()?;
    let step = |result: Position| {
        monitor.check().ok()?;
        let amounts = max.iter().zip(result).map(|(max, left)| max - left);
        amounts.map(|a| (a >= 0).then_some(a)).collect()
    };
    results.into_iter().map(step).collect()
}

/// Steps that differ only in the last amount, and are so close together that bits hold them best.
pub(super) struct Pattern {
    pub first: Position,
    /// Bit i is the step that takes i more from the last pile.
    pub bits: Vec<u64>,
}

impl Pattern {
    /// Removes such steps from those of [`extract`].
    pub fn extract(steps: &mut Vec<Position>, monitor: &Monitor) -> Interruptible<Vec<Self>> {
        let mut rows: BTreeMap<Position, Vec<i64>> = BTreeMap::new();
        for step in &*steps {
            monitor.check()?;
            let (last, others) = step.split_last().expect("there is a pile");
            rows.entry(others.into()).or_default().push(*last);
        }
        let span = |lasts: &[i64]| (lasts[lasts.len() - 1] - lasts[0]) as u64 + 1;
        rows.retain(|_, lasts| lasts.len() as u64 >= 8 + span(lasts) / 256);
        steps.retain(|step| !rows.contains_key(&step[..step.len() - 1]));
        let pattern = |(mut first, lasts): (Position, Vec<i64>)| {
            let mut bits = vec![0; span(&lasts).div_ceil(64) as usize];
            for bit in lasts.iter().map(|last| (last - lasts[0]) as usize) {
                bits[bit / 64] |= 1 << (bit % 64);
            }
            first.push(lasts[0]);
            Self { first, bits }
        };
        Ok(rows.into_iter().map(pattern).collect())
    }
}
