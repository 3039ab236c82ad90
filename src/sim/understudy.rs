//! One seat of a match that another program referees. Its systems run on a copy of the game that messages keep true.

use std::sync::Arc;

use bevy_ecs::prelude::*;

use super::casting::Casting;
use super::resolve::{Orders, Referee, report_positions, take_orders};
use super::robot::Body;
use super::{Entrant, Fault, Keep, Mark, Match, Recipe, Setup};
use crate::game::{Cell, Move, Pos, Rules, Seat, check_range};

pub struct Understudy {
    arena: Match,
    seat: Seat,
}

pub struct Answer {
    /// In round 0.
    pub places: Option<Vec<Pos>>,
    pub moves: Vec<Move>,
    pub marks: Vec<Mark>,
    pub log: Vec<String>,
}

impl Understudy {
    /// `seed` is the bot's own.
    pub fn new(
        recipe: Arc<Recipe>,
        rules: Rules,
        players: usize,
        seat: Seat,
        seed: u64,
        notes: bool,
    ) -> Result<Self, String> {
        rules.check(players)?;
        check_range("the seat", seat, 0..=players - 1)?;
        let entrants = (0..players)
            .map(|at| Entrant { name: String::new(), recipe: (at == seat).then(|| recipe.clone()) })
            .collect();
        let setup = Setup { rules, seed, entrants, outsiders: Vec::new(), keep: Keep::Result, branch_of: None };
        let mut arena = Match::without_referee(setup, &vec![seed; players]);
        for mut body in arena.world.query::<&mut Body>().iter_mut(&mut arena.world) {
            body.robot.notes = notes.then(Box::default);
        }
        Ok(Self { arena, seat })
    }

    /// Takes in the state before `round`.
    pub fn observe(
        &mut self,
        round: u32,
        scores: &[u32],
        robots: &[Option<Pos>],
        changes: &[(Pos, Cell)],
    ) -> Result<(), String> {
        let mut referee = self.arena.world.resource_mut::<Referee>();
        referee.game.adopt(round.saturating_sub(1), scores, robots, changes)?;
        referee.placed = true;
        let report = |mut bodies: Query<&mut Body>, referee: Res<Referee>| report_positions(&mut bodies, &referee.game);
        self.arena.world.run_system_cached(report).map_err(|error| error.to_string())
    }

    pub fn answer(&mut self) -> Result<Answer, Fault> {
        self.arena.step();
        if let Some(fault) = &self.arena.record().faults[self.seat] {
            return Err(fault.clone());
        }
        Ok(self.arena.world.run_system_cached_with(collect_answer, self.seat).expect("a match has these resources"))
    }
}

fn collect_answer(
    In(seat): In<Seat>,
    mut bodies: Query<&mut Body>,
    mut orders: ResMut<Orders>,
    mut casting: ResMut<Casting>,
    referee: Res<Referee>,
) -> Answer {
    take_orders(&mut bodies, &mut orders, &mut casting, &referee.game);
    let team = referee.game.rules().robots;
    let places = (!referee.placed).then(|| orders.places[seat * team..][..team].to_vec());
    let mut answer =
        Answer { places, moves: orders.moves[seat * team..][..team].to_vec(), marks: Vec::new(), log: Vec::new() };
    for mut body in bodies.iter_mut().sort_by_key::<&Body, _>(|body| body.id) {
        if let Some(notes) = &mut body.robot.notes {
            answer.marks.append(&mut notes.marks);
            answer.log.append(&mut notes.log);
        }
    }
    answer
}
