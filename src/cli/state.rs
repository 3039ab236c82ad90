//! Prints a game as it stands, for `play` and `replay`.

use serde_json::{Value, json};

use super::output;
use rectangles_base::Result;
use rectangles_core::Record;
use rectangles_core::{Fault, Game, Seat, ranks, seat_letter};
use rectangles_render::{coloured_board, seat_style};

pub fn to_json(game: &Game) -> Value {
    let robots: Vec<_> = game.robots().chunks(game.rules().robots).collect();
    json!({"round": game.round(), "end": game.end(), "scores": game.scores(), "board": game.board().rows(), "robots": robots})
}

pub fn print(game: &Game, record: &Record) -> Result<()> {
    print_board(game)?;
    let so_far = |fault: &&Fault| fault.round <= game.round();
    let faults: Vec<Option<&Fault>> = record.faults.iter().map(|fault| fault.as_ref().filter(so_far)).collect();
    print_scores(game, &record.names, &ranks(game.scores(), |seat| faults[seat].is_some()))?;

    let ending = game.end().map(|end| format!(": {}", end.reason())).unwrap_or_default();
    let seed = record.seed.map(|seed| format!(" Seed {seed}.")).unwrap_or_default();
    output::say(format!("\nRound {}{ending}.{seed}", game.round()))?;
    for (name, fault) in record.names.iter().zip(faults) {
        if let Some(fault) = fault {
            output::say(output::fault(name, fault))?;
        }
    }
    Ok(())
}

fn print_board(game: &Game) -> Result<()> {
    if output::has_colour() {
        let columns = terminal_size::terminal_size().map_or(100, |(width, _)| width.0.into());
        output::say(coloured_board(game.board(), columns))
    } else {
        output::say(game.board().rows().join("\n") + "\n")
    }
}

fn print_scores(game: &Game, names: &[String], ranks: &[u32]) -> Result<()> {
    let mut seats: Vec<Seat> = (0..game.players()).collect();
    seats.sort_by_key(|&seat| ranks[seat]);
    let rows = seats.iter().map(|&seat| {
        let score = game.scores()[seat];
        let share = 100.0 * f64::from(score) / f64::from(game.rules().claimable());
        let letter = seat_letter(seat).to_string();
        vec![ranks[seat].to_string(), letter, names[seat].clone(), score.to_string(), format!("{share:.1}%")]
    });
    let table = output::table(["Rank>", "Seat", "Bot", "Score>", "Share>"], rows);

    let mut lines = table.lines();
    output::say(format!("   {}", lines.next().unwrap_or_default()))?;
    for (line, seat) in lines.zip(seats) {
        let swatch = if output::has_colour() { format!("{0}██{0:#}", seat_style(seat)) } else { "  ".to_owned() };
        output::say(format!("{swatch} {line}"))?;
    }
    Ok(())
}
