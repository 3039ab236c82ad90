use std::collections::HashMap;

use rectangles_base::Pos;

use super::position::BoxOff;
use crate::budget::Budget;
use crate::puzzle::{Puzzle, Verdict};
use crate::test_support::{board, deal, is_solvable, refusal};

/// Counts the winning move sequences by plain search. It stops at the first unless `all` are wanted.
fn count_solutions(position: &BoxOff, all: bool, seen: &mut HashMap<Vec<Option<u8>>, u64>) -> u64 {
    if let Some(&known) = seen.get(&position.cells) {
        return known;
    }
    let mut found = u64::from(position.is_won());
    for pair in position.moves() {
        if all || found == 0 {
            found += count_solutions(&position.after(pair).unwrap(), all, seen);
        }
    }
    seen.insert(position.cells.clone(), found);
    found
}

#[test]
fn the_designers_example_has_its_known_counts() {
    let example = board("bbwbbw/byyywb/ywwwyy");
    let mut seen = HashMap::new();
    assert_eq!(count_solutions(&example, true, &mut seen), 2_240);
    assert_eq!(seen.len(), 307);
    assert!(is_solvable(&example));
}

#[test]
fn crossed_pairs_are_unsolvable_and_an_empty_board_is_solved() {
    assert!(!is_solvable(&board::<BoxOff>("ab/ba")));
    assert!(is_solvable(&board::<BoxOff>("..")));
}

#[test]
fn the_solver_agrees_with_exhaustive_search() {
    let batches = [
        ("4x3c3r", 300),
        ("12x1c3r", 100),
        ("4x4c4r", 300),
        ("6x4c3r", 100),
        ("6x4c4r", 200),
        ("6x5c5r", 200),
        ("8x5c5r", 20),
    ];
    let mut verdicts = [0, 0];
    for (options, deals) in batches {
        for seed in 0..deals {
            let position = deal::<BoxOff>(options, seed);
            let solvable = count_solutions(&position, false, &mut HashMap::new()) > 0;
            assert_eq!(is_solvable(&position), solvable, "{:?}", position.rows());
            verdicts[usize::from(solvable)] += 1;
        }
    }
    assert!(verdicts.iter().all(|&count| count > 200), "{verdicts:?}");
}

#[test]
fn shuffles_of_the_largest_sizes_are_solved() {
    for (options, seed) in [("12x10c5r", 1), ("15x12c5r", 1), ("15x12c5r", 2), ("24x16c3r", 1)] {
        assert!(is_solvable(&deal::<BoxOff>(options, seed)), "{options}:{seed}");
    }
}

#[test]
fn sure_deals_are_solvable() {
    for options in ["2x1c1", "4x4c8", "8x7c4", "10x6c5"] {
        for seed in 0..15 {
            assert!(is_solvable(&deal::<BoxOff>(options, seed)), "{options}:{seed}");
        }
    }
}

#[test]
fn sure_deals_are_no_more_clustered_than_shuffles() {
    fn like_neighbours(board: &BoxOff) -> usize {
        board.stones().filter(|&(pos, colour)| board.colour_at(Pos::new(pos.x + 1, pos.y)) == Some(colour)).count()
    }

    let total = |options: &str| (0..200).map(|seed| like_neighbours(&deal(options, seed))).sum::<usize>() as f64;
    let ratio = total("10x6c5") / total("10x6c5r");
    assert!((0.9..1.1).contains(&ratio), "{ratio}");
}

#[test]
fn a_search_that_is_cut_short_says_so() {
    assert_eq!(deal::<BoxOff>("15x12c5r", 1).solve(&Budget::seconds(0.0)), Verdict::Unknown);
}

#[test]
fn advice_finds_entanglements_lone_stones_and_low_colours() {
    assert_eq!(board::<BoxOff>("ab/ba").advice().entanglements.len(), 1);

    let advice = board::<BoxOff>("abbbb/bbbba").advice();
    assert_eq!(advice.lone_stones, [Pos::new(0, 0), Pos::new(4, 1)]);
    assert_eq!(advice.pressure_points, [Pos::new(4, 1), Pos::new(0, 0)]);
    assert_eq!(advice.low_colours, [0]);
}

#[test]
fn a_bad_board_is_refused_with_its_line() {
    assert!(refusal::<BoxOff>("# note/aa/b").starts_with("board.txt, line 3: this row has 1 cell"));
    assert!(refusal::<BoxOff>("aa/b.").starts_with("board.txt, line 2: the count of 'b' is 1"));
    assert!(refusal::<BoxOff>(&"a".repeat(34)).contains("past the limit"));
}

#[test]
fn spaces_commas_and_letter_case_make_no_difference() {
    assert_eq!(board::<BoxOff>("a, B /A b").cells, board::<BoxOff>("ab/ab").cells);
}
