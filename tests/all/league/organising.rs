//! What the organiser does, from the first command to the final.

use serde_json::json;

use super::served::{DUELS, Served, between, can_serve, square};
use crate::support::{Ran, TestDir, count_rows, names_in, standing, wait_until, zip_of};

#[test]
fn with_no_sandbox_it_does_not_start() {
    let dir = TestDir::new();

    let ran = Ran::from(dir.command("league serve contest --listen 0").env("PATH", "").output().unwrap());

    assert!(ran.code == Some(1) && ran.errors.contains("apt install bubblewrap"), "{ran:?}");
    assert!(!dir.path("contest").exists());
}

#[test]
fn a_start_that_would_do_harm_is_refused() {
    if !can_serve() {
        return;
    }
    let mut league = Served::start(DUELS);
    let second = league.dir.run("league serve contest --listen 0");
    assert!(second.code == Some(1) && second.errors.contains(&format!("already being served, at {}", league.url)));
    league.server.signal(libc::SIGTERM);
    assert_eq!(league.server.wait().code, Some(0));
    league.dir.write("mine/notes.txt", "").write("other/league.db", "not a database, but long enough to be looked at");

    for (flags, reason) in [
        ("contest --size 30", "is played with --size 20x10 --robots 1"),
        ("contest --players 4", "--players 2"),
        ("new --clock wall", "always uses --clock cpu"),
        ("new --size 20,30", "one value for each rule"),
        ("new --house mondrain", "did you mean `mondrian`?"),
        ("new --url example.org/league", "an address with no path"),
        ("mine", "is in use for something else"),
        ("other", "league.db: file is not a database"),
    ] {
        league.dir.refuses(&format!("league serve {flags} --listen 0"), reason);
    }
    assert!(!league.dir.path("new").exists());
    league.dir.refuses("league invite contest Ann diamond", "the name of a house bot");
    assert_eq!(count_rows(&league.dir, "contest/league.db", "entrants WHERE name = 'Ann'"), 0);
}

#[test]
fn people_come_in_by_a_class_list_or_a_join_code() {
    if !can_serve() {
        return;
    }
    let league = Served::start(&format!("{DUELS} --house none --url https://league.example.org"));
    let ann = league.invite("Ann");

    let page = league.organise("entrants", "names=ann%0D%0ABob%09Builder%0D%0A");
    let bob = between(&page, "https://league.example.org/enter/", "<");
    assert!(league.get("/me", bob).text().contains("<h1>Bob Builder") && league.get("/me", &ann).status == 200);

    league.organise("join-code", "on=true");
    let page = league.get("/organiser", &league.organiser).text();
    let code = between(&page, "join-code\">", "<").to_uppercase();
    assert_eq!(league.post("/join", "", "name=Cy&code=wrong").status, 403);
    assert_eq!(league.post("/join", "", &format!("name=ANN&code={code}")).status, 400);
    let joined = league.post("/join", "", &format!("name=Cy&code={code}"));
    assert!(joined.header("set-cookie").ends_with("; Secure"));
    assert!(league.get("/me", between(joined.header("set-cookie"), "=", ";")).text().contains("<h1>Cy"));

    league.organise("join-code", "on=false");
    assert_eq!(league.post("/join", "", &format!("name=Di&code={code}")).status, 403);
}

#[test]
fn the_organiser_renames_withdraws_and_chooses_house_bots() {
    if !can_serve() {
        return;
    }
    let league = Served::start(&format!("{DUELS} --house idle"));
    let ann = league.enter("Ann", 4);
    let id = league.wait_for_match("Ann", |_| true)["id"].clone();
    league.get(&format!("/matches/{id}"), "");

    league.organise("entrants/2/name", "name=Anna");
    league.organise("house", "bot=random&bot=spiral");

    assert_eq!(names_in(&league.standings()), ["Anna", "random", "spiral"]);
    assert!(league.get(&format!("/matches/{id}"), "").text().contains("\"Anna\""));
    assert_eq!(league.post("/organiser/house", &league.organiser, "bot=cmd:true").status, 400);

    league.organise("entrants/2/withdrawn", "on=true");
    assert_eq!(names_in(&league.standings()), ["random", "spiral"]);
    assert_eq!(league.upload(&ann, "bot.py", square(5, "")).status, 403);
    league.organise("entrants/2/withdrawn", "on=false");
    wait_until("her results are back", || standing(&league.standings(), "Anna")["matches"] != 0);
}

#[test]
fn a_pause_holds_matches_but_not_trials() {
    if !can_serve() {
        return;
    }
    let league = Served::start(&format!("{DUELS} --house none"));
    league.organise("pause", "on=true");

    for (name, side) in [("Ann", 4), ("Bob", 5), ("Cy", 6)] {
        league.enter(name, side);
    }

    assert!(league.matches("").is_empty());
    league.organise("pause", "on=false");
    league.wait_for_match("Ann", |_| true);
}

#[test]
fn at_the_deadline_there_is_a_final_and_a_folder_for_a_tournament() {
    if !can_serve() {
        return;
    }
    let mut league = Served::start(&format!("{DUELS} --house none"));
    let ann = league.enter("Ann", 7);
    league.enter("Bob B", 5);
    let zipped = zip_of(&[("cy/main.py", &square(3, "cy"))]);
    league.hand_in(&league.invite("Bob/B"), "cy.zip", zipped);
    league.invite("Absent");
    wait_until("the last has played", || standing(&league.standings(), "Bob/B")["matches"] != 0);
    league.organise("deadline", "time=2020-01-31T23:59");
    assert!(league.upload(&ann, "bot.py", "").json()["error"].as_str().unwrap().contains("31 January 2020, 23:59"));
    assert_eq!(league.post("/versions/1/play", &ann, "").status, 403);
    league.wait_until_settled();

    league.organise("final", "finalists=3&games=4");
    league.kill_and_restart();

    let bracket = |shown: u32, token: &str| league.get(&format!("/final?shown={shown}"), token).text();
    wait_until("the final is over", || bracket(2, &league.organiser).contains("Ann wins."));
    assert_eq!(count_rows(&league.dir, "contest/league.db", "matches WHERE kind = 'final'"), 8);
    assert!(
        bracket(0, &league.organiser).contains("Winner of Semi-final 1")
            && !bracket(0, &league.organiser).contains("cells<")
    );
    assert!(bracket(1, &league.organiser).contains("36 cells") && !bracket(1, &league.organiser).contains("wins."));
    let last_match = format!("/matches/{}", count_rows(&league.dir, "contest/league.db", "matches"));
    let seen_by_ann = || {
        (
            bracket(2, &ann).contains("wins."),
            league.get(&last_match, &ann).status,
            league.get("/final/ties/1", &ann).status,
        )
    };
    assert_eq!(seen_by_ann(), (false, 404, 404));
    league.organise("final/publish", "");
    assert_eq!(seen_by_ann(), (true, 200, 200));

    let download = league.get("/organiser/submissions.zip", &league.organiser).bytes;
    let dir = TestDir::new();
    zip::ZipArchive::new(std::io::Cursor::new(download)).unwrap().extract(dir.path("")).unwrap();
    let report = dir.json(&format!("{} --games 2", between(&dir.read("README.txt"), "rectangles ", "\n")));
    assert_eq!(names_in(&report), ["submissions/Ann", "submissions/Bob-B", "submissions/Bob-B-3.zip"]);
    assert_eq!((&report["left_out"], &report["standings"][0]["mean_score"]), (&json!([]), &json!(25.0)));
    assert!(dir.read("standings.csv").contains("\n1,Ann,1,") && dir.read("standings.csv").contains("\n,Absent,"));
    assert!(dir.read("final.csv").contains("\nFinal,Ann,"), "{}", dir.read("final.csv"));
    assert!(league.get("/", "").text().contains("The final has been played"));
}
