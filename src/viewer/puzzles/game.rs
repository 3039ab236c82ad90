//! A game with what its player has to show for it: the time taken, and whether the solver helped.

use rectangles_puzzles::{Puzzle, Session};
use serde::{Deserialize, Serialize};

pub struct Game<P: Puzzle> {
    pub session: Session<P>,
    pub effort: Effort,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Effort {
    /// From 0, if the game is one of the puzzle's levels.
    pub level: Option<usize>,
    pub seconds: f64,
    /// Whether the solver has given a move away.
    pub was_helped: bool,
    /// The clock stops for good at the first win.
    pub has_been_won: bool,
    /// Whether it was dealt here, so that the clock has seen all of it.
    pub can_set_a_best: bool,
}

impl<P: Puzzle> Game<P> {
    pub fn dealt(session: Session<P>, level: Option<usize>) -> Self {
        Self { session, effort: Effort { level, can_set_a_best: true, ..Effort::default() } }
    }

    /// From a file, an ID or an editor.
    pub fn opened(session: Session<P>) -> Self {
        let can_set_a_best = session.seed.is_some() && session.moves().is_empty();
        let has_been_won = session.position().is_won();
        Self { session, effort: Effort { can_set_a_best, has_been_won, ..Effort::default() } }
    }

    /// Games of one category share a best time.
    pub fn category(&self) -> String {
        match self.effort.level {
            Some(level) => category_of_level(level),
            None => self.session.start().options().to_string(),
        }
    }

    /// Call it after a move. Returns the time, if this is the game's first win and can be a personal best.
    pub fn take_winning_time(&mut self) -> Option<f64> {
        if self.effort.has_been_won || !self.session.position().is_won() {
            return None;
        }
        self.effort.has_been_won = true;
        (self.effort.can_set_a_best && !self.effort.was_helped).then_some(self.effort.seconds)
    }
}

pub fn category_of_level(level: usize) -> String {
    format!("level {}", level + 1)
}

/// Such as `1:07`.
pub fn clock_text(seconds: f64) -> String {
    let seconds = seconds as u64;
    format!("{}:{:02}", seconds / 60, seconds % 60)
}
