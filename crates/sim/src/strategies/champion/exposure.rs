//! Where, and until when, a rectangle that is being drawn can be spoiled. One that nobody can reach in time is certain.

use super::border::{distance_to_border, for_border};
use super::routes::Router;
use crate::prelude::*;

#[derive(Clone, Default)]
pub struct Exposure {
    rect: Rect,
    rounds: i32,
    /// Without wet paint the whole border is weak, up to the round in which it closes, and the lists are empty.
    is_wet: bool,
    /// The cells that can be spoiled. Three lists of small numbers let the processor compare eight cells at once.
    xs: Vec<i16>,
    ys: Vec<i16>,
    /// The last round in which each can be spoiled.
    deadlines: Vec<i16>,
}

impl Exposure {
    /// Works it out for the router's latest schedule.
    pub fn update(&mut self, wet: i32, rect: Rect, rounds: i32, router: &Router) {
        (self.rect, self.rounds, self.is_wet) = (rect, rounds, wet > 0);
        if !self.is_wet {
            return;
        }

        self.xs.clear();
        self.ys.clear();
        self.deadlines.clear();
        let mut add = |pos: Pos, deadline: i32| {
            self.xs.push(pos.x as i16);
            self.ys.push(pos.y as i16);
            self.deadlines.push(deadline as i16);
        };
        for &(pos, dry_in) in router.painted() {
            if dry_in <= rounds {
                add(pos, rounds);
            }
        }
        router.timetable(|pos, painted_in| add(pos, if painted_in + wet < rounds { rounds } else { painted_in }));
    }

    /// The rounds that a robot could waste and still spoil it. Below 0 it is too late.
    #[inline]
    pub fn slack(&self, pos: Pos) -> i32 {
        if !self.is_wet {
            return self.rounds - distance_to_border(self.rect, pos);
        }
        let distance = |a: i16, b: i16| a.max(b).wrapping_sub(a.min(b));
        let (x, y) = (pos.x as i16, pos.y as i16);
        let cells = self.xs.iter().zip(&self.ys).zip(&self.deadlines);
        let slacks = cells.map(|((&cell_x, &cell_y), &deadline)| {
            deadline.wrapping_sub(distance(cell_x, x)).wrapping_sub(distance(cell_y, y))
        });
        slacks.fold(i16::MIN, i16::max).into()
    }

    /// Visits each cell that can be spoiled, with the last round for that.
    #[inline]
    pub fn for_weak_cells(&self, mut visit: impl FnMut(Pos, i32)) {
        if !self.is_wet {
            return for_border(self.rect, |pos| visit(pos, self.rounds));
        }
        for ((&x, &y), &deadline) in self.xs.iter().zip(&self.ys).zip(&self.deadlines) {
            visit(Pos::new(x.into(), y.into()), deadline.into());
        }
    }
}
