//! Problems with known optima and the noise of real matches, for the tuner's optimiser. The tests use them too.

use rectangles_core::Rng;
use rectangles_tournament::{GENERATIONS, Optimiser, POPULATION, Sample};

/// As in a search of the default length.
pub const MATCHES: u64 = 8_000;

pub struct Problem {
    pub name: &'static str,
    pub start: &'static [f64],
    pub optimum: &'static [f64],
    /// The chance of winning a match.
    pub chance: fn(&[f64]) -> f64,
}

/// The optimiser's constants were chosen on these.
pub const PROBLEMS: [Problem; 12] = [
    Problem { name: "a gentle slope to the far end", start: &[0.1], optimum: &[1.0], chance: |x| 0.45 + 0.1 * x[0] },
    Problem {
        name: "a low peak near, a higher one far",
        start: &[0.15],
        optimum: &[1.0],
        chance: |x| 0.4 + 0.1 * bump(x[0], 0.3, 0.15) + 0.2 * bump(x[0], 1.0, 0.2),
    },
    Problem { name: "a narrow peak", start: &[0.2], optimum: &[0.7], chance: |x| 0.4 + 0.2 * bump(x[0], 0.7, 0.08) },
    Problem {
        name: "a slope that ends in a cliff",
        start: &[0.2],
        optimum: &[0.7],
        chance: |x| if x[0] <= 0.7 { 0.4 + 0.3 * x[0] } else { 0.1 },
    },
    Problem {
        name: "a diagonal ridge",
        start: &[0.2, 0.2],
        optimum: &[0.8, 0.8],
        chance: |x| 0.2 + 0.45 * bump(x[0], x[1], 0.3) * bump(x[0] + x[1], 1.6, 1.5),
    },
    Problem {
        name: "a bowl of 5 parameters",
        start: &[0.5; 5],
        optimum: &FIVE,
        chance: |x| 0.1 + 0.6 * x.iter().zip(FIVE).map(|(&x, top)| bump(x, top, 0.9)).product::<f64>(),
    },
    Problem {
        name: "3 of 15 parameters matter",
        start: &[0.5; 15],
        optimum: &FIVE,
        chance: |x| 0.3 + x.iter().zip(&FIVE[..3]).map(|(&x, &top)| 0.12 * bump(x, top, 0.35)).sum::<f64>(),
    },
    Problem {
        name: "15 touchy parameters, 13 already right",
        start: &[0.6, 0.05, 0.3, 0.3, 0.3, 0.3, 0.3, 0.3, 0.3, 0.3, 0.3, 0.3, 0.3, 0.3, 0.3],
        optimum: &[0.3; 15],
        chance: |x| 0.05 + 0.6 * x.iter().map(|&x| bump(x, 0.3, 0.7)).product::<f64>(),
    },
    Problem {
        name: "flat, then a rise in the last fifth",
        start: &[0.3],
        optimum: &[1.0],
        chance: |x| 0.45 + 0.6 * (x[0] - 0.8).max(0.0),
    },
    Problem {
        name: "a switch that moves the peak",
        start: &[0.0, 0.25],
        optimum: &[1.0, 0.75],
        chance: |x| if x[0] < 0.5 { 0.3 + 0.2 * bump(x[1], 0.25, 0.3) } else { 0.25 + 0.4 * bump(x[1], 0.75, 0.3) },
    },
    Problem {
        name: "a curved ridge, and 2 idle parameters",
        start: &[0.2, 0.1, 0.5, 0.5],
        optimum: &[0.9, 0.81, 0.5, 0.5],
        chance: |x| 0.15 + 0.55 * bump(x[1], x[0] * x[0], 0.35) * bump(x[0], 0.9, 1.0),
    },
    Problem {
        name: "8 parameters of falling weight",
        start: &[0.5; 8],
        optimum: &EIGHT,
        chance: |x| {
            let losses = x.iter().zip(EIGHT).zip(1..).map(|((x, top), rank)| 0.2 * (x - top).abs() / f64::from(rank));
            0.7 - losses.sum::<f64>()
        },
    },
];

/// Nothing was chosen on these.
pub const HELD_OUT: [Problem; 3] = [
    Problem {
        name: "three hills, the middle one highest",
        start: &[0.1],
        optimum: &[0.55],
        chance: |x| 0.35 + 0.12 * bump(x[0], 0.1, 0.1) + 0.22 * bump(x[0], 0.55, 0.1) + 0.15 * bump(x[0], 0.95, 0.1),
    },
    Problem {
        name: "2 of 6 parameters pay only together",
        start: &[0.2; 6],
        optimum: &[1.0; 6],
        chance: |x| 0.45 + 0.4 * x[1] * x[4] - 0.1 * (x[1] + x[4]),
    },
    Problem {
        name: "a tilted bowl of 3 parameters",
        start: &[0.7, 0.3, 0.5],
        optimum: &[0.3, 0.7, 0.9],
        chance: |x| 0.2 + 0.45 * bump(x[0] + x[1], 1.0, 0.5) * bump(x[1] - x[2], -0.2, 0.6) * bump(x[2], 0.9, 0.8),
    },
];

const EIGHT: [f64; 8] = [0.85, 0.1, 0.75, 0.0, 0.3, 0.95, 0.6, 0.2];
const FIVE: [f64; 5] = [0.1, 0.9, 0.2, 0.7, 1.0];

fn bump(x: f64, top: f64, width: f64) -> f64 {
    (-((x - top) / width).powi(2)).exp()
}

impl Problem {
    /// The share of so many matches that a setting wins.
    pub fn play(&self, point: &[f64], matches: u64, rng: &mut Rng) -> f64 {
        let chance = (self.chance)(point);
        (0..matches).filter(|_| rng.fraction() < chance).count() as f64 / matches as f64
    }

    /// Of the gain from the start to the optimum.
    pub fn share_of_gain(&self, point: &[f64]) -> f64 {
        let gain = |point: &[f64]| (self.chance)(point) - (self.chance)(self.start);
        gain(point) / gain(self.optimum)
    }

    /// The setting that the tuner's optimiser ends with.
    pub fn search(&self, seed: u64) -> Vec<f64> {
        let optimiser = Optimiser { start: self.start.to_vec(), snap: &|_, position| position };
        let matches = MATCHES / (GENERATIONS * POPULATION as u64);
        let mut rng = Rng::new(seed);
        let mut samples = Vec::new();
        for generation in 0..GENERATIONS {
            for point in optimiser.next_generation(&samples, rng.bits()).1 {
                let fitness = self.play(&point, matches, &mut rng);
                samples.push(Sample { point, fitness, matches, generation, repeat: 0 });
            }
        }
        optimiser.best(&samples)
    }
}
