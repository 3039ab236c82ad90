//! Says in plain words which of two bots is better, as soon as their matches show it.

use rectangles_core::Finish;
use rectangles_ratings::Results;

use crate::client::RunMatch;

pub const MAX_GAMES: u32 = 40;
/// In standard errors. The results are looked at after every match, so it is higher than the usual 1.96.
const CLEAR_LEAD: f64 = 2.6;

/// Of the run's owner, who has the first seat, against the rival in the second.
pub fn results_of(matches: &[RunMatch]) -> Results {
    let mut results = Results::default();
    for played in matches {
        results.count(Finish::of(played.ranks[0], played.faults[0].is_some(), played.ranks[1]), played.scores[0]);
    }
    results
}

/// `None` while it is too close to tell.
pub fn verdict(results: Results) -> Option<&'static str> {
    let lead = results.wins.abs_diff(results.losses) as f64;
    let is_clear = lead > CLEAR_LEAD * ((results.wins + results.losses) as f64).sqrt();
    is_clear.then_some(if results.wins > results.losses { "better" } else { "worse" })
}

#[test]
fn equal_bots_seldom_get_a_verdict_and_a_clearly_better_one_nearly_always_does() {
    /// Exact, by following every run of wins and losses.
    fn chance_of(wanted: &str, chance_to_win: f64) -> f64 {
        let mut undecided = vec![1.0];
        let mut total = 0.0;
        for played in 1..=u64::from(MAX_GAMES) {
            let by_winning = [0.0].into_iter().chain(undecided.iter().map(|chance| chance * chance_to_win));
            let by_losing = undecided.iter().map(|chance| chance * (1.0 - chance_to_win)).chain([0.0]);
            undecided = by_winning.zip(by_losing).map(|(a, b)| a + b).collect();
            for (wins, chance) in (0..).zip(&mut undecided) {
                if let Some(said) = verdict(Results { wins, losses: played - wins, ..Results::default() }) {
                    total += if said == wanted { *chance } else { 0.0 };
                    *chance = 0.0;
                }
            }
        }
        total
    }

    assert!(chance_of("better", 0.5) < 0.035 && chance_of("worse", 0.5) < 0.035, "{}", chance_of("better", 0.5));
    assert!(chance_of("better", 0.8) > 0.9 && chance_of("worse", 0.2) > 0.9, "{}", chance_of("better", 0.8));
}
