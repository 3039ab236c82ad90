//! `rectangles check`

use std::time::Duration;

use serde_json::json;

use super::args::TimeArgs;
use super::{Context, output};
use rectangles_arena::bots::{BotSpec, Limits, Trial, TrialReport};
use rectangles_arena::scenario::{Scenario, command_line};
use rectangles_base::{Result, printable};

/// Try a bot on a few boards, and explain what goes wrong
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  rectangles check my_bot.py
  rectangles check \"cmd:java -jar bot.jar\" --start-ms 30000")]
pub struct Args {
    /// The bot to try
    bot: BotSpec,
    #[command(flatten)]
    time: TimeArgs,
}

pub fn run(args: Args, context: &Context) -> Result<()> {
    let (bot, limits) = (context.resolver.find(&args.bot)?, args.time.scenario().limits());
    bot.prepare()?;
    let mut results = Vec::new();
    for trial in Trial::suite() {
        let report = trial.run(&bot, &context.resolver, limits)?;
        let faulted = report.fault.is_some();
        results.push((trial, report));
        if faulted {
            break;
        }
    }
    let ms = |time: Duration| time.as_secs_f64() * 1000.0;
    let times = |report: &TrialReport| {
        let replies = &report.replies;
        [Some(&report.first_reply), replies.get(replies.len() / 2), replies.last()]
            .map(|time| ms(time.copied().unwrap_or_default()))
    };
    if context.json {
        let trials = results.iter().map(|(trial, report)| {
            let [first, median, slowest] = times(report);
            json!({"title": trial.title, "score": report.score, "rounds": report.rounds, "fault": report.fault, "first_ms": first, "median_ms": median, "slowest_ms": slowest})
        });
        let ok = results.iter().all(|(_, report)| report.fault.is_none());
        return output::json(&json!({"name": bot.name, "ok": ok, "trials": trials.collect::<Vec<_>>()}));
    }
    let rows = results.iter().map(|(trial, report)| {
        let verdict = report.fault.as_ref().map_or("ok", |fault| fault.kind.name());
        let times = times(report).map(|time| format!("{time:.2} ms"));
        [trial.title.to_owned(), verdict.to_owned(), report.score.to_string()].into_iter().chain(times).collect()
    });
    output::say(output::table(["Board", "Result", "Score>", "First reply>", "Median>", "Slowest>"], rows))?;
    output::say(format!("\n{}", verdict(&bot.spec.to_string(), &results, limits)))
}

fn verdict(spec: &str, results: &[(Trial, TrialReport)], limits: Limits) -> String {
    let mut faults = results.iter().filter_map(|(trial, report)| Some((trial, report.fault.as_ref()?)));
    if let Some((trial, fault)) = faults.next() {
        let bots = trial.rivals.iter().chain([&spec]).map(|&bot| bot.into()).collect();
        let again = command_line("play", &Scenario::of_match(bots, &trial.rules, limits, Trial::SEED).words());
        return format!("{}\n\nTo repeat it:\n  {again} --logs", output::fault(spec, fault));
    }
    let slowest = results.iter().filter_map(|(_, report)| report.replies.last()).max().copied().unwrap_or_default();
    let remark = if limits.move_ms > 0 && 2 * slowest.as_millis() > limits.move_ms.into() {
        format!(
            " Its slowest reply took over half of the {} ms allowed, so a busy machine may time it out.",
            limits.move_ms
        )
    } else if results.iter().all(|(_, report)| report.score == 0) {
        " It never scored, though: points come from painting the whole border of a rectangle of at least 3 × 3."
            .to_owned()
    } else {
        String::new()
    };
    format!("{} works.{remark}", printable(spec))
}
