//! Ties a bot and all its children to the arena, so that they end with the match and also with a killed arena.

use std::io;
use std::process::{Child, Command};

/// A process group, led by a watchdog: a shell that waits on a pipe from the arena. However the arena dies, the pipe
/// closes and the shell kills the group. Its being there also keeps the group's number from being reused.
#[cfg(unix)]
pub struct Group {
    watchdog: Child,
}

#[cfg(unix)]
impl Group {
    pub fn spawn(command: &mut Command) -> io::Result<(Self, Child)> {
        use std::os::unix::process::CommandExt;
        use std::process::Stdio;

        let mut watchdog = Command::new("/bin/sh");
        watchdog.args(["-c", "trap '' HUP INT TERM; read line; kill -s KILL 0"]).process_group(0);
        watchdog.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
        let group = Self { watchdog: watchdog.spawn()? };

        let child = command.process_group(group.watchdog.id() as i32).spawn()?;
        Ok((group, child))
    }

    pub fn id(&self) -> u32 {
        self.watchdog.id()
    }
}

#[cfg(unix)]
impl Drop for Group {
    fn drop(&mut self) {
        use rustix::process::{Pid, Signal, kill_process_group};

        _ = kill_process_group(Pid::from_child(&self.watchdog), Signal::KILL);
        _ = self.watchdog.wait();
    }
}

/// A job object, whose processes the system ends when its last handle closes.
#[cfg(windows)]
pub struct Group {
    _job: win32job::Job,
}

#[cfg(windows)]
impl Group {
    pub fn spawn(command: &mut Command) -> io::Result<(Self, Child)> {
        use std::os::windows::io::AsRawHandle;
        use std::os::windows::process::CommandExt;

        // Ctrl-C is for the arena alone, or bots would seem to crash.
        const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;
        let job = win32job::Job::create_with_limit_info(win32job::ExtendedLimitInfo::new().limit_kill_on_job_close())?;
        let child = command.creation_flags(CREATE_NEW_PROCESS_GROUP).spawn()?;
        // This fails only for a program that has already exited, which the match then finds out.
        _ = job.assign_process(child.as_raw_handle() as isize);
        Ok((Self { _job: job }, child))
    }

    /// A job has no number.
    pub fn id(&self) -> u32 {
        0
    }
}
