//! The pictures that `replay` makes.

use std::ops::RangeInclusive;
use std::path::PathBuf;

use rectangles_base::{Error, Result, check_range, plural};
use rectangles_core::{Record, Rect, Seat, seat_letter};
use rectangles_render::{Painting, PictureOptions, last_active_round, write_gif, write_png, write_sheet};

use super::args::{seat, within};
use super::output;
use crate::outputs::{Kind, OutputFile, Outputs};

const PIXELS: u32 = 700;
const PIXELS_ON_A_SHEET: u32 = 400;
const ROUNDS_ON_A_SHEET: u32 = 12;
const MAX_ROUNDS_ON_A_SHEET: usize = 400;
const MAX_PIXELS_OF_A_SHEET: u64 = 200_000_000;

#[derive(clap::Args)]
#[command(next_help_heading = "Pictures")]
#[command(group = clap::ArgGroup::new("picture").args(["png", "gif", "sheet"]).multiple(true))]
pub struct PictureArgs {
    /// Draw the board after the last of the rounds
    #[arg(long, value_name = "FILE")]
    png: Option<PathBuf>,
    /// Animate the rounds
    #[arg(long, value_name = "FILE")]
    gif: Option<PathBuf>,
    /// Draw 12 of the rounds, or those that --every picks, side by side in one PNG
    #[arg(long, value_name = "FILE")]
    sheet: Option<PathBuf>,
    /// About how large the board's longer side is [default: 700, and 400 on a sheet]
    #[arg(long, value_name = "N", value_parser = within(16..=8192_u32))]
    pixels: Option<u32>,
    /// Hatch each player's ground as well as colouring it
    #[arg(long)]
    pub patterns: bool,
    /// Number the robots, the columns and the rows
    #[arg(long, requires = "picture")]
    numbers: bool,
    /// Show the marks that this seat's bot made, in pictures, text and JSON. You can give this several times
    #[arg(long, value_name = "SEAT", value_delimiter = ',', value_parser = seat)]
    pub marks: Vec<Seat>,
}

/// The files to draw, which have passed the check.
pub struct Pictures<'a> {
    args: &'a PictureArgs,
    png: Option<OutputFile>,
    gif: Option<OutputFile>,
    sheet: Option<OutputFile>,
}

/// What the user asked to see of a match.
pub struct Selection {
    pub rounds: RangeInclusive<u32>,
    pub every: Option<u32>,
    pub crop: Option<Rect>,
}

impl Selection {
    /// The first round, the last, and those that `every` picks between them.
    pub fn stepped_rounds(&self) -> impl Iterator<Item = u32> + use<> {
        let (first, last) = self.rounds.clone().into_inner();
        (first..last).step_by(self.every.unwrap_or(1) as usize).chain([last])
    }
}

impl<'a> Pictures<'a> {
    pub fn new(args: &'a PictureArgs, outputs: &mut Outputs) -> Result<Self> {
        let png = outputs.optional(&args.png, Kind::Png)?;
        let gif = outputs.optional(&args.gif, Kind::Gif)?;
        let sheet = outputs.optional(&args.sheet, Kind::Png)?;
        Ok(Self { args, png, gif, sheet })
    }

    pub fn are_wanted(&self) -> bool {
        self.png.is_some() || self.gif.is_some() || self.sheet.is_some()
    }

    pub fn write(&self, record: &Record, selection: &Selection) -> Result<()> {
        self.check_marks(record)?;
        let options = |usual_pixels| PictureOptions {
            pixels: self.args.pixels.unwrap_or(usual_pixels),
            patterns: self.args.patterns,
            crop: selection.crop,
            numbers: self.args.numbers,
            marks: self.args.marks.clone(),
        };

        if let Some(file) = &self.sheet {
            let options = options(PIXELS_ON_A_SHEET);
            let rounds = rounds_on_a_sheet(record, selection);
            check_size_of_sheet(rounds.len(), record, &options)?;
            file.write(|out| write_sheet(record, &rounds, &options, out))?;
        }
        if let Some(file) = &self.png {
            let painting = Painting::at(record, *selection.rounds.end());
            file.write(|out| write_png(record, &painting, &options(PIXELS), out))?;
        }
        if let Some(file) = &self.gif {
            file.write(|out| write_gif(record, selection.rounds.clone(), &options(PIXELS), out))?;
        }
        Ok(())
    }

    fn check_marks(&self, record: &Record) -> Result<()> {
        for &seat in &self.args.marks {
            check_range("the seat of --marks", seat, 0..=record.names.len() - 1).map_err(Error::Input)?;
            if (0..=record.rounds()).all(|round| record.logs[seat].marks_at(round).is_empty()) {
                let letter = seat_letter(seat);
                output::warn(format!(
                    "Seat {letter} has no marks here. Only `play --replay` and the window keep them."
                ));
            }
        }
        Ok(())
    }
}

/// Unless the user picks them, they are spread evenly over the rounds in which something happens.
fn rounds_on_a_sheet(record: &Record, selection: &Selection) -> Vec<u32> {
    if selection.every.is_some() {
        return selection.stepped_rounds().collect();
    }
    let first = *selection.rounds.start();
    let span = u64::from(last_active_round(record, &selection.rounds) - first);
    let round = |place: u32| first + (span * u64::from(place) / u64::from(ROUNDS_ON_A_SHEET - 1)) as u32;
    let mut rounds: Vec<u32> = (0..ROUNDS_ON_A_SHEET).map(round).collect();
    rounds.dedup();
    rounds
}

fn check_size_of_sheet(rounds: usize, record: &Record, options: &PictureOptions) -> Result<()> {
    let cells = options.crop.unwrap_or(record.rules.bounds());
    let side = u64::from(options.pixels).max(cells.width().max(cells.height()) as u64);
    if rounds > MAX_ROUNDS_ON_A_SHEET || rounds as u64 * side * side > MAX_PIXELS_OF_A_SHEET {
        let rounds = plural(rounds, "round");
        return Err(Error::Input(format!(
            "a sheet of {rounds} at {side} pixels is too large; raise --every, or lower --pixels"
        )));
    }
    Ok(())
}
