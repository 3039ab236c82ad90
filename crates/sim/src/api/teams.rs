//! The robots that recipes move, by role.

use bevy_ecs::entity::UniqueEntityVec;
use bevy_ecs::prelude::*;
use rectangles_core::Seat;

use super::robot::Robot;
use crate::state::Charge;

/// No other crate can name it, so no system there can reach a rival's place or order.
#[derive(Resource, Default)]
pub struct Teams {
    /// By seat, and then in the order of the recipe.
    pub roles: Vec<RoleRobots>,
    /// Whether a robot finished its stage in the last round.
    pub robot_finished: bool,
}

pub struct RoleRobots {
    pub seat: Seat,
    /// The first one's place in [`Game::robots`](rectangles_core::Game::robots). The others follow it.
    pub first_id: usize,
    pub robots: Vec<Robot>,
    /// For each robot, the entity that carries its strategies' components.
    pub entities: UniqueEntityVec,
    /// The stages that some robot is playing, with a bit for each.
    pub busy_stages: u32,
}

impl Teams {
    /// Whether a system has any robots.
    #[inline]
    pub fn has_any(&self, charge: Charge) -> bool {
        let role = &self.roles[charge.role];
        charge.stage.map_or(!role.robots.is_empty(), |stage| role.busy_stages & (1 << stage) != 0)
    }

    pub fn entities(&self, charge: Charge) -> impl Iterator<Item = Entity> {
        let role = &self.roles[charge.role];
        let members = role.robots.iter().zip(&role.entities).filter(move |(robot, _)| charge.covers(robot.stage));
        members.map(|(_, &entity)| entity)
    }

    /// A seat's robots, in the order of their numbers.
    pub fn of_seat(&mut self, seat: Seat) -> impl Iterator<Item = &mut Robot> {
        self.roles.iter_mut().filter(move |role| role.seat == seat).flat_map(|role| &mut role.robots)
    }
}
