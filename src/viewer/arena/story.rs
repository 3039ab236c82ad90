//! What is going on, in words: a caption over the board, the rectangles that were cut, and the turning points.

use bevy_egui::egui::{Button, CollapsingHeader, ScrollArea, Ui, vec2};
use rectangles_core::{Moment, seat_letter};
use rectangles_render::{Anchor, Shapes};

use super::overlay::{Overlay, tag};
use super::playback::Playback;
use super::timeline::Timeline;
use crate::viewer::theme;

const CAPTION_SECONDS: f64 = 3.0;
/// For how many rounds a cut is drawn, and a caption is shown while play is paused.
const RECENT_ROUNDS: u32 = 12;
const MAX_CUTS_AT_ONCE: usize = 3;
const MAX_LISTED_CUTS: usize = 200;

/// `speed` is in rounds a second.
pub fn caption(ui: &Ui, timeline: &Timeline, playback: &Playback, speed: f64, size: f32) {
    let captions = &timeline.story.captions;
    let latest = captions[..captions.partition_point(|moment| moment.round <= playback.round())].last();
    let rounds = if playback.playing { RECENT_ROUNDS.max((CAPTION_SECONDS * speed) as u32) } else { RECENT_ROUNDS };
    if let Some(moment) = latest.filter(|moment| playback.round() - moment.round < rounds) {
        tag(ui.painter(), ui.max_rect().center_bottom() - vec2(0.0, size), &moment.text, size);
    }
}

/// The turning points once the end is known, and the cuts so far. A click goes to that round.
pub fn panel(ui: &mut Ui, timeline: &Timeline, playback: &mut Playback, lists_cuts: bool) {
    let (story, known) = (&timeline.story, playback.known_until(timeline));
    let mut link = |ui: &mut Ui, Moment { round, text }: &Moment| {
        if ui.add(Button::new(format!("Round {round}: {text}.")).frame(false).wrap()).clicked() {
            playback.pause_at(timeline, *round);
        }
    };
    if known == timeline.last_round && !story.turning_points.is_empty() {
        theme::section(ui, "Turning points");
        for moment in &story.turning_points {
            link(ui, moment);
        }
    }

    let cuts = &story.cuts[..story.cuts.partition_point(|cut| cut.round <= known)];
    if lists_cuts && !cuts.is_empty() {
        let names: Vec<String> = (0..timeline.record.names.len()).map(|seat| seat_letter(seat).to_string()).collect();
        CollapsingHeader::new(format!("Broken rectangles ({})", cuts.len())).id_salt("cuts").show(ui, |ui| {
            ScrollArea::vertical().max_height(160.0).show(ui, |ui| {
                for cut in cuts.iter().take(MAX_LISTED_CUTS) {
                    link(ui, &Moment { round: cut.round, text: cut.in_words(&names) });
                }
            });
        });
    }
}

impl Overlay<'_> {
    /// The rectangles that have just been cut.
    pub fn cuts(&self) {
        let (cuts, now) = (&self.timeline.story.cuts, self.playback.round());
        let so_far = cuts[..cuts.partition_point(|cut| cut.round <= now)].iter().rev().take(MAX_CUTS_AT_ONCE);
        for cut in so_far.filter(|cut| now - cut.round < RECENT_ROUNDS && self.game().end().is_none()) {
            let shapes = Shapes::of_cut(cut);
            self.paths(&shapes, cut.seat);
            for label in &shapes.labels {
                if let Anchor::Point(point) = label.anchor {
                    self.label(self.transform.point(point), &label.text);
                }
            }
        }
    }
}
