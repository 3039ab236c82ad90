//! The view of BoxOff.

use bevy_egui::egui::{
    Align2, Color32, FontId, Key, Painter, Pos2, Rect, Sense, Shape, Stroke, StrokeKind, Ui, Vec2, vec2,
};
use rectangles_base::plural;
use rectangles_core::Pos;
use rectangles_puzzles::boxoff::{Advice, BoxOff, MAX_COLOURS, MAX_SIDE, Options, Pair};
use rectangles_puzzles::{AnySession, Session};

use super::cursor::Cursor;
use super::draw::{self, DARK_WOOD, HINT, INK, WHITE, WOOD};
use super::transform::{Transform, allocate_board};
use super::view::{Action, PuzzleView, ViewContext, number_row};
use crate::viewer::theme::{self, ALARM};

const ADVICE_LEGEND: &str = "Dashes: an entanglement, two pairs in each other's way.\n\
    ! marks a pressure point, to be freed early.\n\
    1 marks a lone stone, far from its colour.";

#[derive(Default)]
pub struct BoxOffView {
    pub(super) cursor: Cursor,
    selected: Option<Pos>,
    /// A pair that was tried, but has other stones in its rectangle.
    blocked: Option<Pair>,
    shows_advice: bool,
    /// For the current position, while it is shown.
    advice: Option<Advice>,
}

impl PuzzleView for BoxOffView {
    type Game = BoxOff;

    const RULES: &str = "Take two stones of one colour from opposite corners of a rectangle that holds no other stone. \
        Empty the board.\n\
        Click them, or use the arrows and Enter.\n\
        A game by Steven Meyers.";
    const LEVELS: &[&str] = &["6x4c3", "6x6c3", "8x6c3", "8x7c4", "10x6c5", "12x10c5"];

    fn session_of(game: AnySession) -> Option<Session<BoxOff>> {
        if let AnySession::BoxOff(session) = game { Some(session) } else { None }
    }

    fn edit_options(ui: &mut Ui, options: &mut Options) {
        number_row(ui, "Width", &mut options.width, MAX_SIDE);
        number_row(ui, "Height", &mut options.height, MAX_SIDE);
        number_row(ui, "Colours", &mut options.colours, MAX_COLOURS);
        ui.radio_value(&mut options.random, false, "Solvable");
        ui.radio_value(&mut options.random, true, "Plain shuffle");
    }

    fn status(&self, session: &Session<BoxOff>) -> String {
        format!("{} left", plural(session.position().stones().count(), "stone"))
    }

    fn on_position_changed(&mut self) {
        self.selected = None;
        self.blocked = None;
        self.advice = None;
    }

    fn show_panel(&mut self, ui: &mut Ui, context: &mut ViewContext<BoxOff>) {
        let board = context.session.position();
        theme::section(ui, "Stones");
        ui.checkbox(&mut self.shows_advice, "Show advice").on_hover_text("A");
        if theme::shortcut(ui, Key::A) {
            self.shows_advice = !self.shows_advice;
        }
        if !self.shows_advice {
            self.advice = None;
        } else if self.advice.is_none() {
            self.advice = Some(board.advice());
        }

        ui.horizontal_wrapped(|ui| {
            for (colour, count) in board.counts().into_iter().enumerate() {
                let is_low = self.advice.as_ref().is_some_and(|advice| advice.low_colours.contains(&colour));
                show_count(ui, board, colour, count, is_low);
            }
        });
        if self.shows_advice {
            ui.small(ADVICE_LEGEND);
        }
    }

    fn show_board(&mut self, ui: &mut Ui, context: &mut ViewContext<BoxOff>) {
        let board = context.session.position();
        let bounds = board.bounds();
        let cells: Vec<Pos> = bounds.cells().collect();
        let (transform, response, painter) =
            allocate_board(ui, [[0.0; 2], [bounds.right as f32, bounds.bottom as f32]], 0.7);
        let canvas = Canvas { painter: &painter, transform };

        if let Some(cell) = self.cursor.update(ui, &response, transform, cells.iter().map(|&pos| canvas.centre(pos))) {
            self.choose(cells[cell], context);
        }

        let hovered = self.cursor.cell.map(|cell| cells[cell]);
        canvas.draw_grid(&cells);
        self.draw_rectangles(&canvas, board, context.hint, hovered);
        for (pos, colour) in board.stones() {
            draw_stone(&painter, canvas.centre(pos), 0.37 * transform.unit, board, colour);
        }
        if let Some(advice) = &self.advice {
            canvas.draw_advice(advice);
        }
        self.draw_marks(&canvas, board, context.hint);
        self.cursor.draw(&painter, transform);
    }
}

impl BoxOffView {
    fn choose(&mut self, pos: Pos, context: &mut ViewContext<BoxOff>) {
        let board = context.session.position();
        self.blocked = None;
        match self.selected {
            Some(first) if first == pos => self.selected = None,
            Some(first) if board.colour_at(first) == board.colour_at(pos) => {
                // A hint counts as followed whichever of its stones is chosen first.
                let reversed = Pair(pos, first);
                let pair = if context.hint == Some(reversed) { reversed } else { Pair(first, pos) };
                self.blocked = board.is_blocked(pair).then_some(pair);
                context.action = Some(Action::Move(pair));
            }
            _ => self.selected = board.colour_at(pos).is_some().then_some(pos),
        }
    }

    /// What lies under the stones.
    fn draw_rectangles(&self, canvas: &Canvas, board: &BoxOff, hint: Option<Pair>, hovered: Option<Pos>) {
        if let Some(selected) = self.selected {
            for partner in board.partners(selected) {
                let opacity = if hovered == Some(partner) { 0.7 } else { 0.2 };
                canvas.draw_rectangle(Pair(selected, partner), INK, opacity);
            }
        }
        if let Some(pair) = self.blocked {
            canvas.draw_rectangle(pair, ALARM, 0.2);
        }
        if let Some(pair) = hint {
            canvas.draw_rectangle(pair, HINT, 0.5);
        }
    }

    /// What lies on the stones.
    fn draw_marks(&self, canvas: &Canvas, board: &BoxOff, hint: Option<Pair>) {
        if let Some(Pair(a, b)) = hint {
            canvas.draw_ring(a, HINT);
            canvas.draw_ring(b, HINT);
        }
        if let Some(selected) = self.selected {
            for partner in board.partners(selected) {
                canvas.draw_ring(partner, WHITE);
            }
            canvas.draw_ring(selected, INK);
        }
        if let Some(pair) = self.blocked {
            for blocker in board.blockers(pair) {
                canvas.draw_cross(blocker);
            }
        }
    }
}

fn show_count(ui: &mut Ui, board: &BoxOff, colour: usize, count: usize, is_low: bool) {
    let (area, _) = ui.allocate_exact_size(vec2(44.0, 58.0), Sense::hover());
    draw_stone(ui.painter(), area.center_top() + vec2(0.0, 16.0), 14.0, board, colour);

    let text = if is_low { format!("{count} low") } else { count.to_string() };
    let ink = if is_low { ALARM } else { ui.visuals().text_color() };
    ui.painter().text(area.center_top() + vec2(0.0, 36.0), Align2::CENTER_TOP, text, FontId::proportional(14.0), ink);
}

fn draw_stone(painter: &Painter, centre: Pos2, radius: f32, board: &BoxOff, colour: usize) {
    let fill = theme::seat(colour);
    draw::marble(painter, centre, radius, fill);
    draw::label(painter, centre, board.letters()[colour].to_uppercase(), 0.85 * radius, theme::ink_on(fill));
}

/// Draws on the board by its cells.
struct Canvas<'a> {
    painter: &'a Painter,
    transform: Transform,
}

impl Canvas<'_> {
    fn centre(&self, pos: Pos) -> Pos2 {
        self.transform.to_screen([pos.x as f32, pos.y as f32])
    }

    fn draw_grid(&self, cells: &[Pos]) {
        let unit = self.transform.unit;
        self.painter.rect_filled(self.transform.area, 0.2 * unit, WOOD);
        for &pos in cells {
            let area = Rect::from_center_size(self.centre(pos), Vec2::splat(unit));
            self.painter.rect_stroke(area, 0.0, Stroke::new(1.0, DARK_WOOD), StrokeKind::Middle);
        }
    }

    fn draw_rectangle(&self, Pair(a, b): Pair, outline: Color32, opacity: f32) {
        let unit = self.transform.unit;
        let area = Rect::from_two_pos(self.centre(a), self.centre(b)).expand(0.46 * unit);
        self.painter.rect(
            area,
            0.2 * unit,
            theme::faded(WHITE, opacity),
            Stroke::new(2.5, outline),
            StrokeKind::Middle,
        );
    }

    fn draw_ring(&self, pos: Pos, colour: Color32) {
        draw::ring(self.painter, self.centre(pos), 0.39 * self.transform.unit, colour);
    }

    fn draw_cross(&self, pos: Pos) {
        let centre = self.centre(pos);
        for stroke in [Stroke::new(7.0, WHITE), Stroke::new(3.5, INK)] {
            for diagonal in [vec2(0.26, 0.26), vec2(0.26, -0.26)] {
                let arm = diagonal * self.transform.unit;
                self.painter.line_segment([centre - arm, centre + arm], stroke);
            }
        }
    }

    fn draw_advice(&self, advice: &Advice) {
        for &Pair(a, b) in advice.entanglements.iter().flatten() {
            let gap = (self.centre(b) - self.centre(a)).normalized() * 0.3 * self.transform.unit;
            let ends = [self.centre(a) + gap, self.centre(b) - gap];
            self.painter.line_segment(ends, Stroke::new(6.0, WHITE));
            self.painter.extend(Shape::dashed_line(&ends, Stroke::new(3.0, INK), 6.0, 4.0));
        }
        for &pos in &advice.pressure_points {
            self.draw_badge(pos, vec2(0.3, -0.3), "!", ALARM);
        }
        for &pos in &advice.lone_stones {
            self.draw_badge(pos, vec2(-0.3, -0.3), "1", INK);
        }
    }

    fn draw_badge(&self, pos: Pos, offset: Vec2, sign: &str, fill: Color32) {
        let unit = self.transform.unit;
        let centre = self.centre(pos) + offset * unit;
        self.painter.circle(centre, 0.16 * unit, fill, Stroke::new(1.5, WHITE));
        draw::label(self.painter, centre, sign, 0.25 * unit, WHITE);
    }
}
