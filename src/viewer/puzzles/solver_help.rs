//! The help that a player asks of the solver: a hint, a verdict, or the solution move by move.

use std::collections::VecDeque;

use bevy_egui::egui::{Button, Key, Ui};
use rectangles_base::plural;
use rectangles_puzzles::{Puzzle, Verdict};

use super::search::BackgroundSearch;
use super::view::clicked_or_key;
use crate::viewer::shared::SharedState;
use crate::viewer::theme;

const SOLVER_SECONDS: f64 = 30.0;
const SECONDS_PER_MOVE: f64 = 0.55;

#[derive(Clone, Copy, PartialEq)]
enum Request {
    Nothing,
    Hint,
    Verdict,
    Solution,
}

pub struct SolverHelp<P: Puzzle> {
    request: Request,
    search: Option<BackgroundSearch<Verdict<P::Move>>>,
    /// Moves that win from the current position.
    plan: VecDeque<P::Move>,
    /// When the next move of the solution is played, in egui's seconds.
    next_move_at: f64,
    pub answer: String,
}

impl<P: Puzzle> Default for SolverHelp<P> {
    fn default() -> Self {
        Self {
            request: Request::Nothing,
            search: None,
            plan: VecDeque::new(),
            next_move_at: 0.0,
            answer: String::new(),
        }
    }
}

impl<P: Puzzle> SolverHelp<P> {
    /// The move that is given away, if one is.
    pub fn hint(&self) -> Option<P::Move> {
        self.plan.front().copied().filter(|_| matches!(self.request, Request::Hint | Request::Solution))
    }

    /// A plan outlives a move that follows it, so hints stay on one line of play.
    pub fn on_move(&mut self, step: P::Move) {
        let before = std::mem::take(self);
        if before.plan.front() == Some(&step) {
            self.plan = before.plan.into_iter().skip(1).collect();
            if before.request == Request::Solution {
                self.request = Request::Solution;
                self.next_move_at = before.next_move_at;
            }
        }
    }

    /// Returns the next move of the solution, when it is due.
    pub fn update(&mut self, ui: &Ui) -> Option<P::Move> {
        match BackgroundSearch::take(&mut self.search) {
            Some(Verdict::Solved(moves)) => self.plan = moves.into(),
            Some(Verdict::Unsolvable) => self.answer = "This can no longer be won.".to_owned(),
            Some(Verdict::Unknown) => self.answer = "The solver could not tell within its limits.".to_owned(),
            None => {}
        }
        let Some(&step) = self.plan.front() else {
            if self.search.is_none() {
                self.request = Request::Nothing;
            }
            return None;
        };

        match self.request {
            Request::Nothing => {}
            Request::Hint => self.answer = format!("Hint: the marked move, {step}."),
            Request::Verdict => self.answer = format!("Yes: it can be won in {}.", plural(self.plan.len(), "move")),
            Request::Solution => {
                let now = ui.input(|input| input.time);
                let is_due = now >= self.next_move_at;
                if is_due {
                    self.next_move_at = now + SECONDS_PER_MOVE;
                }
                ui.ctx().request_repaint_after_secs((self.next_move_at - now) as f32);
                return is_due.then_some(step);
            }
        }
        None
    }

    pub fn show_buttons(&mut self, ui: &mut Ui, shared: &SharedState, position: &P) {
        let is_playing_solution = self.request == Request::Solution && self.search.is_none();
        let buttons = [
            ("Hint", Key::H, Request::Hint),
            ("Can it be won?", Key::W, Request::Verdict),
            if is_playing_solution { ("Stop", Key::S, Request::Nothing) } else { ("Solve", Key::S, Request::Solution) },
        ];
        for (name, key, request) in buttons {
            if clicked_or_key(ui.add_enabled(!position.is_won(), Button::new(name)), key, ui) {
                self.ask(ui, shared, request, position.clone());
            }
        }

        let is_cancelled = self.search.as_ref().is_some_and(|search| search.show_progress(ui));
        if is_cancelled || theme::shortcut(ui, Key::Escape) {
            self.request = Request::Nothing;
            self.search = None;
        }
    }

    fn ask(&mut self, ui: &Ui, shared: &SharedState, request: Request, position: P) {
        self.request = request;
        self.next_move_at = ui.input(|input| input.time) + SECONDS_PER_MOVE;
        self.answer.clear();
        if self.plan.is_empty() && self.search.is_none() {
            self.search = Some(BackgroundSearch::start(shared, SOLVER_SECONDS, move |budget| position.solve(budget)));
        }
        ui.ctx().request_repaint();
    }
}
