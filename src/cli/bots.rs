//! `rectangles bots`

use crate::shipped::SCENARIOS;
use std::path::Path;

use serde_json::{Value, json};

use super::output::BOLD;
use super::{Context, output};
use rectangles_base::{Result, printable, same_name};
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
    let Some(name) = args.name else { return list(context) };
    let strategy = context.resolver.registry.all().iter().rfind(|strategy| same_name(strategy.name, &name));
    let bot = match (context.resolver.find(&name.as_str().into()), strategy) {
        (Err(error), None) => return Err(error),
        (Err(error), Some(strategy)) if strategy.kind == StrategyKind::Stage => return Err(error),
        (bot, _) => bot.ok(),
    };
    let tunables =
        bot.as_ref().map(|bot| bot.tunables()).or(strategy.map(|strategy| defaults(strategy))).unwrap_or_default();
    if context.json {
        let about = bot.as_ref().map(|bot| bot.about.as_str()).or(strategy.map(|strategy| strategy.about));
        let kind = strategy.filter(|_| bot.is_none()).map_or("bot", |strategy| strategy.kind.name());
        return output::json(&to_json(kind, &name, about.unwrap_or_default(), &tunables));
    }
    if let Some(bot) = &bot {
        output::say(format!("{BOLD}{}{BOLD:#} (bot): {}", printable(&bot.name), printable(&bot.about)))?;
    }
    if let Some(strategy) = strategy {
        output::say(format!("{BOLD}{}{BOLD:#} ({}): {}", strategy.name, strategy.kind.name(), strategy.about))?;
    }
    if let Some(bot) = &bot {
        output::say(format!("\n{}", bot.to_ron(Path::new("")).lines().map(printable).collect::<Vec<_>>().join("\n")))?;
    }
    let Some(first) = tunables.first() else { return output::say("\nIt has no parameters.") };
    let rows = tunables.iter().map(|Tunable { key, spec, value }| {
        vec![key.clone(), spec.kind.show(*value), spec.kind.show(spec.default), spec.range(), spec.about.to_owned()]
    });
    output::say(format!("\n{}", output::table(["Parameter", "Value>", "Default>", "Range", "Meaning"], rows)))?;
    if bot.is_some() {
        output::say(format!(
            "\nSet one like this: {}:{}={}",
            printable(&name),
            first.key,
            first.spec.kind.show(first.value)
        ))?;
    }
    Ok(())
}

fn defaults(strategy: &Strategy) -> Vec<Tunable> {
    strategy.params.iter().map(|&spec| Tunable { key: spec.name.to_owned(), spec, value: spec.default }).collect()
}

fn to_json(kind: &str, name: &str, about: &str, tunables: &[Tunable]) -> Value {
    let param = |Tunable { key, spec, value }: &Tunable| {
        let [value, default, least, most] =
            [*value, spec.default, spec.min, spec.max].map(|number| spec.kind.json(number));
        json!({"name": key, "about": spec.about, "value": value, "default": default, "min": least, "max": most})
    };
    json!({"kind": kind, "name": name, "about": about, "params": tunables.iter().map(param).collect::<Vec<_>>()})
}

fn list(context: &Context) -> Result<()> {
    let resolver = &context.resolver;
    let mut bots = Vec::new();
    for name in resolver.names() {
        match resolver.find(&name.as_str().into()) {
            Ok(bot) => bots.push((name, bot)),
            Err(error) => output::warn(error),
        }
    }
    if context.json {
        return bots
            .iter()
            .try_for_each(|(name, bot)| output::json(&to_json("bot", name, &bot.about, &bot.tunables())));
    }
    output::say(
        output::table(["Bot", "What it does"], bots.into_iter().map(|(name, bot)| vec![name, bot.about])) + "\n",
    )?;
    for (heading, job) in
        [("Stages", StrategyKind::Stage), ("Detectors", StrategyKind::Detector), ("Responses", StrategyKind::Response)]
    {
        let names: Vec<&str> = resolver
            .registry
            .all()
            .iter()
            .filter(|strategy| strategy.kind == job)
            .map(|strategy| strategy.name)
            .collect();
        output::say(format!("{BOLD}{heading}{BOLD:#}: {}", names.join(", ")))?;
    }
    output::say(format!("{BOLD}Scenarios{BOLD:#}: {}", SCENARIOS.names().join(", ")))?;
    output::say("\n`rectangles bots NAME` describes a bot or a strategy, and its parameters.")
}
