//! The menu that saves the match on the screen as a picture, a page or a replay.

use std::path::Path;

use bevy_egui::egui::Ui;
use rectangles_bots::BotSpec;
use rectangles_core::{Seat, seat_letter};
use rectangles_render::{Painting, PictureOptions, Player, write_gif, write_png};

use super::match_view::MatchView;
use crate::outputs::{Kind, Outputs};
use crate::viewer::shared::SharedState;

const PICTURE_PIXELS: u32 = 1600;
const ANIMATION_PIXELS: u32 = 600;

/// No file of the `bots` is ever replaced.
pub fn menu(ui: &mut Ui, shared: &mut SharedState, view: &MatchView, bots: &[BotSpec]) {
    let round = view.round();
    let patterns = shared.settings.patterns;
    let resolver = shared.resolver.clone();
    let bots = bots.to_vec();
    let check = move |path: &Path, kind| Outputs::playing(&resolver, &bots).file(path, kind);
    let mut record_if_clicked = |text: &str| if ui.button(text).clicked() { view.record_to_share() } else { None };

    if let Some(record) = record_if_clicked("This round as a PNG…") {
        let check = check.clone();
        shared.ask_to_save("Save a picture", "board.png", move |path| {
            let painting = Painting::at(&record, round);
            let options = PictureOptions::plain(PICTURE_PIXELS, patterns);
            check(path, Kind::Png)?.write(|out| write_png(&record, &painting, &options, out))
        });
    }
    if let Some(record) = record_if_clicked("The match as a GIF…") {
        let check = check.clone();
        shared.ask_to_save("Save an animation", "match.gif", move |path| {
            let options = PictureOptions::plain(ANIMATION_PIXELS, patterns);
            check(path, Kind::Gif)?.write(|out| write_gif(&record, 0..=record.rounds(), &options, out))
        });
    }

    let with_logs = |seat: Seat| (format!("The same with {}'s log and marks…", seat_letter(seat)), vec![seat]);
    let plain_page = ("The match as a web page…".to_owned(), Vec::new());
    for (text, logs_of) in [plain_page].into_iter().chain(view.focus().seat.map(with_logs)) {
        if let Some(record) = record_if_clicked(&text) {
            let check = check.clone();
            shared.ask_to_save("Save a web page", "match.html", move |path| {
                let mut player = Player::new(&record, &logs_of)?;
                player.patterns = patterns;
                check(path, Kind::Html)?.write(|out| out.write_all(player.page().as_bytes()))
            });
        }
    }

    for (text, has_logs) in [("The replay file…", false), ("The same with all logs and marks…", true)] {
        let Some(mut record) = record_if_clicked(text) else { continue };
        if !has_logs {
            record.keep_only_logs_of(&[]);
        }
        let check = check.clone();
        shared.ask_to_save("Save the replay", "match.json", move |path| {
            check(path, Kind::Replay)?.write(|out| record.write_json(&record.game_at(record.rounds()), out))
        });
    }
}
