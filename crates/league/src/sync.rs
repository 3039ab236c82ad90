//! What threads use to share values and to wake each other.

use std::sync::{Condvar, Mutex, MutexGuard};
use std::time::Duration;

/// Wakes a thread that waits for work.
#[derive(Default)]
pub struct Bell {
    has_rung: Mutex<bool>,
    changed: Condvar,
}

impl Bell {
    pub fn ring(&self) {
        *lock(&self.has_rung) = true;
        self.changed.notify_all();
    }

    pub fn wait(&self, at_most: Duration) {
        let waited = self.changed.wait_timeout_while(lock(&self.has_rung), at_most, |has_rung| !*has_rung);
        *waited.expect("no holder panics").0 = false;
    }
}

pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().expect("no holder panics")
}
