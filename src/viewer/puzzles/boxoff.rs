//! BoxOff's table.

use bevy_egui::egui::{
    Align2, Color32, FontId, Key, Painter, Pos2, Rect, Sense, Shape, Stroke, StrokeKind, Ui, Vec2, vec2,
};

use super::pieces::{self, CHALK, GRAIN, HINT, INK, WOOD};
use super::pointer::{Fit, Pointer};
use super::table::{Request, Table, Turn, number_row};
use crate::puzzles::Session;
use crate::puzzles::boxoff::{Advice, BoxOff, MOST_COLOURS, MOST_SIDE, Options, Pair};
use crate::viewer::desk::Desk;
use crate::viewer::theme::{self, ALARM};
use rectangles_base::plural;
use rectangles_core::Pos;

#[derive(Default)]
pub struct Stones {
    pub(super) pointer: Pointer,
    chosen: Option<Pos>,
    refused: Option<Pair>,
    shows_advice: bool,
    advice: Option<Advice>,
}

fn centre(fit: Fit, pos: Pos) -> Pos2 {
    fit.at([pos.x as f32, pos.y as f32])
}

fn rectangle(fit: Fit, Pair(a, b): Pair) -> Rect {
    Rect::from_two_pos(centre(fit, a), centre(fit, b)).expand(0.46 * fit.unit)
}

fn stone(painter: &Painter, centre: Pos2, radius: f32, board: &BoxOff, colour: usize) {
    pieces::glass(painter, centre, radius, theme::seat(colour));
    pieces::label(
        painter,
        centre,
        board.letters()[colour].to_uppercase(),
        0.85 * radius,
        theme::ink_on(theme::seat(colour)),
    );
}

impl Table for Stones {
    type Game = BoxOff;

    const RULES: &str = "Take two stones of one colour from opposite corners of a rectangle that holds no other stone. Empty the board.\n\
        Click them, or use the arrows and Enter.\nA game by Steven Meyers.";

    fn custom(ui: &mut Ui, options: &mut Options) {
        number_row(ui, "Width", &mut options.width, MOST_SIDE);
        number_row(ui, "Height", &mut options.height, MOST_SIDE);
        number_row(ui, "Colours", &mut options.colours, MOST_COLOURS);
        ui.radio_value(&mut options.random, false, "Solvable");
        ui.radio_value(&mut options.random, true, "Plain shuffle");
    }

    fn status(&self, session: &Session<BoxOff>) -> String {
        format!("{} left", plural(session.position().stones().count(), "stone"))
    }

    fn changed(&mut self, _: &Desk, _: &Session<BoxOff>, _: bool) {
        (self.chosen, self.refused, self.advice) = Default::default();
    }

    fn panel(&mut self, ui: &mut Ui, turn: &mut Turn<BoxOff>) {
        let board = turn.session.position();
        theme::section(ui, "Stones");
        ui.checkbox(&mut self.shows_advice, "Show advice").on_hover_text("A");
        self.shows_advice ^= theme::shortcut(ui, Key::A);
        let advice = self.shows_advice.then(|| &*self.advice.get_or_insert_with(|| board.advice()));
        ui.horizontal_wrapped(|ui| {
            for (colour, count) in board.counts().into_iter().enumerate() {
                let (area, _) = ui.allocate_exact_size(vec2(44.0, 58.0), Sense::hover());
                stone(ui.painter(), area.center_top() + vec2(0.0, 16.0), 14.0, board, colour);
                let is_low = advice.is_some_and(|advice| advice.low_colours.contains(&colour));
                let (text, ink) = if is_low {
                    (format!("{count} low"), ALARM)
                } else {
                    (count.to_string(), ui.visuals().text_color())
                };
                ui.painter().text(
                    area.center_top() + vec2(0.0, 36.0),
                    Align2::CENTER_TOP,
                    text,
                    FontId::proportional(14.0),
                    ink,
                );
            }
        });
        if advice.is_some() {
            ui.small("Dashes: an entanglement, two pairs in each other's way.\n! marks a pressure point, to be freed early.\n1 marks a lone stone, far from its colour.");
        }
    }

    fn board(&mut self, ui: &mut Ui, turn: &mut Turn<BoxOff>) {
        let board = turn.session.position();
        let (bounds, cells) = (board.bounds(), Vec::from_iter(board.bounds().cells()));
        let (fit, response, painter) = Fit::allocate(ui, [[0.0; 2], [bounds.right as f32, bounds.bottom as f32]], 0.7);
        if let Some(cell) = self.pointer.choose(ui, &response, fit, cells.iter().map(|&pos| centre(fit, pos))) {
            self.choose(cells[cell], turn);
        }
        painter.rect_filled(fit.area, 0.2 * fit.unit, WOOD);
        for &pos in &cells {
            painter.rect_stroke(
                Rect::from_center_size(centre(fit, pos), Vec2::splat(fit.unit)),
                0.0,
                Stroke::new(1.0, GRAIN),
                StrokeKind::Middle,
            );
        }
        let pairs = Vec::from_iter(
            self.chosen.into_iter().flat_map(|chosen| board.partners(chosen).map(move |other| Pair(chosen, other))),
        );
        let outline = |pair: Pair, colour: Color32, fill: f32| {
            painter.rect(
                rectangle(fit, pair),
                0.2 * fit.unit,
                theme::faded(CHALK, fill),
                Stroke::new(2.5, colour),
                StrokeKind::Middle,
            );
        };
        pairs.iter().for_each(|&pair| {
            outline(pair, INK, if self.pointer.at.is_some_and(|at| cells[at] == pair.1) { 0.7 } else { 0.2 })
        });
        self.refused.into_iter().for_each(|pair| outline(pair, ALARM, 0.2));
        turn.hint.into_iter().for_each(|pair| outline(pair, HINT, 0.5));
        board.stones().for_each(|(pos, colour)| stone(&painter, centre(fit, pos), 0.37 * fit.unit, board, colour));
        self.advice.iter().filter(|_| self.shows_advice).for_each(|advice| draw_advice(&painter, fit, advice));
        let ring = |pos: Pos, colour: Color32| pieces::ring(&painter, centre(fit, pos), 0.39 * fit.unit, colour);
        turn.hint.into_iter().flat_map(|Pair(a, b)| [a, b]).for_each(|pos| ring(pos, HINT));
        pairs.iter().for_each(|pair| ring(pair.1, CHALK));
        self.chosen.into_iter().for_each(|pos| ring(pos, INK));
        for blocker in self.refused.into_iter().flat_map(|pair| board.blockers(pair)).map(|pos| centre(fit, pos)) {
            for stroke in [Stroke::new(7.0, CHALK), Stroke::new(3.5, INK)] {
                for arm in [vec2(0.26, 0.26), vec2(0.26, -0.26)] {
                    painter.line_segment([blocker - arm * fit.unit, blocker + arm * fit.unit], stroke);
                }
            }
        }
        self.pointer.draw(&painter, fit);
    }
}

impl Stones {
    fn choose(&mut self, pos: Pos, turn: &mut Turn<BoxOff>) {
        let board = turn.session.position();
        self.refused = None;
        match self.chosen {
            Some(first) if first != pos && board.colour_at(first) == board.colour_at(pos) => {
                let pair = turn.hint.filter(|&hint| hint == Pair(pos, first)).unwrap_or(Pair(first, pos));
                self.refused = board.blockers(pair).next().map(|_| pair);
                turn.request = Some(Request::Move(pair));
            }
            first => self.chosen = Some(pos).filter(|_| first != Some(pos) && board.colour_at(pos).is_some()),
        }
    }
}

fn draw_advice(painter: &Painter, fit: Fit, advice: &Advice) {
    for &Pair(a, b) in advice.entanglements.iter().flatten() {
        let gap = (centre(fit, b) - centre(fit, a)).normalized() * 0.3 * fit.unit;
        let ends = [centre(fit, a) + gap, centre(fit, b) - gap];
        painter.line_segment(ends, Stroke::new(6.0, CHALK));
        painter.extend(Shape::dashed_line(&ends, Stroke::new(3.0, INK), 6.0, 4.0));
    }
    for (stones, sign, side, fill) in
        [(&advice.pressure_points, "!", 1.0, ALARM), (&advice.lone_stones, "1", -1.0, INK)]
    {
        for badge in stones.iter().map(|&pos| centre(fit, pos) + vec2(0.3 * side, -0.3) * fit.unit) {
            painter.circle(badge, 0.16 * fit.unit, fill, Stroke::new(1.5, CHALK));
            pieces::label(painter, badge, sign, 0.25 * fit.unit, CHALK);
        }
    }
}
