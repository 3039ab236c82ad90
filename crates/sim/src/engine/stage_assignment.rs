//! Gives each robot the components of its role and of its current stage.

use std::sync::Arc;

use bevy_ecs::prelude::*;
use rectangles_core::{FaultCause, Seat, derive_seed};

use super::panics::catch_panic;
use super::strategy_instance::StrategyInstance;
use crate::api::{RoleRobots, Teams};
use crate::recipe::{Condition, Recipe, Role};
use crate::state::{Binding, Charge, Players, Referee, record_fault};

/// The conditions of every role, in the order of [`Teams::roles`].
#[derive(Resource, Default)]
pub struct StageAssignment {
    roles: Vec<RoleAssignment>,
}

/// A set of one role's stages, with a bit for each.
type StageSet = u32;

struct RoleAssignment {
    seat: Seat,
    role: Role,
    /// By robot.
    finished: Vec<StageSet>,
    /// `None` before the first round.
    gates: Option<Gates>,
}

/// What a role's conditions have decided.
#[derive(Clone, Copy, PartialEq)]
struct Gates {
    /// The stages that robots may play.
    open: StageSet,
    /// The stages whose `until` has held.
    closed: StageSet,
}

impl StageAssignment {
    /// Adds a role with so many robots, and its systems to those of its seat.
    pub fn add_role(&mut self, seat: &SeatRecipe, role: &Role, robots: usize, instances: &mut Vec<StrategyInstance>) {
        for (index, part) in role.parts().enumerate() {
            let stage = (index < role.stages.len()).then_some(index as u8);
            let charge = Charge { role: self.roles.len(), stage };
            let seed = derive_seed(seat.seed, "part", instances.len() as u64);
            let binding = Binding { seat: seat.seat, charge, part: part.clone(), seed };
            instances.push(StrategyInstance::new(binding, seat.recipe.clone()));
        }
        self.roles.push(RoleAssignment { seat: seat.seat, role: role.clone(), finished: vec![0; robots], gates: None });
    }

    pub fn stage_name(&self, role: usize, stage: u8) -> &'static str {
        self.roles[role].role.stages[usize::from(stage)].part.strategy.name
    }
}

/// A seat that a recipe plays.
pub struct SeatRecipe<'a> {
    pub seat: Seat,
    pub seed: u64,
    pub recipe: &'a Arc<Recipe>,
}

/// Whether [`assign_stages`] has anything to do. In most rounds it has not.
pub fn stages_may_change(assignment: Res<StageAssignment>, teams: Res<Teams>, referee: Res<Referee>) -> bool {
    teams.robot_finished || assignment.roles.iter().any(|role| role.gates != Some(role.gates_now(&referee)))
}

pub fn assign_stages(world: &mut World) {
    let mut assignment = std::mem::take(&mut *world.resource_mut::<StageAssignment>());
    let mut teams = std::mem::take(&mut *world.resource_mut::<Teams>());
    teams.robot_finished = false;
    for (role, robots) in assignment.roles.iter_mut().zip(&mut teams.roles) {
        let gates = role.gates_now(world.resource::<Referee>());
        let is_first_round = role.gates.replace(gates).is_none();
        if world.resource::<Players>().0[role.seat].fault.is_some() {
            continue;
        }

        // Attaching a component runs its author's `Default`.
        if let Err(failure) = catch_panic(|| role.reassign(world, robots, gates.open, is_first_round)) {
            record_fault(world, role.seat, FaultCause::ComponentFailed { failure }, &[]);
        }
    }
    *world.resource_mut::<Teams>() = teams;
    *world.resource_mut::<StageAssignment>() = assignment;
}

impl RoleAssignment {
    fn gates_now(&self, referee: &Referee) -> Gates {
        let holds = |condition: &Condition| condition.holds(&referee.game, self.seat, referee.next_round());
        let mut closed = self.gates.map_or(0, |gates| gates.closed);
        let mut open = 0;
        for (index, stage) in self.role.stages.iter().enumerate() {
            if stage.until.as_ref().is_some_and(holds) {
                closed |= 1 << index;
            }
            if stage.when.as_ref().is_none_or(holds) {
                open |= 1 << index;
            }
        }
        Gates { open: open & !closed, closed }
    }

    /// Each robot plays the first stage that is open and that it has not finished.
    fn reassign(&mut self, world: &mut World, members: &mut RoleRobots, open: StageSet, is_first_round: bool) {
        let strategy_of = |stage: u8| &self.role.stages[usize::from(stage)].part.strategy;
        members.busy_stages = 0;
        for ((robot, &entity), finished) in members.robots.iter_mut().zip(&members.entities).zip(&mut self.finished) {
            let mut entity = world.entity_mut(entity);
            if is_first_round {
                for part in self.role.detector_and_response() {
                    (part.strategy.attach)(&mut entity);
                }
            }
            if std::mem::take(&mut robot.finished)
                && let Some(stage) = robot.stage
            {
                *finished |= 1 << stage;
            }

            let left = open & !*finished;
            let next = (left != 0).then(|| left.trailing_zeros() as u8);
            if next != robot.stage {
                if let Some(old) = robot.stage {
                    (strategy_of(old).detach)(&mut entity);
                }
                if let Some(new) = next {
                    (strategy_of(new).attach)(&mut entity);
                }
                robot.stage = next;
            }
            members.busy_stages |= next.map_or(0, |stage| 1 << stage);
        }
    }
}
