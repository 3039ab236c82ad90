use std::collections::HashSet;

use rectangles_base::Rng;

use super::arrangement::{ARRANGEMENTS, Arrangement};
use super::board::Board;
use super::generate::DIFFICULTY_TOLERANCE;
use super::links::Links;
use super::position::MicroRobots;
use super::race::Race;
use super::square::Square;
use super::systematic::boards_after;
use super::tiles::Tiles;
use crate::puzzle::Puzzle;
use crate::test_support::{board, deal, is_solvable, refusal};

const NO_PATH: usize = 99;

/// The moves between all cells, by Floyd and Warshall, from the rule as it is stated.
fn distances(board: &Board) -> Vec<Vec<usize>> {
    let size = board.size();
    let cells = board.cells();
    let direct_distance = |a: usize, b: usize| {
        let in_line = a / size == b / size || a % size == b % size;
        let alike = cells[a].colour() == cells[b].colour() || cells[a].number() == cells[b].number();
        if in_line && alike { usize::from(a != b) } else { NO_PATH }
    };

    let all = || 0..cells.len();
    let mut table: Vec<Vec<usize>> = all().map(|a| all().map(|b| direct_distance(a, b)).collect()).collect();
    for via in all() {
        for a in all() {
            for b in all() {
                table[a][b] = table[a][b].min(table[a][via] + table[via][b]);
            }
        }
    }
    table
}

fn all_arrangements() -> impl Iterator<Item = Arrangement> {
    let digits = |code: usize| [code % 4, code / 4 % 4, code / 16 % 4, code / 64];
    let orders = (0..256).map(digits).filter(|order| (0..4).all(|tile| order.contains(&tile)));
    orders.flat_map(move |order| (0..256).map(move |turns| Arrangement::new(order, digits(turns))))
}

#[test]
fn the_distinct_arrangements_stand_for_all() {
    for board in Board::shuffles(4, 1).take(6).chain([Board::random(4, 1), Board::sorted(2)]) {
        let is_connected = |&arrangement: &Arrangement| !distances(&board.arranged(arrangement))[0].contains(&NO_PATH);
        let connected = all_arrangements().filter(is_connected).count();
        assert_eq!(board.connected_arrangements(), connected);
        assert_eq!(board.is_valid(), connected == ARRANGEMENTS);
        assert_eq!(board.flaw().is_none(), connected == ARRANGEMENTS);
    }
    assert_eq!(Board::sorted(2).connected_arrangements(), ARRANGEMENTS * 8 / 24);
}

#[test]
fn paths_are_shortest_and_follow_the_rules() {
    for board in [4, 6, 8].into_iter().flat_map(|size| Board::shuffles(size, 2).take(4)) {
        let expected = &distances(&board)[0];
        let links = Links::new(&board);
        for (cell, &to) in board.cells().iter().enumerate() {
            let path = links.shortest_path(board.cells()[0], to);
            assert_eq!(path.map_or(NO_PATH, |path| path.len() - 1), expected[cell]);
        }
    }
    for tiles in ["side1", "side2", "4x4"] {
        for seed in 0..10 {
            assert!(is_solvable(&deal::<MicroRobots>(tiles, seed)), "{tiles}:{seed}");
        }
    }
}

#[test]
fn the_published_board_has_its_known_figures() {
    let analysis = Tiles::Published(1).board(0).analysis();
    let means: Vec<String> = analysis.links[1..].iter().map(|squares| format!("{:.2}", squares.mean)).collect();
    assert_eq!(means.join(" "), "2.00 8.10 12.71 8.50 2.94 1.46 0.27 0.02");
    assert_eq!(analysis.diameter.min..=analysis.diameter.max, 5.0..=14.0);
    assert_eq!(analysis.connected, ARRANGEMENTS);
    assert!(Tiles::Published(2).board(0).is_valid());
}

#[test]
fn a_flaw_names_squares_that_really_are_cut_off() {
    for board in Board::shuffles(6, 3).filter(|board| !board.is_valid()).take(20) {
        let flaw = board.flaw().unwrap();
        assert_eq!(flaw.board, board.arranged(flaw.arrangement));

        let links = Links::new(&flaw.board);
        let inside = Square::all(6).find(|square| !flaw.cut_off.contains(square)).unwrap();
        let unreachable: Vec<Square> = Square::all(6).filter(|&to| links.shortest_path(inside, to).is_none()).collect();
        assert!(!unreachable.is_empty());
        assert_eq!(flaw.cut_off, unreachable);
    }
}

#[test]
fn the_systematic_order_has_no_repeats_and_resumes_from_any_arrangement() {
    let mut rng = Rng::new(1);
    for size in [4, 6] {
        let boards: Vec<Board> = boards_after(size, None).take(20_000).collect();
        assert_eq!(boards.iter().map(Board::canonical).collect::<HashSet<_>>().len(), 20_000);

        let last = boards[12_345].arranged(Arrangement::random(&mut rng));
        let resumed: Vec<Board> = boards_after(size, Some(&last)).take(500).collect();
        assert_eq!(resumed, boards[12_346..][..500]);
    }
}

#[test]
fn the_systematic_order_leaves_nothing_out() {
    let first = Board::new(4, [0, 1, 8, 9, 3, 2, 11, 10, 16, 17, 24, 25, 19, 18, 27, 26].map(Square));
    let has_the_same_upper_tiles = |board: &Board| board.cells()[..8] == first.canonical().cells()[..8];
    let later = boards_after(4, Some(&first)).take_while(has_the_same_upper_tiles).count();
    // With two tiles fixed there are 8! / (2 × 4 × 4) ways to make the other two.
    assert_eq!(1 + later, 1_260);
}

#[test]
fn local_search_reaches_a_difficulty_and_stays_valid() {
    for difficulty in [3.1, 3.7] {
        let board = Tiles::Published(1).board(0).with_difficulty(difficulty, 1);
        assert!(board.is_valid());
        assert!((board.analysis().mean_path.mean - difficulty).abs() <= DIFFICULTY_TOLERANCE);
    }
}

#[test]
fn a_throw_goes_to_whoever_arrives_first_unaided() {
    let start = deal::<MicroRobots>("side1", 1);
    let arrived = MicroRobots { robot: start.target, ..start };
    let points_after = |seconds: f32, position: &MicroRobots, was_helped: bool| {
        let mut race = Race::default();
        race.start_throw();
        // The second time shows that a throw counts only once.
        for _ in 0..2 {
            race.advance(seconds, &start, position, 2.0, was_helped);
        }
        assert!(!race.is_over());
        (race.your_points, race.computer_points)
    };

    assert_eq!(points_after(1.0, &arrived, false), (1, 0));
    assert_eq!(points_after(1.0, &arrived, true), (0, 1));
    assert_eq!(points_after(99.0, &start, false), (0, 1));
    assert_eq!(points_after(1.0, &start, false), (0, 0));
}

#[test]
fn a_bad_board_is_refused_with_its_line() {
    assert_eq!(refusal::<MicroRobots>("R1 R2/G1 R1"), "board.txt, line 2: R1 is repeated; missing: G2");
    assert!(refusal::<MicroRobots>("R1 R2/G1").starts_with("board.txt, line 2: this row has 1 square"));
    assert!(refusal::<MicroRobots>("R1 R2/G1 B2").contains("B2 does not belong on a 2 × 2 board"));
    assert!(refusal::<MicroRobots>("R1 R2/G1 X2").contains("line 2: `X2` is not a square"));
}

#[test]
fn spaces_commas_and_letter_case_make_no_difference() {
    assert_eq!(board::<MicroRobots>("r1,r2/g1g2/FROM r1 TO g2").rows(), ["R1 R2", "G1 G2", "from R1 to G2"]);
}
