//! Tells the machine's trouble from a bot's own fault. Every fault and every failed build is looked at here.

use std::path::Path;
use std::process::{Command, Stdio};

use rectangles_base::shortened;

use super::launcher;
use super::process::Process;
use crate::program::Program;

/// Why a process that has failed never had a fair chance, if it did not. `words` started it.
pub fn machine_trouble(program: &Program, words: &[String], process: &mut Process) -> Option<String> {
    if let Err(cause) = launcher::check_machine(program) {
        return Some(cause);
    }
    process.read_what_is_left(true);
    if process.passed_limit(false).is_some() {
        return None;
    }
    if !process.has_started() {
        process.drain_log(true, |_| {});
        return Some(format!("the sandbox did not start: {}", process.log_tail().join(" ")));
    }
    process.exit_status().and_then(|_| try_runtime(program, words).err())
}

/// Runs the program's interpreter or compiler as the bot had it, on nothing of the bot's.
fn try_runtime(program: &Program, words: &[String]) -> Result<(), String> {
    let Ok(plain) = launcher::command(program, words) else { return Ok(()) };
    let runtime = Path::new(plain.get_program());
    let name = runtime.file_stem().unwrap_or_default().to_string_lossy();
    let arguments: &[&str] = match name.trim_end_matches(|letter: char| letter.is_ascii_digit()) {
        _ if program.copy.as_ref().is_some_and(|copy| runtime.starts_with(&copy.folder)) => return Ok(()),
        "python" | "py" => &["-c", "import json, random"],
        "node" => &["-e", "0"],
        "java" | "javac" => &["-version"],
        "cc" | "c++" | "gcc" | "g++" | "make" | "cargo" | "rustc" => &["--version"],
        _ => return Ok(()),
    };

    let mut probe = Command::new(runtime);
    probe.args(arguments).current_dir("/");
    let output = launcher::for_a_probe(probe, program)?.stdin(Stdio::null()).output();
    let cause = match output {
        Ok(output) if output.status.success() => return Ok(()),
        Ok(output) => shortened(String::from_utf8_lossy(&output.stderr).trim(), 500),
        Err(error) => error.to_string(),
    };
    let place = if program.conditions.sandbox_memory_mb.is_some() { " in the sandbox" } else { "" };
    Err(format!("{} does not start{place}, even with no bot: {cause}", runtime.display()))
}
