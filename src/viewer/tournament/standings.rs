//! Draws a report's ratings, with their intervals.

use bevy_egui::egui::{Align, Grid, Layout, Rangef, RichText, Sense, Stroke, Ui, vec2};
use rectangles_base::shortened;
use rectangles_tournament::{Report, Standing};

const NAME_CHARS: usize = 24;

pub fn ratings(ui: &mut Ui, report: &Report) {
    let rating_span = report.rating_span();
    let interval_width = (ui.available_width() - 560.0).max(100.0);
    Grid::new("ratings").min_col_width(16.0).min_row_height(22.0).show(ui, |ui| {
        skip_columns(ui, 3);
        for heading in ["Rating", "Wins", "Draws", "Losses", "Faults"] {
            right_aligned(ui, RichText::new(heading).small().weak());
        }
        ui.end_row();

        let mut previous_group = None;
        for bot in &report.standings {
            if report.has_groups()
                && let Some(group) = bot.group
                && previous_group.replace(group) != Some(group)
            {
                skip_columns(ui, 1);
                ui.strong(format!("Group {group}"));
                ui.end_row();
            }
            ui.weak(bot.rank_text());
            ui.label(shortened(&bot.name, NAME_CHARS)).on_hover_text(shortened(&bot.path, 200));
            rating_interval(ui, bot, rating_span, interval_width);
            right_aligned(ui, RichText::new(bot.rating_text()).strong());
            for count in [bot.results.wins, bot.results.draws, bot.results.losses, bot.faults] {
                right_aligned(ui, count.to_string());
            }
            ui.end_row();
        }
    });
}

/// A bar for the interval and a stroke for the rating, on a scale from `min` to `max` with a line at 0.
fn rating_interval(ui: &mut Ui, bot: &Standing, (min, max): (f64, f64), width: f32) {
    let (track, response) = ui.allocate_exact_size(vec2(width, 22.0), Sense::hover());
    let Some(rating) = bot.rating else { return };
    let x_of = |rating: f64| track.left() + width * ((rating - min) / (max - min)) as f32;
    let blue = ui.visuals().selection.bg_fill;
    let pale_blue = blue.lerp_to_gamma(ui.visuals().panel_fill, 0.55);

    let painter = ui.painter();
    painter.vline(x_of(0.0), track.y_range().expand(3.0), ui.visuals().widgets.noninteractive.bg_stroke);
    if let Some((low, high)) = bot.low.zip(bot.high) {
        painter.hline(Rangef::new(x_of(low), x_of(high)), track.center().y, Stroke::new(8.0, pale_blue));
    }
    painter.vline(x_of(rating), track.y_range().shrink(3.0), Stroke::new(3.0, blue));

    let figures = [("Interval", bot.interval_text()), ("Offence", bot.offence_text()), ("Defence", bot.defence_text())];
    let lines = figures.into_iter().filter_map(|(name, figure)| Some(format!("{name} {}", figure?)));
    response.on_hover_text(lines.collect::<Vec<_>>().join("\n"));
}

fn skip_columns(ui: &mut Ui, count: usize) {
    for _ in 0..count {
        ui.label("");
    }
}

fn right_aligned(ui: &mut Ui, text: impl Into<RichText>) {
    ui.allocate_ui_with_layout(vec2(56.0, 20.0), Layout::right_to_left(Align::Center), |ui| {
        ui.set_min_width(56.0);
        ui.label(text.into())
    });
}
