//! Zoom and pan, and the mapping between cells and the screen.

use bevy_egui::egui::{self, Pos2, Response, Ui, Vec2, vec2};

use rectangles_core::{Pos, Rect};

const LARGEST_CELL: f32 = 96.0;
const MARGIN: f32 = 22.0;

/// Where the board is on the screen in this frame.
#[derive(Clone, Copy)]
pub struct Lens {
    origin: Pos2,
    /// The side of a cell, in points.
    pub cell: f32,
}

impl Lens {
    pub fn centre(self, pos: Pos) -> Pos2 {
        self.origin + (vec2(pos.x as f32, pos.y as f32) + Vec2::splat(0.5)) * self.cell
    }

    pub fn area(self, cells: Rect) -> egui::Rect {
        egui::Rect::from_two_pos(self.centre(cells.corners()[0]), self.centre(cells.corners()[2]))
            .expand(self.cell / 2.0)
    }

    pub fn cell_at(self, point: Pos2) -> Pos {
        let cells = ((point - self.origin) / self.cell).floor();
        Pos::new(cells.x as i32, cells.y as i32)
    }

    pub fn cells_in(self, area: egui::Rect) -> Rect {
        Rect::new(self.cell_at(area.min), self.cell_at(area.max))
    }
}

#[derive(Default)]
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

    /// Applies the wheel and, if `drag_pans`, dragging.
    pub fn lens(&mut self, ui: &Ui, view: &Response, bounds: Rect, drag_pans: bool) -> Lens {
        let (board, pixel) = (vec2(bounds.width() as f32, bounds.height() as f32), ui.pixels_per_point().recip());
        let fit = (view.rect.shrink(MARGIN).size() / board).min_elem().clamp(0.05, LARGEST_CELL);
        // Whole pixels keep lines crisp, where rounding does not waste too much of the view.
        let cell_at = |zoom: f32| match fit * zoom.exp() / pixel {
            pixels @ ..5.0 => pixels * pixel,
            pixels => pixels.floor() * pixel,
        };
        let before = cell_at(self.zoom);
        if let Some(pointer) = view.hover_pos() {
            let turn = ui.input(|input| input.smooth_scroll_delta.y / 250.0 + input.zoom_delta().ln());
            self.zoom = (self.zoom + turn).min((LARGEST_CELL / fit).ln()).max(0.0);
            self.pan += (pointer - view.rect.center()) * (before.recip() - cell_at(self.zoom).recip());
        }
        let cell = cell_at(self.zoom);
        if view.dragged() && (drag_pans || !view.dragged_by(egui::PointerButton::Primary)) {
            self.pan -= view.drag_delta() / cell;
        }
        let slack = ((board - view.rect.shrink(MARGIN).size() / cell) / 2.0).max(Vec2::ZERO);
        self.pan = self.pan.clamp(-slack, slack);
        let origin = view.rect.center() - (board / 2.0 + self.pan) * cell;
        Lens { origin: (origin / pixel).round() * pixel, cell }
    }
}
