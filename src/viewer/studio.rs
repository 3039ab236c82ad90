//! The whole window: the bar at the top, and the scene under it.

use bevy_egui::egui::{self, Ui};

use super::arena::Arena;
use super::theme;
use crate::bots::Catalogue;
use crate::start::Start;

pub struct Studio {
    arena: Arena,
}

impl Studio {
    pub fn new(context: &egui::Context, catalogue: Catalogue, start: Start) -> Self {
        theme::install(context);
        context.set_theme(egui::Theme::Light);
        let mut arena = Arena::new(context, catalogue);
        match start {
            Start::Match(scenario) => arena.play(scenario),
            Start::Replay(record) => arena.replay(record),
        }
        Self { arena }
    }

    pub fn show(&mut self, ui: &mut Ui) {
        self.arena.show(ui);
    }
}
