//! A tournament's ratings, from how often each finishing order occurred.
//!
//! The pairs of one match are not independent, so intervals come from the sandwich estimator with the match as the unit.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use crate::elo::{ELO_PER_LOGIT, expected_score, points_for};
use crate::estimate::t_95;
use crate::fit::{Fit, Meeting, Meetings};
use crate::matrix::Matrix;

const RANK_BITS: u16 = 5;
/// In logits. It is fine enough that equal results get equal ratings, to the digits that are shown.
const PRECISION: f64 = 1e-9;

#[derive(Clone, Copy, Debug)]
pub struct Rating {
    /// Centred on the group's mean.
    pub elo: f64,
    /// Half the width of the 95% interval. One match gives none.
    pub margin: Option<f64>,
    /// The bots that a chain of matches links are a group. They count from 0, the largest first.
    pub group: usize,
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
        let points = self.points(bots);
        let fit = Fit::new(&points, vec![0.0; bots], PRECISION);
        let scatter = self.scatter(&points, &fit);
        let matches = self.matches(bots);

        let mut ratings = vec![None; bots];
        for (group, members) in groups(&fit).iter().enumerate() {
            let mut curvature = fit.curvature_among(members, &points);
            // This pins the mean, which the results leave free.
            curvature.add_everywhere(1.0);
            let curvature = curvature.cholesky();
            let scatter = scatter.among(members);
            for &bot in members {
                let against_the_mean =
                    members.iter().map(|&other| f64::from(other == bot) - 1.0 / members.len() as f64);
                let influence = curvature.solve(against_the_mean.collect());
                let standard_error = ELO_PER_LOGIT * scatter.quadratic(&influence).max(0.0).sqrt();
                let margin = t_95(matches[bot]).map(|t| t * standard_error);
                ratings[bot] = Some(Rating { elo: ELO_PER_LOGIT * fit.logits[bot], margin, group });
            }
        }
        ratings
    }

    fn matches(&self, bots: usize) -> Vec<u64> {
        let mut matches = vec![0; bots];
        for (order, count) in &self.0 {
            for finisher in order {
                matches[finisher.bot()] += count;
            }
        }
        matches
    }

    fn points(&self, bots: usize) -> Points {
        let mut taken = Matrix::filled(bots, 0.0);
        for (order, &count) in &self.0 {
            let weight = count as f64 / (order.len() - 1) as f64;
            for (a, b) in pairs_below(order.len()) {
                let earned = points_for(order[a].rank(), order[b].rank());
                taken[(order[a].bot(), order[b].bot())] += weight * earned;
                taken[(order[b].bot(), order[a].bot())] += weight * (1.0 - earned);
            }
        }
        let meeting = |(bot, rival)| Meeting {
            bot,
            rival,
            points: taken[(bot, rival)],
            games: taken[(bot, rival)] + taken[(rival, bot)],
        };
        Points { bots, meetings: pairs_below(bots).map(meeting).filter(|meeting| meeting.games > 0.0).collect() }
    }

    /// The sum over matches of the outer product of their surprises: the points earned less those expected.
    fn scatter(&self, points: &Points, fit: &Fit) -> Matrix {
        let mut scatter = Matrix::filled(points.bots, 0.0);
        for Meeting { bot, rival, .. } in points.meetings() {
            scatter.add_link(bot, rival, fit.prior(bot, rival) / 4.0);
        }

        for (order, &count) in &self.0 {
            let mut surprises = [0.0; 1 << RANK_BITS];
            for (a, b) in pairs_below(order.len()) {
                let earned = points_for(order[a].rank(), order[b].rank());
                let expected = expected_score(fit.logits[order[a].bot()] - fit.logits[order[b].bot()]);
                let surprise = (earned - expected) / (order.len() - 1) as f64;
                surprises[a] += surprise;
                surprises[b] -= surprise;
            }
            // A match's surprises sum to 0, so their outer product is a sum of links.
            for (a, b) in pairs_below(order.len()) {
                scatter.add_link(order[a].bot(), order[b].bot(), -(count as f64) * surprises[a] * surprises[b]);
            }
        }
        scatter
    }
}

/// What each bot has taken from each other.
struct Points {
    bots: usize,
    meetings: Vec<Meeting>,
}

impl Meetings for Points {
    fn bots(&self) -> usize {
        self.bots
    }

    fn meetings(&self) -> impl Iterator<Item = Meeting> {
        self.meetings.iter().copied()
    }
}

/// Those of two bots or more, the largest first.
fn groups(fit: &Fit) -> Vec<Vec<usize>> {
    let mut groups = vec![Vec::new(); fit.groups.len()];
    for (bot, &group) in fit.groups.iter().enumerate() {
        groups[group].push(bot);
    }
    groups.retain(|members| members.len() > 1);
    groups.sort_by_key(|members| Reverse(members.len()));
    groups
}

fn pairs_below(count: usize) -> impl Iterator<Item = (usize, usize)> {
    (0..count).flat_map(|a| (0..a).map(move |b| (a, b)))
}
