//! `rectangles check`

use serde_json::{Value, json};

use super::args::LimitArgs;
use super::{Context, output};
use rectangles_arena::bots::{BotSpec, Limits, Trial, TrialReport};
use rectangles_arena::scenario::{Scenario, command_line};
use rectangles_base::{Activity, Result, printable};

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
    limits: LimitArgs,
}

pub fn run(args: Args, context: &Context) -> Result<()> {
    let limits = args.limits.scenario().limits();
    let mut bot = context.resolver.find(&args.bot)?;
    bot.prepare(limits.host)?;

    let mut results = Vec::new();
    for trial in Trial::suite() {
        let _activity = Activity::start(format!("Trying {} on {}", bot.name, trial.title));
        let report = trial.run(&bot, &context.resolver, limits)?;
        let has_faulted = report.fault.is_some();
        results.push((trial, report));
        if has_faulted {
            break;
        }
    }

    if context.json {
        let ok = results.iter().all(|(_, report)| report.fault.is_none());
        let trials: Vec<Value> = results.iter().map(|(trial, report)| to_json(trial, report)).collect();
        return output::json(&json!({"name": bot.name, "ok": ok, "trials": trials}));
    }
    let rows = results.iter().map(|(trial, report)| row(trial, report));
    output::say(output::table(["Board", "Result", "Score>", "First reply>", "Median>", "Slowest>"], rows))?;
    output::say(format!("\n{}", verdict(&bot.spec, &results, limits)))
}

/// Of the first reply, the median one and the slowest.
fn milliseconds(report: &TrialReport) -> [f64; 3] {
    let median = report.replies.get(report.replies.len() / 2).copied().unwrap_or_default();
    let slowest = report.replies.last().copied().unwrap_or_default();
    [report.first_reply, median, slowest].map(|time| time.as_secs_f64() * 1000.0)
}

fn to_json(trial: &Trial, report: &TrialReport) -> Value {
    let [first, median, slowest] = milliseconds(report);
    json!({
        "title": trial.title,
        "score": report.score,
        "rounds": report.rounds,
        "fault": report.fault,
        "first_ms": first,
        "median_ms": median,
        "slowest_ms": slowest,
    })
}

fn row(trial: &Trial, report: &TrialReport) -> Vec<String> {
    let result = report.fault.as_ref().map_or("ok", |fault| fault.kind.name());
    let mut cells = vec![trial.title.to_owned(), result.to_owned(), report.score.to_string()];
    cells.extend(milliseconds(report).map(|time| format!("{time:.2} ms")));
    cells
}

fn verdict(spec: &BotSpec, results: &[(Trial, TrialReport)], limits: Limits) -> String {
    let name = spec.to_string();
    for (trial, report) in results {
        if let Some(fault) = &report.fault {
            let mut bots: Vec<BotSpec> = trial.rivals.iter().map(|&rival| rival.into()).collect();
            bots.push(spec.clone());
            let again = command_line("play", &Scenario::of_match(bots, &trial.rules, limits, Trial::SEED).words());
            return format!("{}\n\nTo repeat it:\n  {again} --logs", output::fault(&name, fault));
        }
    }

    let works = format!("{} works.", printable(&name));
    let move_ms = limits.move_ms;
    let slowest = results.iter().filter_map(|(_, report)| report.replies.last()).max().copied().unwrap_or_default();
    if move_ms > 0 && 2 * slowest.as_millis() > move_ms.into() {
        format!(
            "{works} Its slowest reply took over half of the {move_ms} ms allowed, so a busy machine may time it out."
        )
    } else if results.iter().all(|(_, report)| report.score == 0) {
        format!(
            "{works} It never scored, though: points come from painting the whole border of a rectangle of at least 3 × 3."
        )
    } else {
        works
    }
}
