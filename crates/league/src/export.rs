//! What can be downloaded: kits, the standings, and everyone's submissions.

use std::collections::HashSet;
use std::fs::File;
use std::io::{Cursor, Seek, Write};
use std::path::Path;

use rectangles_bots::Packed;
use rectangles_tournament::scenario::{Scenario, command_line};
use rectangles_tournament::without_formulas;
use serde::Serialize;
use zip::CompressionMethod::Stored;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::bracket::TieScore;
use crate::commands::Invitation;
use crate::course::enrolment::Enrolled;
use crate::failure::{Failure, Result};
use crate::league::{League, StarterKit};
use crate::standings::Standings;
use crate::store::{Entrant, Final};

const STANDINGS_COLUMNS: [&str; 14] = [
    "rank",
    "name",
    "version",
    "rating",
    "low",
    "high",
    "provisional",
    "matches",
    "wins",
    "draws",
    "losses",
    "faults",
    "mean_score",
    "house",
];

const FINAL_COLUMNS: [&str; 12] = [
    "tie",
    "winner",
    "loser",
    "winner_matches",
    "loser_matches",
    "decided_by",
    "match",
    "match_id",
    "winner_rank",
    "loser_rank",
    "winner_cells",
    "loser_cells",
];

/// It has a row for those who handed nothing in, too.
pub fn standings_csv(standings: &Standings) -> Result<Vec<u8>> {
    let mut csv = Csv::new(&STANDINGS_COLUMNS)?;
    let has_no_bot = |entrant: &&Entrant| entrant.version.is_none() && !entrant.is_withdrawn;
    let playing = standings.rows.iter().map(|row| &row.entrant);
    for entrant in playing.chain(standings.entrants.iter().filter(has_no_bot)) {
        let row = standings.row_of(entrant.id);
        let results = row.map(|row| row.tally.results()).unwrap_or_default();
        let (low, high) = row.and_then(|row| row.interval()).unzip();
        csv.add((
            (row.and_then(|row| row.place), without_formulas(&entrant.name), entrant.version_number),
            (row.and_then(|row| row.rating()), low, high, row.map(|row| row.is_provisional())),
            (results.matches(), results.wins, results.draws, results.losses, row.map_or(0, |row| row.faults())),
            (row.and_then(|row| row.mean_score()), entrant.is_house()),
        ))?;
    }
    csv.finish()
}

/// A row for each match of each tie that is decided. A tie that was not played has one row.
pub fn final_csv(whole: &Final) -> Result<Vec<u8>> {
    let mut csv = Csv::new(&FINAL_COLUMNS)?;
    let name = |finalist: usize| without_formulas(whole.name(finalist));
    for (index, tie) in whole.bracket.ties.iter().enumerate() {
        let (Some(sides), Some(winner)) = (tie.sides, tie.winner) else { continue };
        let (won, lost) = if sides[0] == winner { (0, 1) } else { (1, 0) };
        let wins = TieScore::of(&tie.played).wins;
        let decided_by = tie.tie_break().unwrap_or("matches");
        let of_the_tie =
            (whole.bracket.title(index), name(sides[won]), name(sides[lost]), wins[won], wins[lost], decided_by);
        for game in &tie.played {
            let finishes = (game.ranks[won], game.ranks[lost], game.cells[won], game.cells[lost]);
            csv.add((&of_the_tie, game.number + 1, game.stored, finishes))?;
        }
        if tie.played.is_empty() {
            csv.add((&of_the_tie, [""; 6]))?;
        }
    }
    csv.finish()
}

pub fn links_csv(invitations: &[Invitation]) -> Result<Vec<u8>> {
    let mut csv = Csv::new(&["name", "link"])?;
    for invitation in invitations {
        csv.add((without_formulas(&invitation.name), &invitation.link))?;
    }
    csv.finish()
}

/// Only new people have a link to give.
pub fn roster_links_csv(people: &[Enrolled]) -> Result<Vec<u8>> {
    let mut csv = Csv::new(&["id", "name", "entrant", "link"])?;
    for person in people.iter().filter(|person| person.link.is_some()) {
        csv.add(([&person.id, &person.name, &person.entrant].map(|text| without_formulas(text)), &person.link))?;
    }
    csv.finish()
}

pub fn kit_zip(kit: &StarterKit) -> Result<Vec<u8>> {
    let mut zip = Zip::new(Cursor::new(Vec::new()));
    for (name, text) in &kit.files {
        zip.add(&format!("my-bot/{name}"), text.as_bytes())?;
    }
    Ok(zip.finish()?.into_inner())
}

/// The version that plays for each entrant, as it was uploaded, in a folder that `tournament` takes.
pub fn submissions_zip(league: &League, file: File) -> Result<File> {
    let standings = league.standings();
    let mut zip = Zip::new(file);
    let mut index = Csv::new(&["name", "path", "version", "uploaded_as"])?;
    let mut taken = HashSet::new();

    for row in standings.competitors() {
        let upload = league.store.read(|db| db.file_of(db.version(row.version)?.upload.unwrap_or_default()))?;
        let path = zip.add_bot(&format!("submissions/{}", folder_name(&row.entrant.name, &mut taken)), &upload)?;
        index.add((without_formulas(&row.entrant.name), path, row.entrant.version_number, upload.filename))?;
    }
    zip.add("submissions.csv", &index.finish()?)?;
    zip.add("standings.csv", &standings_csv(&standings)?)?;
    if let Some(header) = league.store.read(|db| db.current_final())? {
        zip.add("final.csv", &final_csv(&league.store.read(|db| db.whole_final(header))?)?)?;
    }
    zip.add(
        "README.txt",
        format!("To play these under the league's rules:\n\n{}\n", tournament_command(league)).as_bytes(),
    )?;
    zip.finish()
}

pub fn tournament_command(league: &League) -> String {
    let scenario = Scenario::of_match(vec!["submissions/".into()], &league.game.rules, league.allowances.limits(), 0);
    command_line("tournament", &Scenario { seed: None, players: vec![league.game.players], ..scenario }.words())
}

/// For an export that may not fit in memory. The file is ready to be read from its start.
pub fn in_a_nameless_file(folder: &Path, write: impl FnOnce(File) -> Result<File>) -> Result<File> {
    let mut file = write(tempfile::tempfile_in(folder).map_err(Failure::internal)?)?;
    file.rewind().map_err(Failure::internal)?;
    Ok(file)
}

/// Where a bot called `path` is found by a command, and where its uploaded file then goes.
pub fn place_of_bot(path: &str, upload: &Packed) -> (String, String) {
    match upload.filename.rsplit('.').next().unwrap_or_default().to_lowercase().as_str() {
        "zip" => (format!("{path}.zip"), format!("{path}.zip")),
        "ron" => (path.to_owned(), format!("{path}/bot.ron")),
        _ => (path.to_owned(), format!("{path}/{}", upload.filename)),
    }
}

/// As near to the name as any file system allows.
pub fn folder_name(name: &str, taken: &mut HashSet<String>) -> String {
    let words: Vec<&str> = name.split(|letter: char| !letter.is_alphanumeric()).collect();
    let mut name = words.into_iter().filter(|word| !word.is_empty()).collect::<Vec<_>>().join("-");
    if name.is_empty() {
        name = "entrant".to_owned();
    }
    while !taken.insert(name.to_lowercase()) {
        name += &format!("-{}", taken.len());
    }
    name
}

pub struct Csv(csv::Writer<Vec<u8>>);

impl Csv {
    pub fn new(columns: &[impl Serialize]) -> Result<Self> {
        // With this mark, Excel reads names as UTF-8.
        let mut csv = Self(csv::WriterBuilder::new().has_headers(false).from_writer("\u{feff}".into()));
        csv.add(columns).map(|()| csv)
    }

    pub fn add(&mut self, row: impl Serialize) -> Result<()> {
        self.0.serialize(row).map_err(Failure::internal)
    }

    pub fn finish(self) -> Result<Vec<u8>> {
        self.0.into_inner().map_err(Failure::internal)
    }
}

pub struct Zip<W: Write + Seek>(ZipWriter<W>);

impl<W: Write + Seek> Zip<W> {
    pub fn new(out: W) -> Self {
        Self(ZipWriter::new(out))
    }

    /// Returns the path that a command takes for it.
    pub fn add_bot(&mut self, path: &str, upload: &Packed) -> Result<String> {
        let (bot, file) = place_of_bot(path, upload);
        self.add(&file, &upload.bytes).map(|()| bot)
    }

    pub fn add(&mut self, name: &str, bytes: &[u8]) -> Result<()> {
        self.0.start_file(name, SimpleFileOptions::default().compression_method(Stored)).map_err(Failure::internal)?;
        self.0.write_all(bytes).map_err(Failure::internal)
    }

    pub fn finish(self) -> Result<W> {
        self.0.finish().map_err(Failure::internal)
    }
}
