//! Where in a timeline the window is, and how fast it moves on.

use rectangles_core::{Claim, Pos};
use rectangles_render::Painting;

use super::timeline::Timeline;

/// Rounds a second. The last is flat out.
pub const SPEEDS: [f64; 10] = [1.0, 2.0, 5.0, 10.0, 20.0, 40.0, 80.0, 200.0, 1000.0, f64::INFINITY];
pub const FLASH_SECONDS: f64 = 0.9;
const MAX_FLASHES: usize = 24;
/// Up to this many rounds are stepped through, with their changes noted. A longer jump redraws everything.
const MAX_STEPPED_ROUNDS: u32 = 50;
/// Play keeps its own speed for this long before and after a claim.
const CALM_SECONDS: f64 = 0.6;

/// What has changed on the board since it was last drawn.
pub enum Damage {
    Cells(Vec<Pos>),
    Everything,
}

/// A recent claim.
#[derive(Clone, Copy)]
pub struct Flash {
    pub claim: Claim,
    /// In seconds.
    pub age: f64,
}

pub struct Playback {
    pub painting: Painting,
    /// How far the robots have glided toward their next cells, from 0 to below 1.
    pub glide: f64,
    pub playing: bool,
    pub flashes: Vec<Flash>,
    pub shows_what_is_to_come: bool,
    /// The furthest round that has been shown.
    watched: u32,
    damage: Damage,
    /// Whether a step was asked for that the timeline does not have yet.
    stepping: bool,
}

impl Playback {
    pub fn new(timeline: &Timeline) -> Self {
        Self {
            painting: timeline.key_frame(0).clone(),
            glide: 0.0,
            playing: true,
            flashes: Vec::new(),
            shows_what_is_to_come: false,
            watched: 0,
            damage: Damage::Everything,
            stepping: false,
        }
    }

    pub fn round(&self) -> u32 {
        self.painting.game().round()
    }

    /// The last round whose events may be given away.
    pub fn known_until(&self, timeline: &Timeline) -> u32 {
        if self.shows_what_is_to_come { timeline.last_round } else { self.watched }
    }

    /// The round at the timeline's right end. Until the end is known, it doubles whenever play gets there.
    pub fn apparent_length(&self, timeline: &Timeline) -> u32 {
        let (known, rules) = (self.known_until(timeline), &timeline.record.rules);
        if timeline.complete && known == timeline.last_round {
            return known;
        }
        let stalls = (known / rules.stall_rounds).saturating_add(1).checked_next_power_of_two();
        stalls.unwrap_or(u32::MAX).saturating_mul(rules.stall_rounds).min(rules.max_rounds)
    }

    /// An audience has not seen what its presenter has.
    pub fn forget_later_rounds(&mut self) {
        self.watched = self.round();
    }

    /// How many times faster than `speed` to play. It grows with the distance to the nearest event, so that a quiet
    /// stretch of any length passes in a few seconds, and play has slowed again when something happens.
    pub fn hurry(&self, timeline: &Timeline, speed: f64) -> f64 {
        let next_claim = timeline.claim_after(self.round()).unwrap_or(timeline.last_round);
        let to_a_caption = timeline.story.captions.iter().map(|moment| moment.round.abs_diff(self.round()));
        let to_a_claim = self.painting.game().rounds_since_claim().min(next_claim - self.round());
        let distance = to_a_caption.fold(to_a_claim, u32::min);
        (f64::from(distance) / (CALM_SECONDS * speed)).max(1.0)
    }

    /// What has changed since the last call.
    pub fn take_damage(&mut self) -> Damage {
        std::mem::replace(&mut self.damage, Damage::Cells(Vec::new()))
    }

    /// Lets time pass. Returns whether anything is still moving.
    pub fn advance(&mut self, timeline: &Timeline, seconds: f64, speed: f64) -> bool {
        for flash in &mut self.flashes {
            flash.age += seconds;
        }
        self.flashes.retain(|flash| flash.age < FLASH_SECONDS);

        if self.stepping && self.round() < timeline.last_round {
            self.pause_at(timeline, self.round() + 1);
        }
        if self.playing {
            let rounds = if speed.is_finite() { self.glide + seconds * speed } else { f64::INFINITY };
            self.seek(timeline, self.round().saturating_add(rounds as u32));
            if self.round() < timeline.last_round {
                self.glide = rounds.fract();
            } else if timeline.complete {
                self.playing = false;
            }
        }

        let robots_move = self.playing && self.round() < timeline.last_round;
        robots_move || !self.flashes.is_empty()
    }

    /// Whether it is held up by a round that has yet to be played.
    pub fn is_waiting(&self, timeline: &Timeline) -> bool {
        (self.playing || self.stepping) && self.round() == timeline.last_round && !timeline.complete
    }

    pub fn toggle(&mut self, timeline: &Timeline) {
        if !self.playing && timeline.complete && self.round() == timeline.last_round {
            self.seek(timeline, 0);
        }
        self.playing = !self.playing;
        self.glide = 0.0;
    }

    pub fn pause_at(&mut self, timeline: &Timeline, round: u32) {
        self.playing = false;
        self.stepping = round == timeline.last_round + 1 && !timeline.complete;
        self.seek(timeline, round);
    }

    pub fn seek(&mut self, timeline: &Timeline, round: u32) {
        let round = round.min(timeline.last_round);
        self.glide = 0.0;
        self.watched = self.watched.max(round);
        if round < self.round() || round - self.round() > MAX_STEPPED_ROUNDS {
            self.jump_to_just_before(timeline, round);
        }

        for next in self.round() + 1..=round {
            self.painting.step(timeline.record.moves_of(next));
            let game = self.painting.game();
            self.flashes.extend(game.claims().iter().map(|&claim| Flash { claim, age: 0.0 }));
            if let Damage::Cells(cells) = &mut self.damage {
                cells.extend(game.changes());
            }
            // Paint that dries looks different, and is no change.
            if game.rules().wet > 0 {
                self.damage = Damage::Everything;
            }
        }
        let surplus = self.flashes.len().saturating_sub(MAX_FLASHES);
        self.flashes.drain(..surplus);
    }

    /// Leaves the last round to be stepped, so that its claims flash, unless a key frame is at that very round.
    fn jump_to_just_before(&mut self, timeline: &Timeline, round: u32) {
        let key_frame = timeline.key_frame(round);
        if round < self.round() || key_frame.game().round() > self.round() {
            self.painting = key_frame.clone();
        }
        self.painting.play_until(&timeline.record, round.saturating_sub(1));
        self.damage = Damage::Everything;
        self.flashes.clear();
    }
}
