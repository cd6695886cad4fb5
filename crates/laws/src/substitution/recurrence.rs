//! The least monic polynomial P with P(M)v = 0, by Wiedemann's method.
//!
//! Modulo a prime, a random sum of the entries of v, Mv, M²v, … is a sequence whose recurrence
//! Berlekamp and Massey's algorithm finds. That is never longer than P. The primes are put together
//! by the Chinese remainder theorem, and the result is tested in integers, so it is P.

use std::ops::AddAssign;

use coldmap_core::Interrupt;
use dashu_int::{IBig, ops::RemEuclid};

use super::{Substitution, matrix::Matrix};
use crate::{Polynomial, work::Work};

/// So many primes, or digits of a long number, are worked on side by side.
const LANES: usize = 8;
/// The primes and the digits have so many bits, which leaves room to add up an image.
const BITS: usize = 46;
/// A recurrence is trusted once it has predicted so many terms.
const MARGIN: usize = 8;

#[derive(Clone, Copy, Default)]
struct Lanes([i64; LANES]);

impl AddAssign<&Self> for Lanes {
    #[inline]
    fn add_assign(&mut self, other: &Self) {
        (self.0.iter_mut().zip(other.0)).for_each(|(sum, it)| *sum += it);
    }
}

fn times(a: i64, b: i64, prime: i64) -> i64 {
    (a as u128 * b as u128 % prime as u128) as i64
}

fn power(base: i64, exponent: i64, prime: i64) -> i64 {
    (0..BITS).rev().fold(1, |all, bit| {
        let factor = if exponent >> bit & 1 == 1 { base } else { 1 };
        times(times(all, all, prime), factor, prime)
    })
}

/// Probable primes. One that is none could only make the test in integers fail.
fn primes() -> impl Iterator<Item = i64> {
    let is_prime = |&n: &i64| [2, 3, 5, 7].iter().all(|&base| power(base, n - 1, n) == 1);
    (1 << (BITS - 1)..1 << BITS)
        .rev()
        .step_by(2)
        .filter(is_prime)
}

fn dot(a: impl Iterator<Item = i64>, b: impl Iterator<Item = i64>, prime: i64) -> i64 {
    let sum: u128 = a
        .zip(b)
        .map(|(a, b)| a as u64 as u128 * b as u64 as u128)
        .sum();
    (sum % prime as u128) as i64
}

/// The shortest recurrence of the terms so far, modulo a prime.
struct Massey {
    prime: i64,
    terms: Vec<i64>,
    /// Its coefficients from the highest power down.
    current: Vec<i64>,
    /// The last shorter one, divided by its error and moved up to the next term.
    fallback: Vec<i64>,
}

impl Massey {
    fn new(prime: i64) -> Self {
        Self {
            prime,
            terms: Vec::new(),
            current: vec![1],
            fallback: vec![0, 1],
        }
    }

    fn push(&mut self, term: i64) {
        let prime = self.prime;
        self.terms.push(term);
        let error = dot(
            self.current.iter().copied(),
            self.terms.iter().rev().copied(),
            prime,
        );
        if error != 0 {
            let before = (self.fallback.len() > self.current.len()).then(|| self.current.clone());
            self.current
                .resize(self.current.len().max(self.fallback.len()), 0);
            for (it, &other) in self.current.iter_mut().zip(&self.fallback) {
                *it = (*it + times(prime - error, other, prime)) % prime;
            }
            if let Some(before) = before {
                let inverse = power(error, prime - 2, prime);
                self.fallback = before.iter().map(|&it| times(it, inverse, prime)).collect();
            }
        }
        self.fallback.insert(0, 0);
    }

    fn is_settled(&self) -> bool {
        self.terms.len() >= 2 * self.current.len() + MARGIN
    }
}

impl Substitution {
    /// The least monic polynomial whose recurrence in k is obeyed by the total step of σᵏ(c), for
    /// every letter c and every pile.
    pub fn recurrence(&self) -> Polynomial {
        let (matrix, weights) = Matrix::merged(self, &self.steps());
        let interrupt = Interrupt::default();
        (matrix.recurrence(&weights, &Work::new(u64::MAX, &interrupt))).expect("work is unlimited")
    }
}

impl Matrix {
    /// The cost of one product with a vector of lanes, and of putting its entries in order again.
    fn price(&self) -> u64 {
        self.entries * 3 / 2 + 30 * self.rows.len() as u64
    }

    /// The least monic P with P(M)v = 0 for each v of `vectors`; `None` if the work ran out.
    pub fn recurrence(&self, vectors: &[Vec<i64>], work: &Work) -> Option<Polynomial> {
        let (mut primes, mut random) = (primes(), 1_u64);
        let mut next = move || {
            random = random
                .wrapping_mul(6_364_136_223_846_793_005)
                .wrapping_add(1);
            (random >> (65 - BITS)) as i64
        };
        let (mut known, mut modulus) = (Vec::<IBig>::new(), IBig::ONE);
        loop {
            let primes = [0; LANES].map(|_| primes.next().expect("there are many"));
            for found in self.modular_recurrences(vectors, primes, &mut next, work)? {
                if found.current.len() > known.len() {
                    (known, modulus) = (vec![IBig::ZERO; found.current.len()], IBig::ONE);
                }
                if found.current.len() == known.len() {
                    combine(&mut known, &mut modulus, &found);
                }
            }
            let candidate = Polynomial::new(known.iter().rev().cloned());
            let is_short = IBig::ONE << (candidate.bits() + 20) < modulus;
            let mut tests = vectors
                .iter()
                .map(|it| self.annihilates(&candidate, it, work));
            if is_short && tests.try_fold(true, |all, holds| Some(all & holds?))? {
                return Some(candidate);
            }
        }
    }

    fn modular_recurrences(
        &self,
        vectors: &[Vec<i64>],
        primes: [i64; LANES],
        random: &mut impl FnMut() -> i64,
        work: &Work,
    ) -> Option<[Massey; LANES]> {
        let factors: Vec<i64> = vectors.iter().map(|_| random()).collect();
        let mix = |class: usize, prime: i64| {
            let entries = vectors.iter().map(|it| it[class].rem_euclid(prime));
            dot(entries, factors.iter().copied(), prime)
        };
        let classes = 0..self.rows.len();
        let mut vector =
            Vec::from_iter(classes.map(|class| Lanes(primes.map(|it| mix(class, it)))));
        let weights: Vec<i64> = vector.iter().map(|_| random()).collect();
        let mut found = primes.map(Massey::new);
        while !found.iter().all(Massey::is_settled) {
            // The test at the end takes half as long again, so work that cannot end is not begun.
            let terms = found[0].terms.len() as u64;
            work.allows(terms * self.price() / 2).then_some(())?;
            work.spend(self.price() + 60 * terms)?;
            for (lane, massey) in found.iter_mut().enumerate() {
                let entries = vector.iter().map(|it| it.0[lane]);
                massey.push(dot(entries, weights.iter().copied(), massey.prime));
            }
            vector = self.times(&vector);
            for Lanes(entry) in &mut vector {
                // Each prime is just below 2^BITS, so this leaves less than twice the prime.
                (entry.iter_mut().zip(primes)).for_each(|(it, prime)| *it -= (*it >> BITS) * prime);
            }
        }
        Some(found)
    }

    /// Whether `polynomial`(M)·`vector` is 0, by Horner's rule in digits of `BITS` bits.
    ///
    /// If it is, no entry on the way is much longer than the coefficients; but digits are added as
    /// they are needed.
    fn annihilates(&self, polynomial: &Polynomial, vector: &[i64], work: &Work) -> Option<bool> {
        let blocks = (polynomial.bits() + 2) / (BITS * LANES) + 1;
        let mut sum = vec![vec![Lanes::default(); vector.len()]; blocks];
        for coefficient in polynomial.coefficients().iter().rev() {
            work.spend(self.price() * sum.len() as u64)?;
            let (mut rest, mut carries) = (coefficient.clone(), vec![0_i128; vector.len()]);
            let mut block = 0;
            while block < sum.len() || carries.iter().any(|&carry| carry != 0) {
                match sum.get_mut(block) {
                    Some(digits) => *digits = self.times(digits),
                    None => sum.push(vec![Lanes::default(); vector.len()]),
                }
                let digits = [0; LANES].map(|_| {
                    let digit = balanced(i128::try_from(&rest & IBig::from(u64::MAX)).unwrap_or(0));
                    rest = (&rest - digit) >> BITS;
                    digit
                });
                for ((Lanes(entry), carry), &weight) in
                    sum[block].iter_mut().zip(&mut carries).zip(vector)
                {
                    for (it, digit) in entry.iter_mut().zip(digits) {
                        *carry += i128::from(*it) + i128::from(digit) * i128::from(weight);
                        *it = balanced(*carry);
                        *carry = (*carry - i128::from(*it)) >> BITS;
                    }
                }
                block += 1;
            }
        }
        Some(sum.iter().flatten().all(|entry| entry.0 == [0; LANES]))
    }
}

/// The remainder modulo 2^BITS that is least in size.
fn balanced(number: i128) -> i64 {
    (number as i64) << (64 - BITS) >> (64 - BITS)
}

/// Makes `known`, the least remainders modulo `modulus`, right modulo one more prime.
fn combine(known: &mut [IBig], modulus: &mut IBig, found: &Massey) {
    let prime = found.prime;
    let small = |number: &IBig| i64::try_from(number.rem_euclid(IBig::from(prime))).unwrap_or(0);
    let inverse = power(small(modulus), prime - 2, prime);
    for (it, &wanted) in known.iter_mut().zip(&found.current) {
        let more = times((wanted - small(it)).rem_euclid(prime), inverse, prime);
        *it += &*modulus * if more > prime / 2 { more - prime } else { more };
    }
    *modulus *= prime;
}
