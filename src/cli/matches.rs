//! `rectangles matches`

use std::path::{Path, PathBuf};

use rectangles_base::{Error, Result, plural};
use rectangles_core::PLAYERS;
use rectangles_tournament::scenario::command_line;
use rectangles_tournament::{Filter, Header, Listing, MatchResult, SeatResult, Setting, Store, ending_name};
use serde_json::{Value, json};

use super::args::within;
use super::rule_flags::RuleFlags;
use super::{Context, output};

/// List a results file's matches, such as a bot's worst losses or its faults
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  rectangles matches class.db --bot my_bot.py --losses
  rectangles matches class.db --bot my_bot.py --size 20 --vision 4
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
    /// List at most this many matches
    #[arg(long, value_name = "N", default_value_t = 20, value_parser = within(1..=100_000_usize))]
    limit: usize,
    #[command(flatten)]
    settings: SettingArgs,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Only matches with one of these settings")]
struct SettingArgs {
    #[command(flatten)]
    rules: RuleFlags<true>,
    /// Players in the match
    #[arg(long, value_name = "N", value_delimiter = ',', value_parser = within(PLAYERS))]
    players: Vec<usize>,
}

impl SettingArgs {
    fn admit(&self, Setting { rules, players }: &Setting) -> bool {
        self.rules.0.admit(rules) && (self.players.is_empty() || self.players.contains(players))
    }
}

pub fn run(args: Args, context: &Context) -> Result<()> {
    let (store, header) = Store::open(&args.file)?;
    let find = |word: &Option<String>| {
        let found = word.as_ref().map(|word| header.find_bot(word)).transpose();
        found.map_err(|cause| Error::in_file(&args.file, cause))
    };
    let filter =
        Filter { bot: find(&args.bot)?, opponent: find(&args.against)?, losses: args.losses, faults: args.faults };
    let settings = &header.plan.settings;
    if !settings.iter().any(|setting| args.settings.admit(setting)) {
        let list: String = settings.iter().map(|setting| format!("\n  {setting}")).collect();
        return Err(Error::in_file(&args.file, format!("has no such setting. It has:{list}")));
    }
    let priority =
        |result: &MatchResult| filter.priority(result).filter(|_| args.settings.admit(&settings[result.setting]));
    let Listing { matches, total } = store.list_by(&header, priority, args.limit)?;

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
        "setting": result.setting,
        "rules": header.plan.settings[result.setting].rules,
        "rounds": result.rounds,
        "end": ending_name(result.end),
        "seats": result.seats.iter().map(seat_json).collect::<Vec<_>>(),
        "command": command_line("play", &header.scenario_of(result).words()),
    })
}

fn print(matches: &[MatchResult], header: &Header, file: &Path) -> Result<()> {
    let Some(first) = matches.first() else { return output::say("No stored match is of that kind.") };
    let names = &header.plan.bots;
    let row = |result: &MatchResult| {
        let setting = header.plan.settings[result.setting].to_string();
        vec![
            result.index.to_string(),
            result.seed.to_string(),
            setting,
            result.rounds.to_string(),
            result.result(names),
        ]
    };
    output::say(output::table(["Match>", "Seed>", "Setting", "Rounds>", "Result"], matches.iter().map(row)))?;

    for seat in &first.seats {
        if let Some(fault) = &seat.fault {
            output::say(format!("\nIn match {}, {}", first.index, output::fault(&names[seat.bot], fault)))?;
        }
    }
    let watch = command_line("watch", &[file.display().to_string(), "--match".to_owned(), first.index.to_string()]);
    output::say(format!("\nTo watch the first: {watch}"))
}
