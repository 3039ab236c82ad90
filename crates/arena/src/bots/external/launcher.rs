//! The one place that starts a bot's processes: its build, and the bot itself.

use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::process::Command;

use rectangles_base::Error;

use super::process::Process;
use super::sandbox::{Monitor, confine};
use crate::bots::limits::Clock;
use crate::bots::program::{Program, extension, is_script};

/// Why a process could not be started.
#[derive(Clone, Debug)]
pub enum LaunchError {
    /// Something is wrong with the bot, which its author can mend.
    Bot(String),
    /// The machine has run out of something. No bot is to blame.
    Machine(String),
}

impl LaunchError {
    pub fn about(self, name: &str) -> Error {
        match self {
            Self::Bot(cause) => Error::Input(format!("{name} cannot be started: {cause}")),
            Self::Machine(cause) => Error::Failed(cause),
        }
    }
}

/// Makes sure that there is something to start.
pub fn check(program: &Program) -> Result<(), LaunchError> {
    confined_command(program, &program.words, false).map(drop)
}

pub(super) fn start_bot(program: &Program, clock: Clock) -> Result<Process, LaunchError> {
    let (mut command, monitor) = confined_command(program, &program.words, false)?;
    if clock == Clock::Cpu && monitor.is_none() {
        keep_orphans(&mut command);
    }
    spawn(command, monitor)
}

/// A confined build waits for a line on its input.
pub(super) fn start_build(program: &Program, words: &[String]) -> Result<Process, LaunchError> {
    let (command, monitor) = confined_command(program, words, true)?;
    spawn(command, monitor)
}

/// In the sandbox if the program is for it, and then with what watches it.
fn confined_command(
    program: &Program,
    words: &[String],
    is_build: bool,
) -> Result<(Command, Option<Monitor>), LaunchError> {
    let plain = command(program, words).map_err(LaunchError::Bot)?;
    let Some(confinement) = &program.confinement else { return Ok((plain, None)) };
    let (confined, monitor) = confine(&plain, program, confinement, is_build).map_err(LaunchError::Machine)?;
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

fn command(program: &Program, words: &[String]) -> Result<Command, String> {
    let folder = std::path::absolute(Path::new(".").join(&program.folder)).map_err(|error| error.to_string())?;
    if !folder.is_dir() {
        return Err(format!("its folder {} does not exist", program.folder.display()));
    }

    let first = Path::new(&words[0]);
    let mut command;
    if is_script(first) && folder.join(first).is_file() {
        command = Command::new(interpreter(first)?);
        if extension(first) == "py" {
            command.args(crate::bots::python::options());
        }
        command.arg(first);
    } else {
        command = Command::new(executable(first, &folder)?);
        if crate::bots::python::runs_a_script(words) {
            command.args(crate::bots::python::options());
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

fn interpreter(script: &Path) -> Result<PathBuf, String> {
    if extension(script) == "py" {
        crate::bots::python::find()
            .ok_or_else(|| "it needs Python, and no `python3`, `py` or `python` was found".to_owned())
    } else {
        which::which("node").map_err(|_| "it needs Node.js, and `node` was not found".to_owned())
    }
}
