//! Proves that values are options for a block of heaps at once, one bit a heap.
//!
//! Suppose that removing r tokens and splitting off heap i once gave an option of value w. The
//! move stays legal for every larger heap n, and has value w again exactly when
//! G(n - r - i) = w ^ G(i). With a bitmap of the recent heaps of each value, one shifted copy of
//! one bitmap tests that for a whole block. Such a *probe* is made from a witness that a scan
//! had to find, so the probes adapt to the game until they leave few heaps to scan.
//!
//! A set bit is a proof and a clear bit says nothing, so the limits here affect only the time.

use multiversion::multiversion;

use super::{loops::unite, space::Space};

/// Heaps in a block. A probe looks back at least this far, so as to read only known values.
pub(super) const BLOCK: usize = 1024;
const BYTES: usize = BLOCK / 8;
const WORDS: usize = BLOCK / 64;
/// Recent heaps in a bitmap, which is the furthest that a probe looks back.
pub(super) const WINDOW: usize = 16 * BLOCK;
/// A bitmap is a ring followed by a copy of its first block, so that no read wraps.
const RING_BYTES: usize = (WINDOW + BLOCK) / 8;
/// Only values below this have bitmaps and probes.
const MAX_VALUES: usize = 4096;
/// Probes kept for one value.
const MAX_PROBES: usize = 1024;
/// Scans for one value in one block that cost less than a further probe would.
const TOLERATED_SCANS: usize = 6;
/// Witnesses compared to choose one probe.
const CANDIDATES: usize = 4;

type Bits = [u64; WORDS];
type Ring = [u8; RING_BYTES];

/// A move that has the wanted value from heap n if G(n - back) = `larger`.
#[derive(Clone, Copy)]
struct Probe {
    back: u16,
    larger: u16,
}

/// The probes, and what they prove about the current block. The vectors are indexed by value.
#[derive(Default)]
pub(super) struct Witnesses {
    heaps: Vec<Ring>,
    /// Filed by `back` modulo 8: probes that start at the same bit of a byte share one shift.
    probes: Vec<[Vec<Probe>; 8]>,
    proved: Vec<Bits>,
    /// The number of successful scans in the current block.
    scans: Vec<usize>,
    /// The number of heaps of each value.
    frequency: Vec<usize>,
    /// The rare values not proved at the start of the block, transposed in squares of 64 values
    /// by 64 heaps.
    doubts: Vec<Bits>,
}

impl Witnesses {
    /// Starts afresh, without probes, at the heap after `values`, which are below `bound`.
    pub fn new(values: &[u32], bound: usize) -> Self {
        let rows = bound.clamp(64, MAX_VALUES);
        let mut this = Self {
            heaps: vec![[0; RING_BYTES]; rows],
            probes: vec![Default::default(); rows],
            proved: vec![[0; WORDS]; rows],
            scans: vec![0; rows],
            frequency: vec![0; rows],
            doubts: vec![[u64::MAX; WORDS]; rows],
        };
        let blocks = values.chunks_exact(BLOCK).enumerate();
        for (index, block) in blocks.skip((values.len() / BLOCK).saturating_sub(WINDOW / BLOCK)) {
            this.record(index * BLOCK, block);
        }
        this
    }

    /// Among the 64 values from `64 * word`, a set that has every rare value that is no option of
    /// heap `n` of the current block.
    #[inline]
    pub fn doubts(&self, n: usize, word: usize) -> u64 {
        let doubts = self.doubts.get(64 * word + n % 64);
        doubts.map_or(u64::MAX, |bits| bits[n % BLOCK / 64])
    }

    /// Whether `value` is known to be an option of heap `n` of the current block.
    pub fn proves(&self, n: usize, value: usize) -> bool {
        let proved = self.proved.get(value);
        proved.is_some_and(|bits| bits[n % BLOCK / 64] >> (n % 64) & 1 == 1)
    }

    /// Makes a probe of one of some splits of the heap after `values` with nim-sum `value`, each
    /// given by how far its larger part lies below the heap. The more frequent the value of the
    /// larger part, the more heaps a probe hits.
    pub fn learn(&mut self, values: &[u32], value: usize, backs: impl Iterator<Item = usize>) {
        let n = values.len();
        let rows = self.probes.len();
        if value >= rows || self.probes[value].iter().map(Vec::len).sum::<usize>() == MAX_PROBES {
            return;
        }
        self.scans[value] += 1;
        if self.scans[value] <= TOLERATED_SCANS {
            return;
        }
        let candidates = backs
            .take(CANDIDATES)
            .take_while(|back| (BLOCK..=WINDOW).contains(back))
            .map(|back| (back, values[n - back] as usize))
            .filter(|&(_, larger)| larger < rows);
        let Some((back, larger)) = candidates.max_by_key(|&(_, larger)| self.frequency[larger])
        else {
            return;
        };
        let probe = Probe {
            back: back as u16,
            larger: larger as u16,
        };
        self.probes[value][back % 8].push(probe);
        // The move may be illegal for the heaps of the block before n, but those are solved.
        apply(
            &[probe],
            &self.heaps,
            n - n % BLOCK,
            &mut self.proved[value],
        );
    }

    /// Moves to the block that follows `values`, a positive number of whole blocks.
    pub fn start_block(&mut self, values: &[u32], space: Space) {
        let start = values.len();
        self.record(start - BLOCK, &values[start - BLOCK..]);
        self.scans.fill(0);
        for (value, probes) in self.probes.iter().enumerate() {
            let wanted = (0..2)
                .filter(|&parity| space.is_rare(parity, value as u32))
                .fold(0, |bits, parity| bits | 0x5555_5555_5555_5555 << parity);
            self.proved[value] = run(probes, &self.heaps, start);
            self.doubts[value] = self.proved[value].map(|proved| wanted & !proved);
        }
        self.doubts.as_chunks_mut().0.iter_mut().for_each(transpose);
    }

    /// Overwrites the oldest block of the bitmaps with the one that begins at heap `start`.
    fn record(&mut self, start: usize, block: &[u32]) {
        let first = start % WINDOW / 8;
        for ring in &mut self.heaps {
            ring[first..first + BYTES].fill(0);
        }
        for (lane, &value) in block.iter().enumerate() {
            if let Some(ring) = self.heaps.get_mut(value as usize) {
                ring[first + lane / 8] |= 1 << (lane % 8);
                self.frequency[value as usize] += 1;
            }
        }
        if first == 0 {
            for ring in &mut self.heaps {
                ring.copy_within(..BYTES, WINDOW / 8);
            }
        }
    }
}

/// The heaps of the block at `start` that the probes of one value hit.
#[multiversion(targets("x86_64+avx512f+avx512bw", "x86_64+avx2"))]
fn run(probes: &[Vec<Probe>; 8], heaps: &[Ring], start: usize) -> Bits {
    let mut proved = [0; WORDS];
    for probes in probes {
        apply(probes, heaps, start, &mut proved);
    }
    proved
}

/// Sets the bits of the heaps that `probes`, whose `back` agree modulo 8, hit in the block at
/// `start`.
#[inline(always)]
fn apply(probes: &[Probe], heaps: &[Ring], start: usize, proved: &mut Bits) {
    let first_bit = |probe: &Probe| (start + WINDOW - usize::from(probe.back)) % WINDOW;
    let Some(shift) = probes.first().map(|probe| first_bit(probe) % 8) else {
        return;
    };
    let (mut union, mut overhang) = ([0; BYTES], 0);
    for probe in probes {
        let bytes = &heaps[usize::from(probe.larger)][first_bit(probe) / 8..][..=BYTES];
        unite(&mut union, bytes);
        overhang |= bytes[BYTES];
    }
    let mut words = [u64::from(overhang); WORDS + 1];
    for (word, &bytes) in words.iter_mut().zip(union.as_chunks().0) {
        *word = u64::from_le_bytes(bytes);
    }
    for (k, proved) in proved.iter_mut().enumerate() {
        *proved |= words[k] >> shift | words[k + 1] << 1 << (63 - shift);
    }
}

/// Transposes each of the 64 by 64 bit matrices that lie side by side in `rows`.
#[multiversion(targets("x86_64+avx512f", "x86_64+avx2"))]
fn transpose(rows: &mut [Bits; 64]) {
    for half in [32, 16, 8, 4, 2, 1] {
        let low_bits = u64::MAX / ((1 << half) + 1);
        for square in rows.chunks_exact_mut(2 * half) {
            let (upper, lower) = square.split_at_mut(half);
            for (upper, lower) in upper.iter_mut().zip(lower) {
                for (a, b) in upper.iter_mut().zip(lower) {
                    let difference = (*a >> half ^ *b) & low_bits;
                    *a ^= difference << half;
                    *b ^= difference;
                }
            }
        }
    }
}
