//! The layers that explain a bot: its marks and alarms, one robot's trail, and what it cannot see.

use bevy_egui::egui::{Color32, Stroke, StrokeKind, vec2};

use super::overlay::{Overlay, tag};
use crate::viewer::theme;
use rectangles_core::Mark;
use rectangles_core::{Pos, Rect, Seat};

const TRAIL_ROUNDS: u32 = 40;

impl Overlay<'_> {
    fn marks_of(&self, seat: Seat, robot: Option<usize>) -> impl Iterator<Item = &Mark> {
        let marks = self.reel.record.logs[seat].marks_at(self.playback.round() + 1).iter();
        marks.filter(move |mark| {
            self.playback.painting.game().end().is_none()
                && (robot.is_none() || mark.robot.is_none() || mark.robot == robot)
        })
    }

    /// A bot may mark any coordinates at all.
    fn on_board(&self, pos: Pos) -> Pos {
        self.reel.record.rules.bounds().clamp(pos)
    }

    /// The shapes that came with the move now under way: all of a seat's, or one robot's.
    pub fn marks(&self, seat: Seat, robot: Option<usize>) {
        let colour = theme::seat(seat).lerp_to_gamma(Color32::BLACK, 0.2);
        for mark in self.marks_of(seat, robot) {
            if let Some(cell) = mark.cell.map(|cell| self.on_board(cell)) {
                let area = self.lens.area(Rect::new(cell, cell)).expand(1.0);
                self.painter.rect(
                    area,
                    2.0,
                    theme::faded(Color32::WHITE, 0.4),
                    Stroke::new(2.0, colour),
                    StrokeKind::Outside,
                );
            }
            mark.line
                .iter()
                .for_each(|ends| self.dashes(&ends.map(|end| self.lens.centre(self.on_board(end))), colour));
            mark.rect.iter().for_each(|&[a, b]| self.outline(Rect::new(self.on_board(a), self.on_board(b)), colour));
        }
    }

    pub fn alarms_and_labels(&self, seat: Seat, only: Option<usize>) {
        let (record, radius) = (&self.reel.record, self.robot_radius());
        let robot_at =
            |robot: usize| self.robot_at(seat * record.rules.robots + robot).filter(|_| robot < record.rules.robots);
        let statuses = record.logs[seat].statuses_at(self.playback.round() + 1, record.rules.robots);
        for centre in
            statuses.into_iter().flatten().filter(|status| status.chased).filter_map(|status| robot_at(status.robot))
        {
            self.painter.circle_stroke(centre, radius + 3.5, Stroke::new(2.5, theme::ALARM));
        }
        for mark in self.marks_of(seat, only) {
            let shape = mark
                .cell
                .or(mark.line.or(mark.rect).map(|[a, b]| Rect::new(self.on_board(a), self.on_board(b)).centre()));
            let anchor = shape.map(|cell| self.lens.centre(self.on_board(cell))).or(mark.robot.and_then(robot_at));
            if let Some((label, anchor)) = mark.label.as_ref().zip(anchor) {
                tag(self.painter, anchor - vec2(0.0, radius + 13.0), label, 11.5);
            }
        }
    }

    pub fn halo(&self, id: usize) {
        if let Some(centre) = self.robot_at(id) {
            self.painter.circle_stroke(centre, self.robot_radius() + 7.0, Stroke::new(4.0, Color32::WHITE));
            self.painter.circle_stroke(centre, self.robot_radius() + 7.0, Stroke::new(2.0, Color32::from_gray(20)));
        }
    }

    /// Moves cannot be undone at the board's edge, so the trail is worked out forward from a key frame.
    pub fn trail(&self, id: usize) {
        let (record, now) = (&self.reel.record, self.playback.round());
        let start = self.reel.key_frame(now.saturating_sub(TRAIL_ROUNDS)).game();
        let mut cells = Vec::from_iter(start.robots()[id]);
        for round in start.round() + 1..=now {
            cells.extend(cells.last().map(|cell| self.on_board(cell.after(record.moves_of(round)[id]))));
        }
        let recent = &cells[cells.len().saturating_sub(TRAIL_ROUNDS as usize)..];
        for (age, &cell) in recent.iter().rev().enumerate() {
            let (size, fade) = ((self.lens.cell * 0.2).max(1.5), 1.0 - age as f32 / TRAIL_ROUNDS as f32);
            self.painter.circle(
                self.lens.centre(cell),
                size,
                theme::faded(Color32::WHITE, fade),
                Stroke::new(1.2, Color32::BLACK.gamma_multiply(fade)),
            );
        }
    }

    /// Dims the cells on which a seat would not see a robot.
    pub fn fog(&self, seat: Seat) {
        let (game, rules) = (self.playback.painting.game(), self.reel.record.rules);
        let radius = rules.vision.unwrap_or(0).min((rules.width + rules.height) as u32) as i32;
        let (in_view, own) = (
            self.lens.cells_in(self.painter.clip_rect()).overlap(rules.bounds()),
            &game.robots()[seat * rules.robots..][..rules.robots],
        );
        let mut mesh = bevy_egui::egui::Mesh::default();
        for y in in_view.top..=in_view.bottom {
            let reach = |robot: &Pos| {
                Some(radius - (robot.y - y).abs())
                    .filter(|&reach| reach >= 0)
                    .map(|reach| (robot.x - reach, robot.x + reach))
            };
            let mut lit: Vec<(i32, i32)> =
                own.iter().flatten().filter_map(reach).chain([(rules.width, rules.width)]).collect();
            lit.sort_unstable();
            let mut dark_from = 0;
            for (from, to) in lit {
                if from > dark_from {
                    mesh.add_colored_rect(
                        self.lens.area(Rect::new(Pos::new(dark_from, y), Pos::new(from - 1, y))),
                        Color32::from_black_alpha(185),
                    );
                }
                dark_from = dark_from.max(to + 1);
            }
        }
        self.painter.add(mesh);
    }
}
