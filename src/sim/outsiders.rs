//! The door for players that are not Bevy systems: other programs, and people.

use std::sync::Mutex;
use std::time::Duration;

use bevy_ecs::prelude::*;

use super::resolve::{Orders, Players, Referee};
use super::{Fault, FaultKind, Mark, Record};
use crate::game::{Game, Move, Pos, Seat};

/// Plays one or more seats. It gets them all at once, so that they can think at the same time.
pub trait Outsiders: Send {
    /// Gives each of its seats their places or moves for [`Table::round`], or a fault.
    fn play(&mut self, table: &mut Table);

    /// The game is over.
    fn leave(&mut self, _table: &mut Table, _ranks: &[u32]) {}
}

/// The mutex only makes the resource `Sync`; it is never locked.
#[derive(Resource)]
pub struct Guests(pub Mutex<Vec<Box<dyn Outsiders>>>);

impl Guests {
    pub fn visit(world: &mut World, mut visit: impl FnMut(&mut dyn Outsiders, &mut Table)) {
        fn list(world: &mut World) -> Option<&mut Vec<Box<dyn Outsiders>>> {
            world.get_resource_mut::<Guests>()?.into_inner().0.get_mut().ok()
        }
        let Some(mut guests) = list(world).map(std::mem::take) else { return };
        guests.iter_mut().for_each(|guest| visit(guest.as_mut(), &mut Table { world }));
        list(world).into_iter().for_each(|list| std::mem::swap(list, &mut guests));
    }
}

pub fn consult_outsiders(world: &mut World) {
    Guests::visit(world, |guest, table| guest.play(table));
}

/// What [`Outsiders`] may read and do.
pub struct Table<'a> {
    world: &'a mut World,
}

impl Table<'_> {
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
        self.world.resource_mut::<Orders>().places[seat * cells.len()..][..cells.len()].copy_from_slice(cells);
    }

    pub fn order(&mut self, seat: Seat, moves: &[Move]) {
        self.world.resource_mut::<Orders>().moves[seat * moves.len()..][..moves.len()].copy_from_slice(moves);
    }

    pub fn fault(&mut self, seat: Seat, kind: FaultKind, message: String) {
        let round = self.round();
        Players::fault(self.world, seat, Fault { kind, round, message });
    }

    pub fn charge(&mut self, seat: Seat, thinking: Duration) {
        Players::charge(self.world, seat, thinking);
    }

    pub fn wants_marks(&self, seat: Seat) -> bool {
        self.world.resource::<Record>().diaries[seat].wants_marks()
    }

    pub fn mark(&mut self, seat: Seat, marks: Vec<Mark>) {
        let round = self.round();
        self.world.resource_mut::<Record>().diaries[seat].note_marks(round, marks);
    }

    pub fn note_greeting(&mut self, seat: Seat, message: &str) {
        self.world.resource_mut::<Record>().diaries[seat].greeting = Some(message.to_owned());
    }

    pub fn log(&mut self, seat: Seat, line: &str) {
        let round = self.round() - u32::from(self.game().end().is_some());
        self.world.resource_mut::<Record>().diaries[seat].note_log(round, line);
    }
}
