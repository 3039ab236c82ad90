//! One match on the screen: its panels, and the passing of its time.

use bevy_egui::egui::{Align2, Area, CentralPanel, Key, Margin, Panel, RichText, ScrollArea, Ui, vec2};
use rectangles_base::shortened;
use rectangles_core::{Record, Rules};

use super::board::{BoardView, Focus};
use super::human::Human;
use super::match_thread::MatchThread;
use super::overlay::tag;
use super::playback::{Playback, SPEEDS};
use super::timeline::{Branch, Timeline};
use super::{chart, inspector, scoreboard, seat_panel, story, transport};
use crate::viewer::settings::Settings;
use crate::viewer::shared::SharedState;
use crate::viewer::theme;

/// A step of [`SPEEDS`] that a person can keep up with.
const HUMAN_SPEED: usize = 2;
/// After a longer pause between frames the match does not leap ahead.
const MAX_FRAME_SECONDS: f32 = 0.25;
const NAME_SIZE: f32 = 14.5;
const PRESENTED_NAME_SIZE: f32 = 26.0;

pub enum Readiness {
    Starting,
    Ready,
    Failed(String),
}

/// What a person asks for when their match is over.
pub enum Sequel {
    Again,
    StrongerRival,
}

pub struct MatchView {
    thread: MatchThread,
    /// `None` until the match is first shown.
    playback: Option<Playback>,
    branches: Vec<Branch>,
    human: Option<Human>,
    human_speed: usize,
    /// Whether play goes on by itself once every robot has something to do.
    waits_for_orders: bool,
    board: BoardView,
    focus: Focus,
    /// For how long its end has been on the screen.
    pub seconds_at_end: f32,
    /// Whom a person who wins is offered next.
    pub stronger_rival: Option<&'static str>,
}

impl MatchView {
    pub fn new(thread: MatchThread, branches: Vec<Branch>, human: Option<Human>) -> Self {
        let view = Self {
            thread,
            playback: None,
            branches,
            waits_for_orders: human.is_some(),
            human,
            human_speed: HUMAN_SPEED,
            board: BoardView::default(),
            focus: Focus::default(),
            seconds_at_end: 0.0,
            stronger_rival: None,
        };
        view.thread.keep_ahead_of(view.first_round());
        view
    }

    pub fn of_replay(shared: &SharedState, record: Record) -> Self {
        Self::new(MatchThread::read_replay(&shared.context, record), Vec::new(), None)
    }

    /// Whether it can be shown yet. When it would replace another match, a bot that faults at once makes it fail.
    pub fn readiness(&self, replaces_another: bool) -> Readiness {
        if let Some(failure) = self.thread.take_failure() {
            return Readiness::Failed(failure);
        }
        let timeline = self.thread.timeline();
        let Some(timeline) = timeline.as_ref() else { return Readiness::Starting };
        if timeline.last_round < self.first_round() {
            return Readiness::Starting;
        }

        if replaces_another && self.thread.is_live() {
            for (name, fault) in timeline.record.names.iter().zip(&timeline.record.faults) {
                if let Some(fault) = fault
                    && fault.round == 0
                {
                    return Readiness::Failed(format!("{name}: {fault}"));
                }
            }
        }
        Readiness::Ready
    }

    /// Keeps the zoom and the selection when a match of the same shape follows.
    pub fn carry_on_from(&mut self, previous: &Self) {
        if self.rules_and_seats() == previous.rules_and_seats() && self.human.is_none() {
            self.board.camera = previous.board.camera;
            self.focus = previous.focus;
        }
    }

    pub fn round(&self) -> u32 {
        self.playback.as_ref().map_or(self.first_round(), Playback::round)
    }

    pub fn has_seats(&self, count: usize) -> bool {
        self.rules_and_seats().is_some_and(|(_, seats)| seats == count)
    }

    /// Oldest first.
    pub fn branches(&self) -> &[Branch] {
        &self.branches
    }

    pub fn names(&self) -> Option<Vec<String>> {
        self.thread.timeline().as_ref().map(|timeline| timeline.record.names.clone())
    }

    pub fn focus(&self) -> Focus {
        self.focus
    }

    /// A copy of the record so far.
    pub fn record(&self) -> Option<Record> {
        self.thread.timeline().as_ref().map(|timeline| timeline.record.clone())
    }

    /// The same, with names that say who played a seat before a branch.
    pub fn record_to_share(&self) -> Option<Record> {
        self.thread.timeline().as_ref().map(Timeline::record_with_all_names)
    }

    pub fn title(&self) -> String {
        let mut names = match self.thread.timeline().as_ref() {
            Some(timeline) => shortened(&timeline.record.names.join(" v "), 70),
            None => String::new(),
        };
        if !self.branches.is_empty() {
            names += " (a branch)";
        }
        match &self.playback {
            Some(playback) if !playback.playing => format!("{names}, round {}", playback.round()),
            _ => names,
        }
    }

    pub fn resume(&mut self) {
        if let Some(playback) = &mut self.playback {
            playback.playing = true;
        }
    }

    /// Whether a person is in the middle of it.
    pub fn is_being_played(&self) -> bool {
        self.human.is_some() && self.thread.timeline().as_ref().is_some_and(|timeline| !timeline.complete)
    }

    pub fn person_has_won(&self) -> bool {
        let timeline = self.thread.timeline();
        let (Some(human), Some(playback), Some(timeline)) = (&self.human, &self.playback, timeline.as_ref()) else {
            return false;
        };
        let game = playback.painting.game();
        game.end().is_some() && scoreboard::winner(&timeline.record, game) == Some(human.seat)
    }

    /// Once its end is shown.
    pub fn winner(&self) -> Option<String> {
        let game = self.playback.as_ref()?.painting.game();
        let timeline = self.thread.timeline();
        let record = &timeline.as_ref()?.record;
        game.end().and(scoreboard::winner(record, game)).map(|seat| record.names[seat].clone())
    }

    /// Plays it from round 0, as if for the first time.
    pub fn rewind(&mut self) {
        self.playback = None;
        self.seconds_at_end = 0.0;
    }

    pub fn show(&mut self, ui: &mut Ui, shared: &mut SharedState, being_replaced: bool) -> Option<Sequel> {
        let first_round = self.first_round();
        let mut timeline = self.thread.timeline();
        let timeline = timeline.as_mut()?;
        let playback = self.playback.get_or_insert_with(|| {
            timeline.branches.clone_from(&self.branches);
            let mut playback = Playback::new(timeline);
            playback.seek(timeline, first_round);
            playback.playing = self.human.is_none();
            playback
        });
        let timeline = &*timeline;
        // Once the match is over, the person is a spectator like any other.
        let human = if timeline.complete { None } else { self.human.as_ref() };
        let SharedState { settings, resolver, is_presenting, .. } = shared;
        playback.shows_what_is_to_come = settings.spoilers && !*is_presenting;
        if *is_presenting {
            playback.forget_later_rounds();
        }

        let width = if *is_presenting {
            ui.available_width() * 0.36
        } else {
            (ui.available_width() * 0.25).clamp(240.0, 340.0)
        };
        Panel::right("players").frame(theme::panel(ui)).resizable(false).exact_size(width).show(ui, |ui| {
            ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
                if *is_presenting {
                    return presented_panel(ui, timeline, playback);
                }
                scores(ui, timeline, playback, &mut self.focus);
                match human {
                    Some(human) => {
                        seat_panel::show(ui, human, playback.painting.game(), &mut self.board.steering, resolver)
                    }
                    None => {
                        view_options(ui, settings);
                        story::panel(ui, timeline, playback, true);
                        inspector::show(ui, timeline, playback, &mut self.focus);
                    }
                }
            });
        });
        settings.all_marks ^= theme::shortcut(ui, Key::M);
        settings.patterns ^= theme::shortcut(ui, Key::P);

        let speed = if human.is_some() { &mut self.human_speed } else { &mut settings.speed };
        if *is_presenting {
            transport::keys_only(ui, timeline, playback, speed);
        } else {
            Panel::bottom("transport").frame(theme::panel(ui)).show(ui, |ui| {
                transport::show(ui, timeline, playback, speed, human.is_none());
            });
        }

        let seconds = ui.input(|input| input.stable_dt.min(MAX_FRAME_SECONDS));
        let hurry =
            if settings.skip_quiet && self.human.is_none() { playback.hurry(timeline, SPEEDS[*speed]) } else { 1.0 };
        let speed = SPEEDS[*speed];
        if playback.advance(timeline, seconds.into(), hurry * speed) {
            ui.ctx().request_repaint();
        }
        self.thread.keep_ahead_of(playback.round());
        if let Some(human) = human {
            pace_for(ui, human, timeline, playback, &mut self.waits_for_orders);
        }

        let is_at_end = playback.painting.game().end().is_some();
        self.seconds_at_end = if is_at_end { self.seconds_at_end + seconds } else { 0.0 };
        let shown = CentralPanel::default().frame(theme::backdrop(ui)).show(ui, |ui| {
            let mut no_focus = Focus::default();
            let focus = if *is_presenting { &mut no_focus } else { &mut self.focus };
            self.board.show(ui, timeline, playback, focus, human, settings);
            if !is_at_end {
                story::caption(ui, timeline, playback, speed, if *is_presenting { 22.0 } else { 15.0 });
            }
            if being_replaced {
                caption(ui, "Starting the next match…");
            } else if is_at_end {
                return winner_banner(ui, timeline, playback, self.human.as_ref(), self.stronger_rival);
            } else if human.is_some() && self.waits_for_orders {
                caption(ui, "Give the idle robots a rectangle, or press Space to go on");
            } else if playback.is_waiting(timeline) && human.is_none() {
                caption(ui, "Waiting for the bots…");
            }
            None
        });
        shown.inner
    }

    fn first_round(&self) -> u32 {
        self.branches.last().map_or(0, |branch| branch.round)
    }

    fn rules_and_seats(&self) -> Option<(Rules, usize)> {
        self.thread.timeline().as_ref().map(|timeline| (timeline.record.rules, timeline.record.names.len()))
    }

    #[cfg(test)]
    pub fn screen_position(&self, cell: rectangles_core::Pos) -> bevy_egui::egui::Pos2 {
        self.board.transform.expect("the board has been drawn").centre(cell)
    }
}

/// Lets a person's match go on, and holds it while robots have just run out of orders.
fn pace_for(ui: &Ui, human: &Human, timeline: &Timeline, playback: &mut Playback, waits_for_orders: &mut bool) {
    let has_all_at_work = {
        let controls = human.controls();
        controls.assistant.is_some() || (controls.orders.idle_robots().is_empty() && !controls.orders.jobs.is_empty())
    };
    if *waits_for_orders && (has_all_at_work || playback.playing) {
        *waits_for_orders = false;
        playback.playing = true;
        ui.ctx().request_repaint();
    }
    if playback.is_waiting(timeline) && !human.allow(timeline.last_round + 1) {
        *waits_for_orders = true;
        playback.playing = false;
        ui.ctx().request_repaint();
    }
}

fn scores(ui: &mut Ui, timeline: &Timeline, playback: &mut Playback, focus: &mut Focus) {
    if let Some(clicked) = scoreboard::show(ui, timeline, playback.painting.game(), focus.seat, NAME_SIZE) {
        focus.seat = if focus.seat == Some(clicked) { None } else { Some(clicked) };
        focus.robot = None;
    }
    chart::show(ui, timeline, playback, 130.0);
}

fn view_options(ui: &mut Ui, settings: &mut Settings) {
    ui.horizontal_wrapped(|ui| {
        ui.checkbox(&mut settings.all_marks, "All marks").on_hover_text("What every bot says that it is doing (M)");
        ui.checkbox(&mut settings.patterns, "Patterns")
            .on_hover_text("Hatch each player's ground as well as colouring it (P)");
        ui.checkbox(&mut settings.skip_quiet, "Skip quiet stretches")
            .on_hover_text("Play faster while nothing is claimed");
        ui.checkbox(&mut settings.spoilers, "Show what is to come")
            .on_hover_text("The chart and the timeline give the whole match away");
    });
}

fn presented_panel(ui: &mut Ui, timeline: &Timeline, playback: &mut Playback) {
    ui.add_space(16.0);
    // Many players must still fit.
    let size = (0.5 * ui.ctx().viewport_rect().height() / timeline.record.names.len() as f32 - 16.0)
        .clamp(10.0, PRESENTED_NAME_SIZE);
    scoreboard::show(ui, timeline, playback.painting.game(), None, size);
    if playback.painting.game().end().is_some() {
        story::panel(ui, timeline, playback, false);
    } else {
        chart::show(ui, timeline, playback, 170.0);
    }
    ui.add_space(8.0);
    ui.heading(format!("Round {}", playback.round()));
    ui.weak(timeline.record.rules.to_string());
    ui.weak("Space pauses, N skips, Esc leaves.");
}

/// A few words over the top of the board.
fn caption(ui: &Ui, text: &str) {
    tag(ui.painter(), ui.max_rect().center_top() + vec2(0.0, 14.0), text, 13.0);
}

fn winner_banner(
    ui: &Ui,
    timeline: &Timeline,
    playback: &Playback,
    human: Option<&Human>,
    stronger_rival: Option<&str>,
) -> Option<Sequel> {
    let (record, game) = (&timeline.record, playback.painting.game());
    let winner = scoreboard::winner(record, game);
    let area =
        Area::new("winner".into()).pivot(Align2::CENTER_TOP).fixed_pos(ui.max_rect().center_top() + vec2(0.0, 8.0));
    let mut sequel = None;
    area.interactable(human.is_some()).show(ui.ctx(), |ui| {
        theme::modal_frame(ui.ctx()).inner_margin(Margin::symmetric(18, 8)).show(ui, |ui| {
            ui.horizontal(|ui| {
                ui.set_min_height(32.0);
                if let Some(seat) = winner {
                    theme::badge(ui, seat);
                }
                ui.label(RichText::new(shortened(&scoreboard::verdict(record, game), 60)).size(24.0).strong());
                let Some(human) = human else { return };
                if let Some(rival) = stronger_rival.filter(|_| winner == Some(human.seat))
                    && theme::primary_button(ui, &format!("Take on {rival}")).clicked()
                {
                    sequel = Some(Sequel::StrongerRival);
                }
                if ui.button("Play again").clicked() {
                    sequel = Some(Sequel::Again);
                }
            });
        });
    });
    sequel
}
