//! How many matches may be played at once.
//!
//! With more jobs than cores, a bot can run out of time through no fault of its own. The user's number is tried first,
//! since bots that are quick or that sleep come to no harm. At the first timeout it drops to the fair number for good,
//! and every match that had a timeout in the crowd is played again.

use std::sync::{Condvar, Mutex, MutexGuard};

use rectangles_base::{Notice, plural};

pub struct JobSlots {
    fair_jobs: usize,
    state: Mutex<State>,
    freed: Condvar,
}

struct State {
    allowed: usize,
    playing: usize,
}

/// The right to play one match.
pub struct Slot<'a> {
    slots: &'a JobSlots,
    pub is_crowded: bool,
}

impl JobSlots {
    pub fn new(jobs: usize, fair_jobs: usize) -> Self {
        Self { fair_jobs, state: Mutex::new(State { allowed: jobs, playing: 0 }), freed: Condvar::new() }
    }

    pub fn take(&self) -> Slot<'_> {
        let waited = self.freed.wait_while(self.state(), |state| state.playing >= state.allowed);
        let mut state = waited.expect("no holder panics");
        state.playing += 1;
        Slot { slots: self, is_crowded: state.allowed > self.fair_jobs }
    }

    pub fn lower_to_fair(&self) {
        let mut state = self.state();
        if state.allowed > self.fair_jobs {
            Notice::Warning.tell(format!(
                "a bot ran out of time with --jobs {}, which is more than there are cores for. That match is played \
                 again, and the run goes on with {}.",
                state.allowed,
                plural(self.fair_jobs, "job")
            ));
            state.allowed = self.fair_jobs;
        }
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().expect("no holder panics")
    }
}

impl Drop for Slot<'_> {
    fn drop(&mut self) {
        self.slots.state().playing -= 1;
        self.slots.freed.notify_one();
    }
}
