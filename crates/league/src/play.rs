//! Plays one match of the league.

use std::sync::Arc;

use rectangles_bots::{Bot, MatchBuilder, STAND_IN, Trial, TrialReport};
use rectangles_core::Keep;
use rectangles_sim::engine::Outcome;

use crate::failure::{Failure, Result};
use crate::league::League;
use crate::store::{EntrantId, NewMatch, SeatRow, VersionId};

const COMPRESSION_LEVEL: u8 = 3;

#[derive(Clone, Copy, PartialEq)]
pub struct Seated {
    pub entrant: EntrantId,
    pub version: VersionId,
}

/// A bot in a seat. A stand-in has no entrant, and an upload on trial has no version yet.
pub struct Participant {
    pub bot: Arc<Bot>,
    pub entrant: Option<EntrantId>,
    pub version: Option<VersionId>,
}

impl Participant {
    pub fn stand_in(league: &League) -> Self {
        Self { bot: Arc::new(league.bots.resolver.shipped(STAND_IN)), entrant: None, version: None }
    }
}

/// An error is the machine's, and never a bot's.
pub fn play(league: &League, players: &[Participant], seed: u64) -> Result<Outcome> {
    let mut builder = MatchBuilder::new(league.allowances.limits());
    builder.cancelled = league.is_stopping.clone();
    let bots = players.iter().map(|player| &*player.bot);
    builder.play(bots, league.game.rules, seed, Keep::Everything).map_err(Failure::internal)
}

/// A match under the league's rules, against stand-ins. With `rounds` it is stopped after so many.
pub fn play_trial(league: &League, bot: &Bot, seed: u64, rounds: Option<u32>) -> Result<TrialReport> {
    let whole = Trial::under(league.game.rules, league.game.players, &league.bots.resolver);
    let trial = Trial { seed, rounds, cancelled: league.is_stopping.clone(), ..whole };
    trial.run(bot, league.allowances.limits()).map_err(Failure::internal)
}

pub fn without_replay(players: &[Participant], outcome: &Outcome, seed: u64) -> NewMatch {
    let seats = players.iter().enumerate().map(|(seat, player)| SeatRow {
        entrant: player.entrant,
        version: player.version,
        score: outcome.game.scores()[seat],
        rank: outcome.ranks[seat],
        fault: outcome.record.faults[seat].as_ref().map(|fault| fault.kind),
    });
    NewMatch { seed, rounds: outcome.game.round(), seats: seats.collect(), replay: Vec::new() }
}

pub fn to_store(players: &[Participant], outcome: &Outcome, seed: u64) -> NewMatch {
    let mut json = Vec::new();
    outcome.record.write_json(&outcome.game, &mut json).expect("a replay can be written to memory");
    let replay = miniz_oxide::deflate::compress_to_vec_zlib(&json, COMPRESSION_LEVEL);
    NewMatch { replay, ..without_replay(players, outcome, seed) }
}
