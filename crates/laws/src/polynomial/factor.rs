//! Factoring over the integers, by the method of Zassenhaus.
//!
//! Modulo any prime, a factor is a product of some of the irreducible factors there. So its degree
//! is a sum of their degrees, and a few primes usually leave no degree at all. If some remain, the
//! factors modulo one prime are lifted to a power of it, and their products are tried.

use dashu_int::{IBig, ops::RemEuclid};

use super::{
    Polynomial,
    modular::{Field, HIGHEST_DEGREE, PRIMES_BELOW, Residue},
};
use crate::work::Work;

/// So many primes may rule out degrees before factors are sought.
const MOST_PRIMES: usize = 12;

fn lifted(residue: &Residue) -> Polynomial {
    Polynomial::new(residue.iter().map(|&it| it.into()))
}

/// The remainder of least size.
fn balanced(number: &IBig, modulus: &IBig) -> IBig {
    let half = modulus >> 1;
    IBig::from((number + &half).rem_euclid(modulus)) - half
}

impl Polynomial {
    /// The irreducible factors of a monic polynomial, each at least once; `None` if the work ran out.
    pub(crate) fn factors(&self, work: &Work) -> Option<Vec<Self>> {
        let (mut open, mut factors) = (vec![self.clone()], Vec::new());
        while let Some(next) = open.pop() {
            match next.proper_factor(work)? {
                Some(factor) => open.extend([next.over(&factor)?, factor]),
                None if next.degree() == 0 || factors.contains(&next) => {}
                None => factors.push(next),
            }
        }
        Some(factors)
    }

    /// The inner `None` says that there is none.
    fn proper_factor(&self, work: &Work) -> Option<Option<Self>> {
        let degree = Some(self.degree()).filter(|&it| it <= HIGHEST_DEGREE)?;
        let square = (degree as u64).pow(2);
        let mut degrees = Vec::from_iter(1..=degree / 2);
        let mut tried = Vec::new();
        let primes = (3..PRIMES_BELOW).filter(|&n| (2..n).all(|divisor| n % divisor != 0));
        for field in primes.map(Field) {
            let Some(&most) = degrees.last() else {
                return Some(None);
            };
            work.spend(10 * square)?;
            let residue = field.reduce(self);
            if field.gcd(&residue, &field.reduce(&self.derivative())).len() > 1 {
                continue;
            }
            let parts = field.by_degree(&residue, most, || work.spend(square / 3))?;
            let (mut sums, mut count) = (vec![false; most + 1], 0);
            sums[0] = true;
            for (size, product) in &parts {
                for _ in 0..(product.len() - 1) / size {
                    (*size..=most)
                        .rev()
                        .for_each(|sum| sums[sum] |= sums[sum - size]);
                    count += 1;
                }
            }
            degrees.retain(|&sum| sums[sum]);
            tried.push((count, field, parts));
            if tried.len() == MOST_PRIMES {
                break;
            }
        }
        let Some(&most) = degrees.last() else {
            return Some(None);
        };
        let Some((_, field, parts)) = tried.into_iter().min_by_key(|(count, ..)| *count) else {
            return self.repeated_part(work).map(Some);
        };
        // By Mignotte's bound, the coefficients of a factor are well within this modulus.
        let bits = most + self.bits() + degree.ilog2() as usize + 3;
        let doublings = (bits / field.0.ilog2() as usize + 1)
            .next_power_of_two()
            .ilog2();
        let modulus = IBig::from(field.0).pow(1 << doublings);
        let (mut pieces, bits) = (Vec::new(), bits as u64);
        for (size, product) in parts.iter().filter(|(size, _)| *size <= most) {
            let terms = product.len() as u64;
            work.spend(
                degree as u64 * terms * (400 + bits * bits / 100)
                    + 20 * *size as u64 * terms.pow(2),
            )?;
            let each = field.split(product, *size).into_iter();
            pieces.extend(each.map(|piece| self.lift(&piece, field, doublings)));
        }
        let mut products = vec![(Self::one(), &pieces[..])];
        while let Some((product, later)) = products.pop() {
            work.spend((degree * most) as u64 * (20 + bits * bits / 1000))?;
            let constant = &product.0[0];
            let may_divide =
                self.0[0].is_zero() || !constant.is_zero() && (&self.0[0] % constant).is_zero();
            if degrees.contains(&product.degree()) && may_divide && self.over(&product).is_some() {
                return Some(Some(product));
            }
            let each = later.iter().enumerate();
            for (i, piece) in each.filter(|(_, piece)| product.degree() + piece.degree() <= most) {
                let longer = (&product * piece).map(|it| balanced(it, &modulus));
                products.push((longer, &later[i + 1..]));
            }
        }
        Some(None)
    }

    /// The monic factor modulo p^(2^`doublings`) that is `piece` modulo p, by Newton's method.
    fn lift(&self, piece: &Residue, field: Field, doublings: u32) -> Self {
        let others = field.divide(&field.reduce(self), piece).0;
        let (mut factor, mut inverse) = (lifted(piece), lifted(&field.inverse(&others, piece)));
        let mut modulus = IBig::from(field.0);
        for _ in 0..doublings {
            modulus = modulus.pow(2);
            let reduce = |number: &IBig| balanced(number, &modulus);
            let modulo = |product: Self| product.divide_with(&factor, reduce).1;
            let (others, error) = self.divide_with(&factor, reduce);
            let defect = &Self::one() - &modulo(&modulo(others) * &inverse);
            inverse = &inverse + &modulo(&inverse * &defect);
            factor = &factor + &modulo(&inverse * &error);
        }
        factor
    }

    /// The greatest common divisor with its derivative, unless that is 1.
    fn repeated_part(&self, work: &Work) -> Option<Self> {
        let (mut a, mut b) = (self.clone(), self.derivative());
        while !b.is_zero() {
            let products = a.degree() * (a.degree() - b.degree() + 1);
            work.spend(products as u64 * (100 + (a.bits() as u64).pow(2) / 100))?;
            let rest = a.pseudo_remainder(&b).primitive();
            (a, b) = (b, rest);
        }
        (a.degree() > 0).then(|| a.primitive())
    }
}

#[cfg(test)]
mod tests {
    use coldmap_core::Interrupt;
    use proptest::prelude::*;

    use super::*;

    fn factors(polynomial: &Polynomial) -> Vec<Polynomial> {
        (polynomial.factors(&Work::new(u64::MAX, &Interrupt::default()))).unwrap()
    }

    /// By Eisenstein's criterion at 2, all of these are irreducible.
    fn irreducible() -> impl Strategy<Value = Polynomial> {
        (prop::collection::vec(-500_i64..500, 0..12), -500_i64..500).prop_map(|(middle, last)| {
            let middle = middle.iter().map(|it| 2 * it);
            let all = [1].into_iter().chain(middle).chain([4 * last + 2]);
            Polynomial::from_highest(&all.collect::<Vec<_>>())
        })
    }

    proptest! {
        #[test]
        fn a_product_falls_into_its_factors(
            parts in prop::collection::vec(irreducible(), 1..5),
            repeats: bool,
        ) {
            let again = parts.iter().take(repeats.into());
            let product = parts.iter().chain(again).fold(Polynomial::one(), |all, it| &all * it);
            let found = factors(&product);
            prop_assert!(parts.iter().all(|it| found.contains(it)));
            prop_assert!(found.iter().all(|it| parts.contains(it)));
        }
    }

    /// The minimal polynomial of √2 + √3 + √5 has factors of degree at most 2 modulo every prime.
    #[test]
    fn a_polynomial_that_splits_modulo_every_prime_stays_whole() {
        let polynomial = Polynomial::from_highest(&[1, 0, -40, 0, 352, 0, -960, 0, 576]);
        assert_eq!(factors(&polynomial), [polynomial]);
    }

    /// tⁿ − t − 1 is irreducible for every n (Selmer 1956).
    #[test]
    fn a_small_factor_is_found_beside_a_large_one() {
        let large = &Polynomial::one().shifted(300) - &Polynomial::from_highest(&[1, 1]);
        let small = Polynomial::from_highest(&[1, -7, 3]);
        let circle = &Polynomial::one().shifted(55) - &Polynomial::one();
        let (orders, rest) = (&(&large * &small) * &circle).without_roots_of_unity();
        assert_eq!(orders, [1, 5, 11, 55]);
        assert_eq!(factors(&rest), [small, large]);
    }
}
