//! A square: one of eight colours, and a number.

use std::fmt;
use std::str::FromStr;

use rectangles_base::shortened;

/// The published game's six, then orange and cyan.
const COLOUR_LETTERS: [char; 8] = ['R', 'G', 'B', 'Y', 'W', 'P', 'O', 'C'];
/// As `0xRRGGBB`.
const COLOUR_VALUES: [u32; 8] = [0xe5484d, 0x3fb468, 0x3b7de8, 0xf5d33d, 0xf2f2ee, 0xe986c8, 0xf28c28, 0x4fd3dc];

/// Eight times the colour, plus the number from 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Square(pub(super) u8);

impl Square {
    /// It is on every board, and is the lowest.
    pub(super) const FIRST: Self = Self(0);

    /// Both count from 0.
    pub(super) fn new(colour: usize, number: usize) -> Self {
        Self((8 * colour + number) as u8)
    }

    /// Those of a board of this size, in order.
    pub(super) fn all(size: usize) -> impl Iterator<Item = Self> {
        (0..size * size).map(move |index| Self::new(index / size, index % size))
    }

    pub(super) fn index(self) -> usize {
        usize::from(self.0)
    }

    pub(super) fn colour(self) -> usize {
        self.index() / 8
    }

    /// As it is printed, from 1.
    pub fn number(self) -> usize {
        self.index() % 8 + 1
    }

    pub fn colour_letter(self) -> char {
        COLOUR_LETTERS[self.colour()]
    }

    /// As `0xRRGGBB`.
    pub fn rgb(self) -> u32 {
        COLOUR_VALUES[self.colour()]
    }
}

impl fmt::Display for Square {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}{}", self.colour_letter(), self.number())
    }
}

impl FromStr for Square {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        if let [letter, digit @ b'1'..=b'8'] = *text.trim().to_ascii_uppercase().as_bytes()
            && let Some(colour) = COLOUR_LETTERS.iter().position(|&known| known == char::from(letter))
        {
            return Ok(Self::new(colour, usize::from(digit - b'1')));
        }
        let shown = shortened(text, 12);
        Err(format!("`{shown}` is not a square, which is one of R G B Y W P O C and a number, such as P5"))
    }
}
