//! A report as one page that needs no other file.

use maud::{Markup, html};
use rectangles_base::{Result, printable};
use rectangles_render::Player;
use rectangles_render::layout::{Assets, Page, short_name, table};

use super::selection::seats_of;
use super::standings::Standings;
use crate::header::Header;
use crate::report::Report;
use crate::store::Store;
use crate::tally::Tally;

const MAX_BOTS_HEAD_TO_HEAD: usize = 100;

/// Its notable matches have the logs of the bots in `logs_of`.
pub fn report_page(
    store: &Store,
    header: &Header,
    tally: &Tally,
    report: &Report,
    logs_of: &[usize],
) -> Result<String> {
    let mut notable = Vec::new();
    for (title, index) in tally.notable() {
        notable.push(notable_match(store, header, index, title, notable.is_empty(), logs_of)?);
    }

    let file_name = store.path().file_name().unwrap_or_default().to_string_lossy();
    let standings = Standings { report, link: |_| None };
    let page = Page { title: &printable(&file_name), assets: Assets::Inline, has_player: true };
    Ok(page.around(html! {
        body {
            (standings.header(&file_name))
            (standings.table())
            (standings.head_to_head(MAX_BOTS_HEAD_TO_HEAD, "`rectangles report --site` has all"))
            @if !notable.is_empty() {
                section { h2 { "Notable matches" } @for details in &notable { (details) } }
            }
            div.breakdowns { @for breakdown in report.breakdowns() { (table(&breakdown)) } }
        }
    }))
}

fn notable_match(
    store: &Store,
    header: &Header,
    index: u64,
    title: &str,
    is_open: bool,
    logs_of: &[usize],
) -> Result<Markup> {
    let result = store.get(header, index)?;
    let names: Vec<String> = result.seats.iter().map(|seat| short_name(&header.plan.bots[seat.bot])).collect();
    let player = store.replay(index)?.map(|record| Player::new(&record, &seats_of(&result, logs_of)));
    Ok(html! {
        details open[is_open] {
            summary { b { (title) } " " (names.join(" v ")) " " small { "match " (index) } }
            @match player {
                Some(Ok(player)) => (player.markup(false)),
                Some(Err(refusal)) => p.note { "Not shown: " (refusal) "." },
                None => p.note { "Its replay was not stored." },
            }
        }
    })
}
