//! What a ladder's matches add up to.

use super::contender::BotId;
use crate::elo::points_for;
use crate::fit::{Meeting, Meetings};

/// A bot plays this many matches before its rating counts.
pub const PLACING_MATCHES: u64 = 20;
/// One game in whole numbers. It halves evenly after a division among up to eight rivals, and is rounded for more.
const UNITS_PER_GAME: u32 = 1680;

/// The sums of all rated matches. They are whole numbers, so the order of results cannot matter.
#[derive(Clone, Default)]
pub struct History {
    /// By bot.
    records: Vec<Record>,
    /// By the number of players.
    matches_of_size: Vec<u64>,
    /// The bots that fix the scale: those that were at least half placed when the first was placed. They stay the same
    /// whoever joins or leaves later, so the scale never jumps.
    anchors: Vec<usize>,
}

#[derive(Clone, Default)]
struct Record {
    matches: u64,
    /// Against the bots with lower ids, in order.
    pairs: Vec<Pair>,
}

/// What a bot and one rival took from each other. A long ladder has millions of these.
#[derive(Clone, Copy)]
struct Pair {
    rival: BotId,
    won: u32,
    lost: u32,
}

impl Meetings for History {
    fn bots(&self) -> usize {
        self.records.len()
    }

    fn meetings(&self) -> impl Iterator<Item = Meeting> {
        let games = |units: f64| units * f64::from(UNITS_PER_GAME).recip();
        self.records.iter().enumerate().flat_map(move |(bot, record)| {
            record.pairs.iter().map(move |&Pair { rival, won, lost }| Meeting {
                bot,
                rival: rival as usize,
                points: games(won.into()),
                games: games(f64::from(won) + f64::from(lost)),
            })
        })
    }
}

impl History {
    /// Takes each seat's bot and rank. Rank 1 is the best, and equal ranks tie.
    pub fn add(&mut self, finishers: &[(BotId, u32)]) {
        let players = finishers.len();
        if players < 2 {
            return;
        }
        *grown_to(&mut self.matches_of_size, players) += 1;

        let units = 2 * (UNITS_PER_GAME / 2 / (players as u32 - 1));
        for &(bot, rank) in finishers {
            let record = grown_to(&mut self.records, bot as usize);
            record.matches += 1;
            for &(rival, rival_rank) in finishers.iter().filter(|&&(rival, _)| rival < bot) {
                let won = (f64::from(units) * points_for(rank, rival_rank)) as u32;
                let pair = record.pair_with(rival);
                pair.won = pair.won.saturating_add(won);
                pair.lost = pair.lost.saturating_add(units - won);
            }
        }

        if self.anchors.is_empty() && finishers.iter().any(|&(bot, _)| self.matches(bot as usize) >= PLACING_MATCHES) {
            self.anchors = (0..self.bots()).filter(|&bot| 2 * self.matches(bot) >= PLACING_MATCHES).collect();
        }
    }

    pub(super) fn anchors(&self) -> &[usize] {
        &self.anchors
    }

    pub(super) fn matches(&self, bot: usize) -> u64 {
        self.records.get(bot).map_or(0, |record| record.matches)
    }

    /// The variance of a bot's points in a match, as a share of that in a duel.
    ///
    /// Two pairs of one match that share a bot have a correlation of 1/3, so k players give (k + 1) / 3(k − 1).
    pub(super) fn dispersion(&self) -> f64 {
        let mut seats = 0.0;
        let mut sum = 0.0;
        for (players, &matches) in self.matches_of_size.iter().enumerate().skip(2) {
            let players = players as f64;
            seats += players * matches as f64;
            sum += players * matches as f64 * (players + 1.0) / (3.0 * (players - 1.0));
        }
        if seats > 0.0 { sum / seats } else { 1.0 }
    }
}

impl Record {
    fn pair_with(&mut self, rival: BotId) -> &mut Pair {
        let place = self.pairs.partition_point(|pair| pair.rival < rival);
        if self.pairs.get(place).is_none_or(|pair| pair.rival != rival) {
            self.pairs.insert(place, Pair { rival, won: 0, lost: 0 });
        }
        &mut self.pairs[place]
    }
}

fn grown_to<T: Default>(items: &mut Vec<T>, index: usize) -> &mut T {
    if items.len() <= index {
        items.resize_with(index + 1, T::default);
    }
    &mut items[index]
}
