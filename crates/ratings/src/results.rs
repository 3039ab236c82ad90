//! Wins, draws and losses.

use rectangles_core::Finish;
use serde::Serialize;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Results {
    pub wins: u64,
    pub draws: u64,
    pub losses: u64,
    #[serde(skip)]
    pub score: u64,
}

impl Results {
    pub fn matches(self) -> u64 {
        self.wins + self.draws + self.losses
    }

    /// The share of the points, with a draw as half a win.
    pub fn points(self) -> f64 {
        (self.wins as f64 + self.draws as f64 / 2.0) / self.matches().max(1) as f64
    }

    /// The mean place in so many matches, if these are the results against each opponent in them.
    pub fn mean_rank(self, matches: u64) -> Option<f64> {
        let ahead = self.losses as f64 + self.draws as f64 / 2.0;
        (self.matches() > 0).then(|| 1.0 + ahead / matches.max(1) as f64)
    }

    pub fn mean_score(self) -> f64 {
        self.score as f64 / self.matches().max(1) as f64
    }

    pub fn plus(self, other: Self) -> Self {
        Self {
            wins: self.wins + other.wins,
            draws: self.draws + other.draws,
            losses: self.losses + other.losses,
            score: self.score + other.score,
        }
    }

    pub fn count(&mut self, finish: Finish, score: u32) {
        match finish {
            Finish::Win => self.wins += 1,
            Finish::Draw => self.draws += 1,
            Finish::Loss => self.losses += 1,
        }
        self.score += u64::from(score);
    }

    /// The share of the points as a percentage, or a dash if there were no matches.
    pub fn percent(self) -> String {
        if self.matches() == 0 { "-".to_owned() } else { format!("{:.0}%", 100.0 * self.points()) }
    }

    pub fn in_words(self) -> String {
        format!("{} won, {} drawn, {} lost", self.wins, self.draws, self.losses)
    }
}
