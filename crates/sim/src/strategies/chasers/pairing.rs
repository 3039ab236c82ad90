//! Gives each hunter an enemy robot of its own.
//!
//! A hunter keeps its prey while that is in sight and the leader is unchanged. The others take the leader's robots
//! first, and then anybody's: each the nearest that is free, after which pairs swap to even out their walks.

use crate::prelude::*;

pub const REVIEW: Param<i32> =
    Param::int("review", 40, 1..=10_000, "Rounds between looks at who is leading, when there are several enemies");

const SWAP_PASSES: usize = 3;

#[derive(Clone, Copy)]
pub struct Hunter {
    pub pos: Pos,
    /// The id of the enemy robot that it follows.
    pub prey: Option<usize>,
}

#[derive(Default)]
pub struct Pairing {
    /// The player whose robots are taken first.
    victim: Option<Seat>,
    /// In the order of the robots.
    hunters: Vec<Hunter>,
    // The rest are buffers, kept so that a round allocates nothing.
    is_taken: Vec<bool>,
    free: Vec<Enemy>,
    newly_paired: Vec<usize>,
}

impl Pairing {
    /// Keeps what pairs it can, and makes new ones. Read the result with [`Self::prey`].
    pub fn update(&mut self, view: &View, hunters: impl Iterator<Item = Hunter>) {
        let old_victim = self.victim;
        self.review_victim(view);
        let can_keep = |id: &usize| self.victim == old_victim && view.robots()[*id].is_some();
        self.hunters.clear();
        self.hunters.extend(hunters.map(|hunter| Hunter { prey: hunter.prey.filter(can_keep), ..hunter }));
        if self.hunters.iter().all(|hunter| hunter.prey.is_some()) {
            return;
        }

        self.is_taken.clear();
        self.is_taken.resize(view.robots().len(), false);
        for id in self.hunters.iter().filter_map(|hunter| hunter.prey) {
            self.is_taken[id] = true;
        }

        for of_victim in [true, false] {
            let is_free = |enemy: &Enemy| !self.is_taken[enemy.id] && (Some(enemy.seat) == self.victim) == of_victim;
            self.free.clear();
            self.free.extend(view.enemies().filter(is_free));
            self.take_nearest();
            self.even_out_walks(view);
        }
    }

    pub fn prey(&self, order: usize) -> Option<usize> {
        self.hunters[order].prey
    }

    fn review_victim(&mut self, view: &View) {
        if self.victim.is_some() && !view.round().is_multiple_of(view.get(REVIEW) as u32) {
            return;
        }
        let players = view.scores().len();
        let rivals = (0..players).filter(|&seat| seat != view.seat());
        // Ties go to the present victim, and then round the table, so that no seat is picked on.
        let seats_back = |seat: Seat| (view.seat() + players - seat) % players;
        self.victim = rivals.max_by_key(|&seat| (view.scores()[seat], Some(seat) == self.victim, seats_back(seat)));
    }

    /// Each hunter without prey takes the nearest free enemy.
    fn take_nearest(&mut self) {
        self.newly_paired.clear();
        for (order, hunter) in self.hunters.iter_mut().enumerate() {
            if hunter.prey.is_some() {
                continue;
            }
            let nearest = (0..self.free.len()).min_by_key(|&index| self.free[index].pos.distance(hunter.pos));
            let Some(nearest) = nearest else { break };
            hunter.prey = Some(self.free.swap_remove(nearest).id);
            self.newly_paired.push(order);
        }
    }

    /// Two newly paired hunters swap their prey wherever that lowers the sum of the squares of their walks.
    fn even_out_walks(&mut self, view: &View) {
        let cost = |pos: Pos, prey: Option<usize>| {
            let target = prey.and_then(|id| view.robots()[id]);
            target.map_or(0, |target| target.distance(pos).pow(2))
        };
        for _ in 0..SWAP_PASSES {
            for (index, &first) in self.newly_paired.iter().enumerate() {
                for &second in &self.newly_paired[..index] {
                    let (a, b) = (self.hunters[first], self.hunters[second]);
                    let kept = cost(a.pos, a.prey) + cost(b.pos, b.prey);
                    let swapped = cost(a.pos, b.prey) + cost(b.pos, a.prey);
                    if swapped < kept {
                        self.hunters[first].prey = b.prey;
                        self.hunters[second].prey = a.prey;
                    }
                }
            }
        }
    }
}
