//! `rectangles bots`

use std::path::Path;

use serde_json::{Value, json};

use super::output::BOLD;
use super::{Context, output};
use crate::bots::Knob;
use crate::files::{Result, printable, same_name};
use crate::scenario::shipped_names;
use crate::sim::{Job, Strategy};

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
    let strategy = context.catalogue.registry.all().iter().rfind(|strategy| same_name(strategy.name, &name));
    let bot = match (context.catalogue.find(&name), strategy) {
        (Err(error), None) => return Err(error),
        (Err(error), Some(strategy)) if strategy.job == Job::Stage => return Err(error),
        (bot, _) => bot.ok(),
    };
    let knobs = bot.as_ref().map(|bot| bot.knobs()).or(strategy.map(|strategy| defaults(strategy))).unwrap_or_default();
    if context.json {
        let about = bot.as_ref().map(|bot| bot.about.as_str()).or(strategy.map(|strategy| strategy.about));
        let kind = strategy.filter(|_| bot.is_none()).map_or("bot", |strategy| strategy.job.name());
        return output::json(&to_json(kind, &name, about.unwrap_or_default(), &knobs));
    }
    if let Some(bot) = &bot {
        output::say(format!("{BOLD}{}{BOLD:#} (bot): {}", printable(&bot.name), printable(&bot.about)))?;
    }
    if let Some(strategy) = strategy {
        output::say(format!("{BOLD}{}{BOLD:#} ({}): {}", strategy.name, strategy.job.name(), strategy.about))?;
    }
    if let Some(bot) = &bot {
        output::say(format!("\n{}", bot.to_ron(Path::new("")).lines().map(printable).collect::<Vec<_>>().join("\n")))?;
    }
    let Some(first) = knobs.first() else { return output::say("\nIt has no parameters.") };
    let rows = knobs.iter().map(|Knob { key, spec, value }| {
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

fn defaults(strategy: &Strategy) -> Vec<Knob> {
    strategy.params.iter().map(|&spec| Knob { key: spec.name.to_owned(), spec, value: spec.default }).collect()
}

fn to_json(kind: &str, name: &str, about: &str, knobs: &[Knob]) -> Value {
    let param = |Knob { key, spec, value }: &Knob| {
        let [value, default, least, most] =
            [*value, spec.default, spec.least, spec.most].map(|number| spec.kind.json(number));
        json!({"name": key, "about": spec.about, "value": value, "default": default, "min": least, "max": most})
    };
    json!({"kind": kind, "name": name, "about": about, "params": knobs.iter().map(param).collect::<Vec<_>>()})
}

fn list(context: &Context) -> Result<()> {
    let catalogue = &context.catalogue;
    let mut bots = Vec::new();
    for name in catalogue.names() {
        match catalogue.find(&name) {
            Ok(bot) => bots.push((name, bot)),
            Err(error) => output::warn(error),
        }
    }
    if context.json {
        return bots.iter().try_for_each(|(name, bot)| output::json(&to_json("bot", name, &bot.about, &bot.knobs())));
    }
    output::say(
        output::table(["Bot", "What it does"], bots.into_iter().map(|(name, bot)| vec![name, bot.about])) + "\n",
    )?;
    for (heading, job) in [("Stages", Job::Stage), ("Detectors", Job::Detector), ("Responses", Job::Response)] {
        let names: Vec<&str> = catalogue
            .registry
            .all()
            .iter()
            .filter(|strategy| strategy.job == job)
            .map(|strategy| strategy.name)
            .collect();
        output::say(format!("{BOLD}{heading}{BOLD:#}: {}", names.join(", ")))?;
    }
    output::say(format!("{BOLD}Scenarios{BOLD:#}: {}", shipped_names().join(", ")))?;
    output::say("\n`rectangles bots NAME` describes a bot or a strategy, and its parameters.")
}
