//! Work that is counted and never timed, so that it ends alike on every machine.

use std::cell::Cell;

use coldmap_core::Interrupt;

/// An allowance of work, in units of about a nanosecond.
pub(crate) struct Work<'a> {
    left: Cell<u64>,
    pub interrupt: &'a Interrupt,
}

impl<'a> Work<'a> {
    pub fn new(nanoseconds: u64, interrupt: &'a Interrupt) -> Self {
        Self {
            left: Cell::new(nanoseconds),
            interrupt,
        }
    }

    /// Pays for some work; `None` if there is not that much left, or the interrupt is set.
    #[inline]
    pub fn spend(&self, nanoseconds: u64) -> Option<()> {
        let left = self.left.get().checked_sub(nanoseconds)?;
        self.left.set(left);
        self.interrupt.is_clear().then_some(())
    }

    /// Starts again, with this much.
    pub fn renew(&self, nanoseconds: u64) {
        self.left.set(nanoseconds);
    }

    /// Whether there is so much left.
    pub fn allows(&self, nanoseconds: u64) -> bool {
        self.left.get() >= nanoseconds
    }
}
