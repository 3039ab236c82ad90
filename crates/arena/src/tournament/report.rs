//! What a tournament shows. This is also the layout of its JSON.

use std::collections::BTreeMap;

use serde::Serialize;

use super::tally::{BotTally, Results};
use super::{Header, Setting, Tally};
use rectangles_base::plural;

#[derive(Clone, Debug, Serialize)]
pub struct Report {
    pub matches: u64,
    /// How many matches the plan, or this shard of it, has.
    pub planned: u64,
    pub rounds: u64,
    pub seed: u64,
    /// Matches that went exactly as another did, in spite of their seeds.
    pub identical_games: u64,
    pub settings: Vec<Setting>,
    /// Best first.
    pub standings: Vec<Standing>,
    /// In the order of the standings. It is apart from them because it differs from run to run.
    pub thinking: Vec<Thinking>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Standing {
    #[serde(skip)]
    pub bot: usize,
    pub name: String,
    pub rating: f64,
    pub low: f64,
    pub high: f64,
    pub matches: u64,
    #[serde(flatten)]
    pub results: Results,
    pub faults: u64,
    pub mean_score: f64,
    /// The mean share of the claimable cells that it took.
    pub offence: f64,
    /// How far its opponents fell below their own mean share.
    pub defence: f64,
    pub fault_kinds: BTreeMap<&'static str, u64>,
    /// By opponent: how often this bot finished ahead, level and behind.
    pub head_to_head: BTreeMap<String, Results>,
    pub by_seat: Vec<Results>,
    /// In the order of [`Report::settings`].
    pub by_setting: Vec<Results>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Thinking {
    pub name: String,
    pub ms_per_round: f64,
    pub ms_per_match: f64,
    pub most_ms_in_a_match: f64,
}

/// Rounding hides the last bits, in which platforms and orders of entry may differ. Adding 0 turns −0 into 0.
fn rounded(value: f64, decimals: i32) -> f64 {
    (value * 10_f64.powi(decimals)).round() / 10_f64.powi(decimals) + 0.0
}

impl Report {
    pub fn new(header: &Header, tally: &Tally) -> Self {
        let plan = &header.plan;
        let claimable = |setting: usize| f64::from(plan.settings[setting].rules.claimable());
        let mut standings = Vec::new();
        for (bot, (own, rating)) in tally.bots.iter().zip(tally.orders.fit(plan.bots.len())).enumerate() {
            let results = own.by_seat.iter().copied().fold(Results::default(), Results::plus);
            let shares: f64 =
                own.by_setting.iter().map(|(&setting, results)| results.score as f64 / claimable(setting)).sum();
            let mut head_to_head = BTreeMap::<String, Results>::new();
            let (mut denied, mut meetings) = (0.0, 0);
            for (&(setting, rival), &results) in &own.against {
                let total = head_to_head.entry(plan.bots[rival].clone()).or_default();
                *total = total.plus(results);
                let BotTally { by_setting, against, .. } = &tally.bots[rival];
                let usual = by_setting[&setting].mean_score() * results.matches() as f64;
                denied += (usual - against[&(setting, bot)].score as f64) / claimable(setting);
                meetings += results.matches();
            }
            standings.push(Standing {
                bot,
                name: plan.bots[bot].clone(),
                rating: rounded(rating.elo, 3),
                low: rounded(rating.elo - rating.margin, 3),
                high: rounded(rating.elo + rating.margin, 3),
                matches: results.matches(),
                results,
                faults: own.faults.values().sum(),
                mean_score: results.mean_score(),
                offence: rounded(shares / results.matches().max(1) as f64, 6),
                defence: rounded(denied / meetings.max(1) as f64, 6),
                fault_kinds: own.faults.clone(),
                head_to_head,
                by_seat: own.by_seat.clone(),
                by_setting: (0..plan.settings.len())
                    .map(|setting| own.by_setting.get(&setting).copied().unwrap_or_default())
                    .collect(),
            });
        }
        standings.sort_by(|a, b| {
            b.rating.total_cmp(&a.rating).then(b.mean_score.total_cmp(&a.mean_score)).then(a.name.cmp(&b.name))
        });
        let thinking = standings.iter().map(|standing| {
            let own = &tally.bots[standing.bot];
            let ms = |micros: u64, count: u64| micros as f64 / 1000.0 / count.max(1) as f64;
            let (ms_per_round, ms_per_match) = (ms(own.thinking_us, own.rounds), ms(own.thinking_us, standing.matches));
            Thinking {
                name: standing.name.clone(),
                ms_per_round,
                ms_per_match,
                most_ms_in_a_match: ms(own.longest_thinking_us, 1),
            }
        });
        Self {
            matches: tally.matches,
            planned: header.planned(),
            rounds: tally.rounds,
            seed: plan.seed,
            identical_games: tally.repeats,
            settings: plan.settings.clone(),
            thinking: thinking.collect(),
            standings,
        }
    }

    pub fn summary(&self) -> String {
        let of = if self.matches < self.planned {
            format!("{} of ", rectangles_base::with_commas(self.matches))
        } else {
            String::new()
        };
        format!("{of}{}, {}, seed {}", plural(self.planned, "match"), plural(self.rounds, "round"), self.seed)
    }

    /// The ends of an axis that holds every interval.
    pub fn rating_span(&self) -> (f64, f64) {
        self.standings.iter().fold((-1.0, 1.0), |(least, most), bot| (bot.low.min(least), bot.high.max(most)))
    }

    /// Why the intervals may be too narrow.
    pub fn caveat(&self) -> Option<String> {
        (self.identical_games > 0).then(|| {
            let repeats = plural(self.identical_games, "match");
            format!("{repeats} went exactly as another with a different seed did. Repeats are no new evidence, so the intervals may be too narrow; bots that use their seed avoid this.")
        })
    }
}
