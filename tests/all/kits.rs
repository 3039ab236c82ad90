//! The kits for Python, JavaScript, C++ and Java.

use std::process::Command;

use serde_json::{Value, json};

use crate::support::{PATIENT, Ran, TestDir, has, has_python, project_file, utf16};

/// A bot from `new-bot`, as it is run by hand.
struct Kit {
    language: &'static str,
    /// A statement of the example, and what is added after it: a print, and a mark with every key.
    statement: &'static str,
    addition: &'static str,
    build: Option<&'static str>,
    command: &'static str,
}

const PYTHON: Kit = Kit {
    language: "python",
    statement: "game.trace(robot, square)",
    addition: r#"; print("stray"); game.mark(robot, cell=(1, 2), line=((0, 0), (3, 4)), label='é "\\')"#,
    build: None,
    command: "python3 mine.py",
};

const JAVASCRIPT: Kit = Kit {
    language: "javascript",
    statement: "game.trace(robot, this.squares[robot.index]);",
    addition: r#"console.log("stray");
        game.mark({ cell: Int32Array.of(1, 2), line: [[0n, 0n], [3, 4]], label: 'é "\\' }, robot);"#,
    build: None,
    command: "node mine.js",
};

const CPP: Kit = Kit {
    language: "cpp",
    statement: "game.trace(robot, square);",
    addition: r#"std::cout << "stray\n"; std::puts("stray");
        game.mark({{{1, 2}}, {{{0, 0}, {3, 4}}}, {}, "é \"\\", robot.index});"#,
    build: Some("c++ -std=c++17 mine.cpp -o mine"),
    command: "./mine",
};

const JAVA: Kit = Kit {
    language: "java",
    statement: "game.trace(robot, square);",
    addition: r#"System.out.println("stray");
        game.mark(new Mark().cell(new Pos(1, 2)).line(new Pos(0, 0), new Pos(3, 4)).label("\u00e9 \"\\").robot(robot));"#,
    build: Some("javac Mine.java"),
    command: "java -cp . Mine",
};

fn run_in(dir: &TestDir, line: &str) -> Ran {
    let words = shlex::split(line).unwrap();
    let mut command = Command::new(&words[0]);
    let ran = Ran::from(command.args(&words[1..]).current_dir(dir.path("")).output().unwrap());
    assert_eq!(ran.code, Some(0), "{line}\n{}", ran.errors);
    ran
}

fn copy_in(dir: &TestDir, name: &str, project_path: &str) {
    dir.write(name, std::fs::read(project_file(project_path)).unwrap());
}

/// Checks what every kit promises, and returns the bot's seat in the replay. `None` if the language is not installed.
fn try_kit(kit: &Kit) -> Option<Value> {
    let dir = example_with(kit, kit.addition)?;
    let params = r#"{"side": 6, "share": 1e-7, "on": true}"#;
    dir.write("mine.ron", format!("Manifest(command: {:?}, params: {params}, keep_alive: true)", kit.command));

    let ran =
        dir.run(&format!("play chaser mine.ron --vision 3 --max-rounds 60 --seed 1 --replay m.json --logs {PATIENT}"));
    assert!(ran.code == Some(0) && ran.errors.contains("stray"), "{ran:#?}");
    let seat = dir.read("m.json").parse::<Value>().unwrap()["seats"][1].take();
    assert_eq!(seat["fault"], Value::Null);
    let marks = &seat["diary"]["marks"][0][1];
    assert!(marks[0]["rect"].is_array(), "{marks}");
    assert_eq!(marks[1], json!({"robot": 0, "cell": [1, 2], "line": [[0, 0], [3, 4]], "label": "é \"\\"}));

    // Two matches in a file, as PowerShell saves it, get the same replies twice.
    let messages = dir.text("replay m.json --messages 1").replace('\n', "\r\n");
    dir.write("seat.JSONL", utf16(&messages.repeat(2)));
    let replies = run_in(&dir, &format!("{} seat.JSONL", kit.command)).output;
    let replies = replies.lines().map(|line| line.parse::<Value>().unwrap());
    let first_robot: String = replies.filter_map(|reply| reply["moves"].as_str()?.chars().next()).collect();
    assert_eq!(first_robot, seat["moves"][0].as_str().unwrap().repeat(2));
    Some(seat)
}

/// Adds a statement to the kit's example, and returns a folder in which that is built. `None` if the language is not installed.
fn example_with(kit: &Kit, addition: &str) -> Option<TestDir> {
    if !has(kit.build.unwrap_or(kit.command).split(' ').next().unwrap()) {
        return None;
    }
    let dir = TestDir::new();
    let made = dir.json(&format!("new-bot mine --lang {}", kit.language));
    let source = made["files"][0].as_str().unwrap();
    dir.write(source, dir.read(source).replace(kit.statement, &format!("{}{addition}", kit.statement)));
    if let Some(build) = kit.build {
        run_in(&dir, build);
    }
    Some(dir)
}

#[test]
fn every_kit_knows_how_long_paint_stays_wet_and_how_much_time_is_left() {
    for (kit, print) in [
        (PYTHON, r#"; print("says", game.wet_rounds((0, 0)), game.total_ms, game.left_ms)"#),
        (JAVASCRIPT, r#"console.log(`says ${game.wetRounds([0, 0])} ${game.totalMs} ${game.leftMs}`);"#),
        (
            CPP,
            r#"std::cout << "says " << game.wet_rounds({0, 0}) << ' ' << game.total_ms << ' ' << game.left_ms << std::endl;"#,
        ),
        (
            JAVA,
            r#"System.out.println("says " + game.wetRounds(new Pos(0, 0)) + " " + game.totalMs + " " + game.leftMs);"#,
        ),
    ] {
        let Some(dir) = example_with(&kit, print) else { continue };
        let column = |total_ms: u32| {
            let flags = format!("--wet 3 --robots 1 --max-rounds 5 --seed 1 --logs --total-ms {total_ms} {PATIENT}");
            let log = dir.run(&format!("play idle 'cmd:{}' {flags}", kit.command)).errors;
            move |index: usize| -> Vec<f64> {
                let rows = log.lines().filter_map(|line| Some(line.split_once("says ")?.1));
                rows.map(|row| row.split(' ').nth(index).unwrap().parse().unwrap()).collect()
            }
        };

        let unlimited = column(0);
        // `idle` paints (0, 0) in round 0, and stays there.
        assert_eq!(unlimited(0), [3.0, 2.0, 1.0, 0.0, 0.0], "{}", kit.language);
        assert_eq!([unlimited(1), unlimited(2)], [[f64::INFINITY; 5]; 2], "{}", kit.language);

        let limited = column(600_000);
        let left = limited(2);
        assert_eq!(limited(1), [600_000.0; 5], "{}", kit.language);
        assert!(
            left[0] == 600_000.0 && left[4] < left[0] && left.iter().rev().is_sorted(),
            "{}: {left:?}",
            kit.language
        );
    }
}

#[test]
fn python_keeps_the_kits_promises() {
    try_kit(&PYTHON);
}

#[test]
fn the_other_kits_keep_them_and_play_alike() {
    let seats: Vec<Value> = [JAVASCRIPT, CPP, JAVA].iter().filter_map(try_kit).collect();
    for seat in &seats {
        assert_eq!(seat["moves"], seats[0]["moves"]);
        assert_eq!(seat["diary"]["marks"], seats[0]["diary"]["marks"]);
    }
}

#[test]
fn the_python_kits_quick_helpers_agree_with_plain_ones() {
    if !has_python() {
        return;
    }
    let dir = TestDir::new();
    copy_in(&dir, "rectangles_kit.py", "bots/python/rectangles_kit.py");
    copy_in(&dir, "compare.py", "tests/fixtures/kit_helpers.py");
    run_in(&dir, "python3 compare.py");
}

#[test]
fn numbers_and_arrays_like_numpys_can_be_places_and_marks() {
    if !has_python() {
        return;
    }
    let bot = "
from rectangles_kit import Bot, run
class Whole:
    def __index__(self): return 2
class Array:
    def tolist(self): return [3, 4]
class Mine(Bot):
    def place(self, game): game.robots[0].pos = (Whole(), Whole())
    def play(self, game): game.mark(cell=Array())
run(Mine)";
    let dir = TestDir::new();
    dir.text("new-bot mine");
    dir.write("mine.py", bot);
    dir.text(&format!("play mine.py --size 8 --robots 1 --replay m.json {PATIENT}"));

    let seat = &dir.read("m.json").parse::<Value>().unwrap()["seats"][0];
    assert_eq!(seat["place"], json!([[2, 2]]));
    assert_eq!(seat["diary"]["marks"][0][1], json!([{"cell": [3, 4]}]));
}

#[test]
fn a_neighbour_with_a_standard_modules_name_breaks_nobody() {
    if !has_python() {
        return;
    }
    let dir = TestDir::new();
    for module in ["random", "copy", "json", "heapq", "typing", "enum", "math", "os", "traceback"] {
        dir.write(&format!("class/{module}.py"), "raise SystemExit('a neighbour was imported')");
    }
    dir.text("new-bot class/plain");

    let own_imports = "import copy, heapq, os, random, sys, helper\n\
        assert sys.modules['__main__'].__file__ == __file__ and os.path.samefile(*sys.argv, __file__) and helper.IS_MINE\n";
    dir.write("class/helper.py", "IS_MINE = True");
    dir.write("class/mine.py", own_imports.to_owned() + &dir.read("class/plain.py"));

    // With an option before it, the script is left to Python, and only the kit can protect itself.
    let bots = "class/mine.py 'cmd:python3 class/mine.py' 'cmd:python3 -u class/plain.py'";
    let played = dir.json(&format!("play {bots} --size 8 {PATIENT}"));
    assert_eq!(played["faults"], json!([null, null, null]));
}

#[test]
fn an_old_python_gets_a_plain_message() {
    if !has_python() {
        return;
    }
    let dir = TestDir::new();
    dir.text("new-bot mine");
    dir.write("mine.py", "import sys\nsys.version_info = (3, 8, 18)\n".to_owned() + &dir.read("mine.py"));

    let played = dir.json(&format!("play mine.py --size 8 {PATIENT}"));
    let message = played["faults"][0]["message"].as_str().unwrap();
    assert!(message.contains("needs Python 3.9 or later") && !message.contains("Traceback"), "{message}");
}
