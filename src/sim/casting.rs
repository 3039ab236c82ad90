//! Gives each robot the components of its role and of its current stage.

use bevy_ecs::entity::UniqueEntityVec;
use bevy_ecs::prelude::*;

use super::resolve::{Players, Referee};
use super::robot::Body;
use super::turns::{Binding, Turn, catch_panic};
use super::{Fault, FaultKind, Job, Part, Recipe, Role, derive_seed};
use crate::game::{Game, Seat};

/// The robots in the charge of each [`Turn`], in the order of their numbers.
#[derive(Resource, Default)]
pub struct Crews(Vec<(Seat, UniqueEntityVec)>);

impl Crews {
    pub fn members(&self, crew: usize) -> &UniqueEntityVec {
        &self.0[crew].1
    }

    /// Takes a seat's robots from all of its systems, which then run no more.
    pub fn dismiss(&mut self, seat: Seat) {
        self.0.iter_mut().filter(|(owner, _)| *owner == seat).for_each(|(_, members)| members.clear());
    }
}

/// The robots of every role of every seat.
#[derive(Resource, Default)]
pub struct Casting {
    casts: Vec<Cast>,
    /// Whether a robot finished its stage in the last round.
    pub robot_finished: bool,
}

struct Cast {
    seat: Seat,
    role: Role,
    actors: Vec<Actor>,
    /// The crew of the first stage. The other stages, the detector and the response follow.
    first_crew: usize,
    /// A bit for each stage whose `until` has held.
    closed: u32,
    /// A bit for each stage that robots may play. `None` before the first round.
    open: Option<u32>,
}

struct Actor {
    entity: Entity,
    stage: Option<usize>,
    finished: u32,
}

/// The name of the stage that a robot is playing, for the record.
#[derive(Component, Default)]
pub struct Playing(pub &'static str);

impl Casting {
    /// Shares a seat's robots among its recipe's roles, and returns the turns that the schedule must take for them.
    pub fn enter(
        &mut self,
        crews: &mut Crews,
        seat: Seat,
        seed: u64,
        recipe: &Recipe,
        robots: &[Entity],
    ) -> Vec<(Job, Turn)> {
        let mut turns = Vec::new();
        let mut robots = robots.iter();
        for (role, size) in recipe.roles.iter().zip(recipe.role_sizes(robots.len())) {
            let actors = robots.by_ref().take(size).map(|&entity| Actor { entity, stage: None, finished: 0 }).collect();
            self.casts.push(Cast {
                seat,
                role: role.clone(),
                actors,
                first_crew: crews.0.len(),
                closed: 0,
                open: None,
            });
            for part in role.stages.iter().map(|stage| &stage.part).chain(guards(role)) {
                let seed = derive_seed(seed, "part", turns.len() as u64);
                turns.push((
                    part.strategy.job,
                    Turn::new(Binding { seat, crew: crews.0.len(), part: part.clone(), seed }),
                ));
                crews.0.push((seat, UniqueEntityVec::new()));
            }
        }
        turns
    }

    pub fn dismiss(&mut self, seat: Seat) {
        self.casts.retain(|cast| cast.seat != seat);
    }
}

/// The parts that stay with a role's robots through all of its stages.
fn guards(role: &Role) -> impl Iterator<Item = &Part> {
    role.detector.iter().chain(&role.response)
}

pub fn assign_stages(world: &mut World) {
    let mut casting = std::mem::take(&mut *world.resource_mut::<Casting>());
    let robot_finished = std::mem::take(&mut casting.robot_finished);
    let mut faults = Vec::new();
    for cast in &mut casting.casts {
        let referee = world.resource::<Referee>();
        let round = referee.next_round();
        let open = cast.open_stages(&referee.game, round);
        // Attaching a component runs its author's `Default`.
        if (robot_finished || cast.open != Some(open))
            && let Err(cause) = catch_panic(|| cast.recast(world, open))
        {
            faults.push((cast.seat, Fault { kind: FaultKind::Crash, round, message: format!("a component {cause}") }));
        }
    }
    *world.resource_mut::<Casting>() = casting;
    faults.into_iter().for_each(|(seat, fault)| Players::fault(world, seat, fault));
}

impl Cast {
    fn open_stages(&mut self, game: &Game, round: u32) -> u32 {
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

    fn recast(&mut self, world: &mut World, open: u32) {
        let first_round = self.open.replace(open).is_none();
        let stages = &self.role.stages;
        for actor in &mut self.actors {
            let mut robot = world.entity_mut(actor.entity);
            if first_round {
                guards(&self.role).for_each(|part| (part.strategy.attach)(&mut robot));
            }
            let finished = robot.get_mut::<Body>().is_some_and(|mut body| std::mem::take(&mut body.robot.finished));
            if let Some(stage) = actor.stage.filter(|_| finished) {
                actor.finished |= 1 << stage;
            }
            let next = Some((open & !actor.finished).trailing_zeros() as usize).filter(|&next| next < stages.len());
            if next != actor.stage {
                let [old, new] = [actor.stage, next].map(|stage| stage.map(|stage| &stages[stage].part.strategy));
                old.into_iter().for_each(|strategy| (strategy.detach)(&mut robot));
                new.into_iter().for_each(|strategy| (strategy.attach)(&mut robot));
                if let Some(mut playing) = robot.get_mut::<Playing>() {
                    playing.0 = new.map_or("", |strategy| strategy.name);
                }
                actor.stage = next;
            }
        }
        let mut crews = world.resource_mut::<Crews>();
        for part in 0..stages.len() + guards(&self.role).count() {
            let members = self.actors.iter().filter(|actor| part >= stages.len() || actor.stage == Some(part));
            crews.0[self.first_crew + part].1 = members.map(|actor| actor.entity).collect();
        }
    }
}
