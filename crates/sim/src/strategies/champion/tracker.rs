//! Where the enemy's robots are and how they behave. Out of sight, fresh paint still gives them away.

use crate::prelude::*;

/// A robot that has left no trace for this many rounds may be anywhere.
const FORGOTTEN_AFTER: u32 = 12;
/// A robot that has kept close behind one of ours for this many rounds is following it.
const FOLLOWING_AFTER: u32 = 3;
pub const FOLLOWING_DISTANCE: i32 = 3;
/// How much of a running mean is the latest round.
const RECENCY: f32 = 0.15;
/// The foes that a squad takes into account, for each of its robots and at least.
const FOES_EACH: usize = 3;
const MIN_FOES: usize = 48;

/// Where one enemy robot was last seen or traced.
#[derive(Clone, Copy, Default)]
struct Track {
    pos: Pos,
    /// Where it was a round before, if that is known.
    before: Option<Pos>,
    /// Rounds since then, if it ever was.
    unseen_for: Option<u32>,
}

/// The tracks of all robots, in the order of [`View::robots`]. Ours stay empty.
#[derive(Default)]
pub struct Tracker {
    tracks: Vec<Track>,
    team_size: usize,
    claimed: u32,
    pub rounds_since_claim: u32,
}

impl Tracker {
    pub fn update(&mut self, view: &View) {
        self.team_size = view.rules().robots;
        self.tracks.resize(view.robots().len(), Track::default());
        let claimed = view.scores().iter().sum();
        self.rounds_since_claim = if claimed == self.claimed { self.rounds_since_claim + 1 } else { 0 };
        self.claimed = claimed;

        let mut places = view.robots().to_vec();
        if places.contains(&None) {
            self.locate_by_paint(view, &mut places);
        }
        places[view.seat() * self.team_size..][..self.team_size].fill(None);
        for (track, place) in self.tracks.iter_mut().zip(places) {
            *track = match place {
                Some(pos) => {
                    let took_a_step = track.unseen_for == Some(0) && track.pos.distance(pos) <= 1;
                    Track { pos, before: took_a_step.then_some(track.pos), unseen_for: Some(0) }
                }
                None => Track { pos: track.pos, before: None, unseen_for: track.unseen_for.map(|rounds| rounds + 1) },
            };
        }
    }

    /// Gives each fresh cell of enemy paint to the unseen robot that can most easily have made it.
    fn locate_by_paint(&self, view: &View, places: &mut [Option<Pos>]) {
        // Robots that can have reached a cell are placed first, and the cells left over go to the others.
        for must_reach in [true, false] {
            for &pos in view.changes() {
                let seat = match view.board().cell(pos) {
                    Some(Cell::Painted(seat)) if seat != view.seat() => seat,
                    _ => continue,
                };
                let rival_team = seat * self.team_size..(seat + 1) * self.team_size;
                if places[rival_team.clone()].contains(&Some(pos)) {
                    continue;
                }

                let excess = |id: usize| self.tracks[id].excess_distance(pos).max(0);
                let unseen = rival_team.filter(|&id| places[id].is_none());
                if let Some(painter) = unseen.min_by_key(|&id| (excess(id), self.tracks[id].unseen_for))
                    && (!must_reach || excess(painter) == 0)
                {
                    places[painter] = Some(pos);
                }
            }
        }
    }
}

impl Track {
    /// How many cells too far away it was to have reached `pos` by now. At 0 or below, it can have.
    fn excess_distance(&self, pos: Pos) -> i32 {
        match self.unseen_for {
            Some(rounds) => self.pos.distance(pos) - rounds as i32 - 1,
            None => 1,
        }
    }
}

/// An enemy robot, as one squad sees it.
#[derive(Clone, Copy)]
pub struct Foe {
    /// Its place in [`View::robots`].
    pub id: usize,
    pub seat: Seat,
    pub pos: Pos,
    /// Whether another squad shadows it.
    pub is_taken: bool,
    before: Option<Pos>,
    habits: Habits,
}

#[derive(Clone, Copy)]
struct Habits {
    /// The share of its steps that closed in on our nearest robot. By chance that is half.
    closing_share: f32,
    /// Our robot that it keeps closing in on from near by, if `tailing_for` is above 0.
    tailed_robot: usize,
    tailing_for: u32,
}

impl Foe {
    /// Its last step, as an offset.
    pub fn velocity(&self) -> Pos {
        self.before.map_or(Pos::default(), |before| Pos::new(self.pos.x - before.x, self.pos.y - before.y))
    }

    /// From 0 to 1.
    pub fn hostility(&self) -> f32 {
        ((self.habits.closing_share - 0.65) / 0.3).clamp(0.0, 1.0)
    }

    /// Our robot that it follows.
    pub fn follows(&self) -> Option<usize> {
        (self.habits.tailing_for >= FOLLOWING_AFTER).then_some(self.habits.tailed_robot)
    }

    /// Learns from its last step, which it chose while our robots were at `team_before`.
    fn watch_step(&mut self, team_before: &[Pos], team: &[Pos]) {
        let habits = &mut self.habits;
        let Some(from) = self.before.filter(|_| !team_before.is_empty()) else {
            habits.tailing_for = 0;
            return;
        };
        let closes_in = |robot: usize| self.pos.distance(team_before[robot]) < from.distance(team_before[robot]).max(1);
        let tails = |robot: usize| closes_in(robot) && self.pos.distance(team[robot]) <= FOLLOWING_DISTANCE;
        let nearest =
            (0..team.len()).min_by_key(|&robot| (from.distance(team_before[robot]), !closes_in(robot))).unwrap_or(0);
        habits.closing_share += RECENCY * (f32::from(closes_in(nearest)) - habits.closing_share);

        if habits.tailing_for > 0 && tails(habits.tailed_robot) {
            habits.tailing_for += 1;
        } else if tails(nearest) {
            habits.tailed_robot = nearest;
            habits.tailing_for += 1;
        } else {
            habits.tailing_for = 0;
        }
    }
}

/// The foes near one squad. There are only so many, so that a round's cost is linear in the number of robots.
#[derive(Default)]
pub struct Surroundings {
    /// In the order of their ids.
    pub foes: Vec<Foe>,
    team_before: Vec<Pos>,
}

impl Surroundings {
    /// `taken` has the ids of the foes that other squads shadow.
    pub fn update(&mut self, tracker: &Tracker, team: &[Pos], taken: &[usize]) {
        let tracks = &tracker.tracks;
        let is_known = |id: &usize| tracks[*id].unseen_for.is_some_and(|rounds| rounds < FORGOTTEN_AFTER);
        let mut ids: Vec<usize> = (0..tracks.len()).filter(is_known).collect();
        let max = MIN_FOES.max(FOES_EACH * team.len());
        if ids.len() > max {
            let distance = |id: usize| team.iter().map(|pos| pos.distance(tracks[id].pos)).min();
            let mut by_distance: Vec<_> = ids.iter().map(|&id| (distance(id), id)).collect();
            by_distance.select_nth_unstable(max);
            ids = by_distance[..max].iter().map(|&(_, id)| id).collect();
            ids.sort_unstable();
        }

        let earlier = std::mem::take(&mut self.foes);
        for id in ids {
            let Track { pos, before, .. } = tracks[id];
            let habits = match earlier.binary_search_by_key(&id, |foe| foe.id) {
                Ok(index) => earlier[index].habits,
                Err(_) => Habits { closing_share: 0.6, tailed_robot: 0, tailing_for: 0 },
            };
            let mut foe = Foe { id, seat: id / tracker.team_size, pos, is_taken: taken.contains(&id), before, habits };
            foe.watch_step(&self.team_before, team);
            self.foes.push(foe);
        }
        self.team_before = team.to_vec();
    }
}
