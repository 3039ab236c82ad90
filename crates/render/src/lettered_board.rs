//! A board as letters, with its coordinates and its robots.

use std::fmt::Write;

use anstyle::Style;
use rectangles_core::{Cell, Game, Pos, Rect, Seat, seat_letter};

use super::terminal::seat_style;

/// A robot is its number, or `@` from number 10 on, and several on a cell are `*`. Each row ends with its robots in
/// full, such as `B3@17` for robot 3 of seat B in column 17.
///
/// `cells` must be on the board. The text has colour codes.
pub fn lettered_board(game: &Game, cells: Rect) -> String {
    let team = game.rules().robots;
    let indent = indent_for(cells);
    let mut text = column_numbers(cells, indent + 1);

    for y in cells.top..=cells.bottom {
        let robots = game.robots().iter().flatten().zip(0..).filter(|&(&pos, _)| pos.y == y && cells.contains(pos));
        let mut robots: Vec<(i32, Seat, usize)> = robots.map(|(pos, id)| (pos.x, id / team, id % team)).collect();
        robots.sort_unstable();

        _ = write!(text, "{y:>indent$} ");
        let mut current = Style::new();
        for x in cells.left..=cells.right {
            let mut here = robots.iter().filter(|robot| robot.0 == x);
            let (letter, style) = match (here.next(), here.next()) {
                (Some(_), Some(_)) => ('*', Style::new().invert()),
                (Some(&(_, seat, number)), None) => {
                    (char::from_digit(number as u32, 10).unwrap_or('@'), seat_style(seat).invert())
                }
                _ => letter_of(game.board().at(Pos::new(x, y))),
            };
            if style != current {
                _ = write!(text, "{current:#}{style}");
                current = style;
            }
            text.push(letter);
        }
        _ = write!(text, "{current:#}");
        for (x, seat, number) in robots {
            _ = write!(text, " {}{number}@{x}", seat_letter(seat));
        }
        text.push('\n');
    }
    text
}

/// The same cells, each with the rounds for which its paint stays wet: a digit, `+` for more, or `.` for none.
pub fn wetness_board(game: &Game, cells: Rect) -> String {
    let indent = indent_for(cells);
    let mut text = column_numbers(cells, indent + 1);
    for y in cells.top..=cells.bottom {
        let letter = |x| match game.wet_rounds(Pos::new(x, y)) {
            0 => '.',
            rounds => char::from_digit(rounds, 10).unwrap_or('+'),
        };
        _ = writeln!(text, "{y:>indent$} {}", String::from_iter((cells.left..=cells.right).map(letter)));
    }
    text
}

/// The room for a row's number, which must also fit the first column's.
fn indent_for(cells: Rect) -> usize {
    cells.bottom.max(cells.left).to_string().len()
}

fn letter_of(cell: Cell) -> (char, Style) {
    match cell {
        Cell::Blank => (cell.letter(), Style::new()),
        Cell::Painted(seat) | Cell::Claimed(seat) => (cell.letter(), seat_style(seat)),
    }
}

/// Two lines: each multiple of ten in full, ending above its column, and then every column's last digit.
fn column_numbers(cells: Rect, indent: usize) -> String {
    let mut tens = String::new();
    for x in (cells.left..=cells.right).filter(|&x| x % 10 == 0 || (x == cells.left && x % 10 < 6)) {
        let width = (indent + (x - cells.left) as usize + 1).saturating_sub(tens.len());
        _ = write!(tens, "{x:>width$}");
    }
    if tens.is_empty() {
        tens = format!("{:>1$}", cells.left, indent + 1);
    }
    let units: String = (cells.left..=cells.right).map(|x| char::from(b'0' + (x % 10) as u8)).collect();
    format!("{tens}\n{:indent$}{units}\n", "")
}
