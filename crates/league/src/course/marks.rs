//! Works out where entrants stand with milestones. Only results are stored, so a mark follows from them alone.

use std::collections::HashMap;
use std::ops::RangeInclusive;

use serde::Serialize;

use crate::failure::Result;
use crate::store::{
    Attempt, Db, EntrantId, Entry, FAULTED, Holder, Milestone, MilestoneGame, MilestoneId, PersonId, VersionId, WON,
    extended,
};
use crate::time::{Time, now};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    Passed,
    /// Every version that arrived in time has failed.
    Failed,
    /// Something that arrived in time has yet to be tried.
    Waiting,
    /// Nothing that was accepted arrived in time.
    None,
}

#[derive(Clone, Copy)]
pub struct Mark {
    pub status: Status,
    /// The one that passed, the one that is being tried, or the best of those that failed.
    pub attempt: Option<Attempt>,
    /// The match to play next, with how many newer versions have failed.
    pub next: Option<(MilestoneGame, usize)>,
}

/// All that the marks of some entrants depend on, at one moment.
pub struct Marks {
    pub milestones: Vec<Milestone>,
    extensions: HashMap<(EntrantId, MilestoneId), Time>,
    /// Newest first.
    entries: HashMap<EntrantId, Vec<Entry>>,
    /// When each entrant's oldest upload arrived, of those that wait for their trial.
    waiting: HashMap<EntrantId, Time>,
    results: HashMap<(MilestoneId, VersionId), String>,
    kept: HashMap<(Holder, MilestoneId), Attempt>,
}

impl Status {
    pub fn name(self) -> &'static str {
        match self {
            Self::Passed => "passed",
            Self::Failed => "failed",
            Self::Waiting => "waiting",
            Self::None => "none",
        }
    }
}

impl Mark {
    fn passed(attempt: Attempt) -> Self {
        Self { status: Status::Passed, attempt: Some(attempt), next: None }
    }
}

impl Marks {
    pub fn of_all(db: &Db) -> Result<Self> {
        Self::read(db, &(0..=EntrantId::MAX))
    }

    pub fn of_one(db: &Db, entrant: EntrantId) -> Result<Self> {
        Self::read(db, &(entrant..=entrant))
    }

    fn read(db: &Db, entrants: &RangeInclusive<EntrantId>) -> Result<Self> {
        let mut entries = HashMap::<_, Vec<_>>::new();
        for entry in db.entries(entrants)? {
            entries.entry(entry.entrant).or_default().push(entry);
        }
        let mut waiting = HashMap::new();
        for upload in db.waiting_uploads()? {
            let oldest = waiting.entry(upload.entrant).or_insert(upload.time);
            *oldest = upload.time.min(*oldest);
        }
        Ok(Self {
            milestones: db.milestones()?,
            extensions: db.extensions()?.iter().map(|it| ((it.entrant, it.milestone), it.until)).collect(),
            entries,
            waiting,
            results: db.attempt_results(entrants)?.into_iter().collect(),
            kept: db.kept_passes()?.into_iter().collect(),
        })
    }

    pub fn graded(&self) -> impl Iterator<Item = &Milestone> {
        self.milestones.iter().filter(|milestone| !milestone.is_step)
    }

    /// Those who have an accepted version.
    pub fn entrants(&self) -> impl Iterator<Item = EntrantId> {
        self.entries.keys().copied()
    }

    /// With the entrant's extension.
    pub fn due(&self, entrant: EntrantId, milestone: &Milestone) -> Option<Time> {
        extended(milestone.due, self.extensions.get(&(entrant, milestone.id)).copied())
    }

    /// It is secret for as long as anyone may still hand in for the milestone.
    pub fn public_seed(&self, milestone: &Milestone) -> Option<u64> {
        let extensions = self.extensions.iter().filter(|((_, id), _)| *id == milestone.id);
        let last = extended(milestone.due, extensions.map(|(_, &until)| until).max())?;
        (now() >= last).then_some(milestone.seed)
    }

    pub fn mark(&self, entrant: EntrantId, milestone: &Milestone) -> Mark {
        if let Some(&kept) = self.kept.get(&(Holder::Entrant(entrant), milestone.id)) {
            return Mark::passed(kept);
        }
        let due = self.due(entrant, milestone);
        let is_in_time = |arrival: Time| due.is_none_or(|due| arrival < due);
        let entries = self.entries.get(&entrant).into_iter().flatten().filter(|entry| is_in_time(entry.uploaded));
        let attempts: Vec<(Attempt, Status)> = entries.map(|&entry| self.attempt(entry, milestone)).collect();

        if let Some((pass, _)) = attempts.iter().rfind(|(_, status)| *status == Status::Passed) {
            return Mark::passed(*pass);
        }
        // The newest is tried first, since it is the likeliest to pass.
        if let Some(failed) = attempts.iter().position(|(_, status)| *status == Status::Waiting) {
            let attempt @ Attempt { entry, opponent, played, .. } = attempts[failed].0;
            let game = MilestoneGame { entry, milestone: milestone.id, opponent, game: played };
            return Mark { status: Status::Waiting, attempt: Some(attempt), next: Some((game, failed)) };
        }
        let best = attempts.iter().rev().map(|(attempt, _)| *attempt).max_by_key(|attempt| attempt.wins);
        let status = match (self.waiting.get(&entrant).copied().is_some_and(is_in_time), best) {
            (true, _) => Status::Waiting,
            (false, Some(_)) => Status::Failed,
            (false, None) => Status::None,
        };
        Mark { status, attempt: best, next: None }
    }

    /// A person keeps what they passed in an earlier team.
    pub fn mark_of_member(&self, person: Option<PersonId>, entrant: EntrantId, milestone: &Milestone) -> Mark {
        let kept = person.and_then(|person| self.kept.get(&(Holder::Person(person), milestone.id)));
        kept.map_or_else(|| self.mark(entrant, milestone), |&kept| Mark::passed(kept))
    }

    /// Stores an entrant's passes, so that they outlast a change to what they were worked out from.
    pub fn keep_passes(&self, db: &Db, entrant: EntrantId, holder: Holder) -> Result<()> {
        for milestone in &self.milestones {
            if let Mark { status: Status::Passed, attempt: Some(pass), .. } = self.mark(entrant, milestone) {
                db.keep_pass(holder, milestone.id, &pass)?;
            }
        }
        Ok(())
    }

    /// It reads the results only until the outcome is certain.
    fn attempt(&self, entry: Entry, milestone: &Milestone) -> (Attempt, Status) {
        let mut attempt = Attempt { entry, opponent: milestone.opponent, wins: 0, faults: 0, played: 0 };
        let needed = milestone.wins_needed();
        for result in self.results.get(&(milestone.id, entry.version)).map_or("", String::as_str).chars() {
            attempt.played += 1;
            attempt.wins += u32::from(result == WON);
            attempt.faults += u32::from(result == FAULTED);
            if attempt.wins >= needed {
                return (attempt, Status::Passed);
            }
            if attempt.wins + (milestone.games - attempt.played) < needed {
                return (attempt, Status::Failed);
            }
        }
        (attempt, Status::Waiting)
    }
}
