//! Who plays each seat of an environment.

use pyo3::prelude::*;
use rectangles_base::Result;
use rectangles_bots::{Bot, HostOptions, MatchBuilder};
use rectangles_core::{Keep, Record, Rules, Seat};
use rectangles_sim::engine::Match;

use crate::errors::exception;
use crate::kit_seat::{KitSeat, Raised};
use crate::live_match::find_bots;
use crate::table::Table;

/// The fields of `Player` in `_opponents.py`.
#[derive(FromPyObject)]
pub struct Player {
    /// A BOT, unless one of the other two is set.
    name: String,
    /// Whether its actions come in the array of a step, as a learner's and a callable's do.
    is_driven: bool,
    /// Makes a `KitPlayer` for each match.
    new_kit_player: Option<Py<PyAny>>,
}

pub struct Lineup {
    /// Python's number for it.
    pub number: i32,
    players: Vec<Player>,
    bots: Vec<Bot>,
}

impl Lineup {
    pub fn new(py: Python, number: i32, players: Vec<Player>) -> PyResult<Self> {
        let seats = players.iter().map(|player| (player.name.clone(), player.is_in_python())).collect();
        let bots = py.detach(|| find_bots(seats, HostOptions::default())).map_err(exception)?;
        Ok(Self { number, players, bots })
    }

    pub fn players(&self) -> usize {
        self.players.len()
    }

    pub fn is_driven(&self, seat: Seat) -> bool {
        self.players[seat].is_driven
    }

    /// A class needs the GIL, so more threads would only wait for each other.
    pub fn has_kit_classes(&self) -> bool {
        self.players.iter().any(|player| player.new_kit_player.is_some())
    }

    /// A match before round 0. One with an `opening` repeats those rounds, whatever the players answer.
    pub fn seat(&self, host: &Host, rules: Rules, seed: u64, opening: Option<&Record>) -> Result<Table> {
        if self.players.iter().all(|player| player.is_driven) {
            let names = self.bots.iter().map(|bot| bot.name.clone()).collect();
            return Ok(Table::without_bots(Record::new(rules, Some(seed), names, Keep::Moves)));
        }
        let mut setup = host.builder.setup(&self.bots, rules, seed, Keep::Moves)?;
        setup.branch_of = opening.cloned();
        for (seat, player) in self.players.iter().enumerate().filter(|(_, player)| player.is_in_python()) {
            setup.seats[seat].recipe = None;
            let Some(make) = &player.new_kit_player else { continue };
            let kit_player = Python::attach(|py| make.call0(py)).map_err(|error| host.raise(error))?;
            let (name, raised) = (player.name.clone(), host.raised.clone());
            setup.external_players.push(Box::new(KitSeat { player: kit_player, name, seat, match_seed: seed, raised }));
        }
        Ok(Table::WithBots(Box::new(Match::new(setup))))
    }
}

/// What the matches of a batch share.
pub struct Host {
    pub builder: MatchBuilder,
    pub raised: Raised,
}

impl Host {
    fn raise(&self, error: PyErr) -> rectangles_base::Error {
        self.raised.lock().expect("no holder panics").get_or_insert(error);
        rectangles_base::Error::Failed("an opponent has raised an exception".to_owned())
    }
}

impl Player {
    fn is_in_python(&self) -> bool {
        self.is_driven || self.new_kit_player.is_some()
    }
}
