//! The machine's trouble is held, and never becomes a bot's fault.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;

use crate::served::{Served, can_serve, duels};
use crate::visitor::{square, wait_until};

const FORFEITS: &str = "seats WHERE fault IS NOT NULL";
const TOLD: &str = "There is a problem on this machine";

/// Makes a virtual environment, and gives its interpreter.
pub fn removable_python(folder: &Path) -> PathBuf {
    assert!(Command::new("python3").args(["-m", "venv", "--without-pip"]).arg(folder).status().unwrap().success());
    folder.join("bin/python")
}

fn league_with_its_own_python(house: &str) -> Served {
    Served::start(|options| {
        duels(options, house);
        let python = removable_python(&options.folder.with_file_name("venv"));
        options.flags.host.python = Some(Box::leak(python.into_boxed_path()));
    })
}

/// Where the league's Python would find the module `extra`.
fn extra_module(league: &Served) -> PathBuf {
    league.path("venv/lib").read_dir().unwrap().next().unwrap().unwrap().path().join("site-packages/extra.py")
}

/// A league may have come to rest, so this asks for a match.
fn challenge(league: &Served, token: &str, rival: u32) {
    assert_eq!(league.post("/challenges", token, &format!("rival={rival}")).status, 303);
}

fn wait_for_challenges(league: &Served) {
    wait_until("the challenges are played", || league.count("challenges WHERE match IS NULL") == 0);
}

/// Uploads, and waits until the entrant is told that the upload is held.
fn held_upload(league: &Served, token: &str, code: &str) -> Value {
    let id = league.upload(token, "bot.py", code).json()["id"].clone();
    wait_until("the upload is held", || {
        let submission = league.get(&format!("/api/submissions/{id}"), token).json();
        assert_eq!(submission["status"], "waiting", "{submission}");
        submission["log"].as_str().unwrap().contains("a problem on the server")
    });
    id
}

#[test]
fn while_its_python_is_gone_the_league_holds_the_work_even_after_a_restart() {
    if !can_serve() {
        return;
    }
    let mut league = league_with_its_own_python("idle");
    let ann = league.enter("Ann", 4);
    let bob = league.invite("Bob");

    fs::rename(league.path("venv"), league.path("away")).unwrap();
    challenge(&league, &ann, 1);
    let upload = held_upload(&league, &bob, &square(5, ""));
    wait_until("both are told", || league.organisers_page().contains("It holds up: Ann; Bob."));
    assert!(!league.get("/me", &ann).text().contains("venv"));

    league.restart(|_| {});
    wait_until("the organiser is told", || league.organisers_page().contains(TOLD));
    assert!(league.organisers_page().contains("--python PATH"));

    let moved = league.path("away/bin/python");
    league.restart(|options| options.flags.host.python = Some(Box::leak(moved.into_boxed_path())));
    assert_eq!(league.verdict(&bob, &upload)["status"], "accepted");
    wait_for_challenges(&league);
    assert_eq!(league.count(FORFEITS), 0);
}

#[test]
fn when_accepted_bots_fail_in_the_same_way_nothing_is_stored_until_they_work() {
    if !can_serve() {
        return;
    }
    let league = league_with_its_own_python("idle");
    fs::write(extra_module(&league), "").unwrap();
    let needs_extra = |side| format!("import extra\n{}", square(side, ""));
    let [ann, bob, cy] = ["Ann", "Bob", "Cy"].map(|name| league.invite(name));
    league.hand_in(&ann, "bot.py", needs_extra(4));
    league.hand_in(&bob, "bot.py", needs_extra(5));
    let di = league.enter("Di", 3);

    fs::remove_file(extra_module(&league)).unwrap();
    challenge(&league, &ann, 1);
    let upload = held_upload(&league, &cy, &needs_extra(6));

    wait_until("her matches are held", || league.get("/me", &ann).text().contains("Your bot cannot play just now"));
    let page = league.organisers_page();
    assert!(page.contains("the package `extra` is missing"), "{page}");
    challenge(&league, &di, 1);
    league.wait_for_match("Di", |played| played["rated"] == false);
    assert_eq!(league.count(FORFEITS), 0);
    assert_eq!(league.hand_in(&di, "bot.py", "raise ValueError")["status"], "rejected");

    fs::write(extra_module(&league), "").unwrap();
    assert_eq!(league.verdict(&cy, &upload)["status"], "accepted");
    wait_for_challenges(&league);
    assert_eq!(league.count(&format!("{FORFEITS} AND version IS NOT NULL")), 0);
}

#[test]
fn bots_that_really_crash_still_forfeit() {
    if !can_serve() {
        return;
    }
    let league = league_with_its_own_python("idle");
    league.organise("pause", "on=true");
    fs::write(extra_module(&league), "").unwrap();
    // A trial is played in the last seat. Two of these have the same bug, and the third fails wherever it sits.
    let crashes_in_the_first_seat = square(4, "").replace("10 * message[\"you\"]", "10 // message[\"you\"]");
    let bots = [&crashes_in_the_first_seat, &crashes_in_the_first_seat, &format!("import extra\n{}", square(5, ""))];
    for (name, code) in ["Ann", "Bob", "Cy"].into_iter().zip(bots) {
        assert_eq!(league.hand_in(&league.invite(name), "bot.py", code)["status"], "accepted");
    }

    fs::remove_file(extra_module(&league)).unwrap();
    league.organise("pause", "on=false");

    wait_until("each has forfeited", || ["Ann", "Bob", "Cy"].iter().all(|name| league.standing(name)["faults"] != 0));
    assert!(!league.organisers_page().contains(TOLD));
}

#[test]
fn a_cache_that_is_deleted_emptied_or_cleaned_is_made_again() {
    if !can_serve() {
        return;
    }
    let league = Served::duels("idle");
    let ann = league.enter("Ann", 4);

    for (number, damage) in ["rm -rf cache", "rm -rf cache/*", "find cache -type f -delete"].into_iter().enumerate() {
        // It may fail to delete what the league is writing just then.
        Command::new("sh").args(["-c", damage]).current_dir(&league.folder).output().unwrap();

        challenge(&league, &ann, 1);
        league.enter(&format!("Late {number}"), 5);
        wait_for_challenges(&league);
        assert_eq!(league.get("/organiser/submissions.zip", &league.organiser).status, 200, "{damage}");
    }
    assert_eq!(league.count(FORFEITS), 0);
}
