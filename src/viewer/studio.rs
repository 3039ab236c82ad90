//! The whole window: the bar at the top, notices, and the scene under them.

use std::path::PathBuf;

use bevy_egui::egui::{
    self, Align, Button, Key, Layout, Modifiers, Panel, RichText, ScrollArea, Sense, Theme, Ui, vec2,
};

use super::arena::Arena;
use super::desk::{Desk, Notice};
use super::puzzles::PuzzleScene;
use super::settings::Settings;
use super::tournament::Hall;
use super::{help, theme};
use crate::start::Start;
use rectangles_arena::bots::Resolver;
use rectangles_base::printable;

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

pub struct Studio {
    pub(super) desk: Desk,
    scene: Scene,
    pub(super) arena: Arena,
    hall: Hall,
    pub(super) puzzles: PuzzleScene,
    helping: bool,
    settings_file: Option<PathBuf>,
}

impl Studio {
    pub fn new(context: &egui::Context, resolver: Resolver, start: Start, settings_file: Option<PathBuf>) -> Self {
        theme::install(context);
        let desk = Desk::new(context, resolver, settings_file.as_deref().map(Settings::load).unwrap_or_default());
        let mut studio = Self {
            desk,
            scene: Scene::Arena,
            arena: Arena::default(),
            hall: Hall::default(),
            puzzles: PuzzleScene::default(),
            helping: false,
            settings_file,
        };
        studio.apply_look(context);
        studio.open(start);
        studio
    }

    pub fn title(&self) -> String {
        let subject = match self.scene {
            Scene::Arena => self.arena.title(),
            Scene::Tournament => self.hall.title(),
            Scene::Puzzles => self.puzzles.title(),
        };
        format!("{subject} - Rectangles")
    }

    pub fn show(&mut self, ui: &mut Ui) {
        let settings = self.desk.settings.clone();
        if let Some(path) = ui.input(|input| input.raw.dropped_files.last().map(|file| file.path().to_owned())) {
            self.desk.open(path);
        }
        Panel::top("bar").frame(theme::panel(ui)).show(ui, |ui| ui.horizontal(|ui| self.bar(ui)));
        self.notice(ui);
        match self.scene {
            Scene::Arena => self.arena.show(ui, &mut self.desk),
            Scene::Tournament => self.hall.show(ui, &mut self.desk),
            Scene::Puzzles => self.puzzles.show(ui, &mut self.desk),
        }
        self.desk.attend(ui).into_iter().for_each(|start| self.open(start));
        self.helping = self.helping && help::show(ui.ctx());
        self.apply_look(ui.ctx());
        if self.desk.settings != settings {
            self.settings_file.iter().for_each(|file| self.desk.settings.save(file));
            ui.ctx().request_repaint();
        }
    }

    fn open(&mut self, start: Start) {
        self.desk.notice = None;
        self.scene = match start {
            Start::Match(_) | Start::Rerun(_) | Start::Replay(_) => Scene::Arena,
            Start::Tournament(_) | Start::Results(_) => Scene::Tournament,
            Start::Puzzle(_) => Scene::Puzzles,
        };
        match start {
            Start::Match(scenario) | Start::Rerun(scenario) => self.arena.play(&self.desk, scenario),
            Start::Replay(record) => self.arena.replay(&self.desk, *record),
            Start::Tournament(scenario) => self.hall.start(&mut self.desk, scenario),
            Start::Results(path) => self.hall.read(&self.desk, path),
            Start::Puzzle(game) => self.puzzles.open(&self.desk, *game),
        }
    }

    /// On a large screen everything grows, so that the layout keeps its proportions.
    fn apply_look(&self, context: &egui::Context) {
        context.set_theme(if self.desk.settings.dark { Theme::Dark } else { Theme::Light });
        let room = (context.viewport_rect().size() * context.zoom_factor() / vec2(1600.0, 950.0)).min_elem();
        context.set_zoom_factor(((room * 4.0 + 0.01).floor() / 4.0).clamp(1.0, 3.0));
    }

    fn bar(&mut self, ui: &mut Ui) {
        logo(ui);
        ui.label(RichText::new("Rectangles").size(18.0).strong());
        ui.add_space(14.0);
        for (scene, name, key) in SCENES {
            if ui.add(Button::selectable(self.scene == scene, name)).on_hover_text(key.name()).clicked()
                || theme::shortcut(ui, key)
            {
                self.scene = scene;
            }
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            self.helping |= ui.button("Help").on_hover_text("F1").clicked()
                || [Key::F1, Key::Questionmark].iter().any(|&key| theme::shortcut(ui, key));
            let dark = &mut self.desk.settings.dark;
            *dark ^= ui.button(if *dark { "Light" } else { "Dark" }).on_hover_text("T").clicked()
                || theme::shortcut(ui, Key::T);
            if ui.button("Open…").on_hover_text("Ctrl+O").clicked()
                || ui.input_mut(|input| input.consume_key(Modifiers::COMMAND, Key::O))
            {
                self.desk.ask_to_open();
            }
            match self.scene {
                Scene::Arena => self.arena.bar(ui, &mut self.desk),
                Scene::Puzzles => self.puzzles.bar(ui),
                Scene::Tournament => {}
            }
            if self.desk.is_busy() {
                ui.weak("Working…");
            }
        });
    }

    fn notice(&mut self, ui: &mut Ui) {
        let (text, tint) = match &self.desk.notice {
            Some(Notice::Problem(text)) => (text, theme::ALARM),
            Some(Notice::News(text)) => (text, theme::seat(3)),
            None => return,
        };
        let text = text.lines().map(printable).collect::<Vec<_>>().join("\n");
        let frame = theme::panel(ui).fill(ui.visuals().panel_fill.lerp_to_gamma(tint, 0.18));
        let dismissed = Panel::top("notice").frame(frame).show(ui, |ui| {
            let row = ui.with_layout(Layout::right_to_left(Align::Min), |ui| {
                let dismissed = ui.button("Dismiss").clicked();
                ui.vertical(|ui| {
                    let scroll =
                        ScrollArea::vertical().max_height(130.0).min_scrolled_height(130.0).auto_shrink([false, true]);
                    scroll.show(ui, |ui| ui.add(egui::Label::new(RichText::new(text).monospace()).selectable(true)))
                });
                dismissed
            });
            row.inner
        });
        if dismissed.inner {
            self.desk.notice = None;
        }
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
        ui.painter().rect_filled(egui::Rect::from_min_size(area.min + vec2(x, y), vec2(width, height)), 0.0, colour);
    }
}
