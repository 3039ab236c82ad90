//! A bot that suggests moves for a person's robots. It may join in any round, and sees only what the person does.

use std::sync::Arc;

use rectangles_core::protocol::Start;
use rectangles_core::{Cell, Game, Move, Pos, Seat, seat_seed};
use rectangles_sim::engine::ServedSeat;
use rectangles_sim::recipe::Recipe;

pub struct Assistant {
    recipe: Arc<Recipe>,
    seat: Seat,
    seed: u64,
    /// `None` until it has seen the board.
    served: Option<ServedSeat>,
}

impl Assistant {
    pub fn new(recipe: Arc<Recipe>, seat: Seat, match_seed: u64) -> Self {
        Self { recipe, seat, seed: seat_seed(match_seed, seat), served: None }
    }

    pub fn plays(&self, recipe: &Arc<Recipe>) -> bool {
        Arc::ptr_eq(&self.recipe, recipe)
    }

    /// It must be asked in every round. A bot that has stopped on a bug has no moves.
    pub fn moves(&mut self, game: &Game, seen: &[Option<Pos>]) -> Option<Vec<Move>> {
        let with_cell = |pos: Pos| (pos, game.board().at(pos));
        let changes: Vec<(Pos, Cell)> = match self.served {
            Some(_) => game.changes().iter().copied().map(with_cell).collect(),
            None => game.rules().bounds().cells().map(with_cell).filter(|&(_, cell)| cell != Cell::Blank).collect(),
        };
        if self.served.is_none() {
            self.served = self.take_seat(game);
        }
        let served = self.served.as_mut()?;
        served.observe(game.round() + 1, game.scores(), seen, &changes).ok()?;
        Some(served.answer().ok()?.moves)
    }

    fn take_seat(&self, game: &Game) -> Option<ServedSeat> {
        let start = Start::new(self.seat, game.players(), self.seed, *game.rules());
        let mut served = ServedSeat::new(self.recipe.clone(), &start).ok()?;
        // As in a branch, the places that it would have chosen are dropped.
        served.answer().ok()?;
        Some(served)
    }
}
