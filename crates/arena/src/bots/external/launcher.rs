//! The one place that starts a bot's processes: its build, and the bot itself.

use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use super::process::Process;
use crate::bots::program::{Program, extension, is_script};

/// Builds the bot if it asks for that, and makes sure that there is something to start.
pub fn prepare(program: &Program) -> Result<(), String> {
    if let Some(build) = &program.build {
        let status = command(program, build)?.stdin(Stdio::null()).stdout(io::stderr()).status();
        let status = status.map_err(|error| format!("`{}` cannot be run: {error}", build[0]))?;
        if !status.success() {
            return Err(format!("its build, `{}`, failed ({status})", build.join(" ")));
        }
    }
    command(program, &program.words).map(drop)
}

pub(super) fn start(program: &Program) -> Result<Process, String> {
    Process::spawn(command(program, &program.words)?).map_err(|error| match error.kind() {
        // The file itself was found a moment ago.
        ErrorKind::NotFound => "the interpreter in its #! line was not found (or that line ends in CRLF)".to_owned(),
        _ => error.to_string(),
    })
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
        command.arg(first);
    } else {
        command = Command::new(executable(first, &folder)?);
    }
    command.args(&words[1..]).current_dir(folder);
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
        python().ok_or_else(|| "it needs Python, and neither `python3` nor `py` was found".to_owned())
    } else {
        which::which("node").map_err(|_| "it needs Node.js, and `node` was not found".to_owned())
    }
}

fn python() -> Option<PathBuf> {
    if let Some(environment) = std::env::var_os("VIRTUAL_ENV") {
        let inside = if cfg!(windows) { "Scripts/python.exe" } else { "bin/python" };
        let python = std::path::absolute(Path::new(&environment).join(inside)).ok()?;
        if python.is_file() {
            return Some(python);
        }
    }
    // Windows has a `python3` that may only advertise its store, so that one comes last.
    let installed = ["python3", "py"].into_iter().flat_map(which::which);
    installed.min_by_key(|path| path.to_string_lossy().contains("WindowsApps"))
}
