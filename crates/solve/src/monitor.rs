//! What every long loop reports to, and is stopped by.

use std::{
    ops::Range,
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering::Relaxed},
    },
};

use coldmap_core::{Interrupt, Interrupted};
use coldmap_rules::{Move, Position, Rules};

use crate::{Error, Progress, Settings};

/// What some work gives, unless it is interrupted.
pub(crate) type Interruptible<T = ()> = Result<T, Interrupted>;

/// So many cheap steps are taken between two looks at the interrupt.
pub(crate) const PIECE: usize = 1 << 14;

/// Looks at the interrupt, shows progress and counts the work of one thread. Work is counted in
/// nanoseconds, but from the steps that are taken and never from a clock.
#[derive(Default)]
#[repr(align(128))]
pub(crate) struct Monitor {
    pub interrupt: Interrupt,
    pub progress: Arc<Progress>,
    /// Only one thread at a time adds to it.
    work: AtomicU64,
}

impl Monitor {
    pub fn new(settings: &Settings) -> Self {
        Self {
            interrupt: settings.interrupt.clone(),
            progress: Arc::clone(&settings.progress),
            work: AtomicU64::new(0),
        }
    }

    /// A monitor for another thread, with a count of its own.
    pub fn fork(&self) -> Self {
        Self {
            interrupt: self.interrupt.clone(),
            progress: Arc::clone(&self.progress),
            work: AtomicU64::new(0),
        }
    }

    #[inline(always)]
    pub fn work(&self) -> u64 {
        self.work.load(Relaxed)
    }

    /// The work so far, after which the count starts afresh.
    pub fn take_work(&self) -> u64 {
        self.work.swap(0, Relaxed)
    }

    #[inline(always)]
    pub fn check(&self) -> Interruptible {
        self.interrupt.check()
    }

    /// Counts some work, and looks at the interrupt.
    #[inline(always)]
    pub fn spend(&self, nanoseconds: usize) -> Interruptible {
        self.spend_long(nanoseconds as u64)
    }

    /// The same for work that may pass 2^32.
    #[inline(always)]
    pub fn spend_long(&self, nanoseconds: u64) -> Interruptible {
        self.work.store(self.work() + nanoseconds, Relaxed);
        self.check()
    }

    /// `range` in pieces, with a look at the interrupt before each.
    #[inline(always)]
    pub fn pieces(
        &self,
        mut range: Range<usize>,
    ) -> impl Iterator<Item = Interruptible<Range<usize>>> {
        std::iter::from_fn(move || {
            let piece = range.start..range.end.min(range.start + PIECE);
            range.start = piece.end;
            (!piece.is_empty()).then(|| self.check().map(|()| piece))
        })
    }

    /// The same for numbers that may pass 2^32, as those of bits do.
    #[inline(always)]
    pub fn long_pieces(
        &self,
        mut range: Range<u64>,
    ) -> impl Iterator<Item = Interruptible<Range<u64>>> {
        std::iter::from_fn(move || {
            let piece = range.start..range.end.min(range.start + PIECE as u64);
            range.start = piece.end;
            (!piece.is_empty()).then(|| self.check().map(|()| piece))
        })
    }

    /// The same for a slice.
    #[inline(always)]
    pub fn chunks<'a, T>(&self, items: &'a [T]) -> impl Iterator<Item = Interruptible<&'a [T]>> {
        items.chunks(PIECE).map(|it| self.check().map(|()| it))
    }

    /// `items.fill(item)`.
    pub fn fill<T: Copy>(&self, items: &mut [T], item: T) -> Interruptible {
        let mut pieces = items.chunks_mut(PIECE);
        pieces.try_for_each(|piece| self.check().map(|()| piece.fill(item)))
    }

    /// `vec![item; count]`.
    pub fn filled<T: Clone>(&self, item: T, count: usize) -> Interruptible<Vec<T>> {
        let mut items = Vec::with_capacity(count);
        for piece in self.pieces(0..count) {
            items.resize(piece?.end, item.clone());
        }
        Ok(items)
    }

    /// Sorts `items` and drops the repeats.
    pub fn sort_distinct<T: Clone + Ord>(&self, items: &mut Vec<T>) -> Interruptible {
        self.interrupt.sort_by(items, T::cmp)?;
        items.dedup();
        Ok(())
    }

    /// [`Rules::options`].
    pub fn options(&self, rules: &Rules, position: &[i64]) -> Result<Vec<Position>, Error> {
        let options = rules.options_until(position, Some(&self.interrupt));
        self.check()?;
        Ok(options?)
    }

    /// [`Rules::results`].
    pub fn results(
        &self,
        rules: &Rules,
        moves: &[Move],
        position: &[i64],
    ) -> Result<Vec<Position>, Error> {
        let results = rules.results(moves, position, Some(&self.interrupt));
        self.check()?;
        Ok(results?)
    }
}
