//! What the boards are drawn with.

use bevy_egui::egui::{Align2, Color32, FontId, Painter, Pos2, Shape, Stroke, vec2};

use crate::viewer::theme::faded;

pub const INK: Color32 = Color32::from_rgb(0x17, 0x18, 0x1c);
pub const CHALK: Color32 = Color32::WHITE;
pub const WOOD: Color32 = Color32::from_rgb(0xdc, 0xc0, 0x8f);
pub const GRAIN: Color32 = Color32::from_rgb(0xa8, 0x88, 0x55);
pub const HINT: Color32 = Color32::from_rgb(0x0b, 0x8a, 0x4a);

/// Light comes in at the top left, and gathers at the bottom right.
pub fn glass(painter: &Painter, centre: Pos2, radius: f32, colour: Color32) {
    const SHELLS: u8 = 8;
    painter.circle_filled(centre + vec2(0.08, 0.14) * radius, radius, faded(Color32::BLACK, 0.4));
    for shell in (0..SHELLS).map(|shell| f32::from(shell) / f32::from(SHELLS)) {
        let tone = colour
            .lerp_to_gamma(Color32::BLACK, 0.4 * (1.0 - 3.0 * shell).max(0.0))
            .lerp_to_gamma(CHALK, 0.4 * (shell - 0.3).max(0.0));
        painter.circle_filled(centre + vec2(0.2, 0.28) * shell * radius, radius * (1.0 - 0.6 * shell), tone);
    }
    painter.add(Shape::ellipse_filled(
        centre - vec2(0.36, 0.52) * radius,
        vec2(0.22, 0.14) * radius,
        faded(CHALK, 0.75),
    ));
}

pub fn label(painter: &Painter, centre: Pos2, text: impl ToString, size: f32, colour: Color32) {
    // Whole sizes keep the font atlas small while a window is resized.
    painter.text(centre, Align2::CENTER_CENTER, text, FontId::proportional(size.round().max(1.0)), colour);
}

/// A line with a pale edge, which shows on any colour.
pub fn arrow(painter: &Painter, [from, to]: [Pos2; 2], unit: f32, colour: Color32) {
    let back = (from - to).normalized() * unit;
    let (from, to) = (from - 0.25 * back, to + 0.25 * back);
    for stroke in [Stroke::new(0.06 * unit + 3.0, CHALK), Stroke::new(0.06 * unit, colour)] {
        painter.line_segment([from, to], stroke);
        painter.line(vec![to + 0.18 * back + 0.13 * back.rot90(), to, to + 0.18 * back - 0.13 * back.rot90()], stroke);
    }
}

pub fn ring(painter: &Painter, centre: Pos2, radius: f32, colour: Color32) {
    painter.circle_stroke(centre, radius - 1.0, Stroke::new(5.5, CHALK));
    painter.circle_stroke(centre, radius, Stroke::new(3.5, colour));
}
