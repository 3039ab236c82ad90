//! `rectangles serve`

use rectangles_base::{Error, Result};
use rectangles_bots::{BotKind, BotSpec};
use rectangles_sim::serve::serve_on_stdio;

use super::Context;

/// Run a recipe or a Rust strategy as a separate program, so that another arena can play it
#[derive(clap::Args)]
#[command(after_help = "Example:\n  rectangles play \"cmd:./their-program serve their-bot\" mondrian")]
pub struct Args {
    /// A bot that is built into this program, or a recipe
    bot: BotSpec,
}

pub fn run(args: Args, context: &Context) -> Result<()> {
    let bot = context.resolver.find(&args.bot)?;
    match &bot.kind {
        BotKind::Recipe(recipe) => serve_on_stdio(&bot.name, recipe),
        BotKind::Program(_) => {
            Err(Error::Input(format!("{} is an outside bot, which speaks the protocol itself", bot.name)))
        }
    }
}
