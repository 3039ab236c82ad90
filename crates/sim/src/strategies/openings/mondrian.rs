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
    upright: bool,
    passes: i32,
    leg: Option<Leg>,
}

#[derive(Clone, Copy)]
enum Leg {
    Approach { start: Pos, end: Pos },
    Cross { start: Pos, end: Pos },
    Rim(Lap),
}

fn hatch(view: View, mut robots: Robots<Mondrian>, mut dice: Dice, mut rim_direction: Local<Option<i32>>) {
    // The whole team turns the same way, so that its walks join up instead of meeting.
    let rim_direction = *rim_direction.get_or_insert_with(|| dice.pick(&[1, -1]));
    let (count, bounds) = (robots.count(), view.board().bounds());
    for (order, (robot, mondrian)) in robots.iter().enumerate() {
        let mut leg = mondrian.leg.unwrap_or_else(|| {
            mondrian.upright = order % 2 == 0;
            let lines = (count + usize::from(mondrian.upright)) / 2;
            first_pass(&view, &mut dice, mondrian.upright, order / 2, lines)
        });
        let here = (view.round() > 0).then_some(robot.pos());
        if let Leg::Cross { end, .. } = leg
            && here == Some(end)
        {
            mondrian.passes += 1;
            let rim_steps =
                if mondrian.passes == 1 && view.get(RIM) { (bounds.width() + bounds.height()) / 2 } else { 0 };
            leg = Leg::Rim(Lap::new(bounds, bounds.border_steps(end), rim_direction * rim_steps));
        }
        if let Leg::Rim(lap) = &mut leg
            && !lap.walk(&view, robot)
        {
            if mondrian.passes >= view.get(PASSES) {
                robot.finish();
                continue;
            }
            leg = later_pass(&view, &mut dice, mondrian.upright, robot.pos());
        }
        if let Leg::Approach { start, end } = leg
            && here == Some(start)
        {
            leg = Leg::Cross { start, end };
        }
        if let Leg::Approach { start, end } | Leg::Cross { start, end } = leg {
            robot.walk_to(if matches!(leg, Leg::Cross { .. }) { end } else { start });
            robot.mark_line(start, end);
        }
        mondrian.leg = Some(leg);
    }
}

fn first_pass(view: &View, dice: &mut Dice, upright: bool, line: usize, lines: usize) -> Leg {
    let bounds = view.board().bounds();
    let spaced = |last: i32| (last * (2 * line as i32 + 2) + lines as i32) / (2 * lines as i32 + 2);
    let jitter = dice.range(-view.get(JITTER)..=view.get(JITTER));
    let through = bounds.clamp(Pos::new(spaced(bounds.right) + jitter, spaced(bounds.bottom) + jitter));
    let (mut start, mut end) = line_through(bounds, upright, through);
    if dice.chance(0.5) {
        (start, end) = (end, start);
    }
    for _ in 0..view.get(INSET).min(start.distance(end) - 1) {
        start = start.after(start.toward(end));
    }
    Leg::Approach { start, end }
}

fn later_pass(view: &View, dice: &mut Dice, upright: bool, from: Pos) -> Leg {
    let (bounds, side) = (view.board().bounds(), view.get(REGION));
    let regions = (0..view.get(SAMPLES)).map(|_| Rect::sized(dice.cell(bounds), side, side).overlap(bounds));
    let emptiest = regions.max_by_key(|&region| view.board().count_free(region)).unwrap_or(bounds);
    let (a, b) = line_through(bounds, upright, dice.cell(emptiest));
    let (start, end) = if from.distance(a) <= from.distance(b) { (a, b) } else { (b, a) };
    Leg::Approach { start, end }
}

fn line_through(bounds: Rect, upright: bool, cell: Pos) -> (Pos, Pos) {
    if upright {
        (Pos::new(cell.x, bounds.top), Pos::new(cell.x, bounds.bottom))
    } else {
        (Pos::new(bounds.left, cell.y), Pos::new(bounds.right, cell.y))
    }
}
