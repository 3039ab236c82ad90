//! The cells that the rivals' forecast jobs will paint, and when. Where two borders cross, the first to come keeps the cell.

use super::exposure::Exposure;
use super::forecast::Threat;
use crate::prelude::*;

/// As many as a mask has bits.
const MAX_THREATS: usize = 32;

#[derive(Clone, Copy, Default)]
struct Visit {
    /// The round in which the cell is painted, or the job's last if it has paint already. 0 if no job needs the cell.
    round: i16,
    threat: u8,
    is_stroke: bool,
}

#[derive(Default)]
pub struct Traffic {
    width: i32,
    /// By cell.
    visits: Vec<Visit>,
    visited: Vec<usize>,
    /// By threat: its cells, times the belief in it.
    worths: Vec<f32>,
}

/// How a job's border meets those of the forecast jobs.
#[derive(Default)]
pub struct Meetings {
    /// The jobs that come first to some cell.
    pub collisions: u32,
    /// The worth of the jobs that come too late.
    pub denied: f32,
}

impl Traffic {
    pub fn update(&mut self, board: &Board, threats: &[Threat]) {
        self.width = board.bounds().width();
        self.visits.resize(board.bounds().area() as usize, Visit::default());
        for index in self.visited.drain(..) {
            self.visits[index] = Visit::default();
        }
        self.worths.clear();
        for (number, threat) in threats.iter().take(MAX_THREATS).enumerate() {
            self.worths.push(threat.belief * threat.job.gain as f32);
            threat.exposure.for_weak_cells(|pos, deadline| {
                let index = (pos.y * self.width + pos.x) as usize;
                let is_stroke = !board.is_painted_by(pos, threat.seat);
                self.visits[index] = Visit { round: deadline as i16, threat: number as u8, is_stroke };
                self.visited.push(index);
            });
        }
    }

    pub fn meet(&self, exposure: &Exposure) -> Meetings {
        let (mut first, mut late) = (0_u32, 0_u32);
        exposure.for_weak_cells(|pos, deadline| {
            let visit = self.visits[(pos.y * self.width + pos.x) as usize];
            if i32::from(visit.round) >= deadline {
                late |= 1 << visit.threat;
            }
            if visit.is_stroke && i32::from(visit.round) <= deadline {
                first |= 1 << visit.threat;
            }
        });
        if first | late == 0 {
            return Meetings::default();
        }
        let denied = self.worths.iter().enumerate().filter(|(threat, _)| late >> threat & 1 == 1);
        Meetings { collisions: first.count_ones(), denied: denied.map(|(_, worth)| worth).sum() }
    }
}
