//! What is drawn over the cells: the frame, the robots, closing rectangles, marks and fog.

use bevy_egui::egui::{self, Align2, Color32, FontId, Painter, Pos2, Shape, Stroke, StrokeKind, vec2};
use rectangles_core::{Game, Pos, Rect, Seat, seat_letter};

use super::camera::Transform;
use super::playback::{FLASH_SECONDS, Flash, Playback};
use super::timeline::Timeline;
use crate::viewer::theme;

const INK: Color32 = Color32::from_gray(20);
/// A smaller robot is a plain dot.
const MIN_RADIUS_FOR_LETTER: f32 = 5.0;
/// A longer line gets longer dashes.
const MAX_DASHES: f32 = 400.0;
/// Up to this many at once, even the smallest claims show their points.
const FEW_FLASHES: usize = 6;
/// The room that a claim's points take.
const POINTS_TAG: egui::Vec2 = vec2(52.0, 24.0);

pub struct Overlay<'a> {
    pub painter: &'a Painter,
    pub transform: Transform,
    pub timeline: &'a Timeline,
    pub playback: &'a Playback,
}

impl Overlay<'_> {
    /// The game at the round shown.
    pub fn game(&self) -> &Game {
        self.playback.painting.game()
    }

    pub fn team(&self, seat: Seat) -> &[Option<Pos>] {
        let team_size = self.game().rules().robots;
        &self.game().robots()[seat * team_size..][..team_size]
    }

    /// Where a robot is on the screen, part of the way to its next cell.
    pub fn robot_at(&self, id: usize) -> Option<Pos2> {
        let record = &self.timeline.record;
        let round = self.playback.round();
        let here = self.game().robots().get(id).copied().flatten()?;
        let next = if round < self.timeline.last_round {
            record.rules.bounds().clamp(here.after(record.moves_of(round + 1)[id]))
        } else {
            here
        };
        Some(self.transform.centre(here).lerp(self.transform.centre(next), self.playback.glide as f32))
    }

    pub fn robot_radius(&self) -> f32 {
        self.transform.robot_radius()
    }

    /// All but the robots of the seat that `stands_out` are faint.
    pub fn robots(&self, visible: &[Option<Pos>], stands_out: Option<Seat>) {
        let radius = self.robot_radius();
        let view = self.painter.clip_rect().expand(radius);
        let mut faint = self.painter.clone();
        faint.multiply_opacity(0.4);
        for id in (0..visible.len()).filter(|&id| visible[id].is_some()) {
            if let Some(centre) = self.robot_at(id)
                && view.contains(centre)
            {
                let seat = id / self.game().rules().robots;
                let painter = if stands_out.is_none_or(|other| other == seat) { self.painter } else { &faint };
                draw_robot(painter, centre, radius, seat, seat_letter(seat));
            }
        }
    }

    /// A rectangle that has just closed lights up, sends out a ripple, and shows its points.
    pub fn flashes(&self) {
        // The largest come first, so that their points get the room.
        let mut flashes = self.playback.flashes.clone();
        flashes.sort_by_key(|flash| std::cmp::Reverse(flash.claim.cells));
        let mut tags: Vec<Pos2> = Vec::new();
        for Flash { claim, age } in flashes {
            let progress = (age / FLASH_SECONDS) as f32;
            let opacity = 1.0 - progress;
            let area = self.transform.area(claim.rect);

            let glow = theme::faded(Color32::WHITE, 0.7 * opacity.powi(3));
            self.painter.rect_filled(self.transform.area(claim.rect.inside()), 0.0, glow);

            let ripple = Stroke::new(3.0 * opacity, theme::faded(theme::seat(claim.seat), opacity));
            self.painter.rect_stroke(area.expand(14.0 * progress), 2.0, ripple, StrokeKind::Outside);

            let has_room_for_points = area.size().min_elem() > 36.0 || self.playback.flashes.len() <= FEW_FLASHES;
            let centre = area.center() - vec2(0.0, 14.0 * progress);
            let is_taken =
                tags.iter().any(|other| egui::Rect::from_center_size(*other, 2.0 * POINTS_TAG).contains(centre));
            if has_room_for_points && !is_taken {
                tags.push(centre);
                let mut fading = self.painter.clone();
                fading.multiply_opacity((3.0 * opacity).min(1.0));
                tag(&fading, centre, &format!("+{}", claim.cells), 15.0);
            }
        }
    }

    pub fn outline(&self, rect: Rect, colour: Color32) {
        let corners = rect.corners().map(|corner| self.transform.centre(corner));
        self.dashes(&[corners[0], corners[1], corners[2], corners[3], corners[0]], colour);
    }

    /// A dashed line on a pale one, so that it shows on ground of any colour.
    pub fn dashes(&self, points: &[Pos2], colour: Color32) {
        self.painter.line(points.to_vec(), Stroke::new(3.5, theme::faded(Color32::WHITE, 0.8)));
        let length: f32 = points.windows(2).map(|pair| pair[0].distance(pair[1])).sum();
        let dash = (length / MAX_DASHES).max(5.0);
        self.painter.extend(Shape::dashed_line(points, Stroke::new(1.8, colour), dash, dash * 0.7));
    }
}

/// The board's shadow and frame. The cells go on top.
pub fn draw_frame(painter: &Painter, transform: Transform, bounds: Rect) {
    let outer = transform.area(bounds).expand(5.0);
    let shadow = egui::Shadow { offset: [0, 5], blur: 20, spread: 0, color: Color32::from_black_alpha(110) };
    painter.add(shadow.as_shape(outer, 0));
    painter.rect_filled(outer, 1.0, INK);
}

pub fn draw_robot(painter: &Painter, centre: Pos2, radius: f32, seat: Seat, sign: impl ToString) {
    let colour = theme::seat(seat);
    painter.circle_filled(centre, radius + 1.0, INK);
    if radius < MIN_RADIUS_FOR_LETTER {
        painter.circle_filled(centre, radius, colour);
        return;
    }
    painter.circle_filled(centre, radius, Color32::WHITE);
    painter.circle_filled(centre, radius * 0.84, colour);
    let font = FontId::proportional((radius * 1.25).round());
    painter.text(centre, Align2::CENTER_CENTER, sign, font, theme::ink_on(colour));
}

/// White words on a dark pill.
pub fn tag(painter: &Painter, centre: Pos2, text: &str, size: f32) {
    let words = painter.layout_no_wrap(text.to_owned(), FontId::proportional(size), Color32::WHITE);
    let area = egui::Rect::from_center_size(centre, words.size());
    painter.rect_filled(area.expand2(vec2(5.0, 2.0)), 4.0, Color32::from_black_alpha(240));
    painter.galley(area.min, words, Color32::WHITE);
}
