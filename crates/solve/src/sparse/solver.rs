//! Takes the mex of one heap after another, asking the cheapest source about each value first.

use std::iter::{from_fn, once};
use std::ops::Range;

use coldmap_rules::shape::Split;

use super::common::Common;
use super::planes::MAX_PLANE_BOUND;
use super::scan::Scanner;
use super::space::Space;
use super::witnesses::{BLOCK, WINDOW, Witnesses};
use crate::{Interruptible, Monitor};

/// The order in which a scan tries smaller parts. The first stage yields reusable witnesses; the
/// second precedes the rest because small heaps often have values that occur nowhere else.
const STAGES: [Range<usize>; 3] = [BLOCK..3 * BLOCK, 0..BLOCK, 3 * BLOCK..usize::MAX];

/// So many heaps, a divisor of a block, are solved between two reports to the monitor.
const REPORT: usize = 32;

/// Scans of one heap that pay for no marks.
const FREE_SCANS: usize = 4;

/// The sizes that the smaller part of heap `n` may have.
pub(crate) fn smaller_parts(split: Split, n: usize) -> Range<usize> {
    let largest = n.saturating_sub(split.removed).saturating_sub(split.gap) / 2;
    split.least..split.least.max(largest + 1)
}

/// The Grundy values of the heaps so far, and what is kept to find the next.
#[derive(Default)]
pub(crate) struct HeapValues {
    splits: Vec<Split>,
    count: usize,
    pub values: Vec<u32>,
    /// A power of two, at least 64, above every value and so above the value of every split.
    bound: usize,
    pub(super) space: Space,
    /// Absent in the dense space.
    common: Option<Common>,
    witnesses: Witnesses,
    /// The number of heaps at which `witnesses` last started afresh.
    probes_since: usize,
    scanner: Scanner,
    /// The number of heaps at which the space is next chosen.
    review_at: usize,
    /// For each value below the bound, whether it is marked as an option of the current heap.
    seen: Vec<bool>,
    /// For each split, the smaller parts that a scan of the current heap has to try.
    unmarked: Vec<Range<usize>>,
    /// The number of scans of the current heap.
    scans: usize,
    /// About how long the scans have taken since the monitor was last told.
    scanning: u64,
}

impl HeapValues {
    /// Ready for at most `count` heaps.
    pub fn new(splits: &[Split], count: usize) -> Self {
        assert!(splits.iter().all(|split| split.least >= 1));
        let mut splits = splits.to_vec();
        splits.retain(|split| !smaller_parts(*split, count).is_empty());
        splits.sort_unstable();
        splits.dedup();
        Self {
            splits,
            count,
            bound: 64,
            ..Self::default()
        }
    }

    /// Appends and gives the value of the next heap, from the values of its options other than
    /// splits.
    #[inline(always)]
    pub fn solve_next(
        &mut self,
        others: &[u32],
        has_splits: bool,
        monitor: &Monitor,
    ) -> Interruptible<usize> {
        let n = self.values.len();
        if n == self.review_at {
            self.review(monitor)?;
        }
        if n > 0 && n.is_multiple_of(REPORT) {
            let marking = self.common.as_ref().map_or(0, |common| common.nanoseconds);
            let each = 40 + self.bound / 8 + marking + others.len();
            monitor.spend_long(REPORT as u64 * each as u64 + std::mem::take(&mut self.scanning))?;
            if n.is_multiple_of(BLOCK) {
                self.witnesses.start_block(&self.values, self.space);
            }
        }
        // The tables of the splits advance heap by heap, so they are consulted in any case.
        let mex = match self.mex_within_bound(others) {
            _ if !has_splits => mex_from(0, others),
            mex if mex == self.bound => mex_from(mex, others),
            mex => mex,
        };
        let value = u32::try_from(mex).expect("a heap has fewer than 2^32 distinct options");
        self.values.push(value);
        if mex >= self.bound {
            (self.bound, self.review_at) = ((mex + 1).next_power_of_two(), n + 1);
            return Ok(mex);
        }
        self.scanner.set(n, value);
        let limit = self.rare_limit();
        if let Some(common) = &mut self.common
            && self.space.is_rare(n, value)
        {
            common.push_rare(&self.splits, n);
            if common.rare_heaps() > 2 * limit {
                self.review_at = n + 1;
            }
        }
        Ok(mex)
    }

    /// The number of rare heaps at which their moves cost about as much as a full scan. Each
    /// heap also pays for a pass over the common values.
    fn rare_limit(&self) -> usize {
        let heaps = self.values.len().saturating_sub(4 * self.bound);
        heaps / if self.bound <= MAX_PLANE_BOUND { 8 } else { 16 }
    }

    /// Chooses the space afresh, and rebuilds the tables with room up to the next review.
    fn review(&mut self, monitor: &Monitor) -> Interruptible {
        let n = self.values.len();
        // Freeing the old tables first keeps the peak low.
        (self.common, self.scanner) = Default::default();
        self.review_at = self.count.min(2 * n + 256);
        self.values.reserve_exact(self.review_at - n);
        self.scanner = Scanner::new(self.bound, self.review_at);
        let mut counts = [vec![0; self.bound], vec![0; self.bound]];
        for piece in monitor.pieces(0..n) {
            for heap in piece? {
                counts[heap % 2][self.values[heap] as usize] += 1;
                self.scanner.set(heap, self.values[heap]);
            }
        }
        let old_space = self.space;
        self.space = Space::choose(&self.splits, counts, self.rare_limit());
        if self.space != Space::DENSE {
            let mut rare = Vec::new();
            for piece in monitor.pieces(0..n) {
                rare.extend(piece?.filter(|&heap| self.space.is_rare(heap, self.values[heap])));
            }
            self.common = Some(Common::new(self.space, n, rare, self.bound));
        }
        // Probes suit the frequencies of the values, which drift ever more slowly.
        if self.space != old_space || self.seen.len() != self.bound || n >= 8 * self.probes_since {
            self.witnesses = Witnesses::default();
            self.witnesses = Witnesses::new(&self.values, self.bound);
            self.probes_since = n;
        }
        self.seen.resize(self.bound, false);
        Ok(())
    }

    /// The least value that is no option of the next heap, or the bound if that is less.
    #[inline(always)]
    fn mex_within_bound(&mut self, others: &[u32]) -> usize {
        let n = self.values.len();
        let seen = self.seen.as_mut_slice();
        seen.fill(false);
        for &other in others {
            if let Some(seen) = seen.get_mut(other as usize) {
                *seen = true;
            }
        }
        let common = match &mut self.common {
            Some(common) => common.least_missing(&self.splits, &self.values, seen),
            None => self.bound,
        };

        // By the theorem `common` is no option, so only rare values below it are in question.
        self.scans = 0;
        for word in 0..common.div_ceil(64) {
            let below_common = u64::MAX >> (64 * (word + 1)).saturating_sub(common);
            let mut doubts = self.witnesses.doubts(n, word) & below_common;
            if doubts != 0 {
                doubts &= !pack(&self.seen.as_chunks().0[word]);
            }
            while doubts != 0 {
                let value = 64 * word + doubts.trailing_zeros() as usize;
                if self.space.is_rare(n, value as u32)
                    && !self.seen[value]
                    && !self.witnesses.proves(n, value)
                    && !self.scan(value)
                {
                    return value;
                }
                doubts &= doubts - 1;
            }
        }
        common
    }

    /// Whether an unmarked split of the next heap has the nim-sum `value`.
    fn scan(&mut self, value: usize) -> bool {
        let n = self.values.len();
        if self.scans == 0 {
            self.unmarked.clear();
            (self.unmarked).extend(self.splits.iter().map(|split| smaller_parts(*split, n)));
        }
        self.scans += 1;
        let mut tried = 0;
        for stage in STAGES {
            for (split, unmarked) in self.splits.iter().zip(&self.unmarked) {
                let total = n.saturating_sub(split.removed);
                let find = |parts| self.scanner.find(total, parts, value as u32);
                let parts = unmarked.start.max(stage.start)..unmarked.end.min(stage.end);
                let Some(part) = find(parts.clone()) else {
                    tried += parts.len();
                    continue;
                };
                tried += part - parts.start;
                self.scanning += 50 + tried as u64 / 12;
                // Nearby witnesses, found only if asked for, give a choice of probe.
                let end = unmarked.end.min(WINDOW).min(part + 4 * BLOCK);
                let mut last = part;
                let more = from_fn(|| find(last + 1..end).inspect(|&next| last = next));
                let backs = once(part).chain(more).map(|part| split.removed + part);
                self.witnesses.learn(&self.values, value, backs);
                // Marking a split serves every value at once. Paying for marks in proportion to
                // the scans keeps a heap with many values in doubt near the cost of a plain loop.
                if self.scans > FREE_SCANS {
                    self.mark_some(32 + tried / 32);
                }
                return true;
            }
        }
        self.scanning += 50 + tried as u64 / 12;
        false
    }

    /// Marks about `budget` of the most even unmarked splits of the next heap.
    fn mark_some(&mut self, budget: usize) {
        let (values, seen) = (self.values.as_slice(), self.seen.as_mut_slice());
        for (split, parts) in self.splits.iter().zip(&mut self.unmarked) {
            let total = values.len().saturating_sub(split.removed);
            let start = parts.end - parts.len().min(budget.div_ceil(self.splits.len()));
            for part in start..parts.end {
                seen[(values[part] ^ values[total - part]) as usize] = true;
            }
            parts.end = start;
        }
    }
}

/// The flags as the bits of a word.
fn pack(flags: &[bool; 64]) -> u64 {
    let eights = flags.as_chunks::<8>().0.iter().rev();
    eights.fold(0, |bits, eight| {
        // The product gathers the lowest bit of each byte in the top byte.
        let bytes = u64::from_le_bytes(eight.map(u8::from));
        bits << 8 | bytes.wrapping_mul(0x0102_0408_1020_4080) >> 56
    })
}

/// The least value from `start` on that is not in `options`.
fn mex_from(start: usize, options: &[u32]) -> usize {
    let mut seen = vec![false; options.len()];
    for &option in options {
        let offset = (option as usize).checked_sub(start);
        if let Some(seen) = offset.and_then(|offset| seen.get_mut(offset)) {
            *seen = true;
        }
    }
    start + seen.iter().take_while(|&&seen| seen).count()
}
