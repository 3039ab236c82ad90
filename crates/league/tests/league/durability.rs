//! What a league keeps, whatever happens to its process and its disk.

use std::os::unix::fs::PermissionsExt;
use std::path::Path;

use rectangles_league::{back_up, invite};
use rusqlite::Connection;
use tempfile::TempDir;

use crate::served::{Served, can_serve, duels, project_file};
use crate::visitor::{square, wait_until};

#[test]
fn old_replays_are_pruned_and_their_results_stay() {
    if !can_serve() {
        return;
    }
    let league = Served::start(|options| {
        duels(options, "idle");
        options.replay_mb = Some(1);
    });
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
    assert_eq!(league.count(within_the_cap), 1);
}

#[test]
fn a_backup_of_a_running_league_is_a_league() {
    if !can_serve() {
        return;
    }
    let league = Served::duels("idle");
    let ann = league.enter("Ann", 4);
    let played = league.wait_for_match("Ann", |_| true);
    let elsewhere = TempDir::new().unwrap();
    let copy = elsewhere.path().join("contest");
    // A backup that was killed leaves these.
    std::fs::create_dir(&copy).unwrap();
    for name in ["unfinished-a1B2c3", "unfinished-a1B2c3-journal"] {
        std::fs::write(copy.join(name), "half").unwrap();
    }

    back_up(&league.folder, &copy).unwrap();

    assert_eq!(copy.read_dir().unwrap().count(), 1);
    assert!(back_up(&league.folder, &copy).unwrap_err().to_string().contains("name a new or empty folder"));
    let copy = Served::start_in(elsewhere, |_| {});
    assert_eq!(copy.get(&format!("/api/matches/{}/replay", played["id"]), &ann).status, 200);
    assert_eq!(copy.post("/challenges", &ann, "rival=1").status, 303);
    copy.wait_for_match("Ann", |played| played["rated"] == false);
}

fn dir_with_the_fixture(version: u32) -> TempDir {
    let dir = TempDir::new().unwrap();
    std::fs::create_dir(dir.path().join("contest")).unwrap();
    std::fs::copy(
        project_file(&format!("tests/fixtures/v{version}-league/league.db")),
        dir.path().join("contest/league.db"),
    )
    .unwrap();
    dir
}

fn tokens_of_the_fixture(version: u32) -> serde_json::Value {
    let file = project_file(&format!("tests/fixtures/v{version}-league/tokens.json"));
    std::fs::read_to_string(file).unwrap().parse().unwrap()
}

fn database(dir: &TempDir) -> Connection {
    Connection::open(dir.path().join("contest/league.db")).unwrap()
}

#[test]
fn a_league_of_version_1_opens_whole_and_plays_on() {
    if !can_serve() {
        return;
    }
    let tokens = tokens_of_the_fixture(1);
    let [ann, organiser] = ["Ann", "organiser"].map(|name| tokens[name].as_str().unwrap());

    let league = Served::start_in(dir_with_the_fixture(1), |_| {});

    assert_eq!(league.names(), ["Ann", "Bob", "idle"]);
    assert_eq!(league.standing("Ann")["version"], 2);
    assert!(league.get("/api/matches/1/replay", ann).text().contains("Ann-log"));
    assert!(league.get("/final?shown=1", "").text().contains("Ann wins."));
    assert_eq!(league.post("/organiser/pause", organiser, "on=false").status, 303);
    let first_file = league.get("/submissions/1/file", ann).bytes;
    assert_eq!(league.hand_in(ann, "again.py", first_file)["version"], 1);
    assert_eq!(league.hand_in(ann, "bot.py", square(8, "Ann"))["version"], 3);
    wait_until("it plays", || league.standing("Ann")["mean_score"] == 36.0);
}

#[test]
fn a_league_of_version_2_opens_whole() {
    if !can_serve() {
        return;
    }
    let tokens = tokens_of_the_fixture(2);
    let [ann, organiser, code] = ["Ann", "organiser", "join_code"].map(|name| tokens[name].as_str().unwrap());

    let league = Served::start_in(dir_with_the_fixture(2), |_| {});

    assert_eq!(league.names(), ["Ann", "Bob", "Cy", "idle"]);
    assert!(league.standings()["matches"] == 0 && league.matches("").iter().all(|played| played["void"] == true));
    assert!(league.get("/final?shown=1", ann).text().contains("Ann wins."));
    let page = league.get("/organiser", organiser).text();
    for text in [code, "Everyone else sees final 1", "Count them again", "value=\"none\" checked"] {
        assert!(page.contains(text), "{text}");
    }
}

#[test]
fn a_league_of_a_later_version_is_refused() {
    let dir = dir_with_the_fixture(1);
    database(&dir).pragma_update(None, "user_version", 99).unwrap();

    let refused = invite(&dir.path().join("contest"), &["Cy".to_owned()], false).err().unwrap();

    assert!(refused.to_string().contains("league version 99 is newer than this program"), "{refused}");
}

#[test]
fn a_league_that_an_older_program_serves_is_copied_but_not_migrated() {
    let dir = dir_with_the_fixture(1);
    let folder = dir.path().join("contest");
    let lock = std::fs::File::create(folder.join("serving.lock")).unwrap();
    lock.lock().unwrap();

    let refused = invite(&folder, &["Cy".to_owned()], false).err().unwrap();
    back_up(&folder, &dir.path().join("copy")).unwrap();

    assert!(refused.to_string().contains("is being served by an older Rectangles"), "{refused}");
    assert_eq!(database(&dir).pragma_query_value(None, "user_version", |row| row.get(0)), Ok(1));
}

#[test]
fn version_1_keeps_its_join_code_and_both_spellings_of_a_name() {
    if !can_serve() {
        return;
    }
    let dir = dir_with_the_fixture(1);
    let sql = "UPDATE league SET settings = json_set(settings, '$.join_code', 'ab10c-de2f1');
        INSERT INTO entrants (name, name_key) VALUES ('Zoe\u{308}', 'zoe\u{308}'), ('Zoë', 'zoë'), ('E\u{301}d', 'e\u{301}d')";
    database(&dir).execute_batch(sql).unwrap();

    let league = Served::start_in(dir, |_| {});

    assert_eq!(league.post("/join", "", "name=Cy&code=AB10C-DE2F1").status, 303);
    assert_eq!(league.post("/join", "", "name=%C3%A9d&code=AB10C-DE2F1").status, 400);
    assert_eq!(
        [league.count("entrants WHERE name LIKE 'Zo%'"), league.count("league WHERE settings LIKE '%de2f1%'")],
        [2, 0]
    );
}

#[test]
fn the_database_file_alone_has_every_upload_that_was_acknowledged() {
    if !can_serve() {
        return;
    }
    let league = Served::duels("");
    let ann = league.enter("Ann", 4);
    let copy = league.path("copy.db");

    league.hand_in(&ann, "bot.py", square(5, ""));
    // Another process must do it, since closing the file here would drop SQLite's locks on it.
    assert!(
        std::process::Command::new("cp").arg(league.folder.join("league.db")).arg(&copy).status().unwrap().success()
    );

    assert_eq!(Connection::open(copy).unwrap().query_row("SELECT count(*) FROM files", [], |row| row.get(0)), Ok(2));
}

#[test]
fn all_that_is_in_the_folder_is_private_by_its_own_mode() {
    if !can_serve() {
        return;
    }
    let mode = |path: &Path| path.metadata().unwrap().permissions().mode() & 0o777;
    let old = dir_with_the_fixture(1);
    std::fs::create_dir(old.path().join("contest/cache")).unwrap();

    for league in [Served::duels(""), Served::start_in(old, |_| {})] {
        league.enter("Cy", 4);
        back_up(&league.folder, &league.path("copy")).unwrap();

        let entries = [&league.folder, &league.path("copy")].map(|folder| folder.read_dir().unwrap());
        let paths: Vec<_> = entries.into_iter().flatten().map(|entry| entry.unwrap().path()).collect();
        assert_eq!(paths.len(), 6, "{paths:?}");
        assert!(paths.iter().all(|path| mode(path) & 0o077 == 0), "{paths:?}");
    }
}
