//! The strategies that pinned matches use besides the one in question. An edit here changes every shipped bot's version.

use crate::prelude::*;

pub fn register(registry: &mut Registry) {
    registry.stage::<Draw>("sparring-draw", "").system(draw);
    registry.stage::<Follow>("sparring-follow", "").system(follow);
    registry.detector::<Notice>("sparring-notice", "").system(notice);
    registry.response::<Halt>("sparring-halt", "").system(halt);
}

#[derive(Component, Default)]
struct Draw(Rect);

#[derive(Component, Default)]
struct Follow;

#[derive(Component, Default)]
struct Notice;

#[derive(Component, Default)]
struct Halt;

fn draw(view: View, mut robots: Robots<Draw>, mut dice: Dice) {
    for (robot, Draw(rect)) in robots.iter() {
        if view.board().gain(*rect) == 0 {
            let corner = Pos::new(robot.pos().x + dice.range(-6..=2), robot.pos().y + dice.range(-6..=2));
            *rect = Rect::sized(corner, dice.range(3..=9), dice.range(3..=9)).overlap(view.board().bounds());
        }
        if view.board().gain(*rect) > 0 {
            robot.trace(&view, *rect)
        } else {
            robot.go(Move::STEPS[dice.range(0..=3) as usize])
        }
    }
}

fn follow(view: View, mut robots: Robots<Follow>) {
    for (robot, _) in robots.iter() {
        // It heads north while it sees nobody, and so also walks into the edge.
        robot.go(view.nearest_enemy(robot.pos()).map_or(Move::North, |enemy| robot.pos().toward(enemy.pos)));
    }
}

fn notice(view: View, mut robots: Robots<Notice>) {
    for (robot, _) in robots.iter() {
        robot.set_chased(view.nearest_enemy(robot.pos()).is_some_and(|enemy| enemy.pos.distance(robot.pos()) <= 2));
    }
}

fn halt(mut robots: Robots<Halt>) {
    for (robot, _) in robots.iter().filter(|(robot, _)| robot.is_chased()) {
        robot.go(Move::Stay);
    }
}
