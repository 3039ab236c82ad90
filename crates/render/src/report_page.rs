//! A report as one page that needs no other file and no script. `maud` escapes every name.

use std::io::{self, Write};

use base64::prelude::{BASE64_STANDARD, Engine};
use maud::{DOCTYPE, Markup, PreEscaped, html};

use crate::{Painting, css, heat, ink_on, seat_colour, write_png};
use rectangles_arena::tournament::{Report, Table};
use rectangles_base::printable;
use rectangles_core::Record;

const STYLE: &str = include_str!("../assets/report.css");

/// `gallery` has a title, an index and a record for each match to be shown.
pub fn write_html(
    report: &Report,
    file_name: &str,
    gallery: &[(&str, u64, Record)],
    out: &mut dyn Write,
) -> io::Result<()> {
    let pictures =
        gallery.iter().map(|(title, index, record)| picture(title, *index, record)).collect::<io::Result<Vec<_>>>()?;
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { (file_name) " · Rectangles" }
                style { (PreEscaped(STYLE)) }
            }
            body {
                header {
                    h1 { "Rectangles tournament" }
                    p { (file_name) ": " (report.summary()) "." @if let [setting] = &report.settings[..] { " " (setting) "." } }
                }
                @for warning in &report.warnings { p.warning { (warning) } }
                section { h2 { "Ratings" } (intervals(report)) p.note { "The Elo scale, centred on the field. Each bar is a 95% interval." } }
                (table(&report.standings_table()))
                p.note { "Offence is the mean share of the board that a bot claims. Defence is how far its opponents fall below their own mean share." }
                section { h2 { "Head to head" } (heat_map(report)) p.note { "The row's share of the points against the column. A draw is half a point." } }
                section {
                    h2 { "Notable matches" }
                    div.gallery { @for picture in &pictures { (picture) } }
                    p.note { @if pictures.is_empty() { "Their replays were not stored." } @else { "To see one played: " code { "rectangles watch " (file_name) " --match N" } } }
                }
                div.breakdowns { @for breakdown in report.breakdowns() { (table(&breakdown)) } }
            }
        }
    };
    out.write_all(page.into_string().as_bytes())
}

fn table(table: &Table) -> Markup {
    let is_number = |column: usize| table.headings[column].ends_with('>');
    html! {
        section {
            h2 { (table.title) }
            div.scroll { table {
                tr { @for (column, heading) in table.headings.iter().enumerate() { th.number[is_number(column)] { (heading.strip_suffix('>').unwrap_or(heading)) } } }
                @for row in &table.rows { tr { @for (column, cell) in row.iter().enumerate() { td.number[is_number(column)] { (printable(cell)) } } } }
            } }
        }
    }
}

fn intervals(report: &Report) -> Markup {
    let (min, max) = report.rating_span();
    let percent = |rating: f64| 100.0 * (rating - min) / (max - min);
    html! {
        div.intervals { @for bot in &report.standings { @if let Some(rating) = bot.rating {
            span.name { (printable(&bot.name)) }
            div.track title=[bot.interval_text()] {
                i.zero style={ "left:" (percent(0.0)) "%" } {}
                @if let Some((low, high)) = bot.low.zip(bot.high) {
                    i.bar style={ "left:" (percent(low)) "%;right:" (100.0 - percent(high)) "%" } {}
                }
                i.dot style={ "left:" (percent(rating)) "%" } {}
            }
            span.number { (bot.rating_text()) }
        } } }
    }
}

fn heat_map(report: &Report) -> Markup {
    html! {
        div.scroll { table.heat {
            tr { th {} @for (place, bot) in (1..).zip(&report.standings) { th title=(bot.name) { (place) } } }
            @for (place, bot) in (1..).zip(&report.standings) { tr {
                th { (printable(&bot.name)) " " small { (place) } }
                @for rival in &report.standings {
                    @let results = bot.against(rival);
                    @if results.matches() == 0 { td {} } @else {
                        @let fill = heat(results.points());
                        td style={ "background:" (css(fill)) ";color:" (css(ink_on(fill))) }
                            title={ (bot.name) " against " (rival.name) ": " (results.wins) " won, " (results.draws) " drawn, " (results.losses) " lost" }
                            { (results.percent()) }
                    }
                }
            } }
        } }
    }
}

fn picture(title: &str, index: u64, record: &Record) -> io::Result<Markup> {
    let (painting, mut png) = (Painting::at(record, record.rounds()), Vec::new());
    write_png(&painting, 600, false, &mut png)?;
    Ok(html! {
        figure {
            img src={ "data:image/png;base64," (BASE64_STANDARD.encode(png)) } alt={ "The final board of match " (index) };
            figcaption {
                b { (title) } small { " match " (index) ", " (record.rounds()) " rounds" }
                @for (seat, (name, score)) in record.names.iter().zip(painting.game().scores()).enumerate() {
                    div { i.swatch style={ "background:" (css(seat_colour(seat))) } {} (printable(name)) " " b { (score) } }
                }
            }
        }
    })
}
