//! A line of robots that advances in step. A reconstruction.
//!
//! Each robot zigzags between two parallel lines, one of which it shares with each neighbour. Its sideways steps and
//! its neighbours' forward steps close a row of boxes at every second turn.

use crate::prelude::*;

const PITCH: Param<i32> = Param::int("pitch", 6, 2..=100, "The distance between robots, and so the side of the boxes");

pub fn register(registry: &mut Registry) {
    registry
        .stage::<Soldier>(
            "army",
            "Robots advance abreast and criss-cross, closing a row of small boxes at a steady rate.",
        )
        .param(PITCH)
        .system(advance);
}

#[derive(Component, Default)]
struct Soldier {
    /// Its waypoints, last first.
    route: Option<Vec<Pos>>,
}

/// Which way the army faces.
#[derive(Clone, Copy)]
struct Facing {
    vertical: bool,
    backward: bool,
}

fn advance(view: View, mut robots: Robots<Soldier>, mut dice: Dice, mut facing: Local<Option<Facing>>) {
    let facing = *facing.get_or_insert_with(|| Facing { vertical: dice.chance(0.5), backward: dice.chance(0.5) });
    let count = robots.count() as i32;
    for (order, (robot, soldier)) in robots.iter().enumerate() {
        let route = soldier.route.get_or_insert_with(|| plan(&view, facing, order as i32, count));
        while view.round() > 0 && route.last() == Some(&robot.pos()) {
            route.pop();
        }
        match route.last() {
            Some(&next) => {
                robot.walk_to(next);
                robot.mark_cell(next);
            }
            None => robot.finish(),
        }
    }
}

/// One robot's waypoints, last first. They are worked out as `(along, across)` for an army that faces east.
fn plan(view: &View, facing: Facing, order: i32, count: i32) -> Vec<Pos> {
    let bounds = view.board().bounds();
    let (length, breadth) = if facing.vertical { (bounds.bottom, bounds.right) } else { (bounds.right, bounds.bottom) };
    let pitch = view.get(PITCH).min(breadth);

    // Robots that do not fit abreast form further ranks, each with its own stretch of the board.
    let max_abreast = div_ceil(breadth, pitch);
    let ranks = div_ceil(count, max_abreast);
    let rank = order % ranks;
    let place_in_rank = order / ranks;
    let abreast = div_ceil(count - rank, ranks);

    let from = (length * rank / ranks).min(length - 2);
    let to = (length * (rank + 1) / ranks).max(from + 2);
    let mut stops: Vec<i32> = (from..to - 1).step_by(pitch as usize).chain([to]).collect();

    // A rank that is narrower than the board sweeps it band by band, turning back at the end of each.
    let mut route = Vec::new();
    for band in (0..breadth - 1).step_by((abreast * pitch) as usize) {
        let first_line = band + place_in_rank * pitch;
        let mut lines = [first_line.min(breadth), (first_line + pitch).min(breadth)];
        if abreast == 1 {
            // With no neighbour to lean on, it draws the far wall of each box too.
            for pair in stops.windows(2) {
                let [near, far] = [pair[0], pair[1]];
                route.extend([(near, lines[0]), (near, lines[1]), (far, lines[1]), (far, lines[0]), (near, lines[0])]);
            }
        } else {
            for &stop in &stops {
                route.extend(lines.map(|line| (stop, line)));
                lines.reverse();
            }
        }
        stops.reverse();
    }

    let on_board = |(along, across): (i32, i32)| {
        let along = if facing.backward { length - along } else { along };
        if facing.vertical { Pos::new(across, along) } else { Pos::new(along, across) }
    };
    route.into_iter().rev().map(on_board).collect()
}

/// For positive numbers. The standard library has this only for unsigned types.
fn div_ceil(dividend: i32, divisor: i32) -> i32 {
    (dividend + divisor - 1) / divisor
}
