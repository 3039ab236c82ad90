//! The board to play on, and the choice between it, the graph and the editor.

use bevy_egui::egui::{ComboBox, DragValue, Key, Response, Stroke, Ui};
use rectangles_base::plural;
use rectangles_core::Pos;
use rectangles_puzzles::peg::{Jump, Opening, Options, Outline, Peg};
use rectangles_puzzles::{AnySession, Session};

use super::editor::Editor;
use super::graph_view::GraphView;
use super::hole::{draw_hole, draw_peg};
use crate::viewer::puzzles::cursor::Cursor;
use crate::viewer::puzzles::draw::{self, DARK_WOOD, HINT, INK, WHITE, WOOD};
use crate::viewer::puzzles::transform::{Transform, allocate_board};
use crate::viewer::puzzles::view::{Action, PuzzleView, ViewContext, clicked_or_key};
use crate::viewer::shared::SharedState;
use crate::viewer::theme;

const MODES: [(Mode, &str, Key); 3] =
    [(Mode::Board, "Board", Key::B), (Mode::Graph, "Multiway graph", Key::G), (Mode::Editor, "Editor", Key::E)];
const OPENINGS: [(Opening, &str); 3] =
    [(Opening::Usual, "The usual start"), (Opening::AnyHole, "Any hole empty"), (Opening::Scatter, "Scattered")];

#[derive(Clone, Copy, Default, PartialEq)]
enum Mode {
    #[default]
    Board,
    Graph,
    Editor,
}

#[derive(Default)]
pub struct PegView {
    mode: Mode,
    pub cursor: Cursor,
    selected: Option<Pos>,
    pub graph: GraphView,
    pub editor: Editor,
}

impl PuzzleView for PegView {
    type Game = Peg;

    const RULES: &str = "Jump a peg over its neighbour into an empty hole, and the neighbour is taken. \
        Leave one peg, in the circled hole if there is one.\n\
        Drag the peg, click it and the hole, or use the arrows and Enter.";
    const LEVELS: &[&str] = &["triangle4", "square4", "triangle5", "english-scatter", "english", "french"];

    fn session_of(game: AnySession) -> Option<Session<Peg>> {
        if let AnySession::Peg(session) = game { Some(session) } else { None }
    }

    fn edit_options(ui: &mut Ui, options: &mut Options) {
        ComboBox::from_id_salt("outline").selected_text(options.outline.name()).show_ui(ui, |ui| {
            for outline in Outline::ALL.into_iter().filter(|&outline| outline != Outline::Drawn) {
                ui.selectable_value(&mut options.outline, outline, outline.name());
            }
        });
        ui.add(DragValue::new(&mut options.side).range(options.outline.sides()).speed(0.05).prefix("side "));
        for (opening, name) in OPENINGS {
            ui.end_row();
            ui.radio_value(&mut options.opening, opening, name);
        }
    }

    fn status(&self, session: &Session<Peg>) -> String {
        let remark = if session.start().is_ruled_out_by_class() { " · impossible, by position class" } else { "" };
        format!("{} left{remark}", plural(session.position().peg_count(), "peg"))
    }

    fn on_new_game(&mut self, _: &SharedState, start: &Peg) {
        self.graph.on_new_game();
        self.editor.drawing = start.drawing();
    }

    fn on_position_changed(&mut self) {
        self.selected = None;
        self.graph.on_position_changed();
    }

    fn show_panel(&mut self, ui: &mut Ui, context: &mut ViewContext<Peg>) {
        theme::section(ui, "View");
        ui.horizontal(|ui| {
            for (mode, name, key) in MODES {
                if clicked_or_key(ui.selectable_label(self.mode == mode, name), key, ui) {
                    self.mode = mode;
                }
            }
        });

        match self.mode {
            Mode::Board => {}
            Mode::Graph => self.graph.show_panel(ui, context),
            Mode::Editor => {
                if let Some(board) = self.editor.show_panel(ui) {
                    self.mode = Mode::Board;
                    context.action = Some(Action::StartFrom(board));
                }
            }
        }
    }

    fn show_board(&mut self, ui: &mut Ui, context: &mut ViewContext<Peg>) {
        match self.mode {
            Mode::Board => self.show_pegs(ui, context),
            Mode::Graph => self.graph.show(ui, context),
            Mode::Editor => self.editor.show(ui),
        }
    }
}

impl PegView {
    fn show_pegs(&mut self, ui: &mut Ui, context: &mut ViewContext<Peg>) {
        let board = context.session.position();
        let shape = &board.shape;
        let (transform, response, painter) = allocate_board(ui, shape.extent(), 0.8);
        let unit = transform.unit;
        let centre = |pos: Pos| transform.to_screen(shape.point_of(pos));
        if let Some(hole) = self.cursor.update(ui, &response, transform, shape.holes.iter().copied().map(centre)) {
            context.action = self.choose(board, hole).map(Action::Move);
        }
        if let Some(jump) = self.follow_drag(ui, &response, transform, board) {
            context.action = Some(Action::Move(jump));
        }
        let held_at = response.interact_pointer_pos().filter(|_| response.dragged() && self.selected.is_some());

        painter.rect_filled(transform.area, 0.3 * unit, WOOD);
        for &[first, _, last] in &shape.lines {
            painter.line_segment([centre(shape.holes[first]), centre(shape.holes[last])], Stroke::new(1.5, DARK_WOOD));
        }
        for (hole, &pos) in shape.holes.iter().enumerate() {
            let is_lifted = held_at.is_some() && self.selected == Some(pos);
            draw_hole(&painter, centre(pos), unit, board.has_peg(hole) && !is_lifted, board.finish == Some(hole));
        }

        if let Some(selected) = self.selected {
            draw::ring(&painter, centre(selected), 0.36 * unit, INK);
            for jump in board.moves().filter(|jump| jump.from == selected) {
                draw::ring(&painter, centre(jump.to), 0.24 * unit, WHITE);
            }
        }
        if let Some(jump) = context.hint {
            draw::arrow(&painter, centre(jump.from), centre(jump.to), unit, HINT);
        }
        if let Some(point) = held_at {
            draw_peg(&painter, point, 1.1 * unit);
        }
        self.cursor.draw(&painter, transform);
    }

    /// A drag selects the peg that it starts on. Returns the jump when the peg is let go over an empty hole.
    fn follow_drag(&mut self, ui: &Ui, response: &Response, transform: Transform, board: &Peg) -> Option<Jump> {
        if response.drag_started() {
            let pressed_at = ui.input(|input| input.pointer.press_origin());
            let hole = pressed_at.and_then(|point| self.cursor.cell_at(point, transform));
            self.selected = hole.filter(|&hole| board.has_peg(hole)).map(|hole| board.shape.holes[hole]);
        }
        let hole = self.cursor.cell.filter(|&hole| response.drag_stopped() && !board.has_peg(hole))?;
        Some(Jump { from: self.selected?, to: board.shape.holes[hole] })
    }

    /// A peg is selected, or no longer. An empty hole is jumped into: by the selected peg, or by the only one that can.
    fn choose(&mut self, board: &Peg, hole: usize) -> Option<Jump> {
        let pos = board.shape.holes[hole];
        if board.has_peg(hole) {
            self.selected = if self.selected == Some(pos) { None } else { Some(pos) };
            return None;
        }
        if let Some(from) = self.selected {
            return Some(Jump { from, to: pos });
        }
        let jumps: Vec<Jump> = board.moves().filter(|jump| jump.to == pos).collect();
        if let [only] = jumps[..] { Some(only) } else { None }
    }
}
