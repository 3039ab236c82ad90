//! What the terminal can do for a course, whether or not its league is being served.

use std::fs::File;
use std::path::Path;

use rectangles_base::{Error, Result, plural, read_text, unknown};
use rectangles_bots::Resolver;
use rectangles_tournament::similar::{Comparison, Findings};

use super::enrolment::{Enrolment, enrol};
use super::gradebook::Gradebook;
use super::marks::{Marks, Status};
use super::milestones::{self, Terms};
use super::roster::Roster;
use super::{fair_play, repeat, sources};
use crate::commands::{Invitation, open_or_start};
use crate::export::in_a_nameless_file;
use crate::failure::{self, Failure};
use crate::league::StarterKit;
use crate::limits::MAX_ROSTER_BYTES;
use crate::matchmaker::stored_standings;
use crate::names::name_key;
use crate::settings::link;
use crate::static_site::StaticSite;
use crate::store::{Db, Entrant, Person, Store};
use crate::time::Time;
use crate::tokens::new_token;

/// A league's folder.
pub struct Course(Store);

impl Course {
    pub fn exists(folder: &Path) -> bool {
        Store::exists(folder)
    }

    pub fn open(folder: &Path) -> Result<Self> {
        Store::open(folder).map(Self)
    }

    /// With `is_preview` it changes nothing, and the links that it gives do not work.
    pub fn import_roster(folder: &Path, file: &Path, is_preview: bool) -> Result<Enrolment> {
        let text = read_text(file, MAX_ROSTER_BYTES as u64)?;
        let roster = Roster::parse(&text).map_err(|cause| Error::in_file(file, cause))?;
        let import = |db: &Db| enrol(db, &roster, db.settings()?.url(), |_| new_token());
        let enrolment = if is_preview {
            Store::open(folder)?.rehearse(import)
        } else {
            open_or_start(folder)?.write_through(import)
        };
        let mut enrolment = enrolment.map_err(|failure| {
            if failure.is_internal() { failure.into() } else { Error::in_file(file, failure.message) }
        })?;
        enrolment.remarks.insert(0, roster.about_columns.clone());
        Ok(enrolment)
    }

    /// An assistant who is known gets a new link in place of the old one.
    pub fn add_assistant(&self, name: &str) -> Result<Invitation> {
        let token = new_token();
        let (name, settings) = self.0.write_through(|db| Ok((db.put_assistant(name, &token)?, db.settings()?)))?;
        Ok(Invitation { name, link: link(settings.url(), &token), token })
    }

    pub fn remove_assistant(&self, name: &str) -> Result<()> {
        Ok(self.0.write_through(|db| {
            let all = db.assistants()?;
            let missing = || Failure::invalid(unknown("assistant", name, all.iter().map(|other| &other.name)));
            db.remove_assistant(all.iter().find(|other| name_key(&other.name) == name_key(name)).ok_or_else(missing)?)
        })?)
    }

    /// Returns the milestone in words.
    pub fn set_milestone(
        &self,
        name: &str,
        against: Option<&str>,
        terms: &Terms,
        resolver: &Resolver,
    ) -> Result<String> {
        let opponent =
            against.map(|word| self.0.read(|db| milestones::read_opponent(db, resolver, word))).transpose()?;
        Ok(self.0.write_through(|db| milestones::set(db, name, opponent.as_ref(), terms))?.in_words())
    }

    /// One that has been passed is removed only if `drops_passes`.
    pub fn remove_milestone(&self, name: &str, drops_passes: bool) -> Result<()> {
        Ok(self.0.write_through(|db| {
            let milestone = milestones::graded_named(db, name)?;
            let marks = Marks::of_all(db)?;
            let passes =
                marks.entrants().filter(|&entrant| marks.mark(entrant, &milestone).status == Status::Passed).count();
            if passes > 0 && !drops_passes {
                return Err(Failure::invalid(format!(
                    "removing {} would take a pass from {}, so nothing was done. If you mean that, add --with-passes",
                    milestone.name,
                    plural(passes, "entrant")
                )));
            }
            milestones::remove(db, &milestone)
        })?)
    }

    /// `entrant` is an entrant's name, or one of its members' name or id. Returns what it did, in words.
    pub fn extend(&self, entrant: &str, milestone: Option<&str>, until: Option<Time>) -> Result<String> {
        Ok(self.0.write_through(|db| {
            let milestone = milestone.map(|name| milestones::graded_named(db, name)).transpose()?;
            milestones::extend(db, &find_entrant(db, entrant)?, milestone.as_ref(), until)
        })?)
    }

    pub fn gradebook(&self) -> Result<Gradebook> {
        Ok(self.0.read(read_gradebook)?)
    }

    pub fn export_marks(&self) -> Result<File> {
        Ok(in_a_nameless_file(&std::env::temp_dir(), |out| {
            self.0.read(|db| repeat::marks_zip(db, &read_gradebook(db)?, out))
        })?)
    }

    pub fn export_sources(&self, kits: &[StarterKit]) -> Result<File> {
        Ok(in_a_nameless_file(&std::env::temp_dir(), |out| self.0.read(|db| sources::sources_zip(db, kits, out)))?)
    }

    pub fn similar(&self, comparison: Comparison) -> Result<Findings> {
        Ok(fair_play::similar(&self.0, comparison)?)
    }

    pub fn site(&self) -> Result<StaticSite> {
        Ok(self.0.read(|db| StaticSite::read(db, &stored_standings(db)?))?)
    }
}

impl Gradebook {
    pub fn to_csv(&self, is_for_canvas: bool) -> Result<Vec<u8>> {
        Ok(if is_for_canvas { self.canvas_csv() } else { self.csv() }?)
    }
}

fn read_gradebook(db: &Db) -> failure::Result<Gradebook> {
    Gradebook::read(db, &stored_standings(db)?)
}

fn find_entrant(db: &Db, word: &str) -> failure::Result<Entrant> {
    if let Some(entrant) = db.entrant_named(word)?.filter(|entrant| !entrant.is_house()) {
        return Ok(entrant);
    }
    if let Some(member) = db.member_with_student_id(word)? {
        return db.entrant(member.entrant);
    }
    let people = db.people()?;
    let is_meant = |person: &&Person| {
        name_key(&person.name) == name_key(word)
            || person.student_id.trim_start_matches('0') == word.trim_start_matches('0')
    };
    match Vec::from_iter(people.iter().filter(is_meant))[..] {
        [person] => db.entrant(person.entrant),
        [_, _, ..] => Err(Failure::invalid(format!("`{word}` could be several people; give their whole id"))),
        [] => {
            let entrants = db.entrants()?.into_iter().filter(|entrant| !entrant.is_house());
            Err(Failure::invalid(unknown("entrant", word, entrants.map(|entrant| entrant.name))))
        }
    }
}
