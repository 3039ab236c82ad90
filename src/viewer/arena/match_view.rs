//! One match on the screen: its panels, and the passing of its time.

use bevy_egui::egui::{CentralPanel, Key, Panel, ScrollArea, Ui, vec2};
use rectangles_base::shortened;
use rectangles_core::{Record, Rules};

use super::board::{BoardView, Focus};
use super::human::Human;
use super::match_thread::MatchThread;
use super::overlay::tag;
use super::playback::{Playback, SPEEDS};
use super::timeline::Timeline;
use super::{chart, inspector, scoreboard, transport};
use crate::viewer::settings::Settings;
use crate::viewer::shared::SharedState;
use crate::viewer::theme;

/// A step of [`SPEEDS`] that a person can keep up with.
const HUMAN_SPEED: usize = 2;
/// After a longer pause between frames the match does not leap ahead.
const MAX_FRAME_SECONDS: f32 = 0.25;
const STEERING_HELP: &str = "Drag out a rectangle for a robot to draw, or steer with the arrows. Q and E change robot. \
                             Space starts and pauses.";

pub enum Readiness {
    Starting,
    Ready,
    Failed(String),
}

pub struct MatchView {
    thread: MatchThread,
    /// `None` until the match is first shown.
    playback: Option<Playback>,
    first_round: u32,
    human: Option<Human>,
    human_speed: usize,
    board: BoardView,
    focus: Focus,
}

impl MatchView {
    pub fn new(thread: MatchThread, first_round: u32, human: Option<Human>) -> Self {
        thread.keep_ahead_of(first_round);
        let focus = match &human {
            Some(human) => Focus { seat: Some(human.seat), robot: Some(0), seen_by: Some(human.seat) },
            None => Focus::default(),
        };
        let board = BoardView::default();
        Self { thread, playback: None, first_round, human, human_speed: HUMAN_SPEED, board, focus }
    }

    pub fn of_replay(shared: &SharedState, record: Record) -> Self {
        Self::new(MatchThread::read_replay(&shared.context, record), 0, None)
    }

    /// Whether it can be shown yet. When it would replace another match, a bot that faults at once makes it fail.
    pub fn readiness(&self, replaces_another: bool) -> Readiness {
        if let Some(failure) = self.thread.take_failure() {
            return Readiness::Failed(failure);
        }
        let timeline = self.thread.timeline();
        let Some(timeline) = timeline.as_ref() else { return Readiness::Starting };
        if timeline.last_round < self.first_round {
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
    pub fn carry_on_from(&mut self, previous: Self) {
        if self.rules_and_seats() == previous.rules_and_seats() && self.human.is_none() {
            self.board.camera = previous.board.camera;
            self.focus = previous.focus;
        }
    }

    pub fn round(&self) -> u32 {
        self.playback.as_ref().map_or(self.first_round, Playback::round)
    }

    pub fn has_seats(&self, count: usize) -> bool {
        self.rules_and_seats().is_some_and(|(_, seats)| seats == count)
    }

    /// A copy of the record so far.
    pub fn record(&self) -> Option<Record> {
        self.thread.timeline().as_ref().map(|timeline| timeline.record.clone())
    }

    pub fn title(&self) -> String {
        let names = match self.thread.timeline().as_ref() {
            Some(timeline) => shortened(&timeline.record.names.join(" v "), 70),
            None => String::new(),
        };
        match &self.playback {
            Some(playback) if !playback.playing => format!("{names}, round {}", playback.round()),
            _ => names,
        }
    }

    pub fn show(&mut self, ui: &mut Ui, settings: &mut Settings, being_replaced: bool) {
        let timeline = self.thread.timeline();
        let Some(timeline) = timeline.as_ref() else { return };
        let playback = self.playback.get_or_insert_with(|| {
            let mut playback = Playback::new(timeline);
            playback.seek(timeline, self.first_round);
            playback.playing = self.human.is_none();
            playback
        });
        // Once the match is over, the person is a spectator like any other.
        let human = if timeline.complete { None } else { self.human.as_ref() };

        let width = (ui.available_width() * 0.25).clamp(240.0, 340.0);
        Panel::right("players").frame(theme::panel(ui)).resizable(false).exact_size(width).show(ui, |ui| {
            ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
                side_panel(ui, timeline, playback, &mut self.focus, settings, human.is_some());
            });
        });
        if theme::shortcut(ui, Key::M) {
            settings.all_marks = !settings.all_marks;
        }
        if theme::shortcut(ui, Key::P) {
            settings.patterns = !settings.patterns;
        }

        let speed = if human.is_some() { &mut self.human_speed } else { &mut settings.speed };
        Panel::bottom("transport").frame(theme::panel(ui)).show(ui, |ui| {
            transport::show(ui, timeline, playback, speed, human.is_none());
        });

        let seconds = ui.input(|input| input.stable_dt.min(MAX_FRAME_SECONDS));
        if playback.advance(timeline, seconds.into(), SPEEDS[*speed]) {
            ui.ctx().request_repaint();
        }
        self.thread.keep_ahead_of(playback.round());
        let is_waiting = playback.is_waiting(timeline);
        if is_waiting && let Some(human) = human {
            human.allow(timeline.last_round + 1);
        }

        CentralPanel::default().frame(theme::backdrop(ui)).show(ui, |ui| {
            self.board.show(ui, timeline, playback, &mut self.focus, human, settings);
            if being_replaced {
                caption(ui, "Starting the next match…");
            } else if is_waiting && human.is_none() {
                caption(ui, "Waiting for the bots…");
            }
        });
    }

    fn rules_and_seats(&self) -> Option<(Rules, usize)> {
        self.thread.timeline().as_ref().map(|timeline| (timeline.record.rules, timeline.record.names.len()))
    }

    #[cfg(test)]
    pub fn screen_position(&self, cell: rectangles_core::Pos) -> bevy_egui::egui::Pos2 {
        self.board.transform.expect("the board has been drawn").centre(cell)
    }
}

fn side_panel(
    ui: &mut Ui,
    timeline: &Timeline,
    playback: &mut Playback,
    focus: &mut Focus,
    settings: &mut Settings,
    is_steering: bool,
) {
    if let Some(clicked) = scoreboard::show(ui, &timeline.record, playback.painting.game(), focus.seat) {
        focus.seat = if focus.seat == Some(clicked) { None } else { Some(clicked) };
        focus.robot = None;
    }
    chart::show(ui, timeline, playback);
    ui.horizontal(|ui| {
        ui.checkbox(&mut settings.all_marks, "All marks").on_hover_text("What every bot says that it is doing (M)");
        ui.checkbox(&mut settings.patterns, "Patterns")
            .on_hover_text("Hatch each player's ground as well as colouring it (P)");
    });

    if is_steering {
        theme::section(ui, "Your seat");
        ui.label(STEERING_HELP);
    } else {
        inspector::show(ui, timeline, playback, focus);
    }
}

/// A few words over the top of the board.
fn caption(ui: &Ui, text: &str) {
    tag(ui.painter(), ui.max_rect().center_top() + vec2(0.0, 14.0), text, 13.0);
}
