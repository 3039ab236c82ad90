//! The ladder at one moment. Readers share one, so that no page waits for a fit.

use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};

use axum::body::Bytes;
use maud::Markup;
use rectangles_core::{FaultKind, Rules};
use rectangles_ratings::ladder::{Estimate, PLACING_MATCHES, Progress, Ratings};
use rectangles_render::StandingsRow;
use rectangles_tournament::Standing;
use serde::Serialize;

use crate::store::{Entrant, EntrantId, VersionId};
use crate::tally::{Tally, VersionTally};

/// With 1,000 entrants, the whole table would be 40 MB of JSON.
const HEAD_TO_HEAD_RIVALS: usize = 30;

#[derive(Default)]
pub struct Figures {
    pub ratings: Ratings,
    pub tally: Tally,
    pub progress: Progress,
}

#[derive(Default)]
pub struct Standings {
    pub figures: Arc<Figures>,
    /// All of them, playing or not.
    pub entrants: Vec<Entrant>,
    /// Those that play, best first, and then those that are still being placed.
    pub rows: Vec<Row>,
    /// Made for the first reader who asks.
    pub table_html: OnceLock<String>,
    json: OnceLock<Bytes>,
}

pub struct Row {
    pub entrant: Entrant,
    pub version: VersionId,
    /// From 1. House bots take no place, and nor does a version that is still being placed.
    pub place: Option<usize>,
    pub estimate: Option<Estimate>,
    pub tally: Arc<VersionTally>,
}

#[derive(Serialize)]
struct RowJson {
    #[serde(flatten)]
    standing: Standing,
    version: Option<u32>,
    provisional: bool,
    house: bool,
}

#[derive(Serialize)]
struct StandingsJson {
    matches: u64,
    standings: Vec<RowJson>,
}

/// It stands in place of a rating that rests on too few matches.
pub fn placing(matches: u64) -> String {
    format!("placing: {matches} of {PLACING_MATCHES} matches")
}

impl Row {
    /// The headings of [`Self::for_the_table`]'s figures.
    pub const FIGURES: [&str; 4] = ["Version", "Matches", "Points", "Faults"];

    pub fn for_the_table(&self, name: Markup) -> StandingsRow {
        let results = self.tally.results();
        StandingsRow {
            id: Some(format!("entrant-{}", self.entrant.id)),
            rank: self.place.map(|place| place.to_string()).unwrap_or_default(),
            name,
            is_faint: self.entrant.is_house(),
            rating: self.rating().filter(|_| !self.is_provisional()),
            interval: self.interval().filter(|_| !self.is_provisional()),
            remark: self.is_provisional().then(|| placing(results.matches())),
            figures: vec![
                self.entrant.version_number.unwrap_or_default().to_string(),
                results.matches().to_string(),
                self.tally.against_all.percent(),
                self.faults().to_string(),
            ],
        }
    }

    pub fn rating(&self) -> Option<f64> {
        self.estimate.map(|estimate| rounded(estimate.elo))
    }

    pub fn interval(&self) -> Option<(f64, f64)> {
        let Estimate { elo, margin, .. } = self.estimate?;
        Some((rounded(elo - margin?), rounded(elo + margin?)))
    }

    pub fn is_provisional(&self) -> bool {
        self.estimate.is_none_or(|estimate| estimate.is_provisional)
    }

    pub fn faults(&self) -> u64 {
        self.tally.faults.iter().sum()
    }

    pub fn mean_score(&self) -> Option<f64> {
        let results = self.tally.results();
        (results.matches() > 0).then(|| results.mean_score())
    }
}

impl Standings {
    pub fn new(entrants: Vec<Entrant>, figures: Arc<Figures>) -> Self {
        let row_of = |entrant: &Entrant| {
            let version = entrant.playing_version()?;
            let estimate = figures.ratings.of(version);
            Some(Row { entrant: entrant.clone(), version, place: None, estimate, tally: figures.tally.of(version) })
        };
        let mut rows: Vec<Row> = entrants.iter().filter_map(row_of).collect();
        rows.sort_by(|a, b| b.rating().unwrap_or(f64::MIN).total_cmp(&a.rating().unwrap_or(f64::MIN)));
        rows.sort_by_key(Row::is_provisional);

        let takes_a_place = |row: &Row| !row.entrant.is_house() && !row.is_provisional();
        let ratings: Vec<_> = rows.iter().filter(|row| takes_a_place(row)).map(Row::rating).collect();
        for row in rows.iter_mut().filter(|row| takes_a_place(row)) {
            row.place = Some(1 + ratings.partition_point(|&other| other > row.rating()));
        }
        Self { figures, entrants, rows, ..Self::default() }
    }

    pub fn row_of(&self, entrant: EntrantId) -> Option<&Row> {
        self.rows.iter().find(|row| row.entrant.id == entrant)
    }

    /// Without the house bots.
    pub fn competitors(&self) -> impl Iterator<Item = &Row> {
        self.rows.iter().filter(|row| !row.entrant.is_house())
    }

    pub fn json(&self, rules: &Rules) -> Bytes {
        let write = || {
            let standings = (0..self.rows.len()).map(|index| self.row_json(index, rules)).collect();
            let whole = StandingsJson { matches: self.figures.tally.matches, standings };
            serde_json::to_vec(&whole).expect("the value has only text for keys").into()
        };
        self.json.get_or_init(write).clone()
    }

    fn row_json(&self, index: usize, rules: &Rules) -> RowJson {
        let row = &self.rows[index];
        let results = row.tally.results();
        let first_rival = index.saturating_sub(HEAD_TO_HEAD_RIVALS / 2);
        let first_rival = first_rival.min(self.rows.len().saturating_sub(HEAD_TO_HEAD_RIVALS + 1));
        let mut head_to_head = BTreeMap::new();
        for rival in self.rows[first_rival..].iter().take(HEAD_TO_HEAD_RIVALS + 1) {
            let against = row.tally.against(rival.entrant.id);
            if against.matches() > 0 {
                head_to_head.insert(rival.entrant.name.clone(), against);
            }
        }
        let fault_kinds = FaultKind::ALL.map(FaultKind::name).into_iter().zip(row.tally.faults);

        let against_all = row.tally.against_all;

        let standing = Standing {
            bot: index,
            name: row.entrant.name.clone(),
            path: format!("/entrants/{}", row.entrant.id),
            person: None,
            rank: row.place,
            tied: row.place.is_some() && self.rows.iter().filter(|other| other.place == row.place).count() > 1,
            group: row.estimate.map(|_| 1),
            rating: row.rating(),
            low: row.interval().map(|(low, _)| low),
            high: row.interval().map(|(_, high)| high),
            matches: results.matches(),
            results,
            points: (against_all.matches() > 0).then(|| rounded(against_all.points())),
            mean_rank: against_all.mean_rank(results.matches()).map(rounded),
            faults: row.faults(),
            mean_score: row.mean_score(),
            offence: row.mean_score().map(|score| rounded(score / f64::from(rules.claimable()))),
            defence: None,
            fault_kinds: fault_kinds.filter(|&(_, count)| count > 0).collect(),
            head_to_head,
            by_seat: row.tally.by_seat.clone(),
            by_setting: vec![results],
            matchups: Vec::new(),
        };
        let version = row.entrant.version_number;
        RowJson { standing, version, provisional: row.is_provisional(), house: row.entrant.is_house() }
    }
}

/// Adding 0 turns −0 into 0.
fn rounded(value: f64) -> f64 {
    (value * 1e3).round() / 1e3 + 0.0
}
