//! How soon a test run is ready while the ladder is busy, and whether the editor's steps are in order.

use std::time::{Duration, Instant};

use rectangles_core::Rng;
use rectangles_league::STEPS;

use crate::league::{EXAMPLE, Server, Visitor, invite};
use crate::support::{PROJECT, json_of, number, seconds_of};

const ENTRANTS: usize = 30;
const SEEDS: u64 = 9;
const CLASS_TIME: Duration = Duration::from_secs(60);
const DUELS: u32 = 20;

/// From sending the starter to having the HTML of its match, as a ratio to `play --sandbox` on an idle machine.
pub fn test_runs() {
    let bots = format!("'{PROJECT}/bots/python/example.py' diamond diamond diamond");
    let alone = Vec::from_iter((0..SEEDS).map(|seed| seconds_of(&format!("play {bots} --sandbox --seed {seed}"))));
    println!("  `play --sandbox` takes {:.2} s", percentile(alone.clone(), 50));

    let folder = tempfile::tempdir().expect("a folder");
    let visitors: Vec<Visitor> = invite(folder.path(), "", ENTRANTS).iter().map(|token| Visitor::new(token)).collect();
    let server = Server::start(folder.path(), "");
    let url = &server.url;
    let uploads = Vec::from_iter(visitors.iter().map(|visitor| visitor.upload(url, EXAMPLE).expect("it is taken")));
    for (visitor, id) in visitors.iter().zip(uploads) {
        while visitor.json(&format!("{url}/api/submissions/{id}")).expect("an answer")["status"] == "waiting" {
            std::thread::sleep(Duration::from_millis(200));
        }
    }
    let ratio = |entrant: usize| {
        let seed = entrant as u64 % SEEDS;
        seconds_to_watch(&visitors[entrant], url, &format!("{EXAMPLE}# {:?}", Instant::now()), seed)
            / alone[seed as usize]
    };

    let one_at_a_time = (0..SEEDS as usize).map(ratio).collect();
    println!("  one run beside the ladder: median {:.2} times that", percentile(one_at_a_time, 50));

    let in_a_class: Vec<f64> = std::thread::scope(|scope| {
        let twice = |entrant: usize| {
            let mut rng = Rng::new(entrant as u64);
            let started = Instant::now();
            [0.0, 1.0].map(|minute| {
                std::thread::sleep(CLASS_TIME.mul_f64(minute + rng.fraction()).saturating_sub(started.elapsed()));
                ratio(entrant)
            })
        };
        let threads = Vec::from_iter((0..ENTRANTS).map(|entrant| scope.spawn(move || twice(entrant))));
        threads.into_iter().flat_map(|thread| thread.join().expect("no panic")).collect()
    });
    let [median, high] = [50, 95].map(|percent| percentile(in_a_class.clone(), percent));
    println!("  {ENTRANTS} entrants, each once a minute: median {median:.2} times, 95th percentile {high:.2} times");
}

fn seconds_to_watch(visitor: &Visitor, url: &str, code: &str, seed: u64) -> f64 {
    let started = Instant::now();
    let id = visitor
        .send(&format!("{url}/api/runs?filename=bot.py&against=diamond&seed={seed}"), code)
        .expect("it is taken");
    while visitor.json(&format!("{url}/api/runs/{id}?after=0")).expect("an answer")["status"] == "waiting" {}
    visitor.get(&format!("{url}/api/runs/{id}/matches/0/player")).expect("a match");
    started.elapsed().as_secs_f64()
}

fn percentile(mut values: Vec<f64>, percent: usize) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() * percent / 100]
}

/// The wins in so many duels: of each step against the one below it, and of the starter and the lesson against the steps.
pub fn steps() {
    let lesson = |name: &str| format!("{PROJECT}/crates/league/assets/lesson/{name}.py");
    let pupils = [format!("{PROJECT}/bots/python/example.py"), lesson("keep_drawing"), lesson("teams")];
    for rules in ["--wet 0", "--wet 16 --max-rounds 350"] {
        let wins = |bot: &str, rival: &str| {
            let report = json_of(&format!(
                "tournament '{bot}' {rival} --games {DUELS} {rules} --seed 1 --move-ms 0 --adjudicate"
            ));
            let standings = report["standings"].as_array().expect("a list");
            number(&standings.iter().find(|row| row["path"] == bot).expect("it played")["wins"])
        };
        let upwards = Vec::from_iter(STEPS.windows(2).map(|pair| wins(pair[1].against, pair[0].against)));
        println!("  {rules}, wins of {DUELS}. Steps 2 to 5 against the step below: {upwards:?}");
        for pupil in &pupils {
            let name = pupil.rsplit('/').next().unwrap_or_default();
            println!("    {name} against each step: {:?}", STEPS.each_ref().map(|step| wins(pupil, step.against)));
        }
    }
}
