//! How tournaments scale, and what storing them costs.

use crate::support::{peak_megabytes, seconds_of, side_by_side, timed};

const CLASSICS: &str = "tournament mondrian diamond chaser wary-mondrian --games 200 --seed 1";
const MATCHES: f64 = 1200.0;

pub fn jobs() {
    let one_job = || seconds_of(&format!("{CLASSICS} --jobs 1"));
    let two_jobs = || seconds_of(&format!("{CLASSICS} --jobs 2"));
    let (one, two) = side_by_side(one_job, two_jobs);
    println!("  one job: {:.0} matches a second; two: {:.0}; ratio {:.2}", MATCHES / one, MATCHES / two, one / two);

    // Two programs at once play two tournaments, in the mean of their times.
    let two_programs = || {
        let other = std::thread::spawn(one_job);
        let mean = (one_job() + other.join().expect("the other run ends")) / 2.0;
        mean / 2.0
    };
    let (apart, two) = side_by_side(two_programs, two_jobs);
    println!("  two jobs have {:.2} times the rate of two separate programs", apart / two);
}

pub fn storage() {
    for replays in ["all", "none"] {
        let mut bytes = 0;
        let with_a_file = || {
            let folder = tempfile::tempdir().expect("a folder");
            let file = folder.path().join("results.db");
            let seconds = seconds_of(&format!("{CLASSICS} --replays {replays} --out '{}'", file.display()));
            bytes = file.metadata().expect("the results are written").len();
            seconds
        };
        let (plain, stored) = side_by_side(|| seconds_of(CLASSICS), with_a_file);

        let percent_more = 100.0 * (stored / plain - 1.0);
        let bytes_a_match = bytes as f64 / MATCHES;
        println!("  --replays {replays}: {percent_more:+.1}% time, {bytes_a_match:.0} bytes a match");
    }
}

/// The board is tiny only to get there sooner: what is stored and summed for a match is the same.
pub fn million() {
    let folder = tempfile::tempdir().expect("a folder");
    let file = folder.path().join("results.db").display().to_string();
    let bots = "random ".repeat(25);

    let (run, seconds) = timed(&format!("tournament {bots} --size 4 --robots 1 --games 3334 --seed 1 --out '{file}'"));
    println!("  {} matches played and stored in {seconds:.0} s", run["matches"]);
    println!("  reported in {:.1} s", seconds_of(&format!("report '{file}' --html '{file}.html'")));
    println!("  the most memory so far: {} MB", peak_megabytes());
}
