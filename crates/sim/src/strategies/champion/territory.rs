//! What a robot's place is worth later on. Free cells tend to go to the team that has more robots near them.
//!
//! Each robot has an influence that falls with distance. A team can expect the share of a zone's free cells that it has
//! of the influence there.

use super::ground::Ground;
use crate::prelude::*;

/// The board is divided into this many zones along each side.
const SIDE: usize = 8;
const ZONES: usize = SIDE * SIDE;
/// A foe's influence, beside that of one of our robots.
const FOES_INFLUENCE: f32 = 0.75;
/// Stands for the foes that are out of sight, so that no zone is ours for nothing.
const MIN_RIVAL_INFLUENCE: f32 = 0.02;

type ByZone = [f32; ZONES];

pub struct Territory {
    bounds: Rect,
    zones: [Rect; ZONES],
    /// The distance at which a robot's influence has fallen to a quarter.
    range: f32,
    /// By zone: the influence of a robot in its middle.
    influences: Vec<ByZone>,
    /// By robot: the cells that the rivals can expect if it goes to each zone, and all others stay.
    losses: Vec<ByZone>,
}

impl Territory {
    pub fn new(ground: Ground) -> Self {
        let bounds = ground.board.bounds();
        let zones = std::array::from_fn(|index| {
            let start = |zone: usize, cells: i32| zone as i32 * cells / SIDE as i32;
            let span = |zone: usize, cells: i32| (start(zone, cells), start(zone + 1, cells) - 1);
            let (left, right) = span(index % SIDE, bounds.width());
            let (top, bottom) = span(index / SIDE, bounds.height());
            Rect { left, top, right, bottom }
        });
        let range = ground.spacing.max(1) as f32;
        let influences = zones.iter().map(|zone| influence(zone.centre(), &zones, range)).collect();
        Self { bounds, zones, range, influences, losses: Vec::new() }
    }

    pub fn update(&mut self, board: &Board, team: &[Pos], foes: impl Iterator<Item = Pos>) {
        let influence_of = |pos: Pos| influence(pos, &self.zones, self.range);
        let ours: Vec<ByZone> = team.iter().map(|&pos| influence_of(pos)).collect();
        let theirs: Vec<ByZone> = foes.map(influence_of).collect();

        self.losses.clear();
        self.losses.resize(team.len(), [0.0; ZONES]);
        for (zone, &rect) in self.zones.iter().enumerate() {
            let total = |robots: &[ByZone]| robots.iter().map(|robot| robot[zone]).sum::<f32>();
            let rivals = MIN_RIVAL_INFLUENCE + FOES_INFLUENCE * total(&theirs);
            let everybody = rivals + total(&ours);
            let at_stake = rivals * board.count_free(rect) as f32;
            for (losses, own) in self.losses.iter_mut().zip(&ours) {
                // Influence is the same both ways, so this zone's row also has each zone's influence on it.
                for (loss, from_there) in losses.iter_mut().zip(&self.influences[zone]) {
                    *loss += at_stake / (everybody - own[zone] + from_there);
                }
            }
        }
    }

    /// The cells that the team can expect to gain if one robot moves like this.
    pub fn gain(&self, robot: usize, from: Pos, to: Pos) -> f32 {
        self.loss(robot, from) - self.loss(robot, to)
    }

    /// Interpolates between the four nearest zones.
    fn loss(&self, robot: usize, pos: Pos) -> f32 {
        let zone_and_rest = |at: i32, cells: i32| {
            let place = ((at as f32 + 0.5) * SIDE as f32 / cells as f32 - 0.5).clamp(0.0, (SIDE - 1) as f32);
            let zone = (place as usize).min(SIDE - 2);
            (zone, place - zone as f32)
        };
        let (column, across) = zone_and_rest(pos.x, self.bounds.width());
        let (row, down) = zone_and_rest(pos.y, self.bounds.height());
        let between = |first: f32, second: f32, share: f32| first + share * (second - first);
        let losses = &self.losses[robot];
        let in_row = |row: usize| between(losses[row * SIDE + column], losses[row * SIDE + column + 1], across);
        between(in_row(row), in_row(row + 1), down)
    }
}

fn influence(robot: Pos, zones: &[Rect; ZONES], range: f32) -> ByZone {
    zones.map(|zone| {
        let remoteness = robot.distance(zone.centre()) as f32 / range;
        let nearness = 1.0 / (1.0 + remoteness * remoteness);
        nearness * nearness
    })
}
