//! Equal runs of pile sizes, few enough for each to get a pixel.

use std::ops::RangeInclusive;

/// Numbers are cut off here, where floats still tell them apart.
const LARGEST: i64 = 1 << 50;

/// A partition of `first..=last` into runs of `width` numbers. The last run may be short.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bins {
    /// The least number.
    pub first: i64,
    /// The largest.
    pub last: i64,
    /// How many numbers a bin has.
    pub width: i64,
}

impl Bins {
    /// A partition into at most `most` runs, and not many fewer, whose width is a round number.
    /// An empty range counts as its first number.
    pub fn new(range: RangeInclusive<i64>, most: usize) -> Self {
        let first = (*range.start()).clamp(-LARGEST, LARGEST);
        let last = (*range.end()).clamp(first, LARGEST);
        let least = (last - first) as u64 / most.max(1) as u64 + 1;
        let rounded = |digits: u32| {
            least.next_multiple_of(10_u64.pow((least.ilog10() + 1).saturating_sub(digits)))
        };
        let width = if rounded(1) <= least + least / 8 {
            rounded(1)
        } else {
            rounded(2)
        } as i64;
        Self { first, last, width }
    }

    /// How many bins there are.
    pub fn count(self) -> usize {
        ((self.last - self.first) / self.width) as usize + 1
    }

    /// The bin of a number, if it has one.
    #[inline]
    pub fn index(self, number: i64) -> Option<usize> {
        (self.first..=self.last)
            .contains(&number)
            .then(|| ((number - self.first) as u64 / self.width as u64) as usize)
    }

    /// The numbers in a bin.
    pub fn numbers(self, bin: usize) -> RangeInclusive<i64> {
        let first = self.first + bin as i64 * self.width;
        first..=(first + self.width - 1).min(self.last)
    }

    /// A number in a bin, which looks random but depends only on `seed`.
    pub fn pick(self, bin: usize, seed: u64) -> i64 {
        /// 2⁶⁴ divided by the golden ratio, the multiplier of Fibonacci hashing.
        const MULTIPLIER: u64 = 0x9E37_79B9_7F4A_7C15;
        let choice = (0..3).fold(seed, |bits, _| {
            let product = bits.wrapping_add(1).wrapping_mul(MULTIPLIER);
            product ^ (product >> 32)
        });
        let (first, last) = self.numbers(bin).into_inner();
        first + (choice % (last - first + 1) as u64) as i64
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn bins_cover_every_number_once() {
        for first in [-40, 0, 1_000_003] {
            for span in [0, 1, 799, 800, 801, 1599, 1600, 10_i64.pow(12)] {
                let bins = Bins::new(first..=first + span, 800);
                assert!(bins.count() <= 800);
                let mut next = first;
                for bin in 0..bins.count() {
                    let (least, most) = bins.numbers(bin).into_inner();
                    assert_eq!(least, next);
                    assert_eq!(
                        (bins.index(least), bins.index(most)),
                        (Some(bin), Some(bin))
                    );
                    next = most + 1;
                }
                assert_eq!(next, first + span + 1);
                assert_eq!((bins.index(first - 1), bins.index(next)), (None, None));
            }
        }
    }
}
