//! Turns a panic in a strategy's code into text.

use std::cell::{Cell, RefCell};
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;

thread_local! {
    static IS_CATCHING: Cell<bool> = const { Cell::new(false) };
    static CAUGHT: RefCell<String> = const { RefCell::new(String::new()) };
}

/// Runs a strategy's code. Its panic is reported as a fault with its place, so the usual hook stays quiet about it.
pub fn catch_panic<T>(code: impl FnOnce() -> T) -> Result<T, String> {
    static INSTALLED: Once = Once::new();
    INSTALLED.call_once(install_hook);

    IS_CATCHING.set(true);
    let result = panic::catch_unwind(AssertUnwindSafe(code));
    IS_CATCHING.set(false);
    result.map_err(|_| CAUGHT.take())
}

/// Only a hook is told where a panic happened.
fn install_hook() {
    let usual_hook = panic::take_hook();
    panic::set_hook(Box::new(move |info| {
        if !IS_CATCHING.get() {
            return usual_hook(info);
        }
        let place = info.location().map(|place| format!(" at {place}")).unwrap_or_default();
        let message = info.payload_as_str().unwrap_or("no message");
        CAUGHT.set(format!("panicked{place}: {message}"));
    }));
}
