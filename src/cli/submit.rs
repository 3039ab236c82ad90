//! `rectangles submit`

use rectangles_base::{Error, Result, printable};
use rectangles_bots::BotSpec;
use rectangles_league::{Client, MAX_UPLOAD_MB};

use super::{Context, output};

/// Hand in a bot to a league, and wait for its trial
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  rectangles submit mine.py --to https://league.example.org --token TOKEN
  RECTANGLES_TOKEN=TOKEN rectangles submit my-bot/ --to https://league.example.org")]
pub struct Args {
    /// A source file, which brings along what it imports; or a folder, a zip, a manifest or a recipe
    bot: BotSpec,
    /// The league's address, or your personal link. Another machine is reached by HTTPS, unless this starts with http://
    #[arg(long, value_name = "URL")]
    to: String,
    /// The last part of your personal link [default: RECTANGLES_TOKEN]
    #[arg(long)]
    token: Option<String>,
}

pub fn run(args: Args, context: &Context) -> Result<()> {
    let token = args.token.or_else(|| std::env::var("RECTANGLES_TOKEN").ok());
    let client = Client::new(&args.to, token.as_deref())?;
    let file = context.resolver.pack(&args.bot, u64::from(MAX_UPLOAD_MB) << 20)?;

    let id = client.upload(&file)?.id;
    let page = format!("{}/submissions/{id}", client.url);
    let arrived = |error| Error::Failed(format!("the upload arrived, and its trial will be at {page}, but {error}"));
    let submission = client.wait_for_trial(id).map_err(arrived)?;

    if context.json {
        output::json(&submission)?;
    } else {
        output::say(submission.log.lines().map(printable).collect::<Vec<_>>().join("\n"))?;
    }
    match submission.version {
        None => Err(Error::Failed(format!("{} was rejected, so your last good version goes on playing", args.bot))),
        Some(_) if context.json => Ok(()),
        Some(number) => output::say(format!("\nAccepted as version {number}: {page}")),
    }
}
