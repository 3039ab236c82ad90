//! Draws a board, hole by hole, or takes one from the article's studies.

use bevy_egui::egui::{Button, DragValue, Ui};

use super::draw_hole;
use crate::puzzles::peg::studies::{EMBEDDINGS, census};
use crate::puzzles::peg::{Drawing, Peg, place};
use crate::viewer::puzzles::pieces::{GRAIN, WOOD};
use crate::viewer::puzzles::pointer::{Fit, Pointer};
use crate::viewer::theme;
use rectangles_core::{Pos, Rect};

const LEAST_SIDE: i32 = 9;
/// A file's board may be wider, and then its far holes are out of sight.
const MOST_SIDE: i32 = 64;

#[derive(Default)]
pub struct Editor {
    pub drawing: Drawing,
    pub pointer: Pointer,
    sets_finish: bool,
    /// A count of gaps, and a place in their census.
    study: (usize, usize),
}

impl Editor {
    /// Returns the board when it is to be played.
    pub fn panel(&mut self, ui: &mut Ui) -> Option<Peg> {
        ui.small("Each click makes the next of: a peg, an empty hole, no hole.");
        ui.checkbox(&mut self.sets_finish, "Click sets the finish");
        ui.horizontal(|ui| {
            ui.label("Clear to");
            for (name, triangular) in [("squares", false), ("triangles", true)] {
                if ui.button(name).clicked() {
                    self.drawing = Drawing { triangular, ..Drawing::default() };
                }
            }
        });
        ui.horizontal(|ui| {
            let (before, (gaps, number)) = (self.study, &mut self.study);
            let asked = ui.button("3 × 3 census").clicked();
            ui.add(DragValue::new(number).speed(0.1).prefix("no. "));
            ui.add(DragValue::new(gaps).range(0..=4).speed(0.02).suffix(" gaps"));
            if asked || before != self.study {
                let boards = census(self.study.0);
                self.study.1 = self.study.1.min(boards.len() - 1);
                self.drawing = boards[boards.len() - 1 - self.study.1].clone();
            }
        });
        ui.menu_button("Embed in a larger board ⏷", |ui| {
            for (name, margin) in EMBEDDINGS {
                let larger = self.drawing.embedded(margin);
                let button = ui.add_enabled(larger.is_ok(), Button::new(name));
                match larger {
                    Ok(larger) if button.clicked() => self.drawing = larger.drawing(),
                    Ok(_) => {}
                    Err(cause) => _ = button.on_disabled_hover_text(cause),
                }
            }
        });
        let board = self.drawing.clone().check().inspect_err(|cause| _ = ui.colored_label(theme::ALARM, cause)).ok();
        board.filter(|_| theme::primary(ui, "Play this board").clicked())
    }

    pub fn show(&mut self, ui: &mut Ui) {
        let Drawing { holes, triangular, finish, inner } = &mut self.drawing;
        let (step, parity) = (1 + i32::from(*triangular), holes.first().map_or(0, |(pos, _)| (pos.x + pos.y) % 2));
        let least = Pos::new(step * (LEAST_SIDE - 1), LEAST_SIDE - 1);
        let far = holes
            .iter()
            .fold(least, |far, (pos, _)| Pos::new(far.x.max(pos.x).min(MOST_SIDE), far.y.max(pos.y).min(MOST_SIDE)));
        let cells =
            Vec::from_iter(Rect::new(Pos::new(0, 0), far).cells().filter(|pos| (pos.x + pos.y + parity) % step == 0));
        let (fit, response, painter) = Fit::allocate(ui, [[0.0; 2], place(far, *triangular)], 0.8);
        if let Some(cell) =
            self.pointer.choose(ui, &response, fit, cells.iter().map(|&pos| fit.at(place(pos, *triangular))))
        {
            let pos = cells[cell];
            match holes.iter().position(|&(hole, _)| hole == pos) {
                Some(_) if self.sets_finish => *finish = Some(pos).filter(|_| *finish != Some(pos)),
                Some(hole) if holes[hole].1 => holes[hole].1 = false,
                Some(hole) => (_, *finish) = (holes.remove(hole), finish.filter(|&finish| finish != pos)),
                None => holes.push((pos, true)),
            }
            *inner = None;
            ui.ctx().request_repaint();
        }
        painter.rect_filled(fit.area, 0.3 * fit.unit, WOOD);
        for &cell in &self.pointer.cells {
            painter.circle_filled(cell, 2.0, GRAIN);
        }
        holes.iter().for_each(|&(pos, has_peg)| {
            draw_hole(&painter, fit, place(pos, *triangular), has_peg, *finish == Some(pos))
        });
        self.pointer.draw(&painter, fit);
    }
}
