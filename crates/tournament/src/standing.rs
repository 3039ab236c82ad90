//! One bot's row of the standings. This is also the layout of its JSON.

use std::collections::BTreeMap;

use rectangles_bots::Person;
use rectangles_ratings::{Rating, Results};
use serde::Serialize;

use super::header::Header;
use super::tally::Tally;

/// A figure that was not measured is `None`.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Standing {
    #[serde(skip)]
    pub bot: usize,
    pub name: String,
    /// The BOT as it was entered.
    pub path: String,
    /// Its author's id and lateness, if it came from a course system.
    #[serde(flatten)]
    pub person: Option<Person>,
    /// From 1 within its group. Equal ratings share a rank.
    pub rank: Option<usize>,
    pub tied: bool,
    /// From 1. Bots of different groups are linked by no chain of matches, so their ratings do not compare.
    pub group: Option<usize>,
    pub rating: Option<f64>,
    pub low: Option<f64>,
    pub high: Option<f64>,
    pub matches: u64,
    #[serde(flatten)]
    pub results: Results,
    /// The share of its opponents that it finished ahead of, where level counts half.
    pub points: Option<f64>,
    /// From 1. Players that tie share the mean of their places.
    pub mean_rank: Option<f64>,
    pub faults: u64,
    pub mean_score: Option<f64>,
    /// The mean share of the claimable cells that it took.
    pub offence: Option<f64>,
    /// How far its opponents fell below their own mean share, if they have played without it.
    pub defence: Option<f64>,
    pub fault_kinds: BTreeMap<&'static str, u64>,
    /// By opponent: how often this bot finished ahead, level and behind.
    pub head_to_head: BTreeMap<String, Results>,
    pub by_seat: Vec<Results>,
    /// In the order of the plan's settings.
    pub by_setting: Vec<Results>,
    /// By opponent's name, and then by setting.
    pub matchups: Vec<Matchup>,
}

/// How often a bot finished ahead of one opponent, level and behind, in one setting.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Matchup {
    pub opponent: String,
    /// Its place among the plan's settings.
    pub setting: usize,
    #[serde(flatten)]
    pub results: Results,
    pub mean_score: f64,
    pub opponent_mean_score: f64,
}

impl Standing {
    /// Group after group, each with its best first, and then the unranked.
    pub(super) fn of_all(header: &Header, tally: &Tally) -> Vec<Self> {
        let ratings = tally.orders.fit(header.plan.bots.len()).into_iter().enumerate();
        let mut standings: Vec<Self> = ratings.map(|(bot, rating)| Self::new(header, tally, bot, rating)).collect();

        // Bots that play alone have no ratings, but their scores compare.
        let is_solo = header.plan.settings.iter().all(|setting| setting.players == 1);
        let merit = |bot: &Self| if is_solo { bot.mean_score } else { bot.rating };
        let descending = |a: Option<f64>, b: Option<f64>| b.unwrap_or(f64::MIN).total_cmp(&a.unwrap_or(f64::MIN));
        standings.sort_by(|a, b| {
            let by_group = a.group.unwrap_or(usize::MAX).cmp(&b.group.unwrap_or(usize::MAX));
            let by_results = descending(merit(a), merit(b)).then(descending(a.mean_score, b.mean_score));
            by_group.then(by_results).then(a.name.cmp(&b.name))
        });

        for group in standings.chunk_by_mut(|a, b| a.group == b.group) {
            let merits: Vec<f64> = group.iter().filter_map(merit).collect();
            for (bot, own) in group.iter_mut().zip(&merits) {
                bot.rank = Some(1 + merits.iter().filter(|&other| other > own).count());
                bot.tied = merits.iter().filter(|&other| other == own).count() > 1;
            }
        }
        standings
    }

    pub fn against(&self, rival: &Self) -> Results {
        self.head_to_head.get(&rival.name).copied().unwrap_or_default()
    }

    fn new(header: &Header, tally: &Tally, bot: usize, rating: Option<Rating>) -> Self {
        let plan = &header.plan;
        let own = &tally.bots[bot];
        let results = own.by_seat.iter().copied().fold(Results::default(), Results::plus);
        let has_played = results.matches() > 0;

        let mut head_to_head = BTreeMap::<String, Results>::new();
        for (&(_, rival), &against) in &own.against {
            let total = head_to_head.entry(plan.bots[rival].clone()).or_default();
            *total = total.plus(against);
        }

        let against_all = head_to_head.values().copied().fold(Results::default(), Results::plus);

        let shares = own.by_setting.iter().map(|(&setting, own)| own.score as f64 / claimable(header, setting));
        let offence = shares.sum::<f64>() / results.matches() as f64;
        let interval_end = |side: f64| Some(rounded(rating?.elo + side * rating?.margin?, 3));
        let in_setting = |setting| own.by_setting.get(&setting).copied().unwrap_or_default();
        Self {
            bot,
            name: plan.bots[bot].clone(),
            path: header.specs[bot].to_string(),
            person: header.specs[bot].person().cloned(),
            rank: None,
            tied: false,
            group: rating.map(|rating| rating.group + 1),
            rating: rating.map(|rating| rounded(rating.elo, 3)),
            low: interval_end(-1.0),
            high: interval_end(1.0),
            matches: results.matches(),
            results,
            points: (against_all.matches() > 0).then(|| rounded(against_all.points(), 6)),
            mean_rank: against_all.mean_rank(results.matches()).map(|rank| rounded(rank, 6)),
            faults: own.faults.faults,
            mean_score: has_played.then(|| results.mean_score()),
            offence: has_played.then(|| rounded(offence, 6)),
            defence: defence(header, tally, bot),
            fault_kinds: own.faults.fault_kinds.clone(),
            head_to_head,
            by_seat: own.by_seat.clone(),
            by_setting: (0..plan.settings.len()).map(in_setting).collect(),
            matchups: matchups(header, tally, bot),
        }
    }
}

fn matchups(header: &Header, tally: &Tally, bot: usize) -> Vec<Matchup> {
    let matchup = |(&(setting, rival), &results): (&(usize, usize), &Results)| Matchup {
        opponent: header.plan.bots[rival].clone(),
        setting,
        results,
        mean_score: results.mean_score(),
        opponent_mean_score: tally.bots[rival].against[&(setting, bot)].mean_score(),
    };
    let mut matchups: Vec<Matchup> = tally.bots[bot].against.iter().map(matchup).collect();
    matchups.sort_by(|a, b| a.opponent.cmp(&b.opponent));
    matchups
}

/// If its rivals have only ever played with it, their mean is their mean against it, and this would always be 0.
fn defence(header: &Header, tally: &Tally, bot: usize) -> Option<f64> {
    let mut denied = 0.0;
    let mut meetings = 0;
    let mut is_measured = false;
    for &(setting, rival) in tally.bots[bot].against.keys() {
        let overall = tally.bots[rival].by_setting[&setting];
        let with_bot = tally.bots[rival].against[&(setting, bot)];
        let usual_score = overall.mean_score() * with_bot.matches() as f64;
        denied += (usual_score - with_bot.score as f64) / claimable(header, setting);
        meetings += with_bot.matches();
        is_measured |= overall.matches() > with_bot.matches();
    }
    is_measured.then(|| rounded(denied / meetings as f64, 6))
}

fn claimable(header: &Header, setting: usize) -> f64 {
    f64::from(header.plan.settings[setting].rules.claimable())
}

/// Rounding hides the last bits, in which platforms and orders of entry may differ. Adding 0 turns −0 into 0.
fn rounded(value: f64, decimals: i32) -> f64 {
    let scale = 10_f64.powi(decimals);
    (value * scale).round() / scale + 0.0
}
