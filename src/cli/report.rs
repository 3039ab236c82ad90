//! `rectangles report`, and the printing of standings for the commands that make them.

use std::path::PathBuf;

use rectangles_base::{Error, Result, printable};
use rectangles_render::Table;
use rectangles_tournament::{Report, Site, Standing, Store, report_page, write_csv};

use super::context::Context;
use super::output::{self, BOLD};
use super::site;
use crate::outputs::{Kind, Outputs};

/// More columns than this do not fit a terminal.
const MAX_BOTS_HEAD_TO_HEAD: usize = 16;
/// More rows than this bury the rest of the report.
const MAX_MATCHUPS: usize = 48;

/// Show a results file's standings, finished or not
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  rectangles report class.db
  rectangles report class.db --bot my_bot.py
  rectangles report class.db --html class.html --csv class.csv
  rectangles report class.db --site public
  rectangles report class.db --site for-ann --logs-of students/ann.py")]
#[command(group = clap::ArgGroup::new("pages").args(["html", "site"]).multiple(true))]
pub struct Args {
    /// A results file, or with --site a league's folder
    file: PathBuf,
    /// Show only this bot's results, by opponent and setting
    #[arg(long, value_name = "NAME|PATH")]
    bot: Option<String>,
    /// Write one self-contained page
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Write pages for the standings, each bot and chosen matches into this folder
    #[arg(long, value_name = "DIR")]
    site: Option<PathBuf>,
    /// Put this bot's logs and fault messages into the pages. You can give this several times
    #[arg(long, value_name = "NAME|PATH", requires = "pages")]
    logs_of: Vec<String>,
    /// Write the standings for a spreadsheet
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
}

pub fn run(args: Args, context: &Context) -> Result<()> {
    #[cfg(feature = "league")]
    if rectangles_league::Course::exists(&args.file) {
        return league_site(&args);
    }
    let mut outputs = Outputs::reading(&args.file);
    let html = outputs.optional(&args.html, Kind::Html)?;
    let csv = outputs.optional(&args.csv, Kind::StandingsCsv)?;

    let (store, header) = Store::open(&args.file)?;
    let find_bot = |word: &String| header.find_bot(word).map_err(|cause| Error::in_file(&args.file, cause));
    let logs_of: Vec<usize> = args.logs_of.iter().map(find_bot).collect::<Result<_>>()?;
    let only_bot = args.bot.as_ref().map(find_bot).transpose()?;
    let (tally, _) = store.tally(&header)?;
    let report = Report::new(&header, &tally);

    if let Some(folder) = &args.site {
        let site = Site::new(&store, &header, &tally, &report, &logs_of)?;
        site::write(&Vec::from_iter(site.paths()), |path| site.contents(path), folder, &args.file)?;
    }
    if let Some(file) = html {
        let page = report_page(&store, &header, &tally, &report, &logs_of)?;
        file.write(|out| out.write_all(page.as_bytes()))?;
    }
    if let Some(file) = csv {
        file.write(|out| write_csv(&report, out))?;
    }
    match report.standings.iter().find(|standing| Some(standing.bot) == only_bot) {
        Some(standing) => print_one_bot(&report, standing, context.json),
        None => print(&report, context.json, true),
    }
}

#[cfg(feature = "league")]
fn league_site(args: &Args) -> Result<()> {
    let Args { site: Some(folder), bot: None, html: None, csv: None, logs_of, .. } = args else {
        return Err(Error::in_file(
            &args.file,
            "is a league, of which `report` makes only a site: give just --site DIR",
        ));
    };
    if !logs_of.is_empty() {
        return Err(Error::in_file(&args.file, "is a league, whose site has nobody's logs: leave out --logs-of"));
    }
    let files = rectangles_league::Course::open(&args.file)?.site()?.0;
    site::write(&Vec::from_iter(files.keys().map(String::as_str)), |path| Ok(files[path].clone()), folder, &args.file)
}

fn print_one_bot(report: &Report, standing: &Standing, json: bool) -> Result<()> {
    for warning in &report.warnings {
        output::warn(warning);
    }
    if json {
        let mut own = report.clone();
        own.standings.retain(|other| other.bot == standing.bot);
        own.thinking.retain(|other| other.name == standing.name);
        return output::json(&own);
    }
    output::say(printable(&format!("{}: {}.", standing.name, standing.results.in_words())))?;
    if !standing.matchups.is_empty() {
        print_titled(report.matchups_table(&[standing]))?;
    }
    output::say(format!("\n{}.", report.summary()))
}

fn print_matchups(report: &Report) -> Result<()> {
    let rows: usize = report.standings.iter().map(|standing| standing.matchups.len()).sum();
    match rows {
        0 => Ok(()),
        1..=MAX_MATCHUPS => print_titled(report.matchups_table(&Vec::from_iter(&report.standings))),
        _ => output::say("\n--bot NAME gives a bot's results and scores by opponent and setting."),
    }
}

pub fn print(report: &Report, json: bool, in_depth: bool) -> Result<()> {
    for warning in &report.warnings {
        output::warn(warning);
    }
    if json {
        return output::json(report);
    }

    let Table { headings, rows, .. } = report.standings_table();
    output::say(output::table(headings, rows))?;
    if let Some(table) = report.left_out_table().filter(|_| !in_depth) {
        print_titled(table)?;
    }
    if in_depth {
        if report.standings.len() <= MAX_BOTS_HEAD_TO_HEAD {
            print_titled(report.head_to_head_table())?;
        } else {
            output::say(format!(
                "\nHead to head is left out for more than {MAX_BOTS_HEAD_TO_HEAD} bots; --site and --json have it."
            ))?;
        }
        print_matchups(report)?;
        for table in report.breakdowns() {
            print_titled(table)?;
        }
    }
    output::say(format!("\n{}.", report.summary()))
}

fn print_titled(Table { title, headings, rows }: Table) -> Result<()> {
    output::say(format!("\n{BOLD}{title}{BOLD:#}\n{}", output::table(headings, rows)))
}
