//! Plays one match of the league.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use rectangles_bots::{Bot, MatchBuilder};
use rectangles_core::Keep;
use rectangles_sim::engine::Outcome;

use crate::failure::{Failure, Result};
use crate::league::League;
use crate::store::{EntrantId, NewMatch, SeatRow, VersionId};

/// The shipped bot that fills a seat for which there is no entrant.
pub const STAND_IN: &str = "diamond";
const COMPRESSION_LEVEL: u8 = 3;

#[derive(Clone, Copy, PartialEq)]
pub struct Seated {
    pub entrant: EntrantId,
    pub version: VersionId,
}

pub struct Player {
    pub bot: Arc<Bot>,
    pub entrant: Option<EntrantId>,
    pub version: Option<VersionId>,
}

impl Player {
    pub fn stand_in(league: &League) -> Self {
        Self { bot: Arc::new(league.bots.resolver.shipped(STAND_IN)), entrant: None, version: None }
    }
}

/// An empty seat gets a stand-in.
pub fn play_versions(league: &League, seats: &[Option<Seated>], seed: u64) -> Result<NewMatch> {
    let mut players = Vec::new();
    for seat in seats {
        players.push(match *seat {
            Some(Seated { entrant, version }) => {
                Player { bot: league.bots.get(&league.store, version)?, entrant: Some(entrant), version: Some(version) }
            }
            None => Player::stand_in(league),
        });
    }
    Ok(to_store(&players, &play(league, &players, seed)?, seed))
}

pub fn play(league: &League, players: &[Player], seed: u64) -> Result<Outcome> {
    let mut builder = MatchBuilder::new(league.allowances.limits());
    builder.cancelled = league.is_stopping.clone();
    let bots = players.iter().map(|player| &*player.bot);
    // These bots have been started before, or were checked a moment ago, so a failure here is the machine's.
    builder.play(bots, league.game.rules, seed, Keep::Everything).map_err(Failure::internal)
}

pub fn to_store(players: &[Player], outcome: &Outcome, seed: u64) -> NewMatch {
    let seats = players.iter().enumerate().map(|(seat, player)| SeatRow {
        entrant: player.entrant,
        version: player.version,
        score: outcome.game.scores()[seat],
        rank: outcome.ranks[seat],
        fault: outcome.record.faults[seat].as_ref().map(|fault| fault.kind),
    });
    let mut json = Vec::new();
    outcome.record.write_json(&outcome.game, &mut json).expect("a replay can be written to memory");
    let replay = miniz_oxide::deflate::compress_to_vec_zlib(&json, COMPRESSION_LEVEL);
    NewMatch { seed, rounds: outcome.game.round(), seats: seats.collect(), replay }
}

/// A bug in one job must not end the thread that others wait for.
pub fn without_panics<T>(work: impl FnOnce() -> Result<T>) -> Result<T> {
    catch_unwind(AssertUnwindSafe(work))
        .unwrap_or_else(|_| Err(Failure::internal("a job stopped on a bug in the arena")))
}

/// Lets pages be served first. It holds for this thread, and for the bots that it starts.
pub fn lower_priority() {
    #[cfg(target_os = "linux")]
    let _ = rustix::process::nice(10);
}
