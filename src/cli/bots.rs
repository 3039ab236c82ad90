//! `rectangles bots`

use crate::shipped::SCENARIOS;
use std::path::Path;

use serde_json::{Value, json};

use super::output::BOLD;
use super::{Context, output};
use rectangles_base::{Result, printable, same_name};
use rectangles_bots::Bot;
use rectangles_sim::recipe::Tunable;
use rectangles_sim::recipe::{Strategy, StrategyKind, Tunables};

/// List the bots and strategies, or describe one with its parameters
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  rectangles bots
  rectangles bots wary-mondrian
  rectangles bots tail")]
pub struct Args {
    /// A bot, or a stage, detector or response
    name: Option<String>,
}

pub fn run(args: Args, context: &Context) -> Result<()> {
    match args.name {
        Some(name) => describe(&name, context),
        None => list(context),
    }
}

/// A name may be that of a bot, of a strategy, or of both.
fn describe(name: &str, context: &Context) -> Result<()> {
    let strategy = context.resolver.registry.all().iter().rfind(|strategy| same_name(strategy.name, name));
    match (context.resolver.find(&name.into()), strategy) {
        (Ok(bot), _) if context.json => output::json(&to_json("bot", name, &bot.about, &bot.tunables())),
        (Ok(bot), _) => print_bot(name, &bot, strategy.map(AsRef::as_ref)),
        (Err(_), Some(strategy)) if strategy.kind != StrategyKind::Stage => {
            let tunables = defaults(strategy);
            if context.json {
                return output::json(&to_json(strategy.kind.name(), name, strategy.about, &tunables));
            }
            print_heading(strategy)?;
            print_parameters(&tunables)
        }
        (Err(error), _) => Err(error),
    }
}

fn print_bot(name: &str, bot: &Bot, namesake: Option<&Strategy>) -> Result<()> {
    output::say(format!("{BOLD}{}{BOLD:#} (bot): {}", printable(&bot.name), printable(&bot.about)))?;
    if let Some(strategy) = namesake {
        print_heading(strategy)?;
    }
    let lines: Vec<String> = bot.to_ron(Path::new("")).lines().map(printable).collect();
    output::say(format!("\n{}", lines.join("\n")))?;

    let tunables = bot.tunables();
    print_parameters(&tunables)?;
    if let Some(Tunable { key, spec, value }) = tunables.first() {
        let example = printable(&format!("{name}:{key}={}", spec.kind.show(*value)));
        output::say(format!("\nSet one like this: {example}"))?;
    }
    Ok(())
}

fn print_heading(strategy: &Strategy) -> Result<()> {
    output::say(format!("{BOLD}{}{BOLD:#} ({}): {}", strategy.name, strategy.kind.name(), strategy.about))
}

fn print_parameters(tunables: &[Tunable]) -> Result<()> {
    if tunables.is_empty() {
        return output::say("\nIt has no parameters.");
    }
    let rows = tunables.iter().map(|Tunable { key, spec, value }| {
        vec![key.clone(), spec.kind.show(*value), spec.kind.show(spec.default), spec.range(), spec.about.to_owned()]
    });
    output::say(format!("\n{}", output::table(["Parameter", "Value>", "Default>", "Range", "Meaning"], rows)))
}

fn defaults(strategy: &Strategy) -> Vec<Tunable> {
    strategy.params.iter().map(|&spec| Tunable { key: spec.name.to_owned(), spec, value: spec.default }).collect()
}

fn to_json(kind: &str, name: &str, about: &str, tunables: &[Tunable]) -> Value {
    let param = |Tunable { key, spec, value }: &Tunable| {
        let [value, default, min, max] =
            [*value, spec.default, spec.min, spec.max].map(|number| spec.kind.json(number));
        json!({"name": key, "about": spec.about, "value": value, "default": default, "min": min, "max": max})
    };
    let params: Vec<Value> = tunables.iter().map(param).collect();
    json!({"kind": kind, "name": name, "about": about, "params": params})
}

fn list(context: &Context) -> Result<()> {
    let resolver = &context.resolver;
    let mut rows = Vec::new();
    for name in resolver.names() {
        match resolver.find(&name.as_str().into()) {
            Ok(bot) if context.json => output::json(&to_json("bot", &name, &bot.about, &bot.tunables()))?,
            Ok(bot) => rows.push(vec![name, bot.about]),
            Err(error) => output::warn(error),
        }
    }
    if context.json {
        return Ok(());
    }

    output::say(output::table(["Bot", "What it does"], rows) + "\n")?;
    let kinds =
        [("Stages", StrategyKind::Stage), ("Detectors", StrategyKind::Detector), ("Responses", StrategyKind::Response)];
    for (heading, kind) in kinds {
        let strategies = resolver.registry.all().iter().filter(|strategy| strategy.kind == kind);
        let names: Vec<&str> = strategies.map(|strategy| strategy.name).collect();
        output::say(format!("{BOLD}{heading}{BOLD:#}: {}", names.join(", ")))?;
    }
    output::say(format!("{BOLD}Scenarios{BOLD:#}: {}", SCENARIOS.names().join(", ")))?;
    output::say("\n`rectangles bots NAME` describes a bot or a strategy, and its parameters.")
}
