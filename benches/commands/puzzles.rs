//! The puzzles' solvers, with the known answers that are too slow for tests.

use std::path::{Path, PathBuf};

use crate::support::{number, peak_megabytes, side_by_side, timed, timed_lines};

pub fn boxoff() {
    // Size, colours and deals.
    let surveys = [("8x6", 3, 200_000), ("8x7", 4, 5_000), ("10x6", 5, 2_000), ("12x10", 5, 1_000), ("15x12", 5, 100)];
    for (size, colours, count) in surveys {
        let flags = format!("--size {size} --colours {colours} --count {count} --jobs 1 --seed 1");
        let (survey, seconds) = timed(&format!("boxoff survey {flags}"));
        let keys = ["solvable", "unsolvable", "undecided", "random_play"];
        let counts = keys.map(|key| format!("{key} {}", survey[key]["count"])).join(", ");
        println!("  {count} deals of {size} in {colours} colours: {counts} ({seconds:.1} s on one core)");
    }
}

/// `FLOOD_SETS` names a folder with the sets of github.com/Flolle/terminal-flood, which are not ours to ship.
pub fn virus() {
    let (players, _) = timed_lines("virus compare --count 2000 --seed 2");
    for player in players {
        println!("  {}: {:.2} ± {:.2} moves", player["solver"], number(&player["mean"]), number(&player["margin"]));
    }

    let Some(folder) = std::env::var_os("FLOOD_SETS").map(PathBuf::from) else {
        println!("  FLOOD_SETS is not set");
        return;
    };
    solve_flood_set(&folder, "pc19", "14x14", 20_086);
    solve_flood_set(&folder, "b10c15n1000", "10x10", 26_717);
}

fn solve_flood_set(folder: &Path, set: &str, size: &str, known_optimum: usize) {
    let command = format!("virus solve '{}/{set}.txt' --grid square --size {size}", folder.display());
    let (solutions, seconds) = timed_lines(&format!("{command} --solver optimal"));
    let (_, beam_seconds) = timed_lines(&format!("{command} --solver beam --width 100"));

    let moves: usize = solutions.iter().map(|line| line["moves"].as_str().map_or(0, str::len)).sum();
    assert_eq!(moves, known_optimum);
    assert!(solutions.iter().all(|line| line["optimal"] == true));
    let ratio = seconds / beam_seconds;
    println!("  {set}: {moves} moves, all proved, in {seconds:.1} s, {ratio:.2} times a beam of width 100");
}

pub fn peg() {
    const COUNT_ALL: &str = "peg count english";
    const COUNT_WINNING: &str = "peg count english --winning";
    const COUNT_CLASSES: &str = "peg count english --winning --no-solutions";

    // This comes first, since only the most memory of any command so far is known.
    let (classes, _) = timed(COUNT_CLASSES);
    assert_eq!(classes["winning_classes"], 1_679_072);
    let megabytes = peak_megabytes();

    let (all, _) = timed(COUNT_ALL);
    assert_eq!(all["positions"], 187_636_299);
    assert_eq!(all["classes"], 23_475_688);
    let (winning, _) = timed(COUNT_WINNING);
    assert_eq!(winning["winning_classes"], 1_679_072);
    assert_eq!(winning["solutions"], "40861647040079968");
    assert_eq!(winning["fewest_moves"], 18);

    let (all_seconds, winning_seconds) = side_by_side(|| timed(COUNT_ALL).1, || timed(COUNT_WINNING).1);
    let ratio = winning_seconds / all_seconds;
    println!("  English, all classes: {all_seconds:.1} s; the most memory so far: {} MB", peak_megabytes());
    println!("  its winning classes, with their solutions: {winning_seconds:.2} s, {ratio:.2} times that");
    let (winning_seconds, classes_seconds) = side_by_side(|| timed(COUNT_WINNING).1, || timed(COUNT_CLASSES).1);
    let ratio = classes_seconds / winning_seconds;
    println!("  those classes alone: {classes_seconds:.2} s, {ratio:.2} times that, in at most {megabytes} MB");

    let (_, seconds) = timed("peg solve english");
    println!("  one solution: {:.0} ms", 1e3 * seconds);

    let (boards, _) = timed_lines("peg count peg-5x5");
    for board in boards {
        let [positions, classes, solutions] = ["positions", "classes", "solutions"].map(|key| &board[key]);
        println!("  5 × 5: {positions} positions, {classes} classes, {solutions} solutions");
    }
}

pub fn micro_robots() {
    let (boards, seconds) = timed_lines("micro-robots generate --count 973 --jobs 1 --seed 1");
    println!("  {} valid 6 × 6 boards on one core: {seconds:.1} s", boards.len());

    let (count, seconds) = timed("micro-robots count --size 4 --millions 50 --seed 1");
    let exact = 100.0 * number(&count["share"]);
    let low = 100.0 * number(&count["sampled"]["low"]);
    let high = 100.0 * number(&count["sampled"]["high"]);
    println!("  {} valid 4 × 4 boards, {exact:.5}%; sampled {low:.5} to {high:.5} ({seconds:.0} s)", count["valid"]);
}
