use std::collections::HashSet;

use super::{Arrangement, Board, Links, MicroRobots, Race, Square, Tiles, boards_after};
use crate::puzzles::Puzzle;
use crate::puzzles::tests::{board, deal, is_solved, refusal};
use rectangles_core::Rng;

/// The moves between all cells, by Floyd and Warshall, from the rule as it is stated.
fn distances(board: &Board) -> Vec<Vec<usize>> {
    let (size, cells) = (board.size(), board.cells());
    let step = |a: usize, b: usize| {
        let linked = (a / size == b / size || a % size == b % size)
            && (cells[a].colour() == cells[b].colour() || cells[a].number() == cells[b].number());
        if a == b {
            0
        } else if linked {
            1
        } else {
            99
        }
    };
    let mut table: Vec<Vec<usize>> = (0..cells.len()).map(|a| (0..cells.len()).map(|b| step(a, b)).collect()).collect();
    for via in 0..cells.len() {
        for (a, b) in (0..cells.len()).flat_map(|a| (0..cells.len()).map(move |b| (a, b))) {
            table[a][b] = table[a][b].min(table[a][via] + table[via][b]);
        }
    }
    table
}

fn all_arrangements() -> impl Iterator<Item = Arrangement> {
    let digits = |code: usize| [0, 2, 4, 6].map(|shift| code >> shift & 3);
    let orders = (0..256).map(digits).filter(|order| (0..4).all(|tile| order.contains(&tile)));
    orders.flat_map(move |order| {
        (0..256).map(move |turns| Arrangement(std::array::from_fn(|place| (order[place], digits(turns)[place]))))
    })
}

#[test]
fn the_distinct_arrangements_stand_for_all() {
    let boards = Board::shuffles(4, 1).take(6).chain([Board::random(4, 1), Board::new(2, Square::all(2))]);
    for board in boards {
        let connected = all_arrangements().filter(|&each| !distances(&board.arranged(each))[0].contains(&99)).count();
        assert_eq!(
            (board.connected_arrangements(), board.is_valid(), board.flaw().is_none()),
            (connected, connected == 6_144, connected == 6_144)
        );
    }
    assert_eq!(Board::new(2, Square::all(2)).connected_arrangements(), 6_144 * 8 / 24);
}

#[test]
fn paths_are_shortest_and_follow_the_rules() {
    for board in [4, 6, 8].into_iter().flat_map(|size| Board::shuffles(size, 2).take(4)) {
        let (table, links) = (distances(&board), Links::new(&board));
        for (cell, &to) in board.cells().iter().enumerate() {
            assert_eq!(links.shortest_path(board.cells()[0], to).map_or(99, |path| path.len() - 1), table[0][cell]);
        }
    }
    assert!((0..30).all(|seed| is_solved(&deal::<MicroRobots>(["side1", "side2", "4x4"][seed as usize % 3], seed))));
}

#[test]
fn the_published_board_has_its_known_figures() {
    let analysis = Tiles::Published(1).board(0).analysis();
    let means = Vec::from_iter(analysis.links[1..].iter().map(|spread| format!("{:.2}", spread.mean)));
    assert_eq!(means.join(" "), "2.00 8.10 12.71 8.50 2.94 1.46 0.27 0.02");
    assert_eq!((analysis.diameter.min, analysis.diameter.max, analysis.connected), (5.0, 14.0, 6_144));
    assert!(Tiles::Published(2).board(0).is_valid());
}

#[test]
fn a_flaw_names_squares_that_really_are_cut_off() {
    for flaw in Board::shuffles(6, 3).take(20).filter_map(|board| board.flaw()) {
        let inside = *flaw.board.cells().iter().find(|square| !flaw.cut_off.contains(square)).unwrap();
        let unreachable =
            Square::all(6).filter(|&square| Links::new(&flaw.board).shortest_path(inside, square).is_none());
        assert!(!flaw.cut_off.is_empty() && unreachable.eq(flaw.cut_off.iter().copied()));
    }
}

#[test]
fn the_systematic_order_has_no_repeats_and_resumes_from_any_arrangement() {
    let mut random = Rng::new(1);
    for size in [4, 6] {
        let boards: Vec<Board> = boards_after(size, None).take(20_000).collect();
        assert_eq!(boards.iter().map(Board::canonical).collect::<HashSet<_>>().len(), boards.len());
        let last = boards[12_345].arranged(Arrangement::random(&mut random));
        assert!(boards_after(size, Some(&last)).take(500).eq(boards[12_346..][..500].iter().copied()));
    }
    // With two tiles fixed there are 8! / (2 × 4 × 4) ways to make the other two.
    let sorted = Board::new(4, [0, 1, 8, 9, 3, 2, 11, 10, 16, 17, 24, 25, 19, 18, 27, 26].map(Square));
    assert_eq!(
        boards_after(4, Some(&sorted))
            .take_while(|board| board.cells()[..8] == sorted.canonical().cells()[..8])
            .count()
            + 1,
        1_260
    );
}

#[test]
fn local_search_reaches_a_difficulty_and_stays_valid() {
    for difficulty in [3.1, 3.7] {
        let board = Tiles::Published(1).board(0).aimed_at(difficulty, 1);
        assert!(board.is_valid() && (board.analysis().mean_path.mean - difficulty).abs() <= super::NEAR_ENOUGH);
    }
}

#[test]
fn a_throw_goes_to_whoever_arrives_first_unaided() {
    let start = deal::<MicroRobots>("side1", 1);
    let (arrived, mut race) = (MicroRobots { robot: start.target, ..start }, Race::default());
    for (seconds, position, was_helped) in
        [(1.0, &arrived, false), (1.0, &arrived, true), (99.0, &start, false), (1.0, &start, false)]
    {
        race.throw();
        (0..2).for_each(|_| _ = race.advance(seconds, [&start, position], 2.0, was_helped));
    }
    assert_eq!((race.yours, race.computers, race.is_over()), (1, 2, false));
}

#[test]
fn a_bad_board_is_refused_with_its_line() {
    assert_eq!(refusal::<MicroRobots>("R1 R2/G1 R1"), "board.txt, line 2: R1 is repeated; missing: G2");
    assert!(refusal::<MicroRobots>("R1 R2/G1").starts_with("board.txt, line 2: this row has 1 square"));
    assert!(refusal::<MicroRobots>("R1 R2/G1 B2").contains("B2 does not belong on a 2 × 2 board"));
    assert!(refusal::<MicroRobots>("R1 R2/G1 X2").contains("line 2: `X2` is not a square"));
    assert_eq!(board::<MicroRobots>("r1,r2/g1g2/FROM r1 TO g2").rows(), ["R1 R2", "G1 G2", "from R1 to G2"]);
}
