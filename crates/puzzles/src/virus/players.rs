//! The players of the OddThinking article on Virus 2, and the weighted blend that its author planned.

use rayon::prelude::*;
use rectangles_base::Rng;

use super::position::Virus;

/// What a player can weigh. The first five are the article's players, and the other two are on its list of ideas.
pub const METRICS: [&str; 7] =
    ["random", "least-recent", "neighbours", "neighbours-2", "neighbours-3", "cells", "share-of-colour"];

// Places in `METRICS`.
const RANDOM: usize = 0;
const LEAST_RECENT: usize = 1;
const NEIGHBOURS: usize = 2;
const NEIGHBOURS_2: usize = 3;
const NEIGHBOURS_3: usize = 4;
const CELLS: usize = 5;
const SHARE_OF_COLOUR: usize = 6;

/// A number for each of [`METRICS`].
pub type PerMetric = [f64; METRICS.len()];

/// It plays the touching colour with the highest weighted sum of metrics, each as a share of the best colour's.
#[derive(Clone, Copy)]
pub struct Heuristic {
    pub weights: PerMetric,
}

impl Heuristic {
    pub const NAMES: [&str; 6] = [METRICS[0], METRICS[1], METRICS[2], METRICS[3], METRICS[4], "blend"];
    /// The best of the article's players.
    pub const NEIGHBOURS_3: Self = Self::with_one_metric(NEIGHBOURS_3);
    /// From `rectangles virus anneal --seed 1 --count 1000 --steps 600`.
    const BLEND: Self = Self { weights: [-0.02, -0.03, 0.01, 0.03, 1.0, -0.03, 0.19] };
    pub(super) const EQUAL_WEIGHTS: Self = Self { weights: [1.0; METRICS.len()] };

    pub fn named(name: &str) -> Option<Self> {
        if name == "blend" {
            return Some(Self::BLEND);
        }
        Self::NAMES.iter().position(|&known| known == name).map(Self::with_one_metric)
    }

    const fn with_one_metric(metric: usize) -> Self {
        let mut weights = [0.0; METRICS.len()];
        weights[metric] = 1.0;
        Self { weights }
    }

    /// Plays to the end, whatever the move limit.
    pub fn play(self, start: &Virus, seed: u64) -> Vec<char> {
        let mut rng = Rng::new(seed);
        let mut virus = start.clone();
        let mut moves = Vec::new();
        let mut last_played = vec![0; virus.letters.len()];
        while !virus.is_all_absorbed() {
            let mut metrics = board_metrics(&virus);
            let touching: Vec<usize> = (0..metrics.len()).filter(|&colour| metrics[colour][NEIGHBOURS] > 0.0).collect();
            for &colour in &touching {
                metrics[colour][RANDOM] = 1.0 + rng.below(1 << 20) as f64;
                metrics[colour][LEAST_RECENT] = (1 + moves.len() - last_played[colour]) as f64;
            }

            let colour = self.choose(&touching, &metrics);
            moves.push(virus.letters[colour]);
            last_played[colour] = moves.len();
            virus = virus.recoloured(colour);
        }
        moves
    }

    fn choose(self, colours: &[usize], metrics: &[PerMetric]) -> usize {
        let max: PerMetric = std::array::from_fn(|metric| metrics.iter().map(|own| own[metric]).fold(1e-9, f64::max));
        let score = |colour: usize| -> f64 {
            (0..METRICS.len()).map(|metric| self.weights[metric] * metrics[colour][metric] / max[metric]).sum()
        };
        // The article does not say how ties went. Here they go to the colour with more touching clusters.
        let compare = |&a: &usize, &b: &usize| {
            let tie_break = metrics[a][NEIGHBOURS].total_cmp(&metrics[b][NEIGHBOURS]);
            score(a).total_cmp(&score(b)).then(tie_break)
        };
        colours.iter().copied().max_by(compare).unwrap_or(0)
    }
}

/// By colour: the metrics that follow from the board alone. They are all 0 for a colour that does not touch the virus.
fn board_metrics(virus: &Virus) -> Vec<PerMetric> {
    let clusters = &virus.clusters;
    let frontier = virus.frontier();
    let free_neighbours = |cluster: usize| clusters.neighbours[cluster].iter().filter(|&&next| !virus.absorbed[next]);
    let beyond_frontier = |cluster: usize| free_neighbours(cluster).filter(|&&next| !frontier[next]);

    let mut metrics = vec![[0.0; METRICS.len()]; virus.letters.len()];
    let mut cells_left = vec![0.0; virus.letters.len()];
    for cluster in (0..virus.cluster_count()).filter(|&cluster| !virus.absorbed[cluster]) {
        let colour = clusters.colours[cluster];
        let size = clusters.sizes[cluster] as f64;
        cells_left[colour] += size;
        if frontier[cluster] {
            let two_steps_on: usize = beyond_frontier(cluster).map(|&next| beyond_frontier(next).count()).sum();
            let own = &mut metrics[colour];
            own[NEIGHBOURS] += 1.0;
            own[NEIGHBOURS_2] += (1 + free_neighbours(cluster).count()) as f64;
            own[NEIGHBOURS_3] += two_steps_on as f64;
            own[CELLS] += size;
        }
    }

    for (own, cells_left) in metrics.iter_mut().zip(cells_left) {
        if own[CELLS] > 0.0 {
            own[SHARE_OF_COLOUR] = own[CELLS] / cells_left;
        }
    }
    metrics
}

pub fn mean_moves(player: Heuristic, boards: &[Virus]) -> f64 {
    let moves = boards.par_iter().enumerate().map(|(index, board)| player.play(board, index as u64).len());
    moves.sum::<usize>() as f64 / boards.len() as f64
}

/// Simulated annealing from equal weights, on the mean number of moves over these boards.
///
/// Each step changes one weight. A better player is always kept, and a worse one by a chance that falls as the steps go
/// on.
pub fn anneal(boards: &[Virus], steps: usize, seed: u64, mut on_step: impl FnMut()) -> Heuristic {
    const FIRST_TEMPERATURE: f64 = 0.15;
    const LAST_TEMPERATURE: f64 = 0.005;

    let mut rng = Rng::new(seed);
    let mut current = Heuristic::EQUAL_WEIGHTS;
    let mut current_moves = mean_moves(current, boards);
    let mut best = current;
    let mut best_moves = current_moves;
    for step in 0..steps {
        let progress = step as f64 / steps as f64;
        let candidate = with_one_weight_changed(current, 0.6 - 0.5 * progress, &mut rng);
        let moves = mean_moves(candidate, boards);

        let temperature = FIRST_TEMPERATURE * (LAST_TEMPERATURE / FIRST_TEMPERATURE).powf(progress);
        let chance = ((current_moves - moves) / temperature).exp();
        if rng.fraction() < chance {
            current = candidate;
            current_moves = moves;
        }
        if current_moves < best_moves {
            best = current;
            best_moves = current_moves;
        }
        on_step();
    }
    best
}

fn with_one_weight_changed(Heuristic { mut weights }: Heuristic, max_change: f64, rng: &mut Rng) -> Heuristic {
    let change = (2.0 * rng.fraction() - 1.0) * max_change;
    weights[rng.below(METRICS.len())] += change;

    // Only the ratios matter, so the largest is scaled to 1, and all are rounded to hundredths.
    let largest = weights.iter().map(|weight| weight.abs()).fold(1e-9, f64::max);
    Heuristic { weights: weights.map(|weight| (100.0 * weight / largest).round() / 100.0) }
}
