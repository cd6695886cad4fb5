//! The Perron root of a substitution, from the structure of its matrix.
//!
//! Suppose that every letter leads to one set of letters on which M is primitive, with Perron root
//! λ, and that the other letters grow more slowly among themselves. Then σᵏ(c) has about λᵏ letters,
//! in proportions that do not depend on c. A prefix of w is made of such words, a bounded number for
//! each k, so it has the same proportions in the limit.

use num_integer::gcd;
use petgraph::{algo::kosaraju_scc, graph::DiGraph};

use super::matrix::Matrix;
use crate::{polynomial::Interval, work::Work};

/// The bounds on λ have so many binary places.
pub(super) const BITS: usize = 56;
const MOST_ITERATIONS: usize = 5000;
/// A growth that may not settle is averaged over so many steps, after as many others.
const AVERAGED: usize = 1000;

/// Floats as integers in the same proportions, all positive.
fn whole(vector: &[f64]) -> Vec<i128> {
    let largest = vector.iter().copied().fold(f64::MIN_POSITIVE, f64::max);
    let scaled = vector.iter().map(|it| it / largest * 2_f64.powi(54));
    scaled.map(|it| (it as i128).max(1)).collect()
}

impl Matrix {
    /// The classes that all others lead to, if there is one such set and M is primitive on it.
    fn core(&self) -> Option<Vec<bool>> {
        let mut graph = DiGraph::<(), ()>::new();
        self.rows.iter().for_each(|_| _ = graph.add_node(()));
        for (from, row) in (0..).zip(&self.rows) {
            graph.extend_with_edges(row.chunk_by(u32::eq).map(|to| (from, to[0])));
        }
        let mut part = vec![0; self.rows.len()];
        let parts = kosaraju_scc(&graph);
        for (number, members) in parts.iter().enumerate() {
            members.iter().for_each(|it| part[it.index()] = number);
        }
        let stays = |class: usize| {
            self.rows[class]
                .iter()
                .all(|&to| part[to as usize] == part[class])
        };
        let mut closed = parts
            .iter()
            .filter(|it| it.iter().all(|it| stays(it.index())));
        let start = closed.next().filter(|_| closed.next().is_none())?[0].index();
        // The period is the greatest common divisor of the detours of a breadth-first search.
        let (mut depths, mut queue, mut period) = (vec![None; part.len()], vec![start], 0);
        depths[start] = Some(0_i64);
        for done in 0.. {
            let Some(&from) = queue.get(done) else { break };
            let next = depths[from]? + 1;
            for &to in &self.rows[from] {
                queue.extend(depths[to as usize].is_none().then_some(to as usize));
                period = gcd(period, next - *depths[to as usize].get_or_insert(next));
            }
        }
        (period == 1).then(|| depths.iter().map(Option::is_some).collect())
    }

    /// The least and the largest (Mv)(c)/v(c) over the `chosen` classes, for a v that is about
    /// `vector` on those and 0 elsewhere. M's largest eigenvalue on them lies between the two, whatever
    /// the vector is (Collatz and Wielandt).
    fn quotients(&self, vector: &[f64], chosen: impl Fn(usize) -> bool) -> Interval {
        let mut exact = whole(vector);
        let classes = || (0..vector.len()).filter(|&class| chosen(class));
        (0..vector.len())
            .filter(|&it| !chosen(it))
            .for_each(|it| exact[it] = 0);
        let image = self.times(&exact);
        let each = || classes().map(|class| (image[class] << BITS) / exact[class]);
        Interval {
            low: each().min().unwrap_or(0).into(),
            high: (each().max().unwrap_or(0) + 1).into(),
            bits: BITS,
        }
    }

    /// Where each of `weights` over the first seems to settle, on the iterates of the last letter.
    /// Nothing is shown by this.
    pub fn seeming_rates(&self, weights: &[Vec<i64>], work: &Work) -> Option<Vec<f64>> {
        let last = *self.classes.last()? as usize;
        let as_floats = |of: &Vec<i64>| of.iter().map(|&it| it as f64).collect();
        let mut vectors: Vec<Vec<f64>> = weights.iter().map(as_floats).collect();
        let (mut rates, mut still) = (vec![0.0; weights.len()], 0);
        for _ in 0..MOST_ITERATIONS {
            work.spend(2 * (self.entries + self.rows.len() as u64) * vectors.len() as u64)?;
            let scale = vectors[0][last];
            let next = |vector: &Vec<f64>| self.times(vector).iter().map(|it| it / scale).collect();
            vectors = vectors.iter().map(next).collect();
            let next: Vec<f64> = vectors
                .iter()
                .map(|it| it[last] / vectors[0][last])
                .collect();
            let is_still = next
                .iter()
                .zip(&rates)
                .all(|(new, old)| (new - old).abs() < 1e-14 * new);
            (rates, still) = (next, if is_still { still + 1 } else { 0 });
            if still == 8 {
                return Some(rates);
            }
        }
        None
    }

    /// About the factor by which the `lengths` of the last letter's iterates grow in the long run.
    pub fn seeming_growth(&self, lengths: &[i64], work: &Work) -> Option<f64> {
        let last = *self.classes.last()? as usize;
        let (mut vector, mut logarithm) =
            (Vec::from_iter(lengths.iter().map(|&it| it as f64)), 0.0);
        for step in 0..2 * AVERAGED {
            work.spend(2 * (self.entries + self.rows.len() as u64))?;
            let scale = vector[last];
            logarithm += if step < AVERAGED { 0.0 } else { scale.ln() };
            vector = self.times(&vector).iter().map(|it| it / scale).collect();
        }
        Some((logarithm / AVERAGED as f64).exp())
    }

    /// Narrow bounds on λ, and the limit of each of `weights` over the first, which is positive.
    pub fn perron(&self, weights: &[Vec<i64>], work: &Work) -> Option<(Interval, Vec<f64>)> {
        let core = self.core()?;
        let on = |wanted: bool, vector: Vec<f64>| -> Vec<f64> {
            let each = vector.into_iter().zip(&core);
            each.map(|(it, &is_core)| if is_core == wanted { it } else { 0.0 })
                .collect()
        };
        let as_floats = |of: &Vec<i64>| on(true, of.iter().map(|&it| it as f64).collect());
        let mut vectors: Vec<Vec<f64>> = weights.iter().map(as_floats).collect();
        let first = core.iter().position(|&it| it)?;
        loop {
            work.spend(200 + 2 * (self.entries + 2 * core.len() as u64) * vectors.len() as u64)?;
            let (mut next, mut change) = (Vec::new(), 0.0_f64);
            let scale: f64 = self.rows[first]
                .iter()
                .map(|&it| vectors[0][it as usize])
                .sum();
            for vector in &vectors {
                let image = on(
                    true,
                    self.times(vector).iter().map(|it| it / scale).collect(),
                );
                let moved = image
                    .iter()
                    .zip(vector)
                    .map(|(new, old)| ((new - old) / new).abs());
                change = moved.fold(change, f64::max);
                next.push(image);
            }
            vectors = next;
            if change < 1e-14 {
                break;
            }
        }
        let root = self.quotients(&vectors[0], |class| core[class]);
        // If the other letters grow more slowly, the sum of (M/λ)ᵏ·1 on them shows it.
        let mut others = on(false, vec![1.0; core.len()]);
        while self.quotients(&others, |class| !core[class]).high >= root.low {
            work.spend(200_000 + 4 * self.entries + 60 * core.len() as u64)?;
            let (image, scale) = (self.times(&others), root.to_f64());
            others = on(false, image.iter().map(|it| 1.0 + it / scale).collect());
        }
        let rates = vectors.iter().map(|it| it[first] / vectors[0][first]);
        Some((root, rates.collect()))
    }
}
