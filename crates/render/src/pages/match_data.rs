//! A match as the player reads it: what the referee did in each round, so that the player needs no rules.
//!
//! `steps` has a byte for each robot in each round from 0: its move, and above that the [`Effect`] on its new cell.
//! `claims` has little-endian 32-bit words. For each claim they are its round, seat, left, top, right and bottom, a
//! number of runs, and then each run's first cell and length. Both are compressed with zlib, and in Base64.

use base64::prelude::{BASE64_STANDARD, Engine};
use rectangles_base::{printable, shortened};
use rectangles_core::{
    Cell, Cut, FaultKind, Game, Moment, Move, Pos, Record, Rules, Seat, SeatLog, Story, ranks, seat_letter,
};
use serde::Serialize;

use super::layout::MAX_NAME_CHARS;
use crate::palette::{Palette, Tone, css, ink_on, seat_colour};
use crate::shapes::Shapes;

const MOVE_BITS: u8 = 3;
const COMPRESSION_LEVEL: u8 = 3;

#[derive(Clone, Copy)]
enum Effect {
    Paints = 0,
    Blanks = 1,
    Nothing = 2,
}

#[derive(Serialize)]
pub struct MatchData<'a> {
    rules: Rules,
    setting: String,
    rounds: u32,
    end: Option<String>,
    seats: Vec<SeatData<'a>>,
    /// Each robot's first cell, counted row by row.
    places: Vec<usize>,
    steps: String,
    claims: String,
    palettes: Palettes,
    cuts: Vec<CutData>,
    captions: Vec<Moment>,
    turning_points: Vec<Moment>,
}

#[derive(Serialize)]
struct CutData {
    round: u32,
    seat: Seat,
    shapes: Shapes,
    text: String,
}

#[derive(Serialize)]
struct SeatData<'a> {
    name: String,
    letter: char,
    rank: u32,
    fault: Option<FaultData<'a>>,
    /// Without its marks, which are in `shapes`.
    log: Option<SeatLog>,
    shapes: Vec<(u32, Shapes)>,
}

#[derive(Serialize)]
struct FaultData<'a> {
    kind: FaultKind,
    round: u32,
    /// It quotes the log, so it is as private.
    message: Option<&'a str>,
}

#[derive(Serialize)]
struct Palettes {
    light: Colours,
    dark: Colours,
}

#[derive(Serialize)]
struct Colours {
    canvas: String,
    ink: String,
    seats: Vec<SeatColours>,
}

#[derive(Serialize)]
struct SeatColours {
    ground: [String; 4],
    wash: String,
    stroke: String,
    pattern: String,
    text: String,
}

impl<'a> MatchData<'a> {
    pub fn new(record: &'a Record, logs_of: &[Seat]) -> Self {
        let mut game = record.game_at(0);
        let mut changes = Changes::default();
        changes.add_round(&game, &record.places, &vec![Move::Stay; record.places.len()]);
        let mut before = Vec::new();
        for round in 1..=record.rounds() {
            before.clear();
            before.extend(game.robots().iter().flatten());
            game.step(record.moves_of(round));
            changes.add_round(&game, &before, record.moves_of(round));
        }

        let names: Vec<String> = record.names.iter().map(|name| isolated(printable(name))).collect();
        let short_names: Vec<String> =
            record.names.iter().map(|name| isolated(shortened(name, MAX_NAME_CHARS))).collect();
        let Story { cuts, captions, turning_points } = Story::new(record, &record.events(), &short_names);
        let cut_data = |cut: &Cut| CutData {
            round: cut.round,
            seat: cut.seat,
            shapes: Shapes::of_cut(cut),
            text: cut.in_words(&short_names),
        };
        let ranks = ranks(game.scores(), |seat| record.faults[seat].is_some());
        let seat_data = |seat: Seat| {
            let shows_log = logs_of.contains(&seat);
            let fault = record.faults[seat].as_ref().map(|fault| FaultData {
                kind: fault.kind,
                round: fault.round,
                message: shows_log.then_some(&fault.message),
            });
            let mut log = shows_log.then(|| record.logs[seat].clone());
            let marks = log.as_mut().map(SeatLog::take_marks).unwrap_or_default();
            SeatData {
                name: names[seat].clone(),
                letter: seat_letter(seat),
                rank: ranks[seat],
                fault,
                log,
                shapes: marks.iter().map(|(round, marks)| (*round, Shapes::of(marks, &record.rules))).collect(),
            }
        };

        let players = record.names.len();
        let seed = record.seed.map_or(String::new(), |seed| format!(", seed {seed}"));
        Self {
            rules: record.rules,
            setting: format!("{}{seed}", record.rules),
            rounds: record.rounds(),
            end: game.end().map(|end| end.reason(&record.rules)),
            seats: (0..players).map(seat_data).collect(),
            places: record.places.iter().map(|&pos| game.board().index(pos)).collect(),
            steps: packed(&changes.steps),
            claims: packed(&changes.claims),
            palettes: Palettes { light: Colours::new(false, players), dark: Colours::new(true, players) },
            cuts: cuts.iter().map(cut_data).collect(),
            captions,
            turning_points,
        }
    }
}

#[derive(Default)]
struct Changes {
    steps: Vec<u8>,
    claims: Vec<u8>,
}

impl Changes {
    /// `game` has just played these moves, with robots that stood on `before`.
    fn add_round(&mut self, game: &Game, before: &[Pos], moves: &[Move]) {
        for (robot, &pos) in game.robots().iter().flatten().enumerate() {
            // A move off the board goes nowhere.
            let step = if pos == before[robot] { Move::Stay } else { moves[robot] };
            let effect = match game.board().at(pos) {
                Cell::Painted(seat) if seat == robot / game.rules().robots => Effect::Paints,
                Cell::Blank => Effect::Blanks,
                _ => Effect::Nothing,
            };
            self.steps.push(step as u8 | ((effect as u8) << MOVE_BITS));
        }
        self.add_claims(game);
    }

    fn add_claims(&mut self, game: &Game) {
        // The claims' cells end the list of changes, in the order of the claims.
        let claimed: usize = game.claims().iter().map(|claim| claim.cells as usize).sum();
        let mut cells = game.changes()[game.changes().len() - claimed..].iter();
        for claim in game.claims() {
            let own_cells = cells.by_ref().take(claim.cells as usize);
            let indices: Vec<u32> = own_cells.map(|&pos| game.board().index(pos) as u32).collect();
            let runs: Vec<[u32; 2]> =
                indices.chunk_by(|&a, &b| a + 1 == b).map(|run| [run[0], run.len() as u32]).collect();

            let rect = claim.rect;
            let mut words = vec![game.round(), claim.seat as u32];
            words.extend([rect.left, rect.top, rect.right, rect.bottom].map(i32::unsigned_abs));
            words.push(runs.len() as u32);
            words.extend(runs.as_flattened());
            self.claims.extend(words.into_iter().flat_map(u32::to_le_bytes));
        }
    }
}

/// A name that may be written from right to left is fenced off, or it would reorder the numbers beside it.
fn isolated(name: String) -> String {
    if name.chars().any(|letter| letter >= '\u{590}') { format!("\u{2068}{name}\u{2069}") } else { name }
}

fn packed(bytes: &[u8]) -> String {
    BASE64_STANDARD.encode(miniz_oxide::deflate::compress_to_vec_zlib(bytes, COMPRESSION_LEVEL))
}

impl Colours {
    fn new(dark: bool, players: usize) -> Self {
        let palette = Palette::new(dark);
        let colour = |index: u8| css(palette.0[usize::from(index)]);
        let seat_colours = |seat: Seat| {
            let tone = |tone: Tone| colour(Palette::index(seat, tone));
            SeatColours {
                ground: Tone::OF_GROUND.map(tone),
                wash: tone(Tone::Wash),
                stroke: tone(Tone::Stroke),
                pattern: tone(Tone::Pattern),
                text: css(ink_on(seat_colour(seat))),
            }
        };
        let seats = (0..players).map(seat_colours).collect();
        Self { canvas: colour(Palette::CANVAS), ink: colour(Palette::INK), seats }
    }
}
