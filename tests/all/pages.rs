//! Pages, sites and captions. What needs a browser is in `tests/browser`.

use std::path::PathBuf;
use std::process::Command;

use crate::support::{PROGRAM, TestDir, project_file};

/// Every file of a site, with its text.
fn files_of(dir: &TestDir, site: &str) -> Vec<(PathBuf, String)> {
    let folders = ["", "bots", "matches"].map(|folder| dir.path(site).join(folder));
    let paths = folders.iter().flat_map(|folder| folder.read_dir().unwrap()).map(|entry| entry.unwrap().path());
    paths.filter(|path| path.is_file()).map(|path| (path.clone(), std::fs::read_to_string(path).unwrap())).collect()
}

fn whole_site(dir: &TestDir, site: &str) -> String {
    files_of(dir, site).into_iter().map(|(_, text)| text).collect()
}

#[test]
#[ignore = "needs Chromium, and NODE_PATH as .ci/run sets it"]
fn the_pages_work_in_a_browser() {
    let mut node = Command::new("node");
    node.arg(project_file("tests/browser/pages.cjs")).env("RECTANGLES", PROGRAM);
    assert!(node.status().unwrap().success());
}

#[test]
fn a_default_match_is_one_small_file() {
    let dir = TestDir::new();
    dir.text("play mondrian diamond --seed 1 --replay m.json");

    dir.text("replay m.json --html m.html");

    assert!(dir.read("m.html").len() < 200_000);
    assert!(!dir.read("m.html").contains("\"thinking_us\""));
    dir.refuses("replay m.json --html m.html --logs-of mondrain", "did you mean `mondrian`?");
}

#[test]
#[cfg(unix)]
fn each_entrant_can_be_given_their_own_logs_and_nobody_elses() {
    let dir = TestDir::new();
    for name in ["ann", "bob"] {
        let log_and_crash = format!("for n in $(seq 300); do echo {name}-secret-$n. >&2; done; exit 3");
        dir.write_shell_bot_with(name, "", &log_and_crash, "");
    }
    dir.text("tournament ./ann ./bob --games 2 --size 6 --robots 1 --move-ms 0 --start-ms 0 --out t.db");

    // With logs first, so that the second site must also clear them away.
    for (flag, has_anns) in [("--logs-of ann", true), ("", false)] {
        dir.text(&format!("report t.db --site site --html r.html {flag}"));
        dir.text(&format!("replay t.db --match 1 --html m.html --out m.json {flag}"));
        for text in [whole_site(&dir, "site"), dir.read("r.html"), dir.read("m.html"), dir.read("m.json")] {
            assert!(!text.contains("bob-secret"));
            assert_eq!(["ann-secret-1.", "ann-secret-300."].map(|line| text.contains(line)), [has_anns; 2]);
        }
    }
    assert_eq!(dir.json("replay m.json"), dir.json("replay t.db --match 1"));
    dir.refuses("report t.db --site site --logs-of anne", "did you mean");
}

#[test]
fn a_site_replaces_and_removes_only_its_own_files() {
    let dir = TestDir::new();
    dir.text("tournament idle random --games 5 --size 6 --out many.db");
    dir.text("tournament idle random --games 2 --size 6 --out few.db");
    let own_page = "<!doctype html><p>Mine";

    dir.write("taken/index.html", own_page).refuses("report few.db --site taken", "is not part of a site");
    assert_eq!(dir.read("taken/index.html"), own_page);
    assert_eq!(dir.path("taken").read_dir().unwrap().count(), 1);

    dir.text("report many.db --site site");
    dir.write("site/matches/77.html", own_page).write("site/matches/kept.html", dir.read("site/matches/4.html"));
    dir.text("report few.db --site site");
    let exists = ["1", "4", "77", "kept"].map(|name| dir.path(&format!("site/matches/{name}.html")).exists());
    assert_eq!(exists, [true, false, true, true]);
}

#[test]
fn a_site_of_500_bots_has_small_pages_and_no_dead_link_and_says_what_it_chose() {
    let dir = TestDir::new();
    for bot in 0..500 {
        dir.write(&format!("class/a-student-with-quite-a-long-name-{bot}.ron"), "Recipe(stages: [Random])");
    }
    dir.text("tournament class --sample 600 --games 1 --size 5 --robots 1 --seed 1 --out t.db");

    dir.text("report t.db --site site");

    let front = dir.read("site/index.html");
    assert!(front.contains("Only the first 40 of 500 bots") && front.contains("2 worst losses"));
    for (path, text) in files_of(&dir, "site") {
        assert!(text.len() < 1_000_000, "{}", path.display());
        for link in text.split("<a href=\"").skip(1) {
            let target = link.split(['"', '#']).next().unwrap();
            assert!(path.with_file_name("").join(target).is_file(), "{target} in {}", path.display());
        }
    }
}

#[test]
fn a_site_without_replays_says_so() {
    let dir = TestDir::new();
    dir.text("tournament idle random --games 2 --size 6 --replays none --out t.db");

    dir.text("report t.db --site site");

    assert!(dir.read("site/index.html").contains("no replay was stored"));
    assert!(!whole_site(&dir, "site").contains("matches/"));
}

#[test]
fn a_picture_shows_the_names_and_the_round() {
    let dir = TestDir::new();
    dir.text("play idle --size 5 --seed 1 --replay a.json");
    dir.write("b.json", dir.read("a.json").replace("idle", &"Zoë ".repeat(50)));
    let picture = |words: &str| {
        dir.text(&format!("replay {words} --pixels 16 --png p.png"));
        std::fs::read(dir.path("p.png")).unwrap()
    };

    // An idle bot's board is the same in every round.
    assert_ne!(picture("a.json --round 2"), picture("a.json --round 3"));
    assert_ne!(picture("a.json --round 2"), picture("b.json --round 2"));
}
