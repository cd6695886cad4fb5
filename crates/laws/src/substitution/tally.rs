//! The weight of σᵏ(c), for k in the thousands.

use coldmap_solve::{Error, Settings};
use dashu_int::IBig;
use rustc_hash::FxHashMap;

use super::{Substitution, matrix::Matrix};
use crate::{Polynomial, work::Work};

/// The first levels stand in a table. If the weights have a short recurrence P, level k is the
/// combination of those that tᵏ modulo P gives, and is worked out only for the letters that are asked for.
#[derive(Debug)]
pub(super) struct Tally {
    classes: Vec<u32>,
    table: Vec<Vec<IBig>>,
    /// tᵏ modulo P, for each level after the table.
    powers: Vec<Polynomial>,
    known: FxHashMap<(usize, u32), IBig>,
}

impl Tally {
    /// For so many `levels`, at the last of which the weights have about so many `bits`. It is an
    /// error if that takes more than `bytes`.
    pub fn new(
        law: &Substitution,
        weights: Vec<i64>,
        [levels, bits]: [usize; 2],
        bytes: u64,
        settings: &Settings,
    ) -> Result<Self, Error> {
        let (matrix, weights) = Matrix::merged(law, &[weights]);
        let work = Work::new(10 * matrix.entries * levels as u64, &settings.interrupt);
        let recurrence = matrix
            .recurrence(&weights, &work)
            .filter(|it| it.degree() < levels);
        let height = recurrence.as_ref().map_or(levels, Polynomial::degree);
        let needed = {
            let [levels, height, width, bits] =
                [levels, height, matrix.rows.len(), bits].map(|it| it as u128);
            let numbers = |count: u128, bits: u128| count * (32 + bits / 16);
            let later = (levels - height) * (height + 2 * u128::from(matrix.entries) / width);
            numbers(height * width, bits * height / levels) + numbers(later, bits)
        };
        if needed > bytes.into() {
            let share = u128::from(settings.memory_limit / bytes.max(1));
            return Err(Error::memory(needed * share, settings.memory_limit));
        }
        let mut table = vec![Vec::from_iter(weights[0].iter().map(|&it| IBig::from(it)))];
        while table.len() < height {
            settings.interrupt.check()?;
            table.push(matrix.times(&table[table.len() - 1]));
        }
        let mut powers: Vec<Polynomial> = Vec::new();
        if let Some(recurrence) = recurrence {
            let mut power = Polynomial::one().shifted(table.len() - 1);
            for _ in table.len()..levels {
                settings.interrupt.check()?;
                power = power.shifted(1).remainder(&recurrence);
                powers.push(power.clone());
            }
        }
        Ok(Self {
            classes: matrix.classes,
            table,
            powers,
            known: FxHashMap::default(),
        })
    }

    pub fn weight(&mut self, level: usize, letter: u32) -> &IBig {
        let class = self.classes[letter as usize];
        let Some(later) = level.checked_sub(self.table.len()) else {
            return &self.table[level][class as usize];
        };
        self.known.entry((level, class)).or_insert_with(|| {
            let terms = self.powers[later].coefficients().iter().zip(&self.table);
            terms
                .map(|(factor, row)| factor * &row[class as usize])
                .sum()
        })
    }
}
