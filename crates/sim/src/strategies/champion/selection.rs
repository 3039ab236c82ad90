//! Picks the best plan from all the jobs that a search has come across.
//!
//! The search itself changes one job at a time, so it misses a pair of jobs that pay only if they replace two others.

use super::border::clash;
use super::crew::Crew;
use super::job::Job;

/// Bounds the work. The likeliest sets are tried first.
const MAX_SETS: usize = 600;

/// A job, with what it would add to a plan.
#[derive(Clone, Copy)]
pub struct Candidate {
    pub job: Job,
    pub profit: f32,
}

impl Candidate {
    pub fn profit_for_a_robot(&self) -> f32 {
        self.profit / self.job.crew().len() as f32
    }
}

struct Selection<'a> {
    candidates: &'a [Candidate],
    chosen: Vec<usize>,
    best: Vec<usize>,
    best_profit: f32,
    sets_left: usize,
}

/// The jobs that share no robot and no ground and make most profit, if that is more than `min_profit`.
///
/// The candidates must be in falling order of their profit for a robot.
pub fn best_set(candidates: &[Candidate], robots: usize, min_profit: f32) -> Option<Vec<Job>> {
    let mut selection =
        Selection { candidates, chosen: Vec::new(), best: Vec::new(), best_profit: min_profit, sets_left: MAX_SETS };
    selection.extend(0, (0..robots).collect(), 0.0);
    (!selection.best.is_empty()).then(|| selection.best.iter().map(|&index| candidates[index].job).collect())
}

impl Selection<'_> {
    fn extend(&mut self, first: usize, free: Crew, profit: f32) {
        if profit > self.best_profit {
            self.best_profit = profit;
            self.best.clone_from(&self.chosen);
        }
        for (index, candidate) in self.candidates.iter().enumerate().skip(first) {
            let most_profit = profit + candidate.profit_for_a_robot() * free.len() as f32;
            if most_profit <= self.best_profit || self.sets_left == 0 {
                return;
            }
            let job = &candidate.job;
            let clashes = |&other: &usize| clash(self.candidates[other].job.rect, job.rect);
            if job.crew().minus(free).is_empty() && !self.chosen.iter().any(clashes) {
                self.sets_left -= 1;
                self.chosen.push(index);
                self.extend(index + 1, free.minus(job.crew()), profit + candidate.profit);
                self.chosen.pop();
            }
        }
    }
}
