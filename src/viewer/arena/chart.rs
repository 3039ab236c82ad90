//! Scores over time. A click on it goes to that round.

use bevy_egui::egui::Ui;
use egui_plot::{AxisHints, GridInput, GridMark, Line, LineStyle, Plot, VLine};

use super::playback::Playback;
use super::timeline::{Event, Timeline};
use crate::viewer::theme;

/// Claims that are close together in time share a step.
const MAX_STEPS: f64 = 200.0;
/// The next so many seats get another kind of dash, so that lines differ in more than colour.
const SEATS_PER_STYLE: usize = 4;
/// The axes reach at least this far.
const MIN_ROUNDS: f64 = 20.0;
const MIN_SCORE: f64 = 10.0;

pub fn show(ui: &mut Ui, timeline: &Timeline, playback: &mut Playback, height: f32) {
    theme::section(ui, "Scores over time");
    let known_until = playback.known_until(timeline);
    let playhead = VLine::new("", playback.round()).color(ui.visuals().weak_text_color()).width(1.0).allow_hover(false);
    let styles = [LineStyle::Solid, LineStyle::dashed_dense(), LineStyle::dashed_loose()];

    let plot = Plot::new("scores")
        .height(height)
        .include_x(MIN_ROUNDS)
        .include_y(MIN_SCORE)
        .x_grid_spacer(round_numbers)
        .y_grid_spacer(round_numbers)
        .custom_x_axes(vec![AxisHints::new_x().label_spacing(1.0..=2.0)])
        .custom_y_axes(vec![AxisHints::new_y().label_spacing(1.0..=2.0).min_thickness(30.0)])
        .show_background(false)
        .show_grid([false, true])
        .show_x(false)
        .show_y(false)
        .allow_zoom(false)
        .allow_drag(false)
        .allow_scroll(false)
        .allow_boxed_zoom(false)
        .allow_axis_zoom_drag(false);
    let shown = plot.show(ui, |plot| {
        for (seat, points) in score_lines(timeline, known_until).into_iter().enumerate() {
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

/// Three to five round numbers from 0.
fn round_numbers(axis: GridInput) -> Vec<GridMark> {
    let (_, max) = axis.bounds;
    let power = 10_f64.powf((max / 5.0).max(1.0).log10().floor());
    let step_size = [1.0, 2.0, 5.0, 10.0].map(|digit| digit * power).into_iter().find(|step| max / step < 5.0);
    let step_size = step_size.unwrap_or(10.0 * power);
    (0..=(max / step_size) as u32).map(|index| GridMark { value: f64::from(index) * step_size, step_size }).collect()
}

/// For each seat, a staircase of `[round, score]` points.
fn score_lines(timeline: &Timeline, known_until: u32) -> Vec<Vec<[f64; 2]>> {
    let last_round = f64::from(known_until);
    let mut lines = vec![vec![[0.0, 0.0]]; timeline.record.names.len()];
    for &(round, event) in timeline.events_until(known_until) {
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
