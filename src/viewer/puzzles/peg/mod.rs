//! Peg solitaire's table: the board, its multiway graph, and an editor.

mod atlas;
mod chart;
mod editor;

use bevy_egui::egui::{Color32, ComboBox, DragValue, Key, Painter, Stroke, Ui};

use self::atlas::Atlas;
use self::editor::Editor;
use super::pieces::{self, CHALK, GRAIN, HINT, INK, WOOD};
use super::pointer::{Fit, Pointer};
use super::table::{Request, Table, Turn};
use crate::puzzles::Session;
use crate::puzzles::peg::{Jump, Opening, Options, Outline, Peg};
use crate::viewer::desk::Desk;
use crate::viewer::theme;
use rectangles_base::plural;
use rectangles_core::Pos;

#[derive(Clone, Copy, Default, PartialEq)]
enum Mode {
    #[default]
    Board,
    Graph,
    Editor,
}

#[derive(Default)]
pub struct Pegs {
    mode: Mode,
    pub(super) pointer: Pointer,
    chosen: Option<Pos>,
    pub(super) atlas: Atlas,
    pub(super) editor: Editor,
}

fn draw_hole(painter: &Painter, fit: Fit, place: [f32; 2], has_peg: bool, is_finish: bool) {
    let centre = fit.at(place);
    painter.circle(centre, 0.15 * fit.unit, Color32::from_rgb(0x5a, 0x43, 0x26), Stroke::new(0.04 * fit.unit, GRAIN));
    if is_finish {
        painter.circle_stroke(centre, 0.43 * fit.unit, Stroke::new(2.0, INK));
    }
    if has_peg {
        pieces::glass(painter, centre, 0.34 * fit.unit, theme::seat(1));
    }
}

impl Table for Pegs {
    type Game = Peg;

    const RULES: &str = "Jump a peg over its neighbour into an empty hole, and the neighbour is taken. Leave one peg, in the circled hole if there is one.\n\
        Click the peg and the hole, or use the arrows and Enter.";

    fn custom(ui: &mut Ui, options: &mut Options) {
        ComboBox::from_id_salt("outline").selected_text(options.outline.name()).show_ui(ui, |ui| {
            for outline in Outline::ALL.into_iter().filter(|&outline| outline != Outline::Drawn) {
                ui.selectable_value(&mut options.outline, outline, outline.name());
            }
        });
        ui.add(DragValue::new(&mut options.side).range(options.outline.sides()).speed(0.05).prefix("side "));
        for (opening, name) in
            [(Opening::Usual, "The usual start"), (Opening::AnyHole, "Any hole empty"), (Opening::Scatter, "Scattered")]
        {
            ui.end_row();
            ui.radio_value(&mut options.opening, opening, name);
        }
    }

    fn status(&self, session: &Session<Peg>) -> String {
        let ruled_out = if session.start().possible_finishes() == 0 { " · impossible, by position class" } else { "" };
        format!("{} left{ruled_out}", plural(session.position().count(), "peg"))
    }

    fn changed(&mut self, _: &Desk, session: &Session<Peg>, is_new: bool) {
        self.chosen = None;
        self.atlas.changed(is_new);
        if is_new {
            self.editor.drawing = session.start().drawing();
        }
    }

    fn panel(&mut self, ui: &mut Ui, turn: &mut Turn<Peg>) {
        theme::section(ui, "View");
        ui.horizontal(|ui| {
            for (mode, name, key) in [
                (Mode::Board, "Board", Key::B),
                (Mode::Graph, "Multiway graph", Key::G),
                (Mode::Editor, "Editor", Key::E),
            ] {
                if ui.selectable_label(self.mode == mode, name).on_hover_text(key.name()).clicked()
                    || theme::shortcut(ui, key)
                {
                    self.mode = mode;
                }
            }
        });
        match self.mode {
            Mode::Board => {}
            Mode::Graph => self.atlas.panel(ui, turn),
            Mode::Editor => {
                if let Some(board) = self.editor.panel(ui) {
                    (self.mode, turn.request) = (Mode::Board, Some(Request::Replace(board)));
                }
            }
        }
    }

    fn board(&mut self, ui: &mut Ui, turn: &mut Turn<Peg>) {
        match self.mode {
            Mode::Board => self.play(ui, turn),
            Mode::Graph => self.atlas.show(ui, turn),
            Mode::Editor => self.editor.show(ui),
        }
    }
}

impl Pegs {
    fn play(&mut self, ui: &mut Ui, turn: &mut Turn<Peg>) {
        let (board, shape) = (turn.session.position(), &turn.session.position().shape);
        let (fit, response, painter) = Fit::allocate(ui, shape.extent(), 0.8);
        let centre = |pos: Pos| fit.at(shape.place(pos));
        if let Some(hole) = self.pointer.choose(ui, &response, fit, shape.holes.iter().map(|&pos| centre(pos))) {
            let pos = shape.holes[hole];
            let only_way = || {
                Some(Vec::from_iter(board.moves().filter(|jump| jump.1 == pos)))
                    .filter(|jumps| jumps.len() == 1)
                    .map(|jumps| jumps[0])
            };
            if board.has_peg(hole) {
                self.chosen = Some(pos).filter(|_| self.chosen != Some(pos));
            } else {
                turn.request = self.chosen.map(|from| Jump(from, pos)).or_else(only_way).map(Request::Move);
            }
        }
        painter.rect_filled(fit.area, 0.3 * fit.unit, WOOD);
        for &[first, _, last] in &shape.lines {
            painter.line_segment([centre(shape.holes[first]), centre(shape.holes[last])], Stroke::new(1.5, GRAIN));
        }
        for (hole, &pos) in shape.holes.iter().enumerate() {
            draw_hole(&painter, fit, shape.place(pos), board.has_peg(hole), board.finish == Some(hole));
        }
        self.chosen.into_iter().for_each(|pos| pieces::ring(&painter, centre(pos), 0.36 * fit.unit, INK));
        board
            .moves()
            .filter(|jump| Some(jump.0) == self.chosen)
            .for_each(|jump| pieces::ring(&painter, centre(jump.1), 0.24 * fit.unit, CHALK));
        turn.hint
            .into_iter()
            .for_each(|Jump(from, to)| pieces::arrow(&painter, [centre(from), centre(to)], fit.unit, HINT));
        self.pointer.draw(&painter, fit);
    }
}
