//! `rectangles similar`

use rectangles_base::{Error, Result, plural, printable};
use rectangles_bots::BotSpec;
use rectangles_tournament::similar::{Comparison, Findings, Likeness, MIN_AGREEMENT};

use super::args::{RuleArgs, within};
use super::{Context, output};
use crate::shipped::EXAMPLES;

/// List pairs of entrants that have the same files, or that make the same moves
///
/// What the shipped bots and the kits' examples explain is left out. It changes no mark: a pair is a reason to read
/// the code and to ask, and is not proof of anything.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  rectangles similar download.zip
  rectangles similar students/ --starter handout.py
  rectangles similar course")]
pub struct Args {
    /// A folder of entrants, the download from a course system, or a league's folder, which brings its own rules
    #[arg(value_name = "FOLDER|DIR", required = true)]
    bots: Vec<String>,
    /// A bot that everyone was given, so that copying it does not count. You can give this several times
    #[arg(long, value_name = "BOT")]
    starter: Vec<String>,
    /// List two bots if at least this share of their moves is the same
    #[arg(long, value_name = "SHARE", default_value_t = MIN_AGREEMENT, value_parser = within(0.0..=1.0))]
    agreement: f64,
    #[command(flatten)]
    rules: RuleArgs,
}

pub fn run(args: Args, context: &Context) -> Result<()> {
    let comparison = Comparison {
        resolver: &context.resolver,
        examples: &EXAMPLES.map(|(_, name, text)| (name, text)),
        starters: args.starter.iter().map(|word| BotSpec::parse(word)).collect(),
        min_agreement: args.agreement,
    };
    #[cfg(feature = "league")]
    if let [folder] = &args.bots[..]
        && rectangles_league::Course::exists(folder.as_ref())
    {
        return print(&rectangles_league::Course::open(folder.as_ref())?.similar(comparison)?, context);
    }

    let scenario = args.rules.scenario(&args.bots)?;
    let items = context.resolver.expand(&scenario.bots)?.into_iter().filter(|item| item.is_entered());
    let specs: Vec<BotSpec> = items.map(|item| item.spec).collect();
    if specs.len() < 2 {
        return Err(Error::Input(format!(
            "there is nothing to compare: {} has fewer than two bots",
            args.bots.join(" ")
        )));
    }
    let name = |spec: &BotSpec| {
        let has_namesake = specs.iter().filter(|other| other.title() == spec.title()).count() > 1;
        if has_namesake { spec.to_string() } else { spec.title() }
    };
    let subjects: Vec<_> = specs.iter().map(|spec| (name(spec), spec.clone())).collect();
    print(&comparison.of(&subjects, &scenario)?, context)
}

fn print(findings: &Findings, context: &Context) -> Result<()> {
    for warning in &findings.warnings {
        output::warn(warning);
    }
    if context.json {
        return findings.pairs.iter().try_for_each(output::json);
    }
    for pair in &findings.pairs {
        let kind = match pair.kind {
            Likeness::SameFiles => "the same files".to_owned(),
            Likeness::SamePlay => format!("{:.0}% the same play", 100.0 * pair.agreement),
        };
        output::say(printable(&format!("{} and {}: {kind}", pair.a, pair.b)))?;
        output::say(format!("    {}", printable(&pair.evidence)))?;
    }
    output::say(format!("{} among {}.", plural(findings.pairs.len(), "pair"), plural(findings.compared, "bot")))
}
