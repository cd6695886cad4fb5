//! Stopping long work from another thread.

use std::{
    cmp::Ordering,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
};

/// So many items are sorted between two looks at the flag.
const SHORT_SORT: usize = 1 << 16;

/// A flag that long loops look at. Its clones are the same flag.
///
/// A look is one load from memory. No clock is read here: whoever sets a limit on time sets the
/// flag when the time is up.
#[derive(Clone, Debug, Default)]
pub struct Interrupt(Arc<AtomicBool>);

/// The work was given up, because its [`Interrupt`] was set.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the work was interrupted")]
pub struct Interrupted;

impl Interrupt {
    /// Asks the work to stop. The flag stays set.
    pub fn set(&self) {
        self.0.store(true, Relaxed);
    }

    /// Whether the work may go on. Work that ends early on this word gives a partial answer, so
    /// whoever asked for it must [`check`](Self::check) before the answer is used.
    #[inline]
    pub fn is_clear(&self) -> bool {
        #[cfg(target_family = "wasm")]
        crate::pulse::beat();
        !self.0.load(Relaxed)
    }

    /// Fails once the flag is set.
    #[inline]
    pub fn check(&self) -> Result<(), Interrupted> {
        self.is_clear().then_some(()).ok_or(Interrupted)
    }

    /// Sorts as [`slice::sort_unstable_by`] does, but stops once the flag is set. A long list is
    /// split by quicksort until the library's sort, which cannot be stopped, takes only a moment.
    pub fn sort_by<T: Clone>(
        &self,
        items: &mut [T],
        order: impl Fn(&T, &T) -> Ordering + Copy,
    ) -> Result<(), Interrupted> {
        if items.len() <= SHORT_SORT {
            items.sort_unstable_by(order);
            return self.check();
        }
        let mut sample: Vec<&T> = items.iter().step_by(items.len() / 255).collect();
        sample.sort_unstable_by(|a, b| order(a, b));
        let pivot = sample[sample.len() / 2].clone();
        // Hoare's partition. Items equal to the pivot go to both sides, so each is shorter.
        let (mut low, mut high) = (0, items.len());
        while low < high {
            self.check()?;
            if order(&items[low], &pivot).is_lt() {
                low += 1;
            } else if order(&items[high - 1], &pivot).is_gt() {
                high -= 1;
            } else {
                items.swap(low, high - 1);
                (low, high) = (low + 1, high - 1);
            }
        }
        self.sort_by(&mut items[..high], order)?;
        self.sort_by(&mut items[low..], order)
    }
}
