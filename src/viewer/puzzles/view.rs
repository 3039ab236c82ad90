//! What a puzzle supplies to its screen, and what it gets.

use bevy_egui::egui::{DragValue, Key, Response, Ui};
use rectangles_puzzles::{AnySession, Puzzle, Session};

use super::game::Effort;
use crate::viewer::shared::SharedState;
use crate::viewer::theme;

pub type MoveOf<V> = <<V as PuzzleView>::Game as Puzzle>::Move;
pub type OptionsOf<V> = <<V as PuzzleView>::Game as Puzzle>::Options;

pub trait PuzzleView: Default + 'static {
    type Game: Puzzle;

    /// The rules in brief, how to move, and whose game it is.
    const RULES: &str;
    /// The options of ever harder games. A newcomer starts on the first.
    const LEVELS: &[&str];

    /// The window deals again until this holds. A game's ID still gives any deal.
    fn is_worth_solving(_start: &Self::Game) -> bool {
        true
    }
    /// Levels count from 0.
    fn deal_level(_level: usize, options: OptionsOf<Self>, seed: u64) -> Session<Self::Game> {
        Session::deal(options, seed)
    }
    /// The game, if it is of this puzzle.
    fn session_of(game: AnySession) -> Option<Session<Self::Game>>;
    /// Rows of a grid that change the options of the next game.
    fn edit_options(ui: &mut Ui, options: &mut OptionsOf<Self>);
    fn status(&self, session: &Session<Self::Game>) -> String;
    /// Another game has been opened. [`Self::on_position_changed`] follows.
    fn on_new_game(&mut self, _shared: &SharedState, _start: &Self::Game) {}
    fn on_position_changed(&mut self) {}
    /// The puzzle's own part of the side panel.
    fn show_panel(&mut self, ui: &mut Ui, context: &mut ViewContext<Self::Game>);
    fn show_board(&mut self, ui: &mut Ui, context: &mut ViewContext<Self::Game>);
}

/// What a view is given for one frame.
pub struct ViewContext<'a, P: Puzzle> {
    pub shared: &'a mut SharedState,
    pub session: &'a Session<P>,
    pub hint: Option<P::Move>,
    /// A view that gives a move away says so here.
    pub effort: &'a mut Effort,
    /// The view sets this, and the screen carries it out.
    pub action: Option<Action<P>>,
}

pub enum Action<P: Puzzle> {
    Move(P::Move),
    /// The position after so many of the moves that were made.
    GoBackTo(usize),
    PlayFromStart(Vec<P::Move>),
    Deal(P::Options),
    /// A new game from this position.
    StartFrom(P),
}

pub fn number_row(ui: &mut Ui, name: &str, value: &mut usize, max: usize) {
    let label = ui.label(name);
    ui.add(DragValue::new(value).range(1..=max).speed(0.1)).labelled_by(label.id);
    ui.end_row();
}

/// Whether a button was clicked, or its key pressed while it is enabled. The key becomes its tooltip.
pub fn clicked_or_key(button: Response, key: Key, ui: &Ui) -> bool {
    let by_key = button.enabled() && theme::shortcut(ui, key);
    button.on_hover_text(key.name()).clicked() || by_key
}
