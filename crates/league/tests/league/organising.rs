//! What the organiser does, apart from the final.

use crate::served::{Served, can_serve, duels};
use crate::visitor::{between, square, wait_until};
use rectangles_core::{Rule, RuleLists};

#[test]
fn people_come_in_by_a_class_list_or_a_join_code() {
    if !can_serve() {
        return;
    }
    let league = Served::start(|options| {
        duels(options, "");
        options.public_url = Some("https://league.example.org".to_owned());
    });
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
    assert!(joined.header("set-cookie").contains("; Secure"));
    assert!(league.get("/me", between(joined.header("set-cookie"), "=", ";")).text().contains("<h1>Cy"));

    league.organise("join-code", "on=false");
    assert_eq!(league.post("/join", "", &format!("name=Di&code={code}")).status, 403);
}

#[test]
fn the_organiser_renames_withdraws_and_chooses_house_bots() {
    if !can_serve() {
        return;
    }
    let league = Served::duels("idle");
    let ann = league.enter("Ann", 4);
    let id = league.wait_for_match("Ann", |_| true)["id"].clone();
    league.get(&format!("/matches/{id}"), "");

    league.organise("entrants/2/name", "name=Anna");
    league.organise("house", "bot=random&bot=spiral");

    assert_eq!(league.names(), ["Anna", "random", "spiral"]);
    assert!(league.get(&format!("/matches/{id}"), "").text().contains("\"Anna\""));
    assert_eq!(league.post("/organiser/house", &league.organiser, "bot=cmd:true").status, 400);

    league.organise("entrants/2/withdrawn", "on=true");
    assert_eq!(league.names(), ["random", "spiral"]);
    assert_eq!(league.upload(&ann, "bot.py", square(5, "")).status, 403);
    league.organise("entrants/2/withdrawn", "on=false");
    wait_until("her results are back", || league.standing("Anna")["matches"] != 0);
}

#[test]
fn a_pause_holds_matches_but_not_trials() {
    if !can_serve() {
        return;
    }
    let league = Served::duels("");
    league.organise("pause", "on=true");

    for (name, side) in [("Ann", 4), ("Bob", 5), ("Cy", 6)] {
        league.enter(name, side);
    }

    assert!(league.matches("").is_empty());
    assert!(league.get("/entrants/1", "").text().contains("None yet, because the organiser has paused the ladder"));
    league.organise("pause", "on=false");
    league.wait_for_match("Ann", |_| true);
}

#[test]
fn a_class_list_is_shown_first_and_a_mistake_can_be_deleted() {
    if !can_serve() {
        return;
    }
    let league = Served::duels("idle");
    let ann = league.enter("Ann", 4);

    let preview = league.organise("class-list", "names=Spring+term%0AStudent+name%0Aann%0ABob%0AChampion");

    assert_eq!(league.count("entrants"), 2);
    assert_eq!(preview.matches("checked").count(), 2, "{preview}");
    for text in ["left out: Student name", "keep their links: Ann", "Champion&quot; is taken"] {
        assert!(preview.contains(text), "{text}");
    }
    let links = league.organise("entrants", "names=Spring+term&names=Bob");
    league.organise("entrants/3/delete", "");
    assert_eq!(league.get("/me", between(&links, "/enter/", "<")).status, 401);
    assert!(!league.organisers_page().contains("Spring term") && league.get("/entrants/3", "").status == 404);
    assert_eq!(league.post("/organiser/entrants/2/delete", &league.organiser, "").status, 400);
    assert_eq!(league.get("/me", &ann).status, 200);
}

#[test]
fn a_form_with_one_bad_field_changes_nothing() {
    if !can_serve() {
        return;
    }
    let league = Served::duels("idle");
    // The first release let an entrant take such a name.
    let db = rusqlite::Connection::open(league.folder.join("league.db")).unwrap();
    db.execute("INSERT INTO entrants (name, name_key) VALUES ('Spiral', 'spiral')", []).unwrap();

    for (action, form, reason) in [
        ("house", "bot=random&bot=spiral", "is taken"),
        ("entrants", "names=Ann%0Adiamond", "comes with Rectangles"),
        ("entrants/2/name", "name=%E3%85%A4", "invisible"),
        ("deadline", "time=2020-01-31T23:59", "31 January 2020, 23:59"),
    ] {
        let answer = league.post(&format!("/organiser/{action}"), &league.organiser, form);

        assert!(answer.status == 400 && answer.text().contains(reason), "{}", answer.text());
    }
    assert_eq!((league.count("entrants"), league.names()), (2, vec!["idle".to_owned()]));
    assert_eq!(league.count("league WHERE settings ->> 'deadline' IS NULL"), 1);
}

#[test]
fn void_matches_leave_the_ratings_until_that_is_undone() {
    if !can_serve() {
        return;
    }
    let mut league = Served::duels("idle");
    league.enter("Ann", 4);
    wait_until("some are played", || league.matches("").len() >= 3);
    league.organise("pause", "on=true");
    league.restart(|_| {});
    let db = rusqlite::Connection::open(league.folder.join("league.db")).unwrap();
    db.execute("UPDATE matches SET time = 60 * id WHERE id <= 3", []).unwrap();
    let before = league.standing("Ann");
    let played = before["matches"].as_u64().unwrap();

    // The span has the trial and two rated matches.
    league.organise("voids", "from=1970-01-01T00:01:00Z&until=1970-01-01T00:04:00Z");

    wait_until("they are void", || league.standing("Ann")["matches"] == played - 2);
    assert!(league.organisers_page().contains(": 2 rated matches."));
    let listed = league.get("/api/matches?before=5", "").json();
    assert_eq!([0, 1, 2].map(|index| listed["matches"][index]["void"] == true), [false, true, true]);
    league.restart(|_| {});
    assert_eq!(league.standing("Ann")["matches"], played - 2);
    assert!(rectangles_league::void_matches(&league.folder, 500, 600).is_err());

    rectangles_league::undo_void(&league.folder, 1).unwrap();
    wait_until("they count again", || league.standing("Ann") == before);
}

#[test]
fn only_a_new_league_of_duels_gets_the_contests_rules() {
    if !can_serve() {
        return;
    }
    let has_wet_paint = |league: &Served| league.get("/", "").text().contains("Paint stays wet for 16 rounds.");
    let start = |players: usize, wet: Option<&str>| {
        Served::start(|options| {
            (options.players, options.house) = (Some(players), Some(Vec::new()));
            let given = |rule: &Rule| wet.filter(|_| rule.name == "wet").map(|wet| rule.parse(wet).unwrap());
            options.flags.rules = RuleLists::new(|rule| Vec::from_iter(given(rule)));
        })
    };
    assert!(!has_wet_paint(&start(4, None)));

    for (wet, is_wet, end) in [(None, true, "after round 350."), (Some("0"), false, "after round 10,000.")] {
        let mut league = start(2, wet);
        league.restart(|options| options.players = Some(2));
        assert_eq!(has_wet_paint(&league), is_wet);
        assert!(league.get("/rules", "").text().contains(end));
    }
}
