//! Which robots each system instance is in charge of.

use bevy_ecs::entity::UniqueEntityVec;
use bevy_ecs::prelude::*;
use rectangles_core::Seat;

/// For each system instance, its seat and its robots in the order of their numbers. One with no robots does not run.
#[derive(Resource, Default)]
pub struct RobotsBySystem(Vec<(Seat, UniqueEntityVec)>);

impl RobotsBySystem {
    /// The index that the next system gets.
    pub fn next_index(&self) -> usize {
        self.0.len()
    }

    /// Returns the new system's index.
    pub fn add_system(&mut self, seat: Seat) -> usize {
        self.0.push((seat, UniqueEntityVec::new()));
        self.0.len() - 1
    }

    pub fn robots(&self, system: usize) -> &UniqueEntityVec {
        &self.0[system].1
    }

    pub fn set_robots(&mut self, system: usize, robots: UniqueEntityVec) {
        self.0[system].1 = robots;
    }

    /// Takes a seat's robots from all of its systems.
    pub fn stop_seat(&mut self, seat: Seat) {
        for (owner, robots) in &mut self.0 {
            if *owner == seat {
                robots.clear();
            }
        }
    }
}
