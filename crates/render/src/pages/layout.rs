//! What all pages share: their frame, and tables.

use maud::{DOCTYPE, Markup, PreEscaped, html};
use rectangles_base::{plural, shortened};

use super::script::player_script;

pub const STYLE: &str = include_str!("../../assets/pages.css");
/// It stands near the start of every file of a site, and tells them from files that must not be replaced.
pub const SITE_MARK: &str = "rectangles report --site";
pub const STYLE_FILE: &str = "rectangles.css";
pub const SCRIPT_FILE: &str = "rectangles.js";

/// These keep a site's pages under 1 MB, whatever the names are.
pub const MAX_NAME_CHARS: usize = 48;
const MAX_CELL_CHARS: usize = 120;
pub const MAX_ROWS: usize = 500;

/// Where a page finds its style sheet and script.
#[derive(Clone, Copy)]
pub enum Assets {
    Inline,
    /// In a site, whose top folder is at this relative address.
    Shared(&'static str),
}

pub struct Page<'a> {
    pub title: &'a str,
    pub assets: Assets,
    pub has_player: bool,
}

impl Page<'_> {
    pub fn around(&self, body: Markup) -> String {
        let page = html! {
            (DOCTYPE)
            html lang="en" {
                head {
                    meta charset="utf-8";
                    @match self.assets {
                        Assets::Inline => {
                            style { (PreEscaped(STYLE)) }
                            @if self.has_player { script { (PreEscaped(player_script())) } }
                        }
                        Assets::Shared(top) => {
                            meta name="generator" content=(SITE_MARK);
                            link rel="stylesheet" href={ (top) (STYLE_FILE) };
                            @if self.has_player { script src={ (top) (SCRIPT_FILE) } {} }
                        }
                    }
                    meta name="viewport" content="width=device-width, initial-scale=1";
                    // Without this a browser asks the host for an icon.
                    link rel="icon" href="data:,";
                    title { (self.title) " · Rectangles" }
                }
                (body)
            }
        };
        page.into_string()
    }
}

/// The files that the pages of a site share, each with its text.
pub fn site_assets() -> [(&'static str, String); 2] {
    [(STYLE_FILE, STYLE), (SCRIPT_FILE, player_script())]
        .map(|(name, text)| (name, format!("/* {SITE_MARK} */\n{text}")))
}

pub fn short_name(name: &str) -> String {
    shortened(name, MAX_NAME_CHARS)
}

/// Rows of text, which the terminal and the window show too.
pub struct Table {
    pub title: &'static str,
    /// A heading that ends in `>` is for a column of numbers.
    pub headings: Vec<String>,
    pub rows: Vec<Vec<String>>,
}

impl Table {
    pub fn new(title: &'static str, headings: &[&str], rows: impl Iterator<Item = Vec<String>>) -> Self {
        Self { title, headings: headings.iter().map(|&heading| heading.to_owned()).collect(), rows: rows.collect() }
    }

    /// Adds a column of numbers, with a cell for each row.
    pub fn add_column(&mut self, heading: impl std::fmt::Display, cells: impl Iterator<Item = String>) {
        self.headings.push(format!("{heading}>"));
        for (row, cell) in self.rows.iter_mut().zip(cells) {
            row.push(cell);
        }
    }
}

pub fn table(table: &Table) -> Markup {
    table_with(table, |_, _, text| html! { (shortened(text, MAX_CELL_CHARS)) })
}

/// `cell` makes the contents of a cell from its row, its heading and its text.
pub fn table_with(table: &Table, cell: impl Fn(usize, &str, &str) -> Markup) -> Markup {
    let is_number = |heading: &str| heading.ends_with('>');
    html! {
        section {
            h2 { (table.title) }
            div.scroll tabindex="0" { table {
                tr {
                    @for heading in &table.headings {
                        th.text[!is_number(heading)] { (heading.strip_suffix('>').unwrap_or(heading)) }
                    }
                }
                @for (number, row) in table.rows.iter().take(MAX_ROWS).enumerate() {
                    tr {
                        @for (heading, text) in table.headings.iter().zip(row) {
                            td.text[!is_number(heading)] { (cell(number, heading, text)) }
                        }
                    }
                }
            } }
            (note_on_length(table.rows.len()))
        }
    }
}

/// It says so if a table of this many rows was cut.
pub fn note_on_length(rows: usize) -> Markup {
    html! { @if rows > MAX_ROWS { p.note { "These are the first " (MAX_ROWS) " of " (plural(rows, "row")) "." } } }
}
