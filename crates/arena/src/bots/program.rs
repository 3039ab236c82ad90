//! An outside bot as data: what to run, and where.

use std::path::{Path, PathBuf};

use rectangles_base::{printable, shell_line};
use rectangles_sim::recipe::ParamSpec;
use serde_json::{Map, Value};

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

impl Program {
    /// A script or an executable, which runs in its own folder.
    pub fn of_file(path: &Path) -> Self {
        let name = Path::new(".").join(path.file_name().unwrap_or_default());
        let folder = path.parent().unwrap_or(path).to_owned();
        Self { words: vec![name.display().to_string()], folder, ..Self::default() }
    }

    pub fn of_command(line: &str) -> Result<Self, String> {
        Ok(Self { words: split(line)?, ..Self::default() })
    }

    pub fn params_json(&self) -> Map<String, Value> {
        self.params.iter().map(|param| (param.name.clone(), param.spec.kind.json(param.value))).collect()
    }

    /// Its build and its command, for a person to read.
    pub fn command_lines(&self) -> Vec<String> {
        let place = match self.folder.as_os_str().is_empty() {
            true => String::new(),
            false => format!(" (in {})", printable(&self.folder.to_string_lossy())),
        };
        self.build.iter().chain([&self.words]).map(|words| shell_line(words) + &place).collect()
    }
}

/// In lower case.
pub fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// Whether a file is run by an interpreter that the arena knows.
pub fn is_script(path: &Path) -> bool {
    ["py", "js", "cjs", "mjs"].contains(&extension(path).as_str())
}

/// Splits a command line as a shell would.
pub fn split(line: &str) -> Result<Vec<String>, String> {
    // On Windows a backslash parts folders, and escapes nothing.
    let line = if cfg!(windows) { line.replace('\\', "/") } else { line.to_owned() };
    match shlex::split(&line) {
        None => Err("the command has a quote that is not closed".to_owned()),
        Some(words) if words.is_empty() => Err("the command is empty".to_owned()),
        Some(words) => Ok(words),
    }
}
