//! Which matches of a results file a site shows.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use rectangles_base::{Result, plural, with_commas};
use rectangles_core::{Finish, Seat};

use crate::filter::Filter;
use crate::header::Header;
use crate::match_result::MatchResult;
use crate::store::Store;
use crate::tally::Tally;

/// A file with no more replays than this is shown whole.
const MAX_SHOWN_WHOLE: usize = 200;
/// All bots' lists of one kind have about this many matches together.
const MATCHES_OF_A_KIND: usize = 600;
/// For a bot whose logs are included, since its author is looking for something.
const MAX_FAULTS_WITH_LOGS: usize = 50;

/// The seats that these bots have in a match.
pub fn seats_of(result: &MatchResult, bots: &[usize]) -> Vec<Seat> {
    (0..result.seats.len()).filter(|&seat| bots.contains(&result.seats[seat].bot)).collect()
}

/// The matches of highest priority, and of those the earliest.
pub struct Shortlist {
    max: usize,
    best: BTreeMap<(Reverse<i64>, u64), MatchResult>,
}

impl Shortlist {
    fn new(max: usize) -> Self {
        Self { max, best: BTreeMap::new() }
    }

    pub fn matches(&self) -> impl Iterator<Item = &MatchResult> {
        self.best.values()
    }

    fn offer(&mut self, result: &MatchResult, priority: Option<i64>) {
        let Some(priority) = priority else { return };
        let key = (Reverse(priority), result.index);
        if self.best.len() < self.max || self.best.last_key_value().is_some_and(|(last, _)| key < *last) {
            self.best.insert(key, result.clone());
        }
        if self.best.len() > self.max {
            self.best.pop_last();
        }
    }
}

pub struct BotMatches {
    pub faults: Shortlist,
    pub losses: Shortlist,
    pub wins: Shortlist,
}

/// Only matches whose replays were stored are chosen.
pub struct Selection {
    pub notable: Vec<(&'static str, MatchResult)>,
    /// In the plan's order.
    pub by_bot: Vec<BotMatches>,
    /// Empty if there are too many.
    pub all: Vec<MatchResult>,
    list_length: usize,
    replays: usize,
    matches: u64,
}

impl Selection {
    pub fn new(store: &Store, header: &Header, tally: &Tally, logs_of: &[usize]) -> Result<Self> {
        let replays = store.replay_indices()?;
        let has_replay = |index: u64| replays.binary_search(&index).is_ok();
        let bots = header.plan.bots.len();
        let list_length = (MATCHES_OF_A_KIND / bots).clamp(2, 8);
        let empty_lists = |bot: usize| BotMatches {
            faults: Shortlist::new(if logs_of.contains(&bot) { MAX_FAULTS_WITH_LOGS } else { list_length }),
            losses: Shortlist::new(list_length),
            wins: Shortlist::new(list_length),
        };
        let mut selection = Self {
            notable: Vec::new(),
            by_bot: (0..bots).map(empty_lists).collect(),
            all: Vec::new(),
            list_length,
            replays: replays.len(),
            matches: tally.matches,
        };

        for (title, index) in tally.notable().filter(|&(_, index)| has_replay(index)) {
            selection.notable.push((title, store.get(header, index)?));
        }
        store.each_match(header, |result| {
            if has_replay(result.index) {
                selection.offer(result);
            }
            Ok(())
        })?;
        Ok(selection)
    }

    /// Every chosen match, by its index.
    pub fn matches(&self) -> BTreeMap<u64, &MatchResult> {
        let lists = self.by_bot.iter().flat_map(|bot| [&bot.faults, &bot.losses, &bot.wins]);
        let notable = self.notable.iter().map(|(_, result)| result);
        let chosen = lists.flat_map(Shortlist::matches).chain(notable).chain(&self.all);
        chosen.map(|result| (result.index, result)).collect()
    }

    pub fn explanation(&self) -> String {
        let all = plural(self.matches, "match");
        if self.replays == 0 {
            return "No match can be watched here, because no replay was stored.".to_owned();
        }
        if self.all.len() as u64 == self.matches {
            return format!("This site has every match: {all}.");
        }
        if !self.all.is_empty() {
            return format!("Of {all}, this site has the {} whose replays were stored.", self.all.len());
        }
        format!(
            "Of {all}, this site has {chosen}. They were chosen from those with a stored replay: the notable ones, and \
             each bot's {length} worst losses, {length} best wins and first faults. Losses and wins go by the \
             difference in score. `rectangles replay FILE --match N --html PAGE` exports any other.",
            chosen = with_commas(self.matches().len() as u64),
            length = self.list_length,
        )
    }

    fn offer(&mut self, result: MatchResult) {
        for seat in &result.seats {
            let own = Filter { bot: Some(seat.bot), ..Filter::default() };
            let lists = &mut self.by_bot[seat.bot];
            lists.faults.offer(&result, Filter { faults: true, ..own }.priority(&result));
            lists.losses.offer(&result, Filter { losses: true, ..own }.priority(&result));
            lists.wins.offer(&result, winning_margin(&result, seat.bot));
        }
        if self.replays <= MAX_SHOWN_WHOLE {
            self.all.push(result);
        }
    }
}

/// `None` unless the bot was first alone.
fn winning_margin(result: &MatchResult, bot: usize) -> Option<i64> {
    let own = result.seat_of(bot)?;
    let rivals = result.seats.iter().filter(|seat| seat.bot != bot);
    if result.finish_of(own) != Finish::Win {
        return None;
    }
    let best_rival = rivals.map(|rival| rival.score).max().unwrap_or(0);
    Some(i64::from(own.score) - i64::from(best_rival))
}
