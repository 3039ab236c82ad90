//! Chooses among a board's cells, by mouse or by keyboard.

use bevy_egui::egui::{Key, Painter, Pos2, Response, Stroke, Ui, Vec2, vec2};

use super::draw::{INK, WHITE};
use super::transform::Transform;
use crate::viewer::theme;

const ARROW_KEYS: [(Key, Vec2); 4] = [
    (Key::ArrowLeft, Vec2::LEFT),
    (Key::ArrowRight, Vec2::RIGHT),
    (Key::ArrowUp, Vec2::UP),
    (Key::ArrowDown, Vec2::DOWN),
];

#[derive(Default)]
pub struct Cursor {
    /// The cell that the mouse or the arrow keys are on.
    pub cell: Option<usize>,
    /// Where the arrow keys start from.
    last_cell: Option<usize>,
    follows_keys: bool,
    /// Where the cells were in the last frame.
    pub centres: Vec<Pos2>,
}

impl Cursor {
    /// Follows the input. Returns the cell that was clicked, or chosen with Enter or Space.
    pub fn update(
        &mut self,
        ui: &Ui,
        board: &Response,
        transform: Transform,
        centres: impl Iterator<Item = Pos2>,
    ) -> Option<usize> {
        // The board may have shrunk since the last frame.
        self.centres = centres.collect();
        let exists = |&cell: &usize| cell < self.centres.len();
        self.cell = self.cell.filter(exists);
        self.last_cell = self.cell.or(self.last_cell.filter(exists));

        let mouse_was_used = ui.input(|input| input.pointer.delta() != Vec2::ZERO || input.pointer.any_click());
        if let Some((_, direction)) = ARROW_KEYS.into_iter().find(|&(key, _)| theme::shortcut(ui, key)) {
            self.cell = self.next_cell(direction, transform).or(self.last_cell);
            self.follows_keys = true;
        } else if mouse_was_used || !self.follows_keys {
            self.cell = self.cell_under_mouse(board, transform);
            self.follows_keys = false;
        }

        let is_chosen = board.clicked() || theme::shortcut(ui, Key::Enter) || theme::shortcut(ui, Key::Space);
        if is_chosen { self.cell } else { None }
    }

    /// The keyboard's cursor: four corners, which no other mark has.
    pub fn draw(&self, painter: &Painter, transform: Transform) {
        const BRACKET: [Vec2; 3] = [vec2(0.25, 0.48), vec2(0.48, 0.48), vec2(0.48, 0.25)];

        let (true, Some(cell)) = (self.follows_keys, self.cell) else { return };
        for stroke in [Stroke::new(5.0, INK), Stroke::new(2.0, WHITE)] {
            for corner in [vec2(1.0, 1.0), vec2(1.0, -1.0), vec2(-1.0, 1.0), vec2(-1.0, -1.0)] {
                let points = BRACKET.map(|point| self.centres[cell] + point * corner * transform.unit);
                painter.line(points.to_vec(), stroke);
            }
        }
    }

    /// The nearest cell in a direction, with a preference for straight ahead. The first key press goes to the middle.
    fn next_cell(&self, direction: Vec2, transform: Transform) -> Option<usize> {
        let Some(from) = self.last_cell else {
            return self.cheapest_cell(|centre| Some(centre.distance(transform.area.center())));
        };
        self.cheapest_cell(|centre| {
            let offset = centre - self.centres[from];
            let ahead = offset.dot(direction);
            let aside = offset.dot(direction.rot90()).abs();
            (ahead > 0.6 * transform.unit).then_some(ahead + 3.0 * aside)
        })
    }

    fn cell_under_mouse(&self, board: &Response, transform: Transform) -> Option<usize> {
        self.cell_at(board.interact_pointer_pos().or(board.hover_pos())?, transform)
    }

    pub fn cell_at(&self, point: Pos2, transform: Transform) -> Option<usize> {
        self.cheapest_cell(|centre| {
            let distance = centre.distance(point);
            (distance < 0.7 * transform.unit).then_some(distance)
        })
    }

    /// Of those whose centre has a cost at all.
    fn cheapest_cell(&self, cost: impl Fn(Pos2) -> Option<f32>) -> Option<usize> {
        let costs = self.centres.iter().enumerate().filter_map(|(cell, &centre)| Some((cell, cost(centre)?)));
        let (cell, _) = costs.min_by(|(_, a), (_, b)| a.total_cmp(b))?;
        Some(cell)
    }
}
