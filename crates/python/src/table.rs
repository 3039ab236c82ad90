//! The match of an environment. Where Python gives every seat's actions, it is only a referee, with no ECS world.

use rectangles_base::{Error, Result};
use rectangles_core::{Game, Move, Pos, Record, Seat};
use rectangles_sim::engine::Match;

pub enum Table {
    WithBots(Box<Match>),
    WithoutBots(Box<Refereed>),
}

pub struct Refereed {
    game: Game,
    record: Record,
    /// The orders for the next round.
    places: Vec<Pos>,
    moves: Vec<Move>,
}

impl Table {
    /// The record must be empty.
    pub fn without_bots(record: Record) -> Self {
        let players = record.names.len();
        let robots = players * record.rules.robots;
        let (places, moves) = (vec![Pos::default(); robots], vec![Move::Stay; robots]);
        Self::WithoutBots(Box::new(Refereed { game: Game::new(record.rules, players), record, places, moves }))
    }

    pub fn game(&self) -> &Game {
        match self {
            Self::WithBots(played) => played.game(),
            Self::WithoutBots(played) => &played.game,
        }
    }

    pub fn record(&self) -> &Record {
        match self {
            Self::WithBots(played) => played.record(),
            Self::WithoutBots(played) => &played.record,
        }
    }

    pub fn is_placed(&self) -> bool {
        !self.record().places.is_empty()
    }

    pub fn place(&mut self, seat: Seat, cells: &[Pos]) {
        match self {
            Self::WithBots(played) => played.seats().place(seat, cells),
            Self::WithoutBots(played) => played.places[seat * cells.len()..][..cells.len()].copy_from_slice(cells),
        }
    }

    pub fn order(&mut self, seat: Seat, moves: &[Move]) {
        match self {
            Self::WithBots(played) => played.seats().order(seat, moves),
            Self::WithoutBots(played) => played.moves[seat * moves.len()..][..moves.len()].copy_from_slice(moves),
        }
    }

    /// An opponent's fault is an error, since it would give away wins that mean nothing.
    pub fn step(&mut self) -> Result<()> {
        match self {
            Self::WithBots(played) => {
                played.step();
                played.check_not_abandoned()?;
                let fault = played.record().faults.iter().flatten().next();
                return fault.map_or(Ok(()), |fault| Err(Error::Failed(format!("an opponent failed: {fault}"))));
            }
            Self::WithoutBots(played) if played.record.places.is_empty() => {
                played.game.place(&played.places);
                played.record.places.extend(&played.places);
            }
            Self::WithoutBots(played) => {
                played.game.step(&played.moves);
                played.record.add_round(&played.moves);
            }
        }
        Ok(())
    }

    /// Plays the rounds of a record from the start. Bots are shown them, and so come to the state that they had.
    pub fn repeat(&mut self, record: &Record) -> Result<()> {
        let robots = record.rules.robots;
        for (seat, cells) in record.places.chunks(robots).enumerate() {
            self.place(seat, cells);
        }
        self.step()?;
        for round in 1..=record.rounds() {
            for (seat, moves) in record.moves_of(round).chunks(robots).enumerate() {
                self.order(seat, moves);
            }
            self.step()?;
        }
        Ok(())
    }

    /// Tells the bots of a finished match its result, which lets a program that is kept alive play the next.
    pub fn close(self) {
        if let Self::WithBots(played) = self
            && played.is_over()
        {
            played.stop();
        }
    }
}
