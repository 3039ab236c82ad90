//! Draws cells into pixels: claimed ground as blocks of colour between dark lines, and paint as thin strokes.

use super::palette::Tone;
use super::{Painting, Palette};
use rectangles_core::{Cell, Move, Pos, Rect, Seat};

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

    /// Adds the robots, as discs. The raster must be of the whole board.
    pub fn draw_robots(&mut self, painting: &Painting) {
        let (game, side) = (painting.game(), self.style.cell);
        for (id, pos) in game.robots().iter().enumerate().filter_map(|(id, pos)| Some((id, (*pos)?))) {
            for pixel in self.square(pos).cells() {
                let (dx, dy) = (2 * (pixel.x % side) + 1 - side, 2 * (pixel.y % side) + 1 - side);
                let colour = match f64::from(dx * dx + dy * dy).sqrt() / f64::from(side) {
                    ..0.58 => Palette::index(id / game.rules().robots, Tone::Full),
                    ..0.8 => Palette::WHITE,
                    ..1.05 => Palette::INK,
                    _ => continue,
                };
                self.fill(Rect::new(pixel, pixel), colour);
            }
        }
    }

    fn draw_paint(&mut self, painting: &Painting, pos: Pos, seat: Seat) {
        let (square, side) = (self.square(pos), self.style.cell);
        if !self.style.has_lines() {
            return self.fill(square, Palette::index(seat, Tone::Wash));
        }
        let thickness = (side * 3 + 5) / 10;
        let margin = (side - thickness) / 2;
        let dot = Rect::sized(Pos::new(square.left + margin, square.top + margin), thickness, thickness);
        let joins = Move::STEPS.map(|step| painting.game().board().is_painted_by(pos.after(step), seat));
        let reach = |way: usize, far: i32, near: i32| if joins[way] { far } else { near };
        let colour = Palette::index(seat, Tone::Stroke);
        self.fill(
            Rect { top: reach(0, square.top, dot.top), bottom: reach(2, square.bottom, dot.bottom), ..dot },
            colour,
        );
        self.fill(
            Rect { right: reach(1, square.right, dot.right), left: reach(3, square.left, dot.left), ..dot },
            colour,
        );
    }

    fn draw_ground(&mut self, painting: &Painting, pos: Pos, seat: Seat) {
        let (square, side, plot) = (self.square(pos), self.style.cell, painting.plot(pos));
        let tone = [Tone::Full, Tone::Light, Tone::Full, Tone::Deep]
            [(plot.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 62) as usize];
        self.fill(square, Palette::index(seat, tone));
        if !self.style.has_lines() {
            return;
        }
        if self.style.patterns {
            self.draw_pattern(square, seat);
        }
        let line = (side + 3) / 7;
        for (dx, dy) in [(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)] {
            // Claimed cells are never on the outer ring, so they have all eight neighbours.
            let neighbour = Pos::new(pos.x + dx, pos.y + dy);
            if painting.game().board().at(neighbour) != Cell::Claimed(seat) || painting.plot(neighbour) != plot {
                let shifted = Pos::new(square.left + dx * (side - line), square.top + dy * (side - line));
                self.fill(Rect::sized(shifted, side, side).overlap(square), Palette::INK);
            }
        }
    }

    fn draw_pattern(&mut self, square: Rect, seat: Seat) {
        let side = self.style.cell;
        let thin = |offset: i32| offset.rem_euclid(side) < (side / 8).max(1);
        for pixel in square.cells() {
            let (x, y) = (pixel.x % side, pixel.y % side);
            let (across, down, rising, falling) = (thin(y - side / 2), thin(x - side / 2), thin(x + y), thin(x - y));
            let dot = (x - side / 2).abs().max((y - side / 2).abs()) <= side / 8;
            if [false, rising, dot, across, falling, down, rising || falling, across || down][seat % 8] {
                self.fill(Rect::new(pixel, pixel), Palette::index(seat, Tone::Pattern));
            }
        }
    }

    fn square(&self, pos: Pos) -> Rect {
        let side = self.style.cell;
        Rect::sized(Pos::new((pos.x - self.cells.left) * side, (pos.y - self.cells.top) * side), side, side)
    }

    fn fill(&mut self, pixels: Rect, colour: u8) {
        for y in pixels.top..=pixels.bottom {
            self.pixels[y as usize * self.width..][pixels.left as usize..=pixels.right as usize].fill(colour);
        }
    }
}
