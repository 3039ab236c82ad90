//! What a puzzle supplies to the frame, and what it gets.

use bevy_egui::egui::{DragValue, Ui};

use crate::puzzles::{Puzzle, Session};
use crate::viewer::desk::Desk;

pub type MoveOf<T> = <<T as Table>::Game as Puzzle>::Move;
pub type OptionsOf<T> = <<T as Table>::Game as Puzzle>::Options;

pub trait Table: Default {
    type Game: Puzzle;

    /// The rules in brief, how to move, and whose game it is.
    const RULES: &str;

    /// Rows of a grid that change the options of the next game.
    fn custom(ui: &mut Ui, options: &mut OptionsOf<Self>);
    fn status(&self, session: &Session<Self::Game>) -> String;
    /// Another position is on the table: of a new game, or of the same one.
    fn changed(&mut self, desk: &Desk, session: &Session<Self::Game>, is_new: bool);
    fn panel(&mut self, ui: &mut Ui, turn: &mut Turn<Self::Game>);
    fn board(&mut self, ui: &mut Ui, turn: &mut Turn<Self::Game>);
}

pub enum Request<P: Puzzle> {
    Move(P::Move),
    /// These moves from the start.
    Line(Vec<P::Move>),
    Deal(P::Options),
    Replace(P),
}

/// A table's view of the game for one frame.
pub struct Turn<'a, P: Puzzle> {
    pub desk: &'a mut Desk,
    pub session: &'a Session<P>,
    pub hint: Option<P::Move>,
    /// Whether the solver has given a move away in this game.
    pub was_helped: bool,
    pub request: Option<Request<P>>,
}

pub fn number_row(ui: &mut Ui, name: &str, value: &mut usize, most: usize) {
    let label = ui.label(name);
    ui.add(DragValue::new(value).range(1..=most).speed(0.1)).labelled_by(label.id);
    ui.end_row();
}
