//! Looks for the top of a noisy function of a few numbers from 0 to 1.
//!
//! All samples so far go into one [`Model`], so a lucky one is outweighed by its neighbours. The next settings are
//! picked by Thompson sampling: each is the best of many proposals under one random draw from the model.

use rectangles_core::Rng;

use super::model::{Model, Sample};

/// The settings of one generation.
pub const POPULATION: usize = 16;
pub const GENERATIONS: u64 = 16;
const PROPOSALS: usize = 128;
/// The model takes only the latest samples, since its cost grows with their cube.
const MAX_SAMPLES: usize = 512;
/// The standard deviations of the shortest and the longest steps away from the best point.
const STEP_SIZES: (f64, f64) = (0.08, 0.6);
/// How often a changed axis gets any value at all, in place of a step.
const CHANCE_OF_A_JUMP: f64 = 0.15;
/// The values of an axis that are tried in a search for the model's top.
const GRID: u32 = 50;
const MAX_SWEEPS: usize = 4;
/// What moving a whole axis away from the start must gain, in the model's units. So an idle parameter stays put.
const COST_OF_MOVING: f64 = 0.05;

pub struct Optimiser<'a> {
    pub start: Vec<f64>,
    /// The nearest position on an axis that can be played.
    pub snap: &'a dyn Fn(usize, f64) -> f64,
}

impl Optimiser<'_> {
    /// The best guess so far, and the settings to play next.
    pub fn next_generation(&self, samples: &[Sample], seed: u64) -> (Vec<f64>, Vec<Vec<f64>>) {
        let mut rng = Rng::new(seed);
        if samples.is_empty() {
            return (self.start.clone(), (0..POPULATION).map(|_| self.near(&self.start, &mut rng)).collect());
        }

        let samples = latest(samples);
        let model = Model::new(samples);
        let best = self.top_of(&model, samples);
        let proposals: Vec<Vec<f64>> = (0..PROPOSALS).map(|_| self.near(&best, &mut rng)).collect();
        let (means, errors) = model.belief_at(&proposals);

        let mut left: Vec<usize> = (0..PROPOSALS).collect();
        let mut picked = Vec::new();
        for _ in 0..POPULATION {
            let luck = errors.times_lower(&Vec::from_iter((0..PROPOSALS).map(|_| normal(&mut rng))));
            left.sort_by(|&a, &b| (means[a] + luck[a]).total_cmp(&(means[b] + luck[b])));
            picked.extend(left.pop().map(|index| proposals[index].clone()));
        }
        (best, picked)
    }

    pub fn best(&self, samples: &[Sample]) -> Vec<f64> {
        let samples = latest(samples);
        if samples.is_empty() { self.start.clone() } else { self.top_of(&Model::new(samples), samples) }
    }

    /// Climbs from the best sample, one axis at a time.
    fn top_of(&self, model: &Model, samples: &[Sample]) -> Vec<f64> {
        let worth = |point: &[f64]| {
            let distance: f64 = point.iter().zip(&self.start).map(|(now, start)| (now - start).abs()).sum();
            model.mean_at(point) - COST_OF_MOVING * distance
        };
        let mut best = (worth(&self.start), self.start.clone());
        let offer = |best: &mut (f64, Vec<f64>), point: Vec<f64>| {
            let worth = worth(&point);
            if worth > best.0 {
                *best = (worth, point);
            }
        };

        for sample in samples {
            offer(&mut best, sample.point.clone());
        }
        for _ in 0..MAX_SWEEPS {
            let before = best.0;
            for (axis, &start) in self.start.iter().enumerate() {
                let grid = (0..=GRID).map(|step| (self.snap)(axis, f64::from(step) / f64::from(GRID)));
                for position in grid.chain([start]) {
                    let mut point = best.1.clone();
                    point[axis] = position;
                    offer(&mut best, point);
                }
            }
            if best.0 <= before {
                break;
            }
        }
        best.1
    }

    /// Proposals differ in how many axes they change and how far, and the model decides which kind pays.
    fn near(&self, centre: &[f64], rng: &mut Rng) -> Vec<f64> {
        let (shortest, longest) = STEP_SIZES;
        let step_size = shortest * (longest / shortest).powf(rng.fraction());
        let share_changed = rng.fraction();
        let surely_changed = rng.below(centre.len());

        let mut point = centre.to_vec();
        for (axis, position) in point.iter_mut().enumerate() {
            if axis == surely_changed || rng.fraction() < share_changed {
                let is_jump = rng.fraction() < CHANCE_OF_A_JUMP;
                let moved = if is_jump { rng.fraction() } else { *position + step_size * normal(rng) };
                *position = (self.snap)(axis, moved.clamp(0.0, 1.0));
            }
        }
        point
    }
}

fn latest(samples: &[Sample]) -> &[Sample] {
    &samples[samples.len().saturating_sub(MAX_SAMPLES)..]
}

/// Twelve uniform numbers sum to very nearly a normal one.
fn normal(rng: &mut Rng) -> f64 {
    (0..12).map(|_| rng.fraction()).sum::<f64>() - 6.0
}
