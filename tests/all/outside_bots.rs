//! Bots that are other programs, good and bad. Each test runs a real process.

use serde_json::{Value, json};

use crate::support::{Ran, TestDir, has_python, project_file, wait_until};

/// A folder with the misbehaving bot in it, if there is a Python to run it.
pub fn dir_with_rogue() -> Option<TestDir> {
    let dir = has_python().then(TestDir::new)?;
    dir.write("rogue.py", std::fs::read(project_file("tests/fixtures/rogue.py")).unwrap());
    Some(dir)
}

/// A short match with no hurry. Other tests share the machine, so only tests of time limits have tight ones.
const SHORT: &str = "--size 9 --robots 2 --max-rounds 5 --seed 1";
const PATIENT: &str = "--start-ms 60000 --move-ms 60000";

fn lines(text: &str) -> Vec<Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[track_caller]
fn assert_fault(fault: &Value, kind: &str, round: u32, says: &str) {
    assert!(
        fault["kind"] == kind && fault["round"] == round && fault["message"].as_str().unwrap().contains(says),
        "{fault}"
    );
}

#[test]
fn the_messages_are_those_of_the_protocol_and_a_replay_gives_them_back() {
    let Some(dir) = dir_with_rogue() else { return };
    let played = dir.json(&format!("play idle 'cmd:rogue.py spy seen' {SHORT} {PATIENT} --vision 0 --replay m.json"));
    let seen = lines(&dir.read("seen"));
    let rules = json!({"width": 9, "height": 9, "robots": 2, "collisions": "rivals", "vision": 0, "stall_rounds": 36, "max_rounds": 5});
    let start = json!({"type": "start", "protocol": 1, "you": 1, "players": 2, "seed": seen[0]["seed"], "move_ms": 60000, "rules": rules, "marks": true});
    assert_eq!(seen[0], start);
    assert_ne!(seen[0]["seed"], played["seed"]);
    assert_eq!((&seen[1]["round"], &seen[1]["robots"]), (&json!(1), &json!([[null, null], [[1, 1], [1, 1]]])));
    assert!(seen[1]["changes"].as_array().unwrap().contains(&json!([1, 1, "b"])));
    assert_eq!(seen[6..], [json!({"type": "end", "scores": played["scores"], "ranks": played["ranks"]})]);
    assert_eq!(lines(&dir.text("replay m.json --messages B")), seen);
}

#[test]
fn a_replay_gives_back_the_total_time_and_what_was_left() {
    let Some(dir) = dir_with_rogue() else { return };
    dir.json(&format!("play 'cmd:rogue.py spy seen' {SHORT} {PATIENT} --total-ms 600000 --replay m.json"));
    for messages in [lines(&dir.read("seen")), lines(&dir.text("replay m.json --messages A"))] {
        assert_eq!([&messages[0]["total_ms"], &messages[1]["left_ms"]], [600_000; 2]);
        assert!(messages[5]["left_ms"].as_u64().unwrap() < 600_000);
    }
}

#[test]
fn untidy_replies_are_accepted_and_their_marks_kept() {
    let Some(dir) = dir_with_rogue() else { return };
    let played = dir.json(&format!("play 'cmd:rogue.py untidy' {SHORT} {PATIENT} --replay m.json"));
    assert_eq!((&played["faults"], &played["robots"]), (&json!([null]), &json!([[[6, 1], [6, 1]]])));
    let replay: Value = serde_json::from_str(&dir.read("m.json")).unwrap();
    assert_eq!(replay["seats"][0]["diary"]["marks"], json!([[0, [{"cell": [2, 2], "label": "\\u{1b}[1mhi"}]]]));
}

#[test]
fn every_kind_of_bad_reply_is_quoted() {
    let Some(dir) = dir_with_rogue() else { return };
    for (round, reply, says) in [
        (0, "hello", "print anything else to standard error. It was: hello"),
        (0, "[1]", "not a JSON object"),
        (0, r#"{"place":[[1,1]]}"#, "1 place for 2 robots"),
        (0, r#"{"place":[[1,1],[9,0]]}"#, "[9, 0] is off the board"),
        (0, r#"{"moves":".."}"#, "the first reply needs \"place\""),
        (2, r#"{"moves":"NNN"}"#, "3 moves for 2 robots"),
        (2, r#"{"moves":"NX"}"#, "'X' is not a move"),
    ] {
        dir.write(
            "bot.ron",
            format!("Manifest(command: [\"rogue.py\", \"say\", \"{round}\", {:?}])", format!("{reply}|")),
        );
        let played = dir.json(&format!("play bot.ron idle {SHORT} {PATIENT}"));
        assert_fault(&played["faults"][0], "bad_reply", round, says);
        assert_eq!(played["ranks"], json!([2, 1]));
        assert_eq!(played["robots"][0][0], if round == 0 { json!([0, 0]) } else { json!([1, 1]) });
    }
}

#[test]
fn an_endless_line_is_cut_off() {
    let Some(dir) = dir_with_rogue() else { return };
    assert_fault(
        &dir.json(&format!("play 'cmd:rogue.py endless' {SHORT} {PATIENT}"))["faults"][0],
        "bad_reply",
        0,
        "over 1 MiB",
    );
}

#[test]
fn a_flooded_log_neither_blocks_nor_grows_without_bound() {
    let Some(dir) = dir_with_rogue() else { return };
    let played = dir.json(&format!("play 'cmd:rogue.py flood' --size 9 --max-rounds 12 {PATIENT} --replay m.json"));
    assert_eq!(played["faults"], json!([null]));
    let replay = dir.read("m.json");
    assert!(replay.len() < 1_500_000 && replay.contains("log_cut") && replay.contains("goodbye"));
}

#[test]
fn a_bot_that_never_reads_cannot_block_the_arena() {
    let Some(dir) = dir_with_rogue() else { return };
    let played = dir
        .json("play 'cmd:rogue.py deaf' random --robots 256 --size 200 --stall-rounds 9999 --move-ms 0 --start-ms 0");
    assert!(played["faults"][0]["message"].as_str().unwrap().contains("does not read its input"));
}

#[test]
fn a_crash_is_noticed_with_no_time_limit_and_leaves_a_safe_trace() {
    let Some(dir) = dir_with_rogue() else { return };
    dir.write("bot.ron", r#"Manifest(name: "evil\u{1b}[31m", command: "rogue.py crash")"#);
    let ran = dir.run(&format!("play bot.ron {SHORT} --move-ms 0 --start-ms 0 --logs"));
    let status = if cfg!(windows) { "exit code" } else { "exit status" };
    assert!(
        ran.code == Some(0)
            && ran.output.contains(&format!("crash in round 3: it exited ({status}: 7)"))
            && ran.output.contains("last words"),
        "{ran:#?}"
    );
    assert!(ran.errors.contains("[A 3] \\u{1b}[2Jlast words") && !(ran.output + &ran.errors).contains('\u{1b}'));
    let again = ran.errors.split("rectangles ").last().unwrap();
    assert_fault(&dir.json(again.trim())["faults"][0], "crash", 3, "last words");
}

#[test]
fn silence_and_a_missing_newline_are_told_apart() {
    let Some(dir) = dir_with_rogue() else { return };
    assert_fault(
        &dir.json(&format!("play 'cmd:rogue.py silent' {SHORT} --start-ms 200"))["faults"][0],
        "timeout",
        0,
        "no reply in 200 ms: did you flush?",
    );
    let played = dir.json(&format!("play 'cmd:rogue.py say 1 half' {SHORT} --start-ms 0 --move-ms 2000"));
    assert_fault(&played["faults"][0], "timeout", 1, "end each reply with a newline");
}

#[test]
fn the_first_reply_has_a_limit_of_its_own() {
    let Some(dir) = dir_with_rogue() else { return };
    assert_eq!(
        dir.json(&format!("play 'cmd:rogue.py slow-start' {SHORT} --start-ms 60000 --move-ms 1400"))["faults"],
        json!([null])
    );
}

#[test]
fn bots_think_at_the_same_time() {
    let Some(dir) = dir_with_rogue() else { return };
    assert_eq!(
        dir.json(&format!("play 'cmd:rogue.py meet' 'cmd:rogue.py meet' {SHORT} {PATIENT}"))["faults"],
        json!([null, null])
    );
}

#[test]
fn one_bot_is_not_charged_for_the_slowness_of_another() {
    let Some(dir) = dir_with_rogue() else { return };
    let played =
        dir.json(&format!("play 'cmd:rogue.py slow 0.9' 'cmd:rogue.py plain' {SHORT} {PATIENT} --total-ms 2500"));
    assert_fault(&played["faults"][0], "timeout", 3, "2500 ms for the whole match");
    assert_eq!(played["faults"][1], Value::Null);
}

#[cfg(target_os = "linux")]
fn wait_for_the_family_to_end(dir: &TestDir) {
    assert_eq!(dir.read("pids").lines().count(), 2);
    wait_until("the bot and its child are gone", || !dir.read("pids").lines().any(crate::support::is_alive));
    std::fs::remove_file(dir.path("pids")).unwrap();
}

#[test]
#[cfg(target_os = "linux")]
fn no_bot_or_child_outlives_its_match() {
    let Some(dir) = dir_with_rogue() else { return };
    for (mode, kind) in [("family", Value::Null), ("family-stubborn", Value::Null), ("family-crash", json!("crash"))] {
        assert_eq!(
            dir.json(&format!("play 'cmd:rogue.py {mode}' {SHORT} --start-ms 0 --move-ms 0"))["faults"][0]["kind"],
            kind
        );
        wait_for_the_family_to_end(&dir);
    }
}

#[test]
#[cfg(target_os = "linux")]
fn no_bot_or_child_outlives_an_interrupted_or_killed_arena() {
    let Some(dir) = dir_with_rogue() else { return };
    for (command, signal) in
        [("play", libc::SIGINT), ("play", libc::SIGKILL), ("tournament", libc::SIGINT), ("tournament", libc::SIGKILL)]
    {
        let mut arena =
            dir.spawn(&format!("{command} 'cmd:rogue.py family-hang' idle {SHORT} --move-ms 0 --start-ms 0"));
        wait_until("the bot has a child", || dir.path("pids").exists() && dir.read("pids").lines().count() == 2);
        arena.signal(signal);
        arena.wait();
        wait_for_the_family_to_end(&dir);
    }
}

#[test]
#[cfg(windows)]
fn on_windows_a_path_has_backslashes_and_no_child_outlives_its_match() {
    let Some(dir) = dir_with_rogue() else { return };
    let parent = r#"
import os, subprocess, sys, time
subprocess.Popen([sys.executable, "-c", "import time; held = open('held', 'w'); time.sleep(600)"])
while not os.path.exists("held"):
    time.sleep(0.05)
exec(open("rogue.py").read())
"#;
    dir.write("bots/parent.py", parent);

    let played = dir.json(&format!(r"play 'cmd:bots\parent.py plain' {SHORT} {PATIENT}"));

    assert_eq!(played["faults"], json!([null]));
    // Windows removes no file that Python has open.
    wait_until("the child is gone", || std::fs::remove_file(dir.path("held")).is_ok());
}

#[test]
fn a_bot_that_cannot_start_plays_no_match() {
    let dir = TestDir::new();
    dir.write("notes.txt", "").write("lost.ron", "Manifest(command: \"x\", folder: \"absent\")");
    dir.refuses("play cmd:no-such-program idle", "cannot be started: `no-such-program` was not found");
    dir.refuses("tournament idle cmd:no-such-program", "cannot be started");
    dir.refuses("play absent.py", "absent.py: there is no such file");
    dir.refuses("play notes.txt", "is not executable");
    dir.refuses("play lost.ron", "its folder absent does not exist");
    dir.refuses("play cmd:", "the command is empty");
}

#[test]
fn a_manifest_runs_in_its_own_folder_with_its_parameters() {
    let Some(dir) = dir_with_rogue() else { return };
    dir.write("mes bôts/un bot/le bot.py", dir.read("rogue.py"));
    let manifest = r#"Manifest(name: "Zoé", command: "'le bot.py' spy seen", params: {"depth": (value: 2, min: 1, max: 5), "greed": 0.5, "shy": false})"#;
    dir.write("mes bôts/un bot/bot.ron", manifest);
    assert_eq!(dir.json(&format!("play 'mes bôts/un bot:depth=4' {SHORT} {PATIENT}"))["names"], json!(["Zoé:depth=4"]));
    assert_eq!(lines(&dir.read("mes bôts/un bot/seen"))[0]["params"], json!({"depth": 4, "greed": 0.5, "shy": false}));
    dir.refuses("play 'mes bôts/un bot/bot.ron:depth=6'", "from 1 to 5, not 6");
}

#[test]
#[cfg(unix)]
fn a_script_gets_the_python_of_the_active_environment() {
    use std::os::unix::fs::PermissionsExt;

    let dir = TestDir::new();
    dir.write("bot.py", "").write("env/bin/python", "#!/bin/sh\necho from the environment >&2\n");
    std::fs::set_permissions(dir.path("env/bin/python"), PermissionsExt::from_mode(0o755)).unwrap();
    let ran = Ran::from(dir.command("play bot.py --size 3").env("VIRTUAL_ENV", dir.path("env")).output().unwrap());
    assert!(ran.output.contains("from the environment"), "{ran:#?}");
}

#[test]
fn a_kept_process_plays_every_match_and_is_replaced_if_it_exits() {
    let Some(dir) = dir_with_rogue() else { return };
    for (mode, processes) in [("count", 1), ("once", 4)] {
        dir.write("bot.ron", format!("Manifest(command: \"rogue.py {mode}\", keep_alive: true)")).write("starts", "");
        let result = dir.json(&format!("tournament bot.ron idle --games 4 --jobs 1 {SHORT} {PATIENT}"));
        assert!(result["standings"].as_array().unwrap().iter().all(|bot| bot["faults"] == 0), "{result}");
        // The first start is the check of the entrants.
        let mut starts: Vec<String> = dir.read("starts").lines().skip(1).map(str::to_owned).collect();
        assert_eq!(starts.len(), 4);
        starts.dedup();
        assert_eq!(starts.len(), processes);
    }
}

#[test]
fn a_served_bot_plays_exactly_as_it_does_inside() {
    let dir = TestDir::new();
    for (bot, rival) in
        [("champion", "diamond"), ("wary-mondrian", "chaser"), ("traceback", "army"), ("spiral-mondrian", "random")]
    {
        let program = std::path::absolute(crate::support::PROGRAM).unwrap();
        dir.write("served.ron", format!("Manifest(name: {bot:?}, command: [{program:?}, \"serve\", {bot:?}])"));
        let play = |bot: &str| {
            dir.json(&format!("play {rival} {bot} --size 24 --robots 3 --vision 6 --seed 2 {PATIENT} --replay m.json"))
        };
        assert_eq!(play("served.ron"), play(bot));
    }
}

#[test]
fn check_explains_a_fault_and_passes_a_good_bot() {
    let Some(dir) = dir_with_rogue() else { return };
    let report = dir.text("check 'cmd:rogue.py silent' --start-ms 200");
    assert!(
        report.contains("did you flush?") && report.contains("rectangles play diamond 'cmd:rogue.py silent'"),
        "{report}"
    );
    assert!(dir.text(&format!("check 'cmd:rogue.py plain' {PATIENT}")).contains("It never scored"));
    assert_eq!(dir.json("check mondrian")["ok"], true);
}
