//! Finds the least common value that is no option, from the splits that have a rare part.
//!
//! For a stretch of heaps at a time these moves are sorted three ways: those that the planes
//! apply, those marked one by one, and those that are legal for only some of the stretch.

use coldmap_rules::shape::Split;

use super::planes::{FixedSplit, Planes};
use super::space::Space;

/// The rare heaps of a space other than [`Space::DENSE`], and the moves that split them off.
pub(super) struct Common {
    space: Space,
    bound: usize,
    /// The common values in increasing order, for even and for odd heaps.
    by_rank: [Vec<u32>; 2],
    rare: Vec<usize>,
    stretch_end: usize,
    /// Wide groups use the cache better, but take only moves that look further back.
    wide: Planes<256>,
    narrow: Planes<32>,
    single: Vec<FixedSplit>,
    /// A split and a rare heap, to be checked for legality at each heap.
    checked: Vec<(Split, usize)>,
    /// About how long a heap of this stretch takes.
    pub nanoseconds: usize,
}

impl Common {
    /// Continues after `heaps` heaps, which have these `rare` ones among them and values below
    /// `bound`, a power of two.
    pub fn new(space: Space, heaps: usize, rare: Vec<usize>, bound: usize) -> Self {
        let by_rank = [0, 1].map(|n| {
            let all = (0..bound).map(|value| value as u32);
            all.filter(|&value| !space.is_rare(n, value)).collect()
        });
        Self {
            space,
            bound,
            by_rank,
            rare,
            stretch_end: heaps,
            wide: Planes::default(),
            narrow: Planes::default(),
            single: Vec::new(),
            checked: Vec::new(),
            nanoseconds: 0,
        }
    }

    pub fn rare_heaps(&self) -> usize {
        self.rare.len()
    }

    /// Records that heap `n` has a rare value.
    pub fn push_rare(&mut self, splits: &[Split], n: usize) {
        self.rare.push(n);
        self.checked.extend(splits.iter().map(|&split| (split, n)));
    }

    /// The least common value that is no option of the heap after `values`, or else the bound.
    /// `seen` marks its options other than splits, and gains some splits. Call it for each heap.
    pub fn least_missing(&mut self, splits: &[Split], values: &[u32], seen: &mut [bool]) -> usize {
        let n = values.len();
        if n == self.stretch_end {
            self.start_stretch(splits, values);
        }
        self.wide.advance(values, self.space);
        self.narrow.advance(values, self.space);
        for single in &self.single {
            seen[(single.part ^ values[n - single.back]) as usize] = true;
        }
        for &(split, part) in &self.checked {
            let other = n.saturating_sub(split.removed + part);
            if part.min(other) >= split.least && part.abs_diff(other) >= split.gap {
                seen[(values[part] ^ values[other]) as usize] = true;
            }
        }
        for (word, commons) in self.by_rank[n % 2].chunks(64).enumerate() {
            let mut missing = !(self.wide.options(n, word) | self.narrow.options(n, word));
            while let Some(&value) = commons.get(missing.trailing_zeros() as usize) {
                if !seen[value as usize] {
                    return value as usize;
                }
                missing &= missing - 1;
            }
        }
        self.bound
    }

    fn start_stretch(&mut self, splits: &[Split], values: &[u32]) {
        let start = values.len();
        let length = (start / 32).clamp(256, 1 << 15);
        self.stretch_end = start + length;
        self.checked.clear();
        let mut moves = Vec::new();
        for &split in splits {
            for &part in self.rare.iter().filter(|&&part| part >= split.least) {
                // The other part takes `length` successive sizes from this one.
                let other = start.saturating_sub(split.removed + part);
                let apart = other >= part + split.gap || other + length + split.gap <= part;
                if other >= split.least && (split.gap == 0 || apart) {
                    moves.push(FixedSplit {
                        part: values[part],
                        back: split.removed + part,
                    });
                } else {
                    self.checked.push((split, part));
                }
            }
        }
        moves.sort_unstable();
        moves.dedup();
        let all = moves.len();
        self.wide = Planes::take(&mut moves, self.space, self.bound, start..start + length);
        self.narrow = Planes::take(&mut moves, self.space, self.bound, start..start + length);
        let in_planes = ((all - moves.len()) as u64 * self.bound as u64 / 2048) as usize;
        self.nanoseconds = in_planes + moves.len() + 2 * self.checked.len();
        self.single = moves;
    }
}
