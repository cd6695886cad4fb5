//! The shapes of all the moves of a game.

use coldmap_core::{Interrupt, Interrupted};

use super::{
    Guard, Linear, Nest, Ray, System, cases, conjuncts, forbid, lattice::Image, rays, regions,
};
use crate::{
    Loop, Move, Rules,
    expr::{Binary, Cond, Expr, Interval},
    symmetry::rearrange,
};

/// With more moves and forbids than this, finding shapes would take longer than it saves.
const MOST_PAIRS: usize = 4000;

/// The moves of a game whose heaps do not split. Each holds only where its result exists.
#[derive(Clone, Debug, Default)]
pub struct Shapes {
    /// Steps and rays.
    pub rays: Vec<Ray>,
    /// Cones, and linear moves whose amounts depend on the position.
    pub polyhedra: Vec<Polyhedron>,
    /// Moves that are not linear.
    pub irregular: Vec<Move>,
    /// The forbids, if they could not be folded into the moves and must still be applied.
    pub forbids: Vec<Move>,
    /// Inequalities that hold at every position.
    pub domain: System,
}

/// Moves given by inequalities in the piles and some integer unknowns.
#[derive(Clone, Debug)]
pub struct Polyhedron {
    /// The inequalities.
    pub system: System,
    /// The piles after the move.
    pub results: Vec<Linear>,
    /// A further condition on the position that is moved from.
    pub guard: Cond,
    /// Loops over the options of a position, the guard aside.
    pub options: Nest,
    /// The same moves, if they take the same amounts from every position and add to no pile.
    pub cone: Option<Cone>,
}

/// Moves whose amounts fill a region that is the same for every position.
#[derive(Clone, Debug)]
pub struct Cone {
    /// Loops over the amounts that are at most the given piles.
    pub amounts: Nest,
    /// Where the moves may be made. It asks nothing of their result.
    pub guard: Guard,
}

impl Cone {
    fn new(mut amounts: Image, guard: Guard) -> Option<Self> {
        let only_takes = amounts.outputs.iter().all(|it| amounts.system.implies(it));
        let each = amounts.outputs.iter().enumerate();
        let left: Option<Vec<Linear>> = each
            .map(|(pile, amount)| Linear::column(pile).minus(amount))
            .collect();
        amounts.system = amounts.system.with(left?);
        let amounts = Nest::new(amounts).filter(|_| only_takes && guard.target.is_empty())?;
        Some(Self { amounts, guard })
    }
}

impl Polyhedron {
    /// Loops over the positions up to `max` that can move to a given one, the guard aside.
    pub fn sources(&self, max: &[i64]) -> Option<Nest> {
        let piles = max.len();
        let columns = self
            .results
            .iter()
            .map(Linear::width)
            .fold(self.system.width(), usize::max);
        let shifted: Vec<Linear> = (0..columns.max(piles))
            .map(|column| Linear::column(piles + column))
            .collect();
        let mut system: System = self
            .system
            .rows()
            .map(|row| row.compose(&shifted))
            .collect::<Option<_>>()?;
        for (i, result) in self.results.iter().enumerate() {
            let arrives = result.compose(&shifted)?.minus(&Linear::column(i))?;
            system = system
                .with_zero(&arrives)
                .with([shifted[i].clone(), shifted[i].affine(-1, max[i])]);
        }
        Nest::new(Image {
            known: piles,
            system,
            outputs: shifted[..piles].to_vec(),
        })
    }
}

impl Shapes {
    /// The shapes of the moves of `rules`.
    pub fn new(rules: &Rules) -> Self {
        Self::new_until(rules, &Interrupt::default()).expect("nothing can set this flag")
    }

    /// The same as [`Self::new`], unless `interrupt` is set first. A few milliseconds are usual,
    /// but thousands of strips, or a move with many variables, can take minutes.
    pub fn new_until(rules: &Rules, interrupt: &Interrupt) -> Result<Self, Interrupted> {
        let piles = rules.piles.len();
        let mut shapes = Self {
            domain: convex_domain(rules, interrupt),
            ..Self::default()
        };
        let few = rules.moves.len().saturating_mul(1 + rules.forbids.len()) <= MOST_PAIRS;
        let folded = rules.moves.iter().map(|family| match rules.forbids[..] {
            [] => Some(family.clone()),
            _ if few => forbid::subtract(family, &rules.forbids, piles, &shapes.domain, interrupt),
            _ => None,
        });
        let moves: Vec<Move> = folded.collect::<Option<_>>().unwrap_or_else(|| {
            shapes.forbids = rules.forbids.clone();
            rules.moves.clone()
        });
        let mut seen = rustc_hash::FxHashSet::default();
        for family in moves {
            interrupt.check()?;
            let few = rules.moves.len() <= MOST_PAIRS;
            let Some((rays, polyhedra)) = few
                .then(|| shapes.reduce(&family, piles, interrupt))
                .flatten()
            else {
                shapes.irregular.push(family);
                continue;
            };
            shapes.rays.extend(rays);
            let new = |p: &Polyhedron| {
                seen.insert((p.system.clone(), p.results.clone(), p.guard.clone()))
            };
            shapes.polyhedra.extend(polyhedra.into_iter().filter(new));
        }
        shapes.rays = rays::merge(shapes.rays, &shapes.domain, interrupt)?;
        interrupt.check().map(|()| shapes)
    }

    fn reduce(
        &self,
        family: &Move,
        piles: usize,
        interrupt: &Interrupt,
    ) -> Option<(Vec<Ray>, Vec<Polyhedron>)> {
        let cases = cases::split(family, piles, &self.domain, interrupt);
        let guard = Cond::All(cases.leftover);
        // A guard is tested where the move as written might not test it, so it must not fault.
        let usual = vec![Interval::new(Some(0), Some(1 << 20)); piles];
        if guard.mentions(&|slot| slot >= piles) || guard.may_fault(&usual) {
            return None;
        }
        let (mut rays, mut polyhedra) = (Vec::new(), Vec::new());
        for (system, results) in cases.cases {
            interrupt.check().ok()?;
            let results = results?;
            let fixed = rays::fixed_amounts(&system, &results, &guard, &self.domain, interrupt);
            if let Some((amounts, guard)) = &fixed
                && let Some(found) = rays::of_amounts(amounts, guard, interrupt)
            {
                rays.extend(found);
                continue;
            }
            let image = Image {
                known: piles,
                system: system.with(self.domain.rows().filter_map(|row| row.compose(&results))),
                outputs: results,
            };
            let image = image.reduce()?;
            // Solving its equalities can show that a case has no integer point after all.
            if image.system.is_empty() {
                continue;
            }
            let cone = fixed.and_then(|(amounts, guard)| Cone::new(amounts, guard));
            let layers = if cone.is_none() { layers(&image) } else { None };
            for image in layers.unwrap_or_else(|| vec![image]) {
                polyhedra.push(Polyhedron {
                    options: Nest::new(image.clone())?,
                    cone: cone.clone(),
                    system: image.system,
                    results: image.outputs,
                    guard: guard.clone(),
                });
            }
        }
        Some((rays, polyhedra))
    }

    /// Whether `rules`, which have these shapes, are visibly the same when pile i takes the place
    /// `permutation[i]`.
    pub fn keeps(&self, rules: &Rules, permutation: &[usize]) -> bool {
        let mirrored = |ray: &Ray| {
            let mut image = ray.clone();
            image.start = rearrange(&ray.start, permutation).into();
            image.direction = rearrange(&ray.direction, permutation).into();
            ray.guard.is_always() && self.rays.binary_search(&image).is_ok()
        };
        let only_rays =
            self.polyhedra.is_empty() && self.irregular.is_empty() && self.forbids.is_empty();
        rules.keeps(permutation)
            || rules.board_keeps(permutation) && only_rays && self.rays.iter().all(mirrored)
    }
}

/// A region that is thin along a slant in its unknowns, as a few with one unknown less. Loops over the
/// whole would give its options one or two at a time.
fn layers(image: &Image) -> Option<Vec<Image>> {
    let is_slanted = |row: &Linear| image.unknowns().filter(|&it| row.get(it) != 0).count() > 1;
    let thin =
        image
            .system
            .rows()
            .filter(is_slanted)
            .find_map(|row| match image.system.bounds(&row) {
                (Some(from), Some(to)) if to - from < 6 => Some((row, from..=to)),
                _ => None,
            });
    let (row, values) = thin?;
    let systems = values.map(|value| image.system.clone().with_zero(&row.affine(1, -value)));
    let layers = systems.filter(|system| !system.is_empty()).map(|system| {
        Image {
            system,
            ..image.clone()
        }
        .reduce()
    });
    let mut layers: Vec<Image> = layers.collect::<Option<_>>()?;
    layers.retain(|layer| !layer.system.is_empty());
    layers
        .iter()
        .all(|layer| Nest::new(layer.clone()).is_some())
        .then_some(layers)
}

/// Every pile is at least 0, and each part of the domain that is one polyhedron holds.
pub fn linear_domain(rules: &Rules) -> System {
    convex_domain(rules, &Interrupt::default())
}

fn convex_domain(rules: &Rules, interrupt: &Interrupt) -> System {
    let piles = rules.piles.len();
    let parts = rules
        .domain
        .iter()
        .flat_map(|domain| conjuncts(&domain.meaning));
    let convex = parts
        .take_while(|_| interrupt.is_clear())
        .filter_map(|part| regions(&part, piles).filter(|regions| regions.len() == 1))
        .flatten();
    convex.fold(cases::natural(piles), |domain, region| {
        domain.with(region.rows())
    })
}

/// `family` with an end on each open range that its linear conditions bound only together, as
/// `take = ["k - l", "2*l - k"]` does.
pub(crate) fn close_ranges(family: &Move, piles: usize) -> Move {
    let cases = cases::split(family, piles, &cases::natural(piles), &Interrupt::default()).cases;
    let mut closed = family.clone();
    for (slot, values) in (piles..).zip(&mut closed.loops) {
        let Loop::Range(from, end @ None) = values else {
            continue;
        };
        let mut ends = cases.iter().map(|(system, _)| {
            let shadow = system.shadow(|column| column < piles || column == slot);
            let row = shadow.rows().find(|row| row.get(slot) < 0)?;
            let rest = row.substitute(slot, &Linear::default())?.to_expr();
            Some(Expr::binary(Binary::Div, rest, Expr::Const(-row.get(slot))))
        });
        let nothing = from.clone() - Expr::Const(1);
        *end = ends
            .try_fold(nothing, |a, b| Some(Expr::binary(Binary::Max, a, b?)))
            .filter(|_| cases.len() <= 64);
    }
    closed
}
