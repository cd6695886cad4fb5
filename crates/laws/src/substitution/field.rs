//! Limits as numbers of the field of the Perron root λ.
//!
//! A sequence a(k) with the recurrence P, of which λ is a simple root and the largest, is about
//! λᵏ·A(λ)/P′(λ), where A is the polynomial part of P(t)·Σ a(k)/tᵏ⁺¹. So the limit of one such sequence
//! over another is the quotient of their polynomials A at λ.

use dashu_int::IBig;

use super::matrix::Matrix;
use crate::{Polynomial, work::Work};

/// No field of a higher degree is worked in.
const HIGHEST: usize = 16;

pub(super) struct Field<'a> {
    minimal: &'a Polynomial,
    /// A for each weight.
    rates: Vec<Polynomial>,
}

impl<'a> Field<'a> {
    /// The field of the root with this `minimal` polynomial, with the rates of `weights` in it.
    pub fn new(
        minimal: &'a Polynomial,
        matrix: &Matrix,
        weights: &[Vec<i64>],
        work: &Work,
    ) -> Option<Self> {
        (minimal.degree() <= HIGHEST).then_some(())?;
        let recurrence = matrix.recurrence(weights, work)?;
        let coefficients = recurrence.coefficients();
        work.spend(25 * matrix.entries * (coefficients.len() * weights.len()) as u64)?;
        let rate = |weights: &Vec<i64>| {
            // Horner's rule, for the first letter, gives the coefficients of A from the highest down.
            let mut sum = vec![IBig::ZERO; weights.len()];
            let each = coefficients[1..].iter().rev().map(|coefficient| {
                sum = matrix.horner(&sum, coefficient, weights);
                sum[0].clone()
            });
            Polynomial::new(each.collect::<Vec<_>>().into_iter().rev()).remainder(minimal)
        };
        Some(Self {
            minimal,
            rates: weights.iter().map(rate).collect(),
        })
    }

    fn times(&self, a: &Polynomial, b: &Polynomial) -> Polynomial {
        (a * b).remainder(self.minimal)
    }

    /// The minimal polynomial of the limit of the weight with this `number` over the first.
    pub fn polynomial(&self, number: usize) -> Option<Polynomial> {
        let degree = self.minimal.degree();
        let power = |i: usize| {
            let factors = (0..degree).map(|place| &self.rates[if place < i { number } else { 0 }]);
            factors.fold(Polynomial::one(), |all, factor| self.times(&all, factor))
        };
        first_relation((0..=degree).map(power)).map(|it| it.primitive())
    }
}

/// The coefficients of the linear relation among the fewest of the first `vectors`, by Gauss's
/// elimination without fractions.
fn first_relation(vectors: impl Iterator<Item = Polynomial>) -> Option<Polynomial> {
    // Each row has its highest term in a place of its own, and knows how it was made.
    let mut rows: Vec<[Polynomial; 2]> = Vec::new();
    for (i, vector) in vectors.enumerate() {
        let mut row = [vector, Polynomial::one().shifted(i)];
        while let Some(lead) = row[0].coefficients().last().cloned() {
            let Some(other) = rows.iter().find(|it| it[0].degree() == row[0].degree()) else {
                break;
            };
            let own = &other[0].coefficients()[other[0].degree()];
            row = [0, 1]
                .map(|part| &row[part].map(|it| it * own) - &other[part].map(|it| it * &lead));
            let common = (&row[0].shifted(i + 1) + &row[1]).content();
            row = row.map(|part| part.map(|it| it / &common));
        }
        if row[0].is_zero() {
            return Some(row[1].clone());
        }
        rows.push(row);
    }
    None
}
