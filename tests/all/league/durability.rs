//! What a league keeps, whatever happens to its process and its disk.

use std::process::Command;

use serde_json::json;

use super::served::{DUELS, Served, can_serve, square};
use crate::support::{TestDir, count_rows, names_in, project_file, standing, wait_until};

#[test]
fn a_kill_loses_no_upload_and_no_match() {
    if !can_serve() {
        return;
    }
    let mut league = Served::start(&format!("{DUELS} --house idle"));
    let ann = league.enter("Ann", 4);
    let played = league.wait_for_match("Ann", |_| true);

    let id = league.upload(&ann, "bot.py", square(5, "second")).json()["id"].clone();
    league.kill_and_restart();

    assert_eq!(league.verdict(&ann, &id)["version"], 2);
    let before = played["id"].as_u64().unwrap() + 1;
    assert_eq!(league.get(&format!("/api/matches?before={before}"), "").json()["matches"][0], played);
    league.wait_for_match("Ann", |played| played["versions"].as_array().unwrap().contains(&json!(2)));
}

#[test]
fn a_disk_that_takes_nothing_refuses_uploads_and_then_it_goes_on() {
    if !can_serve() {
        return;
    }
    let league = Served::start(&format!("{DUELS} --house idle"));
    let ann = league.enter("Ann", 4);
    let limit_files_to = |bytes: &str| {
        let flags = [format!("--pid={}", league.server.id()), format!("--fsize={bytes}:")];
        assert!(Command::new("prlimit").args(flags).status().unwrap().success());
    };

    limit_files_to("1000");
    let refused = league.upload(&ann, "bot.py", square(5, ""));

    assert!(refused.status == 503 && refused.text().contains("Nothing was stored"), "{refused:?}");
    assert_eq!(league.get("/me", &ann).status, 200);
    assert!(league.get("/organiser", &league.organiser).text().contains("The league keeps trying"));

    limit_files_to("unlimited");
    let accepted = league.hand_in(&ann, "bot.py", square(5, ""));
    assert_eq!((&accepted["id"], &accepted["version"]), (&json!(2), &json!(2)));
    league.wait_until_settled();
    assert_eq!(
        league.standings()["matches"],
        count_rows(&league.dir, "contest/league.db", "matches WHERE kind = 'rated'")
    );
}

#[test]
fn old_replays_are_pruned_and_their_results_stay() {
    if !can_serve() {
        return;
    }
    let league = Served::start(&format!("{DUELS} --house idle --replay-mb 1"));
    let noisy = format!(
        "import os, sys\nfor _ in range(1000): print(os.urandom(200).hex(), file=sys.stderr)\n{}",
        square(4, "")
    );
    league.hand_in(&league.invite("Ann"), "bot.py", noisy);

    let pruned = league.wait_for_match("Ann", |played| played["has_replay"] == false);

    assert_eq!(league.get(&format!("/api/matches/{}/replay", pruned["id"]), "").status, 410);
    assert!(league.get(&format!("/matches/{}", pruned["id"]), "").text().contains("The result stands"));
    assert_eq!(league.matches("Ann")[0]["has_replay"], true);
    let within_the_cap =
        "league WHERE replay_bytes <= 1048576 AND replay_bytes = (SELECT sum(length(bytes)) FROM replays)";
    assert_eq!(count_rows(&league.dir, "contest/league.db", within_the_cap), 1);
}

#[test]
fn a_backup_of_a_running_league_is_a_league() {
    if !can_serve() {
        return;
    }
    let league = Served::start(&format!("{DUELS} --house idle"));
    let ann = league.enter("Ann", 4);
    let played = league.wait_for_match("Ann", |_| true);
    let elsewhere = TestDir::new();

    league.dir.text(&format!("league backup contest '{}'", elsewhere.path("contest").display()));

    league.dir.refuses("league backup contest contest", "name a new or empty folder");
    let copy = Served::start_in(elsewhere, "");
    assert_eq!(copy.get(&format!("/api/matches/{}/replay", played["id"]), &ann).status, 200);
    assert_eq!(copy.post("/challenges", &ann, "rival=1").status, 303);
    copy.wait_for_match("Ann", |played| played["rated"] == false);
}

fn dir_with_the_fixture() -> TestDir {
    let dir = TestDir::new();
    dir.write("contest/league.db", std::fs::read(project_file("tests/fixtures/v1-league/league.db")).unwrap());
    dir
}

#[test]
fn a_league_of_version_1_opens_whole_and_plays_on() {
    if !can_serve() {
        return;
    }
    let tokens = std::fs::read_to_string(project_file("tests/fixtures/v1-league/tokens.json")).unwrap();
    let tokens: serde_json::Value = tokens.parse().unwrap();
    let [ann, organiser] = ["Ann", "organiser"].map(|name| tokens[name].as_str().unwrap());

    let league = Served::start_in(dir_with_the_fixture(), "");

    assert_eq!(names_in(&league.standings()), ["Ann", "Bob", "idle"]);
    assert_eq!(standing(&league.standings(), "Ann")["version"], 2);
    assert!(league.get("/api/matches/1/replay", ann).text().contains("Ann-log"));
    assert!(league.get("/final?shown=1", "").text().contains("Ann wins."));
    assert_eq!(league.post("/organiser/pause", organiser, "on=false").status, 303);
    assert_eq!(league.hand_in(ann, "bot.py", square(8, "Ann"))["version"], 3);
    wait_until("it plays", || standing(&league.standings(), "Ann")["mean_score"] == 36.0);
}

#[test]
fn a_league_of_a_later_version_is_refused() {
    let dir = dir_with_the_fixture();
    rusqlite::Connection::open(dir.path("contest/league.db")).unwrap().pragma_update(None, "user_version", 99).unwrap();

    dir.refuses("league invite contest Cy", "league version 99 is newer than this program");
}
