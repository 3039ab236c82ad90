//! The scene in which matches are set up, watched and played.

mod board;
mod camera;
mod chart;
mod feed;
mod human;
mod insight;
mod inspector;
mod order;
mod overlay;
mod playback;
mod reel;
mod scoreboard;
mod showing;
mod tiles;
mod timing;
mod transport;
mod watcher;

use crate::shipped::SCENARIOS;
use bevy_egui::egui::{self, Button, Grid, Key, Panel, ScrollArea, Ui};

use self::order::Order;
use self::showing::Showing;
pub use self::timing::benchmark;
use self::watcher::Watcher;
use super::desk::Desk;
use super::{forms, theme};
use crate::shipped::DEFAULT_SCENARIO;
use rectangles_arena::bots::Limits;
use rectangles_arena::scenario::Scenario;
use rectangles_base::write_whole;
use rectangles_core::{Record, fresh_seed};
use rectangles_render::{write_gif, write_png};

const PICTURE_PIXELS: u32 = 1600;
const ANIMATION_PIXELS: u32 = 600;

#[derive(Default)]
pub struct Arena {
    /// What the set-up panel holds.
    draft: Scenario,
    showing: Option<Showing>,
    /// It takes the screen only once it has started well, so a mistake leaves the last match up.
    next: Option<Showing>,
    /// The latest order, good or bad, with the watch on its bots' files.
    watched: Option<(Order, Watcher)>,
}

impl Arena {
    pub fn play(&mut self, desk: &Desk, scenario: Scenario) {
        self.draft = Scenario { seed: scenario.seed.or_else(|| Some(fresh_seed())), ..scenario };
        self.start(desk, Order { scenario: self.draft.clone(), opening: None });
    }

    pub fn replay(&mut self, desk: &Desk, record: Record) {
        let bots =
            record.names.iter().map(|name| name.rsplit_once('#').map_or(&name[..], |(bot, _)| bot).into()).collect();
        self.draft = Scenario::of_match(bots, &record.rules, Limits::default(), record.seed.unwrap_or(0));
        (self.next, self.watched) = (Some(Showing::of_replay(desk, record)), None);
    }

    pub fn title(&self) -> String {
        self.showing.as_ref().map_or("Arena".to_owned(), Showing::title)
    }

    /// The scene's own part of the top bar, which is laid out from the right.
    pub fn bar(&mut self, ui: &mut Ui, desk: &mut Desk) {
        ui.separator();
        ui.menu_button("Share ⏷", |ui| self.share_menu(ui, desk));
        if ui.button("New seed").on_hover_text("N").clicked() || theme::shortcut(ui, Key::N) {
            self.play(desk, Scenario { seed: None, ..self.draft.clone() });
        }
        let open = &mut desk.settings.setup_open;
        *open ^=
            ui.add(Button::new("Set up").selected(*open)).on_hover_text("S").clicked() || theme::shortcut(ui, Key::S);
    }

    pub fn show(&mut self, ui: &mut Ui, desk: &mut Desk) {
        if self.draft.bots.is_empty() {
            self.play(desk, SCENARIOS.find(DEFAULT_SCENARIO).ok().flatten().unwrap_or_default());
        }
        let again = self.watched.as_ref().filter(|(_, watcher)| watcher.saw_a_save() || theme::shortcut(ui, Key::R));
        if let Some(order) = again.map(|(order, _)| order.clone()) {
            self.start(desk, order);
        }
        self.admit_next(desk);
        if desk.settings.setup_open {
            Panel::left("set-up").frame(theme::panel(ui)).resizable(false).exact_size(280.0).show(ui, |ui| {
                ScrollArea::vertical().auto_shrink(false).show(ui, |ui| self.set_up(ui, desk));
            });
        }
        match &mut self.showing {
            Some(showing) => showing.show(ui, &mut desk.settings, self.next.is_some()),
            None => {
                _ = egui::CentralPanel::default().frame(theme::wall(ui)).show(ui, |ui| {
                    ui.centered_and_justified(|ui| {
                        ui.weak(if self.next.is_some() {
                            "Starting the bots…"
                        } else {
                            "No match. Press S to set one up."
                        })
                    })
                })
            }
        }
    }

    fn start(&mut self, desk: &Desk, order: Order) {
        self.next = Some(order.start(desk));
        self.watched = Some((order.clone(), Watcher::new(desk, order.scenario.bots)));
    }

    fn admit_next(&mut self, desk: &mut Desk) {
        match self.next.as_ref().and_then(|next| next.readiness(self.showing.is_some())) {
            Some(Ok(())) => {
                let last = std::mem::replace(&mut self.showing, self.next.take());
                self.showing.iter_mut().zip(last).for_each(|(showing, last)| showing.carry_on_from(last));
                desk.notice = None;
            }
            Some(Err(problem)) => {
                self.next = None;
                desk.complain(problem);
            }
            None => {}
        }
    }

    fn set_up(&mut self, ui: &mut Ui, desk: &mut Desk) {
        ui.horizontal(|ui| {
            if theme::primary(ui, "Start match").clicked() {
                self.play(desk, self.draft.clone());
            }
            forms::scenario_menu(ui, false).into_iter().for_each(|scenario| self.play(desk, scenario));
        });
        theme::section(ui, "Seats");
        forms::bots(ui, desk, &mut self.draft.bots, true);
        if let Some(showing) = &self.showing {
            let fits = showing.has_seats(self.draft.bots.len());
            let branch = ui.add_enabled(fits, Button::new(format!("Branch from round {}", showing.round())));
            let branch = branch
                .on_hover_text("Keep the match so far, and let these bots play on from it")
                .on_disabled_hover_text("A branch keeps the number of seats");
            if let Some(opening) =
                branch.clicked().then(|| showing.record()).flatten().map(|record| record.opening(showing.round()))
            {
                self.draft =
                    Scenario { seed: opening.seed.or(Some(0)), ..self.draft.clone() }.with_rules(&opening.rules);
                self.start(desk, Order { scenario: self.draft.clone(), opening: Some(opening) });
            }
        }
        theme::section(ui, "Rules");
        Grid::new("rules").min_col_width(70.0).show(ui, |ui| forms::rules(ui, &mut self.draft, false));
        forms::keep(ui, desk, &self.draft, "watch", &[]);
    }

    fn share_menu(&self, ui: &mut Ui, desk: &mut Desk) {
        let choices =
            ["This round as a PNG…", "The match as a GIF…", "The replay file…"].map(|title| ui.button(title).clicked());
        let Some(showing) = self.showing.as_ref().filter(|_| choices.contains(&true)) else { return };
        let (Some(record), round, patterns) = (showing.record(), showing.round(), desk.settings.patterns) else {
            return;
        };
        match choices {
            [true, ..] => desk.ask_to_save("Save a picture", "board.png", move |path| {
                write_whole(path, |out| {
                    write_png(&rectangles_render::Painting::at(&record, round), PICTURE_PIXELS, patterns, out)
                })
            }),
            [_, true, _] => desk.ask_to_save("Save an animation", "match.gif", move |path| {
                write_whole(path, |out| write_gif(&record, record.rounds(), ANIMATION_PIXELS, patterns, out))
            }),
            _ => desk.ask_to_save("Save the replay", "match.json", move |path| {
                write_whole(path, |out| record.write_json(&record.game_at(record.rounds()), out))
            }),
        }
    }

    #[cfg(test)]
    pub fn showing(&self) -> Option<&Showing> {
        self.showing.as_ref().filter(|_| self.next.is_none())
    }
}
