//! What every puzzle has: new games, seeds, undo, saving, hints, and the solution move by move.

use std::collections::VecDeque;

use bevy_egui::egui::{
    Button, CentralPanel, CollapsingHeader, ComboBox, Grid, Key, Modifiers, Panel, RichText, ScrollArea, TextEdit,
    TextStyle, Ui, WidgetType,
};
use rectangles_base::plural;
use rectangles_puzzles::{AnySession, Puzzle, Session, Verdict, short_seed};

use super::search::BackgroundSearch;
use super::view::{Action, MoveOf, OptionsOf, PuzzleView, ViewContext, clicked_or_key};
use crate::outputs::{self, Outputs};
use crate::start::Start;
use crate::viewer::shared::{Finished, SharedState};
use crate::viewer::task::Task;
use crate::viewer::theme;

const SOLVER_SECONDS: f64 = 30.0;
const SECONDS_PER_MOVE: f64 = 0.55;

/// What the player has asked the solver for.
#[derive(Clone, Copy, PartialEq)]
enum Help {
    Nothing,
    Hint,
    Verdict,
    Solution,
}

impl Help {
    fn gives_a_move_away(self) -> bool {
        matches!(self, Self::Hint | Self::Solution)
    }
}

pub struct PuzzleScreen<V: PuzzleView> {
    pub(super) view: V,
    /// `None` until the first game is dealt.
    pub(super) session: Option<Session<V::Game>>,
    /// For the next game.
    options: OptionsOf<V>,
    dealing: Option<Task<Session<V::Game>>>,
    /// The text of the field for the game's ID.
    id: String,
    help: Help,
    solver: Option<BackgroundSearch<Verdict<MoveOf<V>>>>,
    /// Moves that win from the current position.
    plan: VecDeque<MoveOf<V>>,
    /// When the next move of the solution is played, in egui's seconds.
    next_move_at: f64,
    was_helped: bool,
    message: String,
}

/// Each with its title.
fn presets<P: Puzzle>() -> impl Iterator<Item = (&'static str, P::Options)> {
    P::PRESETS.iter().map(|&(title, word)| (title, word.parse().expect("the presets are valid")))
}

impl<V: PuzzleView> Default for PuzzleScreen<V> {
    fn default() -> Self {
        let (_, options) = presets::<V::Game>().next().expect("every puzzle has a preset");
        Self {
            view: V::default(),
            session: None,
            options,
            dealing: None,
            id: String::new(),
            help: Help::Nothing,
            solver: None,
            plan: VecDeque::new(),
            next_move_at: 0.0,
            was_helped: false,
            message: String::new(),
        }
    }
}

impl<V: PuzzleView> PuzzleScreen<V> {
    pub fn open(&mut self, shared: &SharedState, session: Session<V::Game>) {
        let was_dealt = session.seed.is_some();
        if was_dealt {
            self.options = session.start().options();
        }
        self.id = session.id().unwrap_or_default();
        self.dealing = None;
        self.was_helped = false;
        self.view.on_new_game(shared, session.start());
        self.session = Some(session);
        self.position_changed(shared);
    }

    pub fn show(&mut self, ui: &mut Ui, shared: &mut SharedState) {
        if let Some(session) = Task::take(&mut self.dealing) {
            self.open(shared, session);
        } else if self.session.is_none() && self.dealing.is_none() {
            self.deal(shared, self.options);
        }
        self.take_verdict();
        self.give_help(ui, shared);

        Panel::left("puzzle").frame(theme::panel(ui)).resizable(false).exact_size(290.0).show(ui, |ui| {
            ScrollArea::vertical().auto_shrink(false).show(ui, |ui| self.show_side_panel(ui, shared));
        });
        Panel::bottom("puzzle moves").frame(theme::panel(ui)).show(ui, |ui| self.show_controls(ui, shared));
        CentralPanel::default().frame(theme::backdrop(ui)).show(ui, |ui| self.show_view(ui, shared, V::show_board));
    }

    fn deal(&mut self, shared: &SharedState, options: OptionsOf<V>) {
        self.dealing = Some(Task::spawn(&shared.context, move || Session::deal(options, short_seed())));
    }

    /// A plan outlives a move that follows it, so hints stay on one line of play.
    fn play(&mut self, shared: &SharedState, step: MoveOf<V>) {
        let Some(session) = &mut self.session else { return };
        if let Err(refusal) = session.play(step) {
            self.message = refusal;
            shared.context.request_repaint();
            return;
        }

        let mut plan = std::mem::take(&mut self.plan);
        self.position_changed(shared);
        if plan.pop_front() == Some(step) {
            self.plan = plan;
        }
    }

    fn position_changed(&mut self, shared: &SharedState) {
        self.cancel_help();
        self.plan.clear();
        self.message.clear();
        self.view.on_position_changed();
        shared.context.request_repaint();
    }

    /// Lets the view draw one of its parts, and does what it asks for.
    fn show_view(
        &mut self,
        ui: &mut Ui,
        shared: &mut SharedState,
        part: fn(&mut V, &mut Ui, &mut ViewContext<V::Game>),
    ) {
        let Some(session) = &mut self.session else { return };
        let hint = if self.help.gives_a_move_away() { self.plan.front().copied() } else { None };
        let mut context = ViewContext { shared, session, hint, was_helped: self.was_helped, action: None };
        part(&mut self.view, ui, &mut context);

        match context.action {
            None => {}
            Some(Action::Move(step)) => self.play(shared, step),
            Some(Action::PlayFromStart(steps)) => {
                session.go_to(0);
                for step in steps {
                    if session.play(step).is_err() {
                        break;
                    }
                }
                self.position_changed(shared);
            }
            Some(Action::Deal(options)) => self.deal(shared, options),
            Some(Action::StartFrom(start)) => self.open(shared, Session::new(start, None)),
        }
    }

    fn ask_for_help(&mut self, ui: &Ui, shared: &SharedState, help: Help, position: V::Game) {
        self.help = help;
        self.next_move_at = ui.input(|input| input.time) + SECONDS_PER_MOVE;
        self.message.clear();
        if self.plan.is_empty() && self.solver.is_none() {
            self.solver = Some(BackgroundSearch::start(shared, SOLVER_SECONDS, move |budget| position.solve(budget)));
        }
        ui.ctx().request_repaint();
    }

    fn cancel_help(&mut self) {
        self.help = Help::Nothing;
        self.solver = None;
    }

    fn take_verdict(&mut self) {
        match BackgroundSearch::take(&mut self.solver) {
            Some(Verdict::Solved(moves)) => self.plan = moves.into(),
            Some(Verdict::Unsolvable) => self.message = "This can no longer be won.".to_owned(),
            Some(Verdict::Unknown) => self.message = "The solver could not tell within its limits.".to_owned(),
            None => {}
        }
    }

    fn give_help(&mut self, ui: &Ui, shared: &SharedState) {
        let Some(&step) = self.plan.front() else {
            if self.solver.is_none() {
                self.help = Help::Nothing;
            }
            return;
        };

        self.was_helped |= self.help.gives_a_move_away();
        match self.help {
            Help::Nothing => {}
            Help::Hint => self.message = format!("Hint: the marked move, {step}."),
            Help::Verdict => self.message = format!("Yes: it can be won in {}.", plural(self.plan.len(), "move")),
            Help::Solution => {
                let now = ui.input(|input| input.time);
                if now >= self.next_move_at {
                    self.play(shared, step);
                    // Any move ends the help, but this one is part of it.
                    self.help = Help::Solution;
                    self.next_move_at = now + SECONDS_PER_MOVE;
                }
                ui.ctx().request_repaint_after_secs((self.next_move_at - now) as f32);
            }
        }
    }

    fn show_side_panel(&mut self, ui: &mut Ui, shared: &mut SharedState) {
        ui.heading(V::Game::KIND.title());
        let how_to_play = CollapsingHeader::new("How to play").default_open(true);
        how_to_play.show_unindented(ui, |ui| ui.label(RichText::new(V::RULES).size(13.0)));

        theme::section(ui, "Game");
        self.show_new_game(ui, shared);
        self.show_id_field(ui, shared);
        ui.horizontal(|ui| self.show_file_buttons(ui, shared));
        self.show_view(ui, shared, V::show_panel);
    }

    fn show_new_game(&mut self, ui: &mut Ui, shared: &SharedState) {
        // Options can be dealt exactly if their word can be read back.
        let checked = self.options.to_string().parse::<OptionsOf<V>>();
        ui.horizontal(|ui| {
            let button = ui.add_enabled_ui(checked.is_ok(), |ui| theme::primary_button(ui, "New")).inner;
            if clicked_or_key(button, Key::N, ui)
                && let Ok(options) = checked
            {
                self.deal(shared, options);
            }
            self.show_presets(ui, shared);
        });

        CollapsingHeader::new("Custom").show(ui, |ui| {
            Grid::new("custom").show(ui, |ui| V::edit_options(ui, &mut self.options));
        });
        if let Err(cause) = checked {
            ui.colored_label(theme::ALARM, cause);
        }
    }

    fn show_presets(&mut self, ui: &mut Ui, shared: &SharedState) {
        let current = presets::<V::Game>().find(|(_, options)| *options == self.options);
        let menu = ComboBox::from_id_salt("preset")
            .width(ui.available_width())
            .height(400.0)
            .selected_text(current.map_or("Custom", |(title, _)| title));
        let menu = menu.show_ui(ui, |ui| {
            for (title, options) in presets::<V::Game>() {
                if ui.selectable_value(&mut self.options, options, title).clicked() {
                    self.deal(shared, options);
                }
            }
        });
        theme::set_accessible_name(&menu.response, WidgetType::ComboBox, "Preset");
    }

    fn show_id_field(&mut self, ui: &mut Ui, shared: &mut SharedState) {
        let field = TextEdit::singleline(&mut self.id)
            .hint_text("A game's ID")
            .desired_width(f32::INFINITY)
            .font(TextStyle::Monospace);
        let field = ui.add(field).on_hover_text("Share this ID, or enter another");
        theme::set_accessible_name(&field, WidgetType::TextEdit, "Game ID");

        if field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter)) {
            let id = self.id.trim().to_owned();
            shared.in_background(move || {
                let game = AnySession::from_id(&id)?;
                Ok(Finished::open(Start::Puzzle(Box::new(game))))
            });
        }
    }

    fn show_file_buttons(&self, ui: &mut Ui, shared: &mut SharedState) {
        if ui.add_enabled(!self.id.is_empty(), Button::new("Copy ID")).clicked() {
            ui.ctx().copy_text(self.id.clone());
        }

        let save = ui.button("Save…").on_hover_text("Ctrl+S");
        if (save.clicked() || pressed_with_control(ui, Key::S))
            && let Some(session) = &self.session
        {
            let text = session.to_ron();
            let name = format!("{}.ron", V::Game::KIND.name());
            shared.ask_to_save("Save the game", &name, move |path| {
                Outputs::default().file(path, outputs::Kind::SavedGame)?.write(|out| out.write_all(text.as_bytes()))
            });
        }

        if ui.button("Load…").clicked() {
            shared.ask_to_open();
        }
    }

    fn show_controls(&mut self, ui: &mut Ui, shared: &SharedState) {
        let Some(session) = &self.session else {
            ui.weak("Dealing…");
            return;
        };
        ui.horizontal_wrapped(|ui| self.show_status(ui, session));

        let mut go_to = None;
        let mut asked_for = None;
        let mut cancelled = theme::shortcut(ui, Key::Escape);
        ui.horizontal_wrapped(|ui| {
            go_to = show_history_buttons(ui, session.played(), session.moves().len());
            ui.separator();
            asked_for = self.show_help_buttons(ui, !session.position().is_won());
            if let Some(solver) = &self.solver {
                cancelled |= solver.show_progress(ui);
            }
        });

        let Some(session) = &mut self.session else { return };
        if let Some(played) = go_to {
            session.go_to(played);
            self.position_changed(shared);
        } else if cancelled {
            self.cancel_help();
        } else if let Some(help) = asked_for {
            let position = session.position().clone();
            self.ask_for_help(ui, shared, help, position);
        }
    }

    fn show_status(&self, ui: &mut Ui, session: &Session<V::Game>) {
        let outcome = if session.position().is_won() {
            "Solved! "
        } else if session.position().is_stuck() {
            "No way on. "
        } else {
            ""
        };
        ui.label(RichText::new(format!("{outcome}{}", self.view.status(session))).strong().size(16.0));
        ui.label(if self.dealing.is_some() { "Dealing…" } else { &self.message });
    }

    fn show_help_buttons(&self, ui: &mut Ui, enabled: bool) -> Option<Help> {
        let is_playing_solution = self.help == Help::Solution && self.solver.is_none();
        let buttons = [
            ("Hint", Key::H, Help::Hint),
            ("Can it be won?", Key::W, Help::Verdict),
            if is_playing_solution { ("Stop", Key::S, Help::Nothing) } else { ("Solve", Key::S, Help::Solution) },
        ];

        let mut asked_for = None;
        for (name, key, help) in buttons {
            if clicked_or_key(ui.add_enabled(enabled, Button::new(name)), key, ui) {
                asked_for.get_or_insert(help);
            }
        }
        asked_for
    }
}

/// Returns the number of moves to go back or on to, if one was chosen.
fn show_history_buttons(ui: &mut Ui, played: usize, known_moves: usize) -> Option<usize> {
    let buttons = [
        ("Restart", Key::R, 0),
        ("Undo", Key::Z, played.saturating_sub(1)),
        ("Redo", Key::Y, known_moves.min(played + 1)),
    ];

    let mut chosen = None;
    for (name, key, destination) in buttons {
        // Ctrl+Z and Ctrl+Y work too, unless a text field has a use for them.
        let with_control = key != Key::R && !ui.ctx().text_edit_focused() && pressed_with_control(ui, key);
        let button = ui.add_enabled(destination != played, Button::new(name));
        if clicked_or_key(button, key, ui) || with_control {
            chosen.get_or_insert(destination);
        }
    }
    chosen
}

fn pressed_with_control(ui: &Ui, key: Key) -> bool {
    ui.input_mut(|input| input.consume_key(Modifiers::COMMAND, key))
}
