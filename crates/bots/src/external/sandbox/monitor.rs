//! Watches what a confined bot uses as a whole, and ends it when that passes a limit.
//!
//! The system's own limits are for one process, or need control groups, which an ordinary user often cannot have.

use std::fs::File;
use std::os::fd::AsRawFd;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, Once, Weak};
use std::time::Duration;

use rectangles_core::Resource;
use rustix::process::{Pid, Signal, kill_process_group};

use super::quota::{Quota, SCRATCH, SHARED_MEMORY_BYTES};
use crate::external::usage::Family;

/// A bot can fill memory at a few GB a second, so it gets a few dozen MB past its limit.
const INTERVAL: Duration = Duration::from_millis(20);
/// Bubblewrap's own processes, which are no part of the bot.
const OVERHEAD_THREADS: usize = 3;

/// One thread watches them all, also while their matches are busy with other things or paused.
static WATCHED: Mutex<Vec<Weak<Mutex<State>>>> = Mutex::new(Vec::new());

pub struct Monitor(Arc<Mutex<State>>);

struct State {
    quota: Quota,
    /// The first process and its group, from when they start until they are ended.
    running: Option<(u32, u32)>,
    /// The scratch space and the shared memory. They stay open, so that they can be looked at after the bot has died.
    spaces: Option<[File; 2]>,
    /// The sandbox's first process. The system ends all the others before it lets this one go.
    init: Option<u32>,
    output_bytes: u64,
    passed: Option<Resource>,
}

impl Monitor {
    pub(super) fn new(quota: Quota) -> Self {
        Self(Arc::new(Mutex::new(State {
            quota,
            running: None,
            spaces: None,
            init: None,
            output_bytes: 0,
            passed: None,
        })))
    }

    pub fn start(&self, process: u32, group: u32) {
        static THREAD: Once = Once::new();
        THREAD.call_once(|| _ = std::thread::spawn(watch_all));
        lock(&self.0).running = Some((process, group));
        lock(&WATCHED).push(Arc::downgrade(&self.0));
    }

    pub fn check_now(&self) {
        lock(&self.0).check();
    }

    pub fn passed_limit(&self) -> Option<Resource> {
        lock(&self.0).passed
    }

    pub fn count_output(&self, bytes: usize) {
        let mut state = lock(&self.0);
        state.output_bytes += bytes as u64;
        let mb = state.quota.output_mb;
        if state.output_bytes > u64::from(mb) << 20 {
            state.end_for(Resource::Output { mb });
        }
    }

    /// Where the bot's working copy can be read from outside, once the sandbox is up, for as long as this lives.
    pub fn working_folder(&self) -> Option<PathBuf> {
        let state = lock(&self.0);
        let [scratch, _] = state.spaces.as_ref()?;
        Some(format!("/proc/self/fd/{}/bot", scratch.as_raw_fd()).into())
    }

    /// Whether every process in the sandbox is gone.
    pub fn is_empty(&self) -> bool {
        let stat = lock(&self.0).init.and_then(|init| std::fs::read_to_string(format!("/proc/{init}/stat")).ok());
        stat.is_none_or(|stat| stat.contains(") Z "))
    }

    /// Call it before the group is ended, after which its number may be another's.
    pub fn stop(&self) {
        lock(&self.0).running = None;
    }
}

impl State {
    fn check(&mut self) {
        let Some((process, _)) = self.running.filter(|_| self.passed.is_none()) else { return };
        let family = Family::of(process);
        if self.spaces.is_none() {
            let opened = family.members.iter().find_map(|member| Some((member.id, self.open_spaces(member.id)?)));
            (self.init, self.spaces) = opened.unzip();
        }

        let Quota { memory_mb, threads, scratch_mb, files, .. } = self.quota;
        let is_full = |space: &File| {
            rustix::fs::fstatvfs(space).is_ok_and(|space| space.f_bavail == 0 || space.f_files - space.f_ffree > files)
        };
        if self.spaces.iter().flatten().any(is_full) {
            self.end_for(Resource::Scratch { mb: scratch_mb, files });
        } else if family.threads > threads as usize + OVERHEAD_THREADS {
            self.end_for(Resource::Threads { count: threads });
        } else if family.has_passed(u64::from(memory_mb) << 10) {
            self.end_for(Resource::Memory { mb: memory_mb });
        }
    }

    /// Until the sandbox is set up, a process still sees the machine's own folders, which have other sizes.
    fn open_spaces(&self, process: u32) -> Option<[File; 2]> {
        let open = |folder: &str, bytes: u64| {
            let space = File::open(format!("/proc/{process}/root{folder}")).ok()?;
            let stats = rustix::fs::fstatvfs(&space).ok()?;
            (stats.f_blocks * stats.f_frsize == bytes).then_some(space)
        };
        Some([open(SCRATCH, self.quota.scratch_bytes())?, open("/dev/shm", SHARED_MEMORY_BYTES)?])
    }

    fn end_for(&mut self, resource: Resource) {
        self.passed.get_or_insert(resource);
        if let Some(group) = self.running.and_then(|(_, group)| Pid::from_raw(group as i32)) {
            _ = kill_process_group(group, Signal::KILL);
        }
    }
}

fn watch_all() {
    loop {
        std::thread::sleep(INTERVAL);
        let mut watched = lock(&WATCHED);
        watched.retain(|state| state.strong_count() > 0);
        let states: Vec<_> = watched.iter().filter_map(Weak::upgrade).collect();
        drop(watched);

        for state in states {
            lock(&state).check();
        }
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().expect("no holder panics")
}
