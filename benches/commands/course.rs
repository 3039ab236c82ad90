//! A course of 300 people in 100 teams: its pages, and the last minute before a deadline.

use std::path::Path;
use std::time::{Duration, Instant};

use rectangles_core::Rng;
use rectangles_league::time::{exact, now};
use rusqlite::Connection;

use crate::league::{EXAMPLE, Server, Visitor, fill, print_times};
use crate::support::timed_lines;

const TEAMS: usize = 100;
const MEMBERS: usize = 3;
const MATCHES: usize = 100_000;
const REQUESTS: usize = 100;

/// Gives the organiser's token, and one token from each team.
fn enrol(folder: &Path, flags: &str) -> (String, Vec<String>) {
    let organiser = Server::start(folder, flags).organiser.clone();
    let people = (0..TEAMS * MEMBERS).map(|person| format!("{person:06},Student {person},Team {}\n", person / MEMBERS));
    let roster = folder.join("roster.csv");
    std::fs::write(&roster, format!("id,name,team\n{}", people.collect::<String>())).expect("the roster is written");
    let (lines, _) = timed_lines(&format!("league invite '{}' --roster '{}'", folder.display(), roster.display()));
    (organiser, lines.iter().step_by(MEMBERS).map(|line| line["token"].as_str().expect("a token").to_owned()).collect())
}

pub fn pages() {
    let folder = tempfile::tempdir().expect("a folder");
    let (organiser, tokens) = enrol(folder.path(), "--house none");
    fill(folder.path(), TEAMS, MATCHES).expect("the league can be filled");
    for number in 1..=5 {
        timed_lines(&format!("league milestone '{}' M{number} --against mondrian", folder.path().display()));
    }
    // The most that marks can cost: each team has failed with every version, but for its newest, which is yet to be tried.
    let sql = "INSERT INTO attempts SELECT entrant, m.id, v.id, 'wlwlwlwlwlwlwlwlwlwlwlwlwlwlwlwlwl'
        FROM versions v, milestones m WHERE NOT is_step AND v.id NOT IN (SELECT version FROM entrants)";
    Connection::open(folder.path().join("league.db")).and_then(|db| db.execute(sql, [])).expect("attempts are written");

    let server = Server::start(folder.path(), "");
    let mut rng = Rng::new(1);
    println!("  one reader, while the league marks and plays:");
    for route in ["/", "/me", "/organiser", "/organiser/course", "/staff", "/staff/entrants/7", "/organiser/grades.csv"]
    {
        let time = |_| {
            let visitor = Visitor::new(if route == "/me" { &tokens[rng.below(TEAMS)] } else { &organiser });
            let asked = Instant::now();
            visitor.get(&format!("{}{route}", server.url)).expect("the league answers");
            asked.elapsed()
        };
        print_times(route, (0..REQUESTS).map(time).collect());
    }
    drop(server);
    let (_, seconds) = timed_lines(&format!("league grades '{}'", folder.path().display()));
    println!("  `league grades` takes {seconds:.2} s");
}

pub fn deadline_night() {
    const LAST_MINUTE: Duration = Duration::from_secs(60);
    let folder = tempfile::tempdir().expect("a folder");
    let name = folder.path().display();
    let (_, tokens) = enrol(folder.path(), "--house none --players 2 --size 20 --robots 2 --max-rounds 100");
    let mut server = Server::start(folder.path(), "");
    let due = now() + LAST_MINUTE.as_secs() as i64;
    timed_lines(&format!("league milestone '{name}' Last --against idle --games 5 --due {}", exact(due)));

    let started = Instant::now();
    let mut acknowledged = Vec::new();
    for (team, token) in tokens.iter().enumerate() {
        std::thread::sleep((LAST_MINUTE * team as u32 / (TEAMS as u32 + 3)).saturating_sub(started.elapsed()));
        let url = server.url.clone();
        let send = || Visitor::new(token).upload(&url, EXAMPLE).is_some() && now() < due;
        let is_taken = if team == TEAMS * 3 / 4 {
            let is_taken = std::thread::scope(|scope| {
                let sending = scope.spawn(send);
                drop(server);
                sending.join().expect("the upload ends")
            });
            server = Server::start(folder.path(), "");
            is_taken
        } else {
            send()
        };
        acknowledged.extend(is_taken.then_some(team));
    }

    let statuses = || {
        let (people, _) = timed_lines(&format!("league grades '{name}'"));
        Vec::from_iter(acknowledged.iter().map(|team| people[team * MEMBERS]["milestones"][0]["status"].clone()))
    };
    let waiting = || statuses().iter().filter(|status| *status == "waiting").count();
    let waiting_at_the_end = waiting();
    while waiting() > 0 {
        std::thread::sleep(Duration::from_secs(1));
    }
    assert!(statuses().iter().all(|status| status == "passed"), "{:?}", statuses());
    println!(
        "  {} of {TEAMS} uploads were acknowledged, with a kill among them, and all of those passed. {waiting_at_the_end} \
         still waited after the last upload, and were marked within {} s of the due date",
        acknowledged.len(),
        (now() - due).max(0)
    );
}
