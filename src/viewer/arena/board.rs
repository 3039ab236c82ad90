//! The board in the middle of the scene, and what the pointer does on it.

use bevy_egui::egui::{self, Key, Response, Sense, Ui, vec2};
use rectangles_base::{plural, printable};
use rectangles_core::{Cell, Pos, Seat, Sight, seat_letter};

use super::camera::{Camera, Transform};
use super::human::Human;
use super::overlay::{Overlay, draw_frame};
use super::playback::Playback;
use super::steering::Steering;
use super::tiles::Tiles;
use super::timeline::Timeline;
use crate::viewer::settings::Settings;
use crate::viewer::theme;

/// Whom the user is looking at, and with whose eyes.
#[derive(Clone, Copy, Default)]
pub struct Focus {
    pub seat: Option<Seat>,
    /// Its number in that seat's team.
    pub robot: Option<usize>,
    pub seen_by: Option<Seat>,
}

#[derive(Clone, Copy)]
struct HoveredRobot {
    seat: Seat,
    number: usize,
}

#[derive(Default)]
pub struct BoardView {
    pub camera: Camera,
    /// Where the board was last drawn.
    pub transform: Option<Transform>,
    tiles: Tiles,
    sight: Sight,
    pub steering: Steering,
}

impl BoardView {
    pub fn show(
        &mut self,
        ui: &mut Ui,
        timeline: &Timeline,
        playback: &mut Playback,
        focus: &mut Focus,
        human: Option<&Human>,
        settings: &Settings,
    ) {
        let (view, painter) = ui.allocate_painter(ui.available_size(), Sense::CLICK | Sense::DRAG);
        if theme::shortcut(ui, Key::F) {
            self.camera = Camera::default();
        }
        let transform = self.camera.update(ui, &view, timeline.record.rules.bounds(), human.is_none());
        self.transform = Some(transform);

        let damage = playback.take_damage();
        let overlay = Overlay { painter: &painter, transform, timeline, playback };
        let game = overlay.game();
        let has_marks = |&seat: &Seat| timeline.record.logs[seat].has_marks() && game.end().is_none();
        let stands_out = focus.seat.filter(|_| human.is_none() && !settings.all_marks).filter(has_marks);
        draw_frame(&painter, transform, game.rules().bounds());
        self.tiles.draw(&painter, transform, &playback.painting, damage, settings.patterns, stands_out);

        let seen_by = human.map(|human| human.seat).or(focus.seen_by).filter(|_| game.rules().vision.is_some());
        let mut visible = game.robots();
        if let Some(seat) = seen_by {
            overlay.fog(seat);
            self.sight.update(game, seat);
            visible = self.sight.robots(game);
        }

        // A person who is playing gets no look at the others' plans.
        let may_see = |seat: Seat| {
            human.is_none()
                && seen_by.is_none_or(|viewer| viewer == seat)
                && timeline.has_log_of(seat, game.round() + 1)
        };
        let wants_marks = |seat: Seat| settings.all_marks || focus.seat == Some(seat);
        let marked: Vec<Seat> = (0..game.players()).filter(|&seat| may_see(seat) && wants_marks(seat)).collect();
        draw_robots_and_marks(
            &overlay,
            visible,
            if human.is_some() { Focus::default() } else { *focus },
            &marked,
            settings.all_marks,
            stands_out,
        );

        let hovered = robot_under_pointer(&view, &overlay, visible);
        if let Some(human) = human {
            let own_robot = hovered.filter(|robot| robot.seat == human.seat).map(|robot| robot.number);
            self.steering.show(ui, &view, &overlay, human, own_robot);
        } else {
            if view.clicked() {
                focus.seat = hovered.map(|robot| robot.seat);
                focus.robot = hovered.map(|robot| robot.number);
            }
            describe_cell(&view, &overlay, hovered);
        }

        if self.camera.is_zoomed() {
            let place = egui::Rect::from_min_size(view.rect.right_top() + vec2(-56.0, 8.0), vec2(48.0, 26.0));
            if ui.put(place, egui::Button::new("Fit")).on_hover_text("F").clicked() {
                self.camera = Camera::default();
            }
        }
    }
}

/// The layers over the cells, from the lowest up. `marked` are the seats whose marks are shown.
fn draw_robots_and_marks(
    overlay: &Overlay,
    visible: &[Option<Pos>],
    focus: Focus,
    marked: &[Seat],
    all_marks: bool,
    stands_out: Option<Seat>,
) {
    let game = overlay.game();
    let focused_id = focus.seat.zip(focus.robot).map(|(seat, robot)| seat * game.rules().robots + robot);
    let selected = focused_id.filter(|&id| visible[id].is_some());
    let only_robot = if all_marks { None } else { focus.robot };

    overlay.flashes();
    overlay.cuts();
    if let Some(id) = selected {
        overlay.trail(id);
    }
    for &seat in marked {
        overlay.marks(seat, only_robot);
    }
    // Robots would only hide part of a finished board.
    if game.end().is_none() || selected.is_some() {
        overlay.robots(visible, stands_out);
    }
    for &seat in marked {
        overlay.alarms(seat);
        overlay.labels(seat, only_robot);
    }
    if let Some(id) = selected {
        overlay.halo(id);
    }
}

fn robot_under_pointer(view: &Response, overlay: &Overlay, visible: &[Option<Pos>]) -> Option<HoveredRobot> {
    let pointer = view.hover_pos()?;
    let ids = (0..visible.len()).filter(|&id| visible[id].is_some());
    let distances = ids.filter_map(|id| Some((id, overlay.robot_at(id)?.distance(pointer))));
    let (id, distance) = distances.min_by(|(_, a), (_, b)| a.total_cmp(b))?;

    let reach = overlay.robot_radius().max(8.0) + 3.0;
    let team_size = overlay.game().rules().robots;
    (distance <= reach).then_some(HoveredRobot { seat: id / team_size, number: id % team_size })
}

fn describe_cell(view: &Response, overlay: &Overlay, robot: Option<HoveredRobot>) {
    if view.dragged() || view.ctx.memory(|memory| memory.top_modal_layer().is_some()) {
        return;
    }
    let Some(pointer) = view.hover_pos() else { return };
    let pos = overlay.transform.cell_at(pointer);
    let Some(cell) = overlay.game().board().cell(pos) else { return };

    let round = overlay.playback.painting.changed_in(pos);
    let who =
        |seat: Seat, round: u32| format!("{} {}", seat_letter(seat), printable(overlay.timeline.name(seat, round)));
    view.clone().on_hover_ui_at_pointer(|ui| {
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
        ui.weak(format!("{}, {}", pos.x, pos.y));
        ui.label(match cell {
            Cell::Blank if round == 0 => "Blank".to_owned(),
            Cell::Blank => format!("Blanked by a collision in round {round}"),
            Cell::Painted(seat) => format!("Painted by {} in round {round}", who(seat, round)),
            Cell::Claimed(seat) => format!("Claimed by {} in round {round}", who(seat, round)),
        });
        let wet_rounds = overlay.game().wet_rounds(pos);
        if wet_rounds > 0 {
            ui.label(format!("Wet for {}", plural(wet_rounds, "more round")));
        }
        if let Some(HoveredRobot { seat, number }) = robot {
            ui.label(format!("Robot {number} of {}: click to follow", who(seat, overlay.game().round())));
        }
    });
}
