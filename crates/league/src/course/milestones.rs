//! Sets milestones and extensions, and finds a milestone's opponent.

use std::sync::Arc;

use rectangles_base::{check_range, plural, unknown};
use rectangles_bots::{Bot, BotSpec, Packed, Resolver};
use rectangles_core::fresh_seed;

use super::marks::{Marks, Status};
use crate::failure::{Failure, Result};
use crate::league::League;
use crate::limits::{MAX_MILESTONE_GAMES, MAX_MILESTONES, MAX_POINTS};
use crate::names::{clean_name, name_key};
use crate::steps::STEPS;
use crate::store::{Db, Entrant, EntrantId, Holder, Milestone, Opponent, OpponentId, THE_DEADLINE};
use crate::sync::lock;
use crate::time::{self, Time};

pub const DEFAULT_GAMES: u32 = 40;
pub const DEFAULT_NEED: u32 = 60;
pub const DEFAULT_POINTS: f64 = 1.0;

/// What is left out stays as it is, or has its default in a new milestone.
#[derive(Default)]
pub struct Terms {
    pub games: Option<u32>,
    pub need: Option<u32>,
    /// `Some(None)` takes the date away.
    pub due: Option<Option<Time>>,
    pub points: Option<f64>,
}

/// Where an entrant stands with one of the editor's steps.
pub struct StepStanding {
    pub name: String,
    pub status: Status,
    pub wins: u32,
    pub played: u32,
}

impl Milestone {
    /// Such as `Win 24 of 40 matches against mondrian`.
    pub fn task(&self) -> String {
        format!("Win {} of {} against {}", self.wins_needed(), plural(self.games, "match"), self.against)
    }

    pub fn in_words(&self) -> String {
        let due = self.due.map(|due| format!(" by {}", time::long(due))).unwrap_or_default();
        format!(
            "{}: {}{due}, for {} point{}",
            self.name,
            self.task(),
            self.points,
            if self.points == 1.0 { "" } else { "s" }
        )
    }
}

/// A bot that is not shipped is copied into the league, so that no later edit changes a mark.
pub fn read_opponent(db: &Db, resolver: &Resolver, word: &str) -> Result<Opponent> {
    let house = db.entrant_named(word)?.and_then(|entrant| entrant.house_spec);
    let spec = BotSpec::parse(house.as_deref().unwrap_or(word));
    let bot = resolver.find(&spec)?;
    let file = match bot.recipe() {
        Some(_) if bot.file.is_none() => None,
        Some(recipe) => Some(Packed { filename: "bot.ron".to_owned(), bytes: recipe.to_ron("").into_bytes() }),
        None => Some(resolver.pack(&spec, db.settings()?.allowances.upload_bytes() as u64)?),
    };
    // Entrants are not shown a path of this machine.
    let own_name = bot.name.trim_end_matches('/').rsplit(['/', '\\']).next().unwrap_or_default();
    let name = if file.is_some() { own_name.to_owned() } else { spec.to_string() };
    Ok(Opponent { name, file })
}

pub fn graded_named(db: &Db, name: &str) -> Result<Milestone> {
    let graded: Vec<Milestone> = db.milestones()?.into_iter().filter(|milestone| !milestone.is_step).collect();
    let found = graded.iter().find(|milestone| name_key(&milestone.name) == name_key(name)).cloned();
    found.ok_or_else(|| Failure::invalid(unknown("milestone", name, graded.iter().map(|milestone| &milestone.name))))
}

/// Adds a milestone or changes one. Whoever has passed it stays passed.
pub fn set(db: &Db, name: &str, opponent: Option<&Opponent>, terms: &Terms) -> Result<Milestone> {
    let name = clean_name(name).map_err(Failure::invalid)?;
    let marks = Marks::of_all(db)?;
    let old = marks.graded().find(|milestone| name_key(&milestone.name) == name_key(&name));
    let mut milestone = match (old, opponent) {
        (Some(old), _) => old.clone(),
        (None, Some(_)) if marks.graded().count() < MAX_MILESTONES => new_milestone(name, false),
        (None, Some(_)) => return Err(Failure::invalid(format!("a league has at most {MAX_MILESTONES} milestones"))),
        (None, None) => return Err(Failure::invalid(format!("`{name}` is a new milestone, so it needs --against"))),
    };
    if let Some(opponent) = opponent {
        milestone.opponent = db.put_opponent(opponent)?;
        milestone.against.clone_from(&opponent.name);
    }
    let games = check_range("the number of matches", terms.games.unwrap_or(milestone.games), 1..=MAX_MILESTONE_GAMES);
    milestone.games = games.map_err(Failure::invalid)?;
    let need = check_range("the percentage to win", terms.need.unwrap_or(milestone.need), 1..=100);
    milestone.need = need.map_err(Failure::invalid)?;
    let points = check_range("the number of points", terms.points.unwrap_or(milestone.points), 0.0..=MAX_POINTS);
    milestone.points = points.map_err(Failure::invalid)?;
    milestone.due = terms.due.unwrap_or(milestone.due);

    if old != Some(&milestone) {
        replace(db, &marks, &milestone)?;
        db.note_change(format!("Set the milestone {}", milestone.in_words()))?;
    }
    Ok(milestone)
}

pub fn remove(db: &Db, milestone: &Milestone) -> Result<()> {
    db.remove_milestone(milestone.id)?;
    db.note_change(format!("Removed the milestone {}, with its marks", milestone.name))
}

/// Gives one entrant more time, for a milestone or else for the league's deadline. Returns what it did, in words.
pub fn extend(db: &Db, entrant: &Entrant, milestone: Option<&Milestone>, until: Option<Time>) -> Result<String> {
    let (id, what, due) = match milestone {
        Some(milestone) => (milestone.id, format!("the milestone {}", milestone.name), milestone.due),
        None => (THE_DEADLINE, "the league's deadline".to_owned(), db.settings()?.deadline),
    };
    if let Some(until) = until {
        if let Some(due) = due.filter(|&due| until <= due) {
            return Err(Failure::invalid(format!("an extension must end after {what}, {}", time::long(due))));
        }
        if let Some(deadline) = db.deadline_for(entrant.id)?.filter(|&end| milestone.is_some() && until > end) {
            return Err(Failure::invalid(format!(
                "{} cannot upload after the league's deadline, {}. Extend that for them first",
                entrant.name,
                time::long(deadline)
            )));
        }
    }
    Marks::of_one(db, entrant.id)?.keep_passes(db, entrant.id, Holder::Entrant(entrant.id))?;
    db.set_extension(entrant.id, id, until)?;
    let change = match until {
        Some(until) if due.is_none() => {
            format!("Gave {} until {} for {what}, which counts once that has a date", entrant.name, time::long(until))
        }
        Some(until) => format!("Extended {what} for {} until {}", entrant.name, time::long(until)),
        None => format!("Took away the extension of {what} for {}", entrant.name),
    };
    db.note_change(&change).map(|()| change)
}

/// Makes the stored steps those of this release.
pub fn store_steps(db: &Db) -> Result<()> {
    let marks = Marks::of_all(db)?;
    for step in &STEPS {
        let old = marks.milestones.iter().find(|milestone| milestone.is_step && milestone.name == step.name);
        let milestone = Milestone {
            opponent: db.put_opponent(&Opponent { name: step.against.to_owned(), file: None })?,
            against: step.against.to_owned(),
            games: step.games,
            need: step.need,
            ..old.cloned().unwrap_or_else(|| new_milestone(step.name.to_owned(), true))
        };
        if old != Some(&milestone) {
            replace(db, &marks, &milestone)?;
        }
    }
    Ok(())
}

/// In the order of the steps. They are played only for those who ask, since many entrants never open the editor.
pub fn steps_of(league: &League, entrant: EntrantId) -> Result<Vec<StepStanding>> {
    lock(&league.marking).wants_steps.insert(entrant);
    let marks = league.store.read(|db| Marks::of_one(db, entrant))?;
    let stored = |name| marks.milestones.iter().find(|milestone| milestone.is_step && milestone.name == name);
    let standing = |milestone: &Milestone| {
        let mark = marks.mark(entrant, milestone);
        let (wins, played) = mark.attempt.map(|attempt| (attempt.wins, attempt.played)).unwrap_or_default();
        StepStanding { name: milestone.name.clone(), status: mark.status, wins, played }
    };
    Ok(STEPS.iter().filter_map(|step| stored(step.name)).map(standing).collect())
}

/// The opponent that has this name, or whose milestone has.
pub fn opponent_named(db: &Db, name: &str) -> Result<Option<OpponentId>> {
    let is_named =
        |milestone: &Milestone| [&milestone.against, &milestone.name].iter().any(|own| name_key(own) == name_key(name));
    Ok(db.milestones()?.into_iter().find(is_named).map(|milestone| milestone.opponent))
}

/// It is built on first use, so call this from a job and not for a page.
pub fn opponent_bot(league: &League, id: OpponentId) -> Result<Arc<Bot>> {
    league.bots.opponent(id, || {
        let Opponent { name, file } = league.store.read(|db| db.opponent(id))?;
        let built = match file {
            Some(file) => league.bots.unpack(&file).and_then(|unpacked| league.bots.build(unpacked)),
            None => league.bots.build_house_bot(&BotSpec::parse(&name)),
        };
        let mut bot = built.map_err(|error| Failure::internal(format!("the opponent {name} cannot play: {error}")))?;
        bot.name = name;
        Ok(bot)
    })
}

fn new_milestone(name: String, is_step: bool) -> Milestone {
    Milestone {
        id: 0,
        name,
        is_step,
        opponent: 0,
        against: String::new(),
        games: DEFAULT_GAMES,
        need: DEFAULT_NEED,
        due: None,
        points: DEFAULT_POINTS,
        seed: fresh_seed(),
    }
}

fn replace(db: &Db, marks: &Marks, milestone: &Milestone) -> Result<()> {
    if milestone.id != 0 {
        marks.entrants().try_for_each(|entrant| marks.keep_passes(db, entrant, Holder::Entrant(entrant)))?;
    }
    db.put_milestone(milestone)
}
