//! The rectangles that rivals are about to close.

use super::judgement::Situation;
use super::routes::{Router, least_rounds};
use super::shapes::{clash, distance_to_border, hull, sprout, vary};
use crate::prelude::*;

const MOST_THREATS: usize = 8;
const VARIATIONS: usize = 6;

#[derive(Clone, Copy)]
pub struct Threat {
    pub seat: Seat,
    pub rect: Rect,
    pub rounds: i32,
    /// Its cells, scaled down if little shows that the rival means it.
    pub stake: f32,
    rate: f32,
}

#[derive(Default)]
pub struct Forecast {
    threats: Vec<Threat>,
    router: Router,
    crew: Vec<Pos>,
}

impl Threat {
    /// The nearest cell of its paint.
    pub fn weak_point(&self, board: &Board, from: Pos) -> Option<Pos> {
        let border = (0..self.rect.perimeter()).map(|steps| self.rect.border_cell(steps));
        border.filter(|&cell| board.is_painted_by(cell, self.seat)).min_by_key(|cell| cell.distance(from))
    }
}

impl Forecast {
    pub fn threats(&self) -> &[Threat] {
        &self.threats
    }

    pub fn update(&mut self, situation: &Situation, dice: &mut Dice) {
        let mut builders = vec![Vec::new(); situation.scores.len()];
        for foe in situation.foes.iter().filter(|foe| foe.is_building() && foe.hostility() < 0.7) {
            builders[foe.seat].push(foe.pos);
        }
        for old in std::mem::take(&mut self.threats) {
            self.offer(situation, old.seat, old.rect, &builders[old.seat]);
        }
        let seats = Vec::from_iter((0..builders.len()).filter(|&seat| !builders[seat].is_empty()));
        for _ in 0..if seats.is_empty() || situation.spite() == 0.0 { 0 } else { situation.tries(0.4) } {
            let (seat, first) = if !self.threats.is_empty() && dice.chance(0.4) {
                let threat = dice.pick(&self.threats);
                (threat.seat, Some(threat.rect))
            } else {
                let seat = dice.pick(&seats);
                let (near, some) =
                    (dice.pick(&builders[seat]), hull(builders[seat].iter().copied().filter(|_| dice.chance(0.8))));
                (seat, if dice.chance(0.3) { Some(some) } else { sprout(situation.board, dice, near, 2) })
            };
            let Some(rect) = first else { continue };
            let mut best =
                (self.judge(situation, seat, rect, &builders[seat], false).map_or(0.0, |threat| threat.rate), rect);
            for _ in 0..VARIATIONS {
                let other = vary(situation.board, dice, best.1, seat, &builders[seat])
                    .and_then(|rect| self.judge(situation, seat, rect, &builders[seat], false));
                best = other.filter(|other| other.rate > best.0).map_or(best, |other| (other.rate, other.rect));
            }
            if self.threats.iter().all(|known| {
                known.seat != seat || !clash(known.rect, best.1) || (known.rect != best.1 && known.rate < best.0)
            }) {
                self.offer(situation, seat, best.1, &builders[seat]);
            }
        }
    }

    fn offer(&mut self, situation: &Situation, seat: Seat, rect: Rect, robots: &[Pos]) {
        let Some(threat) = self.judge(situation, seat, rect, robots, true) else { return };
        let is_alternative = |known: &Threat| known.seat == seat && clash(known.rect, rect);
        if self.threats.iter().all(|known| !is_alternative(known) || known.rate < threat.rate) {
            self.threats.retain(|known| !is_alternative(known));
            self.threats.insert(self.threats.partition_point(|known| known.rate >= threat.rate), threat);
            self.threats.truncate(MOST_THREATS);
        }
    }

    /// The rival's robots on the border are taken to be drawing it.
    fn judge(
        &mut self,
        situation: &Situation,
        seat: Seat,
        rect: Rect,
        robots: &[Pos],
        exactly: bool,
    ) -> Option<Threat> {
        self.crew.clear();
        self.crew.extend(robots.iter().filter(|&&pos| distance_to_border(rect, pos) == 0));
        let board = situation.board;
        let gain =
            Some(&self.crew).filter(|crew| !crew.is_empty()).map(|_| board.gain(rect)).filter(|&gain| gain > 0)?;
        let rounds = if exactly {
            self.router.rounds(board, seat, rect, &self.crew, 2 * rect.perimeter())?
        } else {
            least_rounds(board, seat, rect, &self.crew)
        };
        let drawn = 1.0 - board.count_gaps(rect, seat) as f32 / rect.perimeter() as f32;
        let manned = (self.crew.len() - 1) as f32 / (robots.len() as f32 - 1.0).max(1.0);
        let belief = drawn.max(manned * manned * (8.0 * drawn).min(1.0));
        let stake = belief * belief * belief * gain as f32;
        Some(Threat { seat, rect, rounds, stake, rate: stake / (rounds as f32 + situation.style.overhead) })
    }
}
