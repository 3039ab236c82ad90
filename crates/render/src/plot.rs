//! A line chart as SVG, with a band for each curve's interval.

use maud::html;

use super::{css, seat_colour};
use rectangles_base::shortened;

const LEFT: f64 = 56.0;
const RIGHT: f64 = 640.0;
const TOP: f64 = 44.0;
const BOTTOM: f64 = 300.0;
const MOST_LABELS: usize = 12;
/// Curves differ in more than colour.
const DASHES: [&str; 4] = ["none", "8 4", "2 3", "10 3 2 3"];

pub struct Plot {
    pub title: String,
    pub x_label: String,
    pub y_label: &'static str,
    /// They stand evenly spaced.
    pub ticks: Vec<String>,
    pub series: Vec<Series>,
}

pub struct Series {
    pub name: String,
    /// A tick, with the low end, the value and the high end.
    pub points: Vec<(usize, [f64; 3])>,
}

impl Plot {
    pub fn svg(&self) -> String {
        let highest = self
            .series
            .iter()
            .flat_map(|series| &series.points)
            .fold(1.0, |highest, (_, values)| values[2].max(highest));
        let steps = (0..).flat_map(|power| [1.0, 2.0, 5.0].map(|step| step * 10_f64.powi(power)));
        let step = steps.into_iter().find(|step| 6.0 * step >= highest).unwrap_or(highest);
        let lines = (highest / step - 1e-9).ceil();
        let x = |tick: usize| (LEFT + (RIGHT - LEFT) * tick as f64 / (self.ticks.len().max(2) - 1) as f64).round();
        let y = |value: f64| (10.0 * (BOTTOM - (BOTTOM - TOP) * value / (lines * step))).round() / 10.0;
        let trace = |series: &Series, which: usize| {
            Vec::from_iter(series.points.iter().map(|&(tick, values)| format!("{},{}", x(tick), y(values[which]))))
        };
        let height = BOTTOM + 56.0 + 18.0 * self.series.len().div_ceil(2) as f64;
        let chart = html! {
            svg xmlns="http://www.w3.org/2000/svg" width="670" height=(height) viewBox={ "0 0 670 " (height) } font-family="sans-serif" font-size="12" fill="#333" {
                rect width="100%" height="100%" fill="#fff" {}
                text x=(LEFT) y="24" font-size="14" font-weight="bold" { (shortened(&self.title, 75)) }
                @for value in (0..=lines as usize).map(|line| line as f64 * step) {
                    path d={ "M" (LEFT) " " (y(value)) "H" (RIGHT) } stroke="#e2e2e2" {}
                    text x=(LEFT - 6.0) y=(y(value) + 4.0) text-anchor="end" { (value) }
                }
                @for (tick, label) in self.ticks.iter().enumerate().step_by(self.ticks.len().div_ceil(MOST_LABELS).max(1)) {
                    text x=(x(tick)) y=(BOTTOM + 17.0) text-anchor="middle" { (shortened(label, 14)) }
                }
                text x=((LEFT + RIGHT) / 2.0) y=(BOTTOM + 36.0) text-anchor="middle" { (shortened(&self.x_label, 60)) }
                text transform={ "translate(15 " ((TOP + BOTTOM) / 2.0) ") rotate(-90)" } text-anchor="middle" { (self.y_label) }
                @for (index, series) in self.series.iter().enumerate() {
                    @let band = Vec::from_iter(trace(series, 0).into_iter().chain(trace(series, 2).into_iter().rev()));
                    @let (key_x, key_y) = (LEFT + 300.0 * (index % 2) as f64, BOTTOM + 54.0 + 18.0 * (index / 2) as f64);
                    polygon points=(band.join(" ")) fill=(css(seat_colour(index))) opacity="0.18" {}
                    g fill="none" stroke=(css(seat_colour(index))) stroke-width="2" stroke-dasharray=(DASHES[index % DASHES.len()]) {
                        polyline points=(trace(series, 1).join(" ")) {}
                        @if !series.name.is_empty() { path d={ "M" (key_x) " " (key_y) "h30" } {} }
                    }
                    @for &(tick, values) in series.points.iter().filter(|_| self.ticks.len() <= MOST_LABELS) {
                        circle cx=(x(tick)) cy=(y(values[1])) r="3" fill=(css(seat_colour(index))) {}
                    }
                    text x=(key_x + 36.0) y=(key_y + 4.0) { (shortened(&series.name, 42)) }
                }
            }
        };
        chart.into_string() + "\n"
    }
}
