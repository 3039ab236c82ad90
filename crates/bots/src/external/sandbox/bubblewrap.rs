//! The command line that confines a process.

use std::ffi::{OsStr, OsString};
use std::fs::File;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::atomic::{AtomicBool, Ordering};

use super::inherited::{pass_bytes, pass_file};
use super::monitor::Monitor;
use super::quota::{Quota, SCRATCH, SHARED_MEMORY_BYTES, WORKING_COPY};
use super::runtimes::{self, JAVA, NODE, RUST, Runtime, SYSTEM_FOLDERS, is_in_the_system};
use super::{Purpose, seccomp};
use crate::external::usage;
use crate::program::Program;
use crate::python;
use crate::this_program::RUNNING_FILE;

const VERSION: &str = "/version";
const CARGO_HOME: &str = "/tmp/cargo";
const SYSTEM_PATH: [&str; 3] = ["/usr/local/bin", "/usr/bin", "/bin"];
/// What programs need of `/etc`, by how their names start.
const SYSTEM_SETTINGS: [&str; 4] = ["alternatives", "ld.so.cache", "java-", "crypto-policies"];
/// The user `nobody`, whom a bot runs as when the arena is root.
const NOBODY: u32 = 65_534;
/// The limit on memory is watched. This much beyond it, the system refuses one process any more.
const MEMORY_BACKSTOP_MB: u64 = 4_096;
const MAX_OPEN_FILES: u32 = 1_024;
/// The steps of the sandbox's script, whose arguments are the folder to run in and then the command.
const WAIT_FOR_A_LINE: &str = "read line; ";
const COPY: &str = "cp -R --preserve=timestamps /version/. /tmp/bot && ";
/// The blank line tells the arena that whatever fails from here on is the bot.
const RUN: &str = r#"cd "$0" && echo && exec "$@""#;
const USER: &str = "bot";
const ADVICE: &str = "On Debian 12 or Ubuntu 24.04 and later: `sudo apt install bubblewrap`. It must be version 0.8 or later, \
    and user namespaces must be allowed; docs/reference/sandbox.md says how";

/// Why the sandbox does not work here, and what to install. Once it has worked it is not tried again.
pub fn check_sandbox() -> Result<(), String> {
    static HAS_WORKED: AtomicBool = AtomicBool::new(false);
    if !HAS_WORKED.load(Ordering::Relaxed) {
        try_sandbox().map_err(|cause| format!("{cause}. {ADVICE}"))?;
        HAS_WORKED.store(true, Ordering::Relaxed);
    }
    Ok(())
}

fn try_sandbox() -> Result<(), String> {
    if !usage::is_available() {
        return Err("this kernel does not list a process's children in /proc".to_owned());
    }
    let sandbox = Sandbox::new(Quota { copied_bytes: None, ..Quota::of_match(64, 0) });
    let mut command = sandbox.command(Path::new("/"), vec!["true".into()], Purpose::Probe)?;
    let output = command.stdin(Stdio::null()).output().map_err(|error| error.to_string())?;
    if output.status.success() { Ok(()) } else { Err(String::from_utf8_lossy(&output.stderr).trim().to_owned()) }
}

/// The same command, confined. An error is the machine's, and no bot's.
pub fn confine(plain: &Command, program: &Program, purpose: Purpose) -> Result<(Command, Monitor), String> {
    check_sandbox().map_err(|cause| {
        format!(
            "the sandbox does not work here, so nothing was run: {cause}. If you trust the code, --no-sandbox runs it \
             with your own rights"
        )
    })?;

    let memory_mb = program.conditions.sandbox_memory_mb.expect("only a program that is for the sandbox is confined");
    let copy = program.copy.as_ref().expect("a confined program runs from a copy");
    let (version, bytes) = (&copy.folder, copy.bytes_in_memory);
    let quota = match purpose {
        Purpose::Match => Quota::of_match(memory_mb, bytes),
        Purpose::Build => Quota::of_build(memory_mb, bytes, program.builder),
        Purpose::Probe => Quota { copied_bytes: None, ..Quota::of_match(memory_mb, 0) },
    };
    let mut sandbox = Sandbox::new(quota);
    sandbox.mounts.push((version.clone(), if quota.copied_bytes.is_some() { VERSION } else { WORKING_COPY }.into()));
    sandbox.python = program.python.clone().or_else(python::find).and_then(|python| runtimes::python(&python));
    for runtime in [&sandbox.python.clone(), &*NODE, &*JAVA].into_iter().flatten() {
        sandbox.add_runtime(runtime);
    }
    let outside = Path::new(plain.get_program());
    let is_a_crate = purpose == Purpose::Build && program.folder.join("Cargo.toml").exists();
    if is_a_crate || outside.ends_with("rustc") || outside.ends_with("cargo") {
        sandbox.add_rust();
    }

    let mut words = sandbox.program_words(outside, version);
    words.extend(plain.get_args().map(OsStr::to_owned));
    let inner_folder = program.folder.strip_prefix(version).unwrap_or(Path::new(""));
    let folder =
        if purpose == Purpose::Probe { PathBuf::from("/") } else { Path::new(WORKING_COPY).join(inner_folder) };
    let command =
        sandbox.command(&folder, words, purpose).map_err(|cause| format!("the sandbox cannot start: {cause}"))?;
    Ok((command, Monitor::new(quota)))
}

struct Sandbox {
    quota: Quota,
    /// What is shown read-only: where it is, and where it appears.
    mounts: Vec<(PathBuf, PathBuf)>,
    path: Vec<PathBuf>,
    libraries: Vec<PathBuf>,
    python: Option<Runtime>,
}

impl Sandbox {
    fn new(quota: Quota) -> Self {
        let libraries = runtimes::library_folders();
        let mut sandbox = Self { quota, mounts: Vec::new(), path: Vec::new(), libraries, python: None };
        for entry in Path::new("/etc").read_dir().into_iter().flatten().flatten() {
            if SYSTEM_SETTINGS.iter().any(|start| entry.file_name().to_string_lossy().starts_with(start)) {
                sandbox.show(&entry.path());
            }
        }
        for folder in sandbox.libraries.clone().iter().filter(|folder| !is_in_the_system(folder)) {
            sandbox.show(folder);
        }
        sandbox
    }

    /// What has been moved away stops only the bots that need it.
    fn show(&mut self, path: &Path) {
        if path.exists() && !self.mounts.iter().any(|(_, shown)| path.starts_with(shown)) {
            self.mounts.push((path.to_owned(), path.to_owned()));
        }
    }

    fn add_runtime(&mut self, runtime: &Runtime) {
        for path in &runtime.paths {
            self.show(path);
        }
        let bin = runtime.program.parent().filter(|bin| !SYSTEM_PATH.iter().any(|usual| bin == usual));
        self.path.extend(bin.map(Path::to_owned));
    }

    fn add_rust(&mut self) {
        if let Some(rust) = &*RUST {
            self.add_runtime(rust);
        }
        for folder in runtimes::cargo_downloads() {
            let place = Path::new(CARGO_HOME).join(folder.file_name().unwrap_or_default());
            self.mounts.push((folder, place));
        }
    }

    /// How a program that was found outside is started inside.
    fn program_words(&mut self, program: &Path, version: &Path) -> Vec<OsString> {
        if let Ok(own) = program.strip_prefix(version) {
            return vec![Path::new(WORKING_COPY).join(own).into()];
        }
        let name = program.file_name().unwrap_or_default();
        let real =
            |runtime: &Option<Runtime>| runtime.as_ref().map_or(name.into(), |runtime| runtime.program.clone().into());
        let jvm_options = |prefix: &str| self.quota.java_options().map(|option| format!("{prefix}{option}").into());
        let is_machine_code = is_installed_program(program);
        match name.to_str() {
            _ if program == Path::new(RUNNING_FILE) => vec![program.into()],
            // These are a version manager's stand-ins.
            Some("python" | "python3" | "py") if !is_machine_code => vec![real(&self.python)],
            Some("node") if !is_machine_code || program.canonicalize().is_ok_and(|real| !real.ends_with("node")) => {
                vec![real(&NODE)]
            }
            Some("java") => [&[name.into()], &jvm_options("")[..]].concat(),
            Some("javac") => [&[name.into()], &jvm_options("-J")[..]].concat(),
            Some("cargo" | "rustc") => vec![name.into()],
            _ => {
                if is_machine_code {
                    self.add_runtime(&Runtime::at(program.to_owned()));
                }
                vec![program.into()]
            }
        }
    }

    fn command(mut self, folder: &Path, mut words: Vec<OsString>, purpose: Purpose) -> Result<Command, String> {
        let bwrap = which::which("bwrap").map_err(|_| "`bwrap` was not found")?;
        let mut command = Command::new(&bwrap);
        if rustix::process::geteuid().is_root() {
            self.drop_root(&mut command, &bwrap);
        }

        command.args(["--unshare-all", "--unshare-user", "--disable-userns", "--cap-drop", "ALL"]);
        command.args(["--die-with-parent", "--new-session", "--hostname", "sandbox"]);
        let filter = seccomp::filter().ok_or("it is made for x86-64 and 64-bit Arm only")?;
        let filter = pass_bytes(&mut command, &filter).map_err(|error| error.to_string())?;
        command.args(["--seccomp", &filter]);
        add_names(&mut command).map_err(|error| error.to_string())?;
        self.add_file_system(&mut command);
        self.set_environment(&mut command, &words[0]);
        if words[0] == RUNNING_FILE {
            // An open file is still this very program after an upgrade has replaced it on the disk.
            let this_program = File::open(RUNNING_FILE).map_err(|error| error.to_string())?;
            words[0] = format!("/proc/self/fd/{}", pass_file(&mut command, this_program.into())).into();
        }

        let Quota { threads, memory_mb, .. } = self.quota;
        // The hard limit on threads is higher, so that passing the stated one can be seen.
        command.args(["--", "prlimit", "--core=0", &format!("--nproc={}", threads + threads / 2)]);
        let max_open_files = rustix::process::getrlimit(rustix::process::Resource::Nofile).maximum.unwrap_or(u64::MAX);
        command.arg(format!("--nofile={}", max_open_files.min(MAX_OPEN_FILES.into())));
        if rustix::process::getrlimit(rustix::process::Resource::Data).maximum.is_none() {
            command.arg(format!("--data={}", (u64::from(memory_mb) + MEMORY_BACKSTOP_MB) << 20));
        }

        let wait = if purpose == Purpose::Build { WAIT_FOR_A_LINE } else { "" };
        let copy = if self.quota.copied_bytes.is_some() { COPY } else { "" };
        command.args(["sh", "-c", &format!("{wait}{copy}{RUN}")]).arg(folder).args(words);
        Ok(command)
    }

    /// Limits on processes do not hold for root, so the bot runs as `nobody`. That user may not be let into the folders
    /// above what is to be shown, so an outer bubblewrap first mounts each where it can be reached.
    fn drop_root(&mut self, command: &mut Command, bwrap: &Path) {
        command.args(["--die-with-parent", "--dev-bind", "/", "/", "--tmpfs", "/tmp"]);
        for (number, (source, _)) in self.mounts.iter_mut().enumerate() {
            if !source.starts_with("/etc") {
                let reachable = PathBuf::from(format!("/tmp/{number}"));
                command.arg("--ro-bind").arg(&*source).arg(&reachable);
                *source = reachable;
            }
        }
        command.arg("--ro-bind").arg(bwrap).arg("/tmp/bwrap");
        command.args(["--chdir", "/", "--", "setpriv", "--clear-groups"]);
        command.args([format!("--reuid={NOBODY}"), format!("--regid={NOBODY}"), "/tmp/bwrap".to_owned()]);
    }

    fn add_file_system(&self, command: &mut Command) {
        for folder in SYSTEM_FOLDERS.map(Path::new) {
            match folder.read_link() {
                Ok(target) => command.arg("--symlink").arg(target).arg(folder),
                Err(_) => command.arg("--ro-bind-try").arg(folder).arg(folder),
            };
        }
        command.args(["--proc", "/proc", "--dev", "/dev"]);
        command.args(["--size", &SHARED_MEMORY_BYTES.to_string(), "--tmpfs", "/dev/shm"]);
        command.args(["--size", &self.quota.scratch_bytes().to_string(), "--tmpfs", SCRATCH]);
        for (source, place) in &self.mounts {
            command.arg("--ro-bind").arg(source).arg(place);
        }
        // These two are memory as well, of no stated size.
        command.args(["--remount-ro", "/dev", "--remount-ro", "/", "--chdir", SCRATCH]);
    }

    /// Bubblewrap itself gets no other variables, since a bot can read those of the sandbox's first process.
    fn set_environment(&self, command: &mut Command, program: &OsStr) {
        let folders = self.path.iter().cloned().chain(SYSTEM_PATH.map(PathBuf::from));
        command.env_clear().env("PATH", SYSTEM_PATH.join(":"));
        command.args(["--setenv", "PATH"]).arg(std::env::join_paths(folders).unwrap_or_default());
        if !self.libraries.is_empty() {
            command
                .args(["--setenv", "LD_LIBRARY_PATH"])
                .arg(std::env::join_paths(&self.libraries).unwrap_or_default());
        }
        // A script may start Java too. Java reports this variable in its log, so it gets options where that is possible.
        if program != "java" && program != "javac" {
            command.env("JAVA_TOOL_OPTIONS", self.quota.java_options().join(" "));
        }
        command.env("NODE_OPTIONS", self.quota.node_options());
        command.envs([
            ("USER", USER),
            ("LOGNAME", USER),
            ("HOME", SCRATCH),
            ("TMPDIR", SCRATCH),
            ("LANG", "C.UTF-8"),
            ("PYTHONHASHSEED", "0"),
            // Numerical libraries otherwise start a thread for every core.
            ("OMP_NUM_THREADS", "1"),
            ("OPENBLAS_NUM_THREADS", "1"),
            ("CARGO_HOME", CARGO_HOME),
            ("CARGO_NET_OFFLINE", "true"),
            ("CARGO_BUILD_JOBS", "2"),
        ]);
    }
}

/// A manifest can name any path, so only machine code is shown for its sake, and never a script of someone else's.
fn is_installed_program(program: &Path) -> bool {
    let mut magic = [0; 4];
    let read = std::fs::File::open(program).and_then(|mut file| std::io::Read::read_exact(&mut file, &mut magic));
    read.is_ok() && magic == *b"\x7fELF"
}

/// Libraries look up the name of their user and of their machine, and crash if there is none.
fn add_names(command: &mut Command) -> std::io::Result<()> {
    let (user, group) = match rustix::process::geteuid() {
        user if user.is_root() => (NOBODY, NOBODY),
        user => (user.as_raw(), rustix::process::getegid().as_raw()),
    };
    for (file, text) in [
        ("/etc/passwd", format!("{USER}:x:{user}:{group}::{SCRATCH}:/bin/sh\n")),
        ("/etc/group", format!("{USER}:x:{group}:\n")),
        ("/etc/hosts", "127.0.0.1 localhost sandbox\n".to_owned()),
    ] {
        let descriptor = pass_bytes(command, text.as_bytes())?;
        command.args(["--file", &descriptor, file]);
    }
    Ok(())
}
