//! Handing in, and what comes of it.

use serde_json::{Value, json};

use super::served::{DUELS, Served, can_serve, square};
use crate::support::{PROGRAM, TestDir, count_rows, standing, wait_until, zip_of};

fn verdict(submission: &Value) -> (&str, Option<u64>) {
    (submission["status"].as_str().unwrap(), submission["version"].as_u64())
}

#[track_caller]
fn assert_logged(submission: &Value, text: &str) {
    assert!(submission["log"].as_str().unwrap().contains(text), "{submission}");
}

#[test]
fn versions_are_kept_and_a_failed_upload_leaves_the_last_good_one() {
    if !can_serve() {
        return;
    }
    let league = Served::start(&format!("{DUELS} --house idle"));
    let ann = league.invite("Ann");

    let first = league.hand_in(&ann, "bot.py", square(4, "one"));
    assert_eq!(verdict(&first), ("accepted", Some(1)));
    assert_logged(&first, "one-log");
    let played = league.wait_for_match("Ann", |_| true);
    assert_eq!(played["versions"], json!([1, 1]));

    let crashed = league.hand_in(&ann, "bot.py", "raise ValueError('oops')");
    assert_eq!(verdict(&crashed), ("rejected", None));
    assert_logged(&crashed, "ValueError: oops");
    assert_eq!(standing(&league.standings(), "Ann")["version"], 1);

    assert_eq!(verdict(&league.hand_in(&ann, "bot.py", square(5, "two"))), ("accepted", Some(2)));
    league.wait_for_match("Ann", |played| played["scores"].as_array().unwrap().contains(&json!(9)));

    // The same code in another wrapping gets no second chance at a rating.
    let again =
        league.hand_in(&ann, "again.zip", zip_of(&[("mine/bot.py", &square(4, "one")), ("mine/.DS_Store", "")]));
    assert_eq!(verdict(&again), ("accepted", Some(1)));
    wait_until("it has its results", || standing(&league.standings(), "Ann")["mean_score"].as_f64() > Some(0.0));

    assert_eq!(league.post("/versions/3/play", &ann, "").status, 303);
    assert_eq!(standing(&league.standings(), "Ann")["version"], 2);
}

#[test]
fn the_ladder_orders_the_bots_and_then_rests() {
    if !can_serve() {
        return;
    }
    let league = Served::start(&format!("{DUELS} --house none"));
    for (name, side) in [("Bob", 5), ("Ann", 7), ("Cy", 3)] {
        league.enter(name, side);
    }
    wait_until("the last has played", || standing(&league.standings(), "Cy")["matches"] != 0);

    league.wait_until_settled();

    let standings = league.standings();
    let rows = standings["standings"].as_array().unwrap();
    assert_eq!(Vec::from_iter(rows.iter().map(|row| &row["name"])), ["Ann", "Bob", "Cy"]);
    assert!(rows.iter().all(|row| row["low"].as_f64() < row["high"].as_f64() && row["provisional"] == false));
    assert_eq!((&rows[0]["losses"], &rows[0]["mean_score"], &rows[2]["wins"]), (&json!(0), &json!(25.0), &json!(0)));

    let mut ids = Vec::new();
    let mut before = json!(u32::MAX);
    while !before.is_null() {
        let page = league.get(&format!("/api/matches?entrant=bob&limit=7&before={before}"), "").json();
        ids.extend(page["matches"].as_array().unwrap().iter().map(|played| played["id"].as_u64().unwrap()));
        before = page["next_before"].clone();
    }
    assert!(ids.is_sorted_by(|a, b| a > b));
    assert_eq!(rows[1]["matches"], ids.len());
}

#[test]
fn stand_ins_fill_a_small_field_and_unrated_matches_count_for_nothing() {
    if !can_serve() {
        return;
    }
    let league = Served::start("--size 40x10 --robots 1 --max-rounds 30 --house idle");
    let ann = league.enter("Ann", 4);
    let rated = league.wait_for_match("Ann", |_| true);
    assert_eq!(rated["names"].as_array().unwrap().iter().filter(|&name| name == "stand-in").count(), 2);

    assert_eq!(league.post("/challenges", &ann, "rival=1&rival=").status, 303);

    let unrated = league.wait_for_match("Ann", |played| played["rated"] == false);
    assert_eq!((&unrated["names"], &unrated["scores"]), (&json!(["Ann", "idle"]), &json!([4, 0])));
    assert_eq!(league.post("/challenges", &ann, "rival=2").status, 400);
    league.organise("pause", "on=true");
    assert_eq!([0; 4].map(|_| league.post("/challenges", &ann, "rival=1").status), [303, 303, 303, 429]);
    let rated_count = || count_rows(&league.dir, "contest/league.db", "matches WHERE kind = 'rated'");
    wait_until("only rated matches are counted", || standing(&league.standings(), "Ann")["matches"] == rated_count());
}

#[test]
fn no_upload_reaches_outside_the_sandbox() {
    if !can_serve() {
        return;
    }
    let league = Served::start(&format!("{DUELS} --house none"));
    let ann = league.invite("Ann");
    let witness = league.dir.path("witness").display().to_string();
    let database = league.dir.path("contest/league.db").display().to_string();
    let manifest = |fields: String| format!("Manifest({fields})").into_bytes();

    for (filename, file, reason) in [
        ("cmd:touch%20witness", Vec::new(), "has no bot in it"),
        ("champion", Vec::new(), "has no bot in it"),
        ("bot.ron", manifest(format!("command: [\"touch\", {witness:?}]")), "No such file"),
        ("bot.ron", manifest(format!("command: \"true\", build: [\"cp\", {database:?}, \".\"]")), "No such file"),
        ("bot.ron", manifest(format!("command: [{:?}, \"serve\", \"idle\"]", PROGRAM)), "outside the upload"),
        ("bot.ron", manifest("command: \"/usr/../bin/true\"".to_owned()), "outside the upload"),
        ("bot.ron", manifest("command: \"ls\", folder: \"../../..\"".to_owned()), "outside the upload"),
        ("../../x.py", format!("open({database:?})").into_bytes(), "FileNotFoundError"),
        ("x.zip", zip_of(&[("../main.py", "")]), "x.zip: its entry `../main.py` leads out"),
        ("x.zip", zip_of(&[("main.py", &format!("link to {database}"))]), "is a link"),
        ("x.ron", b"Recipe(stages: [Nonsense])".to_vec(), "x.ron:1"),
    ] {
        let submission = league.hand_in(&ann, filename, file);

        assert_eq!(verdict(&submission), ("rejected", None));
        assert_logged(&submission, reason);
        assert!(!submission["log"].as_str().unwrap().contains("contest/cache"), "{submission}");
    }
    assert!(!league.dir.path("witness").exists());
}

#[test]
fn a_recipe_plays_as_a_confined_program() {
    if !can_serve() {
        return;
    }
    let league = Served::start(&format!("{DUELS} --house idle"));
    let ann = league.invite("Ann");

    assert_eq!(verdict(&league.hand_in(&ann, "mine.ron", "Recipe(stages: [Spiral])")), ("accepted", Some(1)));

    let played = league.wait_for_match("Ann", |_| true);
    // Only an outside bot is sent the protocol's first message.
    assert!(league.get(&format!("/api/matches/{}/replay", played["id"]), &ann).text().contains("greeting"));
}

#[test]
fn limits_refuse_one_entrant_and_leave_the_others_alone() {
    if !can_serve() {
        return;
    }
    let league = Served::start(&format!("{DUELS} --house idle --upload-mb 1"));
    let greedy = league.invite("Greedy");

    for (answer, status) in [
        (league.upload("", "bot.py", "x"), 401),
        (league.upload("wrong", "bot.py", vec![b'#'; 4 << 20]), 401),
        (league.upload(&greedy, "bot.py", vec![b'#'; (1 << 20) + 1]), 413),
        (league.upload(&greedy, "", "x"), 400),
    ] {
        assert!(answer.status == status && answer.json()["error"].is_string(), "{answer:?}");
    }

    let slow = "Manifest(command: \"true\", build: \"sleep 500\")";
    let answers = [0; 4].map(|_| league.upload(&greedy, "bot.ron", slow));
    assert_eq!(answers.each_ref().map(|answer| answer.status), [202, 202, 202, 429]);
    league.enter("Ann", 4);
    league.wait_for_match("Ann", |_| true);
    assert_eq!(league.get("/api/submissions/1", &greedy).json()["status"], "waiting");
}

#[test]
fn submit_sends_what_a_bot_needs_and_says_what_came_of_it() {
    if !can_serve() {
        return;
    }
    let league = Served::start(&format!("{DUELS} --house none"));
    let token = league.invite("Ann");
    let home = TestDir::new().with_variable("RECTANGLES_TOKEN", &token).with_variable("NO_PROXY", "*");
    let to = format!("--to {}/", league.url);
    home.write("mine.py", "import helper").write("helper.py", square(4, "helper")).write("other.py", "private");
    home.write("folder/main.py", square(5, "\\x1b[2J")).write("bad.py", "def").text("new-bot kit-bot");

    let with_a_module = home.json(&format!("submit mine.py {to}"));
    assert_eq!(verdict(&with_a_module), ("accepted", Some(1)));
    let sent = league.get("/submissions/1/file", &token).text();
    assert!(sent.contains("helper.py") && !sent.contains("other.py"));

    let text = home.text(&format!("submit folder {to}"));
    assert!(text.contains("Accepted as version 2") && !text.contains('\u{1b}'), "{text}");
    assert!(
        home.text(&format!("submit kit-bot.py --to {}/enter/{token} --token ''", league.url)).contains("version 3")
    );

    let rejected = home.run(&format!("submit bad.py {to}"));
    assert!(rejected.code == Some(1) && rejected.output.contains("SyntaxError"), "{rejected:?}");
    home.refuses(&format!("submit mine.py {to} --token wrong"), "not valid");
    home.refuses(&format!("submit mine.py {to} --token ''"), "RECTANGLES_TOKEN");
    home.refuses(&format!("submit mondrian {to}"), "no such file or folder");
}
