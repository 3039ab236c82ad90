//! `rectangles matches`

use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use super::args::within;
use super::{Context, output};
use rectangles_arena::scenario::command_line;
use rectangles_arena::tournament::{Filter, Header, Listing, MatchResult, SeatResult, Store};
use rectangles_base::{Error, Result, plural};

/// List a results file's matches, such as a bot's worst losses or its faults
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  rectangles matches class.db --bot my_bot.py --losses
  rectangles matches class.db --faults")]
pub struct Args {
    /// A results file
    file: PathBuf,
    /// Only this bot's matches
    #[arg(long, value_name = "NAME|PATH")]
    bot: Option<String>,
    /// Only matches with this bot in them too
    #[arg(long, value_name = "NAME|PATH")]
    against: Option<String>,
    /// Only matches that the bot lost, worst first
    #[arg(long, requires = "bot")]
    losses: bool,
    /// Only matches in which the bot, or anyone, faulted
    #[arg(long)]
    faults: bool,
    /// The most to list
    #[arg(long, value_name = "N", default_value_t = 20, value_parser = within(1..=100_000_usize))]
    limit: usize,
}

pub fn run(args: Args, context: &Context) -> Result<()> {
    let (store, header) = Store::open(&args.file)?;
    let find = |word: &Option<String>| {
        let found = word.as_ref().map(|word| header.find_bot(word)).transpose();
        found.map_err(|cause| Error::in_file(&args.file, cause))
    };
    let filter =
        Filter { bot: find(&args.bot)?, opponent: find(&args.against)?, losses: args.losses, faults: args.faults };
    let Listing { matches, total } = store.list(&header, filter, args.limit)?;

    if context.json {
        for result in &matches {
            output::json(&to_json(result, &header))?;
        }
    } else {
        print(&matches, &header, &args.file)?;
    }
    if total > matches.len() as u64 {
        output::note(format!(
            "These are the first {} of {}; --limit lists more.",
            matches.len(),
            plural(total, "match")
        ));
    }
    Ok(())
}

fn to_json(result: &MatchResult, header: &Header) -> Value {
    let seat_json = |seat: &SeatResult| {
        json!({
            "name": header.plan.bots[seat.bot],
            "path": header.specs[seat.bot].to_string(),
            "score": seat.score,
            "rank": seat.rank,
            "fault": seat.fault,
        })
    };
    json!({
        "match": result.index,
        "seed": result.seed,
        "rules": header.plan.settings[result.setting].rules,
        "rounds": result.rounds,
        "end": result.end,
        "seats": result.seats.iter().map(seat_json).collect::<Vec<_>>(),
        "command": command_line("play", &header.scenario_of(result).words()),
    })
}

fn print(matches: &[MatchResult], header: &Header, file: &Path) -> Result<()> {
    let Some(first) = matches.first() else { return output::say("No stored match is of that kind.") };
    let names = &header.plan.bots;
    let row = |result: &MatchResult| {
        vec![result.index.to_string(), result.seed.to_string(), result.rounds.to_string(), result.result(names)]
    };
    output::say(output::table(["Match>", "Seed>", "Rounds>", "Result"], matches.iter().map(row)))?;

    for seat in &first.seats {
        if let Some(fault) = &seat.fault {
            output::say(format!("\nIn match {}, {}", first.index, output::fault(&names[seat.bot], fault)))?;
        }
    }
    let watch = command_line("watch", &[file.display().to_string(), "--match".to_owned(), first.index.to_string()]);
    output::say(format!("\nTo watch the first: {watch}"))
}
