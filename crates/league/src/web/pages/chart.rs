//! An entrant's rating over time.

use maud::{Markup, html};
use rectangles_render::{Plot, Series};

use crate::store::RatingPoint;
use crate::time;

const MAX_POINTS: usize = 400;

/// The points are evenly spaced, since a version plays most of its matches in its first minutes.
pub fn rating_chart(points: &[RatingPoint]) -> Markup {
    let points = &points[points.len().saturating_sub(MAX_POINTS)..];
    let [first, .., last] = points else { return html! {} };
    let mut plot = Plot {
        title: "Rating over time".to_owned(),
        x_label: format!("From {} to {}", time::short(first.time), time::short(last.time)),
        y_label: "Rating",
        starts_at_zero: false,
        ticks: Vec::new(),
        series: Vec::new(),
    };
    // Each version has a line of its own, so that a change of version does not look like a trend.
    for run in points.chunk_by(|a, b| a.version_number == b.version_number) {
        let values = |point: &RatingPoint| [-1.0, 0.0, 1.0].map(|side| point.elo + side * point.margin.unwrap_or(0.0));
        let ticks = plot.ticks.len()..;
        plot.series.push(Series { name: String::new(), points: ticks.zip(run.iter().map(values)).collect() });
        plot.ticks.extend(run.iter().map(|point| format!("v{}", point.version_number)));
    }
    html! { figure.chart { (plot.element()) } }
}
