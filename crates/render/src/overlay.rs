//! What a picture has over its cells: numbered robots, and the bots' marks.

use rectangles_core::{Game, Pos, Rect, Seat};

use super::canvas::{Canvas, Lettering};
use super::palette::{Palette, Tone};
use super::shapes::{Anchor, Label, Point};

/// A smaller disc has no room for a number.
const MIN_RADIUS: i32 = 8;

pub struct Overlay<'a> {
    pub canvas: &'a mut Canvas,
    pub game: &'a Game,
    /// The part of the board that the canvas shows.
    pub cells: Rect,
    /// The side of a cell, in pixels.
    pub cell: i32,
}

impl Overlay<'_> {
    /// Robots that share a cell stand side by side.
    pub fn draw_numbered_robots(&mut self) {
        let team = self.game.rules().robots;
        let radius = (self.cell / 2).max(MIN_RADIUS);
        let mut robots: Vec<(Pos, usize)> = self.game.robots().iter().flatten().copied().zip(0..).collect();
        robots.retain(|&(pos, _)| self.cells.contains(pos));
        robots.sort_by_key(|&(pos, id)| (pos.y, pos.x, id));

        for together in robots.chunk_by(|a, b| a.0 == b.0) {
            for (place, &(pos, id)) in (0..).zip(together) {
                let middle = self.middle_of(pos);
                let shift = (2 * place + 1 - together.len() as i32) * radius * 3 / 4;
                // At the edge, a small cell would leave part of the number outside the picture.
                let inside = |along: i32, side: i32| along.min(side - 1 - radius * 3 / 4).max(radius * 3 / 4);
                let centre =
                    Pos::new(inside(middle.x, self.canvas.width) + shift, inside(middle.y, self.canvas.height));
                let number = (id % team).to_string();
                let lettering = Lettering::new(radius * 6 / (3 + number.len() as i32));

                self.canvas.fill_disc(centre, radius + 1, Palette::INK);
                self.canvas.fill_disc(centre, radius, Palette::index(id / team, Tone::Full));
                self.canvas.fill_disc(centre, radius * 3 / 4, Palette::CANVAS);
                self.canvas.write_centred(&number, centre, &lettering);
            }
        }
    }

    /// Dashed, so that it is not taken for paint.
    pub fn draw_path(&mut self, seat: Seat, path: &[Point]) {
        for ends in path.windows(2) {
            self.draw_dashes(seat, self.pixel_at(ends[0]), self.pixel_at(ends[1]));
        }
    }

    pub fn draw_label(&mut self, seat: Seat, Label { text, anchor }: &Label) {
        let middle = match *anchor {
            Anchor::Point(point) => Some(self.pixel_at(point)),
            Anchor::Robot(robot) => {
                self.game.robots()[seat * self.game.rules().robots + robot].map(|pos| self.middle_of(pos))
            }
        };
        let Some(middle) = middle.filter(|&pixel| self.canvas.bounds().contains(pixel)) else { return };

        let lettering = Lettering::new((self.canvas.width.max(self.canvas.height) / 50).max(12));
        let width = lettering.width_of(text) + 6;
        let height = lettering.size + 4;
        let left = (middle.x - width / 2).min(self.canvas.width - width).max(0);
        let clearance = (self.cell / 2).max(MIN_RADIUS) + 2;
        let top = if middle.y >= clearance + height { middle.y - clearance - height } else { middle.y + clearance };

        let plate = Rect::sized(Pos::new(left, top), width, height);
        self.canvas.fill(plate, Palette::index(seat, Tone::Full));
        self.canvas.fill(plate.inside(), Palette::CANVAS);
        self.canvas.write(text, Pos::new(left + 3, top + 2), &lettering);
    }

    fn middle_of(&self, pos: Pos) -> Pos {
        self.pixel_at([pos.x as f32, pos.y as f32])
    }

    fn pixel_at(&self, [x, y]: Point) -> Pos {
        let pixel = |along: f32, first: i32| ((along + 0.5 - first as f32) * self.cell as f32).floor() as i32;
        Pos::new(pixel(x, self.cells.left), pixel(y, self.cells.top))
    }

    /// White and a dark tone take turns, so that the line shows on any ground.
    fn draw_dashes(&mut self, seat: Seat, from: Pos, to: Pos) {
        let thickness = (self.cell / 10).max(2);
        let steps = i64::from((to.x - from.x).abs().max((to.y - from.y).abs()).max(1));
        let (first, last) = self.steps_in_view(from, to, steps);
        for step in first..=last {
            let along = |start: i32, end: i32| start + (i64::from(end - start) * step / steps) as i32 - thickness / 2;
            let is_gap = step / i64::from(2 * thickness) % 3 == 2;
            let colour = if is_gap { Palette::WHITE } else { Palette::index(seat, Tone::Pattern) };
            let corner = Pos::new(along(from.x, to.x), along(from.y, to.y));
            self.canvas.fill(Rect::sized(corner, thickness, thickness), colour);
        }
    }

    /// A close crop of a large board leaves millions of a line's steps outside the picture.
    fn steps_in_view(&self, from: Pos, to: Pos, steps: i64) -> (i64, i64) {
        let is_level = i64::from((to.x - from.x).abs()) == steps;
        let (start, end, side) =
            if is_level { (from.x, to.x, self.canvas.width) } else { (from.y, to.y, self.canvas.height) };
        let entry = i64::from(if start <= end { -start } else { start - side });
        (entry.max(0), (entry + i64::from(side)).min(steps))
    }
}
