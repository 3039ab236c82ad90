//! The strip under a picture of the board: the round, and each player's name and score in the order of rank.

use rectangles_base::{shortened, with_commas};
use rectangles_core::{Game, Pos, Record, Rect, Seat, ranks};

use super::canvas::{Canvas, Lettering};
use super::palette::{Palette, Tone};
use super::raster::is_on_pattern;

/// A narrower picture is widened to this, so that there is room for the words.
pub const MIN_WIDTH: i32 = 160;
/// In multiples of the size of the text.
const MIN_COLUMN_WIDTH: i32 = 12;
const MAX_NAME_CHARS: usize = 100;

/// Its size depends only on its width and the number of players, so it is the same in all frames of an animation.
pub fn caption(record: &Record, game: &Game, width: i32, patterns: bool) -> Canvas {
    let lettering = Lettering::new((width / 30).max(13));
    let text_size = lettering.size;
    let chars_in = |pixels: i32| (pixels / lettering.letter_width()) as usize;
    let line_height = text_size * 3 / 2;
    let margin = text_size / 2;
    let players = game.players() as i32;
    let columns = (width / (MIN_COLUMN_WIDTH * text_size)).clamp(1, players);
    let rows = (players + columns - 1) / columns;
    let mut canvas = Canvas::new(width, margin + (1 + rows) * line_height, Palette::CANVAS);
    canvas.fill(Rect::sized(Pos::new(0, 0), width, text_size / 10), Palette::INK);

    let mut heading = format!("Round {}", with_commas(game.round().into()));
    if let Some(end) = game.end() {
        let with_reason = format!("{heading}: {}", end.reason(game.rules()));
        if with_reason.len() <= chars_in(width - 2 * margin) {
            heading = with_reason;
        }
    }
    canvas.write(&heading, Pos::new(margin, margin), &lettering);

    let fault_of = |seat: Seat| record.faults[seat].as_ref().filter(|fault| fault.round <= game.round());
    let ranks = ranks(game.scores(), |seat| fault_of(seat).is_some());
    let mut seats: Vec<Seat> = (0..game.players()).collect();
    seats.sort_by_key(|&seat| ranks[seat]);

    let column_width = width / columns;
    for (place, seat) in (0..).zip(seats) {
        let left = margin + place % columns * column_width;
        let top = margin + (1 + place / columns) * line_height;
        let room = chars_in(column_width - 2 * margin - text_size - margin);
        let fault = fault_of(seat).map_or(String::new(), |fault| format!(" ({})", fault.kind.name()));
        let label = format!("{} {}{fault}", game.scores()[seat], shortened(&record.names[seat], MAX_NAME_CHARS));
        let label = if label.chars().count() > room { shortened(&label, room - 1) } else { label };

        canvas.paste(&swatch(seat, text_size, patterns), Pos::new(left, top));
        canvas.write(&label, Pos::new(left + text_size + margin, top), &lettering);
    }
    canvas
}

fn swatch(seat: Seat, side: i32, patterns: bool) -> Canvas {
    let mut swatch = Canvas::new(side, side, Palette::index(seat, Tone::Full));
    for pixel in swatch.bounds().cells() {
        if patterns && is_on_pattern(seat, pixel.x, pixel.y, side / 2) {
            swatch.set(pixel, Palette::index(seat, Tone::Pattern));
        }
    }
    swatch
}
