//! Gives each hunter an enemy robot of its own.

use crate::prelude::*;

pub const REVIEW: Param<i32> =
    Param::int("review", 40, 1..=10_000, "Rounds between looks at who is leading, when there are several enemies");

#[derive(Default)]
pub struct Pairing {
    /// The player whose robots are taken first.
    victim: Option<Seat>,
    /// Each hunter's place and prey, in the order of the robots.
    hunters: Vec<(Pos, Option<usize>)>,
    taken: Vec<bool>,
    free: Vec<Enemy>,
    waiting: Vec<usize>,
}

impl Pairing {
    /// Takes each hunter's place and prey, and keeps what pairs it can. Read the result with [`Self::prey`].
    pub fn update(&mut self, view: &View, hunters: impl Iterator<Item = (Pos, Option<usize>)>) {
        let changed_victim = self.review_victim(view);
        self.hunters.clear();
        self.hunters.extend(
            hunters.map(|(pos, prey)| (pos, prey.filter(|&id| !changed_victim && view.robots()[id].is_some()))),
        );
        if self.hunters.iter().all(|(_, prey)| prey.is_some()) {
            return;
        }
        self.taken.clear();
        self.taken.resize(view.robots().len(), false);
        self.hunters.iter().filter_map(|&(_, prey)| prey).for_each(|id| self.taken[id] = true);
        for of_victim in [true, false] {
            self.free.clear();
            self.free.extend(
                view.enemies().filter(|enemy| !self.taken[enemy.id] && (Some(enemy.seat) == self.victim) == of_victim),
            );
            self.pair_off(view);
        }
    }

    pub fn prey(&self, order: usize) -> Option<usize> {
        self.hunters[order].1
    }

    fn review_victim(&mut self, view: &View) -> bool {
        if self.victim.is_some() && !view.round().is_multiple_of(view.get(REVIEW) as u32) {
            return false;
        }
        let rivals = (0..view.scores().len()).filter(|&seat| seat != view.seat());
        // Ties go to the present victim, and then round the table, so that no seat is picked on.
        let distance = |seat: Seat| (view.seat() + view.scores().len() - seat) % view.scores().len();
        let leader = rivals.max_by_key(|&seat| (view.scores()[seat], Some(seat) == self.victim, distance(seat)));
        std::mem::replace(&mut self.victim, leader) != leader
    }

    /// Each waiting hunter takes the nearest free enemy; then two swap wherever that evens out their walks.
    fn pair_off(&mut self, view: &View) {
        self.waiting.clear();
        for (order, (pos, prey)) in self.hunters.iter_mut().enumerate().filter(|(_, (_, prey))| prey.is_none()) {
            let Some(nearest) = (0..self.free.len()).min_by_key(|&index| self.free[index].pos.distance(*pos)) else {
                break;
            };
            *prey = Some(self.free.swap_remove(nearest).id);
            self.waiting.push(order);
        }
        let cost = |pos: Pos, prey: Option<usize>| {
            prey.and_then(|id| view.robots()[id]).map_or(0, |at| at.distance(pos).pow(2))
        };
        for _ in 0..3 {
            for (index, &a) in self.waiting.iter().enumerate() {
                for &b in &self.waiting[..index] {
                    let ((pos_a, prey_a), (pos_b, prey_b)) = (self.hunters[a], self.hunters[b]);
                    if cost(pos_a, prey_b) + cost(pos_b, prey_a) < cost(pos_a, prey_a) + cost(pos_b, prey_b) {
                        (self.hunters[a].1, self.hunters[b].1) = (prey_b, prey_a);
                    }
                }
            }
        }
    }
}
