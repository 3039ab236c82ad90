//! Choosing the matches that say the most about the order of the contenders.

use rectangles_core::Rng;

use super::contender::{BotId, Contender};
use super::history::History;
use super::ratings::{BURST, Ratings};
use crate::tournament::rating::{ELO_PER_LOGIT, expected_score};

/// Two contenders are in order when they are this many standard errors apart.
const SURE: f64 = 3.0;
/// Two contenders are level when their difference has this standard error, and their order is still not sure.
const FINEST_ERROR: f64 = 12.0 / ELO_PER_LOGIT;
/// Of a bot with no results, in squared logits.
const UNKNOWN_VARIANCE: f64 = 2.0;
/// The most that a duel adds to the reciprocal of a variance.
const INFORMATION_PER_MATCH: f64 = 0.25;
/// What meeting a settled rival of the same strength is worth. It is far below any doubt.
const WORTH_OF_COMPANY: f64 = 1e-7;
/// If bots met only their neighbours, errors would add up along the order and stretch the scale by up to a half.
const SHARE_OF_WIDE_MATCHES: f64 = 0.2;

/// The next matches to play: at most `count`, each of `players` different contenders in seat order.
///
/// There are none when there is nothing to learn, or when there are fewer than `players` contenders.
pub fn next_matches(
    history: &History,
    ratings: &Ratings,
    contenders: &[Contender],
    players: usize,
    count: usize,
    seed: u64,
) -> Vec<Vec<BotId>> {
    let mut candidates: Vec<_> = contenders.iter().map(|each| Candidate::new(each, history, ratings)).collect();
    candidates.sort_by_key(|candidate| candidate.bot);
    candidates.dedup_by_key(|candidate| candidate.bot);
    if players < 2 || candidates.len() < players {
        return Vec::new();
    }

    let doubts_of = |a: &Candidate| candidates.iter().map(|b| Doubt::new(a, b, ratings)).collect();
    let doubts = candidates.iter().map(doubts_of).collect();
    // A quarter of the batch, or twice an even share where that is more.
    let limit = count.div_ceil(4).max((2 * players).saturating_mul(count).div_ceil(candidates.len()));
    let mut batch = Batch { candidates, doubts, players, limit, rng: Rng::new(seed) };
    (0..count).map_while(|number| batch.next_match(number)).collect()
}

/// A contender, with its strength in logits.
struct Candidate {
    bot: BotId,
    own: f64,
    shown: f64,
    variance: f64,
    played: u64,
    /// Its matches in this batch.
    planned: usize,
}

impl Candidate {
    fn new(contender: &Contender, history: &History, ratings: &Ratings) -> Self {
        let strength = ratings.strength(contender.bot);
        let own = ratings.best_guess(contender);
        Self {
            bot: contender.bot,
            own,
            shown: strength.map_or(own, |strength| strength.shown),
            variance: strength.map_or(UNKNOWN_VARIANCE, |strength| strength.variance),
            played: history.matches(contender.bot as usize),
            planned: 0,
        }
    }

    fn matches(&self) -> u64 {
        self.played + self.planned as u64
    }
}

/// About the order of two contenders.
#[derive(Clone, Copy)]
struct Doubt {
    /// In proportion to how much their next match lowers the chance of a wrong order. It is 0 once they are settled.
    worth: f64,
    variance: f64,
    /// 1 for an even pair, and towards 0 for one whose result is foregone.
    evenness: f64,
}

impl Doubt {
    fn new(a: &Candidate, b: &Candidate, ratings: &Ratings) -> Self {
        let variance = ratings.variance_between(a.bot, b.bot).unwrap_or(a.variance + b.variance);
        let expected = expected_score(a.own - b.own);
        let evenness = 4.0 * expected * (1.0 - expected);

        // A discounted version may belong anywhere from its shown rating to its own.
        let gap = (a.shown - b.own).max(b.shown - a.own).max(0.0);
        let error = variance.sqrt();
        // This makes it a score test. By the plain gap, a bot that wins every match would need hundreds to be sure.
        let evidence = 2.0 * (gap / 2.0).sinh();
        let is_settled = a.bot == b.bot || error < FINEST_ERROR || evidence > SURE * error;
        let worth = if is_settled { 0.0 } else { evenness * variance * (-0.5 * gap * gap / variance).exp() };
        Self { worth, variance, evenness }
    }
}

struct Batch {
    candidates: Vec<Candidate>,
    /// By both candidates.
    doubts: Vec<Vec<Doubt>>,
    players: usize,
    /// The most matches for one contender, while others have something to learn.
    limit: usize,
    rng: Rng,
}

impl Batch {
    fn next_match(&mut self, number: usize) -> Option<Vec<BotId>> {
        let mut seated = self.first_players(number, self.limit).or_else(|| self.first_players(number, usize::MAX))?;
        if self.rng.fraction() < SHARE_OF_WIDE_MATCHES {
            seated = vec![seated[0], self.distant_rival(seated[0])?];
        }
        while seated.len() < self.players {
            seated.push(self.best_addition(&seated)?);
        }
        for &index in &seated {
            self.candidates[index].planned += 1;
        }
        self.rng.shuffle(&mut seated);
        Some(seated.iter().map(|&index| self.candidates[index].bot).collect())
    }

    /// Those whom a match is for. Bursts and doubts take turns, so that neither starves the other.
    fn first_players(&mut self, number: usize, limit: usize) -> Option<Vec<usize>> {
        if number.is_multiple_of(2) {
            self.newcomer(limit).or_else(|| self.doubtful_pair(limit))
        } else {
            self.doubtful_pair(limit).or_else(|| self.newcomer(limit))
        }
    }

    /// Any contender that is still in its burst.
    fn newcomer(&mut self, limit: usize) -> Option<Vec<usize>> {
        let is_due = |candidate: &Candidate| candidate.matches() < BURST && candidate.planned < limit;
        let due: Vec<usize> = (0..self.candidates.len()).filter(|&index| is_due(&self.candidates[index])).collect();
        due.get(self.rng.below(due.len())).map(|&index| vec![index])
    }

    fn doubtful_pair(&mut self, limit: usize) -> Option<Vec<usize>> {
        let free: Vec<usize> = (0..self.candidates.len()).filter(|&at| self.candidates[at].planned < limit).collect();
        let pairs = free.iter().enumerate().flat_map(|(place, &a)| free[..place].iter().map(move |&b| (a, b)));
        let in_doubt = pairs.filter(|&(a, b)| self.doubts[a][b].worth > 0.0);
        let choices: Vec<_> = in_doubt.map(|(a, b)| ((a, b), self.worth(a, b))).collect();
        let mut pair = <[usize; 2]>::from(self.draw(&choices)?);
        self.rng.shuffle(&mut pair);
        Some(pair.to_vec())
    }

    /// The one that says the most about the scale: far away, but with a result that is still open.
    fn distant_rival(&mut self, first: usize) -> Option<usize> {
        let gap_to = |other: usize| self.candidates[first].own - self.candidates[other].own;
        let worth_of = |other: usize| (self.doubts[first][other].evenness * gap_to(other).powi(2)).cbrt();
        let choices: Vec<_> = self.unseated(&[first]).into_iter().map(|other| (other, worth_of(other))).collect();
        self.draw(&choices)
    }

    /// Only those under the limit, if there are any.
    fn unseated(&self, seated: &[usize]) -> Vec<usize> {
        let mut others: Vec<usize> = (0..self.candidates.len()).filter(|index| !seated.contains(index)).collect();
        let is_free = |&index: &usize| self.candidates[index].planned < self.limit;
        if others.iter().any(is_free) {
            others.retain(is_free);
        }
        others
    }

    fn best_addition(&mut self, seated: &[usize]) -> Option<usize> {
        let worth_beside = |a: usize, b: usize| self.worth(a, b) + WORTH_OF_COMPANY * self.doubts[a][b].evenness;
        let worth_of = |other: usize| seated.iter().map(|&index| worth_beside(index, other)).sum();
        let choices: Vec<(usize, f64)> =
            self.unseated(seated).into_iter().map(|other| (other, worth_of(other))).collect();
        self.draw(&choices)
    }

    /// It falls as the batch gives the two more matches.
    fn worth(&self, a: usize, b: usize) -> f64 {
        let Doubt { worth, variance, .. } = self.doubts[a][b];
        let planned = (self.candidates[a].planned + self.candidates[b].planned) as f64 / 2.0;
        worth / (1.0 + planned * INFORMATION_PER_MATCH * variance)
    }

    /// Favours the choices of most worth. Always taking the best would give a bot the same few rivals.
    fn draw<T: Copy>(&mut self, choices: &[(T, f64)]) -> Option<T> {
        let chance = |worth: f64| worth.powi(3);
        let mut left = self.rng.fraction() * choices.iter().map(|&(_, worth)| chance(worth)).sum::<f64>();
        for &(choice, worth) in choices {
            left -= chance(worth);
            if left < 0.0 {
                return Some(choice);
            }
        }
        choices.last().map(|&(choice, _)| choice)
    }
}
