//! What a tournament is: its plan, its entrants and their versions, and its limits.

use rectangles_base::unknown;
use rectangles_bots::{BotSpec, Conditions, Limits, Person};
use rectangles_core::{RuleLists, distinct_or};
use serde::Serialize;

use super::match_result::MatchResult;
use super::plan::{Plan, Setting};
use super::shard::Shard;
use crate::scenario::Scenario;

#[derive(Clone, Debug, PartialEq)]
pub struct Header {
    pub plan: Plan,
    /// In the order of the plan's bots, as are the fingerprints. Those from a file are data, and must not be run
    /// unasked.
    pub specs: Vec<BotSpec>,
    pub fingerprints: Vec<String>,
    /// Whether each passed its trial when the tournament was last played.
    pub passed_trial: Vec<bool>,
    pub limits: Limits,
    pub shard: Shard,
    pub left_out: Vec<LeftOut>,
}

/// Something that was entered, or lay in an entered folder, and does not play.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct LeftOut {
    /// The person's, or else the path.
    pub name: String,
    pub path: String,
    #[serde(flatten)]
    pub person: Option<Person>,
    pub reason: String,
}

impl LeftOut {
    pub fn new(spec: &BotSpec, reason: String) -> Self {
        Self { name: spec.title(), path: spec.to_string(), person: spec.person().cloned(), reason }
    }

    /// The reason's first line, without the name. Further lines quote a log, which is its author's.
    pub fn headline(&self) -> &str {
        let line = self.reason.lines().next().unwrap_or_default();
        let without_name = line.strip_prefix(&self.path).or_else(|| line.strip_prefix(&self.name));
        without_name.unwrap_or(line).trim_start_matches([':', ' '])
    }
}

impl Header {
    /// The whole of a plan, with no versions noted.
    pub fn new(plan: Plan, specs: Vec<BotSpec>, limits: Limits) -> Self {
        let fingerprints = vec![String::new(); specs.len()];
        let passed_trial = vec![false; specs.len()];
        Self { plan, specs, fingerprints, passed_trial, limits, shard: Shard::WHOLE, left_out: Vec::new() }
    }

    pub fn planned(&self) -> u64 {
        self.shard.share_of(self.plan.matches())
    }

    /// The bot that a user means by its name or by its path.
    pub fn find_bot(&self, word: &str) -> Result<usize, String> {
        let names = &self.plan.bots;
        let entrant = BotSpec::parse(word).entrant();
        let by_name = names.iter().position(|name| name == word);
        let by_path = || self.specs.iter().position(|spec| spec.entrant() == entrant);
        by_name.or_else(by_path).ok_or_else(|| unknown("bot", word, names))
    }

    /// The scenario that plays one of the matches again.
    pub fn scenario_of(&self, result: &MatchResult) -> Scenario {
        let bots = result.seats.iter().map(|seat| self.specs[seat.bot].clone()).collect();
        Scenario::of_match(bots, &self.plan.settings[result.setting].rules, self.limits, result.seed)
    }

    /// The scenario of the whole tournament.
    pub fn scenario(&self) -> Scenario {
        let plan = &self.plan;
        let first = Scenario::of_match(self.specs.clone(), &plan.settings[0].rules, self.limits, plan.seed);
        let players = distinct_or(&Vec::from_iter(plan.settings.iter().map(|setting| setting.players)), 2);
        Scenario {
            rules: RuleLists::of(&Vec::from_iter(plan.settings.iter().map(|setting| setting.rules))),
            players: if players == [2] { Vec::new() } else { players },
            games: Some(plan.games),
            gauntlet: plan.is_gauntlet(),
            fixed: Some(plan.fixed_bots).filter(|&bots| bots > 1),
            sample: plan.sample,
            adjudicate: plan.adjudicate,
            ..first
        }
    }

    /// How another header's matches would differ from this one's, whichever bots play and however many games.
    pub fn difference_in_terms(&self, other: &Self) -> Option<String> {
        let with_seeds = |header: &Self| {
            let seeds = if header.plan.has_common_seeds { "the same seeds" } else { "other seeds" };
            [header.terms(), vec![format!("{seeds} for each line-up")]].concat()
        };
        first_difference(with_seeds(self), with_seeds(other)).or_else(|| self.difference_in_limits(other.limits))
    }

    pub fn difference_in_limits(&self, limits: Limits) -> Option<String> {
        let differs =
            |is_handed_in| first_difference(flags_of(self.limits, is_handed_in), flags_of(limits, is_handed_in));
        differs(false).or_else(|| differs(true).filter(|_| self.specs.iter().any(BotSpec::is_handed_in)))
    }

    /// How a stored bot would be run otherwise than it was, now that it is entered as `spec`.
    pub(super) fn difference_for(&self, bot: usize, spec: &BotSpec, limits: Limits) -> Option<String> {
        first_difference(flags_of(self.limits, self.specs[bot].is_handed_in()), flags_of(limits, spec.is_handed_in()))
    }

    /// In words, and without the bots.
    pub(super) fn all_terms(&self) -> Vec<String> {
        [self.terms(), flags_of(self.limits, false)].concat()
    }

    fn terms(&self) -> Vec<String> {
        let plan = &self.plan;
        let for_each_setting = |describe: fn(&Setting) -> String| {
            let descriptions: Vec<String> = plan.settings.iter().map(describe).collect();
            descriptions.join("; ")
        };
        let lineups = match plan.sample {
            Some(sample) if plan.is_chained => format!("--sample {sample}, dealt in a chain"),
            Some(sample) => format!("--sample {sample}"),
            None => "every line-up".to_owned(),
        };
        vec![
            format!("seed {}", plan.seed),
            for_each_setting(Setting::to_string),
            for_each_setting(|Setting { rules, .. }| {
                format!("--stall-rounds {} --max-rounds {}", rules.stall_rounds, rules.max_rounds)
            }),
            match &plan.bots[..plan.fixed_bots] {
                [] => "a round robin".to_owned(),
                fixed => format!("a gauntlet for {}", fixed.join(" and ")),
            },
            lineups,
            if plan.adjudicate { "--adjudicate" } else { "matches played to their end" }.to_owned(),
        ]
    }
}

fn flags_of(limits: Limits, is_handed_in: bool) -> Vec<String> {
    let Limits { start_ms, move_ms, total_ms, host } = limits;
    let [sandbox, clock] = host.conditions(is_handed_in).in_words();
    vec![sandbox, clock, format!("--start-ms {start_ms} --move-ms {move_ms} --total-ms {total_ms}")]
}

fn first_difference(own: Vec<String>, other: Vec<String>) -> Option<String> {
    let (own, other) = own.into_iter().zip(other).find(|(own, other)| own != other)?;
    let advice =
        if own == Conditions::default().in_words()[0] { ". With --no-sandbox it goes on as it began" } else { "" };
    Some(format!("it has {own}, not {other}{advice}"))
}
