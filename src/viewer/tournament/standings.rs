//! Draws a report: rating intervals, and the head-to-head table as a heat map.

use bevy_egui::egui::{Align, Button, Grid, Layout, Rangef, RichText, Sense, Stroke, Ui, vec2};

use crate::viewer::theme;
use rectangles_arena::tournament::Report;
use rectangles_base::shortened;
use rectangles_render::heat;

const NAME_CHARS: usize = 24;

fn number(ui: &mut Ui, text: impl Into<RichText>) {
    ui.allocate_ui_with_layout(vec2(56.0, 20.0), Layout::right_to_left(Align::Center), |ui| {
        ui.set_min_width(56.0);
        ui.label(text.into())
    });
}

pub fn ratings(ui: &mut Ui, report: &Report) {
    let ((least, most), width) = (report.rating_span(), (ui.available_width() - 560.0).max(100.0));
    Grid::new("ratings").min_col_width(16.0).min_row_height(22.0).show(ui, |ui| {
        (0..3).for_each(|_| _ = ui.label(""));
        ["Rating", "Wins", "Draws", "Losses", "Faults"]
            .into_iter()
            .for_each(|heading| number(ui, RichText::new(heading).small().weak()));
        ui.end_row();
        for (place, bot) in (1..).zip(&report.standings) {
            ui.weak(format!("{place}"));
            ui.label(shortened(&bot.name, NAME_CHARS));
            let (track, response) = ui.allocate_exact_size(vec2(width, 22.0), Sense::hover());
            let (x_of, blue) = (
                |rating: f64| track.left() + width * ((rating - least) / (most - least)) as f32,
                ui.visuals().selection.bg_fill,
            );
            ui.painter().vline(x_of(0.0), track.y_range().expand(3.0), ui.visuals().widgets.noninteractive.bg_stroke);
            ui.painter().hline(
                Rangef::new(x_of(bot.low), x_of(bot.high)),
                track.center().y,
                Stroke::new(8.0, blue.lerp_to_gamma(ui.visuals().panel_fill, 0.55)),
            );
            ui.painter().vline(x_of(bot.rating), track.y_range().shrink(3.0), Stroke::new(3.0, blue));
            response.on_hover_text(format!(
                "{}. Offence {:.1}%, defence {:+.1}%",
                bot.interval(),
                100.0 * bot.offence,
                100.0 * bot.defence
            ));
            number(ui, RichText::new((bot.rating.round() as i64).to_string()).strong());
            [bot.results.wins, bot.results.draws, bot.results.losses, bot.faults]
                .into_iter()
                .for_each(|count| number(ui, count.to_string()));
            ui.end_row();
        }
    });
}

/// Returns the two bots of the cell that was clicked.
pub fn heat_map(ui: &mut Ui, report: &Report, selected: Option<(usize, usize)>) -> Option<(usize, usize)> {
    let (cell, mut clicked) = (vec2(54.0, 30.0), None);
    Grid::new("head to head").spacing([3.0, 3.0]).min_col_width(16.0).show(ui, |ui| {
        (0..2).for_each(|_| _ = ui.label(""));
        for (place, bot) in (1..).zip(&report.standings) {
            ui.add_sized([cell.x, 18.0], bevy_egui::egui::Label::new(RichText::new(format!("{place}")).weak()))
                .on_hover_text(shortened(&bot.name, 200));
        }
        ui.end_row();
        for (place, bot) in (1..).zip(&report.standings) {
            ui.weak(format!("{place}"));
            ui.label(shortened(&bot.name, NAME_CHARS) + "  ");
            for rival in &report.standings {
                let results = bot.against(rival);
                if results.matches() == 0
                    || !ui.is_rect_visible(bevy_egui::egui::Rect::from_min_size(ui.cursor().min, cell))
                {
                    ui.allocate_space(cell);
                    continue;
                }
                let (fill, pair) = (theme::colour(heat(results.points())), (bot.bot, rival.bot));
                let outline =
                    if selected == Some(pair) { Stroke::new(2.5, ui.visuals().text_color()) } else { Stroke::NONE };
                let button = Button::new(RichText::new(results.percent()).color(theme::ink_on(fill)))
                    .fill(fill)
                    .stroke(outline)
                    .min_size(cell);
                let name = format!(
                    "{} against {}: {} won, {} drawn, {} lost",
                    bot.name, rival.name, results.wins, results.draws, results.losses
                );
                clicked = clicked.or(theme::icon(ui, button, &name).clicked().then_some(pair));
            }
            ui.end_row();
        }
    });
    clicked
}
