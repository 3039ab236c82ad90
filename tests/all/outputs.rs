//! Output never destroys something else, and suits the terminal or pipe that it goes to.

use std::process::Stdio;

use crate::support::{Ran, TestDir};

/// Every flag that names an output, each with a short command.
const WRITERS: [&str; 13] = [
    "play idle random --size 5 --replay",
    "replay m.json --pixels 16 --png",
    "replay m.json --pixels 16 --gif",
    "replay m.json --pixels 16 --sheet",
    "measure idle random --size 5 --games 2 --svg",
    "report t.db --html",
    "replay t.db --match 0 --html",
    "replay t.db --match 0 --out",
    "report t.db --csv",
    "peg graph triangle4 --out",
    "peg graph triangle4 --format json --out",
    "peg graph triangle4 --format svg --out",
    "micro-robots svg side1 --out",
];

fn with_stored_files() -> TestDir {
    let dir = TestDir::new();
    dir.text("play idle random --size 5 --replay m.json");
    dir.text("tournament idle random --size 5 --games 2 --out t.db");
    dir
}

#[track_caller]
fn cannot_write(dir: &TestDir, words: &str, reason: &str) {
    let ran = dir.run(words);
    assert!(ran.code == Some(1) && ran.output.is_empty() && ran.errors.contains(reason), "{words}\n{ran:#?}");
}

#[test]
fn an_empty_file_or_an_earlier_output_is_replaced() {
    let dir = with_stored_files();
    for writer in WRITERS {
        dir.write("out", "");
        dir.text(&format!("{writer} out"));
        let first = std::fs::read(dir.path("out")).unwrap();

        dir.write("out", [&first[..], b"older"].concat());
        dir.text(&format!("{writer} out"));
        assert!(!first.is_empty() && !std::fs::read(dir.path("out")).unwrap().ends_with(b"older"), "{writer}");
    }
}

#[test]
fn a_results_file_or_a_file_of_another_kind_is_kept() {
    let dir = with_stored_files();
    let results = std::fs::read(dir.path("t.db")).unwrap();
    dir.write("other.db", &results);
    let others = [("mine.py", "print()"), ("package.json", r#"{"name": "x"}"#), ("grades.csv", "name,grade\nAnn,1")];

    for writer in WRITERS.into_iter().chain(["tune big-square idle --out"]) {
        dir.refuses(&format!("{writer} other.db"), "is a results file");
        for (name, text) in others {
            dir.write(name, text);
            dir.refuses(&format!("{writer} {name}"), "already exists");
            assert_eq!(dir.read(name), text);
        }
    }
    assert_eq!(std::fs::read(dir.path("other.db")).unwrap(), results);
}

#[test]
fn a_path_that_cannot_be_written_is_found_before_the_work() {
    let dir = with_stored_files();
    dir.write("folder/locked", "");
    let mut permissions = dir.path("folder/locked").metadata().unwrap().permissions();
    permissions.set_readonly(true);
    std::fs::set_permissions(dir.path("folder/locked"), permissions).unwrap();

    for writer in WRITERS {
        cannot_write(&dir, &format!("{writer} absent/out"), "its folder does not exist");
        cannot_write(&dir, &format!("{writer} absent/"), "it names a folder");
        cannot_write(&dir, &format!("{writer} folder"), "it is a folder");
        cannot_write(&dir, &format!("{writer} folder/locked"), "it is read-only");
    }
    assert_eq!(dir.read("folder/locked"), "");
}

#[cfg(unix)]
#[test]
fn an_input_is_kept_under_any_name() {
    let dir = with_stored_files();
    dir.write("class/mine/bot.ron", r#"Manifest(command: "true", sources: ["book.json", "empty.svg"])"#);
    dir.write("class/mine/book.json", dir.read("m.json")).write("class/mine/empty.svg", "");
    std::os::unix::fs::symlink("class/mine/book.json", dir.path("soft")).unwrap();
    std::fs::hard_link(dir.path("class/mine/book.json"), dir.path("hard")).unwrap();

    for name in ["class/../class/mine/book.json", "soft", "hard"] {
        dir.refuses(&format!("play class/mine idle --replay {name}"), "being read");
    }
    dir.refuses("measure class idle --svg class/mine/empty.svg", "being read");
    dir.refuses("replay m.json --png ./m.json", "being read");
}

#[cfg(unix)]
#[test]
fn two_outputs_are_never_one_file() {
    let dir = with_stored_files();
    std::os::unix::fs::symlink("new", dir.path("link")).unwrap();
    dir.refuses("replay m.json --png new --gif ./new", "two outputs");
    dir.refuses("report t.db --html new --csv link", "two outputs");
    assert!(!dir.path("new").exists());

    dir.text("report t.db --html /dev/null --csv /dev/null");
}

#[cfg(unix)]
#[test]
fn a_replaced_file_keeps_its_permissions_and_its_links() {
    use std::os::unix::fs::PermissionsExt;

    let dir = with_stored_files();
    std::fs::set_permissions(dir.path("m.json"), PermissionsExt::from_mode(0o640)).unwrap();
    std::os::unix::fs::symlink("m.json", dir.path("link")).unwrap();
    dir.text("play diamond --size 5 --replay link");

    assert!(dir.path("link").is_symlink() && dir.read("m.json").contains("diamond"));
    assert_eq!(dir.path("m.json").metadata().unwrap().permissions().mode() & 0o777, 0o640);
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_exits_with_1_after_the_result() {
    let ran = TestDir::new().run("play idle --size 5 --replay /dev/full");
    assert_eq!(ran.code, Some(1));
    assert!(ran.errors.contains("cannot write /dev/full") && ran.output.contains("Seed"), "{ran:#?}");
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_or_a_folder_that_takes_no_files_is_named() {
    let dir = with_stored_files();
    for writer in WRITERS {
        for file in ["/dev/full", "/proc/new-file"] {
            let ran = dir.run(&format!("{writer} {file}"));
            assert_eq!(ran.code, Some(1), "{writer}");
            assert!(ran.errors.contains(&format!("cannot write {file}")), "{writer}: {ran:?}");
        }
    }
}

#[test]
fn a_closed_pipe_ends_a_command_quietly() {
    let dir = with_stored_files();
    let commands = [
        "bots",
        "play idle --size 9",
        "replay m.json --messages 0",
        "boxoff deal --json",
        "peg graph triangle4",
        "peg graph triangle4 --format json",
        "micro-robots generate --size 4",
        "completions bash",
    ];
    for words in commands {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let ran = Ran::from(dir.command(words).stdout(Stdio::from(writer)).output().unwrap());
        assert!(ran.code == Some(1) && ran.errors.is_empty(), "{words}\n{ran:#?}");
    }
}

#[test]
fn a_long_name_does_not_widen_a_table() {
    let dir = TestDir::new();
    dir.write("long.ron", format!("Recipe(name: \"first{}last\", stages: [Idle])", "x".repeat(10_000)));

    for command in ["tournament long.ron idle --games 1", "play long.ron idle"] {
        let table = dir.text(&format!("{command} --size 5"));
        let row_of = |name: &str| table.lines().find(|line| line.contains(name)).unwrap();
        assert!(row_of("idle").len() < 250 && row_of("first").contains("x…"), "{table}");
    }
    assert!(dir.text("play long.ron idle --size 5").contains("xlast"));
}
