//! The theory of impartial games, with no rule files and no I/O.
//!
//! Implement [`Game`] for any position type and [`solve`] it. The solver builds the
//! [`MoveGraph`] and evaluates it by the definitions, which makes it the judge of every faster
//! engine.
//!
//! This crate is a part of `coldmap`, which re-exports what is meant for use.

mod game;
mod graph;
mod interrupt;
mod loopy;
mod nimber;
#[cfg(target_family = "wasm")]
pub mod pulse;
mod solution;
mod wording;

pub use game::{Game, Outcome, Play, Sum};
pub use graph::{Expansion, MoveGraph};
pub use interrupt::{Interrupt, Interrupted};
pub use loopy::Ending;
pub use nimber::{Nimber, mex};
pub use solution::{Solution, TooManyPositions, solve};
pub use wording::{LibraryWording, Wording, reword};
