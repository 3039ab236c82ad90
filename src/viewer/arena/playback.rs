//! Where in a reel the window is, and how fast it moves on.

use super::reel::Reel;
use rectangles_core::{Claim, Pos};
use rectangles_render::Painting;

/// Rounds a second. The last is flat out.
pub const SPEEDS: [f64; 10] = [1.0, 2.0, 5.0, 10.0, 20.0, 40.0, 80.0, 200.0, 1000.0, f64::INFINITY];
pub const FLASH_SECONDS: f64 = 0.9;
const MOST_FLASHES: usize = 24;
/// Up to this many rounds are stepped through, with their changes noted. A longer jump redraws everything.
const LONGEST_WALK: u32 = 50;

/// What has changed on the board since it was last drawn.
pub enum Damage {
    Cells(Vec<Pos>),
    Everything,
}

pub struct Playback {
    pub painting: Painting,
    /// How far the robots have glided toward their next cells, from 0 to below 1.
    pub glide: f64,
    pub playing: bool,
    /// Recent claims, each with its age in seconds.
    pub flashes: Vec<(Claim, f64)>,
    pub damage: Damage,
    /// Whether a step was asked for that the reel does not have yet.
    stepping: bool,
}

impl Playback {
    pub fn new(reel: &Reel) -> Self {
        Self {
            painting: reel.key_frame(0).clone(),
            glide: 0.0,
            playing: true,
            flashes: Vec::new(),
            damage: Damage::Everything,
            stepping: false,
        }
    }

    pub fn round(&self) -> u32 {
        self.painting.game().round()
    }

    /// Lets time pass. Returns whether anything is still moving.
    pub fn advance(&mut self, reel: &Reel, seconds: f64, speed: f64) -> bool {
        self.flashes.retain_mut(|(_, age)| {
            *age += seconds;
            *age < FLASH_SECONDS
        });
        if self.stepping && self.round() < reel.last_round {
            self.pause_at(reel, self.round() + 1);
        }
        if self.playing {
            let rounds = if speed.is_finite() { self.glide + seconds * speed } else { speed };
            self.seek(reel, self.round().saturating_add(rounds as u32));
            let at_end = self.round() == reel.last_round;
            self.glide = if at_end { 0.0 } else { rounds.fract() };
            self.playing = !(at_end && reel.complete);
        }
        (self.playing && self.round() < reel.last_round) || !self.flashes.is_empty()
    }

    /// Whether it is held up by a round that has yet to be played.
    pub fn wants_more(&self, reel: &Reel) -> bool {
        (self.playing || self.stepping) && self.round() == reel.last_round && !reel.complete
    }

    pub fn toggle(&mut self, reel: &Reel) {
        if !self.playing && reel.complete && self.round() == reel.last_round {
            self.seek(reel, 0);
        }
        self.playing = !self.playing;
        self.glide = 0.0;
    }

    pub fn pause_at(&mut self, reel: &Reel, round: u32) {
        self.playing = false;
        self.stepping = round == reel.last_round + 1 && !reel.complete;
        self.seek(reel, round);
    }

    pub fn seek(&mut self, reel: &Reel, round: u32) {
        let round = round.min(reel.last_round);
        self.glide = 0.0;
        if round < self.round() || round - self.round() > LONGEST_WALK {
            let key_frame = reel.key_frame(round);
            if round < self.round() || key_frame.game().round() > self.round() {
                self.painting = key_frame.clone();
            }
            (self.round() + 1..round).for_each(|round| self.painting.step(reel.record.moves_of(round)));
            self.damage = Damage::Everything;
            self.flashes.clear();
        }
        for round in self.round() + 1..=round {
            self.painting.step(reel.record.moves_of(round));
            self.flashes.extend(self.painting.game().claims().iter().map(|&claim| (claim, 0.0)));
            if let Damage::Cells(cells) = &mut self.damage {
                cells.extend(self.painting.game().changes());
            }
        }
        self.flashes.drain(..self.flashes.len().saturating_sub(MOST_FLASHES));
    }
}
