//! `rectangles report`, and the printing of standings for the commands that make them.

use std::path::PathBuf;

use super::output::BOLD;
use super::{Context, output};
use crate::outputs::{Kind, Outputs};
use rectangles_arena::tournament::{Report, Store, Table, write_csv};
use rectangles_base::Result;
use rectangles_render::write_html;

/// More columns than this do not fit a terminal.
const MAX_BOTS_HEAD_TO_HEAD: usize = 16;

/// Show a results file's standings, finished or not
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  rectangles report class.db
  rectangles report class.db --html class.html --csv class.csv")]
pub struct Args {
    /// A results file
    file: PathBuf,
    /// Write one self-contained page
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Write the standings for a spreadsheet
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
}

pub fn run(args: Args, context: &Context) -> Result<()> {
    let mut outputs = Outputs::reading(&args.file);
    let html = outputs.optional(&args.html, Kind::Html)?;
    let csv = outputs.optional(&args.csv, Kind::StandingsCsv)?;
    let (store, header) = Store::open(&args.file)?;
    let (tally, _) = store.tally(&header)?;
    let report = Report::new(&header, &tally);
    if let Some(file) = csv {
        file.write(|out| write_csv(&report, out))?;
    }
    if let Some(file) = html {
        let mut gallery = Vec::new();
        for (title, index) in tally.notable() {
            gallery.extend(store.replay(index)?.map(|record| (title, index, record)));
        }
        let name = args.file.file_name().unwrap_or_default().to_string_lossy();
        file.write(|out| write_html(&report, &name, &gallery, out))?;
    }
    print(&report, context.json, true)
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
    if in_depth {
        if report.standings.len() <= MAX_BOTS_HEAD_TO_HEAD {
            print_titled(report.head_to_head_table())?;
        } else {
            output::say(format!(
                "\nHead to head is left out for more than {MAX_BOTS_HEAD_TO_HEAD} bots; --html and --json have it."
            ))?;
        }
        for table in report.breakdowns() {
            print_titled(table)?;
        }
    }
    output::say(format!("\n{}.", report.summary()))
}

fn print_titled(Table { title, headings, rows }: Table) -> Result<()> {
    output::say(format!("\n{BOLD}{title}{BOLD:#}\n{}", output::table(headings, rows)))
}
