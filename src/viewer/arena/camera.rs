//! Zoom and pan, and the mapping between cells and the screen.

use bevy_egui::egui::{self, Pos2, Response, Ui, Vec2, vec2};
use rectangles_core::{Pos, Rect};
use rectangles_render::Point;

/// The side of a cell, in points.
const MIN_CELL: f32 = 0.05;
const MAX_CELL: f32 = 96.0;
const MARGIN: f32 = 22.0;

/// Where the board is on the screen in this frame.
#[derive(Clone, Copy)]
pub struct Transform {
    origin: Pos2,
    /// The side of a cell, in points.
    pub cell: f32,
}

impl Transform {
    pub fn centre(self, pos: Pos) -> Pos2 {
        self.point([pos.x as f32, pos.y as f32])
    }

    pub fn point(self, [x, y]: Point) -> Pos2 {
        self.origin + (vec2(x, y) + Vec2::splat(0.5)) * self.cell
    }

    pub fn area(self, cells: Rect) -> egui::Rect {
        let [top_left, _, bottom_right, _] = cells.corners();
        egui::Rect::from_two_pos(self.centre(top_left), self.centre(bottom_right)).expand(self.cell / 2.0)
    }

    pub fn cell_at(self, point: Pos2) -> Pos {
        let cells = ((point - self.origin) / self.cell).floor();
        Pos::new(cells.x as i32, cells.y as i32)
    }

    pub fn robot_radius(self) -> f32 {
        (self.cell * 0.62).max(2.5).min(self.cell * 0.42 + 3.0)
    }

    pub fn cells_in(self, area: egui::Rect) -> Rect {
        Rect::new(self.cell_at(area.min), self.cell_at(area.max))
    }
}

#[derive(Clone, Copy, Default)]
pub struct Camera {
    /// The logarithm of the magnification over the size that fits.
    zoom: f32,
    /// How far the middle of the view is from the middle of the board, in cells.
    pan: Vec2,
}

impl Camera {
    pub fn is_zoomed(&self) -> bool {
        self.zoom > 0.0
    }

    /// Applies the wheel and dragging. The primary button pans only if `primary_pans`.
    pub fn update(&mut self, ui: &Ui, view: &Response, bounds: Rect, primary_pans: bool) -> Transform {
        let board = vec2(bounds.width() as f32, bounds.height() as f32);
        let room = view.rect.shrink(MARGIN).size();
        let pixel = ui.pixels_per_point().recip();
        let fitting_cell = (room / board).min_elem().clamp(MIN_CELL, MAX_CELL);
        // Whole pixels keep lines crisp, where rounding does not waste too much of the view.
        let cell_at_zoom = |zoom: f32| {
            let pixels = fitting_cell * zoom.exp() / pixel;
            if pixels < 5.0 { pixels * pixel } else { pixels.floor() * pixel }
        };

        if let Some(pointer) = view.hover_pos() {
            let old_cell = cell_at_zoom(self.zoom);
            let change = ui.input(|input| input.smooth_scroll_delta.y / 250.0 + input.zoom_delta().ln());
            let max_zoom = (MAX_CELL / fitting_cell).ln();
            self.zoom = (self.zoom + change).min(max_zoom).max(0.0);
            // What is under the pointer stays there.
            self.pan += (pointer - view.rect.center()) * (old_cell.recip() - cell_at_zoom(self.zoom).recip());
        }

        let cell = cell_at_zoom(self.zoom);
        if view.dragged() && (primary_pans || !view.dragged_by(egui::PointerButton::Primary)) {
            self.pan -= view.drag_delta() / cell;
        }
        let max_pan = ((board - room / cell) / 2.0).max(Vec2::ZERO);
        self.pan = self.pan.clamp(-max_pan, max_pan);

        let origin = view.rect.center() - (board / 2.0 + self.pan) * cell;
        Transform { origin: (origin / pixel).round() * pixel, cell }
    }
}
