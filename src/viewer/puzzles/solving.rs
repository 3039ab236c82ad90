//! A search in the background, which shows its progress and stops when it is dropped.

use std::sync::Arc;
use std::time::Duration;

use bevy_egui::egui::{ProgressBar, Ui};

use crate::puzzles::Budget;
use crate::viewer::desk::Desk;
use crate::viewer::task::Task;
use rectangles_base::plural;

pub struct Solving<T> {
    budget: Arc<Budget>,
    task: Task<T>,
}

impl<T: Send + 'static> Solving<T> {
    pub fn start(desk: &Desk, seconds: f64, search: impl FnOnce(&Budget) -> T + Send + 'static) -> Self {
        let budget = Arc::new(Budget::seconds(seconds));
        let shared = Arc::clone(&budget);
        Self { budget, task: Task::spawn(&desk.context, move || search(&shared)) }
    }

    /// Empties the slot if its search is done.
    pub fn take(slot: &mut Option<Self>) -> Option<T> {
        slot.as_ref()?.task.result().inspect(|_| *slot = None)
    }

    /// Returns whether the user cancels.
    pub fn progress(&self, ui: &mut Ui) -> bool {
        let (time, positions) = self.budget.progress();
        ui.ctx().request_repaint_after(Duration::from_millis(100));
        let cancelled = ui.button("Cancel").clicked();
        ui.add(ProgressBar::new(time).desired_width(70.0).desired_height(8.0));
        ui.weak(plural(positions, "position"));
        cancelled
    }
}

impl<T> Drop for Solving<T> {
    fn drop(&mut self) {
        self.budget.cancel();
    }
}
