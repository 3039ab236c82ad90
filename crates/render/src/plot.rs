//! A line chart as SVG, with a band for each curve's interval.

use maud::{Markup, html};
use rectangles_base::shortened;

use super::palette::{css, seat_colour};

const LEFT: f64 = 56.0;
const RIGHT: f64 = 640.0;
const TOP: f64 = 44.0;
const BOTTOM: f64 = 300.0;
const WIDTH: u32 = 670;
const MAX_LABELS: usize = 12;
const MAX_GRID_STEPS: f64 = 6.0;
/// Curves differ in more than colour.
const DASHES: [&str; 4] = ["none", "8 4", "2 3", "10 3 2 3"];

pub struct Plot {
    pub title: String,
    pub x_label: String,
    pub y_label: &'static str,
    /// If not, the vertical axis starts just below the lowest value.
    pub starts_at_zero: bool,
    /// They stand evenly spaced.
    pub ticks: Vec<String>,
    pub series: Vec<Series>,
}

pub struct Series {
    pub name: String,
    /// A tick, with the low end, the value and the high end.
    pub points: Vec<(usize, [f64; 3])>,
}

/// Places in the values of a point.
const LOW: usize = 0;
const VALUE: usize = 1;
const HIGH: usize = 2;

/// Where ticks and values are drawn.
struct Axes {
    last_tick: usize,
    /// The distance between grid lines: 1, 2 or 5 times a power of ten.
    grid_step: f64,
    grid_steps: usize,
    /// The value at the lowest grid line.
    bottom: f64,
}

impl Axes {
    fn of(plot: &Plot) -> Self {
        let points = plot.series.iter().flat_map(|series| &series.points);
        let lowest = points.clone().map(|(_, values)| values[LOW]).reduce(f64::min);
        let lowest = lowest.filter(|_| !plot.starts_at_zero).unwrap_or(0.0);
        let highest = points.map(|(_, values)| values[HIGH]).fold(lowest + 1.0, f64::max);
        let mut round_steps = (0..).flat_map(|power| [1.0, 2.0, 5.0].map(|step| step * 10_f64.powi(power)));
        let grid_step = round_steps.find(|step| MAX_GRID_STEPS * step >= highest - lowest).unwrap_or(highest);
        let bottom = (lowest / grid_step).floor() * grid_step;
        // A rounding error in the highest value must not add a line.
        let grid_steps = ((highest - bottom) / grid_step - 1e-9).ceil() as usize;
        Self { last_tick: plot.ticks.len().max(2) - 1, grid_step, grid_steps, bottom }
    }

    fn x(&self, tick: usize) -> f64 {
        (LEFT + (RIGHT - LEFT) * tick as f64 / self.last_tick as f64).round()
    }

    /// To a tenth of a pixel.
    fn y(&self, value: f64) -> f64 {
        let span = self.grid_steps as f64 * self.grid_step;
        let y = BOTTOM - (BOTTOM - TOP) * (value - self.bottom) / span;
        (10.0 * y).round() / 10.0
    }

    /// The `x,y` of each point's [`LOW`], [`VALUE`] or [`HIGH`].
    fn coordinates(&self, series: &Series, which: usize) -> Vec<String> {
        series.points.iter().map(|&(tick, values)| format!("{},{}", self.x(tick), self.y(values[which]))).collect()
    }
}

impl Plot {
    /// A file of its own.
    pub fn svg(&self) -> String {
        let heading = html! {
            rect width="100%" height="100%" fill="#fff" {}
            text x=(LEFT) y="24" font-size="14" font-weight="bold" { (shortened(&self.title, 75)) }
        };
        self.draw(0.0, Some("#333"), heading).into_string() + "\n"
    }

    /// A part of a page, in the page's colours and under the page's own heading.
    pub fn element(&self) -> Markup {
        self.draw(TOP - 14.0, None, html! { title { (self.title) } })
    }

    /// What is above `top` is cut off.
    fn draw(&self, top: f64, ink: Option<&str>, heading: Markup) -> Markup {
        let axes = Axes::of(self);
        let legend_rows = self.series.iter().rposition(|series| !series.name.is_empty()).map_or(0, |last| last / 2 + 1);
        let height = BOTTOM + 56.0 + 18.0 * legend_rows as f64 - top;
        html! {
            svg xmlns="http://www.w3.org/2000/svg" width=(WIDTH) height=(height) viewBox={ "0 " (top) " " (WIDTH) " " (height) }
                role="img" font-family="sans-serif" font-size="12" color=[ink] fill="currentColor" {
                (heading)
                (self.grid_and_labels(&axes))
                @for index in 0..self.series.len() {
                    (self.curve_and_legend(&axes, index))
                }
            }
        }
    }

    fn grid_and_labels(&self, axes: &Axes) -> Markup {
        let grid_values = (0..=axes.grid_steps).map(|line| axes.bottom + line as f64 * axes.grid_step);
        let label_stride = self.ticks.len().div_ceil(MAX_LABELS).max(1);
        let mut labels: Vec<_> = self.ticks.iter().enumerate().step_by(label_stride).collect();
        labels.dedup_by_key(|(_, label)| *label);
        let y_label_place = format!("translate(15 {}) rotate(-90)", (TOP + BOTTOM) / 2.0);
        html! {
            @for value in grid_values {
                path d={ "M" (LEFT) " " (axes.y(value)) "H" (RIGHT) } stroke="currentColor" opacity="0.15" {}
                text x=(LEFT - 6.0) y=(axes.y(value) + 4.0) text-anchor="end" { (value) }
            }
            @for (tick, label) in labels {
                text x=(axes.x(tick)) y=(BOTTOM + 17.0) text-anchor="middle" { (shortened(label, 14)) }
            }
            text x=((LEFT + RIGHT) / 2.0) y=(BOTTOM + 36.0) text-anchor="middle" { (shortened(&self.x_label, 60)) }
            text transform=(y_label_place) text-anchor="middle" { (self.y_label) }
        }
    }

    fn curve_and_legend(&self, axes: &Axes, index: usize) -> Markup {
        let series = &self.series[index];
        // Curves with no names are parts of one.
        let style = if series.name.is_empty() { 0 } else { index };
        let colour = css(seat_colour(style));
        let legend_x = LEFT + 300.0 * (index % 2) as f64;
        let legend_y = BOTTOM + 54.0 + 18.0 * (index / 2) as f64;

        // Out along the low ends, and back along the high ones.
        let mut band = axes.coordinates(series, LOW);
        band.extend(axes.coordinates(series, HIGH).into_iter().rev());

        html! {
            polygon points=(band.join(" ")) fill=(colour) opacity="0.18" {}
            g fill="none" stroke=(colour) stroke-width="2" stroke-dasharray=(DASHES[style % DASHES.len()]) {
                polyline points=(axes.coordinates(series, VALUE).join(" ")) {}
                @if !series.name.is_empty() {
                    path d={ "M" (legend_x) " " (legend_y) "h30" } {}
                }
            }
            @if self.ticks.len() <= MAX_LABELS {
                @for &(tick, values) in &series.points {
                    circle cx=(axes.x(tick)) cy=(axes.y(values[VALUE])) r="3" fill=(colour) {}
                }
            }
            text x=(legend_x + 36.0) y=(legend_y + 4.0) { (shortened(&series.name, 42)) }
        }
    }
}
