//! How the peg commands are given their boards.

use std::path::PathBuf;

use rectangles_base::{Error, Result};
use rectangles_core::Pos;
use rectangles_puzzles::peg::{Drawing, Options, Peg};
use rectangles_puzzles::{Boards, Puzzle};

use super::args::read_file;
use super::reading::noted;
use crate::cli::args::within;

#[derive(clap::Args)]
pub struct BoardArgs {
    /// A file, with o for a peg, . for an empty hole, and - or a space for no hole; or english, french, square6,
    /// diamond5, triangle5, hexagon4 or another size
    pub file: PathBuf,
    /// Six directions, as on a board whose rows are set off against each other
    #[arg(long)]
    triangular: bool,
    /// Start with only this hole empty
    #[arg(long, value_name = "X,Y", value_parser = parse_hole)]
    empty: Option<Pos>,
    /// The hole for the last peg, or `any`
    #[arg(long, value_name = "X,Y", value_parser = parse_finish)]
    finish: Option<Finish>,
}

#[derive(Clone, Copy)]
enum Finish {
    Anywhere,
    In(Pos),
}

impl BoardArgs {
    /// The boards as the file has them.
    pub fn of_file(file: PathBuf) -> Self {
        Self { file, triangular: false, empty: None, finish: None }
    }

    pub fn read(&self, json: bool) -> Result<Boards<Peg>> {
        let name = self.file.display().to_string();
        let preset: Option<Options> = if self.file.exists() { None } else { name.to_lowercase().parse().ok() };
        let text = match preset {
            Some(options) => Peg::deal(options, 0).rows().join("\n"),
            None => read_file(&self.file)?,
        };
        let boards =
            Peg::read_all(&name, &text, self.triangular, |drawing| self.apply_flags(drawing, preset.is_some()))?;

        if let Some(pos) = self.empty
            && boards.boards.iter().any(|board| board.shape.hole_at(pos).is_none())
        {
            return Err(Error::in_file(&self.file, format!("--empty {},{} is not a hole", pos.x, pos.y)));
        }
        Ok(noted(&self.file, boards, json))
    }

    fn apply_flags(&self, drawing: &mut Drawing, is_preset: bool) {
        if let Some(empty) = self.empty {
            for hole in &mut drawing.holes {
                hole.has_peg = hole.pos != empty;
            }
            // A preset's finish belongs to its usual start.
            if is_preset {
                drawing.finish = None;
            }
        }
        match self.finish {
            Some(Finish::Anywhere) => drawing.finish = None,
            Some(Finish::In(pos)) => drawing.finish = Some(pos),
            None => {}
        }
    }
}

pub fn parse_numbers<const N: usize>(text: &str) -> Result<[i32; N], String> {
    let numbers: Vec<i32> = text.split(',').map(within(0..=255)).collect::<Result<_, _>>()?;
    numbers.try_into().map_err(|_| format!("expected {N} numbers with commas between them"))
}

fn parse_hole(text: &str) -> Result<Pos, String> {
    let [x, y] = parse_numbers(text)?;
    Ok(Pos::new(x, y))
}

fn parse_finish(text: &str) -> Result<Finish, String> {
    if text.eq_ignore_ascii_case("any") { Ok(Finish::Anywhere) } else { parse_hole(text).map(Finish::In) }
}
