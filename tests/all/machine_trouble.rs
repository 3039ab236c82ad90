//! The machine's trouble is never a bot's fault, and is never stored as a result.

use std::path::PathBuf;
use std::process::Command;

use crate::support::{PATIENT, Ran, TestDir, count_rows, has, has_python, has_sandbox, python_bot, wait_until};

const SMALL: &str = "--size 5 --robots 1 --max-rounds 2 --seed 1";

/// Two students whose bots import a package of the virtual environment `venv`.
fn class() -> Option<(TestDir, PathBuf)> {
    let dir = (has_python() && has_sandbox()).then(TestDir::new)?;
    let venv = dir.path("venv");
    assert!(Command::new("python3").args(["-m", "venv", "--without-pip"]).arg(&venv).status().unwrap().success());
    let package =
        venv.join("lib").read_dir().unwrap().next().unwrap().unwrap().path().join("site-packages/installed.py");
    std::fs::write(&package, "").unwrap();
    for name in ["ann", "bob"] {
        dir.write(&format!("class/{name}/bot.py"), python_bot(&format!("import installed  # {name}")));
    }
    Some((dir.with_variable("VIRTUAL_ENV", venv.to_str().unwrap()), package))
}

fn endless(flags: &str) -> String {
    format!("tournament class {SMALL} {PATIENT} --games 1000000 --jobs 1 --out t.db {flags}")
}

/// Breaks something during a run, which must stop with this reason and with no forfeit.
#[track_caller]
fn assert_stops(dir: &TestDir, flags: &str, reason: &str, damage: impl FnOnce() -> std::io::Result<()>) {
    let before = count_rows(dir, "t.db", "matches");
    let mut run = dir.spawn(&endless(flags));
    wait_until("matches are stored", || count_rows(dir, "t.db", "matches") > before);
    damage().unwrap();
    let ran = run.wait();
    let says_all =
        [reason, "counts against no bot", "Run the same command again"].iter().all(|part| ran.errors.contains(part));
    assert!(ran.code == Some(1) && says_all, "{ran:#?}");
    assert_eq!(count_rows(dir, "t.db", "seats WHERE fault_kind IS NOT NULL"), 0);
}

#[test]
fn a_run_stops_when_its_python_is_moved() {
    for flags in ["", "--no-sandbox"] {
        let Some((dir, _)) = class() else { return };
        assert_stops(&dir, flags, "venv/bin/python", || std::fs::rename(dir.path("venv"), dir.path("moved")));
    }
}

#[test]
fn a_run_stops_when_its_cache_is_cleaned_and_the_next_makes_the_copies_again() {
    let Some((dir, _)) = class() else { return };
    let find = |words: &str| Command::new("find").arg(dir.path(".cache")).args(words.split(' ')).status().map(drop);
    assert_stops(&dir, "", "deleted from the cache", || find("-type f -mtime +30 -delete"));
    assert_stops(&dir, "", "deleted from the cache", || find("-mindepth 1 -delete"));
}

#[test]
fn bots_that_worked_and_suddenly_fail_alike_are_not_blamed() {
    let Some((dir, package)) = class() else { return };
    assert_stops(&dir, "", "the package `installed` is missing", || std::fs::remove_file(&package));

    let ran = dir.run(&endless(""));
    assert!(ran.code == Some(1) && ran.errors.contains("both fail in the same way"), "{ran:#?}");
    assert_eq!(count_rows(&dir, "t.db", "seats WHERE fault_kind IS NOT NULL"), 0);
}

#[test]
fn one_bot_that_begins_to_fail_forfeits() {
    let Some((dir, package)) = class() else { return };
    dir.write("class/bob/bot.py", python_bot(""));
    let _run = dir.spawn(&endless(""));
    wait_until("matches are stored", || count_rows(&dir, "t.db", "matches") > 0);
    std::fs::remove_file(package).unwrap();
    wait_until("it forfeits", || count_rows(&dir, "t.db", "seats WHERE fault_kind IS NOT NULL") > 1);
}

#[test]
fn a_sandbox_that_fails_only_once_blames_nobody() {
    let Some((dir, _)) = class() else { return };
    let real = which::which("bwrap").unwrap();
    let fail = dir.path("fail").display().to_string();
    let script = format!(
        "rm '{fail}' 2>/dev/null && {{ echo 'no namespaces left' >&2; exit 1; }}\nexec {} \"$@\"",
        real.display()
    );
    dir.write_shell_bot("flaky/bwrap", &script);
    let path = format!("{}:{}", dir.path("flaky").display(), std::env::var("PATH").unwrap());
    let dir = dir.with_variable("PATH", &path);
    assert_stops(&dir, "", "no namespaces left", || std::fs::write(&fail, ""));
}

#[test]
fn a_python_that_needs_a_library_path_gets_it_or_is_named() {
    if !has_python() || !has_sandbox() {
        return;
    }
    let dir = TestDir::new();
    let real = Command::new("python3").args(["-c", "import sys; print(sys.executable, end='')"]).output().unwrap();
    let real = String::from_utf8(real.stdout).unwrap();
    let python = format!(
        "#include <unistd.h>\nint site(void);\nint main(int n, char **v) {{ v[0] = \"{real}\"; return site() + execv(v[0], v); }}"
    );
    dir.write("site.c", "int site(void) { return 0; }").write("python.c", python).write("module/bin/.keep", "");
    dir.write("ann/bot.py", python_bot(""));

    for (folder, works) in [("module/lib", true), ("elsewhere", false)] {
        let build = format!(
            "mkdir -p {folder} && cc -shared -fPIC -o {folder}/libsite.so site.c && cc -o module/bin/python3 python.c -L{folder} -lsite"
        );
        assert!(Command::new("sh").args(["-c", &build]).current_dir(dir.path("")).status().unwrap().success());
        let mut play = dir.command(&format!("play ann {SMALL} {PATIENT} --sandbox"));
        play.env("PATH", format!("{}:/usr/bin:/bin", dir.path("module/bin").display()));
        let ran = Ran::from(play.env("LD_LIBRARY_PATH", dir.path(folder)).output().unwrap());
        assert!(!ran.output.contains("crash") && (ran.code == Some(0)) == works, "{ran:#?}");
        assert!(works || ran.errors.contains("python3 does not start in the sandbox"), "{ran:#?}");
    }
}

#[test]
fn a_confined_bot_has_a_user_a_host_and_a_heap_that_fits() {
    if !has_sandbox() {
        return;
    }
    let dir = TestDir::new();
    let names = "import getpass, grp, os, pwd, socket, sys\n\
        print(getpass.getuser(), pwd.getpwuid(os.getuid())[0], grp.getgrgid(os.getgid())[0],\n\
        socket.gethostbyname(socket.gethostname()), file=sys.stderr)";
    let node = "console.error('fits:', require('v8').getHeapStatistics().heap_size_limit < 500 << 20)";
    let java = "class A { public static void main(String[] a) { System.err.println(\"fits: \" + (Runtime.getRuntime().maxMemory() < 400 << 20)); } }";
    for (tool, file, code, says) in [
        ("python3", "a.py", names, "bot bot bot 127.0.0.1"),
        ("node", "a.js", node, "fits: true"),
        ("javac", "A.java", java, "fits: true"),
    ] {
        if has(tool) {
            let log = dir
                .write(file, code)
                .run(&format!("play {file} {SMALL} {PATIENT} --sandbox --memory-mb 512 --logs"))
                .errors;
            assert!(log.contains(says), "{log}");
        }
    }
}

#[test]
fn another_compiler_builds_a_bot_again() {
    let dir = TestDir::new();
    dir.write("ann/a.c", "int main() {}");
    let real = which::which("cc").unwrap();
    let path = format!("{}:{}", dir.path("tools").display(), std::env::var("PATH").unwrap());
    let dir = dir.with_variable("PATH", &path);
    let is_built = || dir.run(&format!("play ann {SMALL}")).errors.contains("Building ann");
    assert!(is_built() && !is_built());
    dir.write_shell_bot("tools/cc", &format!("exec {} \"$@\"", real.display()));
    assert!(is_built() && !is_built());
}
