//! The two innermost loops.
//!
//! Each is written for the compiler to turn into vector instructions. It does not do that for the
//! static page, which is built to be small, so there each works on whole words.

use std::ops::BitXor;

use bytemuck::Pod;

/// A type that values are kept in.
pub(crate) trait Packed: Pod + Default + Ord + BitXor<Output = Self> + Into<u64> {}
impl Packed for u8 {}
impl Packed for u16 {}
impl Packed for u32 {}

/// Sets in `union` each bit that is set in as many of the first `bytes`.
#[inline(always)]
pub(super) fn unite<const N: usize>(union: &mut [u8; N], bytes: &[u8]) {
    const { assert!(N.is_multiple_of(16)) };
    if cfg!(target_family = "wasm") {
        let (union, bytes) = (union.as_chunks_mut().0, bytes[..N].as_chunks().0);
        for (union, bytes) in union.iter_mut().zip(bytes) {
            *union = (u128::from_ne_bytes(*union) | u128::from_ne_bytes(*bytes)).to_ne_bytes();
        }
    } else {
        for (union, byte) in union.iter_mut().zip(bytes) {
            *union |= byte;
        }
    }
}

/// Whether `left` and `right` have the nim-sum `value` at any place.
#[inline(always)]
pub(super) fn has_sum<T: Packed, const N: usize>(left: &[T; N], right: &[T; N], value: T) -> bool {
    if cfg!(target_family = "wasm") {
        return has_sum_in_words(left, right, value);
    }
    let mut hit = false;
    for (&a, &b) in left.iter().zip(right) {
        hit |= a ^ b == value;
    }
    hit
}

/// Taking 1 from each lane of a word newly sets a lane's top bit only if some lane was 0.
#[inline(always)]
fn has_sum_in_words<T: Packed, const N: usize>(left: &[T; N], right: &[T; N], value: T) -> bool {
    const { assert!(N.is_multiple_of(8)) };
    let bits = 8 * size_of::<T>();
    let ones = u64::MAX / ((1 << bits) - 1);
    let (wanted, mut borrowed) = (ones * value.into(), 0);
    let words = |lanes| bytemuck::cast_slice::<T, [u8; 8]>(lanes);
    for (a, b) in words(left).iter().zip(words(right)) {
        let lanes = u64::from_ne_bytes(*a) ^ u64::from_ne_bytes(*b) ^ wanted;
        borrowed |= lanes.wrapping_sub(ones) & !lanes;
    }
    borrowed & (ones << (bits - 1)) != 0
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn agree<T: Packed>(left: [u8; 16], right: [u8; 16], widen: impl Fn(u8) -> T) -> bool {
        let (left, right) = (left.map(&widen), right.map(&widen));
        (0..=u8::MAX)
            .map(&widen)
            .all(|value| has_sum_in_words(&left, &right, value) == has_sum(&left, &right, value))
    }

    proptest! {
        #[test]
        fn words_find_the_same_sums(left: [u8; 16], right: [u8; 16]) {
            prop_assert!(agree(left, right, |it| it));
            prop_assert!(agree(left, right, |it| u16::from(it).rotate_right(4)));
            prop_assert!(agree(left, right, |it| u32::from(it).rotate_right(4)));
        }
    }
}
