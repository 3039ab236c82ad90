//! The Bradley–Terry fit that tournaments and ladders share.
//!
//! A match of k players is every pair in it, each with weight 1/(k − 1), and a tie is half a win. Every bot also has
//! about one imaginary draw, spread over the rivals that it has met, which keeps the rating of an unbeaten bot finite.
//!
//! The method is Newton's. A ladder has thousands of bots, so each step is solved by conjugate gradients over the pairs
//! that have met.

use crate::elo::expected_score;
use crate::matrix::{Matrix, dot};

const MAX_NEWTON_STEPS: usize = 500;
const MAX_SOLVER_STEPS: usize = 200;
/// The solver stops when its squared residual has fallen to this share.
const SOLVER_TOLERANCE: f64 = 1e-3;
/// Results say nothing about the mean of a group, and this keeps the solver from dividing by that nothing.
const DAMPING: f64 = 1e-9;

/// All that two bots have played against each other.
#[derive(Clone, Copy)]
pub struct Meeting {
    pub bot: usize,
    pub rival: usize,
    /// What `bot` took of the `games`.
    pub points: f64,
    pub games: f64,
}

pub trait Meetings {
    /// One more than the highest bot.
    fn bots(&self) -> usize;

    /// Each pair that has met, once, and always in the same order.
    ///
    /// The fit walks it with `for_each`, which makes plain loops of a nested iterator, as `for` does not.
    fn meetings(&self) -> impl Iterator<Item = Meeting>;
}

/// Every list is by bot.
pub struct Fit {
    /// Each group's mean is 0.
    pub logits: Vec<f64>,
    /// The curvature of the log-likelihood in a bot's own logit.
    pub information: Vec<f64>,
    /// The lowest bot that a chain of matches links it to. Nothing compares two groups.
    pub groups: Vec<usize>,
    /// Half of a draw, divided among its rivals.
    prior_shares: Vec<f64>,
}

impl Fit {
    /// Starts from `logits`, and stops when no bot moves by more than `precision`.
    pub fn new(results: &impl Meetings, logits: Vec<f64>, precision: f64) -> Self {
        let mut rivals = vec![0_u32; results.bots()];
        for Meeting { bot, rival, .. } in results.meetings() {
            rivals[bot] += 1;
            rivals[rival] += 1;
        }
        let prior_shares = rivals.iter().map(|&count| 0.5 / f64::from(count.max(1))).collect();
        let mut fit = Self { logits, information: Vec::new(), groups: groups_of(results), prior_shares };
        fit.logits = fit.centred(fit.logits.clone());

        let mut links = Vec::with_capacity(rivals.iter().sum::<u32>() as usize / 2);
        let mut slope = fit.measure(results, &mut links);
        for _ in 0..MAX_NEWTON_STEPS {
            let step = fit.centred(Curvature { results, diagonal: &fit.information, links: &links }.solve(slope));
            let longest = step.iter().map(|change| change.abs()).fold(0.0, f64::max);
            // Far from the top, a full step overshoots.
            add_multiple(&mut fit.logits, longest.max(1.0).recip(), &step);
            slope = fit.measure(results, &mut links);
            if longest < precision {
                break;
            }
        }
        fit
    }

    /// The imaginary games of a pair that has met, all of them draws.
    pub fn prior(&self, bot: usize, rival: usize) -> f64 {
        self.prior_shares[bot] + self.prior_shares[rival]
    }

    /// The curvature of the log-likelihood among some bots, which must be in order. The others count as known.
    pub fn curvature_among(&self, bots: &[usize], results: &impl Meetings) -> Matrix {
        let mut places = vec![None; self.logits.len()];
        for (place, &bot) in bots.iter().enumerate() {
            places[bot] = Some(place);
        }
        let mut curvature = Matrix::filled(bots.len(), 0.0);
        for Meeting { bot, rival, games, .. } in results.meetings() {
            if let (Some(row), Some(column)) = (places[bot], places[rival]) {
                let expected = expected_score(self.logits[bot] - self.logits[rival]);
                curvature.add_link(row, column, link(games + self.prior(bot, rival), expected).into());
            }
        }
        for (row, &bot) in bots.iter().enumerate() {
            curvature[(row, row)] = self.information[bot];
        }
        curvature
    }

    /// Works out the curvature at the present logits, with a link for each meeting, and returns the slope there.
    fn measure(&mut self, results: &impl Meetings, links: &mut Vec<f32>) -> Vec<f64> {
        let strengths: Vec<f64> = self.logits.iter().map(|logit| logit.exp()).collect();
        let mut slope = vec![0.0; strengths.len()];
        let mut information = vec![0.0; strengths.len()];
        links.clear();
        results.meetings().for_each(|Meeting { bot, rival, points, games }| {
            let prior = self.prior(bot, rival);
            let expected = strengths[bot] / (strengths[bot] + strengths[rival]);
            let surprise = points + prior / 2.0 - (games + prior) * expected;
            slope[bot] += surprise;
            slope[rival] -= surprise;

            let link = link(games + prior, expected);
            information[bot] += f64::from(link);
            information[rival] += f64::from(link);
            links.push(link);
        });
        self.information = information;
        slope
    }

    /// Each value less the mean of its group's.
    fn centred(&self, mut values: Vec<f64>) -> Vec<f64> {
        let mut sums_and_counts = vec![(0.0, 0.0); values.len()];
        for (&group, value) in self.groups.iter().zip(&values) {
            sums_and_counts[group].0 += value;
            sums_and_counts[group].1 += 1.0;
        }
        for (&group, value) in self.groups.iter().zip(&mut values) {
            let (sum, count) = sums_and_counts[group];
            *value -= sum / count;
        }
        values
    }
}

/// A long ladder has millions of these, so they are small.
fn link(games: f64, expected: f64) -> f32 {
    (games * expected * (1.0 - expected)) as f32
}

fn groups_of(results: &impl Meetings) -> Vec<usize> {
    fn lowest(leads_to: &mut [usize], mut bot: usize) -> usize {
        while leads_to[bot] != bot {
            leads_to[bot] = leads_to[leads_to[bot]];
            bot = leads_to[bot];
        }
        bot
    }
    let mut leads_to: Vec<usize> = (0..results.bots()).collect();
    for Meeting { bot, rival, .. } in results.meetings() {
        let [one, other] = [bot, rival].map(|bot| lowest(&mut leads_to, bot));
        leads_to[one.max(other)] = one.min(other);
    }
    (0..leads_to.len()).map(|bot| lowest(&mut leads_to, bot)).collect()
}

/// Of the log-likelihood, as a sparse matrix.
struct Curvature<'a, M> {
    results: &'a M,
    diagonal: &'a [f64],
    links: &'a [f32],
}

impl<M: Meetings> Curvature<'_, M> {
    fn damped_diagonal(&self) -> impl Iterator<Item = f64> {
        self.diagonal.iter().map(|entry| entry * (1.0 + DAMPING) + DAMPING)
    }

    fn times(&self, vector: &[f64]) -> Vec<f64> {
        let mut product: Vec<f64> = self.damped_diagonal().zip(vector).map(|(factor, entry)| factor * entry).collect();
        self.results.meetings().enumerate().for_each(|(index, Meeting { bot, rival, .. })| {
            let link = f64::from(self.links[index]);
            product[bot] -= link * vector[rival];
            product[rival] -= link * vector[bot];
        });
        product
    }

    /// Conjugate gradients, with the diagonal as the preconditioner.
    fn solve(&self, mut residual: Vec<f64>) -> Vec<f64> {
        let scaled = |vector: &[f64]| -> Vec<f64> {
            vector.iter().zip(self.damped_diagonal()).map(|(entry, divisor)| entry / divisor).collect()
        };
        let mut solution = vec![0.0; residual.len()];
        let mut direction = scaled(&residual);
        let mut error = dot(&residual, &direction);
        let small_enough = (SOLVER_TOLERANCE * error).max(1e-20);

        for _ in 0..MAX_SOLVER_STEPS {
            if error <= small_enough {
                break;
            }
            let image = self.times(&direction);
            let length = error / dot(&direction, &image);
            add_multiple(&mut solution, length, &direction);
            add_multiple(&mut residual, -length, &image);

            let mut next_direction = scaled(&residual);
            let next_error = dot(&residual, &next_direction);
            add_multiple(&mut next_direction, next_error / error, &direction);
            direction = next_direction;
            error = next_error;
        }
        solution
    }
}

fn add_multiple(sum: &mut [f64], factor: f64, vector: &[f64]) {
    for (total, entry) in sum.iter_mut().zip(vector) {
        *total += factor * entry;
    }
}
