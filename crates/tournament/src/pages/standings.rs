//! The parts of a report that the one-file page and the site share.

use maud::{Markup, html};
use rectangles_base::{printable, shortened};
use rectangles_ratings::Results;
use rectangles_render::layout::{MAX_ROWS, note_on_length, short_name};
use rectangles_render::{StandingsRow, css, heat, ink_on, standings_table};

use crate::report::Report;
use crate::standing::Standing;

/// Up to so many bots, the head-to-head table has room for large cells.
const MAX_BOTS_IN_ROOMY_TABLE: usize = 14;
const MAX_HEADING_CHARS: usize = 20;

pub struct Standings<'a> {
    pub report: &'a Report,
    /// The address of a bot's page, if it has one.
    pub link: fn(&Standing) -> Option<String>,
}

impl Standings<'_> {
    pub fn header(&self, file_name: &str) -> Markup {
        let report = self.report;
        html! {
            header {
                h1 { "Rectangles tournament" }
                p {
                    (printable(file_name)) ": " (report.summary()) "."
                    @if let [setting] = &report.settings[..] { " " (setting) "." }
                }
            }
            @for warning in &report.warnings { p.warning { (warning) } }
        }
    }

    /// The standings, with each interval drawn as a bar.
    pub fn table(&self) -> Markup {
        let standings = &self.report.standings;
        let table = self.report.standings_table();
        let is_figure =
            |column: &usize| !["#>", "Bot", "Rating>", "95% interval>"].contains(&&*table.headings[*column]);
        let columns: Vec<usize> = (0..table.headings.len()).filter(is_figure).collect();
        let headings: Vec<&str> = columns.iter().map(|&column| table.headings[column].trim_end_matches('>')).collect();
        let row = |(bot, cells): (&Standing, &Vec<String>)| StandingsRow {
            id: None,
            rank: bot.rank_text(),
            name: self.name(bot, short_name(&bot.name)),
            is_faint: false,
            rating: bot.rating,
            interval: bot.low.zip(bot.high),
            remark: None,
            figures: columns.iter().map(|&column| cells[column].clone()).collect(),
        };
        let rows: Vec<StandingsRow> = standings.iter().zip(&table.rows).take(MAX_ROWS).map(row).collect();
        html! {
            section {
                h2 { (table.title) }
                (standings_table("Bot", &headings, &rows))
                (note_on_length(standings.len()))
            }
            p.note {
                @if standings.iter().any(|bot| bot.rating.is_some()) {
                    "Ratings are on the Elo scale, with their mean at 0. "
                }
                "Offence is the mean share of the board that a bot claims."
                @if standings.iter().any(|bot| bot.defence.is_some()) {
                    " Defence is how much less its opponents claim than they usually do."
                }
            }
        }
    }

    /// Of the first `max_bots`. `the_rest` says where the others are.
    pub fn head_to_head(&self, max_bots: usize, the_rest: &str) -> Markup {
        let all = &self.report.standings;
        if all.iter().all(|bot| bot.head_to_head.is_empty()) {
            return html! {};
        }
        let bots = &all[..all.len().min(max_bots)];
        let heading = |bot: &Standing| shortened(&bot.name, MAX_HEADING_CHARS);
        html! {
            section {
                h2 { "Head to head" }
                div.scroll tabindex="0" { table.heat.dense[bots.len() > MAX_BOTS_IN_ROOMY_TABLE] {
                    tr { td {} @for bot in bots { th scope="col" { span { (heading(bot)) } } } }
                    @for bot in bots {
                        tr {
                            th scope="row" { (self.name(bot, heading(bot))) }
                            @for rival in bots { (heat_cell(bot.against(rival))) }
                        }
                    }
                } }
                p.note {
                    "The row's share of the points against the column, in percent. A draw is half a point."
                    @if bots.len() < all.len() {
                        " Only the first " (bots.len()) " of " (all.len()) " bots are shown; " (the_rest) "."
                    }
                }
            }
        }
    }

    fn name(&self, bot: &Standing, text: String) -> Markup {
        match (self.link)(bot) {
            Some(address) => html! { a href=(address) { (text) } },
            None => html! { (text) },
        }
    }
}

pub fn heat_cell(results: Results) -> Markup {
    if results.matches() == 0 {
        return html! { td {} };
    }
    let fill = heat(results.points());
    let style = format!("background:{};color:{}", css(fill), css(ink_on(fill)));
    html! { td style=(style) title=(results.in_words()) { ((100.0 * results.points()).round()) } }
}
