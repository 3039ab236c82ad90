//! A picture that is being put together, with shapes and text. Whatever falls outside it is cut off.

use ab_glyph::{Font, FontRef, ScaleFont, point};
use rectangles_core::{Pos, Rect};

use super::palette::Palette;

pub struct Canvas {
    pub width: i32,
    pub height: i32,
    /// Indices into [`Palette::with_text`].
    pub pixels: Vec<u8>,
}

/// The font at one size. All its letters are equally wide.
pub struct Lettering {
    pub size: i32,
    font: FontRef<'static>,
}

impl Lettering {
    pub fn new(size: i32) -> Self {
        Self { size, font: FontRef::try_from_slice(epaint_default_fonts::HACK_REGULAR).expect("the font is valid") }
    }

    pub fn letter_width(&self) -> i32 {
        self.font.as_scaled(self.size as f32).h_advance(self.font.glyph_id('0')).round() as i32
    }

    pub fn width_of(&self, text: &str) -> i32 {
        text.chars().count() as i32 * self.letter_width()
    }
}

impl Canvas {
    pub fn new(width: i32, height: i32, colour: u8) -> Self {
        Self { width, height, pixels: vec![colour; width as usize * height as usize] }
    }

    pub fn bounds(&self) -> Rect {
        Rect::sized(Pos::new(0, 0), self.width, self.height)
    }

    pub fn set(&mut self, pixel: Pos, colour: u8) {
        if self.bounds().contains(pixel) {
            let index = self.index(pixel);
            self.pixels[index] = colour;
        }
    }

    pub fn fill(&mut self, area: Rect, colour: u8) {
        for pixel in area.overlap(self.bounds()).cells() {
            self.set(pixel, colour);
        }
    }

    pub fn fill_disc(&mut self, centre: Pos, radius: i32, colour: u8) {
        for pixel in square_around(centre, radius).cells() {
            if (pixel.x - centre.x).pow(2) + (pixel.y - centre.y).pow(2) <= radius * radius + radius {
                self.set(pixel, colour);
            }
        }
    }

    /// The other picture must fit.
    pub fn paste(&mut self, other: &Self, corner: Pos) {
        for (y, row) in (corner.y..).zip(other.pixels.chunks(other.width as usize)) {
            let start = self.index(Pos::new(corner.x, y));
            self.pixels[start..][..row.len()].copy_from_slice(row);
        }
    }

    /// In ink, smoothed for a background of the canvas's colour.
    pub fn write(&mut self, text: &str, corner: Pos, lettering: &Lettering) {
        let font = &lettering.font;
        let size = lettering.size as f32;
        let baseline = corner.y as f32 + font.as_scaled(size).ascent().round();
        for (column, letter) in (0..).zip(text.chars()) {
            let position = point((corner.x + column * lettering.letter_width()) as f32, baseline);
            let glyph = font.glyph_id(letter).with_scale_and_position(size, position);
            let Some(outline) = font.outline_glyph(glyph) else { continue };
            let start = outline.px_bounds().min;
            outline.draw(|dx, dy, coverage| {
                if let Some(shade) = Palette::text_shade(coverage) {
                    self.set(Pos::new(start.x as i32 + dx as i32, start.y as i32 + dy as i32), shade);
                }
            });
        }
    }

    pub fn write_centred(&mut self, text: &str, centre: Pos, lettering: &Lettering) {
        let corner = Pos::new(centre.x - (lettering.width_of(text) - 1) / 2, centre.y - (lettering.size - 1) / 2);
        self.write(text, corner, lettering);
    }

    fn index(&self, pixel: Pos) -> usize {
        pixel.y as usize * self.width as usize + pixel.x as usize
    }
}

fn square_around(centre: Pos, reach: i32) -> Rect {
    Rect::sized(Pos::new(centre.x - reach, centre.y - reach), 2 * reach + 1, 2 * reach + 1)
}
