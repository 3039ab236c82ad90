//! The colours and shapes that the boards share.

use bevy_egui::egui::{Align2, Color32, FontId, Painter, Pos2, Shape, Stroke, vec2};

use crate::viewer::theme::faded;

pub const INK: Color32 = Color32::from_rgb(0x17, 0x18, 0x1c);
pub const WHITE: Color32 = Color32::WHITE;
pub const WOOD: Color32 = Color32::from_rgb(0xdc, 0xc0, 0x8f);
pub const DARK_WOOD: Color32 = Color32::from_rgb(0xa8, 0x88, 0x55);
pub const HINT: Color32 = Color32::from_rgb(0x0b, 0x8a, 0x4a);

/// A glass ball, as discs that grow smaller and lighter toward the bottom right, where its light gathers.
pub fn marble(painter: &Painter, centre: Pos2, radius: f32, colour: Color32) {
    const DISCS: u8 = 8;

    let shadow = centre + vec2(0.08, 0.14) * radius;
    painter.circle_filled(shadow, radius, faded(Color32::BLACK, 0.4));

    for disc in 0..DISCS {
        let depth = f32::from(disc) / f32::from(DISCS);
        let darkening = 0.4 * (1.0 - 3.0 * depth).max(0.0);
        let lightening = 0.4 * (depth - 0.3).max(0.0);
        let tone = colour.lerp_to_gamma(Color32::BLACK, darkening).lerp_to_gamma(WHITE, lightening);
        painter.circle_filled(centre + vec2(0.2, 0.28) * depth * radius, radius * (1.0 - 0.6 * depth), tone);
    }

    let highlight = centre - vec2(0.36, 0.52) * radius;
    painter.add(Shape::ellipse_filled(highlight, vec2(0.22, 0.14) * radius, faded(WHITE, 0.75)));
}

pub fn label(painter: &Painter, centre: Pos2, text: impl ToString, size: f32, colour: Color32) {
    // Whole sizes keep the font atlas small while a window is resized.
    painter.text(centre, Align2::CENTER_CENTER, text, FontId::proportional(size.round().max(1.0)), colour);
}

/// It stops short of both points, and has a pale edge, which shows on any colour.
pub fn arrow(painter: &Painter, from: Pos2, to: Pos2, unit: f32, colour: Color32) {
    let back = (from - to).normalized() * unit;
    let tail = from - 0.25 * back;
    let tip = to + 0.25 * back;
    let base_of_head = tip + 0.18 * back;
    let sideways = 0.13 * back.rot90();
    for stroke in [Stroke::new(0.06 * unit + 3.0, WHITE), Stroke::new(0.06 * unit, colour)] {
        painter.line_segment([tail, tip], stroke);
        painter.line(vec![base_of_head + sideways, tip, base_of_head - sideways], stroke);
    }
}

pub fn ring(painter: &Painter, centre: Pos2, radius: f32, colour: Color32) {
    painter.circle_stroke(centre, radius - 1.0, Stroke::new(5.5, WHITE));
    painter.circle_stroke(centre, radius, Stroke::new(3.5, colour));
}
