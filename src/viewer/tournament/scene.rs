//! The panel that sets up a tournament, and the results beside it.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use bevy_egui::egui::{self, Button, CentralPanel, DragValue, Grid, Panel, ProgressBar, ScrollArea, TextEdit, Ui};
use indicatif::HumanDuration;
use rectangles_base::{Result, plural, printable};
use rectangles_core::PLAYERS;
use rectangles_tournament::scenario::Scenario;
use rectangles_tournament::{Filter, Report, Request};

use super::heat_map::{self, Pair};
use super::options::RunOptions;
use super::standings;
use super::thread::{ListedMatch, ListedMatches, Results, TournamentThread};
use crate::shipped::SCENARIOS;
use crate::start::Origin;
use crate::viewer::approval::{Approval, FileBots};
use crate::viewer::forms::{self, Purpose};
use crate::viewer::shared::{Finished, SharedState};
use crate::viewer::task::Task;
use crate::viewer::theme;

const DEFAULT_TOURNAMENT: &str = "round-robin";

#[derive(Default)]
pub struct TournamentScene {
    /// What the set-up panel holds.
    draft: Scenario,
    draft_from_file: FileBots,
    approval: Approval<Request>,
    options: RunOptions,
    /// The results file. If it is empty, results last only as long as the run is on screen.
    out: String,
    /// Whether `out` is a file that was opened, and not one that the user typed.
    is_out_opened: bool,
    /// The results file that is being read.
    opening: String,
    thread: Option<TournamentThread>,
    /// What was on the screen before, which comes back if that thread is refused.
    previous: Option<TournamentThread>,
    match_list: Option<MatchList>,
}

impl TournamentScene {
    pub fn open(&mut self, shared: &mut SharedState, scenario: Scenario, origin: Origin) {
        self.set_draft(scenario, origin);
        self.start_draft(shared);
    }

    pub fn read(&mut self, shared: &SharedState, path: PathBuf) {
        self.switch_to(TournamentThread::read(shared, path.clone()));
        self.opening = path.display().to_string();
    }

    /// Once there are any.
    pub fn results(&self) -> Option<Arc<Results>> {
        let has_matches = |thread: &&TournamentThread| thread.report().is_some_and(|report| report.matches > 0);
        self.thread.as_ref().filter(has_matches).map(TournamentThread::results)
    }

    /// The scene's own part of the top bar, which is laid out from the right.
    pub fn bar(&self, ui: &mut Ui, shared: &mut SharedState) {
        let Some(results) = self.results() else { return };
        ui.separator();
        ui.menu_button("Export ⏷", |ui| {
            for (text, name, as_page) in
                [("The report as a web page…", "report.html", true), ("The standings as CSV…", "standings.csv", false)]
            {
                if ui.button(text).clicked() {
                    let results = results.clone();
                    shared.ask_to_save("Export the results", name, move |path| results.export(path, as_page));
                }
            }
        });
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
            self.set_draft(SCENARIOS.find(DEFAULT_TOURNAMENT).ok().flatten().unwrap_or_default(), Origin::File);
        }
        if let Some(problem) = self.thread.as_ref().and_then(TournamentThread::take_problem) {
            shared.show_problem(problem);
        }
        if self.thread.as_ref().is_some_and(TournamentThread::was_refused) {
            self.thread = self.previous.take();
        }
        if let Some(scenario) = self.thread.as_ref().and_then(TournamentThread::take_scenario) {
            self.set_draft(scenario, Origin::File);
            self.is_out_opened = true;
            self.out = std::mem::take(&mut self.opening);
        }
        if let Some(request) = self.approval.show_question(ui.ctx()) {
            self.start(shared, request);
        }

        Panel::left("entrants").frame(theme::panel(ui)).resizable(false).exact_size(280.0).show(ui, |ui| {
            ScrollArea::vertical().auto_shrink(false).show(ui, |ui| self.set_up(ui, shared));
        });
        let frame = theme::panel(ui).inner_margin(egui::Margin::symmetric(24, 10));
        CentralPanel::default().frame(frame).show(ui, |ui| {
            if let Some(report) = self.thread.as_ref().and_then(TournamentThread::report) {
                ScrollArea::vertical().auto_shrink(false).show(ui, |ui| self.show_results(ui, shared, &report));
            } else if self.running().is_some() {
                theme::placeholder(ui, "Getting ready…");
            } else {
                theme::placeholder(ui, "Choose the entrants and press Start, or open a results file.");
            }
        });
    }

    /// A file that was opened is not where another tournament is stored.
    fn set_draft(&mut self, scenario: Scenario, origin: Origin) {
        if std::mem::take(&mut self.is_out_opened) {
            self.out.clear();
        }
        self.draft_from_file = FileBots::new(&scenario.bots, origin);
        self.draft = scenario;
        self.approval = Approval::default();
    }

    fn start_draft(&mut self, shared: &mut SharedState) {
        let request =
            Request { out: self.results_file().map(PathBuf::from), ..self.options.request(self.draft.clone()) };
        self.start(shared, request);
    }

    /// Every tournament is started here, so that none gets past the approval.
    fn start(&mut self, shared: &mut SharedState, request: Request) {
        match self.approval.allows(request.clone(), &request.scenario.bots, &self.draft_from_file, &shared.resolver) {
            Ok(true) => {
                self.switch_to(TournamentThread::play(shared, request));
                shared.notice = None;
            }
            Ok(false) => shared.context.request_repaint(),
            Err(error) => shared.show_problem(error),
        }
    }

    fn switch_to(&mut self, thread: TournamentThread) {
        self.previous = self.thread.replace(thread).inspect(TournamentThread::stop);
        self.match_list = None;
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
                self.start_draft(shared);
            }
            if let Some(scenario) = forms::scenario_menu(ui, Purpose::Tournament) {
                self.set_draft(scenario, Origin::File);
            }
        });

        theme::section(ui, "Entrants");
        forms::bots(ui, shared, &mut self.draft.bots, Purpose::Tournament);

        theme::section(ui, "Plan");
        Grid::new("plan").min_col_width(70.0).show(ui, |ui| self.plan_rows(ui));

        ui.collapsing("More options", |ui| self.options.show(ui, &mut self.draft));

        let mut flags = self.options.words();
        flags.extend(self.results_file().into_iter().flat_map(|path| ["--out", path]).map(str::to_owned));
        forms::command_and_save(ui, shared, &self.draft, "tournament", &flags);
    }

    fn plan_rows(&mut self, ui: &mut Ui) {
        ui.label("Games");
        ui.horizontal(|ui| {
            let games = self.draft.games.get_or_insert(100);
            ui.add(DragValue::new(games).range(1..=1_000_000_000)).on_hover_text("Matches for each line-up");
            let mut is_gauntlet = self.draft.fixed_bots() > 0;
            if ui.checkbox(&mut is_gauntlet, "gauntlet").on_hover_text("The first bot is in every match").changed() {
                (self.draft.gauntlet, self.draft.fixed) = (is_gauntlet, None);
            }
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

    fn show_results(&mut self, ui: &mut Ui, shared: &mut SharedState, report: &Report) {
        let Some(thread) = &self.thread else { return };
        ui.scope(|ui| {
            ui.set_max_width(ui.available_width().min(1000.0));
            progress(ui, report, thread);
            theme::section(ui, "Ratings, with 95% intervals");
            standings::ratings(ui, report);
        });

        theme::section(ui, "Head to head: click a cell for its matches");
        let selected = self.match_list.as_ref().map(|list| list.pair);
        if let Some(pair) = heat_map::show(ui, report, selected) {
            self.match_list = Some(MatchList::look_up(ui.ctx(), thread, pair));
        }
        if let Some(list) = &mut self.match_list {
            list.show(ui, shared, thread);
        }
    }
}

fn progress(ui: &mut Ui, report: &Report, thread: &TournamentThread) {
    let is_running = thread.is_running();
    let state = match thread.time_left() {
        Some(left) if is_running => {
            format!("Playing, with about {} left", HumanDuration(left.max(Duration::from_secs(1))))
        }
        _ if is_running => "Playing".to_owned(),
        _ if report.matches < report.planned => "Stopped".to_owned(),
        _ => "Finished".to_owned(),
    };
    ui.heading(state);
    ui.weak(report.summary());
    ui.add(ProgressBar::new(report.matches as f32 / report.planned.max(1) as f32).desired_height(5.0));
    // While matches are played, warnings would come and go and move the tables.
    if is_running {
        return;
    }
    for warning in &report.warnings {
        ui.colored_label(ui.visuals().error_fg_color, warning);
    }
    for entry in &report.left_out {
        ui.weak(printable(&format!("Left out: {}", entry.name))).on_hover_text(printable(&entry.reason));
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
