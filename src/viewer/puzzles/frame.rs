//! What every puzzle has: new games, seeds, undo, saving, hints, and the solution move by move.

use std::collections::VecDeque;

use bevy_egui::egui::{
    Button, CentralPanel, CollapsingHeader, ComboBox, Grid, Key, Modifiers, Panel, RichText, ScrollArea, TextEdit,
    TextStyle, Ui, WidgetType,
};

use super::solving::Solving;
use super::table::{MoveOf, OptionsOf, Request, Table, Turn};
use crate::puzzles::{Kind, Puzzle, Saved, Session, Verdict, short_seed};
use crate::start::Start;
use crate::viewer::desk::{Desk, Finished};
use crate::viewer::task::Task;
use crate::viewer::theme;
use rectangles_base::{plural, write_whole};

const SOLVER_SECONDS: f64 = 30.0;
const SECONDS_A_MOVE: f64 = 0.55;

#[derive(Clone, Copy, Default, PartialEq)]
enum Wish {
    #[default]
    Nothing,
    Hint,
    Verdict,
    Solution,
}

pub trait Shown {
    fn show(&mut self, ui: &mut Ui, desk: &mut Desk);
}

pub struct Frame<T: Table> {
    pub(super) table: T,
    pub(super) session: Option<Session<T::Game>>,
    /// For the next game.
    options: OptionsOf<T>,
    dealing: Option<Task<Session<T::Game>>>,
    id: String,
    wish: Wish,
    solving: Option<Solving<Verdict<MoveOf<T>>>>,
    /// Moves that win from the position on the table.
    plan: VecDeque<MoveOf<T>>,
    next_move_at: f64,
    was_helped: bool,
    message: String,
}

fn preset<P: Puzzle>(index: usize) -> P::Options {
    P::PRESETS[index].1.parse().expect("the presets are valid")
}

impl<T: Table> Default for Frame<T> {
    fn default() -> Self {
        Self {
            table: T::default(),
            session: None,
            options: preset::<T::Game>(0),
            dealing: None,
            id: String::new(),
            wish: Wish::Nothing,
            solving: None,
            plan: VecDeque::new(),
            next_move_at: 0.0,
            was_helped: false,
            message: String::new(),
        }
    }
}

impl<T: Table> Shown for Frame<T> {
    fn show(&mut self, ui: &mut Ui, desk: &mut Desk) {
        if let Some(session) = Task::take(&mut self.dealing) {
            self.open(desk, session);
        } else if self.session.is_none() && self.dealing.is_none() {
            self.deal(desk, self.options);
        }
        self.follow_solver(ui, desk);
        Panel::left("puzzle").frame(theme::panel(ui)).resizable(false).exact_size(290.0).show(ui, |ui| {
            ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
                ui.heading(T::Game::KIND.title());
                CollapsingHeader::new("How to play")
                    .default_open(true)
                    .show_unindented(ui, |ui| ui.label(RichText::new(T::RULES).size(13.0)));
                self.new_game(ui, desk);
                self.let_table(ui, desk, T::panel);
            });
        });
        Panel::bottom("puzzle moves").frame(theme::panel(ui)).show(ui, |ui| self.controls(ui, desk));
        CentralPanel::default().frame(theme::wall(ui)).show(ui, |ui| self.let_table(ui, desk, T::board));
    }
}

impl<T: Table> Frame<T> {
    pub fn open(&mut self, desk: &Desk, session: Session<T::Game>) -> Kind {
        self.options = Some(session.start().options()).filter(|_| session.seed.is_some()).unwrap_or(self.options);
        (self.id, self.dealing, self.was_helped) = (session.id().unwrap_or_default(), None, false);
        self.session = Some(session);
        self.changed(desk, true);
        T::Game::KIND
    }

    fn deal(&mut self, desk: &Desk, options: OptionsOf<T>) {
        self.dealing = Some(Task::spawn(&desk.context, move || Session::deal(options, short_seed())));
    }

    fn changed(&mut self, desk: &Desk, is_new: bool) {
        (self.wish, self.solving, self.plan, self.message) = Default::default();
        self.session.iter().for_each(|session| self.table.changed(desk, session, is_new));
        desk.context.request_repaint();
    }

    fn let_table(&mut self, ui: &mut Ui, desk: &mut Desk, draw: fn(&mut T, &mut Ui, &mut Turn<T::Game>)) {
        let Some(session) = &mut self.session else { return };
        let hint = self.plan.front().copied().filter(|_| matches!(self.wish, Wish::Hint | Wish::Solution));
        let mut turn = Turn { desk, session, hint, was_helped: self.was_helped, request: None };
        draw(&mut self.table, ui, &mut turn);
        match turn.request {
            None => {}
            Some(Request::Move(step)) => self.play(desk, step),
            Some(Request::Line(steps)) => {
                session.go_to(0);
                _ = steps.into_iter().try_for_each(|step| session.play(step));
                self.changed(desk, false);
            }
            Some(Request::Deal(options)) => self.deal(desk, options),
            Some(Request::Replace(start)) => _ = self.open(desk, Session::new(start, None)),
        }
    }

    /// A plan outlives a move that follows it, so hints stay on one line of play.
    fn play(&mut self, desk: &Desk, step: MoveOf<T>) {
        if let Some(Err(refusal)) = self.session.as_mut().map(|session| session.play(step)) {
            self.message = refusal;
            return desk.context.request_repaint();
        }
        let mut plan = std::mem::take(&mut self.plan);
        self.changed(desk, false);
        if plan.pop_front() == Some(step) {
            self.plan = plan;
        }
    }

    fn follow_solver(&mut self, ui: &Ui, desk: &Desk) {
        match Solving::take(&mut self.solving) {
            Some(Verdict::Solved(moves)) => self.plan = moves.into(),
            Some(Verdict::Unsolvable) => self.message = "This can no longer be won.".to_owned(),
            Some(Verdict::Unknown) => self.message = "The solver could not tell within its limits.".to_owned(),
            None => {}
        }
        let (now, Some(&step)) = (ui.input(|input| input.time), self.plan.front()) else {
            self.wish = if self.solving.is_some() { self.wish } else { Wish::Nothing };
            return;
        };
        self.was_helped |= matches!(self.wish, Wish::Hint | Wish::Solution);
        match self.wish {
            Wish::Nothing => {}
            Wish::Hint => self.message = format!("Hint: the marked move, {step}."),
            Wish::Verdict => self.message = format!("Yes: it can be won in {}.", plural(self.plan.len(), "move")),
            Wish::Solution => {
                if now >= self.next_move_at {
                    self.play(desk, step);
                    (self.wish, self.next_move_at) = (Wish::Solution, now + SECONDS_A_MOVE);
                }
                ui.ctx().request_repaint_after_secs((self.next_move_at - now) as f32);
            }
        }
    }

    fn new_game(&mut self, ui: &mut Ui, desk: &mut Desk) {
        theme::section(ui, "Game");
        let (presets, checked) = (T::Game::PRESETS, self.options.to_string().parse::<OptionsOf<T>>());
        let mut wanted = false;
        ui.horizontal(|ui| {
            wanted =
                ui.add_enabled_ui(checked.is_ok(), |ui| theme::primary(ui, "New").on_hover_text("N").clicked()).inner
                    || theme::shortcut(ui, Key::N);
            let chosen = (0..presets.len()).find(|&index| preset::<T::Game>(index) == self.options);
            let menu = ComboBox::from_id_salt("preset")
                .width(ui.available_width())
                .height(400.0)
                .selected_text(chosen.map_or("Custom", |index| presets[index].0));
            let menu = menu.show_ui(ui, |ui| {
                for (index, (name, _)) in presets.iter().enumerate() {
                    if ui.selectable_value(&mut self.options, preset::<T::Game>(index), *name).clicked() {
                        self.deal(desk, self.options);
                    }
                }
            });
            theme::name(&menu.response, WidgetType::ComboBox, "Preset");
        });
        CollapsingHeader::new("Custom")
            .show(ui, |ui| Grid::new("custom").show(ui, |ui| T::custom(ui, &mut self.options)));
        match checked {
            Ok(options) if wanted => self.deal(desk, options),
            Ok(_) => {}
            Err(cause) => _ = ui.colored_label(theme::ALARM, cause),
        }
        let field = ui.add(
            TextEdit::singleline(&mut self.id)
                .hint_text("A game's ID")
                .desired_width(f32::INFINITY)
                .font(TextStyle::Monospace),
        );
        theme::name(&field, WidgetType::TextEdit, "Game ID");
        if field.on_hover_text("Share this ID, or enter another").lost_focus()
            && ui.input(|input| input.key_pressed(Key::Enter))
        {
            let id = self.id.trim().to_owned();
            desk.in_background(move || Saved::of_id(&id).map(|game| Finished::open(Start::Puzzle(Box::new(game)))));
        }
        ui.horizontal(|ui| {
            if ui.add_enabled(!self.id.is_empty(), Button::new("Copy ID")).clicked() {
                ui.ctx().copy_text(self.id.clone());
            }
            let saving = ui.button("Save…").on_hover_text("Ctrl+S").clicked()
                || ui.input_mut(|input| input.consume_key(Modifiers::COMMAND, Key::S));
            if let Some(text) = self.session.as_ref().filter(|_| saving).map(Session::to_ron) {
                let name = format!("{}.ron", T::Game::KIND.name());
                desk.ask_to_save("Save the game", &name, move |path| {
                    write_whole(path, |out| out.write_all(text.as_bytes()))
                });
            }
            if ui.button("Load…").clicked() {
                desk.ask_to_open();
            }
        });
    }

    fn controls(&mut self, ui: &mut Ui, desk: &Desk) {
        let Some(session) = &mut self.session else {
            ui.weak("Dealing…");
            return;
        };
        let (position, played) = (session.position().clone(), session.played());
        let pressed = |ui: &mut Ui, name: &str, enabled: bool, key: Key| {
            ui.add_enabled(enabled, Button::new(name)).on_hover_text(key.name()).clicked()
                || (enabled && theme::shortcut(ui, key))
        };
        let (mut destination, mut wish, mut cancelled) = (None, None, theme::shortcut(ui, Key::Escape));
        ui.horizontal_wrapped(|ui| {
            let outcome = if position.is_won() {
                "Solved! "
            } else if position.is_stuck() {
                "No way on. "
            } else {
                ""
            };
            ui.label(RichText::new(format!("{outcome}{}", self.table.status(session))).strong().size(16.0));
            ui.label(if self.dealing.is_some() { "Dealing…" } else { &self.message });
        });
        ui.horizontal_wrapped(|ui| {
            let steps = [
                ("Restart", Key::R, 0),
                ("Undo", Key::Z, played.saturating_sub(1)),
                ("Redo", Key::Y, session.moves().len().min(played + 1)),
            ];
            for (name, key, to) in steps {
                let with_control = !ui.ctx().text_edit_focused()
                    && key != Key::R
                    && ui.input_mut(|input| input.consume_key(Modifiers::COMMAND, key));
                destination = destination.or((pressed(ui, name, to != played, key) || with_control).then_some(to));
            }
            ui.separator();
            let solve = if self.wish == Wish::Solution && self.solving.is_none() {
                ("Stop", Key::S, Wish::Nothing)
            } else {
                ("Solve", Key::S, Wish::Solution)
            };
            for (name, key, wanted) in [("Hint", Key::H, Wish::Hint), ("Can it be won?", Key::W, Wish::Verdict), solve]
            {
                wish = wish.or(pressed(ui, name, !position.is_won(), key).then_some(wanted));
            }
            cancelled |= self.solving.as_ref().is_some_and(|solving| solving.progress(ui));
        });
        if let Some(played) = destination {
            session.go_to(played);
            self.changed(desk, false);
        } else if cancelled {
            (self.wish, self.solving) = Default::default();
        } else if let Some(wish) = wish {
            (self.wish, self.next_move_at) = (wish, ui.input(|input| input.time) + SECONDS_A_MOVE);
            self.message.clear();
            if self.plan.is_empty() && self.solving.is_none() {
                self.solving = Some(Solving::start(desk, SOLVER_SECONDS, move |budget| position.solve(budget)));
            }
            ui.ctx().request_repaint();
        }
    }
}
