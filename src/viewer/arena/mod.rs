//! The scene in which matches are watched.

mod camera;
mod feed;
mod overlay;
mod playback;
mod reel;
mod scoreboard;
mod tiles;
mod transport;

use bevy_egui::egui::{self, Key, Sense, Ui};

use self::camera::Camera;
use self::feed::Feed;
use self::overlay::Overlay;
use self::playback::{Damage, Playback, SPEEDS};
use self::tiles::Tiles;
use super::theme;
use crate::bots::{Catalogue, Seating};
use crate::scenario::Scenario;
use crate::sim::{Keep, Record, fresh_seed};

pub struct Arena {
    context: egui::Context,
    catalogue: Catalogue,
    scenario: Option<Scenario>,
    feed: Option<Feed>,
    playback: Option<Playback>,
    camera: Camera,
    tiles: Tiles,
    speed: usize,
}

impl Arena {
    pub fn new(context: &egui::Context, catalogue: Catalogue) -> Self {
        Self {
            context: context.clone(),
            catalogue,
            scenario: None,
            feed: None,
            playback: None,
            camera: Camera::default(),
            tiles: Tiles::default(),
            speed: 4,
        }
    }

    pub fn play(&mut self, scenario: Scenario) {
        let (catalogue, seed) = (self.catalogue.clone(), scenario.seed.unwrap_or_else(fresh_seed));
        self.scenario = Some(scenario.clone());
        self.playback = None;
        self.feed = Some(Feed::of_match(&self.context, move |_| {
            Seating::default().setup(
                &catalogue.find_all(&scenario.bots)?,
                scenario.match_rules()?,
                seed,
                Keep::Everything,
            )
        }));
    }

    pub fn replay(&mut self, record: Record) {
        self.feed = Some(Feed::of_replay(&self.context, record));
    }

    pub fn show(&mut self, ui: &mut Ui) {
        let Some(feed) = &self.feed else { return };
        let guard = feed.reel();
        let Some(reel) = guard.as_ref() else { return };
        let playback = self.playback.get_or_insert_with(|| Playback::new(reel));
        let mut new_seed = false;
        egui::Panel::right("players").frame(theme::panel(ui)).exact_size(300.0).show(ui, |ui| {
            theme::section(ui, "Players");
            scoreboard::show(ui, &reel.record, playback.painting.game(), None);
            new_seed = ui.button("New seed").clicked() || theme::shortcut(ui, Key::N);
        });
        egui::Panel::bottom("transport")
            .frame(theme::panel(ui))
            .show(ui, |ui| transport::show(ui, reel, playback, &mut self.speed, true));
        if playback.advance(reel, ui.input(|input| input.stable_dt.min(0.25)).into(), SPEEDS[self.speed]) {
            ui.ctx().request_repaint();
        }
        feed.keep_ahead_of(playback.round());
        egui::CentralPanel::default().frame(egui::Frame::new().fill(theme::wall(ui))).show(ui, |ui| {
            let (view, painter) = ui.allocate_painter(ui.available_size(), Sense::CLICK | Sense::DRAG);
            let lens = self.camera.lens(ui, &view, reel.record.rules.bounds(), true);
            let damage = std::mem::replace(&mut playback.damage, Damage::Cells(Vec::new()));
            let overlay = Overlay { painter: &painter, lens, reel, playback };
            overlay.frame();
            self.tiles.draw(&painter, lens, &playback.painting, damage, false);
            overlay.flashes();
            overlay.robots(playback.painting.game().robots());
        });
        drop(guard);
        if let Some(scenario) = self.scenario.clone().filter(|_| new_seed) {
            self.play(Scenario { seed: None, ..scenario });
        }
    }
}
