//! One seat of a match that another program referees. Its systems run on a copy of the game that messages keep true.

use std::sync::Arc;
use std::time::Duration;

use bevy_ecs::prelude::*;
use rectangles_base::check_range;
use rectangles_core::protocol::Start;
use rectangles_core::{Cell, FaultCause, Keep, Mark, Move, Pos, Seat};

use super::game_match::{Match, SeatSetup, Setup};
use super::resolve::{report_positions, take_orders};
use crate::api::Teams;
use crate::recipe::Recipe;
use crate::state::{Orders, Referee};

pub struct ServedSeat {
    game_match: Match,
    seat: Seat,
}

pub struct Answer {
    /// In round 0.
    pub places: Option<Vec<Pos>>,
    pub moves: Vec<Move>,
    pub marks: Vec<Mark>,
    pub log: Vec<String>,
}

impl ServedSeat {
    pub fn new(recipe: Arc<Recipe>, start: &Start) -> Result<Self, String> {
        start.rules.check(start.players)?;
        check_range("the seat", start.you, 0..=start.players - 1)?;

        let mut seats: Vec<SeatSetup> =
            (0..start.players).map(|_| SeatSetup { name: String::new(), recipe: None }).collect();
        seats[start.you].recipe = Some(recipe);
        // The message has the seat's own seed, so none is derived from it.
        let seat_seeds = vec![start.seed; start.players];
        let mut game_match =
            Match::without_referee(Setup::new(seats, start.rules, start.seed, Keep::Result), &seat_seeds);

        for robot in game_match.world.resource_mut::<Teams>().of_seat(start.you) {
            robot.notes = start.marks.then(Box::default);
        }
        let mut served = Self { game_match, seat: start.you };
        served.set_time_left(start.total_ms);
        Ok(served)
    }

    pub fn set_time_left(&mut self, left_ms: Option<u32>) {
        self.game_match.world.resource_mut::<Referee>().time_left = left_ms.map(|ms| Duration::from_millis(ms.into()));
    }

    /// Takes in the state before `round`.
    pub fn observe(
        &mut self,
        round: u32,
        scores: &[u32],
        robots: &[Option<Pos>],
        changes: &[(Pos, Cell)],
    ) -> Result<(), String> {
        let world = &mut self.game_match.world;
        let mut referee = world.resource_mut::<Referee>();
        referee.game.adopt(round.saturating_sub(1), scores, robots, changes)?;
        referee.placed = true;
        world.run_system_cached(update_positions).expect("a match has these resources");
        Ok(())
    }

    pub fn answer(&mut self) -> Result<Answer, FaultCause> {
        self.game_match.step();
        if let Some(cause) = self.game_match.fault_cause(self.seat) {
            return Err(cause.clone());
        }
        let answer = self.game_match.world.run_system_cached_with(collect_answer, self.seat);
        Ok(answer.expect("a match has these resources"))
    }
}

fn update_positions(mut teams: ResMut<Teams>, referee: Res<Referee>) {
    report_positions(&mut teams, &referee.game);
}

fn collect_answer(
    In(seat): In<Seat>,
    mut teams: ResMut<Teams>,
    mut orders: ResMut<Orders>,
    referee: Res<Referee>,
) -> Answer {
    take_orders(&mut teams, &mut orders, &referee);
    let places = (!referee.placed).then(|| orders.places_of(seat).to_vec());
    let moves = orders.moves_of(seat).to_vec();

    let mut answer = Answer { places, moves, marks: Vec::new(), log: Vec::new() };
    for robot in teams.of_seat(seat) {
        if let Some(notes) = &mut robot.notes {
            answer.marks.append(&mut notes.marks);
            answer.log.append(&mut notes.log);
        }
    }
    answer
}
