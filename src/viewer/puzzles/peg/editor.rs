//! Draws a board, hole by hole, or takes one from the article's studies.

use bevy_egui::egui::{Button, DragValue, Ui};
use rectangles_core::{Pos, Rect};
use rectangles_puzzles::peg::studies::{EMBEDDINGS, census};
use rectangles_puzzles::peg::{Drawing, Hole, Peg, point_of};

use super::hole::draw_hole;
use crate::viewer::puzzles::cursor::Cursor;
use crate::viewer::puzzles::draw::{DARK_WOOD, WOOD};
use crate::viewer::puzzles::transform::allocate_board;
use crate::viewer::theme;

const MIN_SIDE: i32 = 9;
/// A file's board may be wider, and then its far holes are out of sight.
const MAX_COORDINATE: i32 = 64;

#[derive(Default)]
pub struct Editor {
    pub drawing: Drawing,
    pub cursor: Cursor,
    click_sets_finish: bool,
    census_gaps: usize,
    /// From the fullest board.
    census_number: usize,
}

impl Editor {
    /// Returns the board when it is to be played.
    pub fn show_panel(&mut self, ui: &mut Ui) -> Option<Peg> {
        ui.small("Each click makes the next of: a peg, an empty hole, no hole.");
        ui.checkbox(&mut self.click_sets_finish, "Click sets the finish");
        ui.horizontal(|ui| self.show_clear_buttons(ui));
        ui.horizontal(|ui| self.show_census(ui));
        ui.menu_button("Embed in a larger board ⏷", |ui| self.show_embeddings(ui));

        match self.drawing.to_position() {
            Ok(board) => theme::primary_button(ui, "Play this board").clicked().then_some(board),
            Err(cause) => {
                ui.colored_label(ui.visuals().error_fg_color, cause);
                None
            }
        }
    }

    pub fn show(&mut self, ui: &mut Ui) {
        let triangular = self.drawing.triangular;
        let bottom_right = self.bottom_right();
        let cells = self.lattice(bottom_right);
        let (transform, response, painter) = allocate_board(ui, [[0.0; 2], point_of(bottom_right, triangular)], 0.8);
        let centre = |pos: Pos| transform.to_screen(point_of(pos, triangular));
        if let Some(cell) = self.cursor.update(ui, &response, transform, cells.iter().copied().map(centre)) {
            self.edit(cells[cell]);
            ui.ctx().request_repaint();
        }

        painter.rect_filled(transform.area, 0.3 * transform.unit, WOOD);
        for &pos in &cells {
            painter.circle_filled(centre(pos), 2.0, DARK_WOOD);
        }
        for hole in &self.drawing.holes {
            draw_hole(&painter, centre(hole.pos), transform.unit, hole.has_peg, self.drawing.finish == Some(hole.pos));
        }
        self.cursor.draw(&painter, transform);
    }

    fn show_clear_buttons(&mut self, ui: &mut Ui) {
        ui.label("Clear to");
        for (name, triangular) in [("squares", false), ("triangles", true)] {
            if ui.button(name).clicked() {
                self.drawing = Drawing { triangular, ..Drawing::default() };
            }
        }
    }

    fn show_census(&mut self, ui: &mut Ui) {
        let before = (self.census_gaps, self.census_number);
        let clicked = ui.button("3 × 3 census").clicked();
        ui.add(DragValue::new(&mut self.census_number).speed(0.1).prefix("no. "));
        ui.add(DragValue::new(&mut self.census_gaps).range(0..=4).speed(0.02).suffix(" gaps"));

        if clicked || before != (self.census_gaps, self.census_number) {
            let mut boards = census(self.census_gaps);
            let last = boards.len() - 1;
            self.census_number = self.census_number.min(last);
            self.drawing = boards.swap_remove(last - self.census_number);
        }
    }

    fn show_embeddings(&mut self, ui: &mut Ui) {
        for (name, margin) in EMBEDDINGS {
            match self.drawing.embedded(margin) {
                Ok(larger) => {
                    if ui.button(name).clicked() {
                        self.drawing = larger.drawing();
                    }
                }
                Err(cause) => {
                    ui.add_enabled(false, Button::new(name)).on_disabled_hover_text(cause);
                }
            }
        }
    }

    /// Of the area that can be drawn in.
    fn bottom_right(&self) -> Pos {
        let columns_per_hole = if self.drawing.triangular { 2 } else { 1 };
        let mut corner = Pos::new(columns_per_hole * (MIN_SIDE - 1), MIN_SIDE - 1);
        for Hole { pos, .. } in &self.drawing.holes {
            corner.x = corner.x.max(pos.x).min(MAX_COORDINATE);
            corner.y = corner.y.max(pos.y).min(MAX_COORDINATE);
        }
        corner
    }

    /// The cells that can have a hole. A triangular lattice has every other one, in step with the holes that there are.
    fn lattice(&self, bottom_right: Pos) -> Vec<Pos> {
        let parity = |pos: Pos| (pos.x + pos.y) % 2;
        let parity_of_holes = self.drawing.holes.first().map_or(0, |hole| parity(hole.pos));
        let cells = Rect::new(Pos::new(0, 0), bottom_right).cells();
        cells.filter(|&pos| !self.drawing.triangular || parity(pos) == parity_of_holes).collect()
    }

    fn edit(&mut self, pos: Pos) {
        let Drawing { holes, finish, inner, .. } = &mut self.drawing;
        let is_finish = *finish == Some(pos);
        match holes.iter().position(|hole| hole.pos == pos) {
            None => holes.push(Hole { pos, has_peg: true }),
            Some(_) if self.click_sets_finish => *finish = if is_finish { None } else { Some(pos) },
            Some(index) if holes[index].has_peg => holes[index].has_peg = false,
            Some(index) => {
                holes.remove(index);
                if is_finish {
                    *finish = None;
                }
            }
        }
        *inner = None;
    }
}
