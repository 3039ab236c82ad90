//! Prints a game as it stands, for `play` and `replay`.

use rectangles_base::Result;
use rectangles_core::{Fault, Game, Pos, Record, Rect, Seat, ranks, seat_letter};
use rectangles_render::{coloured_board, lettered_board, seat_style, wetness_board};
use serde_json::{Value, json};

use super::output::{self, BOLD};
use super::ranges::corners_json;

const ROW_NUMBER_COLUMNS: usize = 5;

pub fn to_json(game: &Game) -> Value {
    let robots: Vec<_> = game.robots().chunks(game.rules().robots).collect();
    let mut state = json!({
        "round": game.round(), "end": game.end(), "scores": game.scores(), "board": game.board().rows(), "robots": robots,
    });
    add_wet_cells(&mut state, game, game.board().bounds());
    state
}

/// Each as `[x, y, rounds for which it stays wet]`, if the game has that rule.
fn add_wet_cells(state: &mut Value, game: &Game, cells: Rect) {
    if game.rules().wet > 0 {
        let wet = cells.cells().map(|pos| (pos.x, pos.y, game.wet_rounds(pos))).filter(|&(_, _, rounds)| rounds > 0);
        state["wet"] = json!(wet.collect::<Vec<_>>());
    }
}

/// With a crop, `board` and `wet` have only those cells.
pub fn to_cropped_json(game: &Game, crop: Option<Rect>) -> Value {
    let mut state = to_json(game);
    if let Some(crop) = crop {
        let row = |y| (crop.left..=crop.right).map(|x| game.board().at(Pos::new(x, y)).letter()).collect();
        state["board"] = json!((crop.top..=crop.bottom).map(row).collect::<Vec<String>>());
        state["crop"] = json!(corners_json(crop));
        add_wet_cells(&mut state, game, crop);
    }
    state
}

pub fn print(game: &Game, record: &Record) -> Result<()> {
    print_board(game)?;
    print_result(game, record)
}

/// With the round and the scores above it, its coordinates and its robots.
pub fn print_lettered_board(game: &Game, crop: Option<Rect>) -> Result<()> {
    let score = |(seat, score): (Seat, &u32)| format!("{} {score}", seat_letter(seat));
    let scores: Vec<String> = game.scores().iter().enumerate().map(score).collect();
    output::say(format!("{BOLD}Round {}{BOLD:#}: {}", game.round(), scores.join(", ")))?;

    let bounds = game.board().bounds();
    if crop.is_none() && output::has_colour() && bounds.width() as usize + ROW_NUMBER_COLUMNS > columns() {
        print_board(game)?;
        output::note("The board is too wide for coordinates and robots. To see them, choose a part of it with --crop.");
        return Ok(());
    }
    let cells = crop.unwrap_or(bounds);
    output::say(lettered_board(game, cells))?;
    if cells.cells().any(|pos| game.wet_rounds(pos) > 0) {
        output::say("The rounds for which each cell stays wet, where + is 10 or more:")?;
        output::say(wetness_board(game, cells))?;
    }
    Ok(())
}

fn columns() -> usize {
    terminal_size::terminal_size().map_or(100, |(width, _)| width.0.into())
}

pub fn print_result(game: &Game, record: &Record) -> Result<()> {
    let so_far = |fault: &&Fault| fault.round <= game.round();
    let faults: Vec<Option<&Fault>> = record.faults.iter().map(|fault| fault.as_ref().filter(so_far)).collect();
    print_scores(game, &record.names, &ranks(game.scores(), |seat| faults[seat].is_some()))?;

    let ending = game.end().map(|end| format!(". Match over: {}", end.reason(game.rules()))).unwrap_or_default();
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
        output::say(coloured_board(game.board(), columns()))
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
