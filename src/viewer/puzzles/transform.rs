//! Fits a board to the view.

use bevy_egui::egui::{Painter, Pos2, Rect, Response, Sense, Ui, Vec2, WidgetType};

use crate::viewer::theme;

const MARGIN: f32 = 20.0;
const MAX_UNIT: f32 = 130.0;

/// From a board's own coordinates, in which neighbours are one unit apart, to the screen.
#[derive(Clone, Copy)]
pub struct Transform {
    origin: Pos2,
    /// The distance between neighbours, in points.
    pub unit: f32,
    /// The board with its rim.
    pub area: Rect,
}

impl Transform {
    /// For cells whose centres lie between two corners, with `rim` units of board round them.
    pub fn fit(view: Rect, corners: [[f32; 2]; 2], rim: f32) -> Self {
        let [top_left, bottom_right] = corners.map(Vec2::from);
        let size = bottom_right - top_left + Vec2::splat(2.0 * rim);
        let unit = (view.size() / size).min_elem().clamp(0.1, MAX_UNIT);
        let area = Rect::from_center_size(view.center(), size * unit);
        Self { origin: area.min + (Vec2::splat(rim) - top_left) * unit, unit, area }
    }

    pub fn to_screen(self, point: [f32; 2]) -> Pos2 {
        self.origin + Vec2::from(point) * self.unit
    }
}

/// Takes all the room that is left for a board. `corners` and `rim` are as for [`Transform::fit`].
pub fn allocate_board(ui: &mut Ui, corners: [[f32; 2]; 2], rim: f32) -> (Transform, Response, Painter) {
    let (response, painter) = ui.allocate_painter(ui.available_size(), Sense::CLICK | Sense::DRAG);
    theme::set_accessible_name(&response, WidgetType::Other, "Puzzle board");
    let transform = Transform::fit(response.rect.shrink(MARGIN), corners, rim);
    (transform, response, painter)
}
