//! Why a player stopped playing: the facts, and the form in which files keep them.

use std::fmt::{self, Display};
use std::process::ExitStatus;

use serde::{Deserialize, Serialize};

use crate::protocol::reply::BadReply;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum FaultKind {
    Crash,
    Timeout,
    BadReply,
    Memory,
    /// Any other limit of the sandbox.
    Limit,
}

impl FaultKind {
    pub const ALL: [Self; 5] = [Self::Crash, Self::Timeout, Self::BadReply, Self::Memory, Self::Limit];

    pub fn name(self) -> &'static str {
        match self {
            Self::Crash => "crash",
            Self::Timeout => "timeout",
            Self::BadReply => "bad_reply",
            Self::Memory => "memory",
            Self::Limit => "limit",
        }
    }
}

/// A fault as files keep it. The message is for people alone: logic looks at the [`FaultCause`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Fault {
    pub kind: FaultKind,
    /// The round that it failed to answer.
    pub round: u32,
    pub message: String,
}

impl Fault {
    /// `log_tail` has the last lines that the bot logged.
    pub fn new(cause: &FaultCause, round: u32, log_tail: &[String]) -> Self {
        let mut message = cause.to_string();
        if !log_tail.is_empty() {
            message += "\nIts log ends:\n";
            message += &log_tail.join("\n");
        }
        Self { kind: cause.kind(), round, message }
    }

    /// The one line that says the most: the last of its log that names an error, or else the cause.
    pub fn headline(&self) -> &str {
        let mut lines = self.message.lines();
        let cause = lines.next().unwrap_or_default();
        let names_an_error = |line: &&str| line.contains("Error") || line.contains("Exception");
        lines.rfind(names_an_error).filter(|_| cause.starts_with("it exited")).unwrap_or(cause)
    }
}

impl Display for Fault {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{} in round {}: {}", self.kind.name(), self.round, self.message.replace('\n', "\n    "))
    }
}

/// What a player did wrong.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum FaultCause {
    /// A Rust strategy's system panicked or returned an error. `kind` is stage, detector or response.
    StrategyFailed {
        kind: &'static str,
        name: &'static str,
        failure: String,
    },
    /// A strategy's system asks for `Robots<T>` with a `T` that its robots do not have.
    WrongComponent {
        kind: &'static str,
        name: &'static str,
        wanted: &'static str,
        registered: &'static str,
    },
    /// A component's `Default` panicked.
    ComponentFailed {
        failure: String,
    },
    Exited(ExitStatus),
    /// It crashed, or did not build, for want of this package.
    MissingPackage(String),
    ClosedOutput,
    /// It replies, but lets its input pile up.
    InputUnread,
    NoReply {
        limit: TimeLimit,
        ms: u32,
        silence: Silence,
    },
    LineTooLong {
        beginning: String,
    },
    BadReply(BadReply),
    /// When the match was over, this many of its replies were left unread.
    SurplusReplies(usize),
    OutOfProcessorTime {
        limit: TimeLimit,
        ms: u32,
    },
    /// On the processor clock it used no time, and did not reply either.
    Asleep {
        seconds: u64,
    },
    PassedLimit(Resource),
}

/// What a confined bot or build may have only so much of, with how much that is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Resource {
    Memory { mb: u32 },
    Threads { count: u32 },
    Scratch { mb: u32, files: u64 },
    Output { mb: u32 },
}

impl Display for Resource {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Memory { mb } => write!(
                formatter,
                "it used more than its {mb} MB of memory, counting all its processes: keep less, or ask for more --memory-mb"
            ),
            Self::Threads { count } => {
                write!(
                    formatter,
                    "it had more than {count} processes and threads at once: start fewer, and wait for those that end"
                )
            }
            Self::Scratch { mb, files } => write!(
                formatter,
                "it filled its scratch space, of {mb} MB and {files} files with 16 MB in /dev/shm: write less, or delete what it is done with"
            ),
            Self::Output { mb } => write!(formatter, "it wrote more than {mb} MB to its log: print less"),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum TimeLimit {
    Start,
    Move,
    Total,
}

impl TimeLimit {
    fn flag(self) -> &'static str {
        match self {
            Self::Start => "--start-ms",
            Self::Move => "--move-ms",
            Self::Total => "--total-ms",
        }
    }
}

/// What the arena saw of a bot whose time ran out.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Silence {
    /// It has not replied once.
    NothingYet,
    /// It replied in the rounds before.
    NothingNew,
    InputUnread,
    /// It wrote this, with no line end.
    UnfinishedLine(String),
}

impl FaultCause {
    pub fn kind(&self) -> FaultKind {
        match self {
            Self::StrategyFailed { .. }
            | Self::WrongComponent { .. }
            | Self::ComponentFailed { .. }
            | Self::Exited(_)
            | Self::MissingPackage(_)
            | Self::ClosedOutput => FaultKind::Crash,
            Self::InputUnread | Self::NoReply { .. } | Self::OutOfProcessorTime { .. } | Self::Asleep { .. } => {
                FaultKind::Timeout
            }
            Self::PassedLimit(Resource::Memory { .. }) => FaultKind::Memory,
            Self::PassedLimit(_) => FaultKind::Limit,
            Self::LineTooLong { .. } | Self::BadReply(_) | Self::SurplusReplies(_) => FaultKind::BadReply,
        }
    }

    /// Whether the bot's process ended as one does that is told to stop, which a cluster or a shutdown may have done.
    pub fn looks_like_a_stop(&self) -> bool {
        /// Hang-up, interrupt, kill and terminate.
        const STOP_SIGNALS: [i32; 4] = [1, 2, 9, 15];
        let Self::Exited(status) = self else { return false };
        #[cfg(unix)]
        if let Some(signal) = std::os::unix::process::ExitStatusExt::signal(status) {
            return STOP_SIGNALS.contains(&signal);
        }
        // The JVM and shells catch the signal, and exit with 128 plus its number.
        status.code().is_some_and(|code| STOP_SIGNALS.contains(&code.wrapping_sub(128)))
    }
}

impl Display for FaultCause {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::StrategyFailed { kind, name, failure } => write!(formatter, "the {kind} `{name}` {failure}"),
            Self::WrongComponent { kind, name, wanted, registered } => write!(
                formatter,
                "the {kind} `{name}` asks for `Robots<{wanted}>`, but it is registered with the component \
                 `{registered}`, so it would move no robot: name the same type in both places"
            ),
            Self::ComponentFailed { failure } => write!(formatter, "a component {failure}"),
            Self::Exited(status) if status.success() => {
                write!(
                    formatter,
                    "it exited before the match was over. With a kit, check that your code calls `run`. Without one, keep reading until the input ends"
                )
            }
            Self::Exited(status) => write!(formatter, "it exited ({status})"),
            Self::MissingPackage(name) => write!(
                formatter,
                "the package `{name}` is missing: only the organiser can install it, since nothing is installed from a \
                 submission. If it is a file of your own, hand that in too"
            ),
            Self::ClosedOutput => write!(formatter, "it closed its standard output"),
            Self::InputUnread => write!(formatter, "it does not read its input: read one line before each reply"),
            Self::NoReply { limit, ms, silence } => explain_timeout(formatter, *limit, *ms, silence),
            Self::LineTooLong { beginning } => write!(formatter, "a line of over 1 MiB. It began: {beginning}"),
            Self::BadReply(reply) => reply.fmt(formatter),
            Self::OutOfProcessorTime { limit, ms } => write!(
                formatter,
                "it used more than its {ms} ms of processor time ({}), which counts all its threads and children, between rounds too",
                limit.flag()
            ),
            Self::Asleep { seconds } => write!(
                formatter,
                "it spent {seconds} s asleep or blocked while its reply was awaited: flush each reply, and wait for nothing else"
            ),
            Self::PassedLimit(resource) => resource.fmt(formatter),
            Self::SurplusReplies(count) => write!(
                formatter,
                "it wrote {count} more replies than it was asked for, so its moves were played in the wrong rounds: \
                 write one line for each message"
            ),
        }
    }
}

fn explain_timeout(formatter: &mut fmt::Formatter, limit: TimeLimit, ms: u32, silence: &Silence) -> fmt::Result {
    let flag = limit.flag();
    if limit == TimeLimit::Total {
        return write!(formatter, "it used up its {ms} ms for the whole match ({flag})");
    }
    match silence {
        Silence::NothingYet => {
            write!(formatter, "no reply in {ms} ms: did you flush? If it only needs longer, raise {flag}")
        }
        Silence::NothingNew => {
            write!(formatter, "no reply in {ms} ms: it is stuck, or thinks too long. If it needs longer, raise {flag}")
        }
        Silence::InputUnread => write!(formatter, "no reply in {ms} ms, and it is not reading its input"),
        Silence::UnfinishedLine(text) => {
            write!(formatter, "no whole line in {ms} ms: end each reply with a newline. So far it wrote: {text}")
        }
    }
}
