//! The rectangles that rivals are about to close.
//!
//! Last round's threats are weighed again, and then random rectangles near the rivals' robots are improved by hill
//! climbing, as the rival itself might. Of two that clash, the one with the higher rate is believed.

use super::routes::{Router, min_rounds};
use super::shapes::{border_cells, bounding_box, clash, distance_to_border, random_rect_near, vary};
use super::situation::Situation;
use crate::prelude::*;

const MAX_THREATS: usize = 8;
const VARIATIONS: usize = 6;
/// The forecast's tries, as a share of the plan's.
const SHARE_OF_TRIES: f32 = 0.4;
/// A foe that is more hostile than this is not taken to be building.
const MAX_BUILDER_HOSTILITY: f32 = 0.7;
/// A cut that can wait this many rounds is worth half as much.
const PATIENCE: f32 = 10.0;

#[derive(Clone, Copy)]
pub struct Threat {
    pub seat: Seat,
    pub rect: Rect,
    /// Until it is closed.
    pub rounds: i32,
    /// Its cells, scaled down if little shows that the rival means it.
    stake: f32,
    rate: f32,
}

impl Threat {
    /// The nearest cell of its border that the rival has painted.
    pub fn nearest_paint(&self, board: &Board, from: Pos) -> Option<Pos> {
        let painted = border_cells(self.rect).filter(|&cell| board.is_painted_by(cell, self.seat));
        painted.min_by_key(|cell| cell.distance(from))
    }

    /// What it is worth for a robot to cut this rectangle, in cells for each round.
    pub fn cutting_rate(&self, situation: &Situation, robot: usize) -> f32 {
        let pos = situation.team[robot];
        if distance_to_border(self.rect, pos) > self.rounds {
            return 0.0;
        }

        let paint = self.nearest_paint(situation.board, pos);
        let walk = paint.map_or(self.rounds, |cell| cell.distance(pos).min(self.rounds));
        let denied = situation.denial_weight() * situation.rivalry(self.seat) * self.stake;
        // A cut that can wait is worth little now.
        let slack = (self.rounds - walk) as f32 / PATIENCE;
        let worth = denied / (1.0 + slack * slack);
        let time = (walk + self.rounds) as f32 / 2.0 + situation.params.overhead;
        worth / time - situation.idle_rate(&[robot])
    }
}

/// How the rounds until a rectangle is closed are worked out.
#[derive(Clone, Copy)]
enum Timing {
    LowerBound,
    Routed,
}

#[derive(Default)]
pub struct Forecast {
    /// Highest rate first.
    threats: Vec<Threat>,
    router: Router,
    /// A buffer for [`Self::weigh`].
    crew: Vec<Pos>,
}

impl Forecast {
    pub fn threats(&self) -> &[Threat] {
        &self.threats
    }

    pub fn update(&mut self, situation: &Situation, dice: &mut Dice) {
        let mut builders = vec![Vec::new(); situation.scores.len()];
        for foe in situation.foes {
            if foe.is_building() && foe.hostility() < MAX_BUILDER_HOSTILITY {
                builders[foe.seat].push(foe.pos);
            }
        }

        for old in std::mem::take(&mut self.threats) {
            self.offer(situation, old.seat, old.rect, &builders[old.seat]);
        }

        let seats: Vec<Seat> = (0..builders.len()).filter(|&seat| !builders[seat].is_empty()).collect();
        if seats.is_empty() || situation.denial_weight() == 0.0 {
            return;
        }
        for _ in 0..situation.tries(SHARE_OF_TRIES) {
            if let Some((seat, rect)) = self.starting_point(situation.board, dice, &seats, &builders) {
                self.search_from(situation, dice, seat, rect, &builders[seat]);
            }
        }
    }

    /// A known threat, the box round most of a rival's builders, or a random rectangle at one of them.
    fn starting_point(
        &self,
        board: &Board,
        dice: &mut Dice,
        seats: &[Seat],
        builders: &[Vec<Pos>],
    ) -> Option<(Seat, Rect)> {
        if !self.threats.is_empty() && dice.chance(0.4) {
            let threat = dice.pick(&self.threats);
            return Some((threat.seat, threat.rect));
        }

        let seat = dice.pick(seats);
        let builder = dice.pick(&builders[seat]);
        let round_most = bounding_box(builders[seat].iter().copied().filter(|_| dice.chance(0.8)));
        let rect = if dice.chance(0.3) { round_most } else { random_rect_near(board, dice, builder, 2)? };
        Some((seat, rect))
    }

    fn search_from(&mut self, situation: &Situation, dice: &mut Dice, seat: Seat, start: Rect, builders: &[Pos]) {
        let mut best = start;
        let mut best_rate =
            self.weigh(situation, seat, start, builders, Timing::LowerBound).map_or(0.0, |threat| threat.rate);
        for _ in 0..VARIATIONS {
            if let Some(other) = vary(situation.board, dice, best, seat, builders)
                && let Some(threat) = self.weigh(situation, seat, other, builders, Timing::LowerBound)
                && threat.rate > best_rate
            {
                best = other;
                best_rate = threat.rate;
            }
        }

        // Routing is slow, so it is left out for a rectangle that is known or cannot win.
        let mut alternatives = self.threats.iter().filter(|known| known.seat == seat && clash(known.rect, best));
        if alternatives.all(|known| known.rect != best && known.rate < best_rate) {
            self.offer(situation, seat, best, builders);
        }
    }

    /// Keeps a rectangle as a threat, in place of those that it clashes with, if its rate is above theirs.
    fn offer(&mut self, situation: &Situation, seat: Seat, rect: Rect, builders: &[Pos]) {
        let Some(threat) = self.weigh(situation, seat, rect, builders, Timing::Routed) else { return };
        let is_alternative = |known: &Threat| known.seat == seat && clash(known.rect, rect);
        if self.threats.iter().any(|known| is_alternative(known) && known.rate >= threat.rate) {
            return;
        }

        self.threats.retain(|known| !is_alternative(known));
        let place = self.threats.partition_point(|known| known.rate >= threat.rate);
        self.threats.insert(place, threat);
        self.threats.truncate(MAX_THREATS);
    }

    /// The threat that a rectangle poses, if the rival's builders on its border are drawing it.
    fn weigh(
        &mut self,
        situation: &Situation,
        seat: Seat,
        rect: Rect,
        builders: &[Pos],
        timing: Timing,
    ) -> Option<Threat> {
        let board = situation.board;
        self.crew.clear();
        self.crew.extend(builders.iter().filter(|&&pos| distance_to_border(rect, pos) == 0));
        if self.crew.is_empty() {
            return None;
        }
        let gain = board.gain(rect);
        if gain == 0 {
            return None;
        }
        let rounds = match timing {
            Timing::LowerBound => min_rounds(board, seat, rect, &self.crew),
            Timing::Routed => self.router.rounds(board, seat, rect, &self.crew, 2 * rect.perimeter())?,
        };

        // The rival is believed to mean it if much is drawn, or if a little is and most of its builders are there.
        let share_drawn = 1.0 - board.count_gaps(rect, seat) as f32 / rect.perimeter() as f32;
        let share_present = (self.crew.len() - 1) as f32 / (builders.len() as f32 - 1.0).max(1.0);
        let belief = share_drawn.max(share_present * share_present * (8.0 * share_drawn).min(1.0));
        let stake = belief * belief * belief * gain as f32;
        let rate = stake / (rounds as f32 + situation.params.overhead);
        Some(Threat { seat, rect, rounds, stake, rate })
    }
}
