//! Decides which match is played next, plays each on a thread of its own, and stores the results.
//!
//! A final comes first. Milestones, unrated and rated matches take turns. Whoever cannot play just now is passed over, so that
//! nobody waits for a bot that is slow, being built or held by the machine's trouble.

use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::{Duration, Instant};

use rectangles_core::{Rng, derive_seed, fresh_seed};

use crate::blame;
use crate::course::marker::{self, Marker};
use crate::failure::Result;
use crate::job::{Job, lower_priority, without_panics};
use crate::league::League;
use crate::matchmaker::Matchmaker;
use crate::play::{Participant, Seated, to_store};
use crate::store::{EntrantId, Final, FinalId, Kind, MilestoneGame, NewMatch, Void};
use crate::sync::lock;
use crate::trouble::{RETRY_TIME, Work};
use crate::turns::Turns;

/// Another process may have changed the store, and rings no bell.
const LOOK_INTERVAL: Duration = Duration::from_millis(500);
/// `league.db` alone is at most this far behind with its matches.
const CHECKPOINT_INTERVAL: Duration = Duration::from_secs(2);

/// People wait for their marks, so milestones get this many matches for each other one.
const MARKING_SHARE: u32 = 3;

pub struct Scheduler {
    league: Arc<League>,
    matchmaker: Matchmaker,
    marker: Marker,
    /// Those that the matchmaker has left out.
    voids: Vec<Void>,
    turns: Turns,
    jobs: usize,
    running: Vec<Job<Fixture, Option<NewMatch>>>,
    /// Played, and not yet stored. Nothing new starts while there are any.
    unstored: Vec<(Purpose, NewMatch)>,
    last_checkpoint: Instant,
    is_ladders_turn: bool,
    /// How many matches in a row have been for milestones.
    marking_streak: u32,
    /// From `--seed`, with how many seeds have been made of it.
    fixed_seed: Option<(u64, u64)>,
}

#[derive(Clone, Copy, PartialEq)]
enum Purpose {
    Ladder,
    Challenge(u32),
    Milestone(MilestoneGame),
    Final { id: FinalId, tie: usize, game: u32 },
}

#[derive(Clone)]
struct Fixture {
    purpose: Purpose,
    /// `None` is a stand-in.
    seats: Vec<Option<Seated>>,
}

impl Fixture {
    fn entrants(&self) -> impl Iterator<Item = EntrantId> {
        self.seats.iter().flatten().map(|seat| seat.entrant)
    }
}

impl Scheduler {
    pub fn load(league: &Arc<League>, jobs: usize, seed: Option<u64>) -> Result<Self> {
        // Each start goes on from a number of its own, so that no seed is used twice.
        let first_number = u64::from(league.store.read(|db| db.last_match())?) << 32;
        Ok(Self {
            league: league.clone(),
            voids: league.store.read(|db| db.voids())?,
            matchmaker: Matchmaker::load(league)?,
            marker: Marker::new(league),
            turns: Turns::default(),
            jobs,
            running: Vec::new(),
            unstored: Vec::new(),
            last_checkpoint: Instant::now(),
            is_ladders_turn: false,
            marking_streak: 0,
            fixed_seed: seed.map(|seed| (seed, first_number)),
        })
    }

    pub fn run(mut self) {
        lower_priority();
        while !self.league.is_stopping() {
            if let Err(failure) = without_panics(|| self.step()) {
                self.league.hold(Work::Scheduling, &failure, Duration::ZERO);
                std::thread::sleep(RETRY_TIME);
            } else {
                self.league.trouble.release(Work::Scheduling);
                self.league.for_the_scheduler.wait(LOOK_INTERVAL);
            }
        }
    }

    fn step(&mut self) -> Result<()> {
        self.collect_results();
        self.store_results()?;
        let voids = self.league.store.read(|db| db.voids())?;
        if voids != self.voids {
            self.matchmaker = Matchmaker::load(&self.league)?;
            self.voids = voids;
        }
        self.matchmaker.update()?;
        // Test runs go first, but they never stop the ladder altogether.
        let jobs = self.jobs.saturating_sub(self.league.test_matches.load(Ordering::Relaxed)).max(1);
        while self.running.len() < jobs {
            let Some(fixture) = self.next_fixture()? else { break };
            let seed = self.next_seed();
            let Fixture { purpose, seats } = fixture.clone();
            let play = move |league: &League| match purpose {
                Purpose::Milestone(game) => Ok(marker::play(league, &game)),
                _ => Ok(play_seats(league, &seats, seed)),
            };
            self.running.push(Job::start(&self.league, fixture, play)?);
        }
        Ok(())
    }

    /// A match that could not be played is dropped. What it was for is still in the store, so it comes up again.
    fn collect_results(&mut self) {
        for (fixture, spent, result) in Job::take_finished(&mut self.running) {
            let standings = self.league.standings();
            match result {
                Ok(None) => {}
                Ok(Some(played)) => {
                    let fair_share = self.jobs as f64 / standings.rows.len().max(1) as f64;
                    self.turns.add_match(&Vec::from_iter(fixture.entrants()), spent, fair_share, Instant::now());
                    *lock(&self.league.match_interval) = self.turns.interval();
                    self.unstored.push((fixture.purpose, played));
                }
                Err(failure) => {
                    for seat in fixture.seats.iter().flatten() {
                        self.league.hold(Work::Play(seat.version), &failure, spent);
                    }
                }
            }
        }
    }

    fn store_results(&mut self) -> Result<()> {
        while let Some((purpose, played)) = self.unstored.last() {
            self.league.store.write(|db| match *purpose {
                Purpose::Ladder => db.add_match(Kind::Rated, played).map(drop),
                Purpose::Challenge(id) => db.finish_challenge(id, Some(db.add_match(Kind::Unrated, played)?)),
                Purpose::Milestone(game) => db.add_milestone_game(&game, marker::result_of(&played.seats)),
                Purpose::Final { id, tie, game } => {
                    db.add_final_game(id, tie, game, db.add_match(Kind::Final, played)?)
                }
            })?;
            if *purpose == Purpose::Ladder {
                self.matchmaker.add(&played.seats);
            }
            self.unstored.pop();
        }
        if self.last_checkpoint.elapsed() >= CHECKPOINT_INTERVAL {
            self.league.store.checkpoint();
            self.last_checkpoint = Instant::now();
        }
        Ok(())
    }

    fn next_fixture(&mut self) -> Result<Option<Fixture>> {
        if let Some(fixture) = self.next_of_the_final()? {
            return Ok(Some(fixture));
        }
        if self.league.store.read(|db| db.settings())?.is_paused {
            return Ok(None);
        }

        let busy = self.busy_entrants();
        let slow = self.slow_entrants_that_wait();
        let in_turn = self.next_without(&[&busy[..], &slow].concat())?;
        // Time that the others have no use for goes to the slow ones.
        let are_others_idle = self.slow_matches() == self.running.len();
        if in_turn.is_none() && !slow.is_empty() && are_others_idle { self.next_without(&busy) } else { Ok(in_turn) }
    }

    fn next_without(&mut self, busy: &[EntrantId]) -> Result<Option<Fixture>> {
        let mut choices = [Self::next_challenge, Self::next_rated, Self::next_for_a_milestone];
        if self.is_ladders_turn {
            choices.swap(0, 1);
        }
        if self.marking_streak < MARKING_SHARE {
            choices.rotate_right(1);
        }
        for choose in choices {
            let Some(fixture) = choose(self, busy)? else { continue };
            if matches!(fixture.purpose, Purpose::Milestone(_)) {
                self.marking_streak = self.marking_streak.saturating_add(1);
            } else {
                self.marking_streak = 0;
                self.is_ladders_turn = fixture.purpose != Purpose::Ladder;
            }
            return Ok(Some(fixture));
        }
        Ok(None)
    }

    fn next_for_a_milestone(&mut self, busy: &[EntrantId]) -> Result<Option<Fixture>> {
        let is_under_way = |next: &MilestoneGame| {
            self.running.iter().any(|job| {
                matches!(job.about.purpose, Purpose::Milestone(game)
                    if (game.entry.entrant, game.milestone) == (next.entry.entrant, next.milestone))
            })
        };
        let next = self.marker.next(|next| !busy.contains(&next.entry.entrant) && !is_under_way(next))?;
        Ok(next.map(|game| Fixture { purpose: Purpose::Milestone(game), seats: vec![Some(marker::seated(&game))] }))
    }

    fn next_of_the_final(&self) -> Result<Option<Fixture>> {
        let store = &self.league.store;
        let Some(header) = store.read(|db| db.current_final())?.filter(|header| !header.is_over) else {
            return Ok(None);
        };
        let Final { header, finalists, bracket } = store.read(|db| db.whole_final(header))?;
        for (tie, game, sides) in bracket.open_games() {
            if let Some(withdrawn) = sides.iter().rposition(|&side| finalists[side].0.is_withdrawn) {
                store.write(|db| db.add_walkover(header.id, tie, sides[1 - withdrawn]))?;
                return self.next_of_the_final();
            }
            let purpose = Purpose::Final { id: header.id, tie, game };
            let pair = sides.map(|side| Seated { entrant: finalists[side].0.id, version: finalists[side].1.id });
            if self.is_running(purpose) || !pair.iter().all(|seat| self.league.can_play(seat.version)) {
                continue;
            }
            let mut seats = pair.map(Some).to_vec();
            // The two swap seats from game to game, and move round the table after every second one.
            seats.rotate_right(game as usize % 2);
            seats.resize(self.league.game.players, None);
            seats.rotate_right(game as usize / 2 % self.league.game.players);
            return Ok(Some(Fixture { purpose, seats }));
        }
        Ok(None)
    }

    fn next_challenge(&mut self, busy: &[EntrantId]) -> Result<Option<Fixture>> {
        let standings = self.league.standings();
        for challenge in self.league.store.read(|db| db.waiting_challenges())? {
            let purpose = Purpose::Challenge(challenge.id);
            if self.is_running(purpose) || challenge.entrants().any(|entrant| busy.contains(&entrant)) {
                continue;
            }
            let seated = |entrant| standings.row_of(entrant).map(|row| Seated { entrant, version: row.version });
            let mut seats: Vec<_> = challenge.entrants().map(seated).collect();
            if !seats.contains(&None) {
                seats.resize(self.league.game.players, None);
                return Ok(Some(Fixture { purpose, seats }));
            }
            self.league.store.write(|db| db.finish_challenge(challenge.id, None))?;
        }
        Ok(None)
    }

    fn next_rated(&mut self, busy: &[EntrantId]) -> Result<Option<Fixture>> {
        let mut busy = busy.to_vec();
        // Those whom an unrated match is waiting for would otherwise never all be free at once.
        let challenges = self.league.store.read(|db| db.waiting_challenges())?;
        let is_only_playing = |entrant| !busy.contains(&entrant) || self.matches_of(entrant) > 0;
        let oldest = challenges.iter().find(|challenge| {
            !self.is_running(Purpose::Challenge(challenge.id)) && challenge.entrants().all(is_only_playing)
        });
        if let Some(challenge) = oldest.filter(|_| !self.is_ladders_turn) {
            busy.extend(challenge.entrants());
        }

        let mut next = self.matchmaker.next_planned(&busy)?;
        if next.is_none() && (self.slow_matches() > 0 || busy.iter().any(|&entrant| self.matches_of(entrant) == 0)) {
            next = self.matchmaker.next_without(&busy);
        }
        let Some(rated) = next else { return Ok(None) };

        let mut seats: Vec<_> = rated.into_iter().map(Some).collect();
        if seats.len() < self.league.game.players {
            seats.resize(self.league.game.players, None);
            Rng::new(fresh_seed()).shuffle(&mut seats);
        }
        Ok(Some(Fixture { purpose: Purpose::Ladder, seats }))
    }

    fn is_running(&self, purpose: Purpose) -> bool {
        self.running.iter().any(|job| job.about.purpose == purpose)
    }

    fn matches_of(&self, entrant: EntrantId) -> usize {
        self.running.iter().filter(|job| job.about.entrants().any(|other| other == entrant)).count()
    }

    /// One entrant may be in this many of the running matches, and so may all the slow ones together.
    fn half_of_the_jobs(&self) -> usize {
        (self.jobs / 2).max(1)
    }

    /// Those who cannot play, or have their share of the running matches. House bots have no such limit.
    fn busy_entrants(&self) -> Vec<EntrantId> {
        let standings = self.league.standings();
        let busy = standings.rows.iter().filter(|row| {
            let has_its_share = !row.entrant.is_house() && self.matches_of(row.entrant.id) >= self.half_of_the_jobs();
            has_its_share || !self.league.can_play(row.version)
        });
        busy.map(|row| row.entrant.id).collect()
    }

    fn slow_matches(&self) -> usize {
        let limit = self.turns.slow_match();
        let has_slow_entrant = |fixture: &Fixture| fixture.entrants().any(|entrant| self.turns.is_slow(entrant));
        self.running.iter().filter(|job| job.started.elapsed() > limit || has_slow_entrant(&job.about)).count()
    }

    fn slow_entrants_that_wait(&self) -> Vec<EntrantId> {
        let is_full = self.slow_matches() >= self.half_of_the_jobs();
        let now = Instant::now();
        let waits =
            |&entrant: &EntrantId| self.turns.is_slow(entrant) && (is_full || self.turns.is_resting(entrant, now));
        self.league.standings().rows.iter().map(|row| row.entrant.id).filter(waits).collect()
    }

    fn next_seed(&mut self) -> u64 {
        let Some((seed, count)) = &mut self.fixed_seed else { return fresh_seed() };
        *count += 1;
        derive_seed(*seed, "league", *count)
    }
}

/// `None` if a bot's copy is not whole, or the machine's trouble has spoilt the match.
fn play_seats(league: &League, seats: &[Option<Seated>], seed: u64) -> Option<NewMatch> {
    let player = |seat: &Option<Seated>| {
        let Some(Seated { entrant, version }) = *seat else { return Some(Participant::stand_in(league)) };
        Some(Participant { bot: league.bots.intact(version)?, entrant: Some(entrant), version: Some(version) })
    };
    let players = seats.iter().map(player).collect::<Option<Vec<_>>>()?;
    let outcome = blame::play_fairly(league, &players, seed)?;
    Some(to_store(&players, &outcome, seed))
}
