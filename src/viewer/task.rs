//! Work away from the frame thread.

use std::sync::mpsc::{self, Receiver};
use std::sync::{Mutex, MutexGuard, PoisonError};

use bevy_egui::egui;

/// A result that is on its way. The window wakes when it comes.
pub struct Task<T>(Receiver<T>);

impl<T: Send + 'static> Task<T> {
    pub fn spawn(context: &egui::Context, work: impl FnOnce() -> T + Send + 'static) -> Self {
        let context = context.clone();
        let (sender, receiver) = mpsc::channel();
        std::thread::spawn(move || {
            _ = sender.send(work());
            context.request_repaint();
        });
        Self(receiver)
    }

    pub fn result(&self) -> Option<T> {
        self.0.try_recv().ok()
    }

    /// Empties the slot if its task is done.
    pub fn take(slot: &mut Option<Self>) -> Option<T> {
        let result = slot.as_ref()?.result()?;
        *slot = None;
        Some(result)
    }
}

/// What is shared with workers is only ever replaced or added to, so it is sound even after a panic.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
