//! How one match went for each seat, round by round.

use rectangles_core::Pos;
use rectangles_core::Record;

/// The stages whose robots count as hunters.
const HUNTING: [&str; 2] = ["chaser", "traceback"];
/// A robot is chased throughout a spell of so many rounds in which one and the same hunter stays so near.
const SPELL: usize = 10;
const NEAR: i32 = 6;

pub struct Course {
    /// The round and the new score, for each round in which it scored.
    gains: Vec<(u32, u32)>,
    pub alarms: Alarms,
}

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

impl Course {
    /// By seat. Alarms are counted only in a record that has the robots' stages.
    pub fn of_seats(record: &Record) -> Vec<Self> {
        let (mut game, mut places) = (record.game_at(0), Vec::new());
        let has_stages = record.logs.iter().any(|diary| !diary.stages.is_empty());
        let mut courses =
            Vec::from_iter(record.names.iter().map(|_| Self { gains: Vec::new(), alarms: Alarms::default() }));
        for round in 0..=record.rounds() {
            if round > 0 {
                places.extend(has_stages.then(|| Vec::from_iter(game.robots().iter().flatten().copied())));
                game.step(record.moves_of(round));
            }
            for (course, &score) in courses.iter_mut().zip(game.scores()) {
                course.gains.extend((score > course.score_at(round)).then_some((round, score)));
            }
        }
        if has_stages {
            count_alarms(record, &places, &mut courses);
        }
        courses
    }

    pub fn score_at(&self, round: u32) -> u32 {
        self.gains[..self.gains.partition_point(|&(gained, _)| gained <= round)].last().map_or(0, |&(_, score)| score)
    }

    /// The round by which it had this many quarters of its final score. For 0 it is the round of its first claim.
    pub fn round_of(&self, quarters: u32) -> Option<u32> {
        self.gains.iter().find(|&&(_, score)| 4 * score >= quarters * self.score_at(u32::MAX)).map(|&(round, _)| round)
    }
}

/// `places` has the robots as they stood before each round from 1.
fn count_alarms(record: &Record, places: &[Vec<Pos>], courses: &mut [Course]) {
    let team = record.rules.robots;
    // By robot and round: whether it hunts, and whether its alarm is on.
    let mut states = vec![vec![(false, false); places.len()]; courses.len() * team];
    for (seat, diary) in record.logs.iter().enumerate() {
        for status in &diary.stages {
            let later = states[seat * team + status.robot].iter_mut().skip(status.round.saturating_sub(1) as usize);
            later.for_each(|state| *state = (HUNTING.contains(&status.stage.as_str()), status.chased));
        }
    }
    let hunters = Vec::from_iter((0..states.len()).filter(|&robot| states[robot].iter().any(|&(hunts, _)| hunts)));
    for robot in 0..states.len() {
        let mut chased = vec![false; places.len()];
        for &hunter in hunters.iter().filter(|&&hunter| hunter / team != robot / team) {
            let mut spell = 0;
            for (round, places) in places.iter().enumerate() {
                spell = if states[hunter][round].0 && places[hunter].distance(places[robot]) <= NEAR {
                    spell + 1
                } else {
                    0
                };
                if spell >= SPELL {
                    chased[round + 1 - SPELL..=round].fill(true);
                }
            }
        }
        courses[robot / team]
            .alarms
            .count(&Vec::from_iter(chased.into_iter().zip(states[robot].iter().map(|&(_, alarm)| alarm))));
    }
}

impl Alarms {
    /// Takes, for each round of one robot, whether it was chased and whether its alarm was on.
    pub fn count(&mut self, rounds: &[(bool, bool)]) {
        for &(is_chased, is_alarmed) in rounds {
            self.rounds += 1;
            self.chased += u64::from(is_chased);
            self.alarmed += u64::from(is_alarmed);
            self.rightly_alarmed += u64::from(is_chased && is_alarmed);
        }
        for chase in rounds.chunk_by(|a, b| a.0 == b.0).filter(|spell| spell[0].0) {
            let delay = chase.iter().position(|&(_, is_alarmed)| is_alarmed);
            self.noticed += u64::from(delay.is_some());
            self.delay += delay.unwrap_or(0) as u64;
        }
    }
}
