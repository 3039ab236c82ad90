//! A search in the background, which shows its progress and stops when it is dropped.

use std::sync::Arc;
use std::time::Duration;

use bevy_egui::egui::{ProgressBar, Ui};
use rectangles_base::plural;
use rectangles_puzzles::Budget;

use crate::viewer::shared::SharedState;
use crate::viewer::task::Task;

pub struct BackgroundSearch<T> {
    budget: Arc<Budget>,
    task: Task<T>,
}

impl<T: Send + 'static> BackgroundSearch<T> {
    pub fn start(shared: &SharedState, seconds: f64, search: impl FnOnce(&Budget) -> T + Send + 'static) -> Self {
        let budget = Arc::new(Budget::seconds(seconds));
        let workers_budget = Arc::clone(&budget);
        Self { budget, task: Task::spawn(&shared.context, move || search(&workers_budget)) }
    }

    /// Empties the slot if its search is done.
    pub fn take(slot: &mut Option<Self>) -> Option<T> {
        let result = slot.as_ref()?.task.result()?;
        *slot = None;
        Some(result)
    }

    /// Returns whether the user cancels.
    pub fn show_progress(&self, ui: &mut Ui) -> bool {
        ui.ctx().request_repaint_after(Duration::from_millis(100));
        let cancelled = ui.button("Cancel").clicked();
        ui.add(ProgressBar::new(self.budget.share_of_time_used()).desired_width(70.0).desired_height(8.0));
        ui.weak(plural(self.budget.positions_examined(), "position"));
        cancelled
    }
}

impl<T> Drop for BackgroundSearch<T> {
    fn drop(&mut self) {
        self.budget.cancel();
    }
}
