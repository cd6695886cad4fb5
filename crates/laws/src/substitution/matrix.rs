//! The matrix M of a substitution. If v gives each letter a weight, Mv gives it that of its image.

use std::ops::AddAssign;

use dashu_int::IBig;

use super::{Substitution, minimal::Classes};
use crate::Polynomial;

/// M on classes of letters whose images always weigh the same.
#[derive(Debug)]
pub(super) struct Matrix {
    /// The class of each letter.
    pub classes: Vec<u32>,
    /// The classes in the image of each class, sorted.
    pub rows: Vec<Vec<u32>>,
    /// The length of all rows together.
    pub entries: u64,
}

impl Matrix {
    /// The smallest matrix that serves for each of `weights`, and those weights by class.
    pub fn merged(law: &Substitution, weights: &[Vec<i64>]) -> (Self, Vec<Vec<i64>>) {
        let key = |letter: usize| Vec::from_iter(weights.iter().map(|of| of[letter]));
        let keys = (0..law.letters.len()).map(key);
        let classes = Classes::coarsest(&law.letters, keys, <[u32]>::sort_unstable);
        let row = |&leader: &usize| {
            let mut row = classes.word(&law.letters[leader].image);
            row.sort_unstable();
            row
        };
        let rows: Vec<Vec<u32>> = classes.leaders.iter().map(row).collect();
        let by_class = |of: &Vec<i64>| classes.leaders.iter().map(|&it| of[it]).collect();
        let weights = weights.iter().map(by_class).collect();
        let matrix = Self {
            entries: rows.iter().map(|row| row.len() as u64).sum(),
            classes: classes.of,
            rows,
        };
        (matrix, weights)
    }

    pub fn times<T: Default + for<'a> AddAssign<&'a T>>(&self, vector: &[T]) -> Vec<T> {
        let total = |row: &Vec<u32>| {
            let mut sum = T::default();
            row.iter().for_each(|&class| sum += &vector[class as usize]);
            sum
        };
        self.rows.iter().map(total).collect()
    }

    /// `polynomial`(M)·`vector`.
    pub fn apply(&self, polynomial: &Polynomial, vector: &[i64]) -> Vec<IBig> {
        let highest = polynomial.coefficients().iter().rev();
        highest.fold(vec![IBig::ZERO; vector.len()], |sum, it| {
            self.horner(&sum, it, vector)
        })
    }

    /// One step of Horner's rule for a polynomial in M, applied to `vector`.
    pub fn horner(&self, sum: &[IBig], coefficient: &IBig, vector: &[i64]) -> Vec<IBig> {
        let each = self.times(sum).into_iter().zip(vector);
        each.map(|(sum, &weight)| sum + coefficient * weight)
            .collect()
    }
}
