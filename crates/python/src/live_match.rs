//! A match that Python leads round by round, so that its own bots run on its own stack, where a debugger finds them.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};

use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use rectangles::prelude::Registry;
use rectangles_bots::{Bot, BotSpec, HostOptions, Limits, MatchBuilder, Resolver, Sandbox};
use rectangles_core::{Keep, Seat, fresh_seed, ranks};
use rectangles_sim::engine::Match;

use crate::errors::{self, exception, value_error, within};
use crate::interrupt::interruptible;
use crate::kit_seat::{end_message, next_message, take_reply};
use crate::recorded_match::RecordedMatch;
use crate::rules::{self, Keywords};

fn resolver() -> Resolver {
    Resolver::new(Registry::default(), &rectangles::KITS)
}

#[pyclass(module = "rectangles._native")]
pub struct LiveMatch {
    /// `None` once it is finished or interrupted. The mutex only makes this `Sync`.
    game_match: Mutex<Option<Match>>,
    cancelled: Arc<AtomicBool>,
    seed: u64,
    move_ms: u32,
}

#[pymethods]
impl LiveMatch {
    /// Each of `seats` is a BOT, or the name of a bot that Python plays, with whether it is the latter.
    #[new]
    #[pyo3(signature = (seats, seed, move_ms, sandbox, /, **rules))]
    fn new(
        py: Python,
        seats: Vec<(String, bool)>,
        seed: Option<i128>,
        move_ms: i128,
        sandbox: Option<bool>,
        rules: Option<Keywords>,
    ) -> PyResult<Self> {
        let rules = rules::from_keywords(rules, seats.len())?;
        let seed = seed.map(errors::seed).transpose()?.unwrap_or_else(fresh_seed);
        let move_ms = within("move_ms", move_ms, 0..=u32::MAX.into())?;
        let sandbox = sandbox.map_or(Sandbox::HandedIn, |is_on| if is_on { Sandbox::All } else { Sandbox::Off });
        let host = HostOptions { sandbox, ..HostOptions::default() };

        let builder = MatchBuilder::new(Limits { move_ms, host, ..Limits::default() });
        let in_python: Vec<bool> = seats.iter().map(|(_, is_in_python)| *is_in_python).collect();
        let bots = interruptible(py, &builder.cancelled, move || find_bots(seats, host))?.map_err(exception)?;
        // A confined bot dies with the thread that started it, so that must be this one.
        let mut setup = builder.setup(&bots, rules, seed, Keep::Everything).map_err(exception)?;
        for (seat, is_in_python) in setup.seats.iter_mut().zip(in_python) {
            seat.recipe.take_if(|_| is_in_python);
        }
        Ok(Self { game_match: Mutex::new(Some(Match::new(setup))), cancelled: builder.cancelled, seed, move_ms })
    }

    #[getter]
    fn is_over(&mut self) -> PyResult<bool> {
        Ok(self.game_match()?.is_over())
    }

    /// The protocol's next message for a seat.
    fn message(&mut self, seat: Seat) -> PyResult<String> {
        let (seed, move_ms) = (self.seed, self.move_ms);
        let game_match = self.with_seat(seat)?;
        if !game_match.is_over() {
            return Ok(next_message(&game_match.seats(), seat, seed, move_ms));
        }
        let game = game_match.game();
        Ok(end_message(game, &ranks(game.scores(), |seat| game_match.record().faults[seat].is_some())))
    }

    /// Takes a seat's reply to its message, and how long it thought.
    fn reply(&mut self, seat: Seat, line: &str, nanoseconds: u64) -> PyResult<()> {
        let game_match = self.with_seat(seat)?;
        let name = game_match.record().names[seat].clone();
        take_reply(&mut game_match.seats(), seat, &name, line, nanoseconds)
    }

    /// Plays at most so many rounds.
    fn advance(&mut self, py: Python, rounds: u64) -> PyResult<()> {
        let mut game_match = self.take()?;
        let cancelled = self.cancelled.clone();
        let play = move || {
            for _ in 0..rounds {
                if game_match.is_over() || cancelled.load(Ordering::Relaxed) {
                    break;
                }
                game_match.step();
                game_match.check_not_abandoned()?;
            }
            Ok(game_match)
        };
        self.game_match = Mutex::new(Some(interruptible(py, &self.cancelled, play)?.map_err(exception)?));
        Ok(())
    }

    fn finish(&mut self, py: Python) -> PyResult<RecordedMatch> {
        self.advance(py, u64::MAX)?;
        let game_match = self.take()?;
        interruptible(py, &self.cancelled, move || RecordedMatch::new(game_match.finish().record))
    }

    /// Ends the outside bots. A traceback may keep this object for a long time.
    fn close(&mut self) {
        _ = self.take();
    }
}

impl LiveMatch {
    fn slot(&mut self) -> &mut Option<Match> {
        self.game_match.get_mut().expect("the mutex is never locked")
    }

    fn game_match(&mut self) -> PyResult<&mut Match> {
        self.slot().as_mut().ok_or_else(closed)
    }

    fn take(&mut self) -> PyResult<Match> {
        self.slot().take().ok_or_else(closed)
    }

    fn with_seat(&mut self, seat: Seat) -> PyResult<&mut Match> {
        let game_match = self.game_match()?;
        if seat < game_match.game().players() { Ok(game_match) } else { Err(value_error("there is no such seat")) }
    }
}

fn closed() -> PyErr {
    PyRuntimeError::new_err("the match is closed")
}

/// `idle` holds each seat that Python plays.
pub fn find_bots(seats: Vec<(String, bool)>, host: HostOptions) -> rectangles_base::Result<Vec<Bot>> {
    let resolver = resolver();
    let mut bots = Vec::new();
    for (word, is_in_python) in seats {
        let spec = BotSpec::parse(&word);
        let mut bot = if is_in_python { resolver.shipped("idle") } else { resolver.find(&spec)? };
        if is_in_python {
            bot.spec = spec;
            bot.name = word;
        }
        bots.push(bot);
    }

    resolver.prepare_all(&mut bots, host)?;
    Ok(bots)
}
