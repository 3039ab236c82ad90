//! The board in the middle of the scene, and what the pointer and the keys do on it.

use bevy_egui::egui::{self, Key, PointerButton, Response, Sense, Ui, vec2};

use super::camera::{Camera, Lens};
use super::human::{Errand, Human};
use super::overlay::{Overlay, tag};
use super::playback::{Damage, Playback};
use super::reel::Reel;
use super::tiles::Tiles;
use crate::viewer::settings::Settings;
use crate::viewer::theme;
use rectangles_base::printable;
use rectangles_core::{Cell, Move, Pos, Rect, Seat, Sight, seat_letter};

/// Whom the user is looking at, and with whose eyes.
#[derive(Clone, Copy, Default)]
pub struct Focus {
    pub seat: Option<Seat>,
    /// Its number in that seat's team.
    pub robot: Option<usize>,
    pub seen_by: Option<Seat>,
}

#[derive(Default)]
pub struct BoardView {
    pub camera: Camera,
    /// Where the board was last drawn.
    pub lens: Option<Lens>,
    tiles: Tiles,
    sight: Sight,
    dragged_from: Option<Pos>,
}

impl BoardView {
    pub fn show(
        &mut self,
        ui: &mut Ui,
        reel: &Reel,
        playback: &mut Playback,
        focus: &mut Focus,
        human: Option<&Human>,
        settings: &Settings,
    ) {
        let (view, painter) = ui.allocate_painter(ui.available_size(), Sense::CLICK | Sense::DRAG);
        let fit_button = egui::Rect::from_min_size(view.rect.right_top() + vec2(-56.0, 8.0), vec2(48.0, 26.0));
        if theme::shortcut(ui, Key::F) {
            self.camera = Camera::default();
        }
        let lens = *self.lens.insert(self.camera.lens(ui, &view, reel.record.rules.bounds(), human.is_none()));
        let damage = std::mem::replace(&mut playback.damage, Damage::Cells(Vec::new()));
        let (overlay, game) = (Overlay { painter: &painter, lens, reel, playback }, playback.painting.game());
        overlay.frame();
        self.tiles.draw(&painter, lens, &playback.painting, damage, settings.patterns);

        let viewer = focus.seen_by.filter(|_| game.rules().vision.is_some());
        viewer.into_iter().for_each(|seat| {
            self.sight.update(game, seat);
            overlay.fog(seat);
        });
        let seen = if viewer.is_some() { self.sight.robots(game) } else { game.robots() };
        let team = game.rules().robots;
        let selected =
            focus.seat.zip(focus.robot).map(|(seat, robot)| seat * team + robot).filter(|&id| seen[id].is_some());
        // A person who is playing gets no look at the others' plans.
        let may_see = |seat: Seat| human.is_none() && viewer.is_none_or(|viewer| viewer == seat);
        let marked: Vec<Seat> = (0..game.players())
            .filter(|&seat| may_see(seat) && (settings.all_marks || focus.seat == Some(seat)))
            .collect();
        overlay.flashes();
        selected.into_iter().for_each(|id| overlay.trail(id));
        marked.iter().for_each(|&seat| overlay.marks(seat, focus.robot.filter(|_| !settings.all_marks)));
        // A finished board hangs better without its painters.
        if game.end().is_none() || selected.is_some() {
            overlay.robots(seen);
        }
        marked.iter().for_each(|&seat| overlay.alarms_and_labels(seat, focus.robot.filter(|_| !settings.all_marks)));
        selected.into_iter().for_each(|id| overlay.halo(id));

        let under_pointer = view.hover_pos().and_then(|pointer| {
            let reach = overlay.robot_radius().max(8.0) + 3.0;
            let near = (0..seen.len())
                .filter(|&id| seen[id].is_some())
                .filter_map(|id| Some((overlay.robot_at(id)?.distance(pointer), id)));
            near.filter(|&(distance, _)| distance <= reach)
                .min_by(|a, b| a.0.total_cmp(&b.0))
                .map(|(_, id)| (id / team, id % team))
        });
        if view.clicked() && human.is_none_or(|human| under_pointer.is_some_and(|(seat, _)| seat == human.seat)) {
            (focus.seat, focus.robot) = under_pointer.unzip();
        }
        match human {
            Some(human) => self.steer(ui, &view, &overlay, human, focus),
            None => describe_cell(&view, &overlay, under_pointer),
        }
        if self.camera.is_zoomed() && ui.put(fit_button, egui::Button::new("Fit")).on_hover_text("F").clicked() {
            self.camera = Camera::default();
        }
    }

    /// A few words in the corner of the view.
    pub fn caption(&self, ui: &Ui, text: &str) {
        tag(ui.painter(), ui.max_rect().center_top() + vec2(0.0, 14.0), text, 13.0);
    }

    fn steer(&mut self, ui: &Ui, view: &Response, overlay: &Overlay, human: &Human, focus: &mut Focus) {
        let game = overlay.playback.painting.game();
        let (team, errands) = (game.rules().robots, human.errands());
        let turn = usize::from(theme::shortcut(ui, Key::E)) + (team - 1) * usize::from(theme::shortcut(ui, Key::Q));
        let mut robot = (focus.robot.unwrap_or(0) + turn) % team;
        let keys = [Key::ArrowUp, Key::ArrowRight, Key::ArrowDown, Key::ArrowLeft]
            .into_iter()
            .zip(Move::STEPS)
            .chain([(Key::X, Move::Stay)]);
        keys.filter(|&(key, _)| theme::shortcut(ui, key)).for_each(|(_, step)| human.send(robot, Errand::Head(step)));

        let cell_at = |point| game.rules().bounds().clamp(overlay.lens.cell_at(point));
        let pointer = view.interact_pointer_pos().map(cell_at);
        if view.drag_started_by(PointerButton::Primary) {
            self.dragged_from = ui.input(|input| input.pointer.press_origin()).map(cell_at);
        }
        pointer.filter(|_| view.secondary_clicked()).into_iter().for_each(|cell| human.send(robot, Errand::Walk(cell)));
        if let Some(rect) = self.dragged_from.zip(pointer).map(|(from, to)| Rect::new(from, to)) {
            let gain = game.board().gain(rect);
            overlay.outline(rect, theme::seat(human.seat));
            tag(
                overlay.painter,
                overlay.lens.area(rect).center(),
                &if gain > 0 { format!("+{gain}") } else { "no points".to_owned() },
                14.0,
            );
            if view.drag_stopped() && gain > 0 {
                // The nearest robot with nothing to draw takes it, or else the selected one.
                let idle = (0..team).filter(|robot| {
                    !errands.iter().any(|(busy, errand)| busy == robot && matches!(errand, Errand::Draw(_)))
                });
                let walk =
                    |robot: &usize| game.robots()[human.seat * team + robot].map(|pos| pos.distance(rect.clamp(pos)));
                robot = idle.min_by_key(walk).unwrap_or(robot);
                human.send(robot, Errand::Draw(rect));
            }
        }
        self.dragged_from.take_if(|_| !view.dragged());
        (focus.seat, focus.robot) = (Some(human.seat), Some(robot));
        for (robot, errand) in errands {
            let Some(here) = game.robots()[human.seat * team + robot] else { continue };
            let goal = match errand {
                Errand::Head(step) => here.after(step).after(step),
                Errand::Walk(goal) => goal,
                Errand::Draw(rect) => {
                    overlay.outline(rect, theme::seat(human.seat));
                    rect.clamp(here)
                }
            };
            overlay.dashes(&[overlay.lens.centre(here), overlay.lens.centre(goal)], theme::seat(human.seat));
        }
    }
}

fn describe_cell(view: &Response, overlay: &Overlay, robot: Option<(Seat, usize)>) {
    let painting = &overlay.playback.painting;
    let Some(pos) = view.hover_pos().filter(|_| !view.dragged()).map(|pointer| overlay.lens.cell_at(pointer)) else {
        return;
    };
    let Some(cell) = painting.game().board().cell(pos) else { return };
    let who = |seat: Seat| format!("{} {}", seat_letter(seat), printable(&overlay.reel.record.names[seat]));
    view.clone().on_hover_ui_at_pointer(|ui| {
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
        let round = painting.changed_in(pos);
        ui.weak(format!("{}, {}", pos.x, pos.y));
        ui.label(match cell {
            Cell::Blank if round == 0 => "Blank".to_owned(),
            Cell::Blank => format!("Blanked by a collision in round {round}"),
            Cell::Painted(seat) => format!("Painted by {} in round {round}", who(seat)),
            Cell::Claimed(seat) => format!("Claimed by {} in round {round}", who(seat)),
        });
        robot
            .into_iter()
            .for_each(|(seat, robot)| _ = ui.label(format!("Robot {robot} of {}: click to follow", who(seat))));
    });
}
