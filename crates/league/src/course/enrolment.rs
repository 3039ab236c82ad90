//! Brings a league in line with a roster. It adds and moves people, removes nobody, and breaks no link.

use std::collections::{BTreeSet, HashMap, HashSet};

use rectangles_base::shortened;
use serde::Serialize;

use super::marks::Marks;
use super::roster::{Roster, RosterRow};
use crate::failure::{Failure, Result};
use crate::limits::MAX_NAME_CHARS;
use crate::names::name_key;
use crate::settings::link;
use crate::store::{Db, EntrantId, Holder, Person};

/// One person of the roster, once it has been imported.
#[derive(Serialize)]
pub struct Enrolled {
    pub id: String,
    pub name: String,
    pub entrant: String,
    /// These two are for someone new.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub token: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub link: Option<String>,
    /// The entrant that they had, if they were moved.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub moved_from: Option<String>,
}

#[derive(Default)]
pub struct Enrolment {
    pub people: Vec<Enrolled>,
    /// What else happens, in whole sentences.
    pub remarks: Vec<String>,
}

/// A row of the roster, and who that is if the league knows them.
struct Place<'a> {
    row: &'a RosterRow,
    known: Option<&'a Person>,
    /// The key of their team.
    team: Option<String>,
}

struct Import<'a> {
    db: &'a Db<'a>,
    before: &'a [Person],
    places: &'a [Place<'a>],
    /// The entrants that people of the roster have, or have just been given.
    claimed: HashSet<EntrantId>,
    remarks: Vec<String>,
}

impl Enrolment {
    pub fn summary(&self) -> String {
        let new = self.people.iter().filter(|person| person.token.is_some()).count();
        let moved = self.people.iter().filter(|person| person.moved_from.is_some()).count();
        format!("{new} new, {moved} moved and {} unchanged", self.people.len() - new - moved)
    }
}

/// `token_for` makes a token from a student id.
pub fn enrol(db: &Db, roster: &Roster, url: &str, token_for: impl Fn(&str) -> String) -> Result<Enrolment> {
    let before = db.people()?;
    let old_names: HashMap<_, _> = db.entrants()?.into_iter().map(|entrant| (entrant.id, entrant.name)).collect();
    let places = places_of(roster, &before)?;
    let claimed = before.iter().map(|person| person.entrant).collect();
    let mut import = Import { db, before: &before, places: &places, claimed, remarks: Vec::new() };
    let marks = Marks::of_all(db)?;

    let mut teams: HashMap<String, EntrantId> =
        before.iter().filter_map(|person| Some((person.team.clone()?, person.entrant))).collect();
    let mut people = Vec::new();
    let mut left = BTreeSet::new();
    for place in &places {
        let entrant = match (place.known, &place.team) {
            (Some(known), team) if known.team == *team => known.entrant,
            (_, Some(team)) if teams.contains_key(team) => teams[team],
            _ => import.entrant_for(place)?,
        };
        if let Some(team) = &place.team {
            // An entrant that was renamed no longer stands for the team that it was.
            teams.retain(|_, other| *other != entrant);
            teams.insert(team.clone(), entrant);
        }

        let moved = place.known.filter(|known| known.entrant != entrant);
        if let Some(known) = moved {
            marks.keep_passes(db, known.entrant, Holder::Person(known.id))?;
            left.insert(known.entrant);
        }
        let id = place.known.map_or(&place.row.id, |known| &known.student_id);
        let person = db.put_member(id, &place.row.name, place.team.as_deref(), entrant)?;
        let token = token_for(id);
        if place.known.is_none() {
            db.set_member_token(person, &token)?;
        }
        // A form that is sent again shows the same links again.
        let token = db.member_with_token(&token)?.map(|_| token);
        people.push(Enrolled {
            id: id.clone(),
            name: place.row.name.clone(),
            entrant: db.entrant(entrant)?.name,
            link: token.as_ref().map(|token| link(url, token)),
            token,
            moved_from: moved.map(|known| old_names[&known.entrant].clone()),
        });
    }
    left.into_iter().try_for_each(|entrant| import.retire_if_empty(entrant))?;

    let listed: HashSet<_> = places.iter().filter_map(|place| Some(place.known?.id)).collect();
    let absent =
        Vec::from_iter(before.iter().filter(|person| !listed.contains(&person.id)).map(|person| &*person.name));
    if !absent.is_empty() {
        let names = shortened(&absent.join("; "), 300);
        import.remarks.push(format!("Whoever is not on this roster stays in the league: {names}."));
    }
    if marks.graded().next().is_some() && people.iter().any(|person| person.moved_from.is_some()) {
        import.remarks.push("People who move keep their own passes, and share those of their new team.".to_owned());
    }
    let enrolment = Enrolment { people, remarks: import.remarks };
    db.note_change(format!("Imported a roster: {}", enrolment.summary()))?;
    for Enrolled { name, entrant, moved_from, .. } in &enrolment.people {
        if let Some(old) = moved_from {
            db.note_change(format!("Moved {name} from {old} to {entrant}"))?;
        }
    }
    Ok(enrolment)
}

fn places_of<'a>(roster: &'a Roster, before: &'a [Person]) -> Result<Vec<Place<'a>>> {
    let exact: HashMap<_, _> = before.iter().map(|person| (person.student_id.to_lowercase(), person)).collect();
    let listed: HashSet<String> = roster.rows.iter().map(|row| row.id.to_lowercase()).collect();
    // A roster that has been through a spreadsheet may have lost its leading zeros.
    let unlisted = exact.iter().filter(|(id, _)| !listed.contains(*id));
    let mut without_zeros: HashMap<_, _> = unlisted.map(|(id, &person)| (id.trim_start_matches('0'), person)).collect();

    let mut places = Vec::new();
    for row in &roster.rows {
        let id = row.id.to_lowercase();
        let mut known = exact.get(&id).copied();
        if known.is_none()
            && let Some(alike) = without_zeros.remove(id.trim_start_matches('0'))
        {
            if name_key(&alike.name) != name_key(&row.name) {
                return Err(Failure::invalid(format!(
                    "{} has the id `{}`, and the league knows {} by `{}`. If they are one person, give the id its \
                     zeros back. If they are two, put both on the roster",
                    row.name, row.id, alike.name, alike.student_id
                )));
            }
            known = Some(alike);
        }
        let team =
            if roster.has_teams { row.team.as_deref().map(name_key) } else { known.and_then(|it| it.team.clone()) };
        places.push(Place { row, known, team });
    }
    Ok(places)
}

impl Import<'_> {
    /// For someone who is to work alone, or the first member of a new team.
    fn entrant_for(&mut self, place: &Place) -> Result<EntrantId> {
        let wanted = place.row.team.as_ref().unwrap_or(&place.row.name);
        let is_together = |other: &&Place| other.row == place.row || (place.team.is_some() && other.team == place.team);
        let members: Vec<&Place> = self.places.iter().filter(is_together).collect();

        if let Some(whole) = self.entrant_that_moves_whole(&members)? {
            let name = self.free_name(wanted, Some(whole))?;
            self.remarks.push(format!("{} becomes {name}, and keeps its bots.", self.db.entrant(whole)?.name));
            self.db.rename(whole, &name)?;
            return Ok(whole);
        }
        let has_namesakes = place.team.is_none()
            && self.places.iter().any(|other| other.row != place.row && name_key(&other.row.name) == name_key(wanted));
        let invited = self.db.entrant_named(wanted)?.filter(|entrant| !entrant.is_house() && !has_namesakes);
        if let Some(entrant) = invited.filter(|entrant| self.claimed.insert(entrant.id)) {
            self.remarks.push(format!("{} is in the league already, and keeps its bots and its link.", entrant.name));
            return Ok(entrant.id);
        }
        let entrant = self.db.add_entrant(&self.free_name(wanted, None)?, None)?;
        if entrant.name != *wanted {
            self.remarks.push(format!("The name {wanted} is taken, so the standings say {}.", entrant.name));
        }
        self.claimed.insert(entrant.id);
        Ok(entrant.id)
    }

    /// One whose members are all among these, as when a team is renamed. One that has a bot is preferred.
    fn entrant_that_moves_whole(&self, members: &[&Place]) -> Result<Option<EntrantId>> {
        let known: Vec<&Person> = members.iter().filter_map(|place| place.known).collect();
        let is_among = |person: &Person| known.iter().any(|member| member.id == person.id);
        let mut whole = Vec::new();
        for member in &known {
            let old_members = self.before.iter().filter(|person| person.entrant == member.entrant);
            let is_joined = |place: &Place| member.team.is_some() && place.team == member.team;
            if old_members.clone().all(is_among) && !self.places.iter().any(is_joined) {
                whole.push(self.db.entrant(member.entrant)?);
            }
        }
        Ok(whole.iter().min_by_key(|entrant| entrant.version.is_none()).map(|entrant| entrant.id))
    }

    /// The name, with a number after it if it is taken.
    fn free_name(&self, wanted: &str, owner: Option<EntrantId>) -> Result<String> {
        let stem: String = wanted.chars().take(MAX_NAME_CHARS - " (1000)".len()).collect();
        let mut name = wanted.to_owned();
        let mut number = 1;
        loop {
            match self.db.free_name(&name, owner, false) {
                Err(failure) if !failure.is_internal() => number += 1,
                free => return free,
            }
            name = format!("{stem} ({number})");
        }
    }

    fn retire_if_empty(&mut self, id: EntrantId) -> Result<()> {
        if !self.db.members_of(id)?.is_empty() {
            return Ok(());
        }
        if self.db.uploads_of(id, 1)?.is_empty() && self.db.token_hash(id)?.is_empty() {
            return self.db.delete_entrant(id);
        }
        let old_name = self.db.entrant(id)?.name;
        // It has the name of a person who is now in a team, and those are not public.
        let name = if self.before.iter().any(|person| person.entrant == id && person.team.is_none()) {
            self.free_name("Former entrant", Some(id))?
        } else {
            old_name.clone()
        };
        self.db.rename(id, &name)?;
        self.remarks.push(format!("The old entry of {old_name} now has no members, so it leaves the standings. Its uploads are kept under the name `{name}`."));
        self.db.set_withdrawn(id, true)
    }
}
