//! Bots as people hand them in: files, folders and zips, with no manifest.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use crate::support::{TestDir, count_rows, has, has_python, has_sandbox, names_in, project_file, wait_until, zip_of};

const SMALL: &str = "--size 6 --robots 1 --max-rounds 3 --start-ms 0 --move-ms 0";

const C: &str = r#"#include <stdio.h>
#include <string.h>
#include "step.h"
int main(void) {
    static char line[1 << 16];
    while (fgets(line, sizeof line, stdin)) {
        if (strstr(line, "\"start\"")) puts("{\"place\": [[1, 1]]}");
        else if (strstr(line, "\"round\"")) printf("{\"moves\": \"%c\"}\n", step());
        fflush(stdout);
    }
}
"#;
const JAVA: &str = r#"package ann;
public class Ann {
    public static void main(String[] args) {
        java.util.Scanner in = new java.util.Scanner(System.in);
        System.out.println("{\"place\": [[1, 1]]}");
        in.nextLine();
        while (in.hasNextLine()) if (in.nextLine().contains("\"round\"")) System.out.println(Step.REPLY);
    }
}
"#;
const RUST: &str = r##"fn main() {
    for (number, _) in std::io::stdin().lines().enumerate() {
        println!("{}", if number == 0 { r#"{"place": [[1, 1]]}"# } else { r#"{"moves": "E"}"# });
    }
}
"##;

fn example(file: &str) -> String {
    std::fs::read_to_string(project_file("bots").join(file)).unwrap()
}

/// It plays, confined too, and its one robot walks east.
#[track_caller]
fn assert_walks_east(dir: &TestDir, bot: &str) {
    let sandboxes = if has_sandbox() { vec!["", "--sandbox"] } else { vec![""] };
    for sandbox in sandboxes {
        let played = dir.json(&format!("play {bot} {SMALL} {sandbox}"));
        assert_eq!((&played["faults"], &played["robots"]), (&json!([null]), &json!([[[4, 1]]])), "{bot} {sandbox}");
    }
}

fn write_c_bot(dir: &TestDir, folder: &str) {
    dir.write(&format!("{folder}/mine.c"), C).write(&format!("{folder}/step.h"), "char step(void);");
    dir.write(&format!("{folder}/step.c"), "char step(void) { return 'E'; }");
}

#[test]
fn c_is_built_as_a_file_a_folder_and_a_makefile_and_nothing_is_written_beside_it() {
    let dir = TestDir::new();
    write_c_bot(&dir, "plain");
    assert_walks_east(&dir, "plain");
    assert_walks_east(&dir, "plain/mine.c");
    assert_eq!(dir.path("plain").read_dir().unwrap().count(), 3);

    if has("make") {
        write_c_bot(&dir, "made/src");
        dir.write("made/Makefile", "player:\n\tcc -o player src/*.c\n")
            .write("made/player", "from a Mac")
            .make_executable("made/player");
        assert_walks_east(&dir, "made");
    }
}

#[test]
fn java_and_rust_are_built() {
    let dir = TestDir::new();
    if has("javac") {
        dir.write("java/src/ann/Ann.java", JAVA);
        dir.write(
            "java/src/ann/Step.java",
            r#"package ann; class Step { static String REPLY = "{\"moves\": \"E\"}"; }"#,
        );
        assert_walks_east(&dir, "java");
    }
    dir.write("rust/src/main.rs", RUST).write("rust/Cargo.toml", "[package]\nname = \"ann\"\nedition = \"2021\"\n");
    assert_walks_east(&dir, "rust");
    assert_walks_east(&dir, "rust/src/main.rs");
}

#[test]
fn each_version_is_built_once_and_an_edit_during_a_run_leaves_the_old_one_playing() {
    let dir = TestDir::new();
    write_c_bot(&dir, "ann");
    let builds = |words: &str| dir.run(words).errors.matches("Building ann.\n").count();
    assert_eq!(builds(&format!("play ann ann {SMALL}")), 1);
    assert_eq!(builds(&format!("play ann {SMALL}")), 0);

    let run = format!("tournament ann idle {SMALL} --games 1000000 --out t.db");
    let mut running = dir.spawn(&run);
    wait_until("matches are stored", || count_rows(&dir, "t.db", "matches") > 0);
    dir.write("ann/step.c", "char step(void) { return 'X'; }");
    let before = count_rows(&dir, "t.db", "matches");
    wait_until("more are stored", || count_rows(&dir, "t.db", "matches") > before);
    running.signal(libc::SIGINT);

    assert!(running.wait().errors.contains("ann changed during the run. Its version from the start played"));
    assert_eq!(count_rows(&dir, "t.db", "seats WHERE fault_kind IS NOT NULL"), 0);
    dir.refuses(&run, "ann has changed");
}

#[test]
fn a_missing_kit_is_supplied_and_what_tools_leave_behind_makes_no_difference() {
    for (tool, name, source) in
        [("python3", "bot.py", "python/example.py"), ("node", "mine.js", "javascript/example.js")]
    {
        if !has(tool) {
            continue;
        }
        let dir = TestDir::new();
        let bot = example(source);
        dir.write(name, &bot).write(&format!("folder/{name}"), &bot).write("plain.zip", zip_of(&[(name, &bot)]));
        let messy = zip_of(&[
            (&format!("Ann Lee\\hand-in\\{name}"), &bot),
            (&format!("__MACOSX/Ann Lee/._{name}"), ""),
            (&format!("Ann Lee/hand-in/{name}~"), ""),
            ("Ann Lee/.git/hooks/main.py", ""),
            ("Ann Lee/hand-in/__pycache__/old.py", ""),
            ("Ann Lee/hand-in/env/pyvenv.cfg", ""),
            ("Ann Lee/hand-in/env/bin/python", "link to /usr/bin/python3"),
        ]);
        dir.write("messy.zip", messy);

        let board = |bot: &str| {
            dir.json(&format!("play {bot} --no-sandbox --size 12 --max-rounds 30 --seed 1 --start-ms 0 --move-ms 0"))["board"].take()
        };
        let expected = board(name);
        assert!(expected.to_string().contains('A'), "{expected}");
        for bot in ["folder", "plain.zip", "messy.zip"] {
            assert_eq!(board(bot), expected, "{bot}");
        }
    }
}

#[test]
fn an_ambiguous_submission_or_a_harmful_zip_is_refused_with_its_cause() {
    let dir = TestDir::new();
    let many: Vec<String> = (0..5_001).map(|number| format!("{number}.txt")).collect();
    let many: Vec<(&str, &str)> = many.iter().map(|name| (name.as_str(), "")).collect();
    for (files, reason) in [
        (&[("a.py", ""), ("b.py", "")][..], "could be more than one bot: a.py, b.py"),
        (&[("main.py", ""), ("Main.java", "void main() {}")], "could be more than one bot: Main.java, main.py"),
        (&[("essay.pdf", "")], "has no bot in it"),
        (&[("main.py", ""), ("../escaped.py", "")], "`../escaped.py` leads out of the zip"),
        (&[("main.py", ""), ("/etc/escaped", "")], "`/etc/escaped` leads out of the zip"),
        (&[("main.py", "link to /etc/passwd")], "`main.py` is a link"),
        (&many, "more than the limit of 5000 files"),
    ] {
        dir.write("ann.zip", zip_of(files)).refuses("play ann.zip", reason);
    }
    dir.write("ann.zip", "not a zip").refuses("play ann.zip", "ann.zip: is not a zip that can be read");
    std::fs::File::create(dir.path("ann.zip")).unwrap().set_len(1 << 30).unwrap();
    dir.refuses("play ann.zip", "larger than the limit of 256 MiB");
}

fn class() -> Option<TestDir> {
    let dir = (has_python() && has_sandbox()).then(TestDir::new)?;
    let bot = example("python/example.py").replace("range(30)", "range(2)");
    let importing = |module: &str| bot.replace("from rectangles_kit", &format!("import {module}\nfrom rectangles_kit"));
    dir.text("new-bot class/ann");
    dir.write("class/ann.py", importing("grid")).write("class/grid.py", "").write("class/bob.py", &bot);
    dir.write("class/cheat.py", bot.replace("from rectangles_kit", "if False: import bob\nfrom rectangles_kit"));
    dir.write("class/cy/main.py", importing("util")).write("class/cy/util.py", "");
    dir.write("class/dee.zip", zip_of(&[("bot.py", &bot)]));
    dir.write("class/eve/one.py", "").write("class/eve/two.py", "");
    dir.write("class/fay.c", "int main() { oops }").write("class/notes.txt", "");
    dir.write_shell_bot("class/grade.sh", "touch graded");
    Some(dir)
}

#[test]
fn a_tournament_accounts_for_everything_in_a_folder() {
    let Some(dir) = class() else { return };
    let played = dir.json(&format!("tournament class {SMALL} --games 1 --out t.db"));

    assert_eq!(names_in(&played), ["class/ann.py", "class/bob.py", "class/cheat.py", "class/cy", "class/dee.zip"]);
    let left_out = played["left_out"].as_array().unwrap();
    let reasons: BTreeMap<&str, &str> =
        left_out.iter().map(|each| (each["path"].as_str().unwrap(), each["reason"].as_str().unwrap())).collect();
    assert_eq!(
        Vec::from_iter(reasons.keys().copied()),
        ["class/eve", "class/fay.c", "class/grade.sh", "class/notes.txt"]
    );
    assert!(reasons["class/eve"].contains("one.py, two.py") && reasons["class/fay.c"].contains("oops"), "{reasons:#?}");
    assert_eq!(dir.json("report t.db")["left_out"], played["left_out"]);
    assert!(!dir.path("class/graded").exists());
}

#[test]
fn check_has_a_row_for_everything_in_a_folder() {
    let Some(dir) = class() else { return };
    for student in ["bob.py", "cheat.py", "dee.zip"] {
        std::fs::remove_file(dir.path("class").join(student)).unwrap();
    }
    dir.write("class/cy/util.py", "1 / 0");
    let ran = dir.run("check class --start-ms 0 --move-ms 0 --strict --json");

    assert_eq!(ran.code, Some(1));
    let rows: Vec<Value> = ran.output.lines().map(|line| line.parse().unwrap()).collect();
    let paths = |ok: bool| {
        Vec::from_iter(rows.iter().filter(|row| row["ok"] == ok).map(|row| &row["path"].as_str().unwrap()[6..]))
    };
    assert_eq!(paths(true), ["ann.py", "grid.py", "rectangles_kit.py"]);
    assert_eq!(paths(false), ["cy", "eve", "fay.c", "grade.sh", "notes.txt"]);
    assert!(rows[1]["reason"].as_str().unwrap().contains("ZeroDivisionError") && rows[1]["name"] == "class/cy");
    assert_eq!(rows[5]["part_of"], "class/ann.py");
}
