//! Turns the keys and the pointer of a person who has a seat into commands for their robots.

use std::collections::BTreeMap;

use bevy_egui::egui::{Key, PointerButton, Response, Ui};
use rectangles_core::{Move, Pos, Rect, Seat};

use super::human::{Human, RobotCommand};
use super::overlay::{Overlay, tag};
use crate::viewer::theme;

const MOVE_KEYS: [(Key, Move); 5] = [
    (Key::ArrowUp, Move::North),
    (Key::ArrowRight, Move::East),
    (Key::ArrowDown, Move::South),
    (Key::ArrowLeft, Move::West),
    (Key::X, Move::Stay),
];

#[derive(Default)]
pub struct Steering {
    dragged_from: Option<Pos>,
}

impl Steering {
    /// `selected` is the number of the robot that gets the commands.
    pub fn show(&mut self, ui: &Ui, view: &Response, overlay: &Overlay, human: &Human, selected: &mut usize) {
        let rules = overlay.game().rules();
        let commands = human.commands();
        read_keys(ui, human, selected, rules.robots);

        let cell_at = |point| rules.bounds().clamp(overlay.transform.cell_at(point));
        if view.drag_started_by(PointerButton::Primary) {
            self.dragged_from = ui.input(|input| input.pointer.press_origin()).map(cell_at);
        }
        if let Some(cell) = view.interact_pointer_pos().map(cell_at) {
            if view.secondary_clicked() {
                human.send(*selected, RobotCommand::WalkTo(cell));
            }
            if let Some(corner) = self.dragged_from {
                let rect = Rect::new(corner, cell);
                let gain = overlay.game().board().gain(rect);
                draw_dragged_rect(overlay, human.seat, rect, gain);
                if view.drag_stopped() && gain > 0 {
                    *selected = nearest_free_robot(overlay.team(human.seat), &commands, rect).unwrap_or(*selected);
                    human.send(*selected, RobotCommand::Draw(rect));
                }
            }
        }
        if !view.dragged() {
            self.dragged_from = None;
        }

        draw_commands(overlay, human.seat, &commands);
    }
}

fn read_keys(ui: &Ui, human: &Human, selected: &mut usize, team_size: usize) {
    if theme::shortcut(ui, Key::E) {
        *selected = (*selected + 1) % team_size;
    }
    if theme::shortcut(ui, Key::Q) {
        *selected = (*selected + team_size - 1) % team_size;
    }
    for (key, step) in MOVE_KEYS {
        if theme::shortcut(ui, key) {
            human.send(*selected, RobotCommand::Steer(step));
        }
    }
}

/// Of the robots with nothing to draw, the nearest to a rectangle.
fn nearest_free_robot(team: &[Option<Pos>], commands: &BTreeMap<usize, RobotCommand>, rect: Rect) -> Option<usize> {
    let free = (0..team.len()).filter(|robot| !matches!(commands.get(robot), Some(RobotCommand::Draw(_))));
    free.min_by_key(|&robot| team[robot].map(|pos| pos.distance(rect.clamp(pos))))
}

fn draw_dragged_rect(overlay: &Overlay, seat: Seat, rect: Rect, gain: i32) {
    overlay.outline(rect, theme::seat(seat));
    let text = if gain > 0 { format!("+{gain}") } else { "no points".to_owned() };
    tag(overlay.painter, overlay.transform.area(rect).center(), &text, 14.0);
}

fn draw_commands(overlay: &Overlay, seat: Seat, commands: &BTreeMap<usize, RobotCommand>) {
    let colour = theme::seat(seat);
    for (&robot, &command) in commands {
        let Some(here) = overlay.team(seat)[robot] else { continue };
        let goal = match command {
            RobotCommand::Steer(step) => here.after(step).after(step),
            RobotCommand::WalkTo(goal) => goal,
            RobotCommand::Draw(rect) => {
                overlay.outline(rect, colour);
                rect.clamp(here)
            }
        };
        overlay.dashes(&[overlay.transform.centre(here), overlay.transform.centre(goal)], colour);
    }
}
