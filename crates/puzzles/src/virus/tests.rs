use std::collections::HashSet;

use super::options::Options;
use super::players::{Heuristic, anneal, mean_moves};
use super::position::Virus;
use super::search::{Goal, search};
use crate::budget::Budget;
use crate::puzzle::Puzzle;
use crate::test_support::{after_moves, ample_budget, board, deal, is_solvable, refusal, with_threads};

/// The cells' colours after a move, from the rule as it is stated.
fn flood(options: Options, cells: &[usize], colour: usize) -> Vec<usize> {
    let old_colour = cells[options.start()];
    let mut flooded = cells.to_vec();
    let mut to_visit = vec![options.start()];
    while let Some(cell) = to_visit.pop() {
        if flooded[cell] == old_colour && old_colour != colour {
            flooded[cell] = colour;
            to_visit.extend(options.neighbours(cell).flatten());
        }
    }
    flooded
}

/// Breadth-first search on the cells themselves.
fn fewest_moves(virus: &Virus) -> usize {
    let options = virus.options();
    let start: Vec<usize> = (0..options.width * options.height).map(|cell| virus.colour_of(cell)).collect();
    let mut layer = HashSet::from([start]);
    let mut moves = 0;
    while !layer.iter().any(|cells| cells.iter().all(|&cell| cell == cells[0])) {
        layer =
            layer.iter().flat_map(|cells| (0..options.colours).map(|colour| flood(options, cells, colour))).collect();
        moves += 1;
    }
    moves
}

fn with_move_limit(virus: &Virus, move_limit: usize) -> Virus {
    let mut limited = virus.clone();
    limited.options.move_limit = move_limit;
    limited
}

fn wins(virus: &Virus, moves: &[char]) -> bool {
    after_moves(&with_move_limit(virus, usize::MAX), moves).is_won()
}

#[test]
fn the_solvers_agree_with_exhaustive_search() {
    for options in ["1x1c3h", "9x1c3s", "5x4c4h", "4x4c5s", "6x5c3s", "5x5c4m"] {
        for seed in 0..25 {
            let virus = deal::<Virus>(options, seed);
            let fewest = fewest_moves(&virus);

            let best = virus.optimal(&ample_budget());
            assert_eq!(best.moves.len(), fewest, "{options}:{seed}");
            assert!(best.optimal && wins(&virus, &best.moves));

            let narrow = virus.beam(1, &ample_budget());
            assert!(wins(&virus, &narrow.moves));
            assert!(!narrow.optimal || narrow.moves.len() == fewest);

            // After so narrow a beam, the proof often has to find the solution itself.
            let proved = search(&virus, 1, Goal::Shortest, &ample_budget());
            assert_eq!(proved.colours.len(), fewest);
            assert_eq!(proved.lower_bound, fewest);

            assert!(is_solvable(&with_move_limit(&virus, fewest)));
            if fewest > 0 {
                assert!(!is_solvable(&with_move_limit(&virus, fewest - 1)));
            }
        }
    }
}

#[test]
fn a_search_that_is_cut_short_still_wins_but_claims_no_proof() {
    let virus = deal::<Virus>("20x16c7h", 1);
    let solution = virus.optimal(&Budget::seconds(0.0));
    assert!(wins(&virus, &solution.moves));
    assert!(!solution.optimal);
}

#[test]
fn the_players_need_the_moves_that_the_article_found() {
    let boards: Vec<Virus> = (0..300).map(|seed| deal("20x16c7h", seed)).collect();
    for (name, published) in Heuristic::NAMES.into_iter().zip([41.0, 37.6, 33.2, 27.8, 24.9, 24.9]) {
        let player = Heuristic::named(name).unwrap();
        let mean = mean_moves(player, &boards);
        assert!((mean - published).abs() < 1.0, "{name}: {mean}");
        assert!(wins(&boards[0], &player.play(&boards[0], 0)), "{name}");
    }
}

#[test]
fn annealing_improves_on_equal_weights_on_fresh_boards_whatever_the_threads() {
    let boards: Vec<Virus> = (0..160).map(|seed| deal("12x10c6h", seed)).collect();
    let (training, fresh) = boards.split_at(60);
    let [found, with_more_threads] = [1, 3].map(|threads| with_threads(threads, || anneal(training, 80, 1, || ())));
    assert_eq!(found.weights, with_more_threads.weights);
    assert!(mean_moves(found, fresh) < mean_moves(Heuristic::EQUAL_WEIGHTS, fresh));
}

#[test]
fn odd_columns_of_hexagons_are_lower() {
    // From the bottom left, the cell up and to the right touches.
    let virus = board::<Virus>("ba/ab");
    assert_eq!(virus.cluster_count(), 3);
    assert!(virus.is_absorbed(1));
}

#[test]
fn a_bad_board_is_refused_with_its_line() {
    assert!(refusal::<Virus>("12/123").starts_with("board.txt, line 2: this row has 3 cells"));
}
