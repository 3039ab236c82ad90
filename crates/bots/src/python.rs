//! Finds the Python that runs `.py` bots, and starts a script in it.

use std::path::{Path, PathBuf};

use super::ask::ask;
use crate::this_program;

/// Runs the script that follows it as `python script.py` would, with one difference. Python puts a script's folder
/// first on its path, where another entrant called `random.py` would hide the standard module. Here the folder comes
/// after the standard library, and still before installed packages. A script that lies `DEPTH` folders deep in a
/// project can also import from those above it, as in an IDE.
const START_SCRIPT: [&str; 11] = [
    "import sys",
    "sys.path[:] = filter(None, sys.path)",
    "import os",
    "del sys.argv[0]",
    "__file__ = os.path.abspath(sys.argv[0])",
    "_installed = [i for i, p in enumerate(sys.path) if p.endswith('-packages') and os.path.dirname(os.__file__) in sys.path[:i]]",
    "_own = [os.path.realpath(os.path.join(os.path.realpath(__file__), *['..'] * up)) for up in range(1, DEPTH + 2)]",
    "sys.path[min(_installed + [len(sys.path)]):0] = _own",
    "__package__ = os.path.basename(_own[0]) if DEPTH else None",
    "del _installed, _own",
    "exec(compile(open(__file__, 'rb').read(), __file__, 'exec'))",
];

/// The interpreter's arguments that go before a script's path. They are one line, as a batch file needs.
pub fn options(depth: usize) -> [String; 2] {
    ["-c".to_owned(), START_SCRIPT.join("; ").replace("DEPTH", &depth.to_string())]
}

/// Whether a command names its own interpreter for a script, as `python3.12 mine.py` does.
pub fn runs_a_script(words: &[String]) -> bool {
    let [interpreter, script, ..] = words else { return false };
    let name = Path::new(interpreter).file_stem().unwrap_or_default();
    is_plain_name(&name.to_string_lossy()) && !script.starts_with('-') && script.ends_with(".py")
}

/// Whether a word asks for whichever Python the machine has.
pub fn is_plain_name(word: &str) -> bool {
    ["python", "python3", "py"].contains(&word)
}

/// The interpreter that the user means by its path, its name, or the folder of its environment.
pub fn chosen_python(word: &str) -> Result<PathBuf, String> {
    let path = std::path::absolute(word).map_err(|error| error.to_string())?;
    let inside = ["bin/python3", "bin/python", "Scripts/python.exe", "python.exe"].map(|name| path.join(name));
    let found = inside.into_iter().chain([path]).find(|file| file.is_file()).or_else(|| which::which(word).ok());
    found
        .as_deref()
        .and_then(real_python)
        .ok_or_else(|| "it is no Python that starts, and no environment of one".to_owned())
}

fn real_python(program: &Path) -> Option<PathBuf> {
    ask(program, &["-I", "-c", "import sys; print(sys.executable)"]).map(PathBuf::from).filter(|file| file.is_file())
}

/// The Python that would run bots now, by a path that goes on meaning that one. What is on the `PATH` may be only a
/// version manager's stand-in.
pub fn find_python() -> Option<PathBuf> {
    real_python(&find()?)
}

/// The active virtual environment's, else the one that the Python package is installed in, else the active conda
/// environment's, else one on the `PATH`.
pub fn find() -> Option<PathBuf> {
    let folder = |variable: &str| std::env::var_os(variable).and_then(|folder| std::path::absolute(folder).ok());
    let host = this_program::python_host().map(Path::to_owned);
    let others = host.into_iter().chain(["python3", "py", "python"].into_iter().flat_map(which::which)).collect();
    let conda = folder("CONDA_PREFIX").filter(|_| this_program::python_host().is_none());
    choose(folder("VIRTUAL_ENV").as_deref(), conda.as_deref(), others, cfg!(windows))
}

fn choose(venv: Option<&Path>, conda: Option<&Path>, others: Vec<PathBuf>, is_windows: bool) -> Option<PathBuf> {
    let in_venv = venv.map(|folder| folder.join(if is_windows { "Scripts/python.exe" } else { "bin/python" }));
    // Elsewhere a conda environment has its `python3` first on the `PATH`. On Windows it has none of that name.
    let in_conda = conda.filter(|_| is_windows).map(|folder| folder.join("python.exe"));
    let active = in_venv.into_iter().chain(in_conda).find(|python| python.is_file());

    // Windows has a `python3` and a `python` that may only advertise its store, so those come last.
    active.or_else(|| others.into_iter().min_by_key(|path| path.to_string_lossy().contains("WindowsApps")))
}

#[test]
fn on_windows_conda_and_a_plain_python_come_before_the_store() {
    let conda = tempfile::tempdir().unwrap();
    std::fs::write(conda.path().join("python.exe"), "").unwrap();
    let on_path = vec![PathBuf::from("C:/WindowsApps/python3.exe"), PathBuf::from("C:/Python/python.exe")];

    assert_eq!(choose(None, Some(conda.path()), on_path.clone(), true), Some(conda.path().join("python.exe")));
    assert_eq!(choose(None, None, on_path.clone(), true), Some(on_path[1].clone()));
}
