//! Boards that were solved for a map, kept so that moving about on it solves nothing again.

use std::{
    collections::VecDeque,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

use coldmap_solve::{Board, Table};

use crate::Ruleset;

/// About how many bytes are kept, and how many boards.
const KEPT_BYTES: usize = 200 << 20;
const KEPT: usize = 32;

/// The first two piles of each cold position, in order.
pub(super) type Points = Vec<[u32; 2]>;

pub(super) enum Answers {
    Table(Table),
    Cold(Points),
}

pub(super) struct Solved {
    pub game: Ruleset,
    /// What was asked for, which may be more than the domain allows.
    pub board: Board,
    pub answers: Answers,
}

impl Solved {
    fn bytes(&self) -> usize {
        match &self.answers {
            Answers::Table(table) => table.bytes(),
            Answers::Cold(points) => size_of_val::<[_]>(points),
        }
    }
}

#[derive(Default)]
pub(super) struct Store(Mutex<VecDeque<Arc<Solved>>>);

impl Store {
    fn kept(&self) -> MutexGuard<'_, VecDeque<Arc<Solved>>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The smallest board of `game` that reaches `corner`, and is a table if one is needed.
    pub fn find(&self, game: &Ruleset, corner: &[i64], needs_table: bool) -> Option<Arc<Solved>> {
        let suits = |it: &&Arc<Solved>| {
            std::ptr::eq(it.game.rules(), game.rules())
                && it.board.contains(corner)
                && (!needs_table || matches!(it.answers, Answers::Table(_)))
        };
        let kept = self.kept();
        let found = kept.iter().filter(suits).min_by_key(|it| it.bytes());
        found.cloned()
    }

    /// Keeps `solved` in place of the oldest boards.
    pub fn keep(&self, solved: Solved) -> Arc<Solved> {
        let (solved, mut kept) = (Arc::new(solved), self.kept());
        kept.truncate(KEPT - 1);
        let mut bytes = solved.bytes();
        kept.retain(|older| {
            bytes = bytes.saturating_add(older.bytes());
            bytes <= KEPT_BYTES
        });
        kept.push_front(Arc::clone(&solved));
        solved
    }
}
