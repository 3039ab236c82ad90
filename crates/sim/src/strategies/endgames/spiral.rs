//! The spirals of "Mondrian's Revenge". They grow evenly, so they fit few holes.

use super::sampling::sample_rect;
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

/// The spiral that a robot is drawing. Its straight arms are 1, 1, 2, 2, 3, 3, … steps long.
#[derive(Clone, Copy)]
struct Coil {
    centre: Pos,
    next: Pos,
    arm: i32,
    steps_on_arm: i32,
}

impl Coil {
    /// A new spiral in the nearest of the sampled holes.
    fn start_near(view: &View, dice: &mut Dice, from: Pos) -> Option<Self> {
        let board = view.board();
        let samples = (0..view.get(SAMPLES)).map(|_| sample_rect(dice, board.bounds(), 3));
        let holes = samples.filter(|&sample| board.gain(sample) > 0);
        let centre = holes.map(Rect::centre).min_by_key(|centre| centre.distance(from))?;
        Some(Self { centre, next: centre, arm: 0, steps_on_arm: 0 })
    }

    fn grow(&mut self) {
        let arm_length = self.arm / 2 + 1;
        if self.steps_on_arm == arm_length {
            self.arm += 1;
            self.steps_on_arm = 0;
        }
        self.next = self.next.after(Move::STEPS[self.arm as usize % 4]);
        self.steps_on_arm += 1;
    }
}

fn wind(view: View, mut robots: Robots<Spiral>, mut dice: Dice) {
    for (robot, spiral) in robots.iter() {
        if let Some(coil) = &mut spiral.coil
            && coil.next == robot.pos()
        {
            coil.grow();
        }
        if spiral.coil.is_none_or(|coil| !view.board().is_free(coil.next)) {
            spiral.coil = Coil::start_near(&view, &mut dice, robot.pos());
        }
        if let Some(coil) = spiral.coil {
            robot.walk_to(coil.next);
            robot.mark_cell(coil.centre);
        }
    }
}
