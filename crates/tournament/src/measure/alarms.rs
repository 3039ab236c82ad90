//! Compares robots' chase alarms with the chases that really took place.

use rectangles_core::{Pos, Record};

/// The stages whose robots count as hunters.
const HUNTING_STAGES: [&str; 2] = ["chaser", "traceback"];
/// A robot is chased throughout a spell of so many rounds in which one and the same hunter stays so near.
const MIN_CHASE_ROUNDS: usize = 10;
const MAX_CHASE_DISTANCE: i32 = 6;

/// Counts of rounds, summed over a seat's robots.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Alarms {
    pub rounds: u64,
    pub chased: u64,
    pub alarmed: u64,
    pub rightly_alarmed: u64,
    /// The chases in which the alarm came on, and the rounds that it took.
    pub noticed: u64,
    pub delay: u64,
}

/// One robot in one round.
#[derive(Clone, Copy, Default)]
struct RobotRound {
    hunts: bool,
    is_alarmed: bool,
    is_chased: bool,
}

impl Alarms {
    /// By seat. `places` has the robots as they stood before each round from 1.
    pub fn of_seats(record: &Record, places: &[Vec<Pos>]) -> Vec<Self> {
        let team_size = record.rules.robots;
        let mut robots = reported_states(record, places.len());
        let hunters: Vec<usize> =
            (0..robots.len()).filter(|&robot| robots[robot].iter().any(|round| round.hunts)).collect();

        let mut alarms = vec![Self::default(); record.names.len()];
        for robot in 0..robots.len() {
            let seat = robot / team_size;
            for &hunter in hunters.iter().filter(|&&hunter| hunter / team_size != seat) {
                mark_chases(&mut robots, places, hunter, robot);
            }
            alarms[seat].count(&robots[robot]);
        }
        alarms
    }

    fn count(&mut self, rounds: &[RobotRound]) {
        for round in rounds {
            self.rounds += 1;
            self.chased += u64::from(round.is_chased);
            self.alarmed += u64::from(round.is_alarmed);
            self.rightly_alarmed += u64::from(round.is_chased && round.is_alarmed);
        }

        let spells = rounds.chunk_by(|a, b| a.is_chased == b.is_chased);
        for chase in spells.filter(|spell| spell[0].is_chased) {
            if let Some(delay) = chase.iter().position(|round| round.is_alarmed) {
                self.noticed += 1;
                self.delay += delay as u64;
            }
        }
    }
}

/// By robot and round.
fn reported_states(record: &Record, rounds: usize) -> Vec<Vec<RobotRound>> {
    let mut robots = vec![vec![RobotRound::default(); rounds]; record.places.len()];
    for (seat, log) in record.logs.iter().enumerate() {
        for status in &log.stages {
            let hunts = HUNTING_STAGES.contains(&status.stage.as_str());
            let first = (status.round.saturating_sub(1) as usize).min(rounds);
            let state = RobotRound { hunts, is_alarmed: status.chased, is_chased: false };
            robots[seat * record.rules.robots + status.robot][first..].fill(state);
        }
    }
    robots
}

fn mark_chases(robots: &mut [Vec<RobotRound>], places: &[Vec<Pos>], hunter: usize, prey: usize) {
    let mut spell = 0;
    for (round, places) in places.iter().enumerate() {
        let is_near = places[hunter].distance(places[prey]) <= MAX_CHASE_DISTANCE;
        spell = if robots[hunter][round].hunts && is_near { spell + 1 } else { 0 };
        if spell >= MIN_CHASE_ROUNDS {
            for state in &mut robots[prey][round + 1 - MIN_CHASE_ROUNDS..=round] {
                state.is_chased = true;
            }
        }
    }
}

#[test]
fn alarms_are_scored_round_by_round_and_chase_by_chase() {
    let marks = "..####..###.".chars().zip(".#..###.....".chars());
    let round = |(chased, alarmed)| RobotRound { hunts: false, is_chased: chased == '#', is_alarmed: alarmed == '#' };
    let mut alarms = Alarms::default();

    alarms.count(&marks.map(round).collect::<Vec<_>>());

    assert_eq!(alarms, Alarms { rounds: 12, chased: 7, alarmed: 4, rightly_alarmed: 2, noticed: 1, delay: 2 });
}
