//! A bot's page in a site, and the lists of matches that the site's front page has too.

use maud::{Markup, html};
use rectangles_base::{plural, printable, shortened};
use rectangles_ratings::Results;
use rectangles_render::Table;
use rectangles_render::layout::{Assets, Page, short_name, table, table_with};

use super::selection::{Selection, Shortlist};
use crate::header::Header;
use crate::match_result::{MatchResult, SeatResult};
use crate::report::Report;
use crate::standing::Standing;

/// A crowded match is summed up by its first few bots.
const MAX_NAMED_SEATS: usize = 4;
const RESULT_HEADINGS: [&str; 5] = ["Points>", "Wins>", "Draws>", "Losses>", "Score>"];

/// From the top of the site, as is [`match_path`]. Names are no safe file names, so these go by number.
pub fn bot_path(bot: usize) -> String {
    format!("bots/{bot}.html")
}

pub fn match_path(index: u64) -> String {
    format!("matches/{index}.html")
}

/// `top` is the relative address of the top of the site.
pub fn match_list<'a>(header: &Header, matches: impl Iterator<Item = &'a MatchResult>, top: &str) -> Markup {
    let has_settings = header.plan.settings.len() > 1;
    html! {
        div.scroll { table {
            tr { th.text { "Match" } th.text { "Result" } @if has_settings { th.text { "Setting" } } th { "Rounds" } }
            @for result in matches {
                tr {
                    td.text { a href={ (top) (match_path(result.index)) } { "Watch " (result.index) } }
                    td.text.wraps { (result_in_words(header, result)) }
                    @if has_settings { td.text { (header.plan.settings[result.setting]) } }
                    td { (result.rounds) }
                }
            }
        } }
    }
}

fn result_in_words(header: &Header, result: &MatchResult) -> Markup {
    let mut seats: Vec<&SeatResult> = result.seats.iter().collect();
    seats.sort_by_key(|seat| seat.rank);
    html! {
        @for (place, seat) in seats.iter().take(MAX_NAMED_SEATS).enumerate() {
            @if place > 0 { ", " }
            bdi { (shortened(&header.plan.bots[seat.bot], 32)) } "\u{a0}" b { (seat.score) }
            @if let Some(fault) = &seat.fault { " " small { (fault.kind.name()) " in round " (fault.round) } }
        }
        @if seats.len() > MAX_NAMED_SEATS { " and " (seats.len() - MAX_NAMED_SEATS) " more" }
    }
}

pub struct BotPage<'a> {
    pub header: &'a Header,
    pub report: &'a Report,
    pub selection: &'a Selection,
    pub bot: &'a Standing,
    pub has_logs: bool,
}

impl BotPage<'_> {
    pub fn html(&self) -> String {
        let bot = self.bot;
        let lists = &self.selection.by_bot[bot.bot];
        let name = shortened(&bot.name, 200);
        let page = Page { title: &name, assets: Assets::Shared("../"), has_player: false };
        page.around(html! {
            body {
                header {
                    nav { a href="../index.html" { "← Standings" } }
                    h1 { (name) }
                    @if bot.path != bot.name { p { (shortened(&bot.path, 200)) } }
                }
                (self.figures())
                @if bot.faults > 0 { (self.faults(&lists.faults)) }
                (self.matches("Worst losses", &lists.losses, bot.results.losses))
                (self.matches("Best wins", &lists.wins, bot.results.wins))
                @if !bot.head_to_head.is_empty() { (self.by_opponent()) }
                (self.by_setting())
                p.note { (self.selection.explanation()) }
            }
        })
    }

    fn figures(&self) -> Markup {
        let bot = self.bot;
        let figures = [
            ("Rank", Some(bot.rank_text())),
            ("Group", bot.group.filter(|_| self.report.has_groups()).map(|group| group.to_string())),
            ("Rating", bot.rating.map(|_| bot.rating_text())),
            ("95% interval", bot.interval_text()),
            ("Matches", Some(bot.matches.to_string())),
            ("Points", Some(bot.results.percent())),
            ("Offence", bot.offence_text()),
            ("Defence", bot.defence_text()),
        ];
        html! {
            dl.figures {
                @for (name, figure) in figures {
                    @if let Some(figure) = figure { div { dt { (name) } dd { (figure) } } }
                }
            }
        }
    }

    fn faults(&self, list: &Shortlist) -> Markup {
        let kinds: Vec<String> = self.bot.fault_kinds.iter().map(|(kind, count)| format!("{kind} {count}")).collect();
        let faults = list.matches().filter_map(|result| Some((result, result.seat_of(self.bot.bot)?.fault.as_ref()?)));
        html! {
            section {
                h2 { "Faults" }
                p { "In " (plural(self.bot.faults, "match")) ": " (kinds.join(", ")) "." }
                @for (result, fault) in faults {
                    p {
                        a href={ "../" (match_path(result.index)) "#round=" (fault.round) } { "Watch " (result.index) }
                        ": " (fault.kind.name()) " in round " (fault.round)
                    }
                    @if self.has_logs {
                        pre { @for line in fault.message.lines() { (printable(line)) "\n" } }
                    }
                }
                (cut_note(list, self.bot.faults))
            }
        }
    }

    fn matches(&self, title: &str, list: &Shortlist, total: u64) -> Markup {
        html! {
            @if list.matches().next().is_some() {
                section { h2 { (title) } (match_list(self.header, list.matches(), "../")) (cut_note(list, total)) }
            }
        }
    }

    fn by_opponent(&self) -> Markup {
        let has_met = |rival: &&Standing| self.bot.against(rival).matches() > 0;
        let rivals: Vec<&Standing> = self.report.standings.iter().filter(has_met).collect();
        let rows = rivals.iter().map(|rival| row(short_name(&rival.name), self.bot.against(rival)));
        let table = Table::new("By opponent", &[&["Opponent"], &RESULT_HEADINGS[..]].concat(), rows);
        table_with(&table, |row, heading, text| match heading {
            "Opponent" => html! { a href={ "../" (bot_path(rivals[row].bot)) } { (text) } },
            _ => html! { (text) },
        })
    }

    fn by_setting(&self) -> Markup {
        let settings = self.report.settings.iter().zip(&self.bot.by_setting);
        let rows = settings.map(|(setting, &results)| row(setting.to_string(), results));
        table(&Table::new("By setting", &[&["Setting"], &RESULT_HEADINGS[..]].concat(), rows))
    }
}

fn row(label: String, results: Results) -> Vec<String> {
    let mut row = vec![label, results.percent()];
    row.extend([results.wins, results.draws, results.losses].map(|count| count.to_string()));
    row.push(if results.matches() == 0 { "-".to_owned() } else { format!("{:.0}", results.mean_score()) });
    row
}

fn cut_note(list: &Shortlist, total: u64) -> Markup {
    let listed = list.matches().count() as u64;
    html! { @if listed < total { p.note { "Listed: " (listed) " of " (plural(total, "match")) "." } } }
}
