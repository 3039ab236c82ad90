//! The parts of a report that the one-file page and the site share.

use maud::{Markup, html};
use rectangles_base::{printable, shortened};
use rectangles_ratings::Results;
use rectangles_tournament::{Report, Standing};

use super::layout::{short_name, table_with};
use crate::palette::{css, heat, ink_on};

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
        let rating_span = self.report.rating_span();
        let table = self.report.standings_table();
        let cell = |row: usize, heading: &str, text: &str| match heading {
            "Bot" => self.name(&standings[row], short_name(text)),
            "95% interval>" => html! { (text) (interval_bar(&standings[row], rating_span)) },
            _ => html! { (text) },
        };
        html! {
            (table_with(&table, cell))
            p.note {
                @if standings.iter().any(|bot| bot.rating.is_some()) {
                    "Ratings are on the Elo scale, with their mean at 0. "
                }
                "Offence is the mean share of the board that a bot claims."
                @if standings.iter().any(|bot| bot.defence.is_some()) {
                    " Defence is how far its opponents fall below their own mean share."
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
                div.scroll { table.heat.dense[bots.len() > MAX_BOTS_IN_ROOMY_TABLE] {
                    tr { th {} @for bot in bots { th scope="col" { span { (heading(bot)) } } } }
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

fn interval_bar(bot: &Standing, (min, max): (f64, f64)) -> Markup {
    let (Some(low), Some(rating), Some(high)) = (bot.low, bot.rating, bot.high) else { return html! { i.track {} } };
    let [low, rating, high] = [low, rating, high].map(|value| 100.0 * (value - min) / (max - min));
    html! { i.track style=(format!("--low:{low:.1}%;--rating:{rating:.1}%;--high:{high:.1}%")) {} }
}

pub fn heat_cell(results: Results) -> Markup {
    if results.matches() == 0 {
        return html! { td {} };
    }
    let fill = heat(results.points());
    let style = format!("background:{};color:{}", css(fill), css(ink_on(fill)));
    html! { td style=(style) title=(results.in_words()) { ((100.0 * results.points()).round()) } }
}
