use std::collections::HashMap;

use super::BoxOff;
use crate::puzzles::tests::{board, deal, is_solved, refusal};
use crate::puzzles::{Budget, Puzzle, Verdict};
use rectangles_core::Pos;

/// The winning move sequences, by plain search. It stops at the first unless all are wanted.
fn ways(position: &BoxOff, all: bool, seen: &mut HashMap<Vec<Option<u8>>, u64>) -> u64 {
    if let Some(&known) = seen.get(&position.cells) {
        return known;
    }
    let mut found = u64::from(position.is_won());
    for pair in position.moves() {
        found += if all || found == 0 { ways(&position.after(pair).unwrap(), all, seen) } else { 0 };
    }
    seen.insert(position.cells.clone(), found);
    found
}

#[test]
fn the_designers_example_has_its_known_counts() {
    let (example, mut seen) = (board("bbwbbw/byyywb/ywwwyy"), HashMap::new());
    assert_eq!((ways(&example, true, &mut seen), seen.len()), (2_240, 307));
    assert!(is_solved(&example) && !is_solved(&board::<BoxOff>("ab/ba")) && is_solved(&board::<BoxOff>("..")));
}

#[test]
fn the_solver_agrees_with_exhaustive_search() {
    let mut verdicts = [0, 0];
    for (options, deals) in [
        ("4x3c3r", 300),
        ("12x1c3r", 100),
        ("4x4c4r", 300),
        ("6x4c3r", 100),
        ("6x4c4r", 200),
        ("6x5c5r", 200),
        ("8x5c5r", 20),
    ] {
        for position in (0..deals).map(|seed| deal::<BoxOff>(options, seed)) {
            let solvable = ways(&position, false, &mut HashMap::new()) > 0;
            assert_eq!(is_solved(&position), solvable, "{:?}", position.rows());
            verdicts[usize::from(solvable)] += 1;
        }
    }
    assert!(verdicts.iter().all(|&count| count > 200), "{verdicts:?}");
}

#[test]
fn sure_deals_are_solvable_and_no_more_clustered_than_shuffles() {
    for options in ["2x1c1", "4x4c8", "8x7c4", "10x6c5"] {
        assert!((0..15).all(|seed| is_solved(&deal::<BoxOff>(options, seed))), "{options}");
    }
    let touching = |options: &str| {
        let alike = |board: BoxOff| {
            board.stones().filter(|&(pos, colour)| board.colour_at(Pos::new(pos.x + 1, pos.y)) == Some(colour)).count()
        };
        (0..200).map(|seed| alike(deal(options, seed))).sum::<usize>() as f64
    };
    assert!((touching("10x6c5") / touching("10x6c5r") - 1.0).abs() < 0.1);
}

#[test]
fn a_search_that_is_cut_short_says_so() {
    assert_eq!(deal::<BoxOff>("15x12c5r", 1).solve(&Budget::seconds(0.0)), Verdict::Unknown);
}

#[test]
fn advice_finds_entanglements_lone_stones_and_low_colours() {
    assert_eq!(board::<BoxOff>("ab/ba").advice().entanglements.len(), 1);
    let advice = board::<BoxOff>("abbbb/bbbba").advice();
    assert_eq!((advice.lone_stones.len(), advice.pressure_points.len(), advice.low_colours), (2, 2, vec![0]));
}

#[test]
fn a_bad_board_is_refused_with_its_line() {
    assert!(refusal::<BoxOff>("# note/aa/b").starts_with("board.txt, line 3: this row has 1 cell"));
    assert!(refusal::<BoxOff>("aa/b.").starts_with("board.txt, line 2: the count of 'b' is 1"));
    assert!(refusal::<BoxOff>(&"a".repeat(34)).contains("past the limit"));
    assert_eq!(board::<BoxOff>("a, B /A b").cells, board::<BoxOff>("ab/ab").cells);
}
