//! Draws a report: rating intervals, and the head-to-head table as a heat map.

use bevy_egui::egui::{self, Align, Button, Grid, Label, Layout, Rangef, RichText, Sense, Stroke, Ui, Vec2, vec2};
use rectangles_arena::tournament::{Report, Standing};
use rectangles_base::shortened;
use rectangles_render::heat;

use crate::viewer::theme;

const NAME_CHARS: usize = 24;
const HEAT_CELL: Vec2 = vec2(54.0, 30.0);

/// A cell of the head-to-head table.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Pair {
    pub bot: usize,
    pub opponent: usize,
}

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

/// Returns the cell that was clicked.
pub fn heat_map(ui: &mut Ui, report: &Report, selected: Option<Pair>) -> Option<Pair> {
    let mut clicked = None;
    Grid::new("head to head").spacing([3.0, 3.0]).min_col_width(16.0).show(ui, |ui| {
        skip_columns(ui, 2);
        for (row, bot) in (1..).zip(&report.standings) {
            let heading = Label::new(RichText::new(format!("({row})")).weak());
            ui.add_sized([HEAT_CELL.x, 18.0], heading).on_hover_text(shortened(&bot.name, 200));
        }
        ui.end_row();

        for (row, bot) in (1..).zip(&report.standings) {
            ui.weak(format!("({row})"));
            ui.label(shortened(&bot.name, NAME_CHARS) + "  ");
            for rival in &report.standings {
                let pair = Pair { bot: bot.bot, opponent: rival.bot };
                if heat_cell(ui, bot, rival, selected == Some(pair)) {
                    clicked = Some(pair);
                }
            }
            ui.end_row();
        }
    });
    clicked
}

/// Returns whether it was clicked.
fn heat_cell(ui: &mut Ui, bot: &Standing, rival: &Standing, is_selected: bool) -> bool {
    let results = bot.against(rival);
    let is_visible = ui.is_rect_visible(egui::Rect::from_min_size(ui.cursor().min, HEAT_CELL));
    if results.matches() == 0 || !is_visible {
        ui.allocate_space(HEAT_CELL);
        return false;
    }

    let fill = theme::colour(heat(results.points()));
    let outline = if is_selected { Stroke::new(2.5, ui.visuals().text_color()) } else { Stroke::NONE };
    let text = RichText::new(results.percent()).color(theme::ink_on(fill));
    let button = Button::new(text).fill(fill).stroke(outline).min_size(HEAT_CELL);
    theme::icon_button(ui, button, &format!("{} against {}: {}", bot.name, rival.name, results.in_words())).clicked()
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
