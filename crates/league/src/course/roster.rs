//! Reads a roster, as course systems and spreadsheets export it.

use std::collections::HashMap;

use rectangles_base::{printable, shortened};

use crate::limits::MAX_PEOPLE;
use crate::names::{clean_name, name_key};

/// The headings of each column, without case or punctuation. Where a roster has several, the first here is taken.
const ID: &[&str] = &[
    "sisuserid",
    "id",
    "studentid",
    "idnumber",
    "studentnumber",
    "studentno",
    "sid",
    "matriculationnumber",
    "matrikelnummer",
    "userid",
    "username",
];
const NAME: &[&str] = &["name", "fullname", "studentname", "student"];
const FIRST_NAME: &[&str] = &["firstname", "givenname", "forename", "vorname"];
const LAST_NAME: &[&str] = &["lastname", "surname", "familyname", "nachname"];
const TEAM: &[&str] = &["team", "teamname", "group", "groupname", "groups"];
/// Titles and blank lines may come before the header.
const MAX_LINES_ABOVE: usize = 20;
const MAX_ID_CHARS: usize = 128;

#[derive(Debug, PartialEq)]
pub struct Roster {
    pub rows: Vec<RosterRow>,
    /// Without a column of teams, people stay in the teams that they have.
    pub has_teams: bool,
    /// Which were read and which were not, in sentences.
    pub about_columns: String,
}

#[derive(Clone, Debug, PartialEq)]
pub struct RosterRow {
    pub id: String,
    pub name: String,
    pub team: Option<String>,
}

struct Columns {
    id: usize,
    /// One column, or the first name and the last.
    name: Vec<usize>,
    team: Option<usize>,
}

impl Roster {
    pub fn parse(text: &str) -> Result<Self, String> {
        let lines: Vec<&str> = text.trim_start_matches('\u{feff}').lines().collect();
        let header = lines.iter().take(MAX_LINES_ABOVE).enumerate().find_map(|(index, line)| {
            b",;\t".iter().find_map(|&delimiter| {
                let headings = records(line, delimiter).next()?.ok()?;
                Some((index, delimiter, Columns::of(&headings)?, headings))
            })
        });
        let (above, delimiter, columns, headings) =
            header.ok_or("it has no header with an `id` and a `name`. Its first line could be: id,name,team")?;

        let mut rows = Vec::new();
        let mut seen: HashMap<String, (usize, RosterRow)> = HashMap::new();
        let table = lines[above..].join("\n");
        for record in records(&table, delimiter).skip(1) {
            let record = record.map_err(|error| error.to_string())?;
            let line = above + line_of(&table, &record);
            let read = columns.read(&record, headings.len()).map_err(|cause| format!("line {line}: {cause}"))?;
            let Some(row) = read else { continue };
            match seen.insert(row.id.to_lowercase(), (line, row.clone())) {
                None => rows.push(row),
                Some((_, earlier)) if earlier == row => {}
                Some((earlier, _)) => return Err(format!("lines {earlier} and {line} both have the id `{}`", row.id)),
            }
            if rows.len() > MAX_PEOPLE {
                return Err(format!("it has more than the limit of {MAX_PEOPLE} people"));
            }
        }
        if rows.is_empty() {
            return Err("it has a header, but no people".to_owned());
        }
        let is_read = |at: &usize| *at == columns.id || columns.name.contains(at) || columns.team == Some(*at);
        let list = |wanted: bool| {
            let places = (0..headings.len()).filter(|at| is_read(at) == wanted && !headings[*at].is_empty());
            shortened(&Vec::from_iter(places.map(|at| &headings[at])).join(", "), 200)
        };
        let mut about_columns = format!("These columns were read: {}.", list(true));
        if !list(false).is_empty() {
            about_columns += &format!(" These were ignored: {}.", list(false));
        }
        Ok(Self { rows, has_teams: columns.team.is_some(), about_columns })
    }

    /// With no other columns than those that were read.
    pub fn to_text(&self) -> String {
        let line = |cells: [&str; 3]| {
            let cells = cells[..if self.has_teams { 3 } else { 2 }].iter();
            Vec::from_iter(cells.map(|cell| format!("\"{}\"", cell.replace('"', "\"\"")))).join(",") + "\n"
        };
        let rows = self.rows.iter().map(|row| line([&row.id, &row.name, row.team.as_deref().unwrap_or_default()]));
        line(["id", "name", "team"]) + &rows.collect::<String>()
    }
}

fn records(text: &str, delimiter: u8) -> impl Iterator<Item = csv::Result<csv::StringRecord>> {
    let mut builder = csv::ReaderBuilder::new();
    builder.has_headers(false).flexible(true).delimiter(delimiter).trim(csv::Trim::All);
    builder.from_reader(text.as_bytes()).into_records()
}

/// The reader's position is before any blank lines that it has skipped.
fn line_of(text: &str, record: &csv::StringRecord) -> usize {
    let (line, byte) = record.position().map_or((1, 0), |position| (position.line(), position.byte()));
    line as usize + text.bytes().skip(byte as usize).take_while(|&byte| byte == b'\n').count()
}

impl Columns {
    fn of(headings: &csv::StringRecord) -> Option<Self> {
        let key = |heading: &str| name_key(heading).replace(|sign: char| !sign.is_alphanumeric(), "");
        let keys: Vec<String> = headings.iter().map(key).collect();
        let find = |names: &[&str]| names.iter().find_map(|name| keys.iter().position(|key| key == name));
        let in_parts = || Some(vec![find(FIRST_NAME)?, find(LAST_NAME).or_else(|| find(&["name"]))?]);
        let name = in_parts().or_else(|| Some(vec![find(NAME)?]))?;
        let is_of_teams = |key: &String| key.starts_with("team") || key.ends_with("team") || key == "projectgroup";
        Some(Self { id: find(ID)?, name, team: find(TEAM).or_else(|| keys.iter().position(is_of_teams)) })
    }

    /// `None` for a row that is not a person.
    fn read(&self, record: &csv::StringRecord, width: usize) -> Result<Option<RosterRow>, String> {
        let cell = |column: usize| record.get(column).unwrap_or_default();
        let name = Vec::from_iter(self.name.iter().map(|&column| cell(column))).join(" ");
        // Canvas adds these to its gradebook.
        let is_no_person = ["", "points possible", "student, test"].contains(&name_key(&name).as_str());
        if cell(self.id).is_empty() && is_no_person {
            return Ok(None);
        }
        if name.contains('\n') || self.team.is_some_and(|column| cell(column).contains('\n')) {
            return Err("a quote is not closed".to_owned());
        }
        if record.iter().skip(width).any(|cell| !cell.is_empty()) {
            return Err("it has more cells than the header. A name with a comma in it needs quotes".to_owned());
        }
        let name = clean_name(&name)?;
        let id = clean_id(cell(self.id)).map_err(|cause| format!("the id of {name} {cause}"))?;
        let team = self.team.map(cell).filter(|team| !name_key(team).is_empty()).map(clean_name).transpose()?;
        Ok(Some(RosterRow { id, name, team }))
    }
}

fn clean_id(cell: &str) -> Result<String, String> {
    // These are the two ways in which people keep a spreadsheet from dropping leading zeros.
    let in_a_formula = cell.strip_prefix("=\"").and_then(|rest| rest.strip_suffix('"'));
    let id = in_a_formula.or_else(|| cell.strip_prefix('\'')).unwrap_or(cell).trim();
    let shown = shortened(id, 40);
    if id.is_empty() {
        Err("is missing".to_owned())
    } else if id.chars().count() > MAX_ID_CHARS || printable(id) != id {
        Err(format!("is `{shown}`, which is too long or has a control character"))
    } else if id.contains("E+") && id.replace(',', ".").parse::<f64>().is_ok() {
        Err(format!("is `{shown}`, so a spreadsheet has rounded it. Make that column text, and export it again"))
    } else {
        Ok(id.to_owned())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn rows(text: &str) -> Vec<String> {
        let row = |row: RosterRow| format!("{}|{}|{}", row.id, row.name, row.team.unwrap_or_default());
        Roster::parse(text).unwrap().rows.into_iter().map(row).collect()
    }

    #[test]
    fn rosters_read_alike_however_they_are_exported() {
        for text in [
            "id,name,team\n007,Ada Lovelace,Owls\n12,Émile Borel,",
            "\u{feff}CS 101; spring;;\r\n\r\nTeam;NAME ;ID\r\nOwls;Ada  Lovelace;007\r\n;;\r\n;E\u{301}mile Borel;12\r\n",
            "sep=;\nid;name;Project team\n=\"007\";Ada Lovelace;Owls\n'12;Émile Borel\n'12;Émile Borel",
            "First name\tLast name\tID number\tEmail address\tGroups\nAda\tLovelace\t007\ta@b.c\tOwls\nÉmile\tBorel\t12",
            "Student,ID,SIS User ID,group_name\n  Points Possible,,,\nAda Lovelace,1,007,Owls\nÉmile Borel,2,12,\n\"Student, Test\",3,,",
        ] {
            assert_eq!(rows(text), ["007|Ada Lovelace|Owls", "12|Émile Borel|"], "{text}");
            assert_eq!(rows(&Roster::parse(text).unwrap().to_text()), rows(text));
        }
    }

    #[test]
    fn a_mistake_is_named_with_its_line() {
        for (body, start) in [
            ("1,Ann\n\n1,Bob", "lines 3 and 5 both have the id `1`"),
            ("1,Ann\n,Bob", "line 4: the id of Bob is missing"),
            ("1.23E+11,Ann", "line 3: the id of Ann is `1.23E+11`, so a spreadsheet"),
            ("1,Turing, Alan", "line 3: it has more cells"),
            ("1,\"Ann\n2,Bob", "line 3: a quote is not closed"),
            ("1,", "line 3: a name cannot be empty"),
            ("", "it has a header, but no people"),
        ] {
            let error = Roster::parse(&format!("Title\nid,name\n{body}")).unwrap_err();
            assert!(error.starts_with(start), "{error}");
        }
        assert!(Roster::parse("1,Ann\n2,Bob").unwrap_err().starts_with("it has no header"));
    }
}
