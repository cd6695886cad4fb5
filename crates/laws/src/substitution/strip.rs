//! Whether the positions stay near their ray.
//!
//! Give each letter the weight y − s·x of its step. A position's distance from the ray is the weight
//! of a prefix of w, and a prefix is made of words σᵏ(c), a bounded number for each k. Their weights
//! obey the recurrence P of the steps, without its root λ. So the other roots of P decide:
//!
//! - Inside the unit circle, they add up to a bounded distance.
//! - One outside, λ₂, makes the distance grow like x^θ, with θ = log |λ₂| / log λ. For a word of rows,
//!   P is the least recurrence of the lengths, so every root does occur in the weight of some σᵏ(c).
//! - A root of unity gives weights that repeat in k. Either they cancel along every cycle of letters,
//!   or the distance grows like a power of log x.

use dashu_int::{
    IBig,
    ops::{BitTest, UnsignedAbs},
};
use num_integer::lcm;

use super::{Substitution, matrix::Matrix};
use crate::{Polynomial, polynomial::Interval, work::Work};

/// Distances are worked out to so many binary places.
const PLACES: usize = 40;
/// The least and the largest of no numbers.
const EMPTY: [i64; 2] = [i64::MAX / 2, i64::MIN / 2];
/// No weight, and no extreme, may be larger than this.
const LARGEST: i64 = 1 << 58;
const LONGEST_PERIOD: usize = 100_000;

/// What becomes of the distance y − s·x.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Spread {
    /// It stays between these, if they were worked out.
    Bounded(Option<[f64; 2]>),
    /// Its extremes grow like this power of x.
    Power(f64),
    /// They grow like a power of log x.
    Logarithmic,
    Unclear,
}

/// The recurrence P of the steps, with its roots sorted into three kinds.
pub(super) struct Recurrence {
    whole: Polynomial,
    /// How often 0 is a root.
    zeros: usize,
    /// The order of each cyclotomic factor, as often as it divides.
    orders: Vec<usize>,
    /// The factor that has the other roots.
    pub essential: Polynomial,
}

impl Recurrence {
    pub fn new(whole: Polynomial) -> Self {
        let (zeros, rest) = whole.without_zero_roots();
        let (orders, essential) = rest.without_roots_of_unity();
        Self {
            whole,
            zeros,
            orders,
            essential,
        }
    }
}

/// What is known of a substitution.
pub(super) struct Facts<'a> {
    /// With its root letter.
    pub rooted: &'a Substitution,
    pub is_of_rows: bool,
    pub matrix: &'a Matrix,
    /// Of each pile, by class.
    pub steps: &'a [Vec<i64>],
    pub recurrence: &'a Recurrence,
    pub root: &'a Interval,
    pub work: &'a Work<'a>,
}

/// The nearest thousandths outside two numbers that have so many binary `places`.
pub(super) fn thousandths([low, high]: [i128; 2], places: usize) -> [f64; 2] {
    [(low * 1000) >> places, ((high * 1000) >> places) + 1].map(|it| it as f64 / 1000.0)
}

fn wider(a: [i64; 2], b: [i64; 2]) -> [i64; 2] {
    [a[0].min(b[0]), a[1].max(b[1])]
}

/// Widens each of `known` to take in `more`, and tells by how much at most.
fn widen(known: &mut [[i64; 2]], more: &[[i64; 2]]) -> i64 {
    let each = known.iter_mut().zip(more).map(|(known, &more)| {
        let before = std::mem::replace(known, wider(*known, more));
        (before[0] - known[0]).max(known[1] - before[1])
    });
    each.max().unwrap_or(0)
}

impl Facts<'_> {
    /// `minimal` is the polynomial of λ, if that is known.
    pub fn spread(&self, minimal: Option<&Polynomial>) -> Spread {
        let Recurrence {
            zeros,
            orders,
            essential,
            ..
        } = self.recurrence;
        // The weights of other steps than those of rows may lack a root of P.
        let unbounded = |spread: Spread| {
            if self.is_of_rows {
                spread
            } else {
                Spread::Unclear
            }
        };
        let Some(radius) = essential.pisot_radius() else {
            let exponent = essential.second_root_exponent(self.root, self.work.interrupt);
            return exponent.map_or(Spread::Unclear, |it| unbounded(Spread::Power(it)));
        };
        if orders.windows(2).any(|it| it[0] == it[1]) {
            return unbounded(Spread::Logarithmic);
        }
        let piles = if self.is_of_rows {
            &self.steps[..1]
        } else {
            self.steps
        };
        for (&order, steps) in orders
            .iter()
            .flat_map(|it| piles.iter().map(move |pile| (it, pile)))
        {
            match self.cancels(order, steps) {
                Some(true) => {}
                Some(false) => return unbounded(Spread::Logarithmic),
                None => return Spread::Unclear,
            }
        }
        let period = (orders.iter()).try_fold(1, |all, &it| {
            Some(lcm(all, it)).filter(|&it| it <= LONGEST_PERIOD)
        });
        let wanted = period.zip(minimal).filter(|_| self.is_of_rows);
        Spread::Bounded(wanted.and_then(|(period, it)| self.bounds(it, radius, *zeros, period)))
    }

    /// From the extremes of the weights of the prefixes of each σᵏ(c), those for k + 1. `weights` are
    /// those of the whole words σᵏ(c), by class.
    fn climb(&self, extremes: &[[i64; 2]], weights: &[i64]) -> Option<Vec<[i64; 2]>> {
        let each = self.rooted.letters.iter().map(|letter| {
            let (mut before, mut all) = (0_i64, EMPTY);
            for &child in &letter.image {
                let own = extremes[child as usize];
                if own != EMPTY {
                    all = wider(all, own.map(|it| it + before));
                }
                before =
                    before.checked_add(weights[self.matrix.classes[child as usize] as usize])?;
                (before.abs() < LARGEST).then_some(())?;
            }
            (all == EMPTY || all[0].abs().max(all[1].abs()) < LARGEST).then_some(all)
        });
        self.work
            .spend(100 + 4 * self.matrix.entries + 10 * extremes.len() as u64)?;
        each.collect()
    }

    /// Whether the part of `steps` that belongs to the roots of unity of this `order` has bounded sums
    /// along w. It is the search of Bellman and Ford for a cycle that gains.
    fn cancels(&self, order: usize, steps: &[i64]) -> Option<bool> {
        let others = self.recurrence.whole.over(&Polynomial::cyclotomic(order))?;
        self.work
            .spend(20 * self.matrix.entries * others.coefficients().len() as u64)?;
        let part = self.matrix.apply(&others, steps);
        let common = Polynomial::new(part.clone()).content().max(1_u8.into());
        let small = |it: &IBig| i32::try_from(it / &common).ok().map(i64::from);
        let mut weights = part.iter().map(small).collect::<Option<Vec<i64>>>()?;
        let mut known = vec![[0, 0]; self.rooted.letters.len()];
        for _ in 0..=known.len() {
            let mut extremes = known.clone();
            for _ in 0..order {
                extremes = self.climb(&extremes, &weights)?;
                weights = self.matrix.times(&weights);
            }
            if widen(&mut known, &extremes) == 0 {
                return Some(true);
            }
            // A gain from every letter can be had again and again.
            if known.iter().all(|it| it[0] < 0) || known.iter().all(|it| it[1] > 0) {
                break;
            }
        }
        Some(false)
    }

    /// Bounds on y − λx for a word of rows, whose strip is bounded. The conjugates of λ are at most
    /// `radius` in size, and the weights of σᵏ(c) for k ≥ `zeros` tend to ones with this `period`.
    fn bounds(
        &self,
        minimal: &Polynomial,
        radius: f64,
        zeros: usize,
        period: usize,
    ) -> Option<[f64; 2]> {
        // The weights less their limits obey a recurrence of order r with roots within `radius`, and
        // start below 2⁶⁰ units. So i levels on they are below 2⁶⁰·r·(2/(ρ − radius))ʳ·ρⁱ, for any
        // larger ρ. After `levels`, all that is left of them adds up to less than one unit.
        let (r, slower) = (minimal.degree() as f64, radius + (1.0 - radius) / 16.0);
        let start = 62.0 + r.log2() + r * (2.0 / (slower - radius)).log2() - (1.0 - slower).log2();
        let levels = zeros + minimal.degree() + (start / -slower.log2()) as usize;
        let bits = ((levels + period) as f64 * self.root.to_f64().log2()) as usize + 4 * PLACES;
        let cube = (bits as u64).saturating_pow(3);
        self.work
            .spend(cube.saturating_mul((minimal.degree() as u64).pow(2)) / 2000)?;
        let root = minimal.narrow(self.root, bits);
        let distance = |x: &IBig, y: &IBig| {
            let is_precise = x.unsigned_abs().bit_len() + PLACES < root.bits;
            let exact = (y << PLACES) - ((&root.low * x) >> (root.bits - PLACES));
            i64::try_from(exact)
                .ok()
                .filter(|it| is_precise && it.abs() < LARGEST)
        };
        let mut lengths: Vec<IBig> = self.steps[0].iter().map(|&it| it.into()).collect();
        let mut next_weights = || {
            self.work.spend(
                (25 * self.matrix.entries + 60 * lengths.len() as u64) * (1 + bits as u64 / 1000),
            )?;
            let longer = self.matrix.times(&lengths);
            let weights = lengths.iter().zip(&longer).map(|(x, y)| distance(x, y));
            let weights: Option<Vec<i64>> = weights.collect();
            lengths = longer;
            weights
        };
        let of_offsets = |offsets: &[Vec<i64>]| {
            offsets
                .iter()
                .map(|it| [it[1] << PLACES; 2])
                .fold(EMPTY, wider)
        };
        let mut known =
            Vec::from_iter(self.rooted.letters.iter().map(|it| of_offsets(&it.offsets)));
        for _ in 0..levels {
            known = self.climb(&known, &next_weights()?)?;
        }
        let cycle = (0..period)
            .map(|_| next_weights())
            .collect::<Option<Vec<_>>>()?;
        // Each weight is off by up to 4 units. The true ones cancel along cycles, so no extreme needs
        // more rounds than there are letters, and no later round gains more than the last one did.
        let longest = self.rooted.letters.iter().map(|it| it.image.len()).max()? as u64;
        let slack = 4 * longest * period as u64;
        loop {
            let more =
                (cycle.iter()).try_fold(known.clone(), |it, weights| self.climb(&it, weights))?;
            if widen(&mut known, &more) <= slack as i64 {
                break;
            }
        }
        let error = (2 * slack * known.len() as u64 + 4 * longest * (levels as u64 + 1)) as i128;
        let mut all = known[known.len() - 1];
        for pair in &self.rooted.first {
            all = wider(all, [distance(&pair[0].into(), &pair[1].into())?; 2]);
        }
        Some(thousandths(
            [i128::from(all[0]) - error, i128::from(all[1]) + error],
            PLACES,
        ))
    }
}
