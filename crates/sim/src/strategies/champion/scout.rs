//! Where the enemy's robots are and how they behave. Out of sight, fresh paint still gives them away.

use crate::prelude::*;

/// A robot that has left no trace for this long may be anywhere.
const FORGOTTEN: u32 = 12;
const LOST: u32 = 4;
/// How much of a running mean is the latest round.
const RECENCY: f32 = 0.15;
const SURE_AFTER: u32 = 3;
const FOLLOWING_DISTANCE: i32 = 3;

#[derive(Clone, Copy, Default)]
pub struct Foe {
    pub seat: Seat,
    pub pos: Pos,
    pub heading: Move,
    /// Rounds since it was seen or traced, if it ever was.
    unseen: Option<u32>,
    pub still_for: u32,
    /// The share of its steps that closed in on our nearest robot.
    keenness: f32,
    /// One robot closes in half the time by chance, but a whole team does so only on purpose.
    team_hostility: f32,
    /// The share of its steps that took our paint.
    erasing: f32,
    /// Our robot that it keeps closing in on from near by, and for how many rounds it has.
    tailing: (usize, u32),
}

impl Foe {
    pub fn is_known(&self) -> bool {
        self.unseen.is_some_and(|rounds| rounds < FORGOTTEN)
    }

    /// Whether its place is known well enough to go after it.
    pub fn is_in_view(&self) -> bool {
        self.unseen.is_some_and(|rounds| rounds < LOST)
    }

    /// From 0 to 1.
    pub fn hostility(&self) -> f32 {
        self.team_hostility.max(2.0 * self.erasing - 0.6).clamp(0.0, 1.0)
    }

    /// Whether it is about some business of its own.
    pub fn is_building(&self) -> bool {
        self.is_in_view() && self.follows().is_none() && self.still_for < 3
    }

    /// Whether it has followed for so long that there is no shaking it off.
    pub fn is_locked_on(&self) -> bool {
        self.tailing.1 >= 20
    }

    pub fn follows(&self) -> Option<usize> {
        (self.is_known() && self.tailing.1 >= SURE_AFTER).then_some(self.tailing.0)
    }
}

#[derive(Default)]
pub struct Scout {
    /// Rivals in seat order, each with its robots in order.
    pub foes: Vec<Foe>,
    team_before: Vec<Pos>,
    /// For each of our robots, the last cells that it was on, newest first.
    pub trails: Vec<[Pos; FOLLOWING_DISTANCE as usize + 1]>,
    rounds: f32,
    /// By cell: whether it had our paint a round ago.
    was_ours: Vec<bool>,
}

impl Scout {
    pub fn update(&mut self, view: &View, team: &[Pos]) {
        let (board, size) = (view.board(), view.rules().robots);
        let index = |pos: Pos| (pos.y * board.bounds().width() + pos.x) as usize;
        let ids = (0..view.robots().len()).filter(|id| id / size != view.seat());
        if self.team_before.is_empty() {
            self.foes = ids.clone().map(|id| Foe { seat: id / size, keenness: 0.6, ..Foe::default() }).collect();
            (self.team_before, self.was_ours) = (team.to_vec(), vec![false; board.bounds().area() as usize]);
        }
        self.trails.extend(team[self.trails.len()..].iter().map(|&pos| [pos; _]));
        for (trail, &pos) in self.trails.iter_mut().zip(team).filter(|(trail, pos)| trail[0] != **pos) {
            trail.rotate_right(1);
            trail[0] = pos;
        }
        self.rounds += 1.0;
        let mut places: Vec<Option<Pos>> = ids.map(|id| view.robots()[id]).collect();
        if places.contains(&None) {
            self.trace(view, &mut places);
        }
        for (foe, place) in self.foes.iter_mut().zip(places) {
            let Some(pos) = place else {
                (foe.unseen, foe.tailing, foe.heading) = (foe.unseen.map(|rounds| rounds + 1), (0, 0), Move::Stay);
                continue;
            };
            let before = std::mem::replace(&mut foe.pos, pos);
            if foe.unseen.replace(0) != Some(0) {
                continue;
            }
            (foe.heading, foe.still_for) = (before.toward(pos), if before == pos { foe.still_for + 1 } else { 0 });
            let closes_in =
                |robot: usize| pos.distance(self.team_before[robot]) < before.distance(self.team_before[robot]).max(1);
            let is_tailed = |robot: usize| closes_in(robot) && pos.distance(team[robot]) <= FOLLOWING_DISTANCE;
            let nearest = (0..team.len())
                .min_by_key(|&robot| (before.distance(self.team_before[robot]), !closes_in(robot)))
                .unwrap_or(0);
            foe.tailing = match foe.tailing {
                // One that only stands where we came to it is not following, unless its whole team does so.
                (_, ..SURE_AFTER) if before == pos && foe.team_hostility < 1.0 => (0, 0),
                (robot, rounds) if rounds > 0 && is_tailed(robot) => (robot, rounds + 1),
                (_, rounds) if is_tailed(nearest) => (nearest, rounds + 1),
                _ => (0, 0),
            };
            foe.keenness += RECENCY.max(1.0 / self.rounds) * (f32::from(closes_in(nearest)) - foe.keenness);
            foe.erasing += RECENCY * (f32::from(self.was_ours[index(pos)]) - foe.erasing);
        }
        for rivals in self.foes.chunks_mut(size) {
            let keenness = rivals.iter().map(|foe| foe.keenness).sum::<f32>() / size as f32;
            rivals.iter_mut().for_each(|foe| foe.team_hostility = (keenness - 0.72) / 0.2);
        }
        view.changes().iter().for_each(|&pos| self.was_ours[index(pos)] = board.is_painted_by(pos, view.seat()));
        self.team_before.copy_from_slice(team);
    }

    /// Gives each fresh cell of enemy paint to the unseen robot that can most easily have made it.
    fn trace(&self, view: &View, places: &mut [Option<Pos>]) {
        let size = view.rules().robots;
        for is_sure in [true, false] {
            for &pos in view.changes() {
                let seat = match view.board().cell(pos) {
                    Some(Cell::Painted(seat)) if seat != view.seat() => seat,
                    _ => continue,
                };
                let first = (seat - usize::from(seat > view.seat())) * size;
                let stretch = |&foe: &usize| {
                    self.foes[foe].unseen.map_or(1, |rounds| self.foes[foe].pos.distance(pos) - rounds as i32 - 1)
                };
                let maker = (first..first + size)
                    .filter(|&foe| places[foe].is_none())
                    .min_by_key(|foe| (stretch(foe).max(0), self.foes[*foe].unseen));
                if let Some(foe) = maker
                    .filter(|foe| !places[first..first + size].contains(&Some(pos)) && (!is_sure || stretch(foe) <= 0))
                {
                    places[foe] = Some(pos);
                }
            }
        }
    }
}
