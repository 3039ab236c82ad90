//! The match on the screen, the panel that sets up the next, and the change from one to the other.

use bevy_egui::egui::{Button, CentralPanel, Grid, Key, Panel, ScrollArea, Ui};
use rectangles_base::printable;
use rectangles_bots::{BotSpec, Limits};
use rectangles_core::{Pos, Record, Rules, fresh_seed, seat_letter};
use rectangles_tournament::scenario::Scenario;

use super::match_view::{MatchView, Readiness, Sequel};
use super::placement::Placement;
use super::request::MatchRequest;
use super::share;
use super::timeline::Branch;
use super::watcher::Watcher;
use crate::shipped::{DEFAULT_SCENARIO, SCENARIOS};
use crate::start::{Origin, YOU};
use crate::viewer::approval::{Approval, FileBots};
use crate::viewer::shared::SharedState;
use crate::viewer::{forms, theme};

/// Whom a person who keeps winning meets, one after the other.
const RIVALS: [&str; 5] = ["spiral", "diamond", "mondrian", "chaser", "champion"];

#[derive(Default)]
pub struct ArenaScene {
    /// What the set-up panel holds.
    draft: Scenario,
    draft_from_file: FileBots,
    approval: Approval<MatchRequest>,
    /// While there is one, it takes the screen.
    placement: Option<(Placement, MatchRequest)>,
    /// Where the person last put their robots.
    places: Vec<Pos>,
    current: Option<MatchView>,
    /// It takes the screen only once it has started well, so a mistake leaves the last match up.
    next: Option<MatchView>,
    /// The latest request, good or bad, with the watch on its bots' files.
    latest: Option<(MatchRequest, Watcher)>,
    /// The set-up of the latest match that is no branch, and its request unless it is a replay.
    trunk_set_up: (Scenario, FileBots, Option<MatchRequest>),
    /// That match, while a branch of it is on the screen.
    trunk: Option<MatchView>,
}

impl ArenaScene {
    pub fn play(&mut self, shared: &mut SharedState, scenario: Scenario, origin: Origin) {
        self.set_draft(scenario, origin);
        self.start_draft(shared);
    }

    /// A results file has the `scenario` too. A replay file has only its players' names.
    pub fn replay(&mut self, shared: &SharedState, record: Record, scenario: Option<Scenario>) {
        let scenario = scenario.unwrap_or_else(|| {
            let bots = record.names.iter().map(|name| without_repeat_number(name).into()).collect();
            Scenario::of_match(bots, &record.rules, Limits::default(), record.seed.unwrap_or(0))
        });
        self.trunk_set_up = (scenario.clone(), FileBots::new(&scenario.bots, Origin::File), None);
        self.set_draft(scenario, Origin::File);
        self.next = Some(MatchView::of_replay(shared, record));
        self.latest = None;
    }

    pub fn title(&self) -> String {
        match &self.current {
            _ if self.placement.is_some() => "Place your robots".to_owned(),
            Some(current) => current.title(),
            None => "Arena".to_owned(),
        }
    }

    /// For how long the end of a match has been shown, with no other on its way.
    pub fn seconds_at_end(&self) -> f32 {
        self.current.as_ref().filter(|_| self.next.is_none()).map_or(0.0, |current| current.seconds_at_end)
    }

    /// The match's bots, and its winner once the end is shown.
    pub fn names_and_winner(&self) -> Option<(Vec<String>, Option<String>)> {
        self.current.as_ref().and_then(|current| Some((current.names()?, current.winner())))
    }

    /// The same bots on a new seed, or a replay once more.
    pub fn play_another(&mut self, shared: &mut SharedState) {
        match &mut self.current {
            Some(current) if self.latest.is_none() => current.rewind(),
            _ => self.start_with_new_seed(shared),
        }
    }

    pub fn resume(&mut self) {
        if let Some(current) = &mut self.current {
            current.resume();
        }
    }

    /// Starts the count of [`Self::seconds_at_end`] again.
    pub fn linger(&mut self) {
        if let Some(current) = &mut self.current {
            current.seconds_at_end = 0.0;
        }
    }

    /// The scene's own part of the top bar, which is laid out from the right.
    pub fn bar(&mut self, ui: &mut Ui, shared: &mut SharedState) {
        ui.separator();
        if let Some(current) = &self.current {
            ui.menu_button("Share ⏷", |ui| share::menu(ui, shared, current, &self.draft.bots));
        }
        if ui.button("New seed").on_hover_text("N").clicked() || self.restart_key(ui, Key::N) {
            self.start_with_new_seed(shared);
        }

        let is_open = &mut shared.settings.setup_open;
        let button = ui.add(Button::new("Set up").selected(*is_open)).on_hover_text("S");
        if button.clicked() || theme::shortcut(ui, Key::S) {
            *is_open = !*is_open;
        }
        if ui
            .button("Play yourself")
            .on_hover_text("A short game against the easiest bot that you have not beaten")
            .clicked()
        {
            // `./bots` can hide a shipped bot behind a manifest.
            self.play(shared, short_game(shared.settings.rivals_beaten), Origin::File);
        }
    }

    pub fn show(&mut self, ui: &mut Ui, shared: &mut SharedState) {
        if self.draft.bots.is_empty() {
            let default = SCENARIOS.find(DEFAULT_SCENARIO).ok().flatten();
            self.play(shared, default.unwrap_or_default(), Origin::File);
        }
        if let Some(request) = self.approval.show_question(ui.ctx()) {
            self.start(shared, request);
        }
        // A save must not change the question while the user is reading it.
        if !self.approval.is_asking()
            && let Some((request, watcher)) = &self.latest
            && (watcher.saw_a_save() || self.restart_key(ui, Key::R))
        {
            self.start(shared, request.clone());
        }
        self.switch_to_next(shared);

        if shared.settings.setup_open && !shared.is_presenting {
            Panel::left("set-up").frame(theme::panel(ui)).resizable(false).exact_size(280.0).show(ui, |ui| {
                ScrollArea::vertical().auto_shrink(false).show(ui, |ui| self.set_up(ui, shared));
            });
        }
        if let Some((mut placement, mut request)) = self.placement.take() {
            if placement.show(ui) {
                self.places.clone_from(&placement.places);
                request.places = placement.places;
                self.launch(shared, &request);
            } else {
                self.placement = Some((placement, request));
            }
            return;
        }

        self.branch_bar(ui, shared);
        let Some(current) = &mut self.current else {
            let status = if self.next.is_some() { "Starting the bots…" } else { "No match. Press S to set one up." };
            CentralPanel::default().frame(theme::backdrop(ui)).show(ui, |ui| theme::placeholder(ui, status));
            return;
        };
        if let Some(beaten) = RIVALS.iter().position(|&rival| Some(rival) == current.stronger_rival)
            && current.person_has_won()
        {
            shared.settings.rivals_beaten = shared.settings.rivals_beaten.max(beaten);
        }
        if let Some(sequel) = current.show(ui, shared, self.next.is_some()) {
            if let (Sequel::StrongerRival, Some(rival)) = (sequel, current.stronger_rival) {
                self.draft.bots = vec![YOU.into(), rival.into()];
            }
            self.start_with_new_seed(shared);
        }
    }

    /// A stray key must not end a person's game.
    fn restart_key(&self, ui: &Ui, key: Key) -> bool {
        theme::shortcut(ui, key) && !self.current.as_ref().is_some_and(MatchView::is_being_played)
    }

    /// What the user agreed to for one file does not hold for the next.
    fn set_draft(&mut self, scenario: Scenario, origin: Origin) {
        self.draft_from_file = FileBots::new(&scenario.bots, origin);
        self.draft = scenario;
        self.approval = Approval::default();
        self.placement = None;
    }

    fn start_with_new_seed(&mut self, shared: &mut SharedState) {
        self.draft.seed = None;
        self.start_draft(shared);
    }

    fn start_draft(&mut self, shared: &mut SharedState) {
        self.draft.seed.get_or_insert_with(fresh_seed);
        self.start(shared, self.request(None, Vec::new()));
    }

    /// Lets the draft's bots play on from the round that is shown.
    fn start_branch(&mut self, shared: &mut SharedState) {
        let Some(current) = &self.current else { return };
        let Some(record) = current.record() else { return };
        let opening = record.opening(current.round());
        let branches = Branch::added_to(current.branches(), &opening);
        self.draft.seed = Some(opening.seed.unwrap_or(0));
        self.draft = self.draft.clone().with_rules(&opening.rules);
        self.start(shared, self.request(Some(opening), branches));
    }

    fn request(&self, opening: Option<Record>, branches: Vec<Branch>) -> MatchRequest {
        MatchRequest {
            scenario: self.draft.clone(),
            from_file: self.draft_from_file.clone(),
            opening,
            branches,
            places: Vec::new(),
        }
    }

    /// Every match is started here, so that none gets past the approval.
    fn start(&mut self, shared: &mut SharedState, mut request: MatchRequest) {
        request.places.clone_from(&self.places);
        self.placement = None;
        match self.approval.allows(request.clone(), &request.scenario.bots, &request.from_file, &shared.resolver) {
            Ok(true) => match (request.human_seat(), request.scenario.match_rules(), &request.opening) {
                (Some(seat), Ok(rules), None) => {
                    self.placement = Some((Placement::new(&self.places, rules, seat), request.clone()))
                }
                _ => self.launch(shared, &request),
            },
            Ok(false) => {}
            Err(error) => shared.show_problem(error),
        }
        let watcher = Watcher::new(shared, request.scenario.bots.clone());
        self.latest = Some((request, watcher));
        shared.context.request_repaint();
    }

    fn launch(&mut self, shared: &SharedState, request: &MatchRequest) {
        if request.opening.is_none() {
            self.trunk_set_up = (request.scenario.clone(), request.from_file.clone(), Some(request.clone()));
        }
        let is_against = |rival: &str| request.scenario.bots == [YOU, rival].map(BotSpec::parse);
        let mut view = request.start(shared);
        view.stronger_rival = RIVALS.windows(2).find(|pair| is_against(pair[0])).map(|pair| pair[1]);
        self.next = Some(view);
    }

    fn switch_to_next(&mut self, shared: &mut SharedState) {
        let Some(mut next) = self.next.take() else { return };
        match next.readiness(self.current.is_some()) {
            Readiness::Starting => self.next = Some(next),
            Readiness::Failed(problem) => shared.show_problem(problem),
            Readiness::Ready => {
                let previous = self.current.take();
                if let Some(previous) = &previous {
                    next.carry_on_from(previous);
                }
                self.trunk = self.trunk.take().or(previous).filter(|_| !next.branches().is_empty());
                self.current = Some(next);
                shared.notice = None;
            }
        }
    }

    /// Says that the match is a branch, and leads back.
    fn branch_bar(&mut self, ui: &mut Ui, shared: &SharedState) {
        let Some(current) = self.current.as_ref().filter(|_| self.trunk.is_some()) else { return };
        let (Some(branch), Some(names)) = (current.branches().last(), current.names()) else { return };
        let mut text = format!("A branch after round {}", branch.round);
        for (seat, (before, now)) in
            branch.names.iter().zip(names).enumerate().filter(|(_, (before, now))| *before != now)
        {
            text += &format!("; {now} takes over from {before} in seat {}", seat_letter(seat));
        }

        let frame = theme::panel(ui).fill(ui.visuals().panel_fill.lerp_to_gamma(theme::seat(2), 0.25));
        let shown = Panel::top("branch").frame(frame).show(ui, |ui| {
            let row = ui.horizontal_wrapped(|ui| {
                let back = ui.button("Back to the original");
                ui.label(printable(&text));
                back.clicked()
            });
            row.inner
        });
        if shown.inner {
            let (scenario, from_file, request) = self.trunk_set_up.clone();
            self.latest = request.map(|request| (request, Watcher::new(shared, scenario.bots.clone())));
            self.draft = scenario;
            self.draft_from_file = from_file;
            self.current = self.trunk.take();
            self.next = None;
        }
    }

    fn set_up(&mut self, ui: &mut Ui, shared: &mut SharedState) {
        ui.horizontal(|ui| {
            if theme::primary_button(ui, "Start match").clicked() {
                self.start_draft(shared);
            }
            if let Some(scenario) = forms::scenario_menu(ui, forms::Purpose::Match) {
                self.play(shared, scenario, Origin::File);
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
        if self.trunk.is_some() {
            ui.add_space(8.0);
            ui.weak("No command plays a branch. To keep this one, save its replay under Share.");
        } else {
            forms::command_and_save(ui, shared, &self.draft, "watch", &[]);
        }
    }

    /// The match on the screen, unless another is about to replace it.
    #[cfg(test)]
    pub fn settled_match(&self) -> Option<&MatchView> {
        self.current.as_ref().filter(|_| self.next.is_none() && self.placement.is_none())
    }
}

/// Short, and with few robots to look after.
fn short_game(rivals_beaten: usize) -> Scenario {
    let rival = RIVALS[rivals_beaten.min(RIVALS.len() - 1)];
    let rules = Rules::sized(24, 24).with_robots(3).with_stall_rounds(60);
    Scenario { bots: vec![YOU.into(), rival.into()], ..Scenario::default() }.with_rules(&rules)
}

/// `mondrian` for `mondrian#2`.
fn without_repeat_number(name: &str) -> &str {
    name.rsplit_once('#').map_or(name, |(bot, _)| bot)
}
