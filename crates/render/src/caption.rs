//! The strip under a picture of the board: the round, and each player's name and score in the order of rank.

use ab_glyph::{Font, FontRef, ScaleFont, point};
use rectangles_base::{shortened, with_commas};
use rectangles_core::{Game, Record, Seat, ranks};

use super::palette::{Palette, Tone};
use super::raster::is_on_pattern;

/// A narrower picture is widened to this, so that there is room for the words.
pub const MIN_WIDTH: usize = 160;
/// In multiples of the size of the text.
const MIN_COLUMN_WIDTH: usize = 12;
const MAX_NAME_CHARS: usize = 100;

/// Its size depends only on its width and the number of players, so it is the same in all frames of an animation.
pub struct Caption {
    pub height: usize,
    /// Indices into [`Palette::with_text`].
    pub pixels: Vec<u8>,
    width: usize,
    text_size: usize,
    font: FontRef<'static>,
}

impl Caption {
    pub fn new(record: &Record, game: &Game, width: usize, patterns: bool) -> Self {
        let text_size = (width / 30).max(13);
        let line_height = text_size * 3 / 2;
        let margin = text_size / 2;
        let columns = (width / (MIN_COLUMN_WIDTH * text_size)).clamp(1, game.players());
        let rows = game.players().div_ceil(columns);
        let height = margin + (1 + rows) * line_height;
        let font = FontRef::try_from_slice(epaint_default_fonts::HACK_REGULAR).expect("the font is valid");
        let mut caption = Self { height, pixels: vec![Palette::CANVAS; width * height], width, text_size, font };
        caption.pixels[..width * (text_size / 10)].fill(Palette::INK);

        let mut heading = format!("Round {}", with_commas(game.round().into()));
        if let Some(end) = game.end() {
            let with_reason = format!("{heading}: {}", end.reason());
            if with_reason.len() <= caption.chars_in(width - 2 * margin) {
                heading = with_reason;
            }
        }
        caption.write(&heading, margin, margin);

        let fault_of = |seat: Seat| record.faults[seat].as_ref().filter(|fault| fault.round <= game.round());
        let ranks = ranks(game.scores(), |seat| fault_of(seat).is_some());
        let mut seats: Vec<Seat> = (0..game.players()).collect();
        seats.sort_by_key(|&seat| ranks[seat]);

        let column_width = width / columns;
        for (place, seat) in seats.into_iter().enumerate() {
            let left = margin + place % columns * column_width;
            let top = margin + (1 + place / columns) * line_height;
            let text_left = left + text_size + margin;
            let room = caption.chars_in(column_width - 2 * margin - text_size - margin);
            let fault = fault_of(seat).map_or(String::new(), |fault| format!(" ({})", fault.kind.name()));
            let label = format!("{} {}{fault}", game.scores()[seat], shortened(&record.names[seat], MAX_NAME_CHARS));
            let label = if label.chars().count() > room { shortened(&label, room - 1) } else { label };

            caption.draw_swatch(seat, left, top, patterns);
            caption.write(&label, text_left, top);
        }
        caption
    }

    /// All letters of the font are equally wide.
    fn letter_width(&self) -> f32 {
        self.font.as_scaled(self.text_size as f32).h_advance(self.font.glyph_id('0')).round()
    }

    fn chars_in(&self, pixels: usize) -> usize {
        pixels / self.letter_width() as usize
    }

    fn write(&mut self, text: &str, left: usize, top: usize) {
        let size = self.text_size as f32;
        let baseline = top as f32 + self.font.as_scaled(size).ascent().round();
        for (column, letter) in text.chars().enumerate() {
            let position = point(left as f32 + column as f32 * self.letter_width(), baseline);
            let glyph = self.font.glyph_id(letter).with_scale_and_position(size, position);
            let Some(outline) = self.font.outline_glyph(glyph) else { continue };
            let corner = outline.px_bounds().min;
            outline.draw(|dx, dy, coverage| {
                let x = corner.x as usize + dx as usize;
                let y = corner.y as usize + dy as usize;
                if x < self.width
                    && y < self.height
                    && let Some(shade) = Palette::text_shade(coverage)
                {
                    self.pixels[y * self.width + x] = shade;
                }
            });
        }
    }

    fn draw_swatch(&mut self, seat: Seat, left: usize, top: usize, patterns: bool) {
        let side = self.text_size;
        for y in 0..side {
            for x in 0..side {
                let is_hatched = patterns && is_on_pattern(seat, x as i32, y as i32, side as i32 / 2);
                let tone = if is_hatched { Tone::Pattern } else { Tone::Full };
                self.pixels[(top + y) * self.width + left + x] = Palette::index(seat, tone);
            }
        }
    }
}
