use std::collections::HashSet;

use super::{Player, Virus, anneal, mean_moves};
use crate::puzzles::tests::{ample, board, deal, is_solved, refusal};
use crate::puzzles::{Budget, Puzzle};

/// Breadth-first search on the cells themselves.
fn fewest_moves(virus: &Virus) -> usize {
    let options = virus.options();
    let flood = |cells: &Vec<usize>, colour: usize| {
        let (mut next, mut open) = (cells.clone(), vec![options.start()]);
        while let Some(cell) = open.pop() {
            if next[cell] == cells[options.start()] && next[cell] != colour {
                next[cell] = colour;
                open.extend(options.around(cell).flatten());
            }
        }
        next
    };
    let mut layer =
        HashSet::from([Vec::from_iter((0..options.width * options.height).map(|cell| virus.colour_of(cell)))]);
    let mut moves = 0;
    while !layer.iter().any(|cells| cells.iter().all(|&cell| cell == cells[0])) {
        layer = layer.iter().flat_map(|cells| (0..options.colours).map(|colour| flood(cells, colour))).collect();
        moves += 1;
    }
    moves
}

fn wins(virus: &Virus, moves: &[char]) -> bool {
    let unlimited = Virus { options: super::Options { limit: usize::MAX, ..virus.options }, ..virus.clone() };
    moves.iter().fold(unlimited, |position, &letter| position.after(letter).unwrap()).is_won()
}

#[test]
fn the_optimal_solver_agrees_with_exhaustive_search() {
    for options in ["1x1c3h", "9x1c3s", "5x4c4h", "4x4c5s", "6x5c3s", "5x5c4m"] {
        for mut virus in (0..25).map(|seed| deal::<Virus>(options, seed)) {
            let (fewest, best, narrow) = (fewest_moves(&virus), virus.optimal(&ample()), virus.beam(1, &ample()));
            assert_eq!((best.moves.len(), best.optimal), (fewest, true), "{:?}", virus.rows());
            assert!(wins(&virus, &best.moves) && wins(&virus, &narrow.moves));
            assert!(!narrow.optimal || narrow.moves.len() == fewest);
            let proved = super::search::best(&virus, 1, super::Goal::Shortest, &ample());
            assert_eq!((proved.0.len(), proved.1), (fewest, fewest));
            for limit in [fewest, fewest.saturating_sub(1)] {
                virus.options.limit = limit;
                assert_eq!(is_solved(&virus), limit == fewest);
            }
        }
    }
}

#[test]
fn a_search_that_is_cut_short_still_wins_but_claims_no_proof() {
    let virus = deal::<Virus>("20x16c7h", 1);
    let solution = virus.optimal(&Budget::seconds(0.0));
    assert!(wins(&virus, &solution.moves) && !solution.optimal);
}

#[test]
fn the_players_need_the_moves_that_the_article_found() {
    let boards: Vec<Virus> = (0..300).map(|seed| deal("20x16c7h", seed)).collect();
    for (name, published) in Player::NAMES.into_iter().zip([41.0, 37.6, 33.2, 27.8, 24.9, 24.9]) {
        let player = Player::named(name).unwrap();
        let mean = mean_moves(player, &boards, 2);
        assert!((mean - published).abs() < 1.0 && wins(&boards[0], &player.play(&boards[0], 0)), "{name}: {mean}");
    }
}

#[test]
fn annealing_improves_on_equal_weights_on_fresh_boards() {
    let boards: Vec<Virus> = (0..160).map(|seed| deal("12x10c6h", seed)).collect();
    let (training, fresh) = boards.split_at(60);
    let found = Player(anneal(training, 80, 1, 2, || ()));
    assert!(mean_moves(found, fresh, 2) < mean_moves(Player([1.0; 7]), fresh, 2));
}

#[test]
fn odd_columns_of_hexagons_are_lower() {
    // From the bottom left, the cell up and to the right touches, and the one beside it does.
    assert_eq!(board::<Virus>("ba/ab").cluster_count(), 3);
    assert!(board::<Virus>("ba/ab").is_absorbed(1));
    assert!(refusal::<Virus>("12/123").starts_with("board.txt, line 2: this row has 3 cells"));
}
