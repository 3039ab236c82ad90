//! The players with their scores at the round shown.

use bevy_egui::egui::{self, Align, Label, Layout, RichText, Sense, Ui, UiBuilder, vec2};

use crate::viewer::theme;
use rectangles_base::printable;
use rectangles_core::Record;
use rectangles_core::{Game, Seat, ranks};

/// Returns the seat that was clicked.
pub fn show(ui: &mut Ui, record: &Record, game: &Game, selected: Option<Seat>) -> Option<Seat> {
    let fault = |seat: Seat| record.faults[seat].as_ref().filter(|fault| fault.round <= game.round());
    let best =
        game.scores().iter().copied().max().unwrap_or(0).max(game.rules().claimable() / game.players() as u32).max(1);
    let mut clicked = None;
    for (seat, &score) in game.scores().iter().enumerate() {
        let backdrop = ui.painter().add(egui::Shape::Noop);
        let row = ui.scope_builder(UiBuilder::new().id_salt(seat).sense(Sense::CLICK), |ui| {
            ui.spacing_mut().item_spacing.y = 2.0;
            ui.horizontal(|ui| {
                theme::badge(ui, seat);
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    ui.label(RichText::new(score.to_string()).size(17.0).strong());
                    if let Some(fault) = fault(seat) {
                        ui.colored_label(theme::ALARM, fault.kind.name().replace('_', " "));
                    }
                    ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                        ui.add(Label::new(printable(&record.names[seat])).truncate())
                    });
                });
            });
            let (bar, _) = ui.allocate_exact_size(vec2(ui.available_width(), 4.0), Sense::hover());
            ui.painter().rect_filled(bar, 2.0, ui.visuals().widgets.inactive.bg_fill);
            ui.painter().rect_filled(
                bar.with_max_x(bar.left() + bar.width() * score as f32 / best as f32),
                2.0,
                theme::seat(seat),
            );
        });
        if selected == Some(seat) || row.response.hovered() {
            ui.painter().set(
                backdrop,
                egui::Shape::rect_filled(row.response.rect.expand2(vec2(6.0, 3.0)), 4.0, ui.visuals().extreme_bg_color),
            );
        }
        clicked = clicked.or(row.response.clicked().then_some(seat));
    }
    if let Some(end) = game.end() {
        let ranks = ranks(game.scores(), |seat| fault(seat).is_some());
        let first: Vec<String> =
            (0..ranks.len()).filter(|&seat| ranks[seat] == 1).map(|seat| printable(&record.names[seat])).collect();
        let verdict = if let [winner] = &first[..] { format!("{winner} wins") } else { "A draw".to_owned() };
        ui.add_space(4.0);
        ui.label(RichText::new(verdict).size(17.0).strong());
        ui.weak(format!("It is over because {}.", end.reason()));
    }
    clicked
}
