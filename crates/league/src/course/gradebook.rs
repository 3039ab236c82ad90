//! The gradebook, which has a row for each person.

use std::collections::{HashMap, HashSet};

use rectangles_tournament::without_formulas;
use serde::Serialize;

use super::marks::{Marks, Status};
use crate::export::Csv;
use crate::failure::Result;
use crate::standings::Standings;
use crate::store::{Attempt, Db, Entrant, Milestone, Person};
use crate::time;

/// Canvas takes a file only if it starts with these.
const CANVAS_COLUMNS: [&str; 5] = ["Student", "ID", "SIS User ID", "SIS Login ID", "Section"];

pub struct Gradebook {
    pub(crate) milestones: Vec<Milestone>,
    pub rows: Vec<GradeRow>,
}

#[derive(Serialize)]
pub struct GradeRow {
    /// `None` for an entrant who is not from a roster.
    id: Option<String>,
    name: String,
    entrant: String,
    rank: Option<usize>,
    points: f64,
    pub(crate) milestones: Vec<Grade>,
}

#[derive(Serialize)]
pub struct Grade {
    name: String,
    pub status: Status,
    points: f64,
    /// The fraction that was won, of the matches that were played.
    share: Option<f64>,
    version: Option<u32>,
    uploaded: Option<String>,
    #[serde(skip)]
    pub attempt: Option<Attempt>,
}

impl Gradebook {
    pub(crate) fn read(db: &Db, standings: &Standings) -> Result<Self> {
        let marks = Marks::of_all(db)?;
        let people = db.people()?;
        let entrants = db.entrants()?;
        let by_id: HashMap<_, _> = entrants.iter().map(|entrant| (entrant.id, entrant)).collect();
        let with_members: HashSet<_> = people.iter().map(|person| person.entrant).collect();
        // One that a roster has emptied has no link, and stands for nobody.
        let mut invited = Vec::new();
        for entrant in entrants.iter().filter(|entrant| !with_members.contains(&entrant.id)) {
            if !db.token_hash(entrant.id)?.is_empty() {
                invited.push((None, entrant));
            }
        }

        let row = |(person, entrant): (Option<&Person>, &Entrant)| {
            let grade = |milestone| Grade::new(&marks, person, entrant, milestone);
            let milestones: Vec<Grade> = marks.graded().map(grade).collect();
            GradeRow {
                id: person.map(|person| person.student_id.clone()),
                name: person.map_or(&entrant.name, |person| &person.name).clone(),
                entrant: entrant.name.clone(),
                rank: standings.row_of(entrant.id).and_then(|row| row.place),
                points: rounded(milestones.iter().map(|grade| grade.points).sum()),
                milestones,
            }
        };
        let members = people.iter().map(|person| (Some(person), by_id[&person.entrant]));
        Ok(Self { rows: members.chain(invited).map(row).collect(), milestones: marks.graded().cloned().collect() })
    }

    /// How many marks may still change with no further upload.
    pub fn waiting(&self) -> usize {
        self.rows.iter().flat_map(|row| &row.milestones).filter(|grade| grade.status == Status::Waiting).count()
    }

    pub(crate) fn csv(&self) -> Result<Vec<u8>> {
        let mut columns = ["id", "name", "entrant", "rank", "points"].map(str::to_owned).to_vec();
        for milestone in &self.milestones {
            let about = ["points", "status", "share", "version", "uploaded"];
            columns.extend(about.map(|about| without_formulas(&format!("{} {about}", milestone.name)).to_string()));
        }
        let mut csv = Csv::new(&columns)?;
        for row in &self.rows {
            let texts = [row.id.as_deref().unwrap_or_default(), &row.name, &row.entrant].map(without_formulas);
            let grades = row
                .milestones
                .iter()
                .map(|grade| (grade.final_points(), grade.status.name(), grade.share, grade.version, &grade.uploaded));
            let is_final = row.milestones.iter().all(|grade| grade.status != Status::Waiting);
            csv.add((texts, row.rank, is_final.then(|| row.points.to_string()), Vec::from_iter(grades)))?;
        }
        csv.finish()
    }

    /// Canvas makes an assignment of every further column, so there is just one for each milestone.
    pub(crate) fn canvas_csv(&self) -> Result<Vec<u8>> {
        let names = self.milestones.iter().map(|milestone| without_formulas(&milestone.name).to_string());
        let mut csv = Csv::new(&Vec::from_iter(CANVAS_COLUMNS.map(str::to_owned).into_iter().chain(names)))?;
        let possible = Vec::from_iter(self.milestones.iter().map(|milestone| milestone.points.to_string()));
        csv.add((["Points Possible", "", "", "", ""], possible))?;
        for row in &self.rows {
            let texts = [&row.name, "", row.id.as_deref().unwrap_or_default(), "", ""].map(without_formulas);
            csv.add((texts, Vec::from_iter(row.milestones.iter().map(Grade::final_points))))?;
        }
        csv.finish()
    }
}

impl Grade {
    fn new(marks: &Marks, person: Option<&Person>, entrant: &Entrant, milestone: &Milestone) -> Self {
        let mark = marks.mark_of_member(person.map(|person| person.id), entrant.id, milestone);
        Self {
            name: milestone.name.clone(),
            status: mark.status,
            points: if mark.status == Status::Passed { milestone.points } else { 0.0 },
            share: mark.attempt.and_then(|attempt| attempt.share()).map(rounded),
            version: mark.attempt.map(|attempt| attempt.entry.number),
            uploaded: mark.attempt.map(|attempt| time::exact(attempt.entry.uploaded)),
            attempt: mark.attempt,
        }
    }

    /// Empty while it is waiting, so that no course system records a 0 too early.
    fn final_points(&self) -> String {
        if self.status == Status::Waiting { String::new() } else { self.points.to_string() }
    }
}

/// Adding 0 turns −0, which is the sum of nothing, into 0.
fn rounded(value: f64) -> f64 {
    (value * 1e4).round() / 1e4 + 0.0
}
