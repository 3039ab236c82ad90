//! One square, closed by the whole team at once. A reconstruction of Group 3's opening.

use super::lap::Lap;
use crate::prelude::*;

const ROUNDS: Param<i32> =
    Param::int("rounds", 9, 1..=2000, "The rounds to spend on the border, which fix the square's size");
const MEND: Param<i32> =
    Param::int("mend", 12, 0..=2000, "The rounds that a robot then spends on mending cuts before it gives up");
const SAMPLES: Param<i32> =
    Param::int("samples", 20, 1..=200, "Places sampled for the square; the one with most free cells wins");

pub fn register(registry: &mut Registry) {
    registry
        .stage::<BigSquare>("big-square", "All robots spread round the border of one square and close it together.")
        .param(ROUNDS)
        .param(MEND)
        .param(SAMPLES)
        .system(surround);
}

#[derive(Component, Default)]
struct BigSquare {
    lap: Option<Lap>,
    mending_for: i32,
}

fn surround(view: View, mut robots: Robots<BigSquare>, mut dice: Dice, mut square: Local<Rect>) {
    let count = robots.count();
    if robots.iter().all(|(_, builder)| builder.lap.is_none()) {
        *square = choose_square(&view, &mut dice, count as i32);
    }

    let is_worthless = view.board().gain(*square) == 0;
    for (order, (robot, builder)) in robots.iter().enumerate() {
        let lap = builder.lap.get_or_insert_with(|| Lap::share(*square, 0, order, count));
        if is_worthless || builder.mending_for > view.get(MEND) {
            robot.finish();
            continue;
        }

        let is_on_lap = builder.mending_for == 0 && lap.walk(&view, robot);
        if !is_on_lap {
            builder.mending_for += 1;
            robot.trace(&view, *square);
        }
    }
}

fn choose_square(view: &View, dice: &mut Dice, robots: i32) -> Rect {
    let bounds = view.board().bounds();
    let width_plus_height = robots * (view.get(ROUNDS) + 1) / 2 + 2;
    // On a thin board the square stretches.
    let height = (width_plus_height / 2).max(width_plus_height - bounds.width()).clamp(3, bounds.height());
    let width = (width_plus_height - height).clamp(3, bounds.width());

    let corners = Rect::sized(Pos::new(0, 0), bounds.width() - width + 1, bounds.height() - height + 1);
    let places = (0..view.get(SAMPLES)).map(|_| Rect::sized(dice.cell(corners), width, height));
    places.max_by_key(|&rect| view.board().gain(rect)).unwrap_or(bounds)
}
