//! What this machine has for bots to be written in, and for the editor.

use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::time::{Duration, Instant};

use rectangles_bots::ask;

use crate::sync::lock;

/// Where Debian's and Ubuntu's `libjs-codemirror` puts it.
const CODEMIRROR: &str = "/usr/share/javascript/codemirror";
pub const CODEMIRROR_SCRIPTS: [&str; 6] = [
    "lib/codemirror.js",
    "mode/python/python.js",
    "mode/javascript/javascript.js",
    "mode/clike/clike.js",
    "addon/edit/matchbrackets.js",
    "addon/comment/comment.js",
];
pub const CODEMIRROR_STYLE: &str = "lib/codemirror.css";
/// A package that the organiser installs is listed after this long at most.
const MEMORY: Duration = Duration::from_secs(300);
const LIST_PACKAGES: &str = "import importlib.metadata as m; \
    print(*sorted({f'{d.metadata[\"Name\"]} {d.version}' for d in m.distributions()}, key=str.lower), sep='\\n')";

#[derive(Clone)]
pub struct Languages {
    /// Each with the first line of what its tool says of itself, if it is installed.
    pub versions: Vec<(&'static str, Option<String>)>,
    /// Such as `numpy 2.1.0`.
    pub python_packages: Vec<String>,
}

#[derive(Default)]
pub struct KnownLanguages(Mutex<Option<(Instant, Languages)>>);

impl KnownLanguages {
    pub fn get(&self, python: Option<&Path>) -> Languages {
        let mut known = lock(&self.0);
        known.take_if(|(when, _)| when.elapsed() > MEMORY);
        known.get_or_insert_with(|| (Instant::now(), find(python.unwrap_or(Path::new("python3"))))).1.clone()
    }
}

fn find(python: &Path) -> Languages {
    let tools = [
        ("Python", python),
        ("JavaScript", Path::new("node")),
        ("C++", Path::new("c++")),
        ("Java", Path::new("javac")),
    ];
    let version_of = |tool| Some(ask(tool, &["--version"])?.lines().next()?.to_owned());
    // As in the sandbox, the packages in the user's home are not seen.
    let packages = ask(python, &["-I", "-c", LIST_PACKAGES]).unwrap_or_default();
    Languages {
        versions: tools.map(|(language, tool)| (language, version_of(tool))).into(),
        python_packages: packages.lines().map(str::to_owned).collect(),
    }
}

/// The folder of CodeMirror 5, if it is installed.
pub fn codemirror() -> Option<PathBuf> {
    let folder = std::env::var_os("RECTANGLES_CODEMIRROR").map_or(CODEMIRROR.into(), PathBuf::from);
    CODEMIRROR_SCRIPTS.iter().all(|script| folder.join(script).is_file()).then_some(folder)
}
