//! The puzzles' solvers, with the known answers that are too slow for tests.

use std::path::PathBuf;

use crate::{number, peak_megabytes, side_by_side, timed, timed_lines};

pub fn boxoff() {
    let surveys = [
        ("8x6", 3, 200_000, 10),
        ("8x7", 4, 5_000, 1),
        ("10x6", 5, 2_000, 3),
        ("12x10", 5, 60, 3),
        ("15x12", 5, 20, 10),
    ];
    for (size, colours, count, limit) in surveys {
        let (survey, seconds) = timed(&format!(
            "boxoff survey --size {size} --colours {colours} --count {count} --seconds {limit} --seed 1"
        ));
        let counts =
            ["solvable", "unsolvable", "undecided", "random_play"].map(|key| format!("{key} {}", survey[key]["count"]));
        println!(
            "  {count} deals of {size} in {colours} colours, {limit} s each: {} ({seconds:.0} s)",
            counts.join(", ")
        );
    }
}

/// `FLOOD_SETS` names a folder with the sets of github.com/Flolle/terminal-flood, which are not ours to ship.
pub fn virus() {
    for player in timed_lines("virus compare --count 2000 --seed 2").0 {
        println!("  {}: {:.2} ± {:.2} moves", player["solver"], number(&player["mean"]), number(&player["margin"]));
    }
    let Some(folder) = std::env::var_os("FLOOD_SETS").map(PathBuf::from) else {
        return println!("  FLOOD_SETS is not set");
    };
    for (set, size, optimum) in [("pc19", "14x14", 20_086), ("b10c15n1000", "10x10", 26_717)] {
        let solve = |solver: &str| {
            timed_lines(&format!(
                "virus solve '{}/{set}.txt' --grid square --size {size} --solver {solver}",
                folder.display()
            ))
        };
        let ((solutions, seconds), (_, beam)) = (solve("optimal"), solve("beam --width 100"));
        assert_eq!(solutions.iter().map(|line| line["moves"].as_str().map_or(0, str::len)).sum::<usize>(), optimum);
        assert!(solutions.iter().all(|line| line["optimal"] == true));
        println!(
            "  {set}: {optimum} moves, all proved, in {seconds:.1} s, {:.2} times a beam of width 100",
            seconds / beam
        );
    }
}

pub fn peg() {
    let (all, few) = ("peg count english", "peg count english --winning");
    let ((whole, _), (winning, _)) = (timed(all), timed(few));
    let (counting, meeting) = side_by_side(|| timed(all).1, || timed(few).1);
    assert!(
        whole["positions"] == 187_636_299 && whole["classes"] == 23_475_688 && winning["winning_classes"] == 1_679_072
    );
    assert!(winning["solutions"] == "40861647040079968" && winning["fewest_moves"] == 18);
    println!("  English, all classes: {counting:.1} s; the most memory so far: {} MB", peak_megabytes());
    println!("  its winning classes, with their solutions: {meeting:.2} s, {:.2} times that", meeting / counting);
    println!("  one solution: {:.0} ms", 1e3 * timed("peg solve english").1);
    for count in timed_lines("peg count peg-5x5").0 {
        println!(
            "  5 × 5: {} positions, {} classes, {} solutions",
            count["positions"], count["classes"], count["solutions"]
        );
    }
}

pub fn micro_robots() {
    let (boards, seconds) = timed_lines("micro-robots generate --count 973 --jobs 1 --seed 1");
    println!("  {} valid 6 × 6 boards on one core: {seconds:.1} s", boards.len());
    let (count, seconds) = timed("micro-robots count --size 4 --millions 50 --seed 1");
    let [exact, low, high] =
        [&count["share"], &count["sampled"]["low"], &count["sampled"]["high"]].map(|share| 100.0 * number(share));
    println!("  {} valid 4 × 4 boards, {exact:.5}%; sampled {low:.5} to {high:.5} ({seconds:.0} s)", count["valid"]);
}
