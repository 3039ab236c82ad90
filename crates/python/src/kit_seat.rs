//! The protocol, for a kit's class that plays inside this process.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use pyo3::prelude::*;
use rectangles_base::Error;
use rectangles_core::protocol::{Message, Reply, Start};
use rectangles_core::{Game, Seat, Sight, seat_seed};
use rectangles_sim::engine::{ExternalPlayer, SeatAccess};

use crate::errors::value_error;

/// Where a seat leaves the exception that it raised, for the call that is waiting on its match.
pub type Raised = Arc<Mutex<Option<PyErr>>>;

/// A `KitPlayer` of `_kit_player.py`, which a match asks by itself.
pub struct KitSeat {
    pub player: Py<PyAny>,
    pub name: String,
    pub seat: Seat,
    pub match_seed: u64,
    pub raised: Raised,
}

impl ExternalPlayer for KitSeat {
    fn play(&mut self, seats: &mut SeatAccess) {
        let message = next_message(seats, self.seat, self.match_seed, 0);
        let played = Python::attach(|py| {
            let (line, nanoseconds): (String, u64) = self.player.call_method1(py, "answer", (message,))?.extract(py)?;
            take_reply(seats, self.seat, &self.name, &line, nanoseconds)
        });
        if let Err(error) = played {
            self.raise(error);
            seats.abandon(Error::Failed(format!("{} has raised an exception", self.name)));
        }
    }

    fn end(&mut self, seats: &mut SeatAccess, ranks: &[u32]) {
        let message = end_message(seats.game(), ranks);
        if let Err(error) = Python::attach(|py| self.player.call_method1(py, "end", (message,)).map(drop)) {
            self.raise(error);
        }
    }
}

impl KitSeat {
    fn raise(&self, error: PyErr) {
        self.raised.lock().expect("no holder panics").get_or_insert(error);
    }
}

/// For a match that is not over.
pub fn next_message(seats: &SeatAccess, seat: Seat, match_seed: u64, move_ms: u32) -> String {
    let game = seats.game();
    if seats.round() == 0 {
        let start = Start::new(seat, game.players(), seat_seed(match_seed, seat), *game.rules());
        return line_of(&Message::Start(Start { move_ms, marks: seats.wants_marks(seat), ..start }));
    }
    let mut sight = Sight::default();
    sight.update(game, seat);
    line_of(&Message::round(game, sight.robots(game), None))
}

pub fn end_message(game: &Game, ranks: &[u32]) -> String {
    line_of(&Message::End { scores: game.scores().into(), ranks: ranks.into() })
}

/// `nanoseconds` is how long the seat thought.
pub fn take_reply(seats: &mut SeatAccess, seat: Seat, name: &str, line: &str, nanoseconds: u64) -> PyResult<()> {
    let (rules, round) = (*seats.game().rules(), seats.round());
    let bad = |reply| value_error(format!("{name} in round {round}: {reply}"));

    let reply = Reply::parse(line.as_bytes()).map_err(bad)?;
    if round == 0 {
        seats.place(seat, &reply.places(&rules).map_err(bad)?);
    } else {
        seats.order(seat, &reply.moves(&rules).map_err(bad)?);
    }
    seats.mark(seat, reply.marks());
    seats.add_thinking_time(seat, Duration::from_nanos(nanoseconds));
    Ok(())
}

fn line_of(message: &Message) -> String {
    let mut line = Vec::new();
    message.write(&mut line);
    String::from_utf8_lossy(&line).into_owned()
}
