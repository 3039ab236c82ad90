//! Other people's code is confined unless the user says otherwise.

use serde_json::Value;

use crate::support::{PATIENT, Ran, TestDir, has, has_python, has_sandbox, python_bot, standing, zip_of};

const SMALL: &str = "--size 5 --robots 1 --max-rounds 2 --seed 1";

/// `class/ann`, `ann.zip` and `mine.py` all crash if they can read a file of the teacher's.
fn class() -> Option<TestDir> {
    let dir = (has_python() && has_sandbox()).then(TestDir::new)?;
    let marks = Value::from(dir.path("marks.txt").to_str().unwrap());
    let nosy = python_bot(&format!("import os\nassert not os.path.exists({marks}), 'it can read the marks'"));
    dir.write("marks.txt", "17").write("class/ann/bot.py", &nosy).write("class/bob.py", python_bot(""));
    dir.write("ann.zip", zip_of(&[("bot.py", &nosy)])).write("mine.py", &nosy);
    Some(dir)
}

#[test]
fn a_folder_of_entrants_and_a_zip_are_confined_and_a_named_bot_is_not() {
    let Some(dir) = class() else { return };
    let run = format!("tournament class ann.zip mine.py {SMALL} {PATIENT} --games 1");
    for (flag, faults) in [("", [0, 0, 3]), ("--sandbox", [0, 0, 0]), ("--no-sandbox", [3, 3, 3])] {
        let report = dir.json(&format!("{run} {flag}"));
        let found = ["class/ann", "ann.zip", "mine.py"].map(|name| standing(&report, name)["faults"].as_u64().unwrap());
        assert_eq!(found, faults, "{flag}");
    }
    assert!(dir.json(&format!("play ann.zip {SMALL} {PATIENT}"))["faults"][0].is_null());
    assert!(!dir.text(&format!("check class {PATIENT}")).contains("it can read the marks"));
    assert!(!dir.run(&format!("measure class {SMALL} {PATIENT} --games 1")).errors.contains("it can read the marks"));
}

#[test]
fn a_bot_from_a_class_stays_confined_in_a_repeated_match_and_a_resumed_run() {
    let Some(dir) = class() else { return };
    let rest = format!("{SMALL} {PATIENT} --out t.db");
    dir.text(&format!("tournament class {rest} --games 1"));
    assert!(dir.json("matches t.db")["command"].as_str().unwrap().ends_with("--sandbox --clock cpu"));

    let report = dir.json(&format!("tournament class/ann class/bob.py {rest} --games 2"));
    assert!(report["matches"] == 2 && standing(&report, "class/ann")["faults"] == 0, "{report}");
    dir.refuses(&format!("tournament class {rest} --games 3 --no-sandbox"), "it has --sandbox");
}

#[test]
fn without_a_sandbox_a_class_is_refused_with_both_ways_out() {
    let Some(dir) = class() else { return };
    let python = which::which("python3").unwrap();
    dir.write_shell_bot("broken/bwrap", "exit 1");
    let path = std::env::join_paths([dir.path("broken"), python.parent().unwrap().into(), "/usr/bin".into()]).unwrap();
    for words in ["tournament class", "check class", "play ann.zip"] {
        let ran = Ran::from(dir.command(words).env("PATH", &path).output().unwrap());
        assert!(
            ran.code == Some(1) && ran.errors.contains("bubblewrap") && ran.errors.contains("--no-sandbox"),
            "{ran:#?}"
        );
    }
}

#[test]
fn manifests_in_one_folder_do_not_see_each_others_files() {
    if !has_sandbox() || !has("make") {
        return;
    }
    let dir = TestDir::new();
    for name in ["ann", "bob"] {
        dir.write(&format!("class/{name}.c"), "#include <stdlib.h>\nint main() { return system(\"ls >&2\"); }");
        dir.write(&format!("class/{name}_util.h"), "");
        dir.write(&format!("class/{name}.ron"), format!(r#"Manifest(command: "./{name}", build: "make {name}")"#));
    }
    let play = format!("play class/ann.ron {SMALL} {PATIENT} --sandbox --logs");
    let log = dir.run(&play).errors;
    assert!(log.contains("ann_util.h") && !log.contains("bob"), "{log}");

    dir.write("class/helper.h", "").write("class/bob.c", "#include \"helper.h\"\nint main() {}");
    dir.write("class/cy/bot.py", python_bot("")).write("class/dee.py", python_bot(""));
    std::os::unix::fs::symlink("bob.c", dir.path("class/ann_link.txt")).unwrap();
    for theirs in ["bob.c", "bob_util.h", "bob.ron", "helper.h", "cy", "dee.py", "ann_link.txt"] {
        dir.write(
            "class/ann.ron",
            format!(r#"Manifest(command: "./ann", build: "cc -o ann ann.c", sources: ["{theirs}"])"#),
        );
        dir.refuses(&play, "Give each bot a folder of its own");
    }
}
