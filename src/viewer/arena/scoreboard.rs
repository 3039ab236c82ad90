//! The players in the order of their ranks at the round shown, and how near the end is.

use bevy_egui::egui::{self, Align, Label, Layout, RichText, Sense, Ui, UiBuilder, vec2};
use rectangles_base::printable;
use rectangles_core::{Fault, Game, Record, Seat, ranks};

use super::timeline::Timeline;
use crate::start::YOU;
use crate::viewer::theme;

const OVERTAKING_SECONDS: f32 = 0.3;
/// The countdown shows once this share of the rounds to a stall has passed.
const QUIET_SHARE: f32 = 0.25;

/// Returns the seat that was clicked. `size` is that of the names.
pub fn show(ui: &mut Ui, timeline: &Timeline, game: &Game, selected: Option<Seat>, size: f32) -> Option<Seat> {
    let best_score = game.scores().iter().copied().max().unwrap_or(0);
    let even_share = game.rules().claimable() / game.players() as u32;
    let full_bar = best_score.max(even_share).max(1);
    let ranks = ranks_so_far(&timeline.record, game);
    let mut order: Vec<Seat> = (0..game.players()).collect();
    order.sort_by_key(|&seat| ranks[seat]);

    let row_height = 1.2 * size + 20.0;
    let (area, _) = ui.allocate_exact_size(vec2(ui.available_width(), row_height * order.len() as f32), Sense::hover());
    let mut clicked = None;
    for (place, seat) in order.into_iter().enumerate() {
        let place = ui.ctx().animate_value_with_time(ui.id().with(("place", seat)), place as f32, OVERTAKING_SECONDS);
        let top_left = area.min + vec2(0.0, place * row_height);
        let rect = egui::Rect::from_min_size(top_left, vec2(area.width(), row_height - 6.0));
        let response = ui.interact(rect, ui.id().with(("row", seat)), Sense::CLICK);
        if selected == Some(seat) || response.hovered() {
            ui.painter().rect_filled(rect.expand2(vec2(6.0, 3.0)), 4.0, ui.visuals().extreme_bg_color);
        }

        let (text, bar) = rect.split_top_bottom_at_y(rect.bottom() - 4.0);
        let builder = UiBuilder::new().id_salt(seat).max_rect(text).layout(Layout::left_to_right(Align::Center));
        name_and_score(&mut ui.new_child(builder), timeline, game, seat, size);
        let share = game.scores()[seat] as f32 / full_bar as f32;
        ui.painter().rect_filled(bar, 2.0, ui.visuals().widgets.inactive.bg_fill);
        ui.painter().rect_filled(bar.with_max_x(bar.left() + bar.width() * share), 2.0, theme::seat(seat));
        if response.clicked() {
            clicked = Some(seat);
        }
    }

    // The line is always there, so that nothing under it moves.
    ui.label(ending(game, ui.visuals().error_fg_color));
    clicked
}

pub fn winner(record: &Record, game: &Game) -> Option<Seat> {
    let ranks = ranks_so_far(record, game);
    let winners: Vec<Seat> = (0..ranks.len()).filter(|&seat| ranks[seat] == 1).collect();
    (winners.len() == 1 && fault_so_far(record, game, winners[0]).is_none()).then(|| winners[0])
}

pub fn verdict(record: &Record, game: &Game) -> String {
    match winner(record, game).map(|seat| &record.names[seat]) {
        Some(name) if name == YOU => "You win!".to_owned(),
        Some(name) => format!("{} wins", printable(name)),
        None if record.faults.iter().all(Option::is_some) => "Every bot faulted".to_owned(),
        None => "A draw".to_owned(),
    }
}

fn ending(game: &Game, alarm: egui::Color32) -> RichText {
    let (quiet, limit) = (game.rounds_since_claim(), game.rules().stall_rounds);
    match game.end() {
        Some(end) => RichText::new(format!("Match over: {}.", end.reason(game.rules()))).weak(),
        None if quiet as f32 >= QUIET_SHARE * limit as f32 => {
            RichText::new(format!("Ends in {} unless someone scores", limit - quiet)).color(alarm)
        }
        None => RichText::new(" "),
    }
}

fn ranks_so_far(record: &Record, game: &Game) -> Vec<u32> {
    ranks(game.scores(), |seat| fault_so_far(record, game, seat).is_some())
}

fn fault_so_far<'a>(record: &'a Record, game: &Game, seat: Seat) -> Option<&'a Fault> {
    record.faults[seat].as_ref().filter(|fault| fault.round <= game.round())
}

fn name_and_score(ui: &mut Ui, timeline: &Timeline, game: &Game, seat: Seat, size: f32) {
    theme::badge(ui, seat);
    // From the right, so that the name gets what room is left.
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        ui.label(RichText::new(game.scores()[seat].to_string()).size(1.17 * size).strong());
        if let Some(fault) = fault_so_far(&timeline.record, game, seat) {
            ui.colored_label(ui.visuals().error_fg_color, fault.kind.name().replace('_', " "));
        }
        let name = Label::new(RichText::new(printable(timeline.name(seat, game.round()))).size(size)).truncate();
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| ui.add(name));
    });
}
