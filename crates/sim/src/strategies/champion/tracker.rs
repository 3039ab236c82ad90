//! Where the enemy's robots are and how they behave. Out of sight, fresh paint still gives them away.

use crate::prelude::*;

/// A robot that has left no trace for this many rounds may be anywhere.
const FORGOTTEN_AFTER: u32 = 12;
/// After this many it is not worth going after.
const LOST_AFTER: u32 = 4;
/// A robot that has stood still for this many rounds has stopped.
const STOPPED_AFTER: u32 = 3;
/// A robot that has kept close behind one of ours for this many rounds is following it.
const FOLLOWING_AFTER: u32 = 3;
const LOCKED_ON_AFTER: u32 = 20;
const FOLLOWING_DISTANCE: i32 = 3;
/// How much of a running mean is the latest round.
const RECENCY: f32 = 0.15;

/// What is known of one enemy robot.
#[derive(Clone, Copy, Default)]
pub struct Foe {
    pub seat: Seat,
    pub pos: Pos,
    heading: Move,
    /// Rounds since it was seen or traced, if it ever was.
    unseen_for: Option<u32>,
    pub still_for: u32,
    /// The share of its steps that closed in on our nearest robot.
    closing_share: f32,
    /// One robot closes in half the time by chance, but a whole team does so only on purpose.
    team_hostility: f32,
    /// The share of its steps that took our paint.
    erasing_share: f32,
    /// Our robot that it keeps closing in on from near by, if `tailing_for` is above 0.
    tailed_robot: usize,
    tailing_for: u32,
}

impl Foe {
    pub fn is_known(&self) -> bool {
        self.unseen_for.is_some_and(|rounds| rounds < FORGOTTEN_AFTER)
    }

    pub fn is_moving(&self) -> bool {
        self.still_for < STOPPED_AFTER
    }

    /// Its last step, as an offset.
    pub fn velocity(&self) -> Pos {
        Pos::default().after(self.heading)
    }

    /// From 0 to 1.
    pub fn hostility(&self) -> f32 {
        self.team_hostility.max(2.0 * self.erasing_share - 0.6).clamp(0.0, 1.0)
    }

    /// Whether it is about some business of its own, in a place that is known well enough to go after it.
    pub fn is_building(&self) -> bool {
        let is_in_view = self.unseen_for.is_some_and(|rounds| rounds < LOST_AFTER);
        is_in_view && self.follows().is_none() && self.is_moving()
    }

    /// Whether it has followed for so long that there is no shaking it off.
    pub fn is_locked_on(&self) -> bool {
        self.tailing_for >= LOCKED_ON_AFTER
    }

    /// Our robot that it follows.
    pub fn follows(&self) -> Option<usize> {
        (self.is_known() && self.tailing_for >= FOLLOWING_AFTER).then_some(self.tailed_robot)
    }

    fn lose_sight(&mut self) {
        if let Some(rounds) = &mut self.unseen_for {
            *rounds += 1;
        }
        self.tailing_for = 0;
        self.heading = Move::Stay;
    }

    /// Learns from its step from `from`, which it chose while our robots were at `team_before`.
    /// The step counts for `weight` of the running mean of closing in.
    fn watch_step(&mut self, from: Pos, team_before: &[Pos], team: &[Pos], weight: f32) {
        let to = self.pos;
        self.heading = from.toward(to);
        self.still_for = if from == to { self.still_for + 1 } else { 0 };

        let closes_in = |robot: usize| to.distance(team_before[robot]) < from.distance(team_before[robot]).max(1);
        let tails = |robot: usize| closes_in(robot) && to.distance(team[robot]) <= FOLLOWING_DISTANCE;
        let nearest =
            (0..team.len()).min_by_key(|&robot| (from.distance(team_before[robot]), !closes_in(robot))).unwrap_or(0);
        self.closing_share += weight * (f32::from(closes_in(nearest)) - self.closing_share);

        // One that only stands where we came to it is not following, unless its whole team does so.
        if from == to && self.tailing_for < FOLLOWING_AFTER && self.team_hostility < 1.0 {
            self.tailing_for = 0;
        } else if self.tailing_for > 0 && tails(self.tailed_robot) {
            self.tailing_for += 1;
        } else if tails(nearest) {
            self.tailed_robot = nearest;
            self.tailing_for += 1;
        } else {
            self.tailing_for = 0;
        }
    }

    /// How many cells too far away it was to have reached `pos` by now. At 0 or below, it can have.
    fn excess_distance(&self, pos: Pos) -> i32 {
        match self.unseen_for {
            Some(rounds) => self.pos.distance(pos) - rounds as i32 - 1,
            None => 1,
        }
    }
}

#[derive(Default)]
pub struct Tracker {
    /// Rivals in seat order, each with its robots in order.
    pub foes: Vec<Foe>,
    /// For each of our robots, the last cells that it was on, newest first.
    pub trails: Vec<[Pos; FOLLOWING_DISTANCE as usize + 1]>,
    team_before: Vec<Pos>,
    rounds_watched: f32,
    /// By cell: whether it had our paint a round ago.
    was_ours: Vec<bool>,
}

impl Tracker {
    pub fn update(&mut self, view: &View, team: &[Pos]) {
        let board = view.board();
        let cell_index = |pos: Pos| (pos.y * board.bounds().width() + pos.x) as usize;
        if self.team_before.is_empty() {
            self.start(view, team);
        }
        self.extend_trails(team);
        self.rounds_watched += 1.0;

        let mut places: Vec<Option<Pos>> = enemy_ids(view).map(|id| view.robots()[id]).collect();
        if places.contains(&None) {
            self.locate_by_paint(view, &mut places);
        }

        // The first rounds count for more, so that the first guess is soon forgotten.
        let weight = RECENCY.max(1.0 / self.rounds_watched);
        for (foe, place) in self.foes.iter_mut().zip(places) {
            let Some(pos) = place else {
                foe.lose_sight();
                continue;
            };
            let from = foe.pos;
            let was_just_seen = foe.unseen_for == Some(0);
            foe.pos = pos;
            foe.unseen_for = Some(0);
            if was_just_seen {
                foe.watch_step(from, &self.team_before, team, weight);
                foe.erasing_share += RECENCY * (f32::from(self.was_ours[cell_index(pos)]) - foe.erasing_share);
            }
        }
        self.update_team_hostility(view.rules().robots);

        for &pos in view.changes() {
            self.was_ours[cell_index(pos)] = board.is_painted_by(pos, view.seat());
        }
        self.team_before.copy_from_slice(team);
    }

    fn start(&mut self, view: &View, team: &[Pos]) {
        let new_foe = |id: usize| Foe { seat: id / view.rules().robots, closing_share: 0.6, ..Foe::default() };
        self.foes = enemy_ids(view).map(new_foe).collect();
        self.trails = team.iter().map(|&pos| [pos; _]).collect();
        self.team_before = team.to_vec();
        self.was_ours = vec![false; view.board().bounds().area() as usize];
    }

    fn extend_trails(&mut self, team: &[Pos]) {
        for (trail, &pos) in self.trails.iter_mut().zip(team) {
            if trail[0] != pos {
                trail.rotate_right(1);
                trail[0] = pos;
            }
        }
    }

    /// A team counts as hostile from closing in on 72% of its steps, and as wholly so from 92%.
    fn update_team_hostility(&mut self, team_size: usize) {
        for rival_team in self.foes.chunks_mut(team_size) {
            let closing_share = rival_team.iter().map(|foe| foe.closing_share).sum::<f32>() / team_size as f32;
            for foe in rival_team {
                foe.team_hostility = (closing_share - 0.72) / 0.2;
            }
        }
    }

    /// Gives each fresh cell of enemy paint to the unseen robot that can most easily have made it.
    fn locate_by_paint(&self, view: &View, places: &mut [Option<Pos>]) {
        let team_size = view.rules().robots;
        // Robots that can have reached a cell are placed first, and the cells left over go to the others.
        for must_reach in [true, false] {
            for &pos in view.changes() {
                let seat = match view.board().cell(pos) {
                    Some(Cell::Painted(seat)) if seat != view.seat() => seat,
                    _ => continue,
                };
                let rival_number = if seat > view.seat() { seat - 1 } else { seat };
                let rival_team = rival_number * team_size..(rival_number + 1) * team_size;
                if places[rival_team.clone()].contains(&Some(pos)) {
                    continue;
                }

                let excess = |foe: usize| self.foes[foe].excess_distance(pos).max(0);
                let unseen = rival_team.filter(|&foe| places[foe].is_none());
                if let Some(painter) = unseen.min_by_key(|&foe| (excess(foe), self.foes[foe].unseen_for))
                    && (!must_reach || excess(painter) == 0)
                {
                    places[painter] = Some(pos);
                }
            }
        }
    }
}

/// The places in [`View::robots`] of the enemy's robots.
fn enemy_ids(view: &View) -> impl Iterator<Item = usize> {
    (0..view.robots().len()).filter(|id| id / view.rules().robots != view.seat())
}
