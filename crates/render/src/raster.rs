//! Draws cells into pixels: claimed ground as blocks of colour between dark lines, and paint as thin strokes.

use rectangles_core::{Cell, Move, Pos, Rect, Seat};

use super::painting::Painting;
use super::palette::{Palette, Tone};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Style {
    /// The side of a cell, in pixels.
    pub cell: i32,
    /// Whether each seat's ground has a hatching of its own as well as its colour.
    pub patterns: bool,
}

impl Style {
    /// Whether a cell is large enough for strokes and outlines.
    pub fn has_lines(self) -> bool {
        self.cell >= 4
    }
}

/// Part of a board, as indices into a [`Palette`].
pub struct Raster {
    pub width: usize,
    pub height: usize,
    pub pixels: Vec<u8>,
    cells: Rect,
    style: Style,
}

impl Raster {
    pub fn new(painting: &Painting, cells: Rect, style: Style) -> Self {
        let (width, height) = ((cells.width() * style.cell) as usize, (cells.height() * style.cell) as usize);
        let mut raster = Self { width, height, pixels: vec![Palette::CANVAS; width * height], cells, style };
        for pos in cells.cells() {
            match painting.game().board().at(pos) {
                Cell::Blank => {}
                Cell::Painted(seat) => raster.draw_paint(painting, pos, seat),
                Cell::Claimed(seat) => raster.draw_ground(painting, pos, seat),
            }
        }
        raster
    }

    /// Adds the robots, as discs.
    pub fn draw_robots(&mut self, painting: &Painting) {
        let game = painting.game();
        for (id, robot) in game.robots().iter().enumerate() {
            if let Some(pos) = robot.filter(|&pos| self.cells.contains(pos)) {
                self.draw_robot(pos, id / game.rules().robots);
            }
        }
    }

    fn draw_robot(&mut self, pos: Pos, seat: Seat) {
        let side = self.style.cell;
        for pixel in self.square(pos).cells() {
            // From the middle of the cell to the middle of the pixel, in half pixels.
            let dx = 2 * (pixel.x % side) + 1 - side;
            let dy = 2 * (pixel.y % side) + 1 - side;
            let share_of_radius = f64::from(dx * dx + dy * dy).sqrt() / f64::from(side);
            let colour = match share_of_radius {
                ..0.58 => Palette::index(seat, Tone::Full),
                ..0.8 => Palette::WHITE,
                ..1.05 => Palette::INK,
                _ => continue,
            };
            self.fill(Rect::new(pixel, pixel), colour);
        }
    }

    /// A dot in the middle of the cell, stretched to each neighbour that has the same paint. Wet paint has a wash under it.
    fn draw_paint(&mut self, painting: &Painting, pos: Pos, seat: Seat) {
        let square = self.square(pos);
        let is_wet = painting.game().wet_rounds(pos) > 0;
        if !self.style.has_lines() {
            self.fill(square, Palette::index(seat, if is_wet { Tone::Stroke } else { Tone::Wash }));
            return;
        }
        if is_wet {
            self.fill(square, Palette::index(seat, Tone::Wash));
        }

        let side = self.style.cell;
        let thickness = (side * 3 + 5) / 10;
        let margin = (side - thickness) / 2;
        let dot = Rect::sized(Pos::new(square.left + margin, square.top + margin), thickness, thickness);

        let joins = |step: Move| painting.game().board().is_painted_by(pos.after(step), seat);
        let top = if joins(Move::North) { square.top } else { dot.top };
        let right = if joins(Move::East) { square.right } else { dot.right };
        let bottom = if joins(Move::South) { square.bottom } else { dot.bottom };
        let left = if joins(Move::West) { square.left } else { dot.left };

        let colour = Palette::index(seat, Tone::Stroke);
        self.fill(Rect { top, bottom, ..dot }, colour);
        self.fill(Rect { left, right, ..dot }, colour);
    }

    /// A block of colour, with a dark line toward each neighbour that the same rectangle did not claim.
    fn draw_ground(&mut self, painting: &Painting, pos: Pos, seat: Seat) {
        let square = self.square(pos);
        let claim = painting.claim_id(pos);
        self.fill(square, Palette::index(seat, tone_of(claim)));
        if !self.style.has_lines() {
            return;
        }
        if self.style.patterns {
            self.draw_pattern(square, seat);
        }

        let side = self.style.cell;
        let line_width = (side + 3) / 7;
        let shift = side - line_width;
        for (dx, dy) in [(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)] {
            // Claimed cells are never on the outer ring, so they have all eight neighbours.
            let neighbour = Pos::new(pos.x + dx, pos.y + dy);
            if painting.game().board().at(neighbour) != Cell::Claimed(seat) || painting.claim_id(neighbour) != claim {
                let shifted = Rect::sized(Pos::new(square.left + dx * shift, square.top + dy * shift), side, side);
                self.fill(shifted.overlap(square), Palette::INK);
            }
        }
    }

    fn draw_pattern(&mut self, square: Rect, seat: Seat) {
        for pixel in square.cells() {
            if is_on_pattern(seat, pixel.x, pixel.y, self.style.cell) {
                self.fill(Rect::new(pixel, pixel), Palette::index(seat, Tone::Pattern));
            }
        }
    }

    /// The pixels of a cell.
    fn square(&self, pos: Pos) -> Rect {
        let side = self.style.cell;
        Rect::sized(Pos::new((pos.x - self.cells.left) * side, (pos.y - self.cells.top) * side), side, side)
    }

    fn fill(&mut self, pixels: Rect, colour: u8) {
        for y in pixels.top..=pixels.bottom {
            let row = &mut self.pixels[y as usize * self.width..];
            row[pixels.left as usize..=pixels.right as usize].fill(colour);
        }
    }
}

/// Whether a pixel is part of a seat's hatching, which repeats every `side` pixels.
pub fn is_on_pattern(seat: Seat, x: i32, y: i32, side: i32) -> bool {
    let (x, y) = (x % side, y % side);
    let middle = side / 2;
    let on_line = |offset: i32| offset.rem_euclid(side) < (side / 8).max(1);
    let horizontal = on_line(y - middle);
    let vertical = on_line(x - middle);
    let rising = on_line(x + y);
    let falling = on_line(x - y);
    let dot = (x - middle).abs().max((y - middle).abs()) <= side / 8;

    let by_seat = [false, rising, dot, horizontal, falling, vertical, rising || falling, horizontal || vertical];
    by_seat[seat % by_seat.len()]
}

/// Claims differ a little in tone, as if at random but always in the same way.
fn tone_of(claim_id: u64) -> Tone {
    const FIBONACCI_HASH: u64 = 0x9e37_79b9_7f4a_7c15;
    let top_two_bits = claim_id.wrapping_mul(FIBONACCI_HASH) >> 62;
    Tone::OF_GROUND[top_two_bits as usize]
}
