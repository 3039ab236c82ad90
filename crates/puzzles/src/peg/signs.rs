//! Which sign of a drawn board is a peg, which an empty hole, and which no hole.
//!
//! Ours are `o`, `.` and `-`. Others write `x` and `o`, `1` and `0`, `*` and `-` and more, and the same sign means
//! different things to different people. So a board's signs are judged together, by where and how often they stand.

use rectangles_base::Pos;

use crate::reading::{Row, is_as_wide_as_any, words_of};

/// Stands for the cell `-1`.
pub const MINUS_ONE: char = '\u{2212}';

const PEGS: &str = "*@p●•◉■⬤⚫🔴🔵🟠🟡🟢🟣🟤";
const HOLES: &str = "._-0h·○◦◯□⚪–—\u{2212}";
/// A peg to some, and a hole to others.
const EITHER: &str = "ox12×";
/// Only ever no hole.
const WALLS: &str = "#█⬛⬜";
const OURS: &str = "o (a peg), . (an empty hole), - or a space (no hole)";

/// A sign of a board, in lower case.
#[derive(Clone, Copy)]
pub struct Mark {
    pub pos: Pos,
    pub sign: char,
}

pub struct Legend {
    peg: Option<char>,
    hole: Option<char>,
    /// The signs for no hole.
    outside: Vec<char>,
}

/// Keeps those of a board's lines that start with `#` and are rows with a wall there.
pub fn keep_rows_with_walls(comments: &mut Vec<Row>, rows: &[Row]) {
    let is_as_wide_as_a_row = is_as_wide_as_any(rows);
    comments.retain(|comment| {
        let has_only_signs =
            words_of(&comment.text).flat_map(str::chars).all(|sign| is_known(sign.to_ascii_lowercase()));
        has_only_signs && (comment.text.trim_end().ends_with('#') || is_as_wide_as_a_row(comment))
    });
    // Lines such as `#####` and `#---#` are walls only beside a row that has them too.
    let has_a_peg = |comment: &Row| comment.text.contains(|sign| "oOxX*1@●".contains(sign));
    if !comments.iter().any(has_a_peg) && !rows.iter().any(|row| row.text.contains('#')) {
        comments.clear();
    }
}

fn is_known(sign: char) -> bool {
    [PEGS, HOLES, EITHER, WALLS].iter().any(|signs| signs.contains(sign))
}

fn shown(sign: char) -> String {
    if sign == MINUS_ONE { "-1".to_owned() } else { sign.to_string() }
}

impl Legend {
    /// An error has the mark that it is about.
    pub fn of(marks: &[Mark]) -> Result<Self, (Mark, String)> {
        let refusal = |mark: Mark| (mark, format!("{:?} in column {} is none of {OURS}", mark.sign, mark.pos.x + 1));
        if let Some(&unknown) = marks.iter().find(|mark| !is_known(mark.sign)) {
            return Err(refusal(unknown));
        }
        let mut signs: Vec<char> = marks.iter().map(|mark| mark.sign).collect();
        signs.sort_unstable();
        signs.dedup();

        let is_ours = signs.iter().all(|&sign| "o.-".contains(sign) || WALLS.contains(sign));
        let is_outside = |sign: &mut char| WALLS.contains(*sign) || (is_ours && *sign == '-');
        let mut outside: Vec<char> = signs.extract_if(.., is_outside).collect();
        if is_ours {
            return Ok(Self { peg: Some('o'), hole: Some('.'), outside });
        }
        if signs.len() > 2 {
            outside.extend(signs.extract_if(.., |sign| !PEGS.contains(*sign) && fills_corners(*sign, marks)).next());
        }
        if signs.len() > 2 {
            outside.extend(signs.extract_if(.., |sign| *sign == '-' || *sign == MINUS_ONE));
        }

        let count = |sign: char| marks.iter().filter(|mark| mark.sign == sign).count();
        let (peg, hole) = match signs[..] {
            [only] if HOLES.contains(only) => (None, Some(only)),
            [only] => (Some(only), None),
            [a, b] => {
                let in_doubt = |cause: String| (marks[0], format!("{cause}: write {OURS}"));
                let undecided = || in_doubt(format!("either {} or {} may be the pegs", shown(a), shown(b)));
                let (peg, hole) = peg_and_hole([(a, count(a)), (b, count(b))]).ok_or_else(undecided)?;
                if outside.is_empty() && has_empty_corners(hole, marks) {
                    return Err(in_doubt(format!("{} may be both an empty hole and no hole", shown(hole))));
                }
                (Some(peg), Some(hole))
            }
            _ => {
                let foreign = marks.iter().filter(|mark| signs.contains(&mark.sign) && !"o.-".contains(mark.sign));
                return Err(refusal(*foreign.min_by_key(|mark| count(mark.sign)).unwrap_or(&marks[0])));
            }
        };
        Ok(Self { peg, hole, outside })
    }

    /// `None` where there is no hole.
    pub fn has_peg(&self, sign: char) -> Option<bool> {
        (!self.outside.contains(&sign)).then_some(self.peg == Some(sign))
    }

    pub fn is_ours(&self) -> bool {
        self.peg == Some('o') && self.hole == Some('.') && self.outside.iter().all(|&sign| sign == '-')
    }

    /// How the signs were taken, unless they are ours.
    pub fn description(&self) -> Option<String> {
        let meanings = [(self.peg, "a peg"), (self.hole, "an empty hole")];
        let meanings = meanings.into_iter().chain(self.outside.iter().map(|&sign| (Some(sign), "no hole")));
        let parts: Vec<String> =
            meanings.filter_map(|(sign, what)| Some(format!("{} is {what}", shown(sign?)))).collect();
        (!self.is_ours()).then(|| parts.join(", "))
    }

    /// Why a board with no empty hole has probably been misunderstood, if it has.
    pub fn doubt_if_full(&self, marks: &[Mark], is_drawn: bool) -> Option<String> {
        let indentations = || rows_of(marks).map(|row| row[0].pos.x);
        let spaces_are_no_hole = indentations().min() != indentations().max();
        let has_signs_for_no_hole = !self.outside.is_empty();
        (!self.is_ours() || !is_drawn || (spaces_are_no_hole && has_signs_for_no_hole))
            .then(|| format!("the board has no empty hole: write {OURS}"))
    }
}

/// Of two signs with their counts.
fn peg_and_hole([a, b]: [(char, usize); 2]) -> Option<(char, char)> {
    let is_peg_beside = |(peg, pegs): (char, usize), (hole, holes): (char, usize)| {
        if PEGS.contains(hole) || HOLES.contains(peg) {
            return false;
        }
        // One peg would be no puzzle, so a sign that stands once among many is the hole, whatever it looks like.
        let looks_like_the_hole = pegs == 1 && holes > 2 && !"._·".contains(hole);
        let is_usual = PEGS.contains(peg) || HOLES.contains(hole) || (matches!(peg, 'x' | '1') && pegs > holes);
        (is_usual && !looks_like_the_hole) || (holes == 1 && pegs > 1)
    };
    [(a, b), (b, a)].into_iter().find(|&(peg, hole)| is_peg_beside(peg, hole)).map(|(peg, hole)| (peg.0, hole.0))
}

pub fn rows_of(marks: &[Mark]) -> impl Iterator<Item = &[Mark]> {
    marks.chunk_by(|a, b| a.pos.y == b.pos.y)
}

/// Whether a sign pads the rows of a board that is no rectangle: it ends the first row, and is never within one.
fn fills_corners(sign: char, marks: &[Mark]) -> bool {
    const MIN_COUNT: usize = 4;

    let is_only_at_ends = |row: &[Mark]| {
        let text: String = row.iter().map(|mark| mark.sign).collect();
        !text.trim_matches(sign).contains(sign)
    };
    let ends_first_row = rows_of(marks).next().and_then(<[Mark]>::last).is_some_and(|mark| mark.sign == sign);
    let count = marks.iter().filter(|mark| mark.sign == sign).count();
    ends_first_row && rows_of(marks).all(is_only_at_ends) && count >= MIN_COUNT && 2 * count < marks.len()
}

/// Whether the sign for an empty hole is in all four corners of a rectangle that is mostly pegs, as it is round a cross.
pub fn has_empty_corners(sign: char, marks: &[Mark]) -> bool {
    const MIN_ROWS: usize = 5;

    let rows: Vec<&[Mark]> = rows_of(marks).collect();
    let is_at_both_ends = |row: &[Mark]| row[0].sign == sign && row[row.len() - 1].sign == sign;
    let is_rectangle = rows.len() >= MIN_ROWS && rows.iter().all(|row| row.len() == rows[0].len());
    let is_mostly_pegs = 2 * marks.iter().filter(|mark| mark.sign == sign).count() < marks.len();
    is_rectangle && is_mostly_pegs && is_at_both_ends(rows[0]) && is_at_both_ends(rows[rows.len() - 1])
}
