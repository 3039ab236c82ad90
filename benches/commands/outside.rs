//! What the arena adds to talking with outside bots.

use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};
use std::time::Instant;

use crate::{side_by_side, timed};

pub const AS_BOT: &str = "as-bot";
const ROUNDS: u32 = 50_000;

/// Answers without looking at the question.
pub fn trivial_bot() {
    let mut out = std::io::stdout().lock();
    for (number, _) in std::io::stdin().lines().map_while(Result::ok).enumerate() {
        let reply = if number == 0 {
            "{\"place\":[[1,1],[2,2],[3,3],[4,4],[5,5],[6,6],[7,7],[8,8]]}\n"
        } else {
            "{\"moves\":\"........\"}\n"
        };
        _ = out.write_all(reply.as_bytes());
    }
}

pub fn pipes() {
    let this = std::env::current_exe().expect("the path of this program");
    let bare = || {
        let start = || {
            Command::new(&this)
                .arg(AS_BOT)
                .stdin(Stdio::piped())
                .stdout(Stdio::piped())
                .spawn()
                .expect("the bot starts")
        };
        let mut bots = [start(), start()];
        let mut streams = bots
            .each_mut()
            .map(|bot| bot.stdin.take().zip(bot.stdout.take().map(BufReader::new)).expect("both are piped"));
        let (message, mut reply, started) = ("x".repeat(160) + "\n", String::new(), Instant::now());
        for _ in 0..ROUNDS {
            streams.iter_mut().for_each(|(input, _)| input.write_all(message.as_bytes()).expect("the bot reads"));
            streams.iter_mut().for_each(|(_, output)| _ = output.read_line(&mut reply));
            reply.clear();
        }
        let seconds = started.elapsed().as_secs_f64();
        drop(streams);
        bots.iter_mut().for_each(|bot| _ = bot.wait());
        seconds
    };
    let bot = format!("\"cmd:'{}' {AS_BOT}\"", this.display());
    let arena = || {
        let (result, seconds) = timed(&format!("play {bot} {bot} --stall-rounds {ROUNDS} --max-rounds {ROUNDS}"));
        assert!(result["faults"][0].is_null() && result["round"] == ROUNDS);
        seconds
    };
    let (bare, arena) = side_by_side(bare, arena);
    let micros = |seconds: f64| 1e6 * seconds / f64::from(ROUNDS);
    println!(
        "  a round with two trivial bots: {:.1} µs; bare pipes: {:.1} µs; ratio {:.2}",
        micros(arena),
        micros(bare),
        arena / bare
    );
}
