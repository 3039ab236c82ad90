//! The standings as CSV.

use std::io::{self, Write};

use rectangles_base::printable;
use rectangles_bots::Person;
use serde::Serialize;

use super::report::Report;

/// A figure that was not measured is an empty cell.
#[derive(Default, Serialize)]
struct Row {
    name: String,
    rating: Option<f64>,
    low: Option<f64>,
    high: Option<f64>,
    matches: u64,
    wins: u64,
    draws: u64,
    losses: u64,
    faults: u64,
    mean_score: Option<f64>,
    offence: Option<f64>,
    defence: Option<f64>,
    ms_per_round: Option<f64>,
    rank: Option<usize>,
    group: Option<usize>,
    path: String,
    id: Option<String>,
    late: Option<bool>,
    /// Why it did not play.
    reason: String,
    points: Option<f64>,
    mean_rank: Option<f64>,
}

impl Row {
    fn of(name: &str, path: &str, person: Option<&Person>) -> Self {
        Self {
            name: without_formulas(name),
            path: without_formulas(path),
            id: person.and_then(|person| person.id.as_deref()).map(without_formulas),
            late: person.and_then(|person| person.late),
            ..Self::default()
        }
    }
}

pub fn write_csv(report: &Report, out: &mut dyn Write) -> io::Result<()> {
    let mut csv = csv::Writer::from_writer(out);
    for (bot, thinking) in report.standings.iter().zip(&report.thinking) {
        csv.serialize(Row {
            rating: bot.rating,
            low: bot.low,
            high: bot.high,
            matches: bot.matches,
            wins: bot.results.wins,
            draws: bot.results.draws,
            losses: bot.results.losses,
            faults: bot.faults,
            mean_score: bot.mean_score,
            offence: bot.offence,
            defence: bot.defence,
            ms_per_round: (bot.matches > 0).then_some(thinking.ms_per_round),
            rank: bot.rank,
            group: bot.group,
            points: bot.points,
            mean_rank: bot.mean_rank,
            ..Row::of(&bot.name, &bot.path, bot.person.as_ref())
        })?;
    }
    for entry in &report.left_out {
        let reason = without_formulas(entry.headline());
        csv.serialize(Row { reason, ..Row::of(&entry.name, &entry.path, entry.person.as_ref()) })?;
    }
    csv.flush()
}

/// A spreadsheet runs a cell such as `=1+1`, and in many countries it starts a new cell at each `;`. An apostrophe
/// makes a cell text. Tabs and line ends, which could also start one, are replaced.
pub fn without_formulas(text: &str) -> String {
    let defuse = |cell: &str| {
        let is_formula =
            cell.trim_start_matches(|c: char| c == '"' || c.is_whitespace()).starts_with(['=', '+', '-', '@']);
        if is_formula { format!("'{cell}") } else { cell.to_owned() }
    };
    printable(text).split(';').map(defuse).collect::<Vec<_>>().join(";")
}

#[test]
fn no_separator_uncovers_a_formula() {
    for (name, safe) in [
        ("=1+1", "'=1+1"),
        ("x;=1+1;", "x;'=1+1;"),
        ("x; \"@SUM(1)", "x;' \"@SUM(1)"),
        ("x\t=1+1\n=2", "x    =1+1\\n=2"),
        ("big-square:side=4", "big-square:side=4"),
    ] {
        assert_eq!(without_formulas(name), safe);
    }
}
