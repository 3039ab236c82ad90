//! `rectangles matches`

use std::path::PathBuf;

use serde_json::json;

use super::args::within;
use super::{Context, output};
use rectangles_arena::scenario::command_line;
use rectangles_arena::tournament::{Filter, MatchResult, Store};
use rectangles_base::{Error, Result, unknown};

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
    #[arg(long, value_name = "NAME")]
    bot: Option<String>,
    /// Only matches with this bot in them too
    #[arg(long, value_name = "NAME")]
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
    let names = &header.plan.bots;
    let find = |name: &Option<String>| {
        let position = |name: &String| {
            names
                .iter()
                .position(|known| known == name)
                .ok_or_else(|| Error::in_file(&args.file, unknown("bot", name, names)))
        };
        name.as_ref().map(position).transpose()
    };
    let filter =
        Filter { bot: find(&args.bot)?, opponent: find(&args.against)?, losses: args.losses, faults: args.faults };
    let listed = store.list(&header, filter, args.limit)?;
    if context.json {
        return listed.iter().try_for_each(|played| {
            let seats = played.seats.iter().map(|seat| json!({"name": names[seat.bot], "score": seat.score, "rank": seat.rank, "fault": seat.fault}));
            let (rules, command) = (header.plan.settings[played.setting].rules, command_line("play", &header.scenario_of(played).words()));
            output::json(&json!({"match": played.index, "seed": played.seed, "rules": rules, "rounds": played.rounds, "end": played.end, "seats": seats.collect::<Vec<_>>(), "command": command}))
        });
    }
    let Some(first) = listed.first() else { return output::say("No stored match is of that kind.") };
    let row = |played: &MatchResult| {
        vec![played.index.to_string(), played.seed.to_string(), played.rounds.to_string(), played.result(names)]
    };
    output::say(output::table(["Match>", "Seed>", "Rounds>", "Result"], listed.iter().map(row)))?;
    for (seat, fault) in first.seats.iter().filter_map(|seat| Some((seat, seat.fault.as_ref()?))) {
        output::say(format!("\nIn match {}, {}", first.index, output::fault(&names[seat.bot], fault)))?;
    }
    let watch =
        command_line("watch", &[args.file.display().to_string(), "--match".to_owned(), first.index.to_string()]);
    output::say(format!("\nTo watch the first: {watch}"))
}
