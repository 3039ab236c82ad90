//! The spirals of "Mondrian's Revenge". They grow evenly, so they fit few holes.

use super::sample_rect;
use crate::prelude::*;

const SAMPLES: Param<i32> = Param::int("samples", 24, 1..=200, "Places sampled when a robot looks for a hole");

pub fn register(registry: &mut Registry) {
    registry
        .stage::<Spiral>("spiral", "Finds holes by sampling, walks to the nearest and fills it with a growing spiral.")
        .param(SAMPLES)
        .system(wind);
}

#[derive(Component, Default)]
struct Spiral {
    coil: Option<Coil>,
}

#[derive(Clone, Copy)]
struct Coil {
    centre: Pos,
    next: Pos,
    arm: i32,
    steps_on_arm: i32,
}

impl Coil {
    fn grow(&mut self) {
        if self.steps_on_arm == self.arm / 2 + 1 {
            (self.arm, self.steps_on_arm) = (self.arm + 1, 0);
        }
        self.next = self.next.after(Move::STEPS[self.arm as usize % 4]);
        self.steps_on_arm += 1;
    }
}

fn wind(view: View, mut robots: Robots<Spiral>, mut dice: Dice) {
    let board = view.board();
    for (robot, spiral) in robots.iter() {
        if let Some(coil) = spiral.coil.as_mut().filter(|coil| coil.next == robot.pos()) {
            coil.grow();
        }
        spiral.coil.take_if(|coil| !board.is_free(coil.next));
        if spiral.coil.is_none() {
            let holes = (0..view.get(SAMPLES)).map(|_| sample_rect(&mut dice, board.bounds(), 3));
            let centres = holes.filter(|&hole| board.gain(hole) > 0).map(Rect::centre);
            let nearest = centres.min_by_key(|centre| centre.distance(robot.pos()));
            spiral.coil = nearest.map(|centre| Coil { centre, next: centre, arm: 0, steps_on_arm: 0 });
        }
        if let Some(coil) = spiral.coil {
            robot.walk_to(coil.next);
            robot.mark_cell(coil.centre);
        }
    }
}
