//! Scores over time. A click on it goes to that round.

use bevy_egui::egui::Ui;
use egui_plot::{Line, LineStyle, Plot, VLine};

use super::playback::Playback;
use super::reel::{Event, Reel};
use crate::viewer::theme;

const MOST_POINTS: f64 = 200.0;

pub fn show(ui: &mut Ui, reel: &Reel, playback: &mut Playback) {
    theme::section(ui, "Scores over time");
    let last = f64::from(reel.last_round.max(1));
    let mut series = vec![vec![[0.0, 0.0]]; reel.record.names.len()];
    for &(round, event) in &reel.events {
        let Event::Claim(claim) = event else { continue };
        let (points, round) = (&mut series[claim.seat], f64::from(round));
        let [since, score] = points[points.len() - 1];
        if round - since >= last / MOST_POINTS {
            points.extend([[round, score]; 2]);
        }
        points.last_mut().into_iter().for_each(|point| point[1] += f64::from(claim.cells));
    }
    let plot = Plot::new("scores")
        .height(110.0)
        .include_x(last)
        .include_y(1.0)
        .show_background(false)
        .show_grid(false)
        .show_x(false)
        .show_y(false);
    let fixed = plot
        .allow_zoom(false)
        .allow_drag(false)
        .allow_scroll(false)
        .allow_boxed_zoom(false)
        .allow_axis_zoom_drag(false)
        .show_axes([false, false]);
    let (ink, round) = (ui.visuals().weak_text_color(), playback.round());
    let shown = fixed.show(ui, |plot| {
        for (seat, mut points) in series.into_iter().enumerate() {
            points.push([last, points[points.len() - 1][1]]);
            let style = [LineStyle::Solid, LineStyle::dashed_dense(), LineStyle::dashed_loose()][seat / 4 % 3];
            plot.line(Line::new("", points).color(theme::seat(seat)).width(2.0).style(style).allow_hover(false));
        }
        plot.vline(VLine::new("", round).color(ink).width(1.0).allow_hover(false));
    });
    if let Some(pointer) = shown.response.interact_pointer_pos() {
        playback.pause_at(reel, shown.transform.value_from_position(pointer).x.round() as u32);
    }
}
