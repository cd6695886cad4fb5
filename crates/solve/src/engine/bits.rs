//! Slices of words as sets of bits.

use std::ops::Range;

use multiversion::multiversion;

/// The 64 bits from `at` on. `words` must have one word to spare.
#[inline(always)]
pub(super) fn window(words: &[u64], at: usize) -> u64 {
    let pair = &words[at / 64..at / 64 + 2];
    ((u128::from(pair[1]) << 64 | u128::from(pair[0])) >> (at % 64)) as u64
}

/// Sets or clears every bit of `bits`.
#[inline]
pub(super) fn paint(words: &mut [u64], bits: Range<u64>, set: bool) {
    if bits.is_empty() {
        return;
    }
    let (first, last) = ((bits.start / 64) as usize, ((bits.end - 1) / 64) as usize);
    let (head, tail) = (!0 << (bits.start % 64), !0 >> (63 - (bits.end - 1) % 64));
    let masked = |word: &mut u64, mask: u64| *word = if set { *word | mask } else { *word & !mask };
    if first == last {
        masked(&mut words[first], head & tail);
    } else {
        masked(&mut words[first], head);
        words[first + 1..last].fill(if set { !0 } else { 0 });
        masked(&mut words[last], tail);
    }
}

/// Sets bit `at + i` of `words` for each bit i of `pattern` below `count`.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
pub(super) fn stamp(words: &mut [u64], at: u64, pattern: &[u64], count: usize) {
    let (words, shift) = (&mut words[(at / 64) as usize..], at % 64);
    let whole = (count / 64).min(pattern.len());
    let spill = |word: u64| word >> 1 >> (63 - shift);
    if let Some(&first) = pattern[..whole].first() {
        words[0] |= first << shift;
    }
    for (word, pair) in words[1..].iter_mut().zip(pattern[..whole].windows(2)) {
        let (before, own) = (pair[0], pair[1]);
        *word |= own << shift | spill(before);
    }
    let last = pattern
        .get(whole)
        .map_or(0, |word| word & !(!0 << (count % 64)));
    let before = pattern[..whole].last().map_or(0, |&word| spill(word));
    for (word, bits) in words[whole..]
        .iter_mut()
        .zip([last << shift | before, spill(last)])
    {
        *word |= bits;
    }
}

/// The first of `bits` that is clear.
#[inline]
pub(super) fn first_clear(words: &[u64], mut bits: Range<u64>) -> Option<u64> {
    while !bits.is_empty() {
        match !words[(bits.start / 64) as usize] >> (bits.start % 64) {
            0 => bits.start = (bits.start | 63) + 1,
            clear => return bits.nth(clear.trailing_zeros() as usize),
        }
    }
    None
}
