//! Where, and until when, a rectangle that is being drawn can be spoiled. One that nobody can reach in time is certain.

use super::border::{distance_to_border, for_border};
use super::ground::Ground;
use super::routes::Router;
use crate::prelude::*;

#[derive(Clone, Default)]
pub struct Exposure {
    rect: Rect,
    rounds: i32,
    /// With wet paint, the cells that can be spoiled, each with the last round for that. `None` for the whole border,
    /// up to the round in which it closes.
    weak_cells: Option<Vec<(Pos, i32)>>,
}

impl Exposure {
    /// Works it out for the router's latest schedule.
    pub fn update(&mut self, ground: Ground, seat: Seat, rect: Rect, rounds: i32, router: &Router) {
        (self.rect, self.rounds) = (rect, rounds);
        if ground.wet == 0 {
            return;
        }

        let weak_cells = self.weak_cells.get_or_insert_default();
        weak_cells.clear();
        for_border(rect, |pos| {
            if ground.board.is_painted_by(pos, seat) && ground.dry_in(pos) <= rounds {
                weak_cells.push((pos, rounds));
            }
        });
        router.timetable(|pos, painted_in| {
            let dries_in_time = painted_in + ground.wet < rounds;
            weak_cells.push((pos, if dries_in_time { rounds } else { painted_in }));
        });
    }

    /// The rounds that a robot could waste and still spoil it. Below 0 it is too late.
    #[inline]
    pub fn slack(&self, pos: Pos) -> i32 {
        match &self.weak_cells {
            None => self.rounds - distance_to_border(self.rect, pos),
            Some(cells) => cells.iter().map(|&(cell, deadline)| deadline - cell.distance(pos)).max().unwrap_or(-1),
        }
    }

    /// Visits each cell that can be spoiled, with the last round for that.
    pub fn for_weak_cells(&self, mut visit: impl FnMut(Pos, i32)) {
        match &self.weak_cells {
            None => for_border(self.rect, |pos| visit(pos, self.rounds)),
            Some(cells) => {
                for &(pos, deadline) in cells {
                    visit(pos, deadline);
                }
            }
        }
    }
}
