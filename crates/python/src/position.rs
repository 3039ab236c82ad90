//! A game that is set up from a board and its robots, not played from the start.

use std::collections::HashMap;

use pyo3::prelude::*;
use pyo3::types::PyDict;
use rectangles_base::plural;
use rectangles_core::{Cell, Game, Pos, Rules};

use crate::errors::{value_error, within};
use crate::rules;

/// As Python gave it, unchecked.
pub struct Position {
    pub rows: Vec<String>,
    pub robots: Vec<Vec<Option<[i128; 2]>>>,
    pub round: i128,
    pub last_claim_round: i128,
    pub wet_until: HashMap<[i128; 2], i128>,
}

impl Position {
    pub fn into_game(self, keywords: &Bound<PyDict>) -> PyResult<Game> {
        let players = self.robots.len();
        let width = self.rows.first().map_or(0, |row| row.chars().count());
        keywords.call_method1("setdefault", ("size", format!("{width}x{}", self.rows.len())))?;
        keywords.call_method1("setdefault", ("robots", self.robots.first().map_or(0, Vec::len)))?;
        let rules = rules::from_keywords(Some(keywords), players)?;

        let round = within("round", self.round, 0..=rules.max_rounds.into())?;
        let last_claim_round = within("last_claim_round", self.last_claim_round, 0..=self.round)?;
        let robots = self.robots_on(&rules)?;
        let cells = self.cells_on(&rules)?;
        let mut scores = vec![0; players];
        for (_, cell) in &cells {
            if let Cell::Claimed(seat) = *cell {
                scores[seat] += 1;
            }
        }

        let mut wet_until = HashMap::new();
        for (&cell, &last) in &self.wet_until {
            let last: u32 = within("a round in wet_until", last, 0..=self.round + i128::from(rules.wet))?;
            wet_until.insert(cell_on_board(cell, &rules)?, last);
        }

        let mut game = Game::new(rules, players);
        game.adopt(round, &scores, &robots, &cells).map_err(value_error)?;
        game.set_past(last_claim_round, |pos| wet_until.get(&pos).copied().unwrap_or_default());
        Ok(game)
    }

    fn robots_on(&self, rules: &Rules) -> PyResult<Vec<Option<Pos>>> {
        if let Some(seat) = self.robots.iter().position(|team| team.len() != rules.robots) {
            let given = plural(self.robots[seat].len(), "robot");
            return Err(value_error(format!("seat {seat} has {given}, but the rules give {}", rules.robots)));
        }
        self.robots.iter().flatten().map(|robot| robot.map(|cell| cell_on_board(cell, rules)).transpose()).collect()
    }

    /// Those that are not blank.
    fn cells_on(&self, rules: &Rules) -> PyResult<Vec<(Pos, Cell)>> {
        let has_wrong_width = |row: &String| row.chars().count() != rules.width as usize;
        if self.rows.len() != rules.height as usize || self.rows.iter().any(has_wrong_width) {
            return Err(value_error(format!("the board must be {} rows of {} letters", rules.height, rules.width)));
        }

        let claimable = rules.bounds().inside();
        let mut cells = Vec::new();
        for (y, row) in (0..).zip(&self.rows) {
            for (x, letter) in (0..).zip(row.chars()) {
                let pos = Pos::new(x, y);
                let wrong = |cause: &str| value_error(format!("{letter:?} at ({x}, {y}) {cause}"));
                match Cell::from_letter(letter).ok_or_else(|| wrong("is not a cell"))? {
                    Cell::Blank => {}
                    Cell::Painted(seat) | Cell::Claimed(seat) if seat >= self.robots.len() => {
                        return Err(wrong("is of no player"));
                    }
                    Cell::Claimed(_) if !claimable.contains(pos) => return Err(wrong("is a claim on the outer ring")),
                    cell => cells.push((pos, cell)),
                }
            }
        }
        Ok(cells)
    }
}

pub fn cell_on_board([x, y]: [i128; 2], rules: &Rules) -> PyResult<Pos> {
    if (0..rules.width.into()).contains(&x) && (0..rules.height.into()).contains(&y) {
        return Ok(Pos::new(x as i32, y as i32));
    }
    Err(value_error(format!("({x}, {y}) is off the {} × {} board", rules.width, rules.height)))
}
