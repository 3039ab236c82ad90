//! Handing in, and what comes of it.

use rectangles_core::Rules;
use rectangles_tournament::scenario::Scenario;
use serde_json::{Value, json};

use crate::served::{Served, can_serve, duels, zip_of};
use crate::visitor::{square, wait_until};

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
    let league = Served::duels("idle");
    let ann = league.invite("Ann");

    let first = league.hand_in(&ann, "bot.py", square(4, "one"));
    assert_eq!(verdict(&first), ("accepted", Some(1)));
    assert_logged(&first, "one-log");
    let played = league.wait_for_match("Ann", |_| true);
    assert_eq!(played["versions"], json!([1, 1]));

    let crashed = league.hand_in(&ann, "bot.py", "raise ValueError('oops')");
    assert_eq!(verdict(&crashed), ("rejected", None));
    assert_logged(&crashed, "ValueError: oops");
    assert_eq!(league.standing("Ann")["version"], 1);

    assert_eq!(verdict(&league.hand_in(&ann, "bot.py", square(5, "two"))), ("accepted", Some(2)));
    league.wait_for_match("Ann", |played| played["scores"].as_array().unwrap().contains(&json!(9)));

    // The same code in another wrapping gets no second chance at a rating.
    let again =
        league.hand_in(&ann, "again.zip", zip_of(&[("mine/bot.py", &square(4, "one")), ("mine/.DS_Store", "")]));
    assert_eq!(verdict(&again), ("accepted", Some(1)));
    wait_until("it has its results", || league.standing("Ann")["mean_score"].as_f64() > Some(0.0));

    assert_eq!(league.post("/versions/3/play", &ann, "").status, 303);
    assert_eq!(league.standing("Ann")["version"], 2);
}

#[test]
fn the_ladder_orders_the_bots_and_then_rests() {
    if !can_serve() {
        return;
    }
    let league = Served::duels("");
    for (name, side) in [("Bob", 5), ("Ann", 7), ("Cy", 3)] {
        league.enter(name, side);
    }
    wait_until("the last has played", || league.standing("Cy")["matches"] != 0);

    league.wait_until_settled();

    let standings = league.standings();
    let rows = standings["standings"].as_array().unwrap();
    assert_eq!(Vec::from_iter(rows.iter().map(|row| &row["name"])), ["Ann", "Bob", "Cy"]);
    assert!(league.organisers_page().contains("The order of all 3 entrants is settled."));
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

    league.organise("pause", "on=true");
    league.enter("Al", 8);
    let newcomer = &league.standings()["standings"][3];
    assert_eq!((&newcomer["name"], &newcomer["rank"], &newcomer["low"]), (&json!("Al"), &Value::Null, &Value::Null));
    assert!(league.get("/", "").text().contains("placing: 0 of 20 matches"));
    wait_until("the organiser is told", || league.organisers_page().contains(" of 4. The rest need roughly "));
}

#[test]
fn stand_ins_fill_a_small_field_and_unrated_matches_count_for_nothing() {
    if !can_serve() {
        return;
    }
    let league = Served::start(|options| {
        duels(options, "idle");
        options.players = Some(4);
        options.flags = Scenario::default().with_rules(&Rules::sized(40, 10).with_robots(1).with_max_rounds(30));
    });
    let ann = league.enter("Ann", 4);
    let rated = league.wait_for_match("Ann", |_| true);
    assert_eq!(rated["names"].as_array().unwrap().iter().filter(|&name| name == "stand-in").count(), 2);

    assert_eq!(league.post("/challenges", &ann, "rival=1&rival=").status, 303);

    let unrated = league.wait_for_match("Ann", |played| played["rated"] == false);
    assert_eq!(
        (&unrated["names"], &unrated["scores"][1]),
        (&json!(["Ann", "idle", "stand-in", "stand-in"]), &json!(0))
    );
    assert_eq!(league.post("/challenges", &ann, "rival=2").status, 400);
    league.organise("pause", "on=true");
    assert_eq!([0; 4].map(|_| league.post("/challenges", &ann, "rival=1").status), [303, 303, 303, 429]);
    let rated_count = || league.count("matches WHERE kind = 'rated'");
    wait_until("only rated matches are counted", || league.standing("Ann")["matches"] == rated_count());
}

#[test]
fn no_upload_reaches_outside_the_sandbox() {
    if !can_serve() {
        return;
    }
    let league = Served::duels("");
    let ann = league.invite("Ann");
    let witness = league.path("witness").display().to_string();
    let database = league.path("contest/league.db").display().to_string();
    let manifest = |fields: String| format!("Manifest({fields})").into_bytes();

    for (filename, file, reason) in [
        ("cmd:touch%20witness", Vec::new(), "has no bot in it"),
        ("champion", Vec::new(), "has no bot in it"),
        ("bot.ron", manifest(format!("command: [\"touch\", {witness:?}]")), "No such file"),
        ("bot.ron", manifest(format!("command: \"true\", build: [\"cp\", {database:?}, \".\"]")), "No such file"),
        ("bot.ron", manifest(format!("command: [{:?}]", std::env::current_exe().unwrap())), "outside the upload"),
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
    assert!(!league.path("witness").exists());
}

#[test]
fn limits_refuse_one_entrant_and_leave_the_others_alone() {
    if !can_serve() {
        return;
    }
    let league = Served::start(|options| {
        duels(options, "idle");
        options.upload_mb = Some(1);
    });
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
    assert_ne!(answers[3].header("retry-after"), "");
    league.enter("Ann", 4);
    league.wait_for_match("Ann", |_| true);
    assert_eq!(league.get("/api/submissions/1", &greedy).json()["status"], "waiting");
}

#[test]
fn a_shipped_bot_is_not_an_entry_unless_the_organiser_allows_it() {
    if !can_serve() {
        return;
    }
    let league = Served::duels("");
    let ann = league.invite("Ann");
    let serves = "Manifest(command: \"env rectangles serve champion\")";

    for (filename, file, reason) in [
        ("mine.ron", b"Recipe(stages: [Champion])".to_vec(), "the Champion stage"),
        ("mine.zip", zip_of(&[("x/bot.ron", "Recipe(stages: [Spiral, Champion])")]), "the Champion stage"),
        (
            "mine.ron",
            b"// Mine\nRecipe(about: \"Mine\", stages: [Diamond, Localized])".to_vec(),
            "shipped bot `diamond`",
        ),
        ("bot.ron", serves.into(), "starts Rectangles itself"),
    ] {
        let submission = league.hand_in(&ann, filename, file);

        assert_eq!(verdict(&submission), ("rejected", None));
        assert_logged(&submission, reason);
    }
    league.organise("recipes", "recipes=none");
    assert_logged(&league.hand_in(&ann, "mine.ron", "Recipe(stages: [Spiral, Diamond])"), "This is a recipe, which");
}

#[test]
fn a_waiting_upload_does_not_override_a_later_choice() {
    if !can_serve() {
        return;
    }
    let mut league = Served::duels("");
    let ann = league.enter("Ann", 4);
    league.hand_in(&ann, "bot.py", square(5, ""));
    // It waits for as long as there is no Python.
    let python = crate::trouble::removable_python(&league.path("venv"));
    league.restart(|options| options.flags.host.python = Some(Box::leak(python.into_boxed_path())));
    std::fs::rename(league.path("venv"), league.path("away")).unwrap();
    let waiting = league.upload(&ann, "bot.py", square(6, "")).json();

    assert_eq!(league.post("/versions/1/play", &ann, "").status, 303);
    std::fs::rename(league.path("away"), league.path("venv")).unwrap();

    assert_eq!(verdict(&league.verdict(&ann, &waiting["id"])), ("accepted", Some(3)));
    assert_eq!(league.standing("Ann")["version"], 1);
}

#[test]
fn the_same_file_is_the_same_version_after_the_kit_has_changed() {
    use rectangles_bots::Kit;
    static KITS: [[Kit; 1]; 2] =
        [[Kit { name: "rectangles_kit.py", text: "# One" }], [Kit { name: "rectangles_kit.py", text: "# Two" }]];
    if !can_serve() {
        return;
    }
    let mut league = Served::start(|options| {
        duels(options, "");
        options.resolver.kits = &KITS[0];
    });
    let ann = league.invite("Ann");
    let [first, second] = [4, 5].map(|side| format!("import rectangles_kit\n{}", square(side, "")));
    league.hand_in(&ann, "bot.py", &first);
    league.hand_in(&ann, "bot.py", &second);

    league.restart(|options| options.resolver.kits = &KITS[1]);

    assert_eq!(verdict(&league.hand_in(&ann, "bot.py", &first)), ("accepted", Some(1)));
    assert_eq!(verdict(&league.hand_in(&ann, "bot%20(1).py", &second)), ("accepted", Some(2)));
}
