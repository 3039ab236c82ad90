//! One environment: match after match, in which some seats learn and opponents play the others.

use std::sync::Arc;

use rectangles_base::Result;
use rectangles_core::{End, Game, Move, Pos, Record, Rng, Rules, Seat, derive_seed, seat_seed};

use crate::lineup::{Host, Lineup};
use crate::observation::{Observer, View};
use crate::table::Table;

/// An action is a place in this list.
pub const MOVES: [Move; 5] = [Move::North, Move::East, Move::South, Move::West, Move::Stay];

pub struct Task {
    pub rules: Rules,
    /// The seats in the order of the arrays' rows. Those that learn come first.
    pub seats: Vec<Seat>,
    pub learners: usize,
    /// For the matches that start from now on.
    pub lineup: Arc<Lineup>,
    pub host: Host,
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

/// One environment's part of the arrays that Python gets. The first two have a row for each learner, or else for each
/// seat, in the order of [`Task::seats`].
pub struct Report<'a> {
    pub cells: &'a mut [u8],
    /// x and y of each, or −1 before round 0.
    pub robots: &'a mut [i32],
    pub rewards: &'a mut [f32],
    pub scores: &'a mut [i32],
    pub is_terminated: &'a mut bool,
    pub is_truncated: &'a mut bool,
    pub lineup: &'a mut i32,
}

pub struct Episode {
    /// Episodes follow from this seed and their numbers alone, so threads make no difference.
    pub stream: u64,
    pub number: u64,
    pub lineup: Arc<Lineup>,
    table: Table,
    /// One for each seat that Python drives, with its row in the arrays.
    observers: Vec<(usize, Observer)>,
    /// The sum of each learner's rewards so far.
    pub returns: Vec<f32>,
    pub has_reported_its_end: bool,
    moves: Vec<Move>,
}

impl Task {
    pub fn players(&self) -> usize {
        self.seats.len()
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
    pub fn new(task: &Task, stream: u64, number: u64) -> Result<Self> {
        let seed = derive_seed(stream, "episode", number);
        let mut table = task.lineup.seat(&task.host, task.rules, seed, None)?;
        if !task.learns_placement {
            for seat in (0..task.players()).filter(|&seat| task.lineup.is_driven(seat)) {
                let mut rng = Rng::new(seat_seed(seed, seat));
                table.place(seat, &Vec::from_iter((0..task.rules.robots).map(|_| rng.cell(task.rules.bounds()))));
            }
            table.step()?;
        }
        Ok(Self::at(table, task, task.lineup.clone(), stream, number))
    }

    /// An episode as it was after the rounds of `record`, or before its first if there is none.
    pub fn restored(
        task: &Task,
        lineup: Arc<Lineup>,
        [stream, number]: [u64; 2],
        record: Option<&Record>,
    ) -> Result<Self> {
        let mut table = lineup.seat(&task.host, task.rules, derive_seed(stream, "episode", number), record)?;
        record.map_or(Ok(()), |record| table.repeat(record))?;
        Ok(Self::at(table, task, lineup, stream, number))
    }

    fn at(table: Table, task: &Task, lineup: Arc<Lineup>, stream: u64, number: u64) -> Self {
        let driven = task.seats.iter().enumerate().filter(|&(_, &seat)| lineup.is_driven(seat));
        let observers = driven.map(|(row, &seat)| (row, Observer::new(table.game(), seat, task.view))).collect();
        let returns = vec![0.0; task.learners];
        Self { stream, number, lineup, table, observers, returns, has_reported_its_end: false, moves: Vec::new() }
    }

    pub fn next(self, task: &Task) -> Result<Self> {
        self.table.close();
        Self::new(task, self.stream, self.number + 1)
    }

    pub fn record(&self) -> &Record {
        self.table.record()
    }

    /// Plays a round with actions that have been checked.
    pub fn step(&mut self, task: &Task, actions: &[i64], report: &mut Report) -> Result<()> {
        // Placing alone can end a match on a tiny board.
        if self.table.game().end().is_none() {
            self.play(task, actions)?;
        }

        let game = self.table.game();
        for ((&seat, sum), reward) in task.seats.iter().zip(&mut self.returns).zip(&mut *report.rewards) {
            let total = task.reward.total(game, seat);
            *reward = total - *sum;
            *sum = total;
        }
        self.has_reported_its_end = game.end().is_some();
        *report.is_truncated = game.end() == Some(End::MaxRounds);
        *report.is_terminated = self.has_reported_its_end && !*report.is_truncated;
        Ok(())
    }

    pub fn observe(&self, report: &mut Report) {
        let game = self.table.game();
        let robots = 2 * game.rules().robots;
        let size = report.cells.len() / (report.robots.len() / robots);
        for (row, observer) in &self.observers {
            observer.write(game, &mut report.cells[row * size..][..size]);
            for (pair, robot) in report.robots[row * robots..].chunks_exact_mut(2).zip(observer.team(game)) {
                pair.copy_from_slice(&robot.map_or([-1, -1], |pos| [pos.x, pos.y]));
            }
        }
        for (reported, &score) in report.scores.iter_mut().zip(game.scores()) {
            *reported = score as i32;
        }
        *report.lineup = self.lineup.number;
    }

    /// How many rows the arrays must have for it.
    pub fn rows(&self) -> usize {
        self.observers.last().map_or(0, |(row, _)| row + 1)
    }

    fn play(&mut self, task: &Task, actions: &[i64]) -> Result<()> {
        let length = task.rules.robots * if task.learns_placement { 3 } else { 1 };
        let is_placed = self.table.is_placed();
        for (row, observer) in &self.observers {
            let (moves, places) = actions[row * length..][..length].split_at(task.rules.robots);
            if is_placed {
                self.moves.clear();
                self.moves.extend(moves.iter().map(|&number| MOVES[number as usize]));
                self.table.order(observer.seat, &self.moves);
            } else {
                let cells = places.chunks_exact(2).map(|pair| Pos::new(pair[0] as i32, pair[1] as i32));
                self.table.place(observer.seat, &Vec::from_iter(cells));
            }
        }

        self.table.step()?;
        let game = self.table.game();
        for (_, observer) in &mut self.observers {
            observer.update(game);
        }
        Ok(())
    }
}
