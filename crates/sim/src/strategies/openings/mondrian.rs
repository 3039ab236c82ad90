//! The cross-hatch of "Mondrian's Revenge". Robots know only lines; rectangles appear where the lines cross.

use super::lap::Lap;
use crate::prelude::*;

const JITTER: Param<i32> = Param::int("jitter", 1, 0..=10, "How many cells a first line may be off its even spacing");
const INSET: Param<i32> = Param::int("inset", 1, 0..=10, "How many cells in from the edge a robot starts");
const RIM: Param<bool> =
    Param::flag("rim", true, "Walk one side's length of the rim after the first pass, to connect the spokes");
const PASSES: Param<i32> = Param::int("passes", 1, 1..=1_000_000, "How many times each robot crosses the board");
const SAMPLES: Param<i32> =
    Param::int("samples", 12, 0..=200, "Regions sampled to aim a later pass at the emptiest; 0 takes a random line");
const REGION: Param<i32> = Param::int("region", 6, 1..=50, "The side of a sampled region");

pub fn register(registry: &mut Registry) {
    registry
        .stage::<Mondrian>(
            "mondrian",
            "Half the robots cross the board from top or bottom and half from the sides, evenly spaced.",
        )
        .param(JITTER)
        .param(INSET)
        .param(RIM)
        .param(PASSES)
        .param(SAMPLES)
        .param(REGION)
        .system(hatch);
}

#[derive(Component, Default)]
struct Mondrian {
    vertical: bool,
    passes: i32,
    leg: Option<Leg>,
}

/// A pass has three legs: to the start of a line, along it, and then along the board's rim.
#[derive(Clone, Copy)]
enum Leg {
    Approach { start: Pos, end: Pos },
    Cross { start: Pos, end: Pos },
    Rim(Lap),
}

fn hatch(view: View, mut robots: Robots<Mondrian>, mut dice: Dice, mut rim_direction: Local<Option<i32>>) {
    // The whole team turns the same way, so that its walks join up instead of meeting.
    let rim_direction = *rim_direction.get_or_insert_with(|| dice.pick(&[1, -1]));
    let count = robots.count();
    let bounds = view.board().bounds();

    for (order, (robot, mondrian)) in robots.iter().enumerate() {
        let mut leg = match mondrian.leg {
            Some(leg) => leg,
            None => {
                mondrian.vertical = order % 2 == 0;
                let lines = if mondrian.vertical { count.div_ceil(2) } else { count / 2 };
                first_pass(&view, &mut dice, mondrian.vertical, order / 2, lines)
            }
        };
        // In round 0 it is not on the board yet.
        let here = (view.round() > 0).then_some(robot.pos());

        // A leg that ends leads straight into the next, so that no round is lost.
        if let Leg::Cross { end, .. } = leg
            && here == Some(end)
        {
            mondrian.passes += 1;
            let walks_rim = mondrian.passes == 1 && view.get(RIM);
            let rim_steps = if walks_rim { (bounds.width() + bounds.height()) / 2 } else { 0 };
            leg = Leg::Rim(Lap::new(bounds, bounds.border_steps(end), rim_direction * rim_steps));
        }
        if let Leg::Rim(lap) = &mut leg
            && !lap.walk(&view, robot)
        {
            if mondrian.passes >= view.get(PASSES) {
                robot.finish();
                continue;
            }
            leg = later_pass(&view, &mut dice, mondrian.vertical, robot.pos());
        }
        if let Leg::Approach { start, end } = leg
            && here == Some(start)
        {
            leg = Leg::Cross { start, end };
        }

        if let Leg::Approach { start, end } | Leg::Cross { start, end } = leg {
            let goal = if matches!(leg, Leg::Cross { .. }) { end } else { start };
            robot.walk_to(goal);
            robot.mark_line(start, end);
        }
        mondrian.leg = Some(leg);
    }
}

/// Line number `line` of `lines` evenly spaced ones, from either end.
fn first_pass(view: &View, dice: &mut Dice, vertical: bool, line: usize, lines: usize) -> Leg {
    let bounds = view.board().bounds();
    // `last * (line + 1) / (lines + 1)`, to the nearest cell.
    let spaced = |last: i32| (last * (2 * line as i32 + 2) + lines as i32) / (2 * lines as i32 + 2);
    let jitter = dice.range(-view.get(JITTER)..=view.get(JITTER));
    let through = bounds.clamp(Pos::new(spaced(bounds.right) + jitter, spaced(bounds.bottom) + jitter));

    let (mut start, mut end) = line_through(bounds, vertical, through);
    if dice.chance(0.5) {
        std::mem::swap(&mut start, &mut end);
    }
    let inset = view.get(INSET).min(start.distance(end) - 1);
    for _ in 0..inset {
        start = start.after(start.toward(end));
    }
    Leg::Approach { start, end }
}

/// A line through the emptiest of the sampled regions, from its nearer end.
fn later_pass(view: &View, dice: &mut Dice, vertical: bool, from: Pos) -> Leg {
    let bounds = view.board().bounds();
    let side = view.get(REGION);
    let regions = (0..view.get(SAMPLES)).map(|_| Rect::sized(dice.cell(bounds), side, side).overlap(bounds));
    let emptiest = regions.max_by_key(|&region| view.board().count_free(region)).unwrap_or(bounds);

    let (a, b) = line_through(bounds, vertical, dice.cell(emptiest));
    let (start, end) = if from.distance(a) <= from.distance(b) { (a, b) } else { (b, a) };
    Leg::Approach { start, end }
}

fn line_through(bounds: Rect, vertical: bool, cell: Pos) -> (Pos, Pos) {
    if vertical {
        (Pos::new(cell.x, bounds.top), Pos::new(cell.x, bounds.bottom))
    } else {
        (Pos::new(bounds.left, cell.y), Pos::new(bounds.right, cell.y))
    }
}
