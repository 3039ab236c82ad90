//! An entrant's rating over time.

use maud::{Markup, html};

use super::parts::whole;
use crate::store::RatingPoint;
use crate::time;

const MAX_POINTS: usize = 400;
/// In percent of the width. A narrower version has no room for its label.
const MIN_LABELLED_WIDTH: f64 = 5.0;

/// The points are evenly spaced, since a version plays most of its matches in its first minutes.
pub fn rating_chart(points: &[RatingPoint]) -> Markup {
    let points = &points[points.len().saturating_sub(MAX_POINTS)..];
    let [first, .., last] = points else { return html! {} };
    let lowest = points.iter().map(|point| point.elo).fold(f64::MAX, f64::min);
    let highest = points.iter().map(|point| point.elo).fold(f64::MIN, f64::max);
    let step = ((highest - lowest + 100.0) / 200.0).ceil() * 50.0;
    let bottom = ((lowest - 50.0) / step).floor() * step;
    let lines = ((highest + 50.0 - bottom) / step).ceil();

    let x = |index: usize| 100.0 * index as f64 / (points.len() - 1) as f64;
    let y = |elo: f64| (100.0 - 100.0 * (elo - bottom) / (lines * step)).clamp(0.0, 100.0);
    let corner = |index: usize, side: f64| {
        let point = &points[index];
        format!("{:.1},{:.1} ", x(index), y(point.elo + side * point.margin.unwrap_or_default()))
    };

    // Each version has a line of its own, so that a change of version does not look like a trend.
    let mut versions = Vec::new();
    let mut curves: Vec<(String, String)> = Vec::new();
    let mut start = 0;
    for run in points.chunk_by(|a, b| a.version_number == b.version_number) {
        versions.push((x(start), x(start + run.len()) - x(start), run[0].version_number));
        let indices = start..start + run.len();
        let edge = |side: f64| indices.clone().map(move |index| corner(index, side));
        curves.push((edge(0.0).collect(), edge(1.0).chain(edge(-1.0).rev()).collect()));
        start += run.len();
    }

    let percent = |value: f64| format!("{value:.1}%");
    html! {
        figure.chart {
            svg role="img" aria-label={ "The rating went from " (whole(first.elo)) " to " (whole(last.elo)) } {
                @for elo in (0..=lines as u32).map(|line| bottom + step * f64::from(line)) {
                    line x1="0" x2="100%" y1=(percent(y(elo))) y2=(percent(y(elo))) {}
                    text x="-6" y=(percent(y(elo))) dy="4" text-anchor="end" { (whole(elo)) }
                }
                @for (left, width, number) in versions {
                    line x1=(percent(left)) x2=(percent(left)) y1="0" y2="100%" {}
                    @if width >= MIN_LABELLED_WIDTH { text x=(percent(left)) y="-6" { "v" (number) } }
                }
                svg viewBox="0 0 100 100" preserveAspectRatio="none" {
                    @for (line, band) in curves {
                        polygon points=(band) {}
                        polyline points=(line) {}
                    }
                }
            }
            figcaption { span { (time::short(first.time)) } span { (time::short(last.time)) } }
        }
    }
}
