//! Prints a game as it stands, for `play` and `replay`.

use serde_json::{Value, json};

use super::output;
use rectangles_base::Result;
use rectangles_core::Record;
use rectangles_core::{Game, ranks, seat_letter};
use rectangles_render::{coloured_board, seat_style};

pub fn to_json(game: &Game) -> Value {
    let robots: Vec<_> = game.robots().chunks(game.rules().robots).collect();
    json!({"round": game.round(), "end": game.end(), "scores": game.scores(), "board": game.board().rows(), "robots": robots})
}

pub fn print(game: &Game, record: &Record) -> Result<()> {
    if output::has_colour() {
        let columns = terminal_size::terminal_size().map_or(100, |(width, _)| width.0.into());
        output::say(coloured_board(game.board(), columns))?;
    } else {
        output::say(game.board().rows().join("\n") + "\n")?;
    }
    let fault = |seat: usize| record.faults[seat].as_ref().filter(|fault| fault.round <= game.round());
    let ranks = ranks(game.scores(), |seat| fault(seat).is_some());
    let mut seats: Vec<usize> = (0..game.players()).collect();
    seats.sort_by_key(|&seat| ranks[seat]);
    let rows = seats.iter().map(|&seat| {
        let score = game.scores()[seat];
        let share = 100.0 * f64::from(score) / f64::from(game.rules().claimable());
        let (rank, letter) = (ranks[seat].to_string(), seat_letter(seat).to_string());
        vec![rank, letter, record.names[seat].clone(), score.to_string(), format!("{share:.1}%")]
    });
    let table = output::table(["Rank>", "Seat", "Bot", "Score>", "Share>"], rows);
    for (line, seat) in table.lines().zip([None].into_iter().chain(seats.iter().map(Some))) {
        let swatch = seat.filter(|_| output::has_colour()).map(|&seat| format!("{0}██{0:#}", seat_style(seat)));
        output::say(format!("{} {line}", swatch.unwrap_or_else(|| "  ".to_owned())))?;
    }
    let ending = game.end().map(|end| format!(": {}", end.reason())).unwrap_or_default();
    let seed = record.seed.map(|seed| format!(" Seed {seed}.")).unwrap_or_default();
    output::say(format!("\nRound {}{ending}.{seed}", game.round()))?;
    for (name, fault) in (0..game.players()).filter_map(|seat| Some((&record.names[seat], fault(seat)?))) {
        output::say(output::fault(name, fault))?;
    }
    Ok(())
}
