//! A league as pages that need no server. They have only what a spectator of the league can see.

use std::collections::{BTreeMap, BTreeSet};

use maud::{Markup, html};
use rectangles_base::plural;
use rectangles_render::layout::{Assets, Page, site_assets};
use rectangles_render::{Player, StandingsRow, standings_table};

use crate::bracket::TieScore;
use crate::failure::Result;
use crate::markdown::markdown;
use crate::standings::{Row, Standings};
use crate::store::{Db, Final, MatchId, StoredMatch};

/// So many of each entrant's latest matches are listed.
const MATCHES_OF_EACH: u32 = 5;

/// Each file has a path, which is relative to the site's folder, and its text.
pub struct StaticSite(pub BTreeMap<String, String>);

impl StaticSite {
    pub(crate) fn read(db: &Db, standings: &Standings) -> Result<Self> {
        let mut files = BTreeMap::from(site_assets().map(|(path, text)| (path.to_owned(), text)));
        let the_final = db.published_final()?.map(|header| db.whole_final(header)).transpose()?;
        let ties = the_final.iter().flat_map(|whole| &whole.bracket.ties);
        let mut matches: BTreeSet<MatchId> = ties.flat_map(|tie| &tie.played).map(|game| game.stored).collect();

        for row in &standings.rows {
            let latest = db.listed_matches(Some(row.entrant.id), None, MATCHES_OF_EACH)?;
            matches.extend(latest.iter().filter(|stored| stored.has_replay).map(|stored| stored.id));
            files.insert(entrant_path(row), entrant_page(standings, row, &latest));
        }
        for id in matches {
            let record = db.replay(&db.stored_match(id)?, None)?;
            let navigation = html! { nav { a href="../index.html" { "← Standings" } span { "Match " (id) } } };
            files.insert(match_path(id), Player::new(&record, &[])?.page_with(Assets::Shared("../"), navigation));
        }
        files.insert("index.html".to_owned(), front_page(db, standings, the_final.as_ref())?);
        Ok(Self(files))
    }
}

fn entrant_path(row: &Row) -> String {
    format!("bots/{}.html", row.entrant.id)
}

fn match_path(id: MatchId) -> String {
    format!("matches/{id}.html")
}

fn front_page(db: &Db, standings: &Standings, the_final: Option<&Final>) -> Result<String> {
    let settings = db.settings()?;
    let row = |row: &Row| {
        let name =
            html! { a href=(entrant_path(row)) { (row.entrant.name) } @if row.entrant.is_house() { " (house)" } };
        row.for_the_table(name)
    };
    let rows: Vec<StandingsRow> = standings.rows.iter().map(row).collect();
    Ok(Page { title: &settings.title, assets: Assets::Shared(""), has_player: false }.around(html! {
        body {
            header {
                h1 { (settings.title) }
                p {
                    @if let Some(game) = settings.game { (game.in_words()) " " }
                    (plural(standings.figures.tally.matches, "rated match")) "."
                }
            }
            (markdown(&settings.front_text))
            @if let Some(whole) = the_final { (final_results(whole)) }
            section { h2 { "Standings" } (standings_table("Entrant", &Row::FIGURES, &rows)) }
        }
    }))
}

fn final_results(whole: &Final) -> Markup {
    html! {
        section {
            h2 { "The final" }
            @for (index, tie) in whole.bracket.ties.iter().enumerate().rev() {
                @if let (Some([a, b]), Some(winner)) = (tie.sides, tie.winner) {
                    @let wins = TieScore::of(&tie.played).wins;
                    p {
                        b { (whole.bracket.title(index)) ": " }
                        (whole.name(a)) " " (wins[0]) "–" (wins[1]) " " (whole.name(b)) ". " (whole.name(winner)) " won."
                        @if !tie.played.is_empty() { " Watch match" }
                        @for game in &tie.played { " " a href=(match_path(game.stored)) { (game.number + 1) } }
                    }
                }
            }
        }
    }
}

fn entrant_page(standings: &Standings, row: &Row, latest: &[StoredMatch]) -> String {
    let rivals = standings.rows.iter().map(|rival| (rival, row.tally.against(rival.entrant.id)));
    Page { title: &row.entrant.name, assets: Assets::Shared("../"), has_player: false }.around(html! {
        body {
            header { p { a href="../index.html" { "← Standings" } } h1 { (row.entrant.name) } }
            section {
                h2 { "Latest matches" }
                @for stored in latest {
                    p {
                        @if stored.has_replay { a href={ "../" (match_path(stored.id)) } { "Watch" } ": " }
                        (Vec::from_iter(stored.names.iter().zip(&stored.seats).map(|(name, seat)| format!("{name} {}", seat.score))).join(", "))
                    }
                }
            }
            section {
                h2 { "By opponent" }
                div.scroll { table {
                    tr { th.text { "Opponent" } th { "Ahead" } th { "Level" } th { "Behind" } }
                    @for (rival, against) in rivals.filter(|(_, against)| against.matches() > 0) {
                        tr {
                            td.text { a href={ "../" (entrant_path(rival)) } { (rival.entrant.name) } }
                            td { (against.wins) } td { (against.draws) } td { (against.losses) }
                        }
                    }
                } }
            }
        }
    })
}
