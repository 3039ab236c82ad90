//! The messages that one seat was sent, worked out from a record, so that a bot can be run on them in a debugger.

use std::io::{self, Write};

use super::message::{Message, Start};
use crate::game::{Seat, Sight, ranks, seat_seed};
use crate::record::Record;

/// Writes the messages up to the one that asks for round `last`.
pub fn write_transcript(record: &Record, seat: Seat, last: u32, out: &mut dyn Write) -> io::Result<()> {
    let mut line = Vec::new();
    let mut send = |message: Message| {
        message.write(&mut line);
        out.write_all(&line)
    };
    let start = start_message(record, seat);
    let mut left_us = start.total_ms.map(|total_ms| u64::from(total_ms) * 1_000);
    send(Message::Start(start))?;

    let fault = &record.faults[seat];
    let last = fault.as_ref().map_or(last, |fault| fault.round.min(last));
    let mut game = record.game_at(0);
    let mut sight = Sight::default();
    for round in 1..=last {
        sight.update(&game, seat);
        send(Message::round(&game, sight.robots(&game), left_us.map(|left| (left / 1_000) as u32)))?;
        let thinking_us = record.logs[seat].thinking_us.get(round as usize).copied().unwrap_or(0);
        left_us = left_us.map(|left| left.saturating_sub(thinking_us.into()));
        game.step(record.moves_of(round));
    }

    if game.end().is_some() && fault.is_none() {
        let ranks = ranks(game.scores(), |seat| record.faults[seat].is_some());
        send(Message::End { scores: game.scores().into(), ranks: ranks.into() })?;
    }
    Ok(())
}

/// The one that was recorded, or else the one that an outside bot in that seat would have got.
fn start_message(record: &Record, seat: Seat) -> Start {
    if let Some(line) = &record.logs[seat].start_message
        && let Ok(Message::Start(start)) = serde_json::from_str(line)
    {
        return start;
    }
    Start::new(seat, record.names.len(), seat_seed(record.seed.unwrap_or(0), seat), record.rules)
}
