//! Choosing the matches that say the most about the order of the contenders.
//!
//! New versions and doubtful places come first. With those settled, the ladder plays the versions of authors who have
//! tried many, until the luckiest of them could be no more than a few points too high.

use rectangles_core::Rng;

use super::contender::{BotId, Contender};
use super::doubt::{Candidate, Doubt};
use super::history::{History, PLACING_MATCHES};
use super::ratings::Ratings;

/// The most that a duel adds to the reciprocal of a variance.
const INFORMATION_PER_MATCH: f64 = 0.25;
/// What meeting a settled rival of the same strength is worth. It is far below any doubt.
const WORTH_OF_COMPANY: f64 = 1e-7;
/// If bots met only their neighbours, errors would add up along the order and stretch the scale by up to a half.
const SHARE_OF_WIDE_MATCHES: f64 = 0.2;
/// A bot with no rival of even this evenness has a place that luck cannot change.
const LEAST_EVENNESS: f64 = 0.3;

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
    let candidates = Candidate::all(contenders, history, ratings);
    if players < 2 || candidates.len() < players {
        return Vec::new();
    }

    let doubts_of = |a: &Candidate| candidates.iter().map(|b| Doubt::new(a, b, ratings)).collect();
    let doubts = candidates.iter().map(doubts_of).collect();
    // A quarter of the batch, or twice an even share where that is more.
    let limit = count.div_ceil(4).max((2 * players).saturating_mul(count).div_ceil(candidates.len()));
    let mut batch =
        Batch { planned: vec![0; candidates.len()], candidates, doubts, players, limit, rng: Rng::new(seed) };
    (0..count).map_while(|number| batch.next_match(number)).collect()
}

struct Batch {
    candidates: Vec<Candidate>,
    /// Each candidate's matches in this batch.
    planned: Vec<usize>,
    /// By both candidates.
    doubts: Vec<Vec<Doubt>>,
    players: usize,
    /// The most matches for one contender, while others have something to learn.
    limit: usize,
    rng: Rng,
}

impl Batch {
    fn next_match(&mut self, number: usize) -> Option<Vec<BotId>> {
        let mut seated = self
            .first_players(number, self.limit)
            .or_else(|| self.first_players(number, usize::MAX))
            .or_else(|| self.one_that_may_be_lucky())?;
        if self.rng.fraction() < SHARE_OF_WIDE_MATCHES {
            seated = vec![seated[0], self.distant_rival(seated[0])?];
        }
        while seated.len() < self.players {
            seated.push(self.best_addition(&seated)?);
        }
        for &index in &seated {
            self.planned[index] += 1;
        }
        self.rng.shuffle(&mut seated);
        Some(seated.iter().map(|&index| self.candidates[index].bot).collect())
    }

    /// Those whom a match is for. Newcomers and doubts take turns, so that neither starves the other.
    fn first_players(&mut self, number: usize, limit: usize) -> Option<Vec<usize>> {
        if number.is_multiple_of(2) {
            self.newcomer(limit).or_else(|| self.doubtful_pair(limit))
        } else {
            self.doubtful_pair(limit).or_else(|| self.newcomer(limit))
        }
    }

    /// Any contender that is still being placed.
    fn newcomer(&mut self, limit: usize) -> Option<Vec<usize>> {
        self.any(|candidate, planned, _| candidate.played + (planned as u64) < PLACING_MATCHES && planned < limit)
    }

    fn one_that_may_be_lucky(&mut self) -> Option<Vec<usize>> {
        // A contender is even with itself.
        let has_a_rival = |doubts: &[Doubt]| doubts.iter().filter(|doubt| doubt.evenness > LEAST_EVENNESS).count() > 1;
        self.any(|candidate, _, doubts| candidate.may_be_lucky && has_a_rival(doubts))
    }

    /// `is_due` gets a candidate with its planned matches and its doubts.
    fn any(&mut self, is_due: impl Fn(&Candidate, usize, &[Doubt]) -> bool) -> Option<Vec<usize>> {
        let all = 0..self.candidates.len();
        let due: Vec<usize> =
            all.filter(|&at| is_due(&self.candidates[at], self.planned[at], &self.doubts[at])).collect();
        due.get(self.rng.below(due.len())).map(|&index| vec![index])
    }

    fn doubtful_pair(&mut self, limit: usize) -> Option<Vec<usize>> {
        let free: Vec<usize> = (0..self.candidates.len()).filter(|&at| self.planned[at] < limit).collect();
        let pairs = free.iter().enumerate().flat_map(|(place, &a)| free[..place].iter().map(move |&b| (a, b)));
        let in_doubt = pairs.filter(|&(a, b)| self.doubts[a][b].worth > 0.0);
        let choices: Vec<_> = in_doubt.map(|(a, b)| ((a, b), self.worth(a, b))).collect();
        let mut pair = <[usize; 2]>::from(self.draw(&choices)?);
        self.rng.shuffle(&mut pair);
        Some(pair.to_vec())
    }

    /// The one that says the most about the scale: far away, but with a result that is still open.
    fn distant_rival(&mut self, first: usize) -> Option<usize> {
        let gap_to = |other: usize| self.candidates[first].logit - self.candidates[other].logit;
        let worth_of = |other: usize| (self.doubts[first][other].evenness * gap_to(other).powi(2)).cbrt();
        let choices: Vec<_> = self.unseated(&[first]).into_iter().map(|other| (other, worth_of(other))).collect();
        self.draw(&choices)
    }

    /// Only those under the limit, if there are any.
    fn unseated(&self, seated: &[usize]) -> Vec<usize> {
        let mut others: Vec<usize> = (0..self.candidates.len()).filter(|index| !seated.contains(index)).collect();
        let is_free = |&index: &usize| self.planned[index] < self.limit;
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
        let planned = (self.planned[a] + self.planned[b]) as f64 / 2.0;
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
