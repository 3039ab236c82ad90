//! A final when things do not go to plan.

use crate::served::{Served, can_serve, zip_of};
use crate::visitor::{square, wait_until};

/// The ladder is paused, so it is in the order of the names.
fn league_of(bots: &[(&str, u32)]) -> Served {
    let league = Served::duels("");
    league.organise("pause", "on=true");
    for &(name, side) in bots {
        league.enter(name, side);
    }
    league
}

fn results(league: &Served, token: &str) -> String {
    league.get("/final?shown=99", token).text()
}

#[test]
fn a_finalist_that_cannot_start_holds_only_its_own_tie_and_can_be_withdrawn() {
    if !can_serve() {
        return;
    }
    let mut league = league_of(&[("Bob", 6), ("Cy", 5), ("Di", 4)]);
    let manifest = "Manifest(command: \"python3 main.py\", build: \"sleep 2\")";
    league.hand_in(&league.invite("Ann"), "ann.zip", zip_of(&[("bot.ron", manifest), ("main.py", &square(7, ""))]));
    league.stop();
    std::fs::remove_dir_all(league.folder.join("cache")).unwrap();
    league.restart(|options| options.flags.host.build_seconds = Some(1));

    league.organise("final", "finalists=4&games=2&anyway=on");
    league.organise("finals/1/published", "on=true");
    league.organise("pause", "on=false");

    wait_until("the organiser is told", || league.organisers_page().contains("The bot of Ann cannot play just now"));
    wait_until("the other tie is played", || league.count("final_games") == 2);
    league.wait_for_match("Di", |played| played["rated"] == true);
    assert!(league.get("/", "").text().contains("The final is being played"));

    league.organise("entrants/4/withdrawn", "on=true");
    wait_until("the final is over", || league.get("/", "").text().contains("The final has been played"));
    league.organise("entrants/4/withdrawn", "on=false");

    assert!(results(&league, "").contains("Bob wins.") && results(&league, "").contains("decided by withdrawal"));
    let csv = league.get("/final.csv", "").text();
    let rows: Vec<&str> = csv.lines().collect();
    assert!(rows.len() == 6 && rows[0].starts_with("\u{feff}tie,winner,loser,"), "{csv}");
    assert_eq!(rows[1], "Semi-final 1,Di,Ann,0,0,withdrawal,,,,,,");
    assert!(rows[5].starts_with("Final,Bob,Di,2,0,matches,2,") && rows[5].ends_with(",1,2,16,4"), "{csv}");
    assert_eq!(league.count("seats WHERE fault IS NOT NULL"), 0);
}

#[test]
fn a_published_final_is_replaced_only_on_purpose_and_can_be_brought_back() {
    if !can_serve() {
        return;
    }
    let league = league_of(&[("Ann", 4), ("Bob", 5), ("Cy", 6)]);
    league.organise("final", "finalists=2&games=1&anyway=on");
    league.organise("finals/1/published", "on=true");
    wait_until("the first is over", || results(&league, "").contains("Bob wins."));

    assert_eq!(league.post("/organiser/final", &league.organiser, "finalists=3&games=1&anyway=on").status, 400);
    league.organise("final", "finalists=3&games=1&anyway=on&replace=on");

    wait_until("the second is over", || results(&league, &league.organiser).contains("Cy wins."));
    assert!(results(&league, "").contains("Bob wins."));
    assert_eq!(league.post("/organiser/finals/1/published", &league.organiser, "on=true").status, 409);
    league.organise("finals/2/published", "on=true");
    assert!(results(&league, "").contains("Cy wins."));
    league.organise("entrants/3/withdrawn", "on=true");
    assert!(league.organisers_page().contains("Cy was withdrawn after playing in this final"));

    league.organise("finals/1/restore", "");
    league.organise("finals/1/published", "on=true");
    assert!(results(&league, "").contains("Bob wins."));
    league.organise("finals/1/published", "on=false");
    assert!(results(&league, "").contains("no final to show yet"));
}
