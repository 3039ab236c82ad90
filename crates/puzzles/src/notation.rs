//! The words for options and moves that several puzzles share.

use rectangles_base::{Error, Pos, Result};

use crate::puzzle::Puzzle;

/// The start of an options word such as `8x6c3r`.
pub struct SizeAndColours<'a> {
    pub width: usize,
    pub height: usize,
    pub colours: usize,
    /// What follows the number of colours.
    pub rest: &'a str,
}

impl<'a> SizeAndColours<'a> {
    pub fn parse(text: &'a str) -> Option<Self> {
        let (width, rest) = text.split_once('x')?;
        let (height, rest) = rest.split_once('c')?;
        let digits = rest.bytes().take_while(u8::is_ascii_digit).count();
        let (colours, rest) = rest.split_at(digits);
        Some(Self { width: width.parse().ok()?, height: height.parse().ok()?, colours: colours.parse().ok()?, rest })
    }
}

/// An options word as a user gave it, in any letter case.
pub fn parse_options<P: Puzzle>(word: &str) -> Result<P::Options> {
    let options = word.trim().to_lowercase().parse();
    options.map_err(|cause| Error::Input(format!("{}:{word}: {cause}", P::KIND.name())))
}

/// A move such as `0,1-2,1`.
pub fn parse_two_cells(text: &str) -> Option<(Pos, Pos)> {
    let parse_number = |number: &str| number.trim().parse::<u16>().ok().map(i32::from);
    let numbers: Vec<i32> = text.split([',', '-']).map(parse_number).collect::<Option<_>>()?;
    let [x1, y1, x2, y2] = numbers.try_into().ok()?;
    Some((Pos::new(x1, y1), Pos::new(x2, y2)))
}
