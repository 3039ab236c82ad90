//! Scores over time. A click on it goes to that round.

use bevy_egui::egui::Ui;
use egui_plot::{Line, LineStyle, Plot, VLine};

use super::playback::Playback;
use super::timeline::{Event, Timeline};
use crate::viewer::theme;

/// Claims that are close together in time share a step.
const MAX_STEPS: f64 = 200.0;
/// The next so many seats get another kind of dash, so that lines differ in more than colour.
const SEATS_PER_STYLE: usize = 4;

pub fn show(ui: &mut Ui, timeline: &Timeline, playback: &mut Playback) {
    theme::section(ui, "Scores over time");
    let last_round = f64::from(timeline.last_round.max(1));
    let playhead = VLine::new("", playback.round()).color(ui.visuals().weak_text_color()).width(1.0).allow_hover(false);
    let styles = [LineStyle::Solid, LineStyle::dashed_dense(), LineStyle::dashed_loose()];

    let plot = Plot::new("scores")
        .height(110.0)
        .include_x(last_round)
        .include_y(1.0)
        .show_background(false)
        .show_grid(false)
        .show_axes([false, false])
        .show_x(false)
        .show_y(false)
        .allow_zoom(false)
        .allow_drag(false)
        .allow_scroll(false)
        .allow_boxed_zoom(false)
        .allow_axis_zoom_drag(false);
    let shown = plot.show(ui, |plot| {
        for (seat, points) in score_lines(timeline, last_round).into_iter().enumerate() {
            let style = styles[seat / SEATS_PER_STYLE % styles.len()];
            plot.line(Line::new("", points).color(theme::seat(seat)).width(2.0).style(style).allow_hover(false));
        }
        plot.vline(playhead);
    });

    if let Some(pointer) = shown.response.interact_pointer_pos() {
        let round = shown.transform.value_from_position(pointer).x.round();
        playback.pause_at(timeline, round as u32);
    }
}

/// For each seat, a staircase of `[round, score]` points.
fn score_lines(timeline: &Timeline, last_round: f64) -> Vec<Vec<[f64; 2]>> {
    let mut lines = vec![vec![[0.0, 0.0]]; timeline.record.names.len()];
    for &(round, event) in &timeline.events {
        let Event::Claim(claim) = event else { continue };
        let round = f64::from(round);
        let points = &mut lines[claim.seat];
        let newest = points.len() - 1;
        let [step_round, score] = points[newest];
        let new_score = score + f64::from(claim.cells);

        if round - step_round >= last_round / MAX_STEPS {
            points.extend([[round, score], [round, new_score]]);
        } else {
            points[newest] = [step_round, new_score];
        }
    }

    for points in &mut lines {
        let [_, final_score] = points[points.len() - 1];
        points.push([last_round, final_score]);
    }
    lines
}
