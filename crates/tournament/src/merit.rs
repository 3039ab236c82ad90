//! How one bot did in a match, and how two bots compare on the same seeds.

use rectangles_core::Finish;
use rectangles_ratings::{Mean, t_95};

use super::match_result::MatchResult;

/// How the first bot of a gauntlet did in one match.
#[derive(Clone, Copy)]
pub struct Merit {
    /// The share of its rivals that it beat, or of the board if it played alone.
    pub points: f64,
    /// From 1. Players that tie share the mean of their places.
    pub place: f64,
    /// Its lead over the best rival, as a share of the board. After a fault its own score counts as 0.
    pub margin: f64,
    pub score: u32,
    pub finish: Finish,
    pub has_faulted: bool,
}

impl Merit {
    pub fn of(result: &MatchResult, claimable: u32) -> Self {
        let share = |score: u32| f64::from(score) / f64::from(claimable);
        let own = result.seat_of(0).expect("a gauntlet's first bot is in every match");
        let own_share = if own.fault.is_some() { 0.0 } else { share(own.score) };
        let rivals = || result.seats.iter().filter(|seat| seat.bot != 0);
        let rival_count = rivals().count() as f64;
        let beaten: f64 = rivals().map(|rival| own.against(rival).points()).sum();
        Self {
            points: if rival_count > 0.0 { beaten / rival_count } else { own_share },
            place: 1.0 + rival_count - beaten,
            margin: own_share - share(rivals().map(|rival| rival.score).max().unwrap_or(0)),
            score: own.score,
            finish: result.finish_of(own),
            has_faulted: own.fault.is_some(),
        }
    }
}

/// A figure by which bots are compared.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Aim {
    /// How often it beats its rivals
    #[default]
    Points,
    /// By how many cells it beats its best rival
    Margin,
    /// Its mean rank, and nothing else
    Rank,
}

impl Aim {
    pub fn mean(self, merits: &[Merit]) -> f64 {
        merits.iter().map(|merit| self.figure(merit)).sum::<f64>() / merits.len() as f64
    }

    /// The mean change of the figure, match by match. Both bots must have played the same seeds in the same order.
    pub fn change(self, old: &[Merit], new: &[Merit]) -> Mean {
        let mean = self.mean(new) - self.mean(old);
        let deviations = old.iter().zip(new).map(|(old, new)| self.figure(new) - self.figure(old) - mean);
        // One imaginary pair that differs keeps a few lucky wins from looking certain.
        let imaginary = if self == Self::Margin { 0.0 } else { 1.0 };
        let squares = imaginary + deviations.map(|deviation| deviation * deviation).sum::<f64>();
        let matches = old.len() as f64;
        Mean { mean, margin: t_95(old.len() as u64).map(|t| t * (squares / (matches - 1.0) / matches).sqrt()) }
    }

    /// Whether the whole interval of a change is on the better side of 0.
    pub fn is_gain(self, change: Mean) -> bool {
        let gain = if self == Self::Rank { -change.mean } else { change.mean };
        change.margin.is_some_and(|margin| gain > margin)
    }

    pub fn show(self, figure: f64) -> String {
        match self {
            Self::Points => format!("{:.1}%", 100.0 * figure),
            Self::Margin => format!("{:+.1}%", 100.0 * figure),
            Self::Rank => format!("{figure:.2}"),
        }
    }

    pub fn show_change(self, change: Mean) -> String {
        let (change, decimals) = if self == Self::Rank { (change, 2) } else { (change.times(100.0), 1) };
        let sign = if change.mean < 0.0 { "" } else { "+" };
        format!("{sign}{change:.decimals$}")
    }

    /// What a search raises. The margin shows the way to points while every match is won, or lost.
    pub(super) fn fitness(self, merits: &[Merit]) -> f64 {
        match self {
            Self::Points => self.mean(merits) + Self::Margin.mean(merits),
            Self::Margin => self.mean(merits),
            Self::Rank => -self.mean(merits),
        }
    }

    fn figure(self, merit: &Merit) -> f64 {
        match self {
            Self::Points => merit.points,
            Self::Margin => merit.margin,
            Self::Rank => merit.place,
        }
    }
}
