//! Watching long work in WebAssembly, which has neither a second thread nor a clock.
//!
//! Every long loop looks at an [`Interrupt`](crate::Interrupt). Here some of those looks also call
//! the watcher, on the thread of the work itself.

use std::cell::Cell;

/// The watcher is called once in so many looks.
const LOOKS: u32 = 128;

type Watcher = Box<dyn FnMut()>;

thread_local! {
    static COUNT: Cell<u32> = const { Cell::new(0) };
    static WATCHER: Cell<Option<Watcher>> = const { Cell::new(None) };
    static CLOCK: Cell<fn() -> f64> = const { Cell::new(|| 0.0) };
}

/// Takes the time in seconds from `clock`. Until one is set, time stands still.
pub fn set_clock(clock: fn() -> f64) {
    CLOCK.set(clock);
}

/// The time by that clock.
pub fn seconds() -> f64 {
    CLOCK.get()()
}

/// Does `work`, and calls `watcher` now and then while it lasts.
pub fn watched<T>(watcher: impl FnMut() + 'static, work: impl FnOnce() -> T) -> T {
    let outer = WATCHER.replace(Some(Box::new(watcher)));
    let done = work();
    WATCHER.set(outer);
    done
}

#[inline]
pub(crate) fn beat() {
    COUNT.set(COUNT.get().wrapping_add(1));
    if COUNT.get().is_multiple_of(LOOKS) {
        call_watcher();
    }
}

/// The watcher is taken out while it runs, since it looks at an interrupt too.
#[cold]
fn call_watcher() {
    if let Some(mut watcher) = WATCHER.take() {
        watcher();
        WATCHER.set(Some(watcher));
    }
}
