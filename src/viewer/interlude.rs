//! The standings that an audience sees between two matches.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use bevy_egui::egui::{self, Align2, Area, Grid, Order, RichText};
use rectangles_base::{plural, shortened};
use rectangles_tournament::Report;

use super::theme;

const MAX_ROWS: usize = 10;
const TEXT_SIZE: f32 = 26.0;

/// How often each bot has won since the presentation began.
#[derive(Default)]
pub struct Wins(BTreeMap<String, u32>);

impl Wins {
    pub fn count(&mut self, names: Vec<String>, winner: Option<String>) {
        for name in names {
            *self.0.entry(name.clone()).or_default() += u32::from(winner.as_ref() == Some(&name));
        }
    }

    fn rows(&self) -> Vec<[String; 3]> {
        let mut bots = Vec::from_iter(&self.0);
        bots.sort_by_key(|&(_, wins)| Reverse(wins));
        let rank = |wins: &u32| 1 + self.0.values().filter(|&other| other > wins).count();
        bots.into_iter().map(|(name, wins)| [rank(wins).to_string(), name.clone(), plural(*wins, "win")]).collect()
    }
}

/// A tournament's, if it is its matches that are presented, and else the wins so far.
pub fn show(context: &egui::Context, report: Option<&Report>, wins: &Wins) {
    let of_report = |report: &Report| {
        Vec::from_iter(report.standings.iter().map(|bot| [bot.rank_text(), bot.name.clone(), bot.rating_text()]))
    };
    let rows = report.map_or_else(|| wins.rows(), of_report);
    Area::new("interlude".into()).order(Order::Foreground).anchor(Align2::CENTER_CENTER, [0.0; 2]).show(
        context,
        |ui| {
            theme::modal_frame(context).inner_margin(28).show(ui, |ui| {
                ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
                ui.label(RichText::new("Standings").size(1.3 * TEXT_SIZE).strong());
                Grid::new("rows").spacing([28.0, 8.0]).show(ui, |ui| {
                    for row in rows.iter().take(MAX_ROWS) {
                        for cell in row {
                            ui.label(RichText::new(shortened(cell, 40)).size(TEXT_SIZE));
                        }
                        ui.end_row();
                    }
                });
            });
        },
    );
}
