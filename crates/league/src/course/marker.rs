//! Chooses and plays the matches of milestones.
//!
//! An attempt's matches are played one after another, so none is played once the outcome is certain.

use std::collections::HashSet;
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::marks::Marks;
use super::milestones::opponent_bot;
use super::repeat::{ENTRY_BOT, plan_of};
use crate::blame;
use crate::failure::{Failure, Result};
use crate::league::League;
use crate::play::{Participant, Seated, play_trial, without_replay};
use crate::store::{EntrantId, FAULTED, MilestoneGame, NOT_WON, NewMatch, SeatRow, WON};
use crate::sync::lock;
use crate::trouble::Work;

const LOOK_INTERVAL: Duration = Duration::from_millis(400);
/// The pause between two looks at all the marks is this many times as long as one.
const REST_AFTER_A_LOOK: u32 = 20;

/// What the marker shares with the league's other threads.
#[derive(Default)]
pub struct Marking {
    /// The versions that it waits for, which the intake builds.
    pub versions: Vec<Seated>,
    /// The entrants who have looked at their steps.
    pub wants_steps: HashSet<EntrantId>,
}

pub struct Marker {
    league: Arc<League>,
    /// The attempts that were open at the last look, in the order of their turns.
    queue: Vec<MilestoneGame>,
    next_look: Instant,
}

impl Marker {
    pub fn new(league: &Arc<League>) -> Self {
        Self { league: league.clone(), queue: Vec::new(), next_look: Instant::now() }
    }

    /// The next match, of those that `is_free` lets start.
    pub fn next(&mut self, is_free: impl Fn(&MilestoneGame) -> bool) -> Result<Option<MilestoneGame>> {
        if Instant::now() >= self.next_look {
            self.look()?;
        }
        let league = &self.league;
        let can_start = |game: &MilestoneGame| {
            is_free(game) && league.can_play(game.entry.version) && league.trouble.allows(Work::Opponent(game.opponent))
        };
        while let Some(index) = self.queue.iter().position(can_start) {
            let MilestoneGame { entry, milestone, .. } = self.queue[index];
            let marks = league.store.read(|db| Marks::of_one(db, entry.entrant))?;
            let milestone = marks.milestones.iter().find(|other| other.id == milestone);
            match milestone.and_then(|milestone| marks.mark(entry.entrant, milestone).next) {
                Some((game, _)) if game.entry == entry => return Ok(Some(game)),
                // Another version must wait for its turn, which the next look gives it.
                _ => _ = self.queue.remove(index),
            }
        }
        Ok(None)
    }

    fn look(&mut self) -> Result<()> {
        let started = Instant::now();
        let wants_steps = lock(&self.league.marking).wants_steps.clone();
        let mut open = Vec::new();
        if !wants_steps.is_empty() || self.league.store.read(|db| db.milestones())?.iter().any(|it| !it.is_step) {
            let marks = self.league.store.read(Marks::of_all)?;
            for entrant in marks.entrants() {
                let wanted = marks.milestones.iter().filter(|it| !it.is_step || wants_steps.contains(&entrant));
                open.extend(wanted.filter_map(|milestone| marks.mark(entrant, milestone).next));
            }
        }
        // Everyone's newest version comes before anyone's older ones.
        open.sort_by_key(|&(game, failed)| (failed, game.entry.uploaded, game.entry.version, game.milestone));
        self.queue = open.into_iter().map(|(game, _)| game).collect();

        lock(&self.league.marking).versions = self.queue.iter().map(seated).collect();
        self.next_look = Instant::now() + LOOK_INTERVAL.max(REST_AFTER_A_LOOK * started.elapsed());
        Ok(())
    }
}

pub fn seated(game: &MilestoneGame) -> Seated {
    Seated { entrant: game.entry.entrant, version: game.entry.version }
}

/// `None` if the machine's trouble has spoilt the match. It is then played again, and counts against nobody.
pub fn play(league: &League, game: &MilestoneGame) -> Option<NewMatch> {
    let started = Instant::now();
    let work = Work::Opponent(game.opponent);
    let played = try_to_play(league, game).inspect_err(|failure| league.hold(work, failure, started.elapsed())).ok()?;
    league.trouble.release(work);
    played
}

fn try_to_play(league: &League, game: &MilestoneGame) -> Result<Option<NewMatch>> {
    let milestones = league.store.read(|db| db.milestones())?;
    let Some(milestone) = milestones.iter().find(|milestone| milestone.id == game.milestone) else { return Ok(None) };
    let scheduled = plan_of(league.game.rules, milestone.seed).scheduled(game.game.into());
    let rival = opponent_bot(league, game.opponent)?;
    let Some(own) = league.bots.intact(game.entry.version) else { return Ok(None) };

    let participant = |&bot: &usize| match bot {
        ENTRY_BOT => {
            Participant { bot: own.clone(), entrant: Some(game.entry.entrant), version: Some(game.entry.version) }
        }
        _ => Participant { bot: rival.clone(), entrant: None, version: None },
    };
    let players: Vec<Participant> = scheduled.seats.iter().map(participant).collect();
    let Some(outcome) = blame::play_fairly(league, &players, scheduled.seed) else { return Ok(None) };
    let played = without_replay(&players, &outcome, scheduled.seed);

    // An opponent that cannot play at all would let everyone pass.
    if played.seats.iter().any(|seat| seat.entrant.is_none() && seat.fault.is_some())
        && let Some(fault) = play_trial(league, &rival, scheduled.seed, Some(blame::ROUNDS))?.fault()
    {
        return Err(Failure::internal(format!("the opponent {} fails its trial: {fault}", rival.name)));
    }
    Ok(Some(played))
}

/// The letter that an attempt gets for a match.
pub fn result_of(seats: &[SeatRow]) -> char {
    let (own, rival) = if seats[0].entrant.is_some() { (seats[0], seats[1]) } else { (seats[1], seats[0]) };
    match own.fault {
        Some(_) => FAULTED,
        None if own.rank < rival.rank => WON,
        None => NOT_WON,
    }
}
