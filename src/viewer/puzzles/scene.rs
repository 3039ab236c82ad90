//! The four puzzles' screens, and the tabs that choose among them.

use std::path::Path;

use bevy_egui::egui::{Button, Key, Ui};
use rectangles_puzzles::{AnySession, Kind};

use super::boxoff::BoxOffView;
use super::game::Game;
use super::micro::MicroRobotsView;
use super::peg::PegView;
use super::screen::PuzzleScreen;
use super::virus::VirusView;
use crate::viewer::shared::SharedState;
use crate::viewer::theme;

const TABS: [(Kind, Key); 4] =
    [(Kind::BoxOff, Key::F5), (Kind::Peg, Key::F6), (Kind::Virus, Key::F7), (Kind::MicroRobots, Key::F8)];
/// With less room than this, the tabs become a menu.
const WIDTH_OF_TABS: f32 = 380.0;

/// Each puzzle keeps its game while another is shown.
pub struct PuzzleScene {
    pub shown: Kind,
    pub(super) boxoff: PuzzleScreen<BoxOffView>,
    pub(super) peg: PuzzleScreen<PegView>,
    pub(super) virus: PuzzleScreen<VirusView>,
    pub(super) micro: PuzzleScreen<MicroRobotsView>,
}

impl PuzzleScene {
    /// Games in progress and best times are kept in `folder`.
    pub fn new(folder: Option<&Path>) -> Self {
        Self {
            shown: Kind::BoxOff,
            boxoff: PuzzleScreen::new(folder),
            peg: PuzzleScreen::new(folder),
            virus: PuzzleScreen::new(folder),
            micro: PuzzleScreen::new(folder),
        }
    }

    pub fn open(&mut self, shared: &mut SharedState, game: AnySession) {
        self.shown = game.kind();
        match game {
            AnySession::BoxOff(session) => self.boxoff.open(shared, Game::opened(session)),
            AnySession::Peg(session) => self.peg.open(shared, Game::opened(session)),
            AnySession::Virus(session) => self.virus.open(shared, Game::opened(session)),
            AnySession::MicroRobots(session) => self.micro.open(shared, Game::opened(session)),
        }
    }

    pub fn title(&self) -> String {
        self.shown.title().to_owned()
    }

    /// The scene's own part of the top bar, which is laid out from the right.
    pub fn bar(&mut self, ui: &mut Ui) {
        ui.separator();
        for (kind, key) in TABS {
            if theme::shortcut(ui, key) {
                self.shown = kind;
            }
        }

        if ui.available_width() < WIDTH_OF_TABS {
            ui.menu_button(format!("{} ⏷", self.title()), |ui| self.tabs(ui, TABS.into_iter()));
        } else {
            self.tabs(ui, TABS.into_iter().rev());
        }
    }

    pub fn show(&mut self, ui: &mut Ui, shared: &mut SharedState) {
        match self.shown {
            Kind::BoxOff => self.boxoff.show(ui, shared),
            Kind::Peg => self.peg.show(ui, shared),
            Kind::Virus => self.virus.show(ui, shared),
            Kind::MicroRobots => self.micro.show(ui, shared),
        }
    }

    fn tabs(&mut self, ui: &mut Ui, tabs: impl Iterator<Item = (Kind, Key)>) {
        for (kind, key) in tabs {
            let button = Button::selectable(self.shown == kind, kind.title());
            if ui.add(button).on_hover_text(key.name()).clicked() {
                self.shown = kind;
            }
        }
    }
}
