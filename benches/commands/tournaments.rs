//! How tournaments scale, and what storing them costs.

use crate::{peak_megabytes, side_by_side, timed};

const CLASSICS: &str = "tournament mondrian diamond chaser wary-mondrian --games 200 --seed 1";
const MATCHES: f64 = 1200.0;

pub fn jobs() {
    let (one, two) =
        side_by_side(|| timed(&format!("{CLASSICS} --jobs 1")).1, || timed(&format!("{CLASSICS} --jobs 2")).1);
    println!("  one job: {:.0} matches a second; two: {:.0}; ratio {:.2}", MATCHES / one, MATCHES / two, one / two);
    let pair = || {
        let alone = || timed(&format!("{CLASSICS} --jobs 1")).1;
        std::thread::scope(|scope| {
            let other = scope.spawn(alone);
            (alone() + other.join().expect("the other run ends")) / 4.0
        })
    };
    let (apart, two) = side_by_side(pair, || timed(&format!("{CLASSICS} --jobs 2")).1);
    println!("  two jobs have {:.2} times the rate of two separate programs", apart / two);
}

pub fn storage() {
    for replays in ["all", "none"] {
        let mut bytes = 0;
        let stored = || {
            let folder = tempfile::tempdir().expect("a folder");
            let file = folder.path().join("results.db");
            let seconds = timed(&format!("{CLASSICS} --replays {replays} --out '{}'", file.display())).1;
            bytes = file.metadata().map_or(0, |metadata| metadata.len());
            seconds
        };
        let (plain, stored) = side_by_side(|| timed(CLASSICS).1, stored);
        println!(
            "  --replays {replays}: {:+.1}% time, {:.0} bytes a match",
            100.0 * (stored / plain - 1.0),
            bytes as f64 / MATCHES
        );
    }
}

/// The board is tiny only to get there sooner: what is stored and summed for a match is the same.
pub fn million() {
    let folder = tempfile::tempdir().expect("a folder");
    let file = folder.path().join("results.db");
    let bots = "random ".repeat(25);
    let (run, seconds) =
        timed(&format!("tournament {bots} --size 4 --robots 1 --games 3334 --seed 1 --out '{}'", file.display()));
    println!("  {} matches played and stored in {seconds:.0} s", run["matches"]);
    println!(
        "  reported in {:.1} s",
        timed(&format!("report '{}' --html '{}.html'", file.display(), file.display())).1
    );
    println!("  the most memory so far: {} MB", peak_megabytes());
}
