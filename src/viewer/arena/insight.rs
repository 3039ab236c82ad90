//! The layers that explain a bot: its marks and alarms, one robot's trail, and what it cannot see.

use bevy_egui::egui::{Color32, Mesh, Pos2, Stroke, vec2};
use rectangles_core::{Pos, Rect, Seat};
use rectangles_render::{Anchor, Shapes};

use super::overlay::{Overlay, tag};
use crate::viewer::theme;

const TRAIL_ROUNDS: u32 = 40;
const FOG: Color32 = Color32::from_black_alpha(185);

impl Overlay<'_> {
    /// The shapes that came with the move now under way: all of a seat's, or one robot's.
    pub fn marks(&self, seat: Seat, only_robot: Option<usize>) {
        self.paths(&self.shapes_of(seat, only_robot), seat);
    }

    pub fn paths(&self, shapes: &Shapes, seat: Seat) {
        let colour = theme::seat(seat).lerp_to_gamma(Color32::BLACK, 0.2);
        for path in &shapes.paths {
            self.dashes(&Vec::from_iter(path.iter().map(|&point| self.transform.point(point))), colour);
        }
    }

    /// A ring round each robot that thinks it is chased.
    pub fn alarms(&self, seat: Seat) {
        let record = &self.timeline.record;
        let statuses = record.logs[seat].statuses_at(self.playback.round() + 1, record.rules.robots);
        for status in statuses.into_iter().flatten() {
            if status.chased
                && let Some(centre) = self.team_robot_at(seat, status.robot)
            {
                self.painter.circle_stroke(centre, self.robot_radius() + 3.5, Stroke::new(2.5, theme::ALARM));
            }
        }
    }

    pub fn labels(&self, seat: Seat, only_robot: Option<usize>) {
        for label in self.shapes_of(seat, only_robot).labels {
            let anchor = match label.anchor {
                Anchor::Point(point) => Some(self.transform.point(point)),
                Anchor::Robot(robot) => self.team_robot_at(seat, robot),
            };
            if let Some(anchor) = anchor {
                self.label(anchor, &label.text);
            }
        }
    }

    pub fn label(&self, anchor: Pos2, text: &str) {
        tag(self.painter, anchor - vec2(0.0, self.robot_radius() + 13.0), text, 11.5);
    }

    pub fn halo(&self, id: usize) {
        let Some(centre) = self.robot_at(id) else { return };
        let radius = self.robot_radius() + 7.0;
        self.painter.circle_stroke(centre, radius, Stroke::new(4.0, Color32::WHITE));
        self.painter.circle_stroke(centre, radius, Stroke::new(2.0, Color32::from_gray(20)));
    }

    /// Moves cannot be undone at the board's edge, so the trail is worked out forward from a key frame.
    pub fn trail(&self, id: usize) {
        let now = self.playback.round();
        let start = self.timeline.key_frame(now.saturating_sub(TRAIL_ROUNDS)).game();
        let Some(mut cell) = start.robots()[id] else { return };
        let mut cells = vec![cell];
        for round in start.round() + 1..=now {
            cell = start.rules().bounds().clamp(cell.after(self.timeline.record.moves_of(round)[id]));
            cells.push(cell);
        }

        let radius = (self.transform.cell * 0.2).max(1.5);
        for (age, &cell) in cells.iter().rev().take(TRAIL_ROUNDS as usize).enumerate() {
            let opacity = 1.0 - age as f32 / TRAIL_ROUNDS as f32;
            let outline = Stroke::new(1.2, Color32::BLACK.gamma_multiply(opacity));
            self.painter.circle(self.transform.centre(cell), radius, theme::faded(Color32::WHITE, opacity), outline);
        }
    }

    /// Dims the cells on which a seat would not see a robot. In each row those are the gaps between the robots' spans.
    pub fn fog(&self, seat: Seat) {
        let rules = self.timeline.record.rules;
        let radius = rules.vision.unwrap_or(0).min((rules.width + rules.height) as u32) as i32;
        let in_view = self.transform.cells_in(self.painter.clip_rect()).overlap(rules.bounds());

        let mut mesh = Mesh::default();
        for y in in_view.top..=in_view.bottom {
            let span_seen = |robot: &Pos| {
                let reach = radius - (robot.y - y).abs();
                (reach >= 0).then_some((robot.x - reach, robot.x + reach))
            };
            let mut spans: Vec<(i32, i32)> = self.team(seat).iter().flatten().filter_map(span_seen).collect();
            // A span just past the edge ends the last gap.
            spans.push((rules.width, rules.width));
            spans.sort_unstable();

            let mut gap_start = 0;
            for (from, to) in spans {
                if from > gap_start {
                    let gap = Rect::new(Pos::new(gap_start, y), Pos::new(from - 1, y));
                    mesh.add_colored_rect(self.transform.area(gap), FOG);
                }
                gap_start = gap_start.max(to + 1);
            }
        }
        self.painter.add(mesh);
    }

    fn shapes_of(&self, seat: Seat, only_robot: Option<usize>) -> Shapes {
        let is_over = self.game().end().is_some();
        let marks = if is_over { &[] } else { self.timeline.record.logs[seat].marks_at(self.playback.round() + 1) };
        let shown =
            marks.iter().filter(|mark| only_robot.is_none() || mark.robot.is_none() || mark.robot == only_robot);
        Shapes::of(shown, self.game().rules())
    }

    /// A bot may name any robot at all.
    fn team_robot_at(&self, seat: Seat, robot: usize) -> Option<Pos2> {
        let team_size = self.timeline.record.rules.robots;
        if robot >= team_size {
            return None;
        }
        self.robot_at(seat * team_size + robot)
    }
}
