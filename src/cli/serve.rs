//! `rectangles serve`

use std::io::{self, Write};

use super::Context;
use crate::bots::serve;
use crate::files::{Error, Result};

/// Play a recipe or a Rust strategy over the bot protocol, for another arena
#[derive(clap::Args)]
#[command(after_help = "Example:\n  rectangles play \"cmd:./their-program serve their-bot\" mondrian")]
pub struct Args {
    /// A bot that is built into this program, or a recipe
    bot: String,
}

pub fn run(args: Args, context: &Context) -> Result<()> {
    let bot = context.catalogue.find(&args.bot)?;
    if bot.program().is_some() {
        return Err(Error::Input(format!("{} is an outside bot, which speaks the protocol itself", bot.name)));
    }
    serve(&bot, &mut io::stdin().lock(), &mut take_output()?)
}

/// Keeps standard output for the replies, and sends a strategy's own `println!` to the log.
#[cfg(unix)]
fn take_output() -> io::Result<impl Write> {
    use std::os::fd::AsFd;

    let replies = std::fs::File::from(io::stdout().as_fd().try_clone_to_owned()?);
    // SAFETY: both descriptors are open, and the call takes no pointers.
    unsafe { libc::dup2(libc::STDERR_FILENO, libc::STDOUT_FILENO) };
    Ok(replies)
}

#[cfg(not(unix))]
fn take_output() -> io::Result<impl Write> {
    Ok(io::stdout())
}
