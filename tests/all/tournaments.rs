//! `tournament`, its results file, and the commands that read it.

use std::process::Command;

use rusqlite::Connection;
use serde_json::{Value, json};

use crate::outside_bots;
use crate::support::{PROGRAM, Ran, TestDir, count_rows, names_in, standing, wait_until};

const RUN: &str = "tournament mondrian diamond random --size 14 --robots 2 --seed 5";

#[test]
fn standings_are_the_same_whatever_the_jobs_the_order_or_the_storage() {
    let dir = TestDir::new();
    let plain = dir.json(&format!("{RUN} --games 20 --jobs 1"));
    assert_eq!(plain["matches"], 60);
    let last = &plain["standings"][2];
    assert!(
        last["name"] == "random"
            && last["matches"] == 40
            && last["low"].as_f64() < last["rating"].as_f64()
            && last["rating"].as_f64() < last["high"].as_f64()
    );
    for other in [
        format!("{RUN} --games 20 --jobs 3 --out t.db"),
        "report t.db".to_owned(),
        format!("{} --games 20", RUN.replace("mondrian diamond", "diamond mondrian")),
    ] {
        let other = dir.json(&other);
        assert_eq!((&other["standings"], &other["rounds"]), (&plain["standings"], &plain["rounds"]));
    }
    assert_eq!([count_rows(&dir, "t.db", "results"), count_rows(&dir, "t.db", "replays")], [120, 60]);
}

#[test]
fn a_stored_match_can_be_listed_replayed_and_played_again() {
    let dir = TestDir::new();
    dir.text(&format!("{RUN} --games 6 --players 2,3 --vision none,2 --out t.db"));
    let losses: Vec<Value> = dir
        .text("matches t.db --bot diamond --losses --json")
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect();
    let deficit = |played: &Value| {
        let seats = played["seats"].as_array().unwrap();
        seats.iter().map(|seat| seat["score"].as_i64().unwrap()).max().unwrap()
            - seats.iter().find(|seat| seat["name"] == "diamond").unwrap()["score"].as_i64().unwrap()
    };
    assert!(
        losses.len() > 1 && losses.is_sorted_by_key(|played| -deficit(played)) && deficit(losses.last().unwrap()) > 0
    );
    let again = dir.json(losses[0]["command"].as_str().unwrap().trim_start_matches("rectangles "));
    assert_eq!(dir.json(&format!("replay t.db --match {}", losses[0]["match"]))["board"], again["board"]);
    assert!(dir.text("report t.db").contains("3 players, 14 × 14, 2 robots, vision 2"));
    dir.refuses("replay t.db --match 999", "has no match 999");
    dir.refuses("matches t.db --bot diamnod", "did you mean `diamond`?");
}

#[test]
#[cfg(unix)]
fn a_run_that_is_interrupted_and_killed_ends_as_an_unbroken_one() {
    let dir = TestDir::new();
    for signal in [libc::SIGKILL, libc::SIGINT] {
        let before = count_rows(&dir, "t.db", "matches");
        let mut run = dir.spawn(&format!("{RUN} --games 1000000 --out t.db"));
        wait_until("more matches are stored", || count_rows(&dir, "t.db", "matches") > before);
        dir.refuses(&format!("{RUN} --games 1000000 --out t.db"), "another run is writing");
        run.signal(signal);
        let ran = run.wait();
        assert!(signal == libc::SIGKILL || (ran.code == Some(1) && ran.errors.contains("again to go on")), "{ran:#?}");
    }
    // The plan was long only so that it could not finish early. This cuts it to a little more than was played.
    let games = dir.json("report t.db")["matches"].as_u64().unwrap() / 3 + 200;
    Connection::open(dir.path("t.db")).unwrap().execute("UPDATE tournament SET games = ?", [games]).unwrap();
    let resumed = dir.json(&format!("{} --games {games} --out t.db --jobs 1", RUN.replace("--seed 5", "")));
    assert_eq!(resumed["standings"], dir.json(&format!("{RUN} --games {games}"))["standings"]);
}

#[test]
#[cfg(unix)]
fn a_full_disk_loses_nothing() {
    let dir = TestDir::new();
    dir.text(&format!("{RUN} --games 5 --out t.db"));
    // A limit on file size fails writes as a full disk does.
    let script = format!("trap '' XFSZ; ulimit -f 160; exec '{PROGRAM}' {RUN} --games 200 --out t.db");
    let ran = Ran::from(Command::new("sh").args(["-c", &script]).current_dir(dir.path("")).output().unwrap());
    assert!(ran.code == Some(1) && ran.errors.contains("cannot write t.db"), "{ran:#?}");
    assert!((15..600).contains(&dir.json("report t.db")["matches"].as_u64().unwrap()));
    assert_eq!(
        dir.json(&format!("{RUN} --games 200 --out t.db"))["standings"],
        dir.json(&format!("{RUN} --games 200"))["standings"]
    );
}

#[test]
fn a_time_limit_stops_a_run_without_an_error() {
    let ran = TestDir::new().run(&format!("{RUN} --games 100000000 --hours 0.00005"));
    assert!(
        ran.code == Some(0)
            && ran.errors.contains("300,000,000 matches to play")
            && ran.errors.contains("The time is up"),
        "{ran:#?}"
    );
}

#[test]
fn a_changed_plan_is_refused_and_a_changed_or_added_bot_plays_only_its_own_matches() {
    let dir = TestDir::new();
    let run = |rest: &str| format!("tournament mine.ron random idle {rest} --size 12 --seed 3");
    dir.write("mine.ron", "Recipe(stages: [Localized])").text(&run("--games 4 --out t.db"));
    dir.refuses(
        &run("--games 4 --out t.db --robots 3"),
        "it has 2 players, 12 × 12, 8 robots, not 2 players, 12 × 12, 3 robots",
    );
    dir.refuses(&run("--games 4 --out t.db").replace("--seed 3", "--seed 4"), "it has seed 3, not seed 4");
    dir.refuses(&run("--games 3 --out t.db"), "can be raised but not lowered");
    dir.refuses(&run("--games 4 --out t.db").replace(" idle", ""), "idle is in it");
    dir.write("mine.ron", "// Only a comment.\nRecipe(stages: [Localized])");
    assert!(dir.run(&run("--games 5 --out t.db")).errors.contains("Played 3 matches"));

    dir.write("mine.ron", "Recipe(stages: [Army])");
    dir.refuses(&run("army --games 5 --out t.db"), "mine.ron has changed, army is new");
    let refresh = "tournament army idle random mine.ron --size 12 --games 5 --out t.db --refresh";
    assert!(dir.run(refresh).errors.contains("Played 25 matches"));
    assert_eq!(dir.json("report t.db")["standings"], dir.json(&run("army --games 5"))["standings"]);
    assert_eq!(count_rows(&dir, "t.db", "replays JOIN matches ON id = match_id"), 30);
}

#[test]
fn a_file_that_is_not_ours_is_never_touched() {
    let dir = TestDir::new();
    dir.write("notes.db", "precious").text(&format!("{RUN} --games 1 --out ours.db"));
    Connection::open(dir.path("other.db")).unwrap().execute_batch("CREATE TABLE matches (x)").unwrap();
    std::fs::copy(dir.path("ours.db"), dir.path("newer.db")).unwrap();
    Connection::open(dir.path("newer.db")).unwrap().execute_batch("PRAGMA user_version = 4").unwrap();
    for (file, reason) in [
        ("notes.db", "not a Rectangles results file"),
        ("other.db", "not a Rectangles results file"),
        ("newer.db", "is newer"),
    ] {
        let before = std::fs::read(dir.path(file)).unwrap();
        for command in [format!("{RUN} --out {file}"), format!("merge {file} ours.db"), format!("report {file}")] {
            dir.refuses(&command, reason);
        }
        assert_eq!(std::fs::read(dir.path(file)).unwrap(), before);
    }
    dir.refuses("report ours.db --csv ours.db", "is one of the files that are being read");
    dir.refuses("report ours.db --csv newer.db", "is a results file");
    Connection::open(dir.path("ours.db")).unwrap().execute_batch("UPDATE seats SET bot = 9").unwrap();
    dir.refuses("report ours.db", "is damaged: match 0 does not fit the plan");
}

#[test]
fn shards_merge_into_the_whole() {
    let dir = TestDir::new();
    let shards: u64 = (1..=4)
        .map(|shard| {
            dir.json(&format!("{RUN} --games 5 --shard {shard}/4 --out {shard}.db"))["matches"].as_u64().unwrap()
        })
        .sum();
    assert_eq!(shards, 15);
    let partial = dir.run("merge all.db 1.db 2.db 2.db 4.db");
    assert!(
        partial.code == Some(0) && partial.errors.contains("4 matches missing: 2, 6, 10, 14 (of 4 shards, from 3)"),
        "{partial:#?}"
    );
    assert_eq!(dir.json("merge all.db 3.db 1.db")["standings"], dir.json(&format!("{RUN} --games 5"))["standings"]);
    assert_eq!(count_rows(&dir, "all.db", "replays"), 15);

    dir.text(&format!("{} --games 5 --shard 3/4 --out foreign.db", RUN.replace("--seed 5", "--seed 6")));
    dir.refuses("merge mixed.db 1.db foreign.db", "is not of the same tournament as 1.db: it has seed 6, not seed 5");
    assert!(!dir.path("mixed.db").exists());
    dir.refuses("tournament idle random --shard 1/2", "needs --seed");
    dir.refuses("tournament idle random --shard 3/2 --seed 1", "I from 1 to N");
}

#[test]
fn a_class_folder_is_entered_whole_and_all_its_failures_are_listed() {
    let Some(dir) = outside_bots::dir_with_rogue().filter(|_| crate::support::has_sandbox()) else { return };
    dir.text("new-bot class/ann --lang python");
    dir.write("class/bob.ron", "Recipe(stages: [Army])")
        .write("class/notes.txt", "")
        .write("class/cat.py", "syntax error");
    dir.write("class/dan/bot.ron", "Manifest(name: \"dan\", command: \"main.py plain\")")
        .write("class/dan/main.py", dir.read("rogue.py"));
    dir.write("class/eve.ron", "Manifest(command: \"eve.py plain\")").write("class/eve.py", dir.read("rogue.py"));
    dir.write("class/fay.ron", "Recipe(stages: [Armie])")
        .write("class/gus.ron", "Manifest(command: \"no-such-program\")");
    let run = "tournament class --games 1 --size 8 --max-rounds 4 --move-ms 0 --start-ms 0 --out t.db";
    for failure in
        ["2 bots cannot play", "fay.ron:1:17", "gus.ron cannot be started", "cat.py in its trial: crash in round 0"]
    {
        dir.refuses(run, failure);
    }
    let result = dir.json(&format!("{run} --skip-broken"));
    assert_eq!(names_in(&result), ["class/ann.py", "class/bob.ron", "class/eve.ron", "dan"]);

    dir.write("class/dan/.DS_Store", "not its own").text(&format!("{run} --skip-broken"));
    dir.write("class/dan/weights.txt", "").refuses(&format!("{run} --skip-broken"), "dan has changed");
}

#[test]
fn a_rare_crash_is_kept_with_the_command_that_repeats_it() {
    let Some(dir) = outside_bots::dir_with_rogue() else { return };
    let ran = dir.run("tournament 'cmd:rogue.py rare' random --games 12 --size 6 --max-rounds 5 --seed 1 --move-ms 0 --start-ms 0 --out t.db --replays faults --json");
    let faults = standing(&serde_json::from_str(&ran.output).unwrap(), "cmd:rogue.py rare")["faults"].as_u64().unwrap();
    assert!((1..12).contains(&faults) && count_rows(&dir, "t.db", "replays") == faults);
    let again = ran.errors.lines().find_map(|line| line.trim().strip_prefix("To repeat it: rectangles ")).unwrap();
    assert!(dir.text(again).contains("last words"));
    assert!(dir.text("matches t.db --faults").contains("last words"));
}

#[test]
fn identical_games_are_pointed_out() {
    let dir = TestDir::new();
    let ran = dir.run("tournament idle idle --games 10 --size 5 --json");
    assert!(ran.errors.contains("8 matches went exactly as another"), "{ran:#?}");
    assert_eq!(standing(&serde_json::from_str(&ran.output).unwrap(), "idle#2")["draws"], 10);
    assert_eq!(dir.json(&format!("{RUN} --games 10"))["identical_games"], 0);
}

fn dir_with_hostile_names() -> TestDir {
    let dir = TestDir::new();
    dir.write(
        "a.ron",
        r#"Recipe(name: "<script>document.body.remove()</script>\"'); DROP TABLE bots;--", stages: [Army])"#,
    );
    dir.write("b.ron", r#"Recipe(name: "=1+1", stages: [Localized])"#);
    dir.text("tournament a.ron b.ron idle --games 3 --size 12 --out t.db");
    dir.text("report t.db --html r.html --csv r.csv");
    dir
}

#[test]
fn names_stay_text_in_every_report() {
    let dir = dir_with_hostile_names();
    assert!(!dir.read("r.html").contains("<script>document") && dir.read("r.html").contains("&lt;script&gt;"));
    let names: Vec<String> =
        csv::Reader::from_path(dir.path("r.csv")).unwrap().records().map(|row| row.unwrap()[0].to_owned()).collect();
    assert!(
        names.contains(&"'=1+1".to_owned()) && names.iter().any(|name| name.ends_with("DROP TABLE bots;'--")),
        "{names:?}"
    );
}

#[test]
fn a_duel_stops_when_it_knows_and_at_the_same_match_whatever_the_jobs() {
    let dir = TestDir::new();
    let verdict = |words: &str| {
        let result = dir.json(&format!("duel {words} --size 14 --robots 2 --seed 1"));
        (result["verdict"].clone(), result["matches"].as_u64().unwrap())
    };
    assert_eq!(verdict("mondrian idle"), (json!("better"), 37));
    assert_eq!(verdict("idle idle").0, "not_better");
    assert_eq!(verdict("mondrian mondrian --games 10"), (json!("undecided"), 10));
    assert_eq!(verdict("random diamond --jobs 1"), verdict("random diamond --jobs 4"));
    dir.refuses("duel idle random --elo0 50", "--elo1 must be above --elo0");
}
