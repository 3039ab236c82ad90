//! A class as course systems hand it over: each person gets exactly one row.

use serde_json::{Value, json};

use crate::support::{PATIENT, TestDir, has_python, has_sandbox, names_in, python_bot, standing, zip_of};

const SMALL: &str = "--size 5 --robots 1 --max-rounds 2 --seed 1 --games 1";
const BROKEN: &str = "raise SystemExit('an earlier attempt')  # place, moves\nif __name__: pass";

fn dir() -> Option<TestDir> {
    (has_python() && has_sandbox()).then(TestDir::new)
}

/// Each person's name, id and lateness, and "plays" or a part of their reason.
type Row<'a> = (&'a str, Value, Value, &'a str);

/// The files are tried as a folder, and as a zip with a top folder. `inner` is a zip that lies among them.
#[track_caller]
fn assert_rows(files: &[(&str, &str)], inner: (&str, &[(&str, &str)]), rows: &[Row]) {
    let Some(dir) = dir() else { return };
    for (name, text) in files {
        dir.write(&format!("export/{name}"), text);
    }
    dir.write(&format!("export/{}", inner.0), zip_of(inner.1));
    let mut zip = std::process::Command::new("python3");
    assert!(
        zip.args(["-m", "zipfile", "-c", "all.zip", "export"]).current_dir(dir.path("")).status().unwrap().success()
    );

    for download in ["export", "all.zip"] {
        let report = dir.json(&format!("tournament {download} {SMALL} {PATIENT} --sample 2"));
        let found: Vec<&Value> =
            ["standings", "left_out"].iter().flat_map(|key| report[key].as_array().unwrap()).collect();
        assert_eq!(found.len(), rows.len(), "{report:#}");
        for (name, id, late, outcome) in rows {
            let is_theirs = |row: &&&Value| row["name"].as_str().unwrap().trim_start_matches("export/") == *name;
            let row = found.iter().find(is_theirs).unwrap_or_else(|| panic!("{name} is lost: {report:#}"));
            let fits = row["reason"]
                .as_str()
                .map_or(*outcome == "plays" && row["faults"] == 0, |reason| reason.contains(outcome));
            assert!(fits && row["id"] == *id && row["late"] == *late, "{download}: {row:#}");
        }
    }
}

#[test]
fn moodle() {
    let bot = python_bot("");
    assert_rows(
        &[
            ("Zoë Müller_11_assignsubmission_file/player.py", &bot),
            ("Zoë Müller_11_assignsubmission_onlinetext/onlinetext.html", "My notes"),
            ("Sam Lee_12_assignsubmission_file_bot.py", &bot),
            ("Di Oak_14_assignsubmission_file_/bot.ipynb", "{}"),
        ],
        ("Sam Lee_13_assignsubmission_file/hand-in.zip", &[("sam/src/bot.py", &bot), ("sam/README.md", "")]),
        &[
            ("Zoë Müller", json!("11"), Value::Null, "plays"),
            ("Sam Lee", json!("12"), Value::Null, "plays"),
            ("Sam Lee#2", json!("13"), Value::Null, "plays"),
            ("Di Oak", json!("14"), Value::Null, "Jupyter notebook"),
        ],
    );
}

#[test]
fn canvas() {
    assert_rows(
        &[
            ("alderann_101_9001_main.py", &python_bot("import my_helper")),
            ("alderann_101_9002_my_helper-2.py", ""),
            ("de_cedarcy_103_999_bot.py", BROKEN),
            ("de_cedarcy_103_9005_bot-1.py", &python_bot("")),
            ("oakdi_LATE_104_text.html", ""),
        ],
        ("birchbob_LATE_102_9003_bot.zip", &[("bot.py", &python_bot(""))]),
        &[
            ("alderann", json!("101"), json!(false), "plays"),
            ("birchbob", json!("102"), json!(true), "plays"),
            ("de_cedarcy", json!("103"), json!(false), "plays"),
            ("oakdi", json!("104"), json!(true), "text typed online"),
        ],
    );
}

#[test]
fn blackboard() {
    let stored = "Lab_2_ann_a_attempt_2026-03-02-09-00-00_grid2b.py";
    let receipt =
        format!("Name: Ann Alder (ann_a)\r\nFiles:\r\n\tOriginal filename: grid.py\r\n\tFilename: {stored}\r\n");
    assert_rows(
        &[
            ("Lab_2_ann_a_attempt_2026-03-01-23-00-00_bot.py", BROKEN),
            ("Lab_2_ann_a_attempt_2026-03-02-09-00-00_new.py", &python_bot("import grid")),
            ("Lab_2_ann_a_attempt_2026-03-02-09-00-00.txt", &receipt),
            (stored, ""),
            ("Lab_2_cy_attempt_2026-03-01-10-00-00.txt", "Name: Cy Cedar (cy)\n"),
        ],
        ("Lab_2_bob_attempt_2026-03-01-10-00-00_work.zip", &[("bot.py", &python_bot(""))]),
        &[
            ("Ann Alder", json!("ann_a"), Value::Null, "plays"),
            ("bob", json!("bob"), Value::Null, "plays"),
            ("Cy Cedar", json!("cy"), Value::Null, "has no files"),
        ],
    );
}

#[test]
fn gradescope() {
    let person = |name: &str, id: &str| format!("  - :name: {name}\n    :sid: '{id}'\n");
    let metadata = format!(
        "---\nsubmission_9:\n  :submitters:\n{}submission_10:\n  :submitters:\n{}{}submission_11:\n  :submitters:\n{}",
        person("Ann", "007"),
        person("Ann", "007"),
        person("Bob", "008"),
        person("Cy", "009")
    );
    assert_rows(
        &[
            ("submission_metadata.yml", &metadata),
            ("submission_9/bot.py", BROKEN),
            ("submission_10/bot.py", &python_bot("")),
        ],
        ("submission_11/bot.zip", &[("bot.py", "link to /etc/passwd")]),
        &[
            ("Ann", json!("007"), Value::Null, "plays"),
            ("Bob", json!("008"), Value::Null, "plays"),
            ("Cy", json!("009"), Value::Null, "is a link"),
        ],
    );
}

#[test]
fn a_folder_for_each_person() {
    let bot = python_bot("");
    let plain = |name, outcome| (name, Value::Null, Value::Null, outcome);
    assert_rows(
        &[
            ("ann/bot.py", &bot),
            ("ann/test_bot.py", "import bot"),
            ("cy/bot.ron", "Manifest("),
            ("di/a.py", &bot),
            ("di/b.py", &bot),
        ],
        ("bob/work.zip", &[("bot.py", &bot)]),
        &[plain("ann", "plays"), plain("bob", "plays"), plain("cy", "bot.ron:2:1"), plain("di", "a.py, b.py")],
    );
}

#[test]
fn folders_that_a_shell_names_one_by_one_are_one_entrant_each() {
    let Some(dir) = dir() else { return };
    let bot = python_bot("");
    dir.write("class/ann/bot.py", &bot).write("class/ann/old.py", &bot).write("class/ann/w.txt", "");
    dir.write("class/bob/player.py", &bot).write("class/bob/test_player.py", "import player");
    assert_eq!(
        names_in(&dir.json(&format!("tournament class/ann class/bob {SMALL} {PATIENT}"))),
        ["class/ann", "class/bob"]
    );
    assert_eq!(
        names_in(&dir.json(&format!("tournament class/bob idle {SMALL} {PATIENT}"))),
        ["class/bob/player.py", "idle"]
    );
}

#[test]
fn results_go_back_to_a_gradebook_and_a_later_download_replays_only_who_changed() {
    let Some(dir) = dir() else { return };
    let bot = python_bot("");
    let class = |ann: &str| {
        let people = [
            ("RenXe_1_assignsubmission_file/a.py", ann),
            ("Bob_2_assignsubmission_file/b.py", &bot),
            ("Cy_3_assignsubmission_file/c.py", &bot),
        ];
        let mut zip = zip_of(&[&people[..], &[("=Di_4_assignsubmission_file/essay.pdf", "")]].concat());
        // Windows writes `é` as this one byte.
        for place in 0..zip.len() - 5 {
            if zip[place..].starts_with(b"RenXe") {
                zip[place + 3] = 0x82;
            }
        }
        zip
    };
    dir.write("a.zip", class(&bot)).write("a (1).zip", class(&python_bot("# improved")));
    dir.text(&format!("tournament a.zip {SMALL} {PATIENT} --out t.db"));
    let ran = dir.run(&format!("tournament 'a (1).zip' {SMALL} {PATIENT} --out t.db --refresh"));
    assert!(ran.errors.contains("Played 2 matches") && ran.output.contains("=Di"), "{ran:#?}");

    assert_eq!(standing(&dir.json("report t.db --csv marks.csv"), "Renée")["id"], "1");
    let csv = dir.read("marks.csv");
    let lines: Vec<&str> = csv.lines().collect();
    assert!(
        lines.len() == 5
            && lines[0].ends_with("id,late,reason,points,mean_rank")
            && lines[4].starts_with("'=Di,")
            && lines[4].contains(",4,,"),
        "{csv}"
    );
    let command = dir.json_lines("matches t.db")[0]["command"].as_str().unwrap().replace("rectangles ", "");
    assert_eq!(dir.json(&command)["faults"], json!([null, null]));
}

#[test]
fn check_puts_problems_first_and_writes_a_message_for_each_person() {
    let Some(dir) = dir() else { return };
    dir.text("new-bot mine --lang python");
    let good = dir.read("mine.py").replace("range(30)", "range(1)");
    dir.write(
        "all.zip",
        zip_of(&[
            ("ann_1_7_a.py", &good),
            ("bob_LATE_2_8_b.py", &python_bot("import no_such")),
            ("cy_3_9_c.py", "1 / 0"),
        ]),
    );

    let table = dir.text(&format!("check all.zip {PATIENT} --messages notes"));
    let lines: Vec<&str> = table.lines().collect();
    assert!(lines[1].contains("FAILED, late") && lines[1].contains("`no_such` is missing"), "{table}");
    assert!(lines[2].contains("ZeroDivisionError") && lines[3].starts_with("ann") && lines[4].is_empty(), "{table}");
    assert!(dir.read("notes/ann 1.txt").contains("It works") && dir.read("notes/cy 3.txt").contains("line 1"));

    let one = dir.json("check all.zip/bob");
    assert_eq!(
        (&one["name"], &one["id"], &one["late"], &one["ok"]),
        (&json!("bob"), &json!("2"), &json!(true), &json!(false))
    );
    dir.write("notes/cy 3.txt", "my own notes")
        .refuses("check all.zip --messages notes", "is not a message from `check`");
}

#[test]
fn the_organiser_chooses_the_python_and_so_the_packages() {
    let Some(dir) = dir() else { return };
    let mut make = std::process::Command::new("python3");
    assert!(make.args(["-m", "venv", "--without-pip"]).arg(dir.path("env")).status().unwrap().success());
    let packages = dir.path("env/lib").read_dir().unwrap().next().unwrap().unwrap().path().join("site-packages");
    std::fs::write(packages.join("course.py"), "").unwrap();
    dir.write("class/ann/bot.py", python_bot("import course")).write("class/ann/requirements.txt", "course");

    let run = format!("tournament class idle {SMALL} {PATIENT}");
    assert!(dir.run(&run).errors.contains("the package `course` is missing"));
    assert_eq!(standing(&dir.json(&format!("{run} --python env")), "class/ann")["faults"], 0);
    dir.refuses(&format!("{run} --python class"), "no Python that starts");
}
