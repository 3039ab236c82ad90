//! The messages that one seat was sent, worked out from a record, so that a bot can be run on them in a debugger.

use std::io::{self, Write};

use super::Limits;
use super::protocol::{Message, Start, VERSION};
use crate::game::{Seat, Sight, ranks};
use crate::sim::{Record, seat_seed};

/// Writes the messages up to the one that asks for round `last`.
pub fn write_transcript(record: &Record, seat: Seat, last: u32, out: &mut dyn Write) -> io::Result<()> {
    let (mut game, mut sight, mut line) = (record.game_at(0), Sight::default(), Vec::new());
    let mut send = |message: Message| {
        message.write(&mut line);
        out.write_all(&line)
    };
    let greeting = record.diaries[seat].greeting.as_ref().and_then(|line| serde_json::from_str(line).ok());
    send(greeting.unwrap_or_else(|| {
        let (seed, move_ms) = (seat_seed(record.seed.unwrap_or(0), seat), Limits::default().move_ms);
        Message::Start(Start {
            protocol: VERSION,
            you: seat,
            players: game.players(),
            seed,
            move_ms,
            rules: record.rules,
            params: Default::default(),
            marks: false,
        })
    }))?;
    for round in 1..=record.faults[seat].as_ref().map_or(last, |fault| fault.round.min(last)) {
        sight.update(&game, seat);
        send(Message::round(&game, sight.robots(&game)))?;
        game.step(record.moves_of(round));
    }
    if game.end().is_some() && record.faults[seat].is_none() {
        let ranks = ranks(game.scores(), |seat| record.faults[seat].is_some());
        send(Message::End { scores: game.scores().into(), ranks: ranks.into() })?;
    }
    Ok(())
}
