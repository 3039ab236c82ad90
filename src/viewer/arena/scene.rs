//! The match on the screen, the panel that sets up the next, and the change from one to the other.

use std::path::Path;

use bevy_egui::egui::{Button, CentralPanel, Grid, Key, Panel, ScrollArea, Ui};
use rectangles_arena::bots::Limits;
use rectangles_arena::scenario::Scenario;
use rectangles_core::{Record, fresh_seed};
use rectangles_render::{Painting, PictureOptions, write_gif, write_png};

use super::approval::Approval;
use super::match_view::{MatchView, Readiness};
use super::request::{MatchRequest, Origin};
use super::watcher::Watcher;
use crate::outputs::{Kind, Outputs};
use crate::shipped::{DEFAULT_SCENARIO, SCENARIOS};
use crate::viewer::shared::SharedState;
use crate::viewer::{forms, theme};

const PICTURE_PIXELS: u32 = 1600;
const ANIMATION_PIXELS: u32 = 600;

#[derive(Default)]
pub struct ArenaScene {
    /// What the set-up panel holds.
    draft: Scenario,
    draft_origin: Origin,
    approval: Approval,
    current: Option<MatchView>,
    /// It takes the screen only once it has started well, so a mistake leaves the last match up.
    next: Option<MatchView>,
    /// The latest request, good or bad, with the watch on its bots' files.
    latest: Option<(MatchRequest, Watcher)>,
}

impl ArenaScene {
    pub fn play(&mut self, shared: &mut SharedState, scenario: Scenario) {
        self.set_draft(scenario, Origin::User);
        self.start_draft(shared);
    }

    /// Plays a stored match again.
    pub fn rerun(&mut self, shared: &mut SharedState, scenario: Scenario) {
        self.set_draft(scenario, Origin::DataFile);
        self.start_draft(shared);
    }

    pub fn replay(&mut self, shared: &SharedState, record: Record) {
        let bots = record.names.iter().map(|name| without_repeat_number(name).into()).collect();
        let scenario = Scenario::of_match(bots, &record.rules, Limits::default(), record.seed.unwrap_or(0));
        self.set_draft(scenario, Origin::DataFile);
        self.next = Some(MatchView::of_replay(shared, record));
        self.latest = None;
    }

    pub fn title(&self) -> String {
        self.current.as_ref().map_or("Arena".to_owned(), MatchView::title)
    }

    /// The scene's own part of the top bar, which is laid out from the right.
    pub fn bar(&mut self, ui: &mut Ui, shared: &mut SharedState) {
        ui.separator();
        ui.menu_button("Share ⏷", |ui| self.share_menu(ui, shared));

        if ui.button("New seed").on_hover_text("N").clicked() || theme::shortcut(ui, Key::N) {
            self.draft.seed = None;
            self.start_draft(shared);
        }

        let is_open = &mut shared.settings.setup_open;
        let button = ui.add(Button::new("Set up").selected(*is_open)).on_hover_text("S");
        if button.clicked() || theme::shortcut(ui, Key::S) {
            *is_open = !*is_open;
        }
    }

    pub fn show(&mut self, ui: &mut Ui, shared: &mut SharedState) {
        if self.draft.bots.is_empty() {
            let default = SCENARIOS.find(DEFAULT_SCENARIO).ok().flatten();
            self.play(shared, default.unwrap_or_default());
        }
        if let Some(request) = self.approval.show_question(ui.ctx()) {
            self.start(shared, request);
        }
        // A save must not change the question while the user is reading it.
        if !self.approval.is_asking()
            && let Some((request, watcher)) = &self.latest
            && (watcher.saw_a_save() || theme::shortcut(ui, Key::R))
        {
            self.start(shared, request.clone());
        }
        self.switch_to_next(shared);

        if shared.settings.setup_open {
            Panel::left("set-up").frame(theme::panel(ui)).resizable(false).exact_size(280.0).show(ui, |ui| {
                ScrollArea::vertical().auto_shrink(false).show(ui, |ui| self.set_up(ui, shared));
            });
        }
        if let Some(current) = &mut self.current {
            current.show(ui, &mut shared.settings, self.next.is_some());
        } else {
            let status = if self.next.is_some() { "Starting the bots…" } else { "No match. Press S to set one up." };
            CentralPanel::default().frame(theme::backdrop(ui)).show(ui, |ui| theme::placeholder(ui, status));
        }
    }

    /// What the user agreed to for one file does not hold for the next.
    fn set_draft(&mut self, scenario: Scenario, origin: Origin) {
        self.draft = scenario;
        self.draft_origin = origin;
        self.approval = Approval::default();
    }

    fn start_draft(&mut self, shared: &mut SharedState) {
        self.draft.seed.get_or_insert_with(fresh_seed);
        self.start(shared, MatchRequest { scenario: self.draft.clone(), origin: self.draft_origin, opening: None });
    }

    /// Lets the draft's bots play on from the round that is shown.
    fn start_branch(&mut self, shared: &mut SharedState) {
        let Some(current) = &self.current else { return };
        let Some(record) = current.record() else { return };
        let opening = record.opening(current.round());
        self.draft.seed = Some(opening.seed.unwrap_or(0));
        self.draft = self.draft.clone().with_rules(&opening.rules);
        let request = MatchRequest { scenario: self.draft.clone(), origin: self.draft_origin, opening: Some(opening) };
        self.start(shared, request);
    }

    /// Every match is started here, so that none gets past the approval.
    fn start(&mut self, shared: &mut SharedState, request: MatchRequest) {
        match self.approval.allows(&request, &shared.resolver) {
            Ok(true) => self.next = Some(request.start(shared)),
            Ok(false) => shared.context.request_repaint(),
            Err(error) => shared.show_problem(error),
        }
        let watcher = Watcher::new(shared, request.scenario.bots.clone());
        self.latest = Some((request, watcher));
    }

    fn switch_to_next(&mut self, shared: &mut SharedState) {
        let Some(mut next) = self.next.take() else { return };
        match next.readiness(self.current.is_some()) {
            Readiness::Starting => self.next = Some(next),
            Readiness::Failed(problem) => shared.show_problem(problem),
            Readiness::Ready => {
                if let Some(previous) = self.current.take() {
                    next.carry_on_from(previous);
                }
                self.current = Some(next);
                shared.notice = None;
            }
        }
    }

    fn set_up(&mut self, ui: &mut Ui, shared: &mut SharedState) {
        ui.horizontal(|ui| {
            if theme::primary_button(ui, "Start match").clicked() {
                self.start_draft(shared);
            }
            if let Some(scenario) = forms::scenario_menu(ui, forms::Purpose::Match) {
                self.play(shared, scenario);
            }
        });

        theme::section(ui, "Seats");
        forms::bots(ui, shared, &mut self.draft.bots, forms::Purpose::Match);
        if let Some(current) = &self.current {
            let button = Button::new(format!("Branch from round {}", current.round()));
            let button = ui
                .add_enabled(current.has_seats(self.draft.bots.len()), button)
                .on_hover_text("Keep the match so far, and let these bots play on from it")
                .on_disabled_hover_text("A branch keeps the number of seats");
            if button.clicked() {
                self.start_branch(shared);
            }
        }

        theme::section(ui, "Rules");
        Grid::new("rules").min_col_width(70.0).show(ui, |ui| forms::rules(ui, &mut self.draft, forms::Purpose::Match));
        forms::command_and_save(ui, shared, &self.draft, "watch", &[]);
    }

    fn share_menu(&self, ui: &mut Ui, shared: &mut SharedState) {
        let record = || self.current.as_ref()?.record();
        let round = self.current.as_ref().map_or(0, MatchView::round);
        let patterns = shared.settings.patterns;
        let resolver = shared.resolver.clone();
        let bots = self.draft.bots.clone();
        let check = move |path: &Path, kind| Outputs::playing(&resolver, &bots).file(path, kind);

        if ui.button("This round as a PNG…").clicked()
            && let Some(record) = record()
        {
            let check = check.clone();
            shared.ask_to_save("Save a picture", "board.png", move |path| {
                let painting = Painting::at(&record, round);
                let options = PictureOptions::plain(PICTURE_PIXELS, patterns);
                check(path, Kind::Png)?.write(|out| write_png(&record, &painting, &options, out))
            });
        }
        if ui.button("The match as a GIF…").clicked()
            && let Some(record) = record()
        {
            let check = check.clone();
            shared.ask_to_save("Save an animation", "match.gif", move |path| {
                let options = PictureOptions::plain(ANIMATION_PIXELS, patterns);
                check(path, Kind::Gif)?.write(|out| write_gif(&record, 0..=record.rounds(), &options, out))
            });
        }
        if ui.button("The replay file…").clicked()
            && let Some(record) = record()
        {
            shared.ask_to_save("Save the replay", "match.json", move |path| {
                check(path, Kind::Replay)?.write(|out| record.write_json(&record.game_at(record.rounds()), out))
            });
        }
    }

    /// The match on the screen, unless another is about to replace it.
    #[cfg(test)]
    pub fn settled_match(&self) -> Option<&MatchView> {
        self.current.as_ref().filter(|_| self.next.is_none())
    }
}

/// `mondrian` for `mondrian#2`.
fn without_repeat_number(name: &str) -> &str {
    name.rsplit_once('#').map_or(name, |(bot, _)| bot)
}
