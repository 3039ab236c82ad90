//! The command line that confines a process.

use std::ffi::{OsStr, OsString};
use std::io::Write;
use std::os::fd::AsRawFd;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::LazyLock;

use rustix::io::FdFlags;

use super::monitor::Monitor;
use super::quota::{Quota, SCRATCH, SHARED_MEMORY_BYTES, WORKING_COPY};
use super::runtimes::{self, JAVA, NODE, PYTHON, RUST, Runtime, SYSTEM_FOLDERS};
use super::seccomp;
use crate::bots::external::usage;
use crate::bots::program::{Confinement, Program};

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
/// Its arguments are the folder to run in, and then the command.
const COPY_AND_RUN: &str = r#"cp -R --preserve=timestamps /version/. /tmp/bot && cd "$0" && exec "$@""#;
const JUST_RUN: &str = r#"cd "$0" && exec "$@""#;
const ADVICE: &str = "On Debian 12 or Ubuntu 24.04 and later: `sudo apt install bubblewrap`. It must be version 0.8 or later, \
    and user namespaces must be allowed; docs/sandbox.md says how";

/// Whether the sandbox works on this machine. It is tried once, so that its failure is never taken for a bot's.
static SELF_TEST: LazyLock<Result<(), String>> = LazyLock::new(|| {
    if !usage::is_available() {
        return Err("this kernel does not list a process's children in /proc".to_owned());
    }
    let version = tempfile::tempdir().map_err(|error| error.to_string())?;
    std::fs::set_permissions(&version, std::os::unix::fs::PermissionsExt::from_mode(0o755))
        .map_err(|error| error.to_string())?;
    let confinement = Confinement { version: version.path().to_owned(), bytes: 0, memory_mb: 64 };
    let sandbox = Sandbox::new(&confinement, Quota::of_match(&confinement));
    let mut command = sandbox.command(Path::new(""), vec!["true".into()], false)?;
    let output = command.stdin(Stdio::null()).output().map_err(|error| error.to_string())?;
    if output.status.success() { Ok(()) } else { Err(String::from_utf8_lossy(&output.stderr).trim().to_owned()) }
});

/// Why the sandbox does not work here, and what to install.
pub fn check_sandbox() -> Result<(), String> {
    SELF_TEST.clone().map_err(|cause| format!("{cause}. {ADVICE}"))
}

/// The same command, confined. A build first waits for a line on its input. An error is the machine's, and no bot's.
pub fn confine(
    plain: &Command,
    program: &Program,
    confinement: &Confinement,
    is_build: bool,
) -> Result<(Command, Monitor), String> {
    let refuse =
        |cause: &String| format!("--sandbox does not work on this machine, so nothing was run: {cause}. {ADVICE}");
    SELF_TEST.as_ref().map_err(refuse)?;

    let quota = if is_build { Quota::of_build(confinement, program.builder) } else { Quota::of_match(confinement) };
    let mut sandbox = Sandbox::new(confinement, quota);
    for runtime in [&*PYTHON, &*NODE, &*JAVA].into_iter().flatten() {
        sandbox.add_runtime(runtime);
    }
    let has_rust = program.folder.join("Cargo.toml").exists() || Path::new(plain.get_program()).ends_with("rustc");
    if is_build && has_rust {
        sandbox.add_rust();
    }

    let mut words = sandbox.program_words(Path::new(plain.get_program()), &confinement.version);
    words.extend(plain.get_args().map(OsStr::to_owned));
    let inner_folder = program.folder.strip_prefix(&confinement.version).unwrap_or(Path::new(""));
    let command = sandbox.command(inner_folder, words, is_build).map_err(|cause| refuse(&cause))?;
    Ok((command, Monitor::new(quota)))
}

struct Sandbox {
    quota: Quota,
    /// What is shown read-only: where it is, and where it appears.
    mounts: Vec<(PathBuf, PathBuf)>,
    path: Vec<PathBuf>,
}

impl Sandbox {
    fn new(confinement: &Confinement, quota: Quota) -> Self {
        let place = if quota.copied_bytes.is_some() { VERSION } else { WORKING_COPY };
        let mut sandbox = Self { quota, mounts: vec![(confinement.version.clone(), place.into())], path: Vec::new() };
        for entry in Path::new("/etc").read_dir().into_iter().flatten().flatten() {
            if SYSTEM_SETTINGS.iter().any(|start| entry.file_name().to_string_lossy().starts_with(start)) {
                sandbox.show(&entry.path());
            }
        }
        sandbox
    }

    fn show(&mut self, path: &Path) {
        if !self.mounts.iter().any(|(_, shown)| path.starts_with(shown)) {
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
        // Left alone, a JVM sizes its heap and its threads for the whole machine.
        let jvm_options = |prefix: &str| {
            let memory = format!("MaxRAM={}m", self.quota.memory_mb);
            [&memory, "MaxRAMPercentage=60", "ActiveProcessorCount=1", "-UsePerfData"]
                .map(|option| format!("{prefix}-XX:{option}").into())
        };
        let is_machine_code = is_installed_program(program);
        match name.to_str() {
            // These are a version manager's stand-ins.
            Some("python" | "python3" | "py") if !is_machine_code => vec![real(&PYTHON)],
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

    fn command(mut self, inner_folder: &Path, words: Vec<OsString>, waits_for_a_line: bool) -> Result<Command, String> {
        let bwrap = which::which("bwrap").map_err(|_| "`bwrap` was not found")?;
        let mut command = Command::new(&bwrap);
        if rustix::process::geteuid().is_root() {
            self.drop_root(&mut command, &bwrap);
        }

        command.args(["--unshare-all", "--unshare-user", "--disable-userns", "--cap-drop", "ALL"]);
        command.args(["--die-with-parent", "--new-session", "--hostname", "sandbox"]);
        add_filter(&mut command)?;
        self.add_file_system(&mut command);
        self.set_environment(&mut command);

        let Quota { threads, memory_mb, .. } = self.quota;
        // The hard limit on threads is higher, so that passing the stated one can be seen.
        command.args(["--", "prlimit", "--core=0", &format!("--nproc={}", threads + threads / 2)]);
        let max_open_files = rustix::process::getrlimit(rustix::process::Resource::Nofile).maximum.unwrap_or(u64::MAX);
        command.arg(format!("--nofile={}", max_open_files.min(MAX_OPEN_FILES.into())));
        if rustix::process::getrlimit(rustix::process::Resource::Data).maximum.is_none() {
            command.arg(format!("--data={}", (u64::from(memory_mb) + MEMORY_BACKSTOP_MB) << 20));
        }

        let script = if self.quota.copied_bytes.is_some() { COPY_AND_RUN } else { JUST_RUN };
        let wait = if waits_for_a_line { "read line; " } else { "" };
        command
            .args(["sh", "-c", &format!("{wait}{script}")])
            .arg(Path::new(WORKING_COPY).join(inner_folder))
            .args(words);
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
    fn set_environment(&self, command: &mut Command) {
        let folders = self.path.iter().cloned().chain(SYSTEM_PATH.map(PathBuf::from));
        command.env_clear().env("PATH", SYSTEM_PATH.join(":"));
        command.args(["--setenv", "PATH"]).arg(std::env::join_paths(folders).unwrap_or_default());
        command.envs([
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

/// Bubblewrap reads the filter from a descriptor that it inherits.
#[allow(unsafe_code)]
fn add_filter(command: &mut Command) -> Result<(), String> {
    let filter = seccomp::filter().ok_or("it is made for x86-64 and 64-bit Arm only")?;
    let (reader, mut writer) = std::io::pipe().map_err(|error| error.to_string())?;
    writer.write_all(&filter).map_err(|error| error.to_string())?;
    command.args(["--seccomp", &reader.as_raw_fd().to_string()]);
    // SAFETY: the closure makes one system call, which is allowed between fork and exec.
    unsafe { command.pre_exec(move || Ok(rustix::io::fcntl_setfd(&reader, FdFlags::empty())?)) };
    Ok(())
}
