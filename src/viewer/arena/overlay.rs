//! What is drawn over the cells: the frame, the robots, closing rectangles, marks and fog.

use bevy_egui::egui::{self, Align2, Color32, FontId, Painter, Pos2, Shape, Stroke, StrokeKind, vec2};

use super::camera::Lens;
use super::playback::{FLASH_SECONDS, Playback};
use super::reel::Reel;
use crate::viewer::theme;
use rectangles_core::{Pos, Rect, seat_letter};

const INK: Color32 = Color32::from_gray(20);

pub struct Overlay<'a> {
    pub painter: &'a Painter,
    pub lens: Lens,
    pub reel: &'a Reel,
    pub playback: &'a Playback,
}

impl Overlay<'_> {
    /// A shadow and a frame, as a canvas on a wall has. The cells go on top.
    pub fn frame(&self) {
        let outer = self.lens.area(self.reel.record.rules.bounds()).expand(5.0);
        let shadow = egui::Shadow { offset: [0, 5], blur: 20, spread: 0, color: Color32::from_black_alpha(110) };
        self.painter.add(shadow.as_shape(outer, 0));
        self.painter.rect_filled(outer, 1.0, INK);
    }

    /// Where a robot is on the screen, part of the way to its next cell.
    pub fn robot_at(&self, id: usize) -> Option<Pos2> {
        let (record, round) = (&self.reel.record, self.playback.round());
        let here = (*self.playback.painting.game().robots().get(id)?)?;
        let next = if round < self.reel.last_round {
            record.rules.bounds().clamp(here.after(record.moves_of(round + 1)[id]))
        } else {
            here
        };
        Some(self.lens.centre(here).lerp(self.lens.centre(next), self.playback.glide as f32))
    }

    pub fn robot_radius(&self) -> f32 {
        (self.lens.cell * 0.62).max(2.5).min(self.lens.cell * 0.42 + 3.0)
    }

    pub fn robots(&self, seen: &[Option<Pos>]) {
        let (radius, team) = (self.robot_radius(), self.reel.record.rules.robots);
        let view = self.painter.clip_rect().expand(radius);
        for id in (0..seen.len()).filter(|&id| seen[id].is_some()) {
            let Some(centre) = self.robot_at(id).filter(|&centre| view.contains(centre)) else { continue };
            let colour = theme::seat(id / team);
            self.painter.circle_filled(centre, radius + 1.0, INK);
            if radius < 5.0 {
                self.painter.circle_filled(centre, radius, colour);
                continue;
            }
            self.painter.circle_filled(centre, radius, Color32::WHITE);
            self.painter.circle_filled(centre, radius * 0.84, colour);
            let font = FontId::proportional((radius * 1.25).round());
            self.painter.text(centre, Align2::CENTER_CENTER, seat_letter(id / team), font, theme::ink_on(colour));
        }
    }

    /// A rectangle that has just closed lights up, sends out a ripple, and shows its points.
    pub fn flashes(&self) {
        for &(claim, age) in &self.playback.flashes {
            let (progress, colour) = ((age / FLASH_SECONDS) as f32, theme::seat(claim.seat));
            let (fade, area) = (1.0 - progress, self.lens.area(claim.rect));
            self.painter.rect_filled(
                self.lens.area(claim.rect.inside()),
                0.0,
                theme::faded(Color32::WHITE, 0.7 * fade.powi(3)),
            );
            self.painter.rect_stroke(
                area.expand(14.0 * progress),
                2.0,
                Stroke::new(3.0 * fade, theme::faded(colour, fade)),
                StrokeKind::Outside,
            );
            if area.size().min_elem() > 36.0 {
                let mut fading = self.painter.clone();
                fading.multiply_opacity((3.0 * fade).min(1.0));
                tag(&fading, area.center() - vec2(0.0, 14.0 * progress), &format!("+{}", claim.cells), 15.0);
            }
        }
    }

    pub fn outline(&self, rect: Rect, colour: Color32) {
        let corners = rect.corners().map(|corner| self.lens.centre(corner));
        self.dashes(&[corners[0], corners[1], corners[2], corners[3], corners[0]], colour);
    }

    /// A dashed line on a pale one, so that it shows on ground of any colour.
    pub fn dashes(&self, points: &[Pos2], colour: Color32) {
        self.painter.line(points.to_vec(), Stroke::new(3.5, theme::faded(Color32::WHITE, 0.8)));
        let length: f32 = points.windows(2).map(|pair| pair[0].distance(pair[1])).sum();
        let dash = (length / 400.0).max(5.0);
        self.painter.extend(Shape::dashed_line(points, Stroke::new(1.8, colour), dash, dash * 0.7));
    }
}

/// White words on a dark pill.
pub fn tag(painter: &Painter, centre: Pos2, text: &str, size: f32) {
    let words = painter.layout_no_wrap(text.to_owned(), FontId::proportional(size), Color32::WHITE);
    let area = egui::Rect::from_center_size(centre, words.size());
    painter.rect_filled(area.expand2(vec2(5.0, 2.0)), 4.0, Color32::from_black_alpha(240));
    painter.galley(area.min, words, Color32::WHITE);
}
