//! What the end-to-end tests share.

use std::path::{Path, PathBuf};
use std::process::{Child, Command, Output, Stdio};
use std::time::{Duration, Instant};

use serde_json::Value;

pub const PROGRAM: &str = env!("CARGO_BIN_EXE_rectangles");
/// Flags under which no bot is timed out by a busy machine.
pub const PATIENT: &str = "--start-ms 0 --move-ms 0";

/// A Python bot of one robot that stays where it is, and runs `at_launch` first.
pub fn python_bot(at_launch: &str) -> String {
    format!("{at_launch}\n{}", std::fs::read_to_string(project_file("tests/fixtures/stay.py")).unwrap())
}

pub fn project_file(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// Text as Windows saves it, with a byte-order mark.
pub fn utf16(text: &str) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect()
}

/// An empty folder in which the program is run, with no display.
pub struct TestDir {
    folder: tempfile::TempDir,
    variables: Vec<(String, String)>,
}

impl TestDir {
    pub fn new() -> Self {
        let folder = tempfile::Builder::new().prefix("rectangles é ").tempdir().unwrap();
        Self { folder, variables: Vec::new() }
    }

    pub fn with_variable(mut self, name: &str, value: &str) -> Self {
        self.variables.push((name.to_owned(), value.to_owned()));
        self
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> &Self {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), contents).unwrap();
        self
    }

    #[cfg(unix)]
    pub fn make_executable(&self, name: &str) -> &Self {
        use std::os::unix::fs::PermissionsExt;
        std::fs::set_permissions(self.path(name), PermissionsExt::from_mode(0o755)).unwrap();
        self
    }

    /// A bot of one robot that stays where it is, and runs `at_launch` first.
    #[cfg(unix)]
    pub fn write_shell_bot(&self, name: &str, at_launch: &str) -> &Self {
        self.write_shell_bot_with(name, at_launch, "", "")
    }

    #[cfg(unix)]
    pub fn write_shell_bot_with(&self, name: &str, at_launch: &str, each_round: &str, at_end: &str) -> &Self {
        let script = format!(
            r#"#!/bin/sh
{at_launch}
while read -r line; do
case $line in
*'"start"'*) echo '{{"place": [[1, 1]]}}' ;;
*'"round"'*) {each_round}
    echo '{{"moves": "."}}' ;;
*) {at_end} ;;
esac
done
"#
        );
        // A file that this process has open for writing cannot be run, and a test on another thread may be forking.
        self.write(".draft", script).make_executable(".draft");
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        let mut copy = Command::new("cp");
        assert!(copy.arg(self.path(".draft")).arg(self.path(name)).status().unwrap().success());
        self
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    /// `words` are split as a shell would split them.
    pub fn command(&self, words: &str) -> Command {
        let mut command = Command::new(PROGRAM);
        self.set_up(command.args(shlex::split(words).unwrap()));
        command
    }

    /// Makes a command run in this folder, with no display and none of the user's settings.
    pub fn set_up(&self, command: &mut Command) {
        command
            .current_dir(self.folder.path())
            .env("XDG_CONFIG_HOME", self.path("config"))
            .env("RECTANGLES_CACHE", self.path(".cache"));
        for name in ["DISPLAY", "WAYLAND_DISPLAY", "NO_COLOR", "CLICOLOR_FORCE", "VIRTUAL_ENV"] {
            command.env_remove(name);
        }
        command.envs(self.variables.iter().cloned());
    }

    pub fn spawn(&self, words: &str) -> Running {
        Running::start(self.command(words).stdout(Stdio::piped()).stderr(Stdio::piped()))
    }

    /// Its standard error goes to a file, which can be read while it runs.
    pub fn spawn_logged(&self, words: &str, log: &str) -> Running {
        let log = std::fs::File::create(self.path(log)).unwrap();
        Running::start(self.command(words).stdout(Stdio::piped()).stderr(log))
    }

    pub fn run(&self, words: &str) -> Ran {
        self.command(words).output().unwrap().into()
    }

    /// The standard output of a command that must succeed.
    #[track_caller]
    pub fn text(&self, words: &str) -> String {
        let ran = self.run(words);
        assert_eq!(ran.code, Some(0), "rectangles {words}\n{}", ran.errors);
        ran.output
    }

    #[track_caller]
    pub fn json(&self, words: &str) -> Value {
        serde_json::from_str(&self.text(&format!("{words} --json"))).unwrap()
    }

    #[track_caller]
    pub fn json_lines(&self, words: &str) -> Vec<Value> {
        self.text(&format!("{words} --json")).lines().map(|line| line.parse().unwrap()).collect()
    }

    /// Checks that a command exits with 2, prints no result, and says this.
    #[track_caller]
    pub fn refuses(&self, words: &str, reason: &str) {
        let ran = self.run(words);
        assert!(
            ran.code == Some(2) && ran.output.is_empty() && ran.errors.contains(reason),
            "rectangles {words}\n{ran:#?}"
        );
    }
}

/// A program in the background, which a failed test does not leave behind.
pub struct Running(Option<Child>);

impl Running {
    pub fn start(command: &mut Command) -> Self {
        // A shell's background jobs ignore Ctrl-C and hang-ups, and pass that on.
        // SAFETY: `signal` may be called between fork and exec.
        #[cfg(unix)]
        unsafe {
            std::os::unix::process::CommandExt::pre_exec(command, || {
                libc::signal(libc::SIGINT, libc::SIG_DFL);
                libc::signal(libc::SIGHUP, libc::SIG_DFL);
                Ok(())
            });
        }
        Self(Some(command.spawn().unwrap()))
    }

    pub fn id(&self) -> u32 {
        self.0.as_ref().unwrap().id()
    }

    #[cfg(unix)]
    pub fn signal(&self, signal: i32) {
        // SAFETY: the process is our own child, and has not been waited for.
        assert_eq!(unsafe { libc::kill(self.id() as i32, signal) }, 0);
    }

    pub fn wait(&mut self) -> Ran {
        self.0.take().unwrap().wait_with_output().unwrap().into()
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        if let Some(mut child) = self.0.take() {
            _ = child.kill();
            _ = child.wait();
        }
    }
}

#[derive(Debug)]
pub struct Ran {
    pub code: Option<i32>,
    pub output: String,
    pub errors: String,
}

impl From<Output> for Ran {
    fn from(output: Output) -> Self {
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        Self { code: output.status.code(), output: text(&output.stdout), errors: text(&output.stderr) }
    }
}

/// Whether a test that needs this program can run. In CI it must.
pub fn has(program: &str) -> bool {
    is_available(program, which::which(program).is_ok())
}

pub fn has_python() -> bool {
    has(if cfg!(windows) { "python" } else { "python3" })
}

/// Many desktops come with a bubblewrap that is too old, or that may not make namespaces.
pub fn has_sandbox() -> bool {
    // No other system has one, so CI does not lack it there.
    if !cfg!(target_os = "linux") {
        return false;
    }
    let probe = Command::new("bwrap").args("--unshare-user --disable-userns --ro-bind / / true".split(' ')).output();
    is_available("a working bubblewrap", probe.is_ok_and(|output| output.status.success()))
}

fn is_available(what: &str, found: bool) -> bool {
    assert!(found || std::env::var_os("CI").is_none(), "CI lacks {what}");
    if !found {
        // Straight to the stream, since the harness hides what a passing test prints.
        _ = std::io::Write::write_all(&mut std::io::stderr(), format!("skipped: it needs {what}\n").as_bytes());
    }
    found
}

#[track_caller]
pub fn wait_until(what: &str, mut holds: impl FnMut() -> bool) {
    let started = Instant::now();
    while !holds() {
        assert!(started.elapsed() < Duration::from_secs(120), "gave up waiting until {what}");
        std::thread::sleep(Duration::from_millis(20));
    }
}

/// 0 while the file cannot be read.
pub fn count_rows(dir: &TestDir, file: &str, rows: &str) -> u64 {
    let query = format!("SELECT count(*) FROM {rows}");
    let connection = rusqlite::Connection::open_with_flags(dir.path(file), rusqlite::OpenFlags::SQLITE_OPEN_READ_ONLY);
    connection.and_then(|connection| connection.query_row(&query, [], |row| row.get(0))).unwrap_or(0)
}

#[track_caller]
pub fn standing<'a>(report: &'a Value, name: &str) -> &'a Value {
    report["standings"].as_array().unwrap().iter().find(|bot| bot["name"] == name).expect(name)
}

/// The names in a report's standings, in alphabetical order.
pub fn names_in(report: &Value) -> Vec<String> {
    let standings = report["standings"].as_array().unwrap();
    let mut names: Vec<String> = standings.iter().map(|bot| bot["name"].as_str().unwrap().replace('\\', "/")).collect();
    names.sort();
    names
}

#[cfg(target_os = "linux")]
pub fn is_alive(pid: &str) -> bool {
    // A dead process that nobody has waited for yet is in state Z.
    std::fs::read_to_string(format!("/proc/{pid}/stat")).is_ok_and(|stat| !stat.contains(") Z"))
}

pub fn zip_of(files: &[(&str, &str)]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    for (name, text) in files {
        let options = zip::write::SimpleFileOptions::default();
        if let Some(target) = text.strip_prefix("link to ") {
            zip.add_symlink(name, target, options).unwrap();
        } else {
            zip.start_file(name, options).unwrap();
            std::io::Write::write_all(&mut zip, text.as_bytes()).unwrap();
        }
    }
    zip.finish().unwrap().into_inner()
}
