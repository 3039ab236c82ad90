//! The colours of the canvas and of the seats.

use rectangles_core::{PLAYERS, Seat};

pub type Rgb = [u8; 3];

/// Mondrian's three, then colours after Okabe and Ito's set, which differ in lightness as well as hue so that
/// colour-blind people can tell them apart.
const SEAT_COLOURS: [Rgb; 9] = [
    [0xd2, 0x35, 0x2b],
    [0x1c, 0x53, 0xa8],
    [0xf4, 0xc4, 0x1c],
    [0x3f, 0xb8, 0xaf],
    [0x6d, 0x2e, 0x5f],
    [0xf0, 0x9a, 0xb8],
    [0x56, 0x64, 0x2c],
    [0x93, 0xc4, 0xf5],
    [0xe8, 0x85, 0x1c],
];

pub fn seat_colour(seat: Seat) -> Rgb {
    let colour = SEAT_COLOURS[seat % SEAT_COLOURS.len()];
    match seat / SEAT_COLOURS.len() {
        0 => colour,
        1 => mix(colour, [0x20, 0x20, 0x30], 0.45),
        _ => mix(colour, [0xb0, 0xb0, 0xa8], 0.55),
    }
}

/// A colour for a share of the points: red for 0, pale for a half and blue for 1.
pub fn heat(share: f64) -> Rgb {
    let [red, blue, ..] = SEAT_COLOURS;
    let pale = [0xf0, 0xed, 0xe6];
    let strength = (2.0 * share - 1.0).abs() as f32;
    mix(pale, if share > 0.5 { blue } else { red }, strength)
}

/// Black or white, whichever reads on this colour.
pub fn ink_on([red, green, blue]: Rgb) -> Rgb {
    // At this relative luminance black and white contrast equally, and both still pass WCAG's level AA.
    const EVEN: f32 = 0.179;

    let linear = |channel: u8| ((f32::from(channel) / 255.0 + 0.055) / 1.055).powf(2.4);
    if 0.2126 * linear(red) + 0.7152 * linear(green) + 0.0722 * linear(blue) > EVEN { [0; 3] } else { [0xff; 3] }
}

pub fn css([red, green, blue]: Rgb) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}

fn mix(from: Rgb, to: Rgb, share: f32) -> Rgb {
    std::array::from_fn(|channel| (f32::from(from[channel]) * (1.0 - share) + f32::from(to[channel]) * share) as u8)
}

/// What a seat's colour is used for.
#[derive(Clone, Copy)]
pub enum Tone {
    Full,
    Light,
    Deep,
    /// Paint where a cell is too small for a stroke, and what lies under a wet stroke.
    Wash,
    Stroke,
    Pattern,
}

impl Tone {
    /// Each claim has one of these.
    pub const OF_GROUND: [Self; 4] = [Self::Full, Self::Light, Self::Full, Self::Deep];
}

const TONES: usize = 6;
/// The canvas, the ink and white come before the seats' tones.
const FIXED_COLOURS: usize = 3;
/// The steps from the canvas to the ink that smooth the edges of letters. They come after the seats' tones.
const TEXT_SHADES: usize = 8;

/// At most 256 colours, so that a pixel is a byte and a GIF needs no quantising.
pub struct Palette(pub Vec<Rgb>);

impl Palette {
    pub const CANVAS: u8 = 0;
    pub const INK: u8 = 1;
    pub const WHITE: u8 = 2;

    pub fn new(dark: bool) -> Self {
        let canvas = if dark { [0x2a, 0x2b, 0x30] } else { [0xf6, 0xf2, 0xe8] };
        let ink = if dark { [0x0b, 0x0b, 0x0d] } else { [0x1a, 0x19, 0x1c] };
        let white = [0xff; 3];

        let mut colours = vec![canvas, ink, white];
        for colour in (0..*PLAYERS.end()).map(seat_colour) {
            let light = mix(colour, white, 0.11);
            let deep = mix(colour, ink, 0.09);
            let wash = mix(colour, canvas, 0.6);
            let stroke = if dark { mix(colour, white, 0.15) } else { mix(colour, ink, 0.06) };
            let pattern = mix(colour, ink, 0.35);
            let tones: [Rgb; TONES] = [colour, light, deep, wash, stroke, pattern];
            colours.extend(tones);
        }
        Self(colours)
    }

    /// With the colours of all seats but one faded toward the canvas.
    pub fn dimmed_except(mut self, seat: Seat) -> Self {
        let canvas = self.0[usize::from(Self::CANVAS)];
        for (index, colour) in self.0[FIXED_COLOURS..].iter_mut().enumerate() {
            if index / TONES != seat {
                *colour = mix(*colour, canvas, 0.68);
            }
        }
        self
    }

    /// The light palette, with shades for text.
    pub(crate) fn with_text() -> Self {
        let Self(mut colours) = Self::new(false);
        let [canvas, ink] = [Self::CANVAS, Self::INK].map(|index| colours[usize::from(index)]);
        colours.extend((1..=TEXT_SHADES).map(|shade| mix(canvas, ink, shade as f32 / TEXT_SHADES as f32)));
        Self(colours)
    }

    /// For a pixel of which a letter covers this share, unless that is next to nothing.
    pub(crate) fn text_shade(coverage: f32) -> Option<u8> {
        let shade = ((coverage.min(1.0) * TEXT_SHADES as f32).round() as usize).checked_sub(1)?;
        Some((FIXED_COLOURS + PLAYERS.end() * TONES + shade) as u8)
    }

    pub fn index(seat: Seat, tone: Tone) -> u8 {
        (FIXED_COLOURS + seat * TONES + tone as usize) as u8
    }
}
