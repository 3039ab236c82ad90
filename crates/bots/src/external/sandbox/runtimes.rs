//! The interpreters and compilers that a confined bot may need, and the least of the disk that makes each work.
//!
//! They may lie anywhere, even in a home folder that must stay hidden, and the `PATH` may lead only to a version
//! manager's stand-in. So each is asked where it really is, and only its own parts are shown.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::{LazyLock, Mutex};

use crate::ask::ask;
use crate::rust_source;

/// These are shown to every bot.
pub const SYSTEM_FOLDERS: [&str; 7] = ["/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64", "/libx32"];
/// The parts of an installation, such as a virtual environment or conda's. The rest of its folder may be anything.
const PARTS: [&str; 8] = ["bin", "lib", "lib64", "libexec", "include", "conf", "pyvenv.cfg", "x86_64-conda-linux-gnu"];
const MAX_LINKS: usize = 20;

#[derive(Clone)]
pub struct Runtime {
    /// The real program.
    pub program: PathBuf,
    pub paths: BTreeSet<PathBuf>,
}

/// Each is asked once, unless it fails to answer.
pub fn python(interpreter: &Path) -> Option<Runtime> {
    static KNOWN: Mutex<BTreeMap<PathBuf, Runtime>> = Mutex::new(BTreeMap::new());
    let mut known = KNOWN.lock().expect("no holder panics");
    if !known.contains_key(interpreter) {
        let answer = ask(interpreter, &["-I", "-c", "import sys; print(sys.executable, sys.base_prefix, sep='\\n')"])?;
        let (program, base_prefix) = answer.split_once('\n')?;
        let mut runtime = Runtime::at(program.into());
        runtime.add_installation(Path::new(base_prefix));
        known.insert(interpreter.to_owned(), runtime);
    }
    known.get(interpreter).cloned()
}

pub static NODE: LazyLock<Option<Runtime>> =
    LazyLock::new(|| Some(Runtime::at(ask(Path::new("node"), &["-p", "process.execPath"])?.into())));

pub static JAVA: LazyLock<Option<Runtime>> =
    LazyLock::new(|| Some(Runtime::at(which::which("java").ok()?.canonicalize().ok()?)));

/// With the source of the crates that a Rust bot depends on.
pub static RUST: LazyLock<Option<Runtime>> = LazyLock::new(|| {
    let sysroot = PathBuf::from(ask(Path::new("rustc"), &["--print", "sysroot"])?);
    let mut runtime = Runtime::at(sysroot.join("bin/cargo"));
    let sources = rust_source::source_files(Path::new(rectangles_sim::SOURCE_FOLDER));
    runtime.paths.extend(sources.into_iter().filter(|path| path.exists()));
    Some(runtime)
});

/// The folders in which Cargo keeps what it has downloaded. The rest of its home holds the user's credentials.
pub fn cargo_downloads() -> Vec<PathBuf> {
    let home = std::env::var_os("CARGO_HOME").map(PathBuf::from).or_else(|| Some(std::env::home_dir()?.join(".cargo")));
    let folders = home.iter().flat_map(|home| ["registry", "git"].map(|name| home.join(name)));
    folders.filter(|folder| folder.is_dir()).collect()
}

/// The folders of `LD_LIBRARY_PATH`, which a cluster's `module load` sets. Only those that are called `lib` or `lib64`
/// are taken, since it may as well name a home folder.
pub fn library_folders() -> Vec<PathBuf> {
    let holds_libraries = |folder: &PathBuf| folder.ends_with("lib") || folder.ends_with("lib64");
    let variable = std::env::var_os("LD_LIBRARY_PATH").unwrap_or_default();
    std::env::split_paths(&variable).filter(|folder| folder.is_absolute() && holds_libraries(folder)).collect()
}

pub fn is_in_the_system(path: &Path) -> bool {
    SYSTEM_FOLDERS.iter().any(|folder| path.starts_with(folder))
}

impl Runtime {
    /// A program, and every installation that its links lead through.
    pub fn at(program: PathBuf) -> Self {
        let mut runtime = Self { program: program.clone(), paths: BTreeSet::new() };
        let mut file = program;
        for _ in 0..MAX_LINKS {
            let Some(bin) = file.parent().map(Path::to_owned) else { break };
            let installation = bin.parent().filter(|_| bin.ends_with("bin"));
            if !installation.is_some_and(|installation| runtime.add_installation(installation))
                && !is_in_the_system(&file)
            {
                runtime.paths.insert(file.clone());
                break;
            }
            let Ok(target) = file.read_link() else { break };
            file = bin.join(target);
        }
        runtime
    }

    /// Returns whether the folder is one. A home folder and its `.local` only look so.
    fn add_installation(&mut self, folder: &Path) -> bool {
        let home = std::env::home_dir().unwrap_or_default();
        if is_in_the_system(&folder.join("bin")) {
            return true;
        }
        if home.starts_with(folder) || folder == home.join(".local") || !folder.join("lib").is_dir() {
            return false;
        }
        self.paths.extend(PARTS.iter().map(|part| folder.join(part)).filter(|path| path.exists()));
        true
    }
}
