//! A report as tables of text, which the terminal, the window and the pages share.

use rectangles_base::shortened;
use rectangles_core::{FaultKind, seat_letter};
use rectangles_render::{Table, whole};

use super::report::Report;
use super::standing::{Matchup, Standing};

/// In place of a figure that was not measured.
const DASH: &str = "-";
const MAX_NAME_CHARS: usize = 100;

impl Standing {
    /// `3`, or `3=` for a tie, or a dash.
    pub fn rank_text(&self) -> String {
        let tie_mark = if self.tied { "=" } else { "" };
        self.rank.map_or(DASH.to_owned(), |rank| format!("{rank}{tie_mark}"))
    }

    pub fn rating_text(&self) -> String {
        self.rating.map_or(DASH.to_owned(), whole)
    }

    pub fn interval_text(&self) -> Option<String> {
        Some(format!("{} to {}", whole(self.low?), whole(self.high?)))
    }

    pub fn offence_text(&self) -> Option<String> {
        self.offence.map(|offence| format!("{:.1}%", 100.0 * offence))
    }

    pub fn defence_text(&self) -> Option<String> {
        self.defence.map(|defence| format!("{:+.1}%", 100.0 * defence))
    }

    fn short_name(&self) -> String {
        shortened(&self.name, MAX_NAME_CHARS)
    }
}

/// A heading, and a bot's cell under it.
type Column = (&'static str, fn(&Standing) -> Option<String>);

const RATING_COLUMNS: [Column; 2] =
    [("Rating", |bot| bot.rating.map(whole)), ("95% interval", Standing::interval_text)];
/// With three or more players, a bot that is always second has only losses.
const CROWD_COLUMNS: [Column; 2] = [
    ("Points", |bot| bot.points.map(|points| format!("{:.0}%", 100.0 * points))),
    ("Mean rank", |bot| bot.mean_rank.map(|rank| format!("{rank:.2}"))),
];
const RESULT_COLUMNS: [Column; 7] = [
    ("Wins", |bot| Some(bot.results.wins.to_string())),
    ("Draws", |bot| Some(bot.results.draws.to_string())),
    ("Losses", |bot| Some(bot.results.losses.to_string())),
    ("Faults", |bot| Some(bot.faults.to_string())),
    ("Score", |bot| bot.mean_score.map(whole)),
    ("Offence", Standing::offence_text),
    ("Defence", Standing::defence_text),
];

impl Report {
    /// A row for each standing. A column in which no bot has a figure is left out.
    pub fn standings_table(&self) -> Table {
        let mut table = self.table_of_bots("Standings");
        let group: Column = ("Group", |bot| bot.group.map(|group| group.to_string()));
        let mut columns = Vec::from_iter(self.has_groups().then_some(group));
        columns.extend(RATING_COLUMNS);
        if self.settings.iter().any(|setting| setting.players > 2) {
            columns.extend(CROWD_COLUMNS);
        }
        columns.extend(RESULT_COLUMNS);
        for (heading, cell) in columns {
            let cells = self.standings.iter().map(cell);
            if cells.clone().any(|cell| cell.is_some()) {
                table.add_column(heading, cells.map(|cell| cell.unwrap_or(DASH.to_owned())));
            }
        }
        table
    }

    /// Rows are numbered, since ranks may be shared or absent.
    pub fn head_to_head_table(&self) -> Table {
        let title = "Head to head: the row's share of the points against the column";
        let rows = (1..).zip(&self.standings).map(|(row, bot)| vec![format!("({row})"), bot.short_name()]);
        let mut table = Table::new(title, &[">", "Bot"], rows);
        for (row, rival) in (1..).zip(&self.standings) {
            table.add_column(format!("({row})"), self.standings.iter().map(|bot| bot.against(rival).percent()));
        }
        table
    }

    /// A row for each opponent and setting of each of these bots.
    pub fn matchups_table(&self, bots: &[&Standing]) -> Table {
        let row = |bot: &Standing, matchup: &Matchup| {
            let Matchup { opponent, setting, results, mean_score, opponent_mean_score } = matchup;
            let mut row = vec![bot.short_name(), shortened(opponent, MAX_NAME_CHARS)];
            row.push(self.settings[*setting].to_string());
            row.extend([results.wins, results.draws, results.losses].map(|count| count.to_string()));
            row.extend([results.percent(), whole(*mean_score), whole(*opponent_mean_score)]);
            row
        };
        let rows = bots.iter().flat_map(|bot| bot.matchups.iter().map(move |matchup| row(bot, matchup)));
        let headings = ["Bot", "Opponent", "Setting", "Wins>", "Draws>", "Losses>", "Points>", "Score>", "Theirs>"];
        Table::new("By opponent and setting: ahead of the opponent, level and behind", &headings, rows)
    }

    /// The tables that go deeper, without those that would say nothing.
    pub fn breakdowns(&self) -> Vec<Table> {
        let tables = [
            self.seats_table(),
            self.settings_table(),
            self.faults_table(),
            Some(self.thinking_table()),
            self.paths_table(),
            self.left_out_table(),
        ];
        tables.into_iter().flatten().collect()
    }

    fn faults_table(&self) -> Option<Table> {
        if self.standings.iter().all(|bot| bot.faults == 0) {
            return None;
        }
        let mut table = self.table_of_bots("Faults");
        for kind in FaultKind::ALL.map(FaultKind::name) {
            let count = |bot: &Standing| bot.fault_kinds.get(kind).unwrap_or(&0).to_string();
            table.add_column(kind, self.standings.iter().map(count));
        }
        Some(table)
    }

    pub fn left_out_table(&self) -> Option<Table> {
        let rows = self.left_out.iter().map(|entry| vec![entry.name.clone(), entry.headline().to_owned()]);
        (!self.left_out.is_empty()).then(|| Table::new("Left out", &["Entry", "Reason"], rows))
    }

    fn seats_table(&self) -> Option<Table> {
        let seats = self.settings.iter().map(|setting| setting.players).max()?;
        if seats == 1 {
            return None;
        }
        let mut table = self.table_of_bots("First places by seat (a shared one counts half)");
        for seat in 0..seats {
            let share = |bot: &Standing| bot.by_seat.get(seat).copied().unwrap_or_default().percent();
            table.add_column(seat_letter(seat), self.standings.iter().map(share));
        }
        Some(table)
    }

    fn settings_table(&self) -> Option<Table> {
        if self.settings.len() == 1 {
            return None;
        }
        let rows = self.settings.iter().map(|setting| vec![setting.to_string()]);
        let mut table = Table::new("First places by setting", &["Setting"], rows);
        for bot in &self.standings {
            table.add_column(bot.short_name(), bot.by_setting.iter().map(|results| results.percent()));
        }
        Some(table)
    }

    fn thinking_table(&self) -> Table {
        let bots = self.standings.iter().zip(&self.thinking).filter(|(bot, _)| bot.matches > 0);
        let rows = bots.map(|(bot, thinking)| {
            vec![
                bot.short_name(),
                format!("{:.4}", thinking.ms_per_round),
                format!("{:.1}", thinking.ms_per_match),
                format!("{:.1}", thinking.max_ms_in_a_match),
            ]
        });
        Table::new("Thinking time in milliseconds", &["Bot", "A round>", "A match>", "Longest match>"], rows)
    }

    /// Of the bots whose names do not say where they came from.
    fn paths_table(&self) -> Option<Table> {
        let renamed = self.standings.iter().filter(|bot| !bot.name.contains(&bot.path));
        let rows = renamed.map(|bot| vec![bot.short_name(), bot.path.clone()]);
        let table = Table::new("Entrants", &["Bot", "Path"], rows);
        (!table.rows.is_empty()).then_some(table)
    }

    fn table_of_bots(&self, title: &'static str) -> Table {
        Table::new(title, &["#>", "Bot"], self.standings.iter().map(|bot| vec![bot.rank_text(), bot.short_name()]))
    }
}
