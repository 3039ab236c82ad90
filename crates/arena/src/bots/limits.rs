//! What an outside bot is allowed.

use std::time::Duration;

use rectangles_core::protocol::DEFAULT_MOVE_MS;

use super::external::usage;

const DEFAULT_BUILD_SECONDS: u32 = 600;

/// Times are in milliseconds, and 0 is no limit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limits {
    pub start_ms: u32,
    pub move_ms: u32,
    /// For all of a match's replies but the first.
    pub total_ms: u32,
    pub host: HostOptions,
}

impl Default for Limits {
    fn default() -> Self {
        Self { start_ms: 10_000, move_ms: DEFAULT_MOVE_MS, total_ms: 0, host: HostOptions::default() }
    }
}

impl Limits {
    /// Whether a bot can run out of time because others keep the cores busy.
    pub fn depend_on_load(&self) -> bool {
        self.host.clock == Clock::Wall && (self.start_ms > 0 || self.move_ms > 0 || self.total_ms > 0)
    }

    /// These limits for deciding whether a bot works, which the machine's load must not sway.
    pub fn for_a_trial(mut self) -> Self {
        if self.host.clock == Clock::Wall && usage::is_available() {
            self.host.clock = Clock::WallIfIdle;
        }
        self
    }
}

/// What the time limits count.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Clock {
    /// The time from the message to the reply
    #[default]
    Wall,
    /// The processor time of the bot and its children, between rounds too
    Cpu,
    /// The time on the wall, less that in which the bot was waiting for a core.
    #[value(skip)]
    WallIfIdle,
}

/// How this machine runs bots. Only the user's own flags set these, and no file does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct HostOptions {
    /// The memory that a bot may have, if bots are confined.
    pub sandbox_memory_mb: Option<u32>,
    pub clock: Clock,
    /// 0 is no limit.
    pub build_seconds: Option<u32>,
    /// Whether another run has built the bots where they are, as the one that submits a cluster's tasks does.
    pub is_already_built: bool,
}

impl HostOptions {
    pub const DEFAULT_MEMORY_MB: u32 = 1_024;

    pub fn build_time(&self) -> Duration {
        match self.build_seconds.unwrap_or(DEFAULT_BUILD_SECONDS) {
            0 => Duration::MAX,
            seconds => Duration::from_secs(seconds.into()),
        }
    }

    /// The flags that set what is not a default.
    pub fn words(&self) -> Vec<String> {
        let mut words = Vec::new();
        if let Some(memory_mb) = self.sandbox_memory_mb {
            words.push("--sandbox".to_owned());
            if memory_mb != Self::DEFAULT_MEMORY_MB {
                words.extend(["--memory-mb".to_owned(), memory_mb.to_string()]);
            }
        }
        if self.clock == Clock::Cpu {
            words.extend(["--clock".to_owned(), "cpu".to_owned()]);
        }
        if let Some(seconds) = self.build_seconds {
            words.extend(["--build-seconds".to_owned(), seconds.to_string()]);
        }
        words
    }
}
