//! `rectangles check`

use std::collections::HashSet;
use std::path::PathBuf;

use serde_json::{Value, json};

use super::args::{RuleArgs, within};
use super::output::BOLD;
use super::{Context, check_class, output};
use rectangles_base::{Activity, Error, Result, printable};
use rectangles_bots::{BotSpec, Item, Leaning, Limits, Role, Trial, TrialReport};
use rectangles_core::{PLAYERS, RuleLists};
use rectangles_tournament::Plan;
use rectangles_tournament::scenario::{Scenario, command_line};

/// Try a bot, or a whole class, on a few boards, and explain what goes wrong
///
/// If you give rules or --players, it plays a whole match under those, in place of the usual boards.
#[derive(clap::Args)]
#[command(mut_arg("seed", |arg| arg.help("The seed of every match [default: 1]")))]
#[command(after_help = "\
Examples:
  rectangles check my_bot.py
  rectangles check my_bot.py --wet 16 --size 30 --players 4
  rectangles check download.zip --messages feedback
  rectangles check \"download.zip/Ada Lovelace\"
  rectangles check \"cmd:java -jar bot.jar\" --start-ms 30000")]
pub struct Args {
    /// The bot to try, a folder of bots, or the download from a course system
    #[arg(value_name = "BOT|FOLDER")]
    bot: BotSpec,
    /// Write each person's result to a text file in this folder, for handing back
    #[arg(long, value_name = "DIR")]
    messages: Option<PathBuf>,
    /// Exit with 1 if anything fails
    #[arg(long)]
    strict: bool,
    /// How many players each match has
    #[arg(long, value_name = "N", value_delimiter = ',', value_parser = within(PLAYERS))]
    players: Vec<usize>,
    #[command(flatten)]
    rules: RuleArgs,
}

pub fn run(args: Args, context: &Context) -> Result<()> {
    let flags = Scenario { players: args.players, ..args.rules.flags() };
    let limits = flags.limits();
    let trials = trials_for(&flags, context)?;
    let only_the_bot = || args.messages.as_ref().map(|_| vec![Item { spec: args.bot.clone(), role: Role::Entered }]);
    let failures = match class_in(&args.bot, context)?.or_else(only_the_bot) {
        Some(items) => check_class::run(&items, &trials, args.messages.as_deref(), limits, context)?,
        None => usize::from(!check_one(&args.bot, trials, limits, context)?),
    };
    if args.strict && failures > 0 {
        return Err(Error::Failed(format!("{failures} failed")));
    }
    Ok(())
}

/// A trial for each setting that the flags give, or else the usual ones.
fn trials_for(flags: &Scenario, context: &Context) -> Result<Vec<Trial>> {
    let mut trials = Vec::new();
    if flags.rules == RuleLists::default() && flags.players.is_empty() {
        trials = Trial::suite(&context.resolver);
    } else {
        for setting in Plan::settings_of(flags)? {
            setting.rules.check(setting.players).map_err(Error::Input)?;
            let trial = Trial::under(setting.rules, setting.players, &context.resolver);
            trials.push(Trial { title: setting.to_string(), ..trial });
        }
    }
    Ok(trials.into_iter().map(|trial| Trial { seed: flags.seed.unwrap_or(trial.seed), ..trial }).collect())
}

/// What is in a folder of bots. A folder whose only entrant is its one manifest is that bot.
fn class_in(spec: &BotSpec, context: &Context) -> Result<Option<Vec<Item>>> {
    let Some(items) = context.resolver.list(spec, Leaning::Many)? else { return Ok(None) };
    let has_one_entrant = items.iter().filter(|item| item.is_entered()).count() == 1;
    let has_a_manifest =
        || context.resolver.find(spec).is_ok_and(|bot| bot.file.is_some_and(|file| file.parent() == spec.as_path()));
    Ok((!has_one_entrant || !has_a_manifest()).then_some(items))
}

/// Returns whether it works.
fn check_one(spec: &BotSpec, trials: Vec<Trial>, limits: Limits, context: &Context) -> Result<bool> {
    let mut bot = context.resolver.find(spec)?;
    context.resolver.prepare(&mut bot, limits.host)?;

    let mut results = Vec::new();
    for trial in trials {
        let _activity = Activity::start(format!("Trying {} on {}", bot.name, trial.title));
        let report = trial.run(&bot, limits)?;
        results.push((trial, report));
    }

    let fault = results.iter().find_map(|(_, report)| report.fault());
    if context.json {
        let trials: Vec<Value> = results.iter().map(|(trial, report)| to_json(trial, report)).collect();
        let mut line = json!({"path": spec.to_string(), "name": bot.name, "ok": fault.is_none(), "trials": trials});
        check_class::add_person(&mut line, &bot.spec);
        if let Some(fault) = fault {
            line["reason"] = json!(fault.to_string());
        }
        output::json(&line)?;
    } else {
        let rows = results.iter().map(|(trial, report)| row(trial, report));
        output::say(output::table(["Board", "Result", "Score>", "First reply>", "Median>", "Slowest>"], rows))?;
        output::say(format!("\n{}", verdict(&bot.spec, &results, limits)))?;
    }
    Ok(fault.is_none())
}

/// Of the first reply, the median one and the slowest.
fn milliseconds(report: &TrialReport) -> [f64; 3] {
    let replies = report.later_replies();
    let median = replies.get(replies.len() / 2).copied().unwrap_or_default();
    let slowest = replies.last().copied().unwrap_or_default();
    [report.first_reply(), median, slowest].map(|time| time.as_secs_f64() * 1000.0)
}

fn to_json(trial: &Trial, report: &TrialReport) -> Value {
    let [first, median, slowest] = milliseconds(report);
    json!({
        "title": trial.title,
        "score": report.score(),
        "rounds": report.outcome.game.round(),
        "fault": report.fault(),
        "first_ms": first,
        "median_ms": median,
        "slowest_ms": slowest,
    })
}

fn row(trial: &Trial, report: &TrialReport) -> Vec<String> {
    let result = report.fault().map_or("ok", |fault| fault.kind.name());
    let mut cells = vec![trial.title.clone(), result.to_owned(), report.score().to_string()];
    cells.extend(milliseconds(report).map(|time| format!("{time:.2} ms")));
    cells
}

/// Each different fault, with the first board on which it happened.
fn explain_faults(spec: &BotSpec, results: &[(Trial, TrialReport)], limits: Limits) -> Vec<String> {
    let mut seen = HashSet::new();
    let mut explanations = Vec::new();
    for (trial, report) in results {
        let Some(fault) = report.fault().filter(|fault| seen.insert(&fault.message)) else { continue };
        let mut bots: Vec<BotSpec> = trial.rivals.iter().map(|rival| rival.spec.clone()).collect();
        bots.push(spec.clone());
        let again = command_line("play", &Scenario::of_match(bots, &trial.rules, limits, trial.seed).words());
        let fault = output::fault(&spec.to_string(), fault);
        explanations.push(format!("{BOLD}{}{BOLD:#}\n{fault}\n\nTo repeat it:\n  {again} --logs", trial.title));
    }
    explanations
}

fn verdict(spec: &BotSpec, results: &[(Trial, TrialReport)], limits: Limits) -> String {
    let explanations = explain_faults(spec, results, limits);
    if !explanations.is_empty() {
        return explanations.join("\n\n");
    }

    let name = spec.to_string();
    let works = format!("{} works.", printable(&name));
    let move_ms = limits.move_ms;
    let slowest = results.iter().filter_map(|(_, report)| report.later_replies().pop()).max().unwrap_or_default();
    if move_ms > 0 && 2 * slowest.as_millis() > move_ms.into() {
        format!(
            "{works} Its slowest reply took over half of the {move_ms} ms allowed, so a busy machine may time it out."
        )
    } else if results.iter().all(|(_, report)| report.score() == 0) {
        format!(
            "{works} It never scored, though: points come from painting the whole border of a rectangle of at least 3 × 3."
        )
    } else {
        works
    }
}
