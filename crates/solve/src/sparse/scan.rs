//! Searches the splits of one heap for one value, a vector of splits at a time.
//!
//! The values are kept in the narrowest type that holds them, once forwards and once backwards,
//! so that both parts of successive splits are read in ascending order.

use std::ops::Range;

use multiversion::multiversion;

use super::loops::{Packed, has_sum};

/// Splits compared between two tests for a hit.
const CHUNK: usize = 128;

/// The values so far, in the form that the search reads.
pub(crate) enum Scanner {
    Bytes(Mirrored<u8>),
    Halves(Mirrored<u16>),
    Words(Mirrored<u32>),
}

impl Default for Scanner {
    fn default() -> Self {
        Self::new(1, 0)
    }
}

impl Scanner {
    /// Has room for `capacity` values, each below `bound`.
    pub fn new(bound: usize, capacity: usize) -> Self {
        match bound {
            ..=0x100 => Self::Bytes(Mirrored::new(capacity)),
            0x101..=0x1_0000 => Self::Halves(Mirrored::new(capacity)),
            _ => Self::Words(Mirrored::new(capacity)),
        }
    }

    /// Records the value of heap `n`, which must be below the bound.
    #[inline]
    pub fn set(&mut self, n: usize, value: u32) {
        match self {
            Self::Bytes(values) => values.set(n, value as u8),
            Self::Halves(values) => values.set(n, value as u16),
            Self::Words(values) => values.set(n, value),
        }
    }

    /// The least i in `parts` with G(i) ^ G(total - i) = `value`, which must be below the bound.
    pub fn find(&self, total: usize, parts: Range<usize>, value: u32) -> Option<usize> {
        if parts.is_empty() {
            return None;
        }
        match self {
            Self::Bytes(values) => values.find(total, parts, value as u8),
            Self::Halves(values) => values.find(total, parts, value as u16),
            Self::Words(values) => values.find(total, parts, value),
        }
    }
}

/// A sequence and its mirror image.
pub(crate) struct Mirrored<T> {
    forwards: Vec<T>,
    backwards: Vec<T>,
}

impl<T: Packed> Mirrored<T> {
    fn new(capacity: usize) -> Self {
        Self {
            forwards: vec![T::default(); capacity],
            backwards: vec![T::default(); capacity],
        }
    }

    fn set(&mut self, n: usize, value: T) {
        self.forwards[n] = value;
        self.backwards[self.forwards.len() - 1 - n] = value;
    }

    fn find(&self, total: usize, parts: Range<usize>, value: T) -> Option<usize> {
        let mirrored = self.backwards.len() - 1 - (total - parts.start);
        let larger = &self.backwards[mirrored..][..parts.len()];
        position_of_sum(&self.forwards[parts.clone()], larger, value).map(|at| parts.start + at)
    }
}

/// The first position at which two slices of equal length have the nim-sum `value`.
#[multiversion(targets("x86_64+avx512f+avx512bw", "x86_64+avx2", "x86_64+sse4.1"))]
fn position_of_sum<T: Packed>(left: &[T], right: &[T], value: T) -> Option<usize> {
    let mut at = 0;
    at += misses::<T, CHUNK>(left, right, value);
    at += misses::<T, 16>(&left[at..], &right[at..], value);
    let mut rest = left[at..].iter().zip(&right[at..]);
    rest.position(|(&a, &b)| a ^ b == value).map(|i| at + i)
}

/// The total length of the leading chunks of `N` pairs in which no nim-sum is `value`.
#[inline(always)]
fn misses<T: Packed, const N: usize>(left: &[T], right: &[T], value: T) -> usize {
    let mut at = 0;
    for (left, right) in left.as_chunks::<N>().0.iter().zip(right.as_chunks::<N>().0) {
        if has_sum(left, right, value) {
            break;
        }
        at += N;
    }
    at
}
