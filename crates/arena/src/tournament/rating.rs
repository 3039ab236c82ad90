//! Ratings: a Bradley–Terry fit over finishing orders.
//!
//! A match of k players is every pair in it, each with weight 1/(k − 1), and a tie is half a win. The pairs of one
//! match are not independent, so intervals come from the sandwich estimator with the match as the unit. Every bot also
//! has one imaginary draw, spread over its group, which keeps sweeps finite.
//!
//! A group is the bots that a chain of matches links. Nothing compares two groups, so each is fitted alone.

use std::cmp::{Ordering, Reverse};
use std::collections::BTreeMap;

use super::estimate::t_95;
use super::matrix::Matrix;

pub const ELO_PER_LOGIT: f64 = 400.0 / std::f64::consts::LN_10;
const RANK_BITS: u16 = 5;
const MAX_NEWTON_STEPS: usize = 500;

#[derive(Clone, Copy, Debug)]
pub struct Rating {
    /// Centred on the group's mean.
    pub elo: f64,
    /// Half the width of the 95% interval. One match gives none.
    pub margin: Option<f64>,
    /// From 0, the largest first.
    pub group: usize,
}

pub fn expected_score(logits: f64) -> f64 {
    1.0 / (1.0 + (-logits).exp())
}

/// What one rank earns against another.
pub fn points_for(rank: u32, rival_rank: u32) -> f64 {
    match rank.cmp(&rival_rank) {
        Ordering::Less => 1.0,
        Ordering::Equal => 0.5,
        Ordering::Greater => 0.0,
    }
}

/// A bot and its rank in two bytes, since a long run of crowded matches has millions of different orders.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Finisher(u16);

impl Finisher {
    fn new(bot: usize, rank: u32) -> Self {
        Self(((bot as u16) << RANK_BITS) | rank as u16)
    }

    fn bot(self) -> usize {
        usize::from(self.0 >> RANK_BITS)
    }

    fn rank(self) -> u32 {
        u32::from(self.0 % (1 << RANK_BITS))
    }
}

/// How often each finishing order occurred. The fit uses only these counts, so the order of results cannot matter.
#[derive(Clone, Default)]
pub struct Orders(BTreeMap<Box<[Finisher]>, u64>);

impl Orders {
    /// Takes each bot of a match with its rank.
    pub fn add(&mut self, finishers: impl Iterator<Item = (usize, u32)>) {
        let mut order: Box<[Finisher]> = finishers.map(|(bot, rank)| Finisher::new(bot, rank)).collect();
        if order.len() > 1 {
            order.sort_unstable();
            *self.0.entry(order).or_default() += 1;
        }
    }

    /// By bot. One that has met nobody has no rating.
    pub fn fit(&self, bots: usize) -> Vec<Option<Rating>> {
        let mut ratings = vec![None; bots];
        for (number, members) in self.groups(bots).iter().enumerate() {
            for (&bot, rating) in members.iter().zip(Group::new(self, members, bots).fit(number)) {
                ratings[bot] = Some(rating);
            }
        }
        ratings
    }

    /// Those of two bots or more, the largest first.
    fn groups(&self, bots: usize) -> Vec<Vec<usize>> {
        let mut labels: Vec<usize> = (0..bots).collect();
        for order in self.0.keys() {
            let kept = labels[order[0].bot()];
            for finisher in order {
                let replaced = labels[finisher.bot()];
                if replaced != kept {
                    labels = labels.iter().map(|&label| if label == replaced { kept } else { label }).collect();
                }
            }
        }

        let members_of = |label: usize| (0..bots).filter(|&bot| labels[bot] == label).collect::<Vec<_>>();
        let mut groups: Vec<Vec<usize>> = (0..bots).map(members_of).filter(|members| members.len() > 1).collect();
        groups.sort_by_key(|members| (Reverse(members.len()), members[0]));
        groups
    }
}

/// The matches of one group, with its members numbered from 0.
struct Group<'a> {
    size: usize,
    orders: Vec<(&'a [Finisher], u64)>,
    /// By bot. It means nothing for those outside the group.
    member_numbers: Vec<usize>,
}

impl<'a> Group<'a> {
    fn new(orders: &'a Orders, members: &[usize], bots: usize) -> Self {
        let is_own = |order: &[Finisher]| members.binary_search(&order[0].bot()).is_ok();
        let orders = orders.0.iter().map(|(order, &count)| (&**order, count)).filter(|(order, _)| is_own(order));
        let member_numbers = (0..bots).map(|bot| members.partition_point(|&member| member < bot)).collect();
        Self { size: members.len(), orders: orders.collect(), member_numbers }
    }

    fn fit(&self, group: usize) -> Vec<Rating> {
        let points = self.points();
        let logits = maximise(&points, self.size);
        let scatter = self.scatter(&logits);
        let (_, curvature) = slope_and_curvature(&points, &logits);
        let curvature = curvature.cholesky();
        let matches = self.matches();

        let rating = |member: usize| {
            let against_the_mean = (0..self.size).map(|other| f64::from(other == member) - 1.0 / self.size as f64);
            let influence = curvature.solve(against_the_mean.collect());
            let standard_error = ELO_PER_LOGIT * scatter.quadratic(&influence).max(0.0).sqrt();
            let margin = t_95(matches[member]).map(|t| t * standard_error);
            Rating { elo: ELO_PER_LOGIT * logits[member], margin, group }
        };
        (0..self.size).map(rating).collect()
    }

    fn member(&self, finisher: Finisher) -> usize {
        self.member_numbers[finisher.bot()]
    }

    /// The part of the imaginary draw that each pair gets.
    fn prior(&self) -> f64 {
        1.0 / (self.size - 1) as f64
    }

    fn matches(&self) -> Vec<u64> {
        let mut matches = vec![0; self.size];
        for &(order, count) in &self.orders {
            for &finisher in order {
                matches[self.member(finisher)] += count;
            }
        }
        matches
    }

    /// What each member has taken from each other.
    fn points(&self) -> Matrix {
        let mut points = Matrix::filled(self.size, self.prior() / 2.0);
        for &(order, count) in &self.orders {
            let weight = count as f64 / (order.len() - 1) as f64;
            for (a, b) in pairs_below(order.len()) {
                let earned = points_for(order[a].rank(), order[b].rank());
                points[(self.member(order[a]), self.member(order[b]))] += weight * earned;
                points[(self.member(order[b]), self.member(order[a]))] += weight * (1.0 - earned);
            }
        }
        points
    }

    /// The sum over matches of the outer product of their surprises: the points earned less those expected.
    fn scatter(&self, logits: &[f64]) -> Matrix {
        let mut scatter = Matrix::filled(self.size, 0.0);
        for (a, b) in pairs_below(self.size) {
            scatter.add_link(a, b, self.prior() / 4.0);
        }

        for &(order, count) in &self.orders {
            let member = |place: usize| self.member(order[place]);
            let mut surprises = [0.0; 1 << RANK_BITS];
            for (a, b) in pairs_below(order.len()) {
                let earned = points_for(order[a].rank(), order[b].rank());
                let expected = expected_score(logits[member(a)] - logits[member(b)]);
                let surprise = (earned - expected) / (order.len() - 1) as f64;
                surprises[a] += surprise;
                surprises[b] -= surprise;
            }
            // A match's surprises sum to 0, so their outer product is a sum of links.
            for (a, b) in pairs_below(order.len()) {
                scatter.add_link(member(a), member(b), -(count as f64) * surprises[a] * surprises[b]);
            }
        }
        scatter
    }
}

fn pairs_below(count: usize) -> impl Iterator<Item = (usize, usize)> {
    (0..count).flat_map(|a| (0..a).map(move |b| (a, b)))
}

/// Newton's method. Steps are capped, because far from the top a full one overshoots.
fn maximise(points: &Matrix, bots: usize) -> Vec<f64> {
    let mut logits = vec![0.0; bots];
    for _ in 0..MAX_NEWTON_STEPS {
        let (slope, curvature) = slope_and_curvature(points, &logits);
        let step = curvature.cholesky().solve(slope);
        let longest = step.iter().map(|change| change.abs()).fold(0.0, f64::max);
        for (logit, change) in logits.iter_mut().zip(step) {
            *logit += change / longest.max(1.0);
        }
        if longest < 1e-9 {
            break;
        }
    }
    logits
}

/// Of the log-likelihood. The constant in the curvature pins the mean, which the results leave free.
fn slope_and_curvature(points: &Matrix, logits: &[f64]) -> (Vec<f64>, Matrix) {
    let mut slope = vec![0.0; logits.len()];
    let mut curvature = Matrix::filled(logits.len(), 1.0);
    for (a, b) in pairs_below(logits.len()) {
        let games = points[(a, b)] + points[(b, a)];
        let expected = expected_score(logits[a] - logits[b]);
        let surprise = points[(a, b)] - games * expected;
        slope[a] += surprise;
        slope[b] -= surprise;
        curvature.add_link(a, b, games * expected * (1.0 - expected));
    }
    (slope, curvature)
}
