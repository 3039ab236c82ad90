//! The true game, and the orders for its next round.

use std::time::Duration;

use bevy_ecs::prelude::*;
use rectangles_core::{Game, Move, Pos, Rules, Seat, Sight};

/// The true game. Strategies reach it only through [`View`](crate::prelude::View).
#[derive(Resource)]
pub(crate) struct Referee {
    pub game: Game,
    /// Whether round 0 has been played.
    pub placed: bool,
    pub sights: Vec<Sight>,
    /// Of the seat that is served to another arena, if that limits its total time.
    pub time_left: Option<Duration>,
}

impl Referee {
    pub fn new(rules: Rules, players: usize) -> Self {
        Self {
            game: Game::new(rules, players),
            placed: false,
            sights: vec![Sight::default(); players],
            time_left: None,
        }
    }

    pub fn next_round(&self) -> u32 {
        if self.placed { self.game.round().saturating_add(1) } else { 0 }
    }

    pub fn seen_by(&self, seat: Seat) -> &[Option<Pos>] {
        self.sights[seat].robots(&self.game)
    }
}

/// This round's orders, in the order of [`Game::robots`].
#[derive(Resource)]
pub struct Orders {
    pub places: Vec<Pos>,
    pub moves: Vec<Move>,
    team_size: usize,
}

impl Orders {
    pub fn new(players: usize, team_size: usize) -> Self {
        let robots = players * team_size;
        Self { places: vec![Pos::default(); robots], moves: vec![Move::Stay; robots], team_size }
    }

    pub fn places_of(&mut self, seat: Seat) -> &mut [Pos] {
        &mut self.places[seat * self.team_size..][..self.team_size]
    }

    pub fn moves_of(&mut self, seat: Seat) -> &mut [Move] {
        &mut self.moves[seat * self.team_size..][..self.team_size]
    }
}
