//! Builds a match's `World` and `Schedule`, and runs it round by round.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use bevy_ecs::prelude::*;
use bevy_ecs::schedule::{LogLevel, ScheduleBuildSettings, SingleThreadedExecutor};
use rectangles_core::{FaultCause, Game, Keep, Move, Record, Rng, Rules, Seat, ranks, seat_seed};

use super::external::{
    Abandoned, ExternalPlayer, ExternalPlayers, SeatAccess, ask_external_players, tell_external_players_the_end,
};
use super::resolve::{ForcedOpening, play_round, update_sights, write_seat_logs};
use super::stage_assignment::{SeatRecipe, StageAssignment, assign_stages, stages_may_change};
use super::strategy_instance::{StrategyInstance, run_strategies};
use crate::api::{Robot, RoleRobots, Teams};
use crate::recipe::Recipe;
use crate::state::{Orders, Players, Recording, Referee, SeatState};

pub struct SeatSetup {
    pub name: String,
    /// `None` for a seat that one of the [`Setup::external_players`] plays.
    pub recipe: Option<Arc<Recipe>>,
}

pub struct Setup {
    /// Checked for this many seats.
    pub rules: Rules,
    pub seed: u64,
    pub seats: Vec<SeatSetup>,
    pub external_players: Vec<Box<dyn ExternalPlayer>>,
    pub keep: Keep,
    /// Rounds to repeat first. The players are shown them, and their answers are dropped.
    pub branch_of: Option<Record>,
}

impl Setup {
    pub fn new(seats: Vec<SeatSetup>, rules: Rules, seed: u64, keep: Keep) -> Self {
        Self { rules, seed, seats, external_players: Vec::new(), keep, branch_of: None }
    }
}

/// A finished match. Every list is by seat.
pub struct Outcome {
    pub game: Game,
    pub record: Record,
    pub ranks: Vec<u32>,
    pub thinking: Vec<Duration>,
    pub fault_causes: Vec<Option<FaultCause>>,
}

/// The window and every command play through this one type.
pub struct Match {
    pub(super) world: World,
    schedule: Schedule,
}

/// The parts of a round, in order. A match leaves out the systems that it has no use for.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Phase {
    UpdateSight,
    AssignStages,
    RunStrategies,
    AskExternal,
    WriteLogs,
    Resolve,
}

impl Match {
    pub fn new(setup: Setup) -> Self {
        let seeds: Vec<u64> = (0..setup.seats.len()).map(|seat| seat_seed(setup.seed, seat)).collect();
        let mut game_match = Self::without_referee(setup, &seeds);
        game_match.schedule.add_systems(play_round.in_set(Phase::Resolve));
        game_match
    }

    /// A match whose schedule stops when the orders are given.
    pub(super) fn without_referee(setup: Setup, seat_seeds: &[u64]) -> Self {
        let mut world = World::new();
        let instances = spawn_players(&mut world, &setup, seat_seeds);

        let Setup { rules, seed, seats, external_players, keep, branch_of } = setup;
        world.insert_resource(Referee::new(rules, seats.len()));
        world.insert_resource(Orders::new(seats.len(), rules.robots));
        let names = seats.into_iter().map(|seat| seat.name).collect();
        world.insert_resource(Recording(Record::new(rules, Some(seed), names, keep)));
        if let Some(record) = branch_of {
            world.insert_resource(ForcedOpening(record));
        }

        let mut schedule = empty_schedule();
        schedule.add_systems(assign_stages.run_if(stages_may_change).in_set(Phase::AssignStages));
        schedule.add_systems(run_strategies(instances).in_set(Phase::RunStrategies));
        if rules.vision.is_some() {
            schedule.add_systems(update_sights.in_set(Phase::UpdateSight));
        }
        if !external_players.is_empty() {
            world.insert_resource(ExternalPlayers(Mutex::new(external_players)));
            schedule.add_systems(ask_external_players.in_set(Phase::AskExternal));
        }
        if keep == Keep::Everything {
            schedule.add_systems(write_seat_logs.in_set(Phase::WriteLogs));
        }
        Self { world, schedule }
    }

    pub fn game(&self) -> &Game {
        &self.world.resource::<Referee>().game
    }

    pub fn record(&self) -> &Record {
        &self.world.resource::<Recording>().0
    }

    pub fn fault_cause(&self, seat: Seat) -> Option<&FaultCause> {
        self.world.resource::<Players>().0[seat].fault.as_ref()
    }

    /// What a seat answered in the last round. In a branch's opening, other moves were played.
    pub fn orders_of(&self, seat: Seat) -> &[Move] {
        let robots = self.game().rules().robots;
        &self.world.resource::<Orders>().moves[seat * robots..][..robots]
    }

    /// For a caller that plays a seat itself, and gives its orders before each step.
    pub fn seats(&mut self) -> SeatAccess<'_> {
        SeatAccess { world: &mut self.world }
    }

    /// Fails if an external player has given the match up. What it holds then is no result.
    pub fn check_not_abandoned(&self) -> rectangles_base::Result<()> {
        self.world.get_resource::<Abandoned>().map_or(Ok(()), |Abandoned(reason)| Err(reason.clone()))
    }

    pub fn is_over(&self) -> bool {
        self.game().end().is_some()
    }

    /// Plays the next round, starting with round 0. The match must not be over.
    pub fn step(&mut self) {
        self.schedule.run(&mut self.world);
    }

    /// Plays to the end, and tells the external players the result.
    pub fn finish(mut self) -> Outcome {
        while !self.is_over() {
            self.step();
        }
        self.stop()
    }

    /// Ends the match as it stands, over or not, and tells the external players the result.
    pub fn stop(mut self) -> Outcome {
        let ranks = ranks(self.game().scores(), |seat| self.record().faults[seat].is_some());
        tell_external_players_the_end(&mut self.world, &ranks);

        let Referee { game, .. } = self.world.remove_resource().expect("a match has a referee");
        let Players(players) = self.world.remove_resource().expect("a match has players");
        let Recording(mut record) = self.world.remove_resource().expect("a match has a record");
        for (log, fault) in record.logs.iter_mut().zip(&record.faults) {
            log.close(fault.is_some());
        }
        let thinking = players.iter().map(|player| player.thinking).collect();
        let fault_causes = players.into_iter().map(|player| player.fault).collect();
        Outcome { game, record, ranks, thinking, fault_causes }
    }
}

/// The phases in their order, on one thread. Systems whose order is left open are an error.
fn empty_schedule() -> Schedule {
    let mut schedule = Schedule::default();
    schedule.set_executor(SingleThreadedExecutor::new());
    schedule.set_apply_final_deferred(false);
    schedule.set_build_settings(ScheduleBuildSettings {
        ambiguity_detection: LogLevel::Error,
        auto_insert_apply_deferred: false,
        ..Default::default()
    });
    let phases = (
        Phase::UpdateSight,
        Phase::AssignStages,
        Phase::RunStrategies,
        Phase::AskExternal,
        Phase::WriteLogs,
        Phase::Resolve,
    );
    schedule.configure_sets(phases.chain());
    schedule
}

/// Gives each recipe its robots, and returns the systems that move them.
fn spawn_players(world: &mut World, setup: &Setup, seat_seeds: &[u64]) -> Vec<StrategyInstance> {
    world.init_resource::<StageAssignment>();
    world.init_resource::<Teams>();
    world.insert_resource(Players(setup.seats.iter().map(|_| SeatState::default()).collect()));

    let mut instances = Vec::new();
    for (seat, SeatSetup { recipe, .. }) in setup.seats.iter().enumerate() {
        if let Some(recipe) = recipe {
            instances.extend(spawn_team(world, setup, &SeatRecipe { seat, seed: seat_seeds[seat], recipe }));
        }
    }
    instances
}

/// Shares a seat's robots among its recipe's roles. They start on random cells, unless their strategy places them.
fn spawn_team(world: &mut World, setup: &Setup, seat: &SeatRecipe) -> Vec<StrategyInstance> {
    let rules = &setup.rules;
    let keeps_notes = setup.keep == Keep::Everything;
    let mut rng = Rng::new(seat.seed);
    let mut instances = Vec::new();
    let mut first = 0;
    for (role, size) in seat.recipe.roles.iter().zip(seat.recipe.role_sizes(rules.robots)) {
        let members = RoleRobots {
            seat: seat.seat,
            first_id: seat.seat * rules.robots + first,
            robots: (first..first + size)
                .map(|index| Robot::new(index, rng.cell(rules.bounds()), keeps_notes))
                .collect(),
            entities: world.spawn_batch(std::iter::repeat_n((), size)).collect(),
            busy_stages: 0,
        };
        world.resource_mut::<Teams>().roles.push(members);
        world.resource_mut::<StageAssignment>().add_role(seat, role, size, &mut instances);
        first += size;
    }
    instances
}
