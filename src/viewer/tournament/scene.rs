//! The panel that sets up a tournament, and the results beside it.

use std::path::PathBuf;

use bevy_egui::egui::{self, Button, CentralPanel, DragValue, Grid, Panel, ProgressBar, ScrollArea, TextEdit, Ui};
use rectangles_arena::scenario::Scenario;
use rectangles_arena::tournament::{Filter, Report, Request};
use rectangles_base::{Result, plural, printable};
use rectangles_core::PLAYERS;

use super::standings::{self, Pair};
use super::thread::{ListedMatch, ListedMatches, TournamentThread};
use crate::shipped::SCENARIOS;
use crate::viewer::forms::{self, Purpose};
use crate::viewer::shared::{Finished, SharedState};
use crate::viewer::task::Task;
use crate::viewer::theme;

const DEFAULT_TOURNAMENT: &str = "round-robin";

#[derive(Default)]
pub struct TournamentScene {
    /// What the set-up panel holds. Opening a results file leaves it alone, so that file's bots are never started.
    draft: Scenario,
    /// The results file. If it is empty, results last only as long as the run is on screen.
    out: String,
    thread: Option<TournamentThread>,
    match_list: Option<MatchList>,
}

impl TournamentScene {
    pub fn start(&mut self, shared: &mut SharedState, scenario: Scenario) {
        self.draft = scenario;
        let out = self.results_file().map(PathBuf::from);
        let request = Request { scenario: self.draft.clone(), out, ..Request::default() };
        self.thread = Some(TournamentThread::play(shared, request));
        self.match_list = None;
        shared.notice = None;
    }

    pub fn read(&mut self, shared: &SharedState, path: PathBuf) {
        self.thread = Some(TournamentThread::read(shared, path));
        self.match_list = None;
    }

    pub fn title(&self) -> String {
        if let Some(thread) = &self.thread
            && !thread.is_running()
            && let Some(report) = thread.report()
        {
            return format!("Tournament, {}", report.summary());
        }
        "Tournament".to_owned()
    }

    pub fn show(&mut self, ui: &mut Ui, shared: &mut SharedState) {
        if self.draft.bots.is_empty() {
            self.draft = SCENARIOS.find(DEFAULT_TOURNAMENT).ok().flatten().unwrap_or_default();
        }
        if let Some(problem) = self.thread.as_ref().and_then(TournamentThread::take_problem) {
            shared.show_problem(problem);
        }

        Panel::left("entrants").frame(theme::panel(ui)).resizable(false).exact_size(280.0).show(ui, |ui| {
            ScrollArea::vertical().auto_shrink(false).show(ui, |ui| self.set_up(ui, shared));
        });
        let frame = theme::panel(ui).inner_margin(egui::Margin::symmetric(24, 10));
        CentralPanel::default().frame(frame).show(ui, |ui| {
            if let Some(report) = self.thread.as_ref().and_then(TournamentThread::report) {
                ScrollArea::both().auto_shrink(false).show(ui, |ui| self.results(ui, shared, &report));
            } else if self.running().is_some() {
                theme::placeholder(ui, "Getting ready…");
            } else {
                theme::placeholder(ui, "Choose the entrants and press Start, or open a results file.");
            }
        });
    }

    fn running(&self) -> Option<&TournamentThread> {
        self.thread.as_ref().filter(|thread| thread.is_running())
    }

    fn results_file(&self) -> Option<&str> {
        let path = self.out.trim();
        (!path.is_empty()).then_some(path)
    }

    fn set_up(&mut self, ui: &mut Ui, shared: &mut SharedState) {
        ui.horizontal(|ui| {
            if let Some(thread) = self.running() {
                if theme::primary_button(ui, "Stop").clicked() {
                    thread.stop();
                }
            } else if theme::primary_button(ui, "Start").clicked() {
                self.start(shared, self.draft.clone());
            }
            if let Some(scenario) = forms::scenario_menu(ui, Purpose::Tournament) {
                self.draft = scenario;
            }
        });

        theme::section(ui, "Entrants");
        forms::bots(ui, shared, &mut self.draft.bots, Purpose::Tournament);

        theme::section(ui, "Plan");
        Grid::new("plan").min_col_width(70.0).show(ui, |ui| self.plan_rows(ui));

        let out_flag = self.results_file().map_or(Vec::new(), |path| vec!["--out".to_owned(), path.to_owned()]);
        forms::command_and_save(ui, shared, &self.draft, "tournament", &out_flag);
    }

    fn plan_rows(&mut self, ui: &mut Ui) {
        ui.label("Games");
        ui.horizontal(|ui| {
            let games = self.draft.games.get_or_insert(100);
            ui.add(DragValue::new(games).range(1..=1_000_000_000)).on_hover_text("Matches for each line-up");
            ui.checkbox(&mut self.draft.gauntlet, "gauntlet").on_hover_text("The first bot is in every match");
        });
        ui.end_row();

        forms::rule_rows(ui, "Players", &mut self.draft.players, 2, Purpose::Tournament, |ui, players| {
            ui.add(DragValue::new(players).range(PLAYERS).speed(0.05));
        });
        forms::rules(ui, &mut self.draft, Purpose::Tournament);

        let label = ui.label("Store in");
        let field = TextEdit::singleline(&mut self.out).hint_text("no file").vertical_align(egui::Align::Center);
        ui.add_sized([160.0, 24.0], field).labelled_by(label.id);
        ui.end_row();
    }

    fn results(&mut self, ui: &mut Ui, shared: &mut SharedState, report: &Report) {
        let Some(thread) = &self.thread else { return };
        ui.set_max_width(ui.available_width().min(1000.0));
        progress(ui, report, thread.is_running());

        theme::section(ui, "Ratings, with 95% intervals");
        standings::ratings(ui, report);

        theme::section(ui, "Head to head: click a cell for its matches");
        let selected = self.match_list.as_ref().map(|list| list.pair);
        if let Some(pair) = standings::heat_map(ui, report, selected) {
            self.match_list = Some(MatchList::look_up(ui.ctx(), thread, pair));
        }
        if let Some(list) = &mut self.match_list {
            list.show(ui, shared, thread);
        }
    }
}

fn progress(ui: &mut Ui, report: &Report, is_running: bool) {
    let state = if is_running {
        "Playing"
    } else if report.matches < report.planned {
        "Stopped"
    } else {
        "Finished"
    };
    ui.heading(state);
    ui.weak(report.summary());
    ui.add(ProgressBar::new(report.matches as f32 / report.planned.max(1) as f32).desired_height(5.0));
    // While matches are played, warnings would come and go and move the tables.
    if is_running {
        return;
    }
    for warning in &report.warnings {
        ui.colored_label(theme::ALARM, warning);
    }
    for entry in &report.left_out {
        ui.weak(printable(&format!("Left out: {}", entry.path))).on_hover_text(printable(&entry.reason));
    }
}

/// Some matches of one cell of the head-to-head table.
struct MatchList {
    pair: Pair,
    query: Option<Task<Result<ListedMatches>>>,
    matches: ListedMatches,
}

impl MatchList {
    fn look_up(context: &egui::Context, thread: &TournamentThread, pair: Pair) -> Self {
        let results = thread.results();
        let filter = Filter { bot: Some(pair.bot), opponent: Some(pair.opponent), ..Filter::default() };
        Self {
            pair,
            query: Some(Task::spawn(context, move || results.list(filter))),
            matches: ListedMatches::default(),
        }
    }

    fn show(&mut self, ui: &mut Ui, shared: &mut SharedState, thread: &TournamentThread) {
        let answer = Task::take(&mut self.query);
        let has_just_arrived = answer.is_some();
        match answer {
            Some(Ok(matches)) => self.matches = matches,
            Some(Err(error)) => shared.show_problem(error),
            None => {}
        }

        theme::section(ui, "Matches");
        for &ListedMatch { index, ref result } in &self.matches.first {
            ui.horizontal(|ui| {
                if theme::icon_button(ui, Button::new("▶ Watch"), &format!("Watch match {index}")).clicked() {
                    let results = thread.results();
                    shared.in_background(move || results.open_match(index).map(Finished::open));
                }
                ui.label(printable(result));
            });
        }
        let listed = self.matches.first.len();
        if self.matches.total > listed as u64 {
            let total = plural(self.matches.total, "match");
            ui.weak(format!("The first {listed} of {total}. `rectangles matches` lists all of a results file's."));
        } else if listed == 0 {
            ui.weak(if self.query.is_some() { "Looking…" } else { "None is stored yet." });
        }
        if has_just_arrived {
            ui.scroll_to_cursor(None);
        }
    }
}
