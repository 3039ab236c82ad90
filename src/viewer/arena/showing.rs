//! One match on the screen: its panels, and the passing of its time.

use bevy_egui::egui::{CentralPanel, Key, Panel, ScrollArea, Ui};

use super::board::{BoardView, Focus};
use super::feed::Feed;
use super::human::Human;
use super::playback::{Playback, SPEEDS};
use super::{chart, inspector, scoreboard, transport};
use crate::viewer::desk::Desk;
use crate::viewer::settings::Settings;
use crate::viewer::theme;
use rectangles_base::shortened;
use rectangles_core::Record;

/// A step of [`SPEEDS`] that a person can keep up with.
const HUMAN_SPEED: usize = 2;

pub struct Showing {
    feed: Feed,
    /// `None` until the reel has reached the first round to be shown.
    playback: Option<Playback>,
    first_round: u32,
    human: Option<Human>,
    human_speed: usize,
    board: BoardView,
    focus: Focus,
}

impl Showing {
    pub fn new(feed: Feed, first_round: u32, human: Option<Human>) -> Self {
        feed.keep_ahead_of(first_round);
        let seat = human.as_ref().map(|human| human.seat);
        let focus = Focus { seat, robot: seat.map(|_| 0), seen_by: seat };
        Self { feed, playback: None, first_round, human, human_speed: HUMAN_SPEED, board: BoardView::default(), focus }
    }

    pub fn of_replay(desk: &Desk, record: Record) -> Self {
        Self::new(Feed::of_replay(&desk.context, record), 0, None)
    }

    /// Whether it can be shown yet, or why it never will be. With `strict`, a bot that fails at once is such a reason.
    pub fn readiness(&self, strict: bool) -> Option<Result<(), String>> {
        if let Some(failure) = self.feed.take_failure() {
            return Some(Err(failure));
        }
        let reel = self.feed.reel();
        let record = &reel.as_ref().filter(|reel| reel.last_round >= self.first_round)?.record;
        let mut faults =
            record.names.iter().zip(&record.faults).filter_map(|(name, fault)| Some((name, fault.as_ref()?)));
        Some(
            faults
                .find(|(_, fault)| fault.round == 0 && strict && self.feed.is_live())
                .map_or(Ok(()), |(name, fault)| Err(format!("{name}: {fault}"))),
        )
    }

    /// Keeps the zoom and the selection when a match of the same shape follows.
    pub fn carry_on_from(&mut self, last: Self) {
        let shape =
            |showing: &Self| showing.feed.reel().as_ref().map(|reel| (reel.record.rules, reel.record.names.len()));
        if shape(self) == shape(&last) && self.human.is_none() {
            (self.board.camera, self.focus) = (last.board.camera, last.focus);
        }
    }

    pub fn round(&self) -> u32 {
        self.playback.as_ref().map_or(self.first_round, Playback::round)
    }

    pub fn has_seats(&self, seats: usize) -> bool {
        self.feed.reel().as_ref().is_some_and(|reel| reel.record.names.len() == seats)
    }

    /// A copy of the record so far.
    pub fn record(&self) -> Option<Record> {
        self.feed.reel().as_ref().map(|reel| reel.record.clone())
    }

    pub fn title(&self) -> String {
        let names =
            self.feed.reel().as_ref().map(|reel| shortened(&reel.record.names.join(" v "), 70)).unwrap_or_default();
        let paused = self.playback.as_ref().filter(|playback| !playback.playing);
        paused.map_or(names.clone(), |playback| format!("{names}, round {}", playback.round()))
    }

    pub fn show(&mut self, ui: &mut Ui, settings: &mut Settings, being_replaced: bool) {
        let reel = self.feed.reel();
        let Some(reel) = reel.as_ref() else { return };
        let playback = self.playback.get_or_insert_with(|| {
            let mut playback = Playback::new(reel);
            playback.seek(reel, self.first_round);
            playback.playing = self.human.is_none();
            playback
        });
        let steering = self.human.as_ref().filter(|_| !reel.complete);
        let speed = if steering.is_some() { &mut self.human_speed } else { &mut settings.speed };

        let width = (ui.available_width() * 0.25).clamp(240.0, 340.0);
        let side = Panel::right("players").frame(theme::panel(ui)).resizable(false).exact_size(width);
        let (patterns, all_marks) = (&mut settings.patterns, &mut settings.all_marks);
        side.show(ui, |ui| {
            ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
                if let Some(seat) = scoreboard::show(ui, &reel.record, playback.painting.game(), self.focus.seat) {
                    self.focus = Focus { seat: Some(seat).filter(|&seat| self.focus.seat != Some(seat)), robot: None, ..self.focus };
                }
                chart::show(ui, reel, playback);
                ui.horizontal(|ui| {
                    ui.checkbox(all_marks, "All marks").on_hover_text("What every bot says that it is doing (M)");
                    ui.checkbox(patterns, "Patterns").on_hover_text("Hatch each player's ground as well as colouring it (P)");
                });
                if steering.is_some() {
                    theme::section(ui, "Your seat");
                    ui.label("Drag out a rectangle for a robot to draw, or steer with the arrows. Q and E change robot. Space starts and pauses.");
                }
                inspector::show(ui, reel, playback, &mut self.focus, steering.is_none());
            });
        });
        *all_marks ^= theme::shortcut(ui, Key::M);
        *patterns ^= theme::shortcut(ui, Key::P);
        Panel::bottom("transport")
            .frame(theme::panel(ui))
            .show(ui, |ui| transport::show(ui, reel, playback, speed, steering.is_none()));

        if playback.advance(reel, ui.input(|input| input.stable_dt.min(0.25)).into(), SPEEDS[*speed]) {
            ui.ctx().request_repaint();
        }
        self.feed.keep_ahead_of(playback.round());
        steering.iter().filter(|_| playback.wants_more(reel)).for_each(|human| human.allow(reel.last_round + 1));
        CentralPanel::default().frame(theme::wall(ui)).show(ui, |ui| {
            let waiting = playback.wants_more(reel) && steering.is_none();
            let status = if being_replaced {
                Some("Starting the next match…")
            } else {
                waiting.then_some("Waiting for the bots…")
            };
            self.board.show(ui, reel, playback, &mut self.focus, steering, settings);
            status.into_iter().for_each(|status| self.board.caption(ui, status));
        });
    }

    #[cfg(test)]
    pub fn screen_position(&self, cell: rectangles_core::Pos) -> bevy_egui::egui::Pos2 {
        self.board.lens.expect("the board has been drawn").centre(cell)
    }
}
