//! The champion's routes, and its results against the shipped bots.

use rectangles_core::Rng;

use super::routes::{Router, min_rounds, route_rounds};
use crate::prelude::*;
use crate::tests::support::{play, until};

#[test]
fn routes_cover_every_gap_once_in_the_time_promised() {
    let game = play(&["random", "random"], until(150), 1).game;
    let board = game.board();
    let mut random = Rng::new(1);
    let mut router = Router::default();

    for _ in 0..300 {
        let corner = random.cell(Rect::sized(Pos::new(0, 0), 30, 30));
        let width = 3 + random.below(18) as i32;
        let height = 3 + random.below(18) as i32;
        let rect = Rect::sized(corner, width, height);
        let crew_size = 1 + random.below(9);
        let crew: Vec<Pos> = (0..crew_size).map(|_| random.cell(board.bounds())).collect();

        let rounds = router.rounds(board, 0, rect, &crew, 999).unwrap();
        let routes = router.routes();

        let gaps: Vec<Pos> = rect.cells().filter(|&pos| rect.borders(pos) && !board.is_painted_by(pos, 0)).collect();
        let mut covered = routes.concat();
        covered.sort_by_key(|pos| (pos.y, pos.x));
        assert_eq!(covered, gaps);

        let slowest = crew.iter().zip(&routes).map(|(&pos, route)| route_rounds(pos, route)).max();
        assert_eq!(slowest, Some(rounds));
        // With more robots the estimate counts the walks of those that the routes leave out.
        if crew_size == 1 {
            assert!(min_rounds(board, 0, rect, &crew) <= rounds);
        }
    }
}

#[test]
fn it_beats_builders_and_chasers_with_and_without_vision() {
    for (rival, vision) in [
        ("mondrian", None),
        ("big-square", None),
        ("chaser", None),
        ("traceback", None),
        ("gathering-mondrian", None),
        ("mondrian", Some(2)),
        ("corners", Some(2)),
    ] {
        assert_eq!(play(&["champion", rival], until(150).with_vision(vision), 1).ranks, [1, 2], "{rival}");
    }
}

#[test]
fn it_scores_by_ambush_when_every_robot_is_followed_already() {
    let late = "Recipe(stages: [Idle(until: Round(100)), Champion])";
    let rules = until(400).with_stall_rounds(400);
    let ranks = |seed| play(&[late, "chaser"], rules, seed).ranks;
    // It wins two in three of these, where a builder without the ambush wins none.
    let wins = (1..=20).filter(|&seed| ranks(seed) == [1, 2]).count();
    assert!(wins >= 10, "{wins}");
}
