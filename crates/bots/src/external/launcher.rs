//! The one place that starts a bot's processes: its build, and the bot itself.

use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::process::Command;

use rectangles_base::Error;

use super::process::Process;
use super::sandbox::{Monitor, Purpose, confine};
use crate::limits::Clock;
use crate::program::{Program, extension, is_script};
use crate::python;

/// Why a process could not be started.
#[derive(Clone, Debug)]
pub enum LaunchError {
    /// Something is wrong with the bot, which its author can mend.
    Bot(String),
    /// The machine lacks something, or has run out of it. No bot is to blame.
    Machine(String),
}

impl LaunchError {
    pub fn about(self, name: &str) -> Error {
        match self {
            Self::Bot(cause) => Error::Input(format!("{name} cannot be started: {cause}")),
            Self::Machine(cause) => trouble(cause),
        }
    }
}

pub fn trouble(cause: String) -> Error {
    Error::Machine(format!(
        "{}. That is this machine's trouble, and it counts against no bot",
        cause.trim_end_matches('.')
    ))
}

/// Makes sure that there is something to start.
pub fn check(program: &Program) -> Result<(), LaunchError> {
    confined_command(program, &program.words, Purpose::Match).map(drop)
}

/// Makes sure that what a bot was prepared with is still there.
pub(super) fn check_machine(program: &Program) -> Result<(), String> {
    if let Some(copy) = program.copy.as_ref().filter(|copy| !copy.is_intact()) {
        return Err(format!(
            "a bot's copy was deleted from the cache ({}), and must be made again",
            copy.folder.display()
        ));
    }
    match &program.python {
        Some(python) if program.needs_python() && !python.is_file() => {
            Err(format!("the Python that runs the bots, {}, is not there", python.display()))
        }
        _ => Ok(()),
    }
}

pub(super) fn start_bot(program: &Program) -> Result<Process, LaunchError> {
    // Its command was found when it was prepared, so whatever is missing now has been taken away.
    let found = confined_command(program, &program.words, Purpose::Match);
    let (mut command, monitor) =
        found.map_err(|(LaunchError::Bot(cause) | LaunchError::Machine(cause))| LaunchError::Machine(cause))?;
    if program.conditions.clock == Clock::Cpu && monitor.is_none() {
        keep_orphans(&mut command);
    }
    // Its Python or its copy may have gone in the moment since they were checked.
    spawn(command, monitor).map_err(|error| check_machine(program).err().map_or(error, LaunchError::Machine))
}

/// A confined build waits for a line on its input.
pub(super) fn start_build(program: &Program, words: &[String]) -> Result<Process, LaunchError> {
    let (command, monitor) = confined_command(program, words, Purpose::Build)?;
    spawn(command, monitor)
}

/// A command of the arena's own, to be run in the surroundings that a bot has.
pub(super) fn for_a_probe(plain: Command, program: &Program) -> Result<Command, String> {
    if program.conditions.sandbox_memory_mb.is_none() {
        return Ok(plain);
    }
    confine(&plain, program, Purpose::Probe).map(|(confined, _)| confined)
}

/// In the sandbox if the program is for it, and then with what watches it.
fn confined_command(
    program: &Program,
    words: &[String],
    purpose: Purpose,
) -> Result<(Command, Option<Monitor>), LaunchError> {
    check_machine(program).map_err(LaunchError::Machine)?;
    let plain = command(program, words).map_err(LaunchError::Bot)?;
    if program.conditions.sandbox_memory_mb.is_none() {
        return Ok((plain, None));
    }
    let (confined, monitor) = confine(&plain, program, purpose).map_err(LaunchError::Machine)?;
    Ok((confined, Some(monitor)))
}

/// A process whose parent has exited then stays below the bot, where its time is counted.
#[cfg(target_os = "linux")]
#[allow(unsafe_code)]
fn keep_orphans(command: &mut Command) {
    use rustix::process::{getpid, set_child_subreaper};

    // SAFETY: the closure makes only system calls, which are allowed between fork and exec.
    unsafe { std::os::unix::process::CommandExt::pre_exec(command, || Ok(set_child_subreaper(Some(getpid()))?)) };
}

#[cfg(not(target_os = "linux"))]
fn keep_orphans(_: &mut Command) {}

fn spawn(command: Command, monitor: Option<Monitor>) -> Result<Process, LaunchError> {
    /// Windows takes any file with an extension for a program, until it tries to start it.
    const NO_WINDOWS_PROGRAM: i32 = 193;

    let is_confined = monitor.is_some();
    Process::spawn(command, monitor).map_err(|error| match error.kind() {
        _ if is_exhaustion(&error) => LaunchError::Machine(format!(
            "this machine cannot start another bot: {error}. Use fewer --jobs, or raise the limit with `ulimit`"
        )),
        _ if is_confined => LaunchError::Machine(format!("the sandbox cannot be started: {error}")),
        _ if cfg!(windows) && error.raw_os_error() == Some(NO_WINDOWS_PROGRAM) => {
            LaunchError::Bot("it is not executable: name its interpreter, as in \"cmd:ruby bot.rb\"".to_owned())
        }
        // The file itself was found a moment ago.
        ErrorKind::NotFound => {
            LaunchError::Bot("the interpreter in its #! line was not found (or that line ends in CRLF)".to_owned())
        }
        _ => LaunchError::Bot(error.to_string()),
    })
}

/// Whether the machine is out of descriptors, processes or memory.
fn is_exhaustion(error: &io::Error) -> bool {
    #[cfg(unix)]
    if let Some(rustix::io::Errno::MFILE | rustix::io::Errno::NFILE) = rustix::io::Errno::from_io_error(error) {
        return true;
    }
    matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::OutOfMemory)
}

pub(super) fn command(program: &Program, words: &[String]) -> Result<Command, String> {
    let folder = std::path::absolute(Path::new(".").join(&program.folder)).map_err(|error| error.to_string())?;
    if !folder.is_dir() {
        return Err(format!("its folder {} does not exist", program.folder.display()));
    }

    let first = Path::new(&words[0]);
    let mut command;
    if is_script(first) && folder.join(first).is_file() {
        command = Command::new(interpreter(program, first)?);
        if extension(first) == "py" {
            command.args(python::options(program.depth_of(first)));
        }
        command.arg(first);
    } else {
        command = Command::new(match &program.python {
            Some(python) if python::is_plain_name(&words[0]) => python.clone(),
            _ => executable(first, &folder)?,
        });
        if python::runs_a_script(words) {
            command.args(python::options(0));
        }
    }
    command.args(&words[1..]).current_dir(folder);
    // Python otherwise orders a set of strings differently in every run, and a seed would not repeat a match.
    if std::env::var_os("PYTHONHASHSEED").is_none() {
        command.env("PYTHONHASHSEED", "0");
    }
    Ok(command)
}

/// On the `PATH`, or else in the bot's folder.
fn executable(name: &Path, folder: &Path) -> Result<PathBuf, String> {
    let in_folder = folder.join(name);
    if let Ok(found) = which::which_in(name, std::env::var_os("PATH"), folder).or_else(|_| which::which(&in_folder)) {
        return Ok(found);
    }
    if !in_folder.is_file() {
        return Err(format!("`{}` was not found", name.display()));
    }
    let name = name.file_name().unwrap_or_default().display();
    Err(format!("`{name}` is not executable: use `chmod +x`, or name its interpreter as in \"cmd:ruby {name}\""))
}

fn interpreter(program: &Program, script: &Path) -> Result<PathBuf, String> {
    if extension(script) == "py" {
        program
            .python
            .clone()
            .or_else(python::find)
            .ok_or_else(|| "it needs Python, and no `python3`, `py` or `python` was found".to_owned())
    } else {
        which::which("node").map_err(|_| "it needs Node.js, and `node` was not found".to_owned())
    }
}
