//! The overlay with the rules in brief and every shortcut.

use bevy_egui::egui::{self, Grid, Modal, RichText, ScrollArea, Ui};

use super::theme;

const RULES: &str = "Robots paint the cells that they stand on, and paint is the thin lines. When one player's paint \
                     runs all the way round a rectangle, the cells inside are claimed for good: those are the blocks \
                     of colour, and each cell is a point.";

/// Groups of keys, each key with what it does.
const KEYS: [(&str, &[(&str, &str)]); 5] = [
    (
        "Time",
        &[
            ("Space", "Play or pause"),
            ("Left, Right", "Step"),
            ("Page Up, Down", "Previous or next event"),
            ("Home, End", "First or last round"),
            ("+, -", "Faster or slower"),
            ("R, N", "Again, or with a new seed"),
        ],
    ),
    (
        "Board",
        &[
            ("Wheel, drag", "Zoom and pan"),
            ("F", "Fit the board"),
            ("Click", "Select a robot"),
            ("M", "Every bot's marks"),
            ("P", "Patterns as well as colours"),
        ],
    ),
    (
        "When you have a seat",
        &[
            ("Drag", "Queue a rectangle"),
            ("Click, Shift+click", "Select one robot, or several"),
            ("Q, E, A, Esc", "Previous, next, all or none"),
            ("Right click", "Send them there, or cancel"),
            ("Arrows, X", "Steer them, or stop them"),
        ],
    ),
    (
        "Window",
        &[
            ("F2, F3, F4", "Arena, Tournament, Puzzles"),
            ("S", "Match set-up"),
            ("F11", "Present in full screen"),
            ("Ctrl+O", "Open a file"),
            ("T", "Light or dark"),
            ("F1", "This help"),
        ],
    ),
    (
        "Puzzles",
        &[
            ("F5 to F8", "Choose the puzzle"),
            ("Arrows, Enter", "Choose a cell"),
            ("N, R", "New game, restart"),
            ("Z, Y", "Undo, redo"),
            ("H, W, S", "Hint, can it be won, solve"),
        ],
    ),
];

/// Returns whether it stays open.
pub fn show(context: &egui::Context) -> bool {
    let modal = Modal::new("help".into()).frame(theme::modal_frame(context)).show(context, |ui| {
        ui.set_width(700.0);
        ui.heading("How to read the board");
        ui.label(RULES);
        ScrollArea::vertical().max_height(context.viewport_rect().height() - 230.0).show(ui, |ui| {
            ui.columns(2, |columns| {
                for (index, (title, keys)) in KEYS.into_iter().enumerate() {
                    key_group(&mut columns[index % 2], title, keys);
                }
            });
        });
        ui.add_space(6.0);
        theme::primary_button(ui, "Close").clicked()
    });
    let close_clicked = modal.inner;
    !close_clicked && !modal.should_close()
}

fn key_group(ui: &mut Ui, title: &str, keys: &[(&str, &str)]) {
    theme::section(ui, title);
    Grid::new(title).min_col_width(115.0).min_row_height(16.0).show(ui, |ui| {
        for &(key, action) in keys {
            ui.label(RichText::new(key).monospace());
            ui.label(action);
            ui.end_row();
        }
    });
}
