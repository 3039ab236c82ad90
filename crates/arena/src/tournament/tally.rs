//! Running sums over matches. They are whole numbers, so the order in which matches come makes no difference.

use std::collections::{BTreeMap, HashSet};
use std::hash::{DefaultHasher, Hash, Hasher};

use serde::Serialize;

use super::MatchResult;
use super::rating::Orders;

/// Only this many of the first games of a line-up are compared, and only this many matches in all.
const COMPARED_GAMES: u64 = 64;
const COMPARED_MATCHES: u64 = 1_000_000;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Results {
    pub wins: u64,
    pub draws: u64,
    pub losses: u64,
    #[serde(skip)]
    pub score: u64,
}

impl Results {
    pub fn matches(self) -> u64 {
        self.wins + self.draws + self.losses
    }

    /// The share of the points, with a draw as half a win.
    pub fn points(self) -> f64 {
        (self.wins as f64 + self.draws as f64 / 2.0) / self.matches().max(1) as f64
    }

    pub fn mean_score(self) -> f64 {
        self.score as f64 / self.matches().max(1) as f64
    }

    pub fn plus(self, other: Self) -> Self {
        Self {
            wins: self.wins + other.wins,
            draws: self.draws + other.draws,
            losses: self.losses + other.losses,
            score: self.score + other.score,
        }
    }

    /// Counts one match, from the rank of this bot and the best rank of those that it is compared with.
    pub fn count(&mut self, rank: u32, rival: u32, score: u32) {
        *match rank.cmp(&rival) {
            std::cmp::Ordering::Less => &mut self.wins,
            std::cmp::Ordering::Equal => &mut self.draws,
            std::cmp::Ordering::Greater => &mut self.losses,
        } += 1;
        self.score += u64::from(score);
    }
}

#[derive(Clone, Default)]
pub struct BotTally {
    /// Each kind's count.
    pub faults: BTreeMap<&'static str, u64>,
    pub thinking_us: u64,
    pub longest_thinking_us: u64,
    pub rounds: u64,
    pub by_seat: Vec<Results>,
    pub by_setting: BTreeMap<usize, Results>,
    /// By setting and opponent, with this bot's results and scores.
    pub against: BTreeMap<(usize, usize), Results>,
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

    pub fn add(&mut self, played: &MatchResult) {
        self.matches += 1;
        self.rounds += u64::from(played.rounds);
        self.orders.add(played.seats.iter().map(|seat| (seat.bot, seat.rank)));
        for (number, seat) in played.seats.iter().enumerate() {
            let bot = &mut self.bots[seat.bot];
            let rivals = played.seats.iter().filter(|rival| rival.bot != seat.bot);
            let best_rival = rivals.clone().map(|rival| rival.rank).min().unwrap_or(u32::MAX);
            bot.by_seat.resize(bot.by_seat.len().max(number + 1), Results::default());
            bot.by_seat[number].count(seat.rank, best_rival, seat.score);
            bot.by_setting.entry(played.setting).or_default().count(seat.rank, best_rival, seat.score);
            rivals.for_each(|rival| {
                bot.against.entry((played.setting, rival.bot)).or_default().count(seat.rank, rival.rank, seat.score)
            });
            seat.fault.iter().for_each(|fault| *bot.faults.entry(fault.kind.name()).or_default() += 1);
            bot.thinking_us = bot.thinking_us.saturating_add(seat.thinking_us);
            bot.longest_thinking_us = bot.longest_thinking_us.max(seat.thinking_us);
            bot.rounds += u64::from(seat.fault.as_ref().map_or(played.rounds, |fault| fault.round)) + 1;
        }
        if played.game < COMPARED_GAMES && played.index < COMPARED_MATCHES {
            let mut hasher = DefaultHasher::new();
            (played.setting, played.digest).hash(&mut hasher);
            played.seats.iter().for_each(|seat| seat.bot.hash(&mut hasher));
            self.repeats += u64::from(!self.seen.insert(hasher.finish()));
        }
        self.note_if_notable(played);
    }

    /// Matches worth a picture, each with the reason.
    pub fn notable(&self) -> impl Iterator<Item = (&'static str, u64)> {
        Self::NOTABLE.into_iter().zip(self.notable).filter_map(|(title, best)| Some((title, best?.1)))
    }

    fn note_if_notable(&mut self, played: &MatchResult) {
        let scores = played.seats.iter().map(|seat| i64::from(seat.score));
        let (best, worst) = (scores.clone().max().unwrap_or(0), scores.min().unwrap_or(0));
        // A close finish is worth more the more was claimed: nobody wants a picture of 0 to 0.
        let merits = [worst - 20 * (best - worst), best - worst, played.rounds.into()];
        for (notable, merit) in self.notable.iter_mut().zip(merits) {
            *notable = (*notable).max(Some((merit, played.index)));
        }
    }
}
