//! Fits a board to the view, and chooses among its cells by mouse or by keyboard.

use bevy_egui::egui::{Key, Painter, Pos2, Rect, Response, Sense, Stroke, Ui, Vec2, WidgetType, vec2};

use crate::viewer::theme;

const MARGIN: f32 = 20.0;
const LARGEST_UNIT: f32 = 130.0;

/// A board's place on the screen.
#[derive(Clone, Copy)]
pub struct Fit {
    origin: Pos2,
    /// The distance between neighbours, in points.
    pub unit: f32,
    pub area: Rect,
}

impl Fit {
    /// For cells whose centres lie within `extent`, with `rim` units of board round them.
    pub fn new(view: Rect, [near, far]: [[f32; 2]; 2], rim: f32) -> Self {
        let size = Vec2::from(far) - Vec2::from(near) + Vec2::splat(2.0 * rim);
        let unit = (view.size() / size).min_elem().clamp(0.1, LARGEST_UNIT);
        let area = Rect::from_center_size(view.center(), size * unit);
        Self { origin: area.min + (Vec2::splat(rim) - Vec2::from(near)) * unit, unit, area }
    }

    /// Takes all the room that is left.
    pub fn allocate(ui: &mut Ui, extent: [[f32; 2]; 2], rim: f32) -> (Self, Response, Painter) {
        let (response, painter) = ui.allocate_painter(ui.available_size(), Sense::CLICK);
        theme::name(&response, WidgetType::Other, "Puzzle board");
        (Self::new(response.rect.shrink(MARGIN), extent, rim), response, painter)
    }

    pub fn at(self, place: [f32; 2]) -> Pos2 {
        self.origin + Vec2::from(place) * self.unit
    }
}

/// The cell that the mouse or the arrow keys are on.
#[derive(Default)]
pub struct Pointer {
    pub at: Option<usize>,
    /// Where the arrow keys start from.
    last: Option<usize>,
    by_keys: bool,
    /// Where the cells were in the last frame.
    pub cells: Vec<Pos2>,
}

impl Pointer {
    /// Returns the cell that was clicked, or chosen with Enter or Space.
    pub fn choose(&mut self, ui: &Ui, board: &Response, fit: Fit, cells: impl Iterator<Item = Pos2>) -> Option<usize> {
        self.cells = cells.collect();
        let cheapest = |cost: &dyn Fn(Pos2) -> Option<f32>| {
            let costs = self.cells.iter().enumerate().filter_map(|(index, &cell)| Some((cost(cell)?, index)));
            costs.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, index)| index)
        };
        self.at = self.at.filter(|&at| at < self.cells.len());
        self.last = self.at.or(self.last.filter(|&last| last < self.cells.len()));
        self.by_keys &= !ui.input(|input| input.pointer.delta() != Vec2::ZERO || input.pointer.any_click());
        let arrows = [
            (Key::ArrowLeft, Vec2::LEFT),
            (Key::ArrowRight, Vec2::RIGHT),
            (Key::ArrowUp, Vec2::UP),
            (Key::ArrowDown, Vec2::DOWN),
        ];
        if let Some((_, way)) = arrows.into_iter().find(|&(key, _)| theme::shortcut(ui, key)) {
            let next = match self.last.map(|at| self.cells[at]) {
                None => cheapest(&|cell| Some(cell.distance(fit.area.center()))),
                Some(from) => cheapest(&|cell| {
                    let offset = vec2((cell - from).dot(way), (cell - from).dot(way.rot90()).abs());
                    (offset.x > 0.6 * fit.unit).then_some(offset.x + 3.0 * offset.y)
                }),
            };
            (self.at, self.by_keys) = (next.or(self.last), true);
        } else if !self.by_keys {
            let mouse = board.interact_pointer_pos().or(board.hover_pos());
            self.at = mouse.and_then(|mouse| {
                cheapest(&|cell| Some(cell.distance(mouse)).filter(|&distance| distance < 0.7 * fit.unit))
            });
        }
        self.at.filter(|_| board.clicked() || [Key::Enter, Key::Space].into_iter().any(|key| theme::shortcut(ui, key)))
    }

    /// The keyboard's cursor: four corners, which no other mark has.
    pub fn draw(&self, painter: &Painter, fit: Fit) {
        let Some(&centre) = self.at.filter(|_| self.by_keys).and_then(|at| self.cells.get(at)) else { return };
        for (width, colour) in [(5.0, super::pieces::INK), (2.0, super::pieces::CHALK)] {
            for corner in [vec2(1.0, 1.0), vec2(1.0, -1.0), vec2(-1.0, 1.0), vec2(-1.0, -1.0)] {
                let points = [vec2(0.25, 0.48), vec2(0.48, 0.48), vec2(0.48, 0.25)]
                    .map(|point| centre + point * corner * fit.unit);
                painter.line(points.to_vec(), Stroke::new(width, colour));
            }
        }
    }
}
