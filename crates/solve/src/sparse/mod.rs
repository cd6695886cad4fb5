//! Grundy values of games in which a move may split a heap in two, by the sparse-space method.
//!
//! # Theorem
//!
//! Fix a mask and call a value *rare* if it has an even number of bits under the mask, *common*
//! otherwise. The nim-sum of two common values is rare. So a split has a common value only if one
//! of its parts has a rare value, and the heaps of rare value alone show which common values are
//! options of heap n. The least common value that is not one is G(n), unless a smaller rare value
//! is no option either; and one *witness*, a split of that value, settles each rare value.
//!
//! If the numbers of tokens that the splits remove all have the parity of r, the same holds with
//! a value of heap n called rare when its bits under the mask have the parity of n - r.
//!
//! # Assumptions
//!
//! Normal play, and nothing about the game: the theorem holds for every mask, so the choice of
//! mask affects only the time. The mask 0 makes every value rare, and serves where no other pays.
//!
//! # Cost
//!
//! | Module | Job | Steps for heap n |
//! |---|---|---|
//! | [`space`] | Choose the mask from the values so far. | O(1), amortised |
//! | [`common`] | Find the least common value that is no option. | one for each rare heap and split |
//! | [`planes`] | Take most of those steps for 32 or 256 heaps at once. | as above, a vector at a time |
//! | [`witnesses`] | Retry earlier witnesses on 1024 heaps at once. | bounded for each value |
//! | [`scan`] | Search all splits for a value still in doubt. | O(n), a vector at a time |
//!
//! Time is linear in the number of heaps if the rare heaps die out, and quadratic otherwise.
//! Memory is 6, 8 or 12 bytes a heap as values need 8, 16 or 32 bits, plus a few words for each
//! rare heap and split, a few for each value up to the largest, and bitmaps and probes of bounded
//! size. It runs on one thread.
//!
//! # Sources
//!
//! A. Flammenkamp, "Sparse- and Common-Positions of Sprague-Grundy Values of Octal-Games",
//! <http://wwwhomes.uni-bielefeld.de/achim/octal_sparse.html>, states both forms and credits the
//! first to Berlekamp, Conway and Guy, *Winning Ways*, chapter 4, "Sparse Space Spells Speed".
//! Further reading: J. P. Grossman, "Searching for periodicity in Officers", *Games of No Chance
//! 5*, MSRI Publications 70, 373–385.

mod common;
mod loops;
mod planes;
mod scan;
mod solver;
mod space;
#[cfg(test)]
mod tests;
mod witnesses;

pub(crate) use scan::Scanner;
pub(crate) use solver::{HeapValues, smaller_parts};
