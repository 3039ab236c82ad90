//! What a bot and all its children use, read from Linux's `/proc`.

use std::collections::VecDeque;
use std::sync::LazyLock;
use std::time::Duration;

/// One look at a family of processes.
#[derive(Default)]
pub struct Family {
    /// A parent comes before its children.
    pub members: Vec<Member>,
    pub threads: usize,
    /// Whether any thread is running, or waiting for a core or a disk.
    pub is_awake: bool,
}

#[derive(Clone, Copy, Default)]
pub struct Member {
    pub id: u32,
    /// It tells the process from a later one with the same number.
    pub start_tick: u64,
    pub own_time: Duration,
    /// Of the children that have ended and been waited for.
    pub ended_children_time: Duration,
    /// Of the threads that it has now.
    pub wait_for_a_core: Duration,
}

/// Whether this system can list a process's children.
pub fn is_available() -> bool {
    static IS_AVAILABLE: LazyLock<bool> = LazyLock::new(|| std::path::Path::new("/proc/thread-self/children").exists());
    *IS_AVAILABLE
}

/// How long the calling thread has waited for a core so far.
pub fn own_wait_for_a_core() -> Duration {
    wait_for_a_core(&read_lossy("/proc/thread-self/schedstat"))
}

impl Family {
    #[cfg(target_os = "linux")]
    pub fn of(root: u32) -> Self {
        Self::with_known(root, [])
    }

    /// The system's list of children can miss one while another ends, so those that are `known` are looked for too.
    pub fn with_known<'a>(root: u32, known: impl IntoIterator<Item = &'a Member>) -> Self {
        let mut family = Self::default();
        family.add_with_children(root);
        for Member { id, start_tick, .. } in known {
            let is_the_same = || stat_number(&read_lossy(format!("/proc/{id}/stat")), START_TICK) == *start_tick;
            if !family.has(*id) && is_the_same() {
                family.add_with_children(*id);
            }
        }
        family
    }

    /// Whether the family holds more memory than this, or one of its members ever has. Files mapped from disk do not
    /// count.
    #[cfg(target_os = "linux")]
    pub fn has_passed(&self, max_kib: u64) -> bool {
        let mut total = 0;
        for member in &self.members {
            let status = memory_status(member.id);
            if kib(&status, "VmHWM:").saturating_sub(kib(&status, "RssFile:")) > max_kib {
                return true;
            }
            total +=
                kib(&status, "RssAnon:") + kib(&status, "RssShmem:") + kib(&status, "VmSwap:") + kib(&status, "VmPTE:");
        }
        // That counts twice what a parent shares with its children. The true figure is far slower to get.
        total > max_kib && self.members.iter().map(|member| proportional_kib(member.id)).sum::<u64>() > max_kib
    }

    fn has(&self, id: u32) -> bool {
        self.members.iter().any(|member| member.id == id)
    }

    fn add_with_children(&mut self, root: u32) {
        let mut unread = VecDeque::from([root]);
        while let Some(id) = unread.pop_front() {
            if !self.has(id) {
                let member = self.read(id, &mut unread);
                self.members.extend(member);
            }
        }
    }

    /// `None` if it is gone, or its parent is taking over its time just now.
    fn read(&mut self, id: u32, children: &mut VecDeque<u32>) -> Option<Member> {
        let mut member = Member { id, ..Member::default() };
        for (number, thread) in std::fs::read_dir(format!("/proc/{id}/task")).ok()?.flatten().enumerate() {
            let read = |name: &str| read_lossy(thread.path().join(name));
            let stat = read("stat");
            let state = stat_field(&stat, STATE);
            if number == 0 {
                state.filter(|&state| state != "X")?;
                member.start_tick = stat_number(&stat, START_TICK);
                let ticks: u64 = CHILDREN_TIMES.iter().map(|&field| stat_number(&stat, field)).sum();
                member.ended_children_time = Duration::from_millis(MS_IN_A_TICK * ticks);
            }
            self.threads += 1;
            self.is_awake |= matches!(state, Some("R" | "D"));
            member.wait_for_a_core += wait_for_a_core(&read("schedstat"));
            children.extend(read("children").split_whitespace().filter_map(|child| child.parse::<u32>().ok()));
        }
        member.own_time = own_processor_time(id)?;
        Some(member)
    }
}

/// Places in a `stat` file, counted from the state.
const STATE: usize = 0;
const CHILDREN_TIMES: [usize; 2] = [13, 14];
const START_TICK: usize = 19;
/// The unit of times there, which is the same on every machine that Linux runs on today.
const MS_IN_A_TICK: u64 = 10;

/// The program's name comes before the last bracket, and may hold anything.
fn stat_field(stat: &str, place: usize) -> Option<&str> {
    stat.rsplit(')').next()?.split_whitespace().nth(place)
}

fn stat_number(stat: &str, place: usize) -> u64 {
    stat_field(stat, place).and_then(|field| field.parse().ok()).unwrap_or(0)
}

/// It is the second number of a `schedstat` file.
fn wait_for_a_core(schedstat: &str) -> Duration {
    Duration::from_nanos(schedstat.split_whitespace().nth(1).and_then(|field| field.parse().ok()).unwrap_or(0))
}

fn read_lossy(path: impl AsRef<std::path::Path>) -> String {
    String::from_utf8_lossy(&std::fs::read(path).unwrap_or_default()).into_owned()
}

/// A process whose first thread has ended shows its memory only through another.
#[cfg(target_os = "linux")]
fn memory_status(process: u32) -> String {
    let status = read_lossy(format!("/proc/{process}/status"));
    if status.contains("VmHWM:") {
        return status;
    }
    let threads = std::fs::read_dir(format!("/proc/{process}/task")).into_iter().flatten().flatten();
    threads.last().map(|thread| read_lossy(thread.path().join("status"))).unwrap_or_default()
}

#[cfg(target_os = "linux")]
fn proportional_kib(process: u32) -> u64 {
    let status = memory_status(process);
    let shares = read_lossy(format!("/proc/{process}/smaps_rollup"));
    let held = if shares.contains("Pss_Anon:") {
        kib(&shares, "Pss_Anon:") + kib(&shares, "Pss_Shmem:") + kib(&shares, "SwapPss:")
    } else {
        kib(&status, "RssAnon:") + kib(&status, "RssShmem:") + kib(&status, "VmSwap:")
    };
    held + kib(&status, "VmPTE:")
}

#[cfg(target_os = "linux")]
fn kib(text: &str, key: &str) -> u64 {
    let value = text.lines().find_map(|line| line.strip_prefix(key)?.split_whitespace().next());
    value.and_then(|value| value.parse().ok()).unwrap_or(0)
}

/// To the nanosecond, with that of its threads that have ended.
#[cfg(target_os = "linux")]
#[allow(unsafe_code)]
fn own_processor_time(process: u32) -> Option<Duration> {
    let mut clock = 0;
    let mut time = libc::timespec { tv_sec: 0, tv_nsec: 0 };
    // SAFETY: both calls only write to the places that they are given, which are valid.
    let is_read = unsafe {
        libc::clock_getcpuclockid(process as libc::pid_t, &mut clock) == 0 && libc::clock_gettime(clock, &mut time) == 0
    };
    is_read.then(|| Duration::new(time.tv_sec as u64, time.tv_nsec as u32))
}

#[cfg(not(target_os = "linux"))]
fn own_processor_time(_: u32) -> Option<Duration> {
    None
}
