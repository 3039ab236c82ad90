//! Keeps the ratings up to date with the results, and says which rated match to play next.

use std::collections::{HashMap, VecDeque};
use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::{Duration, Instant};

use rectangles_core::fresh_seed;
use rectangles_ratings::ladder::{Contender, History, Progress, Ratings, next_matches};

use crate::failure::Result;
use crate::league::League;
use crate::play::Seated;
use crate::standings::{Figures, Standings};
use crate::store::{Db, EntrantId, SeatRow, VersionId};
use crate::tally::Tally;

/// The standings are at most this far behind, unless fits are slow.
const FIT_INTERVAL: Duration = Duration::from_millis(500);
/// The pause between two fits is this many times as long as one.
const REST_AFTER_A_FIT: u32 = 10;

pub struct Matchmaker {
    league: Arc<League>,
    history: History,
    tally: Tally,
    ratings: Ratings,
    /// Those who play, each with what the ladder calls it.
    field: Vec<(Seated, Contender)>,
    planned: VecDeque<Vec<Seated>>,
    /// Whether results have come since the last fit.
    is_stale: bool,
    is_settled: bool,
    next_fit: Instant,
    matches_at_last_point: HashMap<VersionId, u64>,
}

impl Matchmaker {
    pub fn load(league: &Arc<League>) -> Result<Self> {
        let mut matchmaker = Self {
            league: league.clone(),
            history: History::default(),
            tally: Tally::default(),
            ratings: Ratings::default(),
            field: Vec::new(),
            planned: VecDeque::new(),
            is_stale: true,
            is_settled: false,
            next_fit: Instant::now(),
            matches_at_last_point: league.store.read(|db| db.matches_at_last_rating())?,
        };
        league.store.read(|db| db.for_each_rated_match(|seats| matchmaker.add(seats)))?;
        matchmaker.update()?;
        Ok(matchmaker)
    }

    pub fn add(&mut self, seats: &[SeatRow]) {
        self.history.add(&finishers(seats));
        self.tally.add(seats);
        self.is_stale = true;
        self.is_settled = false;
    }

    /// Takes in who plays now, and fits the ratings if that is due.
    pub fn update(&mut self) -> Result<()> {
        self.league.update_standings(None)?;
        self.update_field()?;
        self.league.is_settled.store(self.is_settled, Ordering::Relaxed);
        if Instant::now() >= self.next_fit { self.fit() } else { Ok(()) }
    }

    /// The next match that has none of the `busy` entrants in it.
    pub fn next_planned(&mut self, busy: &[EntrantId]) -> Result<Option<Vec<Seated>>> {
        if self.planned.is_empty() && !self.is_settled {
            self.fit()?;
            // A larger field has slower fits, and more matches that are worth playing at once.
            self.planned = self.plan((self.field.len() / 4).clamp(8, 64), &[]).into();
            self.is_settled = self.planned.is_empty();
        }
        let is_free = |seats: &Vec<Seated>| seats.iter().all(|seat| !busy.contains(&seat.entrant));
        Ok(self.planned.iter().position(is_free).and_then(|index| self.planned.remove(index)))
    }

    /// A match for the others, while all that are planned wait for an entrant who is slow or cannot play.
    pub fn next_without(&mut self, busy: &[EntrantId]) -> Option<Vec<Seated>> {
        if self.is_settled { None } else { self.plan(1, busy).pop() }
    }

    fn plan(&self, count: usize, without: &[EntrantId]) -> Vec<Vec<Seated>> {
        let free = self.field.iter().filter(|(seated, _)| !without.contains(&seated.entrant));
        let contenders: Vec<Contender> = free.map(|(_, contender)| contender.clone()).collect();
        // Stand-ins fill the seats that a small field leaves.
        let players = self.league.game.players.min(contenders.len()).max(2);
        if contenders.iter().all(|contender| contender.is_house) && !without.is_empty() {
            return Vec::new();
        }

        let seat =
            |version: VersionId| self.field.iter().map(|(seated, _)| *seated).find(|seated| seated.version == version);
        let matches = next_matches(&self.history, &self.ratings, &contenders, players, count, fresh_seed());
        matches.into_iter().map(|versions| versions.into_iter().filter_map(seat).collect()).collect()
    }

    fn update_field(&mut self) -> Result<()> {
        let standings = self.league.standings();
        let mut playing = Vec::new();
        for entrant in &standings.entrants {
            let version = entrant.playing_version().filter(|&version| self.league.why_left_out(version).is_none());
            playing.extend(version.map(|version| (Seated { entrant: entrant.id, version }, entrant.is_house())));
        }
        if playing.iter().map(|(seated, _)| seated).eq(self.field.iter().map(|(seated, _)| seated)) {
            return Ok(());
        }

        self.field = self.league.store.read(|db| {
            playing.into_iter().map(|(seated, is_house)| Ok((seated, contender(db, seated, is_house)?))).collect()
        })?;
        self.planned.clear();
        self.is_stale = true;
        self.is_settled = false;
        Ok(())
    }

    fn fit(&mut self) -> Result<()> {
        if !self.is_stale {
            return Ok(());
        }
        let started = Instant::now();
        let contenders: Vec<Contender> = self.field.iter().map(|(_, contender)| contender.clone()).collect();
        self.ratings = self.history.fit(&contenders, &self.ratings);
        self.next_fit = Instant::now() + FIT_INTERVAL.max(REST_AFTER_A_FIT * started.elapsed());

        let progress = Progress::of(&self.history, &self.ratings, &contenders, self.league.game.players);
        let figures = Figures { ratings: self.ratings.clone(), tally: self.tally.clone(), progress };
        self.league.update_standings(Some(figures))?;
        self.is_stale = false;
        // The charts can do without a point, and the next fit tries again.
        _ = self.store_points();
        Ok(())
    }

    /// A version's chart gets a point whenever it has played a quarter more, so that old ones take little room.
    fn store_points(&mut self) -> Result<()> {
        let mut due = Vec::new();
        for &(seated, _) in &self.field {
            let last = self.matches_at_last_point.get(&seated.version).copied().unwrap_or_default();
            let estimate = self.ratings.of(seated.version).filter(|estimate| estimate.matches > last + last / 4 + 3);
            due.extend(estimate.map(|estimate| (seated, estimate)));
        }
        if due.is_empty() {
            return Ok(());
        }

        self.league.store.write(|db| {
            for (seated, estimate) in &due {
                db.add_rating(seated.entrant, seated.version, estimate)?;
            }
            Ok(())
        })?;
        self.matches_at_last_point.extend(due.iter().map(|(seated, estimate)| (seated.version, estimate.matches)));
        Ok(())
    }
}

/// The standings of a league that this process does not serve.
pub fn stored_standings(db: &Db) -> Result<Standings> {
    let mut history = History::default();
    let mut tally = Tally::default();
    db.for_each_rated_match(|seats| {
        history.add(&finishers(seats));
        tally.add(seats);
    })?;
    let entrants = db.entrants()?;
    let mut contenders = Vec::new();
    for entrant in &entrants {
        if let Some(version) = entrant.playing_version() {
            contenders.push(contender(db, Seated { entrant: entrant.id, version }, entrant.is_house())?);
        }
    }
    let ratings = history.fit(&contenders, &Ratings::default());
    Ok(Standings::new(entrants, Arc::new(Figures { ratings, tally, ..Figures::default() })))
}

fn finishers(seats: &[SeatRow]) -> Vec<(VersionId, u32)> {
    seats.iter().filter_map(|seat| Some((seat.version?, seat.rank))).collect()
}

fn contender(db: &Db, seated: Seated, is_house: bool) -> Result<Contender> {
    let versions = db.versions_of(seated.entrant)?.into_iter().map(|version| version.id);
    Ok(Contender { bot: seated.version, is_house, earlier: versions.filter(|&id| id != seated.version).collect() })
}
