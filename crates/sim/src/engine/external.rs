//! Players that are not Bevy systems: other programs, and people.

use std::sync::Mutex;
use std::time::Duration;

use bevy_ecs::prelude::*;
use rectangles_base::Error;
use rectangles_core::{FaultCause, Game, Mark, Move, Pos, Seat, SeatLog};

use crate::state::{Orders, Recording, Referee, add_thinking_time, record_fault};

/// Plays one or more seats. It gets them all at once, so that they can think at the same time.
pub trait ExternalPlayer: Send {
    /// Gives each of its seats their places or moves for [`SeatAccess::round`], or a fault.
    fn play(&mut self, seats: &mut SeatAccess);

    /// The game is over.
    fn end(&mut self, _seats: &mut SeatAccess, _ranks: &[u32]) {}
}

/// The mutex only makes the resource `Sync`; it is never locked.
#[derive(Resource, Default)]
pub struct ExternalPlayers(pub Mutex<Vec<Box<dyn ExternalPlayer>>>);

#[derive(Resource)]
pub struct Abandoned(pub Error);

pub fn ask_external_players(world: &mut World) {
    with_external_players(world, |player, seats| player.play(seats));
}

pub fn tell_external_players_the_end(world: &mut World, ranks: &[u32]) {
    with_external_players(world, |player, seats| player.end(seats, ranks));
}

/// The players are taken out of the world meanwhile, since they change it.
fn with_external_players(world: &mut World, mut call: impl FnMut(&mut dyn ExternalPlayer, &mut SeatAccess)) {
    let Some(mut resource) = world.get_resource_mut::<ExternalPlayers>() else { return };
    let mut players = std::mem::take(&mut *resource);
    for player in players.0.get_mut().expect("the mutex is never locked") {
        call(player.as_mut(), &mut SeatAccess { world });
    }
    *world.resource_mut::<ExternalPlayers>() = players;
}

/// What an [`ExternalPlayer`] may read and do.
pub struct SeatAccess<'a> {
    pub(super) world: &'a mut World,
}

impl SeatAccess<'_> {
    pub fn game(&self) -> &Game {
        &self.world.resource::<Referee>().game
    }

    /// The round to be played.
    pub fn round(&self) -> u32 {
        self.world.resource::<Referee>().next_round()
    }

    pub fn seen_by(&self, seat: Seat) -> &[Option<Pos>] {
        self.world.resource::<Referee>().seen_by(seat)
    }

    pub fn place(&mut self, seat: Seat, cells: &[Pos]) {
        self.world.resource_mut::<Orders>().places_of(seat).copy_from_slice(cells);
    }

    pub fn order(&mut self, seat: Seat, moves: &[Move]) {
        self.world.resource_mut::<Orders>().moves_of(seat).copy_from_slice(moves);
    }

    /// `log_tail` has the last lines that the bot logged.
    pub fn fault(&mut self, seat: Seat, cause: FaultCause, log_tail: &[String]) {
        record_fault(self.world, seat, cause, log_tail);
    }

    /// The match cannot go on fairly, through no fault of any player's.
    pub fn abandon(&mut self, reason: Error) {
        self.world.insert_resource(Abandoned(reason));
    }

    pub fn add_thinking_time(&mut self, seat: Seat, time: Duration) {
        add_thinking_time(self.world, seat, time);
    }

    pub fn wants_marks(&self, seat: Seat) -> bool {
        self.world.resource::<Recording>().0.logs[seat].wants_marks()
    }

    pub fn mark(&mut self, seat: Seat, marks: Vec<Mark>) {
        let round = self.round();
        self.seat_log(seat).add_marks(round, marks);
    }

    pub fn record_start_message(&mut self, seat: Seat, message: &str) {
        self.seat_log(seat).start_message = Some(message.to_owned());
    }

    pub fn log(&mut self, seat: Seat, line: &str) {
        // What a bot logs after the end belongs to the last round.
        let round = if self.game().end().is_some() { self.game().round() } else { self.round() };
        self.seat_log(seat).add_line(round, line);
    }

    fn seat_log(&mut self, seat: Seat) -> &mut SeatLog {
        &mut self.world.resource_mut::<Recording>().into_inner().0.logs[seat]
    }
}
