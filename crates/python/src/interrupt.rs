//! Lets Ctrl-C end a long call.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, mpsc};
use std::time::Duration;

use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;

const LOOK_INTERVAL: Duration = Duration::from_millis(50);

/// Does the work on a thread of its own, since Python handles signals only between its own steps. After Ctrl-C it sets
/// `cancelled`, and does not wait.
pub fn interruptible<T: Send + 'static>(
    py: Python,
    cancelled: &AtomicBool,
    work: impl FnOnce() -> T + Send + 'static,
) -> PyResult<T> {
    let (sender, receiver) = mpsc::channel();
    std::thread::Builder::new().spawn(move || _ = sender.send(work()))?;
    let receiver = Mutex::new(receiver);
    loop {
        match py.detach(|| receiver.lock().expect("no holder panics").recv_timeout(LOOK_INTERVAL)) {
            Ok(result) => return Ok(result),
            Err(mpsc::RecvTimeoutError::Disconnected) => {
                return Err(PyRuntimeError::new_err("the arena stopped on a bug"));
            }
            Err(mpsc::RecvTimeoutError::Timeout) => {
                py.check_signals().inspect_err(|_| cancelled.store(true, Ordering::Relaxed))?;
            }
        }
    }
}
