//! One environment: match after match, in which the first seats learn and recipes play the others.

use std::sync::Arc;

use rectangles_core::{End, Game, Keep, Move, Pos, Record, Rng, Rules, Seat, derive_seed, seat_seed};
use rectangles_sim::engine::{Match, SeatSetup, Setup};
use rectangles_sim::recipe::Recipe;

use crate::observation::{Observer, View};

/// An action is a place in this list.
pub const MOVES: [Move; 5] = [Move::North, Move::East, Move::South, Move::West, Move::Stay];

pub struct Task {
    pub rules: Rules,
    pub learners: usize,
    pub opponents: Vec<(String, Arc<Recipe>)>,
    pub view: View,
    pub learns_placement: bool,
    pub reward: Reward,
}

#[derive(Clone, Copy)]
pub enum Reward {
    Score,
    Margin,
    Rank,
}

/// One environment's part of the arrays that Python gets. All but the last three are by learner.
pub struct Report<'a> {
    pub cells: &'a mut [u8],
    /// x and y of each, or −1 before round 0.
    pub robots: &'a mut [i32],
    pub rewards: &'a mut [f32],
    pub scores: &'a mut [i32],
    pub is_terminated: &'a mut bool,
    pub is_truncated: &'a mut bool,
}

pub struct Episode {
    /// Episodes follow from this seed and their numbers alone, so threads make no difference.
    stream: u64,
    number: u64,
    game_match: Match,
    observers: Vec<Observer>,
    /// The sum of each learner's rewards so far.
    returns: Vec<f32>,
    has_reported_its_end: bool,
    moves: Vec<Move>,
}

impl Task {
    pub fn players(&self) -> usize {
        self.learners + self.opponents.len()
    }

    /// How many values each number of one learner's action can take: the moves, and then each robot's x and y.
    pub fn action_sizes(&self) -> Vec<i64> {
        let Rules { width, height, robots, .. } = self.rules;
        let mut sizes = vec![MOVES.len() as i64; robots];
        if self.learns_placement {
            sizes.extend([i64::from(width), i64::from(height)].repeat(robots));
        }
        sizes
    }
}

impl Reward {
    /// What a seat's rewards add up to by now.
    fn total(self, game: &Game, seat: Seat) -> f32 {
        let own = game.scores()[seat];
        let rivals = game.scores().iter().enumerate().filter(|&(other, _)| other != seat).map(|(_, &score)| score);
        match self {
            Self::Score => own as f32,
            Self::Margin => own as f32 - rivals.max().unwrap_or_default() as f32,
            Self::Rank if game.end().is_none() => 0.0,
            Self::Rank => {
                let lead: f32 = rivals.map(|rival| f32::from(own.cmp(&rival) as i8)).sum();
                lead / (game.players() - 1).max(1) as f32
            }
        }
    }
}

impl Episode {
    pub fn new(task: &Task, stream: u64, number: u64) -> Self {
        let seed = derive_seed(stream, "episode", number);
        let learners = (0..task.learners).map(|seat| SeatSetup { name: format!("player_{seat}"), recipe: None });
        let opponents =
            task.opponents.iter().map(|(name, recipe)| SeatSetup { name: name.clone(), recipe: Some(recipe.clone()) });
        let mut game_match = Match::new(Setup::new(learners.chain(opponents).collect(), task.rules, seed, Keep::Moves));

        if !task.learns_placement {
            for seat in 0..task.learners {
                let mut rng = Rng::new(seat_seed(seed, seat));
                let cells: Vec<Pos> = (0..task.rules.robots).map(|_| rng.cell(task.rules.bounds())).collect();
                game_match.seats().place(seat, &cells);
            }
            game_match.step();
        }
        let observers = (0..task.learners).map(|seat| Observer::new(game_match.game(), seat, task.view)).collect();
        let returns = vec![0.0; task.learners];
        Self { stream, number, game_match, observers, returns, has_reported_its_end: false, moves: Vec::new() }
    }

    pub fn next(&self, task: &Task) -> Self {
        Self::new(task, self.stream, self.number + 1)
    }

    pub fn record(&self) -> &Record {
        self.game_match.record()
    }

    /// Plays a round with actions that have been checked. The step after an episode's last starts the next one.
    pub fn step(&mut self, task: &Task, actions: &[i64], mut report: Report) {
        if self.has_reported_its_end {
            *self = self.next(task);
            return self.observe(&mut report);
        }
        // Placing alone can end a match on a tiny board.
        if !self.game_match.is_over() {
            self.play(task, actions);
        }

        let game = self.game_match.game();
        for (seat, (sum, reward)) in self.returns.iter_mut().zip(&mut *report.rewards).enumerate() {
            let total = task.reward.total(game, seat);
            *reward = total - *sum;
            *sum = total;
        }
        self.has_reported_its_end = game.end().is_some();
        *report.is_truncated = game.end() == Some(End::MaxRounds);
        *report.is_terminated = self.has_reported_its_end && !*report.is_truncated;
        self.observe(&mut report);
    }

    pub fn observe(&self, report: &mut Report) {
        let game = self.game_match.game();
        let size = report.cells.len() / self.observers.len();
        for (observer, cells) in self.observers.iter().zip(report.cells.chunks_exact_mut(size)) {
            observer.write(game, cells);
        }
        for (pair, robot) in report.robots.chunks_exact_mut(2).zip(game.robots()) {
            pair.copy_from_slice(&robot.map_or([-1, -1], |pos| [pos.x, pos.y]));
        }
        for (reported, &score) in report.scores.iter_mut().zip(game.scores()) {
            *reported = score as i32;
        }
    }

    fn play(&mut self, task: &Task, actions: &[i64]) {
        let mut seats = self.game_match.seats();
        for (seat, action) in actions.chunks_exact(actions.len() / task.learners).enumerate() {
            let (moves, places) = action.split_at(task.rules.robots);
            if seats.round() == 0 {
                let cells = places.chunks_exact(2).map(|pair| Pos::new(pair[0] as i32, pair[1] as i32));
                seats.place(seat, &Vec::from_iter(cells));
            } else {
                self.moves.clear();
                self.moves.extend(moves.iter().map(|&number| MOVES[number as usize]));
                seats.order(seat, &self.moves);
            }
        }

        self.game_match.step();
        for observer in &mut self.observers {
            observer.update(self.game_match.game());
        }
    }
}
