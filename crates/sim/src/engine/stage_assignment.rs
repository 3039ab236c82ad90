//! Gives each robot the components of its role and of its current stage.

use std::sync::Arc;

use bevy_ecs::prelude::*;
use rectangles_core::{FaultCause, Game, Seat, derive_seed};

use super::panics::catch_panic;
use super::strategy_instance::StrategyInstance;
use crate::api::RobotState;
use crate::recipe::{Recipe, Role};
use crate::state::{Binding, Players, Referee, RobotsBySystem, record_fault};

/// The robots of every role of every seat.
#[derive(Resource, Default)]
pub struct StageAssignment {
    roles: Vec<RoleAssignment>,
    /// Whether a robot finished its stage in the last round.
    pub robot_finished: bool,
}

/// A set of one role's stages, with a bit for each.
type StageSet = u32;

struct RoleAssignment {
    seat: Seat,
    role: Role,
    robots: Vec<RobotStage>,
    /// The system of the first stage. Those of the other stages, the detector and the response follow.
    first_system: usize,
    /// The stages whose `until` has held.
    closed: StageSet,
    /// The stages that robots may play. `None` before the first round.
    open: Option<StageSet>,
}

struct RobotStage {
    entity: Entity,
    stage: Option<usize>,
    finished: StageSet,
}

/// The name of the stage that a robot is playing, for the record.
#[derive(Component, Default)]
pub struct StageName(pub &'static str);

impl StageAssignment {
    /// Shares a seat's robots among its recipe's roles, and returns the systems that must run for them.
    pub fn add_seat(
        &mut self,
        by_system: &mut RobotsBySystem,
        seat: Seat,
        seed: u64,
        recipe: &Arc<Recipe>,
        robots: &[Entity],
    ) -> Vec<StrategyInstance> {
        let mut instances = Vec::new();
        let mut unassigned = robots.iter();
        for (role, size) in recipe.roles.iter().zip(recipe.role_sizes(robots.len())) {
            let members = unassigned.by_ref().take(size);
            self.roles.push(RoleAssignment {
                seat,
                role: role.clone(),
                robots: members.map(|&entity| RobotStage { entity, stage: None, finished: 0 }).collect(),
                first_system: by_system.next_index(),
                closed: 0,
                open: None,
            });

            for part in role.parts() {
                let seed = derive_seed(seed, "part", instances.len() as u64);
                let binding = Binding { seat, system: by_system.add_system(seat), part: part.clone(), seed };
                instances.push(StrategyInstance::new(binding, recipe.clone()));
            }
        }
        instances
    }
}

pub fn assign_stages(world: &mut World) {
    let mut assignment = std::mem::take(&mut *world.resource_mut::<StageAssignment>());
    let robot_finished = std::mem::take(&mut assignment.robot_finished);
    for role in &mut assignment.roles {
        let referee = world.resource::<Referee>();
        let open = role.open_stages(&referee.game, referee.next_round());
        let is_unchanged = !robot_finished && role.open == Some(open);
        if is_unchanged || world.resource::<Players>().0[role.seat].fault.is_some() {
            continue;
        }

        // Attaching a component runs its author's `Default`.
        if let Err(failure) = catch_panic(|| role.reassign(world, open)) {
            record_fault(world, role.seat, FaultCause::ComponentFailed { failure }, &[]);
        }
    }
    *world.resource_mut::<StageAssignment>() = assignment;
}

impl RoleAssignment {
    fn open_stages(&mut self, game: &Game, round: u32) -> StageSet {
        let mut open = 0;
        for (index, stage) in self.role.stages.iter().enumerate() {
            if stage.until.as_ref().is_some_and(|until| until.holds(game, self.seat, round)) {
                self.closed |= 1 << index;
            }
            if stage.when.as_ref().is_none_or(|when| when.holds(game, self.seat, round)) {
                open |= 1 << index;
            }
        }
        open & !self.closed
    }

    fn reassign(&mut self, world: &mut World, open: StageSet) {
        let is_first_round = self.open.is_none();
        self.open = Some(open);
        for robot in &mut self.robots {
            let mut entity = world.entity_mut(robot.entity);
            if is_first_round {
                for part in self.role.detector_and_response() {
                    (part.strategy.attach)(&mut entity);
                }
            }
            robot.move_to_first_stage_left(&mut entity, &self.role, open);
        }

        let mut by_system = world.resource_mut::<RobotsBySystem>();
        for part in 0..self.role.parts().count() {
            let is_stage = part < self.role.stages.len();
            let members = self.robots.iter().filter(|robot| !is_stage || robot.stage == Some(part));
            by_system.set_robots(self.first_system + part, members.map(|robot| robot.entity).collect());
        }
    }
}

impl RobotStage {
    /// The robot plays the first stage that is open and that it has not finished.
    fn move_to_first_stage_left(&mut self, entity: &mut EntityWorldMut, role: &Role, open: StageSet) {
        let mut state = entity.get_mut::<RobotState>().expect("a robot has its state");
        if std::mem::take(&mut state.robot.finished)
            && let Some(stage) = self.stage
        {
            self.finished |= 1 << stage;
        }

        let left = open & !self.finished;
        let next = (left != 0).then(|| left.trailing_zeros() as usize);
        if next == self.stage {
            return;
        }

        if let Some(old) = self.stage {
            (role.stages[old].part.strategy.detach)(entity);
        }
        let mut name = "";
        if let Some(new) = next {
            let strategy = &role.stages[new].part.strategy;
            (strategy.attach)(entity);
            name = strategy.name;
        }
        entity.get_mut::<StageName>().expect("a robot has a stage name").0 = name;
        self.stage = next;
    }
}
