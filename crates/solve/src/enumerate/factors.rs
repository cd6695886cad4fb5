//! The divisors of many numbers, from a sieve that grows as they are asked for.

use coldmap_rules::expr::divisors;

/// The sieve grows by so many numbers at a time.
const SEGMENT: usize = 1 << 15;

#[derive(Default)]
pub(super) struct Factors {
    /// The least prime factor of each number that is not prime itself, and 0 for the others.
    sieve: Vec<u16>,
    primes: Vec<usize>,
    /// How many numbers were asked about. The sieve grows only as fast as this.
    asked: u64,
}

impl Factors {
    fn grow(&mut self) {
        let (from, to) = (self.sieve.len(), self.sieve.len() + SEGMENT);
        self.sieve.resize(to, 0);
        let mark = |sieve: &mut [u16], prime: usize| {
            let first = from.next_multiple_of(prime).max(prime * prime);
            (first..to).step_by(prime).for_each(|multiple| {
                sieve[multiple] = if sieve[multiple] == 0 {
                    prime as u16
                } else {
                    sieve[multiple]
                }
            });
        };
        self.primes
            .iter()
            .for_each(|&prime| mark(&mut self.sieve, prime));
        for number in self.primes.last().map_or(2, |last| last + 1)..=to.isqrt() {
            if self.sieve[number] == 0 {
                self.primes.push(number);
                mark(&mut self.sieve, number);
            }
        }
    }

    /// Puts the positive divisors of `number` in `all`, in no order, and tells about how long that took.
    #[inline]
    pub fn divisors(&mut self, number: i64, all: &mut Vec<i64>) -> usize {
        self.asked += 1;
        let most = (SEGMENT as u64 + 4 * self.asked).min(1 << 31) as usize;
        if number >= self.sieve.len() as i64 && self.sieve.len() < most {
            self.grow();
        }
        if !(1..self.sieve.len() as i64).contains(&number) {
            *all = divisors(number);
            return 400 + 20 * all.len();
        }
        let twos = number.trailing_zeros();
        all.clear();
        all.extend((0..=twos).map(|power| 1 << power));
        let (mut rest, mut last, mut before) = (number as u32 >> twos, 2, 0);
        while rest > 1 {
            let prime = match self.sieve[rest as usize] {
                0 => rest,
                prime => prime.into(),
            };
            // A further power of a prime multiplies only the divisors that the last one gave.
            before = if prime == last { before } else { all.len() };
            (rest, last) = (rest / prime, prime);
            let length = all.len();
            for index in length - before..length {
                all.push(all[index] * i64::from(prime));
            }
        }
        50 + 3 * all.len()
    }
}
