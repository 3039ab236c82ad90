//! A board in a colour terminal, two rows to a line so that cells come out square.

use std::fmt::Write;

use anstyle::{Ansi256Color, Color, Style};
use rectangles_core::{Board, Cell, Pos, Seat};

use super::palette::{Palette, Rgb, Tone, seat_colour};

/// The nearest of the 256 colours that every terminal has.
fn nearest_colour(rgb: Rgb) -> Option<Color> {
    // From number 16 on they are a cube, with six levels of each channel.
    const LEVELS: [u8; 6] = [0, 95, 135, 175, 215, 255];
    let level = |channel: u8| (0..6).min_by_key(|&level| LEVELS[level as usize].abs_diff(channel)).unwrap_or(0);
    let [red, green, blue] = rgb.map(level);
    Some(Ansi256Color(16 + 36 * red + 6 * green + blue).into())
}

pub fn seat_style(seat: Seat) -> Style {
    Style::new().fg_color(nearest_colour(seat_colour(seat)))
}

/// A board wider than `columns` shows only every so many cells.
pub fn coloured_board(board: &Board, columns: usize) -> String {
    let bounds = board.bounds();
    let palette = Palette::new(false);
    let stride = (bounds.width() as usize).div_ceil(columns.max(1));
    let colour = |x: i32, y: i32| match board.cell(Pos::new(x, y))? {
        Cell::Blank => nearest_colour([0xff; 3]),
        Cell::Painted(seat) => nearest_colour(palette.0[usize::from(Palette::index(seat, Tone::Wash))]),
        Cell::Claimed(seat) => nearest_colour(seat_colour(seat)),
    };

    let mut text = String::new();
    for y in (0..bounds.height()).step_by(2 * stride) {
        let mut current = Style::new();
        for x in (0..bounds.width()).step_by(stride) {
            let style = Style::new().fg_color(colour(x, y)).bg_color(colour(x, y + stride as i32));
            if style != current {
                current = style;
                _ = write!(text, "{style}");
            }
            text.push('▀');
        }
        _ = writeln!(text, "{current:#}");
    }
    text
}
