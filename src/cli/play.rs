//! `rectangles play`

use std::path::PathBuf;

use serde_json::json;

use super::args::RuleArgs;
use super::{Context, output, state};
use crate::outputs::{Kind, Outputs};
use rectangles_base::{Activity, Result};
use rectangles_bots::MatchBuilder;
use rectangles_core::{Keep, fresh_seed};
use rectangles_sim::engine::{Outcome, Setup};
use rectangles_tournament::scenario::{Scenario, command_line};

/// Play one match with no window, and print the final board
#[derive(clap::Args, Default)]
#[command(after_help = "\
Examples:
  rectangles play mondrian diamond --seed 7
  rectangles play mondrian mondrian:riskiness=0.6 --size 80x40 --replay match.json
  rectangles play fog")]
pub struct Args {
    /// The bots in seat order, or one scenario
    #[arg(value_name = "BOT|SCENARIO", required = true)]
    pub bots: Vec<String>,
    /// Save the match, with the bots' marks and logs
    #[arg(long, value_name = "FILE")]
    pub replay: Option<PathBuf>,
    /// Show the outside bots' logs on standard error as they are written
    #[arg(long)]
    pub logs: bool,
    #[command(flatten)]
    pub rules: RuleArgs,
}

pub fn run(args: Args, context: &Context) -> Result<()> {
    let scenario = args.rules.scenario(&args.bots)?;
    let rules = scenario.match_rules()?;
    let seed = scenario.seed.unwrap_or_else(fresh_seed);
    let replay = Outputs::playing(&context.resolver, &scenario.bots).optional(&args.replay, Kind::Replay)?;
    let bots = context.resolver.find_all(&scenario.bots, scenario.host)?;

    let keep = if args.replay.is_some() { Keep::Everything } else { Keep::Result };
    let mut builder = MatchBuilder::new(scenario.limits());
    builder.echo_logs = args.logs;
    let outcome = play(&builder, builder.setup(&bots, rules, seed, keep)?)?;

    // The result is shown even if it cannot be saved, and saved even if it cannot be shown.
    let saved = match replay {
        Some(file) => file.write(|out| outcome.record.write_json(&outcome.game, out)),
        None => Ok(()),
    };
    let printed = print(&outcome, context.json);
    if outcome.record.faults.iter().any(Option::is_some) {
        let words = Scenario::of_match(scenario.bots.clone(), &rules, scenario.limits(), seed).words();
        output::note(format!("To repeat this match: {}", command_line("play", &words)));
    }
    saved.and(printed)
}

fn play(builder: &MatchBuilder, setup: Setup) -> Result<Outcome> {
    let activity = Activity::start("Playing");
    builder.play_until(setup, |game_match| {
        activity.set_detail(format!("round {}", game_match.game().round()));
        false
    })
}

fn print(outcome: &Outcome, as_json: bool) -> Result<()> {
    if !as_json {
        return state::print(&outcome.game, &outcome.record);
    }
    let mut result = state::to_json(&outcome.game);
    result["seed"] = json!(outcome.record.seed);
    result["names"] = json!(outcome.record.names);
    result["ranks"] = json!(outcome.ranks);
    result["faults"] = json!(outcome.record.faults);
    output::json(&result)
}
