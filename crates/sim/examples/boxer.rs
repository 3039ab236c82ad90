//! A whole bot: each robot draws the best of a few nearby squares, again and again.

use rectangles_sim::prelude::*;

const SIDE: Param<i32> = Param::int("side", 9, 3..=30, "The side of the largest square");

/// What each robot remembers.
#[derive(Component, Default)]
struct Plan {
    square: Rect,
}

/// Runs once a round.
fn draw_squares(view: View, mut robots: Robots<Plan>, mut dice: Dice) {
    let board = view.board();
    for (robot, plan) in robots.iter() {
        if board.gain(plan.square) == 0 {
            let here = robot.pos();
            let squares = (0..30).map(|_| {
                let side = dice.range(3..=view.get(SIDE));
                let corner = Pos::new(here.x + dice.range(-12..=4), here.y + dice.range(-12..=4));
                Rect::sized(corner, side, side).overlap(board.bounds())
            });
            plan.square = squares.max_by_key(|&square| board.gain(square)).unwrap_or_default();
        }
        robot.trace(&view, plan.square);
    }
}

fn registry() -> Registry {
    let mut registry = Registry::default();
    registry.stage::<Plan>("boxer", "Draws nearby squares.").param(SIDE).system(draw_squares);
    registry
}

fn main() -> std::process::ExitCode {
    rectangles_sim::serve(registry(), "boxer")
}

#[test]
fn beats_random() {
    use rectangles_sim::testing::TestMatch;

    let result = TestMatch::new(&registry(), ["boxer", "random"]).seed(7).play().unwrap();
    assert_eq!(result.ranks(), [1, 2]);
}
