//! `rectangles tune`

use std::path::{Path, PathBuf};

use serde_json::json;

use super::args::{JobArgs, RuleArgs, within};
use super::{Context, output};
use crate::outputs::{Kind, Outputs};
use rectangles_arena::bots::BotSpec;
use rectangles_arena::scenario::Scenario;
use rectangles_arena::tournament::{Plan, Runner, Tuner};
use rectangles_base::{Activity, Error, Result, plural, printable};
use rectangles_core::PLAYERS;
use rectangles_core::fresh_seed;
use rectangles_sim::recipe::Tunables;

/// Search a bot's parameters against some opponents, and write the result as a new bot
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  rectangles tune big-square diamond corners
  rectangles tune my-bot.ron mondrian --param side=4..12 --out better.ron")]
pub struct Args {
    /// A recipe or a manifest
    bot: String,
    /// The bots to beat
    #[arg(value_name = "OPPONENT", required = true)]
    opponents: Vec<String>,
    /// A parameter to search, with a narrower range if you like [default: all]
    #[arg(long, value_name = "KEY[=LOW..HIGH]", value_delimiter = ',')]
    param: Vec<String>,
    /// Matches for the search
    #[arg(long, value_name = "N", default_value_t = 8_000, value_parser = within(1..=100_000_000_u64))]
    games: u64,
    /// Matches on fresh seeds, for each of the old bot and the new
    #[arg(long, value_name = "N", default_value_t = 500, value_parser = within(1..=1_000_000_u64))]
    confirm: u64,
    /// Players in each match [default: 2]
    #[arg(long, value_name = "N", value_delimiter = ',', value_parser = within(PLAYERS))]
    players: Vec<usize>,
    /// The new bot's file [default: NAME-tuned.ron]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    #[command(flatten)]
    jobs: JobArgs,
    #[command(flatten)]
    rules: RuleArgs,
}

pub fn run(args: Args, context: &Context) -> Result<()> {
    let target = BotSpec::parse(&args.bot).target().to_string();
    let stem = Path::new(&target).file_stem().unwrap_or_default();
    let out = args.out.unwrap_or_else(|| format!("{}-tuned.ron", stem.display()).into());
    let folder = out.parent().unwrap_or(Path::new(""));
    let scenario = args.rules.scenario(&[vec![args.bot], args.opponents].concat())?;
    let scenario = Scenario { players: args.players, gauntlet: true, games: Some(1), sample: Some(50), ..scenario };
    let file = Outputs::playing(&context.resolver, &scenario.bots).file(&out, Kind::Bot);
    let file = file.map_err(|error| Error::Input(format!("{error} (--out names the new bot's file)")))?;
    let bots = context.resolver.find_all(&scenario.bots, scenario.host)?;
    let plan = Plan::new(
        &scenario,
        bots.iter().map(|bot| bot.name.clone()).collect(),
        scenario.seed.unwrap_or_else(fresh_seed),
    )?;
    let runner = Runner::new(&plan, bots.clone(), scenario.limits(), args.jobs.jobs);
    let tuner = Tuner::new(&runner, &args.param, args.games, args.confirm)?;
    let activity = Activity::counting("matches", 0, tuner.total_matches());
    let tuned = tuner.run(&mut || activity.advance(1))?;
    drop(activity);

    let (before, after, margin) = (100.0 * tuned.before, 100.0 * tuned.after, 100.0 * tuned.margin);
    let verdict = if tuned.is_confirmed() { "The gain is confirmed" } else { "No gain is confirmed" };
    let finding = format!(
        "{verdict}: from {before:.1}% to {after:.1}% of the points (± {margin:.1}) in {} on fresh seeds.",
        plural(tuned.matches, "match")
    );
    let origin =
        printable(&format!("{}, tuned against {} with seed {}.", bots[0].name, plan.bots[1..].join(", "), plan.seed));
    let saved = file.write(|file| write!(file, "// {origin}\n// {finding}\n{}", tuned.bot.to_ron(folder)));
    let tunables = bots[0].tunables().into_iter().zip(tuned.bot.tunables());
    if context.json {
        let params: serde_json::Map<_, _> = tunables.map(|(_, new)| (new.key, new.spec.kind.json(new.value))).collect();
        output::json(
            &json!({"file": out.to_string_lossy(), "params": params, "before": tuned.before, "after": tuned.after, "margin": tuned.margin, "confirmed": tuned.is_confirmed(), "seed": plan.seed}),
        )?;
    } else {
        let rows = tunables
            .filter(|(old, new)| old != new)
            .map(|(old, new)| vec![new.key, old.spec.kind.show(old.value), new.spec.kind.show(new.value)]);
        output::say(format!(
            "{}\n\n{finding} Seed {}.",
            output::table(["Parameter", "Was>", "Now>"], rows),
            plan.seed
        ))?;
    }
    saved.map(|()| output::note(format!("Wrote {}.", out.display())))
}
