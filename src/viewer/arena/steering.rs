//! Turns the keys and the pointer of a person who has a seat into orders, and draws those on the board.

use std::collections::BTreeSet;

use bevy_egui::egui::{Key, PointerButton, Response, Ui, vec2};
use rectangles_core::{Move, Pos, Rect, Seat};

use super::human::Human;
use super::orders::{Command, Orders, why_worthless};
use super::overlay::{Overlay, draw_robot, tag};
use crate::viewer::theme;

const MOVE_KEYS: [(Key, Move); 4] = [
    (Key::ArrowUp, Move::North),
    (Key::ArrowRight, Move::East),
    (Key::ArrowDown, Move::South),
    (Key::ArrowLeft, Move::West),
];
/// For how long the board says why a job went wrong.
const SETBACK_ROUNDS: u32 = 12;
/// With more, their tags would hide the board.
const MAX_TAGGED_ROBOTS: usize = 16;

#[derive(Default)]
pub struct Steering {
    /// The robots that the next order is for. With none, a rectangle takes idle ones.
    pub selected: BTreeSet<usize>,
    dragged_from: Option<Pos>,
}

impl Steering {
    /// `hovered` is the person's own robot under the pointer.
    pub fn show(&mut self, ui: &Ui, view: &Response, overlay: &Overlay, human: &Human, hovered: Option<usize>) {
        let controls = &mut *human.controls();
        self.read_keys(ui, overlay, &mut controls.orders);
        self.read_clicks(ui, view, overlay, &mut controls.orders, hovered);
        draw_orders(overlay, human.seat, &controls.orders, controls.assistant.is_some());
        for robot in &self.selected {
            overlay.halo(human.seat * overlay.game().rules().robots + robot);
        }
        if let Some(rect) = self.read_drag(ui, view, overlay, human.seat) {
            controls.orders.add_job(overlay.game(), rect, self.selected.iter().copied().collect());
            ui.ctx().request_repaint();
        }
    }

    pub fn toggle(&mut self, robot: usize) {
        if !self.selected.remove(&robot) {
            self.selected.insert(robot);
        }
    }

    fn read_keys(&mut self, ui: &Ui, overlay: &Overlay, orders: &mut Orders) {
        let team_size = overlay.game().rules().robots;
        let first = self.selected.first().copied();
        if theme::shortcut(ui, Key::E) {
            self.selected = [first.map_or(0, |robot| (robot + 1) % team_size)].into();
        }
        if theme::shortcut(ui, Key::Q) {
            self.selected = [(first.unwrap_or(0) + team_size - 1) % team_size].into();
        }
        if theme::shortcut(ui, Key::A) {
            self.selected = (0..team_size).collect();
        }
        if theme::shortcut(ui, Key::Escape) {
            self.selected.clear();
        }
        if theme::shortcut(ui, Key::X) {
            for &robot in &self.selected {
                orders.stop(robot);
            }
        }
        for (key, step) in MOVE_KEYS {
            if theme::shortcut(ui, key) {
                self.selected.insert(first.unwrap_or(0));
                self.command(orders, Command::Steer(step));
            }
        }
    }

    fn read_clicks(
        &mut self,
        ui: &Ui,
        view: &Response,
        overlay: &Overlay,
        orders: &mut Orders,
        hovered: Option<usize>,
    ) {
        if view.clicked() {
            if !ui.input(|input| input.modifiers.shift) {
                self.selected.clear();
            }
            if let Some(robot) = hovered {
                self.toggle(robot);
            }
        }
        if let Some(point) = view.interact_pointer_pos().filter(|_| view.secondary_clicked()) {
            let cell = overlay.game().rules().bounds().clamp(overlay.transform.cell_at(point));
            if self.selected.is_empty() {
                orders.cancel_job_at(cell);
            } else {
                self.command(orders, Command::WalkTo(cell));
            }
        }
    }

    /// Returns the rectangle once it is let go.
    fn read_drag(&mut self, ui: &Ui, view: &Response, overlay: &Overlay, seat: Seat) -> Option<Rect> {
        let cell_at = |point| overlay.game().rules().bounds().clamp(overlay.transform.cell_at(point));
        if view.drag_started_by(PointerButton::Primary) {
            self.dragged_from = ui.input(|input| input.pointer.press_origin()).map(cell_at);
        }
        let corner = if view.dragged() { self.dragged_from } else { self.dragged_from.take() };
        let rect = Rect::new(corner?, cell_at(view.interact_pointer_pos()?));

        let board = overlay.game().board();
        let text = why_worthless(board, rect).map_or_else(|| format!("+{}", board.gain(rect)), str::to_owned);
        overlay.outline(rect, theme::seat(seat));
        tag(overlay.painter, overlay.transform.area(rect).center(), &text, 14.0);
        view.drag_stopped().then_some(rect)
    }

    fn command(&self, orders: &mut Orders, command: Command) {
        orders.commands.extend(self.selected.iter().map(|&robot| (robot, command)));
    }
}

fn draw_orders(overlay: &Overlay, seat: Seat, orders: &Orders, has_assistant: bool) {
    let colour = theme::seat(seat);
    let centre_of = |rect| overlay.transform.area(rect).center();
    for job in &orders.jobs {
        overlay.outline(job.rect, colour);
        if !job.crew.iter().any(|&robot| orders.job_of(robot) == Some(job)) {
            tag(overlay.painter, centre_of(job.rect), "queued", 12.0);
        }
    }

    let team = overlay.team(seat);
    for (robot, &here) in team.iter().enumerate() {
        let (Some(here), Some(on_screen)) = (here, overlay.robot_at(seat * team.len() + robot)) else { continue };
        let goal = match orders.commands.get(&robot) {
            Some(&Command::Steer(step)) => Some(here.after(step).after(step)),
            Some(&Command::WalkTo(goal)) => Some(goal),
            None => orders.job_of(robot).map(|job| job.rect.clamp(here)),
        };
        match goal {
            Some(goal) if goal != here => overlay.dashes(&[on_screen, overlay.transform.centre(goal)], colour),
            None if !has_assistant && team.len() <= MAX_TAGGED_ROBOTS => {
                tag(overlay.painter, on_screen - vec2(0.0, overlay.robot_radius() + 12.0), "idle", 11.5);
            }
            _ => {}
        }
        // Again, so that it has its number and no rival covers it.
        draw_robot(overlay.painter, on_screen, overlay.robot_radius(), seat, robot);
    }

    // Only the latest, since two could cover each other. The panel lists them all.
    if let Some(report) = orders.reports.iter().rfind(|report| report.is_setback)
        && (report.round..report.round + SETBACK_ROUNDS).contains(&overlay.game().round())
    {
        tag(overlay.painter, centre_of(report.rect) + vec2(0.0, 20.0), &report.text, 13.0);
    }
}
