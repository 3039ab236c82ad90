//! The players with their scores at the round shown.

use bevy_egui::egui::{Align, Label, Layout, RichText, Sense, Shape, Ui, UiBuilder, vec2};
use rectangles_base::printable;
use rectangles_core::{Fault, Game, Record, Seat, ranks};

use crate::viewer::theme;

/// Returns the seat that was clicked.
pub fn show(ui: &mut Ui, record: &Record, game: &Game, selected: Option<Seat>) -> Option<Seat> {
    let best_score = game.scores().iter().copied().max().unwrap_or(0);
    let even_share = game.rules().claimable() / game.players() as u32;
    let full_bar = best_score.max(even_share).max(1);

    let mut clicked = None;
    for (seat, &score) in game.scores().iter().enumerate() {
        // The highlight goes under the row, whose size is known only afterwards.
        let highlight = ui.painter().add(Shape::Noop);
        let row = ui.scope_builder(UiBuilder::new().id_salt(seat).sense(Sense::CLICK), |ui| {
            ui.spacing_mut().item_spacing.y = 2.0;
            ui.horizontal(|ui| name_and_score(ui, record, game, seat));
            score_bar(ui, seat, score as f32 / full_bar as f32);
        });

        if selected == Some(seat) || row.response.hovered() {
            let area = row.response.rect.expand2(vec2(6.0, 3.0));
            ui.painter().set(highlight, Shape::rect_filled(area, 4.0, ui.visuals().extreme_bg_color));
        }
        if row.response.clicked() {
            clicked = Some(seat);
        }
    }

    if let Some(end) = game.end() {
        ui.add_space(4.0);
        ui.label(RichText::new(verdict(record, game)).size(17.0).strong());
        ui.weak(format!("It is over because {}.", end.reason()));
    }
    clicked
}

fn fault_so_far<'a>(record: &'a Record, game: &Game, seat: Seat) -> Option<&'a Fault> {
    record.faults[seat].as_ref().filter(|fault| fault.round <= game.round())
}

fn name_and_score(ui: &mut Ui, record: &Record, game: &Game, seat: Seat) {
    theme::badge(ui, seat);
    // From the right, so that the name gets what room is left.
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        ui.label(RichText::new(game.scores()[seat].to_string()).size(17.0).strong());
        if let Some(fault) = fault_so_far(record, game, seat) {
            ui.colored_label(theme::ALARM, fault.kind.name().replace('_', " "));
        }
        let name = Label::new(printable(&record.names[seat])).truncate();
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| ui.add(name));
    });
}

fn score_bar(ui: &mut Ui, seat: Seat, share: f32) {
    let (track, _) = ui.allocate_exact_size(vec2(ui.available_width(), 4.0), Sense::hover());
    let filled = track.with_max_x(track.left() + track.width() * share);
    ui.painter().rect_filled(track, 2.0, ui.visuals().widgets.inactive.bg_fill);
    ui.painter().rect_filled(filled, 2.0, theme::seat(seat));
}

fn verdict(record: &Record, game: &Game) -> String {
    let ranks = ranks(game.scores(), |seat| fault_so_far(record, game, seat).is_some());
    let winners: Vec<Seat> = (0..ranks.len()).filter(|&seat| ranks[seat] == 1).collect();
    match winners[..] {
        [winner] => format!("{} wins", printable(&record.names[winner])),
        _ => "A draw".to_owned(),
    }
}
