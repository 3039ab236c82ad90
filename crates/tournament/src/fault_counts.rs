//! How often each bot of a run has faulted.

use std::collections::BTreeMap;

use rectangles_base::{plural, with_commas};
use rectangles_core::Fault;
use serde::Serialize;

use super::match_result::MatchResult;

/// One bot's matches and faults. Its fields are keys of the JSON that holds it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct FaultCount {
    pub matches: u64,
    pub faults: u64,
    pub fault_kinds: BTreeMap<&'static str, u64>,
}

impl FaultCount {
    pub fn add_match(&mut self, fault: Option<&Fault>) {
        self.matches += 1;
        if let Some(fault) = fault {
            self.faults += 1;
            *self.fault_kinds.entry(fault.kind.name()).or_default() += 1;
        }
    }

    /// Such a bot's results, and its rivals' wins, say nothing about how well anyone plays.
    pub fn is_every_match(&self) -> bool {
        self.matches > 0 && self.faults == self.matches
    }
}

#[derive(Clone, Debug, Serialize)]
struct NamedCount {
    name: String,
    #[serde(flatten)]
    count: FaultCount,
}

/// In the order of the plan's bots.
#[derive(Clone, Debug, Serialize)]
pub struct FaultCounts(Vec<NamedCount>);

impl FaultCounts {
    pub fn new(names: &[String]) -> Self {
        Self(names.iter().map(|name| NamedCount { name: name.clone(), count: FaultCount::default() }).collect())
    }

    pub fn add(&mut self, result: &MatchResult) {
        for seat in &result.seats {
            self.0[seat.bot].count.add_match(seat.fault.as_ref());
        }
    }

    /// Says which bots have faulted in every one of their matches, if any has.
    pub fn never_finished(&self) -> Option<String> {
        let bots = self.0.iter().filter(|bot| bot.count.is_every_match());
        let names: Vec<&str> = bots.map(|bot| bot.name.as_str()).collect();
        (!names.is_empty()).then(|| format!("{} faulted in every match", names.join(" and ")))
    }

    /// A sentence for each bot that has faulted.
    pub fn sentences(&self) -> Vec<String> {
        let describe = |NamedCount { name, count }: &NamedCount| {
            let kinds: Vec<String> = count.fault_kinds.iter().map(|(kind, count)| format!("{kind} {count}")).collect();
            let matches = plural(count.matches, "match");
            format!("{name} faulted in {} of {matches} ({}).", with_commas(count.faults), kinds.join(", "))
        };
        self.0.iter().filter(|bot| bot.count.faults > 0).map(describe).collect()
    }
}
