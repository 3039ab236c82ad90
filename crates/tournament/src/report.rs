//! What a tournament shows. This is also the layout of its JSON.

use rectangles_base::{plural, shortened, with_commas};
use serde::Serialize;

use super::header::{Header, LeftOut};
use super::plan::{Plan, Setting};
use super::standing::Standing;
use super::tally::{BotTally, Tally};

/// A warning names no more than so many bots, or groups of them.
const MAX_NAMED: usize = 8;
const ADJUDICATED: &str = "Matches stopped once their ranks were decided, so scores are lower than in whole matches.";

#[derive(Clone, Debug, Serialize)]
pub struct Report {
    pub matches: u64,
    /// How many matches the plan, or this shard of it, has.
    pub planned: u64,
    pub rounds: u64,
    pub seed: u64,
    /// Matches that went exactly as another did, in spite of their seeds.
    pub identical_games: u64,
    /// Whether matches stopped once no claim could change their ranks.
    pub adjudicated: bool,
    pub settings: Vec<Setting>,
    /// Best first.
    pub standings: Vec<Standing>,
    /// In the order of the standings. It is apart from them because it differs from run to run.
    pub thinking: Vec<Thinking>,
    pub left_out: Vec<LeftOut>,
    /// What the standings do not show, for people to read.
    pub warnings: Vec<String>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Thinking {
    pub name: String,
    pub ms_per_round: f64,
    pub ms_per_match: f64,
    #[serde(rename = "most_ms_in_a_match")]
    pub max_ms_in_a_match: f64,
}

impl Thinking {
    fn new(standing: &Standing, own: &BotTally) -> Self {
        let total_ms = own.thinking_us as f64 / 1000.0;
        Self {
            name: standing.name.clone(),
            ms_per_round: total_ms / own.rounds.max(1) as f64,
            ms_per_match: total_ms / standing.matches.max(1) as f64,
            max_ms_in_a_match: own.longest_thinking_us as f64 / 1000.0,
        }
    }
}

impl Report {
    pub fn new(header: &Header, tally: &Tally) -> Self {
        let plan = &header.plan;
        let standings = Standing::of_all(header, tally);
        let warnings = [
            unbalanced(plan, tally),
            unranked(&standings),
            separate_groups(&standings),
            never_finished(&standings),
            tally.warning_of_repeats(),
            plan.adjudicate.then(|| ADJUDICATED.to_owned()),
        ];
        Self {
            matches: tally.matches,
            planned: header.planned(),
            rounds: tally.rounds,
            seed: plan.seed,
            identical_games: tally.repeats,
            adjudicated: plan.adjudicate,
            settings: plan.settings.clone(),
            thinking: standings.iter().map(|standing| Thinking::new(standing, &tally.bots[standing.bot])).collect(),
            standings,
            left_out: header.left_out.clone(),
            warnings: warnings.into_iter().flatten().collect(),
        }
    }

    pub fn summary(&self) -> String {
        let mut matches = plural(self.planned, "match");
        if self.matches < self.planned {
            matches = format!("{} of {matches}", with_commas(self.matches));
        }
        format!("{matches}, {}, seed {}", plural(self.rounds, "round"), self.seed)
    }

    /// The ends of an axis that holds every rating and interval.
    pub fn rating_span(&self) -> (f64, f64) {
        let values = self.standings.iter().flat_map(|bot| [bot.low, bot.rating, bot.high]).flatten();
        values.fold((-1.0, 1.0), |(min, max), value| (value.min(min), value.max(max)))
    }

    /// Whether there are groups of bots whose ratings do not compare.
    pub fn has_groups(&self) -> bool {
        self.standings.iter().any(|bot| bot.group > Some(1))
    }
}

/// After whole passes over the line-ups, being a match or a tenth short does no harm.
fn unbalanced(plan: &Plan, tally: &Tally) -> Option<String> {
    if tally.matches == 0 || tally.matches >= plan.matches() {
        return None;
    }
    // A gauntlet's fixed bots are meant to play the most.
    let counts = tally.bots.iter().skip(plan.fixed_bots).map(|bot| bot.faults.matches);
    let min = counts.clone().min()?;
    let max = counts.max()?;
    let counts = if min == max { plural(max, "match") } else { format!("{min} to {}", plural(max, "match")) };

    let is_balanced = tally.matches >= plan.pass_length() && max <= min + 1 + min / 10;
    (!is_balanced).then(|| {
        format!(
            "The run is unfinished and unbalanced: bots have played {counts}, and not against the same opponents. \
             The ratings take that into account, but the wins and the scores do not."
        )
    })
}

fn unranked(standings: &[Standing]) -> Option<String> {
    let names = name_list(standings.iter().filter(|bot| bot.rank.is_none()))?;
    Some(format!("Unranked, for lack of matches: {names}."))
}

fn separate_groups(standings: &[Standing]) -> Option<String> {
    let groups: Vec<&[Standing]> =
        standings.chunk_by(|a, b| a.group == b.group).filter(|group| group[0].group.is_some()).collect();
    if groups.len() < 2 {
        return None;
    }
    let lists = groups.iter().filter_map(|group| name_list(group.iter()));
    Some(format!(
        "The bots are in {} groups that never met, so each is ranked on a scale of its own: {}.",
        groups.len(),
        cut_list(lists.map(|names| format!("({names})")).collect())
    ))
}

fn never_finished(standings: &[Standing]) -> Option<String> {
    let names = name_list(standings.iter().filter(|bot| bot.matches > 0 && bot.faults == bot.matches))?;
    Some(format!("{names} faulted in every match. Wins by forfeit say nothing about how well a bot plays."))
}

/// `None` if there is no bot.
fn name_list<'a>(bots: impl Iterator<Item = &'a Standing>) -> Option<String> {
    let names: Vec<String> = bots.map(|bot| shortened(&bot.name, 60)).collect();
    (!names.is_empty()).then(|| cut_list(names))
}

fn cut_list(items: Vec<String>) -> String {
    if items.len() <= MAX_NAMED {
        return items.join(", ");
    }
    format!("{} and {} more", items[..MAX_NAMED].join(", "), items.len() - MAX_NAMED)
}
