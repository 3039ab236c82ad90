//! What a learner sees.
//!
//! An observer keeps the whole board with a margin round it, and changes only the cells that a round changed. It has a
//! bit for each channel, so that the boards of thousands of environments stay in the processor's cache.

use std::collections::VecDeque;

use pyo3::prelude::*;
use rectangles_core::{Cell, Game, Pos, Rules, Seat, Sight};

use crate::errors::{choice, within};

// `CHANNELS` in `python/rectangles/__init__.py` names these.
const OWN_PAINT: usize = 0;
const RIVAL_PAINT: usize = 1;
const OWN_CLAIM: usize = 2;
const RIVAL_CLAIM: usize = 3;
const OWN_ROBOT: usize = 4;
const RIVAL_ROBOT: usize = 5;
const WET: usize = 6;
const OFF_BOARD: usize = 7;
const CHANNELS: usize = 8;

const MAX_RADIUS: i128 = 127;

/// For each cell as an observer keeps it, its channels as Python gets them.
const UNPACKED: [[u8; CHANNELS]; 256] = {
    let mut table = [[0; CHANNELS]; 256];
    let mut index = 0;
    while index < 256 * CHANNELS {
        table[index / CHANNELS][index % CHANNELS] = ((index / CHANNELS) >> (index % CHANNELS)) as u8 & 1;
        index += 1;
    }
    table
};

#[derive(Clone, Copy)]
pub enum View {
    Board,
    Window { radius: usize },
}

impl View {
    pub fn new(observation: &str, radius: i128) -> PyResult<Self> {
        let radius = within("radius", radius, 0..=MAX_RADIUS)?;
        choice("observation", observation, &[("window", Self::Window { radius }), ("board", Self::Board)])
    }

    pub fn shape(self, rules: &Rules) -> Vec<usize> {
        match self {
            Self::Board => vec![rules.height as usize, rules.width as usize, CHANNELS],
            Self::Window { radius } => vec![rules.robots, 2 * radius + 1, 2 * radius + 1, CHANNELS],
        }
    }

    pub fn margin(self) -> usize {
        match self {
            Self::Board => 0,
            Self::Window { radius } => radius,
        }
    }
}

pub struct Observer {
    pub seat: Seat,
    view: View,
    /// Row by row, margin included.
    cells: Vec<u8>,
    row_length: usize,
    sight: Sight,
    /// The cells that show a robot.
    robot_cells: Vec<usize>,
    /// The one that dries first is in front.
    wet_cells: VecDeque<Pos>,
}

impl Observer {
    pub fn new(game: &Game, seat: Seat, view: View) -> Self {
        let rules = game.rules();
        let row_length = rules.width as usize + 2 * view.margin();
        let rows = rules.height as usize + 2 * view.margin();
        let mut observer = Self {
            seat,
            view,
            cells: vec![1 << OFF_BOARD; row_length * rows],
            row_length,
            sight: Sight::default(),
            robot_cells: Vec::new(),
            wet_cells: VecDeque::new(),
        };

        for y in 0..rules.height {
            for x in 0..rules.width {
                observer.show_cell(game, Pos::new(x, y));
            }
        }
        observer.wet_cells.make_contiguous().sort_by_key(|&pos| game.wet_rounds(pos));
        observer.show_robots(game);
        observer
    }

    /// It must be called after every round.
    pub fn update(&mut self, game: &Game) {
        while let Some(dry) = self.wet_cells.pop_front_if(|pos| game.wet_rounds(*pos) == 0) {
            let index = self.index(dry);
            self.cells[index] &= !(1 << WET);
        }
        for &pos in game.changes() {
            self.show_cell(game, pos);
        }
        self.show_robots(game);
    }

    /// `out` has the view's shape. A robot that is not on the board sees nothing.
    pub fn write(&self, game: &Game, out: &mut [u8]) {
        let View::Window { radius } = self.view else { return unpack(&self.cells, out) };
        let side = 2 * radius + 1;
        for (window, robot) in out.chunks_exact_mut(side * side * CHANNELS).zip(self.team(game)) {
            let Some(pos) = robot else {
                window.fill(0);
                continue;
            };
            // The margin is as wide as the radius, so the window starts at the robot's own coordinates.
            let top_left = pos.y as usize * self.row_length + pos.x as usize;
            for (y, row) in window.chunks_exact_mut(side * CHANNELS).enumerate() {
                unpack(&self.cells[top_left + y * self.row_length..][..side], row);
            }
        }
    }

    pub fn team<'a>(&self, game: &'a Game) -> &'a [Option<Pos>] {
        let robots = game.rules().robots;
        &game.robots()[self.seat * robots..][..robots]
    }

    fn show_cell(&mut self, game: &Game, pos: Pos) {
        let mut channels = match game.board().at(pos) {
            Cell::Blank => 0,
            Cell::Painted(seat) => 1 << if seat == self.seat { OWN_PAINT } else { RIVAL_PAINT },
            Cell::Claimed(seat) => 1 << if seat == self.seat { OWN_CLAIM } else { RIVAL_CLAIM },
        };
        if game.wet_rounds(pos) > 0 {
            channels |= 1 << WET;
            self.wet_cells.push_back(pos);
        }
        let index = self.index(pos);
        self.cells[index] = channels;
    }

    fn show_robots(&mut self, game: &Game) {
        for index in self.robot_cells.drain(..) {
            self.cells[index] &= !(1 << OWN_ROBOT | 1 << RIVAL_ROBOT);
        }
        self.sight.update(game, self.seat);
        for (seat, team) in self.sight.robots(game).chunks(game.rules().robots).enumerate() {
            for &pos in team.iter().flatten() {
                let index = self.index(pos);
                self.cells[index] |= 1 << if seat == self.seat { OWN_ROBOT } else { RIVAL_ROBOT };
                self.robot_cells.push(index);
            }
        }
    }

    fn index(&self, pos: Pos) -> usize {
        (pos.y as usize + self.view.margin()) * self.row_length + pos.x as usize + self.view.margin()
    }
}

fn unpack(cells: &[u8], out: &mut [u8]) {
    for (channels, &cell) in out.as_chunks_mut().0.iter_mut().zip(cells) {
        *channels = UNPACKED[usize::from(cell)];
    }
}
