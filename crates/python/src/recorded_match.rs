//! Matches that have been played: fresh ones, replays and those of a results file.

use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard};

use numpy::{PyArray3, PyArrayMethods};
use pyo3::prelude::*;
use pyo3::types::PyDict;
use rectangles_base::{Error, write_whole};
use rectangles_core::{End, Game, Record, Seat, ranks};
use rectangles_render::Player;
use rectangles_tournament::Store;

use crate::arrays::array;
use crate::errors::{exception, value_error, within};
use crate::game::PyGame;
use crate::rules;

/// A match with all its moves. In a notebook it shows itself in the browser player.
#[pyclass(name = "Match", module = "rectangles", frozen)]
pub struct RecordedMatch {
    record: Arc<Record>,
    last: Game,
}

impl RecordedMatch {
    /// The record must have round 0.
    pub fn new(record: Record) -> Self {
        Self { last: record.game_at(record.rounds()), record: Arc::new(record) }
    }

    pub fn record(&self) -> &Record {
        &self.record
    }

    fn player(&self, has_logs: bool) -> PyResult<Player> {
        let seats: Vec<Seat> = (0..self.record.names.len()).filter(|_| has_logs).collect();
        Player::new(&self.record, &seats).map_err(exception)
    }
}

#[pymethods]
impl RecordedMatch {
    /// The players' names by seat.
    #[getter]
    fn names(&self) -> Vec<String> {
        self.record.names.clone()
    }

    /// Claimed cells by seat.
    #[getter]
    fn scores(&self) -> Vec<u32> {
        self.last.scores().to_vec()
    }

    /// By seat, from 1. Equal scores share a rank, and a bot that faulted is last.
    #[getter]
    fn ranks(&self) -> Vec<u32> {
        ranks(self.last.scores(), |seat| self.record.faults[seat].is_some())
    }

    /// By seat: what went wrong, or None.
    #[getter]
    fn faults(&self) -> Vec<Option<String>> {
        self.record.faults.iter().map(|fault| fault.as_ref().map(ToString::to_string)).collect()
    }

    /// The match's seed, if it is known.
    #[getter]
    fn seed(&self) -> Option<u64> {
        self.record.seed
    }

    /// The last round that was played.
    #[getter]
    fn rounds(&self) -> u32 {
        self.record.rounds()
    }

    /// "full", "stalled" or "max_rounds", or None if the record stops before the end.
    #[getter]
    fn end(&self) -> Option<&'static str> {
        self.last.end().map(End::name)
    }

    /// The rules, as keywords.
    #[getter]
    fn rules<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        rules::to_keywords(py, &self.record.rules)
    }

    /// A new uint8 array of actions, indexed [round - 1, seat, robot]. Each is a place in MOVES.
    #[getter]
    fn moves<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray3<u8>>> {
        let record = &self.record;
        let numbers = array(py, record.moves.iter().map(|&step| step as u8).collect())?;
        numbers.reshape([record.rounds() as usize, record.names.len(), record.rules.robots])
    }

    /// The game after a round, or after the last.
    #[pyo3(signature = (round=None))]
    fn game_at(&self, round: Option<i128>) -> PyResult<PyGame> {
        let Some(round) = round else { return Ok(PyGame::placed(self.last.clone())) };
        let round = within("the round", round, 0..=self.record.rounds().into())?;
        Ok(PyGame::placed(self.record.game_at(round)))
    }

    /// The game before each row of `moves`, so that the two can be zipped.
    fn games(&self) -> Games {
        Games { game: self.record.game_at(0), record: self.record.clone() }
    }

    /// Writes a replay file, with every seat's log and marks.
    fn save(&self, path: PathBuf) -> PyResult<()> {
        if Store::is_ours(&path) {
            return Err(exception(Error::in_file(&path, "is a results file, so it is not replaced")));
        }
        write_whole(&path, |out| self.record.write_json(&self.last, out)).map_err(exception)
    }

    /// One page that plays the match in a browser. With `logs` it has every seat's log and marks.
    #[pyo3(signature = (*, logs = false))]
    fn html(&self, logs: bool) -> PyResult<String> {
        Ok(self.player(logs)?.page())
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyAny>, (String,))> {
        let mut json = Vec::new();
        self.record.write_json(&self.last, &mut json)?;
        Ok((py.import("rectangles._native")?.getattr("match_from_json")?, (String::from_utf8(json)?,)))
    }

    fn _repr_html_(&self) -> PyResult<String> {
        Ok(self.player(true)?.fragment())
    }

    fn __repr__(&self) -> String {
        let results = self.record.names.iter().zip(self.last.scores()).map(|(name, score)| format!("{name} {score}"));
        format!("<Match of {} rounds: {}>", self.record.rounds(), Vec::from_iter(results).join(", "))
    }
}

#[pyclass(module = "rectangles._native")]
struct Games {
    record: Arc<Record>,
    game: Game,
}

#[pymethods]
impl Games {
    fn __iter__(this: PyRef<Self>) -> PyRef<Self> {
        this
    }

    fn __next__(&mut self) -> Option<PyGame> {
        let round = self.game.round() + 1;
        if round > self.record.rounds() {
            return None;
        }
        let before = self.game.clone();
        self.game.step(self.record.moves_of(round));
        Some(PyGame::placed(before))
    }
}

/// What unpickles a match.
#[pyfunction]
pub fn match_from_json(text: &str) -> PyResult<RecordedMatch> {
    Record::from_json(text).map(RecordedMatch::new).map_err(value_error)
}

/// Reads a replay file.
#[pyfunction]
pub fn load_replay(path: PathBuf) -> PyResult<RecordedMatch> {
    if Store::is_ours(&path) {
        return Err(exception(Error::in_file(&path, "is a results file; read it with load_results")));
    }
    Record::load(&path).map(RecordedMatch::new).map_err(exception)
}

#[pyclass(module = "rectangles._native", frozen)]
pub struct ResultsFile(Mutex<Store>);

#[pymethods]
impl ResultsFile {
    #[new]
    fn new(path: PathBuf) -> PyResult<Self> {
        Ok(Self(Mutex::new(Store::open(&path).map_err(exception)?.0)))
    }

    /// The numbers of the matches whose replays were kept.
    fn numbers(&self) -> PyResult<Vec<u64>> {
        self.store().replay_indices().map_err(exception)
    }

    fn replay(&self, number: u64) -> PyResult<RecordedMatch> {
        let store = self.store();
        let missing = || Error::in_file(store.path(), format!("has no replay of match {number}"));
        store.replay(number).and_then(|record| record.ok_or_else(missing)).map(RecordedMatch::new).map_err(exception)
    }
}

impl ResultsFile {
    fn store(&self) -> MutexGuard<'_, Store> {
        self.0.lock().expect("no holder panics")
    }
}
