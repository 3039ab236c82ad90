//! A match against the computer, which takes a set time for each move of a shortest path.

use super::MicroRobots;
use crate::puzzles::Puzzle;

const POINTS_TO_WIN: u32 = 5;

#[derive(Default)]
pub struct Race {
    pub yours: u32,
    pub computers: u32,
    /// The seconds spent on this throw, until it is decided.
    clock: Option<f32>,
}

impl Race {
    pub fn throw(&mut self) {
        self.clock = Some(0.0);
    }

    /// How far the computer has got, from 0 to 1, while a throw is undecided. It spends a move's time on looking.
    pub fn rival_progress(&self, start: &MicroRobots, seconds_a_move: f32) -> Option<f32> {
        Some(self.clock? / (seconds_a_move * (1 + start.shortest_path()?.len()) as f32))
    }

    /// Lets time pass. Returns whether the computer took the point just now; taking help gives it away.
    pub fn advance(
        &mut self,
        seconds: f32,
        [start, position]: [&MicroRobots; 2],
        seconds_a_move: f32,
        was_helped: bool,
    ) -> bool {
        self.clock = self.clock.map(|clock| clock + seconds);
        let progress = self.rival_progress(start, seconds_a_move);
        let lost = progress.is_some_and(|progress| was_helped || (progress >= 1.0 && !position.is_won()));
        let won = progress.is_some() && !lost && position.is_won();
        (self.yours, self.computers) = (self.yours + u32::from(won), self.computers + u32::from(lost));
        self.clock = self.clock.filter(|_| !won && !lost);
        lost
    }

    pub fn is_over(&self) -> bool {
        self.yours.max(self.computers) >= POINTS_TO_WIN
    }
}
