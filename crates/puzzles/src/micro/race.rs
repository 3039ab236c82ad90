//! A match against the computer, which takes a set time for each move of a shortest path.

use super::position::MicroRobots;

const POINTS_TO_WIN: u32 = 5;

#[derive(Default)]
pub struct Race {
    pub your_points: u32,
    pub computer_points: u32,
    /// The seconds spent on this throw, until it is decided.
    clock: Option<f32>,
}

impl Race {
    pub fn start_throw(&mut self) {
        self.clock = Some(0.0);
    }

    /// How far the computer has got, from 0 to 1, while a throw is undecided. It spends a move's time on looking.
    pub fn computer_progress(&self, start: &MicroRobots, seconds_per_move: f32) -> Option<f32> {
        let clock = self.clock?;
        let moves = 1 + start.shortest_path()?.len();
        Some(clock / (seconds_per_move * moves as f32))
    }

    /// Lets time pass. Returns whether the computer took the point just now; taking help gives it away.
    pub fn advance(
        &mut self,
        seconds: f32,
        start: &MicroRobots,
        position: &MicroRobots,
        seconds_per_move: f32,
        was_helped: bool,
    ) -> bool {
        if let Some(clock) = &mut self.clock {
            *clock += seconds;
        }
        let Some(progress) = self.computer_progress(start, seconds_per_move) else { return false };

        if position.has_arrived() && !was_helped {
            self.your_points += 1;
            self.clock = None;
        } else if was_helped || progress >= 1.0 {
            self.computer_points += 1;
            self.clock = None;
            return true;
        }
        false
    }

    pub fn is_over(&self) -> bool {
        self.your_points.max(self.computer_points) >= POINTS_TO_WIN
    }
}
