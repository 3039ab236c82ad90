//! `rectangles submit`

use rectangles_base::{Error, Result, printable};
use rectangles_bots::{BotSpec, Packed};
use rectangles_league::{Client, MAX_UPLOAD_MB, RunStatus};

use super::{Context, output};

/// Hand in a bot to a league, and wait for its trial
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  rectangles submit mine.py --to https://league.example.org --token TOKEN
  RECTANGLES_TOKEN=TOKEN rectangles submit my-bot/ --to https://league.example.org
  rectangles submit mine.py --to https://league.example.org --test --against diamond --games 10")]
pub struct Args {
    /// A source file, which brings along what it imports; or a folder, a zip, a manifest or a recipe
    bot: BotSpec,
    /// The league's address, or your personal link. Another machine is reached by HTTPS, unless this starts with http://
    #[arg(long, value_name = "URL")]
    to: String,
    /// The last part of your personal link [default: RECTANGLES_TOKEN]
    #[arg(long)]
    token: Option<String>,
    /// Only play it, in private and unrated, and hand nothing in
    #[arg(long, requires = "against")]
    test: bool,
    /// The opponent of the test: a house bot, a milestone's opponent, an entrant, or one of your versions such as v2
    #[arg(long, value_name = "NAME", requires = "test")]
    against: Option<String>,
    /// How many matches the test plays [default: 1]
    #[arg(long, value_name = "N", requires = "test")]
    games: Option<u32>,
    /// The seed of the test's first match [default: a fresh one]
    #[arg(long, value_name = "N", requires = "test")]
    seed: Option<u64>,
}

pub fn run(args: Args, context: &Context) -> Result<()> {
    let token = args.token.clone().or_else(|| std::env::var("RECTANGLES_TOKEN").ok());
    let client = Client::new(&args.to, token.as_deref())?;
    let file = context.resolver.pack(&args.bot, u64::from(MAX_UPLOAD_MB) << 20)?;

    if args.test {
        return test(&client, &file, &args, context);
    }

    let id = client.upload(&file)?.id;
    let page = format!("{}/submissions/{id}", client.url);
    let arrived = |error| Error::Failed(format!("the upload arrived, and its trial will be at {page}, but {error}"));
    let submission = client.wait_for_trial(id).map_err(arrived)?;

    if context.json {
        output::json(&submission)?;
    } else {
        say_log(&submission.log)?;
    }
    match submission.version {
        None => Err(Error::Failed(format!("{} was rejected. Any earlier version of yours goes on playing", args.bot))),
        Some(_) if context.json => Ok(()),
        Some(number) => output::say(format!("\nAccepted as version {number}: {page}")),
    }
}

fn test(client: &Client, file: &Packed, args: &Args, context: &Context) -> Result<()> {
    let mut options = vec![("against", args.against.clone().unwrap_or_default())];
    options.extend(args.games.map(|games| ("games", games.to_string())));
    options.extend(args.seed.map(|seed| ("seed", seed.to_string())));
    let run = client.wait_for_run(client.start_run(file, &options)?)?;

    if context.json {
        output::json(&run)?;
    } else {
        say_log(&run.log)?;
        for played in &run.matches {
            let fault = played.faults[0].map(|kind| format!(", {}", kind.name())).unwrap_or_default();
            output::say(format!("Seed {}: {} to {}{fault}", played.seed, played.scores[0], played.scores[1]))?;
        }
        if run.status == RunStatus::Done {
            let against = printable(&run.against);
            output::say(format!("Against {against}: {} won, {} drawn, {} lost.", run.wins, run.draws, run.losses))?;
        }
    }
    if run.status == RunStatus::Failed || run.matches.iter().any(|played| played.faults[0].is_some()) {
        return Err(Error::Failed(format!("{} failed its test. Nothing was handed in", args.bot)));
    }
    Ok(())
}

fn say_log(log: &str) -> Result<()> {
    log.lines().try_for_each(|line| output::say(printable(line)))
}
