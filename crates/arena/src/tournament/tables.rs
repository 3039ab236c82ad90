//! A report as tables of text, which the terminal and the HTML page share, and as CSV.

use std::io::{self, Write};

use super::Report;
use super::report::Standing;
use super::tally::Results;
use rectangles_core::seat_letter;

pub struct Table {
    pub title: &'static str,
    /// A heading that ends in `>` is for a column of numbers.
    pub headings: Vec<String>,
    pub rows: Vec<Vec<String>>,
}

impl Table {
    fn new(title: &'static str, headings: &[&str], rows: impl Iterator<Item = Vec<String>>) -> Self {
        Self { title, headings: headings.iter().map(|&heading| heading.to_owned()).collect(), rows: rows.collect() }
    }
}

impl Results {
    /// The share of the points as a percentage, or a dash if there were no matches.
    pub fn percent(self) -> String {
        if self.matches() == 0 { "-".to_owned() } else { format!("{:.0}%", 100.0 * self.points()) }
    }
}

impl Standing {
    pub fn against(&self, rival: &Self) -> Results {
        self.head_to_head.get(&rival.name).copied().unwrap_or_default()
    }

    pub fn interval(&self) -> String {
        format!("{} to {}", self.low.round() as i64, self.high.round() as i64)
    }
}

impl Report {
    pub fn standings_table(&self) -> Table {
        let headings = [
            "#>",
            "Bot",
            "Rating>",
            "95% interval>",
            "Wins>",
            "Draws>",
            "Losses>",
            "Faults>",
            "Score>",
            "Offence>",
            "Defence>",
        ];
        let rows = (1..).zip(&self.standings).map(|(place, bot): (u32, _)| {
            let mut row =
                vec![place.to_string(), bot.name.clone(), (bot.rating.round() as i64).to_string(), bot.interval()];
            row.extend(
                [bot.results.wins, bot.results.draws, bot.results.losses, bot.faults].map(|count| count.to_string()),
            );
            row.extend([
                format!("{:.0}", bot.mean_score),
                format!("{:.1}%", 100.0 * bot.offence),
                format!("{:+.1}%", 100.0 * bot.defence),
            ]);
            row
        });
        Table::new("Standings", &headings, rows)
    }

    pub fn head_to_head_table(&self) -> Table {
        let numbers = (1..=self.standings.len()).map(|place| format!("#{place}"));
        self.by_bot("Head to head: the row's share of the points against the column", numbers, |bot| {
            self.standings.iter().map(|rival| bot.against(rival).percent()).collect()
        })
    }

    /// The tables that go deeper, without those that would say nothing.
    pub fn breakdowns(&self) -> Vec<Table> {
        let seats = self.settings.iter().map(|setting| setting.players).max().unwrap_or(0);
        let letters = (0..seats).map(|seat| seat_letter(seat).to_string());
        let mut tables = vec![self.by_bot("First places by seat (a shared one counts half)", letters, |bot| {
            (0..seats).map(|seat| bot.by_seat.get(seat).copied().unwrap_or_default().percent()).collect()
        })];
        if self.settings.len() > 1 {
            let rows = self.settings.iter().enumerate().map(|(index, setting)| {
                [setting.to_string()]
                    .into_iter()
                    .chain(self.standings.iter().map(|bot| bot.by_setting[index].percent()))
                    .collect()
            });
            let mut table = Table::new("First places by setting", &["Setting"], rows);
            table.headings.extend(self.standings.iter().map(|bot| format!("{}>", bot.name)));
            tables.push(table);
        }
        if self.standings.iter().any(|bot| bot.faults > 0) {
            let kinds = ["crash", "timeout", "bad_reply"];
            let counts =
                |bot: &Standing| kinds.iter().map(|kind| bot.fault_kinds.get(kind).unwrap_or(&0).to_string()).collect();
            tables.push(self.by_bot("Faults", kinds.into_iter().map(str::to_owned), counts));
        }
        let times = self.thinking.iter().map(|bot| {
            vec![
                bot.name.clone(),
                format!("{:.4}", bot.ms_per_round),
                format!("{:.1}", bot.ms_per_match),
                format!("{:.1}", bot.most_ms_in_a_match),
            ]
        });
        tables.push(Table::new(
            "Thinking time in milliseconds",
            &["Bot", "A round>", "A match>", "Longest match>"],
            times,
        ));
        tables
    }

    fn by_bot(
        &self,
        title: &'static str,
        columns: impl Iterator<Item = String>,
        cells: impl Fn(&Standing) -> Vec<String>,
    ) -> Table {
        let rows = (1..)
            .zip(&self.standings)
            .map(|(place, bot): (u32, _)| [vec![place.to_string(), bot.name.clone()], cells(bot)].concat());
        let mut table = Table::new(title, &["#>", "Bot"], rows);
        table.headings.extend(columns.map(|column| column + ">"));
        table
    }
}

pub fn write_csv(report: &Report, out: &mut dyn Write) -> io::Result<()> {
    let mut csv = csv::Writer::from_writer(out);
    csv.write_record([
        "name",
        "rating",
        "low",
        "high",
        "matches",
        "wins",
        "draws",
        "losses",
        "faults",
        "mean_score",
        "offence",
        "defence",
        "ms_per_round",
    ])?;
    for (bot, thinking) in report.standings.iter().zip(&report.thinking) {
        // A spreadsheet would run a name such as =1+1 as a formula.
        let is_formula = bot.name.trim_start().starts_with(['=', '+', '-', '@']);
        let name = format!("{}{}", if is_formula { "'" } else { "" }, rectangles_base::printable(&bot.name));
        let Results { wins, draws, losses, .. } = bot.results;
        csv.serialize((
            name,
            bot.rating,
            bot.low,
            bot.high,
            bot.matches,
            wins,
            draws,
            losses,
            bot.faults,
            bot.mean_score,
            bot.offence,
            bot.defence,
            thinking.ms_per_round,
        ))?;
    }
    csv.flush()
}
