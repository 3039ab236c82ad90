//! Decides which match is played next, plays each on a thread of its own, and stores the results.
//!
//! A final comes first. Unrated and rated matches take turns. No entrant is in more than half of the matches that can
//! be played at once, so a slow bot cannot hold up the rest.

use std::sync::Arc;
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use rectangles_core::{Rng, derive_seed, fresh_seed};

use crate::failure::{Failure, Result};
use crate::league::{League, RETRY_TIME};
use crate::matchmaker::Matchmaker;
use crate::play::{Seated, lower_priority, play_versions, without_panics};
use crate::store::{EntrantId, Kind, NewMatch};

/// Another process may have changed the store, and rings no bell.
const LOOK_INTERVAL: Duration = Duration::from_millis(500);
/// Once a match has taken this long, those who are not in it stop waiting for their planned ones.
const SLOW_MATCH: Duration = Duration::from_secs(3);

pub struct Scheduler {
    league: Arc<League>,
    matchmaker: Matchmaker,
    jobs: usize,
    running: Vec<Running>,
    /// Played, and not yet stored. Nothing new starts while there are any.
    unstored: Vec<(Purpose, NewMatch)>,
    is_ladders_turn: bool,
    /// From `--seed`, with how many seeds have been made of it.
    fixed_seed: Option<(u64, u64)>,
}

#[derive(Clone, Copy, PartialEq)]
enum Purpose {
    Ladder,
    Challenge(u32),
    Final { id: u32, tie: usize, game: u32 },
}

struct Job {
    purpose: Purpose,
    /// `None` is a stand-in.
    seats: Vec<Option<Seated>>,
}

struct Running {
    purpose: Purpose,
    entrants: Vec<EntrantId>,
    started: Instant,
    result: Receiver<Result<NewMatch>>,
}

impl Scheduler {
    pub fn load(league: &Arc<League>, jobs: usize, seed: Option<u64>) -> Result<Self> {
        // Each start goes on from a number of its own, so that no seed is used twice.
        let first_number = u64::from(league.store.read(|db| db.last_match())?) << 32;
        Ok(Self {
            league: league.clone(),
            matchmaker: Matchmaker::load(league)?,
            jobs,
            running: Vec::new(),
            unstored: Vec::new(),
            is_ladders_turn: false,
            fixed_seed: seed.map(|seed| (seed, first_number)),
        })
    }

    pub fn run(mut self) {
        lower_priority();
        while !self.league.is_stopping() {
            match without_panics(|| self.step()) {
                Err(failure) if !self.league.is_stopping() => {
                    self.league.report_trouble(&failure.message);
                    std::thread::sleep(RETRY_TIME);
                }
                _ => self.league.for_the_scheduler.wait(LOOK_INTERVAL),
            }
        }
    }

    fn step(&mut self) -> Result<()> {
        self.collect_results()?;
        self.store_results()?;
        self.matchmaker.update()?;
        while self.running.len() < self.jobs {
            let Some(job) = self.next_job()? else { break };
            self.start(job)?;
        }
        Ok(())
    }

    /// A match that could not be played is dropped. What it was for is still in the store, so it comes up again.
    fn collect_results(&mut self) -> Result<()> {
        let mut trouble = Ok(());
        self.running.retain(|running| {
            match running.result.try_recv() {
                Err(_) => return true,
                Ok(Ok(played)) => self.unstored.push((running.purpose, played)),
                Ok(Err(failure)) => trouble = Err(failure),
            }
            false
        });
        trouble
    }

    fn store_results(&mut self) -> Result<()> {
        while let Some((purpose, played)) = self.unstored.last() {
            self.league.store.write(|db| match *purpose {
                Purpose::Ladder => db.add_match(Kind::Rated, played).map(drop),
                Purpose::Challenge(id) => db.finish_challenge(id, Some(db.add_match(Kind::Unrated, played)?)),
                Purpose::Final { id, tie, game } => {
                    db.add_final_game(id, tie, game, db.add_match(Kind::Final, played)?)
                }
            })?;
            if *purpose == Purpose::Ladder {
                self.matchmaker.add(&played.seats);
            }
            self.unstored.pop();
        }
        Ok(())
    }

    fn next_job(&mut self) -> Result<Option<Job>> {
        if let Some(job) = self.next_of_the_final()? {
            return Ok(Some(job));
        }
        if self.league.store.read(|db| db.settings())?.is_paused {
            return Ok(None);
        }

        let mut choices = [Self::next_challenge, Self::next_rated];
        if self.is_ladders_turn {
            choices.reverse();
        }
        for choose in choices {
            if let Some(job) = choose(self)? {
                self.is_ladders_turn = job.purpose != Purpose::Ladder;
                return Ok(Some(job));
            }
        }
        Ok(None)
    }

    fn next_of_the_final(&self) -> Result<Option<Job>> {
        let Some(last) = self.league.store.read(|db| db.unfinished_final())? else { return Ok(None) };
        for (tie, game, sides) in last.bracket.open_games() {
            let purpose = Purpose::Final { id: last.id, tie, game };
            if self.is_running(purpose) {
                continue;
            }
            let seated =
                |side: usize| Some(Seated { entrant: last.finalists[side].entrant, version: last.finalists[side].id });
            let mut seats = sides.map(seated).to_vec();
            // The two swap seats from game to game, and move round the table after every second one.
            seats.rotate_right(game as usize % 2);
            seats.resize(self.league.game.players, None);
            seats.rotate_right(game as usize / 2 % self.league.game.players);
            return Ok(Some(Job { purpose, seats }));
        }
        Ok(None)
    }

    fn next_challenge(&mut self) -> Result<Option<Job>> {
        let busy = self.busy_entrants();
        for challenge in self.league.store.read(|db| db.waiting_challenges())? {
            let purpose = Purpose::Challenge(challenge.id);
            let entrants = [&[challenge.entrant], &challenge.rivals[..]].concat();
            if self.is_running(purpose) || entrants.iter().any(|entrant| busy.contains(entrant)) {
                continue;
            }
            let seats: Vec<_> = entrants.iter().map(|&entrant| self.matchmaker.seated(entrant)).collect();
            if !seats.contains(&None) {
                return Ok(Some(Job { purpose, seats }));
            }
            self.league.store.write(|db| db.finish_challenge(challenge.id, None))?;
        }
        Ok(None)
    }

    fn next_rated(&mut self) -> Result<Option<Job>> {
        let mut busy = self.busy_entrants();
        // Those whom an unrated match is waiting for would otherwise never all be free at once.
        let challenges = self.league.store.read(|db| db.waiting_challenges())?;
        let oldest = challenges.iter().find(|challenge| !self.is_running(Purpose::Challenge(challenge.id)));
        if let Some(challenge) = oldest.filter(|_| !self.is_ladders_turn) {
            busy.push(challenge.entrant);
            busy.extend(&challenge.rivals);
        }

        let mut next = self.matchmaker.next_planned(&busy)?;
        if next.is_none() && self.running.iter().any(|running| running.started.elapsed() > SLOW_MATCH) {
            next = self.matchmaker.next_without(&busy);
        }
        let Some(rated) = next else { return Ok(None) };

        let mut seats: Vec<_> = rated.into_iter().map(Some).collect();
        if seats.len() < self.league.game.players {
            seats.resize(self.league.game.players, None);
            Rng::new(fresh_seed()).shuffle(&mut seats);
        }
        Ok(Some(Job { purpose: Purpose::Ladder, seats }))
    }

    fn is_running(&self, purpose: Purpose) -> bool {
        self.running.iter().any(|running| running.purpose == purpose)
    }

    /// Those who have their share of the matches in play. House bots are the organiser's, and have no limit.
    fn busy_entrants(&self) -> Vec<EntrantId> {
        let standings = self.league.standings();
        let matches_of = |entrant| self.running.iter().filter(|running| running.entrants.contains(&entrant)).count();
        let competitors = standings.competitors().map(|row| row.entrant.id);
        competitors.filter(|&entrant| matches_of(entrant) >= (self.jobs / 2).max(1)).collect()
    }

    fn start(&mut self, Job { purpose, seats }: Job) -> Result<()> {
        let seed = self.next_seed();
        let entrants = seats.iter().flatten().map(|seat| seat.entrant).collect();
        let league = self.league.clone();
        let (sender, result) = mpsc::channel();
        let work = move || {
            _ = sender.send(without_panics(|| play_versions(&league, &seats, seed)));
            league.for_the_scheduler.ring();
        };
        std::thread::Builder::new().spawn(work).map_err(Failure::internal)?;
        self.running.push(Running { purpose, entrants, started: Instant::now(), result });
        Ok(())
    }

    fn next_seed(&mut self) -> u64 {
        let Some((seed, count)) = &mut self.fixed_seed else { return fresh_seed() };
        *count += 1;
        derive_seed(*seed, "league", *count)
    }
}
