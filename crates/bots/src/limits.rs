//! What an outside bot is allowed.

use std::path::Path;
use std::time::Duration;

use rectangles_core::protocol::DEFAULT_MOVE_MS;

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
    pub fn has_time_limit(&self) -> bool {
        self.start_ms > 0 || self.move_ms > 0 || self.total_ms > 0
    }
}

/// What the time limits count.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Clock {
    /// The time from the message to the reply, less any wait for a core
    #[default]
    Wall,
    /// The processor time of the bot and its children, between rounds too
    Cpu,
}

impl Clock {
    pub fn name(self) -> &'static str {
        match self {
            Self::Wall => "wall",
            Self::Cpu => "cpu",
        }
    }
}

/// Which outside bots are confined.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Sandbox {
    /// Those that come from a folder of entrants or from an archive.
    #[default]
    HandedIn,
    All,
    Off,
}

/// How this machine runs bots. Only the user's own flags set these, and no file does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct HostOptions {
    pub sandbox: Sandbox,
    /// For a confined bot.
    pub memory_mb: Option<u32>,
    /// Left out, it depends on where the bot comes from.
    pub clock: Option<Clock>,
    /// The interpreter of Python bots.
    pub python: Option<&'static Path>,
    /// 0 is no limit.
    pub build_seconds: Option<u32>,
    /// Whether another run has built the bots where they are, as the one that submits a cluster's tasks does.
    pub is_already_built: bool,
}

/// How one bot is run.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Conditions {
    /// The memory that it may have, if it is confined.
    pub sandbox_memory_mb: Option<u32>,
    pub clock: Clock,
}

impl HostOptions {
    pub const DEFAULT_MEMORY_MB: u32 = 1_024;

    pub fn conditions(&self, is_handed_in: bool) -> Conditions {
        let is_guarded = is_handed_in && self.sandbox != Sandbox::Off;
        let is_confined = is_guarded || self.sandbox == Sandbox::All;
        Conditions {
            sandbox_memory_mb: is_confined.then(|| self.memory_mb.unwrap_or(Self::DEFAULT_MEMORY_MB)),
            clock: self.clock.unwrap_or(if is_guarded { Clock::Cpu } else { Clock::Wall }),
        }
    }

    /// The options under which a bot that the user names is run as one that was handed in is under these.
    pub fn as_for_handed_in(self) -> Self {
        if self.sandbox == Sandbox::Off {
            return self;
        }
        Self { sandbox: Sandbox::All, clock: self.clock.or(Some(Clock::Cpu)), ..self }
    }

    /// Without the choices that make no difference to bots that the user names.
    pub fn as_for_named(self) -> Self {
        let clock = self.clock.filter(|&clock| clock != Clock::Wall);
        match self.sandbox {
            Sandbox::All => Self { clock, ..self },
            Sandbox::HandedIn | Sandbox::Off => Self { sandbox: Sandbox::HandedIn, memory_mb: None, clock, ..self },
        }
    }

    pub fn build_time(&self) -> Duration {
        match self.build_seconds.unwrap_or(DEFAULT_BUILD_SECONDS) {
            0 => Duration::MAX,
            seconds => Duration::from_secs(seconds.into()),
        }
    }

    /// The flags that set what is not a default.
    pub fn words(&self) -> Vec<String> {
        let mut words = Vec::new();
        match self.sandbox {
            Sandbox::HandedIn => {}
            Sandbox::All => words.push("--sandbox".to_owned()),
            Sandbox::Off => words.push("--no-sandbox".to_owned()),
        }
        if let Some(memory_mb) = self.memory_mb.filter(|&memory_mb| memory_mb != Self::DEFAULT_MEMORY_MB) {
            words.extend(["--memory-mb".to_owned(), memory_mb.to_string()]);
        }
        if let Some(clock) = self.clock {
            words.extend(["--clock".to_owned(), clock.name().to_owned()]);
        }
        if let Some(python) = self.python {
            words.extend(["--python".to_owned(), python.display().to_string()]);
        }
        if let Some(seconds) = self.build_seconds {
            words.extend(["--build-seconds".to_owned(), seconds.to_string()]);
        }
        words
    }
}

impl Conditions {
    /// The sandbox and the clock, in the words that stored searches have.
    pub fn in_words(self) -> [String; 2] {
        let confined = |mb| format!("--sandbox --memory-mb {mb}");
        [
            self.sandbox_memory_mb.map_or("unconfined bots".to_owned(), confined),
            format!("--clock {}", self.clock.name()),
        ]
    }
}
