//! What every puzzle's screen has: the game and those before it, the clock, undo, saving, and the solver's help.

use std::collections::BTreeMap;
use std::path::Path;

use bevy_egui::egui::{
    Align, Button, CentralPanel, CollapsingHeader, Event, Key, Layout, Modifiers, Panel, RichText, ScrollArea,
    TextEdit, TextStyle, Ui, WidgetType,
};
use rectangles_base::Result;
use rectangles_puzzles::{AnySession, Puzzle, Session};

use super::game::{Game, clock_text};
use super::new_game::NewGame;
use super::progress::ProgressFiles;
use super::solver_help::SolverHelp;
use super::view::{Action, MoveOf, PuzzleView, ViewContext, clicked_or_key};
use crate::outputs::{self, Outputs};
use crate::start::Start;
use crate::viewer::shared::{Finished, SharedState};
use crate::viewer::theme;

const MAX_EARLIER_GAMES: usize = 50;

pub struct PuzzleScreen<V: PuzzleView> {
    pub(super) view: V,
    /// `None` until the first game is dealt.
    pub(super) game: Option<Game<V::Game>>,
    /// The games that Undo goes back to, and Redo on to. The nearest is last.
    earlier: Vec<Game<V::Game>>,
    later: Vec<Game<V::Game>>,
    new_game: NewGame<V>,
    help: SolverHelp<V::Game>,
    /// The text of the field for the game's ID.
    id: String,
    /// Why the last move was refused, or a word on a win.
    remark: String,
    best_seconds: BTreeMap<String, f64>,
    /// `None` if nothing is kept.
    files: Option<ProgressFiles>,
    has_read_files: bool,
    /// The number and time of the last frame in which the clock ran.
    last_tick: Option<(u64, f64)>,
}

impl<V: PuzzleView> Drop for PuzzleScreen<V> {
    /// The clock has run on since the last move.
    fn drop(&mut self) {
        _ = self.write_files();
    }
}

impl<V: PuzzleView> PuzzleScreen<V> {
    /// The game in progress is kept in `folder`.
    pub fn new(folder: Option<&Path>) -> Self {
        Self {
            view: V::default(),
            game: None,
            earlier: Vec::new(),
            later: Vec::new(),
            new_game: NewGame::default(),
            help: SolverHelp::default(),
            id: String::new(),
            remark: String::new(),
            best_seconds: BTreeMap::new(),
            files: folder.map(|folder| ProgressFiles::new(folder, V::Game::KIND)),
            has_read_files: false,
            last_tick: None,
        }
    }

    pub fn open(&mut self, shared: &mut SharedState, game: Game<V::Game>) {
        self.resume(shared);
        self.earlier.extend(self.game.take());
        self.earlier.drain(..self.earlier.len().saturating_sub(MAX_EARLIER_GAMES));
        self.later.clear();
        self.switch_to(shared, game);
    }

    pub fn show(&mut self, ui: &mut Ui, shared: &mut SharedState) {
        self.resume(shared);
        if let Some(game) = self.new_game.take_dealt() {
            self.open(shared, game);
        } else if self.game.is_none() && !self.new_game.is_dealing() {
            self.new_game.deal_level(shared, 0);
        }
        self.run_clock(ui);
        self.forget_old_refusal(ui);

        let due_move = self.help.update(ui);
        if let Some(game) = &mut self.game {
            game.effort.was_helped |= self.help.hint().is_some();
        }
        if let Some(step) = due_move {
            self.play(shared, step);
        }

        Panel::left("puzzle").frame(theme::panel(ui)).resizable(false).exact_size(290.0).show(ui, |ui| {
            ScrollArea::vertical().auto_shrink(false).show(ui, |ui| self.show_side_panel(ui, shared));
        });
        Panel::bottom("puzzle moves").frame(theme::panel(ui)).show(ui, |ui| self.show_controls(ui, shared));
        CentralPanel::default().frame(theme::backdrop(ui)).show(ui, |ui| self.show_view(ui, shared, V::show_board));
    }

    /// Takes up the game of the last run, when the puzzle is first wanted.
    fn resume(&mut self, shared: &mut SharedState) {
        if !std::mem::replace(&mut self.has_read_files, true) {
            let read = self.read_files(shared);
            self.stop_keeping_on_error(shared, read);
        }
    }

    fn read_files(&mut self, shared: &mut SharedState) -> Result<()> {
        let Some(files) = &self.files else { return Ok(()) };
        let mut progress = files.read_progress()?;
        progress.effort.level.take_if(|level| *level >= V::LEVELS.len());
        let session = files.read_game()?.and_then(V::session_of);
        self.best_seconds = progress.best_seconds;
        if let Some(session) = session {
            self.switch_to(shared, Game { session, effort: progress.effort });
        }
        Ok(())
    }

    fn write_files(&self) -> Result<()> {
        let (Some(files), Some(game)) = (&self.files, &self.game) else { return Ok(()) };
        files.write(game, &self.best_seconds)
    }

    /// A file that cannot be read is not replaced.
    fn stop_keeping_on_error(&mut self, shared: &mut SharedState, result: Result<()>) {
        if let Err(error) = result {
            self.files = None;
            shared.show_problem(format!(
                "{error}\nUntil that is mended, this puzzle's game and best times are not kept."
            ));
        }
    }

    fn switch_to(&mut self, shared: &mut SharedState, game: Game<V::Game>) {
        self.new_game.follow(&game);
        self.id = game.session.id().unwrap_or_default();
        self.view.on_new_game(shared, game.session.start());
        self.game = Some(game);
        self.help = SolverHelp::default();
        self.position_changed(shared);
    }

    fn play(&mut self, shared: &mut SharedState, step: MoveOf<V>) {
        let Some(game) = self.game.as_mut().filter(|game| !game.session.position().is_won()) else { return };
        if let Err(refusal) = game.session.play(step) {
            self.remark = refusal;
            shared.context.request_repaint();
            return;
        }
        self.later.clear();
        self.help.on_move(step);
        self.position_changed(shared);
    }

    fn position_changed(&mut self, shared: &mut SharedState) {
        self.remark.clear();
        if let Some(game) = &mut self.game
            && let Some(seconds) = game.take_winning_time()
            && self.best_seconds.get(&game.category()).is_none_or(|&best| seconds < best)
        {
            self.best_seconds.insert(game.category(), seconds);
            self.remark = "Your best time.".to_owned();
        }
        self.view.on_position_changed();
        let written = self.write_files();
        self.stop_keeping_on_error(shared, written);
        shared.context.request_repaint();
    }

    /// A refusal is about one click or key, so the next ends it.
    fn forget_old_refusal(&mut self, ui: &Ui) {
        let is_press = |event: &Event| {
            matches!(event, Event::Key { pressed: true, .. } | Event::PointerButton { pressed: true, .. })
        };
        let is_won = self.game.as_ref().is_some_and(|game| game.session.position().is_won());
        if !is_won && ui.input(|input| input.events.iter().any(is_press)) {
            self.remark.clear();
        }
    }

    /// Time in another scene or another window does not count.
    fn run_clock(&mut self, ui: &Ui) {
        let last_tick = self.last_tick.take();
        let Some(game) = self.game.as_mut().filter(|game| !game.effort.has_been_won) else { return };
        let frame = ui.ctx().cumulative_frame_nr();
        let now = ui.input(|input| input.time);
        if let Some((last_frame, then)) = last_tick
            && frame <= last_frame + 1
        {
            game.effort.seconds += now - then;
        }
        if ui.input(|input| input.focused) {
            self.last_tick = Some((frame, now));
            // Before the first move the clock is not shown, so that the window can rest.
            if !game.session.moves().is_empty() {
                ui.ctx().request_repaint_after_secs(1.02 - game.effort.seconds.fract() as f32);
            }
        }
    }

    /// Lets the view draw one of its parts, and does what it asks for.
    fn show_view(
        &mut self,
        ui: &mut Ui,
        shared: &mut SharedState,
        part: fn(&mut V, &mut Ui, &mut ViewContext<V::Game>),
    ) {
        let Some(Game { session, effort }) = &mut self.game else { return };
        let mut context = ViewContext { shared, session, hint: self.help.hint(), effort, action: None };
        part(&mut self.view, ui, &mut context);

        match context.action {
            None => {}
            Some(Action::Move(step)) => self.play(shared, step),
            Some(Action::GoBackTo(played)) => self.go(shared, Destination::Move(played)),
            Some(Action::PlayFromStart(steps)) => {
                session.go_to(0);
                for step in steps {
                    if session.play(step).is_err() {
                        break;
                    }
                }
                self.help = SolverHelp::default();
                self.position_changed(shared);
            }
            Some(Action::Deal(options)) => self.new_game.deal(shared, options),
            Some(Action::StartFrom(start)) => self.open(shared, Game::opened(Session::new(start, None))),
        }
    }

    fn show_side_panel(&mut self, ui: &mut Ui, shared: &mut SharedState) {
        ui.heading(V::Game::KIND.title());
        let how_to_play = CollapsingHeader::new("How to play").default_open(true);
        how_to_play.show_unindented(ui, |ui| ui.label(RichText::new(V::RULES).size(13.0)));

        theme::section(ui, "Game");
        self.new_game.show(ui, shared, &self.best_seconds);
        self.show_id_field(ui, shared);
        ui.horizontal(|ui| self.show_file_buttons(ui, shared));
        self.show_view(ui, shared, V::show_panel);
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
            && let Some(game) = &self.game
        {
            let text = game.session.to_ron();
            let name = format!("{}.ron", V::Game::KIND.name());
            shared.ask_to_save("Save the game", &name, move |path| {
                Outputs::default().file(path, outputs::Kind::SavedGame)?.write(|out| out.write_all(text.as_bytes()))
            });
        }

        if ui.button("Load…").clicked() {
            shared.ask_to_open();
        }
    }

    fn show_controls(&mut self, ui: &mut Ui, shared: &mut SharedState) {
        let Some(game) = &self.game else {
            ui.weak("Dealing…");
            return;
        };
        ui.horizontal_wrapped(|ui| self.show_status(ui, game));

        let mut destination = None;
        ui.horizontal(|ui| {
            destination = show_history_buttons(ui, &game.session, !self.earlier.is_empty(), !self.later.is_empty());
            ui.separator();
            self.help.show_buttons(ui, shared, game.session.position());

            let next_level = game.effort.level.map(|level| level + 1).filter(|&level| level < V::LEVELS.len());
            if let Some(level) = next_level.filter(|_| game.session.position().is_won())
                && clicked_or_key(theme::primary_button(ui, &format!("On to level {}", level + 1)), Key::Enter, ui)
            {
                self.new_game.deal_level(shared, level);
            }
            let best = self.best_seconds.get(&game.category()).copied();
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| show_times(ui, game, best));
        });
        if let Some(destination) = destination {
            self.go(shared, destination);
        }
    }

    fn show_status(&self, ui: &mut Ui, game: &Game<V::Game>) {
        let position = game.session.position();
        let outcome = match (position.is_won(), game.effort.was_helped) {
            (true, false) => "Solved! ",
            (true, true) => "Finished with help. ",
            _ if position.is_stuck() => "No way on. ",
            _ => "",
        };
        ui.label(RichText::new(format!("{outcome}{}", self.view.status(&game.session))).strong().size(16.0));
        let message = if self.remark.is_empty() { &self.help.answer } else { &self.remark };
        ui.label(if self.new_game.is_dealing() { "Dealing…" } else { message });
    }

    fn go(&mut self, shared: &mut SharedState, destination: Destination) {
        let (from, to) = match destination {
            Destination::EarlierGame => (&mut self.earlier, &mut self.later),
            Destination::LaterGame => (&mut self.later, &mut self.earlier),
            Destination::Move(played) => {
                if let Some(game) = &mut self.game {
                    game.session.go_to(played);
                }
                self.help = SolverHelp::default();
                return self.position_changed(shared);
            }
        };
        if let Some(game) = from.pop() {
            to.extend(self.game.take());
            self.switch_to(shared, game);
        }
    }
}

#[derive(Clone, Copy)]
enum Destination {
    /// The position after so many moves.
    Move(usize),
    EarlierGame,
    LaterGame,
}

/// Past either end of a game, Undo and Redo go to the neighbouring one.
fn show_history_buttons<P: Puzzle>(
    ui: &mut Ui,
    session: &Session<P>,
    has_earlier: bool,
    has_later: bool,
) -> Option<Destination> {
    let played = session.played();
    let back = played.checked_sub(1).map(Destination::Move);
    let on = (played < session.moves().len()).then_some(Destination::Move(played + 1));
    let buttons = [
        ("Restart", Key::R, back.and(Some(Destination::Move(0)))),
        ("Undo", Key::Z, back.or(has_earlier.then_some(Destination::EarlierGame))),
        ("Redo", Key::Y, on.or(has_later.then_some(Destination::LaterGame))),
    ];

    let mut chosen = None;
    for (name, key, destination) in buttons {
        // Ctrl+Z and Ctrl+Y work too, unless a text field has a use for them.
        let with_control = key != Key::R && !ui.ctx().text_edit_focused() && pressed_with_control(ui, key);
        let button = ui.add_enabled(destination.is_some(), Button::new(name));
        if clicked_or_key(button, key, ui) || with_control {
            chosen = chosen.or(destination);
        }
    }
    chosen
}

/// From the right.
fn show_times<P: Puzzle>(ui: &mut Ui, game: &Game<P>, best: Option<f64>) {
    if let Some(best) = best {
        ui.weak(format!("Best {}", clock_text(best))).on_hover_text("Your own, on such a board and with no help");
    }
    if !game.session.moves().is_empty() {
        ui.label(format!("Time {}", clock_text(game.effort.seconds)));
    }
}

fn pressed_with_control(ui: &Ui, key: Key) -> bool {
    ui.input_mut(|input| input.consume_key(Modifiers::COMMAND, key))
}
