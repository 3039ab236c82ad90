//! A board as text: `o` a peg, `.` an empty hole, `-` or a space no hole, and a line for each setting.

use std::sync::Arc;

use super::shape::{MOST_HOLES, Shape, members, set_of};
use super::{Options, Peg};
use crate::puzzles::sheet::check_counts;
use rectangles_base::{Error, Result, shortened};
use rectangles_core::{Pos, Rect};

/// Far more than a row of all the holes needs.
const MOST_SIDE: usize = 256;

/// A board that is being read or edited, and may not be a valid one.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Drawing {
    /// Each hole, and whether it has a peg.
    pub holes: Vec<(Pos, bool)>,
    pub triangular: bool,
    pub finish: Option<Pos>,
    /// A smaller board within this one, whose graph is lit.
    pub inner: Option<Rect>,
}

impl Drawing {
    /// Each board of a file, with the line that it starts on. Never empty.
    pub fn read_all(source: &str, text: &str) -> Result<Vec<(usize, Self)>> {
        let (mut boards, mut rows, mut is_open) = (Vec::<(usize, Self)>::new(), 0, false);
        for (number, line) in (1..).zip(text.lines()).filter(|(_, line)| !line.trim_start().starts_with('#')) {
            check_counts(source, number, boards.len(), rows)?;
            let line = line.trim_end();
            if line.is_empty() {
                // Settings belong to the board that follows them.
                is_open &= rows == 0;
                continue;
            } else if !is_open {
                boards.push((number, Self::default()));
                (rows, is_open) = (0, true);
            }
            let last = boards.len() - 1;
            boards[last]
                .1
                .read_line(line, &mut rows)
                .map_err(|cause| Error::Input(format!("{source}, line {number}: {cause}")))?;
        }
        if boards.is_empty() { Err(Error::Input(format!("{source}: there is no board in it"))) } else { Ok(boards) }
    }

    fn read_line(&mut self, line: &str, rows: &mut usize) -> Result<(), String> {
        let mut words = line.split([' ', '\t', ',', ':']).filter(|word| !word.is_empty());
        let setting = words.next().unwrap_or_default().to_lowercase();
        let numbers: Option<Vec<i32>> = words.map(|word| word.parse::<u8>().ok().map(i32::from)).collect();
        match (setting.as_str(), numbers.as_deref()) {
            ("triangular" | "square", Some([])) => self.triangular = setting == "triangular",
            ("finish", Some(&[x, y])) => self.finish = Some(Pos::new(x, y)),
            ("inner", Some(&[x1, y1, x2, y2])) => self.inner = Some(Rect::new(Pos::new(x1, y1), Pos::new(x2, y2))),
            ("finish" | "inner", _) => {
                return Err(format!("expected `finish X,Y` or `inner X,Y X,Y`, not `{}`", shortened(line, 40)));
            }
            _ => {
                for (column, cell) in line.chars().enumerate() {
                    match cell {
                        _ if column.max(*rows) >= MOST_SIDE => {
                            return Err(format!("the board is past the limit of {MOST_SIDE} columns or rows"));
                        }
                        'o' | 'O' | '.' if self.holes.len() == MOST_HOLES => {
                            return Err(format!("the board is past the limit of {MOST_HOLES} holes"));
                        }
                        'o' | 'O' | '.' => self.holes.push((Pos::new(column as i32, *rows as i32), cell != '.')),
                        '-' | ' ' | '\u{a0}' => {}
                        _ => {
                            return Err(format!(
                                "{cell:?} in column {} is none of o (a peg), . (an empty hole), - or a space (no hole)",
                                column + 1
                            ));
                        }
                    }
                }
                *rows += 1;
            }
        }
        Ok(())
    }

    pub fn check(mut self) -> Result<Peg, String> {
        self.holes.sort_by_key(|(pos, _)| (pos.y, pos.x));
        let parity = |pos: Pos| (pos.x + pos.y) % 2;
        if self.holes.len() > MOST_HOLES {
            return Err(format!("the board is past the limit of {MOST_HOLES} holes"));
        } else if !self.holes.iter().any(|&(_, has_peg)| has_peg) {
            return Err("the board has no peg".to_owned());
        } else if let Some((pos, _)) =
            self.holes.iter().find(|(pos, _)| self.triangular && parity(*pos) != parity(self.holes[0].0))
        {
            return Err(format!(
                "the hole at {},{} is off the triangular lattice: leave a space between holes, and set each row off by one column",
                pos.x, pos.y
            ));
        }
        let shape = Shape::new(self.holes.iter().map(|&(pos, _)| pos).collect(), self.triangular);
        let finish = self
            .finish
            .map(|pos| shape.hole_at(pos).ok_or(format!("the finish {},{} is not a hole", pos.x, pos.y)))
            .transpose()?;
        let pegs = set_of((0..self.holes.len()).filter(|&hole| self.holes[hole].1));
        Ok(Peg { shape: Arc::new(shape), pegs, finish, inner: self.inner, options: Options::DRAWN })
    }

    /// The board alone, without its settings.
    pub fn picture(&self) -> Vec<String> {
        let mut rows: Vec<Vec<char>> = Vec::new();
        for &(pos, has_peg) in &self.holes {
            let (x, y) = (pos.x as usize, pos.y as usize);
            rows.resize(rows.len().max(y + 1), vec!['-']);
            let length = rows[y].len().max(x + 1);
            rows[y].resize(length, if self.triangular { ' ' } else { '-' });
            rows[y][x] = if has_peg { 'o' } else { '.' };
        }
        let tidy = |row: Vec<char>| {
            if self.triangular && row.len() > 1 {
                String::from_iter(row).replace('-', " ")
            } else {
                String::from_iter(row)
            }
        };
        rows.into_iter().map(tidy).collect()
    }

    pub fn lines(&self) -> Vec<String> {
        let settings = [
            self.triangular.then(|| "triangular".to_owned()),
            self.finish.map(|pos| format!("finish {},{}", pos.x, pos.y)),
            self.inner.map(|rect| format!("inner {},{} {},{}", rect.left, rect.top, rect.right, rect.bottom)),
        ];
        settings.into_iter().flatten().chain(self.picture()).collect()
    }
}

impl Peg {
    pub fn drawing(&self) -> Drawing {
        let mut holes: Vec<_> = self.shape.holes.iter().map(|&pos| (pos, false)).collect();
        members(self.pegs).for_each(|hole| holes[hole].1 = true);
        Drawing {
            holes,
            triangular: self.shape.triangular,
            finish: self.finish.map(|hole| self.shape.holes[hole]),
            inner: self.inner,
        }
    }
}
