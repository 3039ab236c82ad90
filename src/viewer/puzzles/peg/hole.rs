//! A hole, as both the board and the editor draw it.

use bevy_egui::egui::{Color32, Painter, Pos2, Stroke};

use crate::viewer::puzzles::draw::{self, DARK_WOOD, INK};
use crate::viewer::theme;

const HOLE: Color32 = Color32::from_rgb(0x5a, 0x43, 0x26);

pub fn draw_hole(painter: &Painter, centre: Pos2, unit: f32, has_peg: bool, is_finish: bool) {
    painter.circle(centre, 0.15 * unit, HOLE, Stroke::new(0.04 * unit, DARK_WOOD));
    if is_finish {
        painter.circle_stroke(centre, 0.43 * unit, Stroke::new(2.0, INK));
    }
    if has_peg {
        draw_peg(painter, centre, unit);
    }
}

pub fn draw_peg(painter: &Painter, centre: Pos2, unit: f32) {
    draw::marble(painter, centre, 0.34 * unit, theme::seat(1));
}
