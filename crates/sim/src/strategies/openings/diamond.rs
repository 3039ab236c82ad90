//! The Diamond of "Mondrian's Revenge": rectangles round one centre, whose corners lie on a diamond.

use super::lap::Lap;
use crate::prelude::*;

const SIZE: Param<f64> =
    Param::float("size", 0.9, 0.1..=1.0, "The diamond's width and height, as a share of the board's");
const JITTER: Param<i32> = Param::int("jitter", 1, 0..=10, "How many cells its centre may be off the board's");

pub fn register(registry: &mut Registry) {
    let about = "Robots start along the middle row and circle clockwise, the outer ones wide and flat, the inner ones \
                 tall and narrow.";
    registry.stage::<Diamond>("diamond", about).param(SIZE).param(JITTER).system(circle);
}

#[derive(Component, Default)]
struct Diamond {
    lap: Option<Lap>,
}

fn circle(view: View, mut robots: Robots<Diamond>, mut dice: Dice, mut centre: Local<Option<Pos>>) {
    let centre = *centre.get_or_insert_with(|| choose_centre(&view, &mut dice));
    let count = robots.count();
    for (order, (robot, diamond)) in robots.iter().enumerate() {
        let lap = diamond.lap.get_or_insert_with(|| plan(&view, centre, order, count));
        if !lap.walk(&view, robot) {
            robot.finish();
        }
    }
}

fn choose_centre(view: &View, dice: &mut Dice) -> Pos {
    let bounds = view.board().bounds();
    let jitter = view.get(JITTER);
    let x = bounds.centre().x + dice.range(-jitter..=jitter);
    let y = bounds.centre().y + dice.range(-jitter..=jitter);
    bounds.inside().clamp(Pos::new(x, y))
}

/// Two robots share a rectangle, from the middles of its left and right sides. More share it once lines would touch.
fn plan(view: &View, centre: Pos, order: usize, count: usize) -> Lap {
    let bounds = view.board().bounds();
    let reach = |side: i32| view.get(SIZE) * f64::from(side - 1) / 2.0;
    let (reach_x, reach_y) = (reach(bounds.width()), reach(bounds.height()));
    let max_rings = (reach_x.min(reach_y) / 2.0) as usize;
    let rings = count.div_ceil(2).min(max_rings).max(1);
    let ring = order % rings;

    // A lone rectangle has its corners on the diamond at half of its reach.
    let half_side = |reach: f64, steps: usize| ((reach * steps as f64 / rings.max(2) as f64).round() as i32).max(1);
    let dx = half_side(reach_x, ring + 1);
    let dy = half_side(reach_y, rings - ring);
    let top_left = Pos::new(centre.x - dx, centre.y - dy);
    let bottom_right = Pos::new(centre.x + dx, centre.y + dy);
    let rect = Rect::new(top_left, bottom_right).overlap(bounds);

    let robots_on_ring = (count - ring).div_ceil(rings);
    let middle_of_left_side = rect.border_steps(Pos::new(rect.left, centre.y));
    Lap::share(rect, middle_of_left_side, order / rings, robots_on_ring)
}
