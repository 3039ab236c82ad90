//! An outside bot as data: what to run, and where.

use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use rectangles_base::{printable, same_name, shell_line};
use rectangles_sim::recipe::ParamSpec;
use serde_json::{Map, Value};

use super::cache::Entry;
use super::limits::Conditions;
use super::python;

/// The kits' own files have this name, in the style of their language.
pub const KIT_STEM: &str = "rectangles_kit";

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
    pub home: Home,
    pub builder: Builder,
    /// The kits that it is given if it lacks them.
    pub kits: &'static [Kit],
    /// The file that describes it, if there is one.
    pub manifest: Option<PathBuf>,
    /// The interpreter of `.py` files, if one was chosen. Otherwise it is looked for.
    pub python: Option<PathBuf>,
    /// These two are set when it is prepared. A program that is for the sandbox is never started in any other way.
    pub conditions: Conditions,
    pub copy: Option<Arc<Entry>>,
}

/// The folder that a bot's files are in. No copy of the bot takes anything from outside it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Home {
    pub folder: PathBuf,
    /// Whether all that is in it is the bot's.
    pub is_own: bool,
}

impl Home {
    pub fn own(folder: &Path) -> Self {
        Self { folder: folder.to_owned(), is_own: true }
    }

    pub fn shared(folder: &Path) -> Self {
        Self { folder: folder.to_owned(), is_own: false }
    }
}

/// Who chose the build command.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Builder {
    /// A manifest, or there is no build.
    #[default]
    Author,
    /// There is no build, and the bot is a script deep in a project, which plays from a copy.
    Nobody,
    /// The arena, and it knows where the program will be.
    Compiler,
    /// The arena, and the program is looked for afterwards.
    Make,
    Cargo,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Kit {
    pub name: &'static str,
    pub text: &'static str,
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
        Self { words: vec![name.display().to_string()], home: Home::shared(&folder), folder, ..Self::default() }
    }

    pub fn of_command(line: &str) -> Result<Self, String> {
        Ok(Self { words: split(line)?, ..Self::default() })
    }

    /// How many folders lie between the top of its project and a script of it.
    pub fn depth_of(&self, script: &Path) -> usize {
        let top = self.copy.as_ref().map_or(&self.home.folder, |copy| &copy.folder);
        let inside = self.folder.strip_prefix(top).ok().filter(|_| self.builder == Builder::Nobody);
        inside.map_or(0, |inner| inner.join(script).components().filter(|part| *part != Component::CurDir).count() - 1)
    }

    pub fn needs_python(&self) -> bool {
        let mut commands = self.build.iter().chain([&self.words]);
        commands.any(|words| extension(Path::new(&words[0])) == "py" || python::is_plain_name(&words[0]))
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

pub fn has_an_archives_name(path: &Path) -> bool {
    let ending = extension(path);
    ["zip", "tar", "tgz"].contains(&ending.as_str())
        || (ending == "gz" && extension(&without_copy_number(path).with_extension("")) == "tar")
}

pub fn is_kit(path: &Path) -> bool {
    same_name(&without_copy_number(path).file_stem().unwrap_or_default().to_string_lossy(), KIT_STEM)
}

/// A browser saves a second `bot.py` as `bot (1).py`.
pub fn without_copy_number(path: &Path) -> PathBuf {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let original = name.rsplit_once('(').and_then(|(before, rest)| {
        let (number, after) = rest.split_once(')')?;
        (number.parse::<u32>().is_ok() && after.starts_with('.')).then(|| format!("{}{after}", before.trim_end()))
    });
    original.map_or_else(|| path.to_owned(), |name| path.with_file_name(name))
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
