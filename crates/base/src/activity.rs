//! What the program is busy with, so that the terminal or the window can say so. Nothing may wait in silence.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};
use std::time::{Duration, Instant};

/// Oldest first.
static RUNNING: Mutex<Vec<Arc<State>>> = Mutex::new(Vec::new());
static LISTENER: OnceLock<fn(Notice, &str)> = OnceLock::new();

/// A piece of work that may take long. It lasts until this is dropped.
pub struct Activity(Arc<State>);

struct State {
    label: String,
    started: Instant,
    /// How many steps there are, and how many of them were done before it started.
    steps: Option<(u64, u64)>,
    done: AtomicU64,
    detail: Mutex<String>,
}

/// An [`Activity`] at one moment.
pub struct Status {
    pub label: String,
    pub detail: String,
    pub elapsed: Duration,
    /// Steps done, and steps in all.
    pub progress: Option<(u64, u64)>,
    /// Only once enough is done to tell.
    pub time_left: Option<Duration>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Notice {
    Note,
    Warning,
}

impl Activity {
    /// `label` is a whole phrase, such as "Building mine".
    pub fn start(label: impl Into<String>) -> Self {
        Self::register(label.into(), None)
    }

    /// Work in steps of about equal length. `label` names them, such as "matches".
    pub fn counting(label: impl Into<String>, done: u64, total: u64) -> Self {
        Self::register(label.into(), Some((total, done)))
    }

    pub fn advance(&self, steps: u64) {
        self.0.done.fetch_add(steps, Ordering::Relaxed);
    }

    pub fn set_done(&self, done: u64) {
        self.0.done.store(done, Ordering::Relaxed);
    }

    pub fn set_detail(&self, detail: impl Into<String>) {
        *lock(&self.0.detail) = detail.into();
    }

    /// The one that started last, which is the most particular.
    pub fn current() -> Option<Status> {
        lock(&RUNNING).last().map(|state| state.status())
    }

    pub fn status(&self) -> Status {
        self.0.status()
    }

    fn register(label: String, steps: Option<(u64, u64)>) -> Self {
        let done = AtomicU64::new(steps.map_or(0, |(_, done)| done));
        let state = Arc::new(State { label, started: Instant::now(), steps, done, detail: Mutex::default() });
        lock(&RUNNING).push(state.clone());
        Self(state)
    }
}

impl State {
    fn status(&self) -> Status {
        let done = self.done.load(Ordering::Relaxed);
        let elapsed = self.started.elapsed();
        let detail = lock(&self.detail).clone();
        Status {
            label: self.label.clone(),
            detail,
            elapsed,
            progress: self.steps.map(|(total, _)| (done, total)),
            time_left: self.steps.and_then(|(total, before)| {
                time_left(elapsed, done.saturating_sub(before), total.saturating_sub(done))
            }),
        }
    }
}

impl Drop for Activity {
    fn drop(&mut self) {
        lock(&RUNNING).retain(|state| !Arc::ptr_eq(state, &self.0));
    }
}

impl Notice {
    /// Sets what shows notices. With no listener they are dropped.
    pub fn listen(listener: fn(Self, &str)) {
        _ = LISTENER.set(listener);
    }

    /// Tells the user something at once, from work that goes on.
    pub fn tell(self, text: impl AsRef<str>) {
        if let Some(listener) = LISTENER.get() {
            listener(self, text.as_ref());
        }
    }
}

/// The first steps to finish are the quick ones, so an estimate waits for a fair number of them.
fn time_left(elapsed: Duration, steps_done: u64, steps_left: u64) -> Option<Duration> {
    const MIN_STEPS: u64 = 20;
    const MIN_TIME: Duration = Duration::from_secs(2);
    if steps_done < MIN_STEPS || elapsed < MIN_TIME {
        return None;
    }
    Duration::try_from_secs_f64(elapsed.as_secs_f64() * steps_left as f64 / steps_done as f64).ok()
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

#[test]
fn an_estimate_is_absent_until_it_can_be_trusted() {
    let minute = Duration::from_secs(60);
    assert_eq!(time_left(minute, 3, 1_000), None);
    assert_eq!(time_left(Duration::from_millis(100), 500, 1_000), None);
    assert_eq!(time_left(minute, 100, 300), Some(3 * minute));
}
