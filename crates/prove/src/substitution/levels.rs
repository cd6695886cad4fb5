//! The total steps of a substitution and the place values, as sequences in the level k.
//!
//! One letter is added, the *root*, whose image is itself and then the seed. It has no step and no
//! offsets, so its images give the same positions as ever longer prefixes of the infinite word.
//!
//! Every sequence here is checked to obey one recurrence. So do their sums and shifts, and such a
//! sequence is known in full by its first few terms.

use coldmap_laws::{Letter, Polynomial, Substitution};
use dashu_int::{
    IBig,
    ops::{BitTest, UnsignedAbs},
};

use crate::{Unproved, relation::Space};

/// The most places that go with one level.
const MOST_PLACES: usize = 24;
/// The most terms of the recurrence, the bits of a coefficient, and the bits of a term of a
/// sequence. Together they keep the recurrence within 128 bits.
const MOST_TERMS: usize = 64;
const COEFFICIENT_BITS: usize = 30;
pub(super) const TERM_BITS: usize = 88;
/// Sequences are kept at least until the place values have so many bits.
const FAR_BITS: usize = 20;

/// The terms for k = 0, 1, … up to the depth.
pub(super) type Terms = Vec<i128>;

pub(super) struct Levels {
    /// Those of the substitution, and last the root.
    pub letters: Vec<Letter>,
    pub origin: Vec<i64>,
    /// How many places go with one level. It is a multiple of the numeration's period.
    pub places: usize,
    /// How many terms of a sequence are kept.
    pub depth: usize,
    /// The multiples of the terms before it that make a term, from the earliest.
    recurrence: Vec<i128>,
    /// For each r below `places`: q(`places`·k + r).
    pub values: Vec<Terms>,
    /// By pile and letter: the total step of the letter's k-th image.
    pub totals: Vec<Vec<Terms>>,
}

pub(super) fn too_large() -> Unproved {
    Unproved::beyond("the substitution grows too fast for an automaton")
}

impl Levels {
    pub fn new(law: &Substitution, space: Space) -> Result<Self, Unproved> {
        let (numeration, piles) = (space.numeration, law.origin.len());
        let mut letters = law.letters.clone();
        letters.push(Letter {
            image: [&[letters.len() as u32], &law.seed[..]].concat(),
            step: vec![0; piles],
            offsets: Vec::new(),
        });
        let polynomial = polynomial(law, numeration.preperiod());
        let degree = polynomial.len() - 1;
        if degree > MOST_TERMS {
            return Err(too_large());
        }
        let obeys = |terms: &[IBig]| {
            let products = polynomial.iter().zip(terms).map(|(a, b)| a * b);
            products.sum::<IBig>().is_zero()
        };

        // Past the preperiod, place values that lie whole periods apart obey a recurrence of the
        // numeration's order. So does what the polynomial makes of them, which need be tested no further.
        let tested = degree + numeration.preperiod() + numeration.order();
        let count = MOST_PLACES * tested.max(2 * FAR_BITS + 1);
        let all: Vec<IBig> = (numeration.place_values().take(count))
            .map(IBig::from)
            .collect();
        let every = |places: usize, r: usize| all[r..].iter().step_by(places).cloned();
        let suits = |&places: &usize| {
            let holds = |r| {
                let terms: Vec<IBig> = every(places, r).take(tested).collect();
                terms.windows(degree + 1).all(obeys)
            };
            places.is_multiple_of(numeration.period()) && (0..places).all(holds)
        };
        let places = (1..=MOST_PLACES).rev().find(suits).ok_or_else(|| {
            let name = numeration.name();
            Unproved::Beyond(format!("the substitution does not grow as {name} does"))
        })?;
        let near = every(places, 0).take_while(|value| value.bit_len() < FAR_BITS);
        let depth = (degree + 1).max(near.take(2 * FAR_BITS).count() + 1);

        let length: usize = letters.iter().map(|letter| letter.image.len()).sum();
        space
            .meter
            .spend_long((16 * piles * depth) as u64 * length as u64)?;
        let mut totals = Vec::new();
        for pile in 0..piles {
            let mut terms: Vec<Vec<IBig>> = (letters.iter())
                .map(|letter| vec![letter.step[pile].into()])
                .collect();
            for k in 1..depth {
                space.meter.look()?;
                for (i, letter) in letters.iter().enumerate() {
                    let parts = letter.image.iter().map(|&it| &terms[it as usize][k - 1]);
                    let total = parts.sum();
                    terms[i].push(total);
                }
            }
            // The totals of a level are sums of those below, so one test of each letter is enough.
            if !terms.iter().all(|terms| obeys(terms)) {
                return Err(Unproved::beyond(
                    "the steps of the substitution do not obey its recurrence",
                ));
            }
            let each = terms.into_iter().map(|terms| narrow(terms, TERM_BITS));
            totals.push(each.collect::<Result<_, _>>()?);
        }
        let values = (0..places).map(|r| narrow(every(places, r).take(depth), TERM_BITS));
        Ok(Self {
            recurrence: narrow(polynomial[..degree].iter().map(|a| -a), COEFFICIENT_BITS)?,
            values: values.collect::<Result<_, _>>()?,
            origin: law.origin.clone(),
            letters,
            places,
            depth,
            totals,
        })
    }

    /// Makes the sequence k ↦ F(k) into k ↦ F(k + 1). No term has more than [`TERM_BITS`] bits.
    pub fn shift(&self, terms: &mut [i128]) {
        let last = &terms[self.depth - self.recurrence.len()..];
        let next = last.iter().zip(&self.recurrence).map(|(a, b)| a * b).sum();
        terms.rotate_left(1);
        terms[self.depth - 1] = next;
    }
}

/// The recurrence of `law`, lowest power first, times t − 1 for the root's totals, which are sums
/// over all lower levels, and times a power of t for the `preperiod` of the place values.
fn polynomial(law: &Substitution, preperiod: usize) -> Vec<IBig> {
    let factor = Polynomial::from_highest(&[vec![1, -1], vec![0; preperiod]].concat());
    let product = (&law.recurrence() * &factor).coefficients().to_vec();
    assert!(product.last() == Some(&IBig::ONE), "a recurrence is monic");
    product
}

fn narrow(numbers: impl IntoIterator<Item = IBig>, bits: usize) -> Result<Terms, Unproved> {
    let one = |number: IBig| {
        let fits = (&number).unsigned_abs().bit_len() <= bits;
        (i128::try_from(number).ok().filter(|_| fits)).ok_or_else(too_large)
    };
    numbers.into_iter().map(one).collect()
}
