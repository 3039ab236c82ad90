//! The players of the OddThinking article on Virus 2, and the weighted blend that its author planned.

use super::Virus;
use crate::puzzles::Puzzle;
use rectangles_arena::tournament::in_parallel;
use rectangles_core::Rng;

/// What a player can weigh. The first five are the article's players, and the other two are on its list of ideas.
pub const METRICS: [&str; 7] =
    ["random", "least-recent", "neighbours", "neighbours-2", "neighbours-3", "cells", "share-of-colour"];

pub type Weights = [f64; METRICS.len()];

/// From `rectangles virus anneal --seed 1 --count 1000 --steps 600`.
const BLEND: Weights = [-0.02, -0.03, 0.01, 0.03, 1.0, -0.03, 0.19];

/// It plays the touching colour with the highest weighted sum of metrics, each as a share of the best colour's.
#[derive(Clone, Copy)]
pub struct Player(pub Weights);

impl Player {
    pub const NAMES: [&str; 6] = [METRICS[0], METRICS[1], METRICS[2], METRICS[3], METRICS[4], "blend"];

    pub fn named(name: &str) -> Option<Self> {
        let metric = Self::NAMES.iter().position(|&known| known == name)?;
        Some(Self(if name == "blend" { BLEND } else { std::array::from_fn(|other| f64::from(other == metric)) }))
    }

    pub fn play(self, virus: &Virus, seed: u64) -> Vec<char> {
        let (graph, mut random) = (&virus.clusters, Rng::new(seed));
        let (mut virus, mut moves, mut last_played) = (virus.clone(), Vec::new(), vec![0; virus.letters.len()]);
        while !virus.is_won() {
            let frontier = virus.frontier();
            let outside = |cluster: usize| graph.neighbours[cluster].iter().filter(|&&next| !virus.absorbed[next]);
            let beyond = |cluster: usize| outside(cluster).filter(|&&next| !frontier[next]);
            let (mut metrics, mut remaining) =
                (vec![[0.0; METRICS.len()]; last_played.len()], vec![0.0; last_played.len()]);
            for cluster in (0..frontier.len()).filter(|&cluster| !virus.absorbed[cluster]) {
                remaining[graph.colours[cluster]] += graph.sizes[cluster] as f64;
                if frontier[cluster] {
                    let two_steps: usize = beyond(cluster).map(|&next| beyond(next).count()).sum();
                    let counts = [1, 1 + outside(cluster).count(), two_steps, graph.sizes[cluster]];
                    metrics[graph.colours[cluster]][2..]
                        .iter_mut()
                        .zip(counts)
                        .for_each(|(metric, count)| *metric += count as f64);
                }
            }
            let touching: Vec<usize> = (0..metrics.len()).filter(|&colour| metrics[colour][2] > 0.0).collect();
            for &colour in &touching {
                let own = &mut metrics[colour];
                (own[0], own[1], own[6]) = (
                    1.0 + random.below(1 << 20) as f64,
                    (1 + moves.len() - last_played[colour]) as f64,
                    own[5] / remaining[colour],
                );
            }
            let best: Weights =
                std::array::from_fn(|metric| metrics.iter().fold(1e-9, |best: f64, own| best.max(own[metric])));
            let merit = |colour: usize| {
                (0..METRICS.len()).map(|metric| self.0[metric] * metrics[colour][metric] / best[metric]).sum::<f64>()
            };
            // The article does not say how ties went. Here they go to the colour with more touching clusters.
            let colour = touching
                .into_iter()
                .max_by(|&a, &b| merit(a).total_cmp(&merit(b)).then(metrics[a][2].total_cmp(&metrics[b][2])))
                .unwrap_or(0);
            moves.push(virus.letters[colour]);
            last_played[colour] = moves.len();
            virus = virus.recoloured(colour);
        }
        moves
    }
}

pub fn mean_moves(player: Player, boards: &[Virus], jobs: usize) -> f64 {
    in_parallel(boards.len(), jobs, |board| player.play(&boards[board], board as u64).len()).iter().sum::<usize>()
        as f64
        / boards.len() as f64
}

/// Simulated annealing from equal weights, on the mean number of moves over these boards.
pub fn anneal(boards: &[Virus], steps: usize, seed: u64, jobs: usize, mut progress: impl FnMut()) -> Weights {
    const FIRST_TEMPERATURE: f64 = 0.15;
    const LAST_TEMPERATURE: f64 = 0.005;
    let mut random = Rng::new(seed);
    let mut current = (mean_moves(Player([1.0; METRICS.len()]), boards, jobs), [1.0; METRICS.len()]);
    let mut best = current;
    for step in 0..steps {
        let cooled = step as f64 / steps as f64;
        let mut weights = current.1;
        weights[random.below(METRICS.len())] += (2.0 * random.fraction() - 1.0) * (0.6 - 0.5 * cooled);
        // Only the ratios matter.
        let largest = weights.iter().fold(1e-9, |largest: f64, weight| largest.max(weight.abs()));
        let weights = weights.map(|weight| (100.0 * weight / largest).round() / 100.0);
        let moves = mean_moves(Player(weights), boards, jobs);
        if random.fraction()
            < ((current.0 - moves) / (FIRST_TEMPERATURE * (LAST_TEMPERATURE / FIRST_TEMPERATURE).powf(cooled))).exp()
        {
            current = (moves, weights);
        }
        best = if current.0 < best.0 { current } else { best };
        progress();
    }
    best.1
}
