//! `--sandbox`. Each test runs as the present user and, if that is root, as an ordinary one too.

use std::net::TcpListener;
use std::os::unix::process::CommandExt;
use std::process::Command;

use serde_json::{Value, json};

use crate::support::{PROGRAM, Ran, TestDir, has, has_python, has_sandbox, project_file, standing, wait_until};

const MATCH: &str = "--size 6 --robots 2 --max-rounds 3 --start-ms 0 --move-ms 0";
const NOBODY: u32 = 65_534;

/// A folder with a secret, and a bot in the subfolder `bot`.
struct Host {
    dir: TestDir,
    is_nobody: bool,
}

fn hosts() -> Vec<Host> {
    if !has_sandbox() || !has_python() {
        return Vec::new();
    }
    // SAFETY: the call takes no arguments and cannot fail.
    let is_root = unsafe { libc::geteuid() } == 0;
    let users = if is_root { vec![false, true] } else { vec![false] };
    users.into_iter().map(Host::new).collect()
}

impl Host {
    fn new(is_nobody: bool) -> Self {
        let dir = TestDir::new();
        dir.write("secret.txt", "the answers");
        dir.write("bot/nosy.py", std::fs::read(project_file("tests/fixtures/nosy.py")).unwrap());
        if is_nobody {
            // The build folder may be closed to other users.
            assert!(Command::new("cp").arg(PROGRAM).arg(dir.path("rectangles")).status().unwrap().success());
        }
        Self { dir, is_nobody }
    }

    fn run(&self, words: &str) -> Ran {
        let mut command = self.dir.command(words);
        if self.is_nobody {
            assert!(
                Command::new("chown").args(["-R", "65534:65534"]).arg(self.dir.path("")).status().unwrap().success()
            );
            command = Command::new(self.dir.path("rectangles"));
            command.args(shlex::split(words).unwrap()).current_dir(self.dir.path("")).uid(NOBODY).gid(NOBODY);
            command.env_clear().env("PATH", "/usr/local/bin:/usr/bin:/bin").env("HOME", self.dir.path(""));
        }
        command.env("PASSWORD", "hunter2").output().unwrap().into()
    }

    fn as_bot(&self, arguments: &[&str]) -> &Self {
        let command = json!([&["nosy.py"], arguments].concat());
        self.dir.write("bot/bot.ron", format!("Manifest(command: {command}, keep_alive: true)"));
        self
    }

    fn as_build(&self, arguments: &[&str]) -> &Self {
        let build = json!([&["nosy.py", "build"], arguments].concat());
        self.dir.write("bot/bot.ron", format!(r#"Manifest(command: "nosy.py read taken", build: {build})"#));
        self
    }

    /// What the bot or its build printed.
    fn log(&self, flags: &str) -> String {
        self.run(&format!("play bot idle {MATCH} --seed 987654321 --logs {flags}")).errors
    }

    fn fault(&self, flags: &str) -> Value {
        let ran = self.run(&format!("play bot idle {MATCH} --sandbox {flags} --json"));
        let mut played: Value = serde_json::from_str(&ran.output).expect(&ran.errors);
        assert_eq!(played["round"], 3);
        played["faults"][0].take()
    }
}

#[test]
fn a_bot_and_its_build_cannot_reach_files_the_network_or_the_arena() {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = listener.local_addr().unwrap().port().to_string();
    for host in hosts() {
        let [secret, planted] = ["secret.txt", "planted"].map(|name| host.dir.path(name).display().to_string());
        for attempt in [
            ["read", "../secret.txt"],
            ["read", &secret],
            ["write", &planted],
            ["connect", &port],
            ["look", "123456789"],
            ["look", "2retnuh"],
            ["hide", ""],
        ] {
            let [succeeded, failed] = ["succeeded", "failed"].map(|outcome| format!("{} {outcome}", attempt[0]));
            for log in [host.as_bot(&attempt).log("--sandbox"), host.as_build(&attempt).log("--sandbox")] {
                assert!(log.contains(&failed), "{attempt:?}, as nobody: {}\n{log}", host.is_nobody);
            }
            assert!(!host.dir.path("planted").exists());

            let log = host.as_bot(&attempt).log("");
            assert!(log.contains(&succeeded), "unconfined, {attempt:?} must work, or this test shows nothing\n{log}");
            _ = std::fs::remove_file(host.dir.path("planted"));
        }
    }
}

#[test]
fn nothing_is_kept_between_matches_or_written_into_the_submission() {
    for host in hosts() {
        let ran =
            host.as_bot(&["remember"]).run(&format!("tournament bot idle {MATCH} --games 4 --jobs 1 --sandbox --json"));
        let report: Value = serde_json::from_str(&ran.output).expect(&ran.errors);
        assert_eq!((&report["matches"], &standing(&report, "bot")["faults"]), (&json!(4), &json!(0)));

        assert!(host.as_bot(&["write", "notes"]).log("--sandbox").contains("write succeeded"));
        assert!(host.as_build(&["write", "taken"]).log("--sandbox").contains("read succeeded: written"));
        assert_eq!(host.dir.path("bot").read_dir().unwrap().count(), 2);
    }
}

#[test]
fn a_link_brings_nothing_into_the_sandbox() {
    for host in hosts() {
        let secret = host.dir.path("secret.txt");
        assert!(host.as_build(&["link", secret.to_str().unwrap()]).log("--sandbox").contains("read failed"));

        std::os::unix::fs::symlink(&secret, host.dir.path("bot/taken")).unwrap();
        assert!(
            host.as_bot(&["read", "taken"]).log("--sandbox").contains("`taken` is a link to something that is not")
        );

        host.dir.write("bot/bot.ron", r#"Manifest(command: "cat secret.txt", folder: "..")"#);
        assert!(host.log("--sandbox").contains("is outside the one that its manifest is in"));
    }
}

#[test]
fn a_session_of_its_own_does_not_outlive_the_match_or_the_build() {
    let seconds = format!("299.{}", std::process::id());
    let is_sleeping = || {
        let processes = std::fs::read_dir("/proc").unwrap().flatten();
        let mut command_lines = processes.filter_map(|process| std::fs::read(process.path().join("cmdline")).ok());
        command_lines.any(|line| line == format!("sleep\0{seconds}\0").as_bytes())
    };
    for host in hosts() {
        assert!(host.as_bot(&["session", &seconds]).log("--sandbox").contains("session succeeded"));
        assert!(host.as_build(&["session", &seconds]).log("--sandbox").contains("read failed"));
        wait_until("the session is gone", || !is_sleeping());
    }
}

#[test]
fn passing_a_limit_is_that_bots_fault_with_a_message_to_act_on() {
    for host in hosts() {
        for (attempt, kind, says) in [
            (&["memory", "6", "30"][..], "memory", "more than its 100 MB of memory"),
            (&["fork"], "limit", "more than 64 processes and threads"),
            (&["scratch", "big"], "limit", "filled its scratch space"),
            (&["scratch", "/dev/shm/big"], "limit", "filled its scratch space"),
            (&["chatter"], "limit", "more than 16 MB to its log"),
        ] {
            let memory_mb = if kind == "memory" { 100 } else { 1_024 };
            let fault = host.as_bot(attempt).fault(&format!("--memory-mb {memory_mb}"));
            assert!(fault["kind"] == kind && fault["message"].as_str().unwrap().contains(says), "{attempt:?}: {fault}");
        }
        assert_eq!(host.as_bot(&["share", "50"]).fault("--memory-mb 100"), Value::Null, "shared memory counts once");
        assert!(host.as_bot(&["scratch", "/dev/big"]).log("--sandbox").contains("Read-only file system"));
    }
}

#[test]
fn a_build_that_passes_a_limit_is_left_out_and_the_tournament_goes_on() {
    for host in hosts() {
        for (attempt, says) in [
            (&["memory", "4", "300"][..], "more than its 1024 MB of memory"),
            (&["fork"], "more than 128 processes and threads"),
            (&["scratch", "big"], "filled its scratch space"),
        ] {
            let ran = host
                .as_build(attempt)
                .run(&format!("tournament bot idle random {MATCH} --games 1 --sandbox --skip-broken --json"));
            let report: Value = serde_json::from_str(&ran.output).expect(&ran.errors);
            assert!(report["matches"] == 1 && ran.errors.contains(says), "{attempt:?}: {ran:#?}");
        }
    }
}

#[test]
fn a_script_in_a_class_folder_gets_its_modules_and_not_its_neighbours() {
    for host in hosts() {
        let dir = &host.dir;
        dir.text("new-bot class/bob");
        dir.write("class/grid.py", "").write("class/notes.txt", "");
        let look = "import grid, os, sys\nprint(sorted(os.listdir()), file=sys.stderr)\ntry: import bob\nexcept ImportError: pass\n";
        dir.write("class/ann.py", format!("{look}{}", dir.read("class/bob.py").replace("\"\"\"", "#")));

        let log = host.run(&format!("play class/ann.py {MATCH} --sandbox --logs")).errors;
        assert!(log.contains("'ann.py', 'grid.py', 'rectangles_kit.py']") && !log.contains("bob"), "{log}");
    }
}

#[test]
fn the_kits_play_inside_as_they_do_outside() {
    if !has_sandbox() {
        return;
    }
    for (example, tool) in [
        ("python/example.py", "python3"),
        ("javascript/example.js", "node"),
        ("cpp/example.cpp", "c++"),
        ("java/Example.java", "javac"),
    ] {
        if has(tool) {
            let dir = TestDir::new();
            dir.write(example, std::fs::read(project_file("bots").join(example)).unwrap());
            let play = format!("play {example} diamond --size 20 --max-rounds 60 --seed 1 --start-ms 0 --move-ms 0");
            let confined = dir.json(&format!("{play} --sandbox --memory-mb 256"));
            assert!(confined["faults"][0].is_null() && confined["scores"][0].as_u64() > Some(0), "{confined}");
            assert_eq!(confined, dir.json(&play));
        }
    }
}

#[test]
fn a_virtual_environment_works_and_shows_nothing_beside_it() {
    if !has_sandbox() || !has_python() {
        return;
    }
    let host = Host::new(false);
    let environment = host.dir.path("");
    assert!(
        Command::new("python3").args(["-m", "venv", "--without-pip"]).arg(&environment).status().unwrap().success()
    );
    let packages = host.dir.path("lib").read_dir().unwrap().next().unwrap().unwrap().path().join("site-packages");
    std::fs::write(packages.join("installed.py"), "").unwrap();
    host.dir.write("bot/nosy.py", format!("import installed\n{}", host.dir.read("bot/nosy.py")));
    host.as_bot(&["read", host.dir.path("secret.txt").to_str().unwrap()]);

    let mut command = host.dir.command(&format!("play bot {MATCH} --sandbox --logs"));
    let ran = Ran::from(command.env("VIRTUAL_ENV", environment).output().unwrap());
    assert!(ran.errors.contains("read failed") && !ran.output.contains("crash"), "{ran:#?}");
}

#[test]
fn without_a_working_sandbox_nothing_runs() {
    let dir = TestDir::new();
    dir.write_shell_bot("mine.sh", &format!("touch '{}'", dir.path("ran").display()));
    dir.write_shell_bot("broken/bwrap", "echo 'bwrap: no permission to create a namespace' >&2; exit 1");
    for (path, cause) in [("absent", "`bwrap` was not found"), ("broken", "no permission to create a namespace")] {
        for command in ["play", "check", "tournament idle random --skip-broken", "duel idle", "measure idle"] {
            let mut command = dir.command(&format!("{command} ./mine.sh --sandbox"));
            let ran = Ran::from(command.env("PATH", dir.path(path)).output().unwrap());
            assert!(
                ran.code == Some(1) && ran.errors.contains(cause) && ran.errors.contains("apt install bubblewrap"),
                "{ran:#?}"
            );
        }
    }
    assert!(!dir.path("ran").exists());
    assert!(dir.run("play ./mine.sh --robots 1 --memory-mb 100").errors.contains("only if you add --sandbox"));
}

#[test]
fn resuming_without_the_sandbox_starts_no_bot() {
    for host in hosts() {
        let planted = host.dir.path("planted");
        let run = format!("tournament bot idle {MATCH} --games 2 --out t.db");
        host.as_bot(&["write", planted.to_str().unwrap()]);
        assert_eq!(host.run(&format!("{run} --sandbox")).code, Some(0));

        let ran = host.run(&run);

        assert!(ran.code == Some(2) && ran.errors.contains("it has --sandbox"), "{ran:#?}");
        assert!(!planted.exists());
    }
}

#[test]
fn a_results_file_keeps_to_its_sandbox_and_its_clock() {
    let dir = TestDir::new();
    let run = "tournament idle random --games 1 --size 5 --out t.db";
    dir.text(&format!("{run} --sandbox --clock cpu"));
    dir.refuses(&format!("{run} --clock cpu"), "it has --sandbox --memory-mb 1024, not unconfined bots");
    dir.refuses(&format!("{run} --sandbox --clock wall"), "it has --clock cpu, not --clock wall");
    dir.text(&format!("{run} --sandbox"));
    assert!(dir.json("matches t.db")["command"].as_str().unwrap().ends_with("--sandbox --clock cpu"));
}
