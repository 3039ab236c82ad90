//! One bot's row of a sweep. This is also the layout of its JSON.

use rectangles_bots::Bot;
use rectangles_ratings::{Mean, Results};
use serde::Serialize;

use super::merit::{Aim, Merit};

#[derive(Serialize)]
pub struct SweepRow {
    pub name: String,
    pub path: String,
    pub matches: u64,
    /// First alone, first together, and not first.
    #[serde(flatten)]
    pub results: Results,
    pub faults: usize,
    pub mean_score: f64,
    pub points: Figure,
    pub margin: Figure,
    pub rank: Figure,
}

#[derive(Clone, Copy, Serialize)]
pub struct Figure {
    pub mean: f64,
    /// From the first row, match by match. The first row has none.
    pub change: Option<Mean>,
}

impl SweepRow {
    /// `baseline` is how the first row's bot did in the same matches.
    pub fn new(bot: &Bot, merits: &[Merit], baseline: Option<&[Merit]>) -> Self {
        let mut results = Results::default();
        for merit in merits {
            results.count(merit.finish, merit.score);
        }
        let figure = |aim: Aim| Figure { mean: aim.mean(merits), change: baseline.map(|old| aim.change(old, merits)) };
        Self {
            name: bot.name.clone(),
            path: bot.spec.to_string(),
            matches: results.matches(),
            results,
            faults: merits.iter().filter(|merit| merit.has_faulted).count(),
            mean_score: results.mean_score(),
            points: figure(Aim::Points),
            margin: figure(Aim::Margin),
            rank: figure(Aim::Rank),
        }
    }
}
