//! The referee, for Python.

use std::collections::HashMap;

use numpy::{PyArray2, PyArrayDyn, PyArrayMethods};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyTuple, PyType};
use rectangles_base::plural;
use rectangles_core::{Cell, End, Game, Move, PLAYERS, Pos, Seat};

use crate::arrays::array;
use crate::errors::{value_error, within};
use crate::observation::{Observer, View};
use crate::position::{Position, cell_on_board};
use crate::rules::{self, Keywords};

type Team = Vec<Option<(i32, i32)>>;

/// The referee: the whole state of a game. Rules are keywords, such as `size=20`.
#[pyclass(name = "Game", module = "rectangles")]
#[derive(Clone)]
pub struct PyGame {
    game: Game,
    is_placed: bool,
}

impl PyGame {
    pub fn placed(game: Game) -> Self {
        Self { game, is_placed: true }
    }

    fn check_teams(&self, noun: &str, counts: impl ExactSizeIterator<Item = usize>) -> PyResult<()> {
        let players = self.game.players();
        let robots = self.game.rules().robots;
        if counts.len() != players {
            let given = plural(counts.len(), "seat");
            return Err(value_error(format!("there are {noun}s for {given}, but the game has {players}")));
        }
        match counts.enumerate().find(|&(_, count)| count != robots) {
            Some((seat, count)) => {
                Err(value_error(format!("seat {seat} has {} for {}", plural(count, noun), plural(robots, "robot"))))
            }
            None => Ok(()),
        }
    }

    fn seat(&self, number: i128) -> PyResult<Seat> {
        within("the seat", number, 0..=self.game.players() as i128 - 1)
    }

    fn cells(&self) -> impl Iterator<Item = Pos> {
        let rules = *self.game.rules();
        (0..rules.height).flat_map(move |y| (0..rules.width).map(move |x| Pos::new(x, y)))
    }
}

#[pymethods]
impl PyGame {
    #[new]
    #[pyo3(signature = (players=2, **rules))]
    fn new(players: i128, rules: Option<Keywords>) -> PyResult<Self> {
        let players = within("the number of players", players, 1..=*PLAYERS.end() as i128)?;
        Ok(Self { game: Game::new(rules::from_keywords(rules, players)?, players), is_placed: false })
    }

    /// A game after `round`, from its board as text and its robots by seat. A robot that is None takes no part.
    ///
    /// The size, the number of robots and the scores follow from those. `last_claim_round` is `round` unless it is
    /// given, and `wet_until` has the last round in which each wet cell is safe.
    #[classmethod]
    #[pyo3(signature = (rows, robots, /, *, round=0, last_claim_round=None, wet_until=None, **rules))]
    fn from_position(
        class: &Bound<PyType>,
        rows: Vec<String>,
        robots: Vec<Vec<Option<[i128; 2]>>>,
        round: i128,
        last_claim_round: Option<i128>,
        wet_until: Option<HashMap<[i128; 2], i128>>,
        rules: Option<Keywords>,
    ) -> PyResult<Self> {
        let last_claim_round = last_claim_round.unwrap_or(round);
        let position = Position { rows, robots, round, last_claim_round, wet_until: wet_until.unwrap_or_default() };
        let game = position.into_game(&rules.map_or_else(|| Ok(PyDict::new(class.py())), |given| given.copy())?)?;
        let is_blank = || game.board().letters().iter().all(|&letter| letter == b'.');
        Ok(Self { is_placed: round > 0 || game.robots().iter().any(Option::is_some) || !is_blank(), game })
    }

    /// Plays round 0. `cells` has a list for each seat, with an (x, y) for each robot.
    fn place(&mut self, cells: Vec<Vec<[i128; 2]>>) -> PyResult<()> {
        if self.is_placed {
            return Err(value_error("the robots have been placed already"));
        }
        self.check_teams("cell", cells.iter().map(Vec::len))?;
        let on_board = |cell| cell_on_board(cell, self.game.rules());
        let cells: Vec<Pos> = cells.into_iter().flatten().map(on_board).collect::<PyResult<_>>()?;
        self.game.place(&cells);
        self.is_placed = true;
        Ok(())
    }

    /// Plays a round. `moves` has a string for each seat, with N, E, S, W or a full stop for each robot.
    fn step(&mut self, moves: Vec<String>) -> PyResult<()> {
        if !self.is_placed {
            return Err(value_error("the robots must be placed first"));
        }
        if let Some(end) = self.game.end() {
            return Err(value_error(format!("the game is over: {}", end.reason(self.game.rules()))));
        }
        self.check_teams("move", moves.iter().map(|letters| letters.chars().count()))?;
        let read = |letter| {
            Move::from_letter(letter)
                .ok_or_else(|| value_error(format!("{letter:?} is not a move; use N, E, S, W or .")))
        };
        let moves: Vec<Move> = moves.iter().flat_map(|letters| letters.chars()).map(read).collect::<PyResult<_>>()?;
        self.game.step(&moves);
        Ok(())
    }

    /// Puts a robot on a cell, such as a guess at one that is out of sight, or takes it out of play with None.
    fn set_robot(&mut self, seat: i128, robot: i128, cell: Option<[i128; 2]>) -> PyResult<()> {
        let rules = *self.game.rules();
        let robot: usize = within("the robot", robot, 0..=rules.robots as i128 - 1)?;
        let cell = cell.map(|cell| cell_on_board(cell, &rules)).transpose()?;
        self.game.set_robot(self.seat(seat)? * rules.robots + robot, cell);
        self.is_placed = true;
        Ok(())
    }

    /// A game that goes on by itself.
    fn copy(&self) -> Self {
        self.clone()
    }

    /// The last round that was played.
    #[getter]
    fn round(&self) -> u32 {
        self.game.round()
    }

    /// Claimed cells by seat.
    #[getter]
    fn scores(&self) -> Vec<u32> {
        self.game.scores().to_vec()
    }

    /// "full", "stalled" or "max_rounds", or None while the game goes on.
    #[getter]
    fn end(&self) -> Option<&'static str> {
        self.game.end().map(End::name)
    }

    /// Each robot's (x, y) by seat. It is None before round 0, and for one that was out of sight.
    #[getter]
    fn robots(&self) -> Vec<Team> {
        let pairs = |team: &[Option<Pos>]| team.iter().map(|robot| robot.map(|pos| (pos.x, pos.y))).collect();
        self.game.robots().chunks(self.game.rules().robots).map(pairs).collect()
    }

    /// The rules, as keywords.
    #[getter]
    fn rules<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        rules::to_keywords(py, self.game.rules())
    }

    /// The board as text: "." is blank, "a" is painted by seat 0, and "A" is claimed by it.
    fn rows(&self) -> Vec<String> {
        self.game.board().rows()
    }

    /// A new int8 array, indexed [y, x]: 0 is blank, -1 is painted by seat 0, and 1 is claimed by it.
    #[getter]
    fn board<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray2<i8>>> {
        let number = |pos| match self.game.board().at(pos) {
            Cell::Blank => 0,
            Cell::Painted(seat) => -1 - seat as i8,
            Cell::Claimed(seat) => 1 + seat as i8,
        };
        let rules = self.game.rules();
        let numbers = array(py, self.cells().map(number).collect())?;
        numbers.reshape([rules.height as usize, rules.width as usize])
    }

    /// The cells that a seat sees, exactly as the environments give them: "window" or "board".
    #[pyo3(signature = (seat, observation="window", radius=5))]
    fn observe<'py>(
        &self,
        py: Python<'py>,
        seat: i128,
        observation: &str,
        radius: i128,
    ) -> PyResult<Bound<'py, PyArrayDyn<u8>>> {
        let view = View::new(observation, radius)?;
        let shape = view.shape(self.game.rules());
        let mut cells = vec![0; shape.iter().product()];
        Observer::new(&self.game, self.seat(seat)?, view).write(&self.game, &mut cells);
        array(py, cells)?.reshape(shape)
    }

    /// A key for a table of positions: a hash of the cells and the robots, but not of the round.
    fn position_hash(&self) -> u64 {
        self.game.position_hash()
    }

    fn __copy__(&self) -> Self {
        self.clone()
    }

    fn __deepcopy__(&self, _memo: &Bound<PyAny>) -> Self {
        self.clone()
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyAny>, Bound<'py, PyTuple>)> {
        let round = self.game.round();
        let wet_cells = self.cells().filter(|&pos| self.game.wet_rounds(pos) > 0);
        let until = |pos: Pos| ((pos.x, pos.y), round + self.game.wet_rounds(pos));
        let keywords = self.rules(py)?;
        keywords.set_item("round", round)?;
        keywords.set_item("last_claim_round", round - self.game.rounds_since_claim())?;
        keywords.set_item("wet_until", wet_cells.map(until).collect::<HashMap<_, _>>())?;

        let arguments = (py.get_type::<Self>().getattr("from_position")?, self.rows(), self.robots());
        let remake = py.import("functools")?.call_method("partial", arguments, Some(&keywords))?;
        Ok((remake, PyTuple::empty(py)))
    }

    fn __repr__(&self) -> String {
        format!("<Game on {}: round {}, scores {:?}>", self.game.rules(), self.game.round(), self.game.scores())
    }
}
