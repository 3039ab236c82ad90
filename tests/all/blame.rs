//! A bot is charged only for its own faults, and nothing waits in silence or without bound.

use std::process::Command;
use std::time::Duration;

use serde_json::{Value, json};

use crate::outside_bots::dir_with_rogue;
use crate::support::{PROGRAM, Ran, TestDir, count_rows, standing, wait_until};

const SMALL: &str = "--robots 1 --size 5 --max-rounds 4 --seed 1";
const NO_HURRY: &str = "--start-ms 0 --move-ms 0";

fn in_shell(dir: &TestDir, before: &str, words: &str) -> Ran {
    let script = format!("{before}; exec '{PROGRAM}' {words}");
    Command::new("sh").args(["-c", &script]).current_dir(dir.path("")).output().unwrap().into()
}

fn total_faults(report: &Value) -> u64 {
    report["standings"].as_array().unwrap().iter().map(|bot| bot["faults"].as_u64().unwrap()).sum()
}

#[test]
fn time_for_which_the_arena_was_suspended_is_not_charged() {
    let dir = TestDir::new();
    dir.write_shell_bot_with("mine.sh", "", "touch asked; until [ -e go ]; do sleep 0.01; done", "");
    let mut run = dir.spawn(&format!("play ./mine.sh {SMALL} --start-ms 0 --move-ms 3000 --total-ms 3000 --json"));
    wait_until("the bot is thinking", || dir.path("asked").exists());

    run.signal(libc::SIGSTOP);
    std::thread::sleep(Duration::from_millis(3_200));
    run.signal(libc::SIGCONT);
    dir.write("go", "");

    assert_eq!(serde_json::from_str::<Value>(&run.wait().output).unwrap()["faults"], json!([null]));
}

#[test]
fn a_bot_that_is_stopped_just_before_the_arena_forfeits_nothing() {
    let dir = TestDir::new();
    dir.write_shell_bot_with("jvm.sh", "", "[ -e stopping ] && { touch stopped; exit 143; }", "");
    let mut run = dir.spawn(&format!("tournament ./jvm.sh idle {SMALL} {NO_HURRY} --games 1000000 --out t.db"));
    wait_until("matches are stored", || count_rows(&dir, "t.db", "matches") > 0);
    dir.write("stopping", "");
    wait_until("the bot has exited", || dir.path("stopped").exists());

    run.signal(libc::SIGTERM);
    run.wait();
    assert_eq!(count_rows(&dir, "t.db", "seats WHERE fault_kind IS NOT NULL"), 0);
}

#[test]
fn a_timeout_among_too_many_jobs_is_played_again_with_fewer() {
    let dir = TestDir::new();
    // The second start, which is the first after the trial, stands for a bot that got no core.
    dir.write_shell_bot("mine.sh", "mkdir first 2>/dev/null || { mkdir second 2>/dev/null && sleep 300; }");
    let ran =
        dir.run(&format!("tournament ./mine.sh idle {SMALL} --start-ms 3000 --move-ms 0 --games 3 --jobs 1024 --json"));
    assert!(ran.errors.contains("--jobs 1024, which is more than there are cores for"), "{ran:#?}");
    let report: Value = serde_json::from_str(&ran.output).unwrap();
    assert_eq!((&report["matches"], total_faults(&report)), (&json!(3), 0));
}

#[test]
fn kept_processes_fit_the_descriptors_and_running_out_blames_no_bot() {
    let dir = TestDir::new();
    dir.write_shell_bot("mine.sh", "");
    for student in 0..12 {
        dir.write(&format!("class/{student}.ron"), r#"Manifest(command: "../mine.sh", keep_alive: true)"#);
    }
    let run = format!("tournament class --no-sandbox {SMALL} {NO_HURRY} --games 2 --jobs 4 --skip-broken --json");
    let ran = in_shell(&dir, "ulimit -n 128", &run);
    assert_eq!(total_faults(&serde_json::from_str(&ran.output).expect(&ran.errors)), 0);

    let ran = in_shell(&dir, "ulimit -n 8", &run);
    assert!(ran.code == Some(1) && ran.errors.contains("this machine cannot start another bot"), "{ran:#?}");
}

#[test]
fn a_kept_process_may_print_after_end_and_gets_time_after_its_last() {
    let dir = TestDir::new();
    dir.write_shell_bot_with("mine.sh", "echo >> starts", "", "sleep 0.02; echo '{}'; echo bye; echo >> ends");
    dir.write("kept.ron", r#"Manifest(command: "./mine.sh", keep_alive: true)"#);
    let report = dir.json(&format!("tournament kept.ron idle {SMALL} {NO_HURRY} --games 6 --jobs 1"));

    assert_eq!(standing(&report, "kept.ron")["faults"], 0);
    assert_eq!(dir.read("starts").lines().count(), 2, "one start is the trial's");
    assert_eq!(dir.read("ends").lines().count(), 7, "one end is the trial's");
}

#[test]
fn hints_fit_the_facts() {
    let dir = TestDir::new();
    dir.write_shell_bot_with("stuck.sh", "", "sleep 300", "");
    let fault = dir.json(&format!("play ./stuck.sh {SMALL} --start-ms 0 --move-ms 100"))["faults"][0].take();
    let message = fault["message"].as_str().unwrap();
    assert!(message.contains("it is stuck, or thinks too long") && !message.contains("flush"), "{message}");

    let run = format!("tournament ./stuck.sh idle {SMALL} --start-ms 0 --move-ms 100 --games 1 --out t.db");
    dir.text(&run);
    let errors = dir.run(&format!("{run} --skip-broken")).errors;
    assert!(errors.contains("in its trial") && !errors.contains("--skip-broken"), "{errors}");
}

#[test]
fn check_fails_a_bot_that_replies_twice() {
    let Some(dir) = dir_with_rogue() else { return };
    let report = dir.json(&format!("check 'cmd:rogue.py twice' {NO_HURRY}"));
    assert_eq!(report["ok"], false);
    assert!(report["trials"][0]["fault"]["message"].as_str().unwrap().contains("more replies than it was asked for"));
}

#[test]
fn a_bot_in_several_seats_is_built_once() {
    let Some(dir) = dir_with_rogue() else { return };
    dir.write("one.ron", r#"Manifest(command: "rogue.py fine", build: "true", params: {"depth": 1})"#);
    dir.write("other.ron", r#"Manifest(command: "rogue.py fine", build: "true too")"#);
    for command in ["play", "tournament --games 1"] {
        let run = dir.run(&format!("{command} one.ron other.ron one.ron one.ron:depth=2 --max-rounds 2 {NO_HURRY}"));
        let builds = run.errors.lines().filter(|line| line.starts_with("Building") && line.ends_with('.'));
        assert_eq!(builds.count(), 2, "{}", run.errors);
    }
}

#[test]
fn a_build_is_named_has_a_limit_and_its_errors_stay_text() {
    let dir = TestDir::new();
    dir.write("slow.ron", r#"Manifest(command: "true", build: "sleep 300")"#);
    dir.refuses("play slow.ron --build-seconds 1", "Building slow.ron");
    dir.refuses("play slow.ron --build-seconds 1", "took over 1 s; --build-seconds allows more");

    dir.write("bad.ron", r#"Manifest(command: "true", build: ["sh", "-c", "printf 'no \\033[2J such type'; exit 4"])"#);
    dir.refuses("play bad.ron", r"no \u{1b}[2J such type");
}

#[test]
#[cfg(target_os = "linux")]
fn a_build_ends_with_the_arena_and_with_its_hours() {
    let dir = TestDir::new();
    dir.write(
        "slow.ron",
        r#"Manifest(command: "true", build: ["sh", "-c", "echo $$ > draft; mv draft pid; sleep 300"])"#,
    );
    for hours in ["100", "0.001"] {
        let mut run = dir.spawn(&format!("tournament slow.ron idle --hours {hours}"));
        wait_until("the build runs", || dir.path("pid").exists());
        if hours == "100" {
            run.signal(libc::SIGKILL);
        }
        let ran = run.wait();
        assert!(hours == "100" || ran.errors.contains("The time is up"), "{ran:#?}");

        wait_until("the build is gone", || !crate::support::is_alive(dir.read("pid").trim()));
        std::fs::remove_file(dir.path("pid")).unwrap();
    }
}

#[test]
fn a_paused_reader_is_announced_and_loses_no_match() {
    let dir = TestDir::new();
    let mut run =
        dir.spawn_logged("tournament idle random --size 6 --games 100000000 --jobs 1 --out t.db --json", "log");
    wait_until("matches are stored", || count_rows(&dir, "t.db", "matches") > 0);
    let reader = rusqlite::Connection::open(dir.path("t.db")).unwrap();
    reader.execute_batch("BEGIN").unwrap();
    reader.query_row("SELECT count(*) FROM matches", [], |_| Ok(())).unwrap();

    wait_until("the wait is announced", || dir.read("log").contains("another program is reading t.db"));
    run.signal(libc::SIGINT);
    wait_until("the last write waits", || dir.read("log").contains("Waiting for another program to unlock t.db"));
    drop(reader);

    let report: Value = serde_json::from_str(&run.wait().output).unwrap();
    assert_eq!(report["matches"], count_rows(&dir, "t.db", "matches"));
}

#[test]
fn a_long_run_writes_a_line_now_and_then_and_ignores_a_hang_up_under_nohup() {
    let dir = TestDir::new();
    let log = std::fs::File::create(dir.path("log")).unwrap();
    let mut nohup = Command::new("nohup");
    nohup
        .args([PROGRAM, "tournament", "idle", "random", "--games", "100000000", "--jobs", "1"])
        .current_dir(dir.path(""));
    let mut run = crate::support::Running::start(nohup.stdout(std::process::Stdio::piped()).stderr(log));
    wait_until("it has started", || dir.read("log").contains("matches to play"));

    run.signal(libc::SIGHUP);
    wait_until("a line of progress follows", || dir.read("log").contains("of 100,000,000 matches"));
    assert!(!dir.read("log").contains("interrupted"));
    run.signal(libc::SIGINT);
    assert_eq!(run.wait().code, Some(1));
}
