//! [`coldmap::Page`] for a browser's worker, which `page/site/script/library/worker.js` drives.
//!
//! The worker calls [`reserve`], writes a request there, and calls [`answer`]. The lines on progress
//! and then the reply come back through the function `tell` that it provides.
#![cfg(target_family = "wasm")]
#![expect(
    unsafe_code,
    reason = "functions cross to JavaScript by their bare names"
)]

use std::{cell::RefCell, sync::LazyLock};

use coldmap::{Cancel, Context, Page};

/// WebAssembly has 4 GiB in all, and a phone gives it less.
const MEMORY_LIMIT: u64 = 1_000_000_000;

static PAGE: LazyLock<Page> = LazyLock::new(|| {
    coldmap_core::pulse::set_clock(|| milliseconds() / 1000.0);
    let mut context = Context::default();
    context.memory_limit = MEMORY_LIMIT;
    Page::new(&context, None, false).expect("a page without a game reads no file")
});

thread_local! {
    static REQUEST: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
}

#[link(wasm_import_module = "worker")]
unsafe extern "C" {
    safe fn milliseconds() -> f64;
    /// Copies so many bytes, and writes none.
    safe fn tell(bytes: *const u8, length: usize);
}

/// The place for a request of `length` bytes.
#[unsafe(no_mangle)]
pub extern "C" fn reserve(length: usize) -> *mut u8 {
    REQUEST.set(vec![0; length]);
    REQUEST.with_borrow_mut(|request| request.as_mut_ptr())
}

/// Answers the request that was written. To cancel that, the page ends the worker.
#[unsafe(no_mangle)]
pub extern "C" fn answer() {
    let send = |bytes: Vec<u8>| tell(bytes.as_ptr(), bytes.len());
    send(PAGE.answer(&REQUEST.take(), &Cancel::default(), send));
}
