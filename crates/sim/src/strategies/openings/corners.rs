//! Rooms that spread from the corners, each leaning on the walls of those before. A reconstruction.

use crate::prelude::*;
use crate::strategies::drawing::Drawing;

const SIDE: Param<i32> = Param::int("side", 9, 3..=200, "The side of a room, walls included");
const REACH: Param<f64> =
    Param::float("reach", 0.45, 0.05..=1.0, "How far from its corner a room may start, as a share of the board");

pub fn register(registry: &mut Registry) {
    registry
        .stage::<Corners>("corners", "Builds square rooms outward from the board's corners, reusing their walls.")
        .param(SIDE)
        .param(REACH)
        .system(build);
}

#[derive(Component, Default)]
struct Corners {
    drawing: Option<Drawing>,
}

/// The next room of one corner, as its column and row. Rooms are handed out diagonal by diagonal.
#[derive(Clone, Copy, Default)]
struct Frontier {
    column: i32,
    row: i32,
}

fn build(
    view: View,
    mut robots: Robots<Corners>,
    mut dice: Dice,
    mut frontiers: Local<[Frontier; 4]>,
    mut first_corner: Local<Option<usize>>,
) {
    let first_corner = *first_corner.get_or_insert_with(|| dice.range(0..=3) as usize);
    for (robot, builder) in robots.iter() {
        builder.drawing.take_if(|drawing| drawing.is_over(&view));
        if builder.drawing.is_none() {
            let corner = (first_corner + robot.index()) % 4;
            let room = frontiers[corner].next_room(&view, corner);
            builder.drawing = room.map(|room| Drawing::new(&view, robot.pos(), room));
        }
        match builder.drawing {
            Some(drawing) => robot.trace(&view, drawing.rect),
            None => robot.finish(),
        }
    }
}

impl Frontier {
    /// Moves on to the next room that is within reach and would score.
    fn next_room(&mut self, view: &View, corner: usize) -> Option<Rect> {
        let bounds = view.board().bounds();
        let pitch = view.get(SIDE) - 1;
        let origin = bounds.corners()[corner];
        let dx = if origin.x == 0 { pitch } else { -pitch };
        let dy = if origin.y == 0 { pitch } else { -pitch };

        let last_within_reach = |side: i32| (view.get(REACH) * f64::from(side)) as i32 / pitch;
        let last_column = last_within_reach(bounds.width());
        let last_row = last_within_reach(bounds.height());

        while self.column + self.row <= last_column + last_row {
            let Self { column, row } = *self;
            self.advance();
            let near = Pos::new(origin.x + column * dx, origin.y + row * dy);
            let room = Rect::new(near, Pos::new(near.x + dx, near.y + dy)).overlap(bounds);
            if column <= last_column && row <= last_row && view.board().gain(room) > 0 {
                return Some(room);
            }
        }
        None
    }

    /// One room along the diagonal, or to the start of the next diagonal.
    fn advance(&mut self) {
        if self.column == 0 {
            self.column = self.row + 1;
            self.row = 0;
        } else {
            self.column -= 1;
            self.row += 1;
        }
    }
}
