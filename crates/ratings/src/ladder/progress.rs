//! How settled a ladder's order is, and about how many more matches it needs.

use super::contender::Contender;
use super::doubt::{Candidate, Doubt};
use super::history::{History, PLACING_MATCHES};
use super::ratings::Ratings;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Progress {
    /// The entrants that play. House bots are not counted here.
    pub entrants: usize,
    /// Those that are surely above or below, or else level with, both their neighbours.
    pub settled_places: usize,
    /// Until every place is settled. It is rough, since it depends on gaps that are not known yet.
    pub matches_needed: u64,
}

impl Progress {
    pub fn of(history: &History, ratings: &Ratings, contenders: &[Contender], players: usize) -> Self {
        let mut entrants = Candidate::all(contenders, history, ratings);
        entrants.retain(|candidate| !candidate.is_house);
        entrants.sort_by(|a, b| a.logit.total_cmp(&b.logit));

        let still_to_place = |entrant: &Candidate| PLACING_MATCHES.saturating_sub(entrant.played) as f64;
        let mut needs: Vec<f64> = entrants.iter().map(still_to_place).collect();
        for (place, [lower, upper]) in entrants.array_windows().enumerate() {
            let doubt = Doubt::new(lower, upper, ratings);
            if doubt.is_settled() {
                continue;
            }
            // A variance falls in proportion to the matches, and mostly with those of the one that has played fewer.
            let matches = lower.played.min(upper.played).max(1) as f64;
            let more = matches * (doubt.variance / doubt.settling_variance - 1.0);
            for need in &mut needs[place..place + 2] {
                *need = need.max(more).max(1.0);
            }
        }
        Self {
            entrants: entrants.len(),
            settled_places: needs.iter().filter(|&&need| need == 0.0).count(),
            matches_needed: (needs.iter().sum::<f64>() / players.clamp(1, entrants.len().max(1)) as f64).ceil() as u64,
        }
    }
}
