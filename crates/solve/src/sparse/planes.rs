//! Applies many moves with a rare part to a group of neighbouring heaps at once.
//!
//! Each recent heap of common value has one bit set, at the rank of its value among the common
//! ones. The bits are stored in planes of eight ranks, one byte a heap. Splitting off a fixed heap
//! sends neighbouring heaps to neighbouring heaps, so one vector load reads a plane for the whole
//! group; and it nim-adds a constant to the rank, which only permutes planes and bits.

use std::ops::Range;

use multiversion::multiversion;

use super::{loops::unite, space::Space};

/// The furthest that a move looks back, which limits the memory.
const MAX_BACK: usize = 1 << 17;
/// With more values than this, reading every plane costs more than marking one value.
pub(super) const MAX_PLANE_BOUND: usize = 1024;

/// A split with one part fixed: from heap n it has the value `part` ^ G(n - `back`).
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct FixedSplit {
    /// The value of the fixed part.
    pub part: u32,
    pub back: usize,
}

/// The moves whose rare parts have one value.
struct Batch {
    rank: usize,
    /// Where each move reads, in a window that starts `reach` heaps before the group.
    offsets: Vec<u32>,
}

/// A fixed set of moves, and the common options that they give the current group of `GROUP` heaps.
/// A move looks back at least that far, so as to read only known values.
#[derive(Default)]
pub(super) struct Planes<const GROUP: usize> {
    batches: Vec<Batch>,
    reach: usize,
    /// Each plane covers `span` heaps from `origin`. Planes that would be empty are left off.
    planes: Vec<Vec<u8>>,
    origin: usize,
    span: usize,
    /// The heaps before this one are in the planes.
    recorded: usize,
    group_end: usize,
    /// For each plane, its bits before the permutation by each rank modulo 8.
    unpermuted: Vec<[[u8; GROUP]; 8]>,
    /// For each 64 ranks and each heap of the group, the ranks of its options.
    options: Vec<[u64; GROUP]>,
}

impl<const GROUP: usize> Planes<GROUP> {
    /// Takes from `moves` those that planes can apply, if there are enough to pay for them. The
    /// moves must be sorted and legal for all `heaps`, whose values must be below `bound`.
    pub fn take(
        moves: &mut Vec<FixedSplit>,
        space: Space,
        bound: usize,
        heaps: Range<usize>,
    ) -> Self {
        let fits = |m: &FixedSplit| (GROUP..=MAX_BACK).contains(&m.back);
        if bound > MAX_PLANE_BOUND || moves.iter().filter(|m| fits(m)).count() < GROUP / 4 {
            return Self::default();
        }
        let moves: Vec<FixedSplit> = moves.extract_if(.., |m| fits(m)).collect();
        let reach = moves.iter().map(|m| m.back).max().unwrap_or(GROUP);
        let start = heaps.start;
        let batches = moves.chunk_by(|a, b| a.part == b.part).map(|moves| Batch {
            rank: space.rank(moves[0].part),
            offsets: moves.iter().map(|m| (reach - m.back) as u32).collect(),
        });
        Self {
            batches: batches.collect(),
            reach,
            planes: Vec::new(),
            origin: start - reach,
            span: reach + heaps.len() + GROUP,
            recorded: start - reach,
            group_end: start,
            unpermuted: vec![[[0; GROUP]; 8]; (bound / 2).div_ceil(8)],
            options: vec![[0; GROUP]; (bound / 2).div_ceil(64)],
        }
    }

    /// Moves on to the heap after `values`. Call it for each heap in turn.
    #[inline]
    pub fn advance(&mut self, values: &[u32], space: Space) {
        if values.len() == self.group_end && !self.batches.is_empty() {
            self.start_group(values, space);
        }
    }

    /// Which of the 64 ranks from `64 * word` the moves reach from the current heap `n`.
    #[inline]
    pub fn options(&self, n: usize, word: usize) -> u64 {
        let options = self.options.get(word);
        options.map_or(0, |group| group[n + GROUP - self.group_end])
    }

    fn start_group(&mut self, values: &[u32], space: Space) {
        for (n, &value) in values.iter().enumerate().skip(self.recorded) {
            if !space.is_rare(n, value) {
                let rank = space.rank(value);
                if self.planes.len() <= rank / 8 {
                    self.planes.resize(rank / 8 + 1, vec![0; self.span]);
                }
                self.planes[rank / 8][n - self.origin] = 1 << (rank % 8);
            }
        }
        self.recorded = values.len();
        self.group_end = values.len() + GROUP;
        gather(self);
    }
}

/// Computes the options of the group that ends at `group_end`.
#[multiversion(targets("x86_64+avx512f+avx512bw", "x86_64+avx2"))]
fn gather<const GROUP: usize>(this: &mut Planes<GROUP>) {
    let end = this.group_end - this.origin;
    // One plane at a time, so that its window stays in the first-level cache.
    for (index, plane) in this.planes.iter().enumerate() {
        let window = &plane[end - GROUP - this.reach..end];
        for batch in &this.batches {
            let target = &mut this.unpermuted[index ^ (batch.rank / 8)][batch.rank % 8];
            let mut union = *target;
            for &offset in &batch.offsets {
                let offset = offset as usize;
                unite(&mut union, &window[offset..offset + GROUP]);
            }
            *target = union;
        }
    }
    for (options, planes) in this.options.iter_mut().zip(this.unpermuted.chunks_mut(8)) {
        *options = [0; GROUP];
        for (index, plane) in planes.iter_mut().enumerate() {
            let mut bytes = [0; GROUP];
            for (lane, byte) in bytes.iter_mut().enumerate() {
                let by_one = |k: usize| plane[k][lane] | swap(plane[k + 1][lane], 1, 0x55);
                let by_two = |k: usize| by_one(k) | swap(by_one(k + 2), 2, 0x33);
                *byte = by_two(0) | swap(by_two(4), 4, 0x0f);
            }
            for (word, byte) in options.iter_mut().zip(bytes) {
                *word |= u64::from(byte) << (8 * index);
            }
            *plane = [[0; GROUP]; 8];
        }
    }
}

/// Moves each bit k to k ^ `distance`; `low` has the bits that move up.
#[inline(always)]
fn swap(byte: u8, distance: u32, low: u8) -> u8 {
    (byte & low) << distance | (byte >> distance) & low
}
