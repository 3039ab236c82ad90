//! Finds the lattice of a board as it was typed, and moves its signs to their columns on it.

use super::signs::{Legend, Mark, rows_of};

/// The lengths of the rows of the English board and the French one.
const CLASSIC_BOARDS: [[usize; 7]; 2] = [[3, 3, 7, 7, 7, 3, 3], [3, 5, 7, 7, 7, 5, 3]];
/// With fewer holes, a board that marks every second cell as no hole may be a square one with gaps.
const MIN_HOLES_OF_A_FILLED_TRIANGLE: usize = 6;
const MIN_ROWS_OF_STAIRS: usize = 4;

#[derive(Clone, Copy, PartialEq)]
pub enum Lattice {
    Square,
    Triangular,
}

pub struct Placed {
    pub lattice: Lattice,
    pub notes: Vec<&'static str>,
}

/// `given` is the lattice that the file or the user names. On a board that `is_drawn`, spaces may only part the cells.
pub fn place_on_lattice(
    marks: &mut [Mark],
    legend: &Legend,
    given: Option<Lattice>,
    is_drawn: bool,
) -> Result<Placed, String> {
    let mut notes = Vec::new();
    let holes_of =
        |marks: &[Mark]| Vec::from_iter(marks.iter().copied().filter(|mark| legend.has_peg(mark.sign).is_some()));
    let holes = holes_of(marks);
    let has_a_line = holes.len() > 2 && holes.len() > rows_of(&holes).count();
    let is_on_triangular_lattice = alternates(&holes) && step_between_columns(&holes) < 4;
    if given == Some(Lattice::Triangular) && is_on_triangular_lattice {
        return Ok(Placed { lattice: Lattice::Triangular, notes });
    }

    let step = step_between_columns(marks);
    let is_spaced = is_drawn && step > 1 && marks.len() > rows_of(marks).count();
    if is_spaced {
        for mark in marks.iter_mut() {
            mark.pos.x /= step;
        }
        notes.push("the spaces between cells are not counted as columns");
    }

    let holes = holes_of(marks);
    let rows: Vec<&[Mark]> = rows_of(&holes).collect();
    let has_filling = holes.len() < marks.len();
    let is_offset = has_a_line && rows.len() > 1 && alternates(&holes);
    let lattice = match given {
        Some(Lattice::Triangular) if are_stairs(&rows) && !alternates(&holes) => {
            let (left, top, last) = (holes[0].pos.x, holes[0].pos.y, rows.len() as i32 - 1);
            for mark in marks.iter_mut() {
                mark.pos.x = 2 * (mark.pos.x - left) + last - (mark.pos.y - top);
            }
            notes = vec!["the triangle's rows are centred, with its holes two columns apart"];
            return Ok(Placed { lattice: Lattice::Triangular, notes });
        }
        Some(lattice) => lattice,
        None if is_offset && (!has_filling || holes.len() >= MIN_HOLES_OF_A_FILLED_TRIANGLE) => {
            notes.push("its rows are set off against each other, so the lattice is triangular");
            Lattice::Triangular
        }
        None if are_stairs(&rows) && rows.len() >= MIN_ROWS_OF_STAIRS => {
            if is_spaced || !is_drawn || !legend.is_ours() {
                return Err(
                    "the lattice of this triangle is in doubt: put `triangular` or `square` above it".to_owned()
                );
            }
            notes.push("a triangle is on the square lattice unless `triangular` stands above it");
            Lattice::Square
        }
        None => Lattice::Square,
    };

    if lattice == Lattice::Square {
        check_rows_line_up(marks, &rows, is_drawn && !is_spaced)?;
    }
    Ok(Placed { lattice, notes })
}

/// Refuses a board whose indentation was lost or typed loosely. `spaces_are_columns` if none were taken out.
fn check_rows_line_up(marks: &[Mark], rows: &[&[Mark]], spaces_are_columns: bool) -> Result<(), String> {
    let has_neighbours =
        marks.windows(2).any(|pair| pair[0].pos.y == pair[1].pos.y && pair[0].pos.x + 1 == pair[1].pos.x);
    let is_checkered = alternates(marks);
    if spaces_are_columns && !has_neighbours && !is_checkered && rows_of(marks).any(|row| row.len() > 2) {
        return Err("the cells have spaces between them, but their columns do not line up".to_owned());
    }

    let twice_the_middle = |row: &[Mark]| row[0].pos.x + row[row.len() - 1].pos.x;
    let is_classic = CLASSIC_BOARDS.iter().any(|lengths| rows.iter().map(|row| row.len()).eq(lengths.iter().copied()));
    if is_classic && rows.iter().any(|row| twice_the_middle(row) != twice_the_middle(rows[0])) {
        return Err("these are the rows of a classic board, but they are not centred: indent the short ones".to_owned());
    }
    Ok(())
}

/// The largest step that leads from any mark's column to any other's. It is 0 if there is only one column.
fn step_between_columns(marks: &[Mark]) -> i32 {
    fn common_divisor(a: i32, b: i32) -> i32 {
        if b == 0 { a } else { common_divisor(b, a % b) }
    }
    marks.iter().map(|mark| (mark.pos.x - marks[0].pos.x).abs()).fold(0, common_divisor)
}

/// Whether all are on one colour of a chessboard, as the holes of a triangular lattice are.
fn alternates(marks: &[Mark]) -> bool {
    let colour = |mark: &Mark| (mark.pos.x + mark.pos.y) % 2;
    marks.iter().all(|mark| colour(mark) == colour(&marks[0]))
}

/// Whether the rows are flush left and without gaps, and have 1, 2, 3 and so on holes.
fn are_stairs(rows: &[&[Mark]]) -> bool {
    let is_step = |(index, row): (usize, &&[Mark])| {
        let (apex, last) = (rows[0][0].pos, row[row.len() - 1].pos);
        let index_as_offset = index as i32;
        row.len() == index + 1
            && row[0].pos.x == apex.x
            && last.x == apex.x + index_as_offset
            && last.y == apex.y + index_as_offset
    };
    rows.len() > 1 && rows.iter().enumerate().all(is_step)
}
