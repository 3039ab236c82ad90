//! `--clock cpu`, and trials that the machine's load does not sway.

use serde_json::Value;

use crate::support::{PROGRAM, TestDir, has_python, has_sandbox, names_in, project_file, standing};

const MATCH: &str = "--size 6 --robots 2 --stall-rounds 999 --seed 1";

fn dir_with_thinker() -> Option<TestDir> {
    let dir = has_python().then(TestDir::new)?;
    dir.write("thinker.py", std::fs::read(project_file("tests/fixtures/thinker.py")).unwrap());
    Some(dir)
}

#[test]
fn a_bot_within_its_time_never_forfeits_with_eight_jobs_to_a_core() {
    let Some(dir) = dir_with_thinker() else { return };
    let jobs = 8 * std::thread::available_parallelism().unwrap().get().min(4);
    let run = format!("tournament 'cmd:thinker.py 10' idle {MATCH} --max-rounds 15 --games {jobs} --jobs {jobs}");
    let ran = dir.run(&format!("{run} --move-ms 50 --clock cpu --json"));

    let report: Value = serde_json::from_str(&ran.output).expect(&ran.errors);
    assert!(
        standing(&report, "cmd:thinker.py 10")["faults"] == 0 && !ran.errors.contains("warning: a bot"),
        "{ran:#?}"
    );
    let thinking = report["thinking"].as_array().unwrap().iter().find(|bot| bot["name"] != "idle").unwrap();
    assert!(thinking["ms_per_match"].as_f64() > Some(150.0), "{thinking}");
}

#[test]
fn a_spinner_pays_for_its_own_time_and_its_opponent_for_none_of_it() {
    let Some(dir) = dir_with_thinker() else { return };
    let sandboxes = if has_sandbox() { vec!["", "--sandbox"] } else { vec![""] };
    for sandbox in sandboxes {
        for background in ["thread", "child", "orphan"] {
            let bots = format!("'cmd:thinker.py 0 {background}' 'cmd:thinker.py 10'");
            let limits = "--max-rounds 40 --move-ms 50 --clock cpu";
            let played = dir.json(&format!("play {bots} {MATCH} {limits} {sandbox}"));
            assert!(played["faults"][1].is_null(), "{background} {sandbox}: {played}");

            dir.write_shell_bot_with("sleeper.sh", "", "sleep 0.1", "");
            let bots = format!("'cmd:thinker.py 0 {background}' ./sleeper.sh --robots 1 --size 6 --stall-rounds 999");
            let played = dir.json(&format!("play {bots} --max-rounds 30 --total-ms 200 --clock cpu {sandbox}"));
            let message = played["faults"][0]["message"].as_str().unwrap_or_default();
            assert!(message.contains("200 ms of processor time (--total-ms)"), "{background} {sandbox}: {played}");
            assert!(played["faults"][1].is_null(), "{background} {sandbox}: {played}");
        }
    }
}

#[test]
fn a_bot_that_thinks_too_long_or_sleeps_for_ever_times_out() {
    let Some(dir) = dir_with_thinker() else { return };
    let fault = dir.json(&format!("play 'cmd:thinker.py 80' {MATCH} --move-ms 50 --clock cpu"))["faults"][0].take();
    assert!(fault["kind"] == "timeout" && fault["round"] == 1, "{fault}");

    dir.write_shell_bot_with("stuck.sh", "", "sleep 300", "");
    let fault = dir.json("play ./stuck.sh --robots 1 --move-ms 50 --clock cpu")["faults"][0].take();
    assert!(fault["kind"] == "timeout" && fault["message"].as_str().unwrap().contains("asleep"), "{fault}");
}

#[test]
fn admission_does_not_depend_on_the_load() {
    let Some(dir) = dir_with_thinker() else { return };
    let crowd = 6 * std::thread::available_parallelism().unwrap().get().min(4);
    let _load: Vec<_> = (0..crowd).map(|_| dir.spawn("tournament idle random --games 100000000 --jobs 1")).collect();

    let bots = "'cmd:thinker.py 20' 'cmd:thinker.py 200' idle";
    let report = dir.json(&format!("tournament {bots} {MATCH} --max-rounds 5 --games 1 --move-ms 60 --skip-broken"));
    assert_eq!(names_in(&report), ["cmd:thinker.py 20", "idle"]);
}

#[test]
fn on_the_wall_clock_a_wait_for_a_core_is_free_and_sleep_is_not() {
    let Some(dir) = dir_with_thinker() else { return };
    let status = std::fs::read_to_string("/proc/self/status").unwrap();
    let cores = status.lines().find_map(|line| line.strip_prefix("Cpus_allowed_list:")).unwrap().trim();
    let core = cores.split([',', '-']).next().unwrap();
    let words =
        format!("play {} {MATCH} --max-rounds 6 --move-ms 150 --total-ms 900 --json", "'cmd:thinker.py 60' ".repeat(5));
    let mut on_one_core = std::process::Command::new("taskset");
    on_one_core.args(["-c", core, PROGRAM]).args(shlex::split(&words).unwrap()).current_dir(dir.path(""));
    let played: Value = serde_json::from_slice(&on_one_core.output().unwrap().stdout).unwrap();
    assert!(played["faults"].as_array().unwrap().iter().all(Value::is_null), "{played}");

    for seconds in ["0.003", "0.03"] {
        dir.write_shell_bot_with("sleeper.sh", "", &format!("sleep {seconds}"), "");
        let played =
            dir.json("play ./sleeper.sh --robots 1 --size 6 --stall-rounds 999 --max-rounds 999 --total-ms 100");
        assert!(played["faults"][0]["message"].as_str().unwrap().contains("--total-ms"), "{played}");
    }
}
