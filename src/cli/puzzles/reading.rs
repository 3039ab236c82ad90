//! What a board was read as. It goes with every answer, so that an answer about another board is noticed.

use std::collections::BTreeMap;
use std::fmt;
use std::path::Path;

use rectangles_base::{Result, plural, printable};
use rectangles_puzzles::boxoff::BoxOff;
use rectangles_puzzles::peg::Peg;
use rectangles_puzzles::virus::{self, Layout, Virus};
use rectangles_puzzles::{Boards, Puzzle};
use serde_json::{Value, json};

use crate::cli::output;

pub struct Reading {
    words: String,
    facts: Value,
}

impl Reading {
    pub fn of_boxoff(board: &BoxOff) -> Self {
        let options = board.options();
        let (width, height, colours) = (options.width, options.height, options.colours);
        let stones = board.stones().count();
        Self {
            words: format!(
                "{width} × {height} cells with {} in {}",
                plural(stones, "stone"),
                plural(colours, "colour")
            ),
            facts: json!({"width": width, "height": height, "stones": stones, "colours": colours}),
        }
    }

    /// The width is that of the longest row on a triangular board.
    pub fn of_peg(board: &Peg) -> Self {
        let [[left, _], [right, _]] = board.shape.extent();
        let holes = &board.shape.holes;
        let width = (right - left) as usize + 1;
        let height = holes[holes.len() - 1].y - holes[0].y + 1;
        let grid = if board.shape.triangular { "triangular" } else { "square" };
        let pegs = board.peg_count();
        let finish = board.finish.map(|hole| [holes[hole].x, holes[hole].y]);

        let contents = format!("{} in {}", plural(pegs, "peg"), plural(holes.len(), "hole"));
        let goal = finish.map_or("anywhere".to_owned(), |[x, y]| format!("in {x},{y}"));
        Self {
            words: format!("{contents} on a {grid} grid of {width} × {height}, to finish {goal}"),
            facts: json!({
                "width": width, "height": height, "grid": grid, "holes": holes.len(), "pegs": pegs, "finish": finish,
            }),
        }
    }

    /// `names` are the colours that the file writes with more than one character, by their letters.
    pub fn of_virus(board: &Virus, names: &[(char, String)]) -> Self {
        let virus::Options { width, height, colours, layout, .. } = board.options();
        let (grid, cells, start) = match layout {
            Layout::Hex => ("hex", "hexagons", "bottom left"),
            Layout::Square => ("square", "squares", "top left"),
            Layout::SquareFromCentre => ("square", "squares", "centre"),
        };
        let mut words = format!("{width} × {height} {cells} in {}, from the {start}", plural(colours, "colour"));
        let mut facts = json!({"width": width, "height": height, "grid": grid, "start": start, "colours": colours});

        if !names.is_empty() {
            let names: BTreeMap<char, &String> = names.iter().map(|(letter, name)| (*letter, name)).collect();
            let legend: Vec<String> = names.iter().map(|(letter, name)| format!("{letter} for {name}")).collect();
            words += &format!(", with {}", printable(&legend.join(", ")));
            facts["names"] = json!(names);
        }
        Self { words, facts }
    }

    pub fn of_micro_robots(size: usize) -> Self {
        Self {
            words: format!("{size} × {size} squares in {size} colours"),
            facts: json!({"width": size, "height": size, "colours": size}),
        }
    }

    /// In JSON, each answer has the notes on its file.
    pub fn with_notes(mut self, notes: &[String]) -> Self {
        if !notes.is_empty() {
            self.facts["notes"] = json!(notes);
        }
        self
    }

    /// The line above an answer in words.
    pub fn say(&self) -> Result<()> {
        output::say(self)
    }

    /// Prints an answer in JSON, with this under `read`.
    pub fn print_with(&self, mut answer: Value) -> Result<()> {
        answer["read"] = self.facts.clone();
        output::json(&answer)
    }
}

/// Tells a file's notes once, unless the answers are in JSON and will have them.
pub fn noted<T>(file: &Path, boards: Boards<T>, json: bool) -> Boards<T> {
    if !json {
        boards.tell_notes(&file.display().to_string());
    }
    boards
}

impl fmt::Display for Reading {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "Read {}.", self.words)
    }
}
