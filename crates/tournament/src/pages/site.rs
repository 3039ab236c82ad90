//! A tournament as static pages: the standings, a page for each bot, and a player for each chosen match.

use std::collections::BTreeMap;

use maud::html;
use rectangles_base::{Error, Result, printable};
use rectangles_render::Player;
use rectangles_render::layout::{Assets, Page, short_name, site_assets, table};

use super::bot_page::{BotPage, bot_path, match_list, match_path};
use super::selection::{Selection, seats_of};
use super::standings::Standings;
use crate::header::Header;
use crate::match_result::MatchResult;
use crate::report::Report;
use crate::store::Store;
use crate::tally::Tally;

const MAX_BOTS_HEAD_TO_HEAD: usize = 40;

pub struct Site<'a> {
    store: &'a Store,
    header: &'a Header,
    report: &'a Report,
    logs_of: &'a [usize],
    selection: Selection,
    files: BTreeMap<String, File>,
}

#[derive(Clone, Copy)]
enum File {
    Front,
    /// By its place among the site's assets.
    Asset(usize),
    /// By its row in the standings.
    Bot(usize),
    Match(u64),
}

impl<'a> Site<'a> {
    /// The folders that hold all but a few of its files.
    pub const FOLDERS: [&'static str; 2] = ["bots", "matches"];

    /// Chooses the matches. They will have the logs of the bots in `logs_of`.
    pub fn new(
        store: &'a Store,
        header: &'a Header,
        tally: &Tally,
        report: &'a Report,
        logs_of: &'a [usize],
    ) -> Result<Self> {
        let selection = Selection::new(store, header, tally, logs_of)?;
        let mut files = BTreeMap::from([("index.html".to_owned(), File::Front)]);
        files.extend(site_assets().iter().enumerate().map(|(index, (path, _))| (path.to_string(), File::Asset(index))));
        files.extend(report.standings.iter().enumerate().map(|(row, bot)| (bot_path(bot.bot), File::Bot(row))));
        files.extend(selection.matches().into_keys().map(|index| (match_path(index), File::Match(index))));
        Ok(Self { store, header, report, logs_of, selection, files })
    }

    /// Relative to its folder.
    pub fn paths(&self) -> impl Iterator<Item = &str> {
        self.files.keys().map(String::as_str)
    }

    /// The text of one of the [`Self::paths`].
    pub fn contents(&self, path: &str) -> Result<String> {
        match self.files[path] {
            File::Front => Ok(self.front_page()),
            File::Asset(index) => Ok(site_assets()[index].1.clone()),
            File::Bot(row) => {
                let bot = &self.report.standings[row];
                let has_logs = self.logs_of.contains(&bot.bot);
                Ok(BotPage { header: self.header, report: self.report, selection: &self.selection, bot, has_logs }
                    .html())
            }
            File::Match(index) => self.match_page(&self.store.get(self.header, index)?),
        }
    }

    fn front_page(&self) -> String {
        let Self { header, report, selection, .. } = self;
        let file_name = self.store.path().file_name().unwrap_or_default().to_string_lossy();
        let standings = Standings { report, link: |bot| Some(bot_path(bot.bot)) };
        let page = Page { title: &printable(&file_name), assets: Assets::Shared(""), has_player: false };
        page.around(html! {
            body {
                (standings.header(&file_name))
                div.notable {
                    @for (title, result) in &selection.notable {
                        @let names: Vec<String> = self.names_in(result).map(|(_, name)| name).collect();
                        a href=(match_path(result.index)) { b { "▶ " (title) } span { (names.join(" v ")) } }
                    }
                }
                (standings.table())
                (standings.head_to_head(MAX_BOTS_HEAD_TO_HEAD, "each bot's page has all its opponents"))
                section {
                    h2 { "Matches" }
                    p { (selection.explanation()) }
                    @if !selection.all.is_empty() {
                        details { summary { "Show them with their results" } (match_list(header, selection.all.iter(), "")) }
                    }
                }
                @if let Some(left_out) = report.left_out_table() { (table(&left_out)) }
            }
        })
    }

    fn match_page(&self, result: &MatchResult) -> Result<String> {
        let index = result.index;
        let gone = || Error::in_file(self.store.path(), format!("lost the replay of match {index} while it was read"));
        let record = self.store.replay(index)?.ok_or_else(gone)?;
        let navigation = html! {
            nav {
                a href="../index.html" { "← Standings" }
                span { "Match " (index) }
                @for (bot, name) in self.names_in(result) { a href={ "../" (bot_path(bot)) } { (name) } }
            }
        };

        let assets = Assets::Shared("../");
        Ok(match Player::new(&record, &seats_of(result, self.logs_of)) {
            Ok(player) => player.page_with(assets, navigation),
            Err(refusal) => {
                let page = Page { title: &format!("Match {index}"), assets, has_player: false };
                page.around(html! { body { (navigation) p.warning { "Not shown: " (refusal) "." } } })
            }
        })
    }

    /// Each seat's bot, with its name.
    fn names_in(&self, result: &MatchResult) -> impl Iterator<Item = (usize, String)> {
        result.seats.iter().map(|seat| (seat.bot, short_name(&self.header.plan.bots[seat.bot])))
    }
}
