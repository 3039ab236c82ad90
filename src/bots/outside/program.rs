//! How an outside bot is started.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use serde_json::{Map, Value};

use crate::sim::ParamSpec;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Program {
    /// Not empty. The first word may be a script, which is given to its interpreter.
    pub words: Vec<String>,
    /// Where it runs. Empty for the current folder.
    pub folder: PathBuf,
    /// A command to run once, before any match.
    pub build: Option<Vec<String>>,
    pub params: Vec<ProgramParam>,
    /// Whether its process goes on from match to match.
    pub keep_alive: bool,
    /// Further files and folders that the bot is made of.
    pub sources: Vec<PathBuf>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct ProgramParam {
    pub name: String,
    pub spec: ParamSpec,
    pub value: f64,
}

fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// Whether a file is run by an interpreter that the arena knows.
pub fn is_script(path: &Path) -> bool {
    ["py", "js", "cjs", "mjs"].contains(&extension(path).as_str())
}

impl Program {
    /// A script or an executable, which runs in its own folder.
    pub fn of_file(path: &Path) -> Self {
        let name = Path::new(".").join(path.file_name().unwrap_or_default());
        Self {
            words: vec![name.display().to_string()],
            folder: path.parent().unwrap_or(path).to_owned(),
            ..Self::default()
        }
    }

    pub fn of_command(line: &str) -> Result<Self, String> {
        Ok(Self { words: split(line)?, ..Self::default() })
    }

    pub fn command(&self) -> Result<Command, String> {
        self.command_for(&self.words)
    }

    /// Builds the bot if it asks for that, and makes sure that there is something to start.
    pub fn prepare(&self) -> Result<(), String> {
        if let Some(build) = &self.build {
            let status = self.command_for(build)?.stdin(Stdio::null()).stdout(std::io::stderr()).status();
            match status.map_err(|error| format!("`{}` cannot be run: {error}", build[0]))? {
                status if status.success() => {}
                status => return Err(format!("its build, `{}`, failed ({status})", build.join(" "))),
            }
        }
        self.command().map(drop)
    }

    pub fn params_json(&self) -> Map<String, Value> {
        self.params.iter().map(|param| (param.name.clone(), param.spec.kind.json(param.value))).collect()
    }

    fn command_for(&self, words: &[String]) -> Result<Command, String> {
        let folder = std::path::absolute(Path::new(".").join(&self.folder)).map_err(|error| error.to_string())?;
        if !folder.is_dir() {
            return Err(format!("its folder {} does not exist", self.folder.display()));
        }
        let (first, beside) = (Path::new(&words[0]), folder.join(&words[0]));
        let mut command = if is_script(first) && beside.is_file() {
            let mut command = Command::new(interpreter(first)?);
            command.arg(first);
            command
        } else {
            let path: Option<OsString> = std::env::var_os("PATH");
            Command::new(
                which::which_in(first, path, &folder)
                    .or_else(|_| which::which(&beside))
                    .map_err(|_| not_runnable(first, &beside))?,
            )
        };
        command.args(&words[1..]).current_dir(folder);
        Ok(command)
    }
}

pub fn split(line: &str) -> Result<Vec<String>, String> {
    // On Windows a backslash parts folders, and escapes nothing.
    let words = shlex::split(&if cfg!(windows) { line.replace('\\', "/") } else { line.to_owned() });
    match words {
        Some(words) if words.is_empty() => Err("the command is empty".to_owned()),
        words => words.ok_or_else(|| "the command has a quote that is not closed".to_owned()),
    }
}

fn not_runnable(program: &Path, beside: &Path) -> String {
    let name = program.file_name().unwrap_or_default().display();
    if beside.is_file() {
        format!("`{name}` is not executable: use `chmod +x`, or name its interpreter as in \"cmd:ruby {name}\"")
    } else {
        format!("`{}` was not found", program.display())
    }
}

fn interpreter(script: &Path) -> Result<PathBuf, String> {
    if extension(script) != "py" {
        return which::which("node").map_err(|_| "it needs Node.js, and `node` was not found".to_owned());
    }
    let inside = if cfg!(windows) { "Scripts/python.exe" } else { "bin/python" };
    let active =
        std::env::var_os("VIRTUAL_ENV").and_then(|folder| std::path::absolute(Path::new(&folder).join(inside)).ok());
    // Windows has a `python3` that only advertises its store.
    let installed = || {
        ["python3", "py"]
            .into_iter()
            .flat_map(which::which)
            .find(|path| !path.to_string_lossy().contains("WindowsApps"))
    };
    let python = active.filter(|python| python.is_file()).or_else(installed).or_else(|| which::which("python3").ok());
    python.ok_or_else(|| "it needs Python, and neither `python3` nor `py` was found".to_owned())
}
