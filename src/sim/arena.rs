//! Builds a match's `World` and `Schedule`, and runs it round by round.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use bevy_ecs::prelude::*;
use bevy_ecs::schedule::{LogLevel, ScheduleBuildSettings, SingleThreadedExecutor};

use super::casting::{Casting, Crews, Playing, assign_stages};
use super::dice::Stream;
use super::outsiders::{Guests, consult_outsiders};
use super::resolve::{Forced, Orders, Player, Players, Referee, play_round, update_sights, write_diaries};
use super::robot::Body;
use super::turns::{Turn, take_turns};
use super::{Job, Outsiders, Recipe, Record, Robot, seat_seed};
use crate::game::{Game, Move, Pos, Rules, Sight, ranks};

/// How much of a match its [`Record`] keeps.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Keep {
    /// Faults and the ends of logs.
    Result,
    /// Those and the moves: enough for a replay.
    Moves,
    /// Marks, stages, whole logs and thinking times too.
    Everything,
}

pub struct Entrant {
    pub name: String,
    /// `None` for a seat that one of the [`Setup::outsiders`] plays.
    pub recipe: Option<Arc<Recipe>>,
}

pub struct Setup {
    /// Checked for this many entrants.
    pub rules: Rules,
    pub seed: u64,
    pub entrants: Vec<Entrant>,
    pub outsiders: Vec<Box<dyn Outsiders>>,
    pub keep: Keep,
    /// Rounds to repeat first. The players are shown them, and their answers are dropped.
    pub branch_of: Option<Record>,
}

/// A finished match.
pub struct Outcome {
    pub game: Game,
    pub record: Record,
    pub ranks: Vec<u32>,
    pub thinking: Vec<Duration>,
}

/// The window and every command play through this one type.
pub struct Match {
    pub(super) world: World,
    pub(super) schedule: Schedule,
}

/// The parts of a round, in order. A match leaves out the systems that it has no use for.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Phase {
    Observe,
    Cast,
    Think,
    Consult,
    Note,
    Resolve,
}

impl Match {
    pub fn new(setup: Setup) -> Self {
        let seeds: Vec<u64> = (0..setup.entrants.len()).map(|seat| seat_seed(setup.seed, seat)).collect();
        let mut arena = Self::without_referee(setup, &seeds);
        arena.schedule.add_systems(play_round.in_set(Phase::Resolve));
        arena
    }

    /// A match whose schedule stops when the orders are given.
    pub(super) fn without_referee(setup: Setup, seat_seeds: &[u64]) -> Self {
        let Setup { rules, seed, entrants, outsiders, keep, branch_of } = setup;
        let mut world = World::new();
        let (mut casting, mut crews, mut players, mut turns) = (Casting::default(), Crews::default(), vec![], vec![]);
        for (seat, entrant) in entrants.iter().enumerate() {
            let mut robots = Vec::new();
            if let Some(recipe) = &entrant.recipe {
                robots = spawn_robots(&mut world, &rules, seat, seat_seeds[seat], keep);
                turns.extend(casting.enter(&mut crews, seat, seat_seeds[seat], recipe, &robots));
            }
            players.push(world.spawn(Player::new(robots)).id());
        }
        let robots = entrants.len() * rules.robots;
        let sights = vec![Sight::default(); entrants.len()];
        world.insert_resource(Referee { game: Game::new(rules, entrants.len()), placed: false, sights });
        world.insert_resource(Orders { places: vec![Pos::default(); robots], moves: vec![Move::Stay; robots] });
        world.insert_resource(Record::new(
            rules,
            Some(seed),
            entrants.into_iter().map(|entrant| entrant.name).collect(),
            keep,
        ));
        world.insert_resource(Players(players));
        world.insert_resource(casting);
        world.insert_resource(crews);
        if let Some(record) = branch_of {
            world.insert_resource(Forced(record));
        }

        let mut schedule = Schedule::default();
        let strict = ScheduleBuildSettings {
            ambiguity_detection: LogLevel::Error,
            auto_insert_apply_deferred: false,
            ..Default::default()
        };
        schedule.set_executor(SingleThreadedExecutor::new()).set_build_settings(strict).set_apply_final_deferred(false);
        schedule.configure_sets(
            (Phase::Observe, Phase::Cast, Phase::Think, Phase::Consult, Phase::Note, Phase::Resolve).chain(),
        );
        schedule.add_systems((assign_stages.in_set(Phase::Cast), take_turns(in_job_order(turns)).in_set(Phase::Think)));
        if rules.vision.is_some() {
            schedule.add_systems(update_sights.in_set(Phase::Observe));
        }
        if !outsiders.is_empty() {
            world.insert_resource(Guests(Mutex::new(outsiders)));
            schedule.add_systems(consult_outsiders.in_set(Phase::Consult));
        }
        if keep == Keep::Everything {
            schedule.add_systems(write_diaries.in_set(Phase::Note));
        }
        Self { world, schedule }
    }

    pub fn game(&self) -> &Game {
        &self.world.resource::<Referee>().game
    }

    pub fn record(&self) -> &Record {
        self.world.resource()
    }

    pub fn is_over(&self) -> bool {
        self.game().end().is_some()
    }

    /// Plays the next round, starting with round 0. The match must not be over.
    pub fn step(&mut self) {
        self.schedule.run(&mut self.world);
    }

    /// Plays to the end, and sends the outside players home.
    pub fn finish(mut self) -> Outcome {
        while !self.is_over() {
            self.step();
        }
        let ranks = ranks(self.game().scores(), |seat| self.record().faults[seat].is_some());
        let world = &mut self.world;
        Guests::visit(world, |guest, table| guest.leave(table, &ranks));
        let players = world.resource::<Players>().0.iter().filter_map(|&player| world.get::<Player>(player));
        let thinking = players.map(|player| player.thinking).collect();
        let mut record: Record = world.remove_resource().expect("a match has a record");
        record.diaries.iter_mut().for_each(|diary| diary.close());
        let Referee { game, .. } = world.remove_resource().expect("a match has a referee");
        Outcome { game, record, ranks, thinking }
    }
}

/// Detectors, then stages, then responses.
fn in_job_order(mut turns: Vec<(Job, Turn)>) -> Vec<Turn> {
    turns.sort_by_key(|&(job, _)| job as u8);
    turns.into_iter().map(|(_, turn)| turn).collect()
}

fn spawn_robots(world: &mut World, rules: &Rules, seat: usize, seed: u64, keep: Keep) -> Vec<Entity> {
    let mut stream = Stream::new(seed);
    let robots = (0..rules.robots).map(|index| {
        let pos = stream.cell(rules.bounds());
        let notes = (keep == Keep::Everything).then(Box::default);
        let robot = Robot {
            index,
            pos,
            came_from: pos,
            placing: true,
            order: Move::Stay,
            finished: false,
            chased: false,
            notes,
        };
        (Body { id: seat * rules.robots + index, robot }, Playing::default())
    });
    world.spawn_batch(robots).collect()
}
