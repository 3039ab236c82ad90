//! The scene in which tournaments are run and their results read.

mod job;
mod standings;

use crate::shipped::SCENARIOS;
use std::path::PathBuf;

use bevy_egui::egui::{self, CentralPanel, DragValue, Grid, Panel, ProgressBar, ScrollArea, TextEdit, Ui};

use self::job::{Job, Listing};
use super::desk::{Desk, Finished};
use super::task::Task;
use super::{forms, theme};
use rectangles_arena::scenario::Scenario;
use rectangles_arena::tournament::{Filter, Report, Request};
use rectangles_base::{Result, printable};
use rectangles_core::PLAYERS;

const DEFAULT: &str = "round-robin";

/// Some matches of one cell of the head-to-head table.
struct Meetings {
    pair: (usize, usize),
    listing: Option<Task<Result<Listing>>>,
    matches: Listing,
}

#[derive(Default)]
pub struct Hall {
    draft: Scenario,
    /// The results file. If it is empty, results last only as long as the run is on screen.
    out: String,
    job: Option<Job>,
    meetings: Option<Meetings>,
}

impl Hall {
    pub fn start(&mut self, desk: &mut Desk, scenario: Scenario) {
        self.draft = scenario;
        let out = Some(self.out.trim()).filter(|out| !out.is_empty()).map(PathBuf::from);
        desk.notice = None;
        self.meetings = None;
        self.job = Some(Job::run(desk, Request { scenario: self.draft.clone(), out, ..Request::default() }));
    }

    pub fn read(&mut self, desk: &Desk, path: PathBuf) {
        (self.job, self.meetings) = (Some(Job::read(desk, path)), None);
    }

    pub fn title(&self) -> String {
        let finished = self.job.as_ref().filter(|job| !job.is_running()).and_then(Job::report);
        finished.map_or("Tournament".to_owned(), |report| format!("Tournament, {}", report.summary()))
    }

    pub fn show(&mut self, ui: &mut Ui, desk: &mut Desk) {
        if self.draft.bots.is_empty() {
            self.draft = SCENARIOS.find(DEFAULT).ok().flatten().unwrap_or_default();
        }
        self.job.as_ref().and_then(Job::take_problem).into_iter().for_each(|problem| desk.complain(problem));
        Panel::left("entrants").frame(theme::panel(ui)).resizable(false).exact_size(280.0).show(ui, |ui| {
            ScrollArea::vertical().auto_shrink(false).show(ui, |ui| self.set_up(ui, desk));
        });
        CentralPanel::default().frame(theme::panel(ui).inner_margin(egui::Margin::symmetric(24, 10))).show(ui, |ui| {
            match self.job.as_ref().map(|job| (job.report(), job.is_running())) {
                Some((Some(report), running)) => {
                    _ = ScrollArea::both().auto_shrink(false).show(ui, |ui| self.results(ui, desk, &report, running))
                }
                Some((None, true)) => _ = ui.centered_and_justified(|ui| ui.weak("Getting ready…")),
                _ => {
                    _ = ui.centered_and_justified(|ui| {
                        ui.weak("Choose the entrants and press Start, or open a results file.")
                    })
                }
            }
        });
    }

    fn set_up(&mut self, ui: &mut Ui, desk: &mut Desk) {
        ui.horizontal(|ui| {
            match self.job.as_ref().filter(|job| job.is_running()) {
                Some(job) => theme::primary(ui, "Stop").clicked().then(|| job.stop()),
                None => theme::primary(ui, "Start").clicked().then(|| self.start(desk, self.draft.clone())),
            };
            forms::scenario_menu(ui, true).into_iter().for_each(|scenario| self.draft = scenario);
        });
        theme::section(ui, "Entrants");
        forms::bots(ui, desk, &mut self.draft.bots, false);
        theme::section(ui, "Plan");
        Grid::new("plan").min_col_width(70.0).show(ui, |ui| {
            ui.label("Games");
            ui.horizontal(|ui| {
                ui.add(DragValue::new(self.draft.games.get_or_insert(100)).range(1..=1_000_000_000))
                    .on_hover_text("Matches for each line-up");
                ui.checkbox(&mut self.draft.gauntlet, "gauntlet").on_hover_text("The first bot is in every match");
            });
            ui.end_row();
            forms::axis(ui, "Players", &mut self.draft.players, 2, true, |ui, players| {
                _ = ui.add(DragValue::new(players).range(PLAYERS).speed(0.05))
            });
            forms::rules(ui, &mut self.draft, true);
            let label = ui.label("Store in");
            ui.add_sized(
                [160.0, 24.0],
                TextEdit::singleline(&mut self.out).hint_text("no file").vertical_align(egui::Align::Center),
            )
            .labelled_by(label.id);
            ui.end_row();
        });
        let out =
            if self.out.trim().is_empty() { vec![] } else { vec!["--out".to_owned(), self.out.trim().to_owned()] };
        forms::keep(ui, desk, &self.draft, "tournament", &out);
    }

    fn results(&mut self, ui: &mut Ui, desk: &mut Desk, report: &Report, running: bool) {
        ui.set_max_width(ui.available_width().min(1000.0));
        ui.heading(if running {
            "Playing"
        } else if report.matches < report.planned {
            "Stopped"
        } else {
            "Finished"
        });
        ui.weak(report.summary());
        ui.add(ProgressBar::new(report.matches as f32 / report.planned.max(1) as f32).desired_height(5.0));
        report.caveat().into_iter().for_each(|caveat| _ = ui.colored_label(theme::ALARM, caveat));
        theme::section(ui, "Ratings, with 95% intervals");
        standings::ratings(ui, report);
        theme::section(ui, "Head to head: click a cell for its matches");
        let Some(job) = &self.job else { return };
        if let Some(pair) = standings::heat_map(ui, report, self.meetings.as_ref().map(|meetings| meetings.pair)) {
            let (archive, filter) =
                (job.archive(), Filter { bot: Some(pair.0), opponent: Some(pair.1), ..Filter::default() });
            self.meetings = Some(Meetings {
                pair,
                listing: Some(Task::spawn(ui.ctx(), move || archive.list(filter))),
                matches: Vec::new(),
            });
        }
        let Some(meetings) = &mut self.meetings else { return };
        let arrived = Task::take(&mut meetings.listing)
            .map(|listed| listed.map(|matches| meetings.matches = matches).map_err(|error| desk.complain(error)));
        theme::section(ui, "Matches");
        for (index, result) in &meetings.matches {
            ui.horizontal(|ui| {
                if theme::icon(ui, egui::Button::new("▶ Watch"), &format!("Watch match {index}")).clicked() {
                    let (archive, index) = (job.archive(), *index);
                    desk.in_background(move || archive.open(index).map(Finished::open));
                }
                ui.label(printable(result));
            });
        }
        if meetings.matches.is_empty() {
            ui.weak(if meetings.listing.is_some() { "Looking…" } else { "None is stored yet." });
        }
        if arrived.is_some() {
            ui.scroll_to_cursor(None);
        }
    }
}
