//! The commands under `rectangles league` that are for a graded course.

use std::path::{Path, PathBuf};

use rectangles_base::{Result, plural, printable};
use rectangles_league::time::{self, Time};
use rectangles_league::{Course, Terms};
use serde_json::json;

use super::{Context, output};
use crate::outputs::{Kind, Outputs};
use crate::shipped::starter_kits;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Add an assistant, or renew their link. They can read all entrants' work, and change nothing
    #[command(after_help = "Example:\n  rectangles league staff course \"Grace Hopper\"")]
    Staff {
        /// The league's folder
        dir: PathBuf,
        /// Their name, which entrants see beside their comments
        name: String,
        /// Take their link away instead
        #[arg(long)]
        remove: bool,
    },
    Milestone(MilestoneArgs),
    /// Give one entrant a later deadline
    #[command(after_help = "\
Examples:
  rectangles league extend course Owls --milestone \"Week 3\" --until \"2030-02-04 23:59\"
  rectangles league extend course 0042117 --until \"2030-03-01 12:00\"")]
    Extend {
        /// The league's folder
        dir: PathBuf,
        /// Their name in the standings, or the name or id of one of its members
        entrant: String,
        /// A date and time in this machine's zone, or in RFC 3339. `none` takes the extension away
        #[arg(long, value_name = "TIME", value_parser = time_or_none)]
        until: OptionalTime,
        /// The milestone to extend [default: the league's deadline]
        #[arg(long, value_name = "NAME")]
        milestone: Option<String>,
    },
    /// Print the gradebook as CSV, with a row for each person
    #[command(after_help = "Example:\n  rectangles league grades course > grades.csv")]
    Grades {
        /// The league's folder
        dir: PathBuf,
        /// Use the columns that Canvas imports
        #[arg(long)]
        canvas: bool,
    },
    /// Write a zip with the gradebook, the versions that earned the marks, and the commands that repeat them
    #[command(after_help = "\
Examples:
  rectangles league export course marks.zip
  rectangles league export course sources.zip --sources")]
    Export {
        /// The league's folder
        dir: PathBuf,
        /// A file that does not exist yet
        zip: PathBuf,
        /// Write the source of every version instead, as JPlag, Dolos and MOSS take it
        #[arg(long)]
        sources: bool,
    },
}

/// Add a milestone, or change one
///
/// Every version that arrives before the due date is tried in the same duels. What you leave out stays as it is, and
/// whoever has passed stays passed.
#[derive(clap::Args)]
#[command(after_help = "\
Example:
  rectangles league milestone course \"Week 3\" --against mondrian --games 40 --need 60 --due \"2030-02-01 17:00\"")]
pub struct MilestoneArgs {
    /// The league's folder
    dir: PathBuf,
    /// Its name, which entrants and the gradebook show
    name: String,
    /// A shipped bot, a house bot, or a bot of your own, which the league copies
    #[arg(long, value_name = "BOT")]
    against: Option<String>,
    /// How many matches [default: 40]
    #[arg(long, value_name = "N")]
    games: Option<u32>,
    /// How many of them must be won [default: 60]
    #[arg(long, value_name = "PERCENT", value_parser = percent)]
    need: Option<u32>,
    /// A date and time in this machine's zone, or in RFC 3339 [default: none]
    #[arg(long, value_name = "TIME", value_parser = time_or_none)]
    due: Option<OptionalTime>,
    /// What a pass is worth [default: 1]
    #[arg(long, value_name = "N")]
    points: Option<f64>,
    /// Delete it instead, with its marks and extensions
    #[arg(long, conflicts_with_all = ["against", "games", "need", "due", "points"])]
    remove: bool,
    /// Remove it even though some entrants have passed it
    #[arg(long, requires = "remove")]
    with_passes: bool,
}

#[derive(Clone, Copy)]
pub struct OptionalTime(Option<Time>);

fn time_or_none(text: &str) -> Result<OptionalTime, String> {
    if text.eq_ignore_ascii_case("none") { Ok(None) } else { time::parse(text).map(Some) }.map(OptionalTime)
}

fn percent(text: &str) -> Result<u32, &'static str> {
    text.trim_end_matches('%').parse().map_err(|_| "expected a whole percentage, such as 60")
}

pub fn run(command: Command, context: &Context) -> Result<()> {
    match command {
        Command::Staff { dir, name, remove: true } => {
            Course::open(&dir)?.remove_assistant(&name)?;
            done(&format!("The link of {name} no longer works"), context)
        }
        Command::Staff { dir, name, .. } => {
            super::league::print_link(&Course::open(&dir)?.add_assistant(&name)?, context)
        }
        Command::Milestone(args) => milestone(args, context),
        Command::Extend { dir, entrant, until, milestone } => {
            done(&Course::open(&dir)?.extend(&entrant, milestone.as_deref(), until.0)?, context)
        }
        Command::Grades { dir, canvas } => grades(&dir, canvas, context),
        Command::Export { dir, zip, sources } => export(&dir, &zip, sources, context),
    }
}

pub fn import_roster(folder: &Path, file: &Path, is_preview: bool, context: &Context) -> Result<()> {
    let mut enrolment = Course::import_roster(folder, file, is_preview)?;
    let summary = enrolment.summary();
    for person in &mut enrolment.people {
        let is_new = person.token.is_some();
        if is_preview {
            (person.token, person.link) = (None, None);
        }
        if context.json {
            output::json(person)?;
            continue;
        }
        let change = match (&person.link, &person.moved_from) {
            (Some(link), _) => link.clone(),
            (None, Some(old)) => format!("(moves from {old}, with the same link)"),
            (None, None) => if is_new { "(new)" } else { "(keeps their link)" }.to_owned(),
        };
        output::say(printable(&format!("{change}  {}  {}  {}", person.id, person.name, person.entrant)))?;
    }
    for remark in &enrolment.remarks {
        output::note(printable(remark));
    }
    let ending = match enrolment.people.iter().any(|person| person.link.is_some()) {
        _ if is_preview => " This was a preview, so nothing has changed.",
        true => " Save the new links, which are not stored.",
        false => "",
    };
    output::note(format!("People: {summary}.{ending}"));
    Ok(())
}

fn milestone(args: MilestoneArgs, context: &Context) -> Result<()> {
    let course = Course::open(&args.dir)?;
    if args.remove {
        course.remove_milestone(&args.name, args.with_passes)?;
        return done(&format!("Removed {}", args.name), context);
    }
    let terms = Terms { games: args.games, need: args.need, due: args.due.map(|due| due.0), points: args.points };
    if let Some(past) = terms.due.flatten().filter(|&due| due <= time::now()) {
        output::warn(format!("{} is in the past, so only what arrived before then counts", time::long(past)));
    }
    done(&course.set_milestone(&args.name, args.against.as_deref(), &terms, &context.resolver)?, context)
}

fn grades(folder: &Path, is_for_canvas: bool, context: &Context) -> Result<()> {
    let gradebook = Course::open(folder)?.gradebook()?;
    if gradebook.waiting() > 0 {
        let marks = plural(gradebook.waiting(), "mark");
        output::warn(format!(
            "the gradebook is not final: it waits for {marks}, whose matches are played while the league is served"
        ));
    }
    if context.json {
        return gradebook.rows.iter().try_for_each(output::json);
    }
    let csv = gradebook.to_csv(is_for_canvas)?;
    output::say(String::from_utf8_lossy(&csv).trim_end_matches('\n'))
}

fn export(folder: &Path, zip: &Path, wants_sources: bool, context: &Context) -> Result<()> {
    let course = Course::open(folder)?;
    let file = Outputs::default().file(zip, Kind::New)?;
    let mut draft = if wants_sources { course.export_sources(&starter_kits()) } else { course.export_marks() }?;
    file.write(|out| std::io::copy(&mut draft, out).map(drop))?;
    done(&format!("Wrote {}", zip.display()), context)
}

fn done(sentence: &str, context: &Context) -> Result<()> {
    if context.json {
        output::json(&json!({"done": sentence}))
    } else {
        output::say(format!("{}.", printable(sentence)))
    }
}
