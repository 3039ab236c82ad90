//! The processes of `keep_alive` bots between their matches.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, MutexGuard};

use super::process::{Process, let_exit};
use crate::program::Program;

const MAX_IN_A_POOL: usize = 32;
/// A process holds four descriptors, and half of all there are stay free for the matches in play.
const DESCRIPTORS_FOR_EACH: u64 = 8;

/// Over all pools, since they share the program's descriptors.
static POOLED: AtomicU64 = AtomicU64::new(0);

/// One thread's processes, oldest first.
#[derive(Default)]
pub struct Pool(Mutex<Vec<(Arc<Program>, Process)>>);

impl Pool {
    pub fn take(&self, program: &Arc<Program>) -> Option<Process> {
        let mut waiting = self.waiting();
        let index = waiting.iter().position(|(owner, _)| Arc::ptr_eq(owner, program))?;
        POOLED.fetch_sub(1, Ordering::Relaxed);
        Some(waiting.remove(index).1)
    }

    pub fn keep(&self, program: Arc<Program>, process: Process) {
        let mut waiting = self.waiting();
        waiting.push((program, process));
        let pooled = POOLED.fetch_add(1, Ordering::Relaxed) + 1;
        if waiting.len() > MAX_IN_A_POOL || pooled > max_descriptors() / DESCRIPTORS_FOR_EACH {
            POOLED.fetch_sub(1, Ordering::Relaxed);
            let_exit(vec![waiting.remove(0).1]);
        }
    }

    fn waiting(&self) -> MutexGuard<'_, Vec<(Arc<Program>, Process)>> {
        self.0.lock().expect("no holder panics")
    }
}

impl Drop for Pool {
    fn drop(&mut self) {
        let processes: Vec<Process> = self.waiting().drain(..).map(|(_, process)| process).collect();
        POOLED.fetch_sub(processes.len() as u64, Ordering::Relaxed);
        let_exit(processes);
    }
}

#[cfg(unix)]
fn max_descriptors() -> u64 {
    rustix::process::getrlimit(rustix::process::Resource::Nofile).current.unwrap_or(u64::MAX)
}

#[cfg(not(unix))]
fn max_descriptors() -> u64 {
    u64::MAX
}
