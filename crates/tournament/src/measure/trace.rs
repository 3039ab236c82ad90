//! How one match went for each seat, round by round.

use rectangles_core::Record;

use super::alarms::Alarms;

#[derive(Clone, Default)]
pub struct MatchTrace {
    /// The round and the new score, for each round in which it scored.
    gains: Vec<(u32, u32)>,
    pub alarms: Alarms,
}

impl MatchTrace {
    /// By seat. Alarms are counted only in a record that has the robots' stages.
    pub fn of_seats(record: &Record) -> Vec<Self> {
        let has_stages = record.logs.iter().any(|log| !log.stages.is_empty());
        let mut traces = vec![Self::default(); record.names.len()];
        let mut places = Vec::new();
        let mut game = record.game_at(0);
        for round in 0..=record.rounds() {
            if round > 0 {
                if has_stages {
                    places.push(game.robots().iter().flatten().copied().collect());
                }
                game.step(record.moves_of(round));
            }
            for (trace, &score) in traces.iter_mut().zip(game.scores()) {
                if score > trace.final_score() {
                    trace.gains.push((round, score));
                }
            }
        }

        if has_stages {
            for (trace, alarms) in traces.iter_mut().zip(Alarms::of_seats(record, &places)) {
                trace.alarms = alarms;
            }
        }
        traces
    }

    pub fn final_score(&self) -> u32 {
        self.gains.last().map_or(0, |&(_, score)| score)
    }

    pub fn score_at(&self, round: u32) -> u32 {
        let gains_so_far = self.gains.partition_point(|&(gained_in, _)| gained_in <= round);
        self.gains[..gains_so_far].last().map_or(0, |&(_, score)| score)
    }

    /// The round by which it had this many quarters of its final score. For 0 it is the round of its first claim.
    pub fn round_of(&self, quarters: u32) -> Option<u32> {
        let &(round, _) = self.gains.iter().find(|&&(_, score)| 4 * score >= quarters * self.final_score())?;
        Some(round)
    }
}
