//! What a bot and all its children use, read from Linux's `/proc`.

use std::time::Duration;

/// One look at a family of processes.
#[derive(Default)]
pub struct Family {
    /// A parent comes before its children.
    pub processes: Vec<u32>,
    pub threads: usize,
    /// Whether any thread is running, or waiting for a core or a disk.
    pub is_awake: bool,
    /// Of the children that have ended and been waited for.
    ended_children_time: Duration,
}

/// Whether this system can list a process's children.
pub fn is_available() -> bool {
    std::path::Path::new("/proc/thread-self/children").exists()
}

impl Family {
    pub fn of(root: u32) -> Self {
        let mut family = Self { processes: vec![root], ..Self::default() };
        let mut next = 0;
        while let Some(&process) = family.processes.get(next) {
            family.add(process);
            next += 1;
        }
        family
    }

    pub fn processor_time(&self) -> Duration {
        self.ended_children_time + self.processes.iter().map(|&process| own_processor_time(process)).sum::<Duration>()
    }

    /// Whether the family holds more memory than this, or one of its members ever has. Files mapped from disk do not
    /// count.
    #[cfg(target_os = "linux")]
    pub fn has_passed(&self, max_kib: u64) -> bool {
        let mut total = 0;
        for process in &self.processes {
            let status = memory_status(*process);
            if kib(&status, "VmHWM:").saturating_sub(kib(&status, "RssFile:")) > max_kib {
                return true;
            }
            total +=
                kib(&status, "RssAnon:") + kib(&status, "RssShmem:") + kib(&status, "VmSwap:") + kib(&status, "VmPTE:");
        }
        // That counts twice what a parent shares with its children. The true figure is far slower to get.
        total > max_kib && self.processes.iter().map(|&process| proportional_kib(process)).sum::<u64>() > max_kib
    }

    fn add(&mut self, process: u32) {
        /// Places in a `stat` file, counted from the state.
        const STATE: usize = 0;
        const CHILDREN_TIMES: [usize; 2] = [13, 14];

        let Ok(threads) = std::fs::read_dir(format!("/proc/{process}/task")) else { return };
        for (number, thread) in threads.flatten().enumerate() {
            let read = |name: &str| read_lossy(thread.path().join(name));
            self.threads += 1;
            self.processes.extend(read("children").split_whitespace().filter_map(|child| child.parse::<u32>().ok()));

            let stat = read("stat");
            // The program's name comes before the last bracket, and may hold anything.
            let fields: Vec<&str> = stat.rsplit(')').next().unwrap_or_default().split_whitespace().collect();
            self.is_awake |= matches!(fields.get(STATE), Some(&"R" | &"D"));
            if number == 0 {
                let ticks: u32 =
                    CHILDREN_TIMES.iter().filter_map(|&field| fields.get(field)?.parse::<u32>().ok()).sum();
                self.ended_children_time += TICK_OF_PROC * ticks;
            }
        }
    }
}

/// The unit of times in `/proc`, which is the same on every machine that Linux runs on today.
const TICK_OF_PROC: Duration = Duration::from_millis(10);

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
fn own_processor_time(process: u32) -> Duration {
    let mut clock = 0;
    let mut time = libc::timespec { tv_sec: 0, tv_nsec: 0 };
    // SAFETY: both calls only write to the places that they are given, which are valid.
    let is_read = unsafe {
        libc::clock_getcpuclockid(process as libc::pid_t, &mut clock) == 0 && libc::clock_gettime(clock, &mut time) == 0
    };
    if is_read { Duration::new(time.tv_sec as u64, time.tv_nsec as u32) } else { Duration::ZERO }
}

#[cfg(not(target_os = "linux"))]
fn own_processor_time(_: u32) -> Duration {
    Duration::ZERO
}
