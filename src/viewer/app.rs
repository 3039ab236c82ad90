//! The whole window: the bar at the top, notices, and the scene under them.

use std::path::PathBuf;
use std::sync::Arc;

use bevy_egui::egui::{
    self, Align, Button, Key, Layout, Modifiers, Panel, RichText, ScrollArea, Sense, Theme, Ui, vec2,
};
use rectangles_base::printable;
use rectangles_bots::Resolver;

use super::arena::ArenaScene;
use super::interlude::{self, Wins};
use super::puzzles::PuzzleScene;
use super::settings::Settings;
use super::shared::{Finished, Notice, SharedState};
use super::tournament::{Results, TournamentScene};
use super::{help, theme};
use crate::start::{Origin, Start};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Scene {
    Arena,
    Tournament,
    Puzzles,
}

const SCENES: [(Scene, &str, Key); 3] = [
    (Scene::Arena, "Arena", Key::F2),
    (Scene::Tournament, "Tournament", Key::F3),
    (Scene::Puzzles, "Puzzles", Key::F4),
];

/// Up to this size of window nothing is enlarged.
const BASE_WINDOW: egui::Vec2 = vec2(1600.0, 950.0);
/// The same for an audience.
const PRESENTED_WINDOW: egui::Vec2 = vec2(1000.0, 600.0);
/// In a narrower bar the buttons need the room.
const MIN_WIDTH_FOR_NAME: f32 = 1050.0;
/// For how long an audience sees the end of a match.
const WINNER_SECONDS: f32 = 6.0;
const STANDINGS_SECONDS: f32 = 5.0;

pub struct App {
    pub(super) shared: SharedState,
    scene: Scene,
    pub(super) arena: ArenaScene,
    tournament: TournamentScene,
    pub(super) puzzles: PuzzleScene,
    help_open: bool,
    /// The tournament whose matches are presented, if it is not the arena's bots.
    presented: Option<Arc<Results>>,
    wins: Wins,
    /// Whether the match on the screen is among those wins.
    is_counted: bool,
    settings_file: Option<PathBuf>,
}

impl App {
    pub fn new(context: &egui::Context, resolver: Resolver, start: Start, settings_file: Option<PathBuf>) -> Self {
        theme::install(context);
        let settings = settings_file.as_deref().map(Settings::load).unwrap_or_default();
        let mut app = Self {
            shared: SharedState::new(context, resolver, settings),
            scene: Scene::Arena,
            arena: ArenaScene::default(),
            tournament: TournamentScene::default(),
            puzzles: PuzzleScene::new(settings_file.as_ref().map(|file| file.with_file_name("puzzles")).as_deref()),
            help_open: false,
            presented: None,
            wins: Wins::default(),
            is_counted: false,
            settings_file,
        };
        app.apply_look(context);
        app.open(start);
        app
    }

    pub fn title(&self) -> String {
        let subject = match self.scene {
            Scene::Arena => self.arena.title(),
            Scene::Tournament => self.tournament.title(),
            Scene::Puzzles => self.puzzles.title(),
        };
        format!("{subject} - Rectangles")
    }

    pub fn show(&mut self, ui: &mut Ui) {
        theme::note_whether_typing(ui.ctx());
        let settings_before = self.shared.settings.clone();
        let dropped_file = ui.input(|input| input.raw.dropped_files.last().map(|file| file.path().to_owned()));
        if let Some(path) = dropped_file {
            self.shared.open(path);
        }

        if self.shared.is_presenting && self.scene != Scene::Puzzles {
            self.present(ui);
        } else {
            self.shared.is_presenting = false;
            self.presented = None;
            self.wins = Wins::default();
            self.is_counted = false;
            Panel::top("bar").frame(theme::panel(ui)).show(ui, |ui| ui.horizontal(|ui| self.bar(ui)));
        }
        self.notice(ui);
        match self.scene {
            Scene::Arena => self.arena.show(ui, &mut self.shared),
            Scene::Tournament => self.tournament.show(ui, &mut self.shared),
            Scene::Puzzles => self.puzzles.show(ui, &mut self.shared),
        }

        self.shared.show_dialog();
        if let Some(start) = self.shared.collect_work() {
            self.open(start);
        }
        if self.help_open {
            self.help_open = help::show(ui.ctx());
        }

        self.apply_look(ui.ctx());
        if self.shared.settings != settings_before {
            if let Some(file) = &self.settings_file {
                self.shared.settings.save(file);
            }
            ui.ctx().request_repaint();
        }
    }

    /// Goes on to another match when one has ended.
    fn present(&mut self, ui: &Ui) {
        if theme::shortcut(ui, Key::Escape) || theme::shortcut(ui, Key::F11) {
            self.shared.is_presenting = false;
            if self.presented.is_some() {
                self.scene = Scene::Tournament;
            }
            return ui.ctx().request_repaint();
        }
        let is_first = self.scene == Scene::Tournament && self.presented.is_none();
        if is_first {
            self.presented = self.tournament.results();
        } else if self.arena.seconds_at_end() > 0.0 {
            ui.ctx().request_repaint();
        }

        let shows_standings = self.arena.seconds_at_end() > WINNER_SECONDS;
        if shows_standings {
            if let Some((names, winner)) = self.arena.names_and_winner().filter(|_| !self.is_counted) {
                self.wins.count(names, winner);
            }
            let report = self.presented.as_ref().and_then(|results| results.report());
            interlude::show(ui.ctx(), report.as_deref(), &self.wins);
        }
        self.is_counted = shows_standings;

        if is_first || self.arena.seconds_at_end() > WINNER_SECONDS + STANDINGS_SECONDS || theme::shortcut(ui, Key::N) {
            self.arena.linger();
            match self.presented.clone() {
                Some(results) => self.shared.in_background(move || results.open_some_replay().map(Finished::open)),
                None if is_first => {}
                None => self.arena.play_another(&mut self.shared),
            }
        }
    }

    fn open(&mut self, start: Start) {
        self.shared.notice = None;
        self.scene = match start {
            Start::Match(..) | Start::Rerun(_) | Start::Replay(_) | Start::StoredMatch(..) => Scene::Arena,
            Start::Tournament(..) | Start::Results(_) => Scene::Tournament,
            Start::Puzzle(_) | Start::PuzzleInProgress(_) => Scene::Puzzles,
        };
        match start {
            Start::Match(scenario, origin) => self.arena.play(&mut self.shared, scenario, origin),
            Start::Rerun(scenario) => self.arena.play(&mut self.shared, scenario, Origin::File),
            Start::Replay(record) => self.arena.replay(&self.shared, *record, None),
            Start::StoredMatch(record, scenario) => self.arena.replay(&self.shared, *record, Some(scenario)),
            Start::Tournament(scenario, origin) => self.tournament.open(&mut self.shared, scenario, origin),
            Start::Results(path) => self.tournament.read(&self.shared, path),
            Start::Puzzle(game) => self.puzzles.open(&mut self.shared, *game),
            Start::PuzzleInProgress(kind) => self.puzzles.shown = kind,
        }
    }

    /// On a large screen everything grows, in steps of a quarter, so that the layout keeps its proportions.
    fn apply_look(&self, context: &egui::Context) {
        context.set_theme(if self.shared.settings.dark { Theme::Dark } else { Theme::Light });

        let window = context.viewport_rect().size() * context.zoom_factor();
        let scale = (window / if self.shared.is_presenting { PRESENTED_WINDOW } else { BASE_WINDOW }).min_elem();
        // The allowance keeps a rounding error from flipping between two steps.
        let quarters = (scale * 4.0 + 0.01).floor();
        context.set_zoom_factor((quarters / 4.0).clamp(1.0, 3.0));
    }

    fn bar(&mut self, ui: &mut Ui) {
        logo(ui);
        if ui.available_width() > MIN_WIDTH_FOR_NAME {
            ui.label(RichText::new("Rectangles").size(18.0).strong());
            ui.add_space(14.0);
        }
        for (scene, name, key) in SCENES {
            let button = ui.add(Button::selectable(self.scene == scene, name)).on_hover_text(key.name());
            if button.clicked() || theme::shortcut(ui, key) {
                self.scene = scene;
            }
        }

        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let help = ui.button("Help").on_hover_text("F1");
            if help.clicked() || theme::shortcut(ui, Key::F1) || theme::shortcut(ui, Key::Questionmark) {
                self.help_open = true;
            }

            let dark = &mut self.shared.settings.dark;
            let other_theme = ui.button(if *dark { "Light" } else { "Dark" }).on_hover_text("T");
            if other_theme.clicked() || theme::shortcut(ui, Key::T) {
                *dark = !*dark;
            }

            let open = ui.button("Open…").on_hover_text("Ctrl+O");
            if open.clicked() || ui.input_mut(|input| input.consume_key(Modifiers::COMMAND, Key::O)) {
                self.shared.ask_to_open();
            }

            if self.scene == Scene::Arena || (self.scene == Scene::Tournament && self.tournament.results().is_some()) {
                let present = ui.button("Present").on_hover_text("Full screen, match after match (F11)");
                self.shared.is_presenting = present.clicked() || theme::shortcut(ui, Key::F11);
                if self.shared.is_presenting {
                    self.arena.resume();
                }
            }

            match self.scene {
                Scene::Arena => self.arena.bar(ui, &mut self.shared),
                Scene::Puzzles => self.puzzles.bar(ui),
                Scene::Tournament => self.tournament.bar(ui, &mut self.shared),
            }
            if self.shared.is_busy() {
                ui.weak("Working…");
            }
        });
    }

    fn notice(&mut self, ui: &mut Ui) {
        let (text, tint) = match &self.shared.notice {
            Some(Notice::Problem(text)) => (text, theme::ALARM),
            Some(Notice::Message(text)) => (text, theme::seat(3)),
            None => return,
        };
        let text = text.lines().map(printable).collect::<Vec<_>>().join("\n");
        let label = egui::Label::new(RichText::new(text).monospace()).selectable(true);
        let scroll = ScrollArea::vertical().max_height(130.0).min_scrolled_height(130.0).auto_shrink([false, true]);

        let frame = theme::panel(ui).fill(ui.visuals().panel_fill.lerp_to_gamma(tint, 0.18));
        Panel::top("notice").frame(frame).show(ui, |ui| {
            ui.with_layout(Layout::right_to_left(Align::Min), |ui| {
                if ui.button("Dismiss").clicked() {
                    self.shared.notice = None;
                }
                ui.vertical(|ui| scroll.show(ui, |ui| ui.add(label)));
            });
        });
    }
}

fn logo(ui: &mut Ui) {
    let (area, _) = ui.allocate_exact_size(vec2(24.0, 24.0), Sense::hover());
    ui.painter().rect_filled(area, 1.0, egui::Color32::from_gray(20));
    let blocks = [
        (theme::seat(0), [9.0, 2.0, 13.0, 13.0]),
        (theme::seat(1), [2.0, 17.0, 5.0, 5.0]),
        (theme::seat(2), [9.0, 17.0, 13.0, 5.0]),
        (egui::Color32::WHITE, [2.0, 2.0, 5.0, 13.0]),
    ];
    for (colour, [x, y, width, height]) in blocks {
        let block = egui::Rect::from_min_size(area.min + vec2(x, y), vec2(width, height));
        ui.painter().rect_filled(block, 0.0, colour);
    }
}
