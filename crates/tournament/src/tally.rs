//! Running sums over matches. They are whole numbers, so the order in which matches come makes no difference.

use std::collections::{BTreeMap, HashSet};
use std::hash::{DefaultHasher, Hash, Hasher};

use rectangles_base::plural;
use rectangles_core::Seat;
use rectangles_ratings::{Orders, Results};

use super::fault_counts::FaultCount;
use super::match_result::MatchResult;

/// Only this many of the first games of a line-up are compared, and only this many matches in all.
const COMPARED_GAMES: u64 = 64;
const COMPARED_MATCHES: u64 = 1_000_000;

#[derive(Clone, Default)]
pub struct BotTally {
    pub faults: FaultCount,
    pub thinking_us: u64,
    pub longest_thinking_us: u64,
    pub rounds: u64,
    pub by_seat: Vec<Results>,
    pub by_setting: BTreeMap<usize, Results>,
    /// By setting and opponent, with this bot's results and scores.
    pub against: BTreeMap<(usize, usize), Results>,
}

impl BotTally {
    fn add(&mut self, result: &MatchResult, seat: Seat) {
        let own = &result.seats[seat];
        let rivals = result.seats.iter().filter(|rival| rival.bot != own.bot);
        let finish = result.finish_of(own);

        self.by_seat.resize(self.by_seat.len().max(seat + 1), Results::default());
        self.by_seat[seat].count(finish, own.score);
        self.by_setting.entry(result.setting).or_default().count(finish, own.score);
        for rival in rivals {
            self.against.entry((result.setting, rival.bot)).or_default().count(own.against(rival), own.score);
        }
        self.faults.add_match(own.fault.as_ref());

        let last_round = own.fault.as_ref().map_or(result.rounds, |fault| fault.round);
        self.rounds += u64::from(last_round) + 1;
        self.thinking_us = self.thinking_us.saturating_add(own.thinking_us);
        self.longest_thinking_us = self.longest_thinking_us.max(own.thinking_us);
    }
}

#[derive(Clone)]
pub struct Tally {
    pub matches: u64,
    pub rounds: u64,
    pub bots: Vec<BotTally>,
    pub orders: Orders,
    /// Matches that repeated another of the same bots in the same seats.
    pub repeats: u64,
    seen: HashSet<u64>,
    /// For each of [`Self::NOTABLE`], the best match's merit and index.
    notable: [Option<(i64, u64)>; 3],
}

impl Tally {
    const NOTABLE: [&str; 3] = ["The closest finish", "The widest margin", "The longest match"];

    pub fn new(bots: usize) -> Self {
        Self {
            matches: 0,
            rounds: 0,
            bots: vec![BotTally::default(); bots],
            orders: Orders::default(),
            repeats: 0,
            seen: HashSet::new(),
            notable: [None; 3],
        }
    }

    pub fn add(&mut self, result: &MatchResult) {
        self.matches += 1;
        self.rounds += u64::from(result.rounds);
        self.orders.add(result.seats.iter().map(|seat| (seat.bot, seat.rank)));
        for (seat, own) in result.seats.iter().enumerate() {
            self.bots[own.bot].add(result, seat);
        }
        self.note_if_repeated(result);
        self.note_if_notable(result);
    }

    /// The indices of matches worth watching, each with the reason.
    pub fn notable(&self) -> impl Iterator<Item = (&'static str, u64)> {
        Self::NOTABLE.into_iter().zip(self.notable).filter_map(|(title, best)| best.map(|(_, index)| (title, index)))
    }

    pub fn warning_of_repeats(&self) -> Option<String> {
        (self.repeats > 0).then(|| {
            format!(
                "{} went exactly as another with a different seed did. A repeat says nothing new, so the intervals \
                 may be too narrow. Bots that take random numbers from their seed avoid this.",
                plural(self.repeats, "match")
            )
        })
    }

    fn note_if_repeated(&mut self, result: &MatchResult) {
        // Crashes all look alike, and are no sign of a bot that ignores its seed.
        let has_everyone_faulted = result.seats.iter().all(|seat| seat.fault.is_some());
        if result.game >= COMPARED_GAMES || result.index >= COMPARED_MATCHES || has_everyone_faulted {
            return;
        }
        let mut hasher = DefaultHasher::new();
        (result.setting, result.digest).hash(&mut hasher);
        for seat in &result.seats {
            seat.bot.hash(&mut hasher);
        }
        let is_new = self.seen.insert(hasher.finish());
        self.repeats += u64::from(!is_new);
    }

    fn note_if_notable(&mut self, result: &MatchResult) {
        let scores = result.seats.iter().map(|seat| i64::from(seat.score));
        let worst = scores.clone().min().unwrap_or(0);
        let margin = scores.max().unwrap_or(0) - worst;
        // A close finish is worth more the more was claimed: nobody wants to watch 0 to 0.
        let closeness = worst - 20 * margin;
        for (notable, merit) in self.notable.iter_mut().zip([closeness, margin, result.rounds.into()]) {
            *notable = (*notable).max(Some((merit, result.index)));
        }
    }
}
